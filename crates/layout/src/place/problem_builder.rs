//! Turns a circuit into a placement problem, by adding the splits that its buses need. A bus has a
//! *home* split, and one more for each that was asked for. A lane is then one net of the circuit,
//! but several *segments* on the board, which the bus joins.

use indexmap::IndexMap;
use relayc_board::{Direction, Part, Piece, Role, Side, Width};
use relayc_sim::{NetId, PortNets, Relay};
use relayc_stage::Stage;
use relayc_synth::{Circuit, ONE, Origin};
use rustc_hash::FxHashMap;

use super::footprint::Footprint;
use super::problem::{Connection, InstanceKind, NetIndex, PlacementProblem};

/// An index into the circuit's splits, or `None` for home.
type SplitId = Option<usize>;
/// The part of a net that is wired to one split, or all of a net that is no lane.
type Segment = (NetId, SplitId);

/// The splits that were asked for on one bus, and the ports that it is on, by index.
#[derive(Default)]
struct Bus {
    splits: Vec<usize>,
    ports: Vec<usize>,
    /// How many pins of boxes are on it, and whether any is an input.
    box_pins: usize,
    feeds_box: bool,
}

impl Bus {
    /// The home split, and then the others.
    fn all_splits(&self) -> impl Iterator<Item = SplitId> {
        std::iter::once(None).chain(self.splits.iter().copied().map(Some))
    }
}

/// A placement problem that is being made.
struct ProblemBuilder {
    problem: PlacementProblem,
    /// How many terminals and pins each segment has.
    ends: FxHashMap<Segment, u32>,
    /// The net to be routed for each segment.
    ids: FxHashMap<Segment, NetIndex>,
}

impl PlacementProblem {
    /// Makes the problem of placing a circuit. With no stage to say how they are used, outputs keep
    /// their strength: 0 does not become Z. `parts` are the boxes of its instances, if those are kept.
    pub(crate) fn new(circuit: &Circuit, parts: &[Part], stage: Option<&Stage>) -> Self {
        let mut circuit = circuit.clone();
        circuit.sweep();
        circuit.buffer_constant_outputs();
        let mut symmetric = circuit.symmetric_relays(stage.is_none());
        if !parts.is_empty() {
            let mut is_loose = circuit.empty_parts().into_iter();
            symmetric.retain(|_| is_loose.next() == Some(true));
        }
        let boxes = &circuit.part_pins()[..parts.len()];
        let (terminals, buses) = (segments(&circuit), buses(&circuit, boxes));
        let on_boxes = boxes.iter().flatten().filter(|it| it.port.width == Width::Single);
        let singles =
            circuit.ports().iter().enumerate().filter(|(_, it)| it.port.width == Width::Single);
        let singles: Vec<(usize, Segment)> =
            singles.map(|(pin, it)| (pin, (it.nets[0], None))).collect();
        let lanes = buses.iter().flat_map(|(lanes, bus)| {
            bus.all_splits().flat_map(|split| lanes.iter().map(move |&net| (net, split)))
        });
        let mut ends = FxHashMap::default();
        for segment in lanes
            .chain(on_boxes.map(|it| (it.nets[0], None)))
            .chain(terminals.concat())
            .chain(singles.iter().map(|it| it.1))
        {
            *ends.entry(segment).or_default() += 1;
        }

        let mut problem = Self::empty(circuit.ports().iter().map(|it| &it.port));
        (problem.circuit, problem.limit) =
            (circuit.clone(), stage.map_or(problem.limit, Stage::limit));
        let mut builder = ProblemBuilder { problem, ends, ids: FxHashMap::default() };
        for ((relay, segments), is_symmetric) in
            circuit.relays().iter().zip(terminals).zip(symmetric)
        {
            let connections = segments.map(|segment| match builder.net(segment) {
                Some(id) => Connection::Net(id),
                None if segment.0 == ONE => Connection::Supply,
                None => Connection::Idle,
            });
            builder.problem.add_instance(
                InstanceKind::Relay { kind: relay.kind, is_symmetric },
                connections.to_vec(),
                None,
            );
        }
        for (pin, segment) in singles {
            builder.net(segment).into_iter().for_each(|net| builder.problem.add_pin(pin, net));
        }
        let wires =
            buses.iter().map(|(&lanes, bus)| (lanes, builder.add_bus(lanes, bus))).collect();
        parts.iter().zip(boxes).for_each(|(part, pins)| builder.add_box(part, pins, &wires));
        builder.problem
    }
}

impl ProblemBuilder {
    /// Gives the net of a segment, which is added on first use. Gives `None` if there is nothing to
    /// route.
    fn net(&mut self, segment @ (net, _): Segment) -> Option<NetIndex> {
        (net > ONE && self.ends[&segment] > 1).then(|| {
            let known = self.ids.get(&segment).copied();
            let id = known.unwrap_or_else(|| {
                self.problem.add_net(self.problem.circuit.net_label(net), Width::Single)
            });
            self.ids.insert(segment, id);
            id
        })
    }

    /// Adds those of a bus's splits that are used, and the wire that joins them to its pins. Returns
    /// what a terminal of the bus has to meet.
    fn add_bus(&mut self, lanes: &[NetId], bus: &Bus) -> Connection {
        let splits = bus.all_splits().map(|split| -> Vec<Connection> {
            lanes
                .iter()
                .map(|&net| match self.net((net, split)) {
                    None if net == ONE && split.is_none() && bus.feeds_box => Connection::Supply,
                    wire => wire.map_or(Connection::Bare, Connection::Net),
                })
                .collect()
        });
        let splits: Vec<_> =
            splits.filter(|it| it.iter().any(|&lane| lane != Connection::Bare)).collect();
        let is_live = lanes.iter().any(|&net| net > ONE || net == ONE && bus.feeds_box);
        let own = (is_live && splits.len() + bus.ports.len() + bus.box_pins > 1).then(|| {
            let name = match bus.ports.first() {
                Some(&pin) => self.problem.pins[pin].port.name.clone(),
                None => format!("the bus of {}", self.problem.circuit.net_label(lanes[0])),
            };
            let net = self.problem.add_net(name, Width::Bus);
            bus.ports.iter().for_each(|&pin| self.problem.add_pin(pin, net));
            net
        });
        for mut connections in splits {
            connections.push(own.map_or(Connection::Bare, Connection::Net));
            self.problem.add_instance(InstanceKind::Split, connections, None);
        }
        own.map_or(Connection::Bare, Connection::Net)
    }

    /// Adds a box, given the nets on its pins and the wire of each bus.
    fn add_box(&mut self, part: &Part, pins: &[PortNets], buses: &FxHashMap<&[NetId], Connection>) {
        let footprint = Footprint::of(&Piece::Part(part.clone().into()));
        let connections = footprint.faces.iter().map(|&face| {
            let Some(Role::Pin(pin)) = footprint.piece.terminal(face).map(|it| it.role) else {
                unreachable!("a part's terminals are its pins");
            };
            match pins[pin as usize].nets[..] {
                [ONE] if pins[pin as usize].port.direction == Direction::Input => {
                    Connection::Supply
                }
                [net] => self.net((net, None)).map_or(Connection::Bare, Connection::Net),
                ref lanes => buses[lanes],
            }
        });
        let mut connections: Vec<Connection> = connections.collect();
        for (connection, &face) in
            connections.iter_mut().zip(&footprint.faces).filter(|it| *it.0 == Connection::Bare)
        {
            *connection = self
                .add_stub(footprint.piece.terminal(face).expect("it is a terminal's face").width);
        }
        self.problem.add_instance(InstanceKind::Box, connections, Some(footprint));
    }

    /// Adds a wire of one cell, which shows that a box's pin is meant to lead nowhere.
    fn add_stub(&mut self, width: Width) -> Connection {
        let net = Connection::Net(self.problem.add_net("an unused pin".to_owned(), width));
        let stub = Footprint::of(&Piece::Wire { width, sides: [Side::West].into_iter().collect() });
        self.problem.add_instance(InstanceKind::Box, vec![net], Some(stub));
        net
    }
}

/// Groups a circuit's bus ports and splits, and the bus pins of its boxes, by their lanes.
fn buses<'a>(circuit: &'a Circuit, boxes: &'a [Vec<PortNets>]) -> IndexMap<&'a [NetId], Bus> {
    let mut buses = IndexMap::<&[NetId], Bus>::new();
    for (pin, PortNets { port, nets: lanes }) in circuit.ports().iter().enumerate() {
        if port.width == Width::Bus {
            buses.entry(lanes).or_default().ports.push(pin);
        }
    }
    for (split, lanes) in circuit.splits().iter().enumerate() {
        buses.entry(lanes).or_default().splits.push(split);
    }
    for pin in boxes.iter().flatten().filter(|it| it.port.width == Width::Bus) {
        let bus = buses.entry(&pin.nets).or_default();
        bus.box_pins += 1;
        bus.feeds_box |= pin.port.direction == Direction::Input;
    }
    buses
}

/// Finds the segment that each terminal of each relay is on.
fn segments(circuit: &Circuit) -> Vec<[Segment; 3]> {
    let mut splits = vec![Vec::new(); circuit.net_count()];
    for (split, lanes) in circuit.splits().iter().enumerate() {
        lanes.iter().for_each(|net| splits[net.index()].push(split));
    }
    let of = |(relay, origin): (&Relay, Origin)| {
        let before = if let Origin::Text(it) = origin { it.splits_before } else { 0 };
        relay.nets().map(|net| {
            let own = &splits[net.index()];
            (net, own[..own.partition_point(|&split| split < before)].last().copied())
        })
    };
    circuit.relays().iter().zip(circuit.origins()).map(of).collect()
}
