//! Mutates a board. A mutant may still be right, and the oracle decides that.

use relayc_board::RelayKind::{self, DefaultOff, DefaultOn};
use relayc_board::{Cell, Direction};
use relayc_grade::Rng;
use relayc_sim::{Constant, NetId, Netlist, PortNets, Relay};
use relayc_synth::{ONE, OPEN};

struct Mutator<'a> {
    rng: &'a mut Rng,
    net_count: u32,
    relays: Vec<Relay>,
    ports: Vec<PortNets>,
    input_nets: Vec<NetId>,
    /// The inputs that clock a register, or all inputs if there is none.
    clock_nets: &'a [NetId],
}

/// Mutates a netlist that came from a `Circuit`. `clock_names` are the stage's clocks.
pub(crate) fn mutate_board(rng: &mut Rng, board: &Netlist, clock_names: &[&str]) -> Netlist {
    let is_clock =
        |pin: &&PortNets| clock_names.is_empty() || clock_names.contains(&&*pin.port.name);
    let mut mutator = Mutator {
        rng,
        net_count: board.net_count() as u32,
        relays: board.relays().to_vec(),
        ports: board.ports().to_vec(),
        input_nets: board.inputs().flat_map(|pin| pin.nets.clone()).collect(),
        clock_nets: &Vec::from_iter(
            board.inputs().filter(is_clock).flat_map(|pin| pin.nets.clone()),
        ),
    };
    if mutator.rng.chance(128) && !mutator.relays.is_empty() {
        mutator.edit_relay();
    } else {
        let trigger = mutator.add_trigger();
        mutator.add_effect(trigger);
    }

    let mut mutant = Netlist::default();
    (0..mutator.net_count).for_each(|_| _ = mutant.add_net());
    mutant.add_constant(Constant { net: ONE, cell: Cell::new(0, 0) });
    mutator.relays.into_iter().for_each(|relay| _ = mutant.add_relay(relay));
    mutator.ports.into_iter().for_each(|pin| mutant.add_port(pin.port, pin.nets));
    mutant
}

impl Mutator<'_> {
    fn add_net(&mut self) -> NetId {
        self.net_count += 1;
        NetId::new(self.net_count - 1)
    }

    fn add_relay(&mut self, kind: RelayKind, input: NetId, coil: NetId, output: NetId) {
        self.relays.push(Relay { kind, coil, input, output, cell: Cell::new(0, 0) });
    }

    /// Adds a relay that drives a new net, and returns that net.
    fn add_gate(&mut self, kind: RelayKind, input: NetId, coil: NetId) -> NetId {
        let output = self.add_net();
        self.add_relay(kind, input, coil, output);
        output
    }

    fn add_delay(&mut self, net: NetId, tick_count: u32) -> NetId {
        (0..tick_count).fold(net, |net, _| self.add_gate(DefaultOn, net, OPEN))
    }

    /// Returns a net that stays 1 once `input` has been 1 while a relay of `kind` on `coil` was closed.
    fn add_sticky_bit(&mut self, kind: RelayKind, input: NetId, coil: NetId) -> NetId {
        let set = self.add_gate(kind, input, coil);
        let stored = self.add_gate(DefaultOff, ONE, set);
        self.add_relay(DefaultOff, ONE, stored, stored);
        stored
    }

    /// Returns a net that is 1 for one tick as `net` rises, or as it falls.
    fn add_edge_detector(&mut self, net: NetId, is_rising: bool) -> NetId {
        let delayed = self.add_delay(net, 1);
        if is_rising {
            self.add_gate(DefaultOn, net, delayed)
        } else {
            self.add_gate(DefaultOn, delayed, net)
        }
    }

    fn pick_kind(&mut self) -> RelayKind {
        self.rng.pick(&[DefaultOn, DefaultOff])
    }

    fn pick_net(&mut self) -> NetId {
        if self.relays.is_empty() || self.rng.chance(50) {
            return self.rng.pick(&self.input_nets);
        }
        let nets = self.rng.pick(&self.relays).nets();
        self.rng.pick(&nets)
    }

    fn edit_relay(&mut self) {
        let (index, net) = (self.rng.index(self.relays.len()), self.pick_net());
        let Relay { kind, coil, input, output, .. } = self.relays[index];
        let tick_count = 1 + self.rng.below(3);
        match self.rng.below(12) {
            0 => self.relays[index].coil = net,
            1 => self.relays[index].input = net,
            2 => self.relays[index].output = net,
            3 => _ = self.relays.remove(index),
            4 => self.relays[index].kind = if kind == DefaultOn { DefaultOff } else { DefaultOn },
            5 => (self.relays[index].coil, self.relays[index].input) = (input, coil),
            6 => {
                let (kind, source) = (self.pick_kind(), self.pick_net());
                let source = self.rng.pick(&[ONE, source]);
                self.add_relay(kind, source, net, output);
            }
            7..10 => self.relays[index].coil = self.add_delay(coil, tick_count),
            10 => self.relays[index].input = self.add_delay(input, tick_count),
            _ => {
                let delayed = self.add_delay(coil, tick_count);
                self.add_relay(kind, input, delayed, output);
            }
        }
    }

    /// Returns a net that is 1 only after some rare event.
    fn add_trigger(&mut self) -> NetId {
        let (clock, data) = (self.rng.pick(self.clock_nets), self.rng.pick(&self.input_nets));
        let [left, right] = match self.rng.below(8) {
            // Two inputs change in the same step.
            0..5 => {
                let other = self.input_nets.iter().copied().find(|&net| net != clock);
                let data = if data == clock { other.unwrap_or(data) } else { data };
                [clock, data].map(|net| {
                    let is_rising = self.rng.chance(128);
                    self.add_edge_detector(net, is_rising)
                })
            }
            5 => [self.pick_net(), self.pick_net()],
            // A unary counter of the clock's edges.
            _ => {
                let kinds = [DefaultOff, DefaultOn].into_iter().cycle().take(2 + self.rng.index(9));
                [kinds.fold(ONE, |count, kind| self.add_sticky_bit(kind, count, clock)), data]
            }
        };
        match self.rng.chance(160) {
            true => self.add_sticky_bit(DefaultOff, left, right),
            false => self.add_gate(DefaultOff, left, right),
        }
    }

    /// Makes the board misbehave when `trigger` is 1.
    fn add_effect(&mut self, trigger: NetId) {
        match self.rng.below(16) {
            0..5 => {
                let pulse = self.add_edge_detector(trigger, true);
                self.override_output(pulse);
            }
            5 => {
                let net = self.pick_net();
                self.add_relay(DefaultOff, ONE, trigger, net);
            }
            6 | 7 => {
                let (shorted, input) =
                    (self.add_gate(DefaultOff, ONE, trigger), self.rng.pick(&self.input_nets));
                self.add_relay(DefaultOn, input, OPEN, shorted);
            }
            // A proof unrolls such a step up to the limit of ticks, which is slow.
            8 if self.rng.chance(80) => self.add_slow_circuit(trigger),
            8 | 9 => _ = self.add_ring(trigger, 1),
            _ => self.override_output(trigger),
        }
    }

    /// Forces one output lane to 0 or to 1 while `condition` is 1.
    fn override_output(&mut self, condition: NetId) {
        let first_output = self.ports.partition_point(|pin| pin.port.direction == Direction::Input);
        let port = first_output + self.rng.index(self.ports.len() - first_output);
        let lane = self.rng.index(self.ports[port].nets.len());
        let original = self.ports[port].nets[lane];
        self.ports[port].nets[lane] = if self.rng.chance(128) {
            self.add_gate(DefaultOn, original, condition)
        } else {
            let output = self.add_gate(DefaultOff, ONE, original);
            self.add_relay(DefaultOff, ONE, condition, output);
            output
        };
    }

    /// Returns a net that oscillates with a period of `2 * length` ticks while `enable` is 1.
    fn add_ring(&mut self, enable: NetId, length: u32) -> NetId {
        let head = self.add_net();
        let tail = self.add_delay(head, length - 1);
        self.add_relay(DefaultOn, enable, tail, head);
        head
    }

    /// Adds two oscillators that run until their edges coincide, which takes about the limit of ticks.
    fn add_slow_circuit(&mut self, trigger: NetId) {
        let (enable, length) = (self.add_net(), 8 + self.rng.below(8));
        let rings = [length, length + 1].map(|length| self.add_ring(enable, length));
        let [left, right] = rings.map(|ring| self.add_edge_detector(ring, false));
        let is_finished = self.add_sticky_bit(DefaultOff, left, right);
        self.add_relay(DefaultOn, trigger, is_finished, enable);
    }
}
