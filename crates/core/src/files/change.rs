//! Changes to files, as data for whoever owns the files to carry out.

use std::path::{Path, PathBuf};

use crate::Original;

/// One change to one file. Folders are made as they are needed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Makes a new file. It fails if there is one already.
    Create {
        /// Where the file goes.
        path: PathBuf,
        /// Its contents.
        bytes: Vec<u8>,
    },
    /// Writes one of relayc's own records, whether or not it is there already.
    Write {
        /// Where the file goes.
        path: PathBuf,
        /// Its contents.
        bytes: Vec<u8>,
    },
    /// Replaces one of the user's files. It fails if the file has changed since it was read.
    Rewrite {
        /// The file as it was read.
        original: Original,
        /// Its new contents.
        bytes: Vec<u8>,
    },
    /// Removes a file.
    Remove {
        /// The file to remove.
        path: PathBuf,
    },
}

impl Change {
    /// The file that it changes.
    pub fn path(&self) -> &Path {
        match self {
            Self::Create { path, .. } | Self::Write { path, .. } | Self::Remove { path } => path,
            Self::Rewrite { original, .. } => original.path(),
        }
    }
}

/// The result of an operation, with the changes to files that make it true.
///
/// The compiler that planned it has read the old files, so use a new one afterwards.
#[derive(Clone, Debug)]
#[must_use = "nothing has been written yet"]
#[non_exhaustive]
pub struct Planned<T> {
    /// What the operation will have done.
    pub outcome: T,
    /// The changes, to be made in this order. Boards that compiled still do after each.
    pub changes: Vec<Change>,
}
