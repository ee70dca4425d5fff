//! The frames of PDR, and the SAT queries about them.
//!
//! Frame 0 is the initial state. Frame `k` contains every state that is reached in at most `k`
//! steps. A cube is stored at the highest level whose frame excludes it, and so do all lower frames.

use super::lifting::Lifter;
use super::{Cube, LatchLit, OutOfWork};
use crate::{AigSolver, Batsat, Cancel, Lit, TransitionSystem, Variable, Vector};

/// After this many temporary clauses the solver is rebuilt, since their variables slow it down.
const MAX_TEMPORARY_CLAUSES: usize = 300;

/// A cube of states, and inputs with which each of them takes the step that a query asked for.
pub(super) struct Predecessor {
    pub cube: Cube,
    pub inputs: Vector,
}

/// The frames, loaded into one incremental solver.
pub(super) struct Frames<'a> {
    /// A copy of the system, which also gets activation variables and further invariants.
    pub system: TransitionSystem,
    latches: Vec<Lit>,
    inputs: Vec<Lit>,
    lifter: Lifter,
    solver: AigSolver<Batsat<'a>>,
    cancel: &'a dyn Cancel,
    /// For each level, the cubes that are blocked up to it.
    pub blocked: Vec<Vec<Cube>>,
    temporary_count: usize,
    /// The work that is left.
    pub work: u64,
}

impl<'a> Frames<'a> {
    /// Makes frame 0, and a frame 1 that excludes nothing.
    pub(super) fn new(mut system: TransitionSystem, cancel: &'a dyn Cancel) -> Self {
        let (latch_count, input_count, aig) =
            (system.latch_count(), system.input_count, &mut system.aig);
        let mut make_variables = |count: usize, variable: fn(u32) -> Variable| -> Vec<Lit> {
            (0..count as u32).map(|index| aig.variable(variable(index))).collect()
        };
        let latches = make_variables(latch_count, Variable::StoredBefore);
        let inputs = make_variables(input_count, Variable::Input);
        let initial = (0..latches.len()).map(|latch| vec![LatchLit::new(latch, true)]).collect();
        let mut frames = Self {
            lifter: Lifter::new(aig),
            system,
            latches,
            inputs,
            solver: AigSolver::new(cancel),
            cancel,
            blocked: vec![initial, Vec::new()],
            temporary_count: 0,
            work: 0,
        };
        frames.rebuild_solver();
        frames
    }

    /// The level of the last frame.
    pub(super) fn get_depth(&self) -> usize {
        self.blocked.len() - 1
    }

    /// Adds a frame that excludes nothing.
    pub(super) fn push_frame(&mut self) {
        self.blocked.push(Vec::new());
        self.link_to_next_level(self.get_depth() - 1);
    }

    /// Replaces the solver with one that has only the system and the frames.
    pub(super) fn rebuild_solver(&mut self) {
        (self.solver, self.temporary_count) = (AigSolver::new(self.cancel), 0);
        self.solver.add_clause(&self.system.aig, &[self.system.step.is_enabled]);
        for clause in &self.system.invariants {
            self.solver.add_clause(&self.system.aig, clause);
        }
        for level in 0..self.blocked.len() {
            if level > 0 {
                self.link_to_next_level(level - 1);
            }
            let activation = self.get_activation(level);
            for index in 0..self.blocked[level].len() {
                let clause = self.negate_cube(&self.blocked[level][index], activation);
                self.solver.add_clause(&self.system.aig, &clause);
            }
        }
    }

    /// Excludes `cube` from the frames up to `level`, and drops the cubes that it subsumes there.
    pub(super) fn block(&mut self, cube: Cube, level: usize) {
        for cubes in &mut self.blocked[1..=level] {
            self.work = self.work.saturating_sub(cubes.len() as u64 + 1);
            cubes.retain(|other| !is_subset(&cube, other));
        }
        let activation = self.get_activation(level);
        self.solver.add_clause(&self.system.aig, &self.negate_cube(&cube, activation));
        self.blocked[level].push(cube);
    }

    /// The highest level from `min_level` on at which one stored cube subsumes `cube`.
    pub(super) fn find_blocking_level(&mut self, cube: &Cube, min_level: usize) -> Option<usize> {
        let cube_count: usize = self.blocked[min_level..].iter().map(Vec::len).sum();
        self.work = self.work.saturating_sub(cube_count as u64);
        (min_level..self.blocked.len())
            .rfind(|&level| self.blocked[level].iter().any(|other| is_subset(other, cube)))
    }

    /// Searches the frame at `level` for a state with a bad step.
    pub(super) fn find_bad_state(
        &mut self,
        level: usize,
    ) -> Result<Option<Predecessor>, OutOfWork> {
        let (activation, is_bad) = (self.get_activation(level), self.system.step.is_bad);
        Ok(self.solve(&[activation, is_bad])?.then(|| self.lift_solution(&[is_bad])))
    }

    /// Decides whether no step leads into `cube` from a state outside it in the frame at `level`. If
    /// none does, returns the literals of `cube` that the proof needed. Otherwise
    /// [`Self::get_predecessor`] gives such a state.
    pub(super) fn check_relative_induction(
        &mut self,
        cube: &[LatchLit],
        level: usize,
    ) -> Result<Option<Cube>, OutOfWork> {
        let targets = self.get_next_literals(cube);
        if let Some(index) = targets.iter().position(|&target| target == Lit::ZERO) {
            return Ok(Some(vec![cube[index]]));
        }
        if self.temporary_count == MAX_TEMPORARY_CLAUSES {
            self.rebuild_solver();
        }
        self.temporary_count += 1;
        let temporary =
            self.system.aig.variable(Variable::InputBefore(self.temporary_count as u32));
        self.solver.add_clause(&self.system.aig, &self.negate_cube(cube, temporary));
        let assumptions = [&[self.get_activation(level), temporary], &targets[..]].concat();
        let has_predecessor = self.solve(&assumptions);
        let core = (has_predecessor == Ok(false)).then(|| {
            let pairs = cube.iter().zip(targets);
            let needed = pairs.filter(|&(_, target)| self.solver.is_failed_assumption(target));
            needed.map(|(&literal, _)| literal).collect()
        });
        self.solver.add_clause(&self.system.aig, &[!temporary]);
        has_predecessor.map(|_| core)
    }

    /// The states from which the last query, which was about `cube`, found a step.
    pub(super) fn get_predecessor(&mut self, cube: &[LatchLit]) -> Predecessor {
        let mut roots = self.get_next_literals(cube);
        roots.push(self.system.step.is_enabled);
        self.lift_solution(&roots)
    }

    /// Whether `literal` is true in the state from which the last query found a step.
    pub(super) fn holds_in_solution(&self, literal: LatchLit) -> bool {
        self.solver.value(self.latches[literal.latch()]) == literal.value()
    }

    fn lift_solution(&mut self, roots: &[Lit]) -> Predecessor {
        self.work = self.work.saturating_sub(self.system.aig.node_count() as u64);
        let values = self.system.aig.evaluate(|variable| self.solver.value(variable));
        let inputs = Vector::from_lanes(self.inputs.iter().map(|lane| values[lane.node()]));
        Predecessor { cube: self.lifter.lift(&self.system.aig, &values, roots), inputs }
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<bool, OutOfWork> {
        self.solver.solve(&self.system.aig, assumptions, &mut self.work).ok_or(OutOfWork)
    }

    /// The variable that, when it is assumed, restricts the latches to the frame at `level`.
    fn get_activation(&mut self, level: usize) -> Lit {
        self.system.aig.variable(Variable::Stored(level as u32))
    }

    fn link_to_next_level(&mut self, level: usize) {
        let clause = [!self.get_activation(level), self.get_activation(level + 1)];
        self.solver.add_clause(&self.system.aig, &clause);
    }

    /// The clause that excludes `cube` while `activation` is 1.
    fn negate_cube(&self, cube: &[LatchLit], activation: Lit) -> Vec<Lit> {
        let literals = cube.iter().map(|literal| !literal.select_from(&self.latches));
        literals.chain([!activation]).collect()
    }

    fn get_next_literals(&self, cube: &[LatchLit]) -> Vec<Lit> {
        cube.iter().map(|literal| literal.select_from(&self.system.step.next_state)).collect()
    }
}

/// Whether every literal of `small` is in `large`. Both are sorted.
fn is_subset(small: &[LatchLit], large: &[LatchLit]) -> bool {
    let mut rest = large.iter();
    small.len() <= large.len()
        && small.iter().all(|literal| rest.find(|&other| other >= literal) == Some(literal))
}
