//! The board and its connections.
//!
//! A board's pieces lie inside it and never overlap, and its pins are on distinct outer faces.
//! Nothing else is promised: it may be unfinished, and widths may not match.

use std::collections::BTreeMap;
use std::ops::Index;

use crate::{Cell, Face, Grid, Piece, Port, Rect, Role, Side, Size, Terminal, Width};

/// The most cells that a board has in either direction.
pub const MAX_SIDE: u32 = 512;
/// How deep parts may be nested. The code that loads parts enforces this.
pub const MAX_DEPTH: usize = 64;

/// The identity of a piece on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(u32);

impl PieceId {
    /// The piece's index in [`Board::pieces`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A piece with its position on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placed {
    /// The north-west cell of the turned footprint.
    pub at: Cell,
    /// The piece.
    pub piece: Piece,
}

impl Placed {
    /// The cells that the piece covers.
    pub fn rect(&self) -> Rect {
        Rect { at: self.at, size: self.piece.size() }
    }

    /// The terminal on a face of the board.
    pub fn terminal(&self, face: Face) -> Option<Terminal> {
        // Most pieces are one cell, and this is asked of every face.
        let inner =
            if face.cell == self.at { Cell::default() } else { self.rect().inner(face.cell)? };
        self.piece.terminal(inner.face(face.side))
    }

    /// Which cell of the piece, as it was before it was turned, lies on a cell of the board.
    pub fn unturned(&self, cell: Cell) -> Option<Cell> {
        let rect = self.rect();
        Some(self.piece.orientation().inverse().cell(rect.inner(cell)?, rect.size))
    }

    /// What a user calls the terminal on a face: `coil`, `in`, `out`, `bus`, a lane's number, a
    /// part's pin, or else the side.
    pub fn terminal_name(&self, face: Face) -> Option<String> {
        Some(match (self.terminal(face)?.role, &self.piece) {
            (Role::Coil, _) => "coil".to_owned(),
            (Role::In, _) => "in".to_owned(),
            (Role::Out, _) => "out".to_owned(),
            (Role::Bus, _) => "bus".to_owned(),
            (Role::Lane(lane), _) => lane.to_string(),
            (Role::Pin(pin), Piece::Part(part)) => part.board.pins[pin as usize].port.name.clone(),
            _ => face.side.to_string(),
        })
    }

    /// The face of the terminal that has this [name](Self::terminal_name).
    pub fn terminal_named(&self, name: &str) -> Option<Face> {
        let mut faces = self.terminals().map(|(face, _)| face);
        faces.find(|&face| self.terminal_name(face).is_some_and(|own| own == name))
    }

    /// Every terminal, with its face on the board.
    pub fn terminals(&self) -> impl Iterator<Item = (Face, Terminal)> {
        let faces = Side::ALL.into_iter().flat_map(|side| self.rect().border(side));
        faces.filter_map(|face| Some((face, self.terminal(face)?)))
    }
}

/// A port with its position on the border of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    /// The name, direction and width.
    pub port: Port,
    /// The outer face that it is on, or `None` while it is unplaced.
    pub face: Option<Face>,
}

/// What a terminal belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// A piece on the board.
    Piece(PieceId),
    /// The board itself: the terminal is one of its pins.
    Board,
}

/// One of the two terminals of a [`Contact`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    /// What the terminal belongs to.
    pub owner: Owner,
    /// The face that it is on.
    pub face: Face,
    /// Its role and width.
    pub terminal: Terminal,
}

/// Two terminals that face each other, and so are connected. The first is a piece's; the second
/// is a pin, or lies east or south of the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact(pub End, pub End);

impl Contact {
    /// Whether a bus meets a single signal here.
    pub fn is_mismatch(&self) -> bool {
        self.0.terminal.width != self.1.terminal.width
    }
}

/// Why a piece or a pin cannot be put on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaceError {
    /// The piece would reach past the border.
    #[error("it does not lie inside the board")]
    Outside,
    /// Another piece covers this cell.
    #[error("cell {0} is taken")]
    Taken(Cell),
    /// The pin's face is not an outer one.
    #[error("that is not an outer face of the board")]
    NotOnBorder,
    /// Another pin is on that face.
    #[error("another pin is on that face")]
    FaceTaken,
}

/// A grid of pieces that do not overlap, with pins around its border.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The pieces, by id.
    pieces: Vec<Placed>,
    /// The piece that covers each cell.
    owners: Grid<Option<PieceId>>,
    /// The pins, in the order that they were added.
    pins: Vec<Pin>,
    /// The index of the pin on each face that has one.
    pin_on_face: BTreeMap<Face, u32>,
}

impl Board {
    /// An empty board.
    ///
    /// # Panics
    /// If a side is 0 or over [`MAX_SIDE`].
    pub fn new(size: Size) -> Self {
        let legal = size.area() > 0 && size.fits_in(Size::new(MAX_SIDE, MAX_SIDE));
        assert!(legal, "a board cannot be {size}");
        let owners = Grid::from_fn(size, |_| None);
        Self { pieces: Vec::new(), owners, pins: Vec::new(), pin_on_face: BTreeMap::new() }
    }

    /// Adds a piece with its north-west cell at `at`. On an error the board is unchanged.
    pub fn place(&mut self, at: Cell, piece: Piece) -> Result<PieceId, PlaceError> {
        let placed = Placed { at, piece };
        let rect = placed.rect();
        if !self.size().contains(at) || !self.size().contains(rect.last()) {
            return Err(PlaceError::Outside);
        }
        if let Some(taken) = rect.cells().find(|&cell| self.owners[cell].is_some()) {
            return Err(PlaceError::Taken(taken));
        }
        let id = PieceId(self.pieces.len() as u32);
        rect.cells().for_each(|cell| self.owners[cell] = Some(id));
        self.pieces.push(placed);
        Ok(id)
    }

    /// Takes away the piece that covers a cell, if one does. The last piece gets its id.
    pub fn remove(&mut self, cell: Cell) -> Option<Placed> {
        let id = self.size().contains(cell).then(|| self.owners[cell])??;
        let placed = self.pieces.swap_remove(id.index());
        placed.rect().cells().for_each(|cell| self.owners[cell] = None);
        let renumbered = self.pieces.get(id.index()).into_iter().flat_map(|it| it.rect().cells());
        renumbered.for_each(|cell| self.owners[cell] = Some(id));
        Some(placed)
    }

    /// Adds a pin on an outer face, or an unplaced one if `face` is `None`.
    pub fn add_pin(&mut self, port: Port, face: Option<Face>) -> Result<(), PlaceError> {
        self.claim_face(self.pins.len(), face)?;
        self.pins.push(Pin { port, face });
        Ok(())
    }

    /// Moves a pin to an outer face, or with `None` takes it off the border.
    ///
    /// # Panics
    /// If the board has no pin with that index.
    pub fn move_pin(&mut self, pin: usize, face: Option<Face>) -> Result<(), PlaceError> {
        let old = self.pins[pin].face;
        if old != face {
            self.claim_face(pin, face)?;
            old.map(|old| self.pin_on_face.remove(&old));
            self.pins[pin].face = face;
        }
        Ok(())
    }

    /// Records that a pin is on a face, unless it cannot be.
    fn claim_face(&mut self, pin: usize, face: Option<Face>) -> Result<(), PlaceError> {
        let Some(face) = face else { return Ok(()) };
        if !self.size().contains(face.cell) || self.size().facing(face).is_some() {
            return Err(PlaceError::NotOnBorder);
        }
        if self.pin_on_face.contains_key(&face) {
            return Err(PlaceError::FaceTaken);
        }
        self.pin_on_face.insert(face, pin as u32);
        Ok(())
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.owners.size()
    }

    /// The pieces, in the order that they were placed, which is that of their ids.
    pub fn pieces(&self) -> &[Placed] {
        &self.pieces
    }

    /// The pins, in the order that they were declared.
    pub fn pins(&self) -> &[Pin] {
        &self.pins
    }

    /// The id of the piece that covers a cell. Panics if the cell is outside the board.
    pub fn owner(&self, cell: Cell) -> Option<PieceId> {
        self.owners[cell]
    }

    /// The piece that covers a cell. Panics if the cell is outside the board.
    pub fn piece_at(&self, cell: Cell) -> Option<&Placed> {
        self.owners[cell].map(|id| &self[id])
    }

    /// The pin outside a face, as a terminal.
    pub fn pin_terminal(&self, face: Face) -> Option<Terminal> {
        let index = *self.pin_on_face.get(&face)?;
        Some(Terminal { role: Role::Pin(index), width: self.pins[index as usize].port.width })
    }

    /// The terminal that a cell has on a face.
    pub fn end_at(&self, face: Face) -> Option<End> {
        let id = self.owners[face.cell]?;
        Some(End { owner: Owner::Piece(id), face, terminal: self[id].terminal(face)? })
    }

    /// The terminal that looks at a face: the neighbour's, or a pin.
    pub fn end_facing(&self, face: Face) -> Option<End> {
        match self.size().facing(face) {
            Some(facing) => self.end_at(facing),
            None => Some(End { owner: Owner::Board, face, terminal: self.pin_terminal(face)? }),
        }
    }

    /// What a message would call a terminal.
    pub fn name(&self, end: End) -> String {
        let piece = match end.owner {
            Owner::Piece(id) => Some(&self[id].piece),
            Owner::Board => None,
        };
        match (piece, end.terminal.role) {
            (None, Role::Pin(pin)) => {
                let port = &self.pins[pin as usize].port;
                format!("{} `{}`", port.direction, port.name)
            }
            (Some(Piece::Part(part)), Role::Pin(pin)) => {
                let name = &part.board.pins[pin as usize].port.name;
                let instance = self.instance_name(end.face.cell).unwrap_or_default();
                format!("pin `{name}` of part `{instance}`")
            }
            (Some(Piece::Relay { kind, .. }), role) => {
                let terminal = match role {
                    Role::Coil => "coil",
                    Role::In => "`in`",
                    _ => "`out`",
                };
                format!("the {terminal} of a `{}`", kind.mark())
            }
            (_, Role::Lane(lane)) => format!("lane {lane} of a split"),
            (_, Role::Bus) => "the bus of a split".to_owned(),
            (_, Role::Socket(_)) => "an empty slot".to_owned(),
            (_, Role::One) => "a `1`".to_owned(),
            (_, Role::Across | Role::Down) => "a crossing".to_owned(),
            _ if end.terminal.width == Width::Bus => "a bus wire".to_owned(),
            _ => "a wire".to_owned(),
        }
    }

    /// Whether a face has a terminal, and another faces it.
    pub fn is_linked(&self, face: Face) -> bool {
        self.end_at(face).is_some() && self.end_facing(face).is_some()
    }

    /// Every connection on the board, once, in reading order and then pin order.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        let size = self.size();
        let inner = size.cells().flat_map(|cell| [cell.face(Side::East), cell.face(Side::South)]);
        let inner = inner.filter(move |&face| size.facing(face).is_some());
        let outer = self.pins.iter().filter_map(|pin| pin.face);
        inner
            .chain(outer)
            .filter_map(|face| Some(Contact(self.end_at(face)?, self.end_facing(face)?)))
    }

    /// The smallest rectangle around the pieces.
    pub fn used(&self) -> Option<Rect> {
        Rect::around(self.pieces.iter().flat_map(|placed| [placed.at, placed.rect().last()]))
    }

    /// The parts placed directly on this board, once for each place where one stands.
    pub fn parts(&self) -> impl Iterator<Item = &crate::Part> {
        self.pieces.iter().filter_map(Placed::part)
    }

    /// The empty slots that a puzzle leaves to be filled.
    pub fn slots(&self) -> impl Iterator<Item = &Placed> {
        self.pieces.iter().filter(|placed| placed.piece.is_slot())
    }

    /// The part that covers `cell`, if one does, and the cell of its own board that lies there.
    pub fn part_under(&self, cell: Cell) -> Option<(&crate::Part, Cell)> {
        let placed = self.piece_at(cell)?;
        let Piece::Part(part) = &placed.piece else { return None };
        Some((part, placed.unturned(cell)?))
    }
}

impl Index<PieceId> for Board {
    type Output = Placed;

    fn index(&self, id: PieceId) -> &Placed {
        &self.pieces[id.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Direction, RelayKind};

    #[test]
    fn pieces_stay_inside_and_apart() {
        let mut board = Board::new(Size::new(2, 8));
        let split = Piece::split(Side::North, Side::East);
        assert_eq!(board.place(Cell::new(0, 1), split.clone()), Err(PlaceError::Outside));
        board.place(Cell::new(0, 0), split).unwrap();
        let taken = Cell::new(0, 7);
        assert_eq!(board.place(taken, Piece::One), Err(PlaceError::Taken(taken)));
    }

    #[test]
    fn pins_take_one_outer_face_each() {
        let mut board = Board::new(Size::new(2, 1));
        let mut add = |side| {
            let port = Port::new("a", Direction::Input, Width::Single);
            board.add_pin(port, Some(Cell::new(0, 0).face(side)))
        };
        assert_eq!(add(Side::East), Err(PlaceError::NotOnBorder));
        assert_eq!(add(Side::West), Ok(()));
        assert_eq!(add(Side::West), Err(PlaceError::FaceTaken));
    }

    #[test]
    fn only_terminals_that_face_each_other_are_in_contact() {
        let mut board = Board::new(Size::new(2, 2));
        let relay = Piece::relay(RelayKind::DefaultOn, Side::West, Side::North);
        board.place(Cell::new(0, 0), relay).unwrap();
        board.place(Cell::new(1, 0), Piece::One).unwrap();
        board.place(Cell::new(0, 1), Piece::One).unwrap();
        let roles: Vec<_> =
            board.contacts().map(|Contact(a, b)| (a.terminal.role, b.terminal.role)).collect();
        assert_eq!(roles, [(Role::In, Role::One)]);
    }
}
