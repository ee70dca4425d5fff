//! Draws the keys that have no bearing on grading.

use relayc_grade::Rng;

use crate::{Definition, Specification};

const INDEPENDENT_KEYS: [&str; 13] = [
    "format = 1",
    "id = \"generated\"",
    "title = \"Generated\"",
    "task = \"Match the behaviour.\"",
    "lesson = \"The stage is random.\"",
    "limit = \"2x2\"",
    "par = 4",
    "best_known = 3",
    "hidden = true",
    "revisits = \"other\"",
    "reference = \"reference.rg\"",
    "stars.relays = [12, 9]",
    "hints = [\"Use a relay.\"]",
];

/// The keys that give a puzzle its kind and need a `starter`. A stage has at most one.
const PUZZLE_KEYS: [&str; 4] =
    ["palette = { \"&\" = 1 }", "changes = 1", "wiring = true", "pieces = { \"!\" = 2 }"];

pub(super) fn generate_metadata(rng: &mut Rng, specification: &Specification) -> String {
    let behaviour = &specification.behaviour;
    let mut lines =
        Vec::from_iter(INDEPENDENT_KEYS.into_iter().filter(|_| rng.chance(40)).map(str::to_owned));
    if rng.chance(40) {
        let name = &behaviour.outputs[0].name;
        lines.push(format!("panel.rows = [[{{ number = \"Value\", value = \"{name}\" }}]]"));
    }
    let fits_karnaugh_map = matches!(specification.definition, Definition::Vectors(_))
        && matches!(&behaviour.outputs[..], [output] if output.width == 1)
        && (2..=6).contains(&behaviour.count_input_lanes());
    if fits_karnaugh_map && rng.chance(160) {
        lines.push("karnaugh = true".to_owned());
    } else if rng.chance(64) {
        lines.extend(["starter = \"starter.rg\"", rng.pick(&PUZZLE_KEYS)].map(str::to_owned));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
