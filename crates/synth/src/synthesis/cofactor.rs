//! Shannon expansion of a word's lanes about their own bits, which leaves cofactors that all lanes share.

use std::collections::BTreeSet;

use relayc_stage::schematic::{Aig, Lit, Node};
use rustc_hash::FxHashMap;

/// The most cuts that are kept for one gate.
const MOST_CUTS: usize = 6;
/// The most gates of a lane that is expanded.
const LARGEST_CONE: usize = 400;

/// One or two nodes, in order, through which a gate reads everything but the control lines.
type Cut = Vec<usize>;

/// Makes each lane a selector, by at most two bits of its own, among functions of the control lines. Those
/// are what the second and third lanes both read. A lane with no such bits stays as it is.
pub(super) fn as_table(graph: &mut Aig, lanes: &[Lit]) -> Vec<Lit> {
    let cones = Vec::from_iter(lanes.iter().map(|&lane| cone(graph, lane)));
    let (Some(Some(low)), Some(Some(high))) = (cones.get(1), cones.get(2)) else {
        return lanes.to_vec();
    };
    let control = BTreeSet::from_iter(low.intersection(high).copied());
    let expand = |(&lane, cone): (&Lit, &Option<BTreeSet<usize>>)| {
        let cone = cone.as_ref()?;
        let cut = deepest_cut(graph, cone, &control)?;
        Some(expansion(graph, lane, cone, &cut, &mut Vec::new()))
    };
    let expanded = Vec::from_iter(lanes.iter().zip(&cones).map(expand));
    expanded.into_iter().zip(lanes).map(|(new, &old)| new.unwrap_or(old)).collect()
}

/// The nodes that a literal depends on, unless they are too many.
fn cone(graph: &Aig, root: Lit) -> Option<BTreeSet<usize>> {
    let (mut nodes, mut pending) = (BTreeSet::new(), vec![root]);
    while let Some(bit) = pending.pop().filter(|_| nodes.len() <= LARGEST_CONE) {
        if nodes.insert(bit.node()) {
            pending.extend(graph.node(bit).operands());
        }
    }
    (nodes.len() <= LARGEST_CONE).then_some(nodes)
}

/// The cut of a cone's last node that is nearest the inputs, by cut enumeration.
fn deepest_cut(graph: &Aig, cone: &BTreeSet<usize>, control: &BTreeSet<usize>) -> Option<Cut> {
    let mut cuts = FxHashMap::<usize, Vec<Cut>>::default();
    for &index in cone {
        let node = graph.node(Lit::of_node(index));
        let mut own = vec![Cut::new()];
        for operand in node.operands() {
            let unions = own.iter().flat_map(|a| {
                cuts[&operand.node()]
                    .iter()
                    .map(move |b| BTreeSet::from_iter(a.iter().chain(b).copied()))
            });
            own = unions.filter(|cut| cut.len() <= 2).map(Cut::from_iter).collect();
        }
        if matches!(node, Node::Variable(_)) && !control.contains(&index) {
            own.clear();
        }
        own.sort_by_key(|cut| (cut.last().copied(), cut.clone()));
        own.dedup();
        own.truncate(MOST_CUTS);
        if own.first() != Some(&Cut::new()) {
            own.push(vec![index]);
        }
        cuts.insert(index, own);
    }
    cuts.remove(cone.last()?)?.into_iter().next()
}

/// Expands a literal about the nodes of a cut that have no value yet in `values`.
fn expansion(
    graph: &mut Aig,
    root: Lit,
    cone: &BTreeSet<usize>,
    cut: &[usize],
    values: &mut Vec<Lit>,
) -> Lit {
    if let Some(&node) = cut.get(values.len()) {
        let [then, otherwise] = [Lit::ONE, Lit::ZERO].map(|value| {
            values.push(value);
            let cofactor = expansion(graph, root, cone, cut, values);
            values.pop();
            cofactor
        });
        return graph.select(Lit::of_node(node), then, otherwise);
    }
    let mut images = FxHashMap::from_iter(cut.iter().copied().zip(values.iter().copied()));
    for &index in cone.iter().filter(|index| !cut.contains(index)) {
        let node = graph.node(Lit::of_node(index));
        let operands = Vec::from_iter(
            node.operands().iter().map(|it| images[&it.node()].inverted_if(it.is_inverted())),
        );
        images.insert(index, remake(graph, Lit::of_node(index), &operands));
    }
    images[&root.node()].inverted_if(root.is_inverted())
}

/// Makes a node's gate again, with other operands.
pub(super) fn remake(graph: &mut Aig, node: Lit, operands: &[Lit]) -> Lit {
    match (graph.node(node), operands) {
        (Node::And(_), &[a, b]) => graph.and(a, b),
        (Node::Xor(_), &[a, b]) => graph.xor(a, b),
        (Node::Select(_), &[by, a, b]) => graph.select(by, a, b),
        _ => node,
    }
}
