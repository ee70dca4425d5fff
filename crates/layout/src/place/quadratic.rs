//! Analytical placement, in the manner of SimPL. It takes turns to pull each net's relays together, by
//! solving for springs, and to spread the relays over the sites, to which ever stiffer springs then tie them.
//!
//! It uses only the operations that IEEE 754 rounds exactly, so it gives the same on every machine.

use relayc_board::Size;
use relayc_grade::{Cancel, Rng};

use super::problem::{InstanceId, PlacementProblem};

/// How stiff the springs to the anchors are at first and at last, and how much stiffer in each round.
const TIES: [f32; 2] = [0.0001, 0.5];
const STIFFENING: f32 = 1.05;
/// The steps of conjugate gradients in each round.
const SOLVER_STEPS: usize = 30;
/// Keeps a net whose relays are side by side from growing very stiff, in squared sites.
const SLACK: f32 = 4.0;

/// An x and a y for each relay, as one list for each axis.
type Coordinates = [Vec<f32>; 2];

/// Gives each relay a site of a lattice, by its number in reading order.
pub(super) fn sites(
    problem: &PlacementProblem,
    lattice: Size,
    rng: &mut Rng,
    cancel: &dyn Cancel,
) -> Vec<u32> {
    let count = problem.circuit.relays().len();
    let nets = problem
        .nets
        .iter()
        .map(|net| Vec::from_iter(net.terminals.iter().map(|it| it.0).filter(|&it| it < count)));
    let nets = Vec::from_iter(nets.filter(|relays| relays.len() > 1));
    let mut pulled: Coordinates =
        [(); 2].map(|()| (0..count).map(|_| rng.below(1 << 16) as f32).collect());
    let mut anchors = spread(&pulled, lattice);
    let mut tie = TIES[0];
    while tie < TIES[1] && !cancel.is_cancelled() {
        let stiffness = Vec::from_iter(nets.iter().map(|net| stiffness(net, &anchors)));
        let springs = Springs { nets: &nets, stiffness, tie };
        pulled = anchors.each_ref().map(|anchors| springs.rest(anchors));
        anchors = spread(&pulled, lattice);
        tie *= STIFFENING;
    }
    anchors[0].iter().zip(&anchors[1]).map(|(&x, &y)| x as u32 + y as u32 * lattice.width).collect()
}

/// How hard a net pulls. A spring's energy goes with the square of its length, and a wire's cost only with
/// the length, so a net that is spread out is made softer.
fn stiffness(net: &[InstanceId], at: &Coordinates) -> f32 {
    let squares = at.iter().map(|axis| {
        let middle = mean(net, axis);
        net.iter().map(|&it| (axis[it] - middle) * (axis[it] - middle)).sum::<f32>()
    });
    1.0 / (squares.sum::<f32>() + SLACK).sqrt()
}

fn mean(net: &[InstanceId], axis: &[f32]) -> f32 {
    net.iter().map(|&it| axis[it]).sum::<f32>() / net.len() as f32
}

/// A spring from each relay to the middle of each of its nets, and one to its anchor.
struct Springs<'a> {
    nets: &'a [Vec<InstanceId>],
    stiffness: Vec<f32>,
    /// The stiffness of the springs to the anchors.
    tie: f32,
}

impl Springs<'_> {
    /// The force on each relay along one axis, were the anchors all at 0.
    fn forces(&self, at: &[f32]) -> Vec<f32> {
        let mut forces = Vec::from_iter(at.iter().map(|it| self.tie * it));
        for (net, stiffness) in self.nets.iter().zip(&self.stiffness) {
            let middle = mean(net, at);
            net.iter().for_each(|&it| forces[it] += stiffness * (at[it] - middle));
        }
        forces
    }

    /// Where the relays come to rest along one axis, by conjugate gradients.
    fn rest(&self, anchors: &[f32]) -> Vec<f32> {
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let mut at = anchors.to_vec();
        let mut residual = Vec::from_iter(
            anchors.iter().zip(self.forces(&at)).map(|(anchor, force)| self.tie * anchor - force),
        );
        let (mut direction, mut size) = (residual.clone(), dot(&residual, &residual));
        for _ in 0..SOLVER_STEPS {
            let pushed = self.forces(&direction);
            let step = size / dot(&direction, &pushed);
            if !step.is_normal() {
                break;
            }
            at.iter_mut().zip(&direction).for_each(|(at, way)| *at += step * way);
            residual.iter_mut().zip(&pushed).for_each(|(left, push)| *left -= step * push);
            let before = std::mem::replace(&mut size, dot(&residual, &residual));
            direction
                .iter_mut()
                .zip(&residual)
                .for_each(|(way, left)| *way = left + size / before * *way);
        }
        at
    }
}

/// Puts the relays on sites of their own, evenly and in their order, by halving the lattice again and again.
fn spread(at: &Coordinates, lattice: Size) -> Coordinates {
    let (mut sites, mut relays) = (at.clone(), Vec::from_iter(0..at[0].len()));
    let mut pending = vec![(&mut relays[..], [0, 0], [lattice.width, lattice.height])];
    while let Some((relays, corner, size)) = pending.pop() {
        if let [only] = *relays {
            (0..2).for_each(|axis| sites[axis][only] = (corner[axis] + size[axis] / 2) as f32);
        } else if !relays.is_empty() {
            let axis = usize::from(size[1] > size[0]);
            let (mut near, mut far, mut far_corner) = (size, size, corner);
            near[axis] /= 2;
            far[axis] -= near[axis];
            far_corner[axis] += near[axis];
            let share = (2 * relays.len() * near[axis] as usize + size[axis] as usize)
                / (2 * size[axis] as usize);
            relays.select_nth_unstable_by(share, |&a, &b| {
                at[axis][a].total_cmp(&at[axis][b]).then(a.cmp(&b))
            });
            let (first, second) = relays.split_at_mut(share);
            pending.extend([(first, corner, near), (second, far_corner, far)]);
        }
    }
    sites
}
