//! What changes only with a board's text: its shapes, its stage and its names.

use relayc_core::address::NetNames;
use relayc_core::simulate::load_program;
use relayc_stage::Stage;
use relayc_stage::puzzle::Task;
use serde::Serialize;
use serde_json::{Value, json};

use super::Drawing;
use super::document::Document;
use super::run::Run;

/// A version of a board.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene<'a> {
    text: &'a str,
    version: String,
    is_unsaved: bool,
    can_undo: bool,
    can_redo: bool,
    is_snapshot: bool,
    /// Whether the text's picture cannot be read, so that any drawing is of an earlier version.
    is_broken: bool,
    stage: Option<Value>,
    /// The size and the area of the whole board, whichever part is in view.
    size: Option<(String, u64)>,
    /// The names of the boxes that have been opened, outermost first.
    trail: Vec<&'a str>,
    drawing: Option<&'a Drawing>,
    /// The name of each signal that has one.
    names: Value,
    /// The corner of each slot of a fill-in, whether or not it is filled.
    slots: Vec<[u32; 2]>,
    /// The map and the groups, if the text answers a Karnaugh puzzle.
    map: Option<Value>,
    has_parts: bool,
    is_cpu: bool,
}

impl<'a> Scene<'a> {
    pub(super) fn new(document: &'a Document, run: Option<&'a Run>) -> Self {
        let Document { session, compiled, .. } = document;
        let unit = &compiled.unit;
        let names = run.into_iter().flat_map(|run| {
            let names = NetNames::of(&run.model().compiled().unit, run.navigator.map());
            let signals = run.drawing.signals.iter().enumerate();
            signals
                .filter_map(move |(signal, lanes)| Some((signal.to_string(), names.name(lanes)?)))
        });
        Self {
            text: session.text(),
            version: document.version(),
            is_unsaved: session.is_unsaved(),
            can_undo: session.can_undo(),
            can_redo: session.can_redo(),
            is_snapshot: unit.is_snapshot(),
            is_broken: unit.board().is_none() && unit.cover().is_none(),
            stage: unit.stage.as_ref().map(|it| stage(it, unit.stage_name())),
            size: unit.board().map(|it| (it.size().to_string(), it.size().area())),
            trail: run.into_iter().flat_map(|it| it.navigator.map().instance_names()).collect(),
            drawing: run.map(|it| &it.drawing),
            names: names.collect(),
            slots: compiled.setup.iter().flat_map(|it| it.slots()).map(|at| [at.x, at.y]).collect(),
            map: unit.cover().map(|it| json!({ "grid": it.grid(), "groups": it.terms() })),
            has_parts: unit.board().is_some_and(|it| it.parts().next().is_some()),
            is_cpu: load_program(compiled, &[]).is_ok(),
        }
    }
}

fn stage(stage: &Stage, name: Option<String>) -> Value {
    let puzzle = stage.puzzle();
    json!({
        "title": stage.title().map(str::to_owned).or(name),
        "task": stage.task(),
        "lesson": stage.lesson(),
        "rules": stage.rules(),
        "hints": puzzle.hints,
        "kind": stage.kind(),
        "isFillIn": matches!(puzzle.task, Task::Fill(_)),
        "isFree": puzzle.task == Task::Draw && stage.restriction().is_none(),
        "par": stage.par(),
        "bestKnown": stage.best_known(),
        "limit": stage.limit().to_string(),
    })
}
