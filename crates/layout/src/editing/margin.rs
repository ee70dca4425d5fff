//! Gives an edit more room around the board, and takes back what it does not use.

use relayc_board::{Axis, Board, Cell};

use crate::Rearranged;

/// Tries an edit on a board with a margin, given clockwise from north. The edit is told where the
/// cell that was 0,0 now is.
pub(super) fn with_margin(
    board: &Board,
    margin: [u32; 4],
    edit: impl FnOnce(Board, Cell) -> Option<Board>,
) -> Option<Rearranged> {
    let edited = edit(board.with_margin(margin).ok()?, Cell::new(margin[3], margin[0]))?;
    Some(without_spare_margin(edited, margin))
}

/// Takes away those lines of a margin that no wire came to need.
fn without_spare_margin(mut board: Board, [north, east, south, west]: [u32; 4]) -> Rearranged {
    let mut kept = [west, north];
    for (axis, before, after) in [(Axis::Column, west, east), (Axis::Row, north, south)] {
        let count = axis.count(board.size());
        for line in (0..before).chain(count - after..count).rev() {
            if let Ok(smaller) = board.without_line(axis, line) {
                board = smaller;
                kept[usize::from(axis == Axis::Row)] -= u32::from(line < before);
            }
        }
    }
    Rearranged::shifted(board, Cell::new(kept[0], kept[1]))
}
