//! Holds PDR to a search of all states, on small random transition systems.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Aig, Never, Step, Variable};

const LATCH_COUNT: usize = 7;
const INPUT_COUNT: usize = 2;

type Operand = (u8, bool);

fn build_system(gates: &[(u8, [Operand; 3])], roots: &[Operand]) -> TransitionSystem {
    let mut aig = Aig::default();
    let latches = (0..LATCH_COUNT as u32).map(Variable::StoredBefore);
    let variables = latches.chain((0..INPUT_COUNT as u32).map(Variable::Input));
    let mut nodes: Vec<Lit> = variables.map(|variable| aig.variable(variable)).collect();
    let pick = |nodes: &[Lit], (index, is_inverted): Operand| {
        nodes[usize::from(index) % nodes.len()].inverted_if(is_inverted)
    };
    for &(kind, operands) in gates {
        let [a, b, c] = operands.map(|operand| pick(&nodes, operand));
        nodes.push([aig.and(a, b), aig.xor(a, b), aig.select(a, b, c)][usize::from(kind)]);
    }
    let (next_state, rest) = roots.split_at(LATCH_COUNT);
    let is_enabled = aig.any(rest[..3].iter().map(|&operand| pick(&nodes, operand)));
    let bad_state = rest[3..].iter().map(|&operand| pick(&nodes[..LATCH_COUNT], operand));
    let is_bad = aig.all(bad_state.chain([is_enabled]));
    let next_state = next_state.iter().map(|&operand| pick(&nodes, operand)).collect();
    let step = Step { next_state, is_enabled, is_bad };
    TransitionSystem { aig, input_count: INPUT_COUNT, step, invariants: Vec::new() }
}

/// The next state and whether the step is bad, or `None` if it is not enabled.
fn take_step(system: &TransitionSystem, state: u64, inputs: Vector) -> Option<(u64, bool)> {
    let values = system.aig.evaluate(|lit| match system.aig.node(lit) {
        crate::Node::Variable(Variable::Input(lane)) => inputs.lane(lane as usize),
        crate::Node::Variable(Variable::StoredBefore(latch)) => state >> latch & 1 == 1,
        _ => unreachable!(),
    });
    let read = |lit: Lit| values[lit.node()] != lit.is_inverted();
    let next =
        system.step.next_state.iter().rfold(0, |bits, &lit| bits << 1 | u64::from(read(lit)));
    read(system.step.is_enabled).then_some((next, read(system.step.is_bad)))
}

fn is_safe(system: &TransitionSystem) -> bool {
    let (mut states, mut index) = (vec![0], 0);
    while let Some(&state) = states.get(index) {
        for inputs in 0..1 << INPUT_COUNT {
            match take_step(system, state, Vector(inputs)) {
                Some((_, true)) => return false,
                Some((next, false)) if !states.contains(&next) => states.push(next),
                _ => {}
            }
        }
        index += 1;
    }
    true
}

fn ends_in_bad_step(system: &TransitionSystem, steps: &[Vector]) -> bool {
    let run = |(state, _), &inputs| take_step(system, state, inputs);
    matches!(steps.iter().try_fold((0, false), run), Some((_, true)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pdr_agrees_with_explicit_search(
        gates in prop::collection::vec((0..3_u8, any::<[Operand; 3]>()), 1..30),
        roots in any::<[Operand; LATCH_COUNT + 7]>(),
        sample_inputs in prop::collection::vec(any::<bool>(), 0..3),
        learns_equivalences: bool,
        learns_subsystems: bool,
    ) {
        let system = build_system(&gates, &roots);
        let budget = crate::Budget { work: u64::MAX, cancel: &Never as &dyn Cancel };
        if let Some(steps) = system.find_shortest_violation(6, budget) {
            prop_assert!(ends_in_bad_step(&system, &steps));
        }
        let update_inputs = |index, inputs: &mut [u64]| inputs.fill(u64::from(sample_inputs[index]));
        let samples = ReachableStates::simulate(&system, sample_inputs.len(), update_inputs);
        let mut pdr = Pdr::new(&system, samples, &Never);
        if learns_equivalences {
            let latch = system.aig.find(Variable::StoredBefore(0)).unwrap();
            pdr.learn_equivalences(&[latch], EquivalenceScope::Gates, u64::MAX);
        }
        if learns_subsystems {
            pdr.learn_subsystem_states(u64::MAX);
        }
        // Small budgets make the search stop and resume.
        let mut results = (12..40).map(|exponent| pdr.run(1 << exponent));
        match results.find(|result| *result != Safety::Unknown) {
            Some(Safety::Proved) => prop_assert!(is_safe(&system)),
            Some(Safety::Violated(steps)) => prop_assert!(ends_in_bad_step(&system, &steps)),
            other => prop_assert!(false, "{other:?}"),
        }
    }
}

#[test]
fn certificate_check_rejects_each_kind_of_invalid_invariant() {
    // Latch 0 holds its value, latch 1 copies it, and a step is bad while latch 1 is set.
    let mut aig = Aig::default();
    let [first, second] = [0, 1].map(|latch| aig.variable(Variable::StoredBefore(latch)));
    let step = Step { next_state: vec![first, first], is_enabled: Lit::ONE, is_bad: second };
    let system = TransitionSystem { aig, input_count: 0, step, invariants: Vec::new() };
    let check = |blocked: &[(usize, bool)]| {
        let cubes =
            Vec::from_iter(blocked.iter().map(|&(latch, value)| vec![LatchLit::new(latch, value)]));
        certificate::is_safe_invariant(&system, &cubes, &mut 1_000_000, &Never).unwrap()
    };
    assert!(check(&[(0, true), (1, true)]));
    assert!(!check(&[(0, true)]), "it allows a bad step");
    assert!(!check(&[(1, true)]), "it is not inductive");
    assert!(!check(&[(0, true), (0, false)]), "it excludes the initial state");
}
