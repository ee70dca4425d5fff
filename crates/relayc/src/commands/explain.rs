//! The command `relayc explain`: explain an error code, or list them all.

use relayc_core::codes;
use relayc_diagnostic::Code;
use relayc_diagnostic::words::quoted;

use crate::exit::{CliError, Exit, Result};
use crate::show;
use crate::show::style::{STRONG, paint};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  relayc explain E0401")]
pub(crate) struct Args {
    /// Such as E0401
    code: Option<String>,
}

/// Runs `relayc explain`.
pub(crate) fn run(args: &Args) -> Result {
    let codes = codes::every();
    let text = match &args.code {
        None => codes
            .iter()
            .map(|code| format!("{}  {}\n", paint(STRONG, code), code.title()))
            .collect(),
        Some(id) => match codes.iter().find(|code| code.id().eq_ignore_ascii_case(id.trim())) {
            Some(&code) => page(code),
            None => {
                let message =
                    format!("there is no code {}. `relayc explain` lists them", quoted(id));
                return Err(CliError::new(message));
            }
        },
    };
    show::out(&text)?;
    Ok(Exit::Success)
}

/// The page's Markdown, with its examples indented in place of their fences.
fn page(code: Code) -> String {
    let mut text = paint(STRONG, format!("{code}: {}", code.title())) + "\n";
    let mut is_example = false;
    for line in code.page().lines().skip(1) {
        if line.starts_with("```") {
            is_example = !is_example;
        } else {
            text.extend([if is_example && !line.is_empty() { "    " } else { "" }, line, "\n"]);
        }
    }
    text
}
