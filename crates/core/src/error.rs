//! The errors that every part of this crate shares.

use std::io;
use std::path::{Path, PathBuf};

use relayc_diagnostic::Diagnostic;

/// A failure to find, read or list a file or folder.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {source}", path.display())]
#[non_exhaustive]
pub struct FileError {
    /// What was being done, such as `read`.
    pub verb: &'static str,
    /// The file or folder.
    pub path: PathBuf,
    /// What the file system answered.
    pub source: io::Error,
}

impl FileError {
    /// Makes the function that `map_err` needs to name the file in an I/O error.
    pub(crate) fn of(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self + use<> {
        let path = path.to_owned();
        move |source| Self { verb, path, source }
    }
}

impl From<FileError> for Error {
    fn from(FileError { verb, path, source }: FileError) -> Self {
        Self::Io { verb, path, source }
    }
}

/// Any failure, sorted by how a command reports it. The errors that name causes convert into it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be found, read or written.
    #[error("cannot {verb} {}: {source}", path.display())]
    Io {
        /// What was being done, such as `read`.
        verb: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// What the file system answered.
        source: io::Error,
    },
    /// What was asked makes no sense here.
    #[error("{0}")]
    Usage(String),
    /// What was asked makes sense, but the boards do not allow it.
    #[error("{0}")]
    Refused(String),
    /// The boards do not allow it, as diagnostics show. They point into the compiler's sources.
    #[error("{0}")]
    Diagnosed(String, Vec<Diagnostic>),
}

impl Error {
    /// Makes the function that `map_err` needs to name the file in an I/O error.
    pub fn io(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self + use<> {
        let path = path.to_owned();
        move |source| Self::Io { verb, path, source }
    }
}

/// The sentence that follows an unknown name: the nearest known one, or the command that lists them.
pub(crate) fn advice(nearest: Option<&str>, command: &str) -> String {
    match nearest {
        Some(name) => format!("Did you mean `{name}`?"),
        None => format!("`relayc {command}` lists them."),
    }
}
