//! Why a board was not edited.

use std::path::Path;

use relayc_board::{Cell, Obstacle};
use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::quoted;
use relayc_layout::{Refusal, Unrouted};

use super::SNAPSHOTS_NEVER_CHANGE;
use crate::address::AddressError;
use crate::{Error, FileError, FormatError};

/// The advice for wires that could not all be laid.
const NO_ROOM: &str = ". Make room first: insert a row or a column, or move pieces apart";

/// Why a board was not edited.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The file has errors that leave its board unknown, or the part to be placed has.
    #[error("it has errors")]
    NoBoard,
    /// The board is a snapshot in the library.
    #[error("{SNAPSHOTS_NEVER_CHANGE}")]
    Snapshot,
    /// The board has no room for the change, or something is in its way.
    #[error("{0}")]
    Obstacle(Obstacle),
    /// The board uses this label for another part.
    #[error("the label `{0}` stands for something else")]
    LabelTaken(String),
    /// Every label that fits the part's box is taken.
    #[error("no label is left that fits")]
    NoLabel,
    /// The new text could not be printed.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// The part to be placed is the board, or holds it.
    #[error("it would contain itself")]
    ContainsItself,
    /// The new text would have these errors.
    #[error("it would have errors")]
    WouldHaveErrors(Vec<Diagnostic>),
    /// A wire could not be laid, or could not follow.
    #[error("{0}{advice}", advice = if matches!(.0, Refusal::Unrouted(Unrouted::Tangled(..))) { NO_ROOM } else { "" })]
    Wiring(Refusal),
    /// A name stands for no place on the board.
    #[error(transparent)]
    Address(#[from] AddressError),
    /// The board's puzzle has this rule against it.
    #[error("in this puzzle, {0}")]
    Forbidden(String),
    /// A bus would meet a single lane, where the picture could not show which is which.
    #[error("a bus would meet a single lane")]
    Unprintable,
    /// No box is on this cell.
    #[error("there is no part at {0}")]
    NoBox(Cell),
    /// The board does not have its puzzle's slot on this cell.
    #[error("there is no slot at {0}")]
    NoSlot(Cell),
    /// The board has no pin with this index.
    #[error("the board has no pin number {0}")]
    NoPin(usize),
    /// A piece was to be swapped for a block of several.
    #[error("a piece can only be replaced by one piece")]
    NotOnePiece,
    /// This is not a name that a net can have.
    #[error("{} cannot be a name. Use letters, digits and `_`, and start with a letter", quoted(.0))]
    InvalidName(String),
    /// This is not a label that a box can have.
    #[error("{} cannot be a label. Use letters, digits and `_`, and start with a capital", quoted(.0))]
    InvalidLabel(String),
    /// A pin has this name.
    #[error("a pin is called `{0}` already")]
    NameTaken(String),
}

impl From<Obstacle> for EditError {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Obstacle(obstacle) => obstacle.into(),
            Refusal::Unrouted(why) if why.is_misnamed() => AddressError::from(why).into(),
            refusal => Self::Wiring(refusal),
        }
    }
}

impl EditError {
    /// Converts it to the error that a command reports, which names the board's file.
    pub fn in_file(self, path: &Path) -> Error {
        let message = format!("cannot edit {}: {self}", path.display());
        match self {
            Self::File(error) => error.into(),
            Self::WouldHaveErrors(found) => Error::Diagnosed(message, found),
            Self::Address(_) | Self::InvalidName(_) | Self::InvalidLabel(_) => {
                Error::Usage(message)
            }
            _ => Error::Refused(message),
        }
    }
}
