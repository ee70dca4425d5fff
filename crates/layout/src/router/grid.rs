//! The grid as a set of resources, and what it costs to use them.
//!
//! A cell has two tracks, one down and one across. A straight wire takes one, so two can cross;
//! a bend, a junction or a piece takes both. A resource can be claimed twice. That is a
//! *conflict*, and costs its weight.

use relayc_board::{Cell, Side, Size};

/// The number of a cell of the board, or of the ring just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node(u32);

impl Node {
    /// The number, for indexing tables.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// One of the node's resources.
    pub(crate) fn on(self, layer: Layer) -> Resource {
        Resource(self.0 << 2 | layer as u32)
    }
}

/// The kinds of resource that each cell has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    /// The track from north to south.
    Down,
    /// The track from west to east.
    Across,
    /// The cell's floor, which a piece takes, and so does a terminal that must not meet one.
    Ground,
    /// The count of relays that share a `1` here. It never conflicts.
    Supply,
}

impl Layer {
    /// The layers that wire uses.
    pub(crate) const TRACKS: [Self; 2] = [Self::Down, Self::Across];
    /// The layers that a piece takes, which are those that can conflict.
    pub(crate) const SOLID: [Self; 3] = [Self::Down, Self::Across, Self::Ground];

    /// The track that passes through a side.
    pub(crate) fn through(side: Side) -> Self {
        if side.is_across() { Self::Across } else { Self::Down }
    }
}

/// One layer of one node, which can be claimed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Resource(u32);

impl Resource {
    /// The number, for indexing tables.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The node that it belongs to.
    pub(crate) fn node(self) -> Node {
        Node(self.0 >> 2)
    }

    /// Whether a track runs from west to east.
    pub(crate) fn is_across(self) -> bool {
        self.0 & 1 == 1
    }

    /// The other track of the same cell.
    pub(crate) fn turned(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The mapping between the cells of a board and their nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeIndexer {
    pub size: Size,
    /// The log of a row's length. A power of two spares a division in the router's inner loop.
    row_bits: u32,
}

impl NodeIndexer {
    /// The numbering for a board of a size.
    pub(crate) fn new(size: Size) -> Self {
        Self { size, row_bits: (size.width + 2).next_power_of_two().ilog2() }
    }

    /// How many node numbers there are.
    pub(crate) fn nodes(self) -> usize {
        (self.size.height as usize + 2) << self.row_bits
    }

    /// The node of a cell.
    pub(crate) fn node(self, cell: Cell) -> Node {
        Node((cell.y + 1) << self.row_bits | (cell.x + 1))
    }

    /// The x and y of a node. The ring is at -1, and one past the last cell.
    pub(crate) fn position(self, node: Node) -> [i32; 2] {
        [(node.0 & ((1 << self.row_bits) - 1)) as i32 - 1, (node.0 >> self.row_bits) as i32 - 1]
    }

    /// The node at a position, unless that is off the board.
    pub(crate) fn at(self, [x, y]: [i32; 2]) -> Option<Node> {
        let cell = Cell::new(x as u32, y as u32);
        self.size.contains(cell).then(|| self.node(cell))
    }

    /// The cell of a node that is on the board.
    pub(crate) fn cell(self, node: Node) -> Cell {
        let [x, y] = self.position(node);
        Cell::new(x as u32, y as u32)
    }

    /// Whether a node is on the board.
    pub(crate) fn contains(self, node: Node) -> bool {
        self.at(self.position(node)).is_some()
    }

    /// Where a path of tracks goes from one cell to the next: the cell, and the side.
    pub(crate) fn steps(
        self,
        path: impl Iterator<Item = Resource>,
    ) -> impl Iterator<Item = (Node, Side)> {
        let mut last = None;
        path.filter_map(move |track| {
            let from: Node = last.replace(track.node())?;
            Some((
                from,
                Side::ALL.into_iter().find(|&side| self.beside(from, side) == track.node())?,
            ))
        })
    }

    /// The neighbour of a node on the board.
    pub(crate) fn beside(self, node: Node, side: Side) -> Node {
        let row = 1 << self.row_bits;
        Node(node.0.wrapping_add_signed([-row, 1, row, -1][side as usize]))
    }
}

/// How often a resource is claimed, and what each claim after the first costs.
#[derive(Clone, Copy, Debug)]
struct Usage {
    load: u16,
    weight: u16,
}

/// Running sums over the whole grid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    /// The change in cost since the last [`RoutingGrid::commit`].
    pub cost: i64,
    /// The claims on resources that were claimed already.
    pub conflicts: u32,
    /// All the claims.
    pub claims: u32,
}

/// The usage of every resource of a board, with an undo log.
#[derive(Clone, Debug)]
pub(crate) struct RoutingGrid {
    pub indexer: NodeIndexer,
    pub totals: Totals,
    usage: Vec<Usage>,
    committed: Totals,
    /// Earlier loads, for [`Self::undo`].
    journal: Vec<(Resource, u16)>,
}

impl RoutingGrid {
    /// The weight of what no wire may share.
    pub(crate) const WALL: u16 = u16::MAX;

    /// Makes an empty grid, walled in, on which each conflict costs `weight`.
    pub(crate) fn new(size: Size, weight: u16) -> Self {
        let indexer = NodeIndexer::new(size);
        let mut usage = vec![Usage { load: 1, weight: Self::WALL }; 4 * indexer.nodes()];
        for cell in size.cells() {
            usage[4 * indexer.node(cell).index()..][..4].fill(Usage { load: 0, weight });
        }
        let totals = Totals::default();
        Self { indexer, totals, usage, committed: totals, journal: Vec::new() }
    }

    /// How many claims a resource has.
    pub(crate) fn load(&self, resource: Resource) -> u16 {
        self.usage[resource.index()].load
    }

    /// What one more claim would cost, unless it is walled off.
    pub(crate) fn price(&self, resource: Resource) -> Option<u32> {
        match self.usage[resource.index()] {
            Usage { load: 0, .. } => Some(1),
            Usage { weight: Self::WALL, .. } => None,
            Usage { weight, .. } => Some(1 + u32::from(weight)),
        }
    }

    /// What a conflict on a resource costs.
    pub(crate) fn weight(&self, resource: Resource) -> u16 {
        self.usage[resource.index()].weight
    }

    /// The cost of a conflict on a resource, to be changed.
    pub(crate) fn weight_mut(&mut self, resource: Resource) -> &mut u16 {
        &mut self.usage[resource.index()].weight
    }

    /// Adds a claim on a resource.
    pub(crate) fn claim(&mut self, resource: Resource) {
        let Usage { load, weight } = self.change(resource, 1);
        self.totals.cost += 1 + if load > 0 { i64::from(weight) } else { 0 };
        self.totals.conflicts += u32::from(load > 0);
        self.totals.claims += 1;
    }

    /// Takes a claim off a resource.
    pub(crate) fn release(&mut self, resource: Resource) {
        let Usage { load, weight } = self.change(resource, -1);
        self.totals.cost -= 1 + if load > 1 { i64::from(weight) } else { 0 };
        self.totals.conflicts -= u32::from(load > 1);
        self.totals.claims -= 1;
    }

    /// Claims a resource, or releases it.
    pub(crate) fn set(&mut self, resource: Resource, is_claimed: bool) {
        if is_claimed { self.claim(resource) } else { self.release(resource) }
    }

    /// Counts one more relay, or one fewer, as fed by a `1` here. The first claims the cell.
    pub(crate) fn set_supply(&mut self, node: Node, is_claimed: bool) {
        let before = self.change(node.on(Layer::Supply), if is_claimed { 1 } else { -1 }).load;
        if before == u16::from(!is_claimed) {
            Layer::SOLID.into_iter().for_each(|layer| self.set(node.on(layer), is_claimed));
        }
    }

    /// Keeps the changes so far, and counts the cost from 0 again.
    pub(crate) fn commit(&mut self) {
        self.journal.clear();
        self.totals.cost = 0;
        self.committed = self.totals;
    }

    /// Goes back to the last commit.
    pub(crate) fn undo(&mut self) {
        for (resource, load) in self.journal.drain(..).rev() {
            self.usage[resource.index()].load = load;
        }
        self.totals = self.committed;
    }

    /// Changes a resource's load, logs that, and returns its earlier usage.
    fn change(&mut self, resource: Resource, by: i16) -> Usage {
        let before = self.usage[resource.index()];
        self.journal.push((resource, before.load));
        self.usage[resource.index()].load = before.load.wrapping_add_signed(by);
        before
    }
}
