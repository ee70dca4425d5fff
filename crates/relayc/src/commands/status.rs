//! The command `relayc status`: show cleared stages, bests and achievements.

use relayc_core::{Compiler, Pack, Progress};
use relayc_workspace::Workspace;

use crate::exit::Result;
use crate::show::grading_meter::GradingMeter;
use crate::show::progress;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  relayc status\n  relayc status learn")]
pub(crate) struct Args {
    /// A built-in pack, or the folder of your own [default: the built-in ones that you have begun]
    pack: Option<String>,
}

/// Runs `relayc status`.
pub(crate) fn run(args: &Args) -> Result {
    let workspace = super::workspace()?;
    let _lock = workspace.lock_for_reading();
    super::with_compiler(|compiler| {
        let packs = match &args.pack {
            Some(name) => vec![compiler.pack(name)?],
            None => begun(&workspace, compiler)?,
        };
        let mut reports = Vec::new();
        for pack in &packs {
            let survey = GradingMeter::new(true).run_grading(&pack.name, |on_progress| {
                Progress::survey_pack_with_progress(&workspace, compiler, pack, on_progress)
            })?;
            reports.push(progress::status(pack, &survey));
        }
        super::done(&reports.join("\n"))
    })
}

/// With none begun, the browser game's.
fn begun(workspace: &Workspace, compiler: &mut Compiler<'_>) -> Result<Vec<Pack>> {
    let mut packs = Vec::new();
    for pack in Pack::all_built_in() {
        if pack.is_begun(workspace, compiler)? {
            packs.push(pack);
        }
    }
    Ok(if packs.is_empty() { vec![Pack::of_game()] } else { packs })
}
