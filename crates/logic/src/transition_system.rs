//! A transition system with a safety property, as gates.

use crate::{Aig, Cone, Lit, Node, Variable};

/// A finite state machine whose latches all start at 0.
///
/// Its gates read latch `i` as [`Variable::StoredBefore`]`(i)`, and input lane `i` as
/// [`Variable::Input`]`(i)`. Only `invariants` may read a [`Variable::Net`], which is existentially
/// quantified.
#[derive(Clone, Debug)]
pub struct TransitionSystem {
    /// The gates.
    pub aig: Aig,
    /// The number of input lanes, which is at most 64.
    pub input_count: usize,
    /// One step from the latches, with the inputs.
    pub step: Step,
    /// Clauses that are known to hold in every state that is reached without a bad step.
    pub invariants: Vec<Vec<Lit>>,
}

/// The gates of one step of a [`TransitionSystem`].
#[derive(Clone, Debug)]
pub struct Step {
    /// The value of each latch after the step.
    pub next_state: Vec<Lit>,
    /// Whether the step can be taken.
    pub is_enabled: Lit,
    /// Whether the step violates the property. It implies `is_enabled`.
    pub is_bad: Lit,
}

impl Step {
    /// Extracts the gates from `aig`. The roots are `is_enabled`, `is_bad`, and then `next_state`.
    pub fn extract_cone(&self, aig: &Aig) -> Cone {
        Cone::new(aig, [self.is_enabled, self.is_bad].into_iter().chain(self.next_state.clone()))
            .precompile()
    }

    /// The inverse of [`Self::extract_cone`], given the literals of the cone's roots.
    pub fn from_roots(roots: &[Lit]) -> Self {
        Self { is_enabled: roots[0], is_bad: roots[1], next_state: roots[2..].to_vec() }
    }
}

impl TransitionSystem {
    /// The number of latches.
    pub fn latch_count(&self) -> usize {
        self.step.next_state.len()
    }

    /// Drops the latches and gates that cannot bear on whether any step is enabled or bad, and the
    /// invariants that read such a latch. Also returns the old index of each latch that is left.
    pub fn reduce_to_cone_of_influence(&self) -> (Self, Vec<usize>) {
        let mut is_needed = vec![false; self.aig.node_count()];
        let (mut pending, mut retained) =
            (vec![self.step.is_enabled, self.step.is_bad], Vec::new());
        while let Some(lit) = pending.pop() {
            if !std::mem::replace(&mut is_needed[lit.node()], true) {
                let node = self.aig.node(lit);
                pending.extend(node.operands());
                if let Node::Variable(Variable::StoredBefore(latch)) = node {
                    retained.push(latch as usize);
                    pending.push(self.step.next_state[latch as usize]);
                }
            }
        }
        retained.sort_unstable();

        let mut reads_dropped: Vec<bool> = Vec::with_capacity(is_needed.len());
        for (index, &is_needed) in is_needed.iter().enumerate() {
            reads_dropped.push(match self.aig.node(Lit::of_node(index)) {
                Node::Variable(Variable::StoredBefore(_)) => !is_needed,
                node => node.operands().iter().any(|operand| reads_dropped[operand.node()]),
            });
        }
        let clauses = self
            .invariants
            .iter()
            .filter(|clause| !clause.iter().any(|lit| reads_dropped[lit.node()]));
        let next_state = retained.iter().map(|&latch| self.step.next_state[latch]);
        let roots = [self.step.is_enabled, self.step.is_bad].into_iter().chain(next_state);
        let cone = Cone::new(&self.aig, roots.chain(clauses.clone().flatten().copied()));

        let mut aig = Aig::default();
        let roots = cone.copy_with_renaming(&mut aig, |variable| match variable {
            Variable::StoredBefore(latch) => Variable::StoredBefore(
                retained.partition_point(|&other| other < latch as usize) as u32,
            ),
            _ => variable,
        });
        let (step, literals) = roots.split_at(2 + retained.len());
        let mut literals = literals.iter().copied();
        let invariants =
            clauses.map(|clause| literals.by_ref().take(clause.len()).collect()).collect();
        (
            Self { aig, input_count: self.input_count, step: Step::from_roots(step), invariants },
            retained,
        )
    }

    /// Looks up a variable of a step in the values of the latches and of the inputs.
    ///
    /// # Panics
    /// If `variable` is neither a latch nor an input.
    #[inline]
    pub fn read_variable<T: Copy>(variable: Variable, state: &[T], inputs: &[T]) -> T {
        match variable {
            Variable::StoredBefore(index) => state[index as usize],
            Variable::Input(lane) => inputs[lane as usize],
            _ => panic!("a step reads {variable:?}, which is neither a latch nor an input"),
        }
    }
}
