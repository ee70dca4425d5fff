//! Whether two boards do the same, by the same proofs and searches that grade one.

use relayc_board::Port;
use relayc_logic::Cancel;
use relayc_sim::{Netlist, PortNets};
use relayc_stage::{Logic, Stage};

use crate::grader::{Goal, Grader};
use crate::miter::Miter;
use crate::pipeline::reach_verdict;
use crate::{Algorithm, Effort, GradeError, GradeOptions, InputTrace, Method, Never, Verdict};

/// What is known of whether two boards do the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Equivalence {
    /// After any allowed steps, they have the same outputs and the same glitches on steady
    /// outputs, or they have had the same fault.
    Proved,
    /// They differ in the last of these steps, each of which has a value for every input.
    Differs(InputTrace),
    /// No proof was found, and no difference in this many steps.
    Sampled(u64),
}

/// Compares two boards that have the same pins, in the same order.
///
/// With a stage, only the steps that it allows are taken. With [`Effort::Quick`], the search is
/// brief, but may still end in a proof.
pub fn compare(
    boards: [&Netlist; 2],
    stage: Option<&Stage>,
    effort: Effort,
    cancel: &dyn Cancel,
) -> Result<Equivalence, GradeError> {
    let goal = if effort == Effort::Full { Goal::Verdict } else { Goal::Glance };
    run_comparison(boards, stage, goal, cancel)
}

/// Compares two boards by one algorithm alone, so that tests can hold each to the others.
pub fn compare_with_algorithm(
    boards: [&Netlist; 2],
    stage: Option<&Stage>,
    algorithm: Algorithm,
) -> Result<Equivalence, GradeError> {
    run_comparison(boards, stage, Goal::Only(algorithm), &Never)
}

fn run_comparison(
    boards: [&Netlist; 2],
    stage: Option<&Stage>,
    goal: Goal,
    cancel: &dyn Cancel,
) -> Result<Equivalence, GradeError> {
    let ports = |it: &Netlist| -> Vec<Port> {
        it.inputs().chain(it.outputs()).map(|PortNets { port, .. }| port.clone()).collect()
    };
    if ports(boards[0]) != ports(boards[1]) {
        return Err(GradeError::PortsDiffer);
    }
    let any_step;
    let logic = match stage {
        Some(stage) => crate::require_ports(boards[0], stage).map(|()| stage.logic())?,
        None => {
            let inputs: Vec<Port> = boards[0].inputs().map(|it| it.port.clone()).collect();
            any_step = Logic::unconstrained(&inputs).ok_or(GradeError::TooManyInputs)?;
            &any_step
        }
    };
    let options = GradeOptions::new(Effort::Full, cancel);
    Ok(
        match reach_verdict(&Grader::new(Miter { logic, boards: &boards }, stage, goal, &options))?
        {
            Verdict::Fail(found) => Equivalence::Differs(found.steps),
            Verdict::Unproved(coverage) if coverage.method() == Method::Sampling => {
                Equivalence::Sampled(coverage.steps())
            }
            // Two boards are compared even where their stage checks no output.
            Verdict::Pass(_) | Verdict::Unproved(_) => Equivalence::Proved,
        },
    )
}
