//! A board as shapes to paint, so that the page needs to know nothing of how pieces connect.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use indexmap::IndexSet;
use relayc_board::{
    Board, Cell, Direction, Face, Part, Piece, Placed, RelayKind, Role, Side, Width,
};
use relayc_sim::{NetMap, Strand};
use serde::Serialize;

/// How far from a cell's centre a stroke starts, in hundredths of a cell: to leave a gap for the wire
/// on top in a crossing, or room for the body of a piece.
const GAP: u32 = 17;
const BODY: u32 = 30;
const BOX: u32 = 40;

/// The shapes of a board. A *signal* is the index of a net or a bus, and a side counts clockwise
/// from north.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Drawing {
    width: u32,
    height: u32,
    /// Each stretch of wire from within a cell to its edge: x, y, side, signal, where it starts, and
    /// how many strokes lie between it and the nearest driver.
    strokes: Vec<[u32; 6]>,
    /// Each junction or end of a wire: x, y and signal. One with no link has the signal -1.
    dots: Vec<[i32; 3]>,
    ones: Vec<[u32; 2]>,
    relays: Vec<Relay>,
    boxes: Vec<Boxed>,
    pins: Vec<Pin>,
    /// Whether each signal is a bus.
    buses: Vec<bool>,
    /// The lanes of each signal.
    #[serde(skip)]
    pub(super) signals: IndexSet<Vec<Strand>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Relay {
    x: u32,
    y: u32,
    mark: char,
    out: u8,
    coil: u8,
    #[serde(skip)]
    kind: RelayKind,
    #[serde(skip)]
    coil_signal: usize,
}

/// A part, a split or a slot.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Boxed {
    x: u32,
    y: u32,
    width: u32,
    height: u32,
    kind: &'static str,
    name: String,
    /// The gate that it is drawn as, if any.
    gate: Option<&'static str>,
    terminals: Vec<Terminal>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Terminal {
    x: u32,
    y: u32,
    side: u8,
    name: String,
    is_bus: bool,
    is_output: bool,
    is_linked: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Pin {
    /// Its cell, and the side of that which it is outside.
    x: u32,
    y: u32,
    side: u8,
    name: String,
    /// Its index among the inputs, if it is one.
    input: Option<usize>,
    signal: usize,
    is_linked: bool,
}

impl Drawing {
    /// Draws a board that is not running.
    pub(crate) fn of_board(board: &Arc<Board>) -> Self {
        Self::new(&NetMap::despite_mismatches(board))
    }

    /// Draws one piece by itself.
    pub(super) fn of_piece(piece: &Piece) -> Self {
        let mut board = Board::new(piece.size());
        board.place(Cell::default(), piece.clone()).expect("the board is its size");
        Self::of_board(&board.into())
    }

    pub(super) fn new(map: &NetMap) -> Self {
        let board = map.board();
        let mut drawing = Self {
            width: board.size().width,
            height: board.size().height,
            strokes: Vec::new(),
            dots: Vec::new(),
            ones: Vec::new(),
            relays: Vec::new(),
            boxes: Vec::new(),
            pins: Vec::new(),
            buses: Vec::new(),
            signals: IndexSet::new(),
        };
        let depths = depths(board);
        board.pieces().iter().for_each(|placed| drawing.piece(map, placed, &depths));
        let mut inputs = 0..;
        for (index, pin) in board.pins().iter().enumerate() {
            let input = if pin.port.direction == Direction::Input { inputs.next() } else { None };
            let Some(face @ Face { cell: Cell { x, y }, side }) = pin.face else { continue };
            let (name, signal) = (pin.port.name.clone(), drawing.signal(map.pin_strands(index)));
            drawing.pins.push(Pin {
                x,
                y,
                side: side as u8,
                name,
                input,
                signal,
                is_linked: board.is_linked(face),
            });
        }
        drawing
    }

    /// The kind of each relay, and the signal on its coil.
    pub(super) fn coils(&self) -> impl Iterator<Item = (RelayKind, usize)> {
        self.relays.iter().map(|relay| (relay.kind, relay.coil_signal))
    }

    fn signal(&mut self, lanes: impl Iterator<Item = Strand>) -> usize {
        let (index, is_new) = self.signals.insert_full(lanes.collect());
        self.buses.extend(is_new.then(|| self.signals[index].len() > 1));
        index
    }

    fn piece(&mut self, map: &NetMap, placed: &Placed, depths: &HashMap<Face, u32>) {
        let (board, Cell { x, y }) = (map.board(), placed.at);
        let mut last_signal = -1;
        for (face, terminal) in placed.terminals() {
            let start = match (&placed.piece, terminal.role) {
                (Piece::Wire { .. }, _) | (_, Role::Down) => 0,
                (_, Role::Across) => GAP,
                (_, Role::Coil | Role::In | Role::Out | Role::One) => BODY,
                _ => BOX,
            };
            if placed.piece.is_wire() || board.is_linked(face) {
                let signal = self.signal(map.strands_at(face)) as u32;
                let depth = depths.get(&face).copied().unwrap_or(0);
                self.strokes.push([
                    face.cell.x,
                    face.cell.y,
                    face.side as u32,
                    signal,
                    start,
                    depth,
                ]);
                last_signal = signal as i32;
            }
        }
        match &placed.piece {
            Piece::Wire { sides, .. } if sides.iter().count() != 2 => {
                self.dots.push([x as i32, y as i32, last_signal])
            }
            Piece::Wire { .. } | Piece::Crossing { .. } => {}
            Piece::One => self.ones.push([x, y]),
            &Piece::Relay { kind, orientation } => {
                let [coil, out] = [Side::North, Side::East].map(|side| orientation.side(side));
                let coil_signal = self.signal(map.strands_at(placed.at.face(coil)));
                self.relays.push(Relay {
                    x,
                    y,
                    mark: kind.mark(),
                    out: out as u8,
                    coil: coil as u8,
                    kind,
                    coil_signal,
                });
            }
            Piece::Split { .. } => self.boxes.push(boxed(board, placed, "split")),
            Piece::Part(_) => self.boxes.push(boxed(board, placed, "part")),
            Piece::Slot(_) => self.boxes.push(boxed(board, placed, "slot")),
        }
    }
}

fn boxed(board: &Board, placed: &Placed, kind: &'static str) -> Boxed {
    let terminals = placed.terminals().map(|(face, terminal)| Terminal {
        x: face.cell.x,
        y: face.cell.y,
        side: face.side as u8,
        name: placed.terminal_name(face).unwrap_or_default(),
        is_bus: terminal.width == Width::Bus,
        is_output: drives(placed, terminal.role),
        is_linked: board.is_linked(face),
    });
    let (Cell { x, y }, size) = (placed.at, placed.piece.size());
    let name = board.instance_name(placed.at).unwrap_or_default();
    Boxed {
        x,
        y,
        width: size.width,
        height: size.height,
        kind,
        name,
        gate: placed.part().and_then(gate),
        terminals: terminals.collect(),
    }
}

/// The gate that a part's label names, if it has that gate's pins.
fn gate(part: &Part) -> Option<&'static str> {
    let gates = [
        ("AND", 2),
        ("OR", 2),
        ("XOR", 2),
        ("NAND", 2),
        ("NOR", 2),
        ("XNOR", 2),
        ("NOT", 1),
        ("BUF", 1),
    ];
    let (name, inputs) = gates.into_iter().find(|(name, _)| *name == part.base_label())?;
    let count = |way| {
        part.board
            .pins()
            .iter()
            .filter(|it| it.port.direction == way)
            .map(|it| it.port.width.lanes())
            .sum::<usize>()
    };
    (count(Direction::Input) == inputs && count(Direction::Output) == 1).then_some(name)
}

/// Whether a piece drives one of its terminals.
fn drives(placed: &Placed, role: Role) -> bool {
    match (placed.part(), role) {
        (Some(part), Role::Pin(pin)) => {
            part.board.pins()[pin as usize].port.direction == Direction::Output
        }
        _ => matches!(role, Role::Out | Role::One),
    }
}

/// How many faces lie between each face and the nearest thing that drives it, by breadth-first search.
fn depths(board: &Board) -> HashMap<Face, u32> {
    let inputs = board
        .pins()
        .iter()
        .filter(|it| it.port.direction == Direction::Input)
        .filter_map(|it| it.face);
    let outs = board
        .pieces()
        .iter()
        .flat_map(|placed| placed.terminals().filter(move |it| drives(placed, it.1.role)));
    let mut pending: VecDeque<(Face, u32)> =
        inputs.chain(outs.map(|it| it.0)).map(|face| (face, 0)).collect();
    let mut depths = HashMap::new();
    while let Some((face, depth)) = pending.pop_front() {
        let Some(end) = board.end_at(face).filter(|_| !depths.contains_key(&face)) else {
            continue;
        };
        depths.insert(face, depth);
        let leads_on = |(other, it): &(Face, relayc_board::Terminal)| match end.terminal.role {
            Role::Wire | Role::Bus => true,
            Role::Across | Role::Down => other.side == face.side.opposite(),
            Role::Lane(_) => it.role == Role::Bus,
            _ => false,
        };
        let placed = board.piece_at(face.cell).filter(|it| it.part().is_none());
        let within = placed.into_iter().flat_map(Placed::terminals).filter(leads_on).map(|it| it.0);
        pending.extend(within.chain(board.size().facing(face)).map(|next| (next, depth + 1)));
    }
    depths
}
