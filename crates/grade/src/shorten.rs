//! Makes a failure easier to read: fewer steps first, then fewer 1s in them.

use std::ops::Range;

use relayc_stage::schematic::Edge;
use relayc_stage::{Field, Vector};

use crate::grader::Grader;
use crate::replay::Failure;

const BUDGET: u64 = 30_000_000;
/// A long failure gets a larger budget, which pays for so many replays if it can.
const FEWEST_TRIES: u64 = 400;
const MOST_BUDGET: u64 = 120_000_000;
/// A longer failure is left as it is.
const MAX_SHORTENED_STEPS: usize = 50_000;
/// Up to this length, a stretch of steps is dropped at every place where it could start.
const SHORT_STRETCH: usize = 4;

/// Shortens a failure by delta debugging. Any failure that the plain engine shows may replace it.
pub(crate) fn shorten(grader: &Grader, failure: Failure) -> Failure {
    // Each attempt is a replay. The search that finds so long a failure keeps its steps regular.
    if failure.steps.len() > MAX_SHORTENED_STEPS {
        return failure;
    }
    let budget =
        grader.budget(BUDGET.max(failure.work.saturating_mul(FEWEST_TRIES).min(MOST_BUDGET)));
    let mut shortener = Shortener { grader, best: failure, budget };
    loop {
        let before = shortener.best.steps.clone();
        shortener.keep_only_edges();
        shortener.repeat_early_steps();
        shortener.hold_data_inputs();
        shortener.drop_steps();
        for &input in grader.miter.logic.inputs() {
            shortener.clear_bits(input);
        }
        if shortener.best.steps == before {
            return shortener.best;
        }
    }
}

/// The shortest failure so far, and the work that is left for trying others.
struct Shortener<'a> {
    grader: &'a Grader<'a>,
    best: Failure,
    budget: u64,
}

impl Shortener<'_> {
    fn len(&self) -> usize {
        self.best.steps.len()
    }

    /// Drops every step that is not next to an edge on which a register loads, since most leave no trace.
    fn keep_only_edges(&mut self) {
        let (logic, steps) = (self.grader.miter.logic, &self.best.steps);
        let loads_after = |at: usize| {
            logic.clocks().iter().any(|&clock| match [at, at + 1].map(|it| steps[it].get(clock)) {
                [0, 1] => logic.loads_on(clock, Edge::Rising),
                [1, 0] => logic.loads_on(clock, Edge::Falling),
                _ => false,
            })
        };
        let matters =
            |at| at + 1 == steps.len() || loads_after(at) || at > 0 && loads_after(at - 1);
        let kept = (0..steps.len()).filter(|&at| matters(at)).map(|at| steps[at]).collect();
        self.try_edit(|steps| *steps = kept);
    }

    /// Makes a long run say one thing over and over, from as early on as will do.
    fn repeat_early_steps(&mut self) {
        let length = self.len();
        let starts = (2..=2 * SHORT_STRETCH + 2).filter(|_| length > 8 * SHORT_STRETCH);
        let is_repeating = |steps: &[Vector]| steps.windows(3).all(|it| it[0] == it[2]);
        for (start, is_cleared) in starts.flat_map(|start| [(start, true), (start, false)]) {
            let clocks = self.grader.miter.logic.clocks();
            let clear =
                |it: Vector| clocks.iter().fold(Vector(0), |all, &at| all.with(at, it.get(at)));
            let repeat = |steps: &mut Vec<Vector>| {
                for at in start..steps.len() {
                    steps[at] = if is_cleared { clear(steps[at - 2]) } else { steps[at - 2] };
                }
            };
            if is_repeating(&self.best.steps[start..]) || self.try_edit(repeat) {
                return;
            }
        }
    }

    /// Holds all inputs but the clocks still through stretches of a long run, from long to short, so
    /// that it can be written with `repeat`.
    fn hold_data_inputs(&mut self) {
        let clocks = self.grader.miter.logic.clocks().iter();
        let clock_mask: u64 = clocks.map(|clock| 1 << clock.lanes().start).sum();
        let mut length = if self.len() > 8 * SHORT_STRETCH { self.len() } else { 0 };
        while length >= 2 {
            let mut start = 0;
            while start < self.len() {
                let stretch = start..self.len().min(start + length);
                let held_data = self.best.steps[start.saturating_sub(1)].0 & !clock_mask;
                let hold = |step: Vector| Vector(step.0 & clock_mask | held_data);
                if self.best.steps[stretch.clone()].iter().any(|&step| hold(step) != step) {
                    // The step after the stretch may have a clock edge, with which nothing else can change.
                    let mut end = stretch.end;
                    while end < self.len()
                        && (self.best.steps[end].0 ^ self.best.steps[end - 1].0) & !clock_mask == 0
                        && end < stretch.end + 2
                    {
                        end += 1;
                    }
                    self.try_edit(|steps| {
                        steps[start..end].iter_mut().for_each(|step| *step = hold(*step));
                        steps.dedup();
                    });
                }
                start += length;
            }
            length /= 2;
        }
    }

    /// Drops stretches of steps, from long to short.
    fn drop_steps(&mut self) {
        // The end alone is often enough, and is cheap to try.
        for kept in 1..self.len().min(4 * SHORT_STRETCH) {
            if self.try_without(0..self.len() - kept) {
                break;
            }
        }
        let mut length = self.len() / 2;
        while length > 0 {
            let is_short = length <= SHORT_STRETCH;
            let mut start = 0;
            while start + length < self.len() {
                if !self.try_without(start..start + length) {
                    start += if is_short { 1 } else { length / 2 };
                }
            }
            length = if is_short { length - 1 } else { SHORT_STRETCH.max(length / 2) };
        }
    }

    /// Clears bits of an input. It works on stretches in which the input holds still, since the
    /// stage may insist that it does.
    fn clear_bits(&mut self, input: Field) {
        let lanes = (0..input.width().lanes()).rev().map(|lane| 1 << lane);
        for mask in std::iter::once(u8::MAX).chain(lanes) {
            self.try_clearing(input, mask, 0..self.len());
            let mut start = 0;
            while start < self.len() {
                let steps = &self.best.steps[start..];
                let held = steps.iter().take_while(|it| it.get(input) == steps[0].get(input));
                let end = start + held.count();
                for stretch in [start..end, start..start + 1, end - 1..end] {
                    self.try_clearing(input, mask, stretch);
                }
                start = end;
            }
        }
    }

    fn try_without(&mut self, stretch: Range<usize>) -> bool {
        self.try_edit(|steps| drop(steps.drain(stretch)))
    }

    /// Clears some bits throughout a stretch, unless the failure now comes before its end.
    fn try_clearing(&mut self, input: Field, mask: u8, stretch: Range<usize>) {
        let steps = self.best.steps.get(stretch.clone()).unwrap_or_default();
        if steps.iter().any(|step| step.get(input) & mask != 0) {
            let clear = |step: &mut Vector| *step = step.with(input, step.get(input) & !mask);
            self.try_edit(|steps| steps[stretch].iter_mut().for_each(clear));
        }
    }

    /// Keeps the edit if the steps are still allowed, and still go wrong.
    fn try_edit(&mut self, edit: impl FnOnce(&mut Vec<Vector>)) -> bool {
        if self.budget == 0 {
            return false;
        }
        let mut steps = self.best.steps.clone();
        edit(&mut steps);
        let replay = self.grader.replayer.replay(&steps, self.budget, self.grader.cancel);
        self.budget = self.budget.saturating_sub(replay.work);
        replay.failure.map(|failure| self.best = failure).is_some()
    }
}
