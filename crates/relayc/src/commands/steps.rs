//! Steps on the command line, for `sim` and `export svg`.

use std::path::{Path, PathBuf};

use relayc_core::{Steps, decode, has_extension, shell_word};
use relayc_diagnostic::{Diagnostic, Sources};
use relayc_sim::Netlist;

use crate::exit::Result;
use crate::show::{self, diagnostic};

#[derive(clap::Args)]
pub(crate) struct StepArgs {
    /// Inputs to change together, such as "a=1 b=0x2f". The rest stay as they were, at first 0
    #[arg(value_name = "STEP")]
    inline_steps: Vec<String>,
    /// Read further steps from a file, one to a line, or from stdin with `-`
    #[arg(long, value_name = "FILE")]
    steps: Option<PathBuf>,
}

impl StepArgs {
    /// Whether any step or file of steps was given.
    pub(super) fn is_given(&self) -> bool {
        !self.inline_steps.is_empty() || self.steps.is_some()
    }

    /// Reads the steps, and prints their diagnostics. Returns `None` if any has errors. If none is
    /// given there is one, with every input 0.
    pub(super) fn read<'a>(&self, netlist: &'a Netlist) -> Result<Option<Steps<'a>>> {
        let (mut steps, mut sources, mut errors) =
            (Steps::new(netlist), Sources::default(), Vec::new());
        for (number, step) in (1..).zip(&self.inline_steps) {
            let file = sources.add(format!("step {number}"), &**step);
            let found = steps.read(&sources, file).into_iter();
            errors.extend(found.map(|error| suggest_steps_flag(error, step)));
            if step.trim().is_empty() {
                steps.push_unchanged();
            }
        }
        match &self.steps {
            Some(path) => {
                match decode(&mut sources, &path.to_string_lossy(), &super::read(path)?) {
                    Ok(text) => errors.extend(steps.read(&sources, text.file)),
                    Err(refusal) => errors.push(refusal),
                }
            }
            None if steps.is_empty() => steps.push_unchanged(),
            None => {}
        }
        let is_sound = errors.is_empty();
        let found = [&errors, steps.warnings()].concat();
        show::err(&diagnostic::all(&found, &sources, show::width()))?;
        Ok(is_sound.then_some(steps))
    }
}

/// Adds advice to use `--steps` to the error of a step that is really the name of a file.
fn suggest_steps_flag(mut error: Diagnostic, step: &str) -> Diagnostic {
    let path = Path::new(step);
    if !path.is_file() && !has_extension(path, "steps") {
        return error;
    }
    error.notes.clear();
    error.help(format!("to read the steps from a file, write `--steps {}`", shell_word(step)))
}
