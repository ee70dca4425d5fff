//! The model of the live player: all that it knows and can do, with no screen, keys or clock.
//!
//! A [`Model`] runs a board a tick at a time, in both directions, and works its inputs and its
//! stage's panel. A [`Navigator`] says which part is in view and what is pointed at. A front end
//! turns events into calls of these two, calls [`Model::advance`] as time passes, and draws them.

mod model;
mod navigator;
mod panel;
mod probe;
mod timeline;
mod world;

use relayc_diagnostic::words::quoted;

pub use self::model::{Model, Settings, Speed, Trace};
pub use self::navigator::{Bookmark, Navigator};
pub use self::panel::{Choice, Control};
pub use self::probe::{Probe, reading};
pub use self::timeline::Snapshot;
pub use self::world::WorldView;

/// Why a board cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The board does not compile.
    #[error("it has errors")]
    HasErrors,
    /// The computer was made for a stage with other pins.
    #[error("its inputs are not those that the program drives")]
    WrongComputer,
}

/// Why something that the user asked for was not done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// An input was to be set while a program runs.
    #[error("the program drives the inputs")]
    DrivenByProgram,
    /// The board has no input with that index.
    #[error("the board has no such input")]
    NoSuchInput,
    /// The clock was to be pulsed, and there is none.
    #[error("this board has no clock, and no input `clk`")]
    NoClock,
    /// This text is not a number that a bus can carry.
    #[error("a bus takes 0 to 255, not {}", quoted(.0))]
    NotAByte(String),
    /// The value chosen on the panel is above this, the most that its input can carry.
    #[error("that is more than {0}")]
    TooLarge(u8),
    /// A trace was asked for where there is no net.
    #[error("point at a wire or a terminal first")]
    NothingToTrace,
    /// The board in view has no fill-in slots.
    #[error("this board has no slots")]
    NoSlots,
    /// The counterexample was asked for before the verdict came.
    #[error("it is still being graded")]
    NotGraded,
    /// The counterexample of a board that passes was asked for.
    #[error("there is no counterexample: it passes")]
    Passes,
    /// The counterexample of an unproved board was asked for.
    #[error("the grader found no counterexample, and no proof")]
    Unproved,
    /// The board fails, but not on any steps.
    #[error("there is no counterexample")]
    NoCounterexample,
}
