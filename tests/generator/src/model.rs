//! The reference model: which steps a stage allows, and which outputs it expects.

use crate::expression::{Environment, Values, get_mask};
use crate::specification::{pack_lanes, unpack_lanes};
use crate::{
    Behaviour, Definition, Expression, Pattern, Register, Specification, Statement, Variable, World,
};

/// The state of a stage between steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModelState {
    values: Values,
    /// The number of steps taken. Formulas count only to 1.
    step_count: usize,
    /// Bit `n` is set if register `n` has had its edge since the reset was last deasserted.
    reset_progress: u32,
    is_reset: bool,
}

/// Evaluates `value` for `target`, or for each element if that is an array.
fn assign(target: &Variable, value: &Expression, source: Values, destination: &mut Values) {
    for loop_index in 0..target.length.unwrap_or(1) {
        let environment = Environment { loop_index, ..Environment::new(&source) };
        destination[target.slot + loop_index] = value.evaluate(environment) as u8;
    }
}

impl Behaviour {
    /// Returns the state at power-on, in which every input and stored bit is 0.
    pub(crate) fn get_initial_state(&self) -> ModelState {
        let mut values = Values::default();
        for statement in &self.statements {
            if let Statement::Let { target, value } = statement {
                assign(target, value, values, &mut values);
            }
        }
        ModelState { values, ..ModelState::default() }
    }

    /// Returns the next state and the expected outputs, or `None` if the step is not allowed.
    pub(crate) fn take_step(
        &self,
        state: &ModelState,
        inputs: u32,
    ) -> Option<(ModelState, Pattern)> {
        let (previous, is_first_step) = (&state.values, state.step_count == 0);
        let mut values = unpack_lanes(&self.inputs, inputs, *previous);
        let changed_count =
            self.inputs.iter().filter(|input| values[input.slot] != previous[input.slot]).count();
        let (mut clocked_registers, mut register_count) = (0, 0);
        for Register { target, next, edge, enable } in self.iter_registers() {
            let level = values[edge.clock.slot];
            let has_edge = level != previous[edge.clock.slot] && (level == 1) == edge.is_rising;
            if is_first_step && level == 1 || has_edge && changed_count > 1 {
                return None;
            }
            if has_edge && enable.iter().all(|enable| enable.is_true(Environment::new(previous))) {
                assign(target, next, *previous, &mut values);
            }
            clocked_registers |= u32::from(has_edge) << register_count;
            register_count += 1;
        }

        let mut care_masks: Values = [u8::MAX; _];
        for statement in &self.statements {
            let current = values;
            let environment =
                Environment { current: &current, previous, is_first_step, loop_index: 0 };
            match statement {
                Statement::Const { .. } | Statement::Register(_) => {}
                Statement::Let { target, value } => assign(target, value, current, &mut values),
                Statement::Latch { target, value, gate } => {
                    if gate.is_true(environment) {
                        assign(target, value, current, &mut values);
                    }
                }
                Statement::Output { targets, value, care_condition } => {
                    let mut bits = value.evaluate(environment) as u32;
                    for target in targets.iter().rev() {
                        values[target.slot] = (bits & get_mask(target.width)) as u8;
                        bits >>= target.width;
                        if !care_condition.iter().all(|condition| condition.is_true(environment)) {
                            care_masks[target.slot] = 0;
                        }
                    }
                }
                Statement::Allow(rule) => rule.is_true(environment).then_some(())?,
            }
        }

        let mut next = ModelState { values, step_count: 1, reset_progress: 0, is_reset: true };
        if let Some(reset) = self.reset.as_ref().filter(|_| !state.is_reset) {
            let is_asserted = (values[reset.input.slot] == 1) != reset.is_active_low;
            let progress = if is_asserted { state.reset_progress | clocked_registers } else { 0 };
            if progress != get_mask(register_count) {
                (next.reset_progress, next.is_reset, care_masks) = (progress, false, [0; _]);
            }
        }
        let [value, care_mask] =
            [values, care_masks].map(|source| pack_lanes(&self.outputs, &source));
        Some((next, Pattern { value, care_mask }))
    }
}

impl Specification {
    /// Returns the state at power-on.
    pub fn get_initial_state(&self) -> ModelState {
        self.behaviour.get_initial_state()
    }

    /// Returns the next state and the expected outputs, or `None` if the step is not allowed.
    /// Outside its episodes, a world allows every step and expects nothing.
    pub fn take_step(&self, state: &ModelState, inputs: u32) -> Option<(ModelState, Pattern)> {
        match &self.definition {
            Definition::Formulas => self.behaviour.take_step(state, inputs),
            Definition::Vectors(rows) => {
                let matching_rows = rows.iter().filter(|row| row.inputs.matches(inputs));
                let expected = matching_rows.map(|row| row.outputs).reduce(|merged, row| Pattern {
                    value: merged.value & merged.care_mask | row.value & row.care_mask,
                    care_mask: merged.care_mask | row.care_mask,
                });
                Some((*state, expected?))
            }
            Definition::Steps(rows) => {
                let row = rows.get(state.step_count).filter(|row| row.inputs.value == inputs)?;
                Some((ModelState { step_count: state.step_count + 1, ..*state }, row.outputs))
            }
            Definition::World(_) => Some((*state, Pattern::default())),
        }
    }
}

/// How a run in a world ends, unless the board has a fault first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EpisodeEnd {
    Goal,
    Crash,
    OutOfTurns,
}

impl World {
    pub fn count_starts(&self) -> usize {
        self.starts.len()
    }

    /// Runs from one start. `step_board` maps input lanes to output lanes, and `pins` declares those.
    /// Returns how the run ended, and the world's last state.
    pub fn run_episode<E>(
        &self,
        pins: &Behaviour,
        start_index: usize,
        mut step_board: impl FnMut(u32) -> Result<u32, E>,
    ) -> Result<(EpisodeEnd, Values), E> {
        let mut values = self.starts[start_index];
        let clock = pins.inputs.iter().find(|input| input.name == "clk");
        for _ in 0..self.turn_limit {
            if self.goal.is_true(Environment::new(&values)) {
                break;
            }
            for (input, sense) in &self.senses {
                assign(input, sense, values, &mut values);
            }
            for &level in if clock.is_some() { &[0, 1, 0][..] } else { &[0] } {
                if let Some(clock) = clock {
                    values[clock.slot] = level;
                }
                let outputs = step_board(pack_lanes(&pins.inputs, &values))?;
                values = unpack_lanes(&pins.outputs, outputs, values);
            }
            if self.crashes.iter().any(|crash| crash.is_true(Environment::new(&values))) {
                return Ok((EpisodeEnd::Crash, values));
            }
            let previous = values;
            for (number, next) in &self.moves {
                assign(number, next, previous, &mut values);
            }
        }
        let is_goal = self.goal.is_true(Environment::new(&values));
        Ok((if is_goal { EpisodeEnd::Goal } else { EpisodeEnd::OutOfTurns }, values))
    }
}
