//! The command `relayc log`: show a board's area, commit by commit.

use std::path::PathBuf;

use relayc_board::Size;
use relayc_core::{Checked, Compiler, Files};
use relayc_grade::Effort;
use relayc_workspace::Disk;
use relayc_workspace::git::Repository;
use textwrap::core::display_width;

use crate::exit::{CliError, Exit, Result};
use crate::show::grading_meter::GradingMeter;
use crate::show::style::{FAINT, GOOD, paint, sanitize};
use crate::show::{self, verdict};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  relayc log xor.rg")]
pub(crate) struct Args {
    /// The board. It is followed through renames
    file: PathBuf,
}

/// Runs `relayc log`.
pub(crate) fn run(args: &Args) -> Result {
    let here = super::current_folder()?;
    let folder = Disk.locate(&here).unwrap_or(here);
    let file = Disk.locate(&args.file).unwrap_or_else(|_| folder.join(&args.file));
    let repository = Repository::find(file.parent().filter(|it| it.is_dir()).unwrap_or(&folder))?;
    let commits = repository.history(&file)?;
    if commits.is_empty() {
        return Err(CliError::file("find any commit of", &args.file, "git does not know it"));
    }
    for commit in &commits {
        // Each is compiled with its parts and its stage as they were then.
        let compiled = Compiler::new(&repository.at(&commit.id), &folder).compile(&commit.path);
        // The line below may be from another branch, so it is not what this commit changed.
        let earlier = repository.before(commit).and_then(|(revision, path)| {
            Some(Compiler::new(&revision, &folder).load(&path).ok()?.board()?.size())
        });
        let state = match compiled {
            Ok(compiled) => {
                measures(&GradingMeter::default().check_board(compiled, Effort::Full), earlier)
            }
            Err(_) => format!("{:<34}", "deleted"),
        };
        let stamp = paint(FAINT, format!("{:.7} {}", commit.id, commit.date));
        show::out(&format!("{stamp}  {state}  {}\n", sanitize(&commit.subject)))?;
    }
    Ok(Exit::Success)
}

fn measures(checked: &Checked, earlier: Option<Size>) -> String {
    let size = checked.compiled.unit.board().map(|board| board.size());
    let word = verdict::word(&checked.outcome);
    let padding = " ".repeat("unproved".len() - display_width(&word));
    let word = word + &padding;
    let Some(now) = size else { return format!("{word}{:26}", "") };
    let change = earlier.map_or(0, |before| now.area() as i64 - before.area() as i64);
    let change = match change {
        0 => format!("{:6}", ""),
        ..0 => paint(GOOD, format!("{change:<+6}")),
        _ => format!("{change:<+6}"),
    };
    format!("{word} {now:>7}  area {:<4} {change}", now.area())
}
