//! SAT sweeping: merges the gates of a miter that are equal, from the inputs up. Two circuits that
//! differ only locally then fall together, however hard they would be for the solver as a whole.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Budget, Satisfiability};
use crate::cone::{evaluate, read};
use crate::{Aig, Cancel, Cone, Lit, Node, Variable};

/// The sizes of the windows in which two gates are compared, in the order that they are tried.
const WINDOWS: [usize; 3] = [12, 48, 200];
/// The most work for one window.
const WINDOW_WORK: u64 = 40_000;
/// How many earlier gates with its signature a gate is compared with.
const CANDIDATES: usize = 3;
/// How many words of patterns tell gates apart.
const WORDS: u64 = 6;

impl Aig {
    /// Gives a literal that equals `goal`, made of fewer gates where the budget finds some to merge.
    pub fn sweep<C: Cancel + ?Sized>(&mut self, goal: Lit, budget: &mut Budget<C>) -> Lit {
        let cone = Cone::new(self, [goal]);
        let mut classes = FxHashMap::from_iter([(0, vec![Lit::ZERO])]);
        let mut images: Vec<Lit> = Vec::with_capacity(cone.nodes.len());
        let image = |images: &[Lit], lit: Lit| images[lit.node()].inverted_if(lit.is_inverted());
        for (node, (signature, is_flipped)) in cone.nodes.iter().zip(signatures(&cone)) {
            let own = self
                .gate(node.map(|lit| image(&images, lit)), Self::variable)
                .inverted_if(is_flipped);
            let class: &mut Vec<Lit> = classes.entry(signature).or_default();
            let mut earlier = class.iter().rev().take(CANDIDATES).copied();
            let equal =
                earlier.find(|&other| other == own || self.are_equal_nearby([own, other], budget));
            class.extend(equal.is_none().then_some(own));
            images.push(equal.unwrap_or(own).inverted_if(is_flipped));
        }
        image(&images, cone.roots[0])
    }

    /// Whether two literals are equal whatever goes into the gates near them.
    fn are_equal_nearby<C: Cancel + ?Sized>(&self, pair: [Lit; 2], budget: &mut Budget<C>) -> bool {
        WINDOWS.into_iter().any(|size| {
            let work = budget.work.min(WINDOW_WORK);
            if work == 0 || budget.cancel.is_cancelled() {
                return false;
            }
            let (window, differ) = self.window(pair, size);
            let mut share = Budget { work, cancel: budget.cancel };
            let answer = window.satisfy(differ, &mut share);
            budget.work -= work - share.work;
            answer == Satisfiability::Impossible
        })
    }

    /// Copies the gates nearest to two literals, with a variable for all else. Returns their XOR too.
    fn window(&self, pair: [Lit; 2], size: usize) -> (Self, Lit) {
        let mut nodes = IndexSet::<_, FxBuildHasher>::from_iter(pair.map(Lit::node));
        let mut expanded = 0;
        while let Some(&index) = nodes.get_index(expanded).filter(|_| expanded < size) {
            nodes.extend(self.node(Lit::of_node(index)).operands().iter().map(|lit| lit.node()));
            expanded += 1;
        }
        let mut order = Vec::from_iter(0..nodes.len());
        order.sort_unstable_by_key(|&place| nodes[place]);
        let (mut window, mut copies) = (Self::default(), vec![Lit::ZERO; nodes.len()]);
        let copy = |copies: &[Lit], lit: Lit| {
            nodes
                .get_index_of(&lit.node())
                .map(|place| copies[place].inverted_if(lit.is_inverted()))
        };
        for place in order {
            let node = self.node(Lit::of_node(nodes[place]));
            let is_inside = node.operands().iter().all(|lit| nodes.contains(&lit.node()));
            let node = match is_inside {
                true => node.map(|lit| copy(&copies, lit).unwrap_or(lit)),
                false => Node::Variable(Variable::Started),
            };
            copies[place] =
                window.gate(node, |window, _| window.variable(Variable::Net(place as u32)));
        }
        let [a, b] = pair.map(|lit| copy(&copies, lit).unwrap_or(lit));
        let differ = window.xor(a, b);
        (window, differ)
    }
}

/// A hash of each node's values under some fixed patterns, and whether it was inverted to make the first
/// of them 0. A node that is always 0 has the hash 0.
pub(super) fn signatures(cone: &Cone) -> Vec<(u64, bool)> {
    let mut signatures = vec![(0, false); cone.nodes.len()];
    let (mut values, mut state) = (vec![0_u64; cone.nodes.len()], 0_u64);
    // This is SplitMix64.
    let mix = |mut word: u64| {
        word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    };
    let mut random = || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(state)
    };
    for word in 0..WORDS {
        // Some words are rich in 0s or in 1s, so that long ANDs and ORs get to change.
        evaluate(&cone.nodes, 0, &mut values, |_| match word % 3 {
            0 => random(),
            1 => random() & random() & random(),
            _ => random() | random() | random(),
        });
        for (index, (hash, is_flipped)) in signatures.iter_mut().enumerate() {
            *is_flipped |= word == 0 && values[index] & 1 == 1;
            *hash = mix(*hash ^ read(&values, Lit::of_node(index).inverted_if(*is_flipped)));
        }
    }
    signatures
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Never;

    /// The top bit of a 16-bit product, with each XOR made by `xor`.
    fn product(graph: &mut Aig, xor: fn(&mut Aig, Lit, Lit) -> Lit) -> Lit {
        let inputs = Vec::from_iter((0..32).map(|lane| graph.variable(Variable::Input(lane))));
        let mut sum = [Lit::ZERO; 16];
        for shift in 0..16 {
            let mut carry = Lit::ZERO;
            for (at, sum) in sum[shift..].iter_mut().enumerate() {
                let partial = graph.and(inputs[at], inputs[16 + shift]);
                let differ = xor(graph, *sum, partial);
                (*sum, carry) = (xor(graph, differ, carry), graph.select(differ, carry, partial));
            }
        }
        sum[15]
    }

    #[test]
    fn multipliers_that_differ_locally_fall_together_and_others_do_not() {
        let mut graph = Aig::default();
        let plain = product(&mut graph, Aig::xor);
        let spelt = product(&mut graph, |graph, a, b| graph.select(a, !b, b));
        let wrong = product(&mut graph, Aig::or);
        let [same, other] = [spelt, wrong].map(|it| graph.xor(plain, it));
        let budget = || Budget { work: 20_000_000, cancel: &Never };
        assert_eq!(graph.satisfy(same, &mut budget()), Satisfiability::GaveUp);
        assert_eq!(graph.sweep(same, &mut budget()), Lit::ZERO);
        let swept = graph.sweep(other, &mut budget());
        for seed in 1..200_u64 {
            let values = graph.evaluate(|lit| {
                (seed * 0x9e37_79b9).wrapping_mul(1 + lit.node() as u64) >> 17 & 1 == 1
            });
            assert_eq!(read(&values, swept), read(&values, other));
        }
    }
}
