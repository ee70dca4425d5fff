//! What the algorithms of one grading share.

use relayc_logic::Cancel;
use relayc_stage::{Stage, Vector};

use crate::lockstep::Lockstep;
use crate::miter::Miter;
use crate::replay::{Failure, Replay, Replayer};
use crate::{Algorithm, GradeOptions};

/// By how much each budget is divided for [`Goal::Glance`].
const GLANCE_THRIFT: u64 = 64;
/// The work that following one given run on the plain engine may take.
pub(crate) const REPLAY_BUDGET: u64 = 1_500_000_000;

/// For each so many nets the wide engine takes as long again, up to a limit.
const CACHED_NET_COUNT: usize = 25_000;
const MAX_CACHE_SLOWDOWN: usize = 5;

/// What is wanted of a grading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// A proof, or a failure, or else a large sample.
    Verdict,
    /// A proof. Without one, little effort goes into finding a failure.
    Proof,
    /// The same, on a small part of each budget.
    Glance,
    /// Only a small sample.
    Sample,
    /// The result of one algorithm alone.
    Only(Algorithm),
}

/// Why a search ended early.
pub(crate) enum Finding {
    /// Steps that go wrong on the plain engine.
    Failure(Failure),
    /// Steps that should go wrong, and do not. That is a fault in relayc.
    Spurious(Vec<Vector>),
    /// Steps that the plain engine could not finish within [`REPLAY_BUDGET`].
    TooLongToReplay,
}

/// What every part of one grading shares. Once it is cancelled, results mean nothing.
pub(crate) struct Grader<'a> {
    pub miter: Miter<'a>,
    /// The stage, for its weights and scripted runs. Two boards may be compared without one.
    pub stage: Option<&'a Stage>,
    /// The miter at power-on, for each thread to clone.
    pub lockstep: Lockstep<'a>,
    pub replayer: Replayer<'a>,
    pub cancel: &'a dyn Cancel,
    pub on_progress: &'a (dyn Fn(Algorithm) + Sync),
    pub goal: Goal,
}

impl<'a> Grader<'a> {
    pub(crate) fn new(
        miter: Miter<'a>,
        stage: Option<&'a Stage>,
        goal: Goal,
        &GradeOptions { cancel, on_progress, .. }: &GradeOptions<'a>,
    ) -> Self {
        let (lockstep, replayer) = (Lockstep::new(miter), Replayer::new(miter));
        Self { miter, stage, lockstep, replayer, cancel, on_progress, goal }
    }

    /// A budget, or the part of it that the goal allows.
    pub(crate) fn budget(&self, work: u64) -> u64 {
        if self.goal == Goal::Glance { work / GLANCE_THRIFT } else { work }
    }

    /// A budget for the wide engine. That is slower on boards whose nets do not fit the cache.
    pub(crate) fn scale_wide_budget(&self, work: u64) -> u64 {
        let net_count: usize = self.miter.boards.iter().map(|board| board.net_count()).sum();
        self.budget(work) / (1 + net_count / CACHED_NET_COUNT).min(MAX_CACHE_SLOWDOWN) as u64
    }

    /// Replays `steps`, and fails if one goes wrong or the budget ends first.
    pub(crate) fn replay(&self, steps: &[Vector]) -> Result<Replay, Finding> {
        let mut replay = self.replayer.replay(steps, REPLAY_BUDGET, self.cancel);
        match replay.failure.take() {
            Some(failure) => Err(Finding::Failure(failure)),
            None if replay.is_cut_short => Err(Finding::TooLongToReplay),
            None => Ok(replay),
        }
    }

    /// Replays steps that should go wrong.
    pub(crate) fn confirm(&self, steps: Vec<Vector>) -> Finding {
        self.replay(&steps).err().unwrap_or(Finding::Spurious(steps))
    }
}
