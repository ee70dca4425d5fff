//! The ways in which one piece of a board can be made part of a puzzle: a slot, a fault or a missing wire.

use std::sync::Arc;

use indexmap::IndexMap;
use relayc_board::{Board, Cell, Direction, Part, Piece, Placed, RelayKind, Role, Side};
use relayc_layout::{Endpoint, NamedEndpoint, editing};
use relayc_puzzle::{Setup, loose_readers, monkey};
use relayc_sim::NetMap;
use relayc_stage::Stage;
use relayc_stage::puzzle::{PaletteEntry, Task};

use super::PuzzleKind;

/// About how many different pieces a repair could put in one cell.
const PIECES_FOR_A_CELL: f64 = 16.0;

/// The usual name of a clock.
const CLOCK: &str = "clk";

/// A board that passes, and the kind of puzzle to make of it.
pub(super) struct Maker<'a> {
    pub board: &'a Arc<Board>,
    pub stage: &'a Stage,
    /// The parts that it declares. Those that it does not place are decoys.
    pub parts: Vec<Part>,
    pub kind: PuzzleKind,
}

/// One change to the board.
pub(super) struct Change {
    edit: Edit,
    /// About how many times it multiplies the odds against luck.
    pub odds: f64,
    /// How soon it is chosen.
    pub interest: Interest,
}

/// How much of a circuit's idea is in a change, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Interest {
    /// A slot, a fault, or a wire from one piece to another.
    Inner,
    /// A wire from an input pin.
    Input,
    /// A wire from the clock, or to an output pin.
    Routine,
}

enum Edit {
    /// Puts this piece in place of the one with this corner.
    Replace(Cell, Piece),
    /// Removes the wire from a terminal as far as the nearest junction.
    Disconnect(Endpoint),
}

impl Change {
    /// Whether it changes the piece that covers a cell.
    pub(super) fn is_at(&self, board: &Board, cell: Cell) -> bool {
        let (Edit::Replace(at, _) | Edit::Disconnect(Endpoint::Cell(at, _))) = &self.edit else {
            return false;
        };
        board.size().contains(cell) && board.owner(cell) == board.owner(*at)
    }
}

impl Maker<'_> {
    /// Lists the changes after which the board needs some thought.
    pub(super) fn changes(&self) -> Vec<Change> {
        let pieces = self.board.pieces().iter();
        let edits = match self.kind {
            PuzzleKind::FillIn => Vec::from_iter(pieces.filter_map(|it| self.slot(it))),
            PuzzleKind::Repair => pieces
                .flat_map(|it| self.faults(it).into_iter().map(|piece| Edit::Replace(it.at, piece)))
                .collect(),
            PuzzleKind::Wiring => self.readers().map(Edit::Disconnect).collect(),
        };
        let nets = NetMap::despite_mismatches(self.board);
        let changes = edits.into_iter().filter_map(|edit| {
            let change = Change { interest: self.interest(&edit, &nets), edit, odds: 1.0 };
            let starter = Arc::new(self.starter(&[&change])?);
            let odds = match self.kind {
                PuzzleKind::FillIn => {
                    let setup = Setup::new(
                        Arc::clone(&starter),
                        &self.tasks(&starter, &[&change])[0],
                        &self.parts,
                    )
                    .ok()?;
                    monkey(&setup, self.stage, usize::from(u8::MAX), 1).odds()
                }
                PuzzleKind::Repair => PIECES_FOR_A_CELL * self.board.size().area() as f64,
                PuzzleKind::Wiring => loose_readers(&starter).into_iter().max()? as f64,
            };
            (odds > 1.0).then_some(Change { odds, ..change })
        });
        changes.collect()
    }

    fn interest(&self, edit: &Edit, nets: &NetMap) -> Interest {
        let Edit::Disconnect(end) = edit else { return Interest::Inner };
        let Endpoint::Cell(cell, name) = end else { return Interest::Routine };
        let faces = self.board.piece_at(*cell).into_iter().flat_map(|placed| {
            let faces = placed.terminals().map(|it| it.0);
            faces.filter(|&face| face.cell == *cell && placed.terminal_name(face) == *name)
        });
        let own =
            Vec::from_iter(faces.flat_map(|face| nets.strands_at(face)).filter_map(|it| it.net()));
        let feeds =
            |index| nets.pin_strands(index).filter_map(|it| it.net()).any(|it| own.contains(&it));
        let mut ports = self.board.pins().iter().map(|pin| &pin.port).enumerate();
        match ports.find(|(index, port)| port.direction == Direction::Input && feeds(*index)) {
            Some((_, port)) if port.name == CLOCK => Interest::Routine,
            Some(_) => Interest::Input,
            None => Interest::Inner,
        }
    }

    /// The board with some changes, unless it still passes, or cannot be drawn.
    pub(super) fn starter(&self, changes: &[&Change]) -> Option<Board> {
        let mut board = Board::clone(self.board);
        for change in changes {
            board = match &change.edit {
                Edit::Replace(at, piece) => board.with_replaced(&[(*at, Some(piece.clone()))]),
                Edit::Disconnect(end) => editing::disconnect(
                    &board,
                    &NamedEndpoint { endpoint: end.clone(), typed: None },
                )
                .ok()?,
            };
        }
        let is_solved = self.kind != PuzzleKind::FillIn
            && relayc_grade::is_proved(
                &relayc_sim::lower(&board).ok()?,
                self.stage,
                &relayc_grade::Never,
            );
        (!is_solved).then_some(board)
    }

    /// The tasks that a starter could have, the most generous first.
    pub(super) fn tasks(&self, starter: &Board, changes: &[&Change]) -> Vec<Task> {
        match self.kind {
            PuzzleKind::Wiring => vec![Task::Draw],
            PuzzleKind::Repair => {
                vec![Task::Repair(relayc_diff::changed_cells([self.board, starter]).len() as u32)]
            }
            PuzzleKind::FillIn if changes.len() > 2 => {
                [u32::MAX, 1, 0].map(|spare| self.palette(starter, spare)).into()
            }
            PuzzleKind::FillIn => vec![self.palette(starter, u32::MAX)],
        }
    }

    /// Why a board may give no puzzle.
    pub(super) fn why_none(&self) -> &'static str {
        match self.kind {
            PuzzleKind::FillIn => {
                "it has no relay, and no part that another of its `part` lines could replace"
            }
            PuzzleKind::Repair => "it has no relay or crossing that a fault would matter in",
            PuzzleKind::Wiring => "it has no wire that could be left out. Its pieces may all touch",
        }
    }

    /// The palette that has every piece that fits a slot, up to `spare` more times than the board needs it.
    fn palette(&self, starter: &Board, spare: u32) -> Task {
        // For each piece, the slots that it fits, and those that need it.
        let mut counts = IndexMap::<String, [u32; 2]>::new();
        for own in starter.slots().filter_map(|slot| self.board.piece_at(slot.at)) {
            let fitting = match &own.piece {
                Piece::Relay { kind, .. } => {
                    Vec::from_iter(['&', '!'].map(|mark| (mark.to_string(), mark == kind.mark())))
                }
                Piece::Part(part) => {
                    let places = |it: &Part| {
                        let piece = Placed {
                            at: Cell::default(),
                            piece: Piece::Part(Arc::new(it.clone())),
                        };
                        (
                            piece.piece.size(),
                            Vec::from_iter(piece.terminals().map(|(face, it)| (face, it.width))),
                        )
                    };
                    let alike = self.parts.iter().filter(|it| places(it) == places(part));
                    alike.map(|it| (it.label.clone(), it.label == part.label)).collect()
                }
                _ => Vec::new(),
            };
            for (name, is_own) in fitting {
                let [fits, needed] = counts.entry(name).or_default();
                (*fits, *needed) = (*fits + 1, *needed + u32::from(is_own));
            }
        }
        let entries = counts.into_iter().map(|(name, [fits, needed])| PaletteEntry {
            name,
            count: fits.min(needed.saturating_add(spare)).max(1),
            span: relayc_diagnostic::FileId::default().span(0..0),
        });
        Task::Fill(entries.collect())
    }

    /// The slot that could stand for a relay or a part.
    fn slot(&self, placed: &Placed) -> Option<Edit> {
        let linked = placed.terminals().filter(|&(face, _)| self.board.is_linked(face));
        let sockets = linked.filter_map(|(face, it)| {
            Some((placed.rect().inner(face.cell)?.face(face.side), it.width))
        });
        let slot = Piece::slot(placed.piece.size(), sockets);
        matches!(placed.piece, Piece::Relay { .. } | Piece::Part(_))
            .then_some(Edit::Replace(placed.at, slot))
    }

    /// The pieces with the same links that someone might have put in a cell by mistake.
    fn faults(&self, placed: &Placed) -> Vec<Piece> {
        let sides =
            Side::ALL.into_iter().filter(|&side| self.board.is_linked(placed.at.face(side)));
        match placed.piece {
            Piece::Relay { kind, orientation } => {
                let [coil, out] = [Side::North, Side::East].map(|side| orientation.side(side));
                let other = if kind == RelayKind::DefaultOn {
                    RelayKind::DefaultOff
                } else {
                    RelayKind::DefaultOn
                };
                match self.board.is_linked(placed.at.face(coil)) {
                    true => vec![
                        Piece::relay(other, out, coil),
                        Piece::relay(kind, out.opposite(), coil),
                    ],
                    false => vec![Piece::straight(relayc_board::Width::Single, out)],
                }
            }
            Piece::Crossing { across, down } if across == down => {
                vec![Piece::Wire { width: across, sides: sides.collect() }]
            }
            _ => Vec::new(),
        }
    }

    /// The terminals that read a wire.
    fn readers(&self) -> impl Iterator<Item = Endpoint> {
        let pins = self
            .board
            .pins()
            .iter()
            .enumerate()
            .filter(|it| it.1.port.direction == Direction::Output);
        let terminals = self.board.pieces().iter().flat_map(move |placed| {
            let reads = move |role| match (role, placed.part()) {
                (Role::Pin(pin), Some(part)) => {
                    part.board.pins()[pin as usize].port.direction == Direction::Input
                }
                _ => matches!(role, Role::Coil | Role::In),
            };
            let faces = placed
                .terminals()
                .filter(move |&(face, it)| reads(it.role) && self.board.is_linked(face));
            faces.map(move |(face, _)| Endpoint::Cell(face.cell, placed.terminal_name(face)))
        });
        terminals.chain(pins.map(|(index, _)| Endpoint::Pin(index)))
    }
}
