//! How a board breaks the rules of its puzzle.

use relayc_board::{Board, Cell, Piece, Side};
use relayc_diagnostic::words::{counted, listed};
use relayc_diagnostic::{Diagnostic, MAX_SHOWN};
use relayc_diff::Changes;
use relayc_puzzle::{Breach, Setup};
use relayc_stage::puzzle::PaletteEntry;
use relayc_syntax::Drawing;

use super::Annotate;
use crate::{Compiled, Unit, codes};

/// The advice for a board that has strayed from its starter.
const START_AGAIN: &str = "undo it, or start again with `relayc new --force`";

/// An error for each rule of its puzzle that a board breaks.
pub(crate) fn breaches(Compiled { unit, setup, netlist, .. }: &Compiled) -> Vec<Diagnostic> {
    if let (Some(cover), Some(line), Some(_)) = (unit.cover(), &unit.header.stage, netlist) {
        return cover.fault(line.span).into_iter().collect();
    }
    let (Some(setup), Some(drawing)) = (setup, &unit.drawing) else { return Vec::new() };
    let breaches = setup.breaches(&drawing.board).into_iter();
    breaches.map(|it| explain(unit, drawing, setup, it).scene(drawing.map.picture())).collect()
}

/// The error for one broken rule, with labels on the cells at fault.
fn explain(
    unit: &Unit,
    Drawing { board, map }: &Drawing,
    setup: &Setup,
    breach: Breach,
) -> Diagnostic {
    let starter = setup.starter();
    let mark = |error, cells: &[Cell], label: &dyn Fn(Cell) -> String| {
        let mut cells: Vec<_> = cells.iter().map(|&cell| (map.piece(board, cell), cell)).collect();
        cells.dedup_by_key(|&mut (span, _)| span);
        let cells = cells.into_iter().take(MAX_SHOWN);
        cells.fold(error, |error: Diagnostic, (span, cell)| error.label(span, label(cell)))
    };
    let was = |cell| former(starter, board, cell);
    match breach {
        Breach::Resized => {
            let message =
                format!("the board is {}, and the puzzle's is {}", board.size(), starter.size());
            let changes = Changes::new([starter, board]).phrases.join("; ");
            unit.mark_whole(Diagnostic::new(codes::STARTER_CHANGED, message))
                .fact(changes)
                .help(START_AGAIN)
        }
        Breach::Moved { pins, cells, links } => {
            let names = pins.iter().map(|&pin| &*board.pins()[pin].port.name);
            let message = match (cells.is_empty() && links.is_empty(), pins.len()) {
                (true, 1) => format!("pin {} has moved", listed(names)),
                (true, _) => format!("pins {} have moved", listed(names)),
                (false, _) if setup.is_wiring() => {
                    "a piece has changed, and only wires may".to_owned()
                }
                (false, _) => "the board has changed outside its slots".to_owned(),
            };
            let mut error = mark(Diagnostic::new(codes::STARTER_CHANGED, message), &cells, &was);
            for &face in links.iter().take(MAX_SHOWN) {
                let label =
                    if board.is_linked(face) { "this link is new" } else { "a link was here" };
                error = error.label(map.link(face), label);
            }
            for pin in pins {
                let place =
                    starter.pins()[pin].face.map(|it| format!("{} of cell {}", it.side, it.cell));
                error = unit.mark_pin(
                    error,
                    pin,
                    &format!("was {}", place.as_deref().unwrap_or("unplaced")),
                );
            }
            if error.span().is_none() { unit.mark_whole(error) } else { error }.help(START_AGAIN)
        }
        Breach::NotInPalette(slots) => {
            let palette: Vec<String> =
                setup.palette().iter().map(PaletteEntry::to_string).collect();
            let error = Diagnostic::new(
                codes::OFF_PALETTE,
                match setup.is_free_form() {
                    true => "the board has a piece that the puzzle does not offer",
                    false => "a slot holds what the palette does not offer for it",
                },
            );
            mark(error, &slots, &|_| "not on offer".to_owned())
                .fact(format!("you have {}", palette.join(", ")))
        }
        Breach::Overused { stock, slots } => {
            let stock = &setup.palette()[stock];
            let message = format!("the palette has {stock}, and the board uses {}", slots.len());
            mark(Diagnostic::new(codes::OFF_PALETTE, message), &slots, &|_| {
                "one of them".to_owned()
            })
        }
        Breach::TooManyChanges { most, cells } => {
            let message =
                format!("{} changed, and the repair allows {most}", counted(cells.len(), "cell"));
            mark(Diagnostic::new(codes::TOO_MANY_CHANGES, message), &cells, &was)
                .fact("a wire that gains or loses a link has changed too")
                .help(START_AGAIN)
        }
    }
}

/// What the starter has in a cell that has changed.
fn former(starter: &Board, board: &Board, cell: Cell) -> String {
    let [old, new] = [starter, board].map(|it| it.piece_at(cell).map(|placed| &placed.piece));
    match (old, new) {
        (None, _) => "was empty".to_owned(),
        (Some(Piece::Wire { .. }), Some(Piece::Wire { .. })) => {
            let sides = Side::ALL.into_iter().filter(|&side| starter.is_linked(cell.face(side)));
            format!(
                "was a wire to the {}",
                sides.map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
            )
        }
        (Some(Piece::Relay { kind, orientation }), _) => {
            format!("was a `{}` that points {}", kind.mark(), orientation.side(Side::East))
        }
        (Some(piece), _) => format!("was {}", piece.name()),
    }
}
