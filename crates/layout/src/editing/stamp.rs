//! Copies a block of pieces, and puts such a block on a board.

use relayc_board::{Board, Cell, Face, Obstacle, Piece, Placed, Rect, Role, Side};

use super::rearrange::Arrangement;
use super::{Refusal, cells_on, holding, seat_idle_pin, turn_to_meet};
use crate::join::cut::set_cell;

/// The pieces that lie wholly in a block, as a board with no pins. Its wires keep the sides by
/// which they left the block, so that copies join when they are put side by side.
pub fn copy(board: &Board, block: Rect) -> Board {
    let mut copy = Board::new(block.size);
    let corners =
        cells_on(board, block).filter_map(|at| board.piece_at(at).filter(|it| it.at == at));
    for placed in corners {
        // One that reaches out of the block has no room.
        block.inner(placed.at).map(|at| copy.place(at, placed.piece.clone()));
    }
    copy
}

/// Puts copies of a block on a board, with their north-west cells at `corners`.
///
/// A piece of one cell takes the place of a wire, and wires go round a larger one. Terminals join
/// the pins, the loose ends of wire and the unconnected coils that they come to face.
pub fn stamp(board: &Board, block: &Board, corners: &[Cell]) -> Result<Board, Refusal> {
    let mut board = board.clone();
    for &at in corners {
        board = holding(&board, Rect { at, size: block.size() })?;
    }
    let copies = corners.iter().flat_map(|&at| {
        let rect = Rect { at, size: block.size() };
        block.pieces().iter().map(move |it| Placed { at: rect.outer(it.at), ..it.clone() })
    });
    let new: Vec<Placed> = copies.collect();
    let mut board = cleared_for(board, &new)?;

    let idle: Vec<(usize, Face)> = (board.pins().iter().enumerate())
        .filter_map(|(pin, it)| Some((pin, it.face.filter(|&face| !board.is_linked(face))?)))
        .collect();
    let loose_ends: Vec<Face> = (new.iter().flat_map(Placed::terminals))
        .filter_map(|(face, terminal)| {
            let facing = board.size().facing(face)?;
            let is_end = is_loose_end(&board, facing.cell, terminal.width);
            turn_to_meet(&mut board, facing, terminal.width);
            is_end.then_some(facing)
        })
        .collect();
    for Face { cell, side } in loose_ends {
        if let Some(&Piece::Wire { width, sides }) = board.piece_at(cell).map(|it| &it.piece) {
            let sides = sides.iter().chain([side]).collect();
            set_cell(&mut board, cell, Some(Piece::Wire { width, sides }));
        }
    }
    for placed in &new {
        if placed.rect().size.area() == 1 || board.piece_at(placed.at).is_some_and(is_slot) {
            board.remove(placed.at);
        }
        if board.place(placed.at, placed.piece.clone()).is_err() {
            return Err(Obstacle::Piece(placed.piece.name(), placed.at).into());
        }
    }
    for placed in &new {
        face_links(&mut board, placed);
    }
    for (pin, face) in idle {
        let width = board.pins()[pin].port.width;
        if board
            .end_at(face)
            .is_some_and(|it| it.terminal.width != width || it.terminal.role == Role::Wire)
        {
            seat_idle_pin(&mut board, pin, face)?;
        }
    }
    Ok(board)
}

/// Whether a piece is an empty slot.
fn is_slot(placed: &Placed) -> bool {
    placed.piece.is_slot()
}

/// Checks that only wire or a slot of the same shape is under each new piece, and takes the wires
/// round those that are larger than a cell.
fn cleared_for(board: Board, new: &[Placed]) -> Result<Board, Refusal> {
    let mut blockers = Vec::new();
    for placed in new {
        let mut under = placed.rect().cells().filter_map(|cell| board.piece_at(cell)).peekable();
        if under.peek().is_some_and(|it| is_slot(it) && it.rect() == placed.rect()) {
            continue;
        }
        if let Some(other) = under.find(|it| !it.piece.is_wire()) {
            return Err(Obstacle::Piece(other.piece.name(), other.at).into());
        }
        if placed.rect().size.area() > 1 {
            blockers.push(Placed { at: placed.at, piece: Piece::slot(placed.rect().size, []) });
        }
    }
    if blockers.iter().flat_map(|it| it.rect().cells()).all(|at| board.piece_at(at).is_none()) {
        return Ok(board);
    }
    Arrangement { blockers: &blockers, ..Arrangement::of(&board) }.apply(&board)
}

/// Whether a cell holds wire of this width that stops there.
fn is_loose_end(board: &Board, cell: Cell, wanted: relayc_board::Width) -> bool {
    let is_wire = |it: &Placed| matches!(it.piece, Piece::Wire { width, .. } if width == wanted);
    board.piece_at(cell).is_some_and(is_wire) && crate::join::anchor::is_unfinished(board, cell)
}

/// Suits a new piece to the wires that led to its cell: a crossing takes their widths, and a coil
/// that meets nothing turns to one on its other flank.
fn face_links(board: &mut Board, placed: &Placed) {
    let facing = |side: Side| board.end_facing(placed.at.face(side)).map(|it| it.terminal);
    match placed.piece {
        Piece::Crossing { across, down } => {
            let width = |sides: [Side; 2], own| {
                sides.into_iter().find_map(facing).map_or(own, |it| it.width)
            };
            let across = width(Side::North.flanks(), across);
            let piece = Piece::Crossing { across, down: width(Side::East.flanks(), down) };
            set_cell(board, placed.at, Some(piece));
        }
        Piece::Relay { orientation, .. } => {
            let other = orientation.side(Side::South);
            if let Some(wire) = facing(other).filter(|it| it.role == Role::Wire) {
                turn_to_meet(board, placed.at.face(other), wire.width);
            }
        }
        _ => {}
    }
}
