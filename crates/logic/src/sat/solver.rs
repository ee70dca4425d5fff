//! The little that is asked of a SAT solver, and the solver that is used.

use std::ops::Not;

use batsat::{Callbacks, ClauseKind, SolverInterface, SolverOpts, lbool};

use crate::Cancel;

/// The work of propagating one literal.
const PROPAGATION_WORK: u64 = 4;
/// The work of a conflict or of starting a search, besides its propagations.
const CONFLICT_WORK: u64 = 200;
/// A search stops after this many conflicts to charge its work, and then after twice as many.
const FIRST_CONFLICT_LIMIT: u64 = 200;
/// The most conflicts between two charges. Each stop also shrinks the set of learnt clauses, which
/// bounds the time of a propagation.
const MAX_CONFLICT_LIMIT: u64 = 6_400;

/// An incremental SAT solver: clauses can be added between searches, and what it learns is kept.
pub trait SatSolver {
    /// A variable of the solver, or its negation.
    type Lit: Copy + Not<Output = Self::Lit>;

    /// Adds a variable, and returns its positive literal.
    fn new_variable(&mut self) -> Self::Lit;

    /// Requires from now on that one of these literals is true.
    fn add_clause(&mut self, clause: &[Self::Lit]);

    /// Decides whether the clauses can hold with every assumption true. Takes what that cost
    /// from `work`. Returns `None` if the work runs out first, or if the search is cancelled.
    fn solve(&mut self, assumptions: &[Self::Lit], work: &mut u64) -> Option<bool>;

    /// Whether the last search, which found no solution, needed `assumption` to show that.
    fn is_failed_assumption(&self, assumption: Self::Lit) -> bool;

    /// The value of a literal in the solution that the last search found.
    fn value(&self, literal: Self::Lit) -> bool;
}

/// The `batsat` crate's solver, which descends from MiniSat.
pub struct Batsat<'a> {
    solver: batsat::Solver<Limits<'a>>,
    /// Saves an allocation for each clause.
    clause: Vec<batsat::Lit>,
}

/// When a search must stop.
struct Limits<'a> {
    conflicts: u64,
    cancel: &'a dyn Cancel,
}

impl<'a> Batsat<'a> {
    /// A solver with no clauses.
    pub fn new(cancel: &'a dyn Cancel) -> Self {
        let solver = batsat::Solver::new(SolverOpts::default(), Limits { conflicts: 0, cancel });
        Self { solver, clause: Vec::new() }
    }
}

impl SatSolver for Batsat<'_> {
    type Lit = batsat::Lit;

    fn new_variable(&mut self) -> Self::Lit {
        batsat::Lit::new(self.solver.new_var_default(), true)
    }

    fn add_clause(&mut self, clause: &[Self::Lit]) {
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn solve(&mut self, assumptions: &[Self::Lit], work: &mut u64) -> Option<bool> {
        // The solver's callback cannot see its propagations, so they are charged between searches.
        let mut conflict_limit = FIRST_CONFLICT_LIMIT;
        let mut conflict_cost = CONFLICT_WORK + u64::from(self.solver.num_vars());
        while *work > 0 && !self.solver.cb().cancel.is_cancelled() {
            let (conflicts, propagations) =
                (self.solver.num_conflicts(), self.solver.num_propagations());
            self.solver.cb_mut().conflicts = conflict_limit.min(work.div_ceil(conflict_cost));
            let result = self.solver.solve_limited(assumptions);
            let conflict_count = self.solver.num_conflicts() - conflicts + 1;
            // Learnt clauses lengthen the watch lists, and a large instance misses the cache.
            let slowdown =
                (conflict_count / 50).min(4) + u64::from(self.solver.num_vars() / 8000).min(8);
            let cost = (PROPAGATION_WORK + slowdown)
                * (self.solver.num_propagations() - propagations)
                + CONFLICT_WORK * conflict_count
                + u64::from(self.solver.num_vars());
            *work = work.saturating_sub(cost);
            if result != lbool::UNDEF {
                return Some(result == lbool::TRUE);
            }
            conflict_cost = cost / conflict_count;
            conflict_limit = MAX_CONFLICT_LIMIT.min(2 * conflict_limit);
        }
        None
    }

    fn is_failed_assumption(&self, assumption: Self::Lit) -> bool {
        self.solver.unsat_core_contains_lit(!assumption)
    }

    fn value(&self, literal: Self::Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}

impl Callbacks for Limits<'_> {
    fn on_new_clause(&mut self, _: &[batsat::Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts = self.conflicts.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.conflicts == 0 || self.cancel.is_cancelled()
    }
}
