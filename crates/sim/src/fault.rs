//! The ways in which a step can go wrong.

use crate::{NetId, RelayId};

/// Something that puts a value on a net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// A lane of an input pin.
    Input {
        /// An index into [`Netlist::ports`](crate::Netlist::ports).
        port: usize,
        /// The lane, from 0.
        lane: usize,
    },
    /// One of [`Netlist::constants`](crate::Netlist::constants).
    Constant(usize),
    /// The `out` of a relay.
    Relay(RelayId),
}

/// A way in which a step goes wrong. Ticks are counted from 1 within the step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A net was driven both 1 and 0.
    Short {
        /// The tick on which it happened.
        tick: u32,
        /// The net.
        net: NetId,
        /// What drove it to 1.
        one: Driver,
        /// What drove it to 0.
        zero: Driver,
    },
    /// The nets came back to a state that they had before in this step.
    Oscillation {
        /// The tick on which the state came back.
        tick: u32,
        /// How many ticks ago it was last seen.
        period: u32,
        /// A loop of relays that keeps the nets changing, in the order of the signal.
        ring: Vec<RelayId>,
    },
    /// The step ran out of ticks with no state repeated.
    TooSlow {
        /// The last tick that the rules allow.
        tick: u32,
        /// A loop of relays that were still switching, or else the last relays to switch.
        restless: Vec<RelayId>,
    },
    /// The step used up [`STEP_BUDGET`](crate::STEP_BUDGET), so how it ends is unknown.
    OverBudget {
        /// The tick on which it was given up.
        tick: u32,
        /// A loop of relays that were still switching, or else the last relays to switch.
        restless: Vec<RelayId>,
    },
}

impl Fault {
    /// Its kind as one word, which scripts match on.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Short { .. } => "short",
            Self::Oscillation { .. } => "oscillation",
            Self::TooSlow { .. } => "too-slow",
            Self::OverBudget { .. } => "over-budget",
        }
    }
}
