//! The grid's place on the canvas, which ties cells and faces to text.

use std::ops::{Range, RangeInclusive};

use relayc_board::{Cell, Face, MAX_SIDE, Side, Size};
use relayc_diagnostic::{Diagnostic, Span};

use super::canvas::{Canvas, Glyph, Position, Row};
use crate::codes;
use crate::report::PassReport;

/// The distance in characters from a cell to the next in its row.
pub(crate) const COLUMNS_APART: i32 = 4;
/// The distance in lines from a cell to the next in its column.
pub(crate) const LINES_APART: i32 = 2;

/// A canvas, with the rectangle of cells that is drawn on it.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// The picture's glyphs.
    pub(super) canvas: Canvas,
    /// Where the first cell is.
    pub(crate) origin: Position,
    /// The size of the board, in cells.
    pub(crate) size: Size,
}

impl Frame {
    /// Finds the smallest grid around all marks and boxes. Fails if that is empty or too large.
    pub(super) fn around(canvas: Canvas, opening: Span, report: &mut PassReport) -> Option<Self> {
        let positions = canvas.glyphs().filter_map(|(position, glyph)| match glyph {
            Glyph::BoxOpen => Some(position.moved(Side::East, 1)),
            Glyph::BoxClose => Some(position.moved(Side::West, 1)),
            _ => glyph.is_mark().then_some(position),
        });
        let corners =
            positions.map(|position| (position, position)).reduce(|(a, b), (position, _)| {
                let first = Position {
                    row: a.row.min(position.row),
                    column: a.column.min(position.column),
                };
                (
                    first,
                    Position {
                        row: b.row.max(position.row),
                        column: b.column.max(position.column),
                    },
                )
            });
        let Some((origin, last)) = corners else {
            let is_in_doubt = canvas.rows.iter().any(|row| row.is_cut_short)
                || canvas.glyphs().any(|(_, glyph)| glyph.is_poisoned());
            if !is_in_doubt {
                report.add(
                    Diagnostic::new(codes::EMPTY_PICTURE, "the picture has no cells")
                        .label(opening, "no marks follow this")
                        .help("a board has at least one mark. A wire is `+`, an empty cell `.`"),
                );
            }
            return None;
        };
        let size = Size::new(
            ((last.column - origin.column) / COLUMNS_APART + 1) as u32,
            ((last.row - origin.row) / LINES_APART + 1) as u32,
        );
        if size.width.max(size.height) > MAX_SIDE {
            let message = format!("this board is {size}, and the most is {MAX_SIDE}×{MAX_SIDE}");
            report.add(Diagnostic::new(codes::PICTURE_TOO_LARGE, message).label(opening, ""));
            return None;
        }
        Some(Self { canvas, origin, size })
    }

    /// The position of a cell's mark.
    pub(super) fn position(&self, cell: Cell) -> Position {
        let across = self.origin.moved(Side::East, COLUMNS_APART * cell.x as i32);
        across.moved(Side::South, LINES_APART * cell.y as i32)
    }

    /// The position of the south-east cell.
    fn last(&self) -> Position {
        self.position(Cell::new(self.size.width - 1, self.size.height - 1))
    }

    /// The rows of the canvas from the first cell to the last.
    pub(super) fn rows(&self) -> RangeInclusive<i32> {
        self.origin.row..=self.last().row
    }

    /// The columns of the canvas from the first cell to the last.
    pub(super) fn columns(&self) -> RangeInclusive<i32> {
        self.origin.column..=self.last().column
    }

    /// Whether a position is within the grid's rectangle.
    pub(super) fn contains(&self, position: Position) -> bool {
        self.rows().contains(&position.row) && self.columns().contains(&position.column)
    }

    /// The cell nearest a position. In a tie, it is the upper or the left one.
    pub(super) fn nearest_cell(&self, position: Position) -> Cell {
        let index = |offset: i32, apart: i32, count: u32| {
            (((offset + (apart - 1) / 2) / apart).max(0) as u32).min(count - 1)
        };
        Cell::new(
            index(position.column - self.origin.column, COLUMNS_APART, self.size.width),
            index(position.row - self.origin.row, LINES_APART, self.size.height),
        )
    }

    /// The places outside a face where its link is drawn, from the face outwards.
    pub(super) fn gap(&self, face: Face) -> impl Iterator<Item = (Position, Glyph)> + Clone {
        let apart = if face.side.is_across() { COLUMNS_APART } else { LINES_APART };
        let cell = self.position(face.cell);
        (1..apart)
            .map(move |distance| cell.moved(face.side, distance))
            .map(|position| (position, self.canvas.get(position)))
            .filter(|(_, glyph)| !glyph.is_overhang() && *glyph != Glyph::PinName)
    }

    /// Finds the cell nearest a character, which may lie east of the grid. `line` is the bytes of
    /// its line in the file, and `column` counts from 0.
    pub(crate) fn cell_at(&self, line: Range<usize>, column: usize) -> Option<Cell> {
        let is_there = |row: &Row| row.length > 0 && line.contains(&row.start);
        let (row, found) = (0..).zip(&self.canvas.rows).find(|(_, row)| is_there(row))?;
        let column = i32::try_from(column).ok()? - (found.start - line.start) as i32;
        let x = u32::try_from(column - self.origin.column + 1).ok()? / COLUMNS_APART as u32;
        let y =
            self.rows().contains(&row).then(|| self.nearest_cell(Position { row, column }).y)?;
        Some(Cell::new(x, y))
    }

    /// The span of a cell's mark.
    pub(crate) fn cell_span(&self, cell: Cell) -> Span {
        self.canvas.span_at(self.position(cell))
    }

    /// The span of the gap outside a face, where its link is drawn.
    pub(crate) fn link_span(&self, face: Face) -> Span {
        let spans = self.gap(face).map(|(position, _)| self.canvas.span_at(position));
        spans.reduce(Span::to).unwrap_or_else(|| self.cell_span(face.cell))
    }
}
