//! How one file names another.

use std::path::{Path, PathBuf};

use relayc_syntax::{Reference, Script, Statement};

use crate::files::built_in;
use crate::{Compiler, Error, FileError, Unit};

/// Why one file cannot name another.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReferenceError {
    /// One of the two files, or its folder, could not be found.
    #[error(transparent)]
    File(#[from] FileError),
    /// The path between them cannot be written in quotes.
    #[error("a board cannot hold the path {} in quotes", .0.display())]
    Unquotable(PathBuf),
}

impl From<ReferenceError> for Error {
    fn from(error: ReferenceError) -> Self {
        match error {
            ReferenceError::File(error) => error.into(),
            ReferenceError::Unquotable(_) => Self::Usage(error.to_string()),
        }
    }
}

impl Compiler<'_> {
    /// How the board in `file`, which need not exist yet, names the file `target`.
    pub fn reference(&self, target: &Path, file: &Path) -> Result<Reference, Error> {
        Ok(self.try_reference(target, file)?)
    }

    /// Does the work of [`Self::reference`], with an error that names the cause.
    fn try_reference(&self, target: &Path, file: &Path) -> Result<Reference, ReferenceError> {
        let found = self.resolve(target).map_err(FileError::of("find", target))?;
        if let Some(name) = built_in::name(&found) {
            return Ok(Reference::Name(name));
        }
        let folder = self.resolve(file).map_err(FileError::of("write", file))?.with_file_name("");
        let path = pathdiff::diff_paths(&found, folder).unwrap_or(found);
        Reference::to_file(&path).ok_or(ReferenceError::Unquotable(path))
    }

    /// Makes the paths that a unit's statements hold start from another file.
    pub(crate) fn rebase(
        &self,
        unit: &Unit,
        script: &mut Script,
        file: &Path,
    ) -> Result<(), ReferenceError> {
        let old = unit.path.with_file_name("");
        let new = self.resolve(file).map_err(FileError::of("write", file))?.with_file_name("");
        for statement in script.statements_mut().filter(|_| old != new) {
            if let Statement::Stage(reference) | Statement::Part { source: reference, .. } =
                statement
                && let Reference::Path(written) = reference
                && !Path::new(written).has_root()
            {
                *reference = self.try_reference(&old.join(&*written), file)?;
            }
        }
        Ok(())
    }
}
