//! Holds an edit to the rules of a fill-in or a repair.

use std::sync::Arc;

use relayc_board::Board;
use relayc_diagnostic::words::{counted, listed};
use relayc_puzzle::{Breach, Setup};

use crate::{Compiled, EditError};

/// The rules that bind a board's edits. A puzzle's starter is its author's, and has none.
pub(super) fn binding(compiled: &Compiled) -> Option<&Setup> {
    let is_starter =
        |setup: &Setup| compiled.unit.board().is_some_and(|it| Arc::ptr_eq(it, setup.starter()));
    compiled.setup.as_deref().filter(|setup| !is_starter(setup))
}

/// Refuses a new board that breaks a rule. One that was astray already may do anything, since it
/// has to be brought back somehow.
pub(super) fn require(setup: &Setup, old: &Board, new: &Board) -> Result<(), EditError> {
    let breaches = setup.breaches(new);
    let Some(breach) = breaches.first().filter(|_| setup.breaches(old).is_empty()) else {
        return Ok(());
    };
    let palette = setup.palette();
    Err(EditError::Forbidden(match breach {
        Breach::Resized => "the board keeps its size".to_owned(),
        Breach::Moved { pins, .. } if !pins.is_empty() => "the pins stay where they are".to_owned(),
        Breach::Moved { .. } if setup.is_wiring() => "only wires may change".to_owned(),
        Breach::Moved { cells, .. } if cells.is_empty() => {
            "a piece must meet every link of its slot, and nothing else".to_owned()
        }
        Breach::Moved { .. } => "only the slots may change".to_owned(),
        Breach::NotInPalette(_) => {
            let names = listed(palette.iter().map(|entry| &*entry.name));
            match setup.is_free_form() {
                true => format!("the only pieces are {names}"),
                false => format!("a slot takes a piece that fits its links, from {names}"),
            }
        }
        &Breach::Overused { stock, .. } => {
            format!(
                "`{}` may be used {}",
                palette[stock].name,
                counted(palette[stock].count, "time")
            )
        }
        Breach::TooManyChanges { most, .. } => format!("only {} may change", counted(most, "cell")),
    }))
}
