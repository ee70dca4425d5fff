//! The cooling schedule and the acceptance rule of simulated annealing. Both use whole numbers, so
//! that a seed gives the same board on every machine.

use relayc_grade::Rng;

/// An annealing temperature, in 256ths of a unit of cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Temperature(pub u32);

impl Temperature {
    /// Draws how much worse the next change may be, by the Metropolis rule. Each further
    /// temperature's worth is half as likely.
    pub(super) fn threshold(self, rng: &mut Rng) -> i64 {
        let draw = 1 + rng.below(1 << 24);
        let whole = draw.ilog2();
        let halvings = ((24 - whole) << 8).saturating_sub((draw << (31 - whole)) >> 23 & 255);
        (i64::from(halvings) * i64::from(self.0)) >> 16
    }
}

/// How far an annealing has got, in 256ths of its length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phase(u32);

impl Phase {
    /// The phase at which the work is all done.
    pub(super) const END: Self = Self(256);
    /// The final temperature.
    const COOLEST: u32 = 150;
    /// The phase at which cooling ends.
    const COLD: u32 = 200;
    /// The phase from which no conflict is tolerated.
    const STRICT: u32 = 128;

    /// The phase after some work, out of a run's whole length.
    pub(super) fn new(work: u64, length: u64) -> Self {
        Self((u128::from(work) * 256 / u128::from(length)).min(1 << 16) as u32)
    }

    /// Whether it is in the first quarter.
    pub(super) fn is_early(self) -> bool {
        self.0 <= 64
    }

    /// Whether it is in the last three eighths, or beyond.
    pub(super) fn is_late(self) -> bool {
        self.0 > 160
    }

    /// Whether the run has taken so many times its length.
    pub(super) fn is_past(self, lengths: u32) -> bool {
        self.0 >= 256 * lengths
    }

    /// The temperature now, which falls linearly from `hottest`.
    pub(super) fn temperature(self, hottest: Temperature) -> Temperature {
        Temperature(
            Self::COOLEST + self.fading(hottest.0.saturating_sub(Self::COOLEST), Self::COLD),
        )
    }

    /// How many conflicts may be left when a line is taken out. Cooling will clear a few.
    pub(super) fn tolerance(self, instances: u32) -> u32 {
        self.fading(instances, Self::STRICT) / 14
    }

    /// An amount that falls linearly, to reach 0 at the phase `end`.
    fn fading(self, amount: u32, end: u32) -> u32 {
        amount * end.saturating_sub(self.0) / end
    }
}
