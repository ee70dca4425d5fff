//! The earlier versions of a board that `relayc edit` keeps, so that a later command can undo it.
//!
//! A board has a folder of them under `.relayc/undo`. Each file holds the bytes from before one
//! edit. Its name is the edit's number, and a hash of the bytes that the edit wrote.

use std::path::{Path, PathBuf};

use relayc_core::Change;
use sha2::{Digest, Sha256};

use crate::{Disk, Error, Files, OnDisk, Original, RewriteError, RewriteLock, Workspace};

/// How many edits of one board can be undone.
const DEPTH: usize = 100;

/// The edits of one board that can be undone. Hold the board's [`RewriteLock`] while it is used.
pub struct UndoLog {
    home: Workspace,
    folder: PathBuf,
    /// The number, the hash and the path of each version, oldest first.
    versions: Vec<(u64, String, PathBuf)>,
}

/// Why an edit was not undone.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UndoError {
    /// No edit of the board is on record.
    #[error("there is no edit to undo")]
    Nothing,
    /// The board is not as the last edit left it.
    #[error("it has been changed since the last edit, and undoing that would lose the change")]
    ChangedSince,
    /// The board could not be written.
    #[error(transparent)]
    Rewrite(#[from] RewriteError),
    /// The record could not be read or written.
    #[error(transparent)]
    Record(#[from] Error),
}

impl UndoLog {
    /// Finds the record of a board, which is given by its canonical path.
    pub fn of(board: &Path) -> Result<Self, Error> {
        let home = Workspace::home_of(board)?;
        let name = board.strip_prefix(home.root()).unwrap_or(board).as_os_str();
        let folder =
            relayc_core::internal::local_path(&home, "undo").join(hash(name.as_encoded_bytes()));
        let versions = Disk.list(&folder).into_iter().filter_map(|path| {
            let (number, hash) = path.file_name()?.to_str()?.split_once('-')?;
            Some((number.parse().ok()?, hash.to_owned(), path))
        });
        let mut versions = Vec::from_iter(versions);
        versions.sort();
        Ok(Self { home, folder, versions })
    }

    /// Records that an edit has replaced a board's bytes with others.
    pub fn record(self, before: &[u8], after: &[u8]) -> Result<(), Error> {
        let number = self.versions.last().map_or(0, |it| it.0.saturating_add(1));
        let path = self.folder.join(format!("{number}-{}", hash(after)));
        self.home.apply(&Change::Write { path, bytes: before.to_vec() })?;
        let mut forgotten = self.versions.into_iter().rev().skip(DEPTH - 1);
        forgotten.try_for_each(|(.., path)| self.home.apply(&Change::Remove { path }))
    }

    /// Gives a board the bytes that it had before the last edit.
    pub fn undo(mut self, lock: &RewriteLock, board: &Original) -> Result<(), UndoError> {
        let (_, after, path) = self.versions.pop().ok_or(UndoError::Nothing)?;
        if after != hash(board.bytes()) {
            return Err(UndoError::ChangedSince);
        }
        lock.replace(board, Original::read(&path).map_err(Error::io("read", &path))?.bytes())?;
        Ok(self.home.apply(&Change::Remove { path })?)
    }
}

/// A short hash that can be part of a file's name.
fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
