//! The command `relayc lsp`: be the language server for an editor.

use std::io::{self, BufReader};

use relayc_lsp::Ending;

use crate::exit::{CliError, Exit, Result};

#[derive(clap::Args)]
#[command(
    after_help = "An editor starts this, and talks to it on stdin and stdout. In Neovim:\n  \
    vim.lsp.config('relayc', { cmd = { 'relayc', 'lsp' }, filetypes = { 'relayc' } })\n\n\
    Example:\n  relayc lsp"
)]
pub(crate) struct Args {
    /// Changes nothing. Some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

/// Runs `relayc lsp`.
pub(crate) fn run(_: &Args) -> Result {
    match relayc_lsp::serve(BufReader::new(io::stdin()), io::stdout().lock()) {
        Ok(Ending::Orderly) => Ok(Exit::Success),
        Ok(Ending::Abrupt) => Ok(Exit::Failure),
        Err(error) => Err(CliError::new(format!("cannot talk to the editor: {error}"))),
    }
}
