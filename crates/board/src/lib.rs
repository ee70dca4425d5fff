//! What a board is: pieces on a grid, and pins around it. This crate knows nothing of text or time.

#![warn(missing_docs)]

mod board;
mod edit;
mod fingerprint;
mod geometry;
mod grid;
mod instances;
mod labels;
mod loose;
mod orientation;
mod piece;
mod port;
mod signal;

pub use board::{
    Board, Contact, End, MAX_DEPTH, MAX_SIDE, Owner, PieceId, Pin, PlaceError, Placed,
};
pub use edit::Obstacle;
pub use fingerprint::{Fingerprint, Fingerprints};
pub use geometry::{Axis, Cell, Face, Rect, Side, Sides, Size};
pub use grid::Grid;
pub use labels::Labels;
pub use orientation::Orientation;
pub use piece::{Part, Piece, RelayKind, Role, Slot, Terminal};
pub use port::{BUS_LANES, Direction, Port, Width};
pub use signal::Signal;
