//! Generates seeded random stage files that use every key and every statement.
//!
//! Each stage comes with its syntax tree, which this crate evaluates by the rules in
//! `docs/reference/stage-files.md`. That evaluation shares no code with `relayc-stage` or
//! `relayc-formula`, so it can serve as an oracle for them.

mod behaviour;
mod expression;
mod model;
mod print;
mod random;
mod specification;

pub use crate::behaviour::{Behaviour, ClockEdge, Register, Reset, Statement};
pub use crate::expression::{Expression, Variable};
pub use crate::model::{EpisodeEnd, ModelState};
pub use crate::random::{GeneratedStage, generate_stage, parse_stage};
pub use crate::specification::{Definition, Pattern, Row, Specification, World};
