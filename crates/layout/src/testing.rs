//! Stages, circuits and options that the unit tests share.

use relayc_board::Board;
use relayc_diagnostic::Sources;
use relayc_grade::Never;
use relayc_stage::Stage;

use crate::{Budget, Circuit, SearchOptions};

/// The options of the least effort, with a seed.
pub(crate) fn options(seed: u64) -> SearchOptions<'static> {
    SearchOptions { seed, budget: Budget::Effort(1), cancel: &Never, report: &|_| {} }
}

/// A built-in stage.
pub(crate) fn stage(id: &str) -> Stage {
    let text = relayc_stages::stage(id).unwrap();
    Stage::parse(Sources::default().add(id, text), text).unwrap()
}

/// The circuit of a stage's own formulas.
pub(crate) fn circuit(stage: &Stage) -> Circuit {
    relayc_synth::synthesise(stage.schematic(), &[], Some(stage), &Never).unwrap().0
}

/// Whether a board passes a stage.
pub(crate) fn passes(board: &Board, stage: &Stage) -> bool {
    relayc_grade::passes(&relayc_sim::lower(board).unwrap(), stage)
}
