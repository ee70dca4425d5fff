//! Turns a drawn board into the problem of placing its own pieces, with its parts kept whole.

use relayc_board::{Board, End, Face, Owner, Piece, Placed, RelayKind, Role, Side, Width};
use rustc_hash::FxHashMap;

use super::footprint::Footprint;
use super::pose::{Pose, position};
use super::problem::{Connection, InstanceKind, PlacementProblem};
use crate::join::anchor::{Anchor, is_unfinished};

/// How a board's pieces may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mobility {
    /// Anywhere. A `1` is put wherever one is needed.
    Free,
    /// Only as lines are put in or taken out. A `1` is a piece like any other.
    Frozen,
}

/// Something that a link can join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Junction {
    /// The pin with this index.
    Pin(usize),
    /// A piece's terminal, or one face that stands for a track of wire.
    Face(Face),
}

/// The sets of junctions that are joined, as a union–find.
struct Wiring<'a> {
    board: &'a Board,
    parents: FxHashMap<Junction, Junction>,
}

impl PlacementProblem {
    /// Reads a board's pieces and nets, with some more pairs of ends joined. `None` if a bus would
    /// meet a single lane.
    pub(super) fn of_board(
        board: &Board,
        joins: &[[Junction; 2]],
        mobility: Mobility,
    ) -> Option<Self> {
        let mut wiring = Wiring { board, parents: FxHashMap::default() };
        for contact in board.contacts() {
            wiring.join([contact.0, contact.1].map(Junction::of))?;
        }
        joins.iter().try_for_each(|&pair| wiring.join(pair))?;
        let (ones, mut pieces): (Vec<&Placed>, Vec<&Placed>) =
            (board.pieces().iter().filter(|it| !wiring.is_routed(it)))
                .partition(|it| it.piece == Piece::One && mobility == Mobility::Free);
        let pins: Vec<Junction> =
            (0..board.pins().len()).map(|pin| wiring.root(Junction::Pin(pin))).collect();
        let mut supplied = Vec::new();
        for one in ones {
            let nets = Side::ALL.map(|side| wiring.root(Junction::Face(one.at.face(side))));
            // A pin cannot be given a `1` of its own, so one that feeds a pin stays.
            if nets.iter().any(|net| pins.contains(net)) {
                pieces.push(one)
            } else {
                supplied.extend(nets)
            }
        }
        pieces.sort_by_key(|placed| placed.at);

        let mut counts = FxHashMap::<Junction, usize>::default();
        let terminals = pieces.iter().flat_map(|it| it.terminals()).map(|it| Junction::Face(it.0));
        let roots: Vec<Junction> = terminals.map(|it| wiring.root(it)).collect();
        roots.iter().chain(&pins).for_each(|&root| *counts.entry(root).or_default() += 1);
        supplied.retain(|net| !pins.contains(net));

        let mut problem = Self::empty(board.pins().iter().map(|pin| &pin.port));
        let (mut ids, mut drawn) = (FxHashMap::default(), Vec::new());
        let mut net = |problem: &mut Self, root: Junction, name: &dyn Fn() -> String| {
            let width = root.width(board).filter(|_| counts[&root] > 1)?;
            Some(*ids.entry(root).or_insert_with(|| problem.add_net(name(), width)))
        };
        for (pin, &root) in pins.iter().enumerate() {
            let id = net(&mut problem, root, &|| board.pins()[pin].port.name.clone());
            id.into_iter().for_each(|id| problem.add_pin(pin, id));
        }
        for placed in pieces {
            let (kind, footprint, pose, faces) = instance(placed, mobility);
            let connections = faces.into_iter().map(|face| {
                let root = wiring.root(Junction::Face(face));
                if supplied.contains(&root) {
                    return Connection::Supply;
                }
                let is_diode =
                    matches!(kind, InstanceKind::Relay { kind: RelayKind::DefaultOn, .. })
                        && placed.terminal(face).is_some_and(|it| it.role == Role::Coil);
                match net(&mut problem, root, &|| board.terminal_address(face)) {
                    Some(id) => Connection::Net(id),
                    None if is_diode || mobility == Mobility::Frozen => Connection::Idle,
                    None => Connection::Bare,
                }
            });
            let connections = connections.collect();
            problem.add_instance(kind, connections, footprint);
            drawn.push((placed.rect(), pose));
        }
        Some(Self { drawn: Some(drawn), is_frozen: mobility == Mobility::Frozen, ..problem })
    }
}

/// The kind, the footprint and the pose of a piece, and the face of each of its terminals.
fn instance(
    placed: &Placed,
    mobility: Mobility,
) -> (InstanceKind, Option<Footprint>, Pose, Vec<Face>) {
    let by = placed.piece.orientation();
    if let (&Piece::Relay { kind, .. }, Mobility::Free) = (&placed.piece, mobility) {
        let faces = [Side::North, Side::West, Side::East].map(|side| placed.at.face(by.side(side)));
        let kind = InstanceKind::Relay { kind, is_symmetric: false };
        return (kind, None, Pose::new(position(placed.at), by), faces.to_vec());
    }
    let footprint = Footprint::of(&placed.piece);
    let faces = footprint.faces.iter().map(|&face| by.face(face, footprint.size));
    let faces = faces.map(|face| placed.rect().outer(face.cell).face(face.side)).collect();
    let pose = footprint.pose(placed.at, by);
    (InstanceKind::Box, Some(footprint), pose, faces)
}

impl Junction {
    /// The junction at a terminal, a side of wire or a pin.
    pub(crate) fn of(end: End) -> Self {
        match (end.owner, end.terminal.role) {
            (Owner::Board, Role::Pin(pin)) => Self::Pin(pin as usize),
            _ => Self::Face(end.face),
        }
    }

    /// The junction at an anchor. An empty cell has none.
    pub(crate) fn at(board: &Board, anchor: Anchor) -> Option<Self> {
        match anchor {
            Anchor::Pin(pin) => Some(Self::Pin(pin)),
            Anchor::Terminal(face) => Some(Self::Face(face)),
            Anchor::Cell(cell) => {
                let sides = board.piece_at(cell)?.terminals().map(|(face, _)| face);
                let is_open = |face| {
                    board.size().facing(face).is_some_and(|it| board.piece_at(it.cell).is_none())
                };
                sides.max_by_key(|&face| (board.is_linked(face), is_open(face))).map(Self::Face)
            }
        }
    }

    fn width(self, board: &Board) -> Option<Width> {
        match self {
            Self::Pin(pin) => Some(board.pins()[pin].port.width),
            Self::Face(face) => Some(board.end_at(face)?.terminal.width),
        }
    }
}

impl Wiring<'_> {
    /// Whether a piece is wire that the router may lay again. The end of a wire is kept, as a box.
    fn is_routed(&self, placed: &Placed) -> bool {
        placed.piece.is_wire() && !is_unfinished(self.board, placed.at)
    }

    /// The junction that stands for all that are joined to this one.
    fn root(&mut self, mut junction: Junction) -> Junction {
        if let Junction::Face(face) = junction
            && let Some(placed) = self.board.piece_at(face.cell).filter(|it| self.is_routed(it))
        {
            let role = placed.terminal(face).map(|it| it.role);
            let first = placed.terminals().find(|it| Some(it.1.role) == role);
            junction = Junction::Face(first.map_or(face, |it| it.0));
        }
        while let Some(&parent) = self.parents.get(&junction) {
            let grandparent = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(junction, grandparent);
            junction = grandparent;
        }
        junction
    }

    /// Joins two junctions, unless their widths differ.
    fn join(&mut self, pair: [Junction; 2]) -> Option<()> {
        let [a, b] = pair.map(|junction| self.root(junction));
        if a != b {
            self.parents.insert(b, a);
        }
        (a.width(self.board)? == b.width(self.board)?).then_some(())
    }
}
