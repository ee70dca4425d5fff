//! What a caller can choose about a grading.

use relayc_logic::Cancel;

/// How thoroughly a board is graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Every proof and every search for a counterexample, until one succeeds.
    Full,
    /// Only 1,000 seeded steps.
    Quick,
}

/// The effort of a grading, and how it is cancelled and observed.
#[derive(Clone, Copy)]
pub struct GradeOptions<'a> {
    /// How thoroughly the board is graded.
    pub effort: Effort,
    /// Polled while the grading runs.
    pub cancel: &'a dyn Cancel,
    /// Called with each algorithm as it starts. None runs for more than a few seconds.
    pub on_progress: &'a (dyn Fn(Algorithm) + Sync),
}

impl<'a> GradeOptions<'a> {
    /// Options that report no progress.
    pub fn new(effort: Effort, cancel: &'a dyn Cancel) -> Self {
        Self { effort, cancel, on_progress: &|_| {} }
    }
}

/// One of the proofs or searches for a counterexample that a grading runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Simulation of the only runs that a stage allows: its `steps`, or those in its world.
    FixedRuns,
    /// Comparison of a board that has no loop with a stage that has no state, for every vector.
    Combinational,
    /// Breadth-first search of every reachable state.
    StateSearch,
    /// Induction over guessed equivalences between stored bits.
    Induction,
    /// IC3/PDR: a search for an invariant over settled states.
    Pdr,
    /// Induction over equivalences between gates, which then strengthen PDR.
    SignalCorrespondence,
    /// Enumeration of the states of the stored bits that few inputs bear on, which then strengthen PDR.
    ControlStateSearch,
    /// Simulation of settled states for millions of clocks, with inputs held.
    LongRuns,
    /// Induction that also guesses implications between stored bits.
    ImplicationInduction,
    /// Bounded model checking of the stage, towards a state in which the induction failed.
    BackwardSearch,
    /// Seeded random steps, a sweep of all vectors, and the stage's scripted runs.
    Sampling,
    /// Bounded model checking of the board from power-on.
    BoundedModelChecking,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Self] = &[
        Self::FixedRuns,
        Self::Combinational,
        Self::StateSearch,
        Self::Induction,
        Self::Pdr,
        Self::SignalCorrespondence,
        Self::ControlStateSearch,
        Self::LongRuns,
        Self::ImplicationInduction,
        Self::BackwardSearch,
        Self::Sampling,
        Self::BoundedModelChecking,
    ];

    /// Describes the work for a progress line, such as "proving by induction".
    pub fn describe(self) -> &'static str {
        match self {
            Self::FixedRuns => "running the stage's steps",
            Self::Combinational => "comparing every input vector",
            Self::StateSearch => "visiting every state",
            Self::Induction => "proving by induction",
            Self::Pdr => "searching for an invariant",
            Self::SignalCorrespondence => "matching gates between the board and the stage",
            Self::ControlStateSearch => "listing the control states",
            Self::LongRuns => "following long runs",
            Self::ImplicationInduction => "proving by induction, with more guesses",
            Self::BackwardSearch => "searching back from the failed induction",
            Self::Sampling => "trying random steps",
            Self::BoundedModelChecking => "trying every short run",
        }
    }
}
