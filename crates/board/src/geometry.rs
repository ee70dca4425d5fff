//! Cells, their sides, and rectangles of them. x grows east and y south, from 0.

use std::fmt;
use std::str::FromStr;

/// The position of one square of the grid. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0 in the north.
    pub y: u32,
    /// The column, from 0 in the west.
    pub x: u32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// One side of this cell.
    pub fn face(self, side: Side) -> Face {
        Face { cell: self, side }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once(',')
            .and_then(|(x, y)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
            .ok_or_else(|| "a cell is x,y, counted from 0".to_owned())
    }
}

/// A side of a cell or of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The top.
    North,
    /// The right.
    East,
    /// The bottom.
    South,
    /// The left.
    West,
}

impl Side {
    /// The four sides, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// This side after some clockwise quarter turns.
    #[must_use]
    pub fn turned(self, quarters: u8) -> Self {
        Self::ALL[(self as usize + usize::from(quarters)) % 4]
    }

    /// The side half a turn from this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// The two sides at right angles to this one.
    pub fn flanks(self) -> [Self; 2] {
        if self.is_across() { [Self::North, Self::South] } else { [Self::West, Self::East] }
    }

    /// Whether a link through this side runs east–west.
    pub fn is_across(self) -> bool {
        matches!(self, Self::East | Self::West)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["north", "east", "south", "west"][*self as usize])
    }
}

/// One of the two ways to cut a board into lines of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Lines that run north–south.
    Column,
    /// Lines that run east–west.
    Row,
}

impl Axis {
    /// The side on which the next line lies.
    pub fn onward(self) -> Side {
        if self == Self::Column { Side::East } else { Side::South }
    }

    /// Rows for columns, and columns for rows.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Column { Self::Row } else { Self::Column }
    }

    /// The line that a cell is in.
    pub fn line(self, cell: Cell) -> u32 {
        if self == Self::Column { cell.x } else { cell.y }
    }

    /// The cell that is `along` a line.
    pub fn cell(self, line: u32, along: u32) -> Cell {
        if self == Self::Column { Cell::new(line, along) } else { Cell::new(along, line) }
    }

    /// A size with another number of lines.
    pub fn resized(self, size: Size, count: u32) -> Size {
        let Cell { x, y } = self.cell(count, self.other().count(size));
        Size::new(x, y)
    }

    /// How many lines there are.
    pub fn count(self, size: Size) -> u32 {
        if self == Self::Column { size.width } else { size.height }
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Column { "column" } else { "row" })
    }
}

/// A set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

impl Sides {
    /// Whether a side is in the set.
    pub fn contains(self, side: Side) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    /// The sides in the set, clockwise from north.
    pub fn iter(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.contains(side))
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |set, side| set | 1 << side as u8))
    }
}

/// One side of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face {
    /// The cell.
    pub cell: Cell,
    /// Which of its sides.
    pub side: Side,
}

impl Face {
    /// The nearest of some faces, on the same side as this one if there is any.
    #[doc(hidden)]
    pub fn nearest(self, faces: impl Iterator<Item = Self>) -> Option<Self> {
        let steps = |to: Cell| to.x.abs_diff(self.cell.x) + to.y.abs_diff(self.cell.y);
        faces.min_by_key(|face| (face.side != self.side, steps(face.cell)))
    }

    /// The position along its side of a board: x on the north and south, y on the east and west.
    pub fn index(self) -> u32 {
        if self.side.is_across() { self.cell.y } else { self.cell.x }
    }
}

/// The dimensions of a board or a piece, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Size {
    /// A size of `width` columns and `height` rows.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// This size with its width and height swapped.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self::new(self.height, self.width)
    }

    /// Whether this is no wider and no taller than `limit`.
    pub fn fits_in(self, limit: Self) -> bool {
        self.width <= limit.width && self.height <= limit.height
    }

    /// Whether a cell lies on a board of this size.
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Rect { at: Cell::default(), size: self }.cells()
    }

    /// The neighbour's face that touches `face`, unless that is on the border.
    pub fn facing(self, face: Face) -> Option<Face> {
        let Cell { x, y } = face.cell;
        let neighbour = match face.side {
            Side::North => Cell::new(x, y.checked_sub(1)?),
            Side::East => Cell::new(x + 1, y),
            Side::South => Cell::new(x, y + 1),
            Side::West => Cell::new(x.checked_sub(1)?, y),
        };
        self.contains(neighbour).then(|| neighbour.face(face.side.opposite()))
    }

    /// The outer face at `index` along a side.
    pub fn border_face(self, side: Side, index: u32) -> Face {
        let cell = match side {
            Side::North => Cell::new(index, 0),
            Side::East => Cell::new(self.width - 1, index),
            Side::South => Cell::new(index, self.height - 1),
            Side::West => Cell::new(0, index),
        };
        cell.face(side)
    }

    /// The outer faces of one side, from west to east or north to south.
    pub fn border(self, side: Side) -> impl DoubleEndedIterator<Item = Face> {
        let length = if side.is_across() { self.height } else { self.width };
        (0..length).map(move |index| self.border_face(side, index))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}×{}", self.width, self.height))
    }
}

/// Reads `4x3` or `4×3`, for a size that a board can have.
impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| {
            text.trim().parse().ok().filter(|side| (1..=crate::MAX_SIDE).contains(side))
        };
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self::new(side(width)?, side(height)?)))
            .ok_or_else(|| format!("a size is WxH, such as 4x3, from 1 to {}", crate::MAX_SIDE))
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The north-west cell.
    pub at: Cell,
    /// The width and height.
    pub size: Size,
}

impl Rect {
    /// The smallest rectangle around some cells.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let (first, last) = cells.into_iter().map(|cell| (cell, cell)).reduce(|a, b| {
            let first = Cell::new(a.0.x.min(b.0.x), a.0.y.min(b.0.y));
            (first, Cell::new(a.1.x.max(b.1.x), a.1.y.max(b.1.y)))
        })?;
        Some(Self { at: first, size: Size::new(last.x - first.x + 1, last.y - first.y + 1) })
    }

    /// The south-east cell.
    pub fn last(self) -> Cell {
        self.outer(Cell::new(self.size.width - 1, self.size.height - 1))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { at, size } = self;
        (at.y..at.y + size.height)
            .flat_map(move |y| (at.x..at.x + size.width).map(move |x| Cell::new(x, y)))
    }

    /// The outer faces of one side, from west to east or north to south.
    pub fn border(self, side: Side) -> impl Iterator<Item = Face> {
        self.size.border(side).map(move |face| self.outer(face.cell).face(side))
    }

    /// Where a cell counted from this rectangle's corner lies on the board.
    pub fn outer(self, inner: Cell) -> Cell {
        Cell::new(self.at.x + inner.x, self.at.y + inner.y)
    }

    /// A cell of the board counted from this rectangle's corner, if it is inside.
    pub fn inner(self, outer: Cell) -> Option<Cell> {
        let inner = Cell::new(outer.x.checked_sub(self.at.x)?, outer.y.checked_sub(self.at.y)?);
        self.size.contains(inner).then_some(inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faces_pair_up_except_on_the_border() {
        let size = Size::new(3, 2);
        for face in size.cells().flat_map(|cell| Side::ALL.map(|side| cell.face(side))) {
            let is_outer = size.border(face.side).any(|outer| outer == face);
            let back = size.facing(face).and_then(|other| size.facing(other));
            assert_eq!(back, (!is_outer).then_some(face));
        }
    }

    #[test]
    fn a_rectangle_maps_cells_in_and_out() {
        let rect = Rect::around([Cell::new(4, 1), Cell::new(2, 2)]).unwrap();
        assert_eq!(rect, Rect { at: Cell::new(2, 1), size: Size::new(3, 2) });
        for cell in Size::new(6, 4).cells() {
            let back = rect.inner(cell).map(|inner| rect.outer(inner));
            assert_eq!(back, rect.cells().find(|&inside| inside == cell));
        }
    }

    #[test]
    fn only_sizes_that_a_board_can_have_are_read() {
        assert_eq!("4 × 3".parse(), Ok(Size::new(4, 3)));
        for text in ["0x1", "513x1", "4", "4x-3"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
