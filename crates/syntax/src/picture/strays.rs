//! Reports the strokes that are neither a lead nor between cells.

use relayc_board::Side;
use relayc_diagnostic::Diagnostic;

use super::Frame;
use super::canvas::{Glyph, Position};
use super::cells::unmarked_meeting;
use crate::codes;
use crate::report::PassReport;

/// Reports and poisons every stray stroke. The leads must have been read first.
pub(super) fn report(frame: &mut Frame, report: &mut PassReport) {
    for position in frame.canvas.positions() {
        if is_stray(frame, position) && !report.is_full() {
            poison_connected(frame, position).into_iter().for_each(|error| report.add(error));
        }
    }
}

/// Whether there is a stroke at a position where no link can be.
fn is_stray(frame: &Frame, position: Position) -> bool {
    match frame.canvas.get(position) {
        Glyph::Across(_) => {
            !frame.contains(position)
                || frame.position(frame.nearest_cell(position)).row != position.row
        }
        Glyph::Down(_) => !frame.contains(position),
        _ => false,
    }
}

/// Poisons all the stray strokes that touch `first`, which make one error between them.
fn poison_connected(frame: &mut Frame, first: Position) -> Option<Diagnostic> {
    let stroke = frame.canvas.get(first);
    let along = (0..).map(|step| first.moved(Side::East, step));
    let last = along.take_while(|&position| is_stray(frame, position)).last().unwrap_or(first);
    let span = frame.canvas.span(first.row, first.column..=last.column);

    let is_across = |glyph| matches!(glyph, Glyph::Across(_));
    let (mut swept, mut next, mut corner, mut is_by_poison) = (vec![first], 0, None, false);
    frame.canvas.set(first, Glyph::Lead);
    while let Some(&position) = swept.get(next) {
        next += 1;
        for neighbour in Side::ALL.map(|side| position.moved(side, 1)) {
            let glyph = frame.canvas.get(neighbour);
            is_by_poison |= glyph.is_poisoned();
            if is_stray(frame, neighbour) {
                if is_across(glyph) != is_across(stroke) {
                    corner = corner.or(Some(if is_across(glyph) { neighbour } else { position }));
                }
                frame.canvas.set(neighbour, Glyph::Lead);
                swept.push(neighbour);
            }
        }
    }
    swept.into_iter().for_each(|position| frame.canvas.set(position, Glyph::Poisoned));

    let help = match frame.contains(first) {
        true => "links run across on a line of cells, and this line lies between two",
        false => "outside the grid a stroke is a lead, and runs straight from a cell to a pin",
    };
    (!is_by_poison).then(|| match corner {
        Some(corner) => unmarked_meeting(frame.canvas.span_at(corner)),
        None => Diagnostic::new(codes::STRAY_STROKE, "this stroke joins nothing")
            .label(span, "a stray stroke")
            .help(help),
    })
}
