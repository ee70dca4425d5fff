//! Lifting: widens a state that the solver found to a cube of states that all behave the same.

use super::{Cube, LatchLit};
use crate::{Aig, Lit, Node, Variable};

/// Finds latches whose values, with those of all inputs, justify the values of some gates.
pub(super) struct Lifter {
    /// For each node, whether it reads a latch.
    reads_latch: Vec<bool>,
}

impl Lifter {
    pub(super) fn new(aig: &Aig) -> Self {
        let mut reads_latch: Vec<bool> = Vec::with_capacity(aig.node_count());
        for index in 0..aig.node_count() {
            reads_latch.push(match aig.node(Lit::of_node(index)) {
                Node::Variable(variable) => matches!(variable, Variable::StoredBefore(_)),
                gate => gate.operands().iter().any(|operand| reads_latch[operand.node()]),
            });
        }
        Self { reads_latch }
    }

    /// Returns a cube of states in which `roots` keep their `values`, given the same inputs.
    pub(super) fn lift(&self, aig: &Aig, values: &[bool], roots: &[Lit]) -> Cube {
        let get_value = |lit: Lit| values[lit.node()] != lit.is_inverted();
        let mut is_required = vec![false; self.reads_latch.len()];
        roots.iter().for_each(|root| is_required[root.node()] = true);
        let mut cube = Vec::new();
        for index in (0..is_required.len()).rev() {
            if !is_required[index] || !self.reads_latch[index] {
                continue;
            }
            let is_free = |lit: Lit| is_required[lit.node()] || !self.reads_latch[lit.node()];
            let operands = match aig.node(Lit::of_node(index)) {
                Node::Variable(Variable::StoredBefore(latch)) => {
                    cube.push(LatchLit::new(latch as usize, values[index]));
                    continue;
                }
                Node::Zero | Node::Variable(_) => continue,
                // One operand that is 0 justifies the gate.
                Node::And([a, b]) if !get_value(b) && (get_value(a) || is_free(b)) => [b, b],
                Node::And([a, _]) if !get_value(a) => [a, a],
                Node::And(operands) | Node::Xor(operands) => operands,
                Node::Select([condition, then, otherwise]) => {
                    [condition, if get_value(condition) { then } else { otherwise }]
                }
            };
            operands.iter().for_each(|operand| is_required[operand.node()] = true);
        }
        cube.sort_unstable();
        cube
    }
}
