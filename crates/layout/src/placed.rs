//! The result of placement: a board with the origin of each relay, or the reason for having none.

use relayc_board::{Board, Cell, Orientation, Size};
use relayc_diagnostic::words::{counted, listed};
use rustc_hash::FxHashMap;

use crate::Origin;

/// A board that a search has made, with where each of its relays came from.
#[derive(Clone, Debug)]
pub struct PlacedBoard {
    /// The board itself.
    pub board: Board,
    /// The cell of each relay, and what it stands for.
    pub relays: Vec<(Cell, Origin)>,
}

impl PlacedBoard {
    /// The board's area, in cells.
    pub(crate) fn area(&self) -> u64 {
        self.board.size().area()
    }

    /// Follows its origins, which are cells of an earlier board, back to that one's own.
    pub(crate) fn derived_from(mut self, earlier: &Self) -> Self {
        let origins: FxHashMap<Cell, Origin> = earlier.relays.iter().copied().collect();
        for (_, origin) in &mut self.relays {
            if let Origin::Cell(cell) = origin {
                *origin = origins.get(cell).copied().unwrap_or_default();
            }
        }
        self
    }

    /// The same board, mirrored or turned.
    pub(crate) fn oriented(&self, by: Orientation) -> Self {
        let relays =
            self.relays.iter().map(|&(at, origin)| (by.cell(at, self.board.size()), origin));
        Self { board: self.board.oriented(by), relays: relays.collect() }
    }
}

/// A board whose pieces have moved, with where each of them went.
#[derive(Clone, Debug)]
pub struct Rearranged {
    /// The board itself.
    pub board: Board,
    /// Where the cell that was 0,0 is now, if every piece moved alike.
    pub origin: Cell,
    /// A new cell of each piece that did not, by any of its old cells.
    pub(crate) places: FxHashMap<Cell, Cell>,
}

impl Rearranged {
    /// A board on which every cell has moved as 0,0 has to `origin`.
    pub(crate) fn shifted(board: Board, origin: Cell) -> Self {
        Self { board, origin, places: FxHashMap::default() }
    }

    /// A cell of the piece that was on this one.
    pub fn moved(&self, cell: Cell) -> Cell {
        let shifted = Cell::new(cell.x + self.origin.x, cell.y + self.origin.y);
        self.places.get(&cell).copied().unwrap_or(shifted)
    }

    /// The same board, mirrored or turned.
    pub(crate) fn oriented(mut self, by: Orientation) -> Self {
        self.places.values_mut().for_each(|cell| *cell = by.cell(*cell, self.board.size()));
        Self { board: self.board.oriented(by), ..self }
    }
}

/// Why there is no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplaced {
    /// The pieces cannot fit, even with no wire.
    #[error(
        "its relays and splits alone take {}, and the board may be {limit} at most",
        counted(cells, "cell")
    )]
    TooMany {
        /// The cells that the relays and splits take.
        cells: u64,
        /// The largest size allowed.
        limit: Size,
    },
    /// The search ended with wires still in each other's way.
    #[error("no way was found to route these nets within {limit}: {}", listed(nets.iter().map(String::as_str)))]
    Tangled {
        /// The names of those nets, the longest first.
        nets: Vec<String>,
        /// The largest size allowed.
        limit: Size,
    },
    /// The search was cancelled before it had a board.
    #[error("it was stopped before there was a board")]
    Cancelled,
}
