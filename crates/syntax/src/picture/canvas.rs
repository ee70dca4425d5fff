//! The picture as a plane of glyphs, one for each character.

use std::ops::RangeInclusive;

use relayc_board::{RelayKind, Side, Width};
use relayc_diagnostic::{FileId, Span};

/// What one character of the picture stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glyph {
    /// A space, or a place outside the text.
    Blank,
    /// `.`, an empty cell.
    Dot,
    /// `+`, or `#` for a bus.
    Joint(Width),
    /// `x`.
    Crossing,
    /// `1`.
    One,
    /// `?`.
    Slot,
    /// A relay's mark, with the side that its arrow points to.
    Relay(RelayKind, Side),
    /// A relay's arrow, with the side of its relay that it stands on.
    Arrow(Side),
    /// A stroke that runs across: `-`, or `=` for a bus.
    Across(Width),
    /// A stroke that runs down: `|`, or `H` for a bus.
    Down(Width),
    /// The `[` of a line of a box.
    BoxOpen,
    /// Any character between a box's brackets.
    BoxInside,
    /// The `]` of a line of a box.
    BoxClose,
    /// A character of a pin's name, or one of its brackets.
    PinName,
    /// A stroke that has been read as part of a pin's lead.
    Lead,
    /// A character that has had an error. Later checks skip it, so that errors do not cascade.
    Poisoned,
    /// A poisoned character that was surely meant as a mark, so it still counts towards the grid.
    PoisonedMark,
}

impl Glyph {
    /// Whether it stands for the piece in a cell.
    pub(super) fn is_mark(self) -> bool {
        use Glyph::{Crossing, Dot, Joint, One, PoisonedMark, Relay, Slot};
        matches!(self, Dot | Joint(_) | Crossing | One | Slot | Relay(..) | PoisonedMark)
    }

    /// Whether it has had an error.
    pub(super) fn is_poisoned(self) -> bool {
        matches!(self, Self::Poisoned | Self::PoisonedMark)
    }

    /// Whether it is a character of a link, in either direction.
    pub(super) fn is_stroke(self) -> bool {
        matches!(self, Self::Across(_) | Self::Down(_))
    }

    /// Whether it takes the place of one character of a link.
    pub(super) fn is_overhang(self) -> bool {
        matches!(self, Self::Arrow(_) | Self::BoxOpen | Self::BoxClose)
    }

    /// The width of a stroke that runs towards `side`.
    pub(super) fn stroke_towards(self, side: Side) -> Option<Width> {
        match (self, side.is_across()) {
            (Self::Across(width), true) | (Self::Down(width), false) => Some(width),
            _ => None,
        }
    }
}

/// A character's place in the picture. It may lie outside, where all is blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    /// The line of the picture.
    pub(crate) row: i32,
    /// The character in that line.
    pub(crate) column: i32,
}

impl Position {
    /// The position that is `by` characters away, toward one side.
    #[must_use]
    pub(crate) fn moved(self, side: Side, by: i32) -> Self {
        match side {
            Side::North => Self { row: self.row - by, ..self },
            Side::East => Self { column: self.column + by, ..self },
            Side::South => Self { row: self.row + by, ..self },
            Side::West => Self { column: self.column - by, ..self },
        }
    }
}

/// One line of the canvas.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// The offset of column 0 in the file.
    pub(super) start: usize,
    /// How many columns are plain ASCII text, in which a column is a byte.
    pub(super) length: usize,
    /// The glyph in each column.
    pub(super) glyphs: Vec<Glyph>,
    /// Whether everything past the glyphs is in doubt, as it is after a tab.
    pub(super) is_cut_short: bool,
}

/// A picture's glyphs, with the way back from each to the text.
#[derive(Clone, Debug)]
pub(super) struct Canvas {
    /// The file that the picture is in.
    pub(super) file: FileId,
    /// Its lines, from the first with anything drawn on it.
    pub(super) rows: Vec<Row>,
}

impl Canvas {
    /// The glyph at a position. Outside the text it is blank, or poisoned in a row that was cut
    /// short.
    pub(super) fn get(&self, position: Position) -> Glyph {
        let row = usize::try_from(position.row).ok().and_then(|row| self.rows.get(row));
        match (row, usize::try_from(position.column)) {
            (Some(row), Ok(column)) => match row.glyphs.get(column) {
                Some(&glyph) => glyph,
                None if row.is_cut_short => Glyph::Poisoned,
                None => Glyph::Blank,
            },
            _ => Glyph::Blank,
        }
    }

    /// Replaces a glyph, and lengthens its row if need be. A position above, below or left of the
    /// canvas is ignored.
    pub(super) fn set(&mut self, position: Position, glyph: Glyph) {
        let row = usize::try_from(position.row).ok().and_then(|row| self.rows.get_mut(row));
        if let (Some(row), Ok(column)) = (row, usize::try_from(position.column)) {
            if column >= row.glyphs.len() {
                let filler = if row.is_cut_short { Glyph::Poisoned } else { Glyph::Blank };
                row.glyphs.resize(column + 1, filler);
            }
            row.glyphs[column] = glyph;
        }
    }

    /// Poisons every glyph in a rectangle.
    pub(super) fn poison(&mut self, rows: RangeInclusive<i32>, columns: RangeInclusive<i32>) {
        for row in rows {
            for column in columns.clone() {
                self.set(Position { row, column }, Glyph::Poisoned);
            }
        }
    }

    /// The glyphs of one row that are not blank.
    pub(super) fn row(&self, row: i32) -> impl Iterator<Item = (Position, Glyph)> + Clone {
        let glyphs = (0..).zip(&self.rows[row as usize].glyphs);
        glyphs
            .filter(|&(_, &glyph)| glyph != Glyph::Blank)
            .map(move |(column, &glyph)| (Position { row, column }, glyph))
    }

    /// The number of rows.
    pub(super) fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    /// The glyphs that are not blank, in reading order.
    pub(super) fn glyphs(&self) -> impl Iterator<Item = (Position, Glyph)> {
        (0..self.height()).flat_map(|row| self.row(row))
    }

    /// Lists every position that has a glyph. It borrows nothing, so a loop can change the canvas.
    pub(super) fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let lengths: Vec<i32> = self.rows.iter().map(|row| row.glyphs.len() as i32).collect();
        let rows = (0..).zip(lengths);
        rows.flat_map(|(row, length)| (0..length).map(move |column| Position { row, column }))
    }

    /// The span of as much of these columns as the line has text for.
    pub(super) fn span(&self, row: i32, columns: RangeInclusive<i32>) -> Span {
        let row = &self.rows[row.clamp(0, self.height() - 1) as usize];
        let offset = |column: i32| row.start + (column.max(0) as usize).min(row.length);
        self.file.span(offset(*columns.start())..offset(columns.end() + 1))
    }

    /// The span of one character, with its arrow if it is a relay.
    pub(super) fn span_at(&self, position: Position) -> Span {
        let is_relay = matches!(self.get(position), Glyph::Relay(..));
        let reach =
            |side| i32::from(is_relay && self.get(position.moved(side, 1)) == Glyph::Arrow(side));
        self.span(
            position.row,
            position.column - reach(Side::West)..=position.column + reach(Side::East),
        )
    }
}
