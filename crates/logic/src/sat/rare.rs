//! Finds faults that have a rare trigger, in logic that is too hard for the solver as a whole.
//!
//! A gate that random patterns never change, such as a comparison with a constant, is often easy to
//! activate alone. The goal is then evaluated on the inputs that do so.

use super::sweep::signatures;
use super::{Budget, Satisfiability};
use crate::cone::compute_depths;
use crate::{Aig, Cancel, Cone, Lit, Node, Variable};

/// The most work for activating one gate.
const ACTIVATION_WORK: u64 = 200_000;
/// A pattern of 64 runs that is rotated for each variable that the trigger does not read.
const FILL_PATTERN: u64 = 0x9e37_79b9_7f4a_7c15;

impl Aig {
    /// Searches for variables to set to 1 so that `goal` is 1, among the assignments that activate a
    /// rarely active gate of its cone. `None` does not mean that there are none.
    pub fn satisfy_by_rare_gates<C: Cancel + ?Sized>(
        &self,
        goal: Lit,
        budget: &mut Budget<C>,
    ) -> Option<Vec<Variable>> {
        let mut graph = Self::default();
        let (cone, mut scratch) = (Cone::new(self, [goal]), Vec::new());
        let (mut images, depths) = (Vec::<Lit>::new(), compute_depths(&cone.nodes));
        let mut rare_gates = Vec::new();
        for ((node, depth), (signature, usual_value)) in
            cone.nodes.iter().zip(depths).zip(signatures(&cone))
        {
            let copy = node.map(|lit| images[lit.node()].inverted_if(lit.is_inverted()));
            let image = graph.gate(copy, Self::variable);
            if signature == 0 && *node != Node::Zero {
                rare_gates.push((depth, image.inverted_if(usual_value)));
            }
            images.push(image);
        }
        rare_gates.sort_unstable();

        for (_, trigger) in rare_gates {
            if budget.work == 0 || budget.cancel.is_cancelled() {
                break;
            }
            let work = budget.work.min(ACTIVATION_WORK);
            let mut share = Budget { work, cancel: budget.cancel };
            let result = graph.satisfy(trigger, &mut share);
            budget.work = budget.work.saturating_sub(work - share.work + cone.gate_count() as u64);
            let Satisfiability::Found(ones) = result else { continue };
            let support: Vec<Variable> = Cone::new(&graph, [trigger]).variables().collect();
            let mut values: Vec<(Variable, u64)> = Vec::new();
            let mut roots = cone.run(&mut scratch, |variable| {
                let value = if support.contains(&variable) {
                    u64::from(ones.contains(&variable)).wrapping_neg()
                } else {
                    FILL_PATTERN.rotate_left(values.len() as u32)
                };
                values.push((variable, value));
                value
            });
            let runs = roots.next().expect("the cone has one root").isolate_lowest_one();
            drop(roots);
            if runs != 0 {
                let set = values.into_iter().filter(|(_, value)| value & runs != 0);
                return Some(set.map(|(variable, _)| variable).collect());
            }
        }
        None
    }
}
