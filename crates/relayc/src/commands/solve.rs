//! The command `relayc solve`: try every board for a stage, smallest first.

use relayc_core::make;

use super::search::{Search, Subject, graded};
use crate::exit::Result;

#[derive(clap::Args)]
#[command(after_help = "Ctrl-C ends the search with the best board so far, and the bound that it \
    reached.\n\nExample:\n  relayc solve xor")]
pub(crate) struct Args {
    /// A built-in stage, or the path of a stage file
    stage: String,
    #[command(flatten)]
    search: Search,
}

/// Runs `relayc solve`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| {
        let named = compiler.named_stage(&args.stage)?;
        args.search.run("solve", Subject::Source(&args.stage), |request| {
            let reference = compiler.reference_to(&named, request.file)?;
            let (made, bound) = make::solve(compiler, &named.stage(), reference, request)?;
            Ok(graded(made, Some(bound.to_string())))
        })
    })
}
