//! Turns what was pointed at into a command of the editing session.

use relayc_board::{Board, Orientation, Placed, Rect, Width};
use relayc_core::Compiled;
use relayc_core::address::NamedEndpoint;
use relayc_core::session::{Block, Command, Fit, Wires};

use crate::failure::{Failure, Result};
use crate::request::{Gesture, Span, Spot};

/// The most points in one stroke.
const LONGEST_PATH: usize = 4096;

/// A quarter turn clockwise, or an east–west mirror.
pub(super) fn turn(is_mirror: bool) -> Orientation {
    Orientation::new(is_mirror, u8::from(!is_mirror))
}

/// The cells between two corners, with all of any piece there.
pub(super) fn cells(board: &Board, [from, to]: Span) -> Result<Rect> {
    from.point().span_to(to.point(), board).ok_or_else(|| Failure::new("that is outside the board"))
}

impl Gesture {
    /// The command that it stands for. `block` finds a piece by its name, or with none what is in hand.
    pub(super) fn command(
        self,
        compiled: &Compiled,
        block: impl FnOnce(Option<&str>) -> Result<Block>,
    ) -> Result<Command> {
        let board = compiled
            .unit
            .board()
            .ok_or_else(|| Failure::new("the text has errors. Mend those first, or undo"))?;
        let end = |at: Spot| -> Result<NamedEndpoint> {
            at.point()
                .end(board, at.side())
                .ok_or_else(|| Failure::new("there is no pin or cell there"))
        };
        let moved = |block: Rect, by, to, should_follow| Command::Move {
            block,
            by,
            to,
            wires: Wires::for_gesture(compiled, block, should_follow),
        };
        Ok(match self {
            Self::Draw { path, .. } if path.len() > LONGEST_PATH => {
                return Err(Failure::new("that stroke is too long"));
            }
            Self::Draw { path, is_bus } => Command::Draw {
                path: path.into_iter().map(Spot::point).collect(),
                width: is_bus.then_some(Width::Bus),
            },
            Self::Connect { from, to, is_series } => {
                Command::connecting(board, [end(from)?, end(to)?], is_series)
            }
            Self::Disconnect { at } => Command::Disconnect(vec![end(at)?]),
            Self::Erase { span } => Command::Erase(vec![cells(board, span)?]),
            Self::EraseNet { at } => Command::EraseNets(vec![end(at)?]),
            Self::Place { at } => Command::Place {
                block: block(None)?,
                corners: vec![at.point()],
                fit: Fit::OverPieces,
            },
            Self::Fill { at, index } => Command::FillSlot(cells(board, [at, at])?.at, index),
            Self::Move { span, to, wires_follow } => {
                moved(cells(board, span)?, Orientation::default(), to.point(), wires_follow)
            }
            Self::Turn { span, is_mirror, wires_follow } => {
                let block = cells(board, span)?;
                moved(block, turn(is_mirror), block.at.into(), wires_follow)
            }
            Self::MovePin { from, to } => {
                let pin = from.point().pin(board).zip(to.point().border_face(board.size()));
                let (pin, face) =
                    pin.ok_or_else(|| Failure::new("a pin goes just outside the border"))?;
                Command::MovePin(pin, face)
            }
            Self::Replace { span, name } => {
                let (span, inner) =
                    (cells(board, span)?, |it: &Placed| it.part().map(|part| part.board.clone()));
                let pieces = board
                    .pieces()
                    .iter()
                    .filter(|it| span.inner(it.at).is_some() && !it.piece.is_wire());
                let first = pieces.clone().min_by_key(|it| (it.part().is_none(), it.at));
                let first = first.ok_or_else(|| Failure::new("there is no piece there to swap"))?;
                let alike = pieces.filter(|it| {
                    *it == first || inner(first).is_some() && inner(it) == inner(first)
                });
                Command::Replace {
                    cells: alike.map(|it| it.at).collect(),
                    piece: block(Some(&name))?,
                    may_turn: true,
                }
            }
            Self::Name { at, name } => {
                match at.point().on(board.size()).filter(|&it| board.instance_at(it).is_some()) {
                    Some(cell) => Command::Label(vec![cell], name),
                    None => Command::NameNet(end(at)?, name),
                }
            }
            Self::Insert { line } => Command::Insert(line.axis(), line.index, Wires::Follow),
            Self::Delete { line } => Command::Delete(line.axis(), line.index, Wires::Follow),
            Self::Resize { size } => Command::Resize(size.parse().map_err(Failure::new)?),
            Self::TurnBoard { is_mirror } => Command::Orient(turn(is_mirror)),
            Self::Trim => Command::Trim,
            Self::Reroute => Command::Reroute,
            Self::Squeeze => Command::Squeeze,
        })
    }
}
