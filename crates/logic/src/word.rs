//! One bit for each of many independent runs.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

const LIMBS: usize = 8;

/// One bit for each of 512 runs, for bit-parallel simulation.
///
/// The width is the same on every machine, because it decides which steps a grading tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct Word(pub [u64; LIMBS]);

impl Word {
    /// How many runs a word holds.
    pub const RUNS: usize = LIMBS * 64;
    /// 0 in every run.
    pub const ZERO: Self = Self([0; LIMBS]);
    /// 1 in every run.
    pub const ONES: Self = Self([u64::MAX; LIMBS]);

    /// The same bit in every run.
    #[inline]
    pub fn splat(bit: bool) -> Self {
        Self([u64::from(bit).wrapping_neg(); LIMBS])
    }

    /// A word of each run's bit, by the run's number.
    pub fn from_fn(mut bit: impl FnMut(usize) -> bool) -> Self {
        Self(array::from_fn(|limb| {
            (0..64).fold(0, |bits, at| bits | u64::from(bit(limb * 64 + at)) << at)
        }))
    }

    /// One bit of each run's number, where the runs count up from a multiple of [`Self::RUNS`].
    #[inline]
    pub fn counting(first: u64, bit: usize) -> Self {
        match bit {
            ..6 => Self([!(u64::MAX / ((1 << (1 << bit)) + 1)); LIMBS]),
            _ => {
                Self(array::from_fn(|limb| ((first + 64 * limb as u64) >> bit & 1).wrapping_neg()))
            }
        }
    }

    /// The bit of one run.
    #[inline]
    pub fn get(&self, run: usize) -> bool {
        self.0[run / 64] >> (run % 64) & 1 == 1
    }

    /// Sets the bit of one run.
    #[inline]
    pub fn set(&mut self, run: usize, bit: bool) {
        let limb = &mut self.0[run / 64];
        *limb = *limb & !(1 << (run % 64)) | u64::from(bit) << (run % 64);
    }

    /// Whether some run has a 1.
    #[inline]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |bits, limb| bits | limb) != 0
    }

    /// How many runs have a 1.
    pub fn count(self) -> u32 {
        self.0.iter().map(|limb| limb.count_ones()).sum()
    }

    /// The runs whose bit is 1, in order.
    pub fn runs(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(limb, mut bits)| {
            std::iter::from_fn(move || {
                let run = (bits != 0).then(|| limb * 64 + bits.trailing_zeros() as usize);
                bits &= bits.wrapping_sub(1);
                run
            })
        })
    }

    /// `then` in the runs where this word is 1, and `otherwise` in the rest.
    #[inline]
    #[must_use]
    pub fn select(self, then: Self, otherwise: Self) -> Self {
        self & then | !self & otherwise
    }
}

impl Not for Word {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ONES
    }
}

macro_rules! bitwise {
    ($($operator:ident::$method:ident, $assigning:ident::$assign:ident;)*) => {$(
        impl $assigning for Word {
            #[inline]
            fn $assign(&mut self, other: Self) {
                for limb in 0..LIMBS {
                    self.0[limb].$assign(other.0[limb]);
                }
            }
        }

        impl $operator for Word {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    )*};
}

bitwise! {
    BitAnd::bitand, BitAndAssign::bitand_assign;
    BitOr::bitor, BitOrAssign::bitor_assign;
    BitXor::bitxor, BitXorAssign::bitxor_assign;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_addressed_alike_by_every_method() {
        let mut word = Word::from_fn(|run| [3, 64, 511].contains(&run));
        word.set(64, false);
        word.set(200, true);
        assert_eq!(word.runs().collect::<Vec<_>>(), [3, 200, 511]);
        assert!(word.get(511) && !word.get(64));
        assert_eq!((!word).count(), 509);
    }

    #[test]
    fn runs_count_up() {
        for bit in 0..16 {
            assert_eq!(
                Word::counting(0x2a00, bit),
                Word::from_fn(|run| (0x2a00 + run) >> bit & 1 == 1)
            );
        }
    }
}
