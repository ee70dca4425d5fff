//! Inserts and deletes rows and columns, with wires following.

use relayc_board::{Axis, Board, Cell, Face, MAX_SIDE, Obstacle, Placed, Size};

use super::Refusal;
use super::rearrange::{Arrangement, Destination};

/// Inserts a line before line `index`. A box that lies across it stays, and its wires follow.
pub fn insert_line(board: &Board, axis: Axis, index: u32) -> Result<Board, Refusal> {
    match board.with_line(axis, index) {
        Err(Obstacle::Piece(..)) if axis.count(board.size()) < MAX_SIDE => {}
        plain => return Ok(plain?),
    }
    let size = axis.resized(board.size(), axis.count(board.size()) + 1);
    renumbered(board, size, axis, |line| Some(line + u32::from(line >= index)))
}

/// Deletes a line. Its pieces are pushed onto the next, and its wires take other ways.
pub fn delete_line(board: &Board, axis: Axis, index: u32) -> Result<Board, Refusal> {
    let plain = match board.without_line(axis, index) {
        Err(why @ (Obstacle::Piece(..) | Obstacle::Wire(..) | Obstacle::WouldTouch(_))) => why,
        plain => return Ok(plain?),
    };
    let count =
        Some(axis.count(board.size()) - 1).filter(|&count| count > 0).ok_or(plain.clone())?;
    let line = |line| (line != index).then(|| line - u32::from(line > index));
    renumbered(board, axis.resized(board.size(), count), axis, line).map_err(|why| match why {
        Refusal::Obstacle(_) => plain.into(),
        why => why,
    })
}

/// Lists the lines that [`delete_line`] could take out, each by itself.
pub fn squeezable(board: &Board) -> impl Iterator<Item = (Axis, u32)> {
    let lines = |axis: Axis| (0..axis.count(board.size())).map(move |index| (axis, index));
    let all = lines(Axis::Column).chain(lines(Axis::Row));
    all.filter(|&(axis, index)| delete_line(board, axis, index).is_ok())
}

/// Gives a board another size, by moving its east and south borders.
pub fn resize(board: &Board, size: Size) -> Result<Board, Refusal> {
    if size.area() == 0 {
        return Err(Obstacle::NothingLeft.into());
    }
    let old = board.size();
    let more = [size.width.saturating_sub(old.width), size.height.saturating_sub(old.height)];
    let board = board.with_margin([0, more[0], more[1], 0])?;
    let is_outside = |it: &&Placed| !it.piece.is_wire() && !size.contains(it.rect().last());
    if let Some(placed) = board.pieces().iter().find(is_outside) {
        return Err(Obstacle::Piece(placed.piece.name(), placed.at).into());
    }
    Arrangement { size, ..Arrangement::of(&board) }.apply(&board)
}

/// Moves each line to the one that `line` gives. Where that is none, its wires are dropped, and its
/// other pieces keep their number.
fn renumbered(
    board: &Board,
    size: Size,
    axis: Axis,
    line: impl Fn(u32) -> Option<u32>,
) -> Result<Board, Refusal> {
    let moved = |cell: Cell| Some(axis.cell(line(axis.line(cell))?, axis.other().line(cell)));
    let pieces = |placed: &Placed| match moved(placed.at) {
        None if placed.piece.is_wire() => Destination::Dropped,
        to => Destination::shifted(to.unwrap_or(placed.at)),
    };
    let pins = |_, face: Face| moved(face.cell).unwrap_or(face.cell).face(face.side);
    Arrangement { size, pieces: &pieces, pins: &pins, ..Arrangement::of(board) }.apply(board)
}
