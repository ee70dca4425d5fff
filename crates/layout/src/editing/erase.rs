//! Takes pieces and wires off a board.

use std::collections::BTreeSet;

use relayc_board::{Board, Piece, Rect, Role};

use super::{NamedEndpoint, Refusal, cells_on};
use crate::join::anchor::{self, Anchor};
use crate::join::cut::{cut, remove_track, retract};

/// Removes every piece that lies in a block, wholly or partly. The wires that led there stay.
pub fn erase(board: &Board, block: Rect) -> Board {
    let mut board = board.clone();
    cells_on(&board, block).for_each(|cell| _ = board.remove(cell));
    board
}

/// Removes all the wire that is joined to an end.
pub fn erase_net(board: &Board, end: &NamedEndpoint) -> Result<Board, Refusal> {
    let wire = anchor::resolve(board, &end.endpoint)?.conductor(board);
    let mut board = board.clone();
    wire.tracks().for_each(|track| _ = remove_track(&mut board, track));
    Ok(board)
}

/// Removes the wire from an end as far as the nearest junction.
pub fn disconnect(old: &Board, end: &NamedEndpoint) -> Result<Board, Refusal> {
    let (anchor, mut board) = (anchor::resolve(old, &end.endpoint)?, old.clone());
    let met = match anchor {
        Anchor::Pin(pin) => Vec::from_iter(old.pins()[pin].face.and_then(|it| old.end_at(it))),
        Anchor::Terminal(face) => match old.end_at(face).map(|it| it.terminal.role) {
            Some(Role::Wire | Role::Across | Role::Down) => Vec::from_iter(old.end_at(face)),
            _ => Vec::from_iter(old.end_facing(face)),
        },
        Anchor::Cell(cell) => match old.piece_at(cell) {
            Some(one) if one.piece == Piece::One => {
                one.terminals().filter_map(|(face, _)| old.end_facing(face)).collect()
            }
            _ => {
                cut(&mut board, cell.face(relayc_board::Side::East), &BTreeSet::new());
                Vec::new()
            }
        },
    };
    for other in met {
        match other.terminal.role {
            Role::Across | Role::Down => cut(&mut board, other.face, &BTreeSet::new()),
            Role::Wire => retract(&mut board, other.face, &BTreeSet::new()),
            _ => {
                let name = end.name(anchor, old);
                return Err(Refusal::Touching(name, Anchor::of(other).name(old)));
            }
        }
    }
    Ok(board)
}
