//! Reads the mark in each cell, and the link in each gap.

use relayc_board::{Cell, Face, Grid, Side};
use relayc_diagnostic::{Diagnostic, Span};

use super::canvas::Glyph;
use super::{DrawnPin, Frame, Link, Mark};
use crate::codes;
use crate::report::PassReport;

/// Returns each cell's mark, and its links by side. A pin's lead counts as a link.
pub(super) fn read(
    frame: &Frame,
    pins: &[DrawnPin],
    report: &mut PassReport,
) -> (Grid<Mark>, Grid<[Link; 4]>) {
    let mut links = Grid::from_fn(frame.size, |_| [Link::None; 4]);
    let mut set = |face: Face, link| links[face.cell][face.side as usize] = link;
    for face in Side::ALL.into_iter().flat_map(|side| frame.size.border(side)) {
        if frame.gap(face).next().is_some_and(|(_, glyph)| glyph.is_poisoned()) {
            set(face, Link::InDoubt);
        }
    }
    for (face, width) in pins.iter().filter_map(|pin| pin.face.zip(pin.lead)) {
        set(face, Link::Drawn(width));
    }
    for face in frame.size.cells().flat_map(|cell| [cell.face(Side::East), cell.face(Side::South)])
    {
        if let Some(facing) = frame.size.facing(face) {
            let link = link(frame, face, report);
            set(face, link);
            set(facing, link);
        }
    }
    (Grid::from_fn(frame.size, |cell| mark(frame, cell, links[cell], report)), links)
}

/// Reads the gap between two cells, which must be all blank or all one stroke.
fn link(frame: &Frame, face: Face, report: &mut PassReport) -> Link {
    let mut glyphs = frame.gap(face).map(|(_, glyph)| glyph);
    let first = glyphs.clone().next().unwrap_or(Glyph::Blank);
    if glyphs.clone().all(|glyph| glyph == first) && !first.is_poisoned() {
        return first.stroke_towards(face.side).map_or(Link::None, Link::Drawn);
    }
    let span = frame.link_span(face);
    if glyphs.clone().all(Glyph::is_stroke) {
        report.add(mixed_link(span));
    } else if !glyphs.any(Glyph::is_poisoned) {
        report.add(
            Diagnostic::new(codes::BROKEN_LINK, "this link is broken")
                .label(span, "it does not reach both cells")
                .help("a link fills the whole gap between two cells, as in `+---+` or `&>--+`"),
        );
    }
    Link::InDoubt
}

/// Reads what is in a cell. A plain stroke is a wire, if its links run straight through.
fn mark(frame: &Frame, cell: Cell, links: [Link; 4], report: &mut PassReport) -> Mark {
    let (width, along) = match frame.canvas.get(frame.position(cell)) {
        Glyph::Blank | Glyph::Dot => return Mark::Empty,
        Glyph::Joint(width) => return Mark::Wire(width),
        Glyph::Crossing => return Mark::Crossing,
        Glyph::One => return Mark::One,
        Glyph::Slot => return Mark::Slot,
        Glyph::Relay(kind, out) => return Mark::Relay { kind, out },
        Glyph::BoxInside => return Mark::Boxed,
        Glyph::Across(width) => (width, Side::East),
        Glyph::Down(width) => (width, Side::South),
        _ => return Mark::InDoubt,
    };
    let link = |side: Side| links[side as usize];
    let span = frame.cell_span(cell);
    if along.flanks().into_iter().any(|flank| link(flank).width().is_some()) {
        report.add(unmarked_meeting(span));
    } else if links.contains(&Link::InDoubt) {
        // The gap beside it has had the error.
    } else if link(along) == Link::None || link(along.opposite()) == Link::None {
        report.add(
            Diagnostic::new(codes::STRAY_STROKE, "this stroke stops short of a mark")
                .label(span, "it ends here")
                .help("run it on to a mark, end it with `+`, or delete it"),
        );
    } else {
        return Mark::Wire(width);
    }
    Mark::InDoubt
}

/// The error for a link that is drawn with strokes of both widths.
pub(super) fn mixed_link(span: Span) -> Diagnostic {
    Diagnostic::new(codes::MIXED_LINK, "this link is part single lane and part bus")
        .label(span, "two kinds of stroke")
        .help("draw a single lane all in `-` or `|`, and a bus all in `=` or `H`")
}

/// The error for strokes that meet at right angles with no `+` or `x`.
pub(super) fn unmarked_meeting(span: Span) -> Diagnostic {
    Diagnostic::new(codes::UNMARKED_MEETING, "strokes meet here with no mark")
        .label(span, "joined, or crossing?")
        .help("write `+` to join them (`#` for a bus), or `x` to cross them")
}
