//! Replaces a file that was read, unless someone has changed it since.

use std::fs;
use std::io;
use std::path::Path;

use super::temporary::FolderLock;
use super::{Existing, NewFile};
use crate::{Disk, Files, Lock, Original, Workspace};

/// Why a file was not rewritten.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RewriteError {
    /// It is not what was read, so to replace it would lose someone's work.
    #[error("it was changed while this command ran, so it is left as it is")]
    Changed,
    /// It could not be locked, read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What can be done with an [`Original`] that is a file on the disk.
pub trait OnDisk: Sized {
    /// Reads a file as it is now.
    fn read(path: &Path) -> io::Result<Self>;

    /// Takes the lock, and gives the file new text in its old encoding.
    fn rewrite(&self, text: &str) -> Result<(), RewriteError>;
}

impl OnDisk for Original {
    fn read(path: &Path) -> io::Result<Self> {
        let path = Disk.locate(path)?;
        Ok(Self::new(&path, &Disk.read(&path)?))
    }

    fn rewrite(&self, text: &str) -> Result<(), RewriteError> {
        RewriteLock::acquire(self.path())?.replace(self, &self.encode(text))
    }
}

/// The right to rewrite a file. A quick command takes it before it reads, so that several such
/// commands take turns.
#[must_use]
pub struct RewriteLock {
    _folder: FolderLock,
    _workspace: Option<Lock>,
}

impl RewriteLock {
    /// Waits until no other command is rewriting a file in that folder, or changing its workspace.
    pub fn acquire(file: &Path) -> io::Result<Self> {
        let folder = fs::canonicalize(file)?.with_file_name("");
        let workspace = Workspace::find(&Disk, &folder).ok().flatten();
        let _workspace = workspace.as_ref().map(Workspace::lock_for_reading);
        Ok(Self { _folder: FolderLock::acquire(&folder)?, _workspace })
    }

    /// Locks only the folder, for a command that holds the workspace's lock already.
    pub(crate) fn acquire_in_locked_workspace(file: &Path) -> io::Result<Self> {
        let folder = fs::canonicalize(file)?.with_file_name("");
        Ok(Self { _folder: FolderLock::acquire(&folder)?, _workspace: None })
    }

    /// Replaces a file's bytes, if they are still those that were read.
    pub fn replace(&self, original: &Original, bytes: &[u8]) -> Result<(), RewriteError> {
        let draft = NewFile::holding(original.path(), bytes, Existing::Replace)?;
        // An editor takes no lock, so the comparison comes as late as it can.
        draft.finish_if(|| match Disk.read(original.path()) {
            Ok(now) if now == original.bytes() => Ok(()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Err(RewriteError::Changed),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_or_went_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rg");
        fs::write(&path, "first").unwrap();
        let original = Original::read(&path).unwrap();
        fs::write(&path, "saved").unwrap();
        assert!(matches!(original.rewrite("mine"), Err(RewriteError::Changed)));
        assert_eq!(fs::read(&path).unwrap(), b"saved");
        fs::remove_file(&path).unwrap();
        assert!(original.rewrite("mine").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
