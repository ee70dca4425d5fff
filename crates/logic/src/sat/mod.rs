//! Satisfiability: looks for values of the variables that make a literal 1.

mod rare;
mod solver;
mod sweep;
mod tseitin;

pub use self::solver::{Batsat, SatSolver};
pub use self::tseitin::AigSolver;
use crate::{Aig, Cancel, Cone, Lit, Variable, Vector, Word};

/// The answer to whether a literal can be 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Satisfiability {
    /// It is 1 when these variables are 1, and the others are 0.
    Found(Vec<Variable>),
    /// It is 0 whatever the variables are.
    Impossible,
    /// The budget ran out, or the search was cancelled.
    GaveUp,
}

/// What searches may still spend.
#[derive(Debug)]
pub struct Budget<'a, C: ?Sized = dyn Cancel + 'a> {
    /// The work that is left. It counts conflicts and propagations, and never time.
    pub work: u64,
    /// What ends a search early.
    pub cancel: &'a C,
}

impl<C: ?Sized> Clone for Budget<'_, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: ?Sized> Copy for Budget<'_, C> {}

impl Aig {
    /// The first of some vectors that makes a literal 1. Any variable but an input lane counts as 0.
    pub fn first_to_satisfy(&self, goal: Lit, vectors: &[Vector]) -> Option<Vector> {
        let (cone, mut scratch) = (Cone::new(self, [goal]), Vec::new());
        vectors.chunks(Word::RUNS).find_map(|chunk| {
            let mut roots = cone.run(&mut scratch, |variable| match variable {
                Variable::Input(lane) => {
                    Word::from_fn(|run| chunk.get(run).is_some_and(|it| it.lane(lane as usize)))
                }
                _ => Word::ZERO,
            });
            chunk.get(roots.next()?.runs().next()?).copied()
        })
    }

    /// Searches for values of the variables that make a literal 1. All zeros are tried first.
    pub fn satisfy<C: Cancel + ?Sized>(&self, goal: Lit, budget: &mut Budget<C>) -> Satisfiability {
        let cone = Cone::new(self, [goal]);
        let holds_at_zero = cone.run(&mut Vec::new(), |_| false).eq([true]);
        if holds_at_zero || goal == Lit::ZERO {
            let work = tseitin::ENCODING_WORK * cone.gate_count() as u64;
            budget.work = budget.work.saturating_sub(work);
            return match holds_at_zero {
                true => Satisfiability::Found(Vec::new()),
                false => Satisfiability::Impossible,
            };
        }
        let cancel = budget.cancel;
        let cancel = || cancel.is_cancelled();
        let mut solver = AigSolver::new(&cancel);
        solver.add_clause(self, &[goal]);
        match solver.solve(self, &[], &mut budget.work) {
            Some(true) => {
                let is_one = |&it: &Variable| self.find(it).is_some_and(|lit| solver.value(lit));
                Satisfiability::Found(cone.variables().filter(is_one).collect())
            }
            Some(false) => Satisfiability::Impossible,
            None => Satisfiability::GaveUp,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each of `birds` can have one of `holes` to itself.
    fn pigeonhole(birds: u32, holes: u32, work: u64) -> Satisfiability {
        let mut graph = Aig::default();
        let sits =
            |graph: &mut Aig, bird, hole| graph.variable(Variable::Input(bird * holes + hole));
        let (mut goal, mut taken) = (Lit::ONE, vec![Lit::ZERO; holes as usize]);
        for bird in 0..birds {
            let mut is_housed = Lit::ZERO;
            for (hole, taken) in (0..).zip(&mut taken) {
                let here = sits(&mut graph, bird, hole);
                let clash = graph.and(here, *taken);
                goal = graph.select(clash, Lit::ZERO, goal);
                (*taken, is_housed) = (graph.or(*taken, here), graph.xor(is_housed, here));
            }
            goal = graph.and(goal, is_housed);
        }
        graph.satisfy(goal, &mut Budget { work, cancel: &crate::Never })
    }

    #[test]
    fn a_search_finds_refutes_or_runs_out_of_work() {
        assert!(
            matches!(pigeonhole(5, 5, 1 << 30), Satisfiability::Found(ones) if ones.len() == 5)
        );
        assert_eq!(pigeonhole(5, 4, 1 << 30), Satisfiability::Impossible);
        assert_eq!(pigeonhole(14, 13, 1 << 20), Satisfiability::GaveUp);
    }
}
