//! A file for each subcommand, with its `Args` and its `run`. The private ones are shared.

pub(crate) mod asm;
pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod diff;
pub(crate) mod edit;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod fmt;
pub(crate) mod hint;
pub(crate) mod import;
pub(crate) mod init;
pub(crate) mod log;
pub(crate) mod lsp;
pub(crate) mod mark;
pub(crate) mod new;
pub(crate) mod open;
mod output;
pub(crate) mod pack;
mod part;
pub(crate) mod parts;
pub(crate) mod play;
pub(crate) mod register;
pub(crate) mod route;
pub(crate) mod run;
mod sampling;
mod search;
pub(crate) mod shrink;
pub(crate) mod sim;
pub(crate) mod solve;
pub(crate) mod stages;
pub(crate) mod status;
mod steps;
pub(crate) mod table;
pub(crate) mod watch;

use std::path::{Path, PathBuf};

use relayc_core::{Compiled, Compiler, Error};
use relayc_diagnostic::Sources;
use relayc_sim::Netlist;
use relayc_workspace::{Disk, Workspace, read_limited};

use crate::exit::{CliError, Exit, Result};
use crate::show::{self, diagnostic};

/// The name that stands for stdin or stdout.
const STREAM: &str = "-";

fn current_folder() -> Result<PathBuf> {
    std::env::current_dir().map_err(|error| CliError::file("find", Path::new("this folder"), error))
}

/// Compiles a board. Only a file that cannot be read is an error here.
fn compile(compiler: &mut Compiler<'_>, path: &Path) -> Result<Compiled> {
    compiler.compile(path).map_err(|error| CliError::file("read", path, error))
}

/// Compiles a board, and fails unless its picture could be read. `verb` is what is to be done to
/// it.
fn compile_picture(compiler: &mut Compiler<'_>, path: &Path, verb: &str) -> Result<Compiled> {
    let compiled = compile(compiler, path)?;
    if compiled.unit.board().is_some() { Ok(compiled) } else { Err(has_errors(&compiled, verb)) }
}

/// The netlist of a board that has no errors.
fn netlist_of<'a>(compiled: &'a Compiled, verb: &str) -> Result<&'a Netlist> {
    compiled.netlist.as_ref().ok_or_else(|| has_errors(compiled, verb))
}

/// Makes the error "cannot `verb` the board: it has errors", with the board's diagnostics.
fn has_errors(compiled: &Compiled, verb: &str) -> CliError {
    let why = if compiled.unit.cover().is_some() {
        "it has the groups of a map, and no board"
    } else {
        "it has errors"
    };
    let problem = format!("cannot {verb} {}: {why}", compiled.name);
    Error::Diagnosed(problem, compiled.diagnostics.clone()).into()
}

/// Runs a command with a compiler, whose sources its errors may point into.
fn with_compiler(command: impl FnOnce(&mut Compiler<'_>) -> Result) -> Result {
    let mut compiler = Compiler::new(&Disk, current_folder()?);
    print_diagnostics(command(&mut compiler), compiler.sources())
}

/// Prints any diagnostics that a result carries.
fn print_diagnostics<T>(result: Result<T>, sources: &Sources) -> Result<T> {
    if let Err(CliError::Workspace(Error::Diagnosed(_, found))) = &result {
        show::err(&diagnostic::all(found, sources, show::width()))?;
    }
    result
}

/// Finds the workspace that the current folder is in.
fn workspace() -> Result<Workspace> {
    let message = "this folder is not in a workspace. `relayc init` makes one";
    Workspace::find(&Disk, &current_folder()?)?.ok_or_else(|| CliError::new(message))
}

/// Prints a command's result, and succeeds.
fn done(text: &str) -> Result {
    show::out(text)?;
    Ok(Exit::Success)
}

/// Reads a file, a pipe, or stdin for `-`. `watch` must not use this: a pipe could hang it.
fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = match path == STREAM {
        true => read_limited(std::io::stdin()),
        false => std::fs::File::open(path).and_then(read_limited),
    };
    bytes.map_err(|error| CliError::file("read", path, error))
}
