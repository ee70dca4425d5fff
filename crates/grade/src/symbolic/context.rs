//! A growing graph of gates, the solver that answers questions about it, and their budget.

use relayc_logic::{Aig, AigSolver, Batsat, Cancel, Lit, Variable, Vector};
use relayc_stage::{Logic, StepGates};

/// The work of making one gate.
const GATE_WORK: u64 = 8;

/// The budget ran out, or the grading was cancelled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfWork;

/// Gates, what is assumed of them, and the work that is left for questions.
pub(crate) struct Context<'a> {
    pub aig: Aig,
    pub work: u64,
    solver: AigSolver<Batsat<'a>>,
    cancel: &'a dyn Cancel,
    variables: u32,
}

impl<'a> Context<'a> {
    pub(crate) fn new(work: u64, cancel: &'a dyn Cancel) -> Self {
        Self { aig: Aig::default(), work, solver: AigSolver::new(cancel), cancel, variables: 0 }
    }

    /// A variable that nothing reads yet.
    pub(crate) fn fresh(&mut self) -> Lit {
        self.variables += 1;
        self.aig.variable(Variable::Net(self.variables))
    }

    /// Takes work from the budget, for something other than the solver.
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), OutOfWork> {
        self.work = self.work.saturating_sub(work);
        if self.work == 0 || self.cancel.is_cancelled() { Err(OutOfWork) } else { Ok(()) }
    }

    pub(crate) fn assume(&mut self, lit: Lit) {
        self.assume_any(&[lit]);
    }

    pub(crate) fn assume_any(&mut self, clause: &[Lit]) {
        if !clause.contains(&Lit::ONE) {
            self.solver.add_clause(&self.aig, clause);
        }
    }

    /// Makes the gates of one step of a stage, and charges for them.
    pub(crate) fn make_step_gates(
        &mut self,
        logic: &Logic,
        state: &[Lit],
        inputs: &[Lit],
    ) -> Result<StepGates, OutOfWork> {
        self.spend(GATE_WORK * logic.gate_count() as u64)?;
        Ok(logic.step_gates(&mut self.aig, state, inputs))
    }

    /// Whether some literals can all be 1, given what is assumed. If they cannot, that becomes a
    /// clause, which helps with later questions.
    pub(crate) fn can_be(&mut self, lits: &[Lit]) -> Result<bool, OutOfWork> {
        let can = self.solver.solve(&self.aig, lits, &mut self.work).ok_or(OutOfWork)?;
        if !can {
            self.assume_any(&lits.iter().map(|&it| !it).collect::<Vec<_>>());
        }
        Ok(can)
    }

    /// Whether two literals can differ while a third is 1.
    pub(crate) fn can_differ(&mut self, a: Lit, b: Lit, when: Lit) -> Result<bool, OutOfWork> {
        Ok(a != b && (self.can_be(&[when, a, !b])? || self.can_be(&[when, !a, b])?))
    }

    /// Runs some questions on a share of the budget. Returns `None` if that is not enough.
    pub(crate) fn within<T>(
        &mut self,
        share: u64,
        ask: impl FnOnce(&mut Self) -> Result<T, OutOfWork>,
    ) -> Result<Option<T>, OutOfWork> {
        let kept = self.work.saturating_sub(share);
        self.work -= kept;
        let answer = ask(self).ok();
        self.work += kept;
        if answer.is_none() { self.spend(1).map(|()| None) } else { Ok(answer) }
    }

    /// The value of every gate, in the solution to the last question that had one.
    pub(crate) fn solution(&mut self) -> Solution {
        self.work = self.work.saturating_sub(self.aig.node_count() as u64);
        Solution(self.aig.evaluate(|variable| self.solver.value(variable)))
    }
}

/// A value for each node of a graph.
pub(crate) struct Solution(Vec<bool>);

impl Solution {
    pub(crate) fn get(&self, lit: Lit) -> bool {
        self.0[lit.node()] != lit.is_inverted()
    }

    /// The vector that some input lanes spell.
    pub(crate) fn vector(&self, lanes: &[Lit]) -> Vector {
        Vector::from_lanes(lanes.iter().map(|&lane| self.get(lane)))
    }
}
