//! The command `relayc pack`: start, make, test or hand out a pack of puzzles.

mod check;
mod folder;
mod make;
mod monkey;

use std::path::PathBuf;

use relayc_core::{Compiler, Error, Listing, NamedStage};

use crate::exit::Result;
use crate::show::style::{ERROR, paint, sanitize};
use crate::show::{self, diagnostic};

#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  relayc pack check my-pack\n  relayc pack monkey learn")]
pub(crate) enum Args {
    /// Start a pack in a new folder, with one puzzle in it
    #[command(after_help = "Example:\n  relayc pack new my-pack")]
    New {
        /// The folder to make
        folder: PathBuf,
    },
    /// Turn a board that passes into a fill-in, a repair or a wiring puzzle
    Make(make::Args),
    /// Show that each reference solves its puzzle, that no starter does, and which puzzles are twins
    Check(check::Args),
    /// Play the puzzles at random, and show the odds of passing by luck and any jumps in them
    Monkey(monkey::Args),
    /// Write a copy for players, without the references
    #[command(after_help = "Example:\n  relayc pack handout my-pack -o week-1")]
    Handout {
        /// A folder, or a built-in pack
        pack: String,
        /// The folder to make
        #[arg(short, long, value_name = "FOLDER")]
        output: PathBuf,
        /// Write over an earlier handout in that folder
        #[arg(long)]
        force: bool,
    },
}

/// Runs `relayc pack`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| match args {
        Args::New { folder } => folder::start(folder),
        Args::Make(args) => make::run(compiler, args),
        Args::Check(args) => check::run(compiler, args),
        Args::Monkey(args) => monkey::run(compiler, args),
        Args::Handout { pack, output, force } => folder::hand_out(compiler, pack, output, *force),
    })
}

/// A stage of a pack, or the reason why it cannot be loaded.
type Entry = (String, std::result::Result<NamedStage, Error>);

/// Every stage that a pack lists, in its order.
fn entries(Listing { pack, broken, .. }: Listing) -> Vec<Entry> {
    let mut broken = broken.into_iter().map(|(_, why)| Error::from(why));
    let entry = |id: &str| {
        (
            id.to_owned(),
            pack.stage(id).cloned().ok_or_else(|| broken.next().expect("it is one or the other")),
        )
    };
    pack.manifest.ids().map(entry).collect()
}

/// The line for a stage that is broken, over any diagnostics.
fn flaw(compiler: &Compiler<'_>, id: &str, why: &Error) -> String {
    let found = if let Error::Diagnosed(_, found) = why { &found[..] } else { &[] };
    format!(
        "{} {id}{}\n{}",
        paint(ERROR, "✗"),
        sanitize(&why.to_string()),
        diagnostic::all(found, compiler.sources(), show::width())
    )
}
