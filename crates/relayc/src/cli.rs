//! The subcommands, grouped by what they are for.

use clap::{Parser, Subcommand};

use crate::commands;
use crate::exit::Result;
use crate::show::help;

/// Draw relays and wire in a text file, save, and see the board graded.
#[derive(Parser)]
#[command(name = "relayc", version, help_template = help::overview(&groups()))]
pub(crate) enum Cli {
    #[command(flatten)]
    Solving(Solving),
    #[command(flatten)]
    Seeing(Seeing),
    #[command(flatten)]
    Changing(Changing),
    #[command(flatten)]
    Keeping(Keeping),
    #[command(flatten)]
    Tooling(Tooling),
}

fn groups() -> [clap::Command; 5] {
    [
        Solving::augment_subcommands(clap::Command::new("Solve a stage")),
        Seeing::augment_subcommands(clap::Command::new("See what a board does")),
        Changing::augment_subcommands(clap::Command::new("Change a board, or have one made")),
        Keeping::augment_subcommands(clap::Command::new("Keep and share your work")),
        Tooling::augment_subcommands(clap::Command::new("For teachers, editors and shells")),
    ]
}

#[derive(Subcommand)]
pub(crate) enum Solving {
    /// List a pack's stages, or show one's lesson
    Stages(commands::stages::Args),
    /// Make a starter board for a stage
    New(commands::new::Args),
    /// Grade a board at every save
    Watch(commands::watch::Args),
    /// Compile boards, and grade them
    Check(commands::check::Args),
    /// Give the next hint for a board's stage
    Hint(commands::hint::Args),
    /// Explain an error code, or list them all
    Explain(commands::explain::Args),
}

#[derive(Subcommand)]
pub(crate) enum Seeing {
    /// Play and edit in your browser
    Open(commands::open::Args),
    /// Run and edit a board in the terminal
    Play(commands::play::Args),
    /// Run some steps, and show the outputs
    Sim(commands::sim::Args),
    /// Print or compare truth tables and Karnaugh maps
    Table(commands::table::Args),
    /// Run a program on the relays of a CPU
    Run(commands::run::Args),
    /// Assemble or disassemble a program
    Asm(commands::asm::Args),
}

#[derive(Subcommand)]
pub(crate) enum Changing {
    /// Rewrite boards in the standard layout
    Fmt(commands::fmt::Args),
    /// Place, connect, move or erase things on a board
    Edit(commands::edit::Args),
    /// Lay a wire between two places on a board
    Route(commands::route::Args),
    /// Lay out a netlist, or a stage's own formulas
    Build(commands::build::Args),
    /// Look for a smaller board that still passes
    Shrink(commands::shrink::Args),
    /// Try every board for a stage, smallest first
    Solve(commands::solve::Args),
}

#[derive(Subcommand)]
pub(crate) enum Keeping {
    /// Make this folder a workspace
    Init(commands::init::Args),
    /// Show cleared stages, bests and achievements
    Status(commands::status::Args),
    /// Store a board that passes in the library
    Register(commands::register::Args),
    /// List, show, rename or remove library parts
    Parts(commands::parts::Args),
    /// Compare two boards
    Diff(commands::diff::Args),
    /// Show a board's area, commit by commit
    Log(commands::log::Args),
    /// Make a stage of a table or Verilog, or bring in a save
    Import(commands::import::Args),
    /// Write a save, SVG, Verilog or a netlist
    #[command(subcommand)]
    Export(commands::export::Args),
}

#[derive(Subcommand)]
pub(crate) enum Tooling {
    /// Start, make, test or hand out a pack of puzzles
    #[command(subcommand)]
    Pack(commands::pack::Args),
    /// Mark a folder of boards for each student
    Mark(commands::mark::Args),
    /// Be the language server for an editor
    Lsp(commands::lsp::Args),
    /// Print a shell's completion script
    Completions(commands::completions::Args),
}

impl Cli {
    pub(crate) fn run(&self) -> Result {
        match self {
            Self::Solving(Solving::Stages(args)) => commands::stages::run(args),
            Self::Solving(Solving::New(args)) => commands::new::run(args),
            Self::Solving(Solving::Watch(args)) => commands::watch::run(args),
            Self::Solving(Solving::Check(args)) => commands::check::run(args),
            Self::Solving(Solving::Hint(args)) => commands::hint::run(args),
            Self::Solving(Solving::Explain(args)) => commands::explain::run(args),
            Self::Seeing(Seeing::Open(args)) => commands::open::run(args),
            Self::Seeing(Seeing::Play(args)) => commands::play::run(args),
            Self::Seeing(Seeing::Sim(args)) => commands::sim::run(args),
            Self::Seeing(Seeing::Table(args)) => commands::table::run(args),
            Self::Seeing(Seeing::Run(args)) => commands::run::run(args),
            Self::Seeing(Seeing::Asm(args)) => commands::asm::run(args),
            Self::Changing(Changing::Fmt(args)) => commands::fmt::run(args),
            Self::Changing(Changing::Edit(args)) => commands::edit::run(args),
            Self::Changing(Changing::Route(args)) => commands::route::run(args),
            Self::Changing(Changing::Build(args)) => commands::build::run(args),
            Self::Changing(Changing::Shrink(args)) => commands::shrink::run(args),
            Self::Changing(Changing::Solve(args)) => commands::solve::run(args),
            Self::Keeping(Keeping::Init(args)) => commands::init::run(args),
            Self::Keeping(Keeping::Status(args)) => commands::status::run(args),
            Self::Keeping(Keeping::Register(args)) => commands::register::run(args),
            Self::Keeping(Keeping::Parts(args)) => commands::parts::run(args),
            Self::Keeping(Keeping::Diff(args)) => commands::diff::run(args),
            Self::Keeping(Keeping::Log(args)) => commands::log::run(args),
            Self::Keeping(Keeping::Import(args)) => commands::import::run(args),
            Self::Keeping(Keeping::Export(args)) => commands::export::run(args),
            Self::Tooling(Tooling::Pack(args)) => commands::pack::run(args),
            Self::Tooling(Tooling::Mark(args)) => commands::mark::run(args),
            Self::Tooling(Tooling::Lsp(args)) => commands::lsp::run(args),
            Self::Tooling(Tooling::Completions(args)) => commands::completions::run(args),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    fn check(command: &clap::Command) {
        for example in help::examples(command) {
            let words = shlex::split(&format!("relayc {example}")).unwrap();
            assert!(words.iter().any(|word| word == command.get_name()), "{example}");
            assert!(Cli::try_parse_from(words).is_ok(), "{example}");
        }
        assert!(command.get_arguments().all(|it| it.get_help().is_some()), "{command}");
        command.get_subcommands().for_each(check);
    }

    #[test]
    fn every_command_has_help_with_examples_that_parse() {
        for command in Cli::command().get_subcommands() {
            assert!(!help::examples(command).is_empty(), "{command}");
            check(command);
        }
    }

    #[test]
    fn the_overview_has_every_command_and_fits_a_terminal() {
        let overview = Cli::command().render_help().to_string();
        assert!(overview.lines().all(|line| line.chars().count() <= 80), "{overview}");
        for command in Cli::command().get_subcommands() {
            assert!(overview.contains(&format!("\n  {} ", command.get_name())), "{command}");
        }
    }
}
