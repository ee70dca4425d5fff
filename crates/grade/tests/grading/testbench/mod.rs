//! A right netlist for each built-in stage, put together from relays with no help from formulas.

mod circuit;
mod designs;
pub(crate) mod faults;

use std::sync::Arc;

pub(crate) use circuit::Circuit;
use relayc_stage::{Stage, builtin};

pub(crate) fn stage(id: &str) -> Arc<Stage> {
    builtin::stage(id).unwrap()
}

/// Its outputs can still be tampered with.
pub(crate) fn circuit(id: &str) -> Circuit {
    let mut circuit = Circuit::new(&stage(id));
    circuit.outputs = designs::build(id, &mut circuit);
    circuit
}
