//! The workspace's own TOML files, each of which says what format it is in.

use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Change, FileError, Files};

/// The newest format, which is the one that is written.
pub const FORMAT: u64 = 1;

/// Reads a versioned file, and refuses one in a newer format.
pub(crate) fn read<T: DeserializeOwned>(files: &dyn Files, path: &Path) -> Result<T, FileError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }

    let bytes = files.read(path).map_err(FileError::of("read", path))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let unreadable = |problem: String| FileError::of("read", path)(io::Error::other(problem));
    let malformed = |error: toml::de::Error| {
        let line = error.span().map_or(1, |at| 1 + text[..at.start].matches('\n').count());
        let is_conflict = text.lines().any(|line| line.starts_with("<<<<<<<"));
        let problem =
            if is_conflict { "it has an unresolved merge conflict" } else { error.message() };
        unreadable(format!("line {line}: {problem}"))
    };
    match toml::from_str(&text).map_err(malformed)? {
        Versioned { format: ..=FORMAT } => toml::from_str(&text).map_err(malformed),
        Versioned { format } => {
            Err(unreadable(format!("it is in format {format}: upgrade relayc")))
        }
    }
}

/// Reads a versioned file. One that has not been written yet is empty.
pub fn read_or_default<T: DeserializeOwned + Default>(
    files: &dyn Files,
    path: &Path,
) -> Result<T, FileError> {
    if files.locate(path).is_ok() { read(files, path) } else { Ok(T::default()) }
}

/// The change that writes a versioned file, under a heading of comments.
pub fn write(path: &Path, heading: &str, contents: &impl Serialize) -> Change {
    let text = toml::to_string(contents).expect("the file is plain data");
    Change::Write { path: path.to_owned(), bytes: format!("{heading}{text}").into() }
}
