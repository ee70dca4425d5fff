//! What each key does in the editor.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use relayc_board::{Axis, Orientation};
use relayc_core::session::{Block, Command, Wires};

use super::{Menu, Request, Tool};
use crate::controls::direction;
use crate::player::Mode;
use crate::{Flow, Player};

/// Each key and what it does, in the order of the help screen.
pub(crate) const KEYS: [(&str, &str); 21] = [
    ("arrows, hjkl", "move the cursor; with Shift, 8 cells. t: next terminal"),
    ("Space, Enter", "use the tool: once to begin, and again to finish. Or drag"),
    ("w, b", "draw wire, or a bus. It crosses wire that it runs over"),
    ("& ! 1 x s, a", "place a relay, a 1, a crossing or a split; a: any part"),
    ("c", "connect two ends by the router"),
    ("C", "connect two ends, and the lanes or boxes after each"),
    ("v", "select. With the mouse, drag a piece or a pin to move it"),
    ("m, r, f", "move, turn or flip; wires follow. M, R, F leave them"),
    ("y, p, .", "copy; paste; place one more, the same step further on"),
    ("e, d, D", "eraser; erase this (or right click); erase this net"),
    ("S", "swap this piece for another, and keep its wires"),
    ("o O, n N", "insert or delete a row; insert or delete a column"),
    ("T, g", "trim the board; route every wire again"),
    ("Z", "mark the lines that could go; again: squeeze them out"),
    ("u, U", "undo and redo, as do Ctrl+Z and Ctrl+Y"),
    ("W, A", "write the file, as does Ctrl+S; add a pass to the library"),
    (":", "type an action of `relayc edit`. A lone . is the cursor"),
    ("Tab, i, + -", "choose an input; toggle or type it; add or take away 1"),
    ("z, PgUp PgDn", "compact view; pan, as do Home, End and the wheel"),
    ("Esc", "drop the gesture, then the tool, then the selection"),
    ("E, q", "go back to playing; quit"),
];

/// The buttons above the board, each with its key.
pub(crate) const TOOLS: [(char, &str); 12] = [
    ('v', "select"),
    ('w', "wire"),
    ('b', "bus"),
    ('c', "connect"),
    ('C', "lanes"),
    ('e', "erase"),
    ('&', ""),
    ('!', ""),
    ('1', ""),
    ('x', ""),
    ('s', "split"),
    ('a', "parts"),
];

/// The buttons at the foot of the screen, each with its key. Those that do not fit are left out.
pub(crate) const ACTIONS: [(char, &str); 15] = [
    ('?', "keys"),
    ('E', "play"),
    ('W', "write"),
    ('u', "undo"),
    ('r', "turn"),
    ('f', "flip"),
    ('y', "copy"),
    ('p', "paste"),
    ('Z', "squeeze"),
    ('q', "quit"),
    ('U', "redo"),
    ('S', "swap"),
    ('T', "trim"),
    ('g', "reroute"),
    ('A', "register"),
];

/// The most characters that can be typed at the prompt.
const LONGEST_LINE: usize = 400;

impl Player<'_> {
    /// Handles a key while the prompt or the palette is open, and returns whether one was.
    pub(crate) fn dialog_key(&mut self, code: KeyCode) -> bool {
        if let Some(menu) = self.editor.menu.take() {
            self.menu_key(menu, code);
            return true;
        }
        let Some(mut line) = self.editor.prompt.take() else { return false };
        match code {
            KeyCode::Enter => {
                let cursor = self.editor.cursor.to_string();
                let words = line.split(' ').map(|word| if word == "." { &cursor } else { word });
                self.request = Some(Request::Run(Vec::from_iter(words).join(" ")));
                return true;
            }
            KeyCode::Esc => return true,
            KeyCode::Backspace if line.pop().is_none() => return true,
            KeyCode::Char(typed) if !typed.is_control() && line.len() < LONGEST_LINE => {
                line.push(typed)
            }
            _ => {}
        }
        self.editor.prompt = Some(line);
        true
    }

    /// Handles a key that is the editor's own.
    pub(crate) fn edit_key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) -> Flow {
        if let Some(side) = direction(code) {
            let is_far = modifiers.contains(KeyModifiers::SHIFT);
            self.move_cursor(self.editor.cursor.toward(side, if is_far { 8 } else { 1 }), None);
            self.view.follow_cursor();
            return Flow::Redraw;
        }
        match code {
            KeyCode::Char(' ') | KeyCode::Enter => self.press_tool(),
            KeyCode::Char(key) => self.edit_letter(key),
            KeyCode::Delete | KeyCode::Backspace => self.edit_letter('d'),
            KeyCode::Esc if self.editor.gesture.take().is_some() => {}
            KeyCode::Esc if self.editor.squeezable.take().is_some() => {}
            KeyCode::Esc if !matches!(self.editor.tool, Tool::Select) => self.choose(Tool::Select),
            KeyCode::Esc => self.editor.selection = None,
            other => self.command(other),
        }
        Flow::Redraw
    }

    fn edit_letter(&mut self, key: char) {
        match key {
            'v' => self.choose(Tool::Select),
            'w' => self.choose(Tool::Wire),
            'b' => self.choose(Tool::Bus),
            'c' => self.choose(Tool::Connect),
            'C' => self.choose(Tool::Lanes),
            'e' => self.choose(Tool::Erase),
            '&' | '!' | '1' | 'x' | 's' => {
                let name = if key == 's' { "split".to_owned() } else { key.to_string() };
                self.hold(Block::named(&name).expect("it is a basic piece"), &name);
            }
            'a' => self.open_menu(Menu::default()),
            'S' => self.swap(),
            'm' | 'M' if self.editor.gesture.is_some() => self.release(),
            'm' | 'M' => self.grab(key == 'm'),
            'r' | 'R' => self.turn(Orientation::new(false, 1), key == 'r'),
            'f' | 'F' => self.turn(Orientation::new(true, 0), key == 'f'),
            't' => {
                self.next_terminal();
                self.view.follow_cursor();
            }
            'y' => _ = self.copy(),
            'p' => self.paste(),
            '.' => {
                self.repeat();
                self.view.follow_cursor();
            }
            'd' => self.apply(Command::Erase(self.target().into_iter().collect())),
            'D' => self.apply(Command::EraseNets(self.cursor_end().into_iter().collect())),
            'o' | 'O' => self.edit_line(Axis::Row, key == 'o'),
            'n' | 'N' => self.edit_line(Axis::Column, key == 'n'),
            'T' => self.apply(Command::Trim),
            'g' => self.apply(Command::Reroute),
            'Z' if self.editor.squeezable.is_none() => {
                self.say("looking for lines that could go…");
                (self.editor.squeezable, self.request) =
                    (Some(Vec::new()), Some(Request::Squeezable));
            }
            'Z' => self.apply(Command::Squeeze),
            'u' => self.request = Some(Request::Undo),
            'U' => self.request = Some(Request::Redo),
            'A' => self.request = Some(Request::Register),
            ':' => self.editor.prompt = Some(String::new()),
            'i' => self.press(self.chosen),
            '+' | '=' | '-' | 'z' | '[' | ']' => self.command(KeyCode::Char(key)),
            'E' => {
                (self.editor.is_on, self.editor.gesture, self.mode) = (false, None, Mode::Playing)
            }
            _ => {}
        }
    }

    /// Inserts a line before the cursor's, or deletes the cursor's.
    fn edit_line(&mut self, axis: Axis, is_insert: bool) {
        let cursor = self.editor.cursor;
        let line = if axis == Axis::Row { cursor.y } else { cursor.x };
        let line =
            (line.max(0) as u32).min(axis.count(self.board().size()) - u32::from(!is_insert));
        self.apply(if is_insert { Command::Insert } else { Command::Delete }(
            axis,
            line,
            Wires::Follow,
        ));
    }
}
