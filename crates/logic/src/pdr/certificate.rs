//! Checks the invariant that PDR found, with a solver that has seen none of the search.

use super::{Cube, OutOfWork};
use crate::{AigSolver, Cancel, Lit, TransitionSystem, Variable};

/// Whether the states outside all of `blocked` include the initial state, have no bad step, and are
/// closed under enabled steps. States that violate the invariants of `system` do not count.
pub(super) fn is_safe_invariant(
    system: &TransitionSystem,
    blocked: &[Cube],
    work: &mut u64,
    cancel: &dyn Cancel,
) -> Result<bool, OutOfWork> {
    if blocked.iter().any(|cube| cube.iter().all(|literal| !literal.value())) {
        return Ok(false);
    }
    let (mut aig, mut solver) = (system.aig.clone(), AigSolver::new(cancel));
    let latches = (0..system.latch_count() as u32).map(Variable::StoredBefore);
    let latches: Vec<Lit> = latches.map(|variable| aig.variable(variable)).collect();
    let select = |cube: &Cube, values: &[Lit]| -> Vec<Lit> {
        cube.iter().map(|literal| literal.select_from(values)).collect()
    };
    for cube in blocked {
        let clause: Vec<Lit> = select(cube, &latches).into_iter().map(|lit| !lit).collect();
        solver.add_clause(&aig, &clause);
    }
    system.invariants.iter().for_each(|clause| solver.add_clause(&aig, clause));
    solver.add_clause(&aig, &[system.step.is_enabled]);
    let escapes = blocked.iter().map(|cube| select(cube, &system.step.next_state));
    for violation in escapes.chain([vec![system.step.is_bad]]) {
        if solver.solve(&aig, &violation, work).ok_or(OutOfWork)? {
            return Ok(false);
        }
    }
    Ok(true)
}
