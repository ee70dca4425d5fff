//! A cone as straight-line code with no branch, for values that fit a register.

use crate::cone::compute_depths;
use crate::{Bits, Lit, Node, Variable};

/// Gates as multiplexers over an array that has a slot for each literal, so that none needs inverting.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The variable of each node from 1 on. The gates' nodes follow.
    variables: Vec<Variable>,
    /// For each gate, the slots of its condition, of its value if that is 1, and of the other value.
    gates: Vec<[u32; 3]>,
    roots: Vec<u32>,
}

impl Program {
    /// Compiles `nodes`, which are in topological order.
    pub(crate) fn new(nodes: &[Node], roots: &[Lit]) -> Self {
        let depths = compute_depths(nodes);
        // By depth, neighbours are independent, and a processor overlaps them.
        let mut order: Vec<usize> =
            (0..nodes.len()).filter(|&index| nodes[index] != Node::Zero).collect();
        order.sort_by_key(|&index| depths[index]);
        let mut slots = vec![0; nodes.len()];
        (1..).zip(&order).for_each(|(position, &index)| slots[index] = 2 * position);
        let get_slot = |lit: Lit| slots[lit.node()] | u32::from(lit.is_inverted());

        let (mut variables, mut gates) = (Vec::new(), Vec::new());
        for index in order {
            match nodes[index] {
                Node::Zero => {}
                Node::Variable(variable) => variables.push(variable),
                Node::And([a, b]) => gates.push([get_slot(a), get_slot(b), 0]),
                Node::Xor([a, b]) => gates.push([a, !b, b].map(get_slot)),
                Node::Select(operands) => gates.push(operands.map(get_slot)),
            }
        }
        Self { variables, gates, roots: roots.iter().copied().map(get_slot).collect() }
    }

    /// Evaluates the gates. `values` is working space, whose start receives the roots.
    pub(crate) fn run<T: Bits>(
        &self,
        values: &mut Vec<T>,
        mut read_variable: impl FnMut(Variable) -> T,
    ) {
        let (zero, first_gate) = (T::splat(false), 2 + 2 * self.variables.len());
        let length = self.roots.len() + first_gate + 2 * self.gates.len();
        if values.len() < length {
            values.resize(length, zero);
        }
        let (roots, slots) = values.split_at_mut(self.roots.len());
        let leaves = [zero]
            .into_iter()
            .chain(self.variables.iter().map(|&variable| read_variable(variable)));
        for (pair, value) in slots.as_chunks_mut().0.iter_mut().zip(leaves) {
            *pair = [value, !value];
        }
        for (index, gate) in self.gates.iter().enumerate() {
            let [condition, then, otherwise] = gate.map(|slot| slots[slot as usize]);
            let value = otherwise ^ condition & (then ^ otherwise);
            slots[first_gate + 2 * index..][..2].copy_from_slice(&[value, !value]);
        }
        roots.iter_mut().zip(&self.roots).for_each(|(root, &slot)| *root = slots[slot as usize]);
    }
}
