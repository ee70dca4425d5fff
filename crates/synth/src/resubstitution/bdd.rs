//! Rebuilds a network as a binary decision diagram, whose nodes are selectors of two relays at most.
//!
//! The result depends only on the function and on the order of the sources, and so not on how the
//! function was spelled.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::network::{Net, Network, ONE, Survey, Term};

/// The most results of operations that are kept for one diagram. One that needs more is given up.
const MAX_OPERATIONS: usize = 300_000;
/// The most sources for which a diagram is tried, which bounds the depth of its recursion.
const MAX_SOURCES: usize = 256;

/// The index of a node. The first two are the constants.
type Node = usize;
const FALSE: Node = 0;
const TRUE: Node = 1;

/// A reduced, ordered diagram.
struct Diagram {
    /// The level of each node, and its children for 0 and for 1.
    nodes: IndexSet<(usize, [Node; 2]), FxBuildHasher>,
    results: FxHashMap<[Node; 3], Node>,
}

impl Diagram {
    fn new() -> Self {
        let constants = [FALSE, TRUE].map(|it| (usize::MAX, [it; 2]));
        Self { nodes: IndexSet::from_iter(constants), results: FxHashMap::default() }
    }

    fn node(&mut self, level: usize, children @ [low, high]: [Node; 2]) -> Node {
        if low == high { low } else { self.nodes.insert_full((level, children)).0 }
    }

    /// If-then-else. `None` if the diagram has grown too large.
    fn select(&mut self, operands @ [by, then, otherwise]: [Node; 3]) -> Option<Node> {
        if by == TRUE || by == FALSE || then == otherwise {
            return Some(if by == TRUE { then } else { otherwise });
        }
        if let Some(&known) = self.results.get(&operands) {
            return Some(known);
        }
        let level = operands
            .iter()
            .map(|&it| self.nodes[it].0)
            .min()
            .filter(|_| self.results.len() < MAX_OPERATIONS)?;
        let cofactors = |side: usize| {
            operands.map(|it| if self.nodes[it].0 == level { self.nodes[it].1[side] } else { it })
        };
        let [low, high] = [cofactors(0), cofactors(1)];
        let children = [self.select(low)?, self.select(high)?];
        let result = self.node(level, children);
        self.results.insert(operands, result);
        Some(result)
    }
}

/// Gives the diagram of a network for each of two orders, where that is small enough: with the sources
/// that most outputs depend on at the bottom, and at the top.
pub(super) fn diagrams(network: &Network) -> Vec<Network> {
    if network.sources > MAX_SOURCES {
        return Vec::new();
    }
    let (mut survey, mut uses) = (Survey::default(), vec![0; network.sources]);
    for &output in &network.outputs {
        Network { outputs: vec![output], ..network.clone() }.survey(&mut survey);
        uses.iter_mut()
            .zip(&survey.readers)
            .for_each(|(uses, &readers)| *uses += u32::from(readers > 0));
    }
    // Among equals, sources that are used together stay together, and those of a chain in its order.
    network.survey(&mut survey);
    let reads =
        survey.order.iter().flat_map(|&net| &network.drivers[net]).flat_map(|term| term.reads());
    let first_read: IndexSet<Net> = reads.collect();
    let mut order = Vec::from_iter(ONE + 1..network.sources);
    order.sort_by_key(|&net| (uses[net], Reverse(first_read.get_index_of(&net))));
    let reversed = Vec::from_iter(order.iter().rev().copied());
    [order, reversed].iter().filter_map(|order| in_order(network, &survey, order)).collect()
}

/// The diagram that tests the sources in one order, from the outputs down.
fn in_order(network: &Network, survey: &Survey, order: &[Net]) -> Option<Network> {
    let (mut diagram, mut nets) = (Diagram::new(), vec![FALSE; network.drivers.len()]);
    nets[ONE] = TRUE;
    for (level, &net) in order.iter().enumerate() {
        nets[net] = diagram.node(level, [FALSE, TRUE]);
    }
    for &net in &survey.order {
        for &Term { input, coil, is_unless } in &network.drivers[net] {
            let [then, otherwise] =
                if is_unless { [FALSE, nets[input]] } else { [nets[input], FALSE] };
            let passed = diagram.select([nets[coil], then, otherwise])?;
            nets[net] = diagram.select([passed, TRUE, nets[net]])?;
        }
    }

    let (mut drivers, mut new) =
        (vec![Vec::new(); network.sources + 1], vec![ONE; diagram.nodes.len()]);
    new[FALSE] = network.sources;
    let mut is_needed = vec![false; diagram.nodes.len()];
    network.outputs.iter().for_each(|&net| is_needed[nets[net]] = true);
    for (node, (_, children)) in diagram.nodes.iter().enumerate().rev() {
        children.iter().for_each(|&child| is_needed[child] |= is_needed[node]);
    }
    for (node, &(level, children)) in
        diagram.nodes.iter().enumerate().skip(2).filter(|it| is_needed[it.0])
    {
        let branches = children.into_iter().zip([true, false]).filter(|it| it.0 != FALSE);
        drivers.push(
            branches
                .map(|(child, is_unless)| Term { input: new[child], coil: order[level], is_unless })
                .collect(),
        );
        new[node] = drivers.len() - 1;
    }
    Some(Network {
        sources: network.sources,
        drivers,
        outputs: network.outputs.iter().map(|&net| new[nets[net]]).collect(),
    })
}
