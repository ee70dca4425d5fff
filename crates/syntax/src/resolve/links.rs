//! Checks that the links that are drawn agree with the connections that the rules make.

use std::collections::HashSet;

use relayc_board::{Cell, End, Face, Owner, Piece, Role, Side, Width};
use relayc_diagnostic::{Diagnostic, Span};

use super::Resolver;
use crate::codes;
use crate::picture::{Link, Mark};
use crate::print::stroke;
use crate::report::PassReport;

/// The help for a bus that meets a single lane.
const USE_A_SPLIT: &str = "put a split between them: a box of 8 cells, numbered `[0]` to `[7]`. \
    The bus meets lane 0 on one flank, and the lanes leave by the other";

impl Resolver<'_> {
    /// Reports each place where the drawn links and the board's connections differ. `pins` says
    /// where each pin is drawn, and `loose` holds the faces of unconnected terminals.
    pub(super) fn check_links(&mut self, pins: &[Option<Span>], loose: &HashSet<Face>) {
        let mut report = std::mem::take(&mut self.report);
        let size = self.board.size();
        let mut checker = LinkChecker { resolver: self, pins, loose, blamed: HashSet::new() };
        for face in size.cells().flat_map(|cell| Side::ALL.map(|side| cell.face(side))) {
            // An inner gap has two faces, and is checked from its north or west one.
            if matches!(face.side, Side::East | Side::South) || size.facing(face).is_none() {
                checker.face(face, &mut report);
            }
        }
        self.report = report;
    }
}

/// The state of checking a board's links.
struct LinkChecker<'a> {
    /// The sketch, and the board that was made from it.
    resolver: &'a Resolver<'a>,
    /// Where each pin is drawn, if it is.
    pins: &'a [Option<Span>],
    /// The faces of coils and split terminals that have no link, and whose flank was therefore
    /// chosen.
    loose: &'a HashSet<Face>,
    /// Cells that have had an error. One wrong mark would otherwise get one for each link.
    blamed: HashSet<Cell>,
}

impl LinkChecker<'_> {
    /// Compares the link that is drawn outside a face with the terminals on its two sides.
    fn face(&mut self, face: Face, report: &mut PassReport) {
        let Resolver { sketch, board, in_doubt, .. } = self.resolver;
        let facing = board.size().facing(face);
        let link = sketch.link(face);
        if link == Link::InDoubt
            || in_doubt[face.cell]
            || facing.is_some_and(|at| in_doubt[at.cell])
        {
            return;
        }
        match (link.width(), board.end_at(face), board.end_facing(face)) {
            (None, Some(near), Some(far)) => {
                let is_loose = |face| self.loose.contains(&face);
                if !(is_loose(face) && facing.is_some_and(is_loose)) {
                    report.add(self.missing_link(near, far));
                }
            }
            (Some(_), Some(near), Some(far)) if near.terminal.width != far.terminal.width => {
                let error = self.is_first_error(&[near, far]).then(|| self.mismatch(near, far));
                error.into_iter().for_each(|error| report.add_recoverable(error));
            }
            (Some(width), Some(near), Some(far)) if width != near.terminal.width => {
                report.mark_unreadable();
                if self.is_first_error(&[near, far]) {
                    report.add(self.wrong_stroke(face, width, [near, far]));
                }
            }
            (Some(_), None, _) => self.dead_link(face, report),
            (Some(_), Some(_), None) => {
                facing.into_iter().for_each(|at| self.dead_link(at, report))
            }
            _ => {}
        }
    }

    /// Whether no wire or crossing at these ends has had an error yet. If so, they count as having
    /// had one.
    fn is_first_error(&mut self, ends: &[End]) -> bool {
        let is_wiring =
            |end: &&End| matches!(end.terminal.role, Role::Wire | Role::Across | Role::Down);
        let cells = ends.iter().filter(is_wiring).map(|end| end.face.cell);
        let is_first_error = !cells.clone().any(|cell| self.blamed.contains(&cell));
        if is_first_error {
            self.blamed.extend(cells);
        }
        is_first_error
    }

    /// The error for two terminals that touch, with no link drawn.
    fn missing_link(&self, near: End, far: End) -> Diagnostic {
        let (first, second) = (self.name(near), self.name(far));
        let message = format!("{first} touches {second}, but no link is drawn");
        let error = Diagnostic::new(codes::MISSING_LINK, message)
            .label(self.span(near), first)
            .label(self.span(far), second)
            .fact("terminals that face each other are always connected");
        let is_loose = |end: End| end.owner != Owner::Board && self.loose.contains(&end.face);
        match is_loose(near) || is_loose(far) {
            true => error.fact("it cannot face the other way, as there is a terminal there too"),
            false => error,
        }
        .help(match far.owner {
            Owner::Board => "draw a lead from the pin to the cell, or move the pin",
            Owner::Piece(_) => "draw the link if you mean it, or else move them apart",
        })
    }

    /// The error for a link between a bus and a single lane.
    fn mismatch(&self, near: End, far: End) -> Diagnostic {
        let [lane, bus] = if near.terminal.width == Width::Bus { [far, near] } else { [near, far] };
        let (lane_name, bus_name) = (self.name(lane), self.name(bus));
        let message = format!("width mismatch: {bus_name} has 8 lanes, and {lane_name} has 1");
        let label = |end: End| if end == bus { "a bus of 8 lanes" } else { "a single lane" };
        let error = Diagnostic::new(codes::WIDTH_MISMATCH, message)
            .label(self.span(near), label(near))
            .label(self.span(far), label(far));
        let is_drawn_as = |end: End, other: Width| {
            let links = Side::ALL.map(|side| self.resolver.sketch.link(end.face.cell.face(side)));
            let mut widths = links.into_iter().filter_map(Link::width);
            end.terminal.role == Role::Wire && widths.all(|width| width == other)
        };
        match (is_drawn_as(lane, Width::Bus), is_drawn_as(bus, Width::Single)) {
            (true, _) => {
                error.help("a bus bends and branches at `#`, not `+`").mend(self.span(lane), "#")
            }
            (_, true) => error
                .help("a single lane bends and branches at `+`, not `#`")
                .mend(self.span(bus), "+"),
            _ => error,
        }
        .help(USE_A_SPLIT)
    }

    /// The error for a link that is drawn in one width, when both its ends have the other.
    fn wrong_stroke(&self, face: Face, drawn: Width, ends: [End; 2]) -> Diagnostic {
        let (link, both, strokes) = match drawn {
            Width::Bus => ("a bus", "a single lane", "`-` or `|`"),
            Width::Single => ("a single lane", "a bus", "`=` or `H`"),
        };
        let message = format!("width mismatch: this link is {link}, and each end is {both}");
        let span = self.resolver.sketch.frame.link_span(face);
        Diagnostic::new(codes::WIDTH_MISMATCH, message)
            .label(span, format!("drawn as {link}"))
            .mend(span, stroke(face.side, ends[0].terminal.width).repeat(span.range().len()))
            .label(self.span(ends[0]), both)
            .label(self.span(ends[1]), both)
            .help(format!("draw the link with {strokes}"))
            .help("to take a bus apart into lanes, use a split")
    }

    /// Reports a link that reaches `face`, which has no terminal.
    fn dead_link(&mut self, face: Face, report: &mut PassReport) {
        let Resolver { sketch, board, .. } = self.resolver;
        if sketch.marks[face.cell] == Mark::Empty && !self.blamed.insert(face.cell) {
            return;
        }
        let (what, help) = match board.piece_at(face.cell).map(|placed| &placed.piece) {
            Some(Piece::Part(part)) => {
                let places = part.pin_places().take(8).collect::<Vec<_>>().join("; ");
                let help = match places.is_empty() {
                    true => "this part has no pins".to_owned(),
                    false => format!("as it is placed, its pins are: {places}"),
                };
                (format!("part `{}` where it has no pin", part.label), help)
            }
            Some(_) => (
                "a split where it has no terminal".to_owned(),
                "the lanes are all on one flank, and the bus is opposite lane 0".to_owned(),
            ),
            None => (
                "an empty cell".to_owned(),
                "put a mark there, such as `+` for a wire, or delete the link".to_owned(),
            ),
        };
        report.add(
            Diagnostic::new(codes::DEAD_LINK, format!("this link meets {what}"))
                .label(
                    sketch.frame.link_span(face),
                    format!("nothing at its {} end", face.side.opposite()),
                )
                .help(help),
        );
    }

    /// The span of the pin or the cell that a terminal belongs to.
    fn span(&self, end: End) -> Span {
        match (end.owner, end.terminal.role) {
            (Owner::Board, Role::Pin(pin)) => self.pins[pin as usize],
            _ => None,
        }
        .unwrap_or_else(|| self.resolver.sketch.frame.cell_span(end.face.cell))
    }

    /// What a message calls a terminal.
    fn name(&self, end: End) -> String {
        self.resolver.board.name(end)
    }
}
