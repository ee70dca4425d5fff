//! [`relayc_core::make`] for a caller with threads, which cancels a search by setting a flag.

use std::path::Path;

use relayc_core::make::{self, Endpoint, Others, Pins, Request, Routed};
pub use relayc_core::make::{Made, netlist_of};
use relayc_core::{Reference, Stage};
use relayc_layout::Job;

use crate::{Compiled, Compiler, Error};

/// The [`Request`] of a search that a flag cancels.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    /// The file that the board is meant for. Its paths start from there.
    pub file: &'a Path,
    /// The command to record in a new board.
    pub command: &'a str,
    /// The search's seed, budget, flag and callback.
    pub job: &'a Job<'a>,
}

impl<'a> From<&Order<'a>> for Request<'a> {
    fn from(&Order { file, command, job }: &Order<'a>) -> Self {
        Self { file, command, search: job.into() }
    }
}

/// Lays out a netlist's file, as [`make::build_netlist`] does.
pub fn build_netlist(
    compiler: &mut Compiler<'_>,
    path: &Path,
    order: &Order,
) -> Result<Made, Error> {
    Ok(make::build_netlist(compiler, path, &order.into())?)
}

/// Lays out a stage's own formulas, as [`make::build_stage`] does.
pub fn build_stage(
    compiler: &mut Compiler<'_>,
    stage: &Stage,
    reference: Reference,
    order: &Order,
) -> Result<Made, Error> {
    Ok(make::build_stage(compiler, stage, reference, &order.into())?)
}

/// Adds one wire to a board, as [`make::route`] does.
pub fn route(
    compiler: &mut Compiler<'_>,
    old: &Compiled,
    ends: [Endpoint; 2],
    others: Others,
    order: &Order,
) -> Result<(String, Routed), Error> {
    Ok(make::route(compiler, old, ends, others, &order.into())?)
}

/// Makes a board smaller, as [`make::shrink`] does.
pub fn shrink(
    compiler: &mut Compiler<'_>,
    old: Compiled,
    pins: Pins,
    order: &Order,
) -> Result<Made, Error> {
    Ok(make::shrink(compiler, old, pins, &order.into())?)
}

/// Finds a smallest board and a sentence on its bound, as [`make::solve`] does.
pub fn solve(
    compiler: &mut Compiler<'_>,
    stage: &Stage,
    reference: Reference,
    order: &Order,
) -> Result<(Made, String), Error> {
    let (made, bound) = make::solve(compiler, stage, reference, &order.into())?;
    Ok((made, bound.to_string()))
}
