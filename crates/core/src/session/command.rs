//! What can be asked of an editing session.

use std::fmt;
use std::ops::Add;

use relayc_board::{Axis, Board, Cell, Face, Orientation, Rect, Role, Side, Size, Width};

use super::Block;
use crate::Compiled;
use crate::address::{self, NamedEndpoint};

/// One change to a board. It is undone as a whole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Command {
    /// Draws wire. It crosses a straight wire that it runs straight over, and joins any other.
    Draw {
        /// The cells to pass through. Between two that are apart, it runs across and then down. An
        /// end just outside the border joins the pin there.
        path: Vec<Point>,
        /// With none, it has the width of what it starts or ends on.
        width: Option<Width>,
    },
    /// Joins each pair of ends by the router. Other wires and unjoined pins move if they must, and
    /// then the board grows.
    Connect(Vec<[NamedEndpoint; 2]>),
    /// Removes the wire from each end as far as the nearest junction.
    Disconnect(Vec<NamedEndpoint>),
    /// Removes all the wire that is joined to each end.
    EraseNets(Vec<NamedEndpoint>),
    /// Removes every piece that lies in some blocks. A puzzle's slots become empty again.
    Erase(Vec<Rect>),
    /// Puts copies of a block on the board.
    Place {
        /// The pieces.
        block: Block,
        /// Where the north-west cell of each copy goes.
        corners: Vec<Point>,
        /// What becomes of anything that is there.
        fit: Fit,
    },
    /// Mirrors, turns and moves a block of cells.
    Move {
        /// The cells, which must not cut a piece in two.
        block: Rect,
        /// How it is mirrored and turned.
        by: Orientation,
        /// Where its north-west cell goes.
        to: Point,
        /// What becomes of the wires that lead to it.
        wires: Wires,
    },
    /// Swaps pieces for another. Their wires move to the terminals of the same names.
    Replace {
        /// A cell of each piece.
        cells: Vec<Cell>,
        /// The new piece, alone in a block.
        piece: Block,
        /// Whether it is turned in whichever way moves the wires least.
        may_turn: bool,
    },
    /// Puts the pin with this index on an outer face. Its wire follows.
    MovePin(usize, Face),
    /// Inserts a row or a column before the one of this number.
    Insert(Axis, u32, Wires),
    /// Deletes the row or the column of this number.
    Delete(Axis, u32, Wires),
    /// Moves the east and south borders. Pins and wires follow.
    Resize(Size),
    /// Removes the empty rows and columns around the board.
    Trim,
    /// Mirrors or turns the whole board.
    Orient(Orientation),
    /// Routes each net again, and keeps every way that is shorter.
    Reroute,
    /// Deletes rows and columns, with wires following, until no more can go.
    Squeeze,
    /// Puts the next piece of a puzzle's palette in the slot with this corner.
    CycleSlot(Cell),
    /// Puts one of its [`fillings`](super::fillings) in the slot with this corner.
    FillSlot(Cell, usize),
    /// Gives a name to the net at an end.
    NameNet(NamedEndpoint, String),
    /// Gives another label to the boxes on some cells.
    Label(Vec<Cell>, String),
}

impl Command {
    /// Joins two ends that were pointed at and, if `is_series`, the lanes or boxes after each.
    pub fn connecting(board: &Board, ends: [NamedEndpoint; 2], is_series: bool) -> Self {
        let [from, to] = address::matched(board, ends)
            .map(|end| if is_series { address::series_from(board, end) } else { vec![end] });
        Self::Connect(address::pair_up(from, to))
    }
}

/// What becomes of the wires that lead to pieces that move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wires {
    /// They are routed again, so that the circuit stays the same.
    Follow,
    /// They stay where they are. Links may be cut, and terminals that come to touch are joined.
    Stay,
    /// They stay, and a block lands as a [placed one](Fit::OverWires) does.
    GiveWay,
}

impl Wires {
    /// What suits a block that someone drags or turns. One with no wires joins what it lands beside,
    /// and a puzzle's wires never move.
    pub fn for_gesture(compiled: &Compiled, block: Rect, should_follow: bool) -> Self {
        let is_attached =
            compiled.unit.board().is_some_and(|board| super::is_attached(board, block));
        if should_follow
            && is_attached
            && compiled.setup.as_ref().is_none_or(|it| it.is_free_form())
        {
            Self::Follow
        } else {
            Self::GiveWay
        }
    }
}

/// What becomes of anything that is in the way of a new piece. An empty slot is always filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// It is an obstacle.
    Strict,
    /// Wire gives way. A piece of one cell takes its place, and it goes round a larger one.
    OverWires,
    /// Wire gives way, and so does a piece that covers just the same cells.
    OverPieces,
}

/// A cell that may lie outside the board, on any side. The board grows to hold what is put there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, from 0 in the west of the board.
    pub x: i32,
    /// The row, from 0 in the north of the board.
    pub y: i32,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell, unless it is north or west of the board.
    pub fn cell(self) -> Option<Cell> {
        Some(Cell::new(self.x.try_into().ok()?, self.y.try_into().ok()?))
    }

    /// The cell, if it is on a board of this size.
    pub fn on(self, size: Size) -> Option<Cell> {
        self.cell().filter(|&cell| size.contains(cell))
    }

    /// The point that is some steps towards a side.
    #[must_use]
    pub fn toward(self, side: Side, steps: i32) -> Self {
        let [x, y] = [[0, -steps], [steps, 0], [0, steps], [-steps, 0]][side as usize];
        self + Self::new(x, y)
    }

    /// The outer face that it touches, if it lies just outside a board of this size.
    pub fn border_face(self, size: Size) -> Option<Face> {
        let face = |side: Side| Some(self.toward(side, -1).on(size)?.face(side));
        Side::ALL.into_iter().filter(|_| self.on(size).is_none()).find_map(face)
    }

    /// The index of the pin that it is on, if it lies just outside a board.
    pub fn pin(self, board: &Board) -> Option<usize> {
        match board.pin_terminal(self.border_face(board.size())?)?.role {
            Role::Pin(pin) => Some(pin as usize),
            _ => None,
        }
    }

    /// The end that someone means who points here, or at one side of here.
    pub fn end(self, board: &Board, side: Option<Side>) -> Option<NamedEndpoint> {
        let pin = self.pin(board).map(|pin| address::pin_end(board, pin));
        pin.or_else(|| Some(address::end_near(board, self.on(board.size())?, side)))
    }

    /// The cells of a board between this corner and another, with all of any piece there.
    pub fn span_to(self, other: Self, board: &Board) -> Option<Rect> {
        let Size { width, height } = board.size();
        let first = Self::new(self.x.min(other.x).max(0), self.y.min(other.y).max(0));
        let last = Self::new(
            self.x.max(other.x).min(width as i32 - 1),
            self.y.max(other.y).min(height as i32 - 1),
        );
        Some(super::enclosing(board, Rect::around([first.on(board.size())?, last.cell()?])?))
    }

    /// The points after this one on the way to another: across, and then down.
    pub fn way_to(self, end: Self) -> impl Iterator<Item = Self> {
        let next = move |&Self { x, y }: &Self| match (end.x.cmp(&x) as i32, end.y.cmp(&y) as i32) {
            (0, 0) => None,
            (0, down) => Some(Self::new(x, y + down)),
            (across, _) => Some(Self::new(x + across, y)),
        };
        std::iter::successors(Some(self), next).skip(1)
    }
}

impl From<Cell> for Point {
    fn from(Cell { x, y }: Cell) -> Self {
        Self::new(x.try_into().unwrap_or(i32::MAX), y.try_into().unwrap_or(i32::MAX))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
