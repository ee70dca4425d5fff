//! The command `relayc hint`: give the next hint for a board's stage.

use std::path::PathBuf;

use relayc_core::shell_word;
use relayc_workspace::next_hint;

use crate::exit::{CliError, Result};
use crate::show;
use crate::show::style::{FAINT, STRONG, paint, prose, sanitize};

#[derive(clap::Args)]
#[command(after_help = "It remembers how far you have got, in the folder .relayc.\n\n\
    Example:\n  relayc hint xor.rg")]
pub(crate) struct Args {
    /// A board, finished or not
    file: PathBuf,
    /// Show this hint, and not the next
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    number: Option<u16>,
}

/// Runs `relayc hint`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| {
        let compiled = super::compile(compiler, &args.file)?;
        let (unit, name) = (&compiled.unit, &compiled.name);
        let stage = unit.stage.as_ref().ok_or_else(|| match unit.header.stage {
            Some(_) => super::has_errors(&compiled, "find the stage of"),
            None => CliError::new(format!("{name} has no `stage` line, and so no hints")),
        })?;
        let hints = &stage.puzzle().hints;
        let number = match args.number.map(usize::from) {
            _ if hints.is_empty() => {
                return super::done("This stage has no hints. `relayc stages` has its lesson.\n");
            }
            Some(number) if number > hints.len() => {
                return Err(CliError::new(format!("the last hint is number {}", hints.len())));
            }
            Some(number) => number,
            None => next_hint(unit)?.min(hints.len()),
        };
        let heading = paint(STRONG, format!("Hint {number} of {}", hints.len()));
        let footing = match number < hints.len() {
            true => "Ask again for the next.".to_owned(),
            false if number == 1 => "That is the only hint.".to_owned(),
            false => format!(
                "That is the last. `relayc hint {} 1` shows the first.",
                sanitize(&shell_word(name))
            ),
        };
        let hint = prose(&hints[number - 1], show::width().min(80));
        super::done(&format!("{heading}\n{hint}{}\n", paint(FAINT, footing)))
    })
}
