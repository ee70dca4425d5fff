//! The one way in which relayc writes a file.
//!
//! Every write is [atomic](NewFile). A file that was read first is [rewritten](RewriteLock) only
//! if it is still what was read, and the files that relayc owns are [confined](confine) to their
//! workspace.

mod atomic;
mod confine;
mod rewrite;
mod temporary;

pub use atomic::{Existing, NewFile, write_atomically};
pub(crate) use confine::confine;
pub use rewrite::{OnDisk, RewriteError, RewriteLock};
pub(crate) use temporary::clear_abandoned;
