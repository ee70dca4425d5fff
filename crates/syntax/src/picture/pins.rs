//! Follows each pin's lead to the face that it belongs to.

use std::collections::HashMap;

use relayc_board::{Face, Side, Width};
use relayc_diagnostic::words::listed;
use relayc_diagnostic::{Diagnostic, Span};

use super::canvas::{Glyph, Position};
use super::cells::mixed_link;
use super::lex::PinName;
use super::{DrawnPin, Frame};
use crate::codes;
use crate::report::PassReport;

/// Where a pin is, and the width of its lead. The error is `None` if it has been reported.
type Placement = Result<(Face, Option<Width>), Option<Diagnostic>>;

/// Finds the face of each pin, by its lead or else by the nearest cell. Reports those that have
/// none, or share one.
pub(super) fn read(
    frame: &mut Frame,
    names: Vec<PinName>,
    report: &mut PassReport,
) -> Vec<DrawnPin> {
    inside_grid(frame, &names).into_iter().for_each(|error| report.add(error));
    // Leads go first, so that a stroke left over near a pin with none is known to be broken.
    let led: Vec<_> = names.iter().map(|name| by_lead(frame, name)).collect();
    let mut taken: HashMap<Face, (String, Span)> = HashMap::new();
    let mut pins = Vec::new();
    for (pin, led) in names.into_iter().zip(led) {
        let span = pin.span(frame);
        let placement = led.unwrap_or_else(|| by_nearest_cell(frame, &pin)).and_then(
            |(face, lead)| match taken.insert(face, (pin.name.clone(), span)) {
                None => Ok((face, lead)),
                Some((other, other_span)) => {
                    let message = format!("pins `{other}` and `{}` share a face", pin.name);
                    Err(Some(
                        Diagnostic::new(codes::SHARED_FACE, message)
                            .label(span, format!("on the {} of cell {}", face.side, face.cell))
                            .label(other_span, "and so is this")
                            .help("a pin with no lead belongs to the nearest cell. Move one along"),
                    ))
                }
            },
        );
        let place = placement.map_err(|error| error.map(|error| report.add(error))).ok();
        let (face, lead) = (place.map(|(face, _)| face), place.and_then(|(_, lead)| lead));
        pins.push(DrawnPin { name: pin.name, span, face, lead });
    }
    pins
}

impl PinName {
    /// The position of the closing bracket.
    fn end(&self) -> Position {
        self.at.moved(Side::East, self.name.len() as i32 + 1)
    }

    /// The span of the name with its brackets.
    fn span(&self, frame: &Frame) -> Span {
        frame.canvas.span(self.at.row, self.at.column..=self.end().column)
    }

    /// The position of each character, brackets included.
    fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let row = self.at.row;
        (self.at.column..=self.end().column).map(move |column| Position { row, column })
    }

    /// Each place where a lead could start, and the way that it would run.
    fn starts(&self) -> impl Iterator<Item = (Position, Side)> + use<> {
        let upright = self
            .positions()
            .flat_map(|position| [(position, Side::North), (position, Side::South)]);
        let ends = [(self.at, Side::West), (self.end(), Side::East)];
        upright.chain(ends).map(|(position, side)| (position.moved(side, 1), side))
    }
}

/// The error for pins that lie inside the grid. There is one for them all, since one mark too far
/// out encloses several pins.
fn inside_grid(frame: &Frame, pins: &[PinName]) -> Option<Diagnostic> {
    let mut border = Side::ALL.into_iter().flat_map(|side| frame.size.border(side));
    if border.any(|face| frame.canvas.get(frame.position(face.cell)) == Glyph::PoisonedMark) {
        return None;
    }
    let is_inside =
        |position| frame.contains(position) && !frame.canvas.get(position).is_poisoned();
    let inside: Vec<&PinName> = pins.iter().filter(|pin| pin.positions().any(is_inside)).collect();
    let names = listed(inside.iter().map(|pin| &*pin.name));
    let message = match inside.len() {
        0 => return None,
        1 => format!("pin {names} is inside the grid"),
        _ => format!("pins {names} are inside the grid"),
    };
    let error = Diagnostic::new(codes::PIN_INSIDE_GRID, message)
        .fact(format!("the grid is the rectangle around all marks, here {}", frame.size))
        .help("lengthen the lead until the name is clear of that rectangle");
    Some(
        inside
            .iter()
            .fold(error, |error, pin| error.label(pin.span(frame), "this must be outside")),
    )
}

/// Places a pin by following its lead. Returns `None` if it has no lead.
fn by_lead(frame: &mut Frame, pin: &PinName) -> Option<Placement> {
    let canvas = &frame.canvas;
    let is_lead =
        |&(position, side): &(Position, Side)| canvas.get(position).stroke_towards(side).is_some();
    let leads: Vec<_> = pin.starts().filter(is_lead).collect();
    let is_by_poison = pin.starts().any(|(position, _)| canvas.get(position).is_poisoned());

    let error = match leads[..] {
        _ if pin
            .positions()
            .any(|position| canvas.get(position).is_poisoned() || frame.contains(position)) =>
        {
            None
        }
        [] if is_by_poison => None,
        [] => return None,
        [(start, side)] => return Some(follow(frame, pin, start, side)),
        [(first, _), (second, _), ..] => Some(
            Diagnostic::new(codes::ASTRAY_LEAD, format!("pin `{}` has two leads", pin.name))
                .label(canvas.span_at(second), "this one")
                .label(canvas.span_at(first), "and this")
                .help("a pin meets one cell. Branch at a `+` inside the grid, or move the name"),
        ),
    };
    for (start, side) in leads {
        poison_stroke(frame, start, side);
    }
    pin.positions().for_each(|position| frame.canvas.set(position, Glyph::Poisoned));
    Some(Err(error))
}

/// Poisons a straight run of strokes, from a position toward one side.
fn poison_stroke(frame: &mut Frame, mut position: Position, side: Side) {
    while frame.canvas.get(position).stroke_towards(side).is_some() {
        frame.canvas.set(position, Glyph::Poisoned);
        position = position.moved(side, 1);
    }
}

/// Follows a lead from `start` toward `side`. It must reach a border cell, unbroken and in one
/// width.
fn follow(frame: &mut Frame, pin: &PinName, start: Position, side: Side) -> Placement {
    let face = frame.nearest_cell(start).face(side.opposite());
    let target = frame.position(face.cell);
    let distance = (target.row - start.row).abs() + (target.column - start.column).abs();
    let path = (0..distance).map(|step| start.moved(side, step));
    let is_in_line = start.moved(side, distance) == target;
    if !is_in_line || frame.size.facing(face).is_some() {
        let is_stroke =
            |position: &Position| frame.canvas.get(*position).stroke_towards(side).is_some();
        let end = (0..).map(|step| start.moved(side, step)).find(|position| !is_stroke(position));
        let is_in_doubt = end.is_some_and(|end| frame.canvas.get(end).is_poisoned());
        let message = format!("the lead of pin `{}` misses the grid", pin.name);
        let error = Diagnostic::new(codes::ASTRAY_LEAD, message)
            .label(frame.canvas.span_at(start), "this points at no cell")
            .help("a lead runs straight from the name to a cell on the border");
        poison_stroke(frame, start, side);
        return Err((!is_in_doubt).then_some(error));
    }

    let path: Vec<_> = path.map(|position| (position, frame.canvas.get(position))).collect();
    let path = match &path[..] {
        [lead @ .., (_, last)] if last.is_overhang() => lead,
        whole => whole,
    };
    let stroke = frame.canvas.get(start);
    let placement = match path.iter().find(|&&(_, glyph)| glyph != stroke) {
        None => Ok((face, stroke.stroke_towards(side))),
        Some((_, glyph)) if glyph.is_poisoned() => Err(None),
        Some(&(position, glyph)) if glyph.stroke_towards(side).is_some() => {
            Err(Some(mixed_link(frame.canvas.span_at(position))))
        }
        Some(&(position, _)) => Err(Some(broken_lead(frame, pin, position.moved(side, -1)))),
    };
    let read = if placement.is_ok() { Glyph::Lead } else { Glyph::Poisoned };
    for &(position, _) in path.iter().filter(|(_, glyph)| *glyph != Glyph::PinName) {
        frame.canvas.set(position, read);
    }
    placement
}

/// The error for a lead that breaks off between its pin and its cell.
fn broken_lead(frame: &Frame, pin: &PinName, at: Position) -> Diagnostic {
    Diagnostic::new(codes::BROKEN_LINK, format!("the lead of pin `{}` is broken", pin.name))
        .label(frame.canvas.span_at(at), "it breaks off here")
        .label(pin.span(frame), "")
        .help("a lead runs all the way from the name to the cell, with no blanks")
}

/// Places a pin that has no lead at the nearest cell. In a corner it counts as above or below,
/// where names stand in a staircase.
fn by_nearest_cell(frame: &mut Frame, pin: &PinName) -> Placement {
    // Rounding up keeps a centre that falls between two characters on its own side of a tie.
    let centre = Position { column: (pin.at.column + pin.end().column + 1) / 2, ..pin.at };
    let side = match centre {
        Position { row, .. } if row < *frame.rows().start() => Side::North,
        Position { row, .. } if row > *frame.rows().end() => Side::South,
        Position { column, .. } if column < *frame.columns().start() => Side::West,
        _ => Side::East,
    };
    let face = frame.nearest_cell(centre).face(side);
    let outside = frame.gap(face).next();
    match outside {
        Some((_, glyph)) if glyph.is_poisoned() => Err(None),
        Some((start, glyph)) if glyph.stroke_towards(side).is_some() => {
            let along = (0..).map(|step| start.moved(side, step));
            let end = along.take_while(|&position| frame.canvas.get(position) == glyph).last();
            let error = broken_lead(frame, pin, end.unwrap_or(start));
            poison_stroke(frame, start, side);
            Err(Some(error))
        }
        _ => Ok((face, None)),
    }
}
