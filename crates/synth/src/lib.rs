//! Logic synthesis: turns a schematic's gates, registers and parts into relays.
//!
//! [`synthesise`] gives a [`Circuit`], which has no geometry. It remembers the name of each net,
//! and the statement and the part instance that each relay came from.

#![warn(missing_docs)]

mod circuit;
mod resubstitution;
mod synthesis;

pub use crate::circuit::{Circuit, NetName, ONE, OPEN, Origin};
pub use crate::resubstitution::Optimisation;
pub use crate::synthesis::{
    CircuitSelector, MAX_RELAYS, SynthesisError, TooManyRelays, synthesise, synthesise_with,
};
