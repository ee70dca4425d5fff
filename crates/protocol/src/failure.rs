//! Why a request was not carried out.

use std::fmt;

/// The result of a request, or of a step in one.
pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

/// A sentence for the user. The page shows every failure alike, so no more is kept of it.
#[derive(Debug)]
pub(crate) struct Failure(String);

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
