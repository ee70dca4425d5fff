//! The things that can be placed on a board, and where their terminals are.

use std::sync::Arc;

use crate::{BUS_LANES, Board, Cell, Face, Orientation, Side, Sides, Size, Width};

/// Whether a relay is normally closed or normally open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RelayKind {
    /// `!`: closed while its coil is not 1.
    DefaultOn,
    /// `&`: closed while its coil is 1.
    DefaultOff,
}

impl RelayKind {
    /// The character that stands for it in a picture.
    pub fn mark(self) -> char {
        match self {
            Self::DefaultOn => '!',
            Self::DefaultOff => '&',
        }
    }
}

/// Another board, used as a piece of this one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What the enclosing board calls it.
    pub label: String,
    /// The board inside.
    pub board: Arc<Board>,
    /// How it is mirrored and turned.
    pub orientation: Orientation,
}

impl Part {
    /// Where each pin is as the part is placed, such as "`a` north, cell 1 of 3".
    pub fn pin_places(&self) -> impl Iterator<Item = String> {
        let size = self.board.size();
        self.board.pins().iter().filter_map(move |pin| {
            let face = self.orientation.face(pin.face?, size);
            let count = self.orientation.size(size).border(face.side).count();
            Some(format!("`{}` {}, cell {} of {count}", pin.port, face.side, face.index() + 1))
        })
    }
}

/// A place that a puzzle leaves to be filled. It conducts nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The footprint.
    pub size: Size,
    /// Where links meet it, counted from its north-west cell, in order.
    pub sockets: Vec<(Face, Width)>,
}

/// Anything that can be placed on a board's cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A wire that joins some sides of its cell.
    Wire {
        /// Whether it is a single wire or a bus.
        width: Width,
        /// The sides that it joins.
        sides: Sides,
    },
    /// Two wires that cross without touching.
    Crossing {
        /// The width of the east–west wire.
        across: Width,
        /// The width of the north–south wire.
        down: Width,
    },
    /// A source of a constant 1, on all four sides.
    One,
    /// A switch that its coil opens or closes. Unturned, the coil is north, `in` west and `out`
    /// east.
    Relay {
        /// Whether it is normally closed or open.
        kind: RelayKind,
        /// How it is mirrored and turned.
        orientation: Orientation,
    },
    /// A piece that joins a bus to its eight lanes. Unturned, the bus is west of the top cell and
    /// lane i east of cell i.
    Split {
        /// How it is mirrored and turned.
        orientation: Orientation,
    },
    /// Another board, used as a piece.
    Part(Arc<Part>),
    /// A place that a puzzle leaves to be filled.
    Slot(Arc<Slot>),
}

/// Which of a piece's terminals, or of a wire's sides, this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A side of a wire.
    Wire,
    /// An end of a crossing's east–west wire.
    Across,
    /// An end of a crossing's north–south wire.
    Down,
    /// A side of a constant 1.
    One,
    /// A relay's coil.
    Coil,
    /// A relay's `in`.
    In,
    /// A relay's `out`.
    Out,
    /// The bus of a split.
    Bus,
    /// One lane of a split, from 0.
    Lane(u8),
    /// An index into the pins of a board.
    Pin(u32),
    /// An index into the sockets of a slot.
    Socket(u32),
}

/// A point on a face at which a piece or a pin can be connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terminal {
    /// Which of its owner's terminals it is.
    pub role: Role,
    /// Whether it carries a single signal or a bus.
    pub width: Width,
}

impl Piece {
    /// A relay whose `out` is on one side and whose coil is on a flank of that.
    pub fn relay(kind: RelayKind, out: Side, coil: Side) -> Self {
        Self::Relay { kind, orientation: Orientation::taking(coil, out) }
    }

    /// A split with lane 0 at one end, and its lanes on a flank of that.
    pub fn split(lane_zero: Side, lanes: Side) -> Self {
        Self::Split { orientation: Orientation::taking(lane_zero, lanes) }
    }

    /// An empty slot with these sockets, which may come in any order.
    pub fn slot(size: Size, sockets: impl IntoIterator<Item = (Face, Width)>) -> Self {
        let mut sockets = Vec::from_iter(sockets);
        sockets.sort();
        Self::Slot(Arc::new(Slot { size, sockets }))
    }

    /// Whether this is a wire or a crossing.
    pub fn is_wire(&self) -> bool {
        matches!(self, Self::Wire { .. } | Self::Crossing { .. })
    }

    /// Whether this is an empty slot.
    pub fn is_slot(&self) -> bool {
        matches!(self, Self::Slot(_))
    }

    /// How the piece is mirrored and turned. It is the default for kinds that store none.
    pub fn orientation(&self) -> Orientation {
        match self {
            Self::Wire { .. } | Self::Crossing { .. } | Self::One | Self::Slot(_) => {
                Orientation::default()
            }
            Self::Relay { orientation, .. } | Self::Split { orientation } => *orientation,
            Self::Part(part) => part.orientation,
        }
    }

    /// This piece as it stands, mirrored and turned further.
    #[must_use]
    pub fn oriented(&self, by: Orientation) -> Self {
        let orientation = self.orientation().then(by);
        match *self {
            Self::Wire { width, sides } => {
                Self::Wire { width, sides: sides.iter().map(|side| by.side(side)).collect() }
            }
            Self::Crossing { across, down } if by.quarters() % 2 == 1 => {
                Self::Crossing { across: down, down: across }
            }
            Self::Crossing { .. } | Self::One => self.clone(),
            Self::Relay { kind, .. } => Self::Relay { kind, orientation },
            Self::Split { .. } => Self::Split { orientation },
            Self::Part(ref part) => Self::Part(Arc::new(Part { orientation, ..Part::clone(part) })),
            Self::Slot(ref slot) => Self::slot(
                by.size(slot.size),
                slot.sockets.iter().map(|&(face, width)| (by.face(face, slot.size), width)),
            ),
        }
    }

    /// A relay with its coil, or a split with its lanes, on the other flank. Any other piece is
    /// left as it is.
    #[must_use]
    pub fn flipped(&self) -> Self {
        let [north, east] = [Side::North, Side::East].map(|side| self.orientation().side(side));
        match *self {
            Self::Relay { kind, .. } => Self::relay(kind, east, north.opposite()),
            Self::Split { .. } => Self::split(north, east.opposite()),
            _ => self.clone(),
        }
    }

    /// A wire that runs straight through a side and the opposite one.
    pub fn straight(width: Width, side: Side) -> Self {
        Self::Wire { width, sides: [side, side.opposite()].into_iter().collect() }
    }

    /// A crossing with one width through a side and the opposite one, and another between its
    /// flanks.
    pub fn crossing(width: Width, side: Side, other: Width) -> Self {
        let (across, down) = if side.is_across() { (width, other) } else { (other, width) };
        Self::Crossing { across, down }
    }

    /// What a message calls the piece, such as "a relay".
    pub fn name(&self) -> String {
        match self {
            Self::Wire { .. } => "a wire".to_owned(),
            Self::Crossing { .. } => "a crossing".to_owned(),
            Self::One => "a `1`".to_owned(),
            Self::Relay { .. } => "a relay".to_owned(),
            Self::Split { .. } => "a split".to_owned(),
            Self::Part(part) => format!("part `{}`", part.label),
            Self::Slot(_) => "an empty slot".to_owned(),
        }
    }

    /// The footprint before it is turned.
    fn unturned_size(&self) -> Size {
        match self {
            Self::Split { .. } => Size::new(1, BUS_LANES as u32),
            Self::Part(part) => part.board.size(),
            Self::Slot(slot) => slot.size,
            _ => Size::new(1, 1),
        }
    }

    /// The footprint as placed.
    pub fn size(&self) -> Size {
        self.orientation().size(self.unturned_size())
    }

    /// The terminal on a face of the footprint as placed, counted from its north-west cell.
    pub fn terminal(&self, face: Face) -> Option<Terminal> {
        let face = match self {
            Self::Wire { .. } | Self::Crossing { .. } | Self::One => face,
            Self::Relay { orientation, .. } => {
                face.cell.face(orientation.inverse().side(face.side))
            }
            _ => self.orientation().inverse().face(face, self.size()),
        };
        let (role, width) = match (self, face.side) {
            (Self::Wire { width, sides }, side) if sides.contains(side) => (Role::Wire, *width),
            (Self::Crossing { across, .. }, Side::East | Side::West) => (Role::Across, *across),
            (Self::Crossing { down, .. }, Side::North | Side::South) => (Role::Down, *down),
            (Self::One, _) => (Role::One, Width::Single),
            (Self::Relay { .. }, Side::North) => (Role::Coil, Width::Single),
            (Self::Relay { .. }, Side::West) => (Role::In, Width::Single),
            (Self::Relay { .. }, Side::East) => (Role::Out, Width::Single),
            (Self::Split { .. }, Side::East) => (Role::Lane(face.cell.y as u8), Width::Single),
            (Self::Split { .. }, Side::West) if face.cell == Cell::default() => {
                (Role::Bus, Width::Bus)
            }
            (Self::Part(part), _) => return part.board.pin_terminal(face),
            (Self::Slot(slot), _) => {
                let index = slot.sockets.binary_search_by_key(&face, |&(at, _)| at).ok()?;
                (Role::Socket(index as u32), slot.sockets[index].1)
            }
            _ => return None,
        };
        Some(Terminal { role, width })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminals_turn_with_their_piece() {
        let pieces = [
            Piece::straight(Width::Bus, Side::East),
            Piece::crossing(Width::Bus, Side::East, Width::Single),
            Piece::relay(RelayKind::DefaultOn, Side::South, Side::West),
            Piece::split(Side::East, Side::North),
            Piece::slot(Size::new(2, 1), [(Cell::new(1, 0).face(Side::North), Width::Bus)]),
        ];
        let width = |piece: &Piece, face| piece.terminal(face).map(|terminal| terminal.width);
        for piece in pieces {
            let size = piece.size();
            for by in Orientation::all() {
                let turned = piece.oriented(by);
                assert_eq!(turned.oriented(by.inverse()), piece);
                for face in Side::ALL.into_iter().flat_map(|side| size.border(side)) {
                    assert_eq!(width(&turned, by.face(face, size)), width(&piece, face));
                }
            }
        }
    }
}
