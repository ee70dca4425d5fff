//! One run of simulated annealing. It takes a row or column out of its layout whenever few
//! conflicts are left. Where it is stuck for long, it puts one back somewhere else.

use relayc_board::{Axis, Board, MAX_SIDE, Size};
use relayc_grade::{Cancel, Rng};

use super::change::{Change, MoveEvaluator};
use super::coarse::GlobalPlacer;
use super::floorplan::floorplan;
use super::layout::{BASE_WEIGHT, Layout, empty_grid};
use super::problem::PlacementProblem;
use super::propose::Proposer;
use super::resize::legalise;
use super::schedule::{Phase, Temperature};
use crate::router::{Layer, Node};
use crate::{PlacedBoard, Progress, SearchOptions};

/// How many times its length a chain may take to find a first board.
const OVERTIME: u32 = 4;
/// The changes that one sweep tries for each instance.
const MOVES_PER_INSTANCE: usize = 4;
/// The most changes that are made beside a conflict, in 256ths.
const MAX_FOCUS: u32 = 160;
/// The changes that are made beside a conflict when only wires move, in 256ths.
const FROZEN_FOCUS: u32 = 220;
/// How many sweeps pass between decays of the history costs.
const SWEEPS_TO_FADE: u64 = 48;
/// How many changes are tried between two looks at the clock.
const POLLED_MOVES: usize = 64;
/// The temperature at which conflicts are negotiated, and the most changes for each in a round.
const NEGOTIATING: Temperature = Temperature(200);
const MOVES_PER_CONFLICT: usize = 6;
/// How many rounds may pass without an eighth fewer conflicts. A few are cheap, and get more.
const PATIENCE: u32 = 16;
const LAST_CONFLICTS_PATIENCE: u32 = 400;
/// The most that one conflict can come to cost.
const MAX_WEIGHT: u16 = 100;

/// A Markov chain of layouts, with the best board that it has passed through.
#[derive(Clone)]
pub(super) struct Chain<'a> {
    /// The present layout, which may have conflicts.
    pub layout: Layout<'a>,
    /// The smallest board so far that is within the limit, and its layout.
    pub best: Option<(PlacedBoard, Layout<'a>)>,
    pub rng: Rng,
    pub evaluator: MoveEvaluator,
    /// The fewest conflicts at this size, and the work that had been done when it got there.
    fewest_conflicts: (u32, u64),
    sweeps: u64,
    /// The work done outside the router.
    other_work: u64,
}

impl<'a> Chain<'a> {
    /// Starts a chain from a global placement that takes about this much work.
    pub(super) fn from_scratch(
        problem: &'a PlacementProblem,
        work: u64,
        mut rng: Rng,
        options: &SearchOptions,
    ) -> Option<Self> {
        let (size, poses, other_work) = if problem.has_boxes() {
            floorplan(problem, work, &mut rng, || options.is_cancelled())
        } else {
            let mut coarse = GlobalPlacer::new(problem, &mut rng);
            coarse.anneal(work, &mut rng, || options.is_cancelled());
            (coarse.size, coarse.poses, coarse.work)
        };
        let (poses, mut evaluator) =
            (legalise(problem, size, poses, |_| false, &mut rng)?, MoveEvaluator::default());
        let mut layout = Layout::unrouted(problem, empty_grid(size), poses);
        layout.route_all(&mut evaluator.router, &mut rng, options.cancel)?;
        Some(Self::of(layout, evaluator, rng, other_work))
    }

    /// Starts a chain from a board with the problem's circuit.
    pub(super) fn from_board(
        board: &Board,
        problem: &'a PlacementProblem,
        mut rng: Rng,
    ) -> Option<Self> {
        let mut evaluator = MoveEvaluator::default();
        let layout = Layout::from_board(board, problem, &mut evaluator.router, &mut rng)?;
        Some(Self::of(layout, evaluator, rng, 0))
    }

    /// Starts a chain from a layout, which took some work outside the router.
    pub(super) fn of(
        layout: Layout<'a>,
        evaluator: MoveEvaluator,
        rng: Rng,
        other_work: u64,
    ) -> Self {
        Self {
            layout,
            best: None,
            rng,
            evaluator,
            fewest_conflicts: (u32::MAX, 0),
            sweeps: 0,
            other_work,
        }
    }

    /// Copies the chain, with other random choices from here on.
    pub(super) fn fork(&self, rng: Rng) -> Self {
        Self { rng, ..self.clone() }
    }

    /// The work that it has done so far.
    pub(super) fn work(&self) -> u64 {
        self.evaluator.router.work() + self.other_work
    }

    /// The score of its best board, or else of its conflicts. Lower is better.
    pub(super) fn rank(&self) -> (u64, u32) {
        match &self.best {
            Some((_, layout)) => rank(layout),
            None => (u64::MAX, self.layout.conflicts()),
        }
    }

    /// Warms the best layout and cools it again, with this much work. A chain that has no board
    /// by then goes on for a while.
    pub(super) fn anneal(
        &mut self,
        length: u64,
        hottest: Temperature,
        options: &SearchOptions,
        tick: impl Fn(u64),
    ) {
        if let Some((_, best)) = &self.best {
            self.adopt(best.clone());
        }
        let (start, instances) = (self.work(), self.layout.problem.weight() as u32);
        loop {
            let before = self.work();
            let phase = Phase::new(before - start, length);
            let is_done = match self.best {
                Some(_) => phase.is_past(1) || options.is_over(),
                None => phase.is_past(OVERTIME),
            };
            if is_done || options.is_cancelled() {
                return;
            }
            // Out of time with no board, it makes for the first that it can get.
            let phase = if options.is_over() { Phase::END } else { phase };
            let has_board = self.best.is_some();
            self.sweep(phase.temperature(hottest), &|| {
                options.is_cancelled() || has_board && options.is_over()
            });

            let (conflicts, tolerance) = (self.layout.conflicts(), phase.tolerance(instances));
            if conflicts < self.fewest_conflicts.0 {
                self.fewest_conflicts = (conflicts, self.work());
            }
            let is_drawn = conflicts == 0 && self.record(options);
            let excess = self.fewest_conflicts.0.saturating_sub(tolerance);
            let hurry = if self.best.is_none() && phase.is_late() { 4 } else { 1 };
            let patience = length / 4 / hurry / u64::from(3 + excess.max(1));
            let is_stuck = self.work() - self.fewest_conflicts.1 > patience
                && (!phase.is_early() || excess > instances / 2);
            if is_drawn || (1..=tolerance).contains(&conflicts) {
                self.remove_line();
            } else if conflicts == 0 || is_stuck {
                self.insert_line();
            }
            tick(self.work() - before);
        }
    }

    /// Tries a few changes for each instance at one temperature, and then updates the history
    /// costs.
    pub(super) fn sweep(&mut self, temperature: Temperature, stop: &dyn Cancel) {
        let (layout, rng) = (&mut self.layout, &mut self.rng);
        let (congested, instances): (Vec<Node>, _) =
            (layout.congested().collect(), layout.problem.weight().max(8));
        // Where only wires move, there is little to gain away from a conflict.
        let (focusing, moves) = match layout.problem.is_frozen && !congested.is_empty() {
            true => (FROZEN_FOCUS, 2 + congested.len()),
            false => {
                let focusing = MAX_FOCUS.min(10 * 256 * congested.len() as u32 / instances as u32);
                (focusing, MOVES_PER_INSTANCE * instances)
            }
        };
        let mut change = Change::default();
        for made in 0..moves {
            if layout.conflicts() == 0 || made % POLLED_MOVES == 0 && stop.is_cancelled() {
                break;
            }
            let focus =
                rng.chance(focusing).then(|| layout.indexer().position(rng.pick(&congested)));
            if (Proposer { layout, change: &mut change, rng }).propose(focus).is_some() {
                let threshold = temperature.threshold(rng);
                self.evaluator.attempt(layout, &mut change, threshold, rng);
            }
        }
        self.other_work += 4 * moves as u64 + layout.size().area() / 4;
        self.sweeps += 1;
        update_history_costs(layout, self.sweeps.is_multiple_of(SWEEPS_TO_FADE));
    }

    /// Changes only what lies around the conflicts, until there is a board or they grow no fewer. Returns
    /// whether there is a board.
    pub(super) fn negotiate(&mut self, options: &SearchOptions) -> bool {
        let (mut change, mut target, mut idle) = (Change::default(), u32::MAX, 0);
        while self.layout.conflicts() > 0 {
            let (layout, rng) = (&mut self.layout, &mut self.rng);
            let conflicts = layout.conflicts();
            (target, idle) = if conflicts <= target {
                (conflicts - conflicts.div_ceil(8), 0)
            } else {
                (target, idle + 1)
            };
            if idle > PATIENCE + LAST_CONFLICTS_PATIENCE / conflicts {
                return false;
            }
            let mut congested = Vec::from_iter(layout.congested());
            rng.shuffle(&mut congested);
            for node in congested {
                if options.is_cancelled() {
                    return false;
                }
                for turn in 0..MOVES_PER_CONFLICT {
                    if !layout.is_congested(node) {
                        break;
                    }
                    let focus = Some(layout.indexer().position(node));
                    let mut proposer = Proposer { layout, change: &mut change, rng };
                    if (if turn == 0 {
                        proposer.propose_reroute(focus)
                    } else {
                        proposer.propose(focus)
                    })
                    .is_some()
                    {
                        self.evaluator.attempt(
                            layout,
                            &mut change,
                            NEGOTIATING.threshold(rng),
                            rng,
                        );
                    }
                }
            }
            self.other_work += layout.size().area() / 4;
            update_history_costs(layout, false);
        }
        self.record(options) && self.best.is_some()
    }

    /// Keeps the layout, which has no conflict, if it is the best. Returns whether it could be
    /// drawn.
    fn record(&mut self, options: &SearchOptions) -> bool {
        let Some(design) = self.layout.draw() else { return false };
        if self.layout.problem.admits(self.layout.size()) && rank(&self.layout) < self.rank() {
            (options.report)(Progress::Found(self.layout.size()));
            self.best = Some((design, self.layout.clone()));
        }
        true
    }

    /// Takes out a row or column that has little in it.
    fn remove_line(&mut self) {
        let layout = &self.layout;
        let (size, limit) = (layout.size(), layout.problem.limit);
        let is_over = |axis: Axis| {
            let (own, other) = (axis.count(size), axis.other().count(size));
            own > if own > other {
                limit.width.max(limit.height)
            } else {
                limit.width.min(limit.height)
            }
        };
        let mut lines = Vec::new();
        for axis in [Axis::Column, Axis::Row] {
            let length = axis.other().count(size);
            for (line, content) in (0..).zip(layout.line_contents(axis)) {
                let score = (content + 1) * (256 + self.rng.below(128)) / length;
                lines.push((!is_over(axis), score, axis, line));
            }
        }
        lines.sort_by_key(|it| (it.0, it.1));
        let (router, rng) = (&mut self.evaluator.router, &mut self.rng);
        let mut smaller =
            lines.iter().take(8).filter_map(|it| layout.without_line(it.2, it.3, router, rng));
        match smaller.next() {
            Some(smaller) => self.adopt(smaller),
            None => self.insert_line(),
        }
    }

    /// Puts in a row or column beside a conflict.
    fn insert_line(&mut self) {
        let layout = &self.layout;
        let congested: Vec<Node> = layout.congested().collect();
        let size = layout.size();
        // The longer way is the likelier to grow, since that adds less area.
        let axis = if self.rng.below(size.width + size.height) < size.width {
            Axis::Column
        } else {
            Axis::Row
        };
        let line = match congested[..] {
            [] => self.rng.below(axis.count(size) + 1),
            _ => axis.line(layout.indexer().cell(self.rng.pick(&congested))) + self.rng.below(2),
        };
        let fits = axis.resized(size, axis.count(size) + 1).fits_in(Size::new(MAX_SIDE, MAX_SIDE));
        let larger =
            fits.then(|| layout.with_line(axis, line, &mut self.evaluator.router, &mut self.rng));
        larger.flatten().into_iter().for_each(|larger| self.adopt(larger));
    }

    /// Goes on from another layout.
    fn adopt(&mut self, layout: Layout<'a>) {
        self.other_work += 4 * layout.size().area();
        (self.layout, self.fewest_conflicts) = (layout, (u32::MAX, self.work()));
    }
}

/// The score of a legal layout: its area, and then how much of it is used.
fn rank(layout: &Layout) -> (u64, u32) {
    (layout.size().area(), layout.grid.totals.claims)
}

/// Makes each conflict dearer for as long as it lasts, and lets the past fade, as in PathFinder's
/// negotiated congestion.
fn update_history_costs(layout: &mut Layout, fades: bool) {
    for cell in layout.size().cells() {
        for resource in Layer::SOLID.map(|layer| layout.indexer().node(cell).on(layer)) {
            let is_conflict = layout.grid.load(resource) > 1;
            let weight = layout.grid.weight_mut(resource);
            if is_conflict {
                *weight = (*weight + 1).min(MAX_WEIGHT);
            } else if fades {
                *weight -= (*weight - BASE_WEIGHT).div_ceil(4);
            }
        }
    }
}
