//! The command `relayc completions`: print a shell's completion script.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::exit::{Exit, Result};
use crate::show;

#[derive(clap::Args)]
#[command(after_help = "In ~/.bashrc, `source <(relayc completions bash)` loads it.\n\n\
    Example:\n  relayc completions fish")]
pub(crate) struct Args {
    /// The shell that is to load it
    shell: Shell,
}

/// Runs `relayc completions`.
pub(crate) fn run(args: &Args) -> Result {
    // Made in memory, since clap_complete panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "relayc", &mut script);
    show::data(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Success)
}
