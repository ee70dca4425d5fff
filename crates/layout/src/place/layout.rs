//! The state that is annealed: a pose for each instance, and a route for each net. Instances never
//! overlap, but wires may run over each other and through instances. With no such conflict, a
//! layout is *legal* and can be drawn.

use relayc_board::{Side, Size};
use relayc_grade::{Cancel, Never, Rng};

use super::pose::{Pose, Position, step};
use super::problem::{Connection, InstanceId, NetIndex, PlacementProblem};
use crate::router::{Bounds, Exit, Layer, Node, NodeIndexer, Router, RoutingGrid, Tap, Wire};

/// What a conflict costs at first, in tracks.
pub(super) const BASE_WEIGHT: u16 = 14;

/// Makes a routing grid with nothing on it and no history.
pub(super) fn empty_grid(size: Size) -> RoutingGrid {
    RoutingGrid::new(size, BASE_WEIGHT)
}

/// The wire of one net, and where it leaves the board.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    pub wire: Wire,
    /// The exit of each of the net's pins.
    pub exits: Vec<Exit>,
}

/// A placement and routing of a problem, on a board of one size.
#[derive(Clone, Debug)]
pub(super) struct Layout<'a> {
    pub problem: &'a PlacementProblem,
    pub grid: RoutingGrid,
    /// The pose of each instance.
    pub poses: Vec<Pose>,
    /// The route of each net.
    pub routes: Vec<Route>,
    /// The instance on each node.
    occupants: Vec<Option<u32>>,
    /// The nets whose wires are on each node.
    passing: Vec<Vec<u32>>,
}

impl<'a> Layout<'a> {
    /// Places the instances and routes every net. The poses lie on the board and apart. The routes
    /// are a start, and may be anything that has no loop: what is wrong with them is ripped up and
    /// rerouted.
    pub(super) fn new(
        problem: &'a PlacementProblem,
        grid: RoutingGrid,
        poses: Vec<Pose>,
        routes: Vec<Route>,
        router: &mut Router,
        rng: &mut Rng,
    ) -> Self {
        let mut layout = Self { routes, ..Self::unrouted(problem, grid, poses) };
        layout.route_all(router, rng, &Never);
        layout
    }

    /// Places the instances, for [`Self::route_all`] to finish.
    pub(super) fn unrouted(
        problem: &'a PlacementProblem,
        grid: RoutingGrid,
        poses: Vec<Pose>,
    ) -> Self {
        let (occupants, passing) =
            (vec![None; grid.indexer.nodes()], vec![Vec::new(); grid.indexer.nodes()]);
        let mut layout = Self { problem, grid, poses, routes: Vec::new(), occupants, passing };
        for instance in 0..problem.instances.len() {
            layout.set_occupant(instance, true);
            layout.set_claims(instance, true);
        }
        layout
    }

    /// Completes the route of every net of a new layout. `None` if it is cancelled first.
    pub(super) fn route_all(
        &mut self,
        router: &mut Router,
        rng: &mut Rng,
        cancel: &dyn Cancel,
    ) -> Option<()> {
        self.routes.resize_with(self.problem.nets.len(), Route::default);
        let mut taps = Vec::new();
        for (id, net) in self.problem.nets.iter().enumerate() {
            let route = &mut self.routes[id];
            route.exits.resize(net.pins.len(), Exit::default());
            for wire_cell in &route.wire {
                crate::router::Shape::default().change_to(
                    wire_cell.shape,
                    wire_cell.node,
                    &mut self.grid,
                );
            }
            self.rip(id, router, &mut taps, |_| false);
        }
        for net in 0..self.problem.nets.len() {
            (!cancel.is_cancelled()).then_some(())?;
            self.reroute(net, router, i64::MAX, rng);
            self.set_passing(net, None);
            self.grid.commit();
        }
        Some(())
    }

    /// The numbering of the grid's nodes.
    pub(super) fn indexer(&self) -> NodeIndexer {
        self.grid.indexer
    }

    /// The size of the board.
    pub(super) fn size(&self) -> Size {
        self.grid.indexer.size
    }

    /// How many things keep it from being legal: resources claimed twice, and pins out of order.
    pub(super) fn conflicts(&self) -> u32 {
        self.grid.totals.conflicts + self.misordered_pins()
    }

    /// The instance in a cell.
    pub(super) fn occupant(&self, node: Node) -> Option<InstanceId> {
        self.occupants[node.index()].map(|instance| instance as usize)
    }

    /// The nets whose wires are in a cell.
    pub(super) fn passing(&self, node: Node) -> impl Iterator<Item = NetIndex> {
        self.passing[node.index()].iter().map(|&net| net as usize)
    }

    /// The cells that hold a conflict.
    pub(super) fn congested(&self) -> impl Iterator<Item = Node> {
        let nodes = self.size().cells().map(|cell| self.indexer().node(cell));
        nodes.filter(|&node| self.is_congested(node))
    }

    /// Whether a cell holds a conflict.
    pub(super) fn is_congested(&self, node: Node) -> bool {
        Layer::SOLID.iter().any(|&layer| self.grid.load(node.on(layer)) > 1)
    }

    /// The names of the nets that are in conflict, or else of the longest.
    pub(super) fn congested_nets(&self) -> Vec<String> {
        let at = |node| {
            let own =
                self.occupant(node).into_iter().flat_map(|it| self.problem.instances[it].nets());
            self.passing(node).chain(own)
        };
        let mut nets: Vec<NetIndex> = self.congested().flat_map(at).collect();
        if nets.is_empty() {
            nets.extend(0..self.routes.len());
        }
        nets.sort_by_key(|&net| (std::cmp::Reverse(self.routes[net].wire.len()), net));
        nets.dedup();
        nets.into_iter().map(|net| self.problem.nets[net].name.clone()).collect()
    }

    /// The cell and the side of an instance's terminal.
    pub(super) fn terminal(&self, (instance, terminal): (InstanceId, usize)) -> (Position, Side) {
        self.poses[instance].terminal(&self.problem.instances[instance], terminal)
    }

    /// Where a pin is, if it reaches anything.
    pub(super) fn pin(&self, pin: usize) -> Option<Tap> {
        let (net, place) = self.problem.pins[pin].net?;
        self.routes[net].exits[place].tap
    }

    /// How many pins that are held in order are not.
    pub(super) fn misordered_pins(&self) -> u32 {
        if self.problem.kept_faces.is_none() {
            return 0;
        }
        let is_misordered = |&pin: &usize| {
            let Some((constraint, tap)) = self.problem.pins[pin].constraint.zip(self.pin(pin))
            else {
                return false;
            };
            let next = constraint.neighbours[1].and_then(|next| self.pin(next));
            tap.side != constraint.side || next.is_some_and(|next| next.node <= tap.node)
        };
        (0..self.problem.pins.len()).filter(is_misordered).count() as u32
    }

    /// Records that an instance is in its cells, or has left them.
    pub(super) fn set_occupant(&mut self, instance: InstanceId, is_there: bool) {
        for at in self.poses[instance].cells(&self.problem.instances[instance]) {
            let node = self.indexer().at(at).expect("an instance lies on the board");
            self.occupants[node.index()] = is_there.then_some(instance as u32);
        }
    }

    /// Claims or releases an instance's cells, and those of the `1`s that it needs.
    pub(super) fn set_claims(&mut self, id: InstanceId, is_claimed: bool) {
        let (instance, pose, indexer) =
            (&self.problem.instances[id], self.poses[id], self.indexer());
        for node in pose.cells(instance).filter_map(|at| indexer.at(at)) {
            Layer::SOLID.into_iter().for_each(|layer| self.grid.set(node.on(layer), is_claimed));
        }
        for (terminal, &connection) in instance.terminals.iter().enumerate() {
            let (at, side) = pose.terminal(instance, terminal);
            match (connection, indexer.at(step(at, side, 1))) {
                (Connection::Supply, Some(node)) => self.grid.set_supply(node, is_claimed),
                (Connection::Bare, Some(node)) => self.grid.set(node.on(Layer::Ground), is_claimed),
                (Connection::Net(net), None) if self.may_face_out(net, side) => {}
                // It cannot be reached, which counts as a conflict in the instance's own cell.
                (Connection::Supply | Connection::Net(_), None) => {
                    let node = indexer.at(at).expect("an instance lies on the board");
                    Layer::SOLID
                        .into_iter()
                        .for_each(|layer| self.grid.set(node.on(layer), is_claimed));
                }
                (Connection::Net(_) | Connection::Idle | Connection::Bare, _) => {}
            }
        }
    }

    /// Whether a terminal of this net needs nothing but a pin, and may have it on this side.
    pub(super) fn may_face_out(&self, net: NetIndex, side: Side) -> bool {
        let net = &self.problem.nets[net];
        let [pin] = net.pins[..] else { return false };
        net.terminals.len() == 1
            && self.problem.pins[pin].constraint.is_none_or(|it| it.side == side)
    }

    /// The two instances of a net whose only terminals meet with no wire between.
    pub(super) fn abutting(&self, net: NetIndex) -> Option<[InstanceId; 2]> {
        let net = &self.problem.nets[net];
        let (&[a, b], []) = (&net.terminals[..], &net.pins[..]) else { return None };
        let (at, side) = self.terminal(a);
        (self.terminal(b) == (step(at, side, 1), side.opposite())).then_some([a.0, b.0])
    }

    /// Brings a net's taps up to date, as [`Router::rip`] does.
    pub(super) fn rip(
        &mut self,
        net: NetIndex,
        router: &mut Router,
        taps: &mut Vec<Tap>,
        is_cut: impl Fn(Node) -> bool,
    ) -> u32 {
        let (indexer, mut direct) = (self.indexer(), None);
        taps.clear();
        if self.abutting(net).is_none() {
            for &terminal in &self.problem.nets[net].terminals {
                let (at, side) = self.terminal(terminal);
                match indexer.at(step(at, side, 1)) {
                    Some(node) => taps.push(Tap { node, side: side.opposite() }),
                    None if self.may_face_out(net, side) => {
                        direct = indexer.at(at).map(|node| Tap { node, side });
                    }
                    None => {}
                }
            }
        }
        let Route { wire, exits } = &mut self.routes[net];
        if wire.is_empty() || direct.is_some() {
            exits.iter_mut().for_each(|exit| exit.tap = None);
        }
        let least = router.rip(&mut self.grid, wire, taps, exits, is_cut);
        if direct.is_some() {
            exits[0].tap = direct;
        }
        least
    }

    /// Completes a net's route, as [`Router::reroute`] does, with its pins kept in order.
    pub(super) fn reroute(
        &mut self,
        net: NetIndex,
        router: &mut Router,
        limit: i64,
        rng: &mut Rng,
    ) -> bool {
        if self.problem.kept_faces.is_some() {
            for (place, &pin) in self.problem.nets[net].pins.iter().enumerate() {
                self.routes[net].exits[place].gate = self.gate(pin);
            }
        }
        let Route { wire, exits } = &mut self.routes[net];
        router.reroute(&mut self.grid, wire, exits, limit, rng)
    }

    /// The stretch of its side that lies between a pin's neighbours, or else all of that side.
    fn gate(&self, pin: usize) -> Option<(Side, Bounds)> {
        let constraint = self.problem.pins[pin].constraint?;
        let along = usize::from(constraint.side.is_across());
        let mut whole = Bounds::of(self.size());
        match constraint.side {
            Side::North | Side::West => whole.high[1 - along] = 0,
            Side::South | Side::East => whole.low[1 - along] = whole.high[1 - along],
        }
        let [before, after] = constraint
            .neighbours
            .map(|pin| Some(self.indexer().position(self.pin(pin?)?.node)[along]));
        let mut between = whole;
        between.low[along] = before.map_or(0, |at| at + 1);
        between.high[along] = after.map_or(whole.high[along], |at| at - 1);
        Some((
            constraint.side,
            if between.low[along] <= between.high[along] { between } else { whole },
        ))
    }

    /// Records that a net has its present wire, in place of an old one.
    pub(super) fn set_passing(&mut self, net: NetIndex, old: Option<&Wire>) {
        for wire_cell in old.into_iter().flatten() {
            self.passing[wire_cell.node.index()].retain(|&other| other != net as u32);
        }
        for wire_cell in &self.routes[net].wire {
            self.passing[wire_cell.node.index()].push(net as u32);
        }
    }
}
