//! Where the things on a board are in its text.

use std::collections::HashMap;

use relayc_board::{Board, Cell, Face};
use relayc_diagnostic::{Location, Source, Span};

use crate::picture::Frame;

/// A map from a board's cells, links and pins to their spans in its text.
#[derive(Clone, Debug)]
pub struct SourceMap {
    /// The grid's place in the text.
    pub(crate) frame: Frame,
    /// The span of the whole picture.
    pub(crate) picture: Span,
    /// The span of each pin that is drawn, by its index on the board.
    pub(crate) pins: Vec<Option<Span>>,
    /// The span of each part's label and each slot's `?`, by its north-west cell.
    pub(crate) labels: HashMap<Cell, Span>,
}

impl SourceMap {
    /// The span of the whole picture.
    pub fn picture(&self) -> Span {
        self.picture
    }

    /// The span of the pin with this index in [`Board::pins`], unless it is unplaced.
    pub fn pin(&self, index: usize) -> Option<Span> {
        self.pins[index]
    }

    /// The cell at a place in the editor, or nearest it along its line. `source` is the board's.
    pub fn cell_at(&self, source: &Source, at: Location) -> Option<Cell> {
        self.frame.cell_at(source.line_range(at.line)?, at.column.checked_sub(1)?)
    }

    /// The place of a link through a face, whether or not one is drawn.
    pub fn link(&self, face: Face) -> Span {
        self.frame.link_span(face)
    }

    /// The place of a cell's mark, even in a box.
    pub fn cell(&self, cell: Cell) -> Span {
        self.frame.cell_span(cell)
    }

    /// The mark in a cell, or the label of the part that covers it.
    pub fn piece(&self, board: &Board, cell: Cell) -> Span {
        let label = board.piece_at(cell).and_then(|placed| self.labels.get(&placed.at));
        label.copied().unwrap_or_else(|| self.frame.cell_span(cell))
    }
}
