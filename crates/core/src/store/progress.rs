//! Bests and achievements. They are worked out from the boards, and from what a save brought in.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use relayc_grade::{Algorithm, Effort, parallel};
use relayc_save::Standing as Kept;
use relayc_stage::puzzle::Measure;
use relayc_stage::{Achievement, Goal, builtin};
use serde::{Deserialize, Serialize};

use crate::library::{self, Standing};
use crate::store::versioned::{self, FORMAT};
use crate::{Change, Compiler, Error, FileError, Files, Outcome, Pack, Role, WorkspaceRoot};

/// The file of what the browser game knew, which no board here may show. Git tracks it.
const IMPORTED: &str = "progress.toml";

/// A player's best results and achievements in one pack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The best result on each solved stage, by the stage's id in its pack.
    pub best: BTreeMap<String, Best>,
    /// The best that a tool laid out on each stage, and the best that none did.
    by_tool: BTreeMap<String, Best>,
    by_hand: BTreeMap<String, Best>,
    /// The best unproved board on each stage, among those that were graded. It earns nothing.
    unproved: BTreeMap<String, Best>,
    /// The achievements that are on record, whether or not the bests bear them out.
    pub(crate) kept: BTreeMap<String, Kept>,
}

/// The best result on one stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    /// The board's area, or 0 for the groups of a map.
    pub area: u64,
    /// Its count of relays, if the stage ranks boards by that.
    pub relays: Option<u64>,
    /// Its file. `None` if only the browser game has it.
    pub board: Option<PathBuf>,
}

impl Best {
    /// A result on a stage that ranks boards by area.
    pub(crate) fn of_area(area: u64, board: Option<PathBuf>) -> Self {
        Self { area, relays: None, board }
    }

    /// The area or the count of relays, whichever its stage ranks boards by.
    pub fn cost(&self) -> u64 {
        self.relays.unwrap_or(self.area)
    }

    /// The key that orders results, best first. In a tie, a board that is here beats a bare number.
    fn rank(&self) -> (u64, bool) {
        (self.cost(), self.board.is_none())
    }
}

/// Progress as a file, with one line for each fact so that it merges well.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ProgressFile {
    format: u64,
    best: BTreeMap<String, u64>,
    achievements: BTreeMap<String, Kept>,
}

impl Progress {
    /// Works out a workspace's progress on the browser game's stages.
    pub fn survey(workspace: &WorkspaceRoot, compiler: &mut Compiler<'_>) -> Result<Self, Error> {
        Self::survey_pack(workspace, compiler, &Pack::of_game())
    }

    /// Works out a workspace's progress in a pack.
    ///
    /// Snapshots are taken at their word, unless that is `sampled`. Other boards are graded, best
    /// first, until one passes.
    pub fn survey_pack(
        workspace: &WorkspaceRoot,
        compiler: &mut Compiler<'_>,
        pack: &Pack,
    ) -> Result<Self, Error> {
        Self::survey_pack_with_progress(workspace, compiler, pack, &|_| {})
    }

    /// Does what [`Self::survey_pack`] does, and calls `on_progress` as each algorithm starts.
    pub fn survey_pack_with_progress(
        workspace: &WorkspaceRoot,
        compiler: &mut Compiler<'_>,
        pack: &Pack,
        on_progress: &(dyn Fn(Algorithm) + Sync),
    ) -> Result<Self, Error> {
        Ok(Self::gather(workspace, compiler, pack, on_progress)?)
    }

    /// Does the work of [`Self::survey_pack`], which can fail only in reading a file.
    pub(crate) fn gather(
        workspace: &WorkspaceRoot,
        compiler: &mut Compiler<'_>,
        pack: &Pack,
        on_progress: &(dyn Fn(Algorithm) + Sync),
    ) -> Result<Self, FileError> {
        let (mut progress, candidates) = Self::on_record(workspace, compiler, pack)?;
        progress.grade(compiler, candidates, on_progress)?;
        Ok(progress)
    }

    /// What is known with no grading, and the other boards, best first.
    pub(crate) fn on_record(
        workspace: &WorkspaceRoot,
        compiler: &mut Compiler<'_>,
        pack: &Pack,
    ) -> Result<(Self, Vec<Candidate>), FileError> {
        let mut progress = if pack.is_of_game() {
            Self::imported(workspace, compiler.files())?
        } else {
            Self::default()
        };
        let ids: HashMap<&Path, &str> = pack.stages.iter().map(|it| (&*it.path, &*it.id)).collect();
        let (authors_boards, mut candidates) = (pack.authors_boards(compiler.files()), Vec::new());
        for path in workspace.boards(compiler.files())? {
            let unit = library::load(compiler, &path)?;
            let id = unit.stage_path.as_deref().and_then(|path| ids.get(path));
            let (Some(&id), Some(stage)) = (id, &unit.stage) else { continue };
            let Some(area) = unit.board().map(|it| it.size().area()).or(unit.cover().map(|_| 0))
            else {
                continue;
            };
            let mut best = Best::of_area(area, Some(compiler.relative(&path)));
            if let Some(board) =
                unit.board().filter(|_| stage.puzzle().measure() == Measure::Relays)
            {
                let Ok(netlist) = relayc_sim::lower(board) else { continue };
                best.relays = Some(netlist.relays().len() as u64);
            }
            match (workspace.role(&path, unit.is_snapshot()), unit.standing()) {
                (Role::Part, _) if unit.is_stored_as_sampled() => {
                    candidates.push((id.to_owned(), best, unit.is_by_tool()))
                }
                (Role::Part, _) if unit.is_stored_as_unproved() => {
                    progress.offer_unproved(id, best)
                }
                (Role::Part, Standing::Passed(_)) => progress.offer(id, best, unit.is_by_tool()),
                (Role::Part, _) => {}
                _ if authors_boards.contains(&unit.path) => {}
                _ => candidates.push((id.to_owned(), best, unit.is_by_tool())),
            }
        }
        candidates.sort_by(|(_, a, _), (_, b, _)| (a.cost(), &a.board).cmp(&(b.cost(), &b.board)));
        Ok((progress, candidates))
    }

    /// Grades each candidate that would be a new best, and records it if it passes.
    pub(crate) fn grade(
        &mut self,
        compiler: &mut Compiler<'_>,
        candidates: Vec<Candidate>,
        on_progress: &(dyn Fn(Algorithm) + Sync),
    ) -> Result<(), FileError> {
        let mut waiting = candidates;
        // Each round grades the best that is left of each stage, side by side.
        while !waiting.is_empty() {
            let (mut round, mut taken) = (Vec::new(), HashSet::new());
            for candidate in std::mem::take(&mut waiting) {
                let (stage, best, is_by_tool) = &candidate;
                let rivals = if *is_by_tool { &self.by_tool } else { &self.by_hand };
                let Some(path) = best.board.as_ref().filter(|_| beats(rivals, stage, best)) else {
                    continue;
                };
                match taken.insert((stage.clone(), *is_by_tool)) {
                    true => round.push((
                        compiler.compile(path).map_err(FileError::of("read", path))?,
                        candidate,
                    )),
                    false => waiting.push(candidate),
                }
            }
            let graded = parallel::map(round, |(compiled, candidate)| {
                (compiled.check_with_progress(Effort::Full, on_progress).outcome, candidate)
            });
            for (outcome, (stage, best, is_by_tool)) in graded {
                match outcome {
                    Outcome::Pass(_) => self.offer(&stage, best, is_by_tool),
                    Outcome::Unproved(_) => self.offer_unproved(&stage, best),
                    Outcome::Fail | Outcome::Error => {}
                }
            }
        }
        Ok(())
    }

    /// Reads the progress that saves have brought in.
    pub(crate) fn imported(
        workspace: &WorkspaceRoot,
        files: &dyn Files,
    ) -> Result<Self, FileError> {
        Self::read(files, &workspace.path().join(IMPORTED))
    }

    /// The change that stores this as the progress that saves have brought in.
    pub(crate) fn save_as_imported(&self, workspace: &WorkspaceRoot) -> Change {
        let heading =
            "# Bests and achievements from the browser game. `relayc import` writes this.\n";
        self.write(&workspace.path().join(IMPORTED), heading)
    }

    /// Reads a file of progress, which need not exist.
    pub(crate) fn read(files: &dyn Files, path: &Path) -> Result<Self, FileError> {
        let contents: ProgressFile = versioned::read_or_default(files, path)?;
        let mut progress = Self { kept: contents.achievements, ..Self::default() };
        contents.best.iter().for_each(|(stage, &area)| progress.note(stage, area));
        Ok(progress)
    }

    /// The change that writes a file of progress, under a heading of comments.
    pub(crate) fn write(&self, path: &Path, heading: &str) -> Change {
        let contents =
            ProgressFile { format: FORMAT, best: self.areas(), achievements: self.kept.clone() };
        versioned::write(path, heading, &contents)
    }

    /// The best area on each solved stage.
    pub(crate) fn areas(&self) -> BTreeMap<String, u64> {
        self.best.iter().map(|(stage, best)| (stage.clone(), best.area)).collect()
    }

    /// Whether a result would be a new best on its stage.
    pub(crate) fn would_gain(&self, stage: &str, other: &Best) -> bool {
        beats(&self.best, stage, other)
    }

    /// The best result on a stage that no tool had a part in.
    pub fn best_by_hand(&self, stage: &str) -> Option<&Best> {
        self.by_hand.get(stage)
    }

    /// The best result on a stage among the boards that [a tool laid out](crate::Unit::is_by_tool).
    pub fn best_by_tool(&self, stage: &str) -> Option<&Best> {
        self.by_tool.get(stage)
    }

    /// The best unproved board on `stage`, if it would be a new best with a proof.
    pub fn best_unproved(&self, stage: &str) -> Option<&Best> {
        let is_improvement = |unproved: &&Best| {
            self.best.get(stage).is_none_or(|best| unproved.cost() < best.cost())
        };
        self.unproved.get(stage).filter(is_improvement)
    }

    /// Records an unproved board, if it is the best such board on `stage`.
    fn offer_unproved(&mut self, stage: &str, best: Best) {
        if beats(&self.unproved, stage, &best) {
            self.unproved.insert(stage.to_owned(), best);
        }
    }

    /// Records a result if it is a new best, of all or of its own kind.
    fn offer(&mut self, stage: &str, best: Best, is_by_tool: bool) {
        let own_kind = if is_by_tool { &mut self.by_tool } else { &mut self.by_hand };
        for bests in [&mut self.best, own_kind].into_iter().filter(|it| beats(it, stage, &best)) {
            bests.insert(stage.to_owned(), best.clone());
        }
    }

    /// Records an area that has no board here, if it is a new best.
    pub(crate) fn note(&mut self, stage: &str, area: u64) {
        self.offer(stage, Best::of_area(area, None), false);
    }

    /// Whether one of the browser game's achievements has been earned.
    pub fn has(&self, achievement: &Achievement) -> bool {
        self.has_in(&Pack::of_game(), achievement)
    }

    /// Whether one of a pack's achievements has been earned.
    pub fn has_in(&self, pack: &Pack, achievement: &Achievement) -> bool {
        let is_cleared = |id: &str| self.best.contains_key(id);
        let against_par = || {
            let par = |id| Some(u64::from(pack.stage(id)?.stage().par()?));
            self.best.iter().filter_map(move |(id, best)| Some(best.area.cmp(&par(id)?)))
        };
        self.kept.contains_key(&achievement.key)
            || match &achievement.goal {
                Goal::SolveAll(ids) => ids.iter().all(|id| is_cleared(id)),
                Goal::SolveAny(ids) => ids.iter().any(|id| is_cleared(id)),
                Goal::ReachPar => against_par().any(|order| order.is_le()),
                Goal::BeatPar => against_par().any(|order| order.is_lt()),
                Goal::SolvePack => pack.manifest.ids().all(is_cleared),
            }
    }

    /// Whether these bests are at least a part of what an achievement asks for.
    pub(crate) fn counts_towards(&self, achievement: &Achievement) -> bool {
        match &achievement.goal {
            Goal::SolveAll(ids) => ids.iter().any(|id| self.best.contains_key(id)),
            Goal::SolvePack => !self.best.is_empty(),
            Goal::SolveAny(_) | Goal::ReachPar | Goal::BeatPar => self.has(achievement),
        }
    }

    /// The browser game's achievements that have been earned.
    pub(crate) fn achievements(&self) -> impl Iterator<Item = &'static Achievement> {
        builtin::pack().achievements.iter().filter(|achievement| self.has(achievement))
    }
}

/// Whether a result is better than the one that some bests have for its stage.
fn beats(bests: &BTreeMap<String, Best>, stage: &str, other: &Best) -> bool {
    bests.get(stage).is_none_or(|best| other.rank() < best.rank())
}

/// A board that has not been graded: the id of its stage, its result, and whether a tool laid it out.
type Candidate = (String, Best, bool);
