//! Bounded model checking of a transition system.

use crate::{Aig, AigSolver, Budget, Lit, Step, TransitionSystem, Variable, Vector};

/// The work of making one gate.
const GATE_WORK: u64 = 8;

impl TransitionSystem {
    /// Searches for the fewest steps, up to `max_step_count`, from the initial state to a bad step.
    /// `None` means that there are none, or that the budget ended first.
    pub fn find_shortest_violation(
        &self,
        max_step_count: usize,
        mut budget: Budget,
    ) -> Option<Vec<Vector>> {
        let (mut aig, mut solver) = (Aig::default(), AigSolver::new(budget.cancel));
        let (gates, mut state) =
            (self.step.extract_cone(&self.aig), vec![Lit::ZERO; self.latch_count()]);
        let mut steps: Vec<Vec<Lit>> = Vec::new();
        for index in 0..max_step_count {
            budget.work = budget.work.checked_sub(GATE_WORK * gates.gate_count() as u64)?;
            let lanes = index * self.input_count..(index + 1) * self.input_count;
            let inputs: Vec<Lit> =
                lanes.map(|lane| aig.variable(Variable::Input(lane as u32))).collect();
            let read = |variable| Self::read_variable(variable, &state, &inputs);
            let Step { next_state, is_enabled, is_bad } =
                Step::from_roots(&gates.copy_to(&mut aig, read));
            steps.push(inputs);
            if solver.solve(&aig, &[is_bad], &mut budget.work)? {
                let read_vector = |lanes: &Vec<Lit>| {
                    Vector::from_lanes(lanes.iter().map(|&lane| solver.value(lane)))
                };
                return Some(steps.iter().map(read_vector).collect());
            }
            solver.add_clause(&aig, &[is_enabled]);
            solver.add_clause(&aig, &[!is_bad]);
            state = next_state;
        }
        None
    }
}
