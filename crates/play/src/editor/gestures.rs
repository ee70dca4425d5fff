//! What pressing, moving and releasing do with each tool. The mouse and the keys share them.

use std::sync::Arc;

use relayc_board::{Board, Cell, Orientation, Rect, Side, Size, Width};
use relayc_core::address::{Endpoint, NamedEndpoint};
use relayc_core::player::Probe;
use relayc_core::session::{Block, Command, Fit, Point, Wires};

use super::{Gesture, Tool};
use crate::Player;

/// How far outside the board the cursor may go.
const REACH: i32 = 24;

impl Player<'_> {
    pub(crate) fn board(&self) -> &Arc<Board> {
        self.view.map().board()
    }

    /// The cursor's cell, if that is on the board.
    pub(crate) fn cursor_cell(&self) -> Option<Cell> {
        self.editor.cursor.on(self.board().size())
    }

    /// The index of the pin that the cursor is on.
    pub(crate) fn cursor_pin(&self) -> Option<usize> {
        self.editor.cursor.pin(self.board())
    }

    /// The end that the cursor is on.
    pub(crate) fn cursor_end(&self) -> Option<NamedEndpoint> {
        self.editor.cursor.end(self.board(), self.editor.side)
    }

    /// What an action is for: the selection if the cursor is in it, or else the piece there.
    pub(super) fn target(&self) -> Option<Rect> {
        let cell = self.cursor_cell()?;
        let selection = self.editor.selection.filter(|it| it.inner(cell).is_some());
        selection.or_else(|| Some(self.board().piece_at(cell)?.rect()))
    }

    /// The cells of the board between a corner and the cursor, with all of any piece there.
    pub(crate) fn span(&self, corner: Point) -> Option<Rect> {
        corner.span_to(self.editor.cursor, self.board())
    }

    /// Moves the cursor, and any wire that is being drawn with it.
    pub(crate) fn move_cursor(&mut self, to: Point, side: Option<Side>) {
        let Size { width, height } = self.board().size();
        let to = Point::new(
            to.x.clamp(-REACH, width as i32 + REACH),
            to.y.clamp(-REACH, height as i32 + REACH),
        );
        if let Some(Gesture::Stroke(path)) = &mut self.editor.gesture {
            for point in self.editor.cursor.way_to(to) {
                // Going back over the wire takes it up again.
                match path.iter().rev().nth(1) == Some(&point) {
                    true => drop(path.pop()),
                    false => path.push(point),
                }
            }
        }
        (self.editor.cursor, self.editor.side) = (to, side);
        let pin =
            self.cursor_pin().map(|pin| Probe::Pin(self.board().pins()[pin].port.name.clone()));
        let cell = self.cursor_cell().map(|cell| {
            let named = match self.cursor_end().map(|end| end.endpoint) {
                Some(Endpoint::Cell(_, Some(name))) => {
                    self.board().piece_at(cell).and_then(|it| it.terminal_named(&name))
                }
                _ => None,
            };
            named.map_or_else(|| Probe::at(self.view.map(), cell), Probe::Face)
        });
        self.view.navigator.set_pointer(pin.or(cell));
    }

    /// Moves the cursor to the next terminal of the piece that it is on.
    pub(super) fn next_terminal(&mut self) {
        let Some(cell) = self.cursor_cell() else { return };
        let faces = self.board().piece_at(cell).into_iter().flat_map(|it| it.terminals());
        let faces: Vec<_> = faces.map(|(face, _)| face).collect();
        let present =
            faces.iter().position(|it| it.cell == cell && Some(it.side) == self.editor.side);
        if let Some(next) = faces.get(present.map_or(0, |it| it + 1)).or(faces.first()) {
            self.move_cursor(next.cell.into(), Some(next.side));
        }
    }

    /// Begins what the tool does, or finishes what was begun.
    pub(super) fn press_tool(&mut self) {
        if self.editor.gesture.is_some() {
            return self.release();
        }
        let cursor = self.editor.cursor;
        self.editor.gesture = match &self.editor.tool {
            Tool::Select | Tool::Erase => Some(Gesture::Span(cursor)),
            Tool::Wire | Tool::Bus => Some(Gesture::Stroke(vec![cursor])),
            Tool::Connect | Tool::Lanes => self.cursor_end().map(|end| Gesture::Link(end, cursor)),
            Tool::Place(..) => return self.place_at(cursor),
        };
    }

    /// Finishes the gesture that is under way.
    pub(super) fn release(&mut self) {
        let (cursor, Some(gesture)) = (self.editor.cursor, self.editor.gesture.take()) else {
            return;
        };
        match (gesture, &self.editor.tool) {
            (Gesture::Stroke(path), tool) => {
                self.apply(Command::Draw {
                    path,
                    width: matches!(tool, Tool::Bus).then_some(Width::Bus),
                });
            }
            (Gesture::Span(corner), Tool::Erase) => {
                self.apply(Command::Erase(self.span(corner).into_iter().collect()))
            }
            (Gesture::Span(corner), _) => self.editor.selection = self.span(corner),
            (Gesture::Link(from, _), tool) => {
                let Some(to) = self.cursor_end() else {
                    return self.say("a wire ends on a terminal, a pin or a cell");
                };
                self.apply(Command::connecting(
                    self.board(),
                    [from, to],
                    matches!(tool, Tool::Lanes),
                ));
            }
            (Gesture::Carry { block, by, grip, wires }, _) => match (cursor + grip, by) {
                (to, by) if to == block.at.into() && by == Orientation::default() => {
                    self.editor.selection = Some(block);
                }
                (to, by) => self.apply(Command::Move { block, by, to, wires }),
            },
            (Gesture::Pin(pin), _) => match cursor.border_face(self.board().size()) {
                Some(face) => self.apply(Command::MovePin(pin, face)),
                None => self.say("a pin goes just outside the border"),
            },
        }
    }

    /// Picks up the pin, the selection or the piece that the cursor is on.
    pub(super) fn grab(&mut self, wires_follow: bool) {
        let cursor = self.editor.cursor;
        let carry = self.target().map(|block| Gesture::Carry {
            block,
            by: Orientation::default(),
            grip: Point::from(block.at) + Point::new(-cursor.x, -cursor.y),
            wires: Wires::for_gesture(self.model.compiled(), block, wires_follow),
        });
        self.editor.gesture = self.cursor_pin().map(Gesture::Pin).or(carry);
        if self.editor.gesture.is_none() {
            self.say("there is nothing here to move");
        }
    }

    /// Mirrors or turns what is in hand, or else what the cursor is on.
    pub(super) fn turn(&mut self, turn: Orientation, wires_follow: bool) {
        match (&mut self.editor.gesture, &mut self.editor.tool) {
            (Some(Gesture::Carry { by, .. }), _) => *by = by.then(turn),
            (None, Tool::Place(block, _)) => *block = block.oriented(turn),
            _ => {
                let Some(block) = self.target() else {
                    return self.say("there is nothing here to turn");
                };
                self.move_cursor(block.at.into(), None);
                let wires = Wires::for_gesture(self.model.compiled(), block, wires_follow);
                self.apply(Command::Move { block, by: turn, to: block.at.into(), wires });
            }
        }
    }

    /// Takes a block in hand, to be placed.
    pub(super) fn hold(&mut self, block: Block, name: &str) {
        self.choose(Tool::Place(block, name.to_owned()));
    }

    pub(super) fn choose(&mut self, tool: Tool) {
        (self.editor.tool, self.editor.gesture, self.editor.last_placed) = (tool, None, None);
    }

    /// Copies what the cursor is on to the clipboard, and returns its cells.
    pub(super) fn copy(&mut self) -> Option<Rect> {
        let copied =
            self.target().and_then(|it| Some((it, Block::copy(&self.model.compiled().unit, it)?)));
        self.say(if copied.is_some() {
            "copied. p pastes it"
        } else {
            "there is nothing here to copy"
        });
        let (cells, block) = copied?;
        self.editor.clipboard = Some(block);
        Some(cells)
    }

    pub(super) fn paste(&mut self) {
        match self.editor.clipboard.clone() {
            Some(block) => self.hold(block, "the copy"),
            None => self.say("y copies something first"),
        }
    }

    /// Places one more copy, as far from the last as that was from the one before, or else just
    /// south of it.
    pub(super) fn repeat(&mut self) {
        if self.editor.last_placed.is_none() {
            let Some(cells) = self.copy() else { return };
            self.paste();
            (self.editor.last_placed, self.notice) = (Some((cells.at.into(), None)), None);
        }
        let (Some((last, step)), Tool::Place(block, _)) =
            (self.editor.last_placed, &self.editor.tool)
        else {
            return;
        };
        let next = last + step.unwrap_or(Point::new(0, block.board().size().height as i32));
        self.editor.cursor = next;
        self.place_at(next);
    }

    fn place_at(&mut self, corner: Point) {
        let Tool::Place(block, _) = &self.editor.tool else { return };
        let block = block.clone();
        let step = self.editor.last_placed.map(|(last, _)| corner + Point::new(-last.x, -last.y));
        (self.editor.last_placed, self.editor.selection) = (Some((corner, step)), None);
        self.apply(Command::Place { block, corners: vec![corner], fit: Fit::OverPieces });
    }
}
