//! Turns a layout that has no conflicts into a board of pieces and pins.

use relayc_board::{Board, Cell, Face, Grid, Piece, RelayKind};

use super::layout::Layout;
use super::pose::cell;
use super::problem::{COIL, Connection, InstanceKind};
use crate::border::free_faces;
use crate::router::{Layer, Node};
use crate::{Origin, PlacedBoard, Rearranged};

impl Layout<'_> {
    /// Draws the board. Gives `None` if there is no free face for a pin that reaches nothing, or
    /// if frozen pieces have come to touch.
    pub(super) fn draw(&self) -> Option<PlacedBoard> {
        let (indexer, problem) = (self.indexer(), self.problem);
        let mut board = Board::new(self.size());
        let mut place = |at: Cell, piece| {
            board.place(at, piece).expect("nothing overlaps in a legal layout");
        };
        let is_one = |node: Node| self.grid.load(node.on(Layer::Supply)) > 0;
        for (instance, pose) in problem.instances.iter().zip(&self.poses) {
            let corner = cell(pose.bounds(instance).low);
            let piece = match instance.kind {
                InstanceKind::Box => {
                    instance.footprint.as_ref()?.piece.oriented(pose.orientation())
                }
                InstanceKind::Split => Piece::split(pose.head, pose.front),
                // A `&` that is held closed is a diode too.
                InstanceKind::Relay { .. }
                    if instance.terminals[COIL] == Connection::Idle
                        && indexer.at(pose.access(instance, COIL)).is_some_and(is_one) =>
                {
                    Piece::relay(RelayKind::DefaultOff, pose.front, pose.head)
                }
                InstanceKind::Relay { kind, .. } => Piece::relay(kind, pose.front, pose.head),
            };
            place(corner, piece);
        }
        let mut wires = Grid::from_fn(self.size(), |_| None);
        for (net, route) in problem.nets.iter().zip(&self.routes) {
            for wire_cell in &route.wire {
                let slot = &mut wires[indexer.cell(wire_cell.node)];
                *slot = Some(match *slot {
                    Some(Piece::Wire { width, .. }) => {
                        Piece::crossing(net.width, wire_cell.shape.sides().next()?, width)
                    }
                    _ => Piece::Wire { width: net.width, sides: wire_cell.shape.sides().collect() },
                });
            }
        }
        for at in self.size().cells() {
            let one = is_one(indexer.node(at)).then_some(Piece::One);
            wires[at].take().or(one).into_iter().for_each(|piece| place(at, piece));
        }
        for (pin, face) in problem.pins.iter().zip(self.pin_faces(&board)?) {
            board.add_pin(pin.port.clone(), Some(face)).ok()?;
        }
        if problem.is_frozen && self.has_stray_link(&board) {
            return None;
        }
        let origins = problem.circuit.origins().zip(&self.poses);
        let relays: Vec<(Cell, Origin)> =
            origins.map(|(origin, pose)| (cell(pose.at), origin)).collect();
        Some(PlacedBoard { board, relays })
    }

    /// Whether a terminal that had no link has come to touch another.
    fn has_stray_link(&self, board: &Board) -> bool {
        self.problem.instances.iter().enumerate().any(|(id, instance)| {
            let idle = (0..instance.terminals.len())
                .filter(|&it| instance.terminals[it] == Connection::Idle);
            idle.map(|it| self.terminal((id, it)))
                .any(|(at, side)| board.is_linked(cell(at).face(side)))
        })
    }

    /// Pairs this layout's board with where each piece went, for a problem that was read from a
    /// board.
    pub(super) fn rearranged(&self, board: Board) -> Rearranged {
        let drawn = self.problem.drawn.iter().flatten().zip(&self.poses);
        let places = drawn
            .flat_map(|(&(cells, _), pose)| cells.cells().map(|old| (old, cell(pose.at))))
            .collect();
        Rearranged { places, ..Rearranged::shifted(board, Cell::default()) }
    }

    /// Chooses each pin's face: where its net leaves the board, or else a free one that keeps its
    /// order.
    fn pin_faces(&self, board: &Board) -> Option<Vec<Face>> {
        let linked = |pin| self.pin(pin).map(|tap| self.indexer().cell(tap.node).face(tap.side));
        let mut faces: Vec<Option<Face>> = (0..self.problem.pins.len()).map(linked).collect();
        // Two pins that are held to a side of one cell cannot both be reached.
        if faces
            .iter()
            .zip(&self.problem.pins)
            .any(|(face, pin)| face.is_none() && pin.net.is_some())
        {
            return None;
        }
        let kept = |pin: usize| self.problem.kept_faces.as_ref().and_then(|faces| faces[pin]);
        let mut idle: Vec<usize> = (0..faces.len()).filter(|&pin| faces[pin].is_none()).collect();
        idle.sort_by_key(|&pin| kept(pin));
        for pin in idle {
            let keeps_order = |face: &Face| {
                let Some(old) = kept(pin) else { return true };
                let placed = (0..faces.len()).filter_map(|other| kept(other).zip(faces[other]));
                let mut beside = placed.filter(|(was, _)| was.side == old.side);
                face.side == old.side && beside.all(|(was, now)| (was < old) == (now < *face))
            };
            let mut free = free_faces(board).filter(|&it| !faces.contains(&Some(it)));
            faces[pin] = Some(match kept(pin).filter(|_| self.problem.is_frozen) {
                Some(old) => old.nearest(free)?,
                None => free.find(keeps_order)?,
            });
        }
        faces.into_iter().collect()
    }
}
