//! Tells of a new best on one of the browser game's stages, and records on the disk that it has.

use std::path::Path;

use relayc_core::BestTracker;

use crate::{Checked, Disk, News, Workspace};

/// A [`BestTracker`] for boards on the disk, which finds their workspaces and keeps its record.
#[derive(Default)]
pub struct Announcer(BestTracker);

impl Announcer {
    /// Tells what a fully graded board has won, if it is a new best. Any error means no news.
    pub fn news(&mut self, checked: &Checked, folder: &Path) -> Option<News> {
        let workspace = Workspace::find(&Disk, checked.compiled.unit.path.parent()?).ok()??;
        workspace.carry_out(self.0.news(&Disk, &workspace, checked, folder)?).ok()?
    }
}
