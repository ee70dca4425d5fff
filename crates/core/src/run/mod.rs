//! Running a board: on steps that the user types, or as a computer with a program.

pub(crate) mod computer;
pub mod simulate;
pub(crate) mod spell;
pub(crate) mod steps;
