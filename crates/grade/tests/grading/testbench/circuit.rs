//! Builds netlists out of selectors, which cannot short. A bus is a list of nets, low bit first.

use std::collections::HashMap;

use relayc_board::{Cell, Direction, Port, RelayKind};
use relayc_sim::{Constant, NetId, Netlist, Relay};
use relayc_stage::Stage;

pub(crate) type Bus = Vec<NetId>;

pub(crate) struct Circuit {
    netlist: Netlist,
    output_ports: Vec<Port>,
    inputs: HashMap<String, Bus>,
    pub relays: Vec<Relay>,
    pub outputs: Vec<Bus>,
    pub one: NetId,
    /// Nothing drives it, so it reads as 0.
    pub nothing: NetId,
}

impl Circuit {
    pub(crate) fn new(stage: &Stage) -> Self {
        let mut netlist = Netlist::default();
        let (one, nothing) = (netlist.add_net(), netlist.add_net());
        netlist.add_constant(Constant { net: one, cell: Cell::default() });
        let (input_ports, output_ports): (Vec<Port>, Vec<Port>) =
            stage.ports().iter().cloned().partition(|port| port.direction == Direction::Input);
        let mut inputs = HashMap::new();
        for port in input_ports {
            let nets: Bus = (0..port.width.lanes()).map(|_| netlist.add_net()).collect();
            inputs.insert(port.name.clone(), nets.clone());
            netlist.add_port(port, nets);
        }
        let (relays, outputs) = (Vec::new(), Vec::new());
        Self { netlist, output_ports, inputs, relays, outputs, one, nothing }
    }

    pub(crate) fn netlist(&self) -> Netlist {
        let mut netlist = self.netlist.clone();
        for &relay in &self.relays {
            netlist.add_relay(relay);
        }
        for (port, nets) in self.output_ports.iter().zip(&self.outputs) {
            netlist.add_port(port.clone(), nets.clone());
        }
        netlist
    }

    pub(crate) fn bus(&self, name: &str) -> Bus {
        self.inputs[name].clone()
    }

    pub(crate) fn pin(&self, name: &str) -> NetId {
        self.inputs[name][0]
    }

    pub(crate) fn net(&mut self) -> NetId {
        self.netlist.add_net()
    }

    pub(crate) fn nets(&mut self, count: usize) -> Bus {
        (0..count).map(|_| self.net()).collect()
    }

    pub(crate) fn relay(&mut self, kind: RelayKind, coil: NetId, input: NetId, output: NetId) {
        if input != self.nothing {
            self.relays.push(Relay { kind, coil, input, output, cell: Cell::default() });
        }
    }

    /// With a latch that is never set, so that nothing can count on its having no loop.
    pub(crate) fn looped(mut self) -> Self {
        let latch = self.net();
        self.relay(RelayKind::DefaultOff, latch, self.one, latch);
        self
    }

    pub(crate) fn select_into(&mut self, by: NetId, at_0: NetId, at_1: NetId, output: NetId) {
        self.relay(RelayKind::DefaultOn, by, at_0, output);
        self.relay(RelayKind::DefaultOff, by, at_1, output);
    }

    pub(crate) fn select(&mut self, by: NetId, at_0: NetId, at_1: NetId) -> NetId {
        let output = self.net();
        self.select_into(by, at_0, at_1, output);
        output
    }

    pub(crate) fn not(&mut self, a: NetId) -> NetId {
        self.select(a, self.one, self.nothing)
    }

    pub(crate) fn and(&mut self, a: NetId, b: NetId) -> NetId {
        self.select(a, self.nothing, b)
    }

    pub(crate) fn or(&mut self, a: NetId, b: NetId) -> NetId {
        self.select(a, b, self.one)
    }

    pub(crate) fn xor(&mut self, a: NetId, b: NetId) -> NetId {
        let not_b = self.not(b);
        self.select(a, b, not_b)
    }

    pub(crate) fn equals(&mut self, bus: &[NetId], value: u32) -> NetId {
        bus.iter().enumerate().fold(self.one, |so_far, (at, &lane)| match value >> at & 1 {
            0 => self.select(lane, so_far, self.nothing),
            _ => self.select(lane, self.nothing, so_far),
        })
    }

    pub(crate) fn select_bus(&mut self, by: NetId, at_0: &[NetId], at_1: &[NetId]) -> Bus {
        at_0.iter().zip(at_1).map(|(&a, &b)| self.select(by, a, b)).collect()
    }

    /// `by` is the high bit of the choice, then the low one.
    pub(crate) fn select_of_four(&mut self, by: [NetId; 2], buses: [&[NetId]; 4]) -> Bus {
        let low = self.select_bus(by[1], buses[0], buses[1]);
        let high = self.select_bus(by[1], buses[2], buses[3]);
        self.select_bus(by[0], &low, &high)
    }

    pub(crate) fn add(&mut self, a: &[NetId], b: &[NetId], mut carry: NetId) -> (Bus, NetId) {
        let sum = a.iter().zip(b).map(|(&a, &b)| {
            let differ = self.xor(a, b);
            let sum = self.xor(differ, carry);
            carry = self.select(differ, a, carry);
            sum
        });
        (sum.collect(), carry)
    }

    pub(crate) fn increment(&mut self, bus: &[NetId]) -> Bus {
        let mut carry = self.one;
        let sum = bus.iter().map(|&lane| {
            let sum = self.xor(lane, carry);
            carry = self.and(lane, carry);
            sum
        });
        sum.collect()
    }

    /// Drives `stored` from a master and a slave latch for each lane.
    pub(crate) fn register(
        &mut self,
        stored: &[NetId],
        next: &[NetId],
        enable: NetId,
        clock: NetId,
    ) {
        for (&slave, &next) in stored.iter().zip(next) {
            let (offered, master) = (self.select(enable, slave, next), self.net());
            self.select_into(clock, offered, master, master);
            self.select_into(clock, slave, master, slave);
        }
    }
}
