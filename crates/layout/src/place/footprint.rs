//! A piece that the placer moves as a box, knowing only its size and where its terminals are.

use relayc_board::{Cell, Face, Orientation, Piece, Placed, Size};

use super::pose::{Pose, position};

/// A box as it is before it is turned.
#[derive(Clone, Debug)]
pub(super) struct Footprint {
    pub piece: Piece,
    pub size: Size,
    /// The face of each terminal, counted from the north-west cell.
    pub faces: Vec<Face>,
}

impl Footprint {
    /// The footprint of a piece, however that is turned.
    pub(super) fn of(piece: &Piece) -> Self {
        let piece = piece.oriented(piece.orientation().inverse());
        let unturned = Placed { at: Cell::default(), piece };
        let faces = unturned.terminals().map(|(face, _)| face).collect();
        Self { size: unturned.piece.size(), piece: unturned.piece, faces }
    }

    /// The pose in which it has this orientation, and its north-west cell here.
    pub(super) fn pose(&self, corner: Cell, by: Orientation) -> Pose {
        let Cell { x, y } = by.cell(Cell::default(), self.size);
        Pose::new(position(Cell::new(corner.x + x, corner.y + y)), by)
    }
}
