//! What is being checked: a board against its stage, or one board against another.

use std::ops::Range;

use relayc_sim::Netlist;
use relayc_stage::Logic;

/// The two things whose behaviour has to agree, in every sequence of steps that `logic` allows.
///
/// With one board, it must give the outputs of `logic`, and never have a fault. With two, the
/// second must give the outputs of the first, and glitch on the same steady outputs.
/// If both short in one step, or both fail to settle,
/// they agree, and that run is over.
#[derive(Clone, Copy)]
pub(crate) struct Miter<'a> {
    pub logic: &'a Logic,
    pub boards: &'a [&'a Netlist],
}

impl<'a> Miter<'a> {
    /// The board, if there is just one, which is held to the stage.
    pub(crate) fn graded(self) -> Option<&'a Netlist> {
        (self.boards.len() == 1).then(|| self.boards[0])
    }

    /// The output lanes of each output that must not glitch.
    pub(crate) fn steady_lanes(self) -> Vec<Range<usize>> {
        self.logic.steady_outputs().iter().map(|&output| self.logic.output_lanes(output)).collect()
    }
}
