//! What a cell of a *reduced* board can hold.
//!
//! Take from a board that passes every relay that is never fed or never read, and every piece of
//! wire that leads nowhere or closes a ring. Make each `&` that a `1` holds closed a diode, and put
//! a `1` in place of each wire that carries one. It still passes, in the same size, and now every
//! terminal that is used meets another. So a search of reduced boards misses no size.

use relayc_board::{RelayKind, Side, Sides};

/// What the exact search puts in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Empty,
    Wire(Sides),
    Crossing,
    /// A `1`, with the sides that are used.
    One(Sides),
    /// A relay. With no coil, it is a diode.
    Relay {
        kind: RelayKind,
        out: Side,
        coil: Option<Side>,
    },
}

impl Tile {
    /// Lists the tiles that use just these sides.
    pub(super) fn with_sides(sides: Sides) -> Vec<Self> {
        let count = sides.iter().count();
        let mut tiles = vec![if count == 0 { Self::Empty } else { Self::One(sides) }];
        tiles.extend((count > 1).then_some(Self::Wire(sides)));
        tiles.extend((count == 4).then_some(Self::Crossing));
        for out in sides.iter().filter(|out| sides.contains(out.opposite()) && count < 4) {
            let coil = out.flanks().into_iter().find(|&flank| sides.contains(flank));
            let kinds =
                [RelayKind::DefaultOn].into_iter().chain(coil.map(|_| RelayKind::DefaultOff));
            tiles.extend(kinds.map(|kind| Self::Relay { kind, out, coil }));
        }
        tiles
    }
}
