//! The library on the disk: [`relayc_core::library`], with its changes carried out.
//!
//! The caller holds the workspace's [lock](Workspace::lock).

use relayc_core::library as plan;
pub use relayc_core::library::{Entry, Registered, Standing, is_name};

use crate::{Checked, Compiler, Error, Workspace};

/// Loads every part in the library, in order of name.
pub fn entries(workspace: &Workspace, compiler: &mut Compiler<'_>) -> Result<Vec<Entry>, Error> {
    Ok(plan::entries(workspace, compiler)?)
}

/// Loads the part that has a name.
pub fn entry(
    workspace: &Workspace,
    compiler: &mut Compiler<'_>,
    name: &str,
) -> Result<Entry, Error> {
    Ok(plan::entry(workspace, compiler, name)?)
}

/// Stores a board that passes as a part. `checked` is its full grading, by this compiler.
pub fn register(
    workspace: &Workspace,
    compiler: &mut Compiler<'_>,
    checked: &Checked,
    name: Option<&str>,
) -> Result<Registered, Error> {
    workspace.carry_out(plan::register(workspace, compiler, checked, name)?)
}

/// Renames a part, and returns the boards that were updated. If it is cut short, running it again
/// finishes it.
pub fn rename(
    workspace: &Workspace,
    compiler: &mut Compiler<'_>,
    old: &str,
    new: &str,
) -> Result<Vec<String>, Error> {
    workspace.carry_out(plan::rename(workspace, compiler, old, new)?)
}

/// Removes a part that no board uses.
pub fn remove(workspace: &Workspace, compiler: &mut Compiler<'_>, name: &str) -> Result<(), Error> {
    workspace.carry_out(plan::remove(workspace, compiler, name)?)
}
