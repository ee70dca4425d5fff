//! The cone of influence of some literals, laid out to be evaluated in one pass.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::program::Program;
use crate::{Aig, Lit, Node, Substitution, Variable, Word};

/// A value that gates can be evaluated on: one run's bit, or a [`Word`] of runs.
pub trait Bits:
    Copy + Not<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// The same bit in every run.
    fn splat(bit: bool) -> Self;
}

impl Bits for bool {
    #[inline]
    fn splat(bit: bool) -> Self {
        bit
    }
}

impl Bits for u64 {
    #[inline]
    fn splat(bit: bool) -> Self {
        Self::from(bit).wrapping_neg()
    }
}

impl Bits for Word {
    #[inline]
    fn splat(bit: bool) -> Self {
        Self::splat(bit)
    }
}

/// A copy of the nodes that some literals, its roots, depend on, in topological order.
#[derive(Clone, Debug)]
pub struct Cone {
    pub(crate) nodes: Vec<Node>,
    pub(crate) roots: Vec<Lit>,
    program: Option<Program>,
}

impl Cone {
    /// Copies the cone of some roots out of a graph.
    pub fn new(graph: &Aig, roots: impl IntoIterator<Item = Lit>) -> Self {
        let (mut nodes, mut copied) = (Vec::new(), Substitution::default());
        let roots = roots.into_iter().map(|root| copied.extract(graph, root, &mut nodes)).collect();
        Self { nodes, roots, program: None }
    }

    /// Prepares it to be [run](Self::run) faster on `bool` or `u64`, for a caller that does so many times.
    #[must_use]
    pub fn precompile(self) -> Self {
        Self { program: Some(Program::new(&self.nodes, &self.roots)), ..self }
    }

    /// How many nodes it has.
    pub fn gate_count(&self) -> usize {
        self.nodes.len()
    }

    /// The variables that it reads, each once.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Variable(variable) => Some(*variable),
            _ => None,
        })
    }

    /// Evaluates it, and gives the value of each root. `scratch` only saves an allocation.
    pub fn run<'a, T: Bits, F: FnMut(Variable) -> T>(
        &'a self,
        scratch: &'a mut Vec<T>,
        variable: F,
    ) -> impl Iterator<Item = T> + use<'a, T, F> {
        let program = self.program.as_ref().filter(|_| size_of::<T>() <= size_of::<u64>());
        if let Some(program) = program {
            program.run(scratch, variable);
        } else {
            if scratch.len() < self.nodes.len() {
                scratch.resize(self.nodes.len(), T::splat(false));
            }
            evaluate(&self.nodes, 0, scratch, variable);
        }
        let roots = self.roots.iter().enumerate();
        roots.map(
            move |(index, &root)| {
                if program.is_some() { scratch[index] } else { read(scratch, root) }
            },
        )
    }

    /// Makes its gates again in a graph, and gives its roots there.
    pub fn copy_to(&self, graph: &mut Aig, variable: impl Fn(Variable) -> Lit) -> Vec<Lit> {
        self.rebuild(graph, |_, name| variable(name))
    }

    /// Makes its gates again in a graph, over the variables that `rename` gives for its own.
    pub fn copy_with_renaming(
        &self,
        graph: &mut Aig,
        rename: impl Fn(Variable) -> Variable,
    ) -> Vec<Lit> {
        self.rebuild(graph, |graph, name| graph.variable(rename(name)))
    }

    fn rebuild(&self, graph: &mut Aig, variable: impl Fn(&mut Aig, Variable) -> Lit) -> Vec<Lit> {
        let image = |images: &[Lit], bit: Lit| images[bit.node()].inverted_if(bit.is_inverted());
        let mut images = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            images.push(graph.gate(node.map(|bit| image(&images, bit)), &variable));
        }
        self.roots.iter().map(|&root| image(&images, root)).collect()
    }
}

/// For each of `nodes`, which are in topological order, the most gates on a path to it from a variable.
pub(crate) fn compute_depths(nodes: &[Node]) -> Vec<usize> {
    let mut depths: Vec<usize> = Vec::with_capacity(nodes.len());
    for node in nodes {
        depths.push(node.operands().iter().map(|lit| depths[lit.node()] + 1).max().unwrap_or(0));
    }
    depths
}

/// The value of a literal, given that of each node.
#[inline(always)]
pub(crate) fn read<T: Bits>(values: &[T], bit: Lit) -> T {
    values[bit.node()] ^ T::splat(bit.is_inverted())
}

/// Works out every node but the first `settled`.
#[multiversion::multiversion(targets = "simd")]
pub(crate) fn evaluate<T: Bits, F: FnMut(Variable) -> T>(
    nodes: &[Node],
    settled: usize,
    values: &mut [T],
    mut variable: F,
) {
    for (index, node) in nodes.iter().enumerate().skip(settled) {
        values[index] = match *node {
            Node::Zero => T::splat(false),
            Node::Variable(name) => variable(name),
            Node::And([a, b]) => read(values, a) & read(values, b),
            Node::Xor([a, b]) => read(values, a) ^ read(values, b),
            Node::Select([by, then, otherwise]) => {
                read(values, by) & read(values, then) | read(values, !by) & read(values, otherwise)
            }
        };
    }
}
