//! The command `relayc watch`: grade a board at every save.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use relayc_workspace::Announcer;

use super::sampling::SamplingArgs;
use crate::exit::Result;
use crate::terminal;
use crate::watch::{self, Screen, Update, WatchArgs};

#[derive(clap::Args)]
#[command(after_help = "Saving one of the board's parts, or its stage file, counts too. \
    Ctrl-C stops it.\n\nExample:\n  relayc watch xor.rg")]
pub(crate) struct Args {
    /// The board, or a netlist ending in .net. It need not exist yet
    file: PathBuf,
    /// Print one line of JSON for each grading, as `check --json` does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sampling: SamplingArgs,
    #[command(flatten)]
    following: WatchArgs,
}

/// Runs `relayc watch`.
pub(crate) fn run(args: &Args) -> Result {
    let folder = super::current_folder()?;
    let screen = Arc::new(Mutex::new(Screen::new(args.json)));
    if io::stdout().is_terminal() {
        let screen = Arc::clone(&screen);
        // If the terminal cannot be written to, the next grading says so.
        terminal::on_resize(move || drop(screen.lock().map(|screen| screen.redraw())))?;
    }
    let lock_screen = || screen.lock().unwrap_or_else(PoisonError::into_inner);
    // If the terminal cannot be written to, showing the verdict reports that.
    let report_progress = |progress| drop(lock_screen().show_progress(&args.file, progress));
    watch::follow(
        &folder,
        &args.file,
        args.following,
        Some(&report_progress),
        |update, compiler| {
            let mut screen = lock_screen();
            match update {
                Update::Compiled(_) => Ok(()),
                Update::Unreadable(error) => Ok(screen.show_unreadable(&args.file, &error)?),
                Update::Graded(checked) => {
                    // News can take a look at the whole workspace, so the verdict goes first.
                    let news = |checked: &_| Announcer::default().news(checked, &folder);
                    let checked = Box::new(args.sampling.apply_to(*checked));
                    Ok(screen.show(checked, compiler.sources(), news)?)
                }
            }
        },
    )
}
