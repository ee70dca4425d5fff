//! What changed between two layouts, cell by cell and in words.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use relayc_board::{
    Axis, Board, Cell, Fingerprint, Fingerprints, Grid, Orientation, Piece, Placed, RelayKind,
    Side, Width,
};
use relayc_diagnostic::words::listed;

use crate::align::{Pair, align};

/// The differences between the layouts of two boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes {
    /// The columns of the two boards, matched up.
    pub columns: Vec<Pair>,
    /// The rows of the two boards, matched up.
    pub rows: Vec<Pair>,
    /// The cells of each board that differ from their partner, or have none.
    pub cells: [BTreeSet<Cell>; 2],
    /// The changes in words, such as "column 2 removed". There are none if the layouts are the
    /// same.
    pub phrases: Vec<String>,
}

/// What is in a cell, leaving out what only its neighbours decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum CellContent {
    Empty,
    Wire(Width),
    Crossing,
    One,
    Relay(RelayKind, Side),
    /// A split, with the cell counted from the piece's corner.
    Split(Side, Cell),
    Part(Fingerprint, Orientation, Cell),
    Slot(Cell),
}

impl Changes {
    /// Compares an old board with a new one.
    pub fn new(boards: [&Arc<Board>; 2]) -> Self {
        let mut fingerprints = Fingerprints::default();
        let contents = boards.map(|board| {
            Grid::from_fn(board.size(), |at| content_of(board, at, &mut fingerprints))
        });
        let mut numbers = HashMap::from([(CellContent::Empty, 0)]);
        let numbered = contents.each_ref().map(|contents| {
            Grid::from_fn(contents.size(), |cell| {
                let next = numbers.len() as u64;
                *numbers.entry(contents[cell]).or_insert(next)
            })
        });
        let [columns, rows] = align(numbered.each_ref());
        let mut changes = Self { columns, rows, cells: Default::default(), phrases: Vec::new() };
        let [old, new] = boards.map(|board| fingerprints.of(board));
        if old == new {
            return changes;
        }
        // A fingerprint is slow to make, and the relays alone rule out most turns.
        let (size, is_relay) =
            (boards[0].size(), |content| matches!(content, CellContent::Relay(..)));
        let mut turns = Orientation::all().filter(|by| {
            let is_alike =
                |at| is_relay(contents[0][at]) == is_relay(contents[1][by.cell(at, size)]);
            by.size(size) == boards[1].size() && size.cells().all(is_alike)
        });
        if let Some(by) =
            turns.find(|&by| fingerprints.of(&Arc::new(boards[0].oriented(by))) == new)
        {
            changes.phrases.push(format!("the whole board reoriented:{by}"));
            return changes;
        }
        changes.describe_lines(Axis::Column);
        changes.describe_lines(Axis::Row);
        changes.describe_cells(boards, &contents);
        changes.describe_pins(boards);
        changes
    }

    /// The matched columns, or the matched rows.
    fn lines(&self, axis: Axis) -> &[Pair] {
        if axis == Axis::Column { &self.columns } else { &self.rows }
    }

    /// Adds phrases for the columns, or the rows, that were removed or added.
    fn describe_lines(&mut self, axis: Axis) {
        for (side, verb) in [(0, "removed"), (1, "added")] {
            let alone = self.lines(axis).iter().filter(|pair| pair[1 - side].is_none());
            let alone: Vec<String> =
                alone.filter_map(|pair| Some(pair[side]?.to_string())).collect();
            match alone.len() {
                0 => {}
                1 => self.phrases.push(format!("{axis} {} {verb}", alone[0])),
                2..=4 => self.phrases.push(format!("{axis}s {} {verb}", alone.join(", "))),
                count => self.phrases.push(format!("{count} {axis}s {verb}")),
            }
        }
    }

    /// Records the cells that differ, and adds a phrase for each kind of change.
    fn describe_cells(&mut self, boards: [&Arc<Board>; 2], contents: &[Grid<CellContent>; 2]) {
        let mut counts: BTreeMap<(&str, &str), usize> = BTreeMap::new();
        let pairs =
            self.rows.iter().flat_map(|row| self.columns.iter().map(move |column| (column, row)));
        for (column, row) in pairs {
            let cells = [0, 1].map(|side| Some(Cell::new(column[side]?, row[side]?)));
            let [old, new] =
                [0, 1].map(|side| cells[side].map_or(CellContent::Empty, |at| contents[side][at]));
            let events = match cells {
                [Some(from), Some(to)] if old == new => {
                    let [before, after] = [links(boards[0], from), links(boards[1], to)];
                    match relinked(old, before, after) {
                        Some(event) => vec![event],
                        None => continue,
                    }
                }
                [Some(_), Some(_)] => replaced(old, new),
                // The wire in a line that came or went is part of that line's story.
                _ => replaced(old, new).into_iter().filter(|&(noun, _)| noun != WIRING).collect(),
            };
            events.into_iter().for_each(|event| *counts.entry(event).or_default() += 1);
            for (changed, cell) in self.cells.iter_mut().zip(cells) {
                changed.extend(cell);
            }
        }
        self.phrases.extend(counts.into_iter().map(|((noun, verb), count)| match count {
            1 => format!("a {noun} {verb}"),
            _ => format!("{count} {noun}s {verb}"),
        }));
    }

    /// Adds phrases for the pins that were moved, redeclared, removed or added.
    fn describe_pins(&mut self, boards: [&Arc<Board>; 2]) {
        // A pin has not moved if it is on the same side, at a line that matches its old one.
        let [old, new] = [0, 1].map(|side| {
            let places = boards[side].pins().iter().map(|pin| {
                let place = pin.face.map(|face| {
                    let lines =
                        self.lines(if face.side.is_across() { Axis::Row } else { Axis::Column });
                    (face.side, lines.iter().position(|pair| pair[side] == Some(face.index())))
                });
                (&*pin.port.name, (&pin.port, place))
            });
            places.collect::<BTreeMap<_, _>>()
        });
        let mut events: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for &name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let verb = match (old.get(name), new.get(name)) {
                (Some(before), Some(after)) if before == after => continue,
                (Some(before), Some(after)) if before.0 == after.0 => "moved",
                (Some(_), Some(_)) => "redeclared",
                (Some(_), None) => "removed",
                (None, _) => "added",
            };
            events.entry(verb).or_default().push(name);
        }
        for (verb, names) in events {
            let plural = if names.len() == 1 { "" } else { "s" };
            self.phrases.push(format!("pin{plural} {} {verb}", listed(names)));
        }
    }
}

/// The cells that hold another piece, or the same one joined or turned another way. A relay or a
/// part that only its neighbour has let go of is not among them.
///
/// # Panics
/// Unless the boards are of one size.
pub fn changed_cells(boards: [&Board; 2]) -> Vec<Cell> {
    let mut fingerprints = Fingerprints::default();
    let is_changed = |&cell: &Cell| {
        let [old, new] = boards.map(|board| content_of(board, cell, &mut fingerprints));
        old != new || relinked(old, links(boards[0], cell), links(boards[1], cell)).is_some()
    };
    boards[0].size().cells().filter(is_changed).collect()
}

/// What a phrase calls a cell of wire or a crossing.
const WIRING: &str = "wire cell";

/// What is in a cell of a board.
fn content_of(board: &Board, cell: Cell, fingerprints: &mut Fingerprints) -> CellContent {
    let Some(placed @ Placed { piece, .. }) = board.piece_at(cell) else {
        return CellContent::Empty;
    };
    let inner = placed.rect().inner(cell).expect("a piece covers its cells");
    match piece {
        Piece::Wire { width, .. } => CellContent::Wire(*width),
        Piece::Crossing { .. } => CellContent::Crossing,
        Piece::One => CellContent::One,
        Piece::Slot(_) => CellContent::Slot(inner),
        Piece::Relay { kind, orientation } => {
            CellContent::Relay(*kind, orientation.side(Side::East))
        }
        Piece::Split { orientation } => CellContent::Split(orientation.side(Side::North), inner),
        Piece::Part(part) => {
            CellContent::Part(fingerprints.of(&part.board), part.orientation, inner)
        }
    }
}

/// Which sides of a cell are linked to a neighbour.
fn links(board: &Board, cell: Cell) -> [bool; 4] {
    Side::ALL.map(|side| board.is_linked(cell.face(side)))
}

/// The noun and verb for a piece that stayed but whose links changed, if that is its own doing.
/// Only a wire chooses all its links.
fn relinked(
    content: CellContent,
    before: [bool; 4],
    after: [bool; 4],
) -> Option<(&'static str, &'static str)> {
    let is_flipped = |along: Side| {
        let [first, second] = along.flanks().map(|flank| flank as usize);
        before[first] != before[second]
            && [after[first], after[second]] == [before[second], before[first]]
    };
    match content {
        CellContent::Wire(_) if before != after => Some((WIRING, "changed")),
        CellContent::Relay(_, out) if is_flipped(out) => Some(("relay", "turned")),
        CellContent::Split(zero, _) if is_flipped(zero) => Some(("split lane", "turned")),
        _ => None,
    }
}

/// The nouns and verbs for a cell whose content changed.
fn replaced(old: CellContent, new: CellContent) -> Vec<(&'static str, &'static str)> {
    // A box is counted once, at its corner.
    let noun = |content| match content {
        CellContent::Wire(_) | CellContent::Crossing => Some(WIRING),
        CellContent::One => Some("constant"),
        CellContent::Relay(..) => Some("relay"),
        CellContent::Slot(Cell { x: 0, y: 0 }) => Some("slot"),
        CellContent::Split(_, Cell { x: 0, y: 0 }) => Some("split"),
        CellContent::Part(.., Cell { x: 0, y: 0 }) => Some("part"),
        _ => None,
    };
    let verb = match (old, new) {
        (CellContent::Relay(before, _), CellContent::Relay(after, _)) if before != after => {
            "switched in kind"
        }
        (CellContent::Part(before, ..), CellContent::Part(after, ..)) if before != after => {
            "replaced"
        }
        (CellContent::Wire(_) | CellContent::Crossing, _) => "changed",
        _ => "turned",
    };
    match (noun(old), noun(new)) {
        (Some(before), Some(after)) if before == after => vec![(before, verb)],
        (before, after) => {
            let (removed, added) =
                (before.map(|it| (it, "removed")), after.map(|it| (it, "added")));
            removed.into_iter().chain(added).collect()
        }
    }
}
