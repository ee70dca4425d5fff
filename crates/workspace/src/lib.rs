//! relayc on the disk: reading, locking and safely writing a player's files, and asking git for
//! their history. It knows nothing of terminals.
//!
//! The logic is in [`relayc_core`], whose main items are re-exported here. Give its [`Compiler`]
//! the [`Disk`] to read. A [`Workspace`] carries out the changes that it plans.
#![warn(missing_docs)]

mod announce;
mod compat;
mod disk;
pub mod game;
pub mod git;
mod grading_progress;
mod hints;
pub mod library;
pub mod make;
mod recording;
mod undo;
mod workspace;
mod write;
pub mod yosys;

pub use announce::Announcer;
pub use compat::{check, edit};
pub use disk::{Disk, read_limited};
pub use grading_progress::{GradingProgress, observe_grading};
pub use hints::next_hint;
pub use recording::Recording;
pub use relayc_core::{
    Audit, Best, Checked, Compiled, Compiler, Computer, Departure, Edit, Error, Files, FormatError,
    Formatted, Likeness, MAX_FILE_SIZE, NamedStage, News, Original, Outcome, Pack, Progress, Role,
    StarterError, Steps, Text, Unit, codes, decode, describe_steps, explain_fault, format,
    has_extension, is_unprintable, likeness, printable, replay_command, shell_word, starter,
};
pub use undo::{UndoError, UndoLog};
pub use workspace::{Lock, Workspace};
pub use write::{Existing, NewFile, OnDisk, RewriteError, RewriteLock, write_atomically};
