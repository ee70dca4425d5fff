//! The proof for boards with state: induction from one settled state to the next.
//!
//! 1. Simulation suggests an `invariant`: facts about the nets that store something, such as "this
//!    net equals that stored bit of the stage".
//! 2. Each `case` takes any settled state that has those facts, or power-on, and any allowed step.
//!    The solver shows that the step is right, and that the facts hold after it.
//! 3. A fact that a step can break is dropped, and the cases are tried again (van Eijk's method).
//!
//! A case that fails is no counterexample, since it may begin in a state that cannot be reached.
//! So [`Induction::refute`] looks for steps from power-on that lead to such a state, and the
//! facts that survive simplify the `relation` on which the later algorithms work.

mod case;
mod conditions;
mod invariant;
mod relation;
mod settled;

use relayc_sim::{NetId, Word};
use relayc_stage::Vector;

use self::case::Case;
use self::invariant::Invariant;
pub(crate) use self::invariant::{Signal, Strength};
pub(crate) use self::relation::Relation;
use crate::grader::{Finding, Grader};
use crate::lockstep::Lockstep;
use crate::parallel;
use crate::sampling::{self, Tally};
use crate::symbolic::{OutOfWork, Symbolic};
use crate::verdict::Extent;
use crate::walk::Walks;

/// The work that an attempt with equivalences may take, and one with implications.
const BUDGET: u64 = 400_000_000;
const IMPLICATION_BUDGET: u64 = 30_000_000;
/// The work that the search for steps to a failing case may take.
const REFUTING_BUDGET: u64 = 60_000_000;
/// Simulation goes on until so many steps in a row have broken no fact.
const QUIET_STEPS: usize = 24;
const MOST_SIMULATED_STEPS: usize = 4096;

/// How an attempt at a proof ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Proved,
    /// A step goes wrong from some state that has all the facts. With equivalences alone, the facts
    /// that are left are inductive over the steps that are right.
    Failed,
    OutOfWork,
}

/// An invariant that is being tested.
pub(crate) struct Induction<'a> {
    grader: &'a Grader<'a>,
    symbolic: &'a Symbolic<'a>,
    /// The facts that no real run has broken.
    observed: Invariant<'a>,
    /// Those of them that no case has broken either.
    inductive: Invariant<'a>,
    /// The real runs so far.
    pub simulated: Tally,
    /// Whether some step of some case has an output that matters.
    checked_outputs: bool,
    /// The work that attempts at a proof have taken.
    pub work: u64,
}

impl<'a> Induction<'a> {
    /// An induction that has seen no state yet.
    pub(crate) fn new(
        grader: &'a Grader<'a>,
        symbolic: &'a Symbolic<'a>,
        strength: Strength,
    ) -> Self {
        let observed = Invariant::new(symbolic, strength);
        let (inductive, checked_outputs) = (observed.clone(), grader.miter.graded().is_none());
        Self {
            grader,
            symbolic,
            observed,
            inductive,
            simulated: Tally::default(),
            checked_outputs,
            work: 0,
        }
    }

    /// Guesses facts from random runs. Fails if one of those goes wrong.
    pub(crate) fn guess(
        grader: &'a Grader<'a>,
        symbolic: &'a Symbolic<'a>,
        strength: Strength,
    ) -> Result<Self, Finding> {
        let mut induction = Self::new(grader, symbolic, strength);
        induction.simulate(&[])?;
        induction.inductive = induction.observed.clone();
        Ok(induction)
    }

    /// Takes some steps and then random ones, and drops the facts that they break. Returns whether
    /// there were any.
    fn simulate(&mut self, prefix: &[Vector]) -> Result<bool, Finding> {
        let (mut steps, mut last_news) = (0, None);
        let mut observe = |lockstep: &Lockstep, live: Word| {
            steps += 1;
            if self.observed.observe(lockstep, live) {
                last_news = Some(steps);
            }
            steps < last_news.unwrap_or(0).max(prefix.len()) + QUIET_STEPS
        };
        let walks = Walks::after(self.grader, prefix, MOST_SIMULATED_STEPS);
        let tally = sampling::watch(self.grader, &walks, &mut observe)?;
        self.simulated = std::mem::take(&mut self.simulated) + tally;
        Ok(last_news.is_some())
    }

    /// Drops facts until the rest are inductive, and says whether those make every step right.
    pub(crate) fn prove(&mut self) -> Attempt {
        let budget = match self.inductive.strength {
            Strength::Equivalences => BUDGET,
            Strength::Implications => IMPLICATION_BUDGET,
        };
        let (mut left, mut is_wrong) = (self.grader.budget(budget), false);
        loop {
            let (symbolic, cancel) = (self.symbolic, self.grader.cancel);
            let mut endings = Vec::new();
            // Two at a time, so that one hard case can have half of the budget and all stay within it.
            for cases in Case::all(&self.inductive).rchunks(2) {
                let prove =
                    |case: Case| case.prove(symbolic, &self.inductive, is_wrong, left / 2, cancel);
                for (ending, work) in parallel::map(cases.to_vec(), prove) {
                    (left, self.work) = (left - work, self.work + work);
                    let Ok(ending) = ending else { return Attempt::OutOfWork };
                    endings.push(ending);
                }
            }
            let mut is_weakened = false;
            for ending in endings {
                is_wrong |= ending.is_wrong;
                self.checked_outputs |= ending.checks_outputs;
                is_weakened |= self.inductive.weaken(ending.phase, &ending.facts);
            }
            // Only the relation needs the facts of a failed attempt, and it takes equivalences.
            if !is_weakened || is_wrong && self.inductive.strength == Strength::Implications {
                return if is_wrong { Attempt::Failed } else { Attempt::Proved };
            }
        }
    }

    /// The relation between settled states, with the facts that `attempt` showed to be inductive.
    pub(crate) fn build_relation(&self, attempt: Attempt) -> Result<Relation<'a>, OutOfWork> {
        if attempt == Attempt::OutOfWork {
            return Relation::new(
                self.grader,
                self.symbolic,
                &Invariant::without_guesses(self.symbolic),
            );
        }
        Relation::new(self.grader, self.symbolic, &self.inductive)
    }

    /// Whether some step may have an output that matters, as far as `attempt` shows.
    pub(crate) fn may_check_outputs(&self, attempt: Attempt) -> bool {
        self.checked_outputs || attempt == Attempt::OutOfWork
    }

    /// Looks for steps from power-on after which a case goes wrong or breaks a fact, and runs on
    /// from there at random. Either that fails, or it shows that the fact was a bad guess.
    pub(crate) fn refute(&mut self) -> Result<(), Finding> {
        let mut left = REFUTING_BUDGET;
        loop {
            let (symbolic, invariant, cancel) = (self.symbolic, &self.observed, self.grader.cancel);
            let cases = Case::all(invariant);
            let share = left / cases.len().max(4) as u64;
            let found = parallel::map(cases, |case| case.reach(symbolic, invariant, share, cancel));
            let mut has_learnt = false;
            for (steps, work) in found {
                left = left.saturating_sub(work);
                if let Some(steps) = steps {
                    left = left.saturating_sub(REFUTING_BUDGET / 64);
                    has_learnt |= self.simulate(&steps)?;
                }
            }
            if !has_learnt {
                return Ok(());
            }
        }
    }

    /// What a finished proof covered.
    pub(crate) fn extent(&self) -> Extent {
        Extent::Induction { checked_outputs: self.checked_outputs }
    }

    /// The nets of the first board that store something which no stored bit of the stage explains.
    /// Those that real runs show to be so come before any that the proof had to let go of.
    pub(crate) fn unexplained(&self) -> Vec<NetId> {
        let seen = self.observed.unexplained();
        if seen.is_empty() { self.inductive.unexplained() } else { seen }
    }
}

#[cfg(test)]
mod tests;
