//! Global placement: a first placement, annealed by estimated wire length, with no routing. Relays
//! sit on a lattice of sites, which keeps them spread out. A split with a pin of its own lies along
//! the border and faces in.

use relayc_board::{BUS_LANES, MAX_SIDE, Side, Size};
use relayc_grade::{Cancel, Rng};

use super::pose::{Pose, Position, position, step};
use super::problem::{BUS, InstanceId, InstanceKind, NetIndex, PlacementProblem};
use super::quadratic;
use super::schedule::Temperature;
use crate::router::Bounds;

/// The most terminals of a net that is measured by a spanning tree, and not by its bounds alone.
const LARGEST_TREE: usize = 24;
/// The temperature at which annealing ends.
const COOLEST: u32 = 200;
/// The length of a split, in cells.
const SPLIT: u32 = BUS_LANES as u32;

/// A placement with no wires, and the state for annealing it.
pub(super) struct GlobalPlacer<'a> {
    problem: &'a PlacementProblem,
    pub size: Size,
    pub poses: Vec<Pose>,
    /// The columns and rows of the lattice.
    sites: Size,
    /// The relay on each site.
    occupants: Vec<Option<InstanceId>>,
    /// The site of each relay.
    relay_sites: Vec<u32>,
    /// The estimated length of each net.
    lengths: Vec<i64>,
    /// Whether nets of a few terminals are measured by spanning trees.
    uses_trees: bool,
    pub work: u64,
}

impl<'a> GlobalPlacer<'a> {
    /// Guesses a board size, and puts the instances on it in no useful order.
    pub(super) fn new(problem: &'a PlacementProblem, rng: &mut Rng) -> Self {
        let relays = problem.circuit.relays().len();
        let (size, sites) =
            guess_size(relays as u32, (problem.instances.len() - relays) as u32, rng);
        Self::on_lattice(problem, size, (sites, (0..relays as u32).collect()), true, rng)
    }

    /// Places the relays analytically, on a square with few sites to spare. It measures every net by its
    /// bounds, which is quicker than by a tree.
    pub(super) fn analytical(
        problem: &'a PlacementProblem,
        rng: &mut Rng,
        cancel: &dyn Cancel,
    ) -> Self {
        let (relays, square) = (problem.circuit.relays().len(), |side| Size::new(side, side));
        let sites = square((relays as u32 * 6 / 5).isqrt() + 1);
        let mut sizes = (2 * sites.width..).map(square);
        let size = sizes.find(|&it| border_poses(it).count() >= problem.instances.len() - relays);
        let placed = quadratic::sites(problem, sites, rng, cancel);
        Self::on_lattice(problem, size.expect("sizes do not run out"), (sites, placed), false, rng)
    }

    /// Puts each relay on a given site, and the splits on the border in no useful order.
    fn on_lattice(
        problem: &'a PlacementProblem,
        size: Size,
        (sites, relay_sites): (Size, Vec<u32>),
        uses_trees: bool,
        rng: &mut Rng,
    ) -> Self {
        let mut occupants = vec![None; sites.area() as usize];
        relay_sites
            .iter()
            .enumerate()
            .for_each(|(relay, &site)| occupants[site as usize] = Some(relay));
        let mut coarse = Self {
            problem,
            size,
            poses: Vec::new(),
            sites,
            occupants,
            relay_sites,
            lengths: Vec::new(),
            uses_trees,
            work: 0,
        };
        let mut border_poses: Vec<Pose> = border_poses(size).collect();
        rng.shuffle(&mut border_poses);
        coarse.poses = (problem.instances.iter().zip(0..))
            .map(|(instance, id)| match instance.kind {
                InstanceKind::Relay { .. } => {
                    Pose::random(coarse.position(coarse.relay_sites[id]), instance, rng)
                }
                _ => border_poses.pop().expect("the border is long enough"),
            })
            .collect();
        coarse.lengths = (0..problem.nets.len()).map(|net| coarse.length(net)).collect();
        coarse
    }

    /// Anneals the placement with geometric cooling, and about this much work.
    pub(super) fn anneal(&mut self, work: u64, rng: &mut Rng, is_over: impl Fn() -> bool) {
        self.anneal_from(128 * (self.size.width + self.size.height), work, rng, is_over);
    }

    /// Does the same from a given temperature.
    pub(super) fn anneal_from(
        &mut self,
        hottest: u32,
        work: u64,
        rng: &mut Rng,
        is_over: impl Fn() -> bool,
    ) {
        let cooler = |&it: &u32| Some(it - it / 24).filter(|&it| it > COOLEST);
        let temperatures: Vec<u32> = std::iter::successors(Some(hottest), cooler).collect();
        let (mut moves, mut nets) = (Vec::new(), Vec::new());
        for (round, &temperature) in (1..).zip(&temperatures) {
            let until = work / temperatures.len() as u64 * round;
            while self.work < until && !self.poses.is_empty() {
                self.work += 1;
                if self.work.is_multiple_of(1 << 12) && is_over() {
                    return;
                }
                let (instance, threshold) =
                    (rng.index(self.poses.len()), Temperature(temperature).threshold(rng));
                moves.clear();
                if instance < self.relay_sites.len() {
                    let site =
                        self.site_near(self.relay_sites[instance], 1 + temperature / 768, rng);
                    moves
                        .push((instance, Pose { at: self.position(site), ..self.poses[instance] }));
                    let other = self.occupants[site as usize].filter(|&other| other != instance);
                    moves
                        .extend(other.map(|it| {
                            (it, Pose { at: self.poses[instance].at, ..self.poses[it] })
                        }));
                    if self.attempt(&mut moves, &mut nets, threshold) {
                        self.occupants.swap(self.relay_sites[instance] as usize, site as usize);
                        other
                            .into_iter()
                            .for_each(|other| self.relay_sites[other] = self.relay_sites[instance]);
                        self.relay_sites[instance] = site;
                    }
                } else if self.move_split(instance, &mut moves, rng).is_some() {
                    self.attempt(&mut moves, &mut nets, threshold);
                }
            }
        }
    }

    /// The estimated length of all the wire.
    pub(super) fn wire_length(&self) -> u64 {
        self.lengths.iter().sum::<i64>() as u64
    }

    /// The cell of a site. The sites are spread evenly over the board.
    fn position(&self, site: u32) -> Position {
        let spread =
            |index: u32, sites: u32, cells: u32| ((2 * index + 1) * cells / (2 * sites)) as i32;
        let Size { width, height } = self.sites;
        [
            spread(site % width, width, self.size.width),
            spread(site / width, height, self.size.height),
        ]
    }

    /// Draws a site that is at most `reach` columns and rows from another.
    fn site_near(&self, site: u32, reach: u32, rng: &mut Rng) -> u32 {
        let mut near = |at: u32, count: u32| {
            let (low, high) = (at.saturating_sub(reach), (at + reach).min(count - 1));
            low + rng.below(high - low + 1)
        };
        let Size { width, height } = self.sites;
        near(site % width, width) + width * near(site / width, height)
    }

    /// Slides a split, sends it anywhere on the border, or has it change places with another.
    fn move_split(
        &self,
        id: InstanceId,
        moves: &mut Vec<(InstanceId, Pose)>,
        rng: &mut Rng,
    ) -> Option<()> {
        let (old, splits) = (self.poses[id], self.relay_sites.len()..self.poses.len());
        let other = splits.start + rng.index(splits.len());
        let is_free = |id: InstanceId| self.problem.own_pin(&self.problem.instances[id]).is_none();
        let pose = match rng.below(if is_free(id) { 8 } else { 4 }) {
            0 if other != id && is_free(other) == is_free(id) => {
                moves.extend([(id, self.poses[other]), (other, old)]);
                return Some(());
            }
            1 => {
                let side = rng.pick(&Side::ALL);
                let count = self.size.border(side).count() as u32;
                let cell = self.size.border_face(side, rng.below(count)).cell;
                let head = rng.pick(&side.flanks());
                Pose { at: position(cell), head, front: side.opposite(), ..old }
            }
            2 => Pose {
                at: step(old.at, old.head, 1 - SPLIT as i32),
                head: old.head.opposite(),
                ..old
            },
            4 => {
                let at = [self.size.width, self.size.height].map(|it| rng.below(it) as i32);
                Pose::random(at, &self.problem.instances[id], rng)
            }
            5 => Pose { front: old.front.opposite(), ..old },
            6 | 7 => Pose { at: step(old.at, old.front, rng.pick(&[-2, -1, 1, 2])), ..old },
            _ => Pose { at: step(old.at, old.head, rng.pick(&[-2, -1, 1, 2])), ..old },
        };
        moves.push((id, pose));
        // Its lanes need the cells in front of them, and that goes for the others too.
        let footprint = |pose: Pose| {
            let far = step(step(pose.at, pose.head, 1 - SPLIT as i32), pose.front, 1);
            Bounds::point(pose.at).union(Bounds::point(far))
        };
        let own = footprint(pose);
        let is_inside = [own.low, own.high]
            .iter()
            .all(|&at| Bounds::of(self.size).distance(Bounds::point(at)) == 0);
        let mut others = splits.filter(|&it| it != id).map(|it| footprint(self.poses[it]));
        (is_inside && others.all(|it| it.distance(own) > 0)).then_some(())
    }

    /// Makes some moves, and keeps them if they add no more than `threshold` to the wire length.
    fn attempt(
        &mut self,
        moves: &mut [(InstanceId, Pose)],
        nets: &mut Vec<(NetIndex, i64)>,
        threshold: i64,
    ) -> bool {
        moves
            .iter_mut()
            .for_each(|(instance, pose)| std::mem::swap(&mut self.poses[*instance], pose));
        nets.clear();
        let mut added = 0;
        for net in moves.iter().flat_map(|&(instance, _)| self.problem.instances[instance].nets()) {
            if nets.iter().all(|it| it.0 != net) {
                nets.push((net, self.length(net)));
                added += nets[nets.len() - 1].1 - self.lengths[net];
                self.work += 1 + self.problem.nets[net].terminals.len() as u64 / 3;
            }
        }
        if added <= threshold {
            nets.iter().for_each(|&(net, length)| self.lengths[net] = length);
        } else {
            moves.iter().for_each(|&(instance, pose)| self.poses[instance] = pose);
        }
        added <= threshold
    }

    /// Estimates a net's wire length: among its terminals, out to its pins, and around its splits.
    fn length(&self, net: NetIndex) -> i64 {
        let net = &self.problem.nets[net];
        let points =
            net.terminals.iter().map(|&(id, terminal)| match id < self.relay_sites.len() {
                true => self.poses[id].at,
                false => self.poses[id].access(&self.problem.instances[id], terminal),
            });
        let Some(bounds) = points.clone().map(Bounds::point).reduce(Bounds::union) else {
            return 0;
        };
        let [width, height] = [0, 1].map(|axis| bounds.high[axis] - bounds.low[axis]);
        let inner = match net.terminals.len() {
            // Junctions make a real wire shorter than a tree with none.
            4..=LARGEST_TREE if self.uses_trees => (3 * spanning_tree(points) + width + height) / 4,
            // A tree through many points in a rectangle grows with the roots of their number and of its area.
            count @ 4.. if !self.uses_trees => {
                width + height + ((count as i64 - 3) * i64::from(width * height)).isqrt() as i32 / 2
            }
            _ => width + height + i32::from(width > 0 && height > 0),
        };
        let board = Bounds::of(self.size);
        let to_pin = |&pin: &usize| match self.problem.pins[pin]
            .constraint
            .map(|constraint| constraint.side)
        {
            None => bounds.depth_in(self.size) as i32,
            Some(Side::North) => bounds.low[1],
            Some(Side::West) => bounds.low[0],
            Some(Side::East) => board.high[0] - bounds.high[0],
            Some(Side::South) => board.high[1] - bounds.high[1],
        };
        // A lane has to go round the end of its split, to reach what lies behind.
        let detour = |&(id, lane): &(InstanceId, usize)| {
            let pose = self.poses[id];
            let beyond = Bounds::point(step(pose.at, pose.front, -1));
            let is_behind = bounds.gaps(beyond)[usize::from(!pose.front.is_across())] == 0;
            if is_behind { 2 * (2 + lane.min(BUS - 1 - lane) as i32) } else { 0 }
        };
        let lanes = net.terminals.iter().rev().take_while(|it| it.0 >= self.relay_sites.len());
        let detours = lanes.filter(|it| it.1 != BUS).map(detour);
        i64::from(inner + net.pins.iter().map(to_pin).chain(detours).sum::<i32>())
    }
}

/// Guesses a board about as large as the best will be, and a lattice for it. Boards that are known
/// take an area of about 2.5 × relays^1.25, and 25 more for each split. Each trial guesses
/// differently.
fn guess_size(relays: u32, splits: u32, rng: &mut Rng) -> (Size, Size) {
    let usual = relays * (relays << 16).isqrt().isqrt() * 5 / 32 + 25 * splits;
    let area = 4 + usual * (75 + rng.below(30)) / 100;
    let width = (area * (100 + rng.below(100)) / 100).isqrt().min(MAX_SIDE);
    let mut size = Size::new(width, area.div_ceil(width).min(MAX_SIDE));
    while border_poses(size).count() < splits as usize {
        size = if size.width <= size.height || size.width < SPLIT {
            Size::new(size.width + 1, size.height)
        } else {
            Size::new(size.width, size.height + 1)
        };
    }
    let wanted = 1 + relays * (110 + rng.below(90)) / 100 + rng.below(30);
    let columns = (wanted * size.width / size.height).isqrt().clamp(1, size.width);
    (size, Size::new(columns, wanted.div_ceil(columns)))
}

/// Lists places for splits around the border, with a gap in front of each.
fn border_poses(size: Size) -> impl Iterator<Item = Pose> {
    Side::ALL.into_iter().flat_map(move |side| {
        let (corner, head) = if side.is_across() { (2, Side::North) } else { (0, Side::West) };
        let count = (size.border(side).count() as u32).saturating_sub(2 * corner) / SPLIT;
        (0..count).map(move |index| {
            let cell = size.border_face(side, corner + index * SPLIT).cell;
            Pose { at: position(cell), head, front: side.opposite(), is_swapped: false }
        })
    })
}

/// The length of a rectilinear minimum spanning tree, by Prim's algorithm.
fn spanning_tree(points: impl Iterator<Item = Position>) -> i32 {
    let (mut apart, mut count) = ([([0, 0], i32::MAX); LARGEST_TREE], 0);
    for point in points {
        apart[count].0 = point;
        count += 1;
    }
    let (mut last, mut length) = (apart[count - 1].0, 0);
    for count in (1..count).rev() {
        let mut nearest = (i32::MAX, 0);
        for (index, (at, gap)) in apart[..count].iter_mut().enumerate() {
            *gap = (*gap).min((at[0] - last[0]).abs() + (at[1] - last[1]).abs());
            nearest = nearest.min((*gap, index));
        }
        (last, length) = (apart[nearest.1].0, length + nearest.0);
        apart[nearest.1] = apart[count - 1];
    }
    length
}
