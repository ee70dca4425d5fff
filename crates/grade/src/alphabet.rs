//! The vectors that a stage might allow, numbered.

use relayc_stage::{Logic, Vector};

/// The input vectors that a search has to try: all that there are, or those that the stage lists.
#[derive(Clone, Copy)]
pub(crate) enum Alphabet<'a> {
    Every { lanes: usize },
    Listed(&'a [Vector]),
}

impl<'a> Alphabet<'a> {
    pub(crate) fn of(logic: &'a Logic) -> Self {
        logic.listed_vectors().map_or(Self::Every { lanes: logic.input_lanes() }, Self::Listed)
    }

    /// How many vectors there are, which is at least 1. It saturates at `u64::MAX`.
    pub(crate) fn len(self) -> u64 {
        match self {
            Self::Every { lanes } => 2_u64.saturating_pow(lanes as u32),
            Self::Listed(vectors) => vectors.len() as u64,
        }
    }

    /// The vector with this number.
    #[inline]
    pub(crate) fn get(self, index: u64) -> Vector {
        match self {
            Self::Every { .. } => Vector(index),
            Self::Listed(vectors) => vectors[index as usize],
        }
    }
}
