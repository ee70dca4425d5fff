//! The lines that can be typed at the editor's `:` prompt.

use clap::Parser;

use crate::commands::edit::Action;
use crate::exit::{CliError, Result};

/// An action of `relayc edit`, or one of the few that only an open editor has.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_subcommand = true, disable_help_flag = true)]
pub(super) enum Line {
    #[command(flatten)]
    Edit(Action),
    Redo,
    #[command(alias = "w")]
    Write,
    Register {
        name: Option<String>,
    },
}

impl Line {
    /// Reads a line, whose words are split as a shell would split them. `None` if it is blank.
    pub(super) fn read(line: &str) -> Result<Option<Self>> {
        let words = shlex::split(line).ok_or_else(|| CliError::new("a quote is never closed"))?;
        (!words.is_empty()).then(|| Self::try_parse_from(words)).transpose().map_err(|error| {
            let text = error.to_string();
            let said =
                text.trim_start_matches("error: ").split("Usage:").next().unwrap_or_default();
            CliError::new(Vec::from_iter(said.split_whitespace()).join(" "))
        })
    }
}
