//! The wire of one net: a forest of cells, which is one tree once it is routed.

use relayc_board::{Side, Size};

use super::grid::{Layer, Node, RoutingGrid};

/// Where a wire meets a terminal or a pin: one of its cells, and the side that faces it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tap {
    pub node: Node,
    pub side: Side,
}

/// The sides of a cell on which a wire goes on to more wire, and those on which it is tapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape(u8);

impl Shape {
    /// The shape that goes on to more wire on one side.
    pub(crate) fn link(side: Side) -> Self {
        Self(1 << side as u8)
    }

    /// The shape that meets a terminal or a pin on one side.
    pub(crate) fn tap(side: Side) -> Self {
        Self(16 << side as u8)
    }

    /// The union of two shapes.
    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The shape less another's links and taps.
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether the two shapes share a link or a tap.
    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it has no link and no tap.
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The shape with its links alone.
    pub(crate) fn untapped(self) -> Self {
        Self(self.0 & 15)
    }

    /// The one way on from a dead end.
    pub(crate) fn dead_end(self) -> Option<Side> {
        (self.0 < 16 && self.0.is_power_of_two()).then(|| Side::ALL[self.0.ilog2() as usize])
    }

    /// The sides on which it goes on to more wire.
    pub(crate) fn links(self) -> impl Iterator<Item = Side> {
        let mut rest = self.0 & 15;
        std::iter::from_fn(move || {
            let side = *Side::ALL.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(side)
        })
    }

    /// The sides that have a link or a tap.
    pub(crate) fn sides(self) -> impl Iterator<Item = Side> {
        Self(self.0 | self.0 >> 4).links()
    }

    /// Whether it needs a track of its cell.
    pub(crate) fn uses(self, track: Layer) -> bool {
        self.0 & 0b0101_0101 << track as u8 != 0
    }

    /// Claims and releases tracks, for a cell that takes another shape.
    pub(crate) fn change_to(self, new: Self, node: Node, grid: &mut RoutingGrid) {
        for track in Layer::TRACKS {
            if self.uses(track) != new.uses(track) {
                grid.set(node.on(track), new.uses(track));
            }
        }
    }
}

/// One cell of a wire.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WireCell {
    pub node: Node,
    pub shape: Shape,
}

/// The cells of one net's wire. A link is recorded at both of its ends.
pub(crate) type Wire = Vec<WireCell>;

/// A rectangle of positions, with both corners included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub low: [i32; 2],
    pub high: [i32; 2],
}

impl Bounds {
    /// The rectangle of one position.
    pub(crate) fn point(at: [i32; 2]) -> Self {
        Self { low: at, high: at }
    }

    /// The rectangle of a whole board.
    pub(crate) fn of(size: Size) -> Self {
        Self { low: [0, 0], high: [size.width as i32 - 1, size.height as i32 - 1] }
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    /// The steps between two rectangles, across and down.
    pub(crate) fn gaps(self, other: Self) -> [u32; 2] {
        [0, 1].map(|axis| {
            (other.low[axis] - self.high[axis]).max(self.low[axis] - other.high[axis]).max(0) as u32
        })
    }

    /// The Manhattan distance between two rectangles.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.gaps(other).iter().sum()
    }

    /// The steps from here to the nearest border cell.
    pub(crate) fn depth_in(self, size: Size) -> u32 {
        let [right, bottom] = Self::of(size).high;
        self.low[0].min(self.low[1]).min(right - self.high[0]).min(bottom - self.high[1]).max(0)
            as u32
    }
}
