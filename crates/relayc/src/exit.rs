//! The exit codes, and the error that ends a command.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use relayc_core::Error;
use relayc_core::make::MakeError;

use crate::show::style::{ERROR, paint, sanitize};

/// An exit code. They are ordered from best to worst, so the result of several files is the
/// greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Success = 0,
    /// A board is wrong, does not compile, or stands in the way of what was asked.
    Failure = 1,
    /// The command line is wrong, or a file cannot be read or written.
    Error = 2,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// The result of a command, or of a step in one.
pub(crate) type Result<T = Exit> = std::result::Result<T, CliError>;

/// An error that ends a command.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CliError {
    #[error("{0}")]
    Message(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error(transparent)]
    Workspace(#[from] Error),
}

impl From<MakeError> for CliError {
    fn from(error: MakeError) -> Self {
        Self::Workspace(error.into())
    }
}

impl CliError {
    /// Makes an error from a message.
    pub(crate) fn new(message: impl ToString) -> Self {
        Self::Message(message.to_string())
    }

    /// Makes the error "cannot `verb` `path`: `error`".
    pub(crate) fn file(verb: &str, path: &Path, error: impl std::fmt::Display) -> Self {
        Self::Message(format!("cannot {verb} {}: {error}", path.display()))
    }

    /// Prints the error to stderr, and returns its exit code.
    pub(crate) fn report(self) -> Exit {
        // Whoever closed the pipe has seen enough, and with stderr gone there is no one to tell.
        if !matches!(&self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            let message = sanitize(&self.to_string());
            let _ = writeln!(anstream::stderr(), "{}: {message}", paint(ERROR, "error"));
        }
        match self {
            Self::Workspace(Error::Refused(_) | Error::Diagnosed(..)) => Exit::Failure,
            _ => Exit::Error,
        }
    }
}
