//! A stretch of wire on a board, as far as it runs through wire and crossings alone.

use std::collections::BTreeSet;

use relayc_board::{Board, Cell, End, Face, Piece, Role, Side};

/// The connected wire of one net on a drawn board, with what it joins.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conductor {
    /// The cells of its wire pieces.
    pub wires: BTreeSet<Cell>,
    /// The crossings that it passes, each with whether it goes across or down.
    pub crossings: BTreeSet<(Cell, bool)>,
    /// The terminals and pins that it joins.
    pub ends: Vec<End>,
}

impl Conductor {
    /// Finds all that is linked to some terminals, sides of wire or pins, by flood fill.
    pub(crate) fn around(board: &Board, starts: impl IntoIterator<Item = End>) -> Self {
        let mut found = Self::default();
        let mut pending: Vec<End> = starts.into_iter().collect();
        let mut seen = BTreeSet::new();
        while let Some(end @ End { face, terminal, owner }) = pending.pop() {
            let linked = |side: Side| {
                board.end_at(face.cell.face(side)).and(board.end_facing(face.cell.face(side)))
            };
            let is_pin = owner == relayc_board::Owner::Board;
            match terminal.role {
                Role::Wire if found.wires.insert(face.cell) => {
                    pending.extend(Side::ALL.into_iter().filter_map(linked))
                }
                Role::Across | Role::Down
                    if found.crossings.insert((face.cell, face.side.is_across())) =>
                {
                    pending
                        .extend([face.side, face.side.opposite()].into_iter().filter_map(linked));
                }
                Role::Wire | Role::Across | Role::Down => {}
                _ if seen.insert((face, is_pin)) => {
                    found.ends.push(end);
                    pending.extend(if is_pin {
                        board.end_at(face)
                    } else {
                        board.end_facing(face)
                    });
                }
                _ => {}
            }
        }
        found
    }

    /// Finds what [`Self::around`] does, and goes on through each `1`, whose sides are one net.
    pub(crate) fn through_constants(board: &Board, starts: impl IntoIterator<Item = End>) -> Self {
        let mut starts = Vec::from_iter(starts);
        loop {
            let found = Self::around(board, starts.iter().copied());
            let ones = found.ends.iter().filter(|end| end.terminal.role == Role::One);
            let sides = ones.flat_map(|end| terminals_of(board, end.face.cell));
            let count = starts.len();
            starts.extend(sides.filter(|end| !found.ends.contains(end)));
            if starts.len() == count {
                return found;
            }
        }
    }

    /// Finds the conductor of a cell that is empty, or holds a wire or a `1`. An empty cell counts
    /// as wire.
    pub(crate) fn of_cell(board: &Board, cell: Cell) -> Self {
        let mut found = Self::through_constants(board, terminals_of(board, cell));
        if board.piece_at(cell).is_none_or(|placed| placed.piece != Piece::One) {
            found.wires.insert(cell);
        }
        found
    }

    /// How many tracks its wire takes.
    pub(crate) fn length(&self) -> usize {
        self.wires.len() + self.crossings.len()
    }

    /// A face on each of its tracks.
    pub(crate) fn tracks(&self) -> impl Iterator<Item = Face> {
        let side = |is_across| if is_across { Side::East } else { Side::South };
        let crossings = self.crossings.iter().map(move |it| it.0.face(side(it.1)));
        self.wires.iter().map(|cell| cell.face(Side::East)).chain(crossings)
    }

    /// Whether two conductors share a wire, a crossing or an end, and so are one.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        !self.wires.is_disjoint(&other.wires)
            || !self.crossings.is_disjoint(&other.crossings)
            || self.ends.first().is_some_and(|end| other.ends.contains(end))
    }

    /// Whether a piece's terminal on a face is one of its ends.
    pub(crate) fn has_terminal(&self, face: Face) -> bool {
        self.ends.iter().any(|end| end.face == face && end.owner != relayc_board::Owner::Board)
    }

    /// Whether the terminal or the side of wire on a face is part of it.
    pub(crate) fn has(&self, face: Face) -> bool {
        self.wires.contains(&face.cell)
            || self.crossings.contains(&(face.cell, face.side.is_across()))
            || self.ends.iter().any(|end| end.face == face)
    }
}

/// The terminals on the sides of one cell.
fn terminals_of(board: &Board, cell: Cell) -> impl Iterator<Item = End> {
    Side::ALL.into_iter().filter_map(move |side| board.end_at(cell.face(side)))
}
