//! From a board's file to that of a smaller one.

use relayc_board::Board;
use relayc_grade::{Effort, GradeOptions, Verdict, try_grade, unless_cancelled};
use relayc_layout::Pins;
use relayc_syntax::{Item, Script, Statement};

use super::provenance;
use super::section_map::SectionMap;
use super::{Made, MakeError, Parts, Request};
use crate::check::findings;
use crate::library::snapshot;
use crate::{Compiled, Compiler, codes, session};

/// Searches for a smaller layout of a board. It gives the board as it is if it finds none.
pub fn shrink(
    compiler: &mut Compiler<'_>,
    old: Compiled,
    pins: Pins,
    request: &Request,
) -> Result<Made, MakeError> {
    shrink_with(compiler, old, pins, Parts::Flattened, request)
}

/// Does what [`shrink`] does, with the board's parts flattened or kept as boxes.
pub fn shrink_with(
    compiler: &mut Compiler<'_>,
    old: Compiled,
    pins: Pins,
    parts: Parts,
    request: &Request,
) -> Result<Made, MakeError> {
    let name = old.name.clone();
    let (unit, stage) = (&old.unit, old.unit.stage.as_deref());
    let (Some(board), Some(netlist)) = (unit.board(), &old.netlist) else {
        return Err(MakeError::InvalidInput { verb: "shrink", name, diagnostics: old.diagnostics });
    };
    // A board that is only too large may yet be made to pass.
    let verdict = stage.and_then(|stage| {
        unless_cancelled(try_grade(
            netlist,
            stage,
            &GradeOptions::new(Effort::Full, request.search.cancel),
        ))
    });
    if let Some(Verdict::Fail(found)) = verdict {
        let failure = findings::counterexample(&old, netlist, &found);
        return Err(MakeError::BoardFails { name, diagnostics: vec![failure] });
    }
    super::require_free_layout(unit.stage.as_deref())?;
    let (mut script, new) = match parts {
        Parts::Kept => {
            let smaller = relayc_layout::shrink_with_parts(board, stage, pins, &request.search);
            session::rearranged(unit, smaller)
                .map_err(|why| MakeError::Unlabelled(name.clone(), why.to_string()))?
        }
        Parts::Flattened => {
            let design = relayc_layout::shrink_with(board, stage, pins, &request.search)
                .map_err(|cause| MakeError::Unshrinkable { name: name.clone(), cause })?;
            let mut script = unit.script.clone();
            let holds = |board: &Board, label: &str| board.parts().any(|part| part.label == label);
            script.remove(|statement| {
                matches!(statement, Statement::Part { label, .. } if holds(board, label) && !holds(&design.board, label))
            });
            SectionMap::redraw(&mut script, board.size(), &design);
            if design.board != **board {
                comment_out_net_names(&mut script);
            }
            (script, design.board)
        }
    };
    if new != **board {
        script.remove(|it| matches!(it, Statement::Meta(key, _) if unit.is_snapshot() && snapshot::is_seal(key)));
        provenance::record_shrink(&mut script, unit, &request.record());
    }
    let text = request.reprint(compiler, unit, script, &new)?;
    request.verify(compiler, text).map_err(|error| match error {
        MakeError::Unverified { diagnostics }
            if diagnostics.first().is_some_and(|it| it.code == codes::OVER_SIZE) =>
        {
            MakeError::OverLimit { name, diagnostics }
        }
        error => error,
    })
}

/// Turns each `net` line into a comment, since a new circuit may not have its net.
fn comment_out_net_names(script: &mut Script) {
    for item in &mut script.items {
        if let Item::Statement(statement, comment) = item
            && statement.as_net().is_some()
        {
            *item =
                Item::comment(&format!("{statement}  {}", comment.as_deref().unwrap_or_default()));
        }
    }
}
