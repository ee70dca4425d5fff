//! Plays a wiring puzzle at random: each terminal that reads and has no wire is joined to some net that is
//! driven, or to none. Whether there is room for the wire is not asked.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use relayc_board::Board;
use relayc_grade::Rng;
use relayc_sim::{Constant, NetId, NetMap, Netlist, Relay};
use relayc_stage::Stage;

use crate::RandomPlayReport;
use crate::random_play::netlist_passes;

/// The nets of each lane of a terminal.
type Lanes = Vec<NetId>;

/// A starter's circuit, and the terminals that random wires may join.
struct Terminals {
    netlist: Netlist,
    /// Those with no link whose nets are read, and not driven.
    readers: Vec<Lanes>,
    /// Those whose nets are driven.
    sources: BTreeSet<Lanes>,
}

impl Terminals {
    fn of(board: &Arc<Board>) -> Self {
        let (map, netlist) =
            (NetMap::despite_mismatches(board), relayc_sim::lower_despite_mismatches(board));
        let driven: HashSet<NetId> = netlist.drivers().map(|(_, net)| net).collect();
        let pins = board.pins().iter().filter_map(|pin| board.end_facing(pin.face?));
        let pieces = board.pieces().iter().filter(|it| !it.piece.is_wire());
        let ends = pins
            .chain(pieces.flat_map(|it| it.terminals().filter_map(|(face, _)| board.end_at(face))));
        let (mut readers, mut sources) = (Vec::new(), BTreeSet::new());
        for end in ends {
            let Some(lanes) = map.strands(end).map(|it| it.net()).collect::<Option<Lanes>>() else {
                continue;
            };
            if lanes.iter().any(|net| driven.contains(net)) {
                sources.insert(lanes);
            } else if !board.is_linked(end.face) && !readers.contains(&lanes) {
                readers.push(lanes);
            }
        }
        Self { netlist, readers, sources }
    }

    /// For each reader, the sources of its width.
    fn choices(&self) -> Vec<Vec<&Lanes>> {
        self.readers
            .iter()
            .map(|reader| self.sources.iter().filter(|it| it.len() == reader.len()).collect())
            .collect()
    }

    /// The netlist in which each reader is joined to a source, if it is given one.
    fn joined<'a>(&self, picks: impl Iterator<Item = Option<&'a Lanes>>) -> Netlist {
        let mut netlist = Netlist::default();
        let mut nets = Vec::from_iter(self.netlist.net_ids().map(|_| netlist.add_net()));
        for (reader, source) in self.readers.iter().zip(picks) {
            reader
                .iter()
                .zip(source.into_iter().flatten())
                .for_each(|(own, &net)| nets[own.index()] = net);
        }
        // A lane of a source may itself be a reader.
        let net = |own: &NetId| nets[nets[own.index()].index()];
        self.netlist
            .ports()
            .iter()
            .for_each(|it| netlist.add_port(it.port.clone(), it.nets.iter().map(net).collect()));
        for relay in self.netlist.relays() {
            let [coil, input, output] = relay.nets().each_ref().map(net);
            netlist.add_relay(Relay { coil, input, output, ..*relay });
        }
        self.netlist
            .constants()
            .iter()
            .for_each(|one| netlist.add_constant(Constant { net: net(&one.net), ..*one }));
        netlist
    }
}

/// For each terminal of a board that reads and has no wire, how many ways there are to wire it or leave it.
pub fn loose_readers(board: &Arc<Board>) -> Vec<usize> {
    Terminals::of(board).choices().iter().map(|sources| sources.len() + 1).collect()
}

/// Grades up to `tries` wirings: all that there are, if they are so few.
pub(crate) fn monkey(
    starter: &Arc<Board>,
    stage: &Stage,
    tries: usize,
    seed: u64,
) -> RandomPlayReport {
    let (terminals, mut rng) = (Terminals::of(starter), Rng::new(seed));
    let choices = terminals.choices();
    let count = choices
        .iter()
        .try_fold(1_usize, |all, it| all.checked_mul(it.len() + 1))
        .filter(|&it| it <= tries);
    let passes = |&number: &usize| {
        let mut rest = number;
        let picks = choices.iter().map(|sources| {
            let ways = sources.len() + 1;
            let pick = if count.is_some() { rest % ways } else { rng.index(ways) };
            rest /= ways;
            sources.get(pick).copied()
        });
        netlist_passes(&terminals.joined(picks), stage)
    };
    let tried = count.unwrap_or(tries);
    RandomPlayReport {
        tried,
        passed: (0..tried).filter(passes).count(),
        is_complete: count.is_some(),
        spare: Vec::new(),
    }
}
