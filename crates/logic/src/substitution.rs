//! Rebuilds gates with other literals in place of their variables.

use rustc_hash::FxHashMap;

use crate::{Aig, Lit, Node, Variable};

/// A substitution of literals for variables, which remembers the nodes that it has rebuilt.
#[derive(Debug, Default)]
pub struct Substitution {
    images: FxHashMap<usize, Lit>,
}

impl Substitution {
    /// Rebuilds `root` with each variable replaced. Every call must be given the same `replace`.
    pub fn substitute(
        &mut self,
        graph: &mut Aig,
        root: Lit,
        mut replace: impl FnMut(&mut Aig, Variable) -> Lit,
    ) -> Lit {
        let mut pending = vec![root.node()];
        while let Some((index, node)) = self.next(graph, &mut pending) {
            self.images.insert(index, graph.gate(node, &mut replace));
        }
        self.image(root)
    }

    /// Appends the nodes that `root` needs to `copy`, and returns where `root` now is.
    pub(crate) fn extract(&mut self, graph: &Aig, root: Lit, copy: &mut Vec<Node>) -> Lit {
        let mut pending = vec![root.node()];
        while let Some((index, node)) = self.next(graph, &mut pending) {
            self.images.insert(index, Lit::of_node(copy.len()));
            copy.push(node);
        }
        self.image(root)
    }

    /// The next node whose operands are all done, with their images in their place. The stack is
    /// explicit because a chain of gates can be as long as the graph.
    fn next(&self, graph: &Aig, pending: &mut Vec<usize>) -> Option<(usize, Node)> {
        let is_done = |index: usize| self.images.contains_key(&index);
        loop {
            let index = pending.pop()?;
            let node = graph.node(Lit::of_node(index));
            match node.operands().iter().find(|operand| !is_done(operand.node())) {
                Some(operand) => pending.extend([index, operand.node()]),
                None if is_done(index) => {}
                None => return Some((index, node.map(|operand| self.image(operand)))),
            }
        }
    }

    fn image(&self, bit: Lit) -> Lit {
        self.images[&bit.node()].inverted_if(bit.is_inverted())
    }
}
