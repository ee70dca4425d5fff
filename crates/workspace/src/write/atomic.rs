//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::temporary;

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Fail with [`io::ErrorKind::AlreadyExists`].
    Keep,
    /// Replace it.
    Replace,
}

/// Writes a file whole or not at all. A symbolic link is written through, and a file that is
/// replaced keeps its permissions.
pub fn write_atomically(path: &Path, text: &str, existing: Existing) -> io::Result<()> {
    NewFile::holding(path, text.as_bytes(), existing)?.finish()
}

/// A file that takes its name only once it is finished.
pub struct NewFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
    existing: Existing,
}

impl NewFile {
    /// Starts a file for a path, under a temporary name in the same folder.
    pub fn create(path: &Path, existing: Existing) -> io::Result<Self> {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        Ok(Self { draft: BufWriter::new(temporary::create_in(folder)?), path, existing })
    }

    /// A draft with these bytes in it.
    pub(crate) fn holding(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<Self> {
        let mut file = Self::create(path, existing)?;
        file.write_all(bytes).map(|()| file)
    }

    /// Gives the file its name.
    pub fn finish(self) -> io::Result<()> {
        self.finish_if(|| Ok(()))
    }

    /// Gives the file its name, if a check that is made at the last moment passes.
    pub(super) fn finish_if<E: From<io::Error>>(
        self,
        check: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { draft, path, existing } = self;
        let file = draft.into_inner().map_err(io::IntoInnerError::into_error)?;
        if existing == Existing::Replace {
            if let Ok(old) = fs::metadata(&path) {
                if old.permissions().readonly() {
                    return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
                }
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file().sync_all()?;
        }
        check()?;
        let named = match existing {
            Existing::Keep => file.persist_noclobber(&path),
            Existing::Replace => file.persist(&path),
        };
        Ok(named.map(drop).map_err(io::Error::from)?)
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}
