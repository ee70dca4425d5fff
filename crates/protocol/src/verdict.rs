//! A board's grading, with its diagnostics placed on the board and in the text.

use relayc_board::{Cell, Direction, Side};
use relayc_core::next_stage::following_stage;
use relayc_core::report::GradingReport;
use relayc_core::{Checked, Diagnostic, GradeOptions, Label, NoteKind, Sources, Unit, try_check};
use relayc_diagnostic::MAX_SHOWN;
use relayc_grade::{Answer, Source, tabulate, truth_table};
use serde_json::{Value, json};

use crate::Store;
use crate::failure::Result;
use crate::store::compile_as;
use crate::trace::CompressedTrace;

/// Grades a text as if a board's file held it.
pub(crate) fn grade(
    store: &dyn Store,
    path: &str,
    text: String,
    options: &GradeOptions,
) -> Result<Value> {
    let compiler = &mut store.compiler();
    let checked = try_check(compile_as(compiler, path, text)?, options)?;
    let (unit, report) = (&checked.compiled.unit, GradingReport::new(&checked, compiler.sources()));
    let shown = checked.compiled.diagnostics.iter().take(MAX_SHOWN);
    let diagnostics =
        Vec::from_iter(shown.map(|found| diagnostic(found, unit, compiler.sources())));
    let stars = unit.stage.as_ref().and_then(|it| it.puzzle().stars).zip(checked.cost());
    let trace = Some(&checked.failing_steps).filter(|trace| !trace.is_empty());
    Ok(json!({
        "outcome": report.verdict,
        "isUnfilled": unit.is_unfilled() || checked.cost().is_none() && is_blank(&checked),
        "relays": report.relays,
        "coverage": checked.coverage().map(|it| format!("{}: {it}", it.word())),
        "isSampled": checked.coverage().is_some_and(|coverage| !coverage.is_proved()),
        "stars": report.stars,
        "nextStar": stars.and_then(|(stars, cost)| Some(stars.measure.show(stars.next(cost)?))),
        "diagnostics": diagnostics,
        "counterexample": trace.map(CompressedTrace::from_trace).transpose()?,
        "table": table(&checked),
        "nextStage": checked.passes().then(|| following_stage(compiler, unit)).flatten(),
    }))
}

/// Whether nothing is on the board yet, and nothing is wrong with its text.
fn is_blank(Checked { compiled, .. }: &Checked) -> bool {
    compiled.netlist.is_some() && compiled.unit.board().is_some_and(|it| it.pieces().is_empty())
}

/// The truth table of a small stage, beside what the board gives.
fn table(Checked { compiled, .. }: &Checked) -> Option<Value> {
    let stage = compiled.unit.stage.as_ref().filter(|it| !it.is_karnaugh())?;
    let wanted = truth_table(stage)?;
    let fits = compiled.unit.board().is_some_and(|it| it.size().fits_in(stage.limit()));
    let netlist = fits.then(|| compiled.despite_errors().netlist).flatten();
    let compared =
        netlist.and_then(|it| tabulate(Source::Board(&it), Some(Source::Stage(stage))).ok());
    let values = |outputs: &[Option<u8>]| {
        Vec::from_iter(outputs.iter().map(|it| it.map_or("any".to_owned(), |it| it.to_string())))
    };
    let words = |answer: &Answer| {
        answer.as_ref().map_or_else(|fault| fault.name().to_owned(), |it| values(it).join(" "))
    };
    let rows = wanted.rows.iter().map(|row| {
        let line = compared.iter().flat_map(|it| &it.lines).find(|line| line.inputs == row.inputs);
        json!({
            "inputs": row.inputs,
            "wanted": values(&row.outputs),
            "given": line.map(|it| words(&it.given)),
            "isRight": line.map(|it| it.agrees()),
        })
    });
    let names = |way: Direction| {
        Vec::from_iter(stage.ports().iter().filter(|it| it.direction == way).map(|it| &it.name))
    };
    Some(
        json!({ "inputs": names(Direction::Input), "outputs": names(Direction::Output), "rows": Vec::from_iter(rows) }),
    )
}

fn diagnostic(found: &Diagnostic, unit: &Unit, sources: &Sources) -> Value {
    let own = || found.labels.iter().filter(|label| label.span.file == unit.file);
    let place = found.span().map(|span| unit.position(span, sources));
    let notes = found.notes.iter().filter(|note| note.kind != NoteKind::Replay);
    json!({
        "code": found.code.id(),
        "isError": found.is_error(),
        "message": found.message,
        "notes": Vec::from_iter(notes.map(|note| format!("{}{}", note.kind.prefix(), note.text))),
        "file": place.as_ref().filter(|_| own().next().is_none()).map(|it| &it.file),
        "line": own().next().map(|label| sources.location(label.span)).or(place.as_ref().map(|it| it.start)).map(|it| [it.line, it.column]),
        "marks": Vec::from_iter(own().flat_map(|label| marks(label, unit, sources))),
    })
}

/// The pins, cells and links that a label is on.
fn marks(label: &Label, unit: &Unit, sources: &Sources) -> Vec<Value> {
    let Some(drawing) = unit.drawing.as_ref().filter(|it| it.map.picture() != label.span) else {
        return Vec::new();
    };
    let (board, map, source, span) =
        (&drawing.board, &drawing.map, &sources[unit.file], label.span);
    let pins = board.pins().iter().enumerate().filter(|(pin, _)| map.pin(*pin) == Some(span));
    let pins = pins.filter_map(|(_, pin)| pin.face).map(|face| {
        let at = relayc_core::session::Point::from(face.cell).toward(face.side, 1);
        (at.x, at.y, None)
    });
    // A label lies on one line, which is that of a row of cells or the one between two.
    let row = map.cell_at(source, sources.location(span)).map(|it| it.y);
    let rows = row.into_iter().flat_map(|y| y.saturating_sub(1)..(y + 2).min(board.size().height));
    let cells = rows.flat_map(|y| (0..board.size().width).map(move |x| Cell::new(x, y)));
    let within = cells.flat_map(|cell| {
        let is_box = board.piece_at(cell).is_some_and(|it| it.rect().size.area() > 1);
        let is_on = span.contains(map.cell(cell))
            || map.piece(board, cell) == span && (!is_box || Some(cell.y) == row);
        let links = Side::ALL.into_iter().filter(move |&it| {
            board.is_linked(cell.face(it)) && span.contains(map.link(cell.face(it)))
        });
        let sides = is_on.then_some(None).into_iter().chain(links.map(|side| Some(side as u8)));
        sides.map(move |side| (cell.x as i32, cell.y as i32, side))
    });
    pins.chain(within).map(|(x, y, side)| json!({ "x": x, "y": y, "side": side })).collect()
}
