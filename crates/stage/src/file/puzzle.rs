//! Reads the keys that make a stage a puzzle: its boards, its kind, its stars and its hints.

use relayc_board::{MAX_SIDE, Port};
use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::{listed, quoted};
use relayc_formula::report::{ErrorReport, OrReported, all};

use super::item::{Item, Record};
use super::text::one_line;
use crate::codes;
use crate::puzzle::{Measure, PaletteEntry, Puzzle, Restriction, Stars, Task};

/// The area of the largest board, which bounds every count here.
const MAX_CELLS: u32 = MAX_SIDE * MAX_SIDE;

/// Reads all of these keys, any of which may be left out.
pub(super) fn read(stage: &Record, report: &mut ErrorReport) -> OrReported<Puzzle> {
    let mut path = |key| stage.optional(key, |item| item.string(report).map(str::to_owned));
    let (starter, reference) = (path("starter"), path("reference"));
    let task = read_task(stage, report);
    let stars = stage.optional("stars", |stars| read_stars(stars, report));
    let hints = stage.each("hints", report, |hint, report| hint.string(report).map(one_line));
    Ok(Puzzle {
        starter: starter?,
        reference: reference?,
        task: task?,
        stars: stars?,
        hints: hints?,
    })
}

/// Reads the kind of puzzle: `palette` makes a fill-in, and `changes` a repair. Both need a
/// starter.
fn read_task(stage: &Record, report: &mut ErrorReport) -> OrReported<Task> {
    if stage.get("palette")?.or(stage.get("changes")?).is_none() {
        return Ok(Task::Draw);
    }
    let starter = stage.require("starter", "\"starters/first.rg\"", report);
    let item = stage.either(["palette", "changes"], "", report)?;
    let task = match item.key {
        "changes" => Task::Repair(item.integer(1..=MAX_CELLS, report)?),
        _ => Task::Fill(read_palette(item, report)?),
    };
    starter.and(Ok(task))
}

/// Reads `wiring`, `pieces` or `karnaugh`. A puzzle is of one kind only.
pub(super) fn read_restriction(
    stage: &Record,
    report: &mut ErrorReport,
) -> OrReported<Option<Restriction>> {
    let mut given = Vec::new();
    for key in ["palette", "changes", "wiring", "pieces", "karnaugh"] {
        let Some(item) = stage.get(key)? else { continue };
        if !matches!(key, "wiring" | "karnaugh") || item.flag(report)? {
            given.push(item);
        }
    }
    let Some(&last) = given.last().filter(|it| !matches!(it.key, "palette" | "changes")) else {
        return Ok(None);
    };
    if given.len() > 1 {
        stage.either([given[0].key, last.key], "", report)?;
    }
    if last.key == "karnaugh" {
        return Ok(Some(Restriction::Karnaugh));
    }
    stage.require("starter", "\"starters/first.rg\"", report)?;
    Ok(Some(if last.key == "wiring" {
        Restriction::Wiring
    } else {
        Restriction::Pieces(read_palette(last, report)?)
    }))
}

/// Reads some pieces, with how many there are of each.
fn read_palette(item: Item, report: &mut ErrorReport) -> OrReported<Vec<PaletteEntry>> {
    match all(item.entries(report)?.into_iter().map(|it| read_palette_entry(it, report)))? {
        palette if palette.is_empty() => {
            Err(item.wrong(r#"some pieces, as in `{ "&" = 2 }`"#, report))
        }
        palette => Ok(palette),
    }
}

/// Reads one entry of a palette, such as `"&" = 2`.
fn read_palette_entry(item: Item, report: &mut ErrorReport) -> OrReported<PaletteEntry> {
    let name = item.key;
    let is_label = Port::is_name(name) && name.starts_with(|it: char| it.is_ascii_uppercase());
    if !is_label && !PaletteEntry::MARKS.contains(&name) {
        let error = Diagnostic::new(codes::BAD_VALUE, format!("{} is not a piece", quoted(name)))
            .label(item.key_span, "in the palette")
            .help(format!(
                "a palette holds {}, and the labels of parts",
                listed(PaletteEntry::MARKS)
            ));
        return report.fail(error);
    }
    Ok(PaletteEntry {
        name: name.to_owned(),
        count: item.integer(1..=MAX_CELLS, report)?,
        span: item.key_span,
    })
}

/// Reads the costs that earn two and three stars.
fn read_stars(item: Item, report: &mut ErrorReport) -> OrReported<Stars> {
    let keys = ["area", "relays"];
    let list = item.record(&keys, report)?.either(keys, "[12, 9]", report)?;
    let measure = if list.key == keys[0] { Measure::Area } else { Measure::Relays };
    match all(list.list(report)?.into_iter().map(|most| most.integer(0..=MAX_CELLS, report)))?[..] {
        [two, three] if three < two => {
            Ok(Stars { measure, for_two: two.into(), for_three: three.into() })
        }
        _ => {
            Err(list
                .wrong("the most for two stars and then less for three, as in `[12, 9]`", report))
        }
    }
}
