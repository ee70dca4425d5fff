//! Makes boards with the layout engine. Whatever it makes is printed, and then read back by the
//! ordinary compiler, before anyone sees it.

mod build;
mod error;
mod netlist;
mod provenance;
mod route;
mod section_map;
mod shrink;
mod solve;
mod statements;

use std::path::Path;

use relayc_board::Board;
use relayc_grade::Effort;
pub use relayc_layout::{
    Budget, Endpoint, Others, Pins, Progress as SearchProgress, Routed, SearchOptions, ShrinkError,
    Unplaced, Unrouted,
};
use relayc_stage::Stage;
use relayc_stage::puzzle::{Restriction, Task};
use relayc_syntax::Script;
pub use relayc_synth::SynthesisError;

pub use self::build::{Derived, build_netlist, build_netlist_with, build_stage, derive_netlist};
pub use self::error::MakeError;
pub(crate) use self::netlist::PendingSynthesis;
pub use self::netlist::netlist_of;
pub use self::route::{route, route_named};
pub use self::shrink::{shrink, shrink_with};
pub use self::solve::{Bound, solve};
pub(crate) use self::statements::Statements;
use crate::edit::format::reprint;
use crate::files::printable::clean_comments;
use crate::{Checked, Compiled, Compiler, FileError, Unit};

/// What a search is told, besides the thing that it is to make.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The file that the board is meant for. Its paths start from there.
    pub file: &'a Path,
    /// The command to record in a new board.
    pub command: &'a str,
    /// The seed, the budget, and the ways to cancel the search and to hear of its progress.
    pub search: SearchOptions<'a>,
}

/// What a search does with the parts of a netlist or a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parts {
    /// Their relays are placed one by one, which gives the smallest board.
    Flattened,
    /// They stay boxes, so that a person can carry on from the result.
    Kept,
}

/// A new board that passes, or in which no failure was found although it is unproved.
#[derive(Clone, Debug)]
pub struct Made {
    /// The text of its file.
    pub text: String,
    /// That text, compiled and fully graded.
    pub checked: Checked,
}

/// Refuses a puzzle whose rules a new layout would break.
fn require_free_layout(stage: Option<&Stage>) -> Result<(), MakeError> {
    match stage.map(|stage| (&stage.puzzle().task, stage.restriction())) {
        None | Some((Task::Draw, None | Some(Restriction::Pieces(_)))) => Ok(()),
        Some(_) => Err(MakeError::FixedLayout),
    }
}

impl Request<'_> {
    /// How a board came about, for its comment.
    fn record(&self) -> String {
        let is_stopped = self.search.cancel.is_cancelled();
        format!("{}{}", self.command, if is_stopped { " (stopped early)" } else { "" })
    }

    /// Compiles new text, which the compiler reads for the file from then on.
    fn compile(&self, compiler: &mut Compiler<'_>, text: &str) -> Result<Compiled, MakeError> {
        compiler.supply(self.file, text);
        Ok(compiler.compile(self.file).map_err(FileError::of("read", self.file))?)
    }

    /// Compiles and grades new text, and fails unless it passes or is unproved.
    fn verify(&self, compiler: &mut Compiler<'_>, text: String) -> Result<Made, MakeError> {
        let checked = self.compile(compiler, &text)?.check(Effort::Full);
        if checked.passes() || checked.is_unproved() {
            return Ok(Made { text, checked });
        }
        Err(MakeError::Unverified { diagnostics: checked.compiled.diagnostics })
    }

    /// The text of a new file.
    fn print(mut script: Script, board: &Board) -> String {
        clean_comments(&mut script);
        relayc_syntax::print(&script, board).expect("its labels were chosen to fit")
    }

    /// The text of a unit's file with another script and board, and its paths made to suit.
    fn reprint(
        &self,
        compiler: &Compiler<'_>,
        unit: &Unit,
        mut script: Script,
        board: &Board,
    ) -> Result<String, MakeError> {
        compiler.rebase(unit, &mut script, self.file)?;
        let printed = reprint(unit, &script, board);
        let name = &compiler.sources()[unit.file].name;
        printed.map_err(|cause| MakeError::Format { name: name.clone(), cause })
    }
}
