//! What the mouse does in the editor.

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::{Gesture, Tool};
use crate::{Flow, Player};

impl Player<'_> {
    /// Handles the mouse over the palette or the board. `None` leaves the event to the player.
    pub(crate) fn edit_mouse(&mut self, kind: MouseEventKind, at: Position) -> Option<Flow> {
        if self.editor.menu.is_some() {
            return Some(self.menu_mouse(kind, at));
        }
        let is_release = kind == MouseEventKind::Up(MouseButton::Left);
        let is_held = is_release || kind == MouseEventKind::Drag(MouseButton::Left);
        let is_pointing =
            is_held || matches!(kind, MouseEventKind::Moved | MouseEventKind::Down(_));
        // A drag goes on past the edge of the picture.
        let is_ours =
            is_pointing && (self.view.contains(at) || is_held && self.editor.gesture.is_some());
        let ((point, side), before) = (
            is_ours.then(|| self.view.point_at_screen(at))?,
            (self.editor.cursor, self.editor.side),
        );
        let pressed_at = self.pressed_at;
        self.move_cursor(point, side);
        match kind {
            MouseEventKind::Down(MouseButton::Left) => {
                (self.notice, self.pressed_at) = (None, Some(self.editor.cursor));
                self.mouse_press();
            }
            MouseEventKind::Down(MouseButton::Right) if self.editor.gesture.take().is_none() => {
                self.notice = None;
                self.edit_key(KeyCode::Delete.into());
            }
            MouseEventKind::Down(_) => {}
            _ if is_release && self.pressed_at.take().is_some() => {
                self.mouse_release(pressed_at == Some(self.editor.cursor));
            }
            _ if before == (self.editor.cursor, self.editor.side) => return Some(Flow::Idle),
            _ => {}
        }
        Some(Flow::Redraw)
    }

    /// With the select tool, a press on a pin, a piece or the selection picks it up.
    fn mouse_press(&mut self) {
        let is_solid = |cell| self.board().piece_at(cell).is_some_and(|it| !it.piece.is_wire());
        let is_selected = self.editor.selection.is_some() && self.editor.selection == self.target();
        let can_carry =
            is_selected || self.cursor_pin().is_some() || self.cursor_cell().is_some_and(is_solid);
        match (&self.editor.tool, &self.editor.gesture) {
            (Tool::Select, None) if can_carry => self.grab(true),
            _ => self.press_tool(),
        }
    }

    /// A connection may be made by two clicks, and a click on an input works it.
    fn mouse_release(&mut self, is_click: bool) {
        match self.editor.gesture {
            Some(Gesture::Link(..)) if is_click => {}
            Some(Gesture::Pin(pin)) if is_click => {
                self.editor.gesture = None;
                let port = &self.board().pins()[pin].port;
                if let Some(input) = self.model.inputs().iter().position(|it| *it == port) {
                    self.press(input);
                }
            }
            _ => self.release(),
        }
    }

    fn menu_mouse(&mut self, kind: MouseEventKind, at: Position) -> Flow {
        let row = self.menu_rows.iter().find(|(area, _)| area.contains(at)).map(|it| it.1);
        let key = match (kind, row.zip(self.editor.menu.as_mut())) {
            (MouseEventKind::Down(_), Some((row, menu))) => {
                menu.chosen = row;
                KeyCode::Enter
            }
            (MouseEventKind::Down(_), None) => KeyCode::Esc,
            (MouseEventKind::ScrollUp, _) => KeyCode::Up,
            (MouseEventKind::ScrollDown, _) => KeyCode::Down,
            _ => return Flow::Idle,
        };
        self.dialog_key(key);
        Flow::Redraw
    }
}
