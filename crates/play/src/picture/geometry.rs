//! The geometry of a picture: where each cell is drawn, and what is drawn at each position.

use std::collections::HashMap;

use ratatui::layout::{Offset, Position, Size};
use relayc_board::{Board, Cell, Face, Piece, Placed, Role, Side};
use relayc_core::session::Point;
use relayc_syntax::{LabelTooLong, Picture};

/// The scale at which a board is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zoom {
    /// The size at which `fmt` lays it out.
    #[default]
    Full,
    /// Two columns and one line to a cell.
    Compact,
}

impl Zoom {
    /// How many columns and lines a point is from cell 0,0.
    pub(crate) fn offset(self, point: Point) -> Offset {
        let (columns, lines) = if self == Self::Full { (4, 2) } else { (2, 1) };
        Offset::new(point.x * columns, point.y * lines)
    }
}

/// What is drawn at one position of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Blank,
    /// A cell's own character, if it is not in a box.
    Piece(Cell),
    /// The arrow of the relay in this cell.
    Arrow(Cell),
    Link(Face),
    /// A character of a part or a split, and the cell that it is nearest.
    Boxed(Cell, char),
    /// A character of a pin's name.
    Pin(usize, char),
}

/// The mapping between a board's cells and the positions in its picture.
pub(super) struct Geometry {
    /// Where the first cell is, and how far the next are.
    origin: Position,
    pitch: Size,
    size: Size,
    /// The printed picture. A compact one has none.
    lines: Vec<Vec<u8>>,
    pins: HashMap<Position, Mark>,
}

impl Geometry {
    pub(super) fn new(board: &Board, zoom: Zoom) -> Result<Self, LabelTooLong> {
        match zoom {
            Zoom::Full => Ok(Self::full(board, &Picture::new(board)?)),
            Zoom::Compact => Ok(Self::compact(board)),
        }
    }

    /// Measures the picture that `fmt` prints.
    fn full(board: &Board, picture: &Picture) -> Self {
        let top = picture.lines().next().map_or(0, |(number, _)| number);
        let pin_named: HashMap<&str, usize> =
            board.pins().iter().map(|pin| &*pin.port.name).zip(0..).collect();
        let mut pins = HashMap::new();
        for (y, (_, line)) in (0..).zip(picture.lines()) {
            for (start, _) in line.match_indices('(') {
                let written = line[start..].split_inclusive(')').next().unwrap_or_default();
                let pin = pin_named[written.trim_matches(['(', ')'])];
                let symbols = (start as u16..).zip(written.chars());
                pins.extend(symbols.map(|(x, it)| (Position::new(x, y), Mark::Pin(pin, it))));
            }
        }
        let lines: Vec<Vec<u8>> = picture.lines().map(|(_, line)| line.into()).collect();
        let width = lines.iter().map(Vec::len).max().unwrap_or(0);
        Self {
            origin: Position::new(picture.place(Cell::default()).1 as u16, -top as u16),
            pitch: Size::new(4, 2),
            size: Size::new(width as u16, lines.len() as u16),
            lines,
            pins,
        }
    }

    /// Lays out the compact picture, in which a pin is only the first letter of its name.
    fn compact(board: &Board) -> Self {
        let (width, height) = (board.size().width as u16, board.size().height as u16);
        let mut geometry = Self {
            origin: Position::new(2, 1),
            pitch: Size::new(2, 1),
            size: Size::new(2 * width + 3, height + 2),
            lines: Vec::new(),
            pins: HashMap::new(),
        };
        for (index, pin) in board.pins().iter().enumerate() {
            let Some((face, letter)) = pin.face.zip(pin.port.name.chars().next()) else { continue };
            let Position { x, y } = geometry.position(face.cell);
            let at = [(x, y - 1), (x + 2, y), (x, y + 1), (x - 2, y)][face.side as usize];
            geometry.pins.insert(at.into(), Mark::Pin(index, letter));
        }
        geometry
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn position(&self, cell: Cell) -> Position {
        let (x, y) = (self.pitch.width * cell.x as u16, self.pitch.height * cell.y as u16);
        Position::new(self.origin.x + x, self.origin.y + y)
    }

    /// Finds what is drawn at a position.
    pub(super) fn mark(&self, board: &Board, at: Position) -> Mark {
        if let Some(&pin) = self.pins.get(&at) {
            return pin;
        }
        // The cell at or before this place, and how far past it the place is.
        let index = |at: u16, origin: u16, pitch: u16, count: u32| {
            u32::from(at.saturating_sub(origin) / pitch).min(count - 1)
        };
        let cell = Cell::new(
            index(at.x, self.origin.x, self.pitch.width, board.size().width),
            index(at.y, self.origin.y, self.pitch.height, board.size().height),
        );
        let own = self.position(cell);
        let past = (i32::from(at.x) - i32::from(own.x), i32::from(at.y) - i32::from(own.y));
        let is_box = |placed: &&Placed| {
            matches!(placed.piece, Piece::Part(_)) || placed.piece.size().area() > 1
        };
        let boxed = board.piece_at(cell).filter(is_box).filter(|placed| {
            let last = self.position(placed.rect().last());
            past.0 >= 0 && past.1 >= 0 && at.x <= last.x && at.y <= last.y
        });
        if self.lines.is_empty() {
            return compact_mark(board, cell, past, boxed);
        }

        let line = self.lines.get(usize::from(at.y));
        let symbol = line.and_then(|line| line.get(usize::from(at.x))).map_or(' ', |&it| it.into());
        let next = Cell::new(cell.x + u32::from(past.0 > 0), cell.y);
        let link = |is_before: bool, side: Side| {
            Mark::Link(cell.face(if is_before { side.opposite() } else { side }))
        };
        match symbol {
            '[' => Mark::Boxed(next, symbol),
            _ if boxed.is_some() || symbol == ']' => Mark::Boxed(cell, symbol),
            _ if past == (0, 0) => Mark::Piece(cell),
            '-' | '=' => link(past.0 < 0, Side::East),
            '|' | 'H' => link(past.1 < 0, Side::South),
            '>' | '^' | 'v' => Mark::Arrow(cell),
            '<' => Mark::Arrow(next),
            _ => Mark::Blank,
        }
    }
}

/// Finds what is drawn at an offset from a cell of the compact picture.
fn compact_mark(board: &Board, cell: Cell, past: (i32, i32), boxed: Option<&Placed>) -> Mark {
    let link = |side| Some(cell.face(side)).filter(|&it| board.is_linked(it)).map(Mark::Link);
    let is_relay = board.piece_at(cell).is_some_and(|it| matches!(it.piece, Piece::Relay { .. }));
    match (boxed, past) {
        (Some(placed), _) => Mark::Boxed(cell, compact_box(placed, cell, past.0 as usize)),
        (None, (0, 0)) if is_relay => Mark::Arrow(cell),
        (None, (0, 0)) => Mark::Piece(cell),
        (None, (1, 0)) => link(Side::East).unwrap_or(Mark::Blank),
        (None, (-1, 0)) => link(Side::West).unwrap_or(Mark::Blank),
        _ => Mark::Blank,
    }
}

/// Chooses a character of a box in the compact picture: shading, a part's label or a split's lane
/// number.
fn compact_box(placed: &Placed, cell: Cell, past: usize) -> char {
    let lane = |side| match placed.terminal(cell.face(side))?.role {
        Role::Lane(lane) if past == 0 => char::from_digit(lane.into(), 10),
        _ => None,
    };
    let symbol = match &placed.piece {
        Piece::Part(part) if cell.y == placed.at.y => {
            part.label.chars().nth(2 * (cell.x - placed.at.x) as usize + past)
        }
        Piece::Slot(_) if cell == placed.at && past == 0 => Some('?'),
        _ => Side::ALL.into_iter().find_map(lane),
    };
    symbol.unwrap_or('░')
}
