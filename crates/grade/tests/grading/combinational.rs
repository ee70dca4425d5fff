//! The proof for boards with no loop. What it finds, no sample would.

use relayc_board::RelayKind::{DefaultOff, DefaultOn};
use relayc_grade::{Effort, Problem, Rng, Verdict};
use relayc_sim::{Fault, NetId};

use crate::testbench::faults::{delayed, inputs_are, short, spoil};
use crate::testbench::{Circuit, circuit, stage};
use crate::{fails, parse, passes, verdict};

/// Is 1 for a tick, on the way from one value of `a` and `b` to another.
fn between(circuit: &mut Circuit, [from, to]: [[u32; 2]; 2]) -> NetId {
    // Both are decoded in the same order, and so at the same speed.
    let [was, is] = [from, to].map(|[a, b]| {
        let lanes = [circuit.bus("a"), circuit.bus("b")].concat();
        let in_step = (0..).zip(lanes).map(|(ticks, lane)| delayed(circuit, lane, ticks));
        let in_step: Vec<NetId> = in_step.collect();
        circuit.equals(&in_step, b << 8 | a)
    });
    let was = delayed(circuit, was, 1);
    circuit.and(was, is)
}

/// Shorts while `when` is 1 and `a` is even. On the lane itself, that would make a loop.
fn short_a_copy(circuit: &mut Circuit, when: NetId) {
    let copy = delayed(circuit, circuit.bus("a")[0], 1);
    short(circuit, when, copy);
    assert!(circuit.netlist().topological_order().is_some());
}

#[test]
fn one_wrong_vector_is_found_wherever_it_lies() {
    for vector in [[0, 0, 0], [0xff, 0xff, 1], [0x93, 0x2e, 1], [0, 0x80, 0]] {
        let mut adder = circuit("add8");
        let when = inputs_are(&mut adder, &[("a", vector[0]), ("b", vector[1]), ("ci", vector[2])]);
        spoil(&mut adder, when);
        assert_eq!(fails(&adder, &stage("add8")).steps.to_vec(), [vector.map(|it| it as u8)]);
    }
}

#[test]
fn a_short_on_one_pair_of_vectors_is_found() {
    let mut subtractor = circuit("sub8");
    let when = between(&mut subtractor, [[0x6b, 0xd3], [0x14, 0x59]]);
    short_a_copy(&mut subtractor, when);
    let found = fails(&subtractor, &stage("sub8"));
    assert_eq!(found.steps.to_vec(), [[0x6b, 0xd3], [0x14, 0x59]]);
    assert!(matches!(found.problem, Problem::Fault(Fault::Short { .. })));
}

#[test]
fn a_short_from_power_on_only_is_found() {
    let mut subtractor = circuit("sub8");
    let (one, when) = (subtractor.one, inputs_are(&mut subtractor, &[("a", 0x6a), ("b", 0xd3)]));
    let warmed_up = delayed(&mut subtractor, one, 40);
    let when = subtractor.select(warmed_up, when, subtractor.nothing);
    short_a_copy(&mut subtractor, when);
    assert_eq!(fails(&subtractor, &stage("sub8")).steps.to_vec(), [[0x6a, 0xd3]]);
}

#[test]
fn a_short_that_needs_a_forbidden_vector_at_either_end_is_no_fault() {
    for (rule, is_right) in [("a != 0x6b", true), ("b != 0x59", true), ("a != 0x59", false)] {
        let stage = parse(&format!(
            "inputs = ['a[8]', 'b[8]']\noutputs = ['out[8]']\nbehaviour = \"out = a\\nallow {rule}\""
        ));
        let mut copier = Circuit::new(&stage);
        copier.outputs = vec![copier.bus("a")];
        let when = between(&mut copier, [[0x6b, 0xd3], [0x14, 0x59]]);
        short_a_copy(&mut copier, when);
        match is_right {
            true => assert_eq!(passes(&copier, &stage).steps(), 255 * 256),
            false => assert_eq!(fails(&copier, &stage).steps.len(), 2),
        }
    }
}

#[test]
fn a_stage_too_wide_to_sweep_is_left_to_the_solver() {
    let stage = parse(
        "inputs = ['a[8]', 'b[8]', 'c[8]', 'd[8]']\noutputs = ['open']\nbehaviour = 'open = {a, b, c, d} == 0x3b9d6e47'",
    );
    let mut lock = Circuit::new(&stage);
    lock.outputs = vec![vec![lock.nothing]];
    assert_eq!(fails(&lock, &stage).steps.to_vec(), [[0x3b, 0x9d, 0x6e, 0x47]]);
    lock.outputs =
        vec![vec![inputs_are(&mut lock, &[("a", 0x3b), ("b", 0x9d), ("c", 0x6e), ("d", 0x47)])]];
    assert!(passes(&lock, &stage).is_proved());
}

#[test]
fn it_agrees_with_the_search_of_every_state_on_random_netlists() {
    let stage =
        parse("inputs = ['a', 'b', 'c', 'd', 'e', 'f']\noutputs = ['out']\nbehaviour = 'out = a'");
    let (mut rng, mut seen) = (Rng::new(1), [0; 3]);
    for _ in 0..1500 {
        let mut circuit = Circuit::new(&stage);
        circuit.outputs = vec![circuit.bus("a")];
        let mut nets = vec![circuit.one, circuit.pin("a"), circuit.pin("b"), circuit.pin("f")];
        for _ in 0..2 + rng.below(4) {
            let (output, mut coil) = (circuit.net(), rng.pick(&nets));
            for _ in 0..1 + rng.below(2) {
                circuit.relay(rng.pick(&[DefaultOn, DefaultOff]), coil, rng.pick(&nets), output);
                coil = if rng.chance(128) { coil } else { rng.pick(&nets) };
            }
            nets.push(output);
        }
        let fewest_steps = |circuit: &Circuit, phrase| match verdict(circuit, &stage, Effort::Full)
        {
            Verdict::Pass(coverage) if coverage.to_string().contains(phrase) => 0,
            _ => fails(circuit, &stage).steps.len(),
        };
        let steps = fewest_steps(&circuit, "all 64 input vectors");
        assert_eq!(steps, fewest_steps(&circuit.looped(), "reachable states"));
        seen[steps] += 1;
    }
    assert!(seen.iter().all(|&count| count > 10), "the netlists are too alike: {seen:?}");
}

#[test]
fn a_wide_table_is_proved_row_by_row() {
    let rows = (1..=600)
        .map(|it| format!("{{ a = {0}, b = {1}, c = 7, d = 0, out = {0} }},", it % 256, it / 256));
    let stage = parse(&format!(
        "inputs = ['a[8]', 'b[8]', 'c[8]', 'd[8]']\noutputs = ['out[8]']\nvectors = [{}]",
        String::from_iter(rows)
    ));
    let mut copier = Circuit::new(&stage);
    copier.outputs = vec![copier.bus("a")];
    let coverage = passes(&copier, &stage);
    assert!(coverage.is_proved() && coverage.steps() == 600, "{coverage}");
    let when = inputs_are(&mut copier, &[("a", 80), ("b", 2)]);
    spoil(&mut copier, when);
    assert_eq!(fails(&copier, &stage).steps.to_vec(), [[80, 2, 7, 0]]);
}
