//! All that a front end asks of relayc, with no file system, clock, process or terminal.
//!
//! ```
//! use relayc_core::{Compiler, Effort, MemoryFiles, Method};
//!
//! let text = "stage not\nboard\n         (a)\n          |\n  (out)--<!---1\nend\n";
//! let files = MemoryFiles::from_iter([("not.rg", text)]);
//! let checked = Compiler::new(&files, "/").compile("not.rg".as_ref())?.check(Effort::Full);
//! assert!(matches!(checked.coverage().unwrap().method(), Method::EveryState(_)));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! The `"/"` is the folder from which relative paths start. A board that fails has diagnostics,
//! which point into the compiler's sources:
//!
//! ```
//! use relayc_core::{Cell, Compiler, Effort, MemoryFiles};
//!
//! let text = "stage not\nboard\n       (a)\n        |\n    1---!>--&>--(out)\nend\n";
//! let files = MemoryFiles::from_iter([("not.rg", text)]);
//! let mut compiler = Compiler::new(&files, "/");
//! let board = compiler.compile("not.rg".as_ref())?.check(Effort::Full).compiled;
//! let warning = board.diagnostics.iter().find(|found| !found.is_error()).unwrap();
//! let place = board.unit.position(warning.span().unwrap(), compiler.sources());
//! assert_eq!((place.start.line, place.cell), (5, Some(Cell::new(2, 0))));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! | To do this | Use | Whose code is in |
//! |---|---|---|
//! | Give it files, and show their text safely | [`Files`], [`MemoryFiles`], [`printable()`] | `files/` |
//! | Read a board, and place its errors | [`Compiler`], [`Unit::position`] | `compile/` |
//! | Grade, compare or tabulate boards | [`try_check`], [`likeness`], [`table`] | `check/` |
//! | Start or format a board | [`Compiler::start`], [`format()`] | `edit/` |
//! | Edit a board, and undo that | [`session`] | `session/` |
//! | Find the cell or the part that a user names | [`address`], [`part`] | `edit/` |
//! | Build, shrink, route or solve | [`make`] | `make/` |
//! | Load stages and packs | [`Compiler::try_stage`], [`Compiler::try_pack`] | `pack/` |
//! | Audit, make or hand out puzzles | [`Compiler::audit`], [`Compiler::make_puzzle`], [`Compiler::handout`] | `pack/` |
//! | Read or edit the groups of a Karnaugh map | [`karnaugh`] | `karnaugh/` |
//! | Mark a class's work | [`mark`], [`Compiler::compile_against`] | `mark/` |
//! | Make a stage of a truth table or a circuit | [`import`] | its own crate |
//! | Run steps or a program | [`Steps`], [`Computer`], [`simulate`] | `run/` |
//! | Play a board, a tick at a time | [`player`] | `player/` |
//! | Keep parts, progress and saves | [`library`], [`Progress`], [`next_stage`], [`game`] | `store/` |
//! | Give results as JSON | [`report`] | `report.rs` |
//! | Tell what went wrong | [`Error`], [`codes`] | `error.rs`, `codes.rs` |
//!
//! `compat.rs` has the released items that need a disk, and `samples.rs` the unit tests' boards.
//!
//! Nothing here writes: an operation that changes files returns [`Planned`] changes. Long work
//! polls a [`Cancel`]. The default feature `threads` spreads it over the cores; without that, the
//! crate builds for `wasm32-unknown-unknown`.
#![warn(missing_docs)]

mod check;
pub mod codes;
mod compat;
mod compile;
mod edit;
mod error;
mod files;
pub mod karnaugh;
pub mod make;
pub mod mark;
mod pack;
pub mod player;
pub mod report;
mod run;
#[cfg(test)]
mod samples;
pub mod session;
mod store;

pub use check::compare::{Likeness, likeness, likeness_with};
pub use check::findings::{describe_unproved, explain_fault};
pub use check::{Checked, Outcome, table, try_check};
pub use compile::position::Position;
pub use compile::reference::ReferenceError;
pub use compile::unit::Unit;
pub use compile::{Compiled, Compiler};
pub use edit::format::{FormatError, Formatted, format};
pub use edit::starter::{StarterError, starter};
pub use edit::{Edit, EditError, address, edit, part};
pub use error::{Error, FileError};
pub use files::change::{Change, Planned};
pub use files::memory::MemoryFiles;
pub use files::original::Original;
pub use files::printable::{is_unprintable, printable};
pub use files::text::{Text, decode};
pub use files::{Files, FolderEntry, MAX_FILE_SIZE, has_extension};
pub use pack::error::LookupError;
pub use pack::{Audit, Jump, Listing, NamedStage, Pack, PuzzleKind, PuzzleMade, Recipe, new_pack};
pub use run::computer::{Computer, ComputerError, Departure};
pub use run::simulate;
pub use run::spell::{describe_steps, replay_command, shell_word};
pub use run::steps::Steps;
pub use store::error::StoreError;
pub use store::news::{BestTracker, News};
pub use store::progress::{Best, Progress};
pub use store::root::{Role, WorkspaceRoot};
pub use store::{game, library, next_stage};

// The types of other crates that this one's arguments and results hold.
pub use relayc_board::{Axis, Board, Cell, Obstacle, Orientation, Rect, Size};
pub use relayc_diagnostic::{
    Code, Diagnostic, FileId, Label, Location, Note, NoteKind, Severity, Sources, Span,
};
pub use relayc_grade::{
    Algorithm, Cancel, Coverage, Effort, Gaps, GradeError, GradeOptions, InputTrace, Method, Never,
    Unproved,
};
pub use relayc_import as import;
pub use relayc_save::Save;
pub use relayc_sim::{Engine, Fault, Netlist};
pub use relayc_stage::{Achievement, Act, Stage};
pub use relayc_syntax::Reference;

/// What only `relayc-workspace` and `relayc-protocol` need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "disk-compat")]
    pub use crate::compat::default_read_folder as read_folder_on_disk;
    pub use crate::store::root::{DRAFTS, LOCAL, MANIFEST, PARTS, local_path, manifest_text};
    pub use crate::store::versioned::{
        FORMAT, read_or_default as read_versioned, write as write_versioned,
    };
}
