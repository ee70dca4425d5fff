//! Has Cargo rebuild the crate whenever the page changes.

fn main() {
    // `include_dir!` cannot tell Cargo which files it read.
    println!("cargo::rerun-if-changed=page");
}
