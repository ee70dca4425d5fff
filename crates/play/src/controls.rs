//! What each key does, and the mouse.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use relayc_board::Side;
use relayc_core::player::Probe;

use crate::player::Mode;
use crate::{Flow, Player, Request};

/// Each key and what it does, in the order of the help screen.
pub(crate) const KEYS: [(&str, &str); 20] = [
    ("1 to 9, click", "toggle that input, or type the value of a bus"),
    ("Tab, Space", "choose an input, and do the same to it"),
    ("+ -, wheel", "add 1 to the chosen input, or take 1 away"),
    ("c", "pulse the clock; with a program, run one cycle"),
    ("p", "pause or run. Inputs set in a pause change together"),
    ("x", "speed: normal, ×4, or every step at once"),
    (". ,", "one tick on, or one back"),
    ("s", "settle now; with a program, run 2,000 cycles"),
    ("r", "start again from power-on"),
    ("e", "load the grader's counterexample"),
    ("arrows, hjkl", "point at a cell. With Shift, 8 cells at a time"),
    ("t", "point at the cell's next terminal"),
    ("w, right click", "pin that net to the waveform strip, or unpin it"),
    ("Enter, Esc", "open the part that is pointed at, or go back out"),
    ("z, PgUp PgDn", "compact view; pan, as do Home, End and the wheel"),
    ("[ ]", "scroll the memory"),
    ("f, F, W", "try the next piece in a slot; next slot; write the file"),
    ("b, v, g", "a panel: hide the board; uncover a number; run its world"),
    ("E", "edit the board"),
    ("q", "quit"),
];

/// The rows that a page key scrolls. Sideways it is twice as many columns.
const PAGE: i16 = 12;
/// The rows that a notch of the wheel scrolls.
const NOTCH: i16 = 3;
/// The most characters that can be typed for a value.
const LONGEST_VALUE: usize = 12;

impl Player<'_> {
    /// Handles a key, a mouse event or a resize, and says what the host should do next.
    pub fn handle(&mut self, event: &Event) -> Flow {
        let flow = match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::Resize(..) => Flow::Redraw,
            _ => Flow::Idle,
        };
        self.model.settle_if_hidden();
        flow
    }

    /// Handles a key, according to the mode.
    fn key(&mut self, key @ KeyEvent { code, modifiers, .. }: KeyEvent) -> Flow {
        self.notice = None;
        if modifiers.contains(KeyModifiers::CONTROL) {
            match code {
                KeyCode::Char('c') => return Flow::Quit,
                KeyCode::Char('s') => return Flow::Write,
                KeyCode::Char('z') => self.request = Some(Request::Undo),
                KeyCode::Char('y' | 'r') => self.request = Some(Request::Redo),
                _ => {}
            }
            return Flow::Redraw;
        }
        if self.dialog_key(code) {
            return Flow::Redraw;
        }
        match (std::mem::replace(&mut self.mode, Mode::Playing), code) {
            (Mode::Typing(typed), _) => self.type_key(typed, code),
            (Mode::Help, _) => {}
            (Mode::Playing, KeyCode::Char('q')) if self.is_unwritten => self.mode = Mode::Quitting,
            (_, KeyCode::Char('q')) => {
                self.request = Some(Request::Discard);
                return Flow::Quit;
            }
            (_, KeyCode::Char('W')) => return Flow::Write,
            (_, KeyCode::Char('?')) => self.mode = Mode::Help,
            _ if self.editor.is_on => return self.edit_key(key),
            (_, KeyCode::Char('c')) => self.attempt(|model| model.pulse_clock()),
            _ if self.panel_key(code) || !self.model.shows_board() => {}
            (_, KeyCode::Char('E')) => self.start_editing(),
            (_, KeyCode::Char('f')) => return self.cycle_slot(),
            (Mode::Playing | Mode::Quitting, _) => match direction(code) {
                Some(side) if modifiers.contains(KeyModifiers::SHIFT) => {
                    self.view.move_pointer(side, 8)
                }
                Some(side) => self.view.move_pointer(side, 1),
                None => self.command(code),
            },
        }
        Flow::Redraw
    }

    /// Handles a key while a value is being typed.
    fn type_key(&mut self, mut typed: String, code: KeyCode) {
        match code {
            KeyCode::Enter => return self.enter_value(&typed),
            KeyCode::Esc => return,
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Char(it) if it.is_ascii_alphanumeric() && typed.len() < LONGEST_VALUE => {
                typed.push(it);
            }
            _ => {}
        }
        self.mode = Mode::Typing(typed);
    }

    /// Handles a key that acts on the visible board.
    pub(crate) fn command(&mut self, code: KeyCode) {
        let count = self.model.inputs().len().max(1);
        match code {
            KeyCode::Char(digit @ '1'..='9') => self.press(digit as usize - '1' as usize),
            KeyCode::Tab => self.chosen = (self.chosen + 1) % count,
            KeyCode::BackTab => self.chosen = (self.chosen + count - 1) % count,
            KeyCode::Char(' ') => self.press(self.chosen),
            KeyCode::Char('+' | '=') => self.add_to_chosen(1),
            KeyCode::Char('-') => self.add_to_chosen(-1),
            KeyCode::Char('F') => _ = self.next_slot(),
            KeyCode::Char('p') => self.model.settings_mut().is_paused ^= true,
            KeyCode::Char('x') => self.model.next_speed(),
            KeyCode::Char('.') => self.model.tick_forward(),
            KeyCode::Char(',') => self.model.tick_back(),
            KeyCode::Char('s') => self.model.settle(),
            KeyCode::Char('r') => self.model.restart(),
            KeyCode::Char('e') => self.load_counterexample(),
            KeyCode::Char('t') => self.view.navigator.next_terminal(),
            KeyCode::Char('w') => self.toggle_trace(),
            KeyCode::Enter if !self.view.enter() => {
                self.notice = Some("point at a part, and Enter opens it".to_owned());
            }
            KeyCode::Esc if self.view.navigator.path().is_empty() => {
                self.view.navigator.set_pointer(None)
            }
            KeyCode::Esc | KeyCode::Backspace => self.view.leave(),
            KeyCode::Char('z') => self.view.toggle_zoom(),
            KeyCode::PageUp => self.view.pan(0, -PAGE),
            KeyCode::PageDown => self.view.pan(0, PAGE),
            KeyCode::Home => self.view.pan(-2 * PAGE, 0),
            KeyCode::End => self.view.pan(2 * PAGE, 0),
            KeyCode::Char('[') => self.first_byte = self.first_byte.wrapping_sub(32),
            KeyCode::Char(']') => self.first_byte = self.first_byte.wrapping_add(32),
            _ => {}
        }
    }

    /// Handles a move, a click or a turn of the wheel.
    fn mouse(&mut self, MouseEvent { kind, column, row, modifiers }: MouseEvent) -> Flow {
        let at = Position::new(column, row);
        let control = self.controls.iter().find(|(area, _)| area.contains(at));
        if let (MouseEventKind::Down(MouseButton::Left), Some(&(_, control))) = (kind, control) {
            self.operate(control);
            return Flow::Redraw;
        }
        if let MouseEventKind::Down(_) = kind {
            let button = self.key_buttons.iter().find(|(area, _)| area.contains(at));
            let key = button
                .map(|it| KeyCode::Char(it.1))
                .or((self.mode == Mode::Help).then_some(KeyCode::Esc));
            if let Some(key) = key {
                (self.editor.prompt, self.editor.menu) = (None, None);
                if let Mode::Typing(_) = self.mode {
                    self.mode = Mode::Playing;
                }
                return self.key(key.into());
            }
        }
        if self.editor.is_on
            && self.mode != Mode::Help
            && let Some(flow) = self.edit_mouse(kind, at)
        {
            return flow;
        }
        let is_shown = self.mode != Mode::Help && self.model.shows_board() && !self.editor.is_on;
        let probe = self.view.probe_at(at).filter(|_| is_shown);
        let drawn_input = match &probe {
            Some(Probe::Pin(name)) if self.view.navigator.path().is_empty() => {
                self.model.inputs().iter().position(|port| port.name == *name)
            }
            _ => None,
        };
        let button = self.buttons.iter().find(|(area, _)| area.contains(at));
        let is_new = probe.is_some() && probe.as_ref() != self.view.navigator.pointer();
        if kind == MouseEventKind::Moved && !is_new || self.mode == Mode::Help {
            return Flow::Idle;
        }
        let notches = if kind == MouseEventKind::ScrollUp { -1 } else { 1 };
        match (kind, drawn_input.or(button.map(|&(_, input)| input))) {
            (MouseEventKind::Moved, _) => self.view.navigator.set_pointer(probe),
            (MouseEventKind::Down(MouseButton::Left), Some(input)) => {
                self.mode = Mode::Playing;
                self.press(input);
            }
            (MouseEventKind::Down(button), _) if probe.is_some() => {
                self.view.navigator.set_pointer(probe);
                if button == MouseButton::Right {
                    self.toggle_trace();
                } else if let Some(slot) = self.pointed_slot() {
                    return Flow::Cycle(slot);
                } else {
                    self.view.enter();
                }
            }
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, Some(input)) => {
                self.chosen = input;
                self.add_to_chosen(-notches as i8);
            }
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, None) => {
                match modifiers.contains(KeyModifiers::SHIFT) {
                    true => self.view.pan(2 * NOTCH * notches, 0),
                    false => self.view.pan(0, NOTCH * notches),
                }
            }
            (MouseEventKind::ScrollLeft, _) => self.view.pan(-2 * NOTCH, 0),
            (MouseEventKind::ScrollRight, _) => self.view.pan(2 * NOTCH, 0),
            _ => return Flow::Idle,
        }
        Flow::Redraw
    }
}

/// The direction of an arrow key, or of one of `hjkl`.
pub(crate) fn direction(code: KeyCode) -> Option<Side> {
    match code {
        KeyCode::Up | KeyCode::Char('k' | 'K') => Some(Side::North),
        KeyCode::Right | KeyCode::Char('l' | 'L') => Some(Side::East),
        KeyCode::Down | KeyCode::Char('j' | 'J') => Some(Side::South),
        KeyCode::Left | KeyCode::Char('h' | 'H') => Some(Side::West),
        _ => None,
    }
}
