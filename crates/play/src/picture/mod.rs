//! A board's picture, with its wires lit. Each character is worked out when it is asked for, so a
//! frame costs the same on any board.

mod geometry;
mod strokes;

use ratatui::layout::{Position, Size};
use relayc_board::{Cell, Face, Piece, RelayKind, Role, Side, Sides, Width};
use relayc_sim::{Engine, Level, NetMap, Strand};
use relayc_syntax::LabelTooLong;

use self::geometry::Geometry;
pub(crate) use self::geometry::Mark;
pub use self::geometry::Zoom;
pub(crate) use self::strokes::symbol as stroke_symbol;

/// How a character is to be coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// In the ordinary colour.
    Plain,
    /// Dimmed.
    Faint,
    /// In the colour of a level.
    Lit(Level),
}

/// One character of a lit picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// The character.
    pub symbol: char,
    /// Its colour.
    pub tone: Tone,
}

/// A board's picture, which can be drawn with the levels of any tick.
pub struct LitPicture {
    map: NetMap,
    geometry: Geometry,
}

impl LitPicture {
    /// A line that says what the strokes mean.
    pub const LEGEND: &str = "━━ 1   ── 0   ┄┄ undriven   ╳╳ short   ══ bus   ▶ closed   ▷ open";

    /// Lays out the picture of a board.
    pub fn new(map: NetMap, zoom: Zoom) -> Result<Self, LabelTooLong> {
        Ok(Self { geometry: Geometry::new(map.board(), zoom)?, map })
    }

    pub(crate) fn size(&self) -> Size {
        self.geometry.size()
    }

    pub(crate) fn position(&self, cell: Cell) -> Position {
        self.geometry.position(cell)
    }

    pub(crate) fn mark(&self, at: Position) -> Mark {
        self.geometry.mark(self.map.board(), at)
    }

    /// Draws the whole picture, a line at a time.
    pub fn lines(&self, engine: &Engine) -> impl Iterator<Item = Vec<Glyph>> {
        let Size { width, height } = self.size();
        let glyph = move |x, y| self.glyph(self.mark(Position::new(x, y)), engine);
        (0..height).map(move |y| (0..width).map(|x| glyph(x, y)).collect())
    }

    /// The lanes that are drawn at a mark.
    pub(crate) fn strands(&self, mark: Mark) -> impl Iterator<Item = Strand> + Clone {
        let (face, pin) = match mark {
            Mark::Link(face) => (Some(face), None),
            Mark::Piece(cell) => (self.wire_face(cell), None),
            Mark::Pin(pin, _) => (None, Some(pin)),
            Mark::Blank | Mark::Boxed(..) | Mark::Arrow(_) => (None, None),
        };
        let of_face = face.into_iter().flat_map(|face| self.map.strands_at(face));
        of_face.chain(pin.into_iter().flat_map(|pin| self.map.pin_strands(pin)))
    }

    /// Chooses the character and the colour for a mark.
    pub(crate) fn glyph(&self, mark: Mark, engine: &Engine) -> Glyph {
        let lanes = self.strands(mark);
        let width = Width::from_lanes(lanes.clone().count()).unwrap_or(Width::Single);
        let level = Level::of_bus(lanes.map(|lane| lane.level(engine)));
        let stroke = |sides: Sides| (strokes::symbol(sides, width, level), Tone::Lit(level));
        let through = |side: Side| stroke([side, side.opposite()].into_iter().collect());
        let board = self.map.board();
        let (symbol, tone) = match mark {
            Mark::Blank => (' ', Tone::Plain),
            Mark::Boxed(_, symbol) => (symbol, Tone::Plain),
            Mark::Pin(_, symbol) => (symbol, Tone::Lit(level)),
            Mark::Link(face) => through(face.side),
            Mark::Piece(cell) | Mark::Arrow(cell) => match board.piece_at(cell).map(|it| &it.piece)
            {
                Some(Piece::Wire { sides, .. }) => stroke(*sides),
                Some(Piece::Crossing { .. }) => through(Side::North),
                Some(Piece::Slot(_)) => ('?', Tone::Plain),
                Some(Piece::One) => ('1', Tone::Lit(Level::One)),
                Some(Piece::Relay { kind, .. }) if mark == Mark::Piece(cell) => {
                    (kind.mark(), Tone::Plain)
                }
                Some(&Piece::Relay { kind, orientation }) => {
                    let [coil, out] = [Side::North, Side::East].map(|side| orientation.side(side));
                    self.arrow(kind, cell.face(coil), out, engine)
                }
                _ => ('·', Tone::Faint),
            },
        };
        Glyph { symbol, tone }
    }

    /// Chooses a relay's arrow, which is filled if the relay is closed.
    fn arrow(&self, kind: RelayKind, coil: Face, out: Side, engine: &Engine) -> (char, Tone) {
        let coil = Level::of_bus(self.map.strands_at(coil).map(|lane| lane.level(engine)));
        match coil.closes(kind) {
            Some(true) => (['▲', '▶', '▼', '◀'][out as usize], Tone::Plain),
            Some(false) => (['△', '▷', '▽', '◁'][out as usize], Tone::Faint),
            None => ('?', Tone::Lit(Level::Unknown)),
        }
    }

    /// A face of a wire, or of the strand that lies on top in a crossing.
    fn wire_face(&self, cell: Cell) -> Option<Face> {
        let is_wire = |face: &Face| {
            let role = self.map.board().end_at(*face).map(|end| end.terminal.role);
            matches!(role, Some(Role::Wire | Role::Down))
        };
        Side::ALL.into_iter().map(|side| cell.face(side)).find(is_wire)
    }
}
