//! A hash of a board that is the same however the board is turned, mirrored or stretched.

use std::collections::BTreeSet;
use std::fmt::Write;

use relayc_board::{Board, Fingerprint, Fingerprints, Orientation, Piece, Placed, Side};

/// The least of the hashes of a board's eight orientations.
pub(super) fn of(board: &Board) -> Fingerprint {
    let mut fingerprints = Fingerprints::default();
    let hashes = Orientation::all()
        .map(|by| Fingerprint([0; 16]).with(&describe(&board.oriented(by), &mut fingerprints)));
    hashes.min().expect("there are eight")
}

/// Lists each piece but straight wire, with its column and row counted only among those that have such a piece.
fn describe(board: &Board, fingerprints: &mut Fingerprints) -> String {
    let links = |placed: &Placed| {
        Vec::from_iter(placed.terminals().filter(|it| board.is_linked(it.0)).map(|it| it.0.side))
    };
    let is_straight = |it: &&Placed| {
        it.piece.is_wire() && matches!(links(it)[..], [one, other] if one == other.opposite())
    };
    let mut marks = Vec::from_iter(
        board.pieces().iter().filter(|it| !is_straight(it) && !links(it).is_empty()),
    );
    marks.sort_by_key(|it| it.at);
    let lines =
        |of: fn(&Placed) -> u32| Vec::from_iter(BTreeSet::from_iter(marks.iter().map(|it| of(it))));
    let (columns, rows) = (lines(|it| it.at.x), lines(|it| it.at.y));
    let mut text = String::new();
    for placed in &marks {
        let (x, y) = (
            columns.partition_point(|&x| x < placed.at.x),
            rows.partition_point(|&y| y < placed.at.y),
        );
        let out = placed.piece.orientation().side(Side::East);
        let kind = match &placed.piece {
            Piece::Relay { kind, .. } => format!("{}{out}", kind.mark()),
            Piece::Part(part) => format!("{} {out}", fingerprints.of(&part.board)),
            other => other.name(),
        };
        let mut links = links(placed);
        links.sort();
        _ = writeln!(text, "{x} {y} {kind} {links:?}");
    }
    text
}

#[cfg(test)]
mod tests {
    use relayc_board::Axis;

    use super::*;

    #[test]
    fn turning_and_stretching_change_nothing_and_another_relay_does() {
        let board = |relay| {
            let text = format!("board\n  1---{relay}>--+\n      |   |\n      +---+\nend\n");
            Board::clone(crate::samples::compile(&text).1.unit.board().unwrap())
        };
        let stretched = board('&')
            .with_line(Axis::Column, 1)
            .unwrap()
            .with_line(Axis::Row, 1)
            .unwrap()
            .with_margin([1, 0, 0, 2])
            .unwrap();
        assert!(Orientation::all().all(|by| of(&stretched.oriented(by)) == of(&board('&'))));
        assert_ne!(of(&board('!')), of(&board('&')));
    }
}
