//! The save as the game writes it. Each field here has the name of its JSON key, unless serde is
//! told another.

use std::collections::BTreeMap;
use std::ops::Not;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use crate::Standing;

/// The only version of the save that is read and written.
pub(crate) const VERSION: u64 = 1;

/// The component id of a `!` relay.
pub(crate) const RELAY_ON: &str = "relay-on";
/// The component id of a `&` relay.
pub(crate) const RELAY_OFF: &str = "relay-off";
/// The component id of a constant 1.
pub(crate) const ONE: &str = "one";
/// The component id of a split.
pub(crate) const SPLIT: &str = "split";

/// Only the version of a save. It is read first, since a newer save may differ in any other way.
#[derive(Deserialize)]
pub(crate) struct Version {
    pub(crate) version: u64,
}

/// The top-level object.
#[derive(Serialize, Deserialize)]
pub(crate) struct Save {
    pub(crate) version: u64,
    /// The registered parts.
    #[serde(default, deserialize_with = "or_empty")]
    pub(crate) components: Vec<Component>,
    /// The board in progress for each stage, by its id.
    #[serde(default, deserialize_with = "or_empty")]
    pub(crate) drafts: BTreeMap<String, Design>,
    /// The smallest area that has passed each stage.
    #[serde(default, deserialize_with = "or_empty")]
    pub(crate) best: BTreeMap<String, u32>,
    /// The achievements that have been earned.
    #[serde(default, deserialize_with = "or_empty")]
    pub(crate) achievements: BTreeMap<String, Standing>,
}

/// Reads `null` as empty, as the game does.
fn or_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    from: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}

/// A registered part. It repeats the size and the pins of its design.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Component {
    /// The id by which designs place it.
    pub(crate) id: String,
    pub(crate) name: String,
    /// The stage that it was made for, which is empty if there is none.
    pub(crate) stage_id: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) pins: Vec<Pin>,
    pub(crate) design: Design,
    /// When it was registered.
    pub(crate) created_at: String,
}

/// A board.
#[derive(Serialize, Deserialize)]
pub(crate) struct Design {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// The wires and crossings, keyed by `x,y`.
    pub(crate) cells: IndexMap<String, Cell>,
    /// Every piece but the wires and crossings.
    pub(crate) placements: Vec<Placement>,
    pub(crate) pins: Vec<Pin>,
}

/// A wire with the sides that it joins, or a crossing.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Cell {
    /// A wire, with whether it joins each of the four sides.
    Wire {
        n: bool,
        e: bool,
        s: bool,
        w: bool,
        #[serde(default, skip_serializing_if = "Not::not")]
        bus: bool,
    },
    /// A crossing, with whether each of its two wires is a bus.
    Cross {
        #[serde(rename = "busNS", default, skip_serializing_if = "Not::not")]
        bus_down: bool,
        #[serde(rename = "busEW", default, skip_serializing_if = "Not::not")]
        bus_across: bool,
    },
}

/// A relay, a constant, a split or a component at its place on a board.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Placement {
    /// The id of a component, or of one of the game's own pieces.
    pub(crate) component_id: String,
    /// The column of its north-west cell.
    pub(crate) x: u32,
    /// The row of that cell.
    pub(crate) y: u32,
    /// The clockwise quarter turns, from 0 to 3.
    pub(crate) rotation: u8,
    /// Whether it is mirrored before it is turned.
    pub(crate) mirror: bool,
}

/// A pin, at an index along one side of its board.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pin {
    pub(crate) name: String,
    pub(crate) dir: Direction,
    pub(crate) side: Side,
    /// Its cell along that side, from the west or the north.
    pub(crate) index: u32,
    /// The number of lanes, which is 1 if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) width: Option<usize>,
}

/// Whether a pin is an input or an output.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    In,
    Out,
}

/// A side of a board, in the order of [`relayc_board::Side::ALL`].
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    N,
    E,
    S,
    W,
}
