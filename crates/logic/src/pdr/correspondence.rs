//! Signal correspondence: finds gates over the latches that are equal in every reachable state.
//!
//! A lemma of PDR is a clause over latches, so it takes exponentially many to say that one register
//! is the sum of two others, as after retiming. Here that is one equivalence for each bit.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{OutOfWork, ReachableStates};
use crate::cone::read;
use crate::{Aig, AigSolver, Cancel, Cone, Lit, Node, TransitionSystem, Variable};

/// After this query the solver is rebuilt, without the gates of the classes that have been split.
const MAX_QUERY_INDEX: u32 = 40;

/// The members of the class of a condition that is believed never to be 1.
const UNREACHABLE: [Lit; 2] = [Lit::ZERO, Lit::ONE];

/// The signals among which equivalences are sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EquivalenceScope {
    /// The latches and the constants.
    Latches,
    /// Also every gate that reads only latches.
    Gates,
}

/// Literals that are believed to be equal in every reachable state in which `condition` is 1.
struct Class {
    condition: Lit,
    members: Vec<Lit>,
}

/// Returns clauses over the gates of `system` that hold in every state that is reached without a bad
/// step. Each says that two gates are equal while one of `conditions` is 1.
///
/// The `conditions` read only latches, and are 0 in the initial state.
pub(super) fn find_equivalences(
    system: &TransitionSystem,
    samples: &ReachableStates,
    conditions: &[Lit],
    scope: EquivalenceScope,
    work: &mut u64,
    cancel: &dyn Cancel,
) -> Result<Vec<Vec<Lit>>, OutOfWork> {
    let mut candidates = list_state_nodes(&system.aig);
    if scope == EquivalenceScope::Latches {
        candidates.retain(|&lit| system.aig.node(lit).operands().is_empty());
    }
    let mut nodes =
        Vec::from_iter(candidates.iter().chain(conditions).map(|lit| Lit::of_node(lit.node())));
    nodes.sort_unstable();
    nodes.dedup();
    let cone = Cone::new(&system.aig, nodes.iter().copied());
    let sampling_work = cone.gate_count() * samples.get_word_count() * (1 + conditions.len());
    *work = work.checked_sub(sampling_work as u64).ok_or(OutOfWork)?;

    // For each candidate node, its values in the samples, and its literal after a step.
    let mut signatures = vec![Vec::new(); system.aig.node_count()];
    let mut scratch = Vec::new();
    for word in 0..samples.get_word_count() {
        let values = cone.run(&mut scratch, |variable| samples.read_word(variable, word));
        nodes.iter().zip(values).for_each(|(lit, value)| signatures[lit.node()].push(value));
    }
    let mut aig = system.aig.clone();
    let read_next =
        |variable| TransitionSystem::read_variable(variable, &system.step.next_state, &[]);
    let mut next_literals = vec![Lit::ZERO; system.aig.node_count()];
    for (lit, next) in nodes.iter().zip(cone.copy_to(&mut aig, read_next)) {
        next_literals[lit.node()] = next;
    }
    let get_next = |lit: Lit| next_literals[lit.node()].inverted_if(lit.is_inverted());

    let mut classes: Vec<Class> = conditions
        .iter()
        .flat_map(|&condition| guess_classes(&candidates, &signatures, condition))
        .collect();
    loop {
        // The last round refines nothing, so it is the check of the result by a fresh solver.
        let mut solver = AigSolver::new(cancel);
        let is_right = [vec![system.step.is_enabled], vec![!system.step.is_bad]];
        system
            .invariants
            .iter()
            .chain(&is_right)
            .for_each(|clause| solver.add_clause(&aig, clause));
        for query in 0.. {
            let activation = aig.variable(Variable::Stored(query));
            let mut assumptions = list_violations(&mut aig, &classes, |lit| lit);
            assumptions.iter_mut().for_each(|violation| *violation = !*violation);
            assumptions.push(activation);
            let mut violations = list_violations(&mut aig, &classes, get_next);
            violations.push(!activation);
            *work = work.saturating_sub((8 * violations.len() + aig.node_count()) as u64);
            solver.add_clause(&aig, &violations);
            match (solver.solve(&aig, &assumptions, work).ok_or(OutOfWork)?, query) {
                (false, 0) => return Ok(list_clauses(&classes)),
                (false, _) | (true, MAX_QUERY_INDEX) => break,
                (true, _) => {}
            }
            let values = aig.evaluate(|variable| solver.value(variable));
            classes = split_classes(classes, &candidates, |lit| read(&values, get_next(lit)));
            solver.add_clause(&aig, &[!activation]);
        }
    }
}

/// A literal for each member of `classes` that is 1 where it differs from the first, in the state
/// whose literals `translate` gives.
fn list_violations(aig: &mut Aig, classes: &[Class], translate: impl Fn(Lit) -> Lit) -> Vec<Lit> {
    let mut violations = Vec::new();
    for Class { condition, members } in classes {
        for &member in &members[1..] {
            let differs = aig.xor(translate(members[0]), translate(member));
            violations.push(aig.and(translate(*condition), differs));
        }
    }
    violations
}

/// The constant 0, the latches, and the gates that read nothing else.
fn list_state_nodes(aig: &Aig) -> Vec<Lit> {
    let mut is_state: Vec<bool> = Vec::with_capacity(aig.node_count());
    for index in 0..aig.node_count() {
        is_state.push(match aig.node(Lit::of_node(index)) {
            Node::Variable(variable) => matches!(variable, Variable::StoredBefore(_)),
            node => node.operands().iter().all(|operand| is_state[operand.node()]),
        });
    }
    (0..is_state.len()).filter(|&index| is_state[index]).map(Lit::of_node).collect()
}

/// Groups the `candidates` that are equal or opposite in every sample in which `condition` is 1.
fn guess_classes(candidates: &[Lit], signatures: &[Vec<u64>], condition: Lit) -> Vec<Class> {
    let get_words = |lit: Lit| {
        let inversion = u64::from(lit.is_inverted()).wrapping_neg();
        signatures[lit.node()].iter().map(move |word| word ^ inversion)
    };
    let mask: Vec<u64> = get_words(condition).collect();
    let Some(first_word) = mask.iter().position(|&word| word != 0) else {
        return vec![Class { condition, members: UNREACHABLE.to_vec() }];
    };
    let mut groups = IndexMap::<Vec<u64>, Vec<Lit>, FxBuildHasher>::default();
    for &candidate in candidates {
        let first_value =
            signatures[candidate.node()][first_word] & mask[first_word].isolate_lowest_one();
        let member = candidate.inverted_if(first_value != 0);
        let key = get_words(member).zip(&mask).map(|(word, mask)| word & mask);
        groups.entry(key.collect()).or_default().push(member);
    }
    groups
        .into_values()
        .filter(|members| members.len() > 1)
        .map(|members| Class { condition, members })
        .collect()
}

/// Separates the members that differ in one state, in which `get_value` gives each literal.
fn split_classes(
    classes: Vec<Class>,
    candidates: &[Lit],
    get_value: impl Fn(Lit) -> bool,
) -> Vec<Class> {
    let parts = classes.into_iter().flat_map(|Class { condition, mut members }| {
        if members == UNREACHABLE && get_value(condition) {
            members = candidates.iter().map(|&lit| lit.inverted_if(get_value(lit))).collect();
        }
        let (ones, rest) =
            members.into_iter().partition(|&member| get_value(condition) && get_value(member));
        [rest, ones].map(|members| Class { condition, members })
    });
    parts.filter(|class| class.members.len() > 1).collect()
}

fn list_clauses(classes: &[Class]) -> Vec<Vec<Lit>> {
    let mut clauses = Vec::new();
    for &Class { condition, ref members } in classes {
        for &member in &members[1..] {
            clauses.push(vec![!condition, members[0], !member]);
            clauses.push(vec![!condition, !members[0], member]);
        }
    }
    clauses
}
