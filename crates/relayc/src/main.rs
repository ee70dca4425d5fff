fn main() -> std::process::ExitCode {
    relayc::main()
}
