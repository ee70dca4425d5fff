//! Working a stage's panel: pressing its buttons, and choosing and confirming a value.

use relayc_board::Signal;
use relayc_diagnostic::words::parse_number;
use relayc_stage::panel::{Panel, PinFormula, WidgetKind};

use super::{ActionError, Model};

/// The most digits that can be typed for a value.
const MAX_DIGITS: usize = 3;

/// The part of a panel's state that is not on the board's pins.
#[derive(Clone, Debug, Default)]
pub(super) struct PanelState {
    choice: Choice,
    is_uncovered: bool,
}

/// The value that has been chosen on a panel, and not yet confirmed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// Nothing is chosen.
    #[default]
    None,
    /// These digits were typed. Unlike pointing, that can be hidden from onlookers.
    Typed(String),
    /// This value was pointed at.
    Pointed(u8),
}

/// Something on a panel that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// A button.
    Button {
        /// The index of the input that it drives.
        input: usize,
        /// Whether it holds the input for one clock pulse. Otherwise it toggles the input.
        pulses: bool,
    },
    /// One of the values that can be chosen.
    Value(u8),
    /// The cover over the hidden numbers.
    Cover,
    /// The button that runs the board in its stage's world.
    World,
}

impl<'a> Model<'a> {
    /// The stage's panel, if it has one and no program is running.
    pub fn panel(&self) -> Option<&'a Panel> {
        self.compiled().unit.stage.as_ref()?.panel().filter(|_| self.now().computer.is_none())
    }

    /// Whether the board may be shown. If not, nor may its pins, waveforms or ticks: any of them
    /// could give a secret away.
    pub fn shows_board(&self) -> bool {
        self.panel().is_none_or(|panel| panel.secret.is_some() == self.settings().is_board_toggled)
    }

    /// The bits of the inputs and then of the outputs, which is what a [`PinFormula`] reads.
    pub fn lanes(&self) -> Vec<bool> {
        let now = self.timeline.now();
        let values = now.inputs.iter().copied().chain(now.engine.outputs());
        let pins = self.netlist().inputs().chain(self.netlist().outputs()).zip(values);
        pins.flat_map(|(pin, value)| (0..pin.nets.len()).map(move |lane| value >> lane & 1 == 1))
            .collect()
    }

    /// Whether the covered numbers are shown. The next pulse covers them again.
    pub fn is_uncovered(&self) -> bool {
        self.panel_state.is_uncovered
    }

    /// Whether the board has a clock that can be pulsed.
    pub fn has_clock(&self) -> bool {
        self.clock().is_some()
    }

    /// Whether the panel has values to choose from.
    pub fn has_chooser(&self) -> bool {
        self.chooser().is_some()
    }

    /// The value that is chosen so far.
    pub fn choice(&self) -> &Choice {
        &self.panel_state.choice
    }

    /// Forgets the value that is chosen.
    pub fn clear_choice(&mut self) {
        self.panel_state.choice = Choice::None;
    }

    /// Adds a digit to the value that is being typed. Any other character is ignored.
    pub fn type_digit(&mut self, digit: char) {
        match &mut self.panel_state.choice {
            _ if !digit.is_ascii_digit() => {}
            Choice::Typed(typed) if typed.len() < MAX_DIGITS => typed.push(digit),
            Choice::Typed(_) => {}
            other => *other = Choice::Typed(digit.into()),
        }
    }

    /// Does what a click on a control does.
    pub fn operate(&mut self, control: Control) -> Result<(), ActionError> {
        match control {
            Control::Button { input, pulses: true } => self.pulse_with(input, 1)?,
            Control::Button { input, pulses: false } => self.add_to_input(input, 1)?,
            Control::Value(value) => self.panel_state.choice = Choice::Pointed(value),
            Control::World => self.run_world(),
            Control::Cover => self.panel_state.is_uncovered ^= true,
        }
        Ok(())
    }

    /// Points at the next value that is on offer, or at the one before, going round.
    pub fn move_choice(&mut self, is_forward: bool) {
        let (lanes, values) = (self.lanes(), self.chooser().map_or(&[][..], |it| it.1));
        let mut offered: Vec<u8> =
            values.iter().filter(|it| it.1.holds(&lanes)).map(|it| it.0).collect();
        if !is_forward {
            offered.reverse();
        }
        let next =
            offered.iter().skip_while(|&&it| Choice::Pointed(it) != self.panel_state.choice).nth(1);
        self.panel_state.choice =
            next.or(offered.first()).map_or(Choice::None, |&it| Choice::Pointed(it));
    }

    /// Puts the chosen value on its input. Any that fits is taken, whether or not it is on offer:
    /// refusing it is the board's job.
    pub fn confirm_choice(&mut self) -> Result<(), ActionError> {
        let Some((input, _)) = self.chooser() else { return Ok(()) };
        let value = match std::mem::take(&mut self.panel_state.choice) {
            Choice::Typed(typed) => parse_number(&typed).and_then(|it| u8::try_from(it).ok()),
            Choice::Pointed(value) => Some(value),
            Choice::None => return Ok(()),
        };
        let most = u8::try_from(self.signal_from(input).max_value()).unwrap_or(u8::MAX);
        let value = value.filter(|&value| value <= most).ok_or(ActionError::TooLarge(most))?;
        match self.clock() {
            Some(_) => self.pulse_with(input, value),
            None => {
                let values = self.signal_from(input).spread(value.into());
                self.change_inputs(|inputs| {
                    inputs[input..].iter_mut().zip(values).for_each(|(it, value)| *it = value)
                })
            }
        }
    }

    /// The group whose first pin is this input, or else the input alone.
    fn signal_from(&self, input: usize) -> Signal {
        Signal::on(self.inputs()[input..].iter().copied(), self.netlist().groups()).swap_remove(0)
    }

    /// The input that the panel chooses a value for, and each value with when it is on offer.
    fn chooser(&self) -> Option<(usize, &'a [(u8, PinFormula)])> {
        self.panel()?.widgets().find_map(|widget| match &widget.kind {
            WidgetKind::Choice { input, values, .. } => Some((*input, &values[..])),
            _ => None,
        })
    }

    /// Holds a value on an input for one pulse of any clock, and then lets it go to 0.
    fn pulse_with(&mut self, input: usize, value: u8) -> Result<(), ActionError> {
        self.inputs().get(input).ok_or(ActionError::NoSuchInput)?;
        if self.now().computer.is_some() {
            return Err(ActionError::DrivenByProgram);
        }
        (self.panel_state, self.episode) = (PanelState::default(), None);
        self.settle();
        let (mut inputs, clock) =
            (self.timeline.now().inputs.clone(), self.clock().filter(|&it| it != input));
        let signal = self.signal_from(input);
        let hold = |value: u8| Vec::from_iter((input..).zip(signal.spread(value.into())));
        let pulse = clock.into_iter().flat_map(|clock| [vec![(clock, 1)], vec![(clock, 0)]]);
        if let Some(clock) = clock {
            inputs[clock] = 0;
        }
        for changes in [hold(value)].into_iter().chain(pulse).chain([hold(0)]) {
            changes.into_iter().for_each(|(pin, value)| inputs[pin] = value);
            self.timeline.enqueue([inputs.clone()]);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::Settings;
    use crate::samples;

    #[test]
    fn typing_replaces_pointing_and_keeps_three_digits() {
        let compiled = samples::inverter();
        let mut model = Model::new(&compiled, None, Settings::default()).unwrap();
        model.operate(Control::Value(7)).unwrap();
        assert_eq!(*model.choice(), Choice::Pointed(7));
        "1x234".chars().for_each(|digit| model.type_digit(digit));
        assert_eq!(*model.choice(), Choice::Typed("123".into()));
    }

    #[test]
    fn a_pulse_lets_its_input_go_and_covers_the_numbers() {
        let compiled = samples::inverter();
        let mut model = Model::new(&compiled, None, Settings::default()).unwrap();
        model.operate(Control::Cover).unwrap();
        assert!(model.is_uncovered());
        model.operate(Control::Button { input: 0, pulses: true }).unwrap();
        model.settle();
        assert_eq!((model.now().step, model.lanes()), (3, vec![false, true]));
        assert!(!model.is_uncovered());
        let absent = Control::Button { input: 5, pulses: true };
        assert_eq!(model.operate(absent), Err(ActionError::NoSuchInput));
    }
}
