//! The released forms of functions that [`relayc_core`] has with errors that name their causes.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use relayc_core::{Effort, GradeError, GradeOptions};

use crate::{Checked, Compiled, Compiler, Edit, Error, Unit};

/// Grades a board as [`relayc_core::try_check`] does. Returns `None` if `cancel` is set first.
///
/// # Panics
/// If the board's `netlist` was replaced by one with other pins.
pub fn check(compiled: Compiled, effort: Effort, cancel: &AtomicBool) -> Option<Checked> {
    match relayc_core::try_check(compiled, &GradeOptions::new(effort, cancel)) {
        Ok(checked) => Some(checked),
        Err(GradeError::Cancelled) => None,
        Err(error) => panic!("{error}"),
    }
}

/// Makes one edit as [`relayc_core::edit`] does, with an error that names the file.
pub fn edit(
    compiler: &mut Compiler<'_>,
    path: &Path,
    unit: &Unit,
    edit: &Edit,
) -> Result<String, Error> {
    relayc_core::edit(compiler, path, unit, edit).map_err(|error| error.in_file(path))
}
