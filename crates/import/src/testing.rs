//! What the unit tests share: importing a text, and running the stage.

use relayc_board::{Direction, Signal};
use relayc_diagnostic::{Diagnostic, FileId};
use relayc_stage::Model;

use crate::{Import, Imported};

pub(crate) fn import() -> Import<'static> {
    Import::new(FileId::default(), "test")
}

/// The message of an import that must fail.
pub(crate) fn refusal(result: Result<Imported, Diagnostic>) -> String {
    result.map(|imported| imported.text).unwrap_err().message
}

/// The stage's inputs and outputs, as in `a b[2] -> y`.
pub(crate) fn pins(imported: &Imported) -> String {
    let side =
        |way| Vec::from_iter(imported.stage.signals(way).iter().map(Signal::to_string)).join(" ");
    [Direction::Input, Direction::Output].map(side).join(" -> ")
}

/// The output pins after each step, with `x` for any, and `-` for a step that is not allowed.
pub(crate) fn outputs(imported: &Imported, steps: &[&[u8]]) -> String {
    let logic = imported.stage.logic();
    let mut model = Model::new(logic);
    let show = |pins: Vec<Option<u8>>| {
        String::from_iter(pins.iter().map(|it| it.map_or("x".into(), |it| it.to_string())))
    };
    Vec::from_iter(
        steps.iter().map(|step| model.try_step(logic.pack(step)).map_or("-".into(), show)),
    )
    .join(" ")
}

/// [`outputs`] for every value of the input pins, counting up with the first as the highest.
pub(crate) fn table(imported: &Imported) -> String {
    let pins = imported.stage.logic().inputs().len();
    let rows =
        (0..1 << pins).map(|row: u8| Vec::from_iter((0..pins).rev().map(|bit| row >> bit & 1)));
    outputs(imported, &Vec::from_iter(Vec::from_iter(rows).iter().map(Vec::as_slice)))
}
