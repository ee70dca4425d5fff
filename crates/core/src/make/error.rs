//! Why no board was made.

use relayc_diagnostic::Diagnostic;
use relayc_layout::{ShrinkError, Unplaced, Unrouted};
use relayc_synth::SynthesisError;

use super::Bound;
use crate::edit::SNAPSHOTS_NEVER_CHANGE;
use crate::{Error, FileError, FormatError, ReferenceError};

/// The cause of a failure to build, shrink, route or solve.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MakeError {
    /// A file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The new file cannot name its stage or one of its parts.
    #[error(transparent)]
    Reference(#[from] ReferenceError),
    /// The stage is a puzzle whose rules a new layout would break.
    #[error("this puzzle gives you a board or a map to finish, so no board can be made for it")]
    FixedLayout,
    /// The netlist or the board to start from has errors.
    #[error("cannot {verb} {name}: it has errors")]
    InvalidInput {
        /// What was to be done, such as `build`.
        verb: &'static str,
        /// The file or stage that was to be made.
        name: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// The netlist of this name has nothing to compute.
    #[error("cannot build {0}: it has no `stage` line, and no `output`")]
    NoOutput(String),
    /// The stage of this name is a table of steps, from which no circuit follows.
    #[error(
        "cannot build {0}: it has a run or a world, and no formulas. Write formulas for it in a netlist, and build that"
    )]
    OnlySteps(String),
    /// The formulas could not be turned into relays.
    #[error("cannot build {name}: {cause}")]
    Synthesis {
        /// The file or stage that was to be made.
        name: String,
        /// The reason.
        cause: SynthesisError,
    },
    /// The netlist's relays do not behave as its stage asks.
    #[error("cannot build {name}: its relays do not pass")]
    CircuitFails {
        /// The file or stage that was to be made.
        name: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// The relays could not be placed and routed, or the search was cancelled first.
    #[error("cannot build {name}: {cause}")]
    Unplaced {
        /// The file or stage that was to be made.
        name: String,
        /// The reason.
        cause: Unplaced,
    },
    /// The board to shrink does not behave as its stage asks.
    #[error("cannot shrink {name}: it does not pass")]
    BoardFails {
        /// The file or stage that was to be made.
        name: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// The board to shrink is not one that the layout engine can work on.
    #[error("cannot shrink {name}: {cause}")]
    Unshrinkable {
        /// The file or stage that was to be made.
        name: String,
        /// The reason.
        cause: ShrinkError,
    },
    /// Even the smallest board that was found is over its stage's size limit.
    #[error("cannot shrink {name}: no board within its stage's limit was found")]
    OverLimit {
        /// The file or stage that was to be made.
        name: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// The board of this name is a snapshot, so no wire can be added to it.
    #[error("cannot route on {0}: {SNAPSHOTS_NEVER_CHANGE}")]
    Snapshot(String),
    /// No wire was laid.
    #[error("cannot route on {name}: {cause}")]
    Unrouted {
        /// The file or stage that was to be made.
        name: String,
        /// The reason.
        cause: Unrouted,
    },
    /// The new wire would give the board more errors.
    #[error("cannot route on {name}: it would have errors")]
    WireAddsErrors {
        /// The file or stage that was to be made.
        name: String,
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
    /// The solver found no board, and showed only this.
    #[error("no board was found. {0}")]
    Unsolved(Bound),
    /// The board's file could not be printed again.
    #[error("cannot rewrite {name}: {cause}")]
    Format {
        /// The file or stage that was to be made.
        name: String,
        /// The reason.
        cause: FormatError,
    },
    /// The boxes on the board of this name could not all be given labels, for this reason.
    #[error("cannot write {0}: {1}")]
    Unlabelled(String, String),
    /// The relays of the stage of this name are past what a netlist can hold, for this reason.
    #[error("cannot write {0} as a netlist: {1}")]
    Unwritable(String, String),
    /// The new board failed its own check.
    #[error("the board that was made does not pass, so it is withheld")]
    Unverified {
        /// The errors, which point into the compiler's sources.
        diagnostics: Vec<Diagnostic>,
    },
}

impl From<MakeError> for Error {
    fn from(error: MakeError) -> Self {
        use MakeError::*;
        let message = error.to_string();
        match error {
            File(error) => error.into(),
            Reference(error) => error.into(),
            Unrouted { cause, .. } if cause.is_misnamed() => Self::Usage(message),
            InvalidInput { diagnostics, .. }
            | CircuitFails { diagnostics, .. }
            | BoardFails { diagnostics, .. }
            | OverLimit { diagnostics, .. }
            | WireAddsErrors { diagnostics, .. }
            | Unverified { diagnostics, .. } => Self::Diagnosed(message, diagnostics),
            _ => Self::Refused(message),
        }
    }
}
