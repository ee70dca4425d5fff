//! Routes all of a drawn board's nets together, by negotiated congestion, while its pieces keep
//! their places. Rows and columns are put in where the wires need them, and taken out where not.

use relayc_board::{Axis, Board, Cell, MAX_SIDE, Side};
use relayc_grade::{Never, Rng};

use super::chain::Chain;
use super::layout::Layout;
use super::pose::step;
use super::problem::{Connection, PlacementProblem};
pub(crate) use super::problem_from_board::Junction;
use super::problem_from_board::Mobility;
use super::schedule::Temperature;
use crate::Rearranged;
use crate::router::Layer;

/// The temperature of the search, which is low enough to keep wires short.
const COOL: Temperature = Temperature(200);
/// How many sweeps may pass with no fewer conflicts before a size is given up, if just one is left.
/// With more conflicts there is less hope, and it is given up sooner.
const PATIENCE: u32 = 200;
/// The most lines that are put in.
const MOST_LINES: u32 = 80;
/// The most work for one call, which is a few seconds.
const MOST_WORK: u64 = 150_000_000;

/// Joins pairs of ends, on a board that grows where it must. A pin with no link goes where it is
/// needed, and the others keep their sides and order.
pub(crate) fn make_room(board: &Board, joins: &[[Junction; 2]]) -> Option<Rearranged> {
    let problem = frozen(board, joins)?;
    let mut chain = Chain::from_board(board, &problem, Rng::new(0))?;
    for _ in 0..MOST_LINES {
        let (axis, line) = match chain.blocked_border() {
            Some(Side::North) => (Axis::Row, 0),
            Some(Side::West) => (Axis::Column, 0),
            Some(Side::South) => (Axis::Row, chain.layout.size().height),
            Some(Side::East) => (Axis::Column, chain.layout.size().width),
            None if chain.untangle() => {
                chain.remove_lines(|axis, count| count > axis.count(board.size()));
                return chain.finished();
            }
            None => chain.line_beside_conflict()?,
        };
        chain.layout =
            chain.layout.with_line(axis, line, &mut chain.evaluator.router, &mut chain.rng)?;
    }
    None
}

/// Takes out every row and column that it can, and shortens the wires that are left.
pub(crate) fn squeeze(board: &Board) -> Option<Rearranged> {
    let problem = frozen(board, &[])?;
    let mut chain = Chain::from_board(board, &problem, Rng::new(0))?;
    chain.untangle().then_some(())?;
    chain.remove_lines(|_, _| true);
    chain.finished().filter(|it| it.board.size() != board.size())
}

/// The problem in which a board's pieces stay.
fn frozen(board: &Board, joins: &[[Junction; 2]]) -> Option<PlacementProblem> {
    let mut problem = PlacementProblem::of_board(board, joins, Mobility::Frozen)?;
    let pins = board.pins().iter().zip(&problem.pins);
    let faces = pins
        .map(|(pin, wanted)| pin.face.filter(|&it| board.is_linked(it) || wanted.net.is_none()));
    problem.keep_faces(faces.collect());
    Some(problem)
}

impl Chain<'_> {
    /// Reroutes until nothing conflicts, or until that has come no nearer for some sweeps. Returns
    /// whether the layout can now be drawn.
    fn untangle(&mut self) -> bool {
        let (mut fewest, mut idle) = (self.layout.conflicts().max(1), 0);
        while self.layout.conflicts() > 0
            && idle <= PATIENCE / (1 + fewest / 2)
            && self.work() < MOST_WORK
        {
            self.sweep(COOL, &Never);
            let conflicts = self.layout.conflicts();
            (fewest, idle) =
                if conflicts < fewest { (conflicts.max(1), 0) } else { (fewest, idle + 1) };
        }
        self.layout.conflicts() == 0 && self.layout.draw().is_some()
    }

    /// A side of the board that a terminal faces, which needs wire and has no room for it.
    fn blocked_border(&self) -> Option<Side> {
        let layout = &self.layout;
        let mut terminals = layout.problem.nets.iter().flat_map(|net| &net.terminals);
        terminals.find_map(|&(id, terminal)| {
            let Connection::Net(net) = layout.problem.instances[id].terminals[terminal] else {
                return None;
            };
            let (at, side) = layout.terminal((id, terminal));
            let is_blocked =
                layout.indexer().at(step(at, side, 1)).is_none() && !layout.may_face_out(net, side);
            is_blocked.then_some(side)
        })
    }

    /// Draws a place for a new line, beside a track that is claimed twice and along it.
    fn line_beside_conflict(&mut self) -> Option<(Axis, u32)> {
        let (layout, size) = (&self.layout, self.layout.size());
        let tracks = size.cells().flat_map(|cell| [(cell, Axis::Column), (cell, Axis::Row)]);
        let is_shared = |&(cell, axis): &(Cell, Axis)| {
            layout.grid.load(layout.indexer().node(cell).on(Layer::through(axis.other().onward())))
                > 1
        };
        let (shared, others): (Vec<_>, Vec<_>) = tracks.partition(is_shared);
        let (cell, axis) = self.rng.pick(if shared.is_empty() { &others } else { &shared });
        let line = axis.line(cell) + self.rng.below(2);
        (self.work() < MOST_WORK && axis.count(size) < MAX_SIDE).then_some((axis, line))
    }

    /// Takes out lines from a layout with no conflict, the emptiest first, for as long as any can
    /// go. `may_shrink` is asked with the number of lines that there are.
    fn remove_lines(&mut self, may_shrink: impl Fn(Axis, u32) -> bool) {
        // A line that could not go is not tried again while its neighbours are the same.
        let mut failed = [Axis::Column, Axis::Row]
            .map(|axis| vec![false; axis.count(self.layout.size()) as usize]);
        while self.work() < MOST_WORK {
            let size = self.layout.size();
            let axes =
                [Axis::Column, Axis::Row].into_iter().filter(|&it| may_shrink(it, it.count(size)));
            let lines = axes.flat_map(|axis| {
                let scores = self.layout.line_contents(axis).into_iter().enumerate();
                scores.map(move |(line, content)| {
                    (256 * (content + 1) / axis.other().count(size), axis, line)
                })
            });
            let untried = lines.filter(|&(_, axis, line)| !failed[axis as usize][line]);
            let Some((_, axis, line)) = untried.min_by_key(|it| it.0) else { return };
            let failed = &mut failed[axis as usize];
            if self.remove_line_if_routable(axis, line as u32) {
                failed.remove(line);
                failed.iter_mut().skip(line.saturating_sub(1)).take(2).for_each(|it| *it = false);
            } else {
                failed[line] = true;
            }
        }
    }

    /// Takes out a line if the wires can do without it, and returns whether they could.
    fn remove_line_if_routable(&mut self, axis: Axis, line: u32) -> bool {
        let smaller =
            self.layout.without_line(axis, line, &mut self.evaluator.router, &mut self.rng);
        let Some(smaller) = smaller else { return false };
        let before: Layout = std::mem::replace(&mut self.layout, smaller);
        let is_routed = self.blocked_border().is_none() && self.untangle();
        if !is_routed {
            self.layout = before;
        }
        is_routed
    }

    /// The board, with the detours that conflicts have left taken out.
    fn finished(&self) -> Option<Rearranged> {
        Some(self.layout.rearranged(crate::editing::rerouted(&self.layout.draw()?.board)))
    }
}
