//! A file system in memory, for a program that has no disk or wants none.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::{Change, Files, FolderEntry};

/// Files held in memory. A relative path starts at `/`, and a folder exists while a file is in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Makes a file system with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(normalise(path.as_ref()), bytes.into());
    }

    /// Removes a file, and returns its bytes if it was there.
    pub fn remove(&mut self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.0.remove(&normalise(path.as_ref()))
    }

    /// The bytes of a file, if it is there.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        self.0.get(&normalise(path.as_ref())).map(Vec::as_slice)
    }

    /// Every file with its bytes, in order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice()))
    }

    /// Makes changes in order, and stops at the first that fails.
    pub fn apply(&mut self, changes: &[Change]) -> io::Result<()> {
        for change in changes {
            match (change, self.get(change.path())) {
                (Change::Create { .. }, Some(_)) => return Err(io::ErrorKind::AlreadyExists.into()),
                (Change::Rewrite { original, .. }, now) if now != Some(original.bytes()) => {
                    return Err(io::Error::other("it has changed since it was read"));
                }
                (Change::Remove { path }, _) => _ = self.remove(path).ok_or_else(not_found)?,
                (
                    Change::Create { bytes, .. }
                    | Change::Write { bytes, .. }
                    | Change::Rewrite { bytes, .. },
                    _,
                ) => {
                    self.insert(change.path(), bytes.clone());
                }
            }
        }
        Ok(())
    }

    /// The files at or below a normalised path.
    fn within<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let onwards = self.0.range(path.to_owned()..).map(|(file, _)| file);
        onwards.take_while(move |file| file.starts_with(path))
    }
}

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut all = Self::new();
        files.into_iter().for_each(|(path, bytes)| all.insert(path, bytes));
        all
    }
}

impl Files for MemoryFiles {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        let path = normalise(path);
        let exists = path.parent().is_none() || self.within(&path).next().is_some();
        exists.then_some(path).ok_or_else(not_found)
    }

    fn locate_new(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(normalise(path))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).map(Vec::from).ok_or_else(not_found)
    }

    fn read_folder(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let located = self.locate(folder)?;
        let entry = |file: &PathBuf| {
            let mut names = file.strip_prefix(&located).ok()?.iter();
            Some(FolderEntry {
                path: folder.join(names.next()?),
                is_folder: names.next().is_some(),
            })
        };
        let mut entries: Vec<_> = self.within(&located).filter_map(entry).collect();
        entries.dedup();
        Ok(entries)
    }
}

/// The error for a path that leads nowhere.
fn not_found() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "there is no such file")
}

/// Spells a path from the root, with no `.` or `..`.
fn normalise(path: &Path) -> PathBuf {
    let mut plain = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Original;

    #[test]
    fn every_spelling_of_a_path_finds_one_file() {
        let files = MemoryFiles::from_iter([("a/b.rg", "text")]);
        for path in ["/a/b.rg", "a/./b.rg", "/../a/c/../b.rg"] {
            assert_eq!(files.locate(path.as_ref()).unwrap(), Path::new("/a/b.rg"));
        }
        assert!(files.locate("/a/b".as_ref()).is_err());
        assert!(files.locate("/a".as_ref()).is_ok() && !files.is_file("/a".as_ref()));
    }

    #[test]
    fn a_folder_lists_each_child_once() {
        let files: MemoryFiles =
            ["a/b/1", "a/b/2", "a/b.rg", "a-z"].map(|it| (it, "")).into_iter().collect();
        let entries = files.read_folder("/a".as_ref()).unwrap();
        let entry = |path: &str, is_folder| FolderEntry { path: path.into(), is_folder };
        assert_eq!(entries, [entry("/a/b", true), entry("/a/b.rg", false)]);
    }

    #[test]
    fn a_change_never_loses_what_is_there() {
        let mut files = MemoryFiles::from_iter([("a", "mine")]);
        let original = Original::new("/a".as_ref(), b"older");
        assert!(files.apply(&[Change::Create { path: "/a".into(), bytes: vec![] }]).is_err());
        assert!(files.apply(&[Change::Rewrite { original, bytes: vec![] }]).is_err());
        assert_eq!(files.get("a").unwrap(), b"mine");
    }
}
