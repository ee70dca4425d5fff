//! The proof for a board with no loop, on a stage with no state.
//!
//! Such a board settles, and to one answer whatever came before. So it is right if that answer is
//! right for every vector, and if no net shorts on the way from power-on or from another vector.
//! Both are questions about gates, which `symbolic` makes.

mod vectors;

use relayc_logic::{Budget, Lit, Satisfiability, Variable, Vector};
use relayc_sim::{NetId, Netlist, STEP_BUDGET};
use relayc_stage::Logic;

use crate::Unproved;
use crate::grader::{Finding, Grader};
use crate::symbolic::{Context, OutOfWork, Rails, Start, Unroller};

/// The work that unrolling and all the SAT solver's searches may take together.
const BUDGET: u64 = 300_000_000;
/// The work of merging the gates that the board and the stage have in common.
const SWEEP_BUDGET: u64 = 80_000_000;
/// The work of activating the gates that random vectors never change.
const RARE_GATE_BUDGET: u64 = 10_000_000;

/// What a finished proof covered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    /// How many vectors are allowed. `None` if the solver took them all at once.
    pub vectors: Option<u64>,
    pub checked_outputs: bool,
}

/// Why there is no proof.
enum Inconclusive {
    /// These steps should go wrong.
    Suspect(Vec<Vector>),
    TooLarge,
    /// The solver could not compare the settled outputs within the budget.
    TooHard,
}

impl From<OutOfWork> for Inconclusive {
    fn from(_: OutOfWork) -> Self {
        Self::TooLarge
    }
}

/// The gates of the board and the stage, and the work that is left for questions about them.
struct Prover<'a> {
    grader: &'a Grader<'a>,
    logic: &'a Logic,
    board: Unroller<'a>,
    /// Every net, after all that it reads.
    order: Vec<NetId>,
    cx: Context<'a>,
}

/// Proves a board. Gives [`Unproved::NotTried`] if it has a feedback loop or the stage has state,
/// and [`Unproved::OutOfWork`] if its outputs are too hard for the solver.
pub(crate) fn prove(grader: &Grader) -> Result<Result<Proof, Unproved>, Finding> {
    let logic = grader.miter.logic;
    let netlist = grader.miter.graded().filter(|_| !logic.has_state());
    let Some((netlist, order)) = netlist.and_then(|it| Some((it, it.topological_order()?))) else {
        return Ok(Err(Unproved::NotTried));
    };
    if most_work_in_a_step(netlist, &order) > STEP_BUDGET {
        return Ok(Err(Unproved::TooLarge));
    }
    let (board, cx) = (Unroller::new(netlist), Context::new(BUDGET, grader.cancel));
    let mut prover = Prover { grader, logic, board, order, cx };
    match prover.outputs().and_then(|proof| prover.ticks().map(|()| proof)) {
        Ok(proof) => Ok(Ok(proof)),
        Err(Inconclusive::TooLarge) => Ok(Err(Unproved::TooLarge)),
        Err(Inconclusive::TooHard) => Ok(Err(Unproved::OutOfWork)),
        Err(Inconclusive::Suspect(steps)) => Err(grader.confirm(steps)),
    }
}

/// A bound on the plain engine's work, which reads a relay each time that its coil or `in` changes.
fn most_work_in_a_step(netlist: &Netlist, order: &[NetId]) -> u64 {
    // For each net, the last tick on which it can change.
    let (fanout, mut last, mut work) = (netlist.fanout(), vec![1_u64; order.len()], 0);
    for &net in order {
        for reader in &fanout[net] {
            last[reader.index()] = last[reader.index()].max(1 + last[net.index()]);
            work += last[net.index()];
        }
    }
    work
}

impl Prover<'_> {
    /// Proves the settled outputs right, by a miter of the board's gates and the stage's.
    fn outputs(&mut self) -> Result<Proof, Inconclusive> {
        let inputs = self.lanes(Variable::Input);
        let settled = self.settled(&inputs);
        let aig = &mut self.cx.aig;
        let (allowed, expected) = self.logic.copy_to(aig, &inputs);
        let (mut wrong, mut checked) = (Lit::ZERO, Lit::ZERO);
        for (expected, actual) in expected.into_iter().zip(self.board.outputs(&settled)) {
            let differs = aig.xor(expected.value, actual);
            let differs = aig.and(differs, expected.matters);
            (wrong, checked) = (aig.or(wrong, differs), aig.or(checked, expected.matters));
        }
        let [wrong, checked] = [wrong, checked].map(|bit| aig.and(bit, allowed));
        let vectors = vectors::try_all(self.grader, aig, allowed, wrong)?;
        if vectors.is_none() {
            self.compare_by_solver(wrong)?;
        }
        let checked_outputs = match self.logic.listed_vectors() {
            Some(listed) => self.cx.aig.first_to_satisfy(checked, listed).is_some(),
            None => self.satisfy(checked)?.is_some(),
        };
        Ok(Proof { vectors, checked_outputs })
    }

    /// Proves that `wrong` is never 1, for inputs that are too many to count through.
    fn compare_by_solver(&mut self, wrong: Lit) -> Result<(), Inconclusive> {
        let cancel = self.grader.cancel;
        let wrong = self.cx.aig.sweep(wrong, &mut Budget { work: SWEEP_BUDGET, cancel });
        let mut budget = Budget { work: RARE_GATE_BUDGET, cancel };
        if let Some(ones) = self.cx.aig.satisfy_by_rare_gates(wrong, &mut budget) {
            return Err(Inconclusive::Suspect(vec![Vector::of_ones(&ones, Variable::Input)]));
        }
        self.rule_out(wrong, 1).map_err(|reason| match reason {
            Inconclusive::TooLarge => Inconclusive::TooHard,
            other => other,
        })
    }

    /// Proves that no tick of a step has a short or a glitch: from power-on first, so that a
    /// counterexample has the fewest steps.
    fn ticks(&mut self) -> Result<(), Inconclusive> {
        let steady = self.grader.miter.steady_lanes();
        if self.board.suspects.is_empty() && steady.is_empty() {
            return Ok(());
        }
        let (before, inputs) = (self.lanes(Variable::InputBefore), self.lanes(Variable::Input));
        let (was_allowed, _) = self.logic.copy_to(&mut self.cx.aig, &before);
        let (allowed, expected) = self.logic.copy_to(&mut self.cx.aig, &inputs);
        let starts = [
            (1, Lit::ONE, Start::PowerOn, self.board.at_power_on()),
            (2, was_allowed, Start::Settled, self.settled(&before)),
        ];
        for (steps, was_allowed, start, nets) in starts {
            let step = self.board.step(&mut self.cx, (start, &nets), &inputs, None, &steady)?;
            let bad = step.goes_wrong(&mut self.cx.aig, &steady, &expected);
            let bad = self.cx.aig.any(bad);
            let bad = self.cx.aig.all([bad, was_allowed, allowed]);
            self.rule_out(bad, steps)?;
        }
        Ok(())
    }

    /// The rails of each net, once the board has settled.
    fn settled(&mut self, inputs: &[Lit]) -> Vec<Rails> {
        let mut nets = self.board.at_power_on();
        for &net in &self.order {
            nets[net.index()] = self.board.drive(&mut self.cx.aig, net, inputs, &nets);
        }
        nets
    }

    /// Proves that `bad` is never 1. It depends on the inputs of one or two `steps`.
    fn rule_out(&mut self, bad: Lit, steps: usize) -> Result<(), Inconclusive> {
        let Some(ones) = self.satisfy(bad)? else { return Ok(()) };
        let both = [Variable::InputBefore, Variable::Input].map(|it| Vector::of_ones(&ones, it));
        Err(Inconclusive::Suspect(both[2 - steps..].to_vec()))
    }

    /// The variables to set so that a literal is 1, if it can be.
    fn satisfy(&mut self, goal: Lit) -> Result<Option<Vec<Variable>>, OutOfWork> {
        let mut budget = Budget { work: self.cx.work, cancel: self.grader.cancel };
        let answer = self.cx.aig.satisfy(goal, &mut budget);
        self.cx.work = budget.work;
        match answer {
            Satisfiability::Found(ones) => Ok(Some(ones)),
            Satisfiability::Impossible => Ok(None),
            Satisfiability::GaveUp => Err(OutOfWork),
        }
    }

    fn lanes(&mut self, variable: fn(u32) -> Variable) -> Vec<Lit> {
        let lanes = 0..self.logic.input_lanes() as u32;
        lanes.map(|lane| self.cx.aig.variable(variable(lane))).collect()
    }
}
