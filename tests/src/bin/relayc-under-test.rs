//! relayc itself. Cargo builds a binary only for the tests of its own package.

fn main() -> std::process::ExitCode {
    relayc::main()
}
