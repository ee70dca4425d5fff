//! Tries every board of one size: each set of pin faces, each tiling, and each pin assignment.

use std::ops::ControlFlow::{self, Break, Continue};

use relayc_board::{Board, Direction, Face, Size};
use relayc_grade::parallel;
use relayc_stage::Stage;
use rustc_hash::FxHashSet;

use super::counterexamples::{CounterexampleCache, Outcome};
use super::key::{Key, Openings};
use super::pins;
use super::requirements::Requirements;
use super::tiling::{Region, Tiler, Tiling, Visitor};
use crate::{Budget, Progress, SearchOptions};

/// The work that one unit of effort stands for.
const WORK_PER_EFFORT: u64 = 100_000_000;
/// How many sets of faces are searched in parallel. They share what they learn only afterwards, so
/// the result does not depend on their timing.
const BATCH_SIZE: usize = 16;
/// The most failed circuits that are remembered, which bounds the memory.
const MAX_KEYS: usize = 2_000_000;

/// How the search of one size, or of one set of faces, ended.
pub(super) enum SearchResult {
    /// A board passed.
    Board(Board),
    /// Every board fails.
    Nothing,
    /// Nothing passed, but something could not be ruled out.
    Inconclusive,
    /// The search was cut short.
    OutOfBudget,
}

/// The exhaustive search for one stage, with what it has learnt from the sizes tried so far.
pub(super) struct Enumerator<'a> {
    stage: &'a Stage,
    requirements: Requirements,
    options: &'a SearchOptions<'a>,
    cache: CounterexampleCache<'a>,
    /// The circuits that fail however their pins are assigned.
    failed: FxHashSet<Key>,
    work: u64,
}

impl<'a> Enumerator<'a> {
    /// Starts a search that has learnt nothing yet.
    pub(super) fn new(
        stage: &'a Stage,
        requirements: Requirements,
        options: &'a SearchOptions<'a>,
    ) -> Self {
        Self {
            stage,
            requirements,
            options,
            cache: CounterexampleCache::new(stage, options.cancel),
            failed: FxHashSet::default(),
            work: 0,
        }
    }

    /// Tries every board of a size, until one passes or the budget is spent.
    pub(super) fn search(&mut self, size: Size) -> SearchResult {
        let counts =
            self.requirements.linked.iter().filter(|&&it| it).count()..=self.stage.ports().len();
        let mut sets = counts.flat_map(|count| pins::face_sets(size, count));
        let mut result = SearchResult::Nothing;
        loop {
            let batch: Vec<Vec<Face>> = sets.by_ref().take(BATCH_SIZE).collect();
            if batch.is_empty() {
                return result;
            }
            let results: Vec<_> = parallel::map(batch, |faces| self.search_with(size, faces));
            let mut is_cut_short = false;
            for (found, cache, failed) in results {
                self.work += cache.work;
                self.cache.learn_from(cache);
                self.failed
                    .extend(failed.into_iter().take(MAX_KEYS.saturating_sub(self.failed.len())));
                match found {
                    SearchResult::Board(_) => return found,
                    SearchResult::OutOfBudget => is_cut_short = true,
                    SearchResult::Inconclusive => result = found,
                    SearchResult::Nothing => {}
                }
            }
            (self.options.report)(Progress::Spent(
                self.options.spent(self.work, self.total()).min(256) * 100 / 256,
            ));
            if is_cut_short {
                return SearchResult::OutOfBudget;
            }
        }
    }

    /// The work that the budget allows in all.
    fn total(&self) -> u64 {
        match self.options.budget {
            Budget::Effort(effort) => u64::from(effort) * WORK_PER_EFFORT,
            Budget::Clock(_) => u64::MAX,
        }
    }

    /// Tries every tiling that has pins on just these faces, and returns what was learnt too.
    fn search_with(
        &self,
        size: Size,
        faces: Vec<Face>,
    ) -> (SearchResult, CounterexampleCache<'a>, FxHashSet<Key>) {
        let count = |direction| {
            self.stage.ports().iter().filter(|it| it.direction == direction).count() as u8
        };
        let openings = faces.iter().map(|&face| (vec![face], None)).collect();
        let region =
            Region { size, openings, pins: [Direction::Input, Direction::Output].map(count) };
        let (cache, failed) = (self.cache.clone(), FxHashSet::default());
        let (mut tiler, mut task) = (
            Tiler::default(),
            FaceSetSearch { enumerator: self, size, faces, cache, failed, is_inconclusive: false },
        );
        let found = match task
            .poll(1)
            .break_value()
            .or_else(|| tiler.search(&region, &mut task).break_value())
        {
            Some(found) => found,
            None if task.is_inconclusive => SearchResult::Inconclusive,
            None => SearchResult::Nothing,
        };
        task.cache.work += tiler.work;
        (found, task.cache, task.failed)
    }
}

/// The search of one set of pin faces, which grades each tiling that it is shown.
struct FaceSetSearch<'s, 'a> {
    enumerator: &'s Enumerator<'a>,
    size: Size,
    faces: Vec<Face>,
    cache: CounterexampleCache<'a>,
    failed: FxHashSet<Key>,
    is_inconclusive: bool,
}

impl Visitor for FaceSetSearch<'_, '_> {
    type Stop = SearchResult;

    fn visit(&mut self, tiling: &Tiling) -> ControlFlow<SearchResult> {
        let (Enumerator { requirements, failed, .. }, ports) =
            (self.enumerator, self.enumerator.stage.ports());
        let assignments = pins::assignments(tiling, self.faces.len(), ports, requirements);
        self.cache.work += 20;
        if assignments.is_empty() {
            return Continue(());
        }
        let key = tiling.key(Openings::Alike(self.faces.len()));
        if failed.contains(&key) || self.failed.contains(&key) {
            return Continue(());
        }
        let mut fails = true;
        for assignment in assignments {
            let outcome = self.cache.check(&pins::netlist(tiling, &assignment, ports));
            let board = || pins::board(tiling, self.size, &self.faces, &assignment, ports);
            if let Some(board) = (outcome == Outcome::Passes).then(board).flatten() {
                return Break(SearchResult::Board(board));
            }
            fails &= outcome == Outcome::Fails;
            self.poll(0)?;
        }
        self.is_inconclusive |= !fails;
        if fails && self.failed.len() < MAX_KEYS / BATCH_SIZE {
            self.failed.insert(key);
        }
        Continue(())
    }

    /// Stops the search if it has had its share of the budget. A size has hundreds of sets, so one
    /// that takes an eighth of what is left shows that there is no hope of finishing.
    fn poll(&mut self, work: u64) -> ControlFlow<SearchResult> {
        let allowance = self.enumerator.total().saturating_sub(self.enumerator.work) / 8;
        let is_over = work + self.cache.work > allowance || self.enumerator.options.is_over();
        if is_over { Break(SearchResult::OutOfBudget) } else { Continue(()) }
    }
}
