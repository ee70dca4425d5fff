//! All that the page can ask.

use std::collections::BTreeMap;

use relayc_board::{Axis, Side};
use relayc_core::session::Point;
use serde::{Deserialize, Serialize};

use crate::search::Search;
use crate::sharing::Bundle;
use crate::trace::CompressedTrace;

/// A request, with the tab that makes it.
#[derive(Deserialize)]
pub(crate) struct Envelope {
    pub tab: String,
    pub request: Request,
}

/// A request. A `path` is from the top of the folder, and a `text` stands for that file.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Request {
    /// Acts on the board that the tab has open, and first opens it if that is another.
    Board {
        path: String,
        action: Action,
    },
    Grade {
        path: String,
        text: String,
    },
    /// Describes the algorithm that the tab's latest grading has reached.
    Progress,
    Search(Search),
    Squeezable {
        path: String,
        text: String,
    },
    Stop {
        job: Job,
    },
    /// Lists the packs with their progress, and the folder's boards.
    Catalog,
    /// Finds or makes a board for a stage. One that `is_solved` is the stage's own, to play with.
    Start {
        stage: String,
        #[serde(default)]
        is_solved: bool,
    },
    Programs,
    Parts,
    Register {
        path: String,
        name: Option<String>,
    },
    RenamePart {
        name: String,
        to: String,
    },
    RemovePart {
        name: String,
    },
    ImportSave {
        text: String,
    },
    ExportSave,
    /// Gathers a board with all that it needs, for a link.
    Share {
        path: String,
    },
    /// Stores what a link holds.
    Receive(Bundle),
    /// Adds the files of another workspace.
    Merge {
        files: BTreeMap<String, String>,
    },
}

/// The kinds of long work, of which a tab does one each at a time.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Job {
    Grade,
    Search,
}

impl Job {
    pub(crate) const COUNT: usize = 2;
}

/// Something to do with an open board.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Action {
    /// Gives the whole scene.
    Open,
    /// Gives the scene if the board's files have changed.
    Refresh,
    Edit {
        gesture: Gesture,
    },
    Undo,
    Redo,
    /// Takes a text that was typed over the version `base`.
    SetText {
        text: String,
        base: String,
    },
    /// Finds the cell at a place in the text.
    Locate {
        line: usize,
        column: usize,
    },
    /// Finds the block that holds all of each piece in a span.
    Select {
        span: Span,
    },
    /// Adds the smallest group of a Karnaugh map that holds these rows.
    AddGroup {
        rows: Vec<usize>,
    },
    RemoveGroup {
        index: usize,
    },
    Palette,
    /// Lists what fits the slot at a point.
    Fillings {
        at: Spot,
    },
    /// Takes a piece in hand by its mark, or by its name in the palette.
    Hold {
        name: String,
    },
    Copy {
        span: Span,
    },
    Paste,
    TurnHeld {
        is_mirror: bool,
    },
    Enter {
        at: Spot,
    },
    Leave,
    Run {
        control: Control,
    },
}

/// A change to the picture, in the places that were pointed at.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Gesture {
    Draw {
        path: Vec<Spot>,
        is_bus: bool,
    },
    Connect {
        from: Spot,
        to: Spot,
        is_series: bool,
    },
    Disconnect {
        at: Spot,
    },
    Erase {
        span: Span,
    },
    EraseNet {
        at: Spot,
    },
    /// Places what is in hand.
    Place {
        at: Spot,
    },
    Fill {
        at: Spot,
        index: usize,
    },
    Move {
        span: Span,
        to: Spot,
        wires_follow: bool,
    },
    Turn {
        span: Span,
        is_mirror: bool,
        wires_follow: bool,
    },
    MovePin {
        from: Spot,
        to: Spot,
    },
    /// Swaps every piece in a span that is like the first, for one from the palette.
    Replace {
        span: Span,
        name: String,
    },
    /// Names the box or else the net at a spot.
    Name {
        at: Spot,
        name: String,
    },
    Insert {
        line: Line,
    },
    Delete {
        line: Line,
    },
    Resize {
        size: String,
    },
    TurnBoard {
        is_mirror: bool,
    },
    Trim,
    Reroute,
    Squeeze,
}

/// Something to do with the running board.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Control {
    /// Lets one interval of time pass.
    Advance,
    Toggle {
        input: usize,
    },
    Set {
        input: usize,
        typed: String,
    },
    Clock,
    Pause {
        is_paused: bool,
    },
    NextSpeed,
    TickOn,
    TickBack,
    Settle,
    Restart,
    /// Loads the steps of a counterexample.
    Replay {
        counterexample: CompressedTrace,
    },
    /// Restarts with these values on the inputs, as in a row of the truth table.
    TryRow {
        inputs: Vec<u8>,
    },
    Trace {
        at: Spot,
    },
    Untrace {
        index: usize,
    },
    /// Presses a button of the panel.
    Press {
        input: usize,
        pulses: bool,
    },
    /// Confirms a value on the panel.
    Choose {
        typed: String,
    },
    Uncover,
    /// Runs the board in its stage's world.
    World,
    ToggleBoard,
    /// Runs assembly on a CPU, or with none gives the inputs back to the user.
    Program {
        text: Option<String>,
    },
}

/// A point, and the side of it that was pointed at. Sides count clockwise from north.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Spot {
    x: i16,
    y: i16,
    side: Option<u8>,
}

impl Spot {
    pub(crate) fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    pub(crate) fn side(self) -> Option<Side> {
        Side::ALL.get(usize::from(self.side?)).copied()
    }
}

/// Two opposite corners.
pub(crate) type Span = [Spot; 2];

/// A row or a column.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Line {
    pub is_row: bool,
    pub index: u32,
}

impl Line {
    pub(crate) fn axis(self) -> Axis {
        if self.is_row { Axis::Row } else { Axis::Column }
    }
}
