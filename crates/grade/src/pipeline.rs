//! The order in which the proofs and the searches for a failure are tried. Cheap ones come first.

use relayc_stage::{Stage, Vector};

use crate::alphabet::Alphabet;
use crate::grader::{Finding, Goal, Grader};
use crate::induction::{Attempt, Induction, Relation, Strength};
use crate::long_runs::{LongRuns, Persistence};
use crate::reachability::{ATTEMPT_BUDGETS, Reachability, check_short_runs};
use crate::replay::{Failure, Replay};
use crate::sampling::{Tally, sample};
use crate::scripts::Scripts;
use crate::sweep::Sweep;
use crate::symbolic::Symbolic;
use crate::verdict::{Extent, Sample, Unproved};
use crate::walk::Walks;
use crate::{
    Algorithm, Counterexample, Coverage, GradeError, InputTrace, Verdict, combinational, shorten,
    states, world,
};

/// With no more vectors than this, visiting the states is quicker than making gates.
const FEW_VECTORS: u64 = 32;
/// With no more than this, the states are visited before induction is tried, since that search
/// gives the shortest counterexample.
const SOME_VECTORS: u64 = 256;
/// That first search stops after so many rounds. A long counter needs one for each step.
const BRIEF_ROUND_COUNT: usize = 256;

/// Why the pipeline ended before its last algorithm.
enum Conclusion {
    Proved(Extent),
    Found(Finding),
}

impl From<Finding> for Conclusion {
    fn from(finding: Finding) -> Self {
        Self::Found(finding)
    }
}

/// Ends the pipeline if there is a `proof`.
fn stop_if_proved(proof: Option<Extent>) -> Result<(), Conclusion> {
    proof.map_or(Ok(()), |extent| Err(Conclusion::Proved(extent)))
}

/// Runs the algorithms that the goal of `grader` asks for.
pub(crate) fn reach_verdict(grader: &Grader) -> Result<Verdict, GradeError> {
    let unpack = |steps: Vec<Vector>| {
        let (mut trace, inputs) = (InputTrace::default(), grader.miter.logic.inputs());
        steps.iter().for_each(|step| trace.push(inputs.iter().map(|&input| step.get(input))));
        trace
    };
    let judge = |extent: Extent| match Coverage(extent) {
        coverage if coverage.is_proved() => Verdict::Pass(coverage),
        coverage => Verdict::Unproved(coverage),
    };
    let verdict = match run_algorithms(grader) {
        Ok(sample) => Ok(judge(sample.into())),
        Err(Conclusion::Proved(extent)) => Ok(judge(extent)),
        Err(Conclusion::Found(Finding::TooLongToReplay)) => {
            let tally = Tally { cut_short: true, checked_outputs: true, ..Tally::default() };
            Ok(judge(Sample::new(Unproved::TooLarge, tally).into()))
        }
        Err(Conclusion::Found(Finding::Spurious(steps))) => {
            Err(GradeError::DoesNotReplay(unpack(steps)))
        }
        Err(Conclusion::Found(Finding::Failure(failure))) => {
            let is_reported = match grader.goal {
                Goal::Verdict | Goal::Sample => true,
                Goal::Glance => grader.miter.graded().is_none(),
                Goal::Proof | Goal::Only(_) => false,
            };
            let is_shortened = is_reported && !has_fixed_runs(grader);
            let Failure { steps, problem, .. } =
                if is_shortened { shorten::shorten(grader, failure) } else { failure };
            Ok(Verdict::Fail(Counterexample { steps: unpack(steps), problem }))
        }
    };
    if grader.cancel.is_cancelled() { Err(GradeError::Cancelled) } else { verdict }
}

/// Whether the stage lists the only runs that count. Two boards get other steps in a world, so they
/// are compared on all.
fn has_fixed_runs(grader: &Grader) -> bool {
    let has_world = grader.stage.is_some_and(|stage| stage.world().is_some());
    grader.miter.logic.sequence().is_some() || has_world && grader.miter.graded().is_some()
}

/// Returns what was sampled, unless some algorithm concludes.
fn run_algorithms(grader: &Grader) -> Result<Sample, Conclusion> {
    let logic = grader.miter.logic;
    if has_fixed_runs(grader) {
        (grader.on_progress)(Algorithm::FixedRuns);
        return Err(Conclusion::Proved(follow_fixed_runs(grader)?));
    }
    match grader.goal {
        Goal::Sample => {
            return Ok(Sample::new(Unproved::NotTried, sample(grader, &Walks::quick(grader))?));
        }
        Goal::Only(algorithm) => return run_alone(grader, algorithm),
        Goal::Verdict | Goal::Proof | Goal::Glance => {}
    }
    let vector_count = Alphabet::of(logic).len();
    let mut is_too_hard = false;
    if vector_count > FEW_VECTORS {
        (grader.on_progress)(Algorithm::Combinational);
        match combinational::prove(grader)? {
            Ok(proof) => return Err(Conclusion::Proved(Extent::Combinational(proof))),
            Err(reason) => is_too_hard = reason == Unproved::OutOfWork,
        }
    }
    let mut has_searched_states = false;
    if vector_count <= SOME_VECTORS {
        has_searched_states = search_states(grader, BRIEF_ROUND_COUNT)?;
    }
    // The other proofs would put the same hard question to the solver.
    if is_too_hard {
        return Ok(match grader.goal {
            Goal::Verdict => take_sample(grader, Unproved::OutOfWork)?,
            _ => Sample::new(Unproved::OutOfWork, sample(grader, &Walks::quick(grader))?),
        });
    }
    run_sequential_algorithms(grader, has_searched_states)
}

/// The algorithms for a board with feedback, or a stage with state.
fn run_sequential_algorithms(
    grader: &Grader,
    has_searched_states: bool,
) -> Result<Sample, Conclusion> {
    let seeks_failure = grader.goal == Goal::Verdict;
    (grader.on_progress)(Algorithm::Induction);
    let symbolic = Symbolic::new(grader.miter);
    let mut induction = Induction::guess(grader, &symbolic, Strength::Equivalences)?;
    let attempt = induction.prove();
    stop_if_proved((attempt == Attempt::Proved).then(|| induction.extent()))?;

    let has_facts = attempt == Attempt::Failed;
    let checked_outputs = induction.may_check_outputs(attempt);
    let relation =
        (has_facts || seeks_failure).then(|| induction.build_relation(attempt).ok()).flatten();
    let relation: Option<&Relation> = relation.as_ref();
    let mut reachability =
        relation.filter(|_| has_facts).map(|relation| Reachability::new(grader, relation));
    let mut long_runs =
        relation.filter(|_| seeks_failure).map(|relation| LongRuns::new(grader, relation));

    run_pdr(grader, reachability.as_mut(), ATTEMPT_BUDGETS[0], checked_outputs)?;
    run_long(grader, long_runs.as_mut(), Persistence::UntilStalled, checked_outputs)?;
    reachability.iter_mut().for_each(Reachability::learn_equivalences);
    run_pdr(grader, reachability.as_mut(), ATTEMPT_BUDGETS[1], checked_outputs)?;
    reachability.iter_mut().for_each(Reachability::learn_control_states);
    run_pdr(grader, reachability.as_mut(), ATTEMPT_BUDGETS[2], checked_outputs)?;
    if seeks_failure && has_facts {
        (grader.on_progress)(Algorithm::BackwardSearch);
        induction.refute()?;
    }
    if !has_searched_states {
        search_states(grader, usize::MAX)?;
    }
    if has_facts {
        (grader.on_progress)(Algorithm::ImplicationInduction);
        let mut stronger = Induction::guess(grader, &symbolic, Strength::Implications)?;
        stop_if_proved((stronger.prove() == Attempt::Proved).then(|| stronger.extent()))?;
    }
    run_long(grader, long_runs.as_mut(), Persistence::UntilBudgetEnds, checked_outputs)?;

    let reason = match (attempt, relation) {
        (Attempt::Failed, _) => Unproved::NotInductive,
        (_, None) if seeks_failure => Unproved::TooLarge,
        _ => Unproved::OutOfWork,
    };
    let mut sample = Sample::new(reason, induction.simulated.clone());
    if seeks_failure {
        sample = take_sample(grader, reason)?;
        // What the induction took comes out of this budget, which bounds the two together.
        let budget = ATTEMPT_BUDGETS[3].saturating_sub(induction.work);
        run_pdr(grader, reachability.as_mut(), budget, checked_outputs)?;
        (grader.on_progress)(Algorithm::BoundedModelChecking);
        relation.map(|relation| check_short_runs(grader, relation)).transpose()?;
    }
    let longest_run = long_runs.map_or(0, |runs| runs.get_longest_run());
    Ok(Sample { unexplained: induction.unexplained(), longest_run, ..sample })
}

/// Runs one algorithm, with no random steps before it that would find the failure first.
fn run_alone(grader: &Grader, algorithm: Algorithm) -> Result<Sample, Conclusion> {
    let symbolic = Symbolic::new(grader.miter);
    let is_strong = algorithm == Algorithm::ImplicationInduction;
    let strength = if is_strong { Strength::Implications } else { Strength::Equivalences };
    let mut induction = Induction::new(grader, &symbolic, strength);
    match algorithm {
        Algorithm::FixedRuns => {}
        Algorithm::Combinational => {
            stop_if_proved(combinational::prove(grader)?.ok().map(Extent::Combinational))?;
        }
        Algorithm::StateSearch => _ = search_states(grader, usize::MAX)?,
        Algorithm::Induction | Algorithm::ImplicationInduction => {
            stop_if_proved((induction.prove() == Attempt::Proved).then(|| induction.extent()))?;
        }
        Algorithm::Pdr
        | Algorithm::SignalCorrespondence
        | Algorithm::ControlStateSearch
        | Algorithm::LongRuns
        | Algorithm::BoundedModelChecking => {
            let attempt = induction.prove();
            let checked_outputs = induction.may_check_outputs(attempt);
            match &induction.build_relation(attempt) {
                Ok(relation) if algorithm == Algorithm::LongRuns => {
                    let mut runs = LongRuns::new(grader, relation);
                    run_long(
                        grader,
                        Some(&mut runs),
                        Persistence::UntilBudgetEnds,
                        checked_outputs,
                    )?;
                }
                Ok(relation) if algorithm == Algorithm::BoundedModelChecking => {
                    check_short_runs(grader, relation)?
                }
                Ok(relation) => {
                    let mut reachability = Reachability::new(grader, relation);
                    match algorithm {
                        Algorithm::SignalCorrespondence => reachability.learn_equivalences(),
                        Algorithm::ControlStateSearch => reachability.learn_control_states(),
                        _ => {}
                    }
                    run_pdr(grader, Some(&mut reachability), ATTEMPT_BUDGETS[3], checked_outputs)?;
                }
                Err(_) => {}
            }
        }
        Algorithm::BackwardSearch => induction.refute()?,
        Algorithm::Sampling => return Ok(take_sample(grader, Unproved::NotTried)?),
    }
    Ok(Sample::new(Unproved::NotTried, Tally::default()))
}

fn follow_fixed_runs(grader: &Grader) -> Result<Extent, Finding> {
    match (grader.miter.logic.sequence(), grader.miter.graded().zip(grader.stage)) {
        (Some(steps), _) => {
            let Replay { passed, checked_outputs, .. } = grader.replay(steps)?;
            Ok(Extent::Sequence { steps: passed, checked_outputs })
        }
        (None, Some((netlist, stage))) => world::grade(grader, netlist, stage),
        (None, None) => unreachable!("the stage has steps or a world"),
    }
}

/// Visits states for at most `max_round_count` rounds. Returns whether more rounds would not help.
fn search_states(grader: &Grader, max_round_count: usize) -> Result<bool, Conclusion> {
    (grader.on_progress)(Algorithm::StateSearch);
    match states::search(grader, max_round_count)? {
        states::Outcome::Proved(proof) => Err(Conclusion::Proved(Extent::States(proof))),
        states::Outcome::OutOfWork => Ok(true),
        states::Outcome::OutOfRounds => Ok(false),
    }
}

fn run_pdr(
    grader: &Grader,
    reachability: Option<&mut Reachability>,
    budget: u64,
    checked_outputs: bool,
) -> Result<(), Conclusion> {
    let Some(reachability) = reachability else { return Ok(()) };
    (grader.on_progress)(Algorithm::Pdr);
    stop_if_proved(reachability.prove(budget)?.then_some(Extent::Invariant { checked_outputs }))
}

fn run_long(
    grader: &Grader,
    runs: Option<&mut LongRuns>,
    persistence: Persistence,
    checked_outputs: bool,
) -> Result<(), Conclusion> {
    let Some(runs) = runs else { return Ok(()) };
    (grader.on_progress)(Algorithm::LongRuns);
    stop_if_proved(runs.search(persistence)?.then_some(Extent::OneRun { checked_outputs }))
}

fn take_sample(grader: &Grader, reason: Unproved) -> Result<Sample, Finding> {
    (grader.on_progress)(Algorithm::Sampling);
    let logic = grader.miter.logic;
    let swept = Sweep::of(logic).map(|sweep| sample(grader, &sweep)).transpose()?;
    let walked = sample(grader, &Walks::full(grader))?;
    let scripted = sample(grader, &Scripts(grader.stage.map_or(&[], Stage::runs)))?;
    let walked = walked + sample(grader, &Walks::long(grader))?;
    Ok(Sample { swept, scripted, ..Sample::new(reason, walked) }.with_gaps(logic))
}
