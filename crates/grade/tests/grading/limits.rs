//! Cores, cancelling, and boards that would take for ever.

use std::sync::atomic::AtomicBool;

use relayc_board::RelayKind;
use relayc_grade::{Effort, Problem, Verdict, grade};
use relayc_sim::Fault;

use crate::testbench::faults::unprovable;
use crate::testbench::{circuit, stage};
use crate::{expect_unproved, fails, verdict};

#[test]
fn a_verdict_is_the_same_with_any_number_of_threads() {
    let mut wrong = circuit("cpu8");
    let when = wrong.equals(&wrong.outputs[0].clone(), 0xc7);
    wrong.outputs[2][0] = wrong.xor(when, wrong.outputs[2][0]);
    for (circuit, id) in [
        (wrong, "cpu8"),
        (circuit("inc8").looped(), "inc8"),
        (circuit("add8"), "add8"),
        (circuit("ram4"), "ram4"),
    ] {
        let [one, several] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| verdict(&circuit, &stage(id), Effort::Full))
        });
        assert_eq!(one, several);
        assert_eq!(matches!(one, Verdict::Fail(_)), id == "cpu8");
    }
}

#[test]
fn a_cancelled_grading_has_no_verdict() {
    for (id, effort) in [
        ("not", Effort::Full),
        ("alu8", Effort::Full),
        ("cpu8", Effort::Full),
        ("cpu8", Effort::Quick),
    ] {
        assert_eq!(grade(&circuit(id).netlist(), &stage(id), effort, &AtomicBool::new(true)), None);
    }
}

#[test]
fn a_huge_board_that_never_settles_fails() {
    let mut restless = circuit("add8");
    // Rings of all these lengths do not come back into step for a very long time.
    for length in 2..300 {
        let ring = restless.nets(length);
        restless.relay(RelayKind::DefaultOn, ring[length - 1], restless.one, ring[0]);
        for pair in ring.windows(2) {
            restless.relay(RelayKind::DefaultOff, pair[0], restless.one, pair[1]);
        }
    }
    let Verdict::Fail(found) = verdict(&restless, &stage("add8"), Effort::Full) else {
        panic!("it passed");
    };
    assert_eq!(found.steps.to_vec(), [[0, 0, 0]]);
    assert!(matches!(found.problem, Problem::Fault(Fault::OverBudget { .. })));
}

#[test]
fn a_right_board_that_is_too_much_for_the_wide_engine_passes_and_says_so() {
    // Each tick of the wave makes the wide engine look at every driver of `sink`.
    let mut slow = circuit("not");
    let (mut wave, sink) = (slow.one, slow.net());
    for _ in 0..4100 {
        wave = slow.and(wave, slow.one);
        slow.relay(RelayKind::DefaultOff, wave, slow.one, sink);
    }
    let Verdict::Unproved(coverage) = verdict(&slow, &stage("not"), Effort::Full) else {
        panic!("it failed");
    };
    assert!(!coverage.is_proved() && coverage.is_weak() && coverage.steps() > 0);
    assert!(coverage.to_string().ends_with("too much work for more"), "{coverage}");
}

#[test]
fn a_right_board_with_no_loop_is_not_proved_if_a_step_is_over_budget() {
    let mut busy = circuit("inc8");
    let (mut wave, flicker, sink) = (busy.one, busy.net(), busy.net());
    for _ in 0..1000 {
        let later = busy.and(wave, busy.one);
        busy.relay(RelayKind::DefaultOn, later, wave, flicker);
        wave = busy.and(later, busy.one);
    }
    (0..9000).for_each(|_| busy.relay(RelayKind::DefaultOff, flicker, busy.one, sink));
    assert!(busy.netlist().topological_order().is_some());
    assert!(matches!(
        fails(&busy, &stage("inc8")).problem,
        Problem::Fault(Fault::OverBudget { .. })
    ));
}

#[test]
fn a_sample_that_uses_up_its_budget_says_so() {
    let mut heavy = circuit("register8");
    unprovable(&mut heavy);
    let (clock, sink) = (heavy.pin("clk"), heavy.net());
    // Too much for all the episodes together, though not for any one of them.
    (0..200_000).for_each(|_| heavy.relay(RelayKind::DefaultOff, clock, heavy.one, sink));
    let coverage = expect_unproved(&heavy, &stage("register8"));
    assert!(coverage.is_weak() && coverage.steps() < 2_179_072, "{coverage}");
}
