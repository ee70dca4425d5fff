//! The editing session, which `edit`, `play` and the language server share.
//!
//! A front end turns its input into a [`Command`]. [`apply`] carries one out on a board, prints the
//! file again with its comments and names in step, and compiles that text. A [`Session`] adds
//! undo, and knows whether the file has the changes yet.
//!
//! ```
//! use relayc_core::session::{Command, Point, Session};
//! use relayc_core::{Compiler, Effort, MemoryFiles};
//!
//! let text = "stage not\nboard\n         (a)\n          |\n  (out)--<!   .   1\nend\n";
//! let files = MemoryFiles::from_iter([("not.rg", text)]);
//! let mut compiler = Compiler::new(&files, "/");
//! let board = compiler.compile("not.rg".as_ref())?;
//! let mut session = Session::open(&board.unit, compiler.sources());
//!
//! let wire = Command::Draw { path: vec![Point::new(0, 0), Point::new(2, 0)], width: None };
//! let edited = session.apply(&mut compiler, &board, &wire)?;
//! assert!(edited.compiled.check(Effort::Full).passes());
//! assert!(session.undo() && session.text() == text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod command;
mod history;
mod labels;
mod names;
mod palette;
mod revision;
mod rules;
#[cfg(test)]
mod tests;

use std::path::Path;

use relayc_board::{Axis, Board, Fingerprints, Rect};
use relayc_layout::Rearranged;
pub use relayc_layout::editing::{enclosing, is_attached};
use relayc_syntax::Script;

pub use self::block::Block;
pub use self::command::{Command, Fit, Point, Wires};
pub use self::history::{Reload, Session};
pub use self::palette::{PaletteItem, fillings, palette};
use self::revision::Revision;
use crate::edit::format::reprint;
use crate::{Compiled, Compiler, EditError, FileError, Unit};

/// A board's file after a command.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edited {
    /// The new text.
    pub text: String,
    /// That text, compiled.
    pub compiled: Compiled,
    /// How far every cell has moved, because the board grew or was trimmed on the north or west.
    pub shift: Point,
    /// Where the block that was placed or moved now lies.
    pub block: Option<Rect>,
}

/// Carries out a command, unless the board's puzzle forbids it.
///
/// The new text is [supplied](Compiler::supply) to the compiler, even if it is then refused. `old`
/// may come from another compiler.
pub fn apply(
    compiler: &mut Compiler<'_>,
    old: &Compiled,
    command: &Command,
) -> Result<Edited, EditError> {
    let setup = rules::binding(old);
    let edited = carry_out(compiler, old.name.as_ref(), &old.unit, setup, command)?;
    let boards = old.unit.board().zip(edited.compiled.unit.board());
    setup.zip(boards).map_or(Ok(()), |(setup, (old, new))| rules::require(setup, old, new))?;
    Ok(edited)
}

/// Does the work of [`apply`], without holding the result to a puzzle's rules.
pub(crate) fn carry_out(
    compiler: &mut Compiler<'_>,
    path: &Path,
    unit: &Unit,
    setup: Option<&relayc_puzzle::Setup>,
    command: &Command,
) -> Result<Edited, EditError> {
    if unit.is_snapshot() {
        return Err(EditError::Snapshot);
    }
    let revision = Revision::after(unit, setup, command)?;
    let text = reprint(unit, &revision.script, &revision.board)?;
    compiler.supply(path, text.clone());
    let compiled = compiler.compile(path).map_err(FileError::of("read", path))?;
    let new = &compiled.unit;
    if new.with_parts().iter().filter(|it| it.path == new.path).count() > 1 {
        return Err(EditError::ContainsItself);
    }
    // A link has one width in the picture, so some mismatches would be read as another board.
    if revision.board.contacts().any(|it| it.is_mismatch()) {
        let mut fingerprints = Fingerprints::default();
        if new.board().map(|it| fingerprints.of(it))
            != Some(fingerprints.of(&revision.board.into()))
        {
            return Err(EditError::Unprintable);
        }
    }
    if new.board().is_none() {
        return Err(EditError::WouldHaveErrors(new.errors().cloned().collect()));
    }
    Ok(Edited { text, compiled, shift: revision.shift, block: revision.block })
}

/// The script and the board of a unit whose pieces a search has moved.
pub(crate) fn rearranged(unit: &Unit, new: Rearranged) -> Result<(Script, Board), EditError> {
    let revision = Revision::by(unit, false, |revision, _| {
        revision.rearrange(new);
        Ok(())
    })?;
    Ok((revision.script, revision.board))
}

/// Declares the parts on a new board, whose boxes have the labels of a netlist's `part` lines.
pub(crate) fn declare_parts(
    netlist: &Unit,
    board: &mut Board,
    script: &mut Script,
) -> Result<(), EditError> {
    labels::PartLines::of(netlist, board, false).only_placed().settle(board, script)
}

/// Lists the rows and columns that could each be deleted, with wires taking other ways.
///
/// It tries every line as it is asked for the next, which takes seconds on a large board.
pub fn squeezable(board: &Board) -> impl Iterator<Item = (Axis, u32)> {
    relayc_layout::editing::squeezable(board)
}
