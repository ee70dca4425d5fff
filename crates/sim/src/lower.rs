//! From a board to its netlist. Each distinct part is lowered once, and copied to where it is used.

use std::collections::HashMap;
use std::sync::Arc;

use relayc_board::{BUS_LANES, Board, Cell, Contact, Owner, Piece, PieceId, Placed, Role};

use crate::{Constant, NetId, Netlist, Relay};

/// The error for a bus that meets a single lane, on the board or inside one of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch;

/// Lowers a board to its netlist, with its parts expanded.
///
/// Relays and constants are numbered in the order of their cells, and nets in the order of their
/// first use, so boards with the same circuit in the same places give equal netlists.
pub fn lower(board: &Board) -> Result<Netlist, Mismatch> {
    let lowered = Lowerer::default().lower(board);
    if lowered.has_mismatch { Err(Mismatch) } else { Ok(lowered.netlist) }
}

/// Lowers a board as [`lower`] does, but a link between different widths conducts nothing.
pub fn lower_despite_mismatches(board: &Board) -> Netlist {
    Lowerer::default().lower(board).netlist
}

/// A netlist, with the tables that lead from places on its board to its nets.
pub(crate) struct Lowered {
    pub netlist: Netlist,
    pub nodes: Nodes,
    /// The net of each set of joined nodes, indexed by the root of the set.
    pub nets: Vec<Option<NetId>>,
    /// Whether a link between different widths was left out, here or in a part.
    pub has_mismatch: bool,
}

/// Lowers boards, and remembers each part that it has lowered.
#[derive(Default)]
pub(crate) struct Lowerer {
    parts: HashMap<*const Board, Arc<Lowered>>,
}

/// A piece's own nodes, before contacts join them to others.
struct Block {
    first: u32,
    part: Option<Arc<Lowered>>,
}

impl Lowerer {
    pub(crate) fn lower(&mut self, board: &Board) -> Lowered {
        let mut nodes = Nodes::default();
        nodes.blocks.reserve(board.pieces().len());
        for placed in board.pieces() {
            let block = self.block(&placed.piece, &mut nodes);
            nodes.blocks.push(block);
        }
        nodes.pins = board.pins().iter().map(|pin| nodes.add(pin.port.width.lanes())).collect();
        let mut parts = nodes.blocks.iter().filter_map(|block| block.part.as_ref());
        let mut has_mismatch = parts.any(|part| part.has_mismatch);
        for contact @ Contact(a, b) in board.contacts() {
            if contact.is_mismatch() {
                has_mismatch = true;
                continue;
            }
            for lane in 0..a.terminal.width.lanes() {
                nodes.join([a, b].map(|end| nodes.of(end.owner, end.terminal.role, lane)));
            }
        }
        nodes.flatten();

        // Until they are renamed below, these hold nodes in place of nets.
        let (mut relays, mut constants) = (Vec::new(), Vec::new());
        for (placed, block) in board.pieces().iter().zip(&nodes.blocks) {
            block.expand(placed, &mut relays, &mut constants);
        }
        relays.sort_by_key(|relay| relay.cell);
        constants.sort_by_key(|constant| constant.cell);

        let mut netlist = Netlist::default();
        let mut nets = vec![None; nodes.parents.len()];
        let mut net = |netlist: &mut Netlist, node: u32| {
            *nets[nodes.root(node) as usize].get_or_insert_with(|| netlist.add_net())
        };
        for (pin, &first) in board.pins().iter().zip(&nodes.pins) {
            let lanes = (first..).take(pin.port.width.lanes());
            let lanes = lanes.map(|node| net(&mut netlist, node)).collect();
            netlist.add_port(pin.port.clone(), lanes);
        }
        for relay in relays {
            let [coil, input, output] =
                [relay.coil, relay.input, relay.output].map(|node| net(&mut netlist, node.0));
            netlist.add_relay(Relay { coil, input, output, ..relay });
        }
        for constant in constants {
            let net = net(&mut netlist, constant.net.0);
            netlist.add_constant(Constant { net, ..constant });
        }
        Lowered { netlist, nodes, nets, has_mismatch }
    }

    fn block(&mut self, piece: &Piece, nodes: &mut Nodes) -> Block {
        let (count, part) = match piece {
            Piece::Wire { width, .. } => (width.lanes(), None),
            Piece::Crossing { across, down } => (2 * across.max(down).lanes(), None),
            Piece::One => (1, None),
            Piece::Relay { .. } => (3, None),
            Piece::Split { .. } => (BUS_LANES, None),
            Piece::Slot(slot) => (slot.sockets.len() * BUS_LANES, None),
            Piece::Part(part) => {
                let lowered = self.part(&part.board);
                (lowered.netlist.net_count(), Some(lowered))
            }
        };
        Block { first: nodes.add(count), part }
    }

    fn part(&mut self, board: &Board) -> Arc<Lowered> {
        let key = std::ptr::from_ref(board);
        if !self.parts.contains_key(&key) {
            let lowered = Arc::new(self.lower(board));
            self.parts.insert(key, lowered);
        }
        Arc::clone(&self.parts[&key])
    }
}

impl Block {
    fn node(&self, role: Role, lane: usize) -> u32 {
        let offset = match role {
            Role::Wire | Role::Bus | Role::One | Role::Coil => lane,
            Role::In => 1,
            Role::Out => 2,
            Role::Across => 2 * lane,
            Role::Down => 2 * lane + 1,
            Role::Lane(lane) => usize::from(lane),
            Role::Socket(socket) => socket as usize * BUS_LANES + lane,
            Role::Pin(pin) => {
                let part = self.part.as_ref().expect("only a part has pins");
                part.netlist.ports()[pin as usize].nets[lane].index()
            }
        };
        self.first + offset as u32
    }

    /// Adds the piece's relays and constants, with nodes in place of nets.
    fn expand(&self, placed: &Placed, relays: &mut Vec<Relay>, constants: &mut Vec<Constant>) {
        let own = |role: Role| NetId(self.node(role, 0));
        match (&placed.piece, &self.part) {
            (Piece::One, _) => constants.push(Constant { net: own(Role::One), cell: placed.at }),
            (&Piece::Relay { kind, .. }, _) => {
                let [coil, input, output] = [Role::Coil, Role::In, Role::Out].map(own);
                relays.push(Relay { kind, coil, input, output, cell: placed.at });
            }
            (Piece::Part(part), Some(inner)) => {
                let rect = placed.rect();
                let moved = |cell: Cell| rect.outer(part.orientation.cell(cell, part.board.size()));
                let node = |net: NetId| NetId(self.first + net.0);
                relays.extend(inner.netlist.relays().iter().map(|relay| {
                    let [coil, input, output] = [relay.coil, relay.input, relay.output].map(node);
                    Relay { kind: relay.kind, coil, input, output, cell: moved(relay.cell) }
                }));
                let ones = inner.netlist.constants().iter();
                constants
                    .extend(ones.map(|one| Constant { net: node(one.net), cell: moved(one.cell) }));
            }
            _ => {}
        }
    }
}

/// A union–find over stretches of conductor. No node's parent comes after it.
#[derive(Default)]
pub(crate) struct Nodes {
    parents: Vec<u32>,
    /// The nodes of each piece.
    blocks: Vec<Block>,
    /// The first node of each of the board's pins.
    pins: Vec<u32>,
}

impl Nodes {
    /// The node of one lane of a terminal.
    pub(crate) fn of(&self, owner: Owner, role: Role, lane: usize) -> u32 {
        match (owner, role) {
            (Owner::Piece(id), role) => self.blocks[id.index()].node(role, lane),
            (Owner::Board, Role::Pin(pin)) => self.pins[pin as usize] + lane as u32,
            (Owner::Board, role) => unreachable!("a board's own terminal is a pin, not {role:?}"),
        }
    }

    /// The node of a part's first net, and the part's own lowering. `None` for any other piece.
    pub(crate) fn part(&self, id: PieceId) -> Option<(u32, &Arc<Lowered>)> {
        let block = &self.blocks[id.index()];
        Some((block.first, block.part.as_ref()?))
    }

    /// The node that stands for all that are joined to this one. The sets must have been flattened.
    pub(crate) fn root(&self, node: u32) -> u32 {
        self.parents[node as usize]
    }

    /// Adds nodes that are joined to nothing, and returns the first.
    fn add(&mut self, count: usize) -> u32 {
        let first = self.parents.len() as u32;
        self.parents.extend(first..first + count as u32);
        first
    }

    fn join(&mut self, pair: [u32; 2]) {
        let [a, b] = pair.map(|mut node| {
            while self.parents[node as usize] != node {
                let grandparent = self.parents[self.parents[node as usize] as usize];
                self.parents[node as usize] = grandparent;
                node = grandparent;
            }
            node
        });
        self.parents[a.max(b) as usize] = a.min(b);
    }

    fn flatten(&mut self) {
        for node in 0..self.parents.len() {
            self.parents[node] = self.parents[self.parents[node] as usize];
        }
    }
}
