//! Finds room for a pin on the border of a board.

use relayc_board::{Board, Face};

/// The outer faces at which a pin would meet nothing.
pub(crate) fn free_faces(board: &Board) -> impl Iterator<Item = Face> {
    let border = relayc_board::Side::ALL.into_iter().flat_map(|side| board.size().border(side));
    border.filter(|&face| board.end_at(face).is_none() && board.pin_terminal(face).is_none())
}
