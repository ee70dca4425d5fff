//! How deep the difference between two graded boards goes.

use relayc_diff::{Behaviour, compare_behaviour_with, difference_after, is_same_circuit};

use crate::{Checked, Coverage, Effort};

/// How alike two boards are, below their layouts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// They have the same relays, connected in the same way.
    SameCircuit,
    /// The circuits differ, but both are proved to do what their stage asks.
    BothPass,
    /// The circuits differ, and this is what a search for a difference in behaviour found.
    Searched(Behaviour),
}

/// Compares the circuits and the behaviour of two boards. `None` unless both compile.
pub fn likeness(boards: [&Checked; 2]) -> Option<Likeness> {
    likeness_with(boards, Effort::Full)
}

/// The same as [`likeness`]. With [`Effort::Quick`], it gives up early on a hard comparison.
pub fn likeness_with(boards @ [old, new]: [&Checked; 2], effort: Effort) -> Option<Likeness> {
    let netlists = [old.compiled.netlist.as_ref()?, new.compiled.netlist.as_ref()?];
    if is_same_circuit(netlists) {
        return Some(Likeness::SameCircuit);
    }
    let stages = old.compiled.unit.stage.as_deref().zip(new.compiled.unit.stage.as_deref());
    let shared = stages.filter(|(a, b)| a.ports() == b.ports() && a.behaviour() == b.behaviour());
    let Some((_, stage)) = shared else {
        return Some(Likeness::Searched(compare_behaviour_with(netlists, None, effort)));
    };
    if boards.iter().all(|it| it.coverage().is_some_and(Coverage::is_proved)) {
        return Some(Likeness::BothPass);
    }
    // The grader knows where to look for what is rare, so its finds are tried first.
    let found = boards
        .iter()
        .find_map(|board| difference_after(netlists, Some(stage), &board.failing_steps));
    Some(Likeness::Searched(
        found.map_or_else(
            || compare_behaviour_with(netlists, Some(stage), effort),
            Behaviour::Differs,
        ),
    ))
}
