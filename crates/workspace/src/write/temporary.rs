//! Temporary files. Each is locked while its command lives, so one that is not was abandoned.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::Handle;
use tempfile::NamedTempFile;

const PREFIX: &str = ".relayc-";
const SUFFIX: &str = ".tmp";

/// Creates a temporary file in a folder.
pub(super) fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
    clear_abandoned(folder);
    // Made as any new file is, since a temporary file's own permissions are private.
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| {
        let file = File::create_new(path)?;
        match file.lock().is_err() || is_named(&file, path) {
            true => Ok(file),
            // Another command cleared it before it was locked. This asks for another name.
            false => Err(io::ErrorKind::AlreadyExists.into()),
        }
    })
}

/// A lock on a folder, which leaves no file behind.
pub(super) struct FolderLock {
    path: PathBuf,
    _file: File,
}

impl FolderLock {
    /// Waits until no other command holds the folder's lock.
    pub(super) fn acquire(folder: &Path) -> io::Result<Self> {
        let path = folder.join(format!("{PREFIX}lock{SUFFIX}"));
        loop {
            if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
                let problem = format!("{} is not an ordinary file. Remove it", path.display());
                return Err(io::Error::other(problem));
            }
            let file = File::options().read(true).append(true).create(true).open(&path)?;
            // A file system that has no locks still gets the comparison that follows.
            if file.lock().is_err() || is_named(&file, &path) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // If it stays, the next command clears it.
        let _ = fs::remove_file(&self.path);
    }
}

/// Removes the temporary files that killed commands left in a folder.
pub(crate) fn clear_abandoned(folder: &Path) {
    // Listing a folder for each file that is written to it would take quadratic time.
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        if name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().read(true).append(true).open(&path)
            && file.try_lock().is_ok()
            && is_named(&file, &path)
        {
            let _ = fs::remove_file(&path);
        }
    }
}

/// Whether an open file still has this path. It may have been removed while its lock was awaited.
fn is_named(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    matches!((open, Handle::from_path(path)), (Ok(open), Ok(named)) if open == named)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unlocked_temporary_file_is_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let [dead, live, users] = [".relayc-dead00.tmp", ".relayc-live00.tmp", ".relayc-backup"]
            .map(|name| folder.path().join(name));
        let [_, held, _] = [&dead, &live, &users].map(|path| File::create(path).unwrap());
        held.lock().unwrap();
        clear_abandoned(folder.path());
        assert_eq!([dead, live, users].map(|path| path.exists()), [false, true, true]);
    }
}
