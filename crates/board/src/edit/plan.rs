//! A board taken apart, so that its pieces and pins can be moved and put together again.

use std::collections::HashSet;

use super::Obstacle;
use crate::{Board, Cell, Face, MAX_SIDE, Piece, Pin, Placed, Side, Size};

/// The pieces and pins of a board that is being edited, with no grid to keep them apart.
pub(super) struct EditPlan {
    /// The pieces, each with whether it is loose: free to turn its coil or its lanes to the other
    /// flank.
    pieces: Vec<(Placed, bool)>,
    /// The pins, each with whether it is linked. Its face need not be on the border.
    pins: Vec<(Pin, bool)>,
}

impl EditPlan {
    /// Takes a board apart. Its wires keep only the sides that are linked.
    pub(super) fn of(board: &Board) -> Self {
        let pieces = board.pieces().iter().map(|placed| {
            let mut kept = placed.clone();
            // A side that meets nothing is not drawn, so it must not come to meet something.
            if let Piece::Wire { sides, .. } = &mut kept.piece {
                *sides =
                    sides.iter().filter(|&side| board.is_linked(placed.at.face(side))).collect();
            }
            (kept, board.is_loose(placed))
        });
        let pins = board.pins().iter();
        let pins =
            pins.map(|pin| (pin.clone(), pin.face.is_some_and(|face| board.is_linked(face))));
        Self { pieces: pieces.collect(), pins: pins.collect() }
    }

    /// Adds a piece, which keeps the way that it faces.
    pub(super) fn add(&mut self, at: Cell, piece: Piece) {
        self.pieces.push((Placed { at, piece }, false));
    }

    /// Takes out some cells. A pin at one stays linked only if its wire ran through.
    pub(super) fn remove(
        &mut self,
        is_gone: impl Fn(Cell) -> bool,
        is_through: impl Fn(Cell) -> bool,
    ) {
        self.pieces.retain(|(placed, _)| !is_gone(placed.at));
        for (pin, is_linked) in &mut self.pins {
            *is_linked &= pin.face.is_some_and(|face| !is_gone(face.cell) || is_through(face.cell));
        }
    }

    /// Moves every piece and pin to the cell that `to` gives for its present one.
    pub(super) fn shift(&mut self, to: impl Fn(Cell) -> Cell) {
        let faces = self.pins.iter_mut().filter_map(|(pin, _)| pin.face.as_mut());
        let corners = self.pieces.iter_mut().map(|(placed, _)| &mut placed.at);
        corners.chain(faces.map(|face| &mut face.cell)).for_each(|cell| *cell = to(*cell));
    }

    /// Puts the pieces and pins together as a board of this size.
    pub(super) fn build(mut self, size: Size) -> Result<Board, Obstacle> {
        if size.area() == 0 {
            return Err(Obstacle::NothingLeft);
        }
        if size.width.max(size.height) > MAX_SIDE {
            return Err(Obstacle::TooLarge);
        }
        let mut draft = Board::new(size);
        for (Placed { at, piece }, _) in &self.pieces {
            draft.place(*at, piece.clone()).expect("an edit checks that its pieces have room");
        }
        self.place_pins(&mut draft)?;

        let mut board = Board::new(size);
        let is_loose =
            self.pieces.iter().map(|&(_, is_loose)| is_loose).chain(std::iter::repeat(false));
        let (loose, firm): (Vec<_>, Vec<_>) =
            draft.pieces().iter().cloned().zip(is_loose).partition(|&(_, is_loose)| is_loose);
        for (Placed { at, piece }, _) in firm {
            board.place(at, piece).expect("it had room in the draft");
        }
        for (pin, _) in self.pins {
            board.add_pin(pin.port, pin.face).expect("each has been given its own face");
        }
        board.place_loose(loose.into_iter().map(|(placed, _)| placed).collect());
        Ok(board)
    }

    /// Puts the pins on the border. A linked pin's lead is stretched to the border. Any other, or
    /// one whose way is blocked, takes the nearest face where it touches nothing.
    fn place_pins(&mut self, draft: &mut Board) -> Result<(), Obstacle> {
        let size = draft.size();
        let inside = |face: Face| {
            let Cell { x, y } = face.cell;
            Cell::new(x.min(size.width - 1), y.min(size.height - 1)).face(face.side)
        };
        let mut taken = HashSet::new();
        for (pin, is_linked) in &mut self.pins {
            let Some(start) = pin.face.map(inside) else { continue };
            let next = |face: &Face| Some(size.facing(*face)?.cell.face(face.side));
            let lead: Vec<Face> = std::iter::successors(Some(start), next).skip(1).collect();
            let border = lead.last().copied().unwrap_or(start);
            pin.face = Some(border);
            *is_linked = *is_linked
                && lead.iter().all(|face| draft.piece_at(face.cell).is_none())
                && taken.insert(border);
            for face in lead.into_iter().filter(|_| *is_linked) {
                let wire = Piece::straight(pin.port.width, face.side);
                draft.place(face.cell, wire).expect("the way is free");
            }
        }
        for (pin, _) in self.pins.iter_mut().filter(|(_, is_linked)| !is_linked) {
            let Some(wanted) = pin.face else { continue };
            let faces = Side::ALL.into_iter().flat_map(|side| size.border(side));
            let free = faces.filter(|face| draft.end_at(*face).is_none() && !taken.contains(face));
            let face =
                wanted.nearest(free).ok_or_else(|| Obstacle::NoFace(pin.port.name.clone()))?;
            taken.insert(face);
            pin.face = Some(face);
        }
        Ok(())
    }
}
