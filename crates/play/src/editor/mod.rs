//! The board editor: a cursor and a tool, which turn keys and the mouse into the commands of
//! `relayc_core::session`. The host carries those out, and makes a new player for the result.

mod gestures;
mod keys;
mod menu;
mod mouse;

use relayc_board::{Axis, Orientation, Rect, Side};
use relayc_core::address::NamedEndpoint;
use relayc_core::session::{Block, Command, Edited, PaletteItem, Point, Wires};

pub(crate) use self::keys::{ACTIONS, KEYS, TOOLS};
pub(crate) use self::menu::Menu;
use crate::Player;

/// Something that only the host can do, since it needs the files or the session.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// Carry out a command, and then call [`Player::follow`].
    Apply(Command),
    /// Take back the last command.
    Undo,
    /// Carry out again the command that was taken back.
    Redo,
    /// Run a line that was typed at the prompt.
    Run(String),
    /// Call [`Player::show_palette`].
    Palette,
    /// Call [`Player::show_squeezable`].
    Squeezable,
    /// Write the board, and store it in the library.
    Register,
    /// The user is leaving, and has agreed to lose what is not in the file.
    Discard,
}

/// What a press does.
#[derive(Clone, Debug, Default)]
pub(crate) enum Tool {
    #[default]
    Select,
    Wire,
    Bus,
    /// Joins two ends by the router.
    Connect,
    /// Joins two ends, and the lanes or the boxes that follow each.
    Lanes,
    Erase,
    /// Places a block, which has this name.
    Place(Block, String),
}

/// Something that a press has begun, and the next press or the release will finish.
#[derive(Clone, Debug)]
pub(crate) enum Gesture {
    /// A wire, through these points.
    Stroke(Vec<Point>),
    /// A rectangle from this corner to the cursor.
    Span(Point),
    /// A connection from this end, which is at this point.
    Link(NamedEndpoint, Point),
    /// A block on its way to another place.
    Carry {
        block: Rect,
        by: Orientation,
        /// Where its corner is, from the cursor.
        grip: Point,
        wires: Wires,
    },
    /// The pin with this index, on its way to another face.
    Pin(usize),
}

/// The editor's state, which is carried over to the next version of the board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Editor {
    /// Whether the keys edit, and do not play.
    pub is_on: bool,
    pub cursor: Point,
    /// The side of the cursor's cell that is meant, if one has been singled out.
    pub side: Option<Side>,
    pub tool: Tool,
    pub gesture: Option<Gesture>,
    pub selection: Option<Rect>,
    clipboard: Option<Block>,
    /// Where the tool last placed its block, and the step from the copy before that.
    last_placed: Option<(Point, Option<Point>)>,
    /// What has been typed after `:`.
    pub prompt: Option<String>,
    pub menu: Option<Menu>,
    /// The lines that could be squeezed out, once they have been offered.
    pub squeezable: Option<Vec<(Axis, u32)>>,
}

impl Editor {
    /// Drops all that was true only of the last version of the board.
    pub(crate) fn forget_board(&mut self, board: &relayc_board::Board) {
        self.gesture = None;
        self.squeezable = None;
        self.selection = self.selection.filter(|it| board.require_whole_pieces(*it).is_ok());
    }
}

impl Player<'_> {
    /// Turns the editor on, as the key `E` does.
    pub fn start_editing(&mut self) {
        while !self.view.navigator.path().is_empty() {
            self.view.leave();
        }
        self.editor.is_on = true;
        self.view.make_margin();
        self.move_cursor(self.view.navigator.pointed_cell().unwrap_or_default().into(), None);
    }

    /// Takes what the last event asked of the host, if it asked anything.
    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// Keeps the picture, the cursor and the selection in their places across an edit.
    pub fn follow(&mut self, edited: &Edited) {
        let editor = &mut self.editor;
        editor.cursor = editor.cursor + edited.shift;
        editor.selection = editor.selection.and(edited.block);
        editor.last_placed = editor.last_placed.map(|(at, step)| (at + edited.shift, step));
        self.view.shift(edited.shift);
    }

    /// Opens the palette that was asked for.
    pub fn show_palette(&mut self, items: Vec<PaletteItem>) {
        self.editor.menu.get_or_insert_default().items = items;
    }

    /// Marks the rows and columns that could be squeezed out.
    pub fn show_squeezable(&mut self, lines: Vec<(Axis, u32)>) {
        self.notice = Some(match lines.len() {
            0 => "no line can go by moving a few wires. Z again tries moving them all".to_owned(),
            _ => "each marked line could go. O deletes a row, N a column, and Z again all that can"
                .to_owned(),
        });
        self.editor.squeezable = Some(lines);
    }

    /// Asks the host to carry out a command.
    fn apply(&mut self, command: Command) {
        self.request = Some(Request::Apply(command));
    }

    fn say(&mut self, notice: &str) {
        self.notice = Some(notice.to_owned());
    }
}
