//! Compares two boards at three depths: layout, circuit and behaviour. It knows nothing of text.
//!
//! Wherever there is an array of two, the old board is first.

#![warn(missing_docs)]

mod align;
mod behaviour;
mod circuit;
mod layout;
mod ports;

pub use align::Pair;
pub use behaviour::{
    Behaviour, Difference, compare_behaviour, compare_behaviour_with, difference_after,
};
pub use circuit::is_same_circuit;
pub use layout::{Changes, changed_cells};
