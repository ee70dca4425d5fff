//! The board that the unit tests share.

use std::sync::Arc;

use relayc_board::{Board, Cell, Direction, Piece, Port, RelayKind, Side, Size, Width};
use relayc_sim::{NetMap, Netlist, lower};

/// An inverter from `a` to `q`: a `1`, and east of it a `!`.
pub(crate) fn inverter() -> (NetMap, Netlist) {
    let (mut board, relay) = (Board::new(Size::new(2, 1)), Cell::new(1, 0));
    board.place(Cell::new(0, 0), Piece::One).unwrap();
    board.place(relay, Piece::relay(RelayKind::DefaultOn, Side::East, Side::North)).unwrap();
    for (name, direction, side) in
        [("a", Direction::Input, Side::North), ("q", Direction::Output, Side::East)]
    {
        board.add_pin(Port::new(name, direction, Width::Single), Some(relay.face(side))).unwrap();
    }
    let netlist = lower(&board).unwrap();
    (NetMap::new(&Arc::new(board)).unwrap(), netlist)
}
