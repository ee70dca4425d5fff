//! A board's file in its canonical form.

use std::path::Path;

use relayc_board::Board;
use relayc_diagnostic::{Sources, lines};
use relayc_syntax::{LabelTooLong, Script};

use crate::{Compiler, Unit};

/// A board's file, printed in its canonical form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formatted {
    /// The new text. It has CRLF if the file's first line has it.
    pub text: String,
    /// Whether the file differs in more than its line endings or its encoding.
    pub is_changed: bool,
}

/// Why a board's file cannot be printed again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// Errors leave some of the board unknown.
    #[error("it has errors")]
    Unreadable,
    /// Some of the file's bytes are not UTF-8.
    #[error("it is not in UTF-8, so rewriting it would lose some characters. Save it as UTF-8")]
    Lossy,
    /// A part's label does not fit its box.
    #[error(transparent)]
    Label(#[from] LabelTooLong),
}

/// Prints a board's file in its canonical form. `sources` are those of the unit's compiler.
pub fn format(unit: &Unit, sources: &Sources) -> Result<Formatted, FormatError> {
    if unit.cover().is_some() {
        return Ok(Formatted { text: sources[unit.file].text.to_string(), is_changed: false });
    }
    let text = reprint(unit, &unit.script, unit.board().ok_or(FormatError::Unreadable)?)?;
    let old = &sources[unit.file].text;
    let is_changed = !old.ends_with(['\n', '\r'])
        || !lines(old).map(|(_, line)| line).eq(lines(&text).map(|(_, line)| line));
    Ok(Formatted { text, is_changed })
}

/// The text that would put another script and board in a unit's file, with its line endings.
pub(crate) fn reprint(unit: &Unit, script: &Script, board: &Board) -> Result<String, FormatError> {
    if unit.is_lossy {
        return Err(FormatError::Lossy);
    }
    let printed = relayc_syntax::print(script, board)?;
    Ok(if unit.is_crlf { printed.replace('\n', "\r\n") } else { printed })
}

impl Compiler<'_> {
    /// Formats a board that could not be read, if [snapping](relayc_syntax::snap) mends it.
    pub fn format_snapped(&mut self, path: &Path, unit: &Unit) -> Option<Formatted> {
        let snapped =
            relayc_syntax::snap(&self.sources()[unit.file].text).filter(|_| !unit.is_lossy)?;
        self.supply(path, snapped);
        let mended = self.load(path).ok()?;
        Some(Formatted { is_changed: true, ..format(&mended, self.sources()).ok()? })
    }
}
