//! States that simulation has shown to be reachable, each with the inputs that lead to it.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::LatchLit;
use crate::{TransitionSystem, Variable, Vector};

/// How many runs are simulated side by side.
const RUN_COUNT: usize = u64::BITS as usize;

/// In step `n` the states of this many runs, divided by `n`, are kept. Depth matters more than width.
const RECORDED_RUN_STEPS: usize = 1024;
const MIN_RECORDED_RUNS: usize = 4;

/// A set of reachable states, which always has the initial one.
pub struct ReachableStates {
    /// For each latch, a bit for each state.
    columns: Vec<Vec<u64>>,
    /// Each state, packed, with the run that first reached it and the number of steps that took.
    origins: IndexMap<Box<[u64]>, (usize, usize), FxBuildHasher>,
    /// For each simulated step, the input lanes, and the runs in which the step was enabled.
    history: Vec<(Vec<u64>, u64)>,
}

impl ReachableStates {
    /// Simulates up to `step_count` steps of 64 runs, and keeps some of their states.
    ///
    /// `update_inputs` is given the index of a step, and changes the input lanes for it. A run skips
    /// a step that is not enabled, or is bad.
    pub fn simulate(
        system: &TransitionSystem,
        step_count: usize,
        mut update_inputs: impl FnMut(usize, &mut [u64]),
    ) -> Self {
        let columns = vec![Vec::new(); system.latch_count()];
        let mut samples = Self { columns, origins: IndexMap::default(), history: Vec::new() };
        let (cone, mut scratch) = (system.step.extract_cone(&system.aig), Vec::new());
        let (mut state, mut inputs) = (vec![0; system.latch_count()], vec![0; system.input_count]);
        samples.insert_runs(&state, 1);
        let mut last_discovery = 0;
        for index in 0..step_count {
            if index > 2 * last_discovery + RUN_COUNT {
                break;
            }
            update_inputs(index, &mut inputs);
            let read = |variable| TransitionSystem::read_variable(variable, &state, &inputs);
            let roots: Vec<u64> = cone.run(&mut scratch, read).collect();
            let stepped_runs = roots[0] & !roots[1];
            for (latch, next) in state.iter_mut().zip(&roots[2..]) {
                *latch = *latch & !stepped_runs | next & stepped_runs;
            }
            let recorded_count =
                (RECORDED_RUN_STEPS / (index + 1)).clamp(MIN_RECORDED_RUNS, RUN_COUNT);
            let recorded =
                (u64::MAX >> (RUN_COUNT - recorded_count)).rotate_left(11 * index as u32);
            samples.history.push((inputs.clone(), stepped_runs));
            if samples.insert_runs(&state, stepped_runs & recorded) {
                last_discovery = index;
            }
        }
        samples
    }

    /// Adds the current state of each of `runs`. Returns whether any was new.
    fn insert_runs(&mut self, state: &[u64], runs: u64) -> bool {
        let (previous_count, mut packed) = (self.origins.len(), Vec::new());
        for run in (0..RUN_COUNT).filter(|run| runs >> run & 1 == 1) {
            packed.clear();
            packed.extend(state.chunks(RUN_COUNT).map(|latches| get_run_bits(latches, run)));
            if self.origins.contains_key(&packed[..]) {
                continue;
            }
            let index = self.origins.len();
            self.origins.insert(packed[..].into(), (run, self.history.len()));
            for (column, latch) in self.columns.iter_mut().zip(state) {
                column.resize(index / RUN_COUNT + 1, 0);
                column[index / RUN_COUNT] |= (latch >> run & 1) << (index % RUN_COUNT);
            }
        }
        self.origins.len() > previous_count
    }

    /// The number of words that hold a bit for each state.
    pub(super) fn get_word_count(&self) -> usize {
        self.origins.len().div_ceil(RUN_COUNT)
    }

    /// The values of a latch in the states of one `word`. Bits past the last state are those of the
    /// initial one.
    pub(super) fn read_word(&self, latch: Variable, word: usize) -> u64 {
        let Variable::StoredBefore(latch) = latch else { panic!("{latch:?} is not a latch") };
        self.columns[latch as usize][word]
    }

    /// The index of the earliest state in which every literal of `cube` is true.
    pub(super) fn find_in_cube(&self, cube: &[LatchLit]) -> Option<usize> {
        let first = (0..self.get_word_count()).find_map(|word| {
            let matching = cube.iter().try_fold(u64::MAX, |matching, literal| {
                let column = self.columns[literal.latch()][word];
                let matching = matching & if literal.value() { column } else { !column };
                (matching != 0).then_some(matching)
            })?;
            Some(word * RUN_COUNT + matching.trailing_zeros() as usize)
        });
        first.filter(|&index| index < self.origins.len())
    }

    /// Whether `literal` is true in the state with this `index`.
    pub(super) fn satisfies(&self, index: usize, literal: LatchLit) -> bool {
        let word = self.columns[literal.latch()][index / RUN_COUNT];
        (word >> (index % RUN_COUNT) & 1 == 1) == literal.value()
    }

    /// The inputs of the steps from the initial state to the state with this `index`.
    pub(super) fn get_path(&self, index: usize) -> Vec<Vector> {
        let (run, step_count) = self.origins[index];
        let steps = self.history[..step_count]
            .iter()
            .filter(|(_, stepped_runs)| stepped_runs >> run & 1 == 1);
        steps.map(|(inputs, _)| Vector(get_run_bits(inputs, run))).collect()
    }
}

/// Gathers bit `run` of each of up to 64 words, the first as the lowest bit.
pub(super) fn get_run_bits(words: &[u64], run: usize) -> u64 {
    words.iter().rfold(0, |bits, word| bits << 1 | word >> run & 1)
}
