//! The command `relayc register`: store a board that passes in the library.

use std::path::{Path, PathBuf};

use relayc_core::{Checked, Compiled, Compiler};
use relayc_grade::Effort;
use relayc_workspace::{Announcer, library};

use super::sampling::SamplingArgs;
use crate::exit::Result;
use crate::show::grading_meter::GradingMeter;
use crate::show::style::{STRONG, paint, sanitize};
use crate::show::{progress, verdict};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  relayc register xor.rg\n  relayc register xor.rg --name my-xor"
)]
pub(crate) struct Args {
    /// The board. Live parts inside it are frozen with it
    file: PathBuf,
    /// Its name in the library [default: its stage and size, such as xor-3x3]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    sampling: SamplingArgs,
}

/// Runs `relayc register`.
pub(crate) fn run(args: &Args) -> Result {
    let check_board = |compiled| {
        args.sampling.apply_to(GradingMeter::new(true).check_board(compiled, Effort::Full))
    };
    super::with_compiler(|compiler| {
        super::done(&register(compiler, &args.file, args.name.as_deref(), check_board)?.1)
    })
}

/// Grades a board with `check_board`, and stores it in the current folder's workspace. Returns its
/// name there, and a report.
pub(super) fn register(
    compiler: &mut Compiler<'_>,
    file: &Path,
    name: Option<&str>,
    check_board: impl FnOnce(Compiled) -> Checked,
) -> Result<(String, String)> {
    let workspace = super::workspace()?;
    let _lock = workspace.lock()?;
    let checked = check_board(super::compile(compiler, file)?);
    if checked.compiled.unit.cover().is_some() {
        return Err(super::has_errors(&checked.compiled, "register"));
    }
    // Once it is in the library it is on record, and so no news.
    let news = Announcer::default().news(&checked, &super::current_folder()?);
    let registered = library::register(&workspace, compiler, &checked, name)?;
    let mut text = verdict::summary(&checked);
    text.extend(news.iter().map(progress::news));
    for (file, name) in &registered.frozen {
        text += &format!("Froze {} as {name}.\n", sanitize(file));
    }
    let twin = registered.twin.map(|twin| format!(", with the same layout as {twin}"));
    let (name, twin) = (registered.name, twin.unwrap_or_default());
    text += &format!(
        "Registered {}{twin}. For a box to paste:\n  relayc parts show {name}\n",
        paint(STRONG, &name)
    );
    Ok((name, text))
}
