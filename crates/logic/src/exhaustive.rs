//! Exhaustive simulation that, from one word of vectors to the next, redoes only what changed.
//!
//! The vectors are counted through in binary. The input lanes with the most gates after them vary
//! within a word, and so are the same in every word. The others follow the bits of the word's
//! number, and those with the fewest gates take the low bits, which change most often. Gates are
//! sorted by the lowest such bit that they depend on, so those to redo are always the last ones.

use std::cmp::Reverse;
use std::ops::Range;

use crate::cone::{evaluate, read};
use crate::{Aig, Cone, Lit, Node, Variable, Vector, Word};

const LANES_IN_A_WORD: usize = Word::RUNS.ilog2() as usize;

/// A simulator that takes some literals, its roots, through every vector of their inputs.
pub struct ExhaustiveSim<const ROOTS: usize> {
    nodes: Vec<Node>,
    roots: [Lit; ROOTS],
    /// For each lane, the bit of the vector's number that it follows.
    places: Vec<usize>,
    /// For each bit of a word's number, the first gate that depends on it or on a lower one.
    first_stale: Vec<usize>,
}

impl<const ROOTS: usize> ExhaustiveSim<ROOTS> {
    /// Prepares to simulate some roots of a graph, over `lanes` input lanes.
    ///
    /// # Panics
    /// If the roots read any other variable.
    pub fn new(graph: &Aig, roots: [Lit; ROOTS], lanes: usize) -> Self {
        let Cone { nodes, roots, .. } = Cone::new(graph, roots);
        let supports = supports(&nodes);
        let mut by_place: Vec<usize> = (0..lanes).collect();
        by_place.sort_by_cached_key(|&lane| {
            Reverse(supports.iter().filter(|it| it.lane(lane)).count())
        });
        let counted = &mut by_place[LANES_IN_A_WORD.min(lanes)..];
        counted.reverse();

        let lowest_bit =
            |support: &Vector| counted.iter().take_while(|&&lane| !support.lane(lane)).count();
        let lowest: Vec<usize> = supports.iter().map(lowest_bit).collect();
        // A gate's lowest bit is no higher than its operands', so a stable sort keeps it after them.
        let mut order: Vec<usize> = (0..nodes.len()).collect();
        order.sort_by_key(|&node| Reverse(lowest[node]));
        let first_stale = |bit| order.partition_point(|&node| lowest[node] > bit);

        let moved_to = inverse(&order);
        let moved = |bit: Lit| Lit::of_node(moved_to[bit.node()]).inverted_if(bit.is_inverted());
        Self {
            nodes: order.iter().map(|&node| nodes[node].map(moved)).collect(),
            roots: std::array::from_fn(|index| moved(roots[index])),
            first_stale: (0..counted.len()).map(first_stale).collect(),
            places: inverse(&by_place),
        }
    }

    /// How many nodes the roots depend on.
    pub fn gate_count(&self) -> usize {
        self.nodes.len()
    }

    /// The vector that one run of a word has.
    pub fn vector(&self, word: u64, run: usize) -> Vector {
        let count = word * Word::RUNS as u64 + run as u64;
        Vector((0..).zip(&self.places).map(|(lane, place)| (count >> place & 1) << lane).sum())
    }

    /// Evaluates the roots for each of some words of vectors. `scratch` only saves an allocation.
    pub fn run(
        &self,
        words: Range<u64>,
        scratch: &mut Vec<Word>,
    ) -> impl Iterator<Item = [Word; ROOTS]> {
        scratch.resize(self.nodes.len(), Word::ZERO);
        let first = words.start;
        words.map(move |word| {
            let highest_changed = word.trailing_zeros() as usize;
            let settled = if word == first { 0 } else { self.first_stale[highest_changed] };
            evaluate(&self.nodes, settled, scratch, |variable| {
                Word::counting(word * Word::RUNS as u64, self.places[lane(variable)])
            });
            self.roots.map(|root| read(scratch, root))
        })
    }
}

/// The support of each node: the lanes that it depends on.
fn supports(nodes: &[Node]) -> Vec<Vector> {
    let mut supports: Vec<Vector> = Vec::with_capacity(nodes.len());
    for node in nodes {
        supports.push(Vector(match *node {
            Node::Variable(variable) => 1 << lane(variable),
            _ => node.operands().iter().fold(0, |lanes, bit| lanes | supports[bit.node()].0),
        }));
    }
    supports
}

#[inline]
fn lane(variable: Variable) -> usize {
    let Variable::Input(lane) = variable else { panic!("{variable:?} is not an input") };
    lane as usize
}

fn inverse(permutation: &[usize]) -> Vec<usize> {
    let mut inverse = vec![0; permutation.len()];
    permutation.iter().enumerate().for_each(|(index, &image)| inverse[image] = index);
    inverse
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_vector_comes_once_with_the_roots_that_a_full_pass_gives() {
        let mut graph = Aig::default();
        let (mut carry, mut parity) = (Lit::ZERO, Lit::ONE);
        // Lane 13 is read by nothing.
        for lane in [3, 0, 12, 7, 1, 9, 4, 11, 2, 10, 6, 8, 5] {
            let input = graph.variable(Variable::Input(lane));
            (carry, parity) = (graph.select(input, parity, !carry), graph.xor(carry, input));
        }
        let (sim, cone) =
            (ExhaustiveSim::new(&graph, [carry, !parity], 14), Cone::new(&graph, [carry, !parity]));
        let (mut scratch, mut seen) = (Vec::new(), Vec::new());
        for words in [5..32, 0..5] {
            for (word, roots) in words.clone().zip(sim.run(words, &mut scratch)) {
                for run in 0..Word::RUNS {
                    let (vector, mut scratch) = (sim.vector(word, run), Vec::new());
                    let expected = cone.run(&mut scratch, |it| vector.lane(lane(it)));
                    assert!(expected.eq(roots.map(|root| root.get(run))));
                    seen.push(vector.0);
                }
            }
        }
        seen.sort_unstable();
        assert!(seen.into_iter().eq(0..1 << 14));
    }
}
