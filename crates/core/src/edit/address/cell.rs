//! The two ways to name a cell.

use std::str::FromStr;

use relayc_board::Cell;
use relayc_diagnostic::{Location, Sources};

use super::AddressError;
use crate::Unit;

/// A cell, named by its place on the grid or in the board's text.
#[derive(Clone, Copy, Debug)]
pub enum CellAddress {
    /// `x,y`, counted from 0.
    Grid(Cell),
    /// `line:column`, as an editor shows it.
    Text(Location),
}

/// The error for a text that is neither form of a [`CellAddress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is x,y counted from 0, or the editor's line:column")]
pub struct ParseCellError;

impl FromStr for CellAddress {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, ParseCellError> {
        let in_text = || {
            let (line, column) = text.split_once(':')?;
            Some(Self::Text(Location { line: line.parse().ok()?, column: column.parse().ok()? }))
        };
        text.parse().map(Self::Grid).ok().or_else(in_text).ok_or(ParseCellError)
    }
}

impl CellAddress {
    /// Finds the cell. One that was given as `x,y` is not checked, and may lie off the board.
    pub fn resolve(self, unit: &Unit, sources: &Sources) -> Result<Cell, AddressError> {
        match self {
            Self::Grid(cell) => Ok(cell),
            Self::Text(at) => {
                let cell =
                    unit.drawing.as_ref().and_then(|it| it.map.cell_at(&sources[unit.file], at));
                cell.ok_or(AddressError::OffGrid(at.line, at.column))
            }
        }
    }
}
