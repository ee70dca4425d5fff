//! The `.net` language: a header of a board's statements, then a body of formulas and relays.
//!
//! This crate opens no files, so reading takes two calls. [`parse_preamble`] tells which stage and
//! parts the header names, and [`read()`] is then given their pins.

#![warn(missing_docs)]

mod read;
mod write;

pub use read::read;
pub use relayc_formula::schematic::{PartPorts, Schematic};
pub use relayc_syntax::{Preamble, parse_preamble};
pub use write::{WriteError, write, write_body};
