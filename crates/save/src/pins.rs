//! Finds faces for a draft's unplaced pins. The game can move a pin, but cannot add one.

use relayc_board::{Axis, Board, Direction, Face, Placed, Port, Side};

/// Puts each unplaced pin on a face where it touches nothing, so the circuit stays the same. The
/// board grows if it has too few such faces.
pub(crate) fn all_placed(board: &Board) -> Board {
    let unplaced = board.pins().iter().filter(|pin| pin.face.is_none()).count();
    let mut roomy = board.clone();
    while free_faces(&roomy, Side::ALL).count() < unplaced {
        let size = roomy.size();
        let axis = if size.width < size.height { Axis::Column } else { Axis::Row };
        let Ok(larger) = roomy.with_line(axis, axis.count(size)) else { break };
        roomy = larger;
    }
    let mut placed = Board::new(roomy.size());
    for Placed { at, piece } in roomy.pieces() {
        placed.place(*at, piece.clone()).expect("it lay there before");
    }
    for pin in roomy.pins() {
        let is_free = |face: &Face| placed.pin_terminal(*face).is_none();
        let face = pin.face.or_else(|| free_faces(&roomy, sides_for(&pin.port)).find(is_free));
        placed.add_pin(pin.port.clone(), face).expect("the face is free");
    }
    placed
}

/// The outer faces on these sides that have neither a pin nor a terminal.
fn free_faces(board: &Board, sides: [Side; 4]) -> impl Iterator<Item = Face> {
    let faces = sides.into_iter().flat_map(|side| board.size().border(side));
    faces.filter(|&face| board.pin_terminal(face).is_none() && board.end_at(face).is_none())
}

/// The sides for a pin, best first: signals run from west to east.
fn sides_for(port: &Port) -> [Side; 4] {
    let best = if port.direction == Direction::Input { Side::West } else { Side::East };
    [best, Side::North, Side::South, best.opposite()]
}

#[cfg(test)]
mod tests {
    use relayc_board::{Cell, Piece, Size, Width};

    use super::*;

    #[test]
    fn a_full_board_grows_and_no_pin_is_connected_or_cut_off() {
        let mut board = Board::new(Size::new(1, 1));
        board.place(Cell::new(0, 0), Piece::One).unwrap();
        let port = |name| Port::new(name, Direction::Output, Width::Single);
        board.add_pin(port("on"), Some(Cell::new(0, 0).face(Side::South))).unwrap();
        for name in ["a", "b", "c", "d", "e"] {
            board.add_pin(port(name), None).unwrap();
        }
        let placed = all_placed(&board);
        let links = placed.pins().iter().map(|pin| placed.is_linked(pin.face.unwrap()));
        assert_eq!(Vec::from_iter(links), [true, false, false, false, false, false]);
    }
}
