//! The move generator of the annealer: draws random changes to a layout.

use relayc_board::{Orientation, Side};
use relayc_grade::Rng;

use super::change::Change;
use super::layout::Layout;
use super::pose::{Pose, Position, step};
use super::problem::{Connection, InstanceId, InstanceKind};

/// The chance, in 256ths, that a change moves no instance.
const ONLY_WIRES: u32 = 40;
/// The chance, in 256ths, that a shifted relay keeps its orientation.
const KEEPS_ITS_TURN: u32 = 64;
/// The chance, in 256ths, that a split's move is dropped: it is dear, and seldom gains.
const SPLIT_STAYS: u32 = 128;
/// The most instances that move as one.
const LARGEST_CLUSTER: usize = 6;

/// A move generator, which writes a change for a layout.
pub(super) struct Proposer<'a> {
    pub layout: &'a Layout<'a>,
    pub change: &'a mut Change,
    pub rng: &'a mut Rng,
}

impl Proposer<'_> {
    /// Fills in a change around a position. `None` if what was drawn makes no sense.
    pub(super) fn propose(&mut self, focus: Option<Position>) -> Option<()> {
        self.change.moves.clear();
        self.change.cuts.clear();
        let instances = &self.layout.problem.instances;
        if instances.is_empty() || self.layout.problem.is_frozen || self.rng.chance(ONLY_WIRES) {
            return self.reroute(focus);
        }
        let instance = match focus {
            Some(at) => (0..4).find_map(|_| {
                let near = self.near(at, 2);
                self.layout.occupant(self.layout.indexer().at(near)?)
            })?,
            None => self.rng.index(instances.len()),
        };
        match (instances[instance].kind, self.rng.byte()) {
            (InstanceKind::Split | InstanceKind::Box, _) if self.rng.chance(SPLIT_STAYS) => None,
            (InstanceKind::Box, ..150) => self.push(instance),
            (InstanceKind::Box, 150..215) => self.turn_in_place(instance),
            (InstanceKind::Box, 215..) => self.exchange(instance),
            (InstanceKind::Split, lot) => self.move_cluster(instance, lot < 128),
            (InstanceKind::Relay { .. }, ..80) => self.move_cluster(instance, true),
            (InstanceKind::Relay { .. }, 80..150) => self.attach(instance),
            (InstanceKind::Relay { .. }, 150..) => self.shift(instance),
        }?;
        self.displace()
    }

    /// Fills in a change that moves only wires.
    pub(super) fn propose_reroute(&mut self, focus: Option<Position>) -> Option<()> {
        self.change.moves.clear();
        self.change.cuts.clear();
        self.reroute(focus)
    }

    /// Draws a position at most `reach` columns and rows from another.
    fn near(&mut self, at: Position, reach: u32) -> Position {
        at.map(|it| it + self.rng.below(2 * reach + 1) as i32 - reach as i32)
    }

    /// Cuts every wire in a small window.
    fn reroute(&mut self, focus: Option<Position>) -> Option<()> {
        let indexer = self.layout.indexer();
        let anywhere =
            [indexer.size.width, indexer.size.height].map(|it| self.rng.below(it) as i32);
        let [x, y] = focus.unwrap_or(anywhere);
        let [width, height] = [(); 2].map(|()| 1 + self.rng.below(3) as i32);
        let (left, top) =
            (x - self.rng.index(width as usize) as i32, y - self.rng.index(height as usize) as i32);
        let window = (top..top + height).flat_map(|y| (left..left + width).map(move |x| [x, y]));
        self.change.cuts.extend(window.filter_map(|at| indexer.at(at)));
        Some(())
    }

    /// Moves a relay a little, or only turns it.
    fn shift(&mut self, instance: InstanceId) -> Option<()> {
        let old = self.layout.poses[instance];
        let reach = self.rng.pick(&[1, 1, 1, 1, 2, 2, 3, 3]);
        let at = self.near(old.at, reach);
        self.layout.indexer().at(at)?;
        let pose = match self.rng.chance(KEEPS_ITS_TURN) {
            true => Pose { at, ..old },
            false => self.likely_pose(instance, |pose| Pose { at, ..pose })?,
        };
        self.change.moves.push((instance, pose));
        (pose != old).then_some(())
    }

    /// Puts a relay where one of its terminals faces its net.
    fn attach(&mut self, id: InstanceId) -> Option<()> {
        let (layout, instance) = (self.layout, &self.layout.problem.instances[id]);
        let terminal = self.rng.index(instance.terminals.len());
        let Connection::Net(net) = instance.terminals[terminal] else { return None };
        let (wire, ends) = (&layout.routes[net].wire, &layout.problem.nets[net].terminals);
        let pose = match ends[..] {
            [a, b] if self.rng.chance(128) => {
                let (at, side) = layout.terminal(if a == (id, terminal) { b } else { a });
                let at = step(at, side, 1);
                let faces_back =
                    |pose: &Pose| pose.terminal(instance, terminal).1 == side.opposite();
                (0..16).map(|_| Pose::random(at, instance, self.rng)).find(faces_back)?
            }
            _ if wire.is_empty() => return None,
            _ => {
                let target = layout.indexer().position(self.rng.pick(wire).node);
                self.likely_pose(id, |pose| Pose {
                    at: step(target, pose.terminal(instance, terminal).1, -1),
                    ..pose
                })?
            }
        };
        self.change.moves.push((id, pose));
        (pose != layout.poses[id]).then_some(())
    }

    /// Draws a few random poses, and gives the first in which no terminal is plainly blocked.
    fn likely_pose(&mut self, id: InstanceId, place: impl Fn(Pose) -> Pose) -> Option<Pose> {
        let (layout, instance) = (self.layout, &self.layout.problem.instances[id]);
        let is_open = |pose: &Pose, terminal: usize| {
            let (at, side) = pose.terminal(instance, terminal);
            let faced = layout.indexer().at(step(at, side, 1));
            let is_free = |node| layout.occupant(node).is_none_or(|other| other == id);
            match (instance.terminals[terminal], faced) {
                (Connection::Idle | Connection::Bare, _) => true,
                (Connection::Supply, _) => faced.is_some_and(is_free),
                (Connection::Net(net), None) => layout.may_face_out(net, side),
                (Connection::Net(net), Some(node)) => {
                    let facing = (step(at, side, 1), side.opposite());
                    is_free(node)
                        || matches!(layout.problem.nets[net].terminals[..], [a, b] if [a, b].iter().any(|&it| layout.terminal(it) == facing))
                }
            }
        };
        let mut poses = (0..4).map(|_| place(Pose::random([0, 0], instance, self.rng)));
        poses.find(|pose| (0..instance.terminals.len()).all(|terminal| is_open(pose, terminal)))
    }

    /// Slides or turns an instance, with or without the relays that touch it.
    fn move_cluster(&mut self, first: InstanceId, with_others: bool) -> Option<()> {
        let (layout, moves) = (self.layout, &mut self.change.moves);
        let (instance, pose) = (&layout.problem.instances[first], layout.poses[first]);
        moves.push((first, pose));
        let mut next = 0;
        while with_others && next < moves.len() && moves.len() < LARGEST_CLUSTER {
            let id = moves[next].0;
            let abutting =
                layout.problem.instances[id].nets().filter_map(|net| layout.abutting(net));
            let side = self.rng.pick(&Side::ALL);
            let beside = layout.indexer().at(step(layout.poses[id].at, side, 1));
            for other in abutting.flatten().chain(beside.and_then(|it| layout.occupant(it))) {
                let is_relay = layout.problem.instances[other].is_relay();
                if is_relay && moves.iter().all(|it| it.0 != other) {
                    moves.push((other, layout.poses[other]));
                }
            }
            next += 1;
        }
        let from =
            step(pose.at, pose.head, -(self.rng.index(instance.size().height as usize) as i32));
        let (by, to) = match self.rng.byte() {
            0..160 => (Orientation::default(), step(from, self.rng.pick(&Side::ALL), 1)),
            bits => (
                Orientation::new(bits & 4 != 0, bits),
                self.near(from, u32::from(bits >> 3 & 1) + 1),
            ),
        };
        self.change.moves.iter_mut().for_each(|(_, pose)| *pose = pose.transformed(from, by, to));
        Some(())
    }

    /// Slides a box by one cell, with all that it runs into.
    fn push(&mut self, first: InstanceId) -> Option<()> {
        let (layout, moves) = (self.layout, &mut self.change.moves);
        let by = step([0, 0], self.rng.pick(&Side::ALL), 1);
        moves.push((first, layout.poses[first].shifted(by)));
        let mut next = 0;
        while let Some(&(id, pose)) = moves.get(next) {
            for at in pose.cells(&layout.problem.instances[id]) {
                let other = layout.occupant(layout.indexer().at(at)?);
                let other = other.filter(|&other| moves.iter().all(|it| it.0 != other));
                moves.extend(other.map(|other| (other, layout.poses[other].shifted(by))));
            }
            next += 1;
            (moves.len() <= LARGEST_CLUSTER).then_some(())?;
        }
        Some(())
    }

    /// Draws a pose for an instance, with its centre about where another's is.
    fn pose_over(&mut self, id: InstanceId, other: InstanceId) -> Pose {
        let instances = &self.layout.problem.instances;
        let pose = Pose::random([0, 0], &instances[id], self.rng);
        let (own, target) =
            (pose.bounds(&instances[id]), self.layout.poses[other].bounds(&instances[other]));
        pose.shifted([0, 1].map(|axis| {
            let twice = target.low[axis] + target.high[axis] - own.low[axis] - own.high[axis];
            (twice + self.rng.below(2) as i32).div_euclid(2)
        }))
    }

    /// Mirrors or turns a box about its centre.
    fn turn_in_place(&mut self, id: InstanceId) -> Option<()> {
        let pose = self.pose_over(id, id);
        self.change.moves.push((id, pose));
        (pose != self.layout.poses[id]).then_some(())
    }

    /// Has a box change places with another instance that is no relay.
    fn exchange(&mut self, id: InstanceId) -> Option<()> {
        let instances = &self.layout.problem.instances;
        let other = Some(self.rng.index(instances.len()))
            .filter(|&it| it != id && !instances[it].is_relay())?;
        let poses = [self.pose_over(id, other), self.pose_over(other, id)];
        self.change.moves.extend([(id, poses[0]), (other, poses[1])]);
        (poses[0].bounds(&instances[id]).distance(poses[1].bounds(&instances[other])) > 0)
            .then_some(())
    }

    /// Sends the relays that are in the way to the cells that are left empty.
    fn displace(&mut self) -> Option<()> {
        let (layout, moves) = (self.layout, &mut self.change.moves);
        let (instances, movers) = (&layout.problem.instances, moves.len());
        let covers = |&(instance, pose): &(InstanceId, Pose), at| {
            pose.cells(&instances[instance]).any(|it| it == at)
        };
        for index in 0..movers {
            for at in moves[index].1.cells(&instances[moves[index].0]) {
                let Some(other) = layout.occupant(layout.indexer().at(at)?) else { continue };
                if moves.iter().any(|it| it.0 == other) {
                    continue;
                }
                if !instances[other].is_relay() {
                    return None;
                }
                let left = moves[..movers]
                    .iter()
                    .flat_map(|it| layout.poses[it.0].cells(&instances[it.0]));
                let empty = left.filter(|&cell| !moves.iter().any(|it| covers(it, cell)));
                let to = empty.min_by_key(|to| (to[0] - at[0]).abs() + (to[1] - at[1]).abs())?;
                let pose = match self.rng.below(3) {
                    0 => Pose { at: to, ..layout.poses[other] },
                    1 if movers == 1 && instances[moves[0].0].is_relay() => Pose {
                        is_swapped: layout.poses[other].is_swapped,
                        ..layout.poses[moves[0].0]
                    },
                    _ => Pose::random(to, &instances[other], self.rng),
                };
                moves.push((other, pose));
            }
        }
        Some(())
    }
}
