//! What is to be built: gates around registers and latches, and any relays and parts.

pub use relayc_formula::schematic::{
    Adder, Edge, Instance, PartPorts, Relay, Schematic, StatementSite, Storage, Wiring,
};
pub use relayc_logic::{Aig, Lit, Node, Substitution, Variable};

#[expect(deprecated)]
pub use crate::compat::{Bit, Graph, Request, Translation};
