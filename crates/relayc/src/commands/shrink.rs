//! The command `relayc shrink`: look for a smaller board that still passes.

use std::path::PathBuf;

use relayc_core::make::{self, Parts, Pins};

use super::search::{Search, Subject, graded};
use crate::exit::Result;

#[derive(clap::Args)]
#[command(after_help = "Ctrl-C ends the search with the best board so far.\n\n\
    Examples:\n  relayc shrink add8.rg\n  relayc shrink add8.rg --time 60 -o add8.rg")]
pub(crate) struct Args {
    /// A board that passes, or is unproved
    file: PathBuf,
    /// Hold each pin to its side, and to its order there
    #[arg(long)]
    keep_pins: bool,
    /// Move parts as boxes, and keep every piece that is outside them
    #[arg(long)]
    keep_parts: bool,
    #[command(flatten)]
    search: Search,
}

/// Runs `relayc shrink`.
pub(crate) fn run(args: &Args) -> Result {
    let pins = if args.keep_pins { Pins::Kept } else { Pins::Free };
    let parts = if args.keep_parts { Parts::Kept } else { Parts::Flattened };
    let flags = [(args.keep_pins, " --keep-pins"), (args.keep_parts, " --keep-parts")];
    let verb = flags.iter().filter(|it| it.0).fold("shrink".to_owned(), |verb, it| verb + it.1);
    super::with_compiler(|compiler| {
        let old = super::compile_picture(compiler, &args.file, "shrink")?;
        let size = |of: &relayc_core::Compiled| of.unit.board().expect("it is drawn").size();
        let before = size(&old);
        let unit = old.unit.clone();
        args.search.run(&verb, Subject::Board(&args.file, &unit), |request| {
            let made = make::shrink_with(compiler, old, pins, parts, request)?;
            let change = match size(&made.checked.compiled) == before {
                true => "No smaller board was found.".to_owned(),
                false => format!("It was {before}, area {}.", before.area()),
            };
            Ok(graded(made, Some(change)))
        })
    })
}
