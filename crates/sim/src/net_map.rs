//! Which net each wire and terminal is on, for a board and for the inside of any part on it.

use std::sync::Arc;

use relayc_board::{Board, Cell, End, Face, Owner, Piece, Placed, Role};

use crate::lower::{Lowered, Lowerer};
use crate::{Driver, Engine, Level, Mismatch, NetId, Netlist};

/// One lane of joined wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strand {
    /// It is this net of the netlist.
    Net(NetId),
    /// It meets no relay, constant or pin, so the netlist leaves it out. The number tells it from
    /// the others in the same map.
    Bare(u32),
}

impl Strand {
    /// Its net, if the netlist has it.
    pub fn net(self) -> Option<NetId> {
        match self {
            Self::Net(net) => Some(net),
            Self::Bare(_) => None,
        }
    }

    /// Its level in a run. Bare wire is undriven.
    pub fn level(self, engine: &Engine) -> Level {
        self.net().map_or(Level::Undriven, |net| engine.level(net))
    }
}

/// A map from places on a board to nets.
///
/// The nets are those of the netlist that [`lower`](crate::lower) gives for the outermost board.
#[derive(Clone)]
pub struct NetMap {
    board: Arc<Board>,
    lowered: Arc<Lowered>,
    /// What each net of this board's own netlist is in the outermost one.
    outer_nets: Vec<Option<NetId>>,
    /// The parts that lead here, outermost first.
    path: Vec<Placed>,
    /// The name of each of those boxes.
    names: Vec<String>,
}

impl NetMap {
    /// Maps a board, unless it has a width mismatch.
    pub fn new(board: &Arc<Board>) -> Result<Self, Mismatch> {
        Some(Self::despite_mismatches(board)).filter(|it| !it.lowered.has_mismatch).ok_or(Mismatch)
    }

    /// Maps a board to the nets of [`lower_despite_mismatches`](crate::lower_despite_mismatches).
    pub fn despite_mismatches(board: &Arc<Board>) -> Self {
        let lowered = Arc::new(Lowerer::default().lower(board));
        let outer_nets = lowered.netlist.net_ids().map(Some).collect();
        Self { board: Arc::clone(board), lowered, outer_nets, path: Vec::new(), names: Vec::new() }
    }

    /// The board that it maps.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The strand of each lane of a terminal, low bit first.
    pub fn strands(&self, end: End) -> impl Iterator<Item = Strand> + Clone {
        let (owner, role) = (end.owner, end.terminal.role);
        let lanes = 0..end.terminal.width.lanes();
        lanes.map(move |lane| self.strand(self.lowered.nodes.of(owner, role, lane)))
    }

    /// The strands of a piece's terminal. There are none if the face has no terminal.
    pub fn strands_at(&self, face: Face) -> impl Iterator<Item = Strand> + Clone {
        self.board.end_at(face).into_iter().flat_map(|end| self.strands(end))
    }

    /// The strands of one of [`Board::pins`].
    pub fn pin_strands(&self, pin: usize) -> impl Iterator<Item = Strand> + Clone {
        let node = move |lane| self.lowered.nodes.of(Owner::Board, Role::Pin(pin as u32), lane);
        (0..self.board.pins()[pin].port.width.lanes()).map(move |lane| self.strand(node(lane)))
    }

    /// The map of the part that covers a cell.
    pub fn inside(&self, cell: Cell) -> Option<Self> {
        let id = self.board.owner(cell)?;
        let Piece::Part(part) = &self.board[id].piece else { return None };
        let (first, lowered) = self.lowered.nodes.part(id)?;
        let outer = |net: NetId| self.strand(first + net.0).net();
        Some(Self {
            board: Arc::clone(&part.board),
            outer_nets: lowered.netlist.net_ids().map(outer).collect(),
            lowered: Arc::clone(lowered),
            path: self.path.iter().chain([&self.board[id]]).cloned().collect(),
            names: self.names.iter().cloned().chain(self.board.instance_name(cell)).collect(),
        })
    }

    /// The labels of the parts that lead here, outermost first.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.path.iter().filter_map(|placed| Some(&*placed.part()?.label))
    }

    /// The names of the boxes that lead here, outermost first, such as `ALU` and `FA.3`.
    pub fn instance_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// What a driver in the outermost netlist is, and where, as seen from this board.
    pub fn name_driver(&self, netlist: &Netlist, driver: Driver) -> String {
        let (name, cell) = netlist.name_driver(driver);
        let own = |cell| self.path.iter().try_fold(cell, |cell, placed| placed.unturned(cell));
        match cell.map(own) {
            None => name,
            Some(None) => format!("{name} outside this part"),
            Some(Some(cell)) => match self.board.instance_name(cell) {
                Some(instance) => format!("{name} in part `{instance}`"),
                None => format!("{name} at {cell}"),
            },
        }
    }

    fn strand(&self, node: u32) -> Strand {
        let root = self.lowered.nodes.root(node);
        let own = self.lowered.nets[root as usize];
        own.and_then(|net| self.outer_nets[net.index()]).map_or(Strand::Bare(root), Strand::Net)
    }
}
