//! Moves and swaps pieces and pins, with their wires following.

use relayc_board::{
    Board, Cell, End, Face, Obstacle, Orientation, Piece, Placed, Rect, Role, Side,
};

use super::margin::with_margin;
use super::rearrange::{Arrangement, Destination};
use super::{Refusal, holding};
use crate::{Endpoint, Rearranged};

/// The most places and orientations that are routed in search of one for a new piece.
const PLACES_TRIED: usize = 12;

/// Mirrors and turns a block, and puts its north-west cell at `to`. The board grows east and south
/// to hold it, and by a line where it lands on the border and its wires need that. For a block that
/// turns, the board grows inside too.
pub fn move_block(
    board: &Board,
    block: Rect,
    by: Orientation,
    to: Cell,
) -> Result<Rearranged, Refusal> {
    board.require_whole_pieces(block)?;
    let target = Rect { at: to, size: by.size(block.size) };
    let board = &holding(board, target)?;
    let pieces = destinations(block, by, target);
    let arrangement = Arrangement { pieces: &pieces, ..Arrangement::of(board) };
    let first = match arrangement.apply(board) {
        Err(why @ Refusal::Unrouted(_)) => why,
        result => return result.map(|board| Rearranged::shifted(board, Cell::default())),
    };
    let margin = Side::ALL
        .map(|side| u32::from(target.border(side).all(|it| board.size().facing(it).is_none())));
    let again = |board: Board, origin: Cell| {
        let shifted =
            |rect: Rect| Rect { at: Cell::new(rect.at.x + origin.x, rect.at.y + origin.y), ..rect };
        let pieces = destinations(shifted(block), by, shifted(target));
        Arrangement { pieces: &pieces, ..Arrangement::of(&board) }.apply(&board).ok()
    };
    let grown =
        Some(margin).filter(|it| it.contains(&1)).and_then(|it| with_margin(board, it, again));
    let is_turned = by != Orientation::default();
    grown.or_else(|| is_turned.then(|| arrangement.apply_making_room(board))?).ok_or(first)
}

/// Where each piece goes when a block moves to some other cells.
fn destinations(block: Rect, by: Orientation, target: Rect) -> impl Fn(&Placed) -> Destination {
    move |placed| {
        let corners = [placed.at, placed.rect().last()].map(|cell| block.inner(cell));
        match Rect::around(corners.into_iter().flatten().map(|it| by.cell(it, block.size))) {
            Some(inner) => Destination::Moved(target.outer(inner.at), by),
            None => Destination::shifted(placed.at),
        }
    }
}

/// Puts a pin on an outer face. One that has a link brings its wire along, and one that has none
/// is joined to any terminal that it comes to face.
pub fn move_pin(board: &Board, pin: usize, face: Face) -> Result<Board, Refusal> {
    let size = board.size();
    if !size.contains(face.cell) || size.facing(face).is_some() {
        return Err(Obstacle::Outside(size).into());
    }
    let (mut board, old) = (board.clone(), board.pins()[pin].face);
    if let Some(Role::Pin(other)) = board.pin_terminal(face).map(|it| it.role) {
        let other = other as usize;
        if other == pin {
            return Ok(board);
        }
        if board.is_linked(face) {
            return Err(Refusal::FaceTaken(board.pins()[other].port.name.clone()));
        }
        super::seat_idle_pin(&mut board, other, face)?;
    }
    if old.is_none_or(|old| !board.is_linked(old)) {
        let width = board.pins()[pin].port.width;
        super::turn_to_meet(&mut board, face, width);
        board.move_pin(pin, Some(face)).expect("the face is free");
        return Ok(board);
    }
    // A relay whose coil the pin feeds turns that to meet it.
    let own = super::ends_on(&board, &Endpoint::Pin(pin))?;
    let pieces = |placed: &Placed| {
        let is_fed = |end: &End| {
            end.terminal.role == Role::Coil && end.face == face.cell.face(face.side.opposite())
        };
        match placed.at == face.cell && own.iter().any(is_fed) {
            true => Destination::Replaced(Placed { at: placed.at, piece: placed.piece.flipped() }),
            false => Destination::shifted(placed.at),
        }
    };
    let pins = |index, own| if index == pin { face } else { own };
    Arrangement { pins: &pins, pieces: &pieces, fixed_pin: Some(pin), ..Arrangement::of(&board) }
        .apply(&board)
}

/// Swaps the piece that covers a cell for one of some others, and moves its wires to the terminals
/// of the same names. Returns the board, and where the new piece was put before any room was made.
///
/// Of the places that overlap the old one, those that move the terminals least are tried.
pub fn replace(
    board: &Board,
    cell: Cell,
    choices: &[Piece],
) -> Result<(Rearranged, Cell), Refusal> {
    let old = board.size().contains(cell).then(|| board.piece_at(cell)).flatten();
    let old = old.filter(|it| !it.piece.is_wire()).ok_or(Refusal::NoPiece(cell))?;
    let wired: Vec<(String, Face)> = (old.terminals().filter(|it| board.is_linked(it.0)))
        .filter_map(|(face, _)| Some((old.terminal_name(face)?, face)))
        .collect();
    let cost = |new: &Placed| -> u32 {
        let distance = |a: Cell, b: Cell| a.x.abs_diff(b.x) + a.y.abs_diff(b.y);
        let moved = wired.iter().filter_map(|(name, face)| {
            let to = new.terminal_named(name)?;
            Some(4 * distance(to.cell, face.cell) + 8 * u32::from(to.side != face.side))
        });
        let is_outside = !board.size().contains(new.rect().last());
        moved.sum::<u32>() + distance(new.at, old.at) + 1000 * u32::from(is_outside)
    };
    let is_blocked = |new: &Placed| {
        let mut others = super::cells_on(board, new.rect()).filter_map(|it| board.piece_at(it));
        others.any(|it| it != old && !it.piece.is_wire())
    };
    let places = choices.iter().flat_map(|piece| {
        // It lies within the old piece or around it, or else a cell further out.
        let span = |at: u32, old: u32, new: u32| {
            let other = (at + old).saturating_sub(new);
            at.min(other).saturating_sub(1)..=at.max(other) + 1
        };
        let (size, before) = (piece.size(), old.piece.size());
        let columns = span(old.at.x, before.width, size.width);
        let rows = span(old.at.y, before.height, size.height);
        let corners = rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)));
        corners.map(|at| Placed { at, piece: piece.clone() })
    });
    let mut places: Vec<Placed> = places.collect();
    places.sort_by_cached_key(cost);
    let nearest = places.first().cloned().ok_or(Refusal::NoPiece(cell))?;
    let attempt = |new: &Placed, makes_room: bool| {
        let board = &holding(board, new.rect())?;
        let pieces = |placed: &Placed| match placed.at == old.at {
            true => Destination::Replaced(new.clone()),
            false => Destination::shifted(placed.at),
        };
        let arrangement = Arrangement { pieces: &pieces, ..Arrangement::of(board) };
        let mut result =
            arrangement.apply(board).map(|it| Rearranged::shifted(it, Cell::default()));
        if makes_room && let Err(why @ Refusal::Unrouted(_)) = result {
            result = arrangement.apply_making_room(board).ok_or(why);
        }
        Ok((result?, new.at))
    };
    let free: Vec<Placed> =
        places.into_iter().filter(|it| !is_blocked(it)).take(PLACES_TRIED).collect();
    let done = free.iter().map(|new| attempt(new, false)).find(Result::is_ok);
    done.unwrap_or_else(|| attempt(free.first().unwrap_or(&nearest), true))
}
