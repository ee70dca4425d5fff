//! Turns an action, with its places still as text, into a command of the editing session.

use relayc_board::{Axis, Board, Orientation, Piece, Rect, Width};
use relayc_core::address::{self, AddressError, Endpoint, NamedEndpoint};
use relayc_core::session::{Block, Command, Fit, Point, Wires, enclosing};
use relayc_core::{Compiler, Unit};
use relayc_diagnostic::words::quoted;

use super::action::{Action, Copies, Line};
use crate::commands::part::{self, PlacementArgs};
use crate::exit::{CliError, Result};

impl From<AddressError> for CliError {
    fn from(error: AddressError) -> Self {
        Self::new(error)
    }
}

/// A board, on which the places and parts of an action are looked up.
struct Lookup<'a, 'b> {
    compiler: &'a mut Compiler<'b>,
    unit: &'a Unit,
    board: &'a Board,
}

impl Action {
    /// The command that it asks for. `None` if it is not a change to the present board.
    pub(crate) fn to_command(
        &self,
        compiler: &mut Compiler<'_>,
        unit: &Unit,
    ) -> Result<Option<Command>> {
        let board = unit.board().ok_or_else(|| CliError::new("the board has errors"))?;
        let mut on = Lookup { compiler, unit, board };
        let wires = |follow| if follow { Wires::Follow } else { Wires::Stay };
        Ok(Some(match self {
            Self::Place { piece, at, placement, copies, follow } => {
                let (first, block) =
                    (on.block(std::slice::from_ref(at))?.at, on.piece(piece, placement)?);
                let is_part = block.board().parts().next().is_some();
                let corners = copies.corners(&block, first.into(), if is_part { 2 } else { 0 });
                let fit = if is_part && !follow { Fit::Strict } else { Fit::OverWires };
                Command::Place { block, corners, fit }
            }
            Self::Connect { ends } => {
                let (pairs, []) = ends.as_chunks() else {
                    return Err(CliError::new(
                        "`connect` takes its ends in pairs, and one is left over",
                    ));
                };
                let pair = |[from, to]: &[String; 2]| {
                    address::parse_pairs([from, to], unit, on.compiler.sources())
                };
                Command::Connect(
                    pairs.iter().map(pair).collect::<std::result::Result<Vec<_>, _>>()?.concat(),
                )
            }
            Self::Disconnect { ends } => Command::Disconnect(on.ends(ends)?),
            Self::Draw { path, bus } => Command::Draw {
                path: path.iter().map(|text| on.point(text)).collect::<Result<_>>()?,
                width: bus.then_some(Width::Bus),
            },
            Self::Erase { places, net: true } => Command::EraseNets(on.ends(places)?),
            Self::Erase { places, .. } => match &places[..] {
                [one] => match on.blocks(one) {
                    Ok(blocks) => Command::Erase(blocks),
                    Err(why) => Command::EraseNets(on.ends(places).map_err(|_| why)?),
                },
                [_, _] => Command::Erase(vec![on.block(places)?]),
                _ => return Err(CliError::new("`erase` takes one place, or two opposite corners")),
            },
            Self::Replace { place, piece, placement } => {
                let (cells, piece) = (on.corners(place)?, on.piece(piece, placement)?);
                let has_arrow = matches!(piece.piece(), Some(Piece::Relay { .. }));
                Command::Replace { cells, piece, may_turn: !has_arrow && !placement.is_turned() }
            }
            Self::Pin { name, side, at } => {
                let Endpoint::Pin(pin) =
                    address::parse_endpoint(name, unit, on.compiler.sources())?
                else {
                    return Err(CliError::new(format!(
                        "{} is not a pin of the board",
                        quoted(name)
                    )));
                };
                let index = on.line(if side.is_across() { Axis::Row } else { Axis::Column }, at)?;
                Command::MovePin(pin, board.size().border_face(*side, index))
            }
            Self::Move { cells, turn, follow } => {
                let ((block, to), by) =
                    (on.block_and_target(cells)?, turn.orientation().unwrap_or_default());
                Command::Move { block, by, to, wires: wires(*follow) }
            }
            Self::Turn { cells, turn, stay } => {
                let block = enclosing(board, on.block(cells)?);
                let by = turn.orientation().unwrap_or(Orientation::new(false, 1));
                Command::Move { block, by, to: block.at.into(), wires: wires(!stay) }
            }
            Self::Copy { cells, turn, copies } => {
                let (cells, to) = on.block_and_target(cells)?;
                let block = Block::copy(unit, cells)
                    .ok_or_else(|| CliError::new("there is nothing there to copy"))?;
                let block = block.oriented(turn.orientation().unwrap_or_default());
                Command::Place {
                    corners: copies.corners(&block, to, 0),
                    block,
                    fit: Fit::OverWires,
                }
            }
            Self::Name { place, name } => match on.corners(place) {
                Ok(cells) if board.instance_at(cells[0]).is_some() => {
                    Command::Label(cells, name.clone())
                }
                _ => {
                    let endpoint = address::parse_endpoint(place, unit, on.compiler.sources())?;
                    Command::NameNet(
                        NamedEndpoint { endpoint, typed: Some(place.clone()) },
                        name.clone(),
                    )
                }
            },
            Self::Insert(Line { axis, at, follow }) => {
                Command::Insert(*axis, on.line(*axis, at)?, wires(*follow))
            }
            Self::Delete(Line { axis, at, follow }) => {
                Command::Delete(*axis, on.line(*axis, at)?, wires(*follow))
            }
            Self::Resize { size } => Command::Resize(*size),
            Self::Trim => Command::Trim,
            Self::Reroute => Command::Reroute,
            Self::Squeeze { list: false } => Command::Squeeze,
            Self::Rotate { degrees } => Command::Orient(Orientation::new(false, *degrees)),
            Self::Mirror => Command::Orient(Orientation::new(true, 0)),
            Self::Squeeze { list: true } | Self::Undo => return Ok(None),
        }))
    }
}

impl Copies {
    /// The corner of each copy of a block.
    fn corners(&self, block: &Block, first: Point, default_gap: u32) -> Vec<Point> {
        block.repeated(first, self.count, self.toward, self.gap.unwrap_or(default_gap))
    }
}

impl Lookup<'_, '_> {
    fn ends(&self, texts: &[String]) -> Result<Vec<NamedEndpoint>> {
        let ends = texts
            .iter()
            .map(|text| Ok(address::parse_ends(text, self.unit, self.compiler.sources())?));
        Ok(ends.collect::<Result<Vec<_>>>()?.concat())
    }

    fn blocks(&self, text: &str) -> Result<Vec<Rect>> {
        Ok(address::parse_blocks(text, self.unit, self.compiler.sources())?)
    }

    /// A cell, or the corner of each of some boxes.
    fn corners(&self, text: &str) -> Result<Vec<relayc_board::Cell>> {
        Ok(self.blocks(text)?.iter().map(|block| block.at).collect())
    }

    /// The smallest block around some places.
    fn block(&self, texts: &[String]) -> Result<Rect> {
        let blocks =
            texts.iter().map(|text| self.blocks(text)).collect::<Result<Vec<_>>>()?.concat();
        let corners = blocks.iter().flat_map(|block| [block.at, block.last()]);
        let far = corners.clone().find(|cell| cell.x.max(cell.y) == u32::MAX && blocks.len() > 1);
        far.map_or(Ok(()), |cell| Err(CliError::new(format!("{cell} is far outside any board"))))?;
        Ok(Rect::around(corners).expect("clap has counted them"))
    }

    /// A block, and where it is to go. One cell of a piece stands for all of it.
    fn block_and_target(&self, texts: &[String]) -> Result<(Rect, Point)> {
        let (corners, target) = texts.split_at(texts.len() - 1);
        let block = self.block(corners)?;
        let block = if corners.len() == 1 { enclosing(self.board, block) } else { block };
        Ok((block, self.block(target)?.at.into()))
    }

    /// The number of a row or a column, which is given as such or by a cell in it.
    fn line(&self, axis: Axis, text: &str) -> Result<u32> {
        text.parse().or_else(|_| Ok(axis.line(self.blocks(text)?[0].at)))
    }

    /// A cell, or the place outside the border where a pin is.
    fn point(&self, text: &str) -> Result<Point> {
        let pin =
            self.board.pins().iter().find(|pin| pin.port.name == text.trim_matches(['(', ')']));
        match pin.and_then(|pin| pin.face) {
            Some(face) => Ok(Point::from(face.cell).toward(face.side, 1)),
            None => Ok(self.blocks(text)?[0].at.into()),
        }
    }

    /// A part, or else one of the basic pieces.
    fn piece(&mut self, name: &str, placement: &PlacementArgs) -> Result<Block> {
        let (orientation, label) = (placement.orientation()?, placement.label.clone());
        let own = Block::named(name).or_else(|| Block::declared(self.unit, name));
        match (part::find(self.compiler, name, &self.unit.path), own) {
            (Ok((file, reference)), _) => {
                Block::part(self.unit, file, reference, orientation, label)
                    .map_err(|why| why.in_file(&self.compiler.relative(&self.unit.path)).into())
            }
            (Err(_), Some(block)) => Ok(block.oriented(orientation)),
            (Err(_), None) if name.contains(['&', '!']) && !name.contains('.') => Err(
                CliError::new(format!("{} is no piece. There are {}", quoted(name), Block::NAMES)),
            ),
            (Err(why), None) => Err(why),
        }
    }
}
