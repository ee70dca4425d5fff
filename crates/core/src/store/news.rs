//! Tells of a new best on one of the browser game's stages, once.

use std::path::Path;

use relayc_save::Standing as Kept;
use relayc_stage::Achievement;

use super::root::local_path;
use crate::{Best, Checked, Compiler, Files, Pack, Planned, Progress, WorkspaceRoot};

/// The file of what this checkout has been told, so that it is not told twice.
const ANNOUNCED: &str = "announced.toml";

/// What a board has just won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct News {
    /// The stage's id.
    pub stage: String,
    /// The board's area.
    pub area: u64,
    /// The area of the best board before it.
    pub beaten: Option<u64>,
    /// The achievements that it earned.
    pub achievements: Vec<&'static Achievement>,
}

/// The judge of whether a board is a new best. It surveys a workspace once, however often it is asked.
#[derive(Default)]
pub struct BestTracker {
    /// The workspace that was surveyed, its progress on record, and its progress with every board graded.
    surveyed: Option<(WorkspaceRoot, Progress, Progress)>,
}

impl BestTracker {
    /// Tells what a fully graded board has won, with the change that records it as told.
    ///
    /// `folder` is where relative paths start. It gives `None` if there is nothing to record, and on
    /// any error, since news is only a nicety.
    pub fn news(
        &mut self,
        files: &dyn Files,
        workspace: &WorkspaceRoot,
        checked: &Checked,
        folder: &Path,
    ) -> Option<Planned<Option<News>>> {
        let unit = checked.earns_progress().then_some(&checked.compiled.unit)?;
        let (stage, area) = (unit.game_stage()?, unit.board()?.size().area());
        let path = local_path(workspace, ANNOUNCED);
        let told = || Progress::read(files, &path).unwrap_or_default();
        if !told().would_gain(stage, &Best::of_area(area, None)) {
            return None;
        }
        if self.surveyed.as_ref().is_none_or(|(surveyed, ..)| surveyed != workspace) {
            let mut compiler = Compiler::new(files, folder);
            let (on_record, candidates) =
                Progress::on_record(workspace, &mut compiler, &Pack::of_game()).ok()?;
            let mut whole = on_record.clone();
            whole.grade(&mut compiler, candidates, &|_| {}).ok()?;
            self.surveyed = Some((workspace.clone(), on_record, whole));
        }
        let (_, on_record, whole) = self.surveyed.as_ref()?;

        let mut told = told();
        let beaten =
            [&told, on_record].iter().filter_map(|it| Some(it.best.get(stage)?.area)).min();
        let best = whole.best.get(stage).map_or(area, |best| best.area);
        let is_news = area <= best && beaten.is_none_or(|beaten| area < beaten);
        let mut own = Progress::default();
        own.note(stage, area);
        let is_new = |it: &&Achievement| {
            let is_known = on_record.has(it) || told.kept.contains_key(&it.key);
            is_news && !is_known && own.counts_towards(it)
        };
        let achievements: Vec<_> = whole.achievements().filter(is_new).collect();
        told.note(stage, area);
        told.kept.extend(achievements.iter().map(|it| (it.key.clone(), Kept::Recorded)));
        let outcome = is_news.then(|| News { stage: stage.to_owned(), area, beaten, achievements });
        Some(Planned { outcome, changes: vec![told.write(&path, "")] })
    }
}
