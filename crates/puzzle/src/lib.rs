//! The rules of puzzles, and the measures that their authors need. This crate knows nothing of text.
//!
//! A [`Setup`] says what may be done to a starter, and which of its rules a board breaks. A [`Map`] does
//! so for the groups of a Karnaugh map. [`monkey`] plays at random, and [`are_twins`] finds a repeat.

#![warn(missing_docs)]

mod breach;
mod compat;
mod cover;
mod karnaugh;
mod random_play;
mod random_wiring;
mod restriction;
mod setup;
mod twins;

pub use breach::Breach;
#[allow(deprecated)]
pub use compat::Survey;
pub use cover::{Group, MOST_MAPPED_INPUTS, cover_within_budget, gray_codes, smallest_cover};
pub use karnaugh::{CoverFault, Map};
pub use random_play::{RandomPlayReport, monkey};
pub use random_wiring::loose_readers;
pub use setup::{Setup, Unsound};
pub use twins::are_twins;
