//! The library, by stage and then by area.

use relayc_stage::builtin;
use relayc_workspace::library::{Entry, Standing};

use super::style::{ERROR, FAINT, GOOD, STRONG, UNPROVED, paint, sanitize};

pub(crate) fn list(mut entries: Vec<Entry>) -> String {
    if entries.is_empty() {
        return "The library is empty. `relayc register FILE` adds a board that passes.\n"
            .to_owned();
    }
    let area = |entry: &Entry| entry.unit.board().map(|board| board.size().area());
    entries.sort_by_cached_key(|entry| {
        let stage = entry.unit.recorded_stage();
        let order = builtin::pack().ids().position(|id| Some(id) == stage);
        (order.is_none(), order, stage.is_none(), stage.map(str::to_owned), area(entry))
    });
    let width = entries.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for group in entries.chunk_by(|a, b| a.unit.recorded_stage() == b.unit.recorded_stage()) {
        let stage = group[0].unit.recorded_stage();
        text += &format!("{}\n", paint(STRONG, sanitize(stage.unwrap_or("no stage"))));
        let mut passing =
            group.iter().filter(|it| matches!(it.unit.standing(), Standing::Passed(_)));
        let least = stage.and(passing.next()).and_then(area);
        for entry @ Entry { name, unit } in group {
            let size =
                unit.board().map(|it| format!("{:>7}  area {:<5}", it.size(), it.size().area()));
            let standing = match unit.standing() {
                Standing::Passed(how) if area(entry) == least => {
                    format!("{how}, {}", paint(GOOD, "smallest"))
                }
                Standing::Passed(how) => how.to_owned(),
                Standing::Flagged(reason) if unit.is_stored_as_unproved() => {
                    format!("{}: {}", paint(UNPROVED, "unproved"), sanitize(reason))
                }
                Standing::Flagged(flaw) => {
                    format!("{}: {}", paint(ERROR, "flagged"), sanitize(flaw))
                }
                Standing::Changed => {
                    format!("{}: `relayc check` says how", paint(ERROR, "changed"))
                }
                Standing::NotASnapshot => "a live board, not a snapshot".to_owned(),
            };
            let known_as = unit.display_name().filter(|known| known != name);
            let known_as = known_as.map(|known| paint(FAINT, format!("  “{}”", sanitize(known))));
            text += &format!(
                "  {name:<width$} {} {standing}{}\n",
                size.unwrap_or_default(),
                known_as.unwrap_or_default()
            );
        }
    }
    text
}
