//! The puzzles of the `learn` pack, and their answers.

use relayc_stage::builtin;

use crate::repository;

/// The id of each puzzle, in order.
pub fn ids() -> impl Iterator<Item = &'static str> {
    builtin::entries().iter().filter(|entry| entry.pack == "learn").map(|entry| entry.id)
}

/// A puzzle's reference, as a player's file would have it. A map has none.
pub fn answer(id: &str) -> Option<String> {
    let name = format!("learn/{id}");
    let written = builtin::stage(&name)?.puzzle().reference.clone()?;
    if written.contains('\n') {
        return Some(format!("stage {name}\n{written}"));
    }
    let text = std::fs::read_to_string(repository("stages/learn").join(written)).unwrap();
    Some(
        text.replace(&format!("\"../{id}.toml\""), &name)
            .replace("\"../parts/", "learn/parts/")
            .replace(".rg\"", ""),
    )
}
