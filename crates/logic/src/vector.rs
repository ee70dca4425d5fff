//! The inputs of one step, packed into a machine word.

use relayc_board::{Port, Width};

use crate::Variable;

/// A value for every input lane of a stage: the first input's low bit is bit 0, and so on up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector(pub u64);

impl Vector {
    /// The most input lanes that a stage may have.
    pub const LANES: usize = 64;

    /// One step of what a search [found](crate::Satisfiability::Found). `variable` names that
    /// step's lanes.
    pub fn of_ones(ones: &[Variable], variable: fn(u32) -> Variable) -> Self {
        let lanes = (0..Self::LANES as u32).filter(|&lane| ones.contains(&variable(lane)));
        Self(lanes.map(|lane| 1 << lane).sum())
    }

    /// The vector with these values in its first lanes, and 0 in the rest.
    pub fn from_lanes(values: impl DoubleEndedIterator<Item = bool>) -> Self {
        Self(values.rfold(0, |bits, value| bits << 1 | u64::from(value)))
    }

    /// The value of one lane.
    pub fn lane(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    /// The value of one input.
    #[inline]
    pub fn get(self, field: Field) -> u8 {
        (self.0 >> field.first_lane) as u8 & field.width.max_value()
    }

    /// The same vector with another value for one input. Bits beyond its width are dropped.
    #[inline]
    #[must_use]
    pub fn with(self, field: Field, value: u8) -> Self {
        let flipped = (self.get(field) ^ value) & field.width.max_value();
        Self(self.0 ^ u64::from(flipped) << field.first_lane)
    }
}

/// Where one input sits in a [`Vector`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    first_lane: usize,
    width: Width,
}

impl Field {
    /// The place of each of some inputs, which are packed in order.
    pub fn of_each(inputs: &[Port]) -> Vec<Self> {
        let place = |next_lane: &mut usize, port: &Port| {
            let field = Self { first_lane: *next_lane, width: port.width };
            *next_lane += port.width.lanes();
            Some(field)
        };
        inputs.iter().scan(0, place).collect()
    }

    /// Whether the input is a single lane or a bus.
    pub fn width(self) -> Width {
        self.width
    }

    /// The lanes of the vector that it takes.
    pub fn lanes(self) -> std::ops::Range<usize> {
        self.first_lane..self.first_lane + self.width.lanes()
    }
}
