//! Reads the boxes of parts and splits.

use relayc_board::{BUS_LANES, MAX_SIDE, Port, Rect, Side, Size};
use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, Span};

use super::canvas::{Canvas, Glyph, Position};
use super::lattice::Lattice;
use super::{BoxKind, COLUMNS_APART, DrawnBox, Frame, LINES_APART};
use crate::codes;
use crate::report::PassReport;
use crate::statement::is_label;

/// A box whose corners are on the lattice.
pub(super) struct FoundBox {
    /// The positions of its north-west and south-east cells.
    corners: [Position; 2],
    /// What it holds.
    kind: BoxKind,
    /// The text that stands for it in messages.
    span: Span,
}

impl FoundBox {
    /// Converts its corners to cells, once the grid's frame is known.
    pub(super) fn within(self, frame: &Frame) -> DrawnBox {
        let rect = Rect::around(self.corners.map(|corner| frame.nearest_cell(corner)));
        DrawnBox { rect: rect.expect("a box has corners"), kind: self.kind, span: self.span }
    }
}

/// The extent of a box: consecutive lines that have a `[` in the same column.
#[derive(Clone, Copy)]
struct Outline {
    /// Its first row of the canvas.
    top: i32,
    /// Its last row.
    bottom: i32,
    /// The column of its `[`.
    open: i32,
    /// The column of its furthest `]`.
    close: i32,
}

/// The words in a box, sorted by kind.
#[derive(Default)]
struct Contents<'a> {
    /// The labels of parts, and any `?`.
    labels: Vec<(&'a str, Span)>,
    /// The lane numbers, in reading order.
    lanes: Vec<&'a str>,
    /// The first lane number that is not on a cell.
    stray_lane: Option<Span>,
    /// The last reminder: a pin's name, which is there only for the reader's eye.
    reminder: Option<(&'a str, Span)>,
    /// The first word that is none of these.
    other: Option<(&'a str, Span)>,
}

/// Finds every box on the canvas. One that is malformed is reported and poisoned.
pub(super) fn read(
    canvas: &mut Canvas,
    lattice: Lattice,
    text: &str,
    report: &mut PassReport,
) -> Vec<FoundBox> {
    let mut found = Vec::new();
    for position in canvas.positions() {
        // With more boxes than a board has cells, the frame is about to be refused.
        if report.is_full() || found.len() > MAX_SIDE.pow(2) as usize {
            break;
        }
        match canvas.get(position) {
            Glyph::BoxOpen if canvas.get(position.moved(Side::North, 1)) != Glyph::BoxOpen => {}
            // What is left of a line whose `[` has had an error.
            Glyph::BoxInside | Glyph::BoxClose
                if canvas.get(position.moved(Side::West, 1)).is_poisoned() =>
            {
                canvas.set(position, Glyph::Poisoned);
                continue;
            }
            _ => continue,
        }
        let reader = BoxReader { canvas, lattice, text };
        let mut outline = reader.outline(position);
        match reader.read(&mut outline) {
            Ok(drawn) => found.push((drawn, outline)),
            Err(error) => {
                error.into_iter().for_each(|error| report.add(error));
                poison(canvas, lattice, outline);
            }
        }
    }
    // The poison of a box that is a line off may overlap one that was read before it.
    found.retain(|&(_, outline @ Outline { top, bottom, open, close })| {
        let is_poisoned =
            |row| (open..=close).any(|column| canvas.get(Position { row, column }).is_poisoned());
        let is_overlapped = (top..=bottom).any(is_poisoned);
        if is_overlapped {
            poison(canvas, lattice, outline);
        }
        !is_overlapped
    });
    found.into_iter().map(|(drawn, _)| drawn).collect()
}

/// Poisons a box. Its cells still count as marks, so the grid keeps its size.
fn poison(canvas: &mut Canvas, lattice: Lattice, outline: Outline) {
    let Outline { top, bottom, open, close } = outline;
    // A box that is a line short or long leaves its links a line short or long as well.
    let rows =
        top - i32::from(!lattice.has_row(top))..=bottom + i32::from(!lattice.has_row(bottom));
    canvas.poison(rows, open..=close);
    for row in (top..=bottom).filter(|&row| lattice.has_row(row)) {
        for column in (open..=close).filter(|&column| lattice.offset(column) == 0) {
            canvas.set(Position { row, column }, Glyph::PoisonedMark);
        }
    }
}

/// Reads one box off the canvas.
struct BoxReader<'a> {
    /// The picture.
    canvas: &'a Canvas,
    /// The places where its cells can be.
    lattice: Lattice,
    /// The whole file, from which the words in a box are taken.
    text: &'a str,
}

impl<'a> BoxReader<'a> {
    /// The last column of the box line that opens at a position.
    fn close(&self, open: Position) -> Option<i32> {
        let is_inside =
            |&column: &i32| self.canvas.get(Position { column, ..open }) == Glyph::BoxInside;
        let is_open = self.canvas.get(open) == Glyph::BoxOpen;
        is_open.then(|| (open.column + 1..).find(|column| !is_inside(column)))?
    }

    /// Measures the box whose first `[` is at `corner`.
    fn outline(&self, corner: Position) -> Outline {
        let closes = (corner.row..).map_while(|row| self.close(Position { row, ..corner }));
        let (lines, close) =
            closes.fold((0, 0), |(lines, most), close| (lines + 1, close.max(most)));
        Outline { top: corner.row, bottom: corner.row + lines - 1, open: corner.column, close }
    }

    /// The span of one line of a box, with its brackets.
    fn line_span(&self, outline: Outline, row: i32) -> Span {
        let close = self.close(Position { row, column: outline.open }).unwrap_or(outline.close);
        self.canvas.span(row, outline.open..=close)
    }

    /// Checks a box's shape and reads what it holds. The error is `None` if it has been reported
    /// already. `outline` grows to cover all that is in doubt.
    fn read(&self, outline: &mut Outline) -> Result<FoundBox, Option<Diagnostic>> {
        let Outline { top, bottom, open, close } = *outline;
        let is_poisoned = |row, column| self.canvas.get(Position { row, column }).is_poisoned();
        let is_cut =
            |row| self.close(Position { row, column: open }).is_some_and(|c| is_poisoned(row, c));
        if [top - 1, bottom + 1]
            .into_iter()
            .any(|row| is_poisoned(row, open) || is_poisoned(row, close))
            || (top..=bottom).any(is_cut)
        {
            return Err(None);
        }
        let shape = |message: &str, row, label: &str| {
            Diagnostic::new(codes::BOX_SHAPE, message).label(self.line_span(*outline, row), label)
        };
        let close_of = |row| self.close(Position { row, column: open });
        if let Some(row) = (top..=bottom).find(|&row| close_of(row) != close_of(top)) {
            let error = shape("the lines of this box differ in length", row, "this line");
            return Err(Some(error.label(self.line_span(*outline, top), "and the first")));
        }
        if let Some(row) = [top, bottom].into_iter().find(|&row| !self.lattice.has_row(row)) {
            let message = "a box must start and end on a line of cells";
            let error = shape(message, row, "this is a line for links");
            return Err(Some(error.help("a box of 1, 2 or 3 rows is 1, 3 or 5 lines high")));
        }
        let contents = self.contents(*outline);
        if let Some(whole) = self.across_gaps(*outline, &contents) {
            let error = shape("this box has a gap", bottom, "it breaks off after this line")
                .help("a box has `[` and `]` on the lines between its rows too");
            *outline = whole;
            return Err(Some(error));
        }
        let corners =
            [Position { row: top, column: open + 1 }, Position { row: bottom, column: close - 1 }];
        let size = Size::new(
            ((close - open - 2) / COLUMNS_APART + 1) as u32,
            ((bottom - top) / LINES_APART + 1) as u32,
        );
        let (kind, span) = contents.kind(size, self.line_span(*outline, top))?;
        Ok(FoundBox { corners, kind, span })
    }

    /// The whole of a box that was drawn without the lines between its rows, if this is its top.
    fn across_gaps(&self, first: Outline, contents: &Contents<'_>) -> Option<Outline> {
        let (mut whole, mut labels, mut lanes) =
            (first, contents.labels.len(), contents.lanes.len());
        loop {
            let corner = Position { row: whole.bottom + LINES_APART, column: first.open };
            if self.close(corner) != Some(first.close) {
                break;
            }
            let next = self.outline(corner);
            let more = self.contents(next);
            (labels, lanes) = (labels + more.labels.len(), lanes + more.lanes.len());
            if labels > 1 || lanes > BUS_LANES || labels == 1 && lanes > 0 {
                break;
            }
            whole.bottom = next.bottom;
        }
        (whole.bottom > first.bottom).then_some(whole)
    }

    /// Sorts the words in a box by kind.
    fn contents(&self, outline: Outline) -> Contents<'a> {
        let mut contents = Contents::default();
        for row in outline.top..=outline.bottom {
            let line = self.line_span(outline, row).range();
            let mut start = line.start + 1;
            for word in self.text[start..line.end.max(start + 1) - 1].split(' ') {
                let found = (word, self.canvas.file.span(start..start + word.len()));
                let column = outline.open + (start - line.start) as i32;
                start += word.len() + 1;
                match word.bytes().next() {
                    None => {}
                    Some(_) if is_label(word) || word == "?" => contents.labels.push(found),
                    Some(_) if Port::is_name(word) => contents.reminder = Some(found),
                    Some(b'0'..=b'9') => {
                        contents.lanes.push(word);
                        if !self.lattice.has_row(row) || self.lattice.offset(column) != 0 {
                            contents.stray_lane.get_or_insert(found.1);
                        }
                    }
                    Some(_) => contents.other = contents.other.or(Some(found)),
                }
            }
        }
        contents
    }
}

impl Contents<'_> {
    /// Decides whether the box is a part, a slot or a split. Returns the span that stands for it
    /// too.
    fn kind(&self, size: Size, first_line: Span) -> Result<(BoxKind, Span), Diagnostic> {
        let error = |message: String| Diagnostic::new(codes::BOX_LABEL, message);
        match (self.other, &self.labels[..], self.lanes.is_empty()) {
            (Some((word, span)), ..) => Err(error(format!("{} is inside a box", quoted(word)))
                .label(span, "not a label or a reminder")
                .help("a box is solid. Links stop at its edge, and wires go around")),
            (None, [("?", span)], true) => Ok((BoxKind::Slot, *span)),
            (None, [(label, span)], true) => Ok((BoxKind::Part((*label).to_owned()), *span)),
            (None, [], false) => Ok((self.split(size, first_line)?, first_line)),
            (None, [], true) => Err(error("this box has no label".into())
                .label(self.reminder.map_or(first_line, |(_, span)| span), "no label here")
                .help("a label starts with a capital letter, and `part A = …` says what it is")),
            (None, [(_, span)], false) => {
                Err(error("this box has a label and lane numbers".into())
                    .label(*span, "a label makes it a part")
                    .help("a split holds only the numbers 0 to 7, and a part only its label"))
            }
            (None, [(first, at), (second, span), ..], _) => {
                Err(error(format!("this box has two labels, `{first}` and `{second}`"))
                    .label(*span, "the second")
                    .label(*at, "the first")
                    .help("two boxes, one above the other, have a line with no brackets between"))
            }
        }
    }

    /// Checks a split's size and lane numbers, and finds which end has lane 0.
    fn split(&self, size: Size, span: Span) -> Result<BoxKind, Diagnostic> {
        let upright = Size::new(1, BUS_LANES as u32);
        let error = |message: String, label: &str| {
            Diagnostic::new(codes::MALFORMED_SPLIT, message).label(span, label).help(
                "a split is `[0   1   2   3   4   5   6   7]` or the reverse, laid flat or upright",
            )
        };
        let start = match size {
            _ if size == upright => Side::North,
            _ if size == upright.transposed() => Side::West,
            _ => return Err(error(format!("a split is 1×8 or 8×1, not {size}"), "this split")),
        };
        if let Some(stray) = self.stray_lane {
            return Err(Diagnostic::new(
                codes::MALFORMED_SPLIT,
                "this lane number is between cells",
            )
            .label(stray, "not on a cell")
            .help("each number stands on its own cell, 4 columns or 2 lines from the next"));
        }
        match self.lanes.join(" ").as_str() {
            "0 1 2 3 4 5 6 7" => Ok(BoxKind::Split { lane_zero: start }),
            "7 6 5 4 3 2 1 0" => Ok(BoxKind::Split { lane_zero: start.opposite() }),
            lanes => {
                let message = "the lanes of a split run from 0 to 7, or from 7 to 0";
                Err(error(message.into(), &format!("this one has {}", quoted(lanes))))
            }
        }
    }
}
