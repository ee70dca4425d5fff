//! The browser game's saves on the disk: [`relayc_core::game`], with its changes carried out.

use std::path::PathBuf;

use relayc_core::game as plan;
pub use relayc_core::game::{Imported, ImportedPart, caveats, read_save, salvage_save};
use relayc_save::Save;

use crate::{Compiler, Error, Workspace};

/// Writes a save's components, drafts and progress into a workspace. Whatever is there already is
/// skipped, so importing again finishes an import that was cut short.
pub fn import(
    workspace: &Workspace,
    compiler: &mut Compiler<'_>,
    save: &Save,
) -> Result<Imported, Error> {
    workspace.carry_out(plan::import(workspace, compiler, save)?)
}

/// Makes a save of a workspace's library, drafts, other boards and progress.
pub fn export_workspace(workspace: &Workspace, compiler: &mut Compiler<'_>) -> Result<Save, Error> {
    Ok(plan::export_workspace(workspace, compiler)?)
}

/// Makes a save of some boards and the parts in them, with the progress that they show.
pub fn export_files(compiler: &mut Compiler<'_>, files: &[PathBuf]) -> Result<Save, Error> {
    Ok(plan::export_files(compiler, files)?)
}
