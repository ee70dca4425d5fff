//! Resolves a name to the ends that it stands for.

use std::collections::BTreeSet;

use relayc_board::{BUS_LANES, Board, Cell, End, Face, Piece, Placed, Role, Side, Width};
use relayc_diagnostic::Sources;
use relayc_layout::editing::{end_of, ends_on};
use relayc_syntax::NetLine;

use super::{AddressError, CellAddress, Endpoint, NamedEndpoint, only};
use crate::Unit;

/// All that gives names their meaning on one board.
pub(crate) struct Scope<'a> {
    pub(super) board: &'a Board,
    pub(super) nets: &'a [NetLine],
    /// The board's file, where a cell may be named by line and column.
    pub(super) text: Option<(&'a Unit, &'a Sources)>,
}

impl<'a> Scope<'a> {
    /// The scope of the place in a `net` line, which cannot lean on the text or on another such
    /// line.
    pub(crate) fn of_board(board: &'a Board) -> Self {
        Self { board, nets: &[], text: None }
    }

    /// Resolves a name that must stand for one end.
    pub(crate) fn end(&self, text: &str) -> Result<Endpoint, AddressError> {
        Ok(only(text, self.ends(text)?)?.endpoint)
    }

    /// Resolves a name to its ends, in order.
    pub(super) fn ends(&self, text: &str) -> Result<Vec<NamedEndpoint>, AddressError> {
        let plain = plain(text);
        let words: Vec<&str> = plain.split('.').collect();
        let (mut ends, rest) = self.head(text, &words)?;
        for word in rest {
            let lanes = range(word, BUS_LANES, text)?;
            let lanes = lanes.ok_or_else(|| AddressError::NoLanes(text.to_owned()))?;
            ends = self.lanes(&only(text, ends)?, &lanes)?;
        }
        Ok(ends)
    }

    /// Resolves the words that name pins, terminals or cells. Returns the words that are left.
    pub(super) fn head<'w>(
        &self,
        text: &str,
        words: &'w [&'w str],
    ) -> Result<(Vec<NamedEndpoint>, &'w [&'w str]), AddressError> {
        let (&name, rest) = words.split_first().expect("any text has a first word");
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            let (cell, Some((&terminal, rest))) = (self.cell(name, text)?, rest.split_first())
            else {
                return Ok((vec![named(Endpoint::Cell(self.cell(name, text)?, None), name)], rest));
            };
            let terminals = match range(terminal, BUS_LANES, text)? {
                Some(lanes) => lanes.iter().map(usize::to_string).collect(),
                None => vec![terminal.to_owned()],
            };
            let end =
                |it: String| named(Endpoint::Cell(cell, Some(it.clone())), &format!("{name}.{it}"));
            return Ok((terminals.into_iter().map(end).collect(), rest));
        }
        let pin = self.board.pins().iter().position(|pin| pin.port.name == name);
        let own = match (pin, self.nets.iter().find(|net| net.name.value == name)) {
            (Some(pin), _) => Some(Endpoint::Pin(pin)),
            (None, Some(net)) => Some(Self::of_board(self.board).end(&net.place.value)?),
            (None, None) => None,
        };
        let names_terminal =
            rest.iter().any(|word| !word.starts_with(|it: char| it.is_ascii_digit()));
        match (own, self.boxes(name)) {
            (own, Some(boxes)) if own.is_none() || names_terminal => {
                self.pins_of(text, &boxes, rest)
            }
            (Some(end), _) => Ok((vec![named(end, name)], rest)),
            (None, _) => Err(self.unknown(name)),
        }
    }

    /// Resolves the words after a label: any numbers, and then the name of a pin.
    fn pins_of<'w>(
        &self,
        text: &str,
        boxes: &[&Placed],
        words: &'w [&'w str],
    ) -> Result<(Vec<NamedEndpoint>, &'w [&'w str]), AddressError> {
        let numbers =
            words.first().map(|word| range(word, boxes.len(), text)).transpose()?.flatten();
        let words = &words[usize::from(numbers.is_some())..];
        let pins = boxes[0].part().map_or(&[][..], |part| part.board.pins());
        let names = || pins.iter().map(|pin| &pin.port.name);
        let wanted = words.first().copied().unwrap_or_default();
        let name = (names().find(|&name| name == wanted))
            .or_else(|| names().find(|name| name.eq_ignore_ascii_case(wanted)))
            .ok_or_else(|| {
                AddressError::NoSuchTerminal(text.to_owned(), names().cloned().collect())
            })?;
        let numbers = numbers.unwrap_or_else(|| (0..boxes.len()).collect());
        let faces = numbers.into_iter().filter_map(|index| boxes[index].terminal_named(name));
        Ok((faces.map(|face| terminal(self.board, face)).collect(), &words[1..]))
    }

    /// Some lanes of the split that is joined to a bus. Of several splits, it takes the first that
    /// has those lanes free.
    fn lanes(
        &self,
        bus: &NamedEndpoint,
        lanes: &[usize],
    ) -> Result<Vec<NamedEndpoint>, AddressError> {
        let (board, name) = (self.board, bus.typed.clone().unwrap_or_default());
        if end_of(board, &bus.endpoint)?.is_some_and(|end| end.terminal.width != Width::Bus) {
            return Err(AddressError::NotABus(name));
        }
        let ends = ends_on(board, &bus.endpoint)?.into_iter();
        let splits = ends.filter(|end| end.terminal.role == Role::Bus);
        let splits = splits.filter_map(|end| board.piece_at(end.face.cell));
        let is_used = |split: &Placed| {
            let mut faces = lanes.iter().filter_map(|lane| split.terminal_named(&lane.to_string()));
            faces.any(|face| board.is_linked(face))
        };
        let split = splits.min_by_key(|split| (is_used(split), split.at));
        let at = split.ok_or_else(|| AddressError::NoSplit(name.clone()))?.at;
        let lane =
            |lane| named(Endpoint::Cell(at, Some(format!("{lane}"))), &format!("{name}.{lane}"));
        Ok(lanes.iter().map(lane).collect())
    }

    /// Reads a cell, which is a part of `text`.
    pub(super) fn cell(&self, word: &str, text: &str) -> Result<Cell, AddressError> {
        match (word.parse(), self.text) {
            (Ok(CellAddress::Grid(cell)), _) => Ok(cell),
            (Ok(address), Some((unit, sources))) => address.resolve(unit, sources),
            _ => Err(AddressError::Malformed(text.to_owned())),
        }
    }

    /// The boxes that are counted under a label, if there are any.
    pub(super) fn boxes(&self, label: &str) -> Option<Vec<&'a Placed>> {
        Some(self.board.instances(label)).filter(|boxes| !boxes.is_empty())
    }

    /// The labels on the board, in order.
    pub(super) fn labels(&self) -> Vec<String> {
        BTreeSet::from_iter(self.board.parts().map(|part| part.label.clone())).into_iter().collect()
    }

    /// The error for a name that nothing has.
    fn unknown(&self, name: &str) -> AddressError {
        let pins: Vec<String> = self.board.pins().iter().map(|pin| pin.port.name.clone()).collect();
        let nets = self.nets.iter().map(|net| net.name.value.clone());
        let others: Vec<String> = self.labels().into_iter().chain(nets).collect();
        match others.is_empty() {
            true => AddressError::UnknownPin { name: name.to_owned(), pins },
            false => {
                AddressError::UnknownName { name: name.to_owned(), known: [others, pins].concat() }
            }
        }
    }
}

/// A name without the other spellings that are allowed: `(a)` for `a`, `a[3]` for `a.3`, and `0..7`
/// for `0-7`.
pub(super) fn plain(text: &str) -> String {
    text.replace("..", "-").replace('[', ".").replace(['(', ')', ']'], "")
}

/// Reads `3`, `0-7` or `7-0` as indices below `count`. Returns `None` for any other word.
pub(super) fn range(
    word: &str,
    count: usize,
    text: &str,
) -> Result<Option<Vec<usize>>, AddressError> {
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let (Ok(first), Ok(last)) = (first.parse::<usize>(), last.parse::<usize>()) else {
        return Ok(None);
    };
    if first.max(last) >= count {
        return Err(AddressError::OutOfRange(text.to_owned(), count - 1));
    }
    Ok(Some(if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() }))
}

/// An end with the name that was typed for it.
fn named(endpoint: Endpoint, typed: &str) -> NamedEndpoint {
    NamedEndpoint { endpoint, typed: Some(typed.to_owned()) }
}

/// The end at a piece's terminal.
fn terminal(board: &Board, face: Face) -> NamedEndpoint {
    let name = board.piece_at(face.cell).and_then(|placed| placed.terminal_name(face));
    named(Endpoint::Cell(face.cell, name), &board.terminal_address(face))
}

/// The end at the pin with this index.
pub fn pin_end(board: &Board, pin: usize) -> NamedEndpoint {
    named(Endpoint::Pin(pin), &board.pins()[pin].port.name)
}

/// The end that someone means who points at a cell of the board, or at one side of it.
///
/// Without a terminal on that side, it is the piece's nearest terminal, and of those the first
/// that has no link: a relay's `out`, then its `in`, and then its coil.
pub fn end_near(board: &Board, cell: Cell, side: Option<Side>) -> NamedEndpoint {
    let is_plain = |placed: &&Placed| matches!(placed.piece, Piece::Wire { .. } | Piece::One);
    let terminals =
        board.piece_at(cell).filter(|it| !is_plain(it)).into_iter().flat_map(Placed::terminals);
    let nearest = terminals.min_by_key(|&(face, terminal)| {
        let steps = face.cell.x.abs_diff(cell.x) + face.cell.y.abs_diff(cell.y);
        // A coil with no link turns to whichever flank gets a wire.
        let is_flank = terminal.role == Role::Coil
            && !board.is_linked(face)
            && side == Some(face.side.opposite());
        let order =
            [Role::Out, Role::In, Role::Coil, Role::Bus].iter().position(|it| *it == terminal.role);
        (steps, Some(face.side) != side && !is_flank, board.is_linked(face), order)
    });
    match nearest {
        Some((face, _)) => terminal(board, face),
        None => named(Endpoint::Cell(cell, None), &cell.to_string()),
    }
}

/// Two ends that were pointed at, made to agree in width if they can be. A split's bus and its lane
/// 0 share a cell, so either may have been meant.
pub fn matched(board: &Board, mut ends: [NamedEndpoint; 2]) -> [NamedEndpoint; 2] {
    let found = ends.each_ref().map(|it| end_of(board, &it.endpoint).ok().flatten());
    if let [Some(from), Some(to)] = found
        && from.terminal.width != to.terminal.width
    {
        let is_shared = |end: &End| matches!(end.terminal.role, Role::Bus | Role::Lane(0));
        if let Some((index, end)) = [from, to].iter().enumerate().rfind(|it| is_shared(it.1)) {
            ends[index] = terminal(board, end.face.cell.face(end.face.side.opposite()));
        }
    }
    ends
}

/// An end with those that follow it: the higher lanes of its split, or the same pin of the later
/// boxes with its label. Any other end stands alone.
pub fn series_from(board: &Board, first: NamedEndpoint) -> Vec<NamedEndpoint> {
    let series = || {
        let Endpoint::Cell(..) = first.endpoint else { return None };
        let end = end_of(board, &first.endpoint).ok()??;
        let placed = board.piece_at(end.face.cell)?;
        let faces: Option<Vec<Face>> = match end.terminal.role {
            Role::Lane(lane) => (usize::from(lane)..BUS_LANES)
                .map(|it| placed.terminal_named(&it.to_string()))
                .collect(),
            _ => {
                let ((_, boxes, index), pin) =
                    (board.instance_at(placed.at)?, placed.terminal_name(end.face)?);
                boxes[index..].iter().map(|placed| placed.terminal_named(&pin)).collect()
            }
        };
        Some(faces?.into_iter().map(|face| terminal(board, face)).collect())
    };
    series().unwrap_or_else(|| vec![first])
}

/// Pairs two lists of ends in order, as far as the shorter goes. A single end is paired with each
/// of the others.
pub fn pair_up(from: Vec<NamedEndpoint>, to: Vec<NamedEndpoint>) -> Vec<[NamedEndpoint; 2]> {
    let (fewer, more) = (from.len().min(to.len()), from.len().max(to.len()));
    let pairs = from.into_iter().cycle().zip(to.into_iter().cycle());
    pairs.take(if fewer == 1 { more } else { fewer }).map(Into::into).collect()
}
