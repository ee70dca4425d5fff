//! Checks each way of comparing two boards against the oracle.

use std::time::Duration;

use relayc_generator::Definition;
use relayc_grade::{Effort, Equivalence, GradeError, Never, compare, compare_with_algorithm};

use crate::automaton::Automaton;
use crate::cases::Case;
use crate::oracle;
use crate::report::{Report, measure_time};
use crate::schedule::Schedule;

/// Unless `uses_stage`, the boards are compared on every step, and glitches do not count.
pub(crate) fn check_pair(case: Case, uses_stage: bool, schedule: &Schedule, report: &mut Report) {
    let specification = &case.generated.specification;
    let unconstrained = Automaton::from_lane_count(specification.behaviour.count_input_lanes());
    let case = if uses_stage { case } else { Case { automaton: &unconstrained, ..case } };
    let (is_equal, duration) = measure_time(|| oracle::search_states(case.automaton, case.boards));
    let outcome =
        is_equal.map_or("skipped", |is_equal| if is_equal { "equal" } else { "different" });
    report.record_outcome("oracle", outcome, duration);
    let Some(is_equal) = is_equal else { return };

    let (boards, stage) =
        ([case.boards[0], case.boards[1]], uses_stage.then_some(&case.generated.stage));
    let mut check = |subject: String, must_decide: bool, (result, duration): (_, Duration)| {
        match classify_result(case, is_equal, must_decide, result) {
            Ok(outcome) => report.record_outcome(&subject, outcome, duration),
            Err(error) => report.add_disagreement(
                &subject,
                &format!("{error}, with uses_stage = {uses_stage}"),
                &case,
            ),
        }
    };
    for effort in [Effort::Full, Effort::Quick] {
        check(
            format!("compare {effort:?}"),
            effort == Effort::Full,
            measure_time(|| compare(boards, stage, effort, &Never)),
        );
    }
    let has_fixed_runs = uses_stage && matches!(specification.definition, Definition::Steps(_));
    for [algorithm, credited] in
        schedule.select_algorithms(case.get_unique_seed(), is_equal, has_fixed_runs)
    {
        check(
            format!("compare {credited:?}"),
            false,
            measure_time(|| compare_with_algorithm(boards, stage, algorithm)),
        );
    }
}

/// Returns the name under which `result` is counted, or how it disagrees with the oracle.
fn classify_result(
    case: Case,
    is_equal: bool,
    must_decide: bool,
    result: Result<Equivalence, GradeError>,
) -> Result<&'static str, String> {
    match result {
        Ok(Equivalence::Proved) if is_equal => Ok("proved"),
        Ok(Equivalence::Differs(trace)) if !is_equal => {
            let steps = oracle::pack_trace(case.boards[0], &trace);
            let violation = oracle::replay_steps(case.automaton, case.boards, &steps);
            violation.map(|_| "differs").map_err(|error| format!("{error}, in {trace:?}"))
        }
        Ok(Equivalence::Sampled(_)) if !must_decide => {
            Ok(if is_equal { "undecided, equal" } else { "undecided, different" })
        }
        _ => Err(format!("the oracle has is_equal = {is_equal}, and the result is {result:?}")),
    }
}
