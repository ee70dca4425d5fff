//! The command `relayc pack make`: turn a board that passes into a puzzle.

use std::path::{Path, PathBuf};

use relayc_core::address::CellAddress;
use relayc_core::{Compiler, PuzzleKind, PuzzleMade, Recipe};
use relayc_diagnostic::words::counted;

use crate::commands::output::{self, Output};
use crate::exit::{CliError, Exit, Result};
use crate::{commands, show};

#[derive(clap::Args)]
#[command(
    after_help = "It writes the board's stage file again, with both boards inside. Add that to `pack.toml`.\n\n\
    Examples:\n  relayc pack make adder.rg -o my-pack/adder.toml\n  \
    relayc pack make adder.rg --kind repair --at 3,1"
)]
pub(crate) struct Args {
    /// A board that passes its stage
    board: PathBuf,
    /// The kind of puzzle
    #[arg(long, value_enum, default_value = "fill-in")]
    kind: Kind,
    /// Aim for a lucky pass in one of so many tries
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u64).range(2..))]
    odds: u64,
    /// Change the piece on this cell, and choose none by the odds. It may be repeated
    #[arg(long, value_name = "X,Y", conflicts_with = "odds")]
    at: Vec<CellAddress>,
    /// Another seed makes other choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Relays or parts become slots
    FillIn,
    /// Cells get faults
    Repair,
    /// Terminals lose their wires
    Wiring,
}

/// Writes the puzzle, and says how hard it came out.
pub(super) fn run(compiler: &mut Compiler<'_>, args: &Args) -> Result {
    let file = args.output.file();
    file.map(|path| output::claim(path, args.output.force)).transpose()?;
    let (kind, noun) = match args.kind {
        Kind::FillIn => (PuzzleKind::FillIn, "slot"),
        Kind::Repair => (PuzzleKind::Repair, "faulty cell"),
        Kind::Wiring => (PuzzleKind::Wiring, "missing wire"),
    };
    let board = commands::compile_picture(compiler, &args.board, "make a puzzle of")?;
    let mut recipe = Recipe::new(kind, args.odds as f64);
    let cells =
        args.at.iter().map(|at| at.resolve(&board.unit, compiler.sources()).map_err(CliError::new));
    (recipe.cells, recipe.seed) = (cells.collect::<Result<_>>()?, args.seed);
    let PuzzleMade { text, changes, luck, .. } =
        compiler.make_puzzle(board, &recipe, file.unwrap_or(Path::new("puzzle.toml")))?;
    args.output.write(&text)?;
    show::err(&format!(
        "{}; the odds of a lucky pass are {}\n",
        counted(changes, noun),
        super::monkey::odds(&luck)
    ))?;
    Ok(Exit::Success)
}
