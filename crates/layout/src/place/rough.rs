//! A first board, quickly and at any size. The relays are placed by estimated wire length, spread out as
//! far as their wires need, and routed by negotiated congestion. If that fails they are spread further.

use relayc_board::{BUS_LANES, Size};
use relayc_grade::Rng;

use super::chain::Chain;
use super::change::MoveEvaluator;
use super::coarse::GlobalPlacer;
use super::layout::{Layout, empty_grid};
use super::pose::{Pose, Position, step};
use super::problem::{Connection, Instance, PlacementProblem};
use super::resize::legalise;
use crate::SearchOptions;

/// The work of annealing the placement, for each instance.
const WORK_PER_INSTANCE: u64 = 10_000;
/// The temperature that it starts from, which is too low to undo the analytical placement.
const WARM: u32 = 600;
/// The cells that the board has for every hundred of estimated wire.
const CELLS_FOR_WIRE: u64 = 135;
/// With more conflicts than one to so many tracks, a size is given up unless it is the largest.
const HOPELESS: u32 = 40;
/// The cells that each relay has, at least.
const LEAST_ROOM: u64 = 8;
/// By how many sixteenths each side grows after a failure.
const GROWTH: u64 = 2;
/// How many times the relays are spread further.
const MOST_TRIES: u32 = 6;
/// The most terminals of a net that bear on which way a relay faces.
const MOST_TARGETS: usize = 64;

impl<'a> Chain<'a> {
    /// Makes a chain that has a board. The problem must have no boxes.
    pub(super) fn rough(
        problem: &'a PlacementProblem,
        mut rng: Rng,
        options: &SearchOptions,
    ) -> Option<Self> {
        let mut coarse = GlobalPlacer::analytical(problem, &mut rng, options.cancel);
        let work = WORK_PER_INSTANCE * problem.instances.len() as u64;
        coarse.anneal_from(WARM, work, &mut rng, || options.is_cancelled());
        let (mut sixteenths, mut spent) = (spread(&coarse, problem), coarse.work);
        for _ in 0..MOST_TRIES {
            let size = scaled(coarse.size, sixteenths, problem.limit);
            let poses = spread_poses(&coarse, size, problem, &mut rng);
            let poses = legalise(problem, size, poses, |_| false, &mut rng)?;
            let (mut layout, mut evaluator) =
                (Layout::unrouted(problem, empty_grid(size), poses), MoveEvaluator::default());
            layout.route_all(&mut evaluator.router, &mut rng, options.cancel)?;
            let is_largest = size == problem.limit;
            let has_hope = is_largest || layout.conflicts() <= layout.grid.totals.claims / HOPELESS;
            let mut chain = Self::of(layout, evaluator, rng.fork(), spent);
            if has_hope && chain.negotiate(options) {
                return Some(chain);
            } else if is_largest || options.is_cancelled() {
                return None;
            }
            (sixteenths, spent) = (sixteenths + (sixteenths * GROWTH).div_ceil(16), chain.work());
        }
        None
    }
}

/// A size with each side multiplied by some sixteenths, as far as a limit allows.
fn scaled(size: Size, sixteenths: u64, limit: Size) -> Size {
    let side = |side: u32, most: u32| (u64::from(side) * sixteenths / 16).min(most.into()) as u32;
    Size::new(side(size.width, limit.width), side(size.height, limit.height))
}

/// By how many sixteenths each side of a placement is to be multiplied. Wire grows with the side, and the
/// tracks for it with the area.
fn spread(coarse: &GlobalPlacer, problem: &PlacementProblem) -> u64 {
    let area = coarse.size.area();
    let for_wire = 16 * coarse.wire_length() * CELLS_FOR_WIRE / 100 / area;
    let for_relays = (256 * LEAST_ROOM * problem.solid_area() / area).isqrt();
    for_wire.max(for_relays).max(16)
}

/// The poses of a placement on a board of another size, with each relay turned towards its nets.
fn spread_poses(
    coarse: &GlobalPlacer,
    size: Size,
    problem: &PlacementProblem,
    rng: &mut Rng,
) -> Vec<Pose> {
    let (old, new) = ([coarse.size.width, coarse.size.height], [size.width, size.height]);
    let moved = |at: Position| {
        [0, 1].map(|axis| (2 * at[axis] + 1) * new[axis] as i32 / (2 * old[axis] as i32))
    };
    let spread = |(instance, &pose): (&Instance, &Pose)| match instance.is_relay() {
        true => Pose { at: moved(pose.at), ..pose },
        false => {
            let middle = BUS_LANES as i32 / 2;
            Pose { at: step(moved(step(pose.at, pose.head, -middle)), pose.head, middle), ..pose }
        }
    };
    let mut poses = Vec::from_iter(problem.instances.iter().zip(&coarse.poses).map(spread));
    for (id, instance) in problem.instances.iter().enumerate().filter(|(_, it)| it.is_relay()) {
        let at = poses[id].at;
        let distance = |a: Position, b: Position| (a[0] - b[0]).abs() + (a[1] - b[1]).abs();
        let target = |connection: &Connection| {
            let &Connection::Net(net) = connection else { return None };
            let others =
                problem.nets[net].terminals.iter().take(MOST_TARGETS).filter(|it| it.0 != id);
            others.map(|it| poses[it.0].at).min_by_key(|&other| distance(at, other))
        };
        let targets = Vec::from_iter(instance.terminals.iter().map(target));
        let cost = |pose: &Pose| -> i32 {
            let away = |(terminal, target): (usize, &Option<Position>)| {
                Some(distance(pose.access(instance, terminal), (*target)?))
            };
            targets.iter().enumerate().filter_map(away).sum()
        };
        poses[id] =
            (0..24).map(|_| Pose::random(at, instance, rng)).min_by_key(cost).unwrap_or(poses[id]);
    }
    poses
}
