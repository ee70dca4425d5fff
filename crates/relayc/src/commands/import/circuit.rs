//! Makes a stage of a table or a circuit.

use std::path::Path;

use relayc_core::import::{Import, Imported, TableOptions, yosys};
use relayc_core::{Diagnostic, Error, MAX_FILE_SIZE, Sources, decode, shell_word};
use relayc_workspace::yosys::YosysError;

use super::{Args, Format};
use crate::commands::{self, output};
use crate::exit::{CliError, Exit, Result};
use crate::show::style::{STRONG, paint, prose, sanitize};
use crate::show::{self, stages};

/// Writes the stage, and says what it has and what was assumed.
pub(super) fn run(args: &Args, format: Format) -> Result {
    let written = args.output.file();
    written.map(|path| output::claim(path, args.output.force)).transpose()?;
    let mut sources = Sources::default();
    let imported = read(args, format, &mut sources)?.map_err(|error| {
        Error::Diagnosed(format!("cannot import {}", args.file.display()), vec![error]).into()
    });
    let Imported { text, stage, notes, .. } = commands::print_diagnostics(imported, &sources)?;
    args.output.write(&text)?;

    let name = written.map_or_else(|| "stage".to_owned(), |path| sanitize(&path.to_string_lossy()));
    let mut summary = format!("{}: {}\n", paint(STRONG, name), stages::pins(&stage));
    summary.extend(notes.iter().map(|note| prose(note, show::width().min(100))));
    if let Some(path) = written {
        let has_gates = stage.has_gates();
        let [stage, board] = [path, &path.with_extension("rg")]
            .map(|it| sanitize(&shell_word(&it.to_string_lossy())));
        summary += &format!("`relayc new {stage}` starts a board");
        if has_gates {
            summary += &format!(", and `relayc build {stage} -o {board}` makes one");
        }
        summary += ".\n";
    }
    show::err(&summary)?;
    Ok(Exit::Success)
}

/// Reads the file. The inner error is about what is in it, and points into `sources`.
fn read(
    args: &Args,
    format: Format,
    sources: &mut Sources,
) -> Result<std::result::Result<Imported, Diagnostic>> {
    let (bytes, name) = (commands::read(&args.file)?, args.file.to_string_lossy());
    let title = args.file.file_stem().filter(|_| args.file != Path::new(commands::STREAM));
    let title = title.map_or("Imported".into(), |stem| stem.to_string_lossy());
    if format == Format::Aiger && bytes.len() <= MAX_FILE_SIZE {
        return Ok(Import::new(sources.add(name, ""), &title).aiger(&bytes));
    }
    let file = match decode(sources, &name, &bytes) {
        Ok(text) => text.file,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let (import, text) = (Import::new(file, &title), &*sources[file].text);
    let mut options = TableOptions::default();
    (options.inputs, options.outputs) = (args.inputs.clone(), args.outputs.clone());
    options.is_sequence = args.steps;
    Ok(match format {
        Format::Csv => import.spreadsheet(text, &options),
        Format::Cmp => import.cmp(text, &options),
        Format::Pla => import.pla(text),
        Format::Blif => import.blif(text),
        Format::Aiger => import.aiger(&bytes),
        Format::Verilog => {
            let script = yosys::script(args.top.as_deref());
            let script = script
                .ok_or_else(|| CliError::new("`--top` takes a name of letters, digits and `_`"))?;
            let folder = Path::new(".").join(&args.file).with_file_name("");
            match relayc_workspace::yosys::run(&folder, text, &script) {
                Ok(blif) => import.verilog(text, &String::from_utf8_lossy(&blif)),
                Err(YosysError::Refused(printed)) => Err(yosys::complaint(file, text, &printed)),
                Err(other) => return Err(CliError::file("import", &args.file, other)),
            }
        }
    })
}
