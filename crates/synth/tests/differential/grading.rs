//! Checks each way of grading one board against the oracle.

use std::time::Duration;

use relayc_generator::{Definition, EpisodeEnd, Pattern, parse_stage};
use relayc_grade::{
    Algorithm, Counterexample, Effort, Ending, GradeError, GradeOptions, Never, Problem, Unproved,
    Verdict, grade_with_algorithm, prove, try_grade,
};
use relayc_sim::Fault;

use crate::cases::Case;
use crate::oracle::{self, Violation};
use crate::report::{Report, measure_time};
use crate::schedule::Schedule;
use crate::simulator::StepFault;

/// The function that gave a verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caller {
    Grade(Effort),
    Prove,
    Forced(Algorithm),
    Synthesis,
}

/// Returns whether the board is right, or `None` if it has too many states.
pub(crate) fn run_oracle(case: Case) -> Option<bool> {
    match list_failed_episodes(case) {
        Some(episodes) => Some(episodes.is_empty()),
        None => oracle::search_states(case.automaton, case.boards),
    }
}

/// `None` if the stage has no world.
fn list_failed_episodes(case: Case) -> Option<Vec<(Vec<u32>, Violation)>> {
    let specification = &case.generated.specification;
    let Definition::World(world) = &specification.definition else { return None };
    Some(oracle::list_failed_episodes(
        world,
        &specification.behaviour,
        &case.automaton.steady_ports,
        case.boards[0],
    ))
}

/// Checks every grading of the board, and returns the oracle's result.
pub(crate) fn check_board(case: Case, schedule: &Schedule, report: &mut Report) -> Option<bool> {
    let (is_right, duration) = measure_time(|| run_oracle(case));
    let outcome = is_right.map_or("skipped", |is_right| if is_right { "right" } else { "wrong" });
    report.record_outcome("oracle", outcome, duration);
    let (is_right, board, stage) = (is_right?, case.boards[0], &case.generated.stage);

    for effort in [Effort::Full, Effort::Quick] {
        let options = GradeOptions::new(effort, &Never);
        let (result, duration) = measure_time(|| try_grade(board, stage, &options));
        if case.index == (case.seed % 8) as usize {
            let plain_stage = parse_stage(&case.generated.text_without_metadata).unwrap();
            if try_grade(board, &plain_stage, &options) != result {
                report.add_disagreement("metadata", "it changes the verdict", &case);
            }
        }
        check_verdict(case, is_right, Caller::Grade(effort), (result, duration), report);
    }
    check_verdict(
        case,
        is_right,
        Caller::Prove,
        measure_time(|| prove(board, stage, &Never)),
        report,
    );
    let has_fixed_runs = matches!(
        case.generated.specification.definition,
        Definition::Steps(_) | Definition::World(_)
    );
    for [algorithm, credited] in
        schedule.select_algorithms(case.get_unique_seed(), is_right, has_fixed_runs)
    {
        let timed_result = measure_time(|| grade_with_algorithm(board, stage, algorithm));
        check_verdict(case, is_right, Caller::Forced(credited), timed_result, report);
    }
    Some(is_right)
}

pub(crate) fn check_verdict(
    case: Case,
    is_right: bool,
    caller: Caller,
    (result, duration): (Result<Verdict, GradeError>, Duration),
    report: &mut Report,
) {
    let subject = match caller {
        Caller::Grade(effort) => format!("try_grade {effort:?}"),
        Caller::Prove => "prove".to_owned(),
        Caller::Forced(algorithm) => format!("grade {algorithm:?}"),
        Caller::Synthesis => "synthesise".to_owned(),
    };
    let outcome = result.map_err(|error| format!("{error:?}")).and_then(|verdict| {
        if let Verdict::Fail(counterexample) = &verdict {
            let problem = check_counterexample(case, counterexample)
                .map_err(|error| format!("{error}, in {counterexample:?}"))?;
            report.record_outcome("counterexample", problem, Duration::ZERO);
        }
        classify_verdict(case, is_right, caller, &verdict).ok_or_else(|| {
            format!("the oracle has is_right = {is_right}, and the verdict is {verdict:?}")
        })
    });
    match outcome {
        Ok(outcome) => report.record_outcome(&subject, outcome, duration),
        Err(error) => report.add_disagreement(&subject, &error, &case),
    }
}

/// Returns the name under which `verdict` is counted, or `None` if `caller` must not give it.
fn classify_verdict(
    case: Case,
    is_right: bool,
    caller: Caller,
    verdict: &Verdict,
) -> Option<&'static str> {
    let (coverage, is_pass) = match verdict {
        Verdict::Fail(_) => return (!is_right).then_some("failed"),
        Verdict::Pass(coverage) => (coverage, true),
        Verdict::Unproved(coverage) => (coverage, false),
    };
    let is_full = matches!(caller, Caller::Grade(Effort::Full) | Caller::Synthesis);
    let allows_sampled = caller == Caller::Grade(Effort::Quick)
        || is_full && case.generated.specification.allows_sampled;
    let has_world = matches!(case.generated.specification.definition, Definition::World(_));
    let checks_outputs = has_world || case.automaton.checks_outputs();
    match coverage.unproved() {
        None => (is_pass && is_right).then_some(if checks_outputs {
            "proved"
        } else {
            "proved vacuously"
        }),
        Some(_) if is_pass != allows_sampled => None,
        Some(Unproved::NoOutputChecked) => {
            (is_right && !checks_outputs).then_some("no output checked")
        }
        Some(_) if is_full => None,
        Some(_) => Some(if is_right { "undecided, right" } else { "undecided, wrong" }),
    }
}

/// Replays `counterexample` on the oracle, and returns the name of its problem if that is confirmed.
fn check_counterexample(
    case: Case,
    counterexample: &Counterexample,
) -> Result<&'static str, String> {
    let steps = oracle::pack_trace(case.boards[0], &counterexample.steps);
    let violations = match list_failed_episodes(case) {
        Some(episodes) => episodes
            .into_iter()
            .filter(|episode| episode.0 == steps)
            .map(|episode| episode.1)
            .collect(),
        None => vec![oracle::replay_steps(case.automaton, case.boards, &steps)?],
    };
    let confirm = |&violation| confirm_problem(case, &counterexample.problem, violation);
    violations.iter().find_map(confirm).ok_or_else(|| format!("the oracle finds {violations:?}"))
}

/// Returns the name of `problem` if it describes `violation`.
fn confirm_problem(case: Case, problem: &Problem, violation: Violation) -> Option<&'static str> {
    match (problem, violation) {
        (Problem::Fault(Fault::Short { .. }), Violation::Fault(StepFault::Short)) => Some("Short"),
        (Problem::Fault(Fault::Oscillation { .. }), Violation::Fault(StepFault::Oscillation)) => {
            Some("Oscillation")
        }
        (Problem::Fault(Fault::TooSlow { .. }), Violation::Fault(StepFault::TooSlow)) => {
            Some("TooSlow")
        }
        (Problem::Glitch(glitch), Violation::Outputs(response, _)) => {
            let (_, mask) =
                case.automaton.steady_ports.iter().find(|(port, _)| *port == glitch.output)?;
            (response.glitch_mask & mask != 0).then_some("Glitch")
        }
        (Problem::WrongOutput { expected, actual, .. }, Violation::Outputs(response, pattern)) => {
            let widths = Vec::from_iter(case.boards[0].outputs().map(|pin| pin.nets.len()));
            let care_masks = expected
                .iter()
                .zip(&widths)
                .map(|(value, width)| value.map_or(0, |_| u8::MAX >> (8 - width)));
            let reported = Pattern {
                value: oracle::pack_ports(&widths, expected.iter().map(|value| value.unwrap_or(0))),
                care_mask: oracle::pack_ports(&widths, care_masks),
            };
            let is_confirmed = !pattern.matches(response.outputs)
                && reported == Pattern { value: pattern.value & pattern.care_mask, ..pattern }
                && oracle::pack_ports(&widths, actual.iter().copied()) == response.outputs;
            is_confirmed.then_some("WrongOutput")
        }
        (Problem::MissedGoal(episode), Violation::MissedGoal(end)) => {
            match (&episode.ending, end) {
                (Ending::Crash(_), EpisodeEnd::Crash) => Some("Crash"),
                (Ending::OutOfTurns, EpisodeEnd::OutOfTurns) => Some("OutOfTurns"),
                _ => None,
            }
        }
        _ => None,
    }
}
