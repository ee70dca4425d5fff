//! Shares a budget among annealing chains, in the manner of successive halving. Where the splits
//! lie is settled early and matters most, so many chains get a short trial. Then ever fewer of the
//! best are annealed again, for ever longer.

use std::sync::atomic::{AtomicU64, Ordering};

use relayc_board::Board;
use relayc_grade::{Rng, parallel};

use super::chain::Chain;
use super::problem::PlacementProblem;
use super::schedule::Temperature;
use crate::{Budget, Progress, SearchOptions};

/// The work that one unit of effort gives each instance.
const WORK_PER_INSTANCE: u64 = 400_000;
/// The work that a trial gives each instance, at least.
const SHORTEST_TRIAL: u64 = 200_000;
/// The part of the budget that goes to trials, in 256ths.
const TRIALS_SHARE: u32 = 80;
/// The fewest instances for which a rough board is made first. For fewer, a trial is as quick.
const SMALLEST_ROUGH: usize = 40;
/// The most instances for which chains race from scratch. With more, a trial would take the whole budget.
const LARGEST_RACED: usize = 400;
/// The most instances that an effort pays for, which keeps the default to a few minutes.
const MOST_PAID: usize = 1000;
/// The temperature from which a chain is cooled.
const WARM: Temperature = Temperature(500);

/// A set of annealing chains that compete for one budget.
pub(super) struct Portfolio<'a, 'j> {
    problem: &'a PlacementProblem,
    options: &'j SearchOptions<'j>,
    rng: Rng,
    /// The chains that are left, the best first.
    chains: Vec<Chain<'a>>,
    /// The work that all chains have done.
    done: AtomicU64,
}

impl<'a, 'j> Portfolio<'a, 'j> {
    /// Starts with no chains.
    pub(super) fn new(problem: &'a PlacementProblem, options: &'j SearchOptions<'j>) -> Self {
        Self {
            problem,
            options,
            rng: Rng::new(options.seed),
            chains: Vec::new(),
            done: AtomicU64::new(0),
        }
    }

    /// Spends the budget, and returns the best chain. `start` is a board for some of the chains to
    /// work from.
    pub(super) fn run(self, start: Option<&Board>) -> Option<Chain<'a>> {
        let (problem, options) = (self.problem, self.options);
        let is_large = problem.weight() > LARGEST_RACED;
        let wants_rough = !problem.has_boxes()
            && (is_large || start.is_none() && problem.weight() >= SMALLEST_ROUGH);
        // Where there is a board to fall back on, nothing goes on past the time for the sake of one.
        let is_over = || options.is_over();
        let punctual = SearchOptions { cancel: &is_over, ..*options };
        let rough = wants_rough
            .then(|| {
                Chain::rough(
                    problem,
                    Rng::new(options.seed),
                    if start.is_some() { &punctual } else { options },
                )
            })
            .flatten();
        let portfolio = Portfolio {
            options: if rough.is_some() || start.is_some() { &punctual } else { options },
            ..self
        };
        match rough {
            Some(rough) if is_large => portfolio.compact(rough, start),
            rough => portfolio.race(start).into_iter().chain(rough).min_by_key(Chain::rank),
        }
    }

    /// Anneals a rough board, or the board to start from, in several rounds.
    fn compact(mut self, rough: Chain<'a>, start: Option<&Board>) -> Option<Chain<'a>> {
        self.record_work(rough.work());
        let mut given = start.and_then(|it| Chain::from_board(it, self.problem, self.rng.fork()));
        given.take_if(|chain| !chain.negotiate(self.options));
        self.chains.extend(given.into_iter().chain([rough]));
        self.chains.sort_by_key(Chain::rank);
        for share in [12, 5, 2, 1] {
            self.refine(1, self.left() / share);
        }
        self.chains.into_iter().next()
    }

    /// Gives many chains a trial, and anneals the best of them again.
    fn race(mut self, start: Option<&Board>) -> Option<Chain<'a>> {
        let instances = self.problem.weight() as u64 + 4;
        let shortest = instances * SHORTEST_TRIAL;
        self.run_trials(start, shortest);
        while self.spent() < TRIALS_SHARE && !self.options.is_over() {
            // A larger circuit gains more from a longer trial than from another one.
            let length = self.total() / 4000 * instances.min(250);
            self.run_trials(
                start,
                shortest.max(length.min(self.total() / 8 / self.parallelism() as u64)),
            );
        }
        let width = self.parallelism();
        for (count, share) in [(4 * width, 7), (2 * width, 5), (width.div_ceil(2), 2), (1, 1)] {
            self.refine(count, self.left() / share);
        }
        self.chains.into_iter().next()
    }

    /// How many chains run side by side. For an effort, that must not depend on the machine, so it
    /// is as many as leave each chain long enough.
    fn parallelism(&self) -> usize {
        match self.options.budget {
            Budget::Effort(..4) => 2,
            Budget::Effort(_) if self.problem.weight() > LARGEST_RACED => 2,
            Budget::Effort(effort) => {
                let count = 200 * effort as usize / (self.problem.weight() + 4).pow(2);
                count.next_power_of_two().clamp(4, 16)
            }
            Budget::Clock(_) => parallel::thread_count(),
        }
    }

    /// The work that the budget stands for. With a clock, that goes by the rate so far.
    fn total(&self) -> u64 {
        match self.options.budget {
            Budget::Effort(effort) => {
                u64::from(effort)
                    * WORK_PER_INSTANCE
                    * (self.problem.weight().min(MOST_PAID) as u64 + 4)
            }
            Budget::Clock(gone) => {
                (self.done.load(Ordering::Relaxed) as f64 / gone().max(1e-9)) as u64
            }
        }
    }

    /// The work that remains.
    fn left(&self) -> u64 {
        self.total().saturating_sub(self.done.load(Ordering::Relaxed))
    }

    /// How much of the budget is gone, in 256ths.
    fn spent(&self) -> u32 {
        self.options.spent(self.done.load(Ordering::Relaxed), self.total())
    }

    /// Counts some work as done, and reports the progress.
    fn record_work(&self, work: u64) {
        self.done.fetch_add(work, Ordering::Relaxed);
        (self.options.report)(Progress::Spent(self.spent().min(256) * 100 / 256));
    }

    /// Starts a batch of new chains, anneals each for `length`, and keeps the best so far.
    fn run_trials(&mut self, start: Option<&Board>, length: u64) {
        let seeds = (0..self.parallelism()).map(|index| (index, self.rng.fork())).collect();
        let trials = parallel::map(seeds, |(index, rng): (usize, Rng)| {
            let from_board = start
                .filter(|_| index % 2 == 0)
                .and_then(|it| Chain::from_board(it, self.problem, rng.clone()));
            let hottest = if from_board.is_some() { Temperature(0) } else { WARM };
            let chain = from_board
                .or_else(|| Chain::from_scratch(self.problem, length / 4, rng, self.options));
            self.record_work(chain.as_ref().map_or(length, Chain::work));
            let mut chain = chain?;
            chain.anneal(length, hottest, self.options, |work| self.record_work(work));
            Some(chain)
        });
        self.chains.extend(trials.into_iter().flatten());
        self.chains.sort_by_key(Chain::rank);
        self.chains.truncate(4 * self.parallelism());
    }

    /// Keeps some of the best, copies them if they are few, and shares work among them.
    fn refine(&mut self, count: usize, work: u64) {
        if self.options.is_cancelled() {
            return;
        }
        let mut chains = std::mem::take(&mut self.chains);
        chains.truncate(count);
        let copies = chains.iter().cycle().take(self.parallelism().saturating_sub(chains.len()));
        let copies: Vec<Chain> = copies.map(|chain| chain.fork(self.rng.fork())).collect();
        chains.extend(copies);
        let length = (work / chains.len().max(1) as u64).max(1);
        parallel::map(chains.iter_mut().collect(), |chain: &mut Chain| {
            chain.anneal(length, WARM, self.options, |work| self.record_work(work))
        });
        chains.sort_by_key(Chain::rank);
        self.chains = chains;
    }
}
