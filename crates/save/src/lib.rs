//! The browser game's save file. This crate knows nothing of pictures or of the library.
//!
//! A [`Save`] is sound: its boards are legal, have their stages' pins, and use only components
//! that come before them.

#![warn(missing_docs)]

mod design;
mod json;
mod pins;
mod read;
mod surrogates;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use read::Damage;
use relayc_board::Board;
use serde::{Deserialize, Serialize};

/// The contents of a save of the browser game.
#[derive(Clone, Debug, Default)]
pub struct Save {
    /// The registered parts, each after those that it holds.
    pub components: Vec<Component>,
    /// The board in progress for each stage, by its id. [`Save::salvage`] also keeps those of
    /// stages that relayc does not know.
    pub drafts: BTreeMap<String, Design>,
    /// The smallest area that has passed each stage.
    pub best: BTreeMap<String, u64>,
    /// The achievements that have been earned, by id.
    pub achievements: BTreeMap<String, Standing>,
}

/// A board that the player registered for use as a part.
#[derive(Clone, Debug)]
pub struct Component {
    /// The id by which other designs place it.
    pub id: String,
    /// The display name, which is any text and need not be unique.
    pub name: String,
    /// The id of the stage that it was made for, if it has one.
    pub stage: Option<String>,
    /// When it was registered, as the game wrote that.
    pub created: String,
    /// Its board.
    pub design: Design,
}

/// A board in a save, with the components that its parts stand for.
#[derive(Clone, Debug)]
pub struct Design {
    /// The board.
    pub board: Arc<Board>,
    /// For each label on the board, an index into [`Save::components`].
    pub parts: BTreeMap<String, usize>,
}

/// The state in which the game keeps an earned achievement. The more advanced state sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The game's state `recorded`, which comes after `pending`.
    Recorded,
    /// The game's state `pending`.
    Pending,
}
