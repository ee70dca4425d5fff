//! Reads the key `vectors`, which gives a behaviour as a truth table, and turns it into gates.

use std::fmt::Display;
use std::iter::repeat;

use indexmap::IndexSet;
use relayc_board::{Direction, Port, Signal};
use relayc_diagnostic::words::{grouped, quoted};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_formula::report::{ErrorReport, OrReported, all};
use relayc_formula::{GateDesign, Output, Pin, Pins, Rule};
use relayc_logic::{Aig, Lit};

use super::item::{Item, Record};
use super::pattern::{Pattern, set};
use crate::{Field, Vector, codes};

/// The most rows in a table, and the most vectors that are listed one by one.
const MAX_ROWS: usize = 4096;

/// One row of the table.
struct Row {
    /// The inputs that it applies to.
    inputs: Cube,
    /// The value of each input and then of each output, as it is written.
    values: Vec<Pattern>,
    /// Where the row is.
    span: Span,
}

/// A set of vectors that have some lanes in common, and every value in the others.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cube {
    /// The values of the common lanes, and 0 in the others.
    fixed: Vector,
    /// A mask with 1 in each lane that is a don't-care.
    free: Vector,
}

impl Cube {
    /// The same cube with a pattern on one more input.
    fn with(self, signal: &Signal, fields: &[Field], pattern: Pattern) -> Self {
        let (fixed, free) = (self.fixed, self.free);
        Self {
            fixed: set(signal, fields, pattern.value, fixed),
            free: set(signal, fields, pattern.free, free),
        }
    }

    /// Whether some vector is in both cubes.
    fn overlaps(self, other: Self) -> bool {
        (self.fixed.0 ^ other.fixed.0) & !(self.free.0 | other.free.0) == 0
    }

    /// Lists its vectors, by counting up through the free lanes.
    fn vectors(self) -> impl Iterator<Item = Vector> {
        let free = self.free.0;
        let next = move |&set: &u64| (set != free).then(|| set.wrapping_sub(free) & free);
        std::iter::successors(Some(0), next).map(move |set| Vector(self.fixed.0 | set))
    }
}

/// Reads the table. Returns its gates, and its rows as lines to show.
pub(super) fn read(
    item: Item,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<(GateDesign, Vec<String>)> {
    let items = item.list(report)?;
    if items.is_empty() {
        let error =
            Diagnostic::new(codes::CHECKS_NOTHING, "there are no vectors, so any board would pass");
        return report.fail(error.label(item.span, "empty"));
    }
    if let Some(extra) = items.get(MAX_ROWS) {
        let message = format!("a stage may list {} vectors at most", grouped(MAX_ROWS));
        let error = Diagnostic::new(codes::TOO_LARGE, message).label(extra.span, "one too many");
        return report.fail(error.help("write formulas instead"));
    }

    let mut rows: Vec<Row> = Vec::new();
    all(items.into_iter().map(|item| {
        let row = read_row(item, pins, report)?;
        if let Some(error) = rows.iter().find_map(|earlier| conflict(earlier, &row, pins)) {
            return report.fail(error);
        }
        rows.push(row);
        Ok(())
    }))?;
    let design = design(&rows, pins, item.key_span);
    let lines = describe(&rows, design.listed.as_deref(), pins);
    Ok((design, lines))
}

/// Reads a row, which must give every input. An output that it leaves out is a don't-care.
fn read_row(item: Item, pins: &Pins, report: &mut ErrorReport) -> OrReported<Row> {
    let names = pins.names(Direction::Input).chain(pins.names(Direction::Output));
    let row = item.record(&names.collect::<Vec<_>>(), report)?;
    let inputs = all(pins.of(Direction::Input).map(|Pin { signal, .. }| {
        Pattern::read(row.require(&signal.name, "0", report)?, signal, report)
    }));
    let outputs = read_outputs(&row, pins, report);
    let values = [inputs?, outputs?].concat();
    let add =
        |cube: Cube, (pin, &value): (&Pin, _)| cube.with(&pin.signal, pins.fields_of(pin), value);
    let inputs = pins.of(Direction::Input).zip(&values).fold(Cube::default(), add);
    Ok(Row { inputs, values, span: item.span })
}

/// Reads what a row asks of each output.
pub(super) fn read_outputs(
    row: &Record,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<Vec<Pattern>> {
    all(pins
        .of(Direction::Output)
        .map(|Pin { signal, .. }| Pattern::read_output(row.get(&signal.name)?, signal, report)))
}

/// The design of a table that has no rows yet, and so asks nothing.
pub(super) fn blank_design(pins: &Pins) -> GateDesign {
    let ports = pins
        .of(Direction::Output)
        .flat_map(|pin| pin.signal.ports().into_iter().zip(repeat(pin.span)));
    let blank = |(port, span): (Port, Span)| Output {
        lanes: vec![Lit::ZERO; port.width.lanes()],
        port,
        matters: Lit::ZERO,
        span,
    };
    GateDesign {
        graph: Aig::default(),
        inputs: pins.fields().to_vec(),
        outputs: ports.map(blank).collect(),
        storage: Vec::new(),
        rules: Vec::new(),
        listed: None,
        wiring: Default::default(),
    }
}

/// Makes the outputs what a row asks, wherever `applies` is 1. Rows that overlap must agree.
pub(super) fn add_row(
    graph: &mut Aig,
    (outputs, pins): (&mut [Output], &Pins),
    applies: Lit,
    values: &[Pattern],
) {
    let by_pin =
        pins.of(Direction::Output).zip(values).flat_map(|(pin, it)| it.by_pin(&pin.signal));
    for (output, value) in outputs.iter_mut().zip(by_pin) {
        let Some(value) = value else { continue };
        output.matters = graph.or(output.matters, applies);
        for (_, lane) in output.lanes.iter_mut().enumerate().filter(|(at, _)| value >> at & 1 == 1)
        {
            *lane = graph.or(*lane, applies);
        }
    }
}

/// Writes a row as a line, given the value of each input and then of each output.
pub(super) fn line(pins: &Pins, values: impl IntoIterator<Item = impl Display>) -> String {
    let mut values = values.into_iter();
    let [inputs, outputs] = [Direction::Input, Direction::Output].map(|direction| {
        let settings = pins.names(direction).zip(values.by_ref());
        Vec::from_iter(settings.map(|(name, value)| format!("{name}={value}")))
    });
    [inputs, vec!["->".to_owned()], outputs].concat().join(" ")
}

/// The error if two rows have the same inputs, or overlap and disagree about an output.
fn conflict(first: &Row, second: &Row, pins: &Pins) -> Option<Diagnostic> {
    if !first.inputs.overlaps(second.inputs) {
        return None;
    }
    let (message, help) = if first.inputs == second.inputs {
        let help = "vectors are a table, not a sequence. For one, write `steps`";
        ("two vectors have the same inputs".to_owned(), help)
    } else {
        let pairs = first.values.iter().zip(&second.values).skip(pins.of(Direction::Input).count());
        let mut outputs = pins.names(Direction::Output).zip(pairs);
        let (name, _) =
            outputs.find(|(_, (a, b))| (a.value ^ b.value) & !(a.free | b.free) != 0)?;
        let help = "a don't-care stands for every value, and no row comes before another";
        (format!("two vectors overlap, and disagree about {}", quoted(name)), help)
    };
    let error = Diagnostic::new(codes::DEFINED_TWICE, message);
    Some(error.label(second.span, "the second").label(first.span, "the first").help(help))
}

/// Lists every vector of the rows, unless don't-cares make them too many.
fn list(rows: &[Row]) -> Option<Vec<Vector>> {
    let mut listed = IndexSet::new();
    for vector in rows.iter().flat_map(|row| row.inputs.vectors()) {
        if listed.insert(vector) && listed.len() > MAX_ROWS {
            return None;
        }
    }
    Some(listed.into_iter().collect())
}

/// Builds the gates for a table, with one rule that allows only the vectors of its rows.
fn design(rows: &[Row], pins: &Pins, span: Span) -> GateDesign {
    let mut design = blank_design(pins);
    let GateDesign { graph, outputs, .. } = &mut design;
    let lanes: Vec<Lit> = pins.fields().iter().flat_map(|&field| graph.input(field)).collect();
    let inputs = pins.of(Direction::Input).count();
    let mut is_listed = Lit::ZERO;
    for row in rows {
        let given = lanes.iter().enumerate().filter(|&(at, _)| !row.inputs.free.lane(at));
        let agree = given.map(|(at, lane)| lane.inverted_if(!row.inputs.fixed.lane(at)));
        let matches = graph.all(agree);
        is_listed = graph.or(is_listed, matches);
        add_row(graph, (outputs, pins), matches, &row.values[inputs..]);
    }
    GateDesign { rules: vec![Rule { holds: is_listed, span }], listed: list(rows), ..design }
}

/// Writes each row as a line, and then a note if some vectors are in no row.
fn describe(rows: &[Row], listed: Option<&[Vector]>, pins: &Pins) -> Vec<String> {
    let lines = rows.iter().map(|row| line(pins, &row.values));
    let lanes: usize = pins.fields().iter().map(|field| field.width().lanes()).sum();
    let is_partial = listed.is_none_or(|listed| (listed.len() as u128) < 1 << lanes);
    lines.chain(is_partial.then(|| "# No other inputs are tried.".to_owned())).collect()
}
