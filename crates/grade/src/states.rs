//! Explicit-state model checking: every allowed step, from every state that can be reached.
//!
//! The search is breadth first, so the first failure that it meets has the fewest steps possible.
//! A transition is a state and a vector. They are numbered, so the queue is just a count:
//! transition `t` tries vector `t % vectors` in state `t / vectors`.

use std::ops::Range;

use indexmap::IndexMap;
use relayc_sim::Word;
use relayc_stage::Vector;
use rustc_hash::FxBuildHasher;

use crate::alphabet::Alphabet;
use crate::grader::{Finding, Grader};
use crate::lockstep::{Lockstep, ROW_WORK};
use crate::rows::{ROW_BITS, Rows};
use crate::schedule::in_order;

const BUDGET: u64 = 150_000_000;
/// Bounds the memory, in 64-bit numbers.
const MAX_STORED: u64 = 4_000_000;
/// Words of transitions that are tried before the states that they find are filed.
const BATCHES_IN_A_ROUND: u64 = 64;

const RUNS: u64 = Word::RUNS as u64;

/// The size of a search that ended without a failure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Proof {
    /// How many states can be reached. Power-on is one of them.
    pub states: usize,
    pub steps: u64,
    pub checked_outputs: bool,
}

/// Each state, in the order of discovery, with the transition that first led to it.
type States = IndexMap<Box<[u64]>, u64, FxBuildHasher>;

/// The states that have been found so far.
struct Search<'a> {
    alphabet: Alphabet<'a>,
    states: States,
    /// How many numbers a state takes.
    state_rows: usize,
}

/// What a word of transitions led to.
struct Batch {
    new_states: States,
    steps: u32,
    checked_outputs: bool,
}

/// A transition that seems to go wrong.
struct Suspect {
    transition: u64,
    /// Whether the wide engine only gave up on it.
    is_unfinished: bool,
}

/// How a search ended without a failure.
pub(crate) enum Outcome {
    Proved(Proof),
    /// There are too many states or vectors for the budget.
    OutOfWork,
    OutOfRounds,
}

/// Searches every reachable state, in at most `max_round_count` rounds of transitions.
pub(crate) fn search(grader: &Grader, max_round_count: usize) -> Result<Outcome, Finding> {
    let state_rows = grader.lockstep.state().map(|part| part.len().div_ceil(ROW_BITS)).sum();
    let power_on = (vec![0; state_rows].into(), 0);
    let alphabet = Alphabet::of(grader.miter.logic);
    let mut search = Search { alphabet, states: States::from_iter([power_on]), state_rows };

    let (mut proof, budget) = (Proof::default(), grader.scale_wide_budget(BUDGET));
    let (mut tried, mut spent, mut batches_done) = (0, 0_u64, 0);
    for _ in 0..max_round_count {
        let known = alphabet.len().saturating_mul(search.states.len() as u64);
        if tried == known {
            return Ok(Outcome::Proved(Proof { states: search.states.len(), ..proof }));
        }
        // Giving up as soon as the transitions in sight cannot be paid for keeps wide stages quick.
        let usual_work = spent.checked_div(batches_done).unwrap_or(search.batch_work());
        let foreseen = ((known - tried) / RUNS).saturating_mul(usual_work);
        let stored = (search.states.len() * (state_rows + 4)) as u64;
        if foreseen.saturating_add(spent) > budget || stored > MAX_STORED {
            return Ok(Outcome::OutOfWork);
        }

        let end = known.min(tried + BATCHES_IN_A_ROUND * RUNS);
        let count = (end - tried).div_ceil(RUNS) as usize;
        let round =
            in_order(&grader.lockstep, grader.cancel, count, budget - spent, |lockstep, index| {
                let (start, before) = (tried + index as u64 * RUNS, lockstep.work());
                let batch = search.try_transitions(lockstep, start..end.min(start + RUNS));
                (batch, lockstep.work() - before + search.batch_work())
            });
        let (batches, work) = match round {
            Ok((batches, _)) if batches.len() < count => return Ok(Outcome::OutOfWork),
            Ok(round) => round,
            Err(Suspect { transition, is_unfinished }) => {
                return match grader.confirm(search.path(transition)) {
                    Finding::Spurious(_) if is_unfinished => Ok(Outcome::OutOfWork),
                    finding => Err(finding),
                };
            }
        };
        for batch in batches {
            proof.steps += u64::from(batch.steps);
            proof.checked_outputs |= batch.checked_outputs;
            for (state, found_by) in batch.new_states {
                search.states.entry(state).or_insert(found_by);
            }
        }
        (tried, spent, batches_done) = (end, spent + work, batches_done + count as u64);
    }
    Ok(Outcome::OutOfRounds)
}

impl Search<'_> {
    /// The work of loading a word of states, and of looking up those that they lead to.
    fn batch_work(&self) -> u64 {
        ROW_WORK * (self.state_rows as u64 + 2)
    }

    /// The state that a transition starts in, and its vector.
    fn split(&self, transition: u64) -> (usize, Vector) {
        let vectors = self.alphabet.len();
        ((transition / vectors) as usize, self.alphabet.get(transition % vectors))
    }

    /// Takes a word of transitions. Fails with the first that seems to go wrong.
    fn try_transitions(
        &self,
        lockstep: &mut Lockstep,
        transitions: Range<u64>,
    ) -> Result<Batch, Suspect> {
        let (mut vectors, mut wanted) = (Rows::ZERO, Word::ZERO);
        let mut starts = vec![Rows::ZERO; self.state_rows];
        for (run, transition) in transitions.clone().enumerate() {
            let (state, vector) = self.split(transition);
            let (state, _) =
                self.states.get_index(state).expect("a transition starts in a known state");
            starts.iter_mut().zip(state).for_each(|(rows, &row)| rows.set(run, row));
            vectors.set(run, vector.0);
            wanted.set(run, true);
        }
        let lanes = lockstep.state_mut().flat_map(|part| part.chunks_mut(ROW_BITS));
        lanes.zip(&starts).for_each(|(lanes, rows)| rows.to_lanes(lanes));

        let live = wanted & lockstep.propose(&vectors);
        let outcome = lockstep.step(live);
        if let Some(run) = outcome.suspects.runs().next() {
            let is_unfinished = outcome.unfinished.get(run);
            return Err(Suspect { transition: transitions.start + run as u64, is_unfinished });
        }

        let lanes = lockstep.state().flat_map(|part| part.chunks(ROW_BITS));
        let ends: Vec<Rows> = lanes.map(Rows::from_lanes).collect();
        let (mut new_states, mut state) = (States::default(), Vec::new());
        for run in (live & !outcome.ended).runs() {
            state.clear();
            state.extend(ends.iter().map(|rows| rows.get(run)));
            if !self.states.contains_key(&state[..]) {
                new_states.entry(state[..].into()).or_insert(transitions.start + run as u64);
            }
        }
        Ok(Batch { new_states, steps: live.count(), checked_outputs: outcome.checked_outputs })
    }

    /// The steps from power-on that end with a transition.
    fn path(&self, last: u64) -> Vec<Vector> {
        let earlier =
            |&(state, _): &(usize, _)| (state > 0).then(|| self.split(self.states[state]));
        let backwards = std::iter::successors(Some(self.split(last)), earlier);
        let mut steps: Vec<Vector> = backwards.map(|(_, vector)| vector).collect();
        steps.reverse();
        steps
    }
}
