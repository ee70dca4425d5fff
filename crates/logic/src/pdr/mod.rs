//! IC3, also called property directed reachability (PDR): finds an inductive invariant that rules
//! out every bad step of a [`TransitionSystem`], or else steps that end in one.
//!
//! It is guided by [`ReachableStates`]. No lemma may exclude one of those, so few lemmas hold only up
//! to some depth, and a counterexample is complete as soon as the backward search meets one.

mod certificate;
mod correspondence;
mod frames;
mod lifting;
mod samples;
mod subsystem;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use self::correspondence::EquivalenceScope;
use self::frames::{Frames, Predecessor};
pub use self::samples::ReachableStates;
use crate::{Cancel, Lit, TransitionSystem, Vector};

/// The work of checking an invariant again, besides what the search has left.
const CERTIFICATE_WORK: u64 = 50_000_000;
/// How many counterexamples to generalization are blocked for one literal that is to be dropped.
const MAX_BLOCKED_PREDECESSORS: usize = 3;

/// A latch with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct LatchLit(u32);

impl LatchLit {
    fn new(latch: usize, value: bool) -> Self {
        Self((latch as u32) << 1 | u32::from(value))
    }

    fn latch(self) -> usize {
        self.0 as usize >> 1
    }

    fn value(self) -> bool {
        self.0 & 1 == 1
    }

    /// The literal that is 1 where this latch has this value, given a literal for each latch.
    fn select_from(self, latches: &[Lit]) -> Lit {
        latches[self.latch()].inverted_if(!self.value())
    }
}

/// The states in which all of some sorted literals are true.
type Cube = Vec<LatchLit>;

/// The budget ran out, or the search was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct OutOfWork;

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Safety {
    /// No bad step can be reached. A fresh solver has checked the invariant that shows it.
    Proved,
    /// These inputs are enabled steps from the initial state, and the last is bad.
    Violated(Vec<Vector>),
    /// The budget ran out, or the search was cancelled.
    Unknown,
    /// The invariant failed its check, which is a fault in the search.
    InvalidInvariant,
}

/// A proof obligation: states that lead to a bad step, and so must be shown to be unreachable.
struct Obligation {
    predecessor: Predecessor,
    /// The index of the obligation that its step leads to. `None` if that step is the bad one.
    successor: Option<usize>,
}

/// A search that can be resumed with a further budget.
pub struct Pdr<'a> {
    system: &'a TransitionSystem,
    samples: ReachableStates,
    frames: Frames<'a>,
    /// For each latch, how many lemmas have had it. Rare latches are dropped from a cube first.
    activity: Vec<u32>,
    cancel: &'a dyn Cancel,
}

impl<'a> Pdr<'a> {
    /// Prepares a search. `samples` must have been simulated on `system`.
    pub fn new(
        system: &'a TransitionSystem,
        samples: ReachableStates,
        cancel: &'a dyn Cancel,
    ) -> Self {
        let (frames, activity) =
            (Frames::new(system.clone(), cancel), vec![0; system.latch_count()]);
        Self { system, samples, frames, activity, cancel }
    }

    /// Spends at most `work` on proving gates equal while one of `conditions` is 1, and assumes those
    /// equivalences from now on. The `conditions` read only latches, and are 0 in the initial state.
    pub fn learn_equivalences(
        &mut self,
        conditions: &[Lit],
        scope: EquivalenceScope,
        mut work: u64,
    ) {
        let Self { system, samples, cancel, frames, .. } = self;
        if let Ok(clauses) = correspondence::find_equivalences(
            system, samples, conditions, scope, &mut work, *cancel,
        ) {
            frames.system.invariants.extend(clauses);
            frames.rebuild_solver();
        }
    }

    /// Spends at most `work` on listing the reachable states of the latches that few inputs bear on, and
    /// assumes from now on that they are in one of those.
    pub fn learn_subsystem_states(&mut self, mut work: u64) {
        // The invariants that were added before the work ran out are complete.
        _ = subsystem::add_subsystem_invariants(&mut self.frames.system, &mut work, self.cancel);
        self.frames.rebuild_solver();
    }

    /// Continues the search for at most `work`.
    pub fn run(&mut self, work: u64) -> Safety {
        self.frames.work = work;
        self.search().unwrap_or(Safety::Unknown)
    }

    fn search(&mut self) -> Result<Safety, OutOfWork> {
        loop {
            while let Some(bad_state) = self.frames.find_bad_state(self.frames.get_depth())? {
                if let Some(steps) = self.block_bad_state(bad_state)? {
                    return Ok(Safety::Violated(steps));
                }
            }
            self.frames.push_frame();
            if let Some(level) = self.propagate_lemmas()? {
                let invariant = self.frames.blocked[level..].concat();
                let mut work = self.frames.work.saturating_add(CERTIFICATE_WORK);
                let is_valid = certificate::is_safe_invariant(
                    &self.frames.system,
                    &invariant,
                    &mut work,
                    self.cancel,
                )?;
                return Ok(if is_valid { Safety::Proved } else { Safety::InvalidInvariant });
            }
        }
    }

    /// Excludes `bad_state` from the last frame, or returns a counterexample through it.
    fn block_bad_state(
        &mut self,
        bad_state: Predecessor,
    ) -> Result<Option<Vec<Vector>>, OutOfWork> {
        let depth = self.frames.get_depth();
        let mut obligations = vec![Obligation { predecessor: bad_state, successor: None }];
        // The lowest level first, and within it the newest obligation.
        let mut queue = BinaryHeap::from([(Reverse(depth), 0)]);
        while let Some((Reverse(level), index)) = queue.pop() {
            let cube = obligations[index].predecessor.cube.clone();
            if let Some(sample) = self.find_sample(&cube) {
                let chain =
                    std::iter::successors(Some(index), |&index| obligations[index].successor);
                let suffix = chain.map(|index| obligations[index].predecessor.inputs);
                return Ok(Some(self.samples.get_path(sample).into_iter().chain(suffix).collect()));
            }
            // The initial state is a sample, so an obligation that gets here is above level 0.
            let blocked_level = match self.frames.find_blocking_level(&cube, level) {
                Some(level) => level,
                None => match self.frames.check_relative_induction(&cube, level - 1)? {
                    Some(core) => self.learn_lemma(&cube, core, level, true)?,
                    None => {
                        let predecessor = self.frames.get_predecessor(&cube);
                        queue.extend([
                            (Reverse(level), index),
                            (Reverse(level - 1), obligations.len()),
                        ]);
                        obligations.push(Obligation { predecessor, successor: Some(index) });
                        continue;
                    }
                },
            };
            if blocked_level < depth {
                queue.push((Reverse(blocked_level + 1), index));
            }
        }
        Ok(None)
    }

    /// Generalizes `cube`, which is inductive relative to the frame before `level` by its `core`, and
    /// blocks it as far up as it holds. Returns that level.
    fn learn_lemma(
        &mut self,
        cube: &[LatchLit],
        core: Cube,
        mut level: usize,
        blocks_predecessors: bool,
    ) -> Result<usize, OutOfWork> {
        let mut lemma = self.exclude_samples(core, cube);
        let mut candidates = lemma.clone();
        candidates.sort_by_key(|literal| self.activity[literal.latch()]);
        let mut required = Vec::new();
        for literal in candidates {
            let Ok(index) = lemma.binary_search(&literal) else { continue };
            let mut smaller = lemma.clone();
            smaller.remove(index);
            match self.find_inductive_subcube(smaller, &required, level, blocks_predecessors)? {
                Some(inductive) => lemma = inductive,
                None => required.push(literal),
            }
        }
        while level < self.frames.get_depth()
            && self.frames.check_relative_induction(&lemma, level)?.is_some()
        {
            level += 1;
        }
        lemma.iter().for_each(|literal| self.activity[literal.latch()] += 1);
        self.frames.block(lemma, level);
        Ok(level)
    }

    /// Searches for literals of `cube`, with all of `required`, that contain no sample and are
    /// inductive relative to the frame before `level`. This is `down`, with counterexamples to
    /// generalization blocked first if `blocks_predecessors` is set.
    fn find_inductive_subcube(
        &mut self,
        mut cube: Cube,
        required: &[LatchLit],
        level: usize,
        blocks_predecessors: bool,
    ) -> Result<Option<Cube>, OutOfWork> {
        let mut attempts_left =
            if blocks_predecessors && level > 1 { MAX_BLOCKED_PREDECESSORS } else { 0 };
        while self.find_sample(&cube).is_none() {
            if let Some(core) = self.frames.check_relative_induction(&cube, level - 1)? {
                return Ok(Some(self.exclude_samples(core, &cube)));
            }
            let (joined, dropped): (Cube, Cube) =
                cube.iter().partition(|&&literal| self.frames.holds_in_solution(literal));
            if attempts_left > 0 {
                attempts_left -= 1;
                let predecessor = self.frames.get_predecessor(&cube).cube;
                if self.find_sample(&predecessor).is_some() {
                    break;
                }
                if let Some(core) = self.frames.check_relative_induction(&predecessor, level - 2)? {
                    self.learn_lemma(&predecessor, core, level - 1, false)?;
                    continue;
                }
            }
            if dropped.iter().any(|literal| required.contains(literal)) {
                break;
            }
            cube = joined;
        }
        Ok(None)
    }

    /// Adds literals of `cube`, which contains no sample, to `core` until that contains none either.
    fn exclude_samples(&mut self, mut core: Cube, cube: &[LatchLit]) -> Cube {
        while let Some(sample) = self.find_sample(&core) {
            let violated = cube.iter().filter(|&&literal| !self.samples.satisfies(sample, literal));
            let literal = violated.max_by_key(|literal| self.activity[literal.latch()]);
            core.push(*literal.expect("the cube contains no sample"));
        }
        core.sort_unstable();
        core
    }

    fn find_sample(&mut self, cube: &[LatchLit]) -> Option<usize> {
        let work = self.samples.get_word_count() * (2 + cube.len().min(12)) / 8;
        self.frames.work = self.frames.work.saturating_sub(work as u64);
        self.samples.find_in_cube(cube)
    }

    /// Moves each lemma up a level if it holds there. Returns a level whose frame is inductive.
    fn propagate_lemmas(&mut self) -> Result<Option<usize>, OutOfWork> {
        for level in 1..self.frames.get_depth() {
            for cube in self.frames.blocked[level].clone() {
                if self.frames.check_relative_induction(&cube, level)?.is_some() {
                    self.frames.block(cube, level + 1);
                }
            }
            if self.frames.blocked[level].is_empty() {
                return Ok(Some(level));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests;
