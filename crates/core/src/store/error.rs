//! Why the library could not be changed, or a save imported or exported.

use std::path::PathBuf;

use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::quoted;
use relayc_syntax::LabelTooLong;

use super::library::LONGEST_NAME;
use crate::error::advice;
use crate::{Error, FileError, FormatError};

/// The cause of a failure in [`library`](crate::library) or [`game`](crate::game).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// A file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// No part can have this name.
    #[error("{} is not a name, which is up to {LONGEST_NAME} letters, digits, `-` and `_`, and starts \
         with a letter or a digit", quoted(.0))]
    InvalidName(String),
    /// Windows keeps this name for a device.
    #[error(
        "`{0}` is the name of a device on Windows, where this library could not be checked out. \
         Choose another"
    )]
    ReservedName(String),
    /// The library has no such part.
    #[error("there is no part {}. {}", quoted(name), advice(nearest.as_deref(), "parts"))]
    UnknownPart {
        /// The name that was given.
        name: String,
        /// A name in the library that is spelt much the same.
        nearest: Option<String>,
    },
    /// The library has a part of this name already, in some letter case.
    #[error("there is a part `{0}` already")]
    NameTaken(String),
    /// A part cannot be removed, because boards use it.
    #[error("`{name}` is used by {}", users.join(", "))]
    InUse {
        /// The name that was given.
        name: String,
        /// The files of those boards.
        users: Vec<String>,
    },
    /// A board has errors that hide whether it uses a part.
    #[error("{board} may use `{part}`, but has errors. Mend it first")]
    UnclearUse {
        /// The board's file.
        board: String,
        /// The part's name.
        part: String,
    },
    /// A board cannot be registered, because it has no proof and no sample was allowed.
    #[error("{board} is unproved, so it was not registered")]
    Unproved {
        /// The board's file.
        board: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// A board cannot be registered, because it does not pass.
    #[error("{board} does not pass, so it was not registered")]
    DoesNotPass {
        /// The board's file.
        board: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// This file is not all UTF-8, so a copy of its text would lose some of it.
    #[error("{0}: {why}", why = FormatError::Lossy)]
    Lossy(String),
    /// This path cannot be written in a `part` line.
    #[error("a board cannot name {}", .0.display())]
    UnquotablePath(PathBuf),
    /// A part's label does not fit its box.
    #[error("{board}: {cause}")]
    Label {
        /// What the board is called.
        board: String,
        /// The label.
        cause: LabelTooLong,
    },
    /// A board does not read back once it is printed.
    #[error("{board} cannot be drawn")]
    Undrawable {
        /// What the board is called.
        board: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// The board of a save that is called this holds a part that does not come before it.
    #[error("{0} holds a part that the save does not have")]
    MissingComponent(String),
    /// A board cannot be exported, because it has errors.
    #[error("{board} cannot be exported")]
    Unexportable {
        /// The board's file.
        board: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// Two boards would be the draft of one stage.
    #[error(
        "{first} and {second} would both be the draft of {stage}, and the game keeps one. Name \
         the files to export"
    )]
    TwoDrafts {
        /// The stage's id.
        stage: String,
        /// One board's file.
        first: String,
        /// The other board's file.
        second: String,
    },
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        use StoreError::*;
        let message = error.to_string();
        match error {
            File(error) => error.into(),
            InvalidName(_) | ReservedName(_) | UnknownPart { .. } => Self::Usage(message),
            DoesNotPass { diagnostics, .. }
            | Unproved { diagnostics, .. }
            | Undrawable { diagnostics, .. }
            | Unexportable { diagnostics, .. } => Self::Diagnosed(message, diagnostics),
            _ => Self::Refused(message),
        }
    }
}
