//! Where a command's result goes: stdout, or a file that is not overwritten unasked.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use relayc_core::Original;
use relayc_workspace::{Existing, NewFile, OnDisk, RewriteError, write_atomically};

use crate::exit::{CliError, Exit, Result};
use crate::show;

#[derive(clap::Args)]
pub(crate) struct Output {
    /// Write to a file, and not to stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overwrite that file
    #[arg(long)]
    pub(super) force: bool,
}

impl Output {
    /// The file to write, or `None` for stdout.
    pub(super) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != super::STREAM)
    }

    /// Writes the result to the file or to stdout.
    pub(super) fn write(&self, text: &str) -> Result {
        match self.file() {
            None => show::data(text)?,
            Some(path) => write_atomically(path, text, claim(path, self.force)?)
                .map_err(|error| CliError::file("write", path, error))?,
        }
        Ok(Exit::Success)
    }

    /// Writes bytes that are not text to the file or down a pipe, but never to a terminal.
    pub(super) fn write_binary(&self, bytes: &[u8]) -> Result {
        match self.file() {
            None if io::stdout().is_terminal() => {
                return Err(CliError::new("this is not text, so name a file for it with `-o`"));
            }
            None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())?,
            Some(path) => NewFile::create(path, claim(path, self.force)?)
                .and_then(|mut file| file.write_all(bytes).and_then(|()| file.finish()))
                .map_err(|error| CliError::file("write", path, error))?,
        }
        Ok(Exit::Success)
    }
}

/// The file that a long search will write, and what it held when the search began.
pub(super) struct Destination<'a> {
    path: &'a Path,
    original: Option<Original>,
}

impl<'a> Destination<'a> {
    /// Reserves a new file, or with `may_replace` one that exists.
    pub(super) fn claim(path: &'a Path, may_replace: bool) -> Result<Self> {
        let is_there = claim(path, may_replace)? == Existing::Replace;
        let original = is_there.then(|| Original::read(path)).transpose();
        Ok(Self { path, original: original.map_err(|error| CliError::file("read", path, error))? })
    }

    /// Makes a destination of the file that the search read.
    pub(super) fn over(path: &'a Path, original: Original) -> Self {
        Self { path, original: Some(original) }
    }

    /// Writes the result. It may have taken hours, so if that fails it is kept somewhere else.
    pub(super) fn write_or_keep(self, text: &str) -> Result<()> {
        let written = match &self.original {
            Some(original) => original.rewrite(text),
            None => write_atomically(self.path, text, Existing::Keep).map_err(|error| {
                let has_appeared = error.kind() == ErrorKind::AlreadyExists;
                if has_appeared { RewriteError::Changed } else { error.into() }
            }),
        };
        let Err(why) = written else { return Ok(()) };
        let place = match keep_beside(self.path, "result", text) {
            Some(kept) => format!("in {}", kept.display()),
            None => show::data(text).map(|()| "on stdout".to_owned())?,
        };
        Err(CliError::file("write", self.path, format!("{why}. The result is {place}")))
    }
}

/// Writes a new file such as `add8.result.rg`, in the same folder so that its paths still hold.
pub(super) fn keep_beside(path: &Path, word: &str, text: &str) -> Option<PathBuf> {
    let numbered = (2..).map(|number| format!("{word}-{number}.rg"));
    let names = std::iter::once(format!("{word}.rg")).chain(numbered);
    let kept = names.map(|it| path.with_extension(it)).find(|it| it.symlink_metadata().is_err())?;
    write_atomically(&kept, text, Existing::Keep).ok().map(|()| kept)
}

/// Refuses a file that will not do, so that this can be known before any work is spent.
pub(super) fn claim(path: &Path, may_replace: bool) -> Result<Existing> {
    match path.metadata() {
        Ok(found) if found.is_dir() => Err(CliError::file("write", path, "it is a folder")),
        Ok(found) if !found.is_file() => {
            Err(CliError::file("write", path, "it is not an ordinary file"))
        }
        Ok(_) if may_replace => Ok(Existing::Replace),
        Ok(_) => {
            Err(CliError::file("write", path, "it exists. Name another file, or pass --force"))
        }
        Err(_) => {
            let folder = Path::new(".").join(path).with_file_name("").canonicalize();
            folder.map(|_| Existing::Keep).map_err(|error| CliError::file("write", path, error))
        }
    }
}
