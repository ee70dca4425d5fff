//! From a stage to the file of its smallest board.

use std::fmt;

use relayc_board::Size;
use relayc_layout::Solution;
use relayc_stage::Stage;
use relayc_syntax::{Item, Reference, Script, Statement};

use super::provenance::FOUND;
use super::{Made, MakeError, Request};
use crate::Compiler;

/// What an exhaustive search has shown about the smallest board of a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bound {
    /// The board that was found has this area, and no smaller one passes.
    Minimal(u64),
    /// No board passes within the stage's size limit, which is this.
    Impossible(Size),
    /// The search stopped early. No board that passes has a smaller area than this.
    AtLeast(u64),
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Minimal(area) => {
                write!(f, "Area {area} is minimal: every smaller size was exhausted.")
            }
            Self::Impossible(limit) => write!(f, "Every size within {limit} was exhausted."),
            Self::AtLeast(bound) => write!(
                f,
                "The search stopped at a bound of {bound}: no board has a smaller area than that."
            ),
        }
    }
}

/// Searches for the smallest board of a stage. `reference` is how the board will name the stage.
pub fn solve(
    compiler: &mut Compiler<'_>,
    stage: &Stage,
    reference: Reference,
    request: &Request,
) -> Result<(Made, Bound), MakeError> {
    super::require_free_layout(Some(stage))?;
    let Solution { board, bound } = relayc_layout::solve_with(stage, &request.search);
    let shown = match &board {
        Some(board) if board.size().area() <= bound => Bound::Minimal(board.size().area()),
        None if bound > stage.limit().area() => Bound::Impossible(stage.limit()),
        _ => Bound::AtLeast(bound),
    };
    let board = board.ok_or(MakeError::Unsolved(shown))?;
    let comment = Item::comment(&format!("{FOUND}{}\n{shown}", request.record()));
    let script = Script::new([comment, Statement::Stage(reference).into()]);
    Ok((request.verify(compiler, Request::print(script, &board))?, shown))
}
