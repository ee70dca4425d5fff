//! The files that a submission may read: those in its student's folder, and those that every player is given.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Files, FolderEntry};

/// A file system from which everything else is hidden. Paths are judged once their links are followed.
pub(super) struct Confined<'a> {
    pub files: &'a dyn Files,
    /// The canonical path of the student's folder.
    pub folder: &'a Path,
    /// The canonical paths of the pack's stages, starters and parts.
    pub shared: &'a HashSet<PathBuf>,
    /// The canonical path of the pack's folder.
    pub pack: &'a Path,
}

impl Confined<'_> {
    /// The pack's own file for a path into a copy of the pack, which was not handed in with the boards.
    pub(super) fn in_pack(&self, path: &Path) -> Option<PathBuf> {
        let is_meant =
            |own: &&PathBuf| own.strip_prefix(self.pack).is_ok_and(|it| path.ends_with(it));
        self.shared.iter().filter(is_meant).max_by_key(|own| own.as_os_str().len()).cloned()
    }
}

impl Files for Confined<'_> {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        // One answer for what is missing and for what is outside, so that neither tells of the other.
        let located = self
            .files
            .locate(path)
            .ok()
            .filter(|it| it.starts_with(self.folder) || self.shared.contains(it));
        located.or_else(|| self.in_pack(path)).ok_or_else(|| {
            io::Error::new(io::ErrorKind::NotFound, "it is not in the student's folder")
        })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.read(&self.locate(path)?)
    }

    fn read_folder(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        self.files.read_folder(&self.locate(folder)?)
    }
}
