//! The input of the placer: the relays and splits that have to go on the board, their nets, and the
//! pins.

use relayc_board::{BUS_LANES, Board, Face, MAX_SIDE, Port, Rect, RelayKind, Side, Size, Width};

use super::footprint::Footprint;
use super::pose::Pose;
use crate::Circuit;

/// An index into [`PlacementProblem::instances`].
pub(super) type InstanceId = usize;
/// An index into [`PlacementProblem::nets`].
pub(super) type NetIndex = usize;

/// The number of a relay's coil among its terminals, which are coil, `in` and `out`.
pub(super) const COIL: usize = 0;
/// The number of a relay's `in`.
pub(super) const IN: usize = 1;
/// The number of a split's bus, which comes after its lanes.
pub(super) const BUS: usize = BUS_LANES;

/// Which piece an instance is. A symmetric relay may have its coil and `in` swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InstanceKind {
    Relay {
        kind: RelayKind,
        is_symmetric: bool,
    },
    Split,
    /// Any piece that has a [`Footprint`].
    Box,
}

/// What a terminal has to meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Connection {
    /// The other terminals and pins of a net.
    Net(NetIndex),
    /// A `1`.
    Supply,
    /// The coil of a diode, which may meet a `1` or another of its kind.
    Idle,
    /// A lane that has to meet nothing.
    Bare,
}

/// A relay, a split or a box to be placed, with what each of its terminals connects to.
#[derive(Clone, Debug)]
pub(super) struct Instance {
    pub kind: InstanceKind,
    pub terminals: Vec<Connection>,
    pub footprint: Option<Box<Footprint>>,
}

impl Instance {
    /// Its size before it is turned.
    pub(super) fn size(&self) -> Size {
        let length = if self.kind == InstanceKind::Split { BUS_LANES as u32 } else { 1 };
        self.footprint.as_ref().map_or(Size::new(1, length), |it| it.size)
    }

    pub(super) fn is_relay(&self) -> bool {
        matches!(self.kind, InstanceKind::Relay { .. })
    }

    /// The nets on its terminals.
    pub(super) fn nets(&self) -> impl Iterator<Item = NetIndex> {
        self.terminals.iter().filter_map(|connection| match connection {
            &Connection::Net(net) => Some(net),
            _ => None,
        })
    }
}

/// A wire to be routed, which is a single lane or a whole bus.
#[derive(Clone, Debug)]
pub(super) struct ProblemNet {
    pub name: String,
    pub width: Width,
    /// The terminals that it joins, each as an instance and a number.
    pub terminals: Vec<(InstanceId, usize)>,
    /// The pins that it joins, as indexes into the ports.
    pub pins: Vec<usize>,
}

/// The side that a pin is held to, and the pins that come before and after it there.
#[derive(Clone, Copy, Debug)]
pub(super) struct PinConstraint {
    pub side: Side,
    pub neighbours: [Option<usize>; 2],
}

/// A pin to be put on the border.
#[derive(Clone, Debug)]
pub(super) struct ProblemPin {
    pub port: Port,
    /// Its net and its place among that net's pins, unless it reaches nothing.
    pub net: Option<(NetIndex, usize)>,
    pub constraint: Option<PinConstraint>,
}

/// Everything that has to go on a board, and the limits on where.
#[derive(Clone, Debug)]
pub(crate) struct PlacementProblem {
    pub(super) circuit: Circuit,
    /// The relays in the circuit's order, then the splits, and then any boxes. A problem that was
    /// read from a board has no circuit, and has them in any order.
    pub(super) instances: Vec<Instance>,
    pub(super) nets: Vec<ProblemNet>,
    pub(super) pins: Vec<ProblemPin>,
    /// The faces of the pins, if their sides and order are to be kept.
    pub(super) kept_faces: Option<Vec<Option<Face>>>,
    /// The largest size that the board may have.
    pub(super) limit: Size,
    /// The cells and the pose of each instance, if it was read from a board.
    pub(super) drawn: Option<Vec<(Rect, Pose)>>,
    /// Whether instances move only when a line is put in or taken out.
    pub(super) is_frozen: bool,
}

impl PlacementProblem {
    /// A problem with these pins, and nothing to place yet.
    pub(super) fn empty<'a>(ports: impl Iterator<Item = &'a Port>) -> Self {
        Self {
            circuit: Circuit::default(),
            instances: Vec::new(),
            nets: Vec::new(),
            pins: ports
                .map(|port| ProblemPin { port: port.clone(), net: None, constraint: None })
                .collect(),
            kept_faces: None,
            limit: Size::new(MAX_SIDE, MAX_SIDE),
            drawn: None,
            is_frozen: false,
        }
    }

    /// Holds each pin to the side and the order that it has on a board.
    pub(crate) fn keep_pins(&mut self, board: &Board) {
        self.keep_faces(board.pins().iter().map(|pin| pin.face).collect());
    }

    /// Holds each pin that is given a face to that side, and to its order there.
    pub(super) fn keep_faces(&mut self, faces: Vec<Option<Face>>) {
        for side in Side::ALL {
            let is_here = |&pin: &usize| faces[pin].is_some_and(|face| face.side == side);
            let mut row: Vec<usize> = (0..faces.len()).filter(is_here).collect();
            row.sort_by_key(|&pin| faces[pin]);
            for (place, &pin) in row.iter().enumerate() {
                let is_linked = |pin: &&usize| self.pins[**pin].net.is_some();
                let before = row[..place].iter().rfind(is_linked).copied();
                let after = row[place + 1..].iter().find(is_linked).copied();
                self.pins[pin].constraint =
                    Some(PinConstraint { side, neighbours: [before, after] });
            }
        }
        self.kept_faces = Some(faces);
    }

    /// Whether a board of this size is within the limit, or can be turned to be.
    pub(super) fn admits(&self, size: Size) -> bool {
        size.fits_in(self.limit)
            || self.kept_faces.is_none() && size.transposed().fits_in(self.limit)
    }

    /// The pin of a split's bus, unless that goes to another split too.
    pub(super) fn own_pin(&self, split: &Instance) -> Option<usize> {
        let Connection::Net(bus) = split.terminals[BUS] else { return None };
        self.nets[bus].pins.first().copied().filter(|_| self.nets[bus].terminals.len() == 1)
    }

    /// The lanes of a split that lead to a relay.
    pub(super) fn busy_lanes(&self, instance: &Instance) -> impl Iterator<Item = usize> {
        let is_relay = |&(id, _): &(InstanceId, usize)| self.instances[id].is_relay();
        let lanes = if instance.kind == InstanceKind::Split { 0..BUS } else { 0..0 };
        lanes.filter(move |&lane| match instance.terminals[lane] {
            Connection::Net(net) => self.nets[net].terminals.iter().any(is_relay),
            _ => false,
        })
    }

    /// How many cells its relays and splits take.
    pub(crate) fn solid_area(&self) -> u64 {
        self.instances.iter().map(|instance| instance.size().area()).sum()
    }

    /// How hard it is, counted in relays. A box counts for more the more terminals it has.
    pub(super) fn weight(&self) -> usize {
        let weight =
            |it: &Instance| if it.footprint.is_some() { it.nets().count().max(1) } else { 1 };
        self.instances.iter().map(weight).sum()
    }

    /// Whether it needs a floorplan, since the global placer knows only a circuit's relays and
    /// splits.
    pub(super) fn has_boxes(&self) -> bool {
        self.drawn.is_some() || self.instances.iter().any(|it| it.footprint.is_some())
    }

    /// Adds a net with nothing on it.
    pub(super) fn add_net(&mut self, name: String, width: Width) -> NetIndex {
        self.nets.push(ProblemNet { name, width, terminals: Vec::new(), pins: Vec::new() });
        self.nets.len() - 1
    }

    /// Puts a pin on a net.
    pub(super) fn add_pin(&mut self, pin: usize, net: NetIndex) {
        self.pins[pin].net = Some((net, self.nets[net].pins.len()));
        self.nets[net].pins.push(pin);
    }

    /// Adds an instance, and puts its terminals on their nets.
    pub(super) fn add_instance(
        &mut self,
        kind: InstanceKind,
        terminals: Vec<Connection>,
        footprint: Option<Footprint>,
    ) {
        for (terminal, &connection) in terminals.iter().enumerate() {
            if let Connection::Net(net) = connection {
                self.nets[net].terminals.push((self.instances.len(), terminal));
            }
        }
        self.instances.push(Instance { kind, terminals, footprint: footprint.map(Box::new) });
    }
}
