//! Finds the cheapest path between stretches of wire, by A* over a board as it is drawn.

use std::collections::{BTreeMap, BTreeSet};

use relayc_board::{Board, Cell, Face, Grid, Owner, Piece, Side, Size, Width};
use relayc_grade::Rng;

use super::Others;
use super::anchor::Anchor;
use super::cut::set_cell;
use crate::conductor::Conductor;
use crate::router::{AStar, Bounds, CostModel, Layer, NodeIndexer, Resource};

/// The cost of passing through a cell. A bend and a crossing cost 1 more, so they only settle ties.
const CELL: u32 = 32;
/// The extra cost of a track that another wire must leave.
const EVICTION: u32 = 8 * CELL;
/// The cost of moving a pin along its side. To another side costs twice as much.
const PIN_MOVE: u32 = 3 * CELL / 2;

/// An anchor with the wire that is joined to it already.
pub(super) struct Fragment {
    pub anchor: Anchor,
    pub wire: Conductor,
    /// The index of its pin, if it is only a pin, and that may take any free face.
    pub free_pin: Option<usize>,
}

impl Fragment {
    /// Finds an anchor's wire. `movable` says which pins may move while they have no link.
    pub(super) fn new(board: &Board, anchor: Anchor, movable: &[bool]) -> Self {
        let is_free = |pin: usize| {
            board.pins()[pin].face.is_none_or(|face| movable[pin] && !board.is_linked(face))
        };
        let free_pin = match anchor {
            Anchor::Pin(pin) if is_free(pin) => Some(pin),
            _ => None,
        };
        Self { anchor, wire: anchor.conductor(board), free_pin }
    }

    /// The faces by which a new wire could meet it, each with what that costs.
    fn access(&self, board: &Board) -> Vec<(Face, u32)> {
        let Some(pin) = self.free_pin else {
            return Anchor::access_faces(&self.wire, board).into_iter().map(|it| (it, 0)).collect();
        };
        let own = board.pins()[pin].face;
        let border = Side::ALL.into_iter().flat_map(|side| board.size().border(side));
        let free = border.filter(|&face| Some(face) == own || board.pin_terminal(face).is_none());
        let price = |face: Face| match own {
            Some(own) if own.side != face.side => 2 * PIN_MOVE,
            Some(own) if own != face => PIN_MOVE,
            _ => 0,
        };
        free.map(|face| (face, price(face))).collect()
    }
}

/// A wire that has been found, but not laid yet.
#[derive(Clone, Debug)]
pub(super) struct Path {
    pub cost: u32,
    /// How many new cells it passes through.
    pub cells: usize,
    width: Width,
    /// The sides that each cell gains.
    sides: BTreeMap<Cell, Vec<Side>>,
    /// The new face of each pin that it moves.
    pins: Vec<(usize, Face)>,
    /// A face on each track that another wire has to leave first.
    pub evicted: Vec<Face>,
    /// The wires of its own net, which it branches from and does not cross.
    own: BTreeSet<Cell>,
}

impl Path {
    /// Whether it adds nothing, because the ends are joined already.
    pub(super) fn is_empty(&self) -> bool {
        self.sides.is_empty() && self.pins.is_empty()
    }

    /// Draws it on a board from which the evicted wires are gone.
    pub(super) fn lay(self, board: &mut Board) {
        for (at, new) in self.sides {
            let piece = match board.piece_at(at).map(|it| &it.piece) {
                Some(&Piece::Wire { width, sides }) if self.own.contains(&at) => {
                    Piece::Wire { width, sides: sides.iter().chain(new).collect() }
                }
                Some(&Piece::Wire { width, .. }) => Piece::crossing(self.width, new[0], width),
                _ => Piece::Wire { width: self.width, sides: new.into_iter().collect() },
            };
            set_cell(board, at, Some(piece));
        }
        for (pin, face) in self.pins {
            board.move_pin(pin, Some(face)).expect("a path ends on a free face");
        }
    }
}

/// A path search that remembers where wires have been in conflict.
pub(super) struct Pathfinder {
    search: AStar,
    rng: Rng,
    /// The history cost of each cell's tracks, down and across. It grows with each conflict there.
    history: Grid<[u32; 2]>,
    /// The cells at which nets are anchored. If another net took one, the two would be joined.
    pub anchored: BTreeSet<Cell>,
}

impl Pathfinder {
    /// Starts with no history, for a board of a size.
    pub(super) fn new(size: Size, rng: Rng) -> Self {
        Self {
            search: AStar::default(),
            rng,
            history: Grid::from_fn(size, |_| [0; 2]),
            anchored: BTreeSet::new(),
        }
    }

    /// Makes the track through a face dearer, by a random amount that breaks cycles.
    pub(super) fn note_conflict(&mut self, Face { cell, side }: Face) {
        self.history[cell][usize::from(side.is_across())] += CELL + self.rng.below(2 * CELL);
    }

    /// Makes it dearer to block a terminal that has no link yet.
    pub(super) fn spare_open_terminals(&mut self, board: &Board) {
        let solid = board.pieces().iter().filter(|it| it.piece != Piece::One);
        let open = solid.flat_map(|it| it.terminals()).filter(|it| !board.is_linked(it.0));
        for Face { cell, side } in open.filter_map(|(face, _)| board.size().facing(face)) {
            self.history[cell][usize::from(side.is_across())] += 2 * CELL;
        }
    }

    /// Finds the cheapest path from one fragment to any of some others.
    pub(super) fn find(
        &mut self,
        board: &Board,
        from: &Fragment,
        to: &[Fragment],
        others: Others,
    ) -> Option<Path> {
        let all = || std::iter::once(from).chain(to);
        let empty = Path {
            cost: 0,
            cells: 0,
            width: all().find_map(|it| it.anchor.width(board)).unwrap_or(Width::Single),
            sides: BTreeMap::new(),
            pins: Vec::new(),
            evicted: Vec::new(),
            own: all().flat_map(|it| &it.wire.wires).copied().collect(),
        };
        if to.iter().any(|it| it.wire.overlaps(&from.wire) || it.anchor == from.anchor) {
            return Some(empty);
        }
        let seated = seat(board, from, to).map(|(cost, pin)| Path {
            cost,
            pins: vec![pin],
            ..empty.clone()
        });
        let drawn = self.search(board, from, to, others, empty);
        seated.into_iter().chain(drawn).min_by_key(|path| path.cost)
    }

    /// Runs the search, and fills in an empty path.
    fn search(
        &mut self,
        board: &Board,
        from: &Fragment,
        to: &[Fragment],
        others: Others,
        mut path: Path,
    ) -> Option<Path> {
        let indexer = NodeIndexer::new(board.size());
        let track = |face: Face| indexer.node(face.cell).on(Layer::through(face.side));
        let fragments: Vec<_> =
            std::iter::once(from).chain(to).map(|it| (it, it.access(board))).collect();
        let tracks = |(fragment, access): &(&Fragment, Vec<(Face, u32)>)| -> Vec<_> {
            let wires = fragment.wire.wires.iter();
            let wires = wires.flat_map(|it| [Side::North, Side::East].map(|to| (it.face(to), 0)));
            wires.chain(access.iter().copied()).map(|(face, cost)| (track(face), cost)).collect()
        };
        let ends: Vec<Resource> = fragments[1..].iter().flat_map(tracks).map(|it| it.0).collect();
        let points = ends.iter().map(|it| Bounds::point(indexer.position(it.node())));
        let costs = BoardCosts {
            board,
            indexer,
            others,
            history: &self.history,
            anchored: &self.anchored,
            own: &path.own,
            own_crossings: fragments.iter().flat_map(|it| &it.0.wire.crossings).copied().collect(),
            aim: points.reduce(Bounds::union)?,
            goals: ends.iter().map(|it| it.index()).collect(),
        };
        let starts = tracks(&fragments[0]).into_iter();
        let starts = starts.filter_map(|(at, cost)| Some((at, cost + costs.price(at, false)?)));
        let last = self.search.run(indexer, &costs, starts, u32::MAX, self.rng.byte())?;
        let found: Vec<Resource> = self.search.path(last).collect();

        let mut faces = Vec::new();
        for (node, side) in indexer.steps(found.iter().copied()) {
            faces.push(indexer.cell(node).face(side));
            faces.push(indexer.cell(indexer.beside(node, side)).face(side.opposite()));
        }
        let mut taken = None;
        for (own, fragments) in [(*found.last()?, &fragments[..1]), (last, &fragments[1..])] {
            if fragments.iter().any(|it| it.0.wire.wires.contains(&indexer.cell(own.node()))) {
                continue;
            }
            let access = fragments.iter().flat_map(|(it, all)| all.iter().map(move |at| (it, at)));
            let access =
                access.filter(|&(_, &(face, _))| track(face) == own && taken != Some(face));
            let (fragment, &(face, cost)) = access.min_by_key(|it| it.1.1)?;
            faces.push(face);
            path.pins.extend(fragment.free_pin.map(|pin| (pin, face)));
            (taken, path.cost) = (Some(face), path.cost + cost);
        }
        faces.into_iter().for_each(|at| path.sides.entry(at.cell).or_default().push(at.side));

        let is_turn = |at: usize| at > 0 && found[at - 1].node() == found[at].node();
        let prices = (0..found.len()).filter_map(|at| costs.price(found[at], is_turn(at)));
        path.cost += prices.sum::<u32>();
        let is_new = |at: &&Cell| !path.own.contains(at) || board.piece_at(**at).is_none();
        path.cells = path.sides.keys().filter(is_new).count();
        let foreign =
            found.iter().map(|&it| costs.face(it)).filter(|it| !path.own.contains(&it.cell));
        path.evicted = foreign.filter(|&face| occupant(board, face).is_some()).collect();
        Some(path)
    }
}

/// Finds the cheapest face at which a free pin would meet a terminal with no wire between.
fn seat(board: &Board, from: &Fragment, to: &[Fragment]) -> Option<(u32, (usize, Face))> {
    let pin = from.free_pin?;
    let ends = to.iter().flat_map(|it| &it.wire.ends).filter(|end| end.owner != Owner::Board);
    let faces: Vec<Face> = ends.map(|end| end.face).collect();
    let seats = from.access(board).into_iter().filter(|(face, _)| faces.contains(face));
    seats.map(|(face, cost)| (cost, (pin, face))).min()
}

/// A side of the wire that takes the track through a face, if any does.
pub(super) fn occupant(board: &Board, face: Face) -> Option<Face> {
    match board.piece_at(face.cell)?.piece {
        Piece::Wire { sides, .. } if sides == face.side.flanks().into_iter().collect() => None,
        Piece::Wire { sides, .. } => sides.iter().next().map(|side| face.cell.face(side)),
        _ => Some(face),
    }
}

/// The costs and the goal of a path search over a drawn board.
struct BoardCosts<'a> {
    board: &'a Board,
    indexer: NodeIndexer,
    others: Others,
    history: &'a Grid<[u32; 2]>,
    anchored: &'a BTreeSet<Cell>,
    /// The wire of the net that is being joined.
    own: &'a BTreeSet<Cell>,
    own_crossings: BTreeSet<(Cell, bool)>,
    goals: BTreeSet<usize>,
    aim: Bounds,
}

impl BoardCosts<'_> {
    /// A face that a track runs through.
    fn face(&self, track: Resource) -> Face {
        let along = if track.is_across() { Side::East } else { Side::South };
        self.indexer.cell(track.node()).face(along)
    }
}

impl CostModel for BoardCosts<'_> {
    fn price(&self, track: Resource, is_turn: bool) -> Option<u32> {
        let face = self.indexer.contains(track.node()).then(|| self.face(track))?;
        let cell = face.cell;
        let history = self.history[cell][usize::from(track.is_across())];
        let base = history + if is_turn { 1 } else { CELL };
        let Some(placed) = self.board.piece_at(cell) else { return Some(base) };
        let may_move = match placed.piece {
            Piece::Wire { .. } if self.own.contains(&cell) => return Some(0),
            _ if placed.piece.is_wire() && self.anchored.contains(&cell) => return None,
            // Where a wire ends is someone's work in hand, so that stays.
            Piece::Wire { sides, .. } if sides.iter().count() < 2 => return None,
            Piece::Wire { .. } if occupant(self.board, face).is_none() => return Some(base + 1),
            Piece::Wire { .. } => true,
            Piece::Crossing { .. } => {
                !self.own_crossings.contains(&(cell, track.is_across()))
                    && Side::ALL.iter().all(|&side| self.board.is_linked(cell.face(side)))
            }
            _ => false,
        };
        (may_move && self.others == Others::MayMove).then_some(base + EVICTION)
    }

    fn estimate(&self, track: Resource) -> u32 {
        // The last cell may be the net's own, and so free.
        Bounds::point(self.indexer.position(track.node())).distance(self.aim).saturating_sub(1)
            * CELL
    }

    fn is_goal(&self, track: Resource) -> bool {
        self.goals.contains(&track.index())
    }
}
