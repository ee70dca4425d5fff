//! A board with its geometry gone. Parts are expanded, buses are separate nets, and everything
//! that wire joined is one net. Each relay and constant remembers its cell on the outermost board,
//! which is enough to find it inside any part, since parts are expanded in place.

use std::ops::Index;

use relayc_board::{Cell, Direction, Port, RelayKind, Signal, Width};

use crate::Driver;
use crate::adjacency::ByNet;

/// The number of a net in its [`Netlist`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NetId(pub(crate) u32);

impl NetId {
    /// The net with this number. It belongs to any netlist that has more nets than that.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The number, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The number of a relay in its [`Netlist`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RelayId(pub(crate) u32);

impl RelayId {
    /// The number, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A relay, with the nets at its terminals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relay {
    /// Whether it is closed by default.
    pub kind: RelayKind,
    /// The net that switches it.
    pub coil: NetId,
    /// The net that it passes on while it is closed.
    pub input: NetId,
    /// The net that it drives while it is closed.
    pub output: NetId,
    /// Its cell on the outermost board.
    pub cell: Cell,
}

impl Relay {
    /// The nets at its coil, `in` and `out`, in that order.
    pub fn nets(&self) -> [NetId; 3] {
        [self.coil, self.input, self.output]
    }
}

/// A constant 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constant {
    /// The net that it drives.
    pub net: NetId,
    /// Its cell on the outermost board.
    pub cell: Cell,
}

/// A pin of the board, with its nets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PortNets {
    /// The pin's name, direction and width.
    pub port: Port,
    /// One net for each lane, low bit first.
    pub nets: Vec<NetId>,
}

/// The relays, constants and pins of a circuit, and the nets that join them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Netlist {
    net_count: u32,
    relays: Vec<Relay>,
    constants: Vec<Constant>,
    ports: Vec<PortNets>,
    groups: Vec<Signal>,
}

impl Netlist {
    /// Adds a net with nothing on it.
    pub fn add_net(&mut self) -> NetId {
        self.net_count += 1;
        NetId(self.net_count - 1)
    }

    /// Adds a relay.
    pub fn add_relay(&mut self, relay: Relay) -> RelayId {
        self.relays.push(relay);
        RelayId(self.relays.len() as u32 - 1)
    }

    /// Adds a constant 1.
    pub fn add_constant(&mut self, constant: Constant) {
        self.constants.push(constant);
    }

    /// Adds a pin.
    ///
    /// # Panics
    /// Unless there is one net for each lane of the port.
    pub fn add_port(&mut self, port: Port, nets: Vec<NetId>) {
        assert_eq!(nets.len(), port.width.lanes(), "port {port} needs a net for each lane");
        self.ports.push(PortNets { port, nets });
    }

    /// The same netlist, whose pins are read and set as these groups.
    #[must_use]
    pub fn with_groups(self, groups: &[Signal]) -> Self {
        Self { groups: groups.to_vec(), ..self }
    }

    /// The groups of pins that each stand for one number. They are those of its stage.
    pub fn groups(&self) -> &[Signal] {
        &self.groups
    }

    /// The numbers that it takes in, or those that it gives out.
    pub fn signals(&self, direction: Direction) -> Vec<Signal> {
        let ports = self.ports.iter().map(|it| &it.port);
        Signal::on(ports.filter(|port| port.direction == direction), &self.groups)
    }

    /// How many nets it has.
    pub fn net_count(&self) -> usize {
        self.net_count as usize
    }

    /// Every net, in order.
    pub fn net_ids(&self) -> impl Iterator<Item = NetId> + Clone + use<> {
        (0..self.net_count).map(NetId)
    }

    /// Every relay, in the order of their ids.
    pub fn relays(&self) -> &[Relay] {
        &self.relays
    }

    /// Every relay's id, in order.
    pub fn relay_ids(&self) -> impl Iterator<Item = RelayId> + Clone + use<> {
        (0..self.relays.len() as u32).map(RelayId)
    }

    /// Every constant 1.
    pub fn constants(&self) -> &[Constant] {
        &self.constants
    }

    /// Inputs and outputs, in the order of the board's pins.
    pub fn ports(&self) -> &[PortNets] {
        &self.ports
    }

    /// The input pins, in the order in which the engines take values.
    pub fn inputs(&self) -> impl Iterator<Item = &PortNets> + Clone {
        self.ports.iter().filter(|nets| nets.port.direction == Direction::Input)
    }

    /// The output pins, in the order in which the engines give values.
    pub fn outputs(&self) -> impl Iterator<Item = &PortNets> + Clone {
        self.ports.iter().filter(|nets| nets.port.direction == Direction::Output)
    }

    /// Everything that can drive a net, with that net. The input lanes come first, in order.
    pub fn drivers(&self) -> impl Iterator<Item = (Driver, NetId)> {
        let inputs =
            self.ports.iter().enumerate().filter(|(_, it)| it.port.direction == Direction::Input);
        let pins = inputs.flat_map(|(port, it)| {
            it.nets.iter().enumerate().map(move |(lane, &net)| (Driver::Input { port, lane }, net))
        });
        let constants = self.constants.iter().enumerate();
        let constants = constants.map(|(index, one)| (Driver::Constant(index), one.net));
        pins.chain(constants).chain(self.relay_ids().map(|id| (Driver::Relay(id), self[id].output)))
    }

    /// What a message would call a driver, and its cell unless it is a pin.
    pub fn name_driver(&self, driver: Driver) -> (String, Option<Cell>) {
        match driver {
            Driver::Input { port, lane } => match &self.ports[port].port {
                Port { name, width: Width::Bus, .. } => {
                    (format!("lane {lane} of input `{name}`"), None)
                }
                Port { name, .. } => (format!("input `{name}`"), None),
            },
            Driver::Constant(index) => ("a `1`".to_owned(), Some(self.constants[index].cell)),
            Driver::Relay(id) => (format!("a `{}`", self[id].kind.mark()), Some(self[id].cell)),
        }
    }

    /// For each net, whether the strong 0 of an input pin can get there. Any other net is 1 or Z.
    pub fn strong_nets(&self) -> Vec<bool> {
        let onward = self.relays.iter().map(|relay| (relay.input, relay.output));
        let onward = ByNet::new(self.net_count(), onward);
        let mut pending: Vec<NetId> = self.inputs().flat_map(|pin| &pin.nets).copied().collect();
        let mut is_strong = vec![false; self.net_count()];
        while let Some(net) = pending.pop() {
            if !std::mem::replace(&mut is_strong[net.index()], true) {
                pending.extend(&onward[net]);
            }
        }
        is_strong
    }

    /// The fanout of each net: those that may change a tick after it does, once for each terminal.
    pub fn fanout(&self) -> ByNet<NetId> {
        let reads = self.relays.iter().flat_map(|it| [(it.coil, it.output), (it.input, it.output)]);
        ByNet::new(self.net_count(), reads)
    }

    /// Every net, each after all that it depends on, by Kahn's algorithm. Returns `None` if the
    /// circuit has a feedback loop. Without one, a step ends in the same state whatever came before.
    pub fn topological_order(&self) -> Option<Vec<NetId>> {
        let fanout = self.fanout();
        let mut awaited = vec![0; self.net_count()];
        self.relays.iter().for_each(|relay| awaited[relay.output.index()] += 2);
        let mut order: Vec<NetId> =
            self.net_ids().filter(|net| awaited[net.index()] == 0).collect();
        for next in 0..self.net_count() {
            for &follower in &fanout[*order.get(next)?] {
                awaited[follower.index()] -= 1;
                order.extend((awaited[follower.index()] == 0).then_some(follower));
            }
        }
        Some(order)
    }

    /// The ticks that one step may take, counting the last, in which nothing changes.
    pub fn tick_limit(&self) -> u32 {
        2 * self.relays.len() as u32 + 32
    }
}

impl Index<RelayId> for Netlist {
    type Output = Relay;

    fn index(&self, id: RelayId) -> &Relay {
        &self.relays[id.index()]
    }
}
