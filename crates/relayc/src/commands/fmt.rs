//! The command `relayc fmt`: rewrite boards in the standard layout.

use std::path::{Path, PathBuf};

use relayc_core::{Compiler, FormatError, Formatted, Original};
use relayc_workspace::{Disk, RewriteLock};

use super::STREAM;
use crate::exit::{CliError, Exit, Result};
use crate::show::style::sanitize;
use crate::show::{self, diagnostic};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  relayc fmt xor.rg\n  relayc fmt - --path xor.rg")]
pub(crate) struct Args {
    /// The boards, or `-` to read one from stdin and print it
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write nothing: list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    /// Repair pasted text, and pull marks that are one column off back onto the grid
    #[arg(long)]
    snap: bool,
    /// The file that stdin stands for, from which its parts are found
    #[arg(long, value_name = "FILE")]
    path: Option<PathBuf>,
}

/// Runs `relayc fmt`.
pub(crate) fn run(args: &Args) -> Result {
    let mut compiler = Compiler::new(&Disk, super::current_folder()?);
    match &args.files[..] {
        [only] if only == Path::new(STREAM) => {
            let path = args.path.as_deref().unwrap_or(Path::new("stdin"));
            compiler.supply(path, super::read(only)?);
            let print = |formatted: Formatted, _: &Original| Ok(show::data(&formatted.text)?);
            format(&mut compiler, path, args, print)
        }
        files if args.path.is_some() || files.iter().any(|file| file == Path::new(STREAM)) => {
            Err(CliError::new("`--path` goes with `-`, and `-` with no other file"))
        }
        files => {
            let each = files.iter().map(|path| {
                let save = |formatted: Formatted, original: &Original| match formatted.is_changed {
                    true => RewriteLock::acquire(path)
                        .map_err(Into::into)
                        .and_then(|lock| lock.replace(original, formatted.text.as_bytes()))
                        .map_err(|error| CliError::file("write", path, error)),
                    false => Ok(()),
                };
                format(&mut compiler, path, args, save).unwrap_or_else(CliError::report)
            });
            Ok(each.max().unwrap_or(Exit::Success))
        }
    }
}

fn format(
    compiler: &mut Compiler<'_>,
    path: &Path,
    args: &Args,
    output: impl FnOnce(Formatted, &Original) -> Result<()>,
) -> Result {
    let compiled = super::compile(compiler, path)?;
    let formatted = match relayc_core::format(&compiled.unit, compiler.sources()) {
        Err(FormatError::Unreadable) if args.snap => {
            compiler.format_snapped(path, &compiled.unit).ok_or(FormatError::Unreadable)
        }
        formatted => formatted,
    };
    match formatted {
        Ok(formatted) if args.check && formatted.is_changed => {
            show::out(&format!("{} is not formatted\n", sanitize(&compiled.name)))?;
            Ok(Exit::Failure)
        }
        Ok(_) if args.check => Ok(Exit::Success),
        Ok(formatted) => output(formatted, compiled.unit.original()).map(|()| Exit::Success),
        Err(error) => {
            if error == FormatError::Unreadable {
                let mut errors = compiled.diagnostics.clone();
                // Snapping has just failed, so it is no use as advice.
                for error in errors.iter_mut().filter(|_| args.snap) {
                    error.notes.retain(|note| !note.text.starts_with("`relayc fmt --snap"));
                }
                show::err(&diagnostic::all(&errors, compiler.sources(), show::width()))?;
            }
            CliError::file("format", path, error).report();
            Ok(Exit::Failure)
        }
    }
}
