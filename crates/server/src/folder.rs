//! The folder that is served, seen so that nothing but relayc's files within it can be reached.

use std::io;
use std::path::{Path, PathBuf};

use relayc_core::{Change, Error, Files, FolderEntry};
use relayc_protocol::{Store, is_ours};
use relayc_workspace::{Disk, Workspace};

/// A folder on the disk.
pub(crate) struct Folder(Workspace);

impl Folder {
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        Ok(Self(Workspace::at(&Disk.locate(path)?)))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.root()
    }

    /// Admits a canonical path if it is that of one of relayc's files in here, or of a folder that
    /// could hold one. Any other is as if it were not there.
    fn admit(&self, path: PathBuf) -> io::Result<PathBuf> {
        let inner = path.strip_prefix(self.path());
        match inner
            .is_ok_and(|it| if path.is_dir() { is_ours(&it.join("board.rg")) } else { is_ours(it) })
        {
            true => Ok(path),
            false => Err(not_here()),
        }
    }
}

/// The one error for all that cannot be reached, so that it tells nothing of what lies outside.
fn not_here() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "there is no such file in the folder that is served")
}

impl Files for Folder {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        self.admit(Disk.locate(path).map_err(|_| not_here())?)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read(&self.locate(path)?)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.locate(path).is_ok_and(|it| it.is_file())
    }

    fn read_folder(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        // One that cannot be listed must not keep the page from listing the rest.
        let mut entries = Disk.read_folder(&self.locate(folder)?).unwrap_or_default();
        entries.retain(|entry| {
            (entry.is_folder || is_ours(entry.path.file_name().unwrap_or_default().as_ref()))
                && self.locate(&entry.path).is_ok()
        });
        Ok(entries)
    }
}

impl Store for Folder {
    fn root(&self) -> &Path {
        self.path()
    }

    fn change(&self, plan: &mut dyn FnMut() -> Vec<Change>) -> Result<(), Error> {
        let _lock = self.0.lock()?;
        plan().iter().try_for_each(|change| {
            let path = change.path();
            // The nearest folder that exists has any links in the way resolved.
            let is_inside = path
                .ancestors()
                .find(|it| it.symlink_metadata().is_ok())
                .is_some_and(|it| self.locate(it).is_ok());
            if !is_inside || !path.strip_prefix(self.path()).is_ok_and(is_ours) {
                return Err(Error::io("write", path)(not_here()));
            }
            self.0.apply(change)
        })
    }
}
