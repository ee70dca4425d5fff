//! The `.rg` format: from text to a board, and back. This crate knows nothing of files or time.
//!
//! Reading takes two passes. [`parse()`] needs only the text. It never fails, and keeps every
//! statement and comment. [`Parsed::resolve`] is given what the statements name, the pins of the
//! stage and the boards of the parts, and makes the [`Board`](relayc_board::Board).
//!
//! One mistake gives one error: whatever an error was about is *in doubt* from then on, and a check
//! that meets something in doubt says nothing. In the picture, such characters are *poisoned*.

#![warn(missing_docs)]

pub mod codes;
mod compat;
mod header;
mod outline;
mod parse;
#[doc(hidden)]
pub mod paste;
mod picture;
mod preamble;
mod print;
mod report;
mod resolve;
mod script;
mod source_map;
mod statement;

#[allow(deprecated)]
pub use compat::Remark;
pub use header::{Header, NetLine, PartLine, Spanned};
pub use parse::{FORMAT, Parsed, parse, snap};
pub use preamble::{Preamble, parse_preamble};
pub use print::{LabelTooLong, Picture, print};
pub use resolve::{Context, Drawing, Resolved};
pub use script::{Item, PictureComment, Script};
pub use source_map::SourceMap;
pub use statement::{Reference, Statement, is_label, parse_orientation};
