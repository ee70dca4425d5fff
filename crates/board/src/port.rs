//! What a board or a stage takes in and gives out, wherever its pins may sit.

use std::fmt;

/// The number of signals that a bus carries.
pub const BUS_LANES: usize = 8;

/// How many signals a wire or a terminal carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Width {
    /// One signal.
    Single,
    /// [`BUS_LANES`] signals.
    Bus,
}

impl Width {
    /// The width that has this many lanes, if there is one.
    pub fn from_lanes(lanes: usize) -> Option<Self> {
        [Self::Single, Self::Bus].into_iter().find(|width| width.lanes() == lanes)
    }

    /// The number of signals.
    pub fn lanes(self) -> usize {
        match self {
            Self::Single => 1,
            Self::Bus => BUS_LANES,
        }
    }

    /// The value with every lane at 1.
    pub fn max_value(self) -> u8 {
        u8::MAX >> (BUS_LANES - self.lanes())
    }
}

/// Which way a signal passes through a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Into the board.
    Input,
    /// Out of the board.
    Output,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Input => "input",
            Self::Output => "output",
        })
    }
}

/// A named input or output, without a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Port {
    /// The name, which should pass [`Port::is_name`].
    pub name: String,
    /// Whether it is an input or an output.
    pub direction: Direction,
    /// Whether it is a single signal or a bus.
    pub width: Width,
}

impl Port {
    /// The name of one lane: `a`, or `a[3]` for a lane of a bus.
    pub fn lane_name(&self, lane: usize) -> String {
        if self.width == Width::Bus { format!("{}[{lane}]", self.name) } else { self.name.clone() }
    }

    /// The most bytes in a port's name.
    pub const LONGEST_NAME: usize = 64;

    /// A port. The name is not checked.
    pub fn new(name: impl Into<String>, direction: Direction, width: Width) -> Self {
        Self { name: name.into(), direction, width }
    }

    /// Whether a port may have this name. A name is ASCII letters, digits and `_`, and does not
    /// start with a digit, so that it can stand in a picture, a formula and a shell command as it
    /// is.
    pub fn is_name(name: &str) -> bool {
        name.len() <= Self::LONGEST_NAME
            && name.starts_with(|first: char| !first.is_ascii_digit())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }
}

/// Writes a port as it is declared: `a`, or `a[8]` for a bus.
impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.width {
            Width::Single => f.write_str(&self.name),
            Width::Bus => write!(f, "{}[{BUS_LANES}]", self.name),
        }
    }
}
