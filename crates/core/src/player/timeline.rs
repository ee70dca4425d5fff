//! A run that can be taken a tick at a time, in both directions.
//!
//! The start of each recent step is kept. Any tick in between is found by running on from there.

use std::collections::VecDeque;

use relayc_grade::InputTrace;
use relayc_sim::{Engine, Fault, Motion, Netlist};

use crate::Computer;

/// The most nets and relays to keep, summed over all the steps that are kept.
const MAX_KEPT: usize = 1 << 20;
/// The most steps that can be undone.
const MAX_STEPS_KEPT: usize = 1024;

/// The whole state of a run at one tick.
#[derive(Clone)]
#[non_exhaustive]
pub struct Snapshot<'a> {
    /// The simulator, which has the level of every net.
    pub engine: Engine<'a>,
    /// The value of each input in this step.
    pub inputs: Vec<u8>,
    /// The number of this step, counted from 1.
    pub step: u64,
    /// Whether the step has settled, or the fault that ended it.
    pub motion: Result<Motion, Fault>,
    /// The program and memory that drive the inputs, if there are any.
    pub computer: Option<Computer<'a>>,
}

/// The present state of a run, its recent past, and the steps that wait to be taken.
pub(super) struct Timeline<'a> {
    now: Snapshot<'a>,
    /// A snapshot of each recent step before its first tick. The last is of the present step.
    starts: VecDeque<Snapshot<'a>>,
    /// Steps to take once the present one has settled.
    waiting: VecDeque<Vec<u8>>,
}

impl<'a> Snapshot<'a> {
    fn tick(&mut self) {
        self.motion = self.engine.tick();
        if let (Ok(Motion::Settled), Some(computer)) = (&self.motion, &mut self.computer) {
            computer.observe(self.engine.outputs());
        }
    }

    /// Runs on to a tick of the same step, counted from power-on, and visits each tick on the way.
    fn run_to(mut self, tick: u64, mut visit: impl FnMut(&Engine)) -> Self {
        while self.engine.now() < tick {
            self.tick();
            visit(&self.engine);
        }
        self
    }
}

impl<'a> Timeline<'a> {
    /// Starts at power-on, with a first step begun. A computer chooses that step's inputs itself.
    pub(super) fn new(
        netlist: &'a Netlist,
        inputs: Vec<u8>,
        mut computer: Option<Computer<'a>>,
    ) -> Self {
        let first = computer.as_mut().and_then(Computer::next_step);
        // A program that halts at once takes no step, and so has none to be told of.
        let motion = Ok(if computer.is_some() && first.is_none() {
            Motion::Settled
        } else {
            Motion::Moving
        });
        let inputs = first.unwrap_or(inputs);
        Self::from_snapshot(Snapshot {
            engine: Engine::new(netlist),
            inputs,
            step: 1,
            motion,
            computer,
        })
    }

    /// Runs `trace` from power-on until only its last step is left, or until a step has a fault.
    ///
    /// Steps that are too old to be undone run on the bare engine, with no snapshots.
    ///
    /// # Panics
    /// If `trace` is empty.
    pub(super) fn from_trace(netlist: &'a Netlist, trace: &InputTrace) -> Self {
        let (mut engine, mut start) = (Engine::new(netlist), 0);
        while trace.len() - start > 2 * MAX_STEPS_KEPT {
            // A batch runs on a copy, so that one with a fault can be run again with snapshots.
            let (mut copy, end) = (engine.clone(), start + MAX_STEPS_KEPT);
            if (start..end).any(|index| copy.step(&trace[index]).is_err()) {
                break;
            }
            (engine, start) = (copy, end);
        }
        let (inputs, step) = (trace[start].to_vec(), start as u64 + 1);
        let snapshot =
            Snapshot { engine, inputs, step, motion: Ok(Motion::Moving), computer: None };
        let mut timeline = Self::from_snapshot(snapshot);
        let remaining = start + 1..trace.len().min(start + 2 * MAX_STEPS_KEPT);
        timeline.enqueue(remaining.clone().map(|index| trace[index].to_vec()));
        timeline.settle(remaining.len());
        timeline
    }

    /// Starts with no history, and begins the step that `now` has the inputs of.
    fn from_snapshot(mut now: Snapshot<'a>) -> Self {
        now.engine.begin_step(&now.inputs);
        Self { starts: VecDeque::from([now.clone()]), now, waiting: VecDeque::new() }
    }

    pub(super) fn now(&self) -> &Snapshot<'a> {
        &self.now
    }

    /// Whether a tick would do anything.
    pub(super) fn is_busy(&self) -> bool {
        match (&self.now.motion, &self.now.computer) {
            (Ok(Motion::Moving), _) => true,
            (Ok(Motion::Settled), Some(computer)) => !computer.is_halted(),
            (Ok(Motion::Settled), None) => !self.waiting.is_empty(),
            (Err(_), _) => false,
        }
    }

    /// Adds steps to be taken once the present one has settled.
    pub(super) fn enqueue(&mut self, steps: impl IntoIterator<Item = Vec<u8>>) {
        self.waiting.extend(steps);
    }

    /// Begins a step at once, in place of any that wait. It takes the place of one that has had no
    /// tick, so that their changes come together, and of one that went wrong.
    pub(super) fn change(&mut self, inputs: Vec<u8>) {
        self.waiting.clear();
        if self.now.engine.ticks() > 0 {
            self.settle(1);
        }
        if self.now.motion != Ok(Motion::Settled) {
            self.now = self.starts.pop_back().expect("the present step is kept");
            self.now.step -= 1;
        }
        self.begin(inputs);
    }

    /// Runs one tick, and first begins the next step if the present one has settled.
    pub(super) fn tick(&mut self) {
        if self.now.motion == Ok(Motion::Settled) {
            let next = match &mut self.now.computer {
                Some(computer) => computer.next_step(),
                None => self.waiting.pop_front(),
            };
            next.into_iter().for_each(|inputs| self.begin(inputs));
        }
        if self.now.motion == Ok(Motion::Moving) {
            self.now.tick();
        }
    }

    /// Ticks until so many steps have ended, or there is nothing more to do.
    pub(super) fn settle(&mut self, mut steps: usize) {
        while steps > 0 && self.is_busy() {
            self.tick();
            steps -= usize::from(self.now.motion == Ok(Motion::Settled));
        }
    }

    /// Undoes a tick, as far back as steps are kept.
    pub(super) fn back(&mut self) {
        let ticks = self.now.engine.ticks();
        let target = self.now.engine.now() - u64::from(ticks > 0);
        if ticks <= 1 && self.starts.len() > 1 {
            let undone = self.starts.pop_back().filter(|undone| undone.computer.is_none());
            undone.into_iter().for_each(|undone| self.waiting.push_front(undone.inputs));
        }
        let start = self.starts.back().expect("the present step is kept");
        self.now = start.clone().run_to(target, |_| {});
    }

    /// Visits up to `count` of the last ticks, in order.
    pub(super) fn replay(&self, count: u64, mut visit: impl FnMut(&Engine)) {
        let (now, starts) = (self.now.engine.now(), &self.starts);
        let since = now.saturating_sub(count);
        let ends = starts.iter().skip(1).map(|start| start.engine.now()).chain([now]);
        for (start, end) in starts.iter().zip(ends).filter(|&(_, end)| end > since) {
            start.clone().run_to(since, |_| {}).run_to(end, &mut visit);
        }
    }

    /// Begins a step and keeps its snapshot, dropping the oldest if there are too many.
    fn begin(&mut self, inputs: Vec<u8>) {
        self.now.engine.begin_step(&inputs);
        (self.now.inputs, self.now.motion) = (inputs, Ok(Motion::Moving));
        self.now.step += 1;
        let netlist = self.now.engine.netlist();
        let size = 1 + netlist.net_count() + netlist.relays().len();
        if self.starts.len() >= (MAX_KEPT / size).clamp(2, MAX_STEPS_KEPT) {
            self.starts.pop_front();
        }
        self.starts.push_back(self.now.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples;

    #[test]
    fn from_trace_stops_before_last_step_with_recent_history() {
        let compiled = samples::inverter();
        let netlist = compiled.netlist.as_ref().unwrap();
        for step_count in [2, 2047, 2048, 2049, 3073, 2_000_001] {
            let trace = InputTrace::from_iter((0..step_count).map(|index| [(index % 2) as u8]));
            let mut timeline = Timeline::from_trace(netlist, &trace);
            assert_eq!((timeline.now.step, timeline.waiting.len()), (step_count - 1, 1));
            assert_eq!(timeline.starts.len(), MAX_STEPS_KEPT.min(trace.len() - 1));

            let mut expected = Engine::new(netlist);
            trace.iter().for_each(|step| _ = expected.step(step).unwrap());
            timeline.settle(usize::MAX);
            assert_eq!(
                (timeline.now.step, timeline.now.engine.now()),
                (step_count, expected.now())
            );
            assert_eq!(timeline.now.engine.outputs(), expected.outputs());
            (0..expected.ticks()).for_each(|_| timeline.back());
            assert_eq!(timeline.now.step, step_count - 1);
        }
    }

    #[test]
    fn from_trace_stops_at_early_fault() {
        let (_, compiled) = samples::compile("input a\ninput b\nboard\n(a)---+---(b)\nend\n");
        let trace = InputTrace::from_iter((1..=100_000).map(|step| [0, u8::from(step == 5000)]));
        let timeline = Timeline::from_trace(compiled.netlist.as_ref().unwrap(), &trace);
        assert_eq!(timeline.now.step, 5000);
        assert!(matches!(timeline.now.motion, Err(Fault::Short { .. })) && !timeline.is_busy());
    }
}
