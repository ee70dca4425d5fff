//! Why a name leads to no stage or pack.

use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::{listed, quoted};
use relayc_stage::builtin;

use super::MANIFEST;
use crate::error::advice;
use crate::{Error, FileError};

/// The cause of a failure to load a stage or a pack by its name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// A file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// No stage is built in under this name, and no file has it.
    #[error("there is no stage {}. {}", quoted(name), advice(nearest.as_deref(), "stages"))]
    UnknownStage {
        /// The name that was given.
        name: String,
        /// A built-in stage that is spelt much the same.
        nearest: Option<String>,
    },
    /// No pack is built in under this name, and no folder of that name has a manifest.
    #[error("there is no pack {}. The built-in ones are {}, and one of your own is a folder with a \
         {MANIFEST}", quoted(.0), listed(builtin::packs().iter().map(|&(name, _)| name)))]
    UnknownPack(String),
    /// The stage's file has errors.
    #[error("{file} has errors")]
    InvalidStage {
        /// The stage's file.
        file: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// The pack's manifest has errors, or one of its stages has.
    #[error("the pack {name} has errors")]
    InvalidPack {
        /// The name that was given.
        name: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
}

impl From<LookupError> for Error {
    fn from(error: LookupError) -> Self {
        use LookupError::*;
        let message = error.to_string();
        match error {
            File(error) => error.into(),
            UnknownStage { .. } | UnknownPack(_) => Self::Usage(message),
            InvalidStage { diagnostics, .. } | InvalidPack { diagnostics, .. } => {
                Self::Diagnosed(message, diagnostics)
            }
        }
    }
}
