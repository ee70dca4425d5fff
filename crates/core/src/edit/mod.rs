//! A board's file as text: starting it, formatting it, naming its places, and the simplest edits.

pub mod address;
mod error;
pub(crate) mod format;
pub mod part;
pub(crate) mod starter;

use std::path::Path;
use std::sync::Arc;

use relayc_board::{Axis, Cell, Orientation, Rect};
use relayc_syntax::Reference;

pub use self::error::EditError;
use crate::session::{self, Block, Command, Fit, Wires};
use crate::{Compiler, Unit};

/// Why a snapshot cannot be edited, and what to do.
pub(crate) const SNAPSHOTS_NEVER_CHANGE: &str =
    "a snapshot never changes. Copy it, and delete the copy's `meta` lines";

/// One change to a board's picture.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Removes the empty rows and columns around the board.
    Trim,
    /// Inserts a row or a column before the one of this number.
    Insert(Axis, u32),
    /// Deletes the row or the column of this number.
    Delete(Axis, u32),
    /// Turns or mirrors the whole board.
    Orient(Orientation),
    /// Moves a block of cells.
    Move {
        /// The cells to move.
        block: Rect,
        /// Where the block's north-west cell goes.
        to: Cell,
    },
    /// Puts another board on this one, as a part.
    Place {
        /// The other board.
        part: Arc<Unit>,
        /// How this board's `part` line names it.
        source: Reference,
        /// How it is turned or mirrored.
        orientation: Orientation,
        /// The label for its box. One is chosen if there is none.
        label: Option<String>,
        /// Where its north-west cell goes.
        at: Cell,
    },
}

/// Makes one edit, and returns the new text, which the compiler reads for `path` from then on.
///
/// `unit` is what this compiler loaded from `path`. Wires stay where they are, and a puzzle's rules
/// are not enforced. [`session::apply`] can do much more.
pub fn edit(
    compiler: &mut Compiler<'_>,
    path: &Path,
    unit: &Unit,
    edit: &Edit,
) -> Result<String, EditError> {
    let command = match edit.clone() {
        Edit::Trim => Command::Trim,
        Edit::Insert(axis, index) => Command::Insert(axis, index, Wires::Stay),
        Edit::Delete(axis, index) => Command::Delete(axis, index, Wires::Stay),
        Edit::Orient(by) => Command::Orient(by),
        Edit::Move { block, to } => {
            Command::Move { block, by: Orientation::default(), to: to.into(), wires: Wires::Stay }
        }
        Edit::Place { part, source, orientation, label, at } => {
            let block = Block::part(unit, part, source, orientation, label)?;
            Command::Place { block, corners: vec![at.into()], fit: Fit::Strict }
        }
    };
    Ok(session::carry_out(compiler, path, unit, None, &command)?.text)
}
