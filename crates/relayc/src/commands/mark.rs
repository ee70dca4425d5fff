//! The command `relayc mark`: mark a folder of boards for each student.

use std::path::PathBuf;

use relayc_core::mark::{MarkOptions, mark};
use relayc_workspace::Disk;

use super::sampling::SamplingArgs;
use crate::exit::{CliError, Exit, Result};
use crate::show::grading_meter::GradingMeter;
use crate::show::{self, json, marks};

#[derive(clap::Args)]
#[command(
    after_help = "Each board is graded against the pack's stage, whatever its own `stage` line says.\n\n\
    Examples:\n  relayc mark my-pack class/*\n  relayc mark my-pack class/* --csv > marks.csv"
)]
pub(crate) struct Args {
    /// A folder, or a built-in pack
    pack: String,
    /// A folder for each student. Plain files among them are passed over
    #[arg(value_name = "FOLDER", required = true)]
    folders: Vec<PathBuf>,
    /// Write a row for each student and puzzle, as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write a line of JSON for each student
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sampling: SamplingArgs,
}

/// Runs `relayc mark`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| {
        let pack = compiler.pack(&args.pack)?;
        let (files, folders): (Vec<_>, Vec<_>) =
            args.folders.iter().cloned().partition(|it| it.is_file());
        for file in files {
            show::warn(&format!("{} is no folder, so it was not marked", file.display()))?;
        }
        if folders.is_empty() {
            return Err(CliError::new(
                "name a folder for each student. `relayc check FILE --stage STAGE` grades one file",
            ));
        }
        if let [folder] = &folders[..] {
            let inner = folder.read_dir().into_iter().flatten().flatten();
            if inner.filter(|it| it.path().is_dir()).count() > 1 {
                let folder = folder.display();
                show::warn(&format!(
                    "{folder} is marked as one student. If each folder in it is a student's, name {folder}/*"
                ))?;
            }
        }
        let mut meter = GradingMeter::new(!args.csv && !args.json);
        let students = meter.run_grading("the class", |on_progress| {
            let options = MarkOptions { allow_sampled: args.sampling.allow_sampled, on_progress };
            mark(compiler, &Disk, &pack, &folders, &options)
        })?;
        match (args.csv, args.json) {
            (true, _) => show::data(&marks::csv(&students))?,
            (_, true) => show::data(&String::from_iter(students.iter().map(json::line)))?,
            _ => show::out(&marks::table(&pack, &students))?,
        }
        Ok(if folders.iter().all(|it| it.is_dir()) { Exit::Success } else { Exit::Error })
    })
}
