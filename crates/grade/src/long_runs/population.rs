//! Sixty-four runs that repeat one pattern side by side, steered by toggle coverage.
//!
//! A run holds its inputs for as long as it keeps toggling latches that no run has toggled. One that
//! stops doing so, or whose state repeats, restarts with other inputs from a checkpoint: a state in
//! which some latch or gate first toggled. So a counter is reset, loaded and enabled before it counts.

use std::rc::Rc;

use relayc_logic::{Cone, TransitionSystem, Variable};
use relayc_stage::{Logic, Vector};

use super::coverage::GateCoverage;
use super::pattern::{HeldInputs, Pattern};
use super::stimulus::InputSource;
use crate::induction::{Relation, Signal};

const RUN_COUNT: usize = u64::BITS as usize;
/// So many runs go on until their state repeats, for counters whose bits all toggle early.
const PERSISTENT_RUN_COUNT: usize = 16;
/// The most cycles between two restarts of the runs.
const MAX_ROUND_CYCLES: u64 = 1024;
/// A run may go on for so many times the cycles that it took to toggle a new latch.
const DEADLINE_FACTOR: u64 = 4;
/// How many runs restart from each new checkpoint, before any is chosen at random.
const RESTARTS_PER_CHECKPOINT: usize = 8;
/// The work of restarting the runs, for each latch and input lane.
const RESTART_WORK: u64 = 2 * RUN_COUNT as u64;

/// How a run got to its state: the last inputs that it held, after those of `previous`.
#[derive(Clone, Default)]
struct History {
    previous: Option<Rc<Self>>,
    held: HeldInputs,
    cycle_count: u64,
    /// The number of earlier entries.
    depth: usize,
}

/// A state from which runs restart.
struct Checkpoint {
    state: Vec<bool>,
    /// `None` at power-on.
    history: Option<Rc<History>>,
}

/// The runs, as a bit each in every word.
pub(super) struct Population<'a> {
    pattern: Pattern,
    step_gates: Cone,
    coverage: GateCoverage,
    source: InputSource<'a>,
    state: Vec<u64>,
    /// The resting input lanes, and then the alternate ones.
    inputs: Vec<u64>,
    histories: Vec<History>,
    /// For each run, the value of its `cycle_count` at which it restarts.
    deadlines: Vec<u64>,
    /// The runs whose steps were all allowed, and whose state has not repeated.
    active: u64,
    /// An earlier state of each run, for Brent's cycle detection.
    anchor: Vec<u64>,
    /// For each latch, whether it has been 1 at the end of a round, or only holds an input.
    has_toggled: Vec<bool>,
    /// The latch that is 1 once the board has been reset, if the stage has a reset.
    reset_latch: Option<usize>,
    checkpoints: Vec<Checkpoint>,
    /// The index of a new checkpoint for each restart that it is still owed, the newest last.
    owed_restarts: Vec<usize>,
    scratch: Vec<u64>,
    /// The cycles that have been simulated.
    pub cycle_count: u64,
    /// The value of `cycle_count` when a latch last toggled for the first time.
    pub last_toggle_cycle: u64,
    /// The most cycles in a row that any run has taken with the same inputs.
    pub longest_run: u64,
    pub work: u64,
}

impl<'a> Population<'a> {
    pub(super) fn new(pattern: Pattern, relation: &Relation, logic: &'a Logic) -> Self {
        let (system, latch_count) = (&relation.system, relation.latches.len());
        let is_input =
            |signal: &Signal| matches!(*signal, Signal::Model(bit) if bit <= system.input_count);
        let step_gates = system.step.extract_cone(&system.aig);
        Self {
            work: (32 * pattern.len() * step_gates.gate_count()) as u64,
            step_gates,
            // With no other inputs to try, there is no use for a checkpoint.
            coverage: GateCoverage::new(
                &pattern.compile(relation, logic),
                logic.input_lanes() > logic.clocks().len(),
            ),
            source: InputSource::new(logic, pattern.is_alternating()),
            pattern,
            state: vec![0; latch_count],
            inputs: vec![0; 2 * system.input_count],
            histories: vec![History::default(); RUN_COUNT],
            deadlines: vec![0; RUN_COUNT],
            active: 0,
            anchor: vec![0; latch_count],
            has_toggled: relation.latches.iter().map(is_input).collect(),
            checkpoints: vec![Checkpoint { state: vec![false; latch_count], history: None }],
            reset_latch: logic.get_reset_bit().and_then(|bit| {
                relation.latches.iter().position(|&signal| signal == Signal::Model(bit))
            }),
            owed_restarts: Vec::new(),
            scratch: Vec::new(),
            cycle_count: 0,
            last_toggle_cycle: 0,
            longest_run: 0,
        }
    }

    /// Whether the first run, which starts at power-on with all inputs 0, is over: its state has
    /// repeated, or its next step is not allowed. It is restarted in the next round.
    pub(super) fn has_first_run_ended(&self) -> bool {
        self.active & 1 == 0
    }

    /// The number of steps in all the cycles so far.
    pub(super) fn get_step_count(&self) -> u64 {
        self.cycle_count * self.pattern.len() as u64
    }

    /// Restarts the runs that are over, and simulates some cycles. Fails with steps that go wrong.
    pub(super) fn run_round(&mut self, max_work: u64) -> Result<(), Vec<Vector>> {
        self.restart_runs()?;
        self.work += self.coverage.refresh();
        // Early rounds are short, so that a reset or a load takes few steps in a counterexample.
        let cycle_work = (self.coverage.cycle_gates.gate_count() + self.state.len()) as u64;
        let round_cycles =
            (self.cycle_count / 16).min(MAX_ROUND_CYCLES).min(max_work / cycle_work).max(1);
        let mut next = Vec::with_capacity(self.state.len());
        for cycle in 1..=round_cycles {
            let (state, inputs) = (&self.state, &self.inputs);
            let read =
                |variable: Variable| TransitionSystem::read_variable(variable, state, inputs);
            next.clear();
            next.extend(self.coverage.cycle_gates.run(&mut self.scratch, read));
            let (enabled, bad) = (next[0], next[1] & self.active);
            if bad != 0 {
                return Err(self.expand_simplest(bad, cycle));
            }
            if next.pop().is_some_and(|is_new| is_new & self.active != 0) {
                self.work += cycle_work;
                let discoverers = self.coverage.cover(self.active, read);
                self.add_checkpoints(discoverers, cycle - 1);
            }
            self.state.copy_from_slice(&next[2..]);
            self.active &= enabled & self.find_runs_off_anchor();
        }
        self.cycle_count += round_cycles;
        self.work += round_cycles * cycle_work;
        self.end_round(round_cycles);
        Ok(())
    }

    /// The runs whose state differs from their anchor.
    fn find_runs_off_anchor(&self) -> u64 {
        self.state.iter().zip(&self.anchor).fold(0, |runs, (latch, anchor)| runs | latch ^ anchor)
    }

    /// Records the latches that toggled for the first time, moves anchors, and ends overdue runs.
    fn end_round(&mut self, round_cycles: u64) {
        // No output is checked before a reset, so such a run must not take the credit for a latch.
        self.active &= self.reset_latch.map_or(u64::MAX, |latch| self.state[latch]);
        let (mut discoverers, mut first_discoverers, mut anchored) = (0, 0, 0);
        for (has_toggled, &latch) in self.has_toggled.iter_mut().zip(&self.state) {
            let runs = latch & self.active;
            if !*has_toggled && runs != 0 {
                *has_toggled = true;
                discoverers |= runs;
                first_discoverers |= runs.isolate_lowest_one();
            }
        }
        for run in (0..RUN_COUNT).filter(|run| self.active >> run & 1 == 1).collect::<Vec<_>>() {
            let history = &mut self.histories[run];
            let previous_count = history.cycle_count;
            history.cycle_count += round_cycles;
            let cycle_count = history.cycle_count;
            self.longest_run = self.longest_run.max(cycle_count);
            anchored |= u64::from(cycle_count.ilog2() >= previous_count.bit_width()) << run;
            if discoverers >> run & 1 == 1 {
                self.deadlines[run] = DEADLINE_FACTOR * cycle_count;
                self.last_toggle_cycle = self.cycle_count;
            }
            if run >= PERSISTENT_RUN_COUNT && cycle_count >= self.deadlines[run] {
                self.active &= !(1 << run);
            }
        }
        self.add_checkpoints(first_discoverers, 0);
        copy_runs(&mut self.anchor, &self.state, anchored);
    }

    /// Saves the state of each of `runs`, which has taken `extra_cycles` more than its history has.
    fn add_checkpoints(&mut self, runs: u64, extra_cycles: u64) {
        for run in (0..RUN_COUNT).filter(|run| runs >> run & 1 == 1) {
            self.owed_restarts.extend([self.checkpoints.len(); RESTARTS_PER_CHECKPOINT]);
            self.checkpoints.push(self.make_checkpoint(run, extra_cycles));
            self.work += self.state.len() as u64;
        }
    }

    fn make_checkpoint(&self, run: usize, extra_cycles: u64) -> Checkpoint {
        let mut history = self.histories[run].clone();
        history.cycle_count += extra_cycles;
        let state = self.state.iter().map(|latch| latch >> run & 1 == 1).collect();
        Checkpoint { state, history: Some(Rc::new(history)) }
    }

    /// Puts each run that is over at a checkpoint, or beside another run, and sets new inputs.
    fn restart_runs(&mut self) -> Result<(), Vec<Vector>> {
        let restarted = !self.active;
        for run in (0..RUN_COUNT).filter(|run| restarted >> run & 1 == 1) {
            let (rng, count) = (&mut self.source.rng, self.checkpoints.len());
            // The larger of two draws favours recent checkpoints.
            let (other_run, index) = (rng.index(RUN_COUNT), rng.index(count).max(rng.index(count)));
            let owed = self.owed_restarts.pop();
            let follows_other = owed.is_none()
                && run >= PERSISTENT_RUN_COUNT
                && self.active >> other_run & 1 == 1
                && rng.chance(128);
            let sibling = follows_other.then(|| self.make_checkpoint(other_run, 0));
            let Checkpoint { state, history } =
                sibling.as_ref().unwrap_or(&self.checkpoints[owed.unwrap_or(index)]);
            let held = if self.cycle_count == 0 {
                self.source.choose_first(run)
            } else {
                self.source.mutate(history.as_ref().map(|history| history.held).unwrap_or_default())
            };
            let lanes = 0..self.inputs.len() / 2;
            let vectors = [held.resting, held.alternate].into_iter();
            let input_bits =
                vectors.flat_map(|vector| lanes.clone().map(move |lane| vector.lane(lane)));
            let words = self.inputs.iter_mut().chain(&mut self.state);
            for (word, bit) in words.zip(input_bits.chain(state.iter().copied())) {
                *word = *word & !(1 << run) | u64::from(bit) << run;
            }
            let depth = history.as_ref().map_or(0, |history| history.depth + 1);
            self.histories[run] =
                History { previous: history.clone(), held, cycle_count: 0, depth };
            self.deadlines[run] = 2;
        }

        let read = |variable| TransitionSystem::read_variable(variable, &self.state, &self.inputs);
        let roots: Vec<u64> = self.step_gates.run(&mut self.scratch, read).collect();
        if roots[1] & restarted != 0 {
            return Err(self.expand_simplest(roots[1] & restarted, 0));
        }
        copy_runs(&mut self.state, &roots[2..], restarted);
        copy_runs(&mut self.anchor, &self.state, restarted);
        self.active |= roots[0] & restarted;
        let word_count = (self.state.len() + self.inputs.len()) as u64;
        self.work += RESTART_WORK * (word_count + 64) + self.step_gates.gate_count() as u64;
        Ok(())
    }

    /// The steps of the simplest of `runs`, after `extra_cycles` more than its history has.
    fn expand_simplest(&self, runs: u64, extra_cycles: u64) -> Vec<Vector> {
        let histories =
            (0..RUN_COUNT).filter(|run| runs >> run & 1 == 1).map(|run| &self.histories[run]);
        let simplest =
            histories.min_by_key(|history| (history.depth, history.held.resting.0.count_ones()));
        let mut last = simplest.expect("some run failed").clone();
        last.cycle_count += extra_cycles;
        let entries = std::iter::successors(Some(&last), |history| history.previous.as_deref());
        let mut steps = Vec::new();
        for &History { held, cycle_count, .. } in Vec::from_iter(entries).into_iter().rev() {
            steps.push(held.resting);
            steps.extend(
                self.pattern
                    .list_steps(held)
                    .cycle()
                    .take(cycle_count as usize * self.pattern.len()),
            );
        }
        // A step that changes no input changes nothing else either.
        steps.dedup();
        steps
    }
}

/// Copies the bits of `runs` from `source` into `target`.
fn copy_runs(target: &mut [u64], source: &[u64], runs: u64) {
    for (target, source) in target.iter_mut().zip(source) {
        *target = *target & !runs | source & runs;
    }
}
