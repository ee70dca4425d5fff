//! The command line. Each subcommand is a file in `commands`, and `show` turns data into text.

#![warn(missing_docs)]

mod cli;
mod commands;
mod exit;
mod show;
mod terminal;
mod watch;

use std::process::ExitCode;

use clap::Parser;

/// Runs the command on this process's command line.
pub fn main() -> ExitCode {
    cli::Cli::parse().run().unwrap_or_else(exit::CliError::report).into()
}
