//! The language server. It compiles through the same path as every other front end, with the
//! editor's unsaved text standing in for the files.

#![warn(missing_docs)]

mod analysis;
mod buffers;
mod features;
mod positions;
mod server;
mod transport;
mod uri;

pub use server::{Ending, serve};
