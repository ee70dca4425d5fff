//! How many of each stage's hints have been asked for.

use std::collections::BTreeMap;

use relayc_core::internal::{self, FORMAT};
use serde::{Deserialize, Serialize};

use crate::{Disk, Error, Unit, Workspace};

/// The untracked file that holds the counts.
const HINTS: &str = "hints.toml";

/// The contents of that file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct HintsFile {
    format: u64,
    /// How many hints have been shown, by stage.
    shown: BTreeMap<String, usize>,
}

/// Notes that one more hint has been asked for, and gives how many have been by now. The count is
/// kept in the board's workspace, or else beside the board.
pub fn next_hint(unit: &Unit) -> Result<usize, Error> {
    let home = Workspace::home_of(&unit.path)?;
    let _lock = home.lock()?;
    let path = home.local_file(HINTS)?;
    let mut contents = HintsFile { format: FORMAT, ..internal::read_versioned(&Disk, &path)? };
    let file = unit.stage_path().and_then(|it| pathdiff::diff_paths(it, home.root()));
    let key = unit.built_in_stage().map(str::to_owned).or(file.map(|it| it.display().to_string()));
    let shown = contents.shown.entry(key.unwrap_or_default()).or_default();
    *shown = shown.saturating_add(1);
    let shown = *shown;
    home.apply(&internal::write_versioned(&path, "", &contents))?;
    Ok(shown)
}
