//! Whether two boards do the same, and if not, steps after which they differ.
//!
//! The grader's prover decides it. This pairs the boards' pins, and replays what it finds.

use relayc_grade::{
    Effort, Equivalence, InputTrace, Never, Response, StepComparison, compare, compare_step,
};
use relayc_sim::{Engine, Fault, Netlist};
use relayc_stage::Stage;

use crate::ports::{matching_ports, reordered, with_inputs_tied};

/// How the behaviour of two boards compares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// It is proved that no allowed steps tell them apart.
    Same,
    /// There is no proof, but no difference was found in this many steps.
    Alike(usize),
    /// These steps tell them apart.
    Differs(Difference),
    /// Their pins differ, so that no step suits both.
    Incomparable,
}

/// Steps that tell two boards apart. Inputs and outputs are in the order of the old board's pins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The steps from power-on, each with a value for every input.
    pub steps: InputTrace,
    /// Each board's response to the last step, or its fault.
    pub results: [Result<Response, Fault>; 2],
}

/// Compares two boards with full effort, as [`compare_behaviour_with`] does.
pub fn compare_behaviour(netlists: [&Netlist; 2], stage: Option<&Stage>) -> Behaviour {
    compare_behaviour_with(netlists, stage, Effort::Full)
}

/// Compares two boards. With a stage, only the steps that it allows are taken.
///
/// # Panics
/// If a counterexample does not replay, which is a fault in relayc.
pub fn compare_behaviour_with(
    netlists: [&Netlist; 2],
    stage: Option<&Stage>,
    effort: Effort,
) -> Behaviour {
    let Some(order) = matching_ports(netlists) else { return Behaviour::Incomparable };
    let boards = [netlists[0], &reordered(netlists[1], &order)];
    let ports = boards[0].inputs().chain(boards[0].outputs()).map(|it| &it.port);
    if stage.is_some_and(|stage| ports.ne(stage.ports())) {
        return Behaviour::Incomparable;
    }
    let [(old, sources), (new, _)] = boards.map(with_inputs_tied);
    let is_whole = old.inputs().count() == sources.len();
    match compare([&old, &new], stage, effort, &Never).unwrap_or_else(|error| panic!("{error}")) {
        Equivalence::Proved if is_whole => Behaviour::Same,
        Equivalence::Differs(steps) => {
            let widths = boards[0].inputs().map(|it| it.port.width.max_value());
            let untie = |step: &[u8]| -> Vec<u8> {
                sources.iter().zip(widths.clone()).map(|(&it, max)| step[it] & max).collect()
            };
            let found = difference_after(boards, stage, &steps.iter().map(untie).collect());
            assert!(
                found.is_some() || !is_whole,
                "internal error: a counterexample does not replay"
            );
            found.map_or(Behaviour::Alike(steps.len()), Behaviour::Differs)
        }
        Equivalence::Sampled(steps) => Behaviour::Alike(steps as usize),
        _ => Behaviour::Alike(0),
    }
}

/// The first of these steps at which boards with the same pins, in the same order, differ.
/// `stage` says which outputs must be steady.
pub fn difference_after(
    netlists: [&Netlist; 2],
    stage: Option<&Stage>,
    steps: &InputTrace,
) -> Option<Difference> {
    let mut engines = netlists.map(Engine::new);
    let steady = stage.map_or(&[][..], |stage| stage.logic().steady_outputs());
    for (index, step) in steps.iter().enumerate() {
        match compare_step(engines.each_mut(), step, steady) {
            StepComparison::Equal => {}
            StepComparison::SameFault => break,
            StepComparison::Different(results) => {
                return Some(Difference { steps: steps.iter().take(index + 1).collect(), results });
            }
        }
    }
    None
}
