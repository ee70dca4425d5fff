//! A board being played: its run, its inputs, its speed and its verdict.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use relayc_board::{Cell, Port};
use relayc_diagnostic::words::parse_number;
use relayc_grade::{Episode, InputTrace};
use relayc_sim::{Engine, Netlist};
use relayc_stage::Testbench;

use super::panel::PanelState;
use super::timeline::Timeline;
use super::{ActionError, Navigator, Probe, Snapshot, StartError};
use crate::{Checked, Compiled, Computer, Outcome};

/// The time for which a tick is shown at normal speed.
const TICK: Duration = Duration::from_millis(160);
/// The steps in one cycle of a program.
const CYCLE: usize = Testbench::STEPS_IN_A_CYCLE as usize;
/// The most steps that settling takes, since a program may never halt.
const MAX_SETTLED: usize = 2000 * CYCLE;
/// The most nets that are traced at once.
const MAX_TRACES: usize = 8;

/// How fast a board runs while it is not paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speed {
    /// Slowly enough to follow each tick.
    #[default]
    Normal,
    /// Four times as fast.
    Fast,
    /// Whole steps at a time.
    AtOnce,
}

/// A net whose waveform is shown: the path to its board, and its place there.
pub type Trace = (Vec<Cell>, Probe);

/// The user's choices, which are carried over to the next version of the board.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The value of each input, by name.
    inputs: HashMap<String, u8>,
    traces: Vec<Trace>,
    /// How fast the board runs.
    pub speed: Speed,
    /// Whether time stands still. Inputs that are set in a pause change together.
    pub is_paused: bool,
    /// Whether the board is shown although its panel has a secret, or hidden although it has none.
    pub is_board_toggled: bool,
}

/// One version of a board, running.
pub struct Model<'a> {
    compiled: &'a Compiled,
    inputs: Vec<&'a Port>,
    /// The program and its memory as they are at power-on.
    computer: Option<Computer<'a>>,
    pub(super) timeline: Timeline<'a>,
    settings: Settings,
    verdict: Option<Checked>,
    pub(super) panel_state: PanelState,
    /// The run in the stage's world whose steps are being taken, with the index of its start.
    pub(super) episode: Option<(usize, Episode)>,
}

impl<'a> Model<'a> {
    /// Powers a board on. With a computer, its program drives the inputs.
    pub fn new(
        compiled: &'a Compiled,
        computer: Option<Computer<'a>>,
        settings: Settings,
    ) -> Result<Self, StartError> {
        let netlist = compiled.netlist.as_ref().ok_or(StartError::HasErrors)?;
        let inputs: Vec<&Port> = netlist.inputs().map(|input| &input.port).collect();
        let first_step = computer.clone().and_then(|mut computer| computer.next_step());
        if first_step.is_some_and(|step| step.len() != inputs.len()) {
            return Err(StartError::WrongComputer);
        }
        let kept = |port: &&Port| {
            settings.inputs.get(&port.name).map_or(0, |it| it & port.width.max_value())
        };
        let timeline = Timeline::new(netlist, inputs.iter().map(kept).collect(), computer.clone());
        let (verdict, panel_state) = (None, PanelState::default());
        let mut model = Self {
            compiled,
            inputs,
            computer,
            timeline,
            settings,
            verdict,
            panel_state,
            episode: None,
        };
        model.settle_if_hidden();
        Ok(model)
    }

    /// Ends the run, and returns the settings for the next version of the board.
    pub fn into_settings(self) -> Settings {
        self.carried_settings()
    }

    /// The settings for the next version of the board, which have the inputs as they are now.
    pub fn carried_settings(&self) -> Settings {
        let (mut settings, names) =
            (self.settings.clone(), self.inputs.iter().map(|port| port.name.clone()));
        settings.inputs.extend(names.zip(self.timeline.now().inputs.iter().copied()));
        settings
    }

    /// The board that is being played.
    pub fn compiled(&self) -> &'a Compiled {
        self.compiled
    }

    /// The board's netlist.
    pub fn netlist(&self) -> &'a Netlist {
        self.now().engine.netlist()
    }

    /// The board's inputs. Other methods name one by its index here.
    pub fn inputs(&self) -> &[&'a Port] {
        &self.inputs
    }

    /// The state of the run at the present tick.
    pub fn now(&self) -> &Snapshot<'a> {
        self.timeline.now()
    }

    /// The user's choices.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The user's choices, to be changed.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// The board's grading, once that has been given.
    pub fn verdict(&self) -> Option<&Checked> {
        self.verdict.as_ref()
    }

    /// Takes in the board's grading. That of any other version is ignored.
    pub fn set_verdict(&mut self, checked: Checked) {
        if Arc::ptr_eq(&checked.compiled.unit, &self.compiled.unit) {
            self.verdict = Some(checked);
        }
    }

    /// Whether a tick would do anything.
    pub fn is_busy(&self) -> bool {
        self.timeline.is_busy()
    }

    /// The time to leave between calls of [`Self::advance`], or `None` if nothing moves.
    pub fn tick_interval(&self) -> Option<Duration> {
        let interval = if self.settings.speed == Speed::Normal { TICK } else { TICK / 4 };
        (self.is_busy() && !self.settings.is_paused).then_some(interval)
    }

    /// Runs the board for one interval: a tick, or at the top speed several steps.
    pub fn advance(&mut self) {
        match self.settings.speed {
            Speed::Normal | Speed::Fast => self.timeline.tick(),
            Speed::AtOnce => self.timeline.settle(8 * CYCLE),
        }
    }

    /// Ends any pause and takes the next speed, going round.
    pub fn next_speed(&mut self) {
        self.settings.is_paused = false;
        self.settings.speed = match self.settings.speed {
            Speed::Normal => Speed::Fast,
            Speed::Fast => Speed::AtOnce,
            Speed::AtOnce => Speed::Normal,
        };
    }

    /// Pauses, and runs one tick.
    pub fn tick_forward(&mut self) {
        self.settings.is_paused = true;
        self.timeline.tick();
    }

    /// Pauses, and undoes one tick if it is recent enough to have been kept.
    pub fn tick_back(&mut self) {
        self.settings.is_paused = true;
        self.timeline.back();
    }

    /// Runs until nothing moves, or a program has run 2,000 cycles.
    pub fn settle(&mut self) {
        self.timeline.settle(MAX_SETTLED);
    }

    /// Settles the board if it is hidden, since the time that it takes could give a secret away.
    /// A front end calls this after each action.
    pub fn settle_if_hidden(&mut self) {
        if !self.shows_board() {
            self.settle();
        }
    }

    /// Starts again from power-on, with the inputs as they are.
    pub fn restart(&mut self) {
        let inputs = self.now().inputs.clone();
        self.episode = None;
        self.timeline = Timeline::new(self.netlist(), inputs, self.computer.clone());
    }

    /// Sets an input, leaving out any bits that it cannot carry.
    pub fn set_input(&mut self, input: usize, value: u8) -> Result<(), ActionError> {
        self.update_input(input, |_| value)
    }

    /// Adds to an input, wrapping around. Adding 1 to a single lane toggles it.
    pub fn add_to_input(&mut self, input: usize, by: i8) -> Result<(), ActionError> {
        self.update_input(input, |value| value.wrapping_add_signed(by))
    }

    /// Sets an input to a number that was typed. An empty text changes nothing.
    pub fn enter_value(&mut self, input: usize, typed: &str) -> Result<(), ActionError> {
        match parse_number(typed).and_then(|number| u8::try_from(number).ok()) {
            Some(value) => self.set_input(input, value),
            None if typed.is_empty() => Ok(()),
            None => Err(ActionError::NotAByte(typed.to_owned())),
        }
    }

    /// Queues a rise and a fall of the clock. With a program, it pauses and runs one cycle.
    pub fn pulse_clock(&mut self) -> Result<(), ActionError> {
        if self.computer.is_some() {
            self.settings.is_paused = true;
            self.timeline.settle(1);
            while self.is_busy()
                && !self.now().computer.as_ref().is_some_and(Computer::is_between_cycles)
            {
                self.timeline.settle(1);
            }
            return Ok(());
        }
        let clock = self.clock().ok_or(ActionError::NoClock)?;
        self.episode = None;
        // The clock rises alone, and after all else has settled.
        self.settle();
        let with = |level| {
            let mut inputs = self.timeline.now().inputs.clone();
            inputs[clock] = level;
            inputs
        };
        let (low, high) = (with(0), with(1));
        let first = (self.timeline.now().inputs == high).then(|| low.clone());
        self.timeline.enqueue(first.into_iter().chain([high, low]));
        Ok(())
    }

    /// Restarts with the grader's counterexample, and returns its number of steps. All but the
    /// last are taken at once, so that the step that goes wrong can be watched.
    pub fn load_counterexample(&mut self) -> Result<usize, ActionError> {
        let checked = self.verdict.take().ok_or(ActionError::NotGraded)?;
        let step_count = match checked.outcome {
            Outcome::Pass(_) => Err(ActionError::Passes),
            Outcome::Unproved(_) => Err(ActionError::Unproved),
            Outcome::Fail | Outcome::Error => self.load_steps(&checked.failing_steps),
        };
        self.verdict = Some(checked);
        step_count
    }

    /// Does what [`Self::load_counterexample`] does, with steps that were found elsewhere. Each has a
    /// value for every input.
    pub fn load_steps(&mut self, steps: &InputTrace) -> Result<usize, ActionError> {
        if steps.is_empty() {
            return Err(ActionError::NoCounterexample);
        }
        let fits = |step: &[u8]| {
            step.len() == self.inputs.len()
                && step
                    .iter()
                    .zip(&self.inputs)
                    .all(|(&value, port)| value <= port.width.max_value())
        };
        if !steps.iter().all(fits) {
            return Err(ActionError::NoSuchInput);
        }
        (self.computer, self.episode) = (None, self.episode_of(steps));
        self.timeline = Timeline::from_trace(self.netlist(), steps);
        self.settings.is_paused = false;
        Ok(steps.len())
    }

    /// The nets whose waveforms are shown, oldest first.
    pub fn traces(&self) -> &[Trace] {
        &self.settings.traces
    }

    /// Starts or stops tracing the net that is pointed at, or with no pointer the given input.
    pub fn toggle_trace(&mut self, view: &Navigator, input: usize) -> Result<(), ActionError> {
        let trace = match (view.pointer(), self.inputs.get(input)) {
            (Some(pointer), _) if !pointer.strands(view.map()).is_empty() => {
                (view.path().to_vec(), pointer.clone())
            }
            (None, Some(port)) => (Vec::new(), Probe::Pin(port.name.clone())),
            _ => return Err(ActionError::NothingToTrace),
        };
        let traces = &mut self.settings.traces;
        match traces.iter().position(|other| *other == trace) {
            Some(index) => drop(traces.remove(index)),
            None => traces.push(trace),
        }
        traces.drain(..traces.len().saturating_sub(MAX_TRACES));
        Ok(())
    }

    /// Stops tracing the net that has this index among [`Self::traces`], if any has.
    pub fn remove_trace(&mut self, index: usize) {
        if index < self.settings.traces.len() {
            self.settings.traces.remove(index);
        }
    }

    /// Visits the simulator at each of the last `ticks` ticks that are kept, in order.
    pub fn replay(&self, ticks: u64, visit: &mut dyn FnMut(&Engine)) {
        self.timeline.replay(ticks, visit);
    }

    /// Begins a step in which one input has a value worked out from its present one.
    fn update_input(
        &mut self,
        input: usize,
        value: impl FnOnce(u8) -> u8,
    ) -> Result<(), ActionError> {
        let width = self.inputs.get(input).ok_or(ActionError::NoSuchInput)?.width;
        self.change_inputs(|inputs| inputs[input] = value(inputs[input]) & width.max_value())
    }

    /// Begins a step in which the inputs are changed by a function.
    pub(super) fn change_inputs(
        &mut self,
        change: impl FnOnce(&mut [u8]),
    ) -> Result<(), ActionError> {
        if self.computer.is_some() {
            return Err(ActionError::DrivenByProgram);
        }
        if !self.settings.is_paused {
            self.settle();
        }
        let mut inputs = self.timeline.now().inputs.clone();
        self.episode = None;
        change(&mut inputs);
        self.timeline.change(inputs);
        Ok(())
    }

    /// The index of the stage's clock, or else of an input named `clk`.
    pub(super) fn clock(&self) -> Option<usize> {
        let of_stage = self.compiled.unit.stage.as_ref().and_then(|stage| {
            stage.logic().inputs().iter().position(|input| stage.logic().clocks().contains(input))
        });
        let is_clock = |port: &&Port| port.name.eq_ignore_ascii_case("clk");
        of_stage.or_else(|| self.inputs.iter().position(is_clock))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::Bookmark;
    use crate::samples;

    fn start(compiled: &Compiled) -> Model<'_> {
        let mut model = Model::new(compiled, None, Settings::default()).unwrap();
        model.settle();
        model
    }

    #[test]
    fn a_step_can_be_undone_and_taken_again() {
        let compiled = samples::inverter();
        let mut model = start(&compiled);
        let (before, outputs) = (model.now().engine.now(), model.now().engine.outputs());
        assert_eq!(outputs, [1]);
        model.set_input(0, 1).unwrap();
        assert!(model.tick_interval().is_some());
        model.settle();
        assert_eq!((model.now().step, model.now().engine.outputs()), (2, vec![0]));
        for _ in before..model.now().engine.now() {
            model.tick_back();
        }
        assert_eq!((model.now().step, model.now().engine.outputs()), (1, vec![1]));
        assert_eq!(model.tick_interval(), None);
        model.settle();
        assert_eq!((model.now().step, model.now().engine.outputs()), (2, vec![0]));
    }

    #[test]
    fn inputs_and_traces_carry_over_to_the_next_version() {
        let compiled = samples::inverter();
        let view = Navigator::new(compiled.net_map().unwrap(), Bookmark::default());
        let mut model = start(&compiled);
        model.add_to_input(0, -1).unwrap();
        model.toggle_trace(&view, 0).unwrap();
        let mut next = Model::new(&compiled, None, model.into_settings()).unwrap();
        assert_eq!(next.now().inputs, [1]);
        assert_eq!(next.traces(), [(Vec::new(), Probe::Pin("a".into()))]);
        next.toggle_trace(&view, 0).unwrap();
        assert!(next.traces().is_empty());
    }

    #[test]
    fn what_cannot_be_done_is_an_error() {
        let compiled = samples::inverter();
        let mut model = start(&compiled);
        assert_eq!(model.set_input(1, 1), Err(ActionError::NoSuchInput));
        assert_eq!(model.enter_value(0, "256"), Err(ActionError::NotAByte("256".into())));
        assert_eq!(model.pulse_clock(), Err(ActionError::NoClock));
        assert_eq!(model.load_counterexample(), Err(ActionError::NotGraded));
        assert_eq!(model.now().step, 1);
        let broken = samples::compile("board\n%").1;
        assert_eq!(
            Model::new(&broken, None, Settings::default()).err(),
            Some(StartError::HasErrors)
        );
    }
}
