//! The terminal interface of the live player and the board editor: keys and mouse events in, characters out. The model that
//! it shows is `relayc_core::player`. It has no disk, clock or terminal of its own: a host hands it
//! events, tells it when time has passed, and gives it a buffer to draw into.

#![warn(missing_docs)]

mod compat;
mod controls;
mod editor;
mod map;
mod panel;
mod picture;
mod player;
mod screen;
mod slots;
mod view;

pub use editor::Request;
#[doc(hidden)]
pub use map::{MapFlow, MapPlayer};
pub use picture::{Glyph, LitPicture, Tone, Zoom};
pub use player::{Flow, Player, Settings};
