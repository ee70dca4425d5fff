//! The formula language, from text to gates and storage. Stages, netlists, panels and the command
//! line each use a dialect of it. This crate knows nothing of TOML or of boards' pictures.
//!
//! `lexer` cuts the text into statements, and `parser` makes a tree of each by the `grammar`.
//! `resolve` checks the names and sorts the definitions. `lower` then turns statements into gates,
//! with `evaluate` for their expressions and `number` for the arithmetic. The statements that only
//! a netlist has go to `wiring`. `ambiguity` refuses operators that notations group differently,
//! and `plus` finds each `+` that can stand for OR.

#![warn(missing_docs)]

mod ambiguity;
mod ast;
pub mod codes;
mod compile;
mod design;
mod dialect;
mod embedded;
mod equation;
mod evaluate;
mod expression;
mod grammar;
mod lexer;
mod lower;
mod number;
mod parser;
mod pins;
mod plus;
pub mod report;
mod resolve;
pub mod schematic;
#[cfg(test)]
mod testing;
mod token;
mod wiring;

pub use compile::behaviour;
pub use design::{GateDesign, Output, PreviousStep, Rule};
pub use embedded::Embedded;
pub use equation::Equation;
pub use expression::Expression;
pub use pins::{Pin, Pins};
pub use token::is_reserved;
