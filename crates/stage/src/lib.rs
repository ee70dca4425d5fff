//! Stage files: what a board has to do. This crate knows nothing of boards or of choosing steps.
//!
//! ```text
//! TOML ──file──▶ pins, formulas ──formula──▶ GateDesign ──logic──▶ Logic ──▶ Model
//! ```
//!
//! A [`Stage`] that parses is sound: every output is defined, some first step is allowed, and its
//! scripted runs take only allowed steps.

#![warn(missing_docs)]

pub mod builtin;
pub mod codes;
mod compat;
mod file;
mod logic;
mod model;
mod pack;
pub mod panel;
pub mod puzzle;
mod reset;
pub mod schematic;
mod stage;
mod testbench;
mod transition;
pub mod value;
pub mod world;

#[expect(deprecated)]
pub use compat::{Allowance, Clockwork, Odometer};
pub use file::{STAGE_KEYS, with_keys};
pub use logic::{Expected, Logic, StepGates};
pub use model::Model;
pub use pack::{Achievement, Act, Goal, Group, Pack};
pub use relayc_logic::{Bits, Field, Satisfiability, Vector};
pub use stage::{Run, Stage, Weight};
pub use testbench::{ClockError, LoadError, Memory, Testbench};
