//! Has Cargo rebuild the crate whenever a pack changes.

fn main() {
    // `include_dir!` cannot tell Cargo which files it read.
    for pack in ["core", "learn", "chair"] {
        println!("cargo::rerun-if-changed={pack}");
    }
}
