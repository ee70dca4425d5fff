//! Grades a netlist against the whole behaviour of a stage. This crate knows nothing of pictures.
//!
//! `pipeline` tries the proofs and the searches for a failure in turn. Each works on a `miter`, so the
//! same code compares two boards.
//!
//! | To prove | To find a failure |
//! |---|---|
//! | `states`: every reachable state | `sampling`, of a `sweep`, `walk`s and `scripts` |
//! | `combinational`: gates with no loop | `induction` again, led back to power-on |
//! | `induction`: from state to state, over guessed facts | `long_runs`: millions of clocks |
//! | `reachability`: IC3/PDR, which also finds failures | `reachability` again: bounded model checking |
//!
//! Runs are simulated a word at a time in `lockstep`, or turned into gates by `symbolic`. Steps that
//! seem to fail are confirmed on the plain engine by `replay`, and made fewer by `shorten`.
//!
//! Every budget is counted in work, a unit of which is about one relay or gate worked out, so a
//! verdict is the same on every machine and with any number of cores.
#![warn(missing_docs)]

mod aiger;
mod alphabet;
mod combinational;
mod equivalence;
mod grader;
mod induction;
mod lockstep;
mod long_runs;
mod miter;
mod options;
#[doc(hidden)]
pub mod parallel;
mod pipeline;
mod reachability;
mod replay;
mod response;
mod rng;
mod rows;
mod sampling;
mod schedule;
mod scripts;
mod shorten;
mod states;
mod sweep;
mod symbolic;
mod table;
mod trace;
mod verdict;
mod walk;
mod world;

use std::sync::atomic::AtomicBool;

pub use relayc_logic::{Cancel, Never};
use relayc_sim::Netlist;
use relayc_stage::Stage;

pub use crate::aiger::tick_circuit;
pub use crate::equivalence::{Equivalence, compare, compare_with_algorithm};
use crate::grader::{Goal, Grader};
use crate::miter::Miter;
pub use crate::options::{Algorithm, Effort, GradeOptions};
pub use crate::response::{Response, StepComparison, compare_step, is_as_expected};
pub use crate::rng::Rng;
pub use crate::table::{
    Answer, Comparison, Line, MOST_TABLED_BITS, Row, Source, Table, Untabulable, tabulate,
    truth_table,
};
pub use crate::trace::InputTrace;
pub use crate::verdict::{
    Counterexample, Coverage, Gaps, Glitch, Method, Problem, Unproved, Verdict,
};

pub use crate::world::{Ending, Episode};

/// Why a grading has no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GradeError {
    /// It was cancelled first.
    #[error("the grading was cancelled")]
    Cancelled,
    /// The netlist does not have the stage's ports, in the same order.
    #[error("the board does not have the stage's pins")]
    PortsDiffer,
    /// Two boards have more input lanes than a step can hold.
    #[error("the boards have more than 64 bits of input")]
    TooManyInputs,
    /// [`tick_circuit`] was given a stage with a world, which it cannot encode.
    #[error("its stage has a world, and asks for no outputs to compare")]
    WorldNotExportable,
    /// A search found that these steps go wrong, and on the plain engine they do not. This is a
    /// fault in relayc.
    #[error("internal error: a counterexample does not replay")]
    DoesNotReplay(InputTrace),
}

/// Grades a netlist as [`try_grade`] does. Returns `None` if `cancel` is set first.
///
/// # Panics
/// On any other [`GradeError`].
pub fn grade(
    netlist: &Netlist,
    stage: &Stage,
    effort: Effort,
    cancel: &AtomicBool,
) -> Option<Verdict> {
    unless_cancelled(try_grade(netlist, stage, &GradeOptions::new(effort, cancel)))
}

/// The result of a grading, or `None` if it was cancelled.
///
/// # Panics
/// On any other error, so that an internal one is never taken for a wrong circuit.
pub fn unless_cancelled<T>(result: Result<T, GradeError>) -> Option<T> {
    match result {
        Ok(value) => Some(value),
        Err(GradeError::Cancelled) => None,
        Err(error) => panic!("{error}"),
    }
}

/// Grades a netlist against the whole behaviour of a stage.
///
/// A sample is a pass only with [`Effort::Quick`], or if the stage [allows that](Stage::allows_sampled).
pub fn try_grade(
    netlist: &Netlist,
    stage: &Stage,
    options: &GradeOptions,
) -> Result<Verdict, GradeError> {
    let is_quick = options.effort == Effort::Quick;
    let goal = if is_quick { Goal::Sample } else { Goal::Verdict };
    Ok(match run_grader(netlist, stage, goal, options)? {
        Verdict::Unproved(coverage) if is_quick || stage.allows_sampled() => {
            Verdict::Pass(coverage)
        }
        verdict => verdict,
    })
}

/// Runs one algorithm alone, so that tests can hold each to the others. The verdict is
/// [`Verdict::Unproved`] if the algorithm does not apply, or finds neither proof nor counterexample.
pub fn grade_with_algorithm(
    netlist: &Netlist,
    stage: &Stage,
    algorithm: Algorithm,
) -> Result<Verdict, GradeError> {
    run_grader(netlist, stage, Goal::Only(algorithm), &GradeOptions::new(Effort::Full, &Never))
}

/// Tries to prove a netlist right, with little effort spent on finding a failure.
///
/// It suits a search that tries many circuits, and keeps only those that are proved. A
/// counterexample is not shortened, and a sample is never a pass.
pub fn prove(netlist: &Netlist, stage: &Stage, cancel: &dyn Cancel) -> Result<Verdict, GradeError> {
    run_grader(netlist, stage, Goal::Proof, &GradeOptions::new(Effort::Full, cancel))
}

/// Does what [`prove`] does on a small part of each budget, for a search that tries hundreds of circuits.
pub fn prove_briefly(
    netlist: &Netlist,
    stage: &Stage,
    cancel: &dyn Cancel,
) -> Result<Verdict, GradeError> {
    run_grader(netlist, stage, Goal::Glance, &GradeOptions::new(Effort::Full, cancel))
}

/// Whether [`prove`] ends in a proof.
///
/// # Panics
/// On any [`GradeError`] but a cancellation, so that none is taken for a wrong circuit.
pub fn is_proved(netlist: &Netlist, stage: &Stage, cancel: &dyn Cancel) -> bool {
    matches!(unless_cancelled(prove(netlist, stage, cancel)), Some(Verdict::Pass(_)))
}

/// Whether a full grading, which nothing cancels, ends in a pass.
pub fn passes(netlist: &Netlist, stage: &Stage) -> bool {
    matches!(grade(netlist, stage, Effort::Full, &AtomicBool::new(false)), Some(Verdict::Pass(_)))
}

fn run_grader(
    netlist: &Netlist,
    stage: &Stage,
    goal: Goal,
    options: &GradeOptions,
) -> Result<Verdict, GradeError> {
    require_ports(netlist, stage)?;
    let miter = Miter { logic: stage.logic(), boards: &[netlist] };
    pipeline::reach_verdict(&Grader::new(miter, Some(stage), goal, options))
}

fn require_ports(netlist: &Netlist, stage: &Stage) -> Result<(), GradeError> {
    let ports = netlist.inputs().chain(netlist.outputs()).map(|nets| &nets.port);
    if ports.eq(stage.ports()) { Ok(()) } else { Err(GradeError::PortsDiffer) }
}
