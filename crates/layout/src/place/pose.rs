//! Where an instance is, and which way it faces.

use relayc_board::{Cell, Orientation, Side, Size};
use relayc_grade::Rng;

use super::problem::{BUS, COIL, IN, Instance, InstanceKind};
use crate::router::Bounds;

/// The x and y of a cell, which may be off the board.
pub(super) type Position = [i32; 2];

/// The position of a cell.
pub(super) fn position(cell: Cell) -> Position {
    [cell.x as i32, cell.y as i32]
}

/// The cell at a position. A position north or west of the board gives a cell far outside it.
pub(super) fn cell([x, y]: Position) -> Cell {
    Cell::new(x as u32, y as u32)
}

/// The position so many cells towards a side.
pub(super) fn step([x, y]: Position, side: Side, cells: i32) -> Position {
    let [across, down] = [[0, -1], [1, 0], [0, 1], [-1, 0]][side as usize];
    [x + across * cells, y + down * cells]
}

/// The position and the orientation of an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pose {
    /// The cell of a relay, of a split's lane 0, or of a box's north-west corner before it is turned.
    pub at: Position,
    /// The side of a relay's coil, or the end at which a split has lane 0.
    pub head: Side,
    /// The side of a relay's `out`, or of a split's lanes.
    pub front: Side,
    /// Whether a symmetric relay has the nets of its coil and `in` the other way round.
    pub is_swapped: bool,
}

impl Pose {
    /// The pose of a piece with an orientation.
    pub(super) fn new(at: Position, orientation: Orientation) -> Self {
        let [head, front] = [Side::North, Side::East].map(|side| orientation.side(side));
        Self { at, head, front, is_swapped: false }
    }

    /// Draws a pose at a position.
    pub(super) fn random(at: Position, instance: &Instance, rng: &mut Rng) -> Self {
        let bits = rng.byte();
        let head = Side::ALL[usize::from(bits & 3)];
        let is_symmetric = matches!(instance.kind, InstanceKind::Relay { is_symmetric: true, .. });
        Self {
            at,
            head,
            front: head.turned(1 + (bits >> 1 & 2)),
            is_swapped: is_symmetric && bits & 8 != 0,
        }
    }

    /// The cells that an instance takes in this pose.
    pub(super) fn cells(self, instance: &Instance) -> impl Iterator<Item = Position> + use<> {
        let Size { width, height } = instance.size();
        (0..width).flat_map(move |x| (0..height).map(move |y| self.cell(Cell::new(x, y))))
    }

    /// Where a cell of the unturned piece lies.
    #[inline]
    pub(super) fn cell(self, Cell { x, y }: Cell) -> Position {
        step(step(self.at, self.front, x as i32), self.head, -(y as i32))
    }

    /// How the piece is mirrored and turned.
    pub(super) fn orientation(self) -> Orientation {
        Orientation::taking(self.head, self.front)
    }

    /// The first and the last position that an instance takes in this pose.
    pub(super) fn bounds(self, instance: &Instance) -> Bounds {
        let Size { width, height } = instance.size();
        Bounds::point(self.at).union(Bounds::point(self.cell(Cell::new(width - 1, height - 1))))
    }

    /// The pose moved by so many columns and rows.
    pub(super) fn shifted(self, [x, y]: Position) -> Self {
        Self { at: [self.at[0] + x, self.at[1] + y], ..self }
    }

    /// The cell and the side of one of an instance's terminals.
    #[inline]
    pub(super) fn terminal(self, instance: &Instance, terminal: usize) -> (Position, Side) {
        match (instance.kind, terminal) {
            (InstanceKind::Box, _) => {
                let face = instance.footprint.as_ref().expect("a box has one").faces[terminal];
                let sides = [self.head, self.front, self.head.opposite(), self.front.opposite()];
                (self.cell(face.cell), sides[face.side as usize])
            }
            (InstanceKind::Split, BUS) => (self.at, self.front.opposite()),
            (InstanceKind::Split, lane) => (step(self.at, self.head, -(lane as i32)), self.front),
            (_, COIL | IN) if (terminal == COIL) != self.is_swapped => (self.at, self.head),
            (_, COIL | IN) => (self.at, self.front.opposite()),
            _ => (self.at, self.front),
        }
    }

    /// The cell that a terminal faces.
    #[inline]
    pub(super) fn access(self, instance: &Instance, terminal: usize) -> Position {
        let (at, side) = self.terminal(instance, terminal);
        step(at, side, 1)
    }

    /// The pose mirrored and turned about one point, which then moves to another.
    pub(super) fn transformed(self, from: Position, by: Orientation, to: Position) -> Self {
        let along = step(to, by.side(Side::East), self.at[0] - from[0]);
        let at = step(along, by.side(Side::South), self.at[1] - from[1]);
        Self { at, head: by.side(self.head), front: by.side(self.front), ..self }
    }
}
