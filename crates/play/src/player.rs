//! The player: the model from `relayc_core`, with the state that only a terminal needs.

use std::time::Duration;

use ratatui::layout::Rect;
use relayc_board::{Cell, Width};
use relayc_core::player::{self, ActionError, Bookmark, Control, Model, Navigator, StartError};
use relayc_core::session::Point;
use relayc_core::{Checked, Compiled, Computer};
use relayc_diagnostic::words::counted;

use crate::Request;
use crate::editor::Editor;
use crate::view::{View, Viewport};

/// What the host should do after an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Nothing on the screen has changed.
    Idle,
    /// The screen must be drawn again.
    Redraw,
    /// The user wants to leave.
    Quit,
    /// The user wants the palette's next piece in the slot with this corner.
    Cycle(Cell),
    /// The user wants the changes written to the file.
    Write,
}

/// The user's choices, which are carried over to the next save of the board.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    model: player::Settings,
    bookmark: Bookmark,
    viewport: Viewport,
    chosen: usize,
    first_byte: u8,
    editor: Editor,
    notice: Option<String>,
}

/// What the keys are being used for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Playing,
    /// A value for the chosen input.
    Typing(String),
    Help,
    /// The user has been told that the changes would be lost.
    Quitting,
}

/// One save of a board, running on a screen. It takes events and draws frames.
pub struct Player<'a> {
    pub(crate) model: Model<'a>,
    pub(crate) view: View,
    pub(crate) mode: Mode,
    /// The input that the keys act on.
    pub(crate) chosen: usize,
    /// The first byte of memory that is shown.
    pub(crate) first_byte: u8,
    /// Why the last save could not be loaded.
    pub(crate) problem: Option<String>,
    /// An answer to the last key.
    pub(crate) notice: Option<String>,
    /// What the grader is doing, once it has run for a second.
    pub(crate) grading_progress: Option<String>,
    /// Where each input was last drawn.
    pub(crate) buttons: Vec<(Rect, usize)>,
    /// Where each of the panel's controls was last drawn.
    pub(crate) controls: Vec<(Rect, Control)>,
    /// Whether the board has changes that the file does not.
    pub(crate) is_unwritten: bool,
    pub(crate) editor: Editor,
    /// What the last event asked of the host.
    pub(crate) request: Option<Request>,
    /// Where the mouse's button went down on the board, while it is held.
    pub(crate) pressed_at: Option<Point>,
    /// Where each button that stands for a key was last drawn.
    pub(crate) key_buttons: Vec<(Rect, char)>,
    /// Where each row of the palette was last drawn.
    pub(crate) menu_rows: Vec<(Rect, usize)>,
}

impl<'a> Player<'a> {
    /// Powers a board on. Fails with the reason why it cannot be played.
    pub fn new(
        compiled: &'a Compiled,
        computer: Option<Computer<'a>>,
        settings: Settings,
    ) -> Result<Self, String> {
        let Settings { model, bookmark, viewport, chosen, first_byte, mut editor, notice } =
            settings;
        let model = Model::new(compiled, computer, model).map_err(|why| why.to_string())?;
        let map = compiled.net_map().ok_or_else(|| StartError::HasErrors.to_string())?;
        editor.forget_board(map.board());
        let view = View::new(Navigator::new(map, bookmark), viewport);
        let mut player = Self {
            view: view.map_err(|why| why.to_string())?,
            mode: Mode::Playing,
            chosen: chosen.min(model.inputs().len().saturating_sub(1)),
            model,
            first_byte,
            problem: None,
            grading_progress: None,
            notice,
            buttons: Vec::new(),
            controls: Vec::new(),
            is_unwritten: false,
            editor,
            request: None,
            pressed_at: None,
            key_buttons: Vec::new(),
            menu_rows: Vec::new(),
        };
        if player.editor.is_on {
            player.move_cursor(player.editor.cursor, player.editor.side);
        }
        Ok(player)
    }

    /// Ends the run, and returns the settings for the player of the next save.
    pub fn into_settings(self) -> Settings {
        Settings {
            model: self.model.into_settings(),
            bookmark: self.view.navigator.bookmark(),
            viewport: self.view.viewport,
            chosen: self.chosen,
            first_byte: self.first_byte,
            editor: self.editor,
            notice: self.notice,
        }
    }

    /// Shows the grading of this player's board. That of an earlier board is ignored.
    pub fn show_verdict(&mut self, checked: Checked) {
        self.model.set_verdict(checked);
    }

    /// Shows what the grader is doing, until there is a verdict.
    pub fn show_grading_progress(&mut self, progress: String) {
        self.grading_progress = Some(progress);
    }

    /// Says whether the board has changes that the file does not.
    pub fn set_unwritten(&mut self, is_unwritten: bool) {
        self.is_unwritten = is_unwritten;
    }

    /// Shows an answer to the last key, until the next.
    pub fn show_notice(&mut self, notice: String) {
        self.notice = Some(notice);
    }

    /// Shows why a later save cannot be played.
    pub fn show_problem(&mut self, problem: String) {
        self.problem = Some(problem);
    }

    /// The time to leave between calls of [`Self::advance`], or `None` if nothing moves.
    pub fn tick_interval(&self) -> Option<Duration> {
        self.model.tick_interval()
    }

    /// Runs the board for one interval.
    pub fn advance(&mut self) {
        self.model.advance();
    }

    /// Does something to the model, and shows the reason if that is refused.
    pub(crate) fn attempt(
        &mut self,
        action: impl FnOnce(&mut Model<'a>) -> Result<(), ActionError>,
    ) {
        if let Err(why) = action(&mut self.model) {
            self.notice = Some(why.to_string());
        }
    }

    /// Chooses an input, and toggles it or, if it is a bus, asks for its value.
    pub(crate) fn press(&mut self, input: usize) {
        let Some(port) = self.model.inputs().get(input) else { return };
        self.chosen = input;
        match port.width {
            Width::Bus if self.model.now().computer.is_none() => {
                self.mode = Mode::Typing(String::new());
            }
            _ => self.add_to_chosen(1),
        }
    }

    /// Adds to the chosen input, if the board has any.
    pub(crate) fn add_to_chosen(&mut self, by: i8) {
        let chosen = self.chosen;
        if !self.model.inputs().is_empty() {
            self.attempt(|model| model.add_to_input(chosen, by));
        }
    }

    /// Sets the chosen input to a number that was typed.
    pub(crate) fn enter_value(&mut self, typed: &str) {
        let chosen = self.chosen;
        self.attempt(|model| model.enter_value(chosen, typed));
    }

    /// Loads the grader's counterexample, and says what it shows.
    pub(crate) fn load_counterexample(&mut self) {
        self.notice = Some(match self.model.load_counterexample() {
            Ok(steps) => {
                let found = self.model.verdict().and_then(|it| it.compiled.diagnostics.first());
                let message = found.map_or("", |it| &it.message);
                format!("the counterexample, {} from power-on: {message}", counted(steps, "step"))
            }
            Err(why) => why.to_string(),
        });
    }

    /// Puts the net under the pointer, or else the chosen input, in the waveform strip or out of it.
    pub(crate) fn toggle_trace(&mut self) {
        if let Err(why) = self.model.toggle_trace(&self.view.navigator, self.chosen) {
            self.notice = Some(why.to_string());
        }
    }
}
