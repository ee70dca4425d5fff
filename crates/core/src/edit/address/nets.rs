//! The nets that names stand for, on a board and inside its parts.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use relayc_board::{BUS_LANES, Board, Cell};
use relayc_diagnostic::{Diagnostic, Sources};
use relayc_layout::editing::end_of;
use relayc_sim::{NetId, NetMap, Strand};

use super::ends::{plain, range};
use super::{AddressError, Endpoint, Scope, only};
use crate::{Unit, codes};

/// Finds the lanes of the net that a name stands for, low bit first.
///
/// A name may lead into a box, as `ALU.carry` does. In a netlist, it is that of a net or a bus.
pub fn parse_net(text: &str, unit: &Unit, sources: &Sources) -> Result<Vec<Strand>, AddressError> {
    let Some(map) = unit.board().map(NetMap::despite_mismatches) else {
        return NetNames::of_netlist(unit).find(text);
    };
    let plain = plain(text);
    let words: Vec<&str> = plain.split('.').collect();
    let (mut unit, mut map, mut words) = (unit, map, &words[..]);
    while let Some((cell, rest)) = box_on_the_way(map.board(), words, text)? {
        let (part, _) = map.board().part_under(cell).expect("a box is there");
        (unit, words) = (&unit.parts[&part.label], rest);
        map = map.inside(cell).expect("a box is there");
    }
    let scope = Scope { board: map.board(), nets: &unit.header.nets, text: Some((unit, sources)) };
    let (ends, rest) = scope.head(text, words)?;
    let mut lanes = Vec::new();
    for end in &ends {
        lanes.extend(strands(&map, &end.endpoint, text)?);
    }
    if lanes.len() > BUS_LANES {
        only(text, ends)?;
    }
    rest.iter().try_fold(lanes, |lanes, word| some_lanes(&lanes, word, text))
}

/// The lanes that a word of `text` picks, such as `3` or `0-3`.
fn some_lanes(lanes: &[Strand], word: &str, text: &str) -> Result<Vec<Strand>, AddressError> {
    let chosen =
        range(word, lanes.len(), text)?.ok_or_else(|| AddressError::NoLanes(text.to_owned()))?;
    Ok(chosen.into_iter().map(|lane| lanes[lane]).collect())
}

/// The cell of the one box that some words lead into, and the words that are left.
fn box_on_the_way<'w>(
    board: &Board,
    words: &'w [&'w str],
    text: &str,
) -> Result<Option<(Cell, &'w [&'w str])>, AddressError> {
    let boxes = board.instances(words[0]);
    let numbers = words.get(1).filter(|_| !boxes.is_empty()).map(|it| range(it, boxes.len(), text));
    let (placed, rest) = match (numbers.transpose()?.flatten().as_deref(), &boxes[..]) {
        (Some(&[index]), _) => (boxes[index], &words[2..]),
        (None, &[only]) => (only, &words[1..]),
        _ => return Ok(None),
    };
    Ok((!rest.is_empty()).then_some((placed.at, rest)))
}

/// The lanes at an end.
fn strands(map: &NetMap, end: &Endpoint, text: &str) -> Result<Vec<Strand>, AddressError> {
    if let &Endpoint::Pin(pin) = end {
        return Ok(map.pin_strands(pin).collect());
    }
    let end = end_of(map.board(), end)?.ok_or_else(|| AddressError::NoNet(text.to_owned()))?;
    Ok(map.strands(end).collect())
}

/// The nets that a board's `net` lines name.
#[derive(Clone, Debug, Default)]
pub struct NetNames(Vec<(String, Vec<Strand>)>);

impl NetNames {
    /// Resolves the `net` lines of the board that a map shows: a unit's own, or a part's within it.
    /// Those that name nothing are left out.
    pub fn of(unit: &Unit, map: &NetMap) -> Self {
        let unit = map.labels().fold(unit, |unit, label| &unit.parts[label]);
        let nets = unit.header.nets.iter().filter_map(|net| {
            let end = Scope::of_board(map.board()).end(&net.place.value).ok()?;
            Some((net.name.value.clone(), strands(map, &end, "").ok()?))
        });
        Self(nets.collect())
    }

    /// The pins and the named nets of a unit that is a netlist. A net that synthesis has dropped,
    /// or joined to one with an earlier name, is left out.
    pub fn of_netlist(unit: &Unit) -> Self {
        let Some(circuit) = &unit.circuit else { return Self::default() };
        let strands = |nets: &[NetId]| nets.iter().copied().map(Strand::Net).collect();
        let mut names: IndexMap<String, Vec<Strand>> =
            circuit.ports().iter().map(|pin| (pin.port.name.clone(), strands(&pin.nets))).collect();
        let used: BTreeSet<NetId> =
            circuit.relays().iter().flat_map(|relay| relay.nets()).collect();
        let mut buses = IndexMap::<&str, BTreeMap<usize, NetId>>::new();
        for (net, name) in used.into_iter().filter_map(|net| Some((net, circuit.net_name(net)?))) {
            buses.entry(name.name).or_default().insert(name.lane.unwrap_or(0), net);
        }
        buses.retain(|name, _| !names.contains_key(*name));
        for (name, lanes) in buses {
            match lanes.keys().copied().eq(0..lanes.len()) && lanes.len() <= BUS_LANES {
                true => names
                    .extend([(name.to_owned(), lanes.into_values().map(Strand::Net).collect())]),
                false => names.extend(
                    lanes.iter().map(|(lane, &net)| (format!("{name}[{lane}]"), strands(&[net]))),
                ),
            }
        }
        Self(names.into_iter().collect())
    }

    /// Looks up a whole name, or some lanes of one.
    fn find(&self, text: &str) -> Result<Vec<Strand>, AddressError> {
        let (typed, known) = (plain(text), || self.iter().map(|it| it.0.to_owned()).collect());
        let named = |name: &str| self.iter().find(|it| plain(it.0) == name).map(|it| it.1);
        if let Some(lanes) = named(&typed) {
            return Ok(lanes.to_vec());
        }
        let bus = typed.rsplit_once('.').and_then(|(name, word)| Some((named(name)?, word)));
        let (lanes, word) =
            bus.ok_or_else(|| AddressError::UnknownNet { name: text.to_owned(), known: known() })?;
        some_lanes(lanes, word, text)
    }

    /// Each name with its lanes, in the order of the file.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Strand])> {
        self.0.iter().map(|(name, lanes)| (&**name, &**lanes))
    }

    /// The name of a net or a bus, or of the lane of a named bus, such as `sum[3]`.
    pub fn name(&self, lanes: &[Strand]) -> Option<String> {
        let whole = self.iter().find(|(_, own)| *own == lanes).map(|(name, _)| name.to_owned());
        whole.or_else(|| {
            self.iter().find_map(|(name, own)| {
                Some(format!("{name}[{}]", own.iter().position(|lane| [*lane] == lanes)?))
            })
        })
    }
}

/// A warning for each `net` line that names nothing, or takes the name of a pin.
pub(crate) fn unresolved_names(unit: &Unit) -> impl Iterator<Item = Diagnostic> {
    unit.header.nets.iter().filter_map(|net| {
        let (board, name, place) = (unit.board()?, &net.name.value, &net.place.value);
        let warning = |why: String| {
            Diagnostic::new(codes::UNUSABLE_NAME, format!("`net {name}` names nothing: {why}"))
        };
        if board.pins().iter().any(|pin| pin.port.name == *name) {
            return Some(
                warning("a pin has that name".to_owned()).label(net.name.span, "choose another"),
            );
        }
        let end = Scope::of_board(board).end(place).and_then(|end| Ok(end_of(board, &end)?));
        let why =
            end.and_then(|end| end.ok_or_else(|| AddressError::NoNet(place.clone()))).err()?;
        Some(warning(why.to_string()).label(net.place.span, "this place"))
    })
}
