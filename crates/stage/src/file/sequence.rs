//! Reads the key `steps`, which gives a behaviour as one run from power-on. Its state is the number of
//! steps taken, and only the next step of the table is allowed.

use relayc_board::{Direction, Signal};
use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::grouped;
use relayc_formula::report::{ErrorReport, OrReported, all};
use relayc_formula::{GateDesign, Pin, Pins};
use relayc_logic::{Aig, Lit, Variable};

use super::item::Item;
use super::pattern::Pattern;
use super::vectors::{add_row, blank_design, line, read_outputs};
use crate::schematic::Schematic;
use crate::transition::Transition;
use crate::{Logic, Vector, codes};

/// The most steps in a table.
const MAX_STEPS: usize = 1024;

/// One step of the table.
struct Step {
    inputs: Vector,
    outputs: Vec<Pattern>,
}

/// Reads the table. Returns it to run, to build and to show. A run does not say how its outputs come
/// about, so the schematic has only the pins.
pub(super) fn read(
    item: Item,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<(Logic, Schematic, Vec<String>)> {
    let items = item.list(report)?;
    if items.is_empty() {
        let message = "there are no steps, so any board would pass";
        return report
            .fail(Diagnostic::new(codes::CHECKS_NOTHING, message).label(item.span, "empty"));
    }
    if let Some(extra) = items.get(MAX_STEPS) {
        let message = format!("a stage may list {} steps at most", grouped(MAX_STEPS));
        let error = Diagnostic::new(codes::TOO_LARGE, message).label(extra.span, "one too many");
        return report.fail(error.help("write formulas instead"));
    }
    let mut inputs = Vector::default();
    let steps = all(items.into_iter().map(|item| read_step(item, &mut inputs, pins, report)))?;

    let mut design = blank_design(pins);
    let schematic = design.schematic(pins);
    let transition = transition(&steps, &mut design, pins);
    let mut logic = Logic::of_transition(design, transition, report)?;
    logic.sequence = Some(steps.iter().map(|step| step.inputs).collect());
    Ok((logic, schematic, describe(&steps, pins)))
}

/// Reads a step. An input that it leaves out keeps its value, and such an output may be anything.
fn read_step(
    item: Item,
    inputs: &mut Vector,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<Step> {
    let names = pins.names(Direction::Input).chain(pins.names(Direction::Output));
    let row = item.record(&Vec::from_iter(names), report)?;
    let set = all(pins.of(Direction::Input).map(|pin @ Pin { signal, .. }| {
        let given = row.optional(&signal.name, |it| Pattern::read(it, signal, report))?;
        *inputs = given.map_or(*inputs, |it| it.set(signal, pins.fields_of(pin), *inputs));
        Ok(())
    }));
    let outputs = read_outputs(&row, pins, report);
    set.and(outputs).map(|outputs| Step { inputs: *inputs, outputs })
}

/// Builds a counter of the steps, and the gates that look up each step by it.
fn transition(steps: &[Step], design: &mut GateDesign, pins: &Pins) -> Transition {
    let GateDesign { graph, outputs, .. } = design;
    let count = (0..=steps.len().ilog2()).map(|bit| graph.variable(Variable::StoredBefore(bit)));
    let count = Vec::from_iter(count);
    let lanes = Vec::from_iter(pins.fields().iter().flat_map(|&field| graph.input(field)));
    let equals = |graph: &mut Aig, bits: &[Lit], value: u64| {
        graph.all(
            bits.iter().enumerate().rev().map(|(at, bit)| bit.inverted_if(value >> at & 1 == 0)),
        )
    };
    let mut allowed = Lit::ZERO;
    for (number, step) in (0..).zip(steps) {
        let is_next = equals(graph, &count, number);
        let is_given = equals(graph, &lanes, step.inputs.0);
        let is_taken = graph.and(is_next, is_given);
        allowed = graph.or(allowed, is_taken);
        add_row(graph, (outputs, pins), is_next, &step.outputs);
    }
    let mut carry = Lit::ONE;
    let stored = count.iter().map(|&bit| {
        let sum = graph.xor(bit, carry);
        carry = graph.and(bit, carry);
        sum
    });
    Transition {
        allowed,
        stored: stored.collect(),
        lanes: outputs
            .iter()
            .flat_map(|it| it.lanes.iter().map(|&bit| [bit, it.matters]))
            .collect(),
        matters: outputs.iter().map(|output| output.matters).collect(),
    }
}

/// Writes each step as a line, under a note on how they are tried.
fn describe(steps: &[Step], pins: &Pins) -> Vec<String> {
    let lines = steps.iter().map(|Step { inputs, outputs }| {
        let number = |pin| Signal::number(pins.fields_of(pin).iter().map(|&it| inputs.get(it)));
        let inputs = pins.of(Direction::Input).map(|pin| number(pin).to_string());
        line(pins, inputs.chain(outputs.iter().map(Pattern::to_string)))
    });
    ["# These steps are taken in order, from power-on.".to_owned()]
        .into_iter()
        .chain(lines)
        .collect()
}
