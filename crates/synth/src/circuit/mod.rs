//! Relays and the nets between them, with no geometry, in a form that is easy to rewrite.

mod provenance;
mod simplify;
mod strength;
mod sweep;

use relayc_board::{Cell, Direction, RelayKind};
use relayc_sim::{Constant, NetId, Netlist, PortNets, Relay};

pub use self::provenance::{NetName, Origin};
use self::provenance::{NetSource, RelaySource};

/// The net that stands for no connection in every [`Circuit`]. Nothing drives it.
pub const OPEN: NetId = NetId::new(0);
/// The net of every constant 1 in a [`Circuit`].
pub const ONE: NetId = NetId::new(1);

/// A relay that is always closed, and so passes its input on a tick later.
pub(crate) fn diode(input: NetId, output: NetId, cell: Cell) -> Relay {
    Relay { kind: RelayKind::DefaultOn, coil: OPEN, input, output, cell }
}

/// A netlist that can be rewritten, and that knows where its nets and relays came from.
///
/// Its nets and relays have the same numbers as those of [`Self::to_netlist`].
#[derive(Clone, Debug)]
pub struct Circuit {
    /// Nothing is placed yet, so the `cell` of each is a key from [`Self::add_source`].
    pub(crate) relays: Vec<Relay>,
    pub(crate) ports: Vec<PortNets>,
    /// The lanes of each split that a netlist asked for.
    pub(crate) splits: Vec<Vec<NetId>>,
    /// The nets on each pin of each part instance.
    pub(crate) part_pins: Vec<Vec<PortNets>>,
    net_sources: Vec<NetSource>,
    relay_sources: Vec<RelaySource>,
}

impl Default for Circuit {
    fn default() -> Self {
        Self {
            relays: Vec::new(),
            ports: Vec::new(),
            splits: Vec::new(),
            part_pins: Vec::new(),
            net_sources: vec![NetSource::default(); 2],
            relay_sources: Vec::new(),
        }
    }
}

impl Circuit {
    /// Copies a netlist. The origin of each relay is its cell.
    pub fn of_netlist(netlist: &Netlist) -> Self {
        let mut circuit = Self::default();
        let mut nets: Vec<NetId> = netlist.net_ids().map(|_| circuit.add_net(None)).collect();
        netlist.constants().iter().for_each(|one| nets[one.net.index()] = ONE);
        let net = |id: NetId| nets[id.index()];
        for relay in netlist.relays() {
            let [coil, input, output] = relay.nets().map(net);
            let cell = circuit.add_source(Origin::Cell(relay.cell), None);
            circuit.relays.push(Relay { kind: relay.kind, coil, input, output, cell });
        }
        for PortNets { port, nets } in netlist.ports() {
            let nets = nets.iter().copied().map(net).collect();
            circuit.ports.push(PortNets { port: port.clone(), nets });
        }
        circuit
    }

    /// Gives the netlist to simulate or grade. The cell of a relay there is no place on a board,
    /// but a key for [`Self::origin`].
    pub fn to_netlist(&self) -> Netlist {
        let mut netlist = Netlist::default();
        self.net_sources.iter().for_each(|_| _ = netlist.add_net());
        netlist.add_constant(Constant { net: ONE, cell: Cell::new(0, 1) });
        for (index, &relay) in (0..).zip(&self.relays) {
            netlist.add_relay(Relay { cell: Cell::new(index, 0), ..relay });
        }
        self.ports.iter().for_each(|it| netlist.add_port(it.port.clone(), it.nets.clone()));
        netlist
    }

    /// Every relay, in order. Their cells are no places on a board.
    pub fn relays(&self) -> &[Relay] {
        &self.relays
    }

    /// The inputs and outputs, with their nets.
    pub fn ports(&self) -> &[PortNets] {
        &self.ports
    }

    /// The lanes of each split that a netlist asked for.
    pub fn splits(&self) -> &[Vec<NetId>] {
        &self.splits
    }

    /// The nets on the pins of each part instance, in the order of the schematic's `wiring.parts`.
    pub fn part_pins(&self) -> &[Vec<PortNets>] {
        &self.part_pins
    }

    /// Takes out the relays that came from parts, and returns whether each relay was kept.
    pub fn empty_parts(&mut self) -> Vec<bool> {
        let kept: Vec<bool> =
            self.to_netlist().relay_ids().map(|it| self.relay_instance(it).is_none()).collect();
        let mut is_kept = kept.iter();
        self.relays.retain(|_| is_kept.next() == Some(&true));
        kept
    }

    /// How many relays it has.
    pub fn relay_count(&self) -> usize {
        self.relays.len()
    }

    /// How many nets it has, counting [`OPEN`], [`ONE`] and those that have fallen out of use.
    pub fn net_count(&self) -> usize {
        self.net_sources.len()
    }

    /// Puts a diode before the outputs that are always 1, so that only relays read [`ONE`].
    pub fn buffer_constant_outputs(&mut self) {
        if self.lanes(Direction::Output).any(|net| net == ONE) {
            let (fed, key) = (self.add_net(None), self.add_source(Origin::Unknown, None));
            self.relays.push(diode(ONE, fed, key));
            let outputs = self.ports.iter_mut().filter(|it| it.port.direction == Direction::Output);
            outputs
                .flat_map(|it| &mut it.nets)
                .filter(|net| **net == ONE)
                .for_each(|net| *net = fed);
        }
    }

    /// The nets of every lane of the inputs, or of the outputs.
    pub(crate) fn lanes(&self, direction: Direction) -> impl Iterator<Item = NetId> {
        let ports = self.ports.iter().filter(move |it| it.port.direction == direction);
        ports.flat_map(|it| &it.nets).copied()
    }

    /// Makes each pair of nets one. A net that is joined to [`ONE`] becomes that.
    /// Returns what each net has become.
    pub(crate) fn join(&mut self, pairs: impl IntoIterator<Item = (NetId, NetId)>) -> Vec<NetId> {
        let mut roots: Vec<NetId> = (0..self.net_count() as u32).map(NetId::new).collect();
        let root = |roots: &mut [NetId], mut net: NetId| {
            while roots[net.index()] != net {
                roots[net.index()] = roots[roots[net.index()].index()];
                net = roots[net.index()];
            }
            net
        };
        for (a, b) in pairs {
            let (a, b) = (root(&mut roots, a), root(&mut roots, b));
            let (kept, gone) = (a.min(b), a.max(b));
            roots[gone.index()] = kept;
            if kept != gone {
                let source = std::mem::take(&mut self.net_sources[gone.index()]);
                self.net_sources[kept.index()].merge(source);
            }
        }
        let new: Vec<NetId> =
            (0..roots.len() as u32).map(|net| root(&mut roots, NetId::new(net))).collect();
        self.rename(|net| new[net.index()]);
        new
    }

    /// Replaces each net, wherever it is used, with the one that a function gives.
    fn rename(&mut self, mut new: impl FnMut(NetId) -> NetId) {
        let terminals = self.relays.iter_mut();
        let terminals = terminals.flat_map(|it| [&mut it.coil, &mut it.input, &mut it.output]);
        let ports = self.ports.iter_mut().chain(self.part_pins.iter_mut().flatten());
        let lanes = ports.flat_map(|it| &mut it.nets);
        let lanes = lanes.chain(self.splits.iter_mut().flatten());
        terminals.chain(lanes).for_each(|net| *net = new(*net));
    }

    /// Marks the nets that can be reached from some, along steps from one net to another.
    pub(crate) fn reach(
        &self,
        from: impl IntoIterator<Item = NetId>,
        steps: impl Iterator<Item = (NetId, NetId)>,
    ) -> Vec<bool> {
        let mut onward = vec![Vec::new(); self.net_count()];
        steps.for_each(|(from, to)| onward[from.index()].push(to));
        let mut reached = vec![false; self.net_count()];
        let mut pending: Vec<NetId> = from.into_iter().collect();
        while let Some(net) = pending.pop() {
            reached[net.index()] = true;
            pending.append(&mut onward[net.index()]);
        }
        reached
    }

    /// Counts, for each net, how often it is among these.
    pub(crate) fn count(&self, nets: impl Iterator<Item = NetId>) -> Vec<u32> {
        let mut counts = vec![0; self.net_count()];
        nets.for_each(|net| counts[net.index()] += 1);
        counts
    }
}
