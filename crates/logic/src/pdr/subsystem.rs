//! Enumerates the reachable states of closed subsystems: latches that depend only on each other and
//! on a few inputs, such as the counters that control a data path.
//!
//! That a decimal counter or a shift register with feedback follows a binary counter takes a lemma
//! for nearly every count. Listing the counts is far quicker.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::OutOfWork;
use super::samples::get_run_bits;
use crate::{Aig, Cancel, Cone, Lit, Node, TransitionSystem, Variable, Word};

/// The most input lanes of a subsystem, so that all their values fit the runs of a `u64`.
const MAX_INPUT_COUNT: u32 = 6;
/// The fewest latches that depend on all the inputs of a subsystem.
const MIN_OWN_LATCH_COUNT: usize = 3;
/// The most latches of a subsystem, so that a state fits a `u128`.
const MAX_LATCH_COUNT: usize = 128;
/// The most states of all subsystems together, since each may become gates for the solver.
const MAX_STATE_COUNT: usize = 20_000;

/// Adds to the invariants of `system` that each closed subsystem is in one of its reachable states.
/// Those with the fewest inputs come first, for as long as `work` lasts.
pub(super) fn add_subsystem_invariants(
    system: &mut TransitionSystem,
    work: &mut u64,
    cancel: &dyn Cancel,
) -> Result<(), OutOfWork> {
    let supports = find_input_supports(system, work)?;
    let latch_supports =
        Vec::from_iter(system.step.next_state.iter().map(|next| supports[next.node()]));
    let mut input_masks = latch_supports.clone();
    input_masks.retain(|mask| mask.count_ones() <= MAX_INPUT_COUNT);
    input_masks.sort_unstable_by_key(|&mask| (mask.count_ones(), mask));
    // A bit of the data path has a mask to itself, and would only multiply the states of its control.
    let groups =
        input_masks.chunk_by(|a, b| a == b).filter(|group| group.len() >= MIN_OWN_LATCH_COUNT);

    let mut states_left = MAX_STATE_COUNT;
    for mask in groups.map(|group| group[0]) {
        let is_inside = |&latch: &usize| latch_supports[latch] & !mask == 0;
        let latches: Vec<usize> = (0..system.latch_count()).filter(is_inside).collect();
        if latches.len() > MAX_LATCH_COUNT {
            continue;
        }
        // Taking steps that are not enabled only adds states.
        let is_enabled = system.step.is_enabled;
        let is_enabled =
            if supports[is_enabled.node()] & !mask == 0 { is_enabled } else { Lit::ONE };
        let roots = [is_enabled]
            .into_iter()
            .chain(latches.iter().map(|&latch| system.step.next_state[latch]));
        let cone = Cone::new(&system.aig, roots).precompile();
        let mut states = enumerate_states(&cone, &latches, mask, states_left, work, cancel)?;
        states_left -= states.len();
        states.sort_unstable();
        let variables =
            latches.iter().map(|&latch| system.aig.variable(Variable::StoredBefore(latch as u32)));
        let variables: Vec<Lit> = variables.collect();
        let is_reachable = build_membership(&mut system.aig, &variables, &states);
        system.invariants.push(vec![is_reachable]);
    }
    Ok(())
}

/// For each node, the mask of input lanes on which it depends, in this step or through any latch.
fn find_input_supports(system: &TransitionSystem, work: &mut u64) -> Result<Vec<u64>, OutOfWork> {
    let mut supports = vec![0_u64; system.aig.node_count()];
    loop {
        *work = work.checked_sub(supports.len() as u64).ok_or(OutOfWork)?;
        let mut has_grown = false;
        for index in 0..supports.len() {
            let support = match system.aig.node(Lit::of_node(index)) {
                Node::Variable(Variable::Input(lane)) => 1 << lane,
                Node::Variable(Variable::StoredBefore(latch)) => {
                    supports[system.step.next_state[latch as usize].node()]
                }
                node => {
                    node.operands().iter().fold(0, |mask, operand| mask | supports[operand.node()])
                }
            };
            has_grown |= std::mem::replace(&mut supports[index], support) != support;
        }
        if !has_grown {
            return Ok(supports);
        }
    }
}

/// Breadth-first search over `latches`, each of which is a bit of a state. The roots of `cone` are
/// whether a step is enabled, and then their next values.
fn enumerate_states(
    cone: &Cone,
    latches: &[usize],
    input_mask: u64,
    max_state_count: usize,
    work: &mut u64,
    cancel: &dyn Cancel,
) -> Result<Vec<u128>, OutOfWork> {
    let vector_count = 1 << input_mask.count_ones();
    let state_work = (cone.gate_count() + vector_count * latches.len()) as u64 / 4;
    let mut states = IndexSet::<u128, FxBuildHasher>::from_iter([0]);
    let (mut index, mut scratch, mut roots) = (0, Vec::new(), Vec::new());
    while let Some(&state) = states.get_index(index) {
        *work = work.checked_sub(state_work).ok_or(OutOfWork)?;
        if states.len() > max_state_count || cancel.is_cancelled() {
            return Err(OutOfWork);
        }
        roots.clear();
        roots.extend(cone.run(&mut scratch, |variable| match variable {
            Variable::Input(lane) => {
                Word::counting(0, (input_mask & ((1 << lane) - 1)).count_ones() as usize).0[0]
            }
            Variable::StoredBefore(latch) => {
                let bit =
                    latches.binary_search(&(latch as usize)).expect("the subsystem is closed");
                (state >> bit & 1).wrapping_neg() as u64
            }
            _ => unreachable!("a step reads only latches and inputs"),
        }));
        for run in (0..vector_count).filter(|run| roots[0] >> run & 1 == 1) {
            let halves = roots[1..].chunks(u64::BITS as usize).map(|half| get_run_bits(half, run));
            states.insert(halves.rfold(0, |bits, half| bits << u64::BITS | u128::from(half)));
        }
        index += 1;
    }
    Ok(states.into_iter().collect())
}

/// A decision diagram that is 1 when `variables`, the first as the lowest bit, spell one of `states`.
/// Those are sorted, and agree in all higher bits.
fn build_membership(aig: &mut Aig, variables: &[Lit], states: &[u128]) -> Lit {
    let Some((&top, rest)) = variables.split_last().filter(|_| !states.is_empty()) else {
        return Lit::constant(!states.is_empty());
    };
    let (zeros, ones) =
        states.split_at(states.partition_point(|state| state >> rest.len() & 1 == 0));
    let [then, otherwise] = [ones, zeros].map(|states| build_membership(aig, rest, states));
    aig.select(top, then, otherwise)
}
