//! Takes wire off a drawn board: a track, and the branches that then lead nowhere.

use std::collections::BTreeSet;

use relayc_board::{Board, Cell, Face, Piece, Side};

/// Puts a piece of one cell in the place of whatever is there, or with `None` empties the cell.
pub(crate) fn set_cell(board: &mut Board, cell: Cell, piece: Option<Piece>) {
    board.remove(cell);
    piece.map(|piece| board.place(cell, piece).expect("the cell has been emptied"));
}

/// Removes the wire in a cell, or the track of a crossing that runs through this face. Returns the
/// sides by which that wire left the cell.
pub(crate) fn remove_track(board: &mut Board, Face { cell, side }: Face) -> Vec<Side> {
    let (left, sides) = match board.piece_at(cell).map(|placed| &placed.piece) {
        Some(Piece::Wire { sides, .. }) => (None, sides.iter().collect()),
        Some(&Piece::Crossing { across, down }) => {
            let other = if side.is_across() { down } else { across };
            (Some(Piece::straight(other, side.turned(1))), vec![side, side.opposite()])
        }
        _ => return Vec::new(),
    };
    set_cell(board, cell, left);
    sides
}

/// Removes a track, and its wire in each direction as far as a junction or a `kept` cell.
pub(crate) fn cut(board: &mut Board, track: Face, kept: &BTreeSet<Cell>) {
    for side in remove_track(board, track) {
        if let Some(next) = board.size().facing(track.cell.face(side)) {
            retract(board, next, kept);
        }
    }
}

/// Takes away a side of a wire, and the wire behind it as far as a junction or a `kept` cell.
pub(crate) fn retract(board: &mut Board, mut face: Face, kept: &BTreeSet<Cell>) {
    loop {
        let onward = match board.piece_at(face.cell).map(|placed| &placed.piece) {
            Some(&Piece::Wire { width, sides }) if sides.contains(face.side) => {
                let left: Vec<Side> = sides.iter().filter(|&side| side != face.side).collect();
                if left.len() > 1 || kept.contains(&face.cell) {
                    let sides = left.into_iter().collect();
                    return set_cell(board, face.cell, Some(Piece::Wire { width, sides }));
                }
                left.first().copied()
            }
            Some(Piece::Crossing { .. }) if !kept.contains(&face.cell) => {
                Some(face.side.opposite())
            }
            _ => return,
        };
        remove_track(board, face);
        match onward.and_then(|side| board.size().facing(face.cell.face(side))) {
            Some(next) => face = next,
            None => return,
        }
    }
}
