//! The eight ways to place a piece.

use std::fmt;

use crate::{Cell, Face, Side, Size};

/// An optional east–west mirror, and then up to three clockwise quarter turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    /// Whether east and west are swapped first.
    mirrored: bool,
    /// The clockwise quarter turns, from 0 to 3.
    quarters: u8,
}

impl Orientation {
    /// An orientation that mirrors if `mirrored`, and then makes `quarters` clockwise quarter
    /// turns.
    pub const fn new(mirrored: bool, quarters: u8) -> Self {
        Self { mirrored, quarters: quarters % 4 }
    }

    /// All eight orientations, with the unmirrored ones first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|index| Self::new(index >= 4, index))
    }

    /// The one orientation that takes north to `north` and east to `east`.
    ///
    /// # Panics
    /// If the two are not at right angles.
    pub fn taking(north: Side, east: Side) -> Self {
        assert_ne!(north.is_across(), east.is_across(), "sides must be at right angles");
        Self::new(north.turned(1) != east, north as u8)
    }

    /// Whether it mirrors before it turns.
    pub fn is_mirrored(self) -> bool {
        self.mirrored
    }

    /// The number of clockwise quarter turns, from 0 to 3.
    pub fn quarters(self) -> u8 {
        self.quarters
    }

    /// The composition that applies this orientation and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self::taking(next.side(self.side(Side::North)), next.side(self.side(Side::East)))
    }

    /// The orientation that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        if self.mirrored { self } else { Self::new(false, 4 - self.quarters) }
    }

    /// Where a side ends up.
    pub fn side(self, side: Side) -> Side {
        let flipped = self.mirrored && side.is_across();
        if flipped { side.opposite() } else { side }.turned(self.quarters)
    }

    /// The size that a footprint ends up with.
    pub fn size(self, size: Size) -> Size {
        if self.quarters % 2 == 1 { size.transposed() } else { size }
    }

    /// Where a cell of a footprint of the given unturned `size` ends up.
    pub fn cell(self, cell: Cell, size: Size) -> Cell {
        let (last_x, last_y) = (size.width - 1, size.height - 1);
        let (x, y) = (if self.mirrored { last_x - cell.x } else { cell.x }, cell.y);
        match self.quarters {
            0 => Cell::new(x, y),
            1 => Cell::new(last_y - y, x),
            2 => Cell::new(last_x - x, last_y - y),
            _ => Cell::new(y, last_x - x),
        }
    }

    /// Where a face of a footprint of the given unturned `size` ends up.
    pub fn face(self, face: Face, size: Size) -> Face {
        self.cell(face.cell, size).face(self.side(face.side))
    }
}

/// Writes it as it follows a part's name, such as ` mirror rotate 90`. The default writes nothing.
impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.mirrored {
            f.write_str(" mirror")?;
        }
        match self.quarters {
            0 => Ok(()),
            quarters => write!(f, " rotate {}", 90 * u32::from(quarters)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size::new(3, 2);

    #[test]
    fn the_mirror_comes_before_the_turn() {
        let face = Cell::new(0, 0).face(Side::West);
        let placed = Orientation::new(true, 1).face(face, SIZE);
        assert_eq!(placed, Cell::new(1, 2).face(Side::South));
    }

    #[test]
    fn orientations_compose_and_invert() {
        for first in Orientation::all() {
            assert_eq!(first.then(first.inverse()), Orientation::default());
            for second in Orientation::all() {
                for cell in SIZE.cells() {
                    let in_turn = second.cell(first.cell(cell, SIZE), first.size(SIZE));
                    assert_eq!(first.then(second).cell(cell, SIZE), in_turn);
                }
            }
        }
    }
}
