//! Evaluates one annealing move: makes it in full, reroutes its nets, and then keeps or undoes it.

use relayc_grade::Rng;

use super::layout::{BASE_WEIGHT, Layout, Route};
use super::pose::{Pose, step};
use super::problem::{Connection, InstanceId, NetIndex};
use crate::router::{Layer, Node, Router, Tap};

/// An annealing move: instances that move, and cells at which wire is cut. The nets that either
/// touches are rerouted.
#[derive(Clone, Debug, Default)]
pub(super) struct Change {
    /// The new poses. No two overlap, and nor does one overlap an instance that stays.
    pub moves: Vec<(InstanceId, Pose)>,
    /// The cells at which wire is cut.
    pub cuts: Vec<Node>,
}

/// The router and the scratch memory with which changes are tried.
#[derive(Clone, Debug, Default)]
pub(super) struct MoveEvaluator {
    pub router: Router,
    /// The nets to reroute, each with a lower bound on what that will cost.
    nets: Vec<(NetIndex, u32)>,
    /// The routes of those nets before the change.
    saved: Vec<Route>,
    taps: Vec<Tap>,
    is_cut: Vec<bool>,
}

impl MoveEvaluator {
    /// Makes a change, and keeps it if it adds no more than `threshold` to the cost. Returns
    /// whether it was kept.
    pub(super) fn attempt(
        &mut self,
        layout: &mut Layout,
        change: &mut Change,
        threshold: i64,
        rng: &mut Rng,
    ) -> bool {
        let misordered = layout.misordered_pins();
        let wire_cuts = change.cuts.len();
        self.nets.clear();
        for &(instance, _) in &change.moves {
            layout.set_claims(instance, false);
            layout.problem.instances[instance].nets().for_each(|net| self.mark_for_reroute(net));
        }
        // From here on the change holds the old poses.
        exchange_poses(layout, &mut change.moves);
        change.moves.iter().for_each(|&(instance, _)| layout.set_claims(instance, true));
        for index in 0..change.moves.len() {
            self.cut_blocking_wires(layout, change.moves[index], &mut change.cuts);
        }
        for &node in &change.cuts[..wire_cuts] {
            layout.passing(node).for_each(|net| self.mark_for_reroute(net));
        }
        rng.shuffle(&mut self.nets);
        self.save(layout);

        let disorder = |layout: &Layout| {
            (i64::from(layout.misordered_pins()) - i64::from(misordered))
                * 4
                * i64::from(BASE_WEIGHT)
        };
        let is_kept = self.reroute(layout, &change.cuts, threshold, rng)
            && layout.grid.totals.cost + disorder(layout) <= threshold;
        if is_kept {
            layout.grid.commit();
            for (&(net, _), old) in self.nets.iter().zip(&self.saved) {
                layout.set_passing(net, Some(&old.wire));
            }
        } else {
            layout.grid.undo();
            exchange_poses(layout, &mut change.moves);
            for (&(net, _), old) in self.nets.iter().zip(&mut self.saved) {
                std::mem::swap(&mut layout.routes[net], old);
            }
        }
        is_kept
    }

    /// Adds a net to those that the change reroutes.
    fn mark_for_reroute(&mut self, net: NetIndex) {
        if self.nets.iter().all(|&(other, _)| other != net) {
            self.nets.push((net, 0));
        }
    }

    /// Cuts the wires that are under an instance that has moved, or in front of its terminals.
    fn cut_blocking_wires(
        &mut self,
        layout: &Layout,
        (id, old): (InstanceId, Pose),
        cuts: &mut Vec<Node>,
    ) {
        let (instance, pose, indexer) =
            (&layout.problem.instances[id], layout.poses[id], layout.indexer());
        for node in pose.cells(instance).filter_map(|at| indexer.at(at)) {
            cuts.push(node);
            layout.passing(node).for_each(|net| self.mark_for_reroute(net));
        }
        for (terminal, &connection) in instance.terminals.iter().enumerate() {
            let (at, side) = pose.terminal(instance, terminal);
            if matches!(connection, Connection::Net(_))
                && old.terminal(instance, terminal) != (at, side)
            {
                cuts.extend(indexer.at(old.access(instance, terminal)));
            }
            let Some(node) = indexer.at(step(at, side, 1)) else { continue };
            let is_in_the_way = match connection {
                Connection::Supply => true,
                Connection::Net(net) => {
                    layout.grid.load(node.on(Layer::through(side))) > 0
                        && layout.passing(node).any(|other| other != net)
                }
                Connection::Idle | Connection::Bare => false,
            };
            if is_in_the_way {
                cuts.push(node);
                layout.passing(node).for_each(|net| self.mark_for_reroute(net));
            }
        }
    }

    /// Copies the routes of the marked nets, so that the change can be undone.
    fn save(&mut self, layout: &Layout) {
        if self.saved.len() < self.nets.len() {
            self.saved.resize_with(self.nets.len(), Route::default);
        }
        for (&(net, _), saved) in self.nets.iter().zip(&mut self.saved) {
            saved.wire.clone_from(&layout.routes[net].wire);
            saved.exits.clone_from(&layout.routes[net].exits);
        }
    }

    /// Rips up and reroutes the marked nets. Returns `false` as soon as the cost must pass `limit`.
    fn reroute(&mut self, layout: &mut Layout, cuts: &[Node], limit: i64, rng: &mut Rng) -> bool {
        self.is_cut.resize(layout.indexer().nodes(), false);
        cuts.iter().for_each(|node| self.is_cut[node.index()] = true);
        for (net, least) in &mut self.nets {
            let is_cut = |node: Node| self.is_cut[node.index()];
            *least = layout.rip(*net, &mut self.router, &mut self.taps, is_cut);
        }
        cuts.iter().for_each(|node| self.is_cut[node.index()] = false);

        let mut to_come: i64 = self.nets.iter().map(|&(_, least)| i64::from(least)).sum();
        self.nets.iter().all(|&(net, least)| {
            let has_hope = layout.grid.totals.cost + to_come <= limit;
            to_come -= i64::from(least);
            has_hope && layout.reroute(net, &mut self.router, limit - to_come, rng)
        })
    }
}

/// Swaps the poses in a list with those in the layout, so that a second call undoes the first.
fn exchange_poses(layout: &mut Layout, moves: &mut [(InstanceId, Pose)]) {
    moves.iter().for_each(|&(instance, _)| layout.set_occupant(instance, false));
    for (instance, pose) in moves {
        std::mem::swap(&mut layout.poses[*instance], pose);
        layout.set_occupant(*instance, true);
    }
}
