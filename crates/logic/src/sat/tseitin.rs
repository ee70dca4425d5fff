//! A SAT solver that speaks of gates, by the Tseitin encoding.

use super::{Batsat, SatSolver};
use crate::{Aig, Cancel, Lit, Node};

/// The work of turning a gate into clauses.
pub(super) const ENCODING_WORK: u64 = 20;
/// A solver with more nodes gives up, which bounds its memory. Each takes about 250 bytes.
const MAX_ENCODED_NODES: u64 = 1_200_000;

/// An incremental SAT solver over the literals of one [`Aig`], which may grow between questions.
///
/// A gate becomes clauses only when a question first depends on it.
pub struct AigSolver<S: SatSolver> {
    solver: S,
    /// The solver's literal for each node that has been encoded.
    literals: Vec<Option<S::Lit>>,
    encoded: u64,
    /// How many of the encoded nodes have been charged to a budget.
    paid: u64,
}

impl<'a> AigSolver<Batsat<'a>> {
    /// A solver that requires nothing yet.
    pub fn new(cancel: &'a dyn Cancel) -> Self {
        Self::with(Batsat::new(cancel))
    }
}

impl<S: SatSolver> AigSolver<S> {
    /// The same, on another SAT solver, which has no clauses yet.
    pub fn with(solver: S) -> Self {
        Self { solver, literals: Vec::new(), encoded: 0, paid: 0 }
    }

    /// Requires from now on that one of these literals is 1.
    pub fn add_clause(&mut self, aig: &Aig, clause: &[Lit]) {
        let clause: Vec<S::Lit> = clause.iter().map(|&lit| self.encode(aig, lit)).collect();
        self.solver.add_clause(&clause);
    }

    /// Decides whether all the assumptions can be 1 together, and takes what that cost from `work`.
    /// Returns `None` if the work runs out first, if the question is too large, or if the search is cancelled.
    ///
    /// Work is counted in conflicts and propagations, and never in time.
    pub fn solve(&mut self, aig: &Aig, assumptions: &[Lit], work: &mut u64) -> Option<bool> {
        if assumptions.contains(&Lit::ZERO) {
            return Some(false);
        }
        let assumptions: Vec<S::Lit> = assumptions.iter().map(|&it| self.encode(aig, it)).collect();
        *work = work.saturating_sub(ENCODING_WORK * (self.encoded - self.paid));
        self.paid = self.encoded;
        if self.encoded > MAX_ENCODED_NODES {
            return None;
        }
        self.solver.solve(&assumptions, work)
    }

    /// Whether the last question, which had no solution, needed `assumption` to show that. None of its
    /// assumptions may be the constant 0.
    pub fn is_failed_assumption(&self, assumption: Lit) -> bool {
        self.solver.is_failed_assumption(self.literal(assumption))
    }

    /// The value of a literal in the solution that the last question found. A node that no
    /// question has depended on counts as 0, which is right for a variable but not for a gate.
    pub fn value(&self, lit: Lit) -> bool {
        let known = self.literals.get(lit.node()).copied().flatten();
        known.is_some_and(|it| self.solver.value(it)) != lit.is_inverted()
    }

    /// Encodes the nodes that a literal needs, operands first. The stack is explicit because a
    /// chain of gates can be as long as the graph.
    fn encode(&mut self, aig: &Aig, root: Lit) -> S::Lit {
        self.literals.resize(aig.node_count(), None);
        let mut pending = vec![root.node()];
        while let Some(index) = pending.pop() {
            let node = aig.node(Lit::of_node(index));
            match node.operands().iter().find(|it| self.literals[it.node()].is_none()) {
                Some(operand) => pending.extend([index, operand.node()]),
                None if self.literals[index].is_some() => {}
                None => self.literals[index] = Some(self.define(node)),
            }
        }
        self.literal(root)
    }

    /// Adds a variable, with the clauses that tie it to a node whose operands are encoded.
    fn define(&mut self, node: Node) -> S::Lit {
        let out = self.solver.new_variable();
        self.encoded += 1;
        match node {
            Node::Variable(_) => {}
            Node::Zero => self.solver.add_clause(&[!out]),
            Node::And(operands) => {
                let [a, b] = operands.map(|it| self.literal(it));
                self.solver.add_clause(&[!out, a]);
                self.solver.add_clause(&[!out, b]);
                self.solver.add_clause(&[!a, !b, out]);
            }
            Node::Xor([a, b]) => self.define_select(out, [a, !b, b]),
            Node::Select(operands) => self.define_select(out, operands),
        }
        out
    }

    fn define_select(&mut self, out: S::Lit, operands: [Lit; 3]) {
        let [by, then, other] = operands.map(|it| self.literal(it));
        for clause in [[!by, !then, out], [!by, then, !out], [by, !other, out], [by, other, !out]] {
            self.solver.add_clause(&clause);
        }
    }

    fn literal(&self, lit: Lit) -> S::Lit {
        let upright = self.literals[lit.node()].expect("operands are encoded first");
        if lit.is_inverted() { !upright } else { upright }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Cone, Never, Variable};

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn each_question_about_a_growing_graph_agrees_with_its_truth_table(
            gates in prop::collection::vec((0..3, any::<[(u8, bool); 3]>()), 1..30),
        ) {
            let (mut aig, mut solver) = (Aig::default(), AigSolver::new(&Never));
            let inputs = [0, 1, 2, 3].map(|lane| aig.variable(Variable::Input(lane)));
            let mut made = inputs.to_vec();
            for (kind, operands) in gates {
                let [a, b, c] =
                    operands.map(|(at, flip)| made[usize::from(at) % made.len()].inverted_if(flip));
                let gate = [aig.and(a, b), aig.xor(a, b), aig.select(a, b, c)][kind as usize];
                made.push(gate);
                let cone = Cone::new(&aig, [gate, c]);
                let holds = |row: u32| {
                    let bit = |it| (0..4).any(|n| it == Variable::Input(n) && row >> n & 1 == 1);
                    cone.run(&mut Vec::new(), bit).all(|root| root)
                };
                let answer = solver.solve(&aig, &[gate, c], &mut 1_000_000_000);
                prop_assert_eq!(answer, Some((0..16).any(holds)));
                if answer == Some(true) {
                    let row = (0..).zip(inputs).map(|(n, it)| u32::from(solver.value(it)) << n);
                    prop_assert!(holds(row.sum()));
                }
            }
        }
    }

    #[test]
    fn a_clause_holds_for_every_later_question() {
        let (mut aig, mut solver) = (Aig::default(), AigSolver::new(&Never));
        let [a, b] = [0, 1].map(|lane| aig.variable(Variable::Input(lane)));
        assert_eq!(solver.solve(&aig, &[a, b], &mut 10_000), Some(true));
        solver.add_clause(&aig, &[!a, !b]);
        assert_eq!(solver.solve(&aig, &[a, b], &mut 10_000), Some(false));
        assert_eq!(solver.solve(&aig, &[a], &mut 10_000), Some(true));
    }
}
