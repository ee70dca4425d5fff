//! What a player keeps in a workspace: the library of parts, progress, and the game's saves.
//!
//! Nothing here writes. A function that would change files returns [`Planned`](crate::Planned)
//! changes, for its caller to make.

pub(crate) mod error;
pub mod game;
pub mod library;
pub(crate) mod news;
pub mod next_stage;
pub(crate) mod progress;
pub(crate) mod root;
#[cfg(test)]
mod tests;
pub(crate) mod versioned;
