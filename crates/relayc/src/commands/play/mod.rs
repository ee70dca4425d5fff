//! The command `relayc play`: bring a board to life in the terminal, and edit it there.

mod document;
mod host;
mod map;
mod prompt;

use std::path::PathBuf;

use relayc_core::next_stage::stage_to_start;
use relayc_core::{Compiler, has_extension};
use relayc_stage::puzzle::Task;
use relayc_workspace::{Disk, Existing, write_atomically};

use super::sampling::SamplingArgs;
use crate::exit::{CliError, Exit, Result};
use crate::terminal::Terminal;
use crate::watch::WatchArgs;

#[derive(Clone, clap::Args)]
#[command(after_help = "It reloads at every save. Press E in it to edit, and ? for the keys.\n\n\
    Examples:\n  relayc play xor\n  relayc play xor.rg --edit\n  \
    relayc play cpu8.rg --program sort.asm")]
pub(crate) struct Args {
    /// The board, which needs no stage; or a stage, whose board is opened or else started
    file: PathBuf,
    /// Start in the editor
    #[arg(long)]
    edit: bool,
    /// Run this assembly on a CPU, and show its memory
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    #[command(flatten)]
    sampling: SamplingArgs,
    #[command(flatten)]
    following: WatchArgs,
}

/// Runs `relayc play`.
pub(crate) fn run(args: &Args) -> Result {
    let mut args = args.clone();
    let is_board = has_extension(&args.file, "rg")
        || args.file.is_file() && !has_extension(&args.file, "toml");
    if !is_board {
        super::with_compiler(|compiler| {
            let (named, file) = stage_to_start(compiler, &args.file.to_string_lossy())?;
            require_terminal()?;
            if !file.exists() {
                let text = compiler.start(&named, &file, None)?;
                write_atomically(&file, &text, Existing::Keep)
                    .map_err(|why| CliError::file("write", &file, why))?;
            }
            // A fill-in has keys of its own, and needs no editor.
            (args.file, args.edit) =
                (file, args.edit || !matches!(named.stage().puzzle().task, Task::Fill(_)));
            Ok(Exit::Success)
        })?;
    }
    let unit = Compiler::new(&Disk, super::current_folder()?).load(&args.file);
    if unit.is_ok_and(|it| it.cover().is_some()) { map::run(&args) } else { host::run(&args) }
}

fn require_terminal() -> Result<()> {
    let message = "`play` needs a terminal. `relayc sim --show` prints a lit board";
    if Terminal::is_attached() { Ok(()) } else { Err(CliError::new(message)) }
}
