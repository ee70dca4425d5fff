//! Draws wire along a path of cells, as a pointer is dragged.

use relayc_board::{Board, Cell, Face, Piece, Role, Side, Sides, Width};

use super::turn_to_meet;
use crate::join::cut::set_cell;

/// A path to draw wire along.
#[derive(Clone, Debug)]
pub struct Stroke {
    /// The cells, which are on the board, each beside the one before.
    pub cells: Vec<Cell>,
    /// The side by which it leaves the board at its start and at its end, to meet a pin.
    pub leads: [Option<Side>; 2],
    /// Its width. With none, it takes that of what it starts or ends on.
    pub width: Option<Width>,
}

/// Draws a stroke. Where it runs straight over a straight wire it crosses, and elsewhere it joins.
/// It meets the terminals of the pieces that it runs into, and a pin at either end.
pub fn draw(board: &Board, stroke: &Stroke) -> Board {
    let (mut board, cells) = (board.clone(), &stroke.cells);
    let towards = |from: Cell, to: Option<&Cell>| {
        let leads_there = |&side: &Side| board.size().facing(from.face(side)).map(|it| it.cell);
        Side::ALL.into_iter().find(|side| to.is_some() && leads_there(side).as_ref() == to)
    };
    let mut steps: Vec<(Cell, [Option<Side>; 2])> = (cells.iter().enumerate())
        .map(|(index, &cell)| {
            let before = index.checked_sub(1).map(|it| &cells[it]);
            (cell, [towards(cell, before), towards(cell, cells.get(index + 1))])
        })
        .collect();
    let Some(last) = steps.len().checked_sub(1) else { return board };
    (steps[0].1[0], steps[last].1[1]) = stroke.leads.into();

    let width = stroke.width.unwrap_or_else(|| {
        let mut widths = [steps[0], steps[last]].into_iter().filter_map(|it| width_at(&board, it));
        widths.next().unwrap_or(Width::Single)
    });
    for (index, end) in [(0, 0), (last, 1)] {
        let (cell, sides) = &mut steps[index];
        if board.piece_at(*cell).is_none() {
            sides[end] = sides[end].or_else(|| idle_pin(&board, *cell, sides[1 - end], width));
        }
    }
    for (cell, sides) in steps {
        draw_cell(&mut board, cell, sides, width);
    }
    board
}

/// The width of what an end of a stroke is on.
fn width_at(board: &Board, (cell, sides): (Cell, [Option<Side>; 2])) -> Option<Width> {
    let faces = || sides.into_iter().flatten().map(|side| cell.face(side));
    let Some(placed) = board.piece_at(cell) else {
        let own = faces().chain(Side::ALL.map(|side| cell.face(side)));
        return own.filter_map(|face| board.pin_terminal(face)).map(|it| it.width).next();
    };
    match placed.piece {
        Piece::Wire { width, .. } => Some(width),
        // Until it has a link, either flank of lane 0 may be its bus.
        Piece::Split { .. } if board.is_loose(placed) => {
            let is_first = placed.terminals().any(|it| it.0.cell == cell && it.1.role == Role::Bus);
            (!is_first).then_some(Width::Single)
        }
        _ => faces().find_map(|face| placed.terminal(face)).map(|it| it.width),
    }
}

/// The side of a border cell that has a pin of this width, straight ahead if there are two.
fn idle_pin(board: &Board, cell: Cell, from: Option<Side>, width: Width) -> Option<Side> {
    let mut sides = from.map(Side::opposite).into_iter().chain(Side::ALL);
    sides.find(|&side| board.pin_terminal(cell.face(side)).is_some_and(|it| it.width == width))
}

/// Adds a stroke's sides to one cell.
fn draw_cell(board: &mut Board, cell: Cell, sides: [Option<Side>; 2], width: Width) {
    let through = sides[0].filter(|side| Some(side.opposite()) == sides[1]);
    let new = || sides.into_iter().flatten();
    let wire = |old: Sides| Piece::Wire { width, sides: old.iter().chain(new()).collect() };
    let piece = match (board.piece_at(cell).map(|placed| &placed.piece), through) {
        (None, _) => wire(Sides::default()),
        (Some(&Piece::Wire { width: other, sides }), Some(side))
            if sides == side.flanks().into_iter().collect() =>
        {
            Piece::crossing(width, side, other)
        }
        // A stroke that only ends on a wire does not change what that carries.
        (Some(&Piece::Wire { width, sides }), _) if new().count() < 2 => {
            Piece::Wire { width, sides: sides.iter().chain(new()).collect() }
        }
        (Some(&Piece::Wire { sides, .. }), _) => wire(sides),
        (Some(&Piece::Crossing { across, down }), Some(side)) => {
            Piece::crossing(width, side, if side.is_across() { down } else { across })
        }
        (Some(Piece::Crossing { .. }), None) if new().count() == 2 => {
            wire(Side::ALL.into_iter().filter(|&side| board.is_linked(cell.face(side))).collect())
        }
        _ => return new().for_each(|side| turn_to_meet(board, Face { cell, side }, width)),
    };
    set_cell(board, cell, Some(piece));
}
