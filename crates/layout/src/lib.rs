//! Makes boards: placement, routing, shrinking and exact search. This crate knows nothing of
//! files, terminals or the time.
//!
//! ```text
//! Circuit ──build──▶ PlacedBoard ◀──shrink── Board
//!   Stage ──solve──▶ Board                   Board ──route──▶ Board
//! ```
//!
//! Each search has two forms. [`build_with`] and its like take [`SearchOptions`], and poll any
//! [`relayc_grade::Cancel`]. [`build`] and its like take a [`Job`], which a flag cancels.

#![warn(missing_docs)]

mod border;
mod compat;
mod conductor;
#[doc(hidden)]
pub mod editing;
mod exact;
mod job;
mod join;
mod options;
mod place;
mod placed;
mod router;
mod shrink;
#[cfg(test)]
mod testing;

pub use relayc_synth::{Circuit, MAX_RELAYS, Origin, TooManyRelays};

#[allow(deprecated)]
pub use crate::compat::Design;
pub use crate::editing::Refusal;
pub use crate::exact::{Solution, solve_with};
pub use crate::job::{Job, build, route, shrink, solve, synthesise};
pub use crate::join::{Endpoint, NamedEndpoint, Others, Routed, Unrouted, route_named, route_with};
pub use crate::options::{Budget, Progress, SearchOptions};
pub use crate::place::{build_with, build_with_parts, shrink_with_parts};
pub use crate::placed::{PlacedBoard, Rearranged, Unplaced};
pub use crate::shrink::{Pins, ShrinkError, shrink_with};
