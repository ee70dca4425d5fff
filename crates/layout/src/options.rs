//! What a long search is given besides its problem: a seed, a budget, a way to cancel it, and a
//! callback for its progress.

use relayc_board::Size;
use relayc_grade::Cancel;

/// How long a search may go on.
#[derive(Clone, Copy)]
pub enum Budget<'a> {
    /// An amount of work, which gives the same result on every machine. It is at least 1.
    Effort(u32),
    /// A function that tells how much of the time is gone: 1 is all of it.
    Clock(&'a (dyn Fn() -> f64 + Sync)),
}

/// What a search reports while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// A percentage of the budget.
    Spent(u32),
    /// A board that is smaller than any before.
    Found(Size),
    /// There is no board of this area or less.
    Exhausted(u64),
}

/// The settings that every search takes.
#[derive(Clone, Copy)]
pub struct SearchOptions<'a> {
    /// The seed of every random choice.
    pub seed: u64,
    /// How long the search may go on.
    pub budget: Budget<'a>,
    /// What is polled to end the search soon, with the best that it has.
    pub cancel: &'a dyn Cancel,
    /// The callback that is told of progress, from any thread.
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl SearchOptions<'_> {
    /// Whether the caller has asked the search to stop.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Whether it is cancelled or out of time. Work is for each search to count.
    pub(crate) fn is_over(&self) -> bool {
        self.is_cancelled() || matches!(self.budget, Budget::Clock(gone) if gone() >= 1.0)
    }

    /// How much of the budget is gone, in 256ths, if an effort stands for `total` work.
    pub(crate) fn spent(&self, work: u64, total: u64) -> u32 {
        match self.budget {
            Budget::Effort(_) => {
                (u128::from(work) * 256 / u128::from(total.max(1))).min(1 << 20) as u32
            }
            Budget::Clock(gone) => (gone() * 256.0) as u32,
        }
    }
}
