//! Edits to a board that someone is drawing, most of which lay wire or make it follow. They are for
//! `relayc-core`'s editing session, and may change in any release.
//!
//! Each takes a board whose wires have no open sides, as every board that was read from text is.

mod connect;
mod draw;
mod erase;
mod lines;
mod margin;
mod moves;
mod rearrange;
mod stamp;

use relayc_board::{Board, Cell, End, Face, Obstacle, Placed, Rect, Side, Width};

pub use self::connect::{Room, connect, rerouted, squeezed};
pub use self::draw::{Stroke, draw};
pub use self::erase::{disconnect, erase, erase_net};
pub use self::lines::{delete_line, insert_line, resize, squeezable};
pub use self::moves::{move_block, move_pin, replace};
pub use self::stamp::{copy, stamp};
use crate::join::anchor;
use crate::{Endpoint, NamedEndpoint, Unrouted};

/// Why an edit was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// There is no room, or a piece is in the way.
    #[error(transparent)]
    Obstacle(#[from] Obstacle),
    /// An end was not understood, or a wire could not be laid.
    #[error(transparent)]
    Unrouted(#[from] Unrouted),
    /// These two terminals would face each other.
    #[error("{0} would touch {1}, and so be connected to it")]
    WouldTouch(String, String),
    /// These two terminals face each other, with no wire to take away.
    #[error("{0} touches {1}, with no wire between. Move one of them")]
    Touching(String, String),
    /// The new piece has nothing to stand for this terminal of the old one.
    #[error("`{0}` is wired, and the new piece has no such terminal of that width")]
    LostTerminal(String),
    /// The pin with this name is on the face that was asked for.
    #[error("pin `{0}` is on that face")]
    FaceTaken(String),
    /// This cell is empty, or holds only wire.
    #[error("there is no piece at {0}")]
    NoPiece(Cell),
}

/// The smallest rectangle that holds a block, and all of each piece that it holds any of.
pub fn enclosing(board: &Board, mut block: Rect) -> Rect {
    loop {
        let pieces = cells_on(board, block).filter_map(|cell| board.piece_at(cell));
        let corners = pieces.flat_map(|placed| [placed.at, placed.rect().last()]);
        match Rect::around(corners.chain([block.at, block.last()])) {
            Some(wider) if wider != block => block = wider,
            _ => return block,
        }
    }
}

/// Whether any link leaves a block.
pub fn is_attached(board: &Board, block: Rect) -> bool {
    let mut faces = Side::ALL.into_iter().flat_map(|side| block.border(side));
    faces.any(|face| board.size().contains(face.cell) && board.is_linked(face))
}

/// The pin, or a terminal or side of wire of the piece, that an end names. `None` for an empty cell,
/// and for a pin that is not on the border.
pub fn end_of(board: &Board, end: &Endpoint) -> Result<Option<End>, Unrouted> {
    Ok(match anchor::resolve(board, end)? {
        anchor::Anchor::Pin(pin) => board.pins()[pin].face.and_then(|it| board.end_facing(it)),
        anchor::Anchor::Terminal(face) => board.end_at(face),
        anchor::Anchor::Cell(cell) => {
            Side::ALL.into_iter().find_map(|it| board.end_at(cell.face(it)))
        }
    })
}

/// The terminals and pins that wire joins to an end.
pub fn ends_on(board: &Board, end: &Endpoint) -> Result<Vec<End>, Unrouted> {
    Ok(anchor::resolve(board, end)?.conductor(board).ends)
}

/// The cells of a block that lie on the board.
fn cells_on(board: &Board, block: Rect) -> impl Iterator<Item = Cell> + use<> {
    let size = board.size();
    block.cells().filter(move |&cell| size.contains(cell))
}

/// The board, grown east and south to hold a block.
fn holding(board: &Board, block: Rect) -> Result<Board, Obstacle> {
    let (old, (_, new)) = (board.size(), board.room_for(block.at, block.size)?);
    let (east, south) = (new.width - old.width, new.height - old.height);
    if east == 0 && south == 0 { Ok(board.clone()) } else { board.with_margin([0, east, south, 0]) }
}

/// Turns a loose relay or split, if that gives it a terminal of this width on a face.
fn turn_to_meet(board: &mut Board, face: Face, width: Width) {
    let Some(placed) = board.piece_at(face.cell).filter(|it| board.is_loose(it)) else { return };
    let turned = Placed { at: placed.at, piece: placed.piece.flipped() };
    if turned.terminal(face).is_some_and(|it| it.width == width) {
        board.remove(face.cell);
        board.place(turned.at, turned.piece).expect("it takes the same cells");
    }
}

/// Puts a pin on the nearest face at which it meets nothing, on the same side if there is one.
fn seat_idle_pin(board: &mut Board, pin: usize, near: Face) -> Result<(), Obstacle> {
    let face = near.nearest(crate::border::free_faces(board));
    let face = face.ok_or_else(|| Obstacle::NoFace(board.pins()[pin].port.name.clone()))?;
    board.move_pin(pin, Some(face)).expect("the face is free");
    Ok(())
}
