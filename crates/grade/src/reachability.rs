//! IC3/PDR on the relation between settled states. It finds the invariants that the induction cannot
//! guess, such as how a one-hot counter follows a binary one.

use relayc_logic::{Budget, EquivalenceScope, Pdr, ReachableStates, Safety, Vector};

use crate::grader::{Finding, Goal, Grader};
use crate::induction::Relation;
use crate::{Algorithm, Rng};

/// The work of each of the four attempts, between which the searches for a failure run.
pub(crate) const ATTEMPT_BUDGETS: [u64; 4] = [5_000_000, 10_000_000, 30_000_000, 140_000_000];
/// The work of finding the gates that are equal in every reachable state.
const EQUIVALENCE_BUDGET: u64 = 40_000_000;
/// The work of listing the states of the bits that few inputs bear on.
const CONTROL_STATE_BUDGET: u64 = 20_000_000;
/// The most steps, and the work, of bounded model checking. The latter is smaller where it only
/// shortens a failure.
const MAX_BOUNDED_STEPS: usize = 48;
const BOUNDED_BUDGET: u64 = 40_000_000;
const SHORTENING_BUDGET: u64 = 10_000_000;
/// The most steps that are simulated to collect reachable states, and the most gates in all of them.
const MAX_SAMPLED_STEPS: usize = 1024;
const MAX_SAMPLED_GATES: usize = 10_000_000;
/// For so many steps every input is random, so that a run can be reset before it holds any still.
const WARM_UP_STEPS: usize = 6;

/// A search for an invariant of a relation, or for a counterexample.
pub(crate) struct Reachability<'a> {
    grader: &'a Grader<'a>,
    relation: &'a Relation<'a>,
    pdr: Pdr<'a>,
}

impl<'a> Reachability<'a> {
    /// Simulates the relation at random, for states that guide the search.
    pub(crate) fn new(grader: &'a Grader<'a>, relation: &'a Relation<'a>) -> Self {
        let (system, mut rng) = (&relation.system, Rng::new(0));
        let clocks = grader.miter.logic.clocks().iter().map(|clock| clock.lanes().start);
        let clocks: Vec<usize> = clocks.collect();
        // For each input lane, the runs that hold it at 1, and those that hold it at 0.
        let held: Vec<[u64; 2]> =
            (0..system.input_count).map(|_| [(); 2].map(|()| rng.word() & rng.word())).collect();
        let update_inputs = |step: usize, inputs: &mut [u64]| {
            for (lane, [ones, zeros]) in held.iter().enumerate() {
                if !clocks.contains(&lane) {
                    let random = rng.word();
                    inputs[lane] =
                        if step < WARM_UP_STEPS { random } else { random & !zeros | ones };
                }
            }
            if step > 0 && !clocks.is_empty() {
                // Half of the runs move a clock in every step, so that they count furthest.
                inputs[rng.pick(&clocks)] ^= u64::from(u32::MAX) | rng.word() | rng.word();
            }
        };
        let step_count = MAX_SAMPLED_STEPS.min(MAX_SAMPLED_GATES / system.aig.node_count());
        let samples = ReachableStates::simulate(system, step_count, update_inputs);
        Self { grader, relation, pdr: Pdr::new(system, samples, grader.cancel) }
    }

    /// Strengthens the search with the equivalences among gates that are inductive.
    pub(crate) fn learn_equivalences(&mut self) {
        (self.grader.on_progress)(Algorithm::SignalCorrespondence);
        let budget = self.grader.budget(EQUIVALENCE_BUDGET);
        self.pdr.learn_equivalences(
            &self.relation.phase_conditions,
            EquivalenceScope::Gates,
            budget,
        );
    }

    /// Strengthens the search with the reachable states of counters and other control logic, and with
    /// the stored bits that are equal for each value of a small register.
    pub(crate) fn learn_control_states(&mut self) {
        (self.grader.on_progress)(Algorithm::ControlStateSearch);
        let Relation { phase_conditions, case_conditions, .. } = self.relation;
        if !case_conditions.is_empty() {
            let (conditions, budget) = (
                [&phase_conditions[..], case_conditions].concat(),
                self.grader.budget(EQUIVALENCE_BUDGET),
            );
            self.pdr.learn_equivalences(&conditions, EquivalenceScope::Latches, budget);
        }
        self.pdr.learn_subsystem_states(self.grader.budget(CONTROL_STATE_BUDGET));
    }

    /// Continues the search for at most `budget`. Returns whether it ended in a proof.
    pub(crate) fn prove(&mut self, budget: u64) -> Result<bool, Finding> {
        match self.pdr.run(self.grader.budget(budget)) {
            Safety::Proved => Ok(true),
            Safety::Unknown => Ok(false),
            Safety::Violated(steps) => {
                // PDR reaches a failure through random states, so there is often a shorter way.
                let max_step_count = MAX_BOUNDED_STEPS.min(steps.len() - 1);
                let is_reported = self.grader.goal == Goal::Verdict;
                let shorter = is_reported.then(|| {
                    search_bounded(self.grader, self.relation, max_step_count, SHORTENING_BUDGET)
                });
                Err(self
                    .grader
                    .confirm(self.relation.decode_steps(shorter.flatten().unwrap_or(steps))))
            }
            Safety::InvalidInvariant => Err(Finding::Spurious(Vec::new())),
        }
    }
}

/// Bounded model checking: fails if some run of a few steps from power-on goes wrong.
pub(crate) fn check_short_runs(grader: &Grader, relation: &Relation) -> Result<(), Finding> {
    let steps = search_bounded(grader, relation, MAX_BOUNDED_STEPS, BOUNDED_BUDGET);
    steps.map_or(Ok(()), |steps| Err(grader.confirm(relation.decode_steps(steps))))
}

fn search_bounded(
    grader: &Grader,
    relation: &Relation,
    max_step_count: usize,
    work: u64,
) -> Option<Vec<Vector>> {
    relation.system.find_shortest_violation(max_step_count, Budget { work, cancel: grader.cancel })
}
