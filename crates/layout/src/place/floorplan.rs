//! Floorplanning: a first placement for a problem that has boxes, with no routing.
//!
//! It anneals a *sequence pair*, which is two orders of the instances. One that comes before another
//! in both is west of it, and one that comes before only in the first is north of it. So every state
//! packs with no overlap. Each instance has a margin for the wires that lead to it.

use relayc_board::{MAX_SIDE, Side, Size};
use relayc_grade::Rng;

use super::pose::{Pose, Position};
use super::problem::{Connection, InstanceId, PlacementProblem};
use super::schedule::Temperature;
use crate::router::Bounds;

/// How many temperatures it cools through, each a sixteenth below the last.
const TEMPERATURES: u64 = 80;

/// One state of the search.
#[derive(Clone)]
struct SequencePair {
    orders: [Vec<InstanceId>; 2],
    /// The orientation of each instance, as a pose at the origin.
    turns: Vec<Pose>,
}

/// A problem with the room that each of its instances needs.
struct Floorplanner<'a> {
    problem: &'a PlacementProblem,
    /// The empty cells beside each side of each unturned instance, clockwise from north.
    margins: Vec<[i32; 4]>,
}

/// Anneals a floorplan with about this much work. Returns its size, its poses, and the work done.
pub(super) fn floorplan(
    problem: &PlacementProblem,
    work: u64,
    rng: &mut Rng,
    is_over: impl Fn() -> bool,
) -> (Size, Vec<Pose>, u64) {
    let (planner, mut state) =
        (Floorplanner::new(problem, rng), SequencePair::random(problem, rng));
    let each =
        1 + problem.instances.iter().map(|it| 2 + it.terminals.len() as u64).sum::<u64>() / 4;
    let (mut cost, mut temperature) =
        (planner.cost(&state), 256 * (8 + problem.solid_area().isqrt() as u32 * 4));
    let moves = if problem.instances.is_empty() { 0 } else { work / each / TEMPERATURES };
    let mut next = state.clone();
    for _ in (0..TEMPERATURES).take_while(|_| !is_over()) {
        for _ in 0..moves {
            next.clone_from(&state);
            next.perturb(problem, rng);
            let new = planner.cost(&next);
            if new - cost <= Temperature(temperature).threshold(rng) {
                (cost, state, next) = (new, next, state);
            }
        }
        temperature -= temperature / 16;
    }
    let ([width, height], poses) = planner.pack(&state);
    let side = |length: i32| (length.max(1) as u32).min(MAX_SIDE);
    (Size::new(side(width), side(height)), poses, moves * each * TEMPERATURES)
}

impl SequencePair {
    fn random(problem: &PlacementProblem, rng: &mut Rng) -> Self {
        let orders = [(); 2].map(|()| {
            let mut order: Vec<InstanceId> = (0..problem.instances.len()).collect();
            rng.shuffle(&mut order);
            order
        });
        Self {
            orders,
            turns: problem.instances.iter().map(|it| Pose::random([0, 0], it, rng)).collect(),
        }
    }

    /// Turns an instance, moves one within an order, or has two change places.
    fn perturb(&mut self, problem: &PlacementProblem, rng: &mut Rng) {
        let [a, b] = [(); 2].map(|()| rng.index(self.turns.len()));
        let kind = rng.below(8);
        if kind < 3 {
            self.turns[a] = Pose::random([0, 0], &problem.instances[a], rng);
        }
        match kind {
            0 | 1 => {}
            2 | 3 => (self.orders.iter_mut().flatten())
                .filter(|id| [a, b].contains(id))
                .for_each(|id| *id = a + b - *id),
            _ => {
                let order = &mut self.orders[rng.index(2)];
                let moved = order.remove(a);
                order.insert(b, moved);
            }
        }
    }
}

impl<'a> Floorplanner<'a> {
    /// Chooses the margins. Each trial is more or less generous.
    fn new(problem: &'a PlacementProblem, rng: &mut Rng) -> Self {
        let wires_per_track = 2 + rng.below(4) as i32;
        let margins = problem.instances.iter().map(|instance| {
            let (unturned, mut wires) = (Pose::new([0, 0], Default::default()), [0; 4]);
            for (terminal, connection) in instance.terminals.iter().enumerate() {
                let needs_room = match *connection {
                    Connection::Net(net) => problem.nets[net].terminals.len() > 1,
                    other => other == Connection::Supply,
                };
                wires[unturned.terminal(instance, terminal).1 as usize] += i32::from(needs_room);
            }
            wires.map(|count| if count == 0 { 0 } else { 1 + count / wires_per_track })
        });
        Self { problem, margins: margins.collect() }
    }

    /// Packs the instances north and west. Returns the width and the height, and their poses.
    fn pack(&self, state: &SequencePair) -> (Position, Vec<Pose>) {
        let count = state.turns.len();
        let rooms = state.turns.iter().zip(&self.problem.instances).zip(&self.margins);
        let rooms = rooms.map(|((pose, instance), margins)| {
            let mut room = pose.bounds(instance);
            for (side, margin) in
                [pose.head, pose.front, pose.head.opposite(), pose.front.opposite()]
                    .into_iter()
                    .zip(margins)
            {
                let axis = usize::from(!side.is_across());
                match side {
                    Side::North | Side::West => room.low[axis] -= margin,
                    Side::South | Side::East => room.high[axis] += margin,
                }
            }
            room
        });
        let (rooms, mut places): (Vec<Bounds>, _) = (rooms.collect(), vec![0; count]);
        state.orders[1].iter().enumerate().for_each(|(place, &id)| places[id] = place);
        let mut poses = state.turns.clone();
        let size = [0, 1].map(|axis| {
            let mut edges = PrefixMaximum(vec![0; count + 1]);
            for &id in &state.orders[0] {
                let place = if axis == 0 { places[id] } else { count - 1 - places[id] };
                let start = edges.before(place);
                poses[id].at[axis] = start - rooms[id].low[axis];
                edges.raise(place, poses[id].at[axis] + rooms[id].high[axis] + 1);
            }
            edges.before(count)
        });
        (size, poses)
    }

    /// The area and the estimated wire of a state, with a penalty for passing the size limit.
    fn cost(&self, state: &SequencePair) -> i64 {
        let ([width, height], poses) = self.pack(state);
        let size = Size::new(width.max(1) as u32, height.max(1) as u32);
        let wires = self.problem.nets.iter().filter_map(|net| {
            let points = net
                .terminals
                .iter()
                .map(|&(id, it)| poses[id].access(&self.problem.instances[id], it));
            let Bounds { low, high } = points.map(Bounds::point).reduce(Bounds::union)?;
            let depth = low[0].min(low[1]).min(width - 1 - high[0]).min(height - 1 - high[1]);
            Some(i64::from(
                high[0] - low[0] + high[1] - low[1] + (depth + 1) * net.pins.len() as i32,
            ))
        });
        let sides = |size: Size| [size.width.min(size.height), size.width.max(size.height)];
        let (own, most) = (sides(size), sides(self.problem.limit));
        let excess = own[0].saturating_sub(most[0]) + own[1].saturating_sub(most[1]);
        size.area() as i64 / 2 + wires.sum::<i64>() + i64::from(excess) * i64::from(own[1])
    }
}

/// A Fenwick tree, which gives the greatest value that has been put before a place.
struct PrefixMaximum(Vec<i32>);

impl PrefixMaximum {
    fn before(&self, place: usize) -> i32 {
        let nodes = std::iter::successors(Some(place), |&node| Some(node & node.checked_sub(1)?));
        nodes.map(|node| self.0[node]).max().unwrap_or(0)
    }

    fn raise(&mut self, place: usize, value: i32) {
        let mut node = place + 1;
        while let Some(most) = self.0.get_mut(node) {
            *most = value.max(*most);
            node += node.isolate_lowest_one();
        }
    }
}
