//! The command `relayc init`: make this folder a workspace.

use std::path::Path;

use relayc_workspace::Workspace;
use relayc_workspace::git::Repository;

use crate::exit::{CliError, Result};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  relayc init\n  relayc init --git")]
pub(crate) struct Args {
    /// Also have git diff boards with relayc, in this repository's own config
    #[arg(long)]
    git: bool,
}

/// Runs `relayc init`.
pub(crate) fn run(args: &Args) -> Result {
    let folder = super::current_folder()?;
    let mut text = match &Workspace::init(&folder)?[..] {
        [] => "This folder is a workspace already.\n".to_owned(),
        written => format!("This folder is now a workspace. Wrote {}.\n", written.join(", ")),
    };
    if args.git {
        // The config is this machine's own, and git's PATH need not be ours.
        let program = std::env::current_exe()
            .map_err(|error| CliError::file("find", Path::new("relayc"), error))?;
        Repository::configure(&folder, &program.to_string_lossy())?;
        text += "`git diff` and `git difftool` now compare boards with relayc.\n";
    }
    super::done(&(text + "`relayc status` shows what to try next.\n"))
}
