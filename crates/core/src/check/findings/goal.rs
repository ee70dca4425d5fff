//! How a board fails to bring its world to the goal.

use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::counted;
use relayc_grade::{Ending, Episode};
use relayc_stage::world::World;

use crate::codes;

/// How many of the last states are shown.
const SHOWN: usize = 4;

/// The error for a run that ends in a crash, or runs out of turns.
pub(super) fn missed(Episode { states, ending, .. }: &Episode, world: &World) -> Diagnostic {
    let message = match ending {
        Ending::Crash(text) => format!("in turn {}: {text}", states.len()),
        _ => format!("the goal is not reached in {}", counted(states.len() - 1, "turn")),
    };
    let last =
        states[states.len().saturating_sub(SHOWN)..].iter().map(|(_, state)| world.describe(state));
    let error = Diagnostic::new(codes::MISSED_GOAL, message)
        .fact(format!("the world starts at {}", world.describe(&states[0].1)))
        .fact(format!("it ends with {}", Vec::from_iter(last).join(", then ")));
    error.help("`relayc play` and the page show the run")
}
