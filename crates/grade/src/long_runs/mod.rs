//! Finds faults that appear only after thousands or millions of clocks, by simulating the relation
//! between settled states a clock at a time.
//!
//! A run repeats a `pattern` of steps while it holds its inputs, so its counterexample is a few
//! `repeat` lines. If a clock is the only input there is just one run, and following that until its
//! state repeats is a proof.

mod coverage;
mod pattern;
mod population;
mod stimulus;

use self::pattern::Pattern;
use self::population::Population;
use crate::grader::{Finding, Grader};
use crate::induction::Relation;

/// The work for the first pattern, in gates evaluated. The other patterns share a quarter as much.
const BUDGET: u64 = 1_000_000_000;
/// The most steps of a run, which bounds the time that replaying it takes.
const MAX_STEP_COUNT: u64 = 4_400_000;
/// A brief search gives each pattern at least so many cycles.
const MIN_CYCLE_COUNT: u64 = 4096;
/// A brief search ends once it has run so many times as long as it took to toggle the last new latch.
const STALL_FACTOR: u64 = 4;

/// A full search goes on so many times as long, counting also from the longest run.
const PERSISTENCE_FACTOR: u64 = 16;

/// How long a search goes on when it toggles no new latch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Persistence {
    UntilStalled,
    UntilBudgetEnds,
}

/// The search, which can be resumed.
pub(crate) struct LongRuns<'a> {
    grader: &'a Grader<'a>,
    relation: &'a Relation<'a>,
    patterns: Vec<Pattern>,
    /// The runs of each pattern that has been started.
    populations: Vec<Population<'a>>,
}

impl<'a> LongRuns<'a> {
    pub(crate) fn new(grader: &'a Grader<'a>, relation: &'a Relation<'a>) -> Self {
        let patterns = Pattern::list_for(grader.miter.logic);
        Self { grader, relation, patterns, populations: Vec::new() }
    }

    /// Continues the search. Returns whether it followed the stage's only run until its state repeated.
    pub(crate) fn search(&mut self, persistence: Persistence) -> Result<bool, Finding> {
        let (grader, logic) = (self.grader, self.grader.miter.logic);
        let has_one_run = logic.input_lanes() == 1 && logic.clocks().len() == 1;
        for (index, pattern) in self.patterns.iter().enumerate() {
            if index == self.populations.len() {
                self.populations.push(Population::new(pattern.clone(), self.relation, logic));
            }
            let runs = &mut self.populations[index];
            let divisor = if index == 0 { 1 } else { 4 * (self.patterns.len() as u64 - 1) };
            let budget = grader.budget(BUDGET / divisor);
            while runs.work < budget
                && runs.get_step_count() < MAX_STEP_COUNT
                && !grader.cancel.is_cancelled()
            {
                // While every run soon repeats a state, more cycles reach nothing new.
                let progress = match persistence {
                    Persistence::UntilStalled => runs.last_toggle_cycle,
                    Persistence::UntilBudgetEnds => {
                        PERSISTENCE_FACTOR * runs.last_toggle_cycle.max(runs.longest_run)
                    }
                };
                if runs.cycle_count > MIN_CYCLE_COUNT.max(STALL_FACTOR * progress) {
                    break;
                }
                runs.run_round(budget - runs.work).map_err(|steps| grader.confirm(steps))?;
                if has_one_run && runs.has_first_run_ended() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The most cycles in a row that a run has taken.
    pub(crate) fn get_longest_run(&self) -> u64 {
        self.populations.iter().map(|runs| runs.longest_run).max().unwrap_or(0)
    }
}
