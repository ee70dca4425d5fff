//! Checks every verdict on random stages and boards against an independent search of all states.
//!
//! ```sh
//! RELAYC_DIFFERENTIAL_CASES=100000 cargo test -p relayc-synth --test differential -- --nocapture
//! ```
//!
//! A case is a board, or a pair of boards, with a stage. Each seed gives one stage and its cases.
//! `RELAYC_DIFFERENTIAL_SEED` is the first seed, and the others count up from it.

mod abc;
mod automaton;
mod cases;
mod comparison;
mod coverage;
mod designs;
mod grading;
mod mutation;
mod oracle;
mod report;
mod schedule;
mod simulator;

use std::ops::Range;

use relayc_grade::{Algorithm, parallel};

use crate::cases::{CASES_PER_SEED, run_seed};
use crate::report::Report;
use crate::schedule::Schedule;

const DEFAULT_CASE_COUNT: u64 = 3_000;
/// The number of seeds in one parallel job, which share one ABC process.
const SEEDS_PER_BATCH: usize = 25;

fn read_number(variable: &str) -> Option<u64> {
    let text = std::env::var(variable).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} must be a number, not {text:?}")))
}

fn list_seeds(first_seed: u64, case_count: u64) -> Range<u64> {
    first_seed..first_seed + case_count.div_ceil(CASES_PER_SEED as u64)
}

#[test]
fn verdicts_agree_with_the_oracle() {
    let case_count = read_number("RELAYC_DIFFERENTIAL_CASES").unwrap_or(DEFAULT_CASE_COUNT);
    let seeds = Vec::from_iter(list_seeds(
        read_number("RELAYC_DIFFERENTIAL_SEED").unwrap_or(0),
        case_count,
    ));
    let (schedule, has_abc) = (Schedule::calibrate(), abc::is_installed());
    let reports = parallel::map(seeds.chunks(SEEDS_PER_BATCH).collect(), |batch| {
        let mut report = Report::default();
        let abc_jobs =
            Vec::from_iter(batch.iter().flat_map(|&seed| run_seed(seed, &schedule, &mut report)));
        if has_abc {
            abc::check_batch(&abc_jobs, &mut report);
        }
        report
    });
    let report = reports.into_iter().fold(Report::default(), Report::merge);
    println!("{report}");
    assert_eq!(report.count_disagreements(), 0, "verdicts disagree with the oracle");

    // A shorter run is for reproducing one seed, and has too few cases for these minimums.
    if case_count >= DEFAULT_CASE_COUNT {
        let assert_share = |subject: &str, outcomes: &[&str], divisor: u64| {
            let count: u64 =
                outcomes.iter().map(|outcome| report.get_count(subject, outcome)).sum();
            assert!(count >= case_count / divisor, "{subject} has only {count} of {outcomes:?}");
        };
        assert_share("oracle", &["right"], 5);
        assert_share("oracle", &["wrong"], 5);
        for &algorithm in Algorithm::ALL {
            assert_share(&format!("grade {algorithm:?}"), &["proved", "failed"], 100);
            // This one applies only to a board and its stage.
            if algorithm != Algorithm::Combinational {
                assert_share(&format!("compare {algorithm:?}"), &["proved", "differs"], 500);
            }
            if schedule.can_prove(algorithm) {
                assert_share(&format!("grade {algorithm:?}"), &["proved"], 100);
            }
        }
        for problem in
            ["WrongOutput", "Glitch", "Short", "Oscillation", "TooSlow", "Crash", "OutOfTurns"]
        {
            assert_share("counterexample", &[problem], DEFAULT_CASE_COUNT);
        }
        if has_abc {
            assert_share("ABC", &["proved"], 200);
            assert_share("ABC", &["failed"], 200);
        }
    }
}
