//! Reads the lines between `board` and `end` into a [`Sketch`].
//!
//! The steps share one [`Canvas`](canvas::Canvas), and each poisons what it reports.

mod boxes;
mod canvas;
mod cells;
mod frame;
mod lattice;
mod lex;
mod lines;
mod pins;
mod sketch;
mod snap;
mod strays;

pub(crate) use canvas::Position;
pub(crate) use frame::{COLUMNS_APART, Frame, LINES_APART};
pub(crate) use lines::PictureLines;
use relayc_diagnostic::Span;
pub(crate) use sketch::{BoxKind, DrawnBox, DrawnPin, Link, Mark, Sketch};
pub(crate) use snap::snap;

use crate::report::PassReport;

/// Reads a picture, unless errors leave no grid to be found. `opening` is the `board` line, and
/// `text` the whole file.
pub(crate) fn read(
    lines: &PictureLines<'_>,
    opening: Span,
    text: &str,
    report: &mut PassReport,
) -> Option<Sketch> {
    let lex::Lexed { mut canvas, names, unread } = lex::lex(lines, opening, report)?;
    let lattice = lattice::align(&mut canvas, report);
    let boxes = boxes::read(&mut canvas, lattice, text, report);
    if report.is_full() {
        return None;
    }
    let mut frame = Frame::around(canvas, opening, report)?;
    let pins = pins::read(&mut frame, names, report);
    strays::report(&mut frame, report);
    let boxes: Vec<_> = boxes.into_iter().map(|found| found.within(&frame)).collect();
    let (marks, links) = cells::read(&frame, &pins, report);
    Some(Sketch { frame, marks, links, boxes, pins, unread, span: lines.span()? })
}
