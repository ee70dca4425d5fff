//! A maze router with rip-up and reroute. It works on a net at a time: [`Router::rip`] takes out
//! what no longer serves, and [`Router::reroute`] joins what is left by the cheapest paths, which
//! grows a Steiner tree.

mod grid;
mod search;
mod wire;

use relayc_board::Side;
use relayc_grade::Rng;

pub(crate) use self::grid::{Layer, Node, NodeIndexer, Resource, RoutingGrid};
pub(crate) use self::search::{AStar, CostModel};
pub(crate) use self::wire::{Bounds, Shape, Tap, Wire, WireCell};

/// Where a wire leaves the board for a pin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exit {
    /// The place where it leaves, once it is routed.
    pub tap: Option<Tap>,
    /// The side and the border cells that it is held to.
    pub gate: Option<(Side, Bounds)>,
}

/// A connected component of the wire that is being routed.
#[derive(Clone, Copy, Debug)]
struct Fragment {
    bounds: Bounds,
    cells: u32,
    label: u32,
}

/// The router's scratch memory, which is reused from net to net.
#[derive(Clone, Debug, Default)]
pub(crate) struct Router {
    /// The wire that is being routed, by node. Between calls these are all empty.
    shapes: Vec<Shape>,
    /// The fragment that each node is in.
    labels: Vec<u32>,
    /// Every node that has a shape, and some that had one.
    nodes: Vec<Node>,
    fragments: Vec<Fragment>,
    pending: Vec<Node>,
    search: AStar,
    cells_handled: u64,
}

impl Router {
    /// A measure of the time spent so far.
    pub(crate) fn work(&self) -> u64 {
        self.search.work + self.cells_handled
    }

    /// Gives a wire these taps and no others, cuts it at some cells, and takes out every branch
    /// that then leads nowhere. An exit that is cut off is forgotten. Returns a cost that rerouting
    /// cannot come under.
    pub(crate) fn rip(
        &mut self,
        grid: &mut RoutingGrid,
        wire: &mut Wire,
        taps: &[Tap],
        exits: &mut [Exit],
        is_cut: impl Fn(Node) -> bool,
    ) -> u32 {
        let indexer = grid.indexer;
        self.take(indexer, wire, Shape::untapped);
        for exit in exits.iter_mut() {
            exit.tap = exit.tap.filter(|tap| !is_cut(tap.node));
        }
        for &tap in taps.iter().chain(exits.iter().flat_map(|exit| &exit.tap)) {
            self.add(tap.node, Shape::tap(tap.side));
        }
        for wire_cell in wire.iter().filter(|wire_cell| is_cut(wire_cell.node)) {
            wire_cell.shape.links().for_each(|side| self.unlink(indexer, wire_cell.node, side));
        }
        for &WireCell { mut node, .. } in wire.iter() {
            while let Some(side) = self.shapes[node.index()].dead_end() {
                self.unlink(indexer, node, side);
                node = indexer.beside(node, side);
            }
        }
        for exit in exits.iter_mut() {
            let is_alone = |tap: &mut Tap| self.shapes[tap.node.index()] == Shape::tap(tap.side);
            if let Some(tap) = exit.tap.take_if(is_alone) {
                self.shapes[tap.node.index()] = Shape::default();
            }
        }
        // The nodes of the old wire come first, and in its order.
        for (index, &node) in self.nodes.iter().enumerate() {
            let old = wire.get(index).map_or_else(Shape::default, |wire_cell| wire_cell.shape);
            old.change_to(self.shapes[node.index()], node, grid);
        }
        self.find_fragments(indexer);
        let least = self.least_cost(indexer, exits);
        self.put_back(wire);
        least
    }

    /// Joins a wire's fragments, and leads it to each exit. Gives up, part way, where the cost of
    /// the grid would pass `limit`.
    pub(crate) fn reroute(
        &mut self,
        grid: &mut RoutingGrid,
        wire: &mut Wire,
        exits: &mut [Exit],
        limit: i64,
        rng: &mut Rng,
    ) -> bool {
        self.take(grid.indexer, wire, |shape| shape);
        if let ([], [first, _, ..]) = (&wire[..], &mut *exits) {
            first.tap = Some(self.start_at_border(grid, first, rng));
        }
        self.find_fragments(grid.indexer);
        let mut open = exits.iter_mut().filter(|exit| exit.tap.is_none());
        let is_routed = self.fragments.is_empty()
            || (1..self.fragments.len()).all(|_| self.join_smallest(grid, limit, rng))
                && open.all(|exit| self.route_to_border(grid, exit, limit, rng));
        self.put_back(wire);
        is_routed
    }

    /// Loads a wire into the scratch tables, with each shape passed through `kept`.
    fn take(&mut self, indexer: NodeIndexer, wire: &Wire, kept: impl Fn(Shape) -> Shape) {
        if self.shapes.len() < indexer.nodes() {
            self.shapes.resize(indexer.nodes(), Shape::default());
            self.labels.resize(indexer.nodes(), 0);
        }
        self.cells_handled += 1 + wire.len() as u64 / 2;
        for wire_cell in wire {
            self.nodes.push(wire_cell.node);
            self.shapes[wire_cell.node.index()] = kept(wire_cell.shape);
            self.labels[wire_cell.node.index()] = UNLABELLED;
        }
    }

    /// Writes the scratch tables back to a wire, and clears them.
    fn put_back(&mut self, wire: &mut Wire) {
        wire.clear();
        for node in self.nodes.drain(..) {
            let shape = std::mem::take(&mut self.shapes[node.index()]);
            self.labels[node.index()] = 0;
            if !shape.is_empty() {
                wire.push(WireCell { node, shape });
            }
        }
    }

    /// Adds links or taps to a node.
    fn add(&mut self, node: Node, more: Shape) {
        if self.labels[node.index()] == 0 {
            self.labels[node.index()] = UNLABELLED;
            self.nodes.push(node);
        }
        self.shapes[node.index()] = self.shapes[node.index()].with(more);
    }

    /// Adds links or taps to a node, and claims the tracks that they need.
    fn add_and_claim(&mut self, grid: &mut RoutingGrid, node: Node, more: Shape) {
        let old = self.shapes[node.index()];
        self.add(node, more);
        old.change_to(old.with(more), node, grid);
    }

    /// Removes a link, at both of its ends.
    fn unlink(&mut self, indexer: NodeIndexer, node: Node, side: Side) {
        for (node, side) in [(node, side), (indexer.beside(node, side), side.opposite())] {
            self.shapes[node.index()] = self.shapes[node.index()].without(Shape::link(side));
        }
    }

    /// Labels the connected components of the wire, by flood fill.
    fn find_fragments(&mut self, indexer: NodeIndexer) {
        self.fragments.clear();
        for &first in &self.nodes {
            if self.labels[first.index()] != UNLABELLED || self.shapes[first.index()].is_empty() {
                continue;
            }
            let label = self.fragments.len() as u32 + 1;
            let mut found =
                Fragment { bounds: Bounds::point(indexer.position(first)), cells: 0, label };
            self.labels[first.index()] = label;
            self.pending.push(first);
            while let Some(node) = self.pending.pop() {
                found.bounds = found.bounds.union(Bounds::point(indexer.position(node)));
                found.cells += 1;
                for next in self.shapes[node.index()].links().map(|side| indexer.beside(node, side))
                {
                    if std::mem::replace(&mut self.labels[next.index()], label) != label {
                        self.pending.push(next);
                    }
                }
            }
            self.fragments.push(found);
        }
    }

    /// The fragment nearest another, with how far that is.
    fn nearest(&self, from: &Fragment) -> Option<(u32, Fragment)> {
        let others = self.fragments.iter().filter(|other| other.label != from.label);
        others.map(|&other| (from.bounds.distance(other.bounds), other)).min_by_key(|it| it.0)
    }

    /// A lower bound on the cost of joining the fragments and reaching the border.
    fn least_cost(&self, indexer: NodeIndexer, exits: &[Exit]) -> u32 {
        let gaps = self.fragments.iter().take(4).filter_map(|from| self.nearest(from));
        let whole = self.fragments.iter().map(|it| it.bounds).reduce(Bounds::union);
        let open = whole.filter(|_| exits.iter().any(|exit| exit.tap.is_none()));
        gaps.map(|(gap, _)| gap.saturating_sub(1)).max().unwrap_or(0)
            + open.map_or(0, |whole| whole.depth_in(indexer.size))
    }

    /// Joins the smallest fragment to another. Returns whether that was within the limit.
    fn join_smallest(&mut self, grid: &mut RoutingGrid, limit: i64, rng: &mut Rng) -> bool {
        let from = *self.fragments.iter().min_by_key(|it| it.cells).expect("there are several");
        let (_, aim) = self.nearest(&from).expect("there are several");
        let goal = Goal::Wire { other_than: from.label, aim: aim.bounds };
        let Some(end) = self.lay(grid, from.label, goal, limit, rng) else { return false };
        let label = self.labels[end.node().index()];
        self.fragments.retain(|it| it.label != from.label);
        let joined = self.fragments.iter_mut().find(|it| it.label == label);
        let joined = joined.expect("a path ends on a fragment");
        for node in &self.nodes {
            if [from.label, UNLABELLED].contains(&self.labels[node.index()]) {
                self.labels[node.index()] = label;
                joined.bounds = joined.bounds.union(Bounds::point(grid.indexer.position(*node)));
                joined.cells += 1;
            }
        }
        true
    }

    /// Leads the wire to the border for a pin. Returns whether that was within the limit.
    fn route_to_border(
        &mut self,
        grid: &mut RoutingGrid,
        exit: &mut Exit,
        limit: i64,
        rng: &mut Rng,
    ) -> bool {
        let (label, goal) = (self.fragments[0].label, Goal::Border(exit.gate));
        let Some(end) = self.lay(grid, label, goal, limit, rng) else { return false };
        let cost_map = CostMap { grid, shapes: &self.shapes, labels: &self.labels, goal };
        let side = cost_map.way_out(end, exit.gate).expect("the path ends at the border");
        self.add_and_claim(grid, end.node(), Shape::tap(side));
        self.nodes.iter().for_each(|node| self.labels[node.index()] = label);
        exit.tap = Some(Tap { node: end.node(), side });
        true
    }

    /// Puts a first pin on the border at random, for a net of pins alone, which has nowhere to
    /// start from.
    fn start_at_border(&mut self, grid: &mut RoutingGrid, exit: &Exit, rng: &mut Rng) -> Tap {
        let side = exit.gate.map_or_else(|| rng.pick(&Side::ALL), |(side, _)| side);
        let faces: Vec<_> = grid.indexer.size.border(side).collect();
        let node = grid.indexer.node(rng.pick(&faces).cell);
        self.add_and_claim(grid, node, Shape::tap(side));
        Tap { node, side }
    }

    /// Lays the cheapest path from a fragment to a goal, and returns its last track.
    fn lay(
        &mut self,
        grid: &mut RoutingGrid,
        from: u32,
        goal: Goal,
        limit: i64,
        rng: &mut Rng,
    ) -> Option<Resource> {
        let (indexer, shapes, labels) = (grid.indexer, &self.shapes, &self.labels);
        let own = self.nodes.iter().filter(|node| labels[node.index()] == from);
        let starts = own.flat_map(|&node| {
            let tracks = Layer::TRACKS.into_iter();
            tracks.filter(move |&it| shapes[node.index()].uses(it)).map(move |it| (node.on(it), 0))
        });
        let left = u64::try_from(limit.saturating_sub(grid.totals.cost)).ok()?;
        let left = u32::try_from(left).unwrap_or(u32::MAX);
        let cost_map = CostMap { grid, shapes, labels, goal };
        let end = self.search.run(indexer, &cost_map, starts, left, rng.byte())?;
        let search = std::mem::take(&mut self.search);
        for (node, side) in indexer.steps(search.path(end)) {
            self.add_and_claim(grid, node, Shape::link(side));
            self.add_and_claim(grid, indexer.beside(node, side), Shape::link(side.opposite()));
        }
        self.search = search;
        Some(end)
    }
}

/// The label of a node that is on the wire, but in no fragment yet. Nodes off the wire have 0.
const UNLABELLED: u32 = u32::MAX;

/// Where a path may end.
#[derive(Clone, Copy)]
enum Goal {
    /// On any other fragment, though the search heads for one.
    Wire { other_than: u32, aim: Bounds },
    /// At the border, within a side and some cells if they are given.
    Border(Option<(Side, Bounds)>),
}

/// The costs and the goal of one path search. The net's own tracks are free.
struct CostMap<'a> {
    grid: &'a RoutingGrid,
    shapes: &'a [Shape],
    labels: &'a [u32],
    goal: Goal,
}

impl CostMap<'_> {
    /// The side by which a track can leave the board for a pin, if there is one.
    fn way_out(&self, track: Resource, gate: Option<(Side, Bounds)>) -> Option<Side> {
        let (indexer, node) = (self.grid.indexer, track.node());
        let here = Bounds::point(indexer.position(node));
        let sides =
            if track.is_across() { [Side::West, Side::East] } else { [Side::North, Side::South] };
        sides.into_iter().find(|&side| {
            !indexer.contains(indexer.beside(node, side))
                && !self.shapes[node.index()].has(Shape::tap(side))
                && gate.is_none_or(|(only, cells)| only == side && cells.distance(here) == 0)
        })
    }
}

impl CostModel for CostMap<'_> {
    #[inline(always)]
    fn price(&self, track: Resource, _: bool) -> Option<u32> {
        let layer = Layer::TRACKS[usize::from(track.is_across())];
        if self.shapes[track.node().index()].uses(layer) { Some(0) } else { self.grid.price(track) }
    }

    #[inline(always)]
    fn estimate(&self, track: Resource) -> u32 {
        let here = Bounds::point(self.grid.indexer.position(track.node()));
        match self.goal {
            Goal::Border(None) => here.depth_in(self.grid.indexer.size),
            Goal::Border(Some((_, cells))) => here.distance(cells),
            Goal::Wire { aim, .. } => {
                let gaps = here.gaps(aim);
                let must_turn = gaps[usize::from(track.is_across())] > 0;
                // The last track may be the net's own, and so free.
                (gaps[0] + gaps[1] + u32::from(must_turn)).saturating_sub(1)
            }
        }
    }

    #[inline(always)]
    fn is_goal(&self, track: Resource) -> bool {
        match self.goal {
            Goal::Wire { other_than, .. } => {
                ![0, other_than].contains(&self.labels[track.node().index()])
            }
            Goal::Border(gate) => self.way_out(track, gate).is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use relayc_board::{Cell, Size};

    use super::*;

    /// Routes a new net between the north sides of some cells.
    fn route(grid: &mut RoutingGrid, cells: &[Cell], limit: i64, rng: &mut Rng) -> Option<Wire> {
        let tap = |&cell: &Cell| Tap { node: grid.indexer.node(cell), side: Side::North };
        let taps: Vec<Tap> = cells.iter().map(tap).collect();
        let (mut router, mut wire) = (Router::default(), Wire::new());
        router.rip(grid, &mut wire, &taps, &mut [], |_| false);
        router.reroute(grid, &mut wire, &mut [], limit, rng).then_some(wire)
    }

    #[test]
    fn a_routed_net_is_a_tree_and_ripping_it_up_frees_the_grid() {
        for seed in 0..200 {
            let (mut grid, mut rng) = (RoutingGrid::new(Size::new(9, 7), 14), Rng::new(seed));
            let cells: Vec<Cell> =
                (0..2 + seed % 4).map(|_| Cell::new(rng.below(9), rng.below(7))).collect();
            let mut wire = route(&mut grid, &cells, i64::MAX, &mut rng).unwrap();
            let mut reached = vec![grid.indexer.node(cells[0])];
            for next in 0..wire.len() {
                let WireCell { node, shape } =
                    *wire.iter().find(|it| it.node == reached[next]).unwrap();
                let beside = shape.links().map(|side| grid.indexer.beside(node, side));
                reached.extend(beside.filter(|it| !reached.contains(it)).collect::<Vec<_>>());
            }
            assert!(cells.iter().all(|&cell| reached.contains(&grid.indexer.node(cell))));
            assert_eq!(wire.iter().flat_map(|it| it.shape.links()).count(), 2 * (wire.len() - 1));
            if let [a, b] = cells[..] {
                assert_eq!(wire.len() as u32, a.x.abs_diff(b.x) + a.y.abs_diff(b.y) + 1);
            }
            assert_eq!(grid.totals.conflicts, 0);
            Router::default().rip(&mut grid, &mut wire, &[], &mut [], |_| false);
            assert_eq!((wire.len(), grid.totals.claims, grid.totals.cost), (0, 0, 0));
        }
    }

    #[test]
    fn a_net_goes_round_another_unless_that_passes_the_limit() {
        let (mut grid, mut rng) = (RoutingGrid::new(Size::new(3, 7), 100), Rng::new(0));
        route(&mut grid, &[Cell::new(1, 2), Cell::new(1, 4)], i64::MAX, &mut rng).unwrap();
        grid.commit();
        let (claims, ends) = (grid.totals.claims, [Cell::new(1, 0), Cell::new(1, 6)]);
        assert!(route(&mut grid, &ends, 7, &mut rng).is_none());
        grid.undo();
        assert_eq!(grid.totals.claims, claims);
        assert_eq!(route(&mut grid, &ends, i64::MAX, &mut rng).unwrap().len(), 9);
        assert_eq!(grid.totals.conflicts, 0);
    }
}
