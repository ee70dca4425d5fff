//! A picture that is being drawn. Positions are counted from the grid's first cell, so some are
//! negative.

use std::collections::BTreeMap;

use relayc_board::{Board, Cell};

use crate::picture::{COLUMNS_APART, LINES_APART, Position};

/// The lines of a picture, which can be written to in any order.
pub(super) struct Page {
    /// The text of each row that has any.
    rows: BTreeMap<i32, String>,
    /// The number of columns before the grid's first cell.
    margin: i32,
}

impl Page {
    /// An empty page for a board. The margin has room for any of the pins, so the grid stays put
    /// when one moves.
    pub(super) fn new(board: &Board) -> Self {
        let longest = board.pins().iter().map(|pin| pin.port.name.len() as i32).max();
        let indent = 2;
        let pin = longest.map_or(1, |name| name + "()---".len() as i32);
        Self { rows: BTreeMap::new(), margin: indent + pin }
    }

    /// The column in the file of the grid's first cell.
    pub(super) fn margin(&self) -> i32 {
        self.margin
    }

    /// The position of a cell's mark.
    pub(super) fn position(cell: Cell) -> Position {
        Position { row: LINES_APART * cell.y as i32, column: COLUMNS_APART * cell.x as i32 }
    }

    /// Writes ASCII over whatever is there.
    pub(super) fn write(&mut self, at: Position, text: &str) {
        let row = self.rows.entry(at.row).or_default();
        let start = (self.margin + at.column) as usize;
        let end = start + text.len();
        row.extend(std::iter::repeat_n(' ', end.saturating_sub(row.len())));
        row.replace_range(start..end, text);
    }

    /// The character at a position, which is a space if nothing was written there.
    pub(super) fn char_at(&self, at: Position) -> char {
        let row = self.rows.get(&at.row).map_or("", String::as_str);
        row.as_bytes().get((self.margin + at.column) as usize).map_or(' ', |&byte| byte.into())
    }

    /// The numbered lines, from the first row with anything on it to the last.
    pub(super) fn lines(&self) -> impl Iterator<Item = (i32, &str)> {
        let ends = self.rows.keys().next().zip(self.rows.keys().next_back());
        let rows = ends.into_iter().flat_map(|(&first, &last)| first..=last);
        rows.map(|row| (row, self.rows.get(&row).map_or("", |line| line.trim_end())))
    }
}
