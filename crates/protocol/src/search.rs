//! The long searches: `build`, `shrink`, and the lines that could be squeezed out.
//!
//! None changes a file. The page asks for one round of a search at a time, each from the best board
//! so far, so that it can stop between any two and have something to show.

use relayc_board::Axis;
use relayc_core::make::{self, Budget, Parts, Pins, Request, SearchOptions};
use relayc_core::{Cancel, Outcome, session, shell_word};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Store;
use crate::failure::{Failure, Result};
use crate::request::Line;
use crate::store::{board_path, compile_as};

/// One round of a search.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Search {
    path: String,
    text: String,
    /// Whether it starts from the stage's formulas, and not from the board.
    is_build: bool,
    keeps_parts: bool,
    effort: std::num::NonZeroU8,
    seed: u32,
}

impl Search {
    /// Gives the text and the size of the board that it finds.
    pub(crate) fn run(self, store: &dyn Store, cancel: &dyn Cancel) -> Result<Value> {
        let Self { path, text, is_build, keeps_parts, effort, seed } = self;
        let compiler = &mut store.compiler();
        let old = compile_as(compiler, &path, text)?;
        let subject = match (is_build, keeps_parts) {
            (true, _) => {
                format!("build {}", shell_word(&old.unit.stage_name().unwrap_or_default()))
            }
            (false, true) => format!("shrink --keep-parts {}", shell_word(&path)),
            (false, false) => format!("shrink {}", shell_word(&path)),
        };
        let request = Request {
            file: board_path(&path)?,
            command: &format!("relayc {subject} --seed {seed} --effort {effort}"),
            search: SearchOptions {
                seed: seed.into(),
                budget: Budget::Effort(effort.get().into()),
                cancel,
                report: &|_| {},
            },
        };
        let made = if is_build {
            let stage = old.unit.stage.as_ref().zip(old.unit.header.stage.as_ref());
            let (stage, line) =
                stage.ok_or_else(|| Failure::new("this board has no stage to build"))?;
            make::build_stage(compiler, stage, line.value.clone(), &request)?
        } else {
            let parts = if keeps_parts { Parts::Kept } else { Parts::Flattened };
            make::shrink_with(compiler, old, Pins::Free, parts, &request)?
        };
        let size = made.checked.compiled.unit.board().expect("it compiles").size();
        let is_unproved = matches!(made.checked.outcome, Outcome::Unproved(_));
        Ok(
            json!({ "text": made.text, "size": size.to_string(), "area": size.area(), "isUnproved": is_unproved }),
        )
    }
}

/// Lists the rows and columns that could each be deleted.
pub(crate) fn squeezable(
    store: &dyn Store,
    path: &str,
    text: String,
    cancel: &dyn Cancel,
) -> Result<Vec<Line>> {
    let compiled = compile_as(&mut store.compiler(), path, text)?;
    let lines = compiled.unit.board().into_iter().flat_map(|board| session::squeezable(board));
    let lines = lines.take_while(|_| !cancel.is_cancelled());
    Ok(lines.map(|(axis, index)| Line { is_row: axis == Axis::Row, index }).collect())
}
