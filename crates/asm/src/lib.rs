//! Programs for the CPU, from text to bytes and back. This crate knows nothing of boards.

#![warn(missing_docs)]

mod assemble;
pub mod codes;
mod comment;
mod disassemble;
mod instruction;
mod lexical;
mod parser;

pub use assemble::{Program, assemble};
pub use disassemble::{disassemble, read_bytes};
pub use instruction::{describe, is_halt};

/// The most bytes in a program: as many as the program counter can reach.
pub const MAX_BYTES: usize = 256;
