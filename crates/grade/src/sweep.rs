//! Every vector of a stage without state, twice: once from power-on, and once after another.

use relayc_sim::Word;
use relayc_stage::{Logic, Vector};

use crate::alphabet::Alphabet;
use crate::sampling::{Episode, Request, Stimulus};

const MAX_VECTORS: u64 = 1 << 24;

/// The stimulus that tries every vector.
pub(crate) struct Sweep<'a> {
    alphabet: Alphabet<'a>,
}

impl<'a> Sweep<'a> {
    /// The sweep of a stage. `None` if it has state, or too many vectors.
    pub(crate) fn of(logic: &'a Logic) -> Option<Self> {
        let alphabet = Alphabet::of(logic);
        (!logic.has_state() && alphabet.len() <= MAX_VECTORS).then_some(Self { alphabet })
    }
}

impl Stimulus for Sweep<'_> {
    fn episodes(&self) -> usize {
        (self.alphabet.len() as usize).div_ceil(Word::RUNS)
    }

    fn episode(&self, number: usize) -> impl Episode {
        Pairs { alphabet: self.alphabet, first: (number * Word::RUNS) as u64 }
    }
}

/// An episode in which each run takes the vector of its own number, and then that one's partner.
struct Pairs<'a> {
    alphabet: Alphabet<'a>,
    first: u64,
}

impl Episode for Pairs<'_> {
    fn runs(&self) -> Word {
        Word::from_fn(|run| self.first + (run as u64) < self.alphabet.len())
    }

    fn steps(&self) -> usize {
        2
    }

    fn propose(&mut self, Request { run, previous, refusals, .. }: Request) -> Option<Vector> {
        let own = self.first + run as u64;
        let index = if previous.is_some() { partner(own, self.alphabet.len()) } else { own };
        (refusals == 0).then(|| self.alphabet.get(index))
    }
}

/// A shuffle of the numbers below `count`, so that pairs differ in every way that they can.
fn partner(index: u64, count: u64) -> u64 {
    let size = count.next_power_of_two();
    let half = size.ilog2() / 2 + 1;
    // An odd multiplier and a shifted xor can each be undone, so no two numbers meet.
    let stir = |bits: u64| {
        let bits = bits.wrapping_mul(0x9e37_79b9).wrapping_add(0x7f4a_7c15) & (size - 1);
        bits ^ bits >> half
    };
    let mut partner = stir(stir(index));
    while partner >= count {
        partner = stir(stir(partner));
    }
    partner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_vector_is_the_partner_of_one() {
        for count in [1, 2, 3, 1000, 1 << 13] {
            let mut partners: Vec<u64> = (0..count).map(|index| partner(index, count)).collect();
            partners.sort_unstable();
            assert!(partners.into_iter().eq(0..count));
        }
    }
}
