//! Takes a row or a column out of a layout, or puts one in.

use relayc_board::{Axis, Grid, Side, Size};
use relayc_grade::Rng;

use super::layout::{Layout, Route, empty_grid};
use super::pose::{Pose, Position, cell};
use super::problem::{InstanceKind, PlacementProblem};
use crate::router::{Bounds, Layer, Node, NodeIndexer, Router, RoutingGrid, Shape, Tap, WireCell};

impl Layout<'_> {
    /// Makes the layout with one row or column fewer. Instances on the line are pushed aside.
    /// `None` if there is no room for them.
    pub(super) fn without_line(
        &self,
        axis: Axis,
        line: u32,
        router: &mut Router,
        rng: &mut Rng,
    ) -> Option<Self> {
        let count = axis.count(self.size()).checked_sub(1).filter(|&count| count > 0)?;
        let (old, new) = (self.indexer(), NodeIndexer::new(axis.resized(self.size(), count)));
        let moved = |at: Position| shifted(at, axis, |it| it - i32::from(it > line as i32));
        let is_gone = |node: Node| axis.line(old.cell(node)) == line;
        let routes = self.routes.iter().map(|route| {
            let shape_at = |node| route.wire.iter().find(|it| it.node == node).map(|it| it.shape);
            let kept = route.wire.iter().filter(|wire_cell| !is_gone(wire_cell.node)).filter_map(
                |wire_cell| {
                    let is_broken = |&side: &Side| {
                        let next = old.beside(wire_cell.node, side);
                        is_gone(next) && !shape_at(next).is_some_and(|it| it.has(Shape::link(side)))
                    };
                    let broken = wire_cell.shape.links().filter(is_broken).map(Shape::link);
                    let shape = broken.fold(wire_cell.shape, Shape::without);
                    Some(WireCell { node: new.at(moved(old.position(wire_cell.node)))?, shape })
                },
            );
            let mut exits = route.exits.clone();
            for exit in &mut exits {
                exit.tap = exit.tap.filter(|tap| !is_gone(tap.node)).and_then(|tap| {
                    Some(Tap { node: new.at(moved(old.position(tap.node)))?, ..tap })
                });
            }
            Route { wire: kept.collect(), exits }
        });
        let is_pushed = |instance: usize| self.anchor(instance)[coordinate(axis)] == line as i32;
        let poses = legalise(self.problem, new.size, self.moved_poses(moved), is_pushed, rng)?;
        let grid = self
            .grid_with_history(new, |at| shifted(at, axis, |it| it + i32::from(it >= line as i32)));
        Some(Self::new(self.problem, grid, poses, routes.collect(), router, rng))
    }

    /// Makes the layout with a new row or column before `line`, and the wires stretched across it.
    pub(super) fn with_line(
        &self,
        axis: Axis,
        line: u32,
        router: &mut Router,
        rng: &mut Rng,
    ) -> Option<Self> {
        let count = axis.count(self.size()) + 1;
        let (old, new) = (self.indexer(), NodeIndexer::new(axis.resized(self.size(), count)));
        let moved = |at: Position| shifted(at, axis, |it| it + i32::from(it >= line as i32));
        let node = |node| new.at(moved(old.position(node))).expect("the board has grown");
        let onward = axis.onward();
        let straight = Shape::link(onward).with(Shape::link(onward.opposite()));
        let routes = self.routes.iter().map(|route| {
            let mut wire = Vec::new();
            for wire_cell in &route.wire {
                wire.push(WireCell { node: node(wire_cell.node), ..*wire_cell });
                if axis.line(old.cell(wire_cell.node)) + 1 == line
                    && wire_cell.shape.has(Shape::link(onward))
                {
                    wire.push(WireCell {
                        node: new.beside(node(wire_cell.node), onward),
                        shape: straight,
                    });
                }
            }
            let mut exits = route.exits.clone();
            for exit in &mut exits {
                let tap = exit.tap.map(|tap| Tap { node: node(tap.node), ..tap });
                exit.tap = tap.filter(|tap| !new.contains(new.beside(tap.node, tap.side)));
            }
            Route { wire, exits }
        });
        let poses = legalise(self.problem, new.size, self.moved_poses(moved), |_| false, rng)?;
        Some(Self::new(self.problem, empty_grid(new.size), poses, routes.collect(), router, rng))
    }

    /// The position that an instance moves with. For a box, that is its centre.
    fn anchor(&self, id: usize) -> Position {
        let (instance, pose) = (&self.problem.instances[id], self.poses[id]);
        let Bounds { low, high } = pose.bounds(instance);
        if instance.footprint.is_some() {
            [0, 1].map(|it| low[it].midpoint(high[it]))
        } else {
            pose.at
        }
    }

    /// The poses that the instances want when the positions move.
    fn moved_poses(&self, moved: impl Fn(Position) -> Position) -> Vec<Pose> {
        let shift = |anchor: Position| [0, 1].map(|axis| moved(anchor)[axis] - anchor[axis]);
        self.poses
            .iter()
            .enumerate()
            .map(|(id, pose)| pose.shifted(shift(self.anchor(id))))
            .collect()
    }

    /// Makes an empty grid that has this one's history costs. `source` gives the old position of
    /// each new one.
    fn grid_with_history(
        &self,
        new: NodeIndexer,
        source: impl Fn(Position) -> Position,
    ) -> RoutingGrid {
        let mut grid = empty_grid(new.size);
        for node in new.size.cells().map(|cell| new.node(cell)) {
            let old = self.indexer().at(source(new.position(node))).expect("it was larger");
            for layer in Layer::SOLID {
                *grid.weight_mut(node.on(layer)) = self.grid.weight(old.on(layer));
            }
        }
        grid
    }

    /// Scores each line by how much is in it besides wire that only runs through.
    pub(super) fn line_contents(&self, axis: Axis) -> Vec<u32> {
        let along = Layer::through(axis.other().onward());
        let mut contents = vec![0; axis.count(self.size()) as usize];
        for cell in self.size().cells() {
            let node = self.indexer().node(cell);
            contents[axis.line(cell) as usize] += u32::from(self.grid.load(node.on(along)))
                + self.occupant(node).map_or(0, |instance| {
                    match self.problem.instances[instance].kind {
                        InstanceKind::Relay { .. } => 2,
                        InstanceKind::Split => 8,
                        InstanceKind::Box => 2,
                    }
                });
        }
        contents
    }
}

/// Gives each instance the free pose nearest the one that it wants. The largest choose first, and
/// relays that have been pushed last. No split blocks another's lanes: annealing would never undo that.
pub(super) fn legalise(
    problem: &PlacementProblem,
    size: Size,
    mut poses: Vec<Pose>,
    is_pushed: impl Fn(usize) -> bool,
    rng: &mut Rng,
) -> Option<Vec<Pose>> {
    let mut order: Vec<usize> = (0..poses.len()).collect();
    rng.shuffle(&mut order);
    order.sort_by_key(|&instance| {
        (std::cmp::Reverse(problem.instances[instance].size().area()), is_pushed(instance))
    });
    let mut taken = Grid::from_fn(size, |_| false);
    let mut fronts = taken.clone();
    for id in order {
        let (instance, wanted) = (&problem.instances[id], poses[id]);
        let turned = Pose { head: wanted.front, front: wanted.head, ..wanted };
        let way = rng.pick(&[1, -1]);
        let mut options = [wanted, turned]
            .into_iter()
            .take(if problem.is_frozen { 1 } else { 2 })
            .flat_map(|pose| {
                let rings =
                    0..=(size.width + size.height) as i32 + pose.at[0].abs() + pose.at[1].abs();
                let offsets = rings.flat_map(|ring| {
                    (-ring..=ring).flat_map(move |x| [[x, ring - x.abs()], [x, x.abs() - ring]])
                });
                offsets
                    .map(move |by| Pose { at: [0, 1].map(|it| pose.at[it] + way * by[it]), ..pose })
            });
        let front =
            |pose: Pose| problem.busy_lanes(instance).map(move |lane| pose.access(instance, lane));
        let is_free = |at| size.contains(cell(at)) && !taken[cell(at)];
        let may_cover = |at| is_free(at) && (instance.is_relay() || !fronts[cell(at)]);
        poses[id] =
            options.find(|it| it.cells(instance).all(may_cover) && front(*it).all(is_free))?;
        front(poses[id]).for_each(|at| fronts[cell(at)] = true);
        poses[id].cells(instance).for_each(|at| taken[cell(at)] = true);
    }
    Some(poses)
}

/// Which coordinate of a position numbers the lines of an axis.
fn coordinate(axis: Axis) -> usize {
    usize::from(axis == Axis::Row)
}

/// A position with its line changed.
fn shifted(mut at: Position, axis: Axis, new: impl Fn(i32) -> i32) -> Position {
    at[coordinate(axis)] = new(at[coordinate(axis)]);
    at
}
