//! The command `relayc asm`: assemble or disassemble a program.

use std::path::{Path, PathBuf};

use relayc_asm::Program;
use relayc_core::{Compiler, Error};

use super::output::Output;
use crate::exit::{CliError, Result};
use crate::show::{self, diagnostic, json};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  relayc asm sort.asm\n  echo 0x05 0xb1 | relayc asm -d -")]
pub(crate) struct Args {
    /// The program, or `-` for stdin
    file: PathBuf,
    /// Read a list of bytes, and write it as assembly
    #[arg(short, long)]
    disassemble: bool,
    /// Write the bytes as one JSON array
    #[arg(long, conflicts_with = "disassemble")]
    json: bool,
    #[command(flatten)]
    output: Output,
}

/// Runs `relayc asm`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| {
        if args.disassemble {
            return args.output.write(&relayc_asm::disassemble(&byte_list(compiler, &args.file)?));
        }
        let bytes = read(compiler, &args.file)?;
        let line = |(address, &byte)| {
            format!("{byte:#04x},  # {address:>3}: {}\n", relayc_asm::describe(byte))
        };
        args.output.write(&if args.json {
            json::line(&bytes)
        } else {
            bytes.iter().enumerate().map(line).collect()
        })
    })
}

/// Reads a list of bytes from a file, a pipe or stdin.
fn byte_list(compiler: &mut Compiler<'_>, path: &Path) -> Result<Vec<u8>> {
    compiler.supply(path, super::read(path)?);
    let bytes = compiler.byte_list(path).map_err(|error| CliError::file("read", path, error))?;
    let problem = format!("cannot disassemble {}: it has errors", path.display());
    Ok(bytes.map_err(|errors| Error::Diagnosed(problem, errors))?)
}

/// Assembles a file, a pipe or stdin, and prints the warnings.
pub(super) fn read(compiler: &mut Compiler<'_>, path: &Path) -> Result<Vec<u8>> {
    compiler.supply(path, super::read(path)?);
    let program = assemble(compiler, path)?;
    show::err(&diagnostic::all(&program.warnings, compiler.sources(), show::width()))?;
    Ok(program.bytes)
}

pub(super) fn assemble(compiler: &mut Compiler<'_>, path: &Path) -> Result<Program> {
    let program = compiler.assemble(path).map_err(|error| CliError::file("read", path, error))?;
    let problem = format!("cannot assemble {}: it has errors", path.display());
    Ok(program.map_err(|errors| Error::Diagnosed(problem, errors))?)
}
