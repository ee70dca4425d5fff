//! How this crate sees files: it reads through [`Files`], and describes writes as data.

pub(crate) mod built_in;
pub(crate) mod change;
pub(crate) mod memory;
pub(crate) mod original;
pub(crate) mod printable;
pub(crate) mod text;

use std::io;
use std::path::{Path, PathBuf};

/// The size of the largest file that is read, in bytes.
pub const MAX_FILE_SIZE: usize = 8 << 20;

/// A file or a folder that is directly inside another folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    /// The path of the outer folder, joined with its name.
    pub path: PathBuf,
    /// Whether it is a folder. A symbolic link to a folder is not one.
    pub is_folder: bool,
}

/// A read-only file system, such as the disk, a commit or [`MemoryFiles`](crate::MemoryFiles).
///
/// Every path that it is given starts at the root.
pub trait Files {
    /// Returns the canonical path of a file that exists, whichever way the path reaches it.
    fn locate(&self, path: &Path) -> io::Result<PathBuf>;

    /// Returns the canonical path of a file that need not exist yet, in a folder that does.
    fn locate_new(&self, path: &Path) -> io::Result<PathBuf> {
        let beside = |folder: PathBuf| folder.join(path.file_name().unwrap_or_default());
        self.locate(path).or_else(|_| self.locate(&path.with_file_name("")).map(beside))
    }

    /// Reads a located file. It need not read far past [`MAX_FILE_SIZE`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Whether a path leads to an ordinary file.
    fn is_file(&self, path: &Path) -> bool {
        self.locate(path).and_then(|path| self.read(&path)).is_ok()
    }

    /// Lists a folder, in any order. Libraries and progress need this; a single board does not.
    ///
    /// By default it fails, unless `relayc-workspace` is in the build, when it lists the disk.
    fn read_folder(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        crate::compat::default_read_folder(folder)
    }

    /// The paths in a folder, or none if it cannot be listed.
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.read_folder(folder).into_iter().flatten().map(|entry| entry.path).collect()
    }
}

/// Whether a path has an extension, in any letter case.
pub fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}
