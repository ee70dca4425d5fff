//! A workspace on the disk: making one, locking it, and changing its files.

use std::fs::{self, File};
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use relayc_core::internal::{self, DRAFTS, LOCAL, MANIFEST, PARTS};
use relayc_core::{Change, Planned, WorkspaceRoot};

use crate::write::{clear_abandoned, confine};
use crate::{Disk, Error, Existing, Files, NewFile, RewriteLock, Role};

/// The line of `.gitattributes` that has git diff boards with relayc.
const ATTRIBUTES: &str = "*.rg text diff=relayc";

/// A folder on the disk with a `relayc.toml`. It dereferences to its [`WorkspaceRoot`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Workspace(pub(crate) WorkspaceRoot);

impl Deref for Workspace {
    type Target = WorkspaceRoot;

    fn deref(&self) -> &WorkspaceRoot {
        &self.0
    }
}

/// A lock on a workspace, held while a command reads or changes several files that must agree.
#[must_use]
pub struct Lock(#[expect(dead_code, reason = "dropping it unlocks")] Option<File>);

impl Workspace {
    /// Finds the nearest workspace at or above an absolute folder.
    pub fn find(files: &dyn Files, folder: &Path) -> Result<Option<Self>, Error> {
        Ok(WorkspaceRoot::find(files, folder)?.map(Self))
    }

    /// Takes a folder for a workspace, whether or not it is one.
    pub fn at(root: &Path) -> Self {
        Self(WorkspaceRoot::at(root))
    }

    /// The place for untracked files about a board: its workspace, or else its own folder.
    pub(crate) fn home_of(board: &Path) -> Result<Self, Error> {
        let folder = board.with_file_name("");
        Ok(Self::find(&Disk, &folder)?.unwrap_or_else(|| Self::at(&folder)))
    }

    /// Adds whatever a folder lacks of being a workspace, and returns the files that it wrote.
    pub fn init(root: &Path) -> Result<Vec<String>, Error> {
        let (workspace, mut written) = (Self::at(root), Vec::new());
        let _lock = workspace.lock()?;
        let mut write = |name: &str, text: &str, existing| {
            written.push(name.to_owned());
            workspace.write(&root.join(name), text.as_bytes(), existing)
        };
        if root.join(MANIFEST).exists() {
            Self::find(&Disk, root)?;
        } else {
            write(MANIFEST, &internal::manifest_text(), Existing::Keep)?;
        }
        if !root.join(PARTS).exists() {
            // Git keeps no empty folder.
            write(&format!("{PARTS}/.gitkeep"), "", Existing::Keep)?;
        }
        let attributes = root.join(".gitattributes");
        let old = match fs::read_to_string(&attributes) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            result => result.map_err(Error::io("read", &attributes))?,
        };
        if !old.contains("diff=relayc") {
            let gap = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
            write(".gitattributes", &format!("{old}{gap}{ATTRIBUTES}\n"), Existing::Replace)?;
        }
        Ok(written)
    }

    /// The workspace's folder.
    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// Where the library part of this name is, or would be. `None` if no part can have the name.
    pub fn part_path(&self, name: &str) -> Option<PathBuf> {
        self.0.part_path(name)
    }

    /// The names of the boards in the library's folder, in order.
    pub fn part_names(&self, files: &dyn Files) -> Vec<String> {
        self.0.part_names(files)
    }

    /// The name that a board has if it is in the library's folder.
    pub fn part_name(&self, path: &Path) -> Option<String> {
        self.0.part_name(path)
    }

    /// What a board is to this workspace. `path` is as [`Self::boards`] gives it.
    pub fn role(&self, path: &Path, is_snapshot: bool) -> Role {
        self.0.role(path, is_snapshot)
    }

    /// Every `.rg` file, in order, but for those in hidden folders or in another workspace.
    pub fn boards(&self) -> Result<Vec<PathBuf>, Error> {
        Ok(self.0.boards(&Disk)?)
    }

    /// Makes planned changes in order, each of them atomically, and returns their outcome.
    pub(crate) fn carry_out<T>(&self, planned: Planned<T>) -> Result<T, Error> {
        planned.changes.iter().try_for_each(|change| self.apply(change))?;
        Ok(planned.outcome)
    }

    /// Makes one change. The caller holds the workspace's [lock](Self::lock).
    pub fn apply(&self, change: &Change) -> Result<(), Error> {
        let path = change.path();
        if path.starts_with(self.root().join(LOCAL)) {
            self.hide_local_folder()?;
        }
        match change {
            Change::Create { bytes, .. } => self.write(path, bytes, Existing::Keep),
            Change::Write { bytes, .. } => self.write(path, bytes, Existing::Replace),
            Change::Remove { .. } => self.remove(path),
            Change::Rewrite { original, bytes } => {
                let lock = RewriteLock::acquire_in_locked_workspace(path)
                    .map_err(Error::io("lock", path))?;
                lock.replace(original, bytes).map_err(|why| {
                    let why = format!("{why}. Try again to finish what was begun");
                    Error::io("write", path)(io::Error::other(why))
                })
            }
        }
    }

    /// Makes the folder of untracked files, with the `.gitignore` that hides it.
    fn hide_local_folder(&self) -> Result<(), Error> {
        let ignore = internal::local_path(self, ".gitignore");
        if ignore.exists() { Ok(()) } else { self.write(&ignore, b"*\n", Existing::Replace) }
    }

    /// A file that git does not track. Its folder is made if need be.
    pub(crate) fn local_file(&self, name: &str) -> Result<PathBuf, Error> {
        self.hide_local_folder()?;
        let path = internal::local_path(self, name);
        self.confine(&path).map_err(Error::io("write", &path)).map(|()| path)
    }

    /// Writes one of the files that relayc owns, and makes its folder if need be.
    fn write(&self, path: &Path, bytes: &[u8], existing: Existing) -> Result<(), Error> {
        let write = || {
            self.confine(path)?;
            fs::create_dir_all(path.with_file_name(""))?;
            NewFile::holding(path, bytes, existing)?.finish()
        };
        write().map_err(Error::io("write", path))
    }

    /// Removes one of the files that relayc owns. If it is a link, the link is removed.
    fn remove(&self, path: &Path) -> Result<(), Error> {
        let folder = path.parent().unwrap_or(path);
        self.confine(folder).and_then(|()| fs::remove_file(path)).map_err(Error::io("remove", path))
    }

    /// Fails if a link leads out of the workspace, or from a local file to one of the user's.
    fn confine(&self, path: &Path) -> io::Result<()> {
        let within = if path.starts_with(self.root().join(LOCAL)) { LOCAL } else { "" };
        confine(self.root(), within, path)
    }

    /// Clears the temporary files of killed commands from the folders that relayc writes to.
    fn clear_abandoned(&self) {
        let folders = ["", PARTS, DRAFTS, LOCAL].map(|name| self.root().join(name));
        folders.iter().filter(|it| self.confine(it).is_ok()).for_each(|it| clear_abandoned(it));
    }

    /// Waits until no other command is reading or changing the workspace. The system lets go of
    /// the lock if this process dies.
    pub fn lock(&self) -> Result<Lock, Error> {
        let path = self.local_file("lock")?;
        self.clear_abandoned();
        let file = File::options().append(true).create(true).open(&path);
        let file = file.and_then(|file| file.lock().map(|()| file));
        Ok(Lock(Some(file.map_err(Error::io("lock", &path))?)))
    }

    /// Waits until no other command is changing it. A workspace that cannot be written to cannot
    /// be locked, and need not be.
    pub fn lock_for_reading(&self) -> Lock {
        self.clear_abandoned();
        let open = |path| File::options().append(true).read(true).create(true).open(path).ok();
        Lock(self.local_file("lock").ok().and_then(open).filter(|file| file.lock_shared().is_ok()))
    }
}
