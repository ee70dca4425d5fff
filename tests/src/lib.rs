//! What the end-to-end tests and the benchmarks share.

pub mod boards;
pub mod circuits;
pub mod course;
mod editor;
pub mod random;
mod sandbox;
#[cfg(unix)]
mod tmux;
mod watching;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use editor::Editor;
pub use sandbox::{Ran, Sandbox};
#[cfg(unix)]
pub use tmux::Tmux;
pub use watching::Watching;

/// Only so that a broken command fails its test, where it would hang it.
pub const GIVE_UP: Duration = Duration::from_secs(30);

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The text of `examples/NAME.rg`, from its `stage` line on.
pub fn example(name: &str) -> String {
    let text = std::fs::read_to_string(repository(&format!("examples/{name}.rg"))).unwrap();
    text.split_inclusive('\n').skip_while(|line| !line.starts_with("stage ")).collect()
}

/// The files in a folder of the repository that have an extension, in order.
pub fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    files.sort();
    assert!(!files.is_empty(), "{folder} has no .{extension} files");
    files
}
