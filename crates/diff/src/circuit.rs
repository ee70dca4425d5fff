//! Tests whether two netlists are isomorphic: one circuit laid out in two ways.
//!
//! Relays are first told apart by colour refinement (Weisfeiler–Leman). Then they are paired
//! outwards from the pins, with no backtracking, and each pairing is checked. So "yes" is always
//! right, and "no" is wrong only for a circuit whose symmetry hides which relay is which.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use relayc_sim::{NetId, Netlist, Relay};

/// How many relays may be looked at in telling them apart.
const BUDGET: usize = 2_000_000;

/// Whether two netlists have the same pins and relays, joined in the same way.
pub fn is_same_circuit(netlists: [&Netlist; 2]) -> bool {
    let [old, new] = netlists;
    let Some(pins) = crate::ports::matching_ports(netlists) else { return false };
    if old.relays().len() != new.relays().len() {
        return false;
    }
    let sides = netlists.map(ColouredNetlist::new);
    let mut matching = Matching {
        nets: [old, new].map(|netlist| vec![None; netlist.net_count()]),
        is_paired: [old, new].map(|netlist| vec![false; netlist.relays().len()]),
        sides: &sides,
        queue: Vec::new(),
    };
    let mut lanes = old
        .ports()
        .iter()
        .zip(pins)
        .flat_map(|(port, at)| port.nets.iter().zip(&new.ports()[at].nets));
    lanes.all(|(&old, &new)| matching.pair_nets([old, new]))
        && matching.spread()
        && matching.pair_unreachable()
}

/// A netlist whose relays are coloured by their surroundings.
struct ColouredNetlist<'a> {
    relays: &'a [Relay],
    has_constant: Vec<bool>,
    /// The terminals on each net: which of the three, and of which relay.
    terminals: Vec<Vec<(usize, usize)>>,
    /// A hash of each relay's surroundings.
    colours: Vec<u64>,
}

/// Hashes a value to a colour.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl<'a> ColouredNetlist<'a> {
    /// Refines the colours until they tell no more nets apart, or the budget is spent.
    fn new(netlist: &'a Netlist) -> Self {
        let relays = netlist.relays();
        let mut has_constant = vec![false; netlist.net_count()];
        netlist.constants().iter().for_each(|one| has_constant[one.net.index()] = true);
        let mut terminals = vec![Vec::new(); netlist.net_count()];
        for (index, relay) in relays.iter().enumerate() {
            for (terminal, net) in relay.nets().into_iter().enumerate() {
                terminals[net.index()].push((terminal, index));
            }
        }

        // Sums are used so that the order of a net's terminals does not matter.
        let mut net_colours: Vec<u64> = has_constant.iter().map(|&has| u64::from(has)).collect();
        for port in netlist.ports() {
            for (lane, net) in port.nets.iter().enumerate() {
                let colour = &mut net_colours[net.index()];
                *colour = colour.wrapping_add(hash((&port.port, lane)));
            }
        }
        let (mut colours, mut distinct) = (Vec::new(), 0);
        for _ in 0..=BUDGET / relays.len().max(1) {
            let colour = |relay: &Relay| {
                hash((relay.kind, relay.nets().map(|net| net_colours[net.index()])))
            };
            colours = relays.iter().map(colour).collect();
            for (colour, own) in net_colours.iter_mut().zip(&terminals) {
                let around = own.iter().map(|&(terminal, relay)| hash((terminal, colours[relay])));
                *colour = around.fold(hash(*colour), u64::wrapping_add);
            }
            let now = net_colours.iter().collect::<HashSet<_>>().len();
            if std::mem::replace(&mut distinct, now) == now {
                break;
            }
        }
        Self { relays, has_constant, terminals, colours }
    }
}

/// A partial isomorphism between two netlists.
struct Matching<'a> {
    sides: &'a [ColouredNetlist<'a>; 2],
    /// Each net's partner.
    nets: [Vec<Option<NetId>>; 2],
    is_paired: [Vec<bool>; 2],
    /// Paired nets whose relays are still to be paired.
    queue: Vec<[NetId; 2]>,
}

impl Matching<'_> {
    /// Pairs two nets. Returns `false` if that contradicts what is known.
    fn pair_nets(&mut self, pair @ [old, new]: [NetId; 2]) -> bool {
        match (self.nets[0][old.index()], self.nets[1][new.index()]) {
            (None, None) => {
                (self.nets[0][old.index()], self.nets[1][new.index()]) = (Some(new), Some(old));
                self.queue.push(pair);
                self.sides[0].has_constant[old.index()] == self.sides[1].has_constant[new.index()]
            }
            (partner, _) => partner == Some(new),
        }
    }

    /// Pairs two relays, and their nets. Returns `false` if that contradicts what is known.
    fn pair_relays(&mut self, [old, new]: [usize; 2]) -> bool {
        (self.is_paired[0][old], self.is_paired[1][new]) = (true, true);
        let [old, new] = [&self.sides[0].relays[old], &self.sides[1].relays[new]];
        old.kind == new.kind
            && old.nets().into_iter().zip(new.nets()).all(|(a, b)| self.pair_nets([a, b]))
    }

    /// Pairs the relays on each queued pair of nets, until none is left or one cannot be paired.
    fn spread(&mut self) -> bool {
        while let Some(pair) = self.queue.pop() {
            let [old, new] =
                [0, 1].map(|side| self.sides[side].terminals[pair[side].index()].iter().copied());
            if !self.pair_alike(old, new, |_| true) {
                return false;
            }
        }
        true
    }

    /// Pairs the relays that no pin leads to.
    fn pair_unreachable(&mut self) -> bool {
        let all = || (0..self.sides[0].relays.len()).map(|relay| (0, relay));
        self.pair_alike(all(), all(), Self::spread)
    }

    /// Pairs each old relay that is still single with a new one of the same terminal and colour.
    fn pair_alike(
        &mut self,
        old: impl Iterator<Item = (usize, usize)>,
        new: impl DoubleEndedIterator<Item = (usize, usize)>,
        then: impl Fn(&mut Self) -> bool,
    ) -> bool {
        let mut alike: HashMap<(usize, u64), Vec<usize>> = HashMap::new();
        for (terminal, relay) in new.rev() {
            alike.entry((terminal, self.sides[1].colours[relay])).or_default().push(relay);
        }
        old.into_iter().all(|(terminal, relay)| {
            self.is_paired[0][relay] || {
                let candidates = alike.entry((terminal, self.sides[0].colours[relay])).or_default();
                let single =
                    std::iter::from_fn(|| candidates.pop()).find(|&it| !self.is_paired[1][it]);
                single.is_some_and(|partner| self.pair_relays([relay, partner]) && then(self))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use relayc_board::{Cell, Direction, Port, RelayKind, Width};

    use super::*;

    /// A netlist with an input on net 0, and relays between these nets.
    fn netlist(relays: &[[u32; 3]]) -> Netlist {
        let mut netlist = Netlist::default();
        let nets = [(); 4].map(|()| netlist.add_net());
        netlist.add_port(Port::new("a", Direction::Input, Width::Single), vec![nets[0]]);
        for [coil, input, output] in relays.iter().map(|it| it.map(NetId::new)) {
            netlist.add_relay(Relay {
                kind: RelayKind::DefaultOn,
                coil,
                input,
                output,
                cell: Cell::default(),
            });
        }
        netlist
    }

    #[test]
    fn numbering_does_not_matter_but_wiring_does() {
        let old = netlist(&[[0, 1, 2], [2, 0, 3]]);
        assert!(is_same_circuit([&old, &netlist(&[[1, 0, 2], [0, 3, 1]])]));
        assert!(!is_same_circuit([&old, &netlist(&[[0, 1, 2], [0, 2, 3]])]));
    }
}
