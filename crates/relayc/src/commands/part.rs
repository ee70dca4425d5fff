//! The arguments that name a part and say how it is to be turned.

use std::path::Path;
use std::sync::Arc;

use relayc_board::Orientation;
use relayc_core::{Compiler, Error, Unit, WorkspaceRoot, part};
use relayc_syntax::Reference;
use relayc_workspace::Disk;

use crate::exit::{CliError, Result};

#[derive(clap::Args)]
pub(crate) struct PlacementArgs {
    /// `mirror`, and then `rotate` with 90, 180 or 270
    #[arg(value_name = "TURN")]
    turns: Vec<String>,
    /// The label of its box
    #[arg(long, value_parser = label)]
    pub(super) label: Option<String>,
}

/// Checks a label on the command line.
fn label(text: &str) -> std::result::Result<String, &'static str> {
    let rule = "a label is a capital letter, and then any letters, digits and `_`";
    relayc_syntax::is_label(text).then(|| text.to_owned()).ok_or(rule)
}

impl PlacementArgs {
    /// Whether any turn is given.
    pub(super) fn is_turned(&self) -> bool {
        !self.turns.is_empty()
    }

    /// Parses the turns.
    pub(super) fn orientation(&self) -> Result<Orientation> {
        let rule = "a part may be followed by `mirror`, and then by `rotate 90`, 180 or 270";
        relayc_syntax::parse_orientation(&self.turns.join(" ")).ok_or_else(|| CliError::new(rule))
    }
}

/// Finds a part from the current folder, with the way that the board in `user` would refer to it.
pub(super) fn find(
    compiler: &mut Compiler<'_>,
    name: &str,
    user: &Path,
) -> Result<(Arc<Unit>, Reference)> {
    // A built-in part is found even where the workspace's manifest is broken.
    let workspace = match compiler.built_in_part(name) {
        Some(_) => None,
        None => WorkspaceRoot::find(&Disk, &super::current_folder()?).map_err(Error::from)?,
    };
    Ok(part::find(compiler, workspace.as_ref(), name, user)?)
}
