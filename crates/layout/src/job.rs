//! The searches for a caller with threads, which cancels them by setting a flag.

use std::sync::atomic::AtomicBool;

use relayc_board::Board;
use relayc_grade::Verdict;
use relayc_sim::Netlist;
use relayc_stage::Stage;
use relayc_stage::schematic::Schematic;
use relayc_synth::SynthesisError;

use crate::{
    Budget, Circuit, Endpoint, Others, Pins, PlacedBoard, Progress, Routed, SearchOptions,
    Solution, TooManyRelays, Unplaced, Unrouted,
};

/// The [`SearchOptions`] of a search that a flag cancels.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The seed of every random choice.
    pub seed: u64,
    /// How long the search may go on.
    pub budget: Budget<'a>,
    /// The flag that ends the search soon, with the best that it has.
    pub cancel: &'a AtomicBool,
    /// The callback that is told of progress, from any thread.
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> From<&Job<'a>> for SearchOptions<'a> {
    fn from(&Job { seed, budget, cancel, report }: &Job<'a>) -> Self {
        Self { seed, budget, cancel, report }
    }
}

/// Places and routes a circuit, as [`build_with`](crate::build_with) does.
pub fn build(circuit: &Circuit, stage: Option<&Stage>, job: &Job) -> Result<PlacedBoard, Unplaced> {
    crate::build_with(circuit, stage, &job.into())
}

/// Makes a board smaller, as [`shrink_with`](crate::shrink_with) does.
///
/// # Panics
/// If the board has a width mismatch, or other pins than the stage.
pub fn shrink(board: &Board, stage: Option<&Stage>, pins: Pins, job: &Job) -> PlacedBoard {
    crate::shrink::run_passes(board, stage, pins, &job.into())
}

/// Lays one wire, as [`route_with`](crate::route_with) does.
pub fn route(
    board: &Board,
    ends: [Endpoint; 2],
    others: Others,
    job: &Job,
) -> Result<Routed, Unrouted> {
    crate::route_with(board, ends, others, &job.into())
}

/// Looks for the smallest board of a stage, as [`solve_with`](crate::solve_with) does.
pub fn solve(stage: &Stage, job: &Job) -> Solution {
    crate::solve_with(stage, &job.into())
}

/// Turns a schematic into relays, as [`relayc_synth::synthesise`] does.
///
/// # Panics
/// If a part is missing, or the schematic has other pins than the stage.
pub fn synthesise(
    schematic: &Schematic,
    parts: &[Netlist],
    stage: Option<&Stage>,
    cancel: &AtomicBool,
) -> Result<(Circuit, Option<Verdict>), TooManyRelays> {
    relayc_synth::synthesise(schematic, parts, stage, cancel).map_err(|error| match error {
        SynthesisError::TooManyRelays(error) => error,
        error => panic!("{error}"),
    })
}
