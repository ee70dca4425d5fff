//! Writes a board as SVG or Verilog, and its signals as waveforms. This crate knows nothing of
//! files.

#![warn(missing_docs)]

mod compat;
mod picture;
#[cfg(test)]
mod testing;
mod verilog;
mod waveform;

#[expect(deprecated)]
pub use compat::netlist;
pub use picture::svg;
pub use verilog::verilog;
pub use waveform::{Names, Vcd};
