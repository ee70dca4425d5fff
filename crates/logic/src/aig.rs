//! An and-inverter graph with structural hashing: equal gates are made once, and constants fold.

use std::ops::Not;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::Field;

/// A literal: a node of an [`Aig`], or its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    /// The constant 0.
    pub const ZERO: Self = Self(0);
    /// The constant 1.
    pub const ONE: Self = Self(1);

    /// The literal of a constant.
    pub fn constant(value: bool) -> Self {
        Self(value.into())
    }

    /// The literal of a node, not inverted.
    pub fn of_node(index: usize) -> Self {
        Self((index as u32) << 1)
    }

    /// Its value, if it is a constant.
    pub fn as_constant(self) -> Option<bool> {
        (self.node() == 0).then_some(self.is_inverted())
    }

    /// The index of its node.
    #[inline]
    pub fn node(self) -> usize {
        self.0 as usize >> 1
    }

    /// Whether it is the inverse of its node.
    #[inline]
    pub fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its inverse if `invert` is set, and otherwise itself.
    #[inline]
    pub fn inverted_if(self, invert: bool) -> Self {
        Self(self.0 ^ u32::from(invert))
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

/// A value that gates read, and that no gate works out. Before the first step, each counts as 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// An input lane, in this step.
    Input(u32),
    /// A bit of a register or latch, once this step has settled.
    Stored(u32),
    /// An input lane, in the step before.
    InputBefore(u32),
    /// A bit of a register or latch, as the step before left it.
    StoredBefore(u32),
    /// Whether there has been a step before this one.
    Started,
    /// A net whose value comes from relays, and not from a formula.
    Net(u32),
}

/// A constant, a variable or a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// The constant 0.
    Zero,
    /// A variable.
    Variable(Variable),
    /// The AND of two literals.
    And([Lit; 2]),
    /// The exclusive OR of two literals.
    Xor([Lit; 2]),
    /// A multiplexer, of a condition, the value when it is 1, and the value when it is 0.
    Select([Lit; 3]),
}

impl Node {
    /// The literals that it reads.
    pub fn operands(&self) -> &[Lit] {
        match self {
            Self::Zero | Self::Variable(_) => &[],
            Self::And(operands) | Self::Xor(operands) => operands,
            Self::Select(operands) => operands,
        }
    }

    /// The same gate, with each operand replaced.
    pub(crate) fn map(self, operand: impl Fn(Lit) -> Lit) -> Self {
        match self {
            Self::Zero | Self::Variable(_) => self,
            Self::And(operands) => Self::And(operands.map(operand)),
            Self::Xor(operands) => Self::Xor(operands.map(operand)),
            Self::Select(operands) => Self::Select(operands.map(operand)),
        }
    }
}

/// An and-inverter graph, which also has nodes for XOR and for multiplexers.
///
/// Node 0 is [`Node::Zero`], and every gate comes after its operands.
#[derive(Clone, Debug)]
pub struct Aig {
    nodes: IndexSet<Node, FxBuildHasher>,
    requests: usize,
}

impl Default for Aig {
    fn default() -> Self {
        Self { nodes: IndexSet::from_iter([Node::Zero]), requests: 0 }
    }
}

impl Aig {
    /// How many nodes it has.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The node that a literal is, or is the inverse of.
    pub fn node(&self, bit: Lit) -> Node {
        self.nodes[bit.node()]
    }

    /// How many gates were asked for, with those that folded away. It measures the time spent.
    pub fn requests(&self) -> usize {
        self.requests
    }

    /// The literal of a variable.
    pub fn variable(&mut self, variable: Variable) -> Lit {
        self.intern(Node::Variable(variable))
    }

    /// The literal of a variable, if the graph has it.
    pub(crate) fn find(&self, variable: Variable) -> Option<Lit> {
        self.nodes.get_index_of(&Node::Variable(variable)).map(Lit::of_node)
    }

    /// The literals of an input's lanes in this step, low bit first.
    pub fn input(&mut self, field: Field) -> Vec<Lit> {
        field.lanes().map(|lane| self.variable(Variable::Input(lane as u32))).collect()
    }

    /// The AND of two literals.
    pub fn and(&mut self, a: Lit, b: Lit) -> Lit {
        self.requests += 1;
        match (a.min(b), a.max(b)) {
            (Lit::ZERO, _) => Lit::ZERO,
            (Lit::ONE, other) => other,
            _ if a == b => a,
            _ if a == !b => Lit::ZERO,
            (low, high) => self.intern(Node::And([low, high])),
        }
    }

    /// The OR of two literals.
    pub fn or(&mut self, a: Lit, b: Lit) -> Lit {
        !self.and(!a, !b)
    }

    /// The exclusive OR of two literals.
    pub fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        self.requests += 1;
        let upright = match (a.node().min(b.node()), a.node().max(b.node())) {
            (low, high) if low == high => Lit::ZERO,
            (0, other) => Lit::of_node(other),
            (low, high) => self.intern(Node::Xor([low, high].map(Lit::of_node))),
        };
        upright.inverted_if(a.is_inverted() != b.is_inverted())
    }

    /// A multiplexer: `then` where `condition` is 1, and `otherwise` where it is 0.
    pub fn select(&mut self, condition: Lit, then: Lit, otherwise: Lit) -> Lit {
        self.requests += 1;
        match (condition, then, otherwise) {
            _ if condition.is_inverted() => self.select(!condition, otherwise, then),
            (Lit::ZERO, ..) => otherwise,
            _ if then == otherwise => then,
            (_, Lit::ZERO, _) => self.and(!condition, otherwise),
            (_, Lit::ONE, _) => self.or(condition, otherwise),
            (_, _, Lit::ZERO) => self.and(condition, then),
            (_, _, Lit::ONE) => self.or(!condition, then),
            _ => self.intern(Node::Select([condition, then, otherwise])),
        }
    }

    /// The AND of any number of literals.
    pub fn all(&mut self, bits: impl IntoIterator<Item = Lit>) -> Lit {
        bits.into_iter().fold(Lit::ONE, |all, bit| self.and(all, bit))
    }

    /// The OR of any number of literals.
    pub fn any(&mut self, bits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all(bits.into_iter().map(Not::not))
    }

    /// The value of every node, by its index, given the value of each variable's literal.
    pub fn evaluate(&self, variable: impl Fn(Lit) -> bool) -> Vec<bool> {
        let mut values: Vec<bool> = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            let of = |lit: Lit| values[lit.node()] != lit.is_inverted();
            values.push(match *node {
                Node::Zero => false,
                Node::Variable(_) => variable(Lit::of_node(index)),
                Node::And([a, b]) => of(a) & of(b),
                Node::Xor([a, b]) => of(a) ^ of(b),
                Node::Select([by, then, otherwise]) => of(if of(by) { then } else { otherwise }),
            });
        }
        values
    }

    /// Makes a node whose operands are in this graph. `variable` gives what stands for a variable.
    pub(crate) fn gate(
        &mut self,
        node: Node,
        variable: impl FnOnce(&mut Self, Variable) -> Lit,
    ) -> Lit {
        match node {
            Node::Zero => Lit::ZERO,
            Node::Variable(name) => variable(self, name),
            Node::And([a, b]) => self.and(a, b),
            Node::Xor([a, b]) => self.xor(a, b),
            Node::Select([a, b, c]) => self.select(a, b, c),
        }
    }

    fn intern(&mut self, node: Node) -> Lit {
        Lit::of_node(self.nodes.insert_full(node).0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_gates_are_made_once() {
        let mut graph = Aig::default();
        let [a, b, c] = [0, 1, 2].map(|lane| graph.variable(Variable::Input(lane)));
        assert_eq!(graph.and(a, b), !graph.or(!b, !a));
        assert_eq!(graph.xor(!a, b), !graph.xor(b, a));
        assert_eq!(graph.select(!c, a, b), graph.select(c, b, a));
        assert_eq!(graph.node_count(), 7);
    }
}
