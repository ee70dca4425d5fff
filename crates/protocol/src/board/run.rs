//! One version of a board while it runs, and the controls that act on it.

use relayc_core::player::{self, Bookmark, Model, Navigator, Probe, Settings};
use relayc_core::simulate::load_program;
use relayc_core::{Compiled, InputTrace};
use self_cell::self_cell;

use super::Drawing;
use crate::failure::{Failure, Result};
use crate::request::{Control, Spot};

self_cell!(
    /// A board with the model that runs it.
    struct Running {
        owner: Compiled,
        #[covariant]
        dependent: Model,
    }
);

/// A board that is running, and the part of it that is in view.
pub(super) struct Run {
    running: Running,
    pub(super) navigator: Navigator,
    /// The shapes of what is in view.
    pub(super) drawing: Drawing,
}

impl Run {
    /// Powers a board on, with the user's choices from an earlier run. `None` if its picture could
    /// not be read.
    pub(super) fn start(
        compiled: &Compiled,
        program: Option<&[u8]>,
        earlier: Option<&Self>,
    ) -> Option<Self> {
        let (map, playable) = (compiled.net_map()?, compiled.despite_errors());
        let (settings, bookmark) = match earlier {
            Some(run) => (run.model().carried_settings(), run.navigator.bookmark()),
            None => (Settings::default(), Bookmark::default()),
        };
        let running = Running::try_new(playable, |board| {
            Model::new(board, program.and_then(|it| load_program(board, it).ok()), settings)
        });
        let navigator = Navigator::new(map, bookmark);
        let mut run =
            Self { running: running.ok()?, drawing: Drawing::new(navigator.map()), navigator };
        earlier.into_iter().for_each(|earlier| run.drop_moved_traces(earlier));
        Some(run)
    }

    /// Stops watching each cell that an edit may have given to another net.
    fn drop_moved_traces(&mut self, earlier: &Self) {
        let place = |run: &Self, path: &[_], probe: &Probe| {
            let (map, Probe::Face(face)) = (run.navigator.map_at(path)?, probe) else {
                return None;
            };
            Some((map.board().size(), map.board().piece_at(face.cell).cloned()))
        };
        for (index, (path, probe)) in self.model().traces().to_vec().iter().enumerate().rev() {
            if place(self, path, probe) != place(earlier, path, probe) {
                self.running.with_dependent_mut(|_, model| model.remove_trace(index));
            }
        }
    }

    pub(super) fn model(&self) -> &Model<'_> {
        self.running.borrow_dependent()
    }

    /// Looks inside the part at a spot.
    pub(super) fn enter(&mut self, at: Spot) -> Result {
        self.navigator.set_pointer(self.probe(at));
        self.show(self.navigator.entered().ok_or_else(|| Failure::new("there is no part there"))?);
        Ok(())
    }

    /// Goes back out to the enclosing board.
    pub(super) fn leave(&mut self) {
        self.navigator.parent().into_iter().for_each(|parent| self.show(parent));
    }

    fn show(&mut self, navigator: Navigator) {
        (self.drawing, self.navigator) = (Drawing::new(navigator.map()), navigator);
    }

    /// The pin, the wire or the terminal at a spot.
    fn probe(&self, at: Spot) -> Option<Probe> {
        let map = self.navigator.map();
        let (board, point) = (map.board(), at.point());
        let pin = point.pin(board).map(|pin| Probe::Pin(board.pins()[pin].port.name.clone()));
        pin.or_else(|| {
            let cell = point.on(board.size())?;
            let face =
                at.side().map(|side| cell.face(side)).filter(|&it| board.end_at(it).is_some());
            Some(face.map_or_else(|| Probe::at(map, cell), Probe::Face))
        })
    }

    /// Works a control. Loading a program is not among them, since that starts a new run.
    pub(super) fn control(&mut self, control: Control) -> Result {
        if let Control::Trace { at } = control {
            let probe = self.probe(at).ok_or(player::ActionError::NothingToTrace)?;
            // A pin is found again by its name, wherever an edit moves its wire.
            let map = self.navigator.map();
            let mut pins = map.board().pins().iter().map(|pin| Probe::Pin(pin.port.name.clone()));
            let pin = pins.find(|pin| pin.strands(map) == probe.strands(map));
            self.navigator.set_pointer(pin.or(Some(probe)));
        }
        let navigator = &self.navigator;
        self.running.with_dependent_mut(|_, model| {
            match control {
                Control::Advance => model.advance(),
                Control::Toggle { input } => model.add_to_input(input, 1)?,
                Control::Set { input, typed } => model.enter_value(input, typed.trim())?,
                Control::Clock => model.pulse_clock()?,
                Control::Pause { is_paused } => model.settings_mut().is_paused = is_paused,
                Control::NextSpeed => model.next_speed(),
                Control::TickOn => model.tick_forward(),
                Control::TickBack => model.tick_back(),
                Control::Settle => model.settle(),
                Control::Restart => model.restart(),
                Control::Replay { counterexample } => {
                    model.load_steps(&counterexample.decompress(model.inputs().len())?)?;
                }
                Control::TryRow { inputs } => {
                    _ = model.load_steps(&InputTrace::from_iter([inputs]))?
                }
                Control::Trace { .. } => model.toggle_trace(navigator, 0)?,
                Control::Untrace { index } => model.remove_trace(index),
                Control::Press { input, pulses } => {
                    model.operate(player::Control::Button { input, pulses })?
                }
                Control::Choose { typed } => {
                    model.clear_choice();
                    typed.chars().for_each(|digit| model.type_digit(digit));
                    model.confirm_choice()?;
                }
                Control::World => model.operate(player::Control::World)?,
                Control::Uncover => model.operate(player::Control::Cover)?,
                Control::ToggleBoard => model.settings_mut().is_board_toggled ^= true,
                Control::Program { .. } => {}
            }
            model.settle_if_hidden();
            Ok(())
        })
    }
}
