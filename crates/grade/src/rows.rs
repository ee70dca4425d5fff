//! Transposes bits, between a word for each lane, and a number for each run.

use relayc_sim::Word;

/// How many lanes make one number.
pub(crate) const ROW_BITS: usize = 64;

/// A 64-bit number for each run of a [`Word`].
#[derive(Clone)]
pub(crate) struct Rows([Word; ROW_BITS]);

impl Rows {
    pub(crate) const ZERO: Self = Self([Word::ZERO; ROW_BITS]);

    /// Transposes up to 64 lanes, of which the first gives each number its lowest bit.
    pub(crate) fn from_lanes(lanes: &[Word]) -> Self {
        let mut rows = Self::ZERO;
        rows.0[..lanes.len()].copy_from_slice(lanes);
        transpose(&mut rows.0);
        rows
    }

    /// The inverse of [`Self::from_lanes`].
    pub(crate) fn to_lanes(&self, lanes: &mut [Word]) {
        let mut block = self.0;
        transpose(&mut block);
        lanes.copy_from_slice(&block[..lanes.len()]);
    }

    #[inline]
    pub(crate) fn get(&self, run: usize) -> u64 {
        self.0[run % ROW_BITS].0[run / ROW_BITS]
    }

    #[inline]
    pub(crate) fn set(&mut self, run: usize, row: u64) {
        self.0[run % ROW_BITS].0[run / ROW_BITS] = row;
    }
}

/// Transposes the 64×64 matrix in each limb, by swapping the off-diagonal quarters of ever
/// smaller squares.
fn transpose(block: &mut [Word; ROW_BITS]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for square in block.chunks_exact_mut(2 * half) {
            let (top, bottom) = square.split_at_mut(half);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                for (top, bottom) in top.0.iter_mut().zip(&mut bottom.0) {
                    let differ = (*top >> half ^ *bottom) & low_halves;
                    *top ^= differ << half;
                    *bottom ^= differ;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_holds_one_bit_of_each_lane() {
        let row = |run: usize| (run as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let lane = |lane| Word::from_fn(|run| row(run) >> lane & 1 == 1);
        let lanes: Vec<Word> = (0..ROW_BITS).map(lane).collect();

        let rows = Rows::from_lanes(&lanes);
        assert!((0..Word::RUNS).all(|run| rows.get(run) == row(run)));
        let mut back = [Word::ZERO; 10];
        rows.to_lanes(&mut back);
        assert_eq!(back, lanes[..10]);
    }
}
