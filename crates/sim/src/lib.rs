//! Lowers a board to a netlist, and ticks it. This crate knows nothing of text or stages.
//!
//! There are two engines for the same rules. [`Engine`] follows one run and explains its faults.
//! [`WideEngine`] follows [`Word::RUNS`] runs at once and only says which of them went wrong.
#![warn(missing_docs)]

mod adjacency;
mod compat;
mod fault;
mod idle;
mod level;
mod loops;
mod lower;
mod net_map;
mod netlist;
mod plain;
mod wide;
mod worklist;

pub use adjacency::ByNet;
pub use fault::{Driver, Fault};
pub use idle::{Idle, IdleRelay};
pub use level::Level;
pub use lower::{Mismatch, lower, lower_despite_mismatches};
pub use net_map::{NetMap, Strand};
pub use netlist::{Constant, NetId, Netlist, PortNets, Relay, RelayId};
pub use plain::{Engine, Motion};
pub use relayc_logic::Word;
pub use wide::WideEngine;

/// How many times one step may work out a relay before it is given up. The rules' own limit on
/// ticks would let a large board that never settles run for minutes.
pub const STEP_BUDGET: u64 = 16_000_000;
