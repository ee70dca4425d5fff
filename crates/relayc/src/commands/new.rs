//! The command `relayc new`: make a starter board for a stage.

use std::path::{Path, PathBuf};

use relayc_board::Size;
use relayc_core::next_stage::{means_pack, stage_to_start};
use relayc_core::{NamedStage, shell_word};
use relayc_workspace::write_atomically;

use crate::exit::{CliError, Exit, Result};
use crate::show::style::sanitize;
use crate::show::{self, stages};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  relayc new xor\n  relayc new learn\n  \
    relayc new xor -o mine.rg --size 4x3")]
pub(crate) struct Args {
    /// A stage or its file; or a pack, for the first of its stages that has no file here
    stage: String,
    /// Where to write the board, or `-` for stdout [default: STAGE.rg]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "file")]
    output: Option<PathBuf>,
    /// The size of the empty grid
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,
}

/// Runs `relayc new`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| {
        let (named, file) = stage_to_start(compiler, &args.stage)?;
        let file = args.file.clone().or(args.output.clone()).unwrap_or(file);
        let text = compiler.start(&named, &file, args.size)?;
        if file == Path::new(super::STREAM) {
            show::data(&text)?;
            return Ok(Exit::Success);
        }
        write_atomically(&file, &text, super::output::claim(&file, args.force)?)
            .map_err(|error| CliError::file("write", &file, error))?;
        let pack =
            means_pack(compiler, &args.stage).then(|| compiler.pack(&args.stage)).transpose()?;
        let opened = pack.as_ref().and_then(|pack| pack.act_opened_by(&named));
        let story =
            opened.filter(|act| !act.story.is_empty()).map(|act| stages::opening(act) + "\n");
        super::done(&(story.unwrap_or_default() + &advice(&named, &file.to_string_lossy())))
    })
}

/// Says what to do with the new file.
fn advice(named: &NamedStage, file: &str) -> String {
    let (stage, word) = (named.stage(), sanitize(&shell_word(file)));
    let mut text = format!(
        "Wrote {}. Open it in your editor, and beside it run:\n  relayc watch {word}\n",
        sanitize(file)
    );
    if stage.kind().is_none() {
        text +=
            &format!("For the lesson:\n  relayc stages {}\n", sanitize(&shell_word(&named.name)));
    } else if !stage.puzzle().hints.is_empty() {
        text += &format!(
            "The lesson is at the top of the file. If you are stuck:\n  relayc hint {word}\n"
        );
    }
    text
}
