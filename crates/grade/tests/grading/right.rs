use relayc_grade::{Effort, Row, Verdict, truth_table};
use relayc_stage::builtin;

use crate::testbench::faults::unprovable;
use crate::testbench::{circuit, stage};
use crate::{passes, verdict};

#[test]
fn every_stage_is_proved() {
    for id in builtin::pack().ids() {
        let coverage = passes(&circuit(id), &stage(id));
        assert!(coverage.is_proved() && !coverage.is_weak(), "{id}: {coverage}");
    }
}

#[test]
fn coverage_says_what_was_covered() {
    let phrase = |id| passes(&circuit(id), &stage(id)).to_string();
    assert_eq!(phrase("xor"), "every allowed step from all 5 reachable states");
    assert_eq!(
        phrase("add8"),
        "all 131,072 input vectors, each from power-on and after every other"
    );
    let by_induction = "every allowed sequence of steps, by induction";
    assert_eq!(passes(&circuit("add8").looped(), &stage("add8")).to_string(), by_induction);
    assert_eq!(phrase("cpu8"), by_induction);

    let mut cpu = circuit("cpu8");
    unprovable(&mut cpu);
    let phrase = crate::expect_unproved(&cpu, &stage("cpu8")).to_string();
    let start =
        "6,422,528 seeded steps from 131,072 power-ons, and 4 scripted runs, and runs of up to ";
    assert!(phrase.starts_with(start) && phrase.ends_with(" clocks"), "{phrase}");
}

#[test]
fn a_proof_takes_exactly_the_allowed_steps() {
    // Power-on, two states that hold 0 and two that hold 1; and three steps from each.
    assert_eq!(passes(&circuit("sr-latch"), &stage("sr-latch")).steps(), 5 * 3);
}

#[test]
fn a_quick_grading_takes_a_thousand_steps_and_proves_nothing() {
    for id in builtin::pack().ids() {
        let Verdict::Pass(coverage) = verdict(&circuit(id), &stage(id), Effort::Quick) else {
            panic!("{id} failed");
        };
        assert_eq!(coverage.to_string(), "1,000 seeded steps from 25 power-ons");
        assert!(!coverage.is_proved());
    }
}

#[test]
fn an_output_may_be_anything_while_it_does_not_matter() {
    let mut cpu = circuit("cpu8");
    let (write, data) = (cpu.outputs[2][0], cpu.outputs[3].clone());
    cpu.outputs[3] = cpu.select_bus(write, &cpu.bus("m"), &data);
    passes(&cpu, &stage("cpu8"));
}

#[test]
fn only_small_stages_without_state_have_a_truth_table() {
    let rows = truth_table(&stage("switch")).unwrap().rows;
    let row = |inputs: [u8; 2], outputs: [u8; 2]| Row {
        inputs: inputs.into(),
        outputs: outputs.map(Some).into(),
    };
    let expected = [([0, 0], [0, 0]), ([0, 1], [1, 0]), ([1, 0], [0, 0]), ([1, 1], [0, 1])];
    assert_eq!(rows, expected.map(|(inputs, outputs)| row(inputs, outputs)));
    assert_eq!(truth_table(&stage("d-latch")), None);
    assert_eq!(truth_table(&stage("zero8")), None);
}
