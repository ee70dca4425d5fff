//! Reads a drawn board into a layout, with its parts flattened, so that annealing can start from
//! it.

use relayc_board::{Board, Cell, Face, Orientation, Piece, Placed, Role, Side};
use relayc_grade::Rng;
use rustc_hash::FxHashSet;

use super::layout::{Layout, Route, empty_grid};
use super::pose::{Pose, position, step};
use super::problem::PlacementProblem;
use super::resize::legalise;
use crate::Origin;
use crate::router::{Exit, NodeIndexer, Router, Shape, Tap, Wire, WireCell};

impl<'a> Layout<'a> {
    /// Makes a layout with a board's poses and wires. The problem is of the board's circuit. `None`
    /// if its instances do not fit the board.
    pub(super) fn from_board(
        board: &Board,
        problem: &'a PlacementProblem,
        router: &mut Router,
        rng: &mut Rng,
    ) -> Option<Self> {
        let relays = problem.circuit.origins().map(|origin| match origin {
            Origin::Cell(cell) => Pose::new(position(cell), orientation_at(board, cell)),
            _ => Pose::new([0, 0], Orientation::default()),
        });
        let splits = problem.instances[problem.circuit.relays().len()..].iter().map(|split| {
            let face = problem.own_pin(split).and_then(|pin| board.pins()[pin].face);
            split_behind(board, face.unwrap_or(Cell::default().face(Side::West)))
        });
        let poses = match &problem.drawn {
            Some(drawn) => drawn.iter().map(|&(_, pose)| pose).collect(),
            None => {
                legalise(problem, board.size(), relays.chain(splits).collect(), |_| false, rng)?
            }
        };

        let indexer = NodeIndexer::new(board.size());
        let routes = problem.nets.iter().map(|net| {
            let mut tracer =
                Tracer { board, indexer, wire: Wire::new(), seen: FxHashSet::default() };
            for &(instance, terminal) in &net.terminals {
                let (at, side) = poses[instance].terminal(&problem.instances[instance], terminal);
                if let Some(node) = indexer.at(step(at, side, 1)) {
                    tracer.trace(indexer.cell(node).face(side.opposite()));
                }
            }
            let first_pin = net.pins.first().and_then(|&pin| board.pins()[pin].face);
            first_pin.filter(|_| problem.is_frozen).into_iter().for_each(|face| tracer.trace(face));
            let exits = net.pins.iter().map(|&pin| {
                let face = board.pins()[pin].face.filter(|face| tracer.seen.contains(&face.cell));
                Exit {
                    tap: face.map(|it| Tap { node: indexer.node(it.cell), side: it.side }),
                    gate: None,
                }
            });
            Route { exits: exits.collect(), wire: tracer.wire }
        });
        Some(Self::new(
            problem,
            empty_grid(board.size()),
            poses.clone(),
            routes.collect(),
            router,
            rng,
        ))
    }
}

/// The orientation of the piece in a cell, however deep in parts it lies.
fn orientation_at(board: &Board, cell: Cell) -> Orientation {
    match board.part_under(cell) {
        Some((part, inner)) => orientation_at(&part.board, inner).then(part.orientation),
        None => board.piece_at(cell).map(|it| it.piece.orientation()).unwrap_or_default(),
    }
}

/// The pose of the first split that a bus pin leads to, or else a place for one beside the pin.
fn split_behind(board: &Board, pin: Face) -> Pose {
    let indexer = NodeIndexer::new(board.size());
    let mut tracer = Tracer { board, indexer, wire: Wire::new(), seen: FxHashSet::default() };
    tracer.trace(pin);
    let faces =
        tracer.wire.iter().flat_map(|it| Side::ALL.map(|side| indexer.cell(it.node).face(side)));
    let ends =
        faces.filter(|&face| board.is_linked(face)).filter_map(|face| board.end_facing(face));
    let bus = board.end_at(pin).into_iter().chain(ends).find(|end| end.terminal.role == Role::Bus);
    match bus.and_then(|end| Some((end.face.cell, board.piece_at(end.face.cell)?))) {
        Some((cell, Placed { piece, .. })) => Pose::new(position(cell), piece.orientation()),
        None => Pose::new(
            position(pin.cell),
            Orientation::taking(pin.side.turned(1), pin.side.opposite()),
        ),
    }
}

/// A depth-first walk along a board's wire, which records a spanning forest of it.
struct Tracer<'a> {
    board: &'a Board,
    indexer: NodeIndexer,
    wire: Wire,
    seen: FxHashSet<Cell>,
}

impl Tracer<'_> {
    /// Adds the wire that can be reached from a face.
    fn trace(&mut self, start: Face) {
        let mut pending = vec![(start, None)];
        while let Some((face, parent)) = pending.pop() {
            let onward: Vec<Side> = match self.board.piece_at(face.cell).map(|it| &it.piece) {
                Some(Piece::Wire { sides, .. }) if sides.contains(face.side) => {
                    sides.iter().collect()
                }
                Some(Piece::Crossing { .. }) => vec![face.side.opposite()],
                _ => continue,
            };
            if !self.seen.insert(face.cell) {
                continue;
            }
            let mut shape = Shape::default();
            if let Some(WireCell { shape: before, .. }) = parent.map(|it: usize| &mut self.wire[it])
            {
                (*before, shape) =
                    (before.with(Shape::link(face.side.opposite())), Shape::link(face.side));
            }
            let next = onward
                .into_iter()
                .filter_map(|side| self.indexer.size.facing(face.cell.face(side)));
            pending.extend(next.map(|face| (face, Some(self.wire.len()))));
            self.wire.push(WireCell { node: self.indexer.node(face.cell), shape });
        }
    }
}
