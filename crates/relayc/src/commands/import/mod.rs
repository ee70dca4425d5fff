//! The command `relayc import`: make a stage of a table or a circuit, or bring in a save.

mod circuit;
mod save;

use std::path::PathBuf;

use relayc_core::has_extension;

use super::output::Output;
use crate::exit::{CliError, Result};

#[derive(clap::Args)]
#[command(after_help = "A table or a circuit becomes a stage file. Verilog needs Yosys.\n\
A save of the browser game goes into the workspace, and overwrites nothing.\n\n\
Examples:\n  relayc import counter.v\n  \
    relayc import digits.csv --outputs a,b,c,d,e,f,g -o digits.toml\n  relayc import save.json")]
pub(crate) struct Args {
    /// A .csv, .tsv, .cmp, .pla, .blif, .aig, .aag or .v file, or a save. `-` is stdin
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    /// The columns of a table that are outputs [default: a guess, which is shown]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    outputs: Vec<String>,
    /// The columns that are inputs [default: all the others]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    inputs: Vec<String>,
    /// Take a table's rows as steps in order, for a circuit with memory
    #[arg(long)]
    steps: bool,
    /// The Verilog module to take [default: the one that uses the others]
    #[arg(long, value_name = "MODULE")]
    top: Option<String>,
    /// The file's format [default: by its name]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
}

/// A format of tables or circuits.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Csv,
    Cmp,
    Pla,
    Blif,
    Aiger,
    Verilog,
}

const EXTENSIONS: [(&str, Format); 9] = [
    ("csv", Format::Csv),
    ("tsv", Format::Csv),
    ("cmp", Format::Cmp),
    ("pla", Format::Pla),
    ("blif", Format::Blif),
    ("aig", Format::Aiger),
    ("aag", Format::Aiger),
    ("v", Format::Verilog),
    ("sv", Format::Verilog),
];

/// Runs `relayc import`.
pub(crate) fn run(args: &Args) -> Result {
    let is = |extension: &str| has_extension(&args.file, extension);
    let names_columns = args.steps || !args.inputs.is_empty() || !args.outputs.is_empty();
    let wants_stage = names_columns || args.output.file().is_some() || args.top.is_some();
    let by_name = EXTENSIONS.iter().find(|(extension, _)| is(extension)).map(|it| it.1);
    let refuse = |why| Err(CliError::file("import", &args.file, why));
    // A spreadsheet saves tabs as `.txt`. Without a flag, any other name is a save's.
    match args.from.or(by_name).or((wants_stage && is("txt")).then_some(Format::Csv)) {
        Some(format) if names_columns && !matches!(format, Format::Csv | Format::Cmp) => {
            refuse("`--inputs`, `--outputs` and `--steps` are for a table, and this is a circuit")
        }
        Some(format) if args.top.is_some() && format != Format::Verilog => {
            refuse("`--top` is for Verilog")
        }
        Some(format) => circuit::run(args, format),
        None if ["xlsx", "xls", "ods", "numbers"].into_iter().any(is) => {
            refuse("save the sheet as CSV first")
        }
        None if wants_stage && is("json") => {
            refuse("a save goes into the workspace, so it takes no flags")
        }
        None if wants_stage => refuse("its name does not tell its format. Name that with `--from`"),
        None => save::run(&args.file),
    }
}
