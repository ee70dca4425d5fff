//! Reads the TOML of a stage file. Each key is read whether or not the others were sound, and a
//! check is skipped only if it rests on something that was not.

mod document;
mod item;
mod manifest;
mod memories;
mod panel;
mod pattern;
mod pins;
mod puzzle;
mod reset;
mod rewrite;
mod runs;
mod sequence;
mod text;
mod vectors;
mod weights;
mod world;

use std::ops::Range;

use relayc_board::{Direction, MAX_SIDE, Size};
use relayc_diagnostic::{Diagnostic, FileId};
use relayc_formula::report::{ErrorReport, OrReported};
use relayc_formula::{Embedded, Equation, Pins};

use self::document::{check_format, parse_toml, read_id};
use self::item::{Item, Record};
pub use self::rewrite::with_keys;
use self::text::{one_line, tidy_lines};
use crate::panel::Panel;
use crate::puzzle::Restriction;
use crate::schematic::Schematic;
use crate::{Logic, Stage};

/// The size limit of a stage that sets none.
const LARGEST: Size = Size::new(MAX_SIDE, MAX_SIDE);

/// The top-level keys of a stage file.
pub const STAGE_KEYS: [&str; 32] = [
    "inputs",
    "outputs",
    "behaviour",
    "vectors",
    "steps",
    "title",
    "task",
    "lesson",
    "limit",
    "par",
    "best_known",
    "weights",
    "memories",
    "runs",
    "steady",
    "reset",
    "allow_sampled",
    "starter",
    "reference",
    "palette",
    "changes",
    "wiring",
    "pieces",
    "karnaugh",
    "hidden",
    "revisits",
    "world",
    "stars",
    "hints",
    "panel",
    "id",
    "format",
];

/// The task of a stage that states none.
const DEFAULT_TASK: &str = "Give the outputs that the stage's behaviour describes.";

impl Stage {
    /// Reads a stage file, or else reports every independent mistake in it.
    pub fn parse(file: FileId, text: &str) -> Result<Self, Vec<Diagnostic>> {
        let mut report = ErrorReport::default();
        let stage = read(file, text, &mut report);
        report.finish(stage)
    }

    /// Makes a stage whose one output is an expression, with an input of one bit for each name in
    /// it. A leading `Y =` names the output, and `Y(b, a) =` lists the inputs too.
    pub fn of_formula(file: FileId, text: &str) -> Result<Self, Vec<Diagnostic>> {
        let mut report = ErrorReport::default();
        let stage = read_formula(file, text, &mut report);
        report.finish(stage)
    }
}

/// Reads every key of a stage file.
fn read(file: FileId, text: &str, report: &mut ErrorReport) -> OrReported<Stage> {
    let document = parse_toml(file, text, report)?;
    let root = Item::root(file, &document);
    check_format(root, report)?;
    let stage = root.record(&STAGE_KEYS, report)?;

    let mut prose = |key| stage.optional(key, |item| item.string(report));
    let (title, task, lesson) = (prose("title"), prose("task"), prose("lesson"));
    let id = stage.optional("id", |id| read_id(id, report));
    let limit = stage.optional("limit", |limit| read_limit(limit, report));
    let [par, best_known] = ["par", "best_known"]
        .map(|key| stage.optional(key, |area| area.integer(1..=MAX_SIDE * MAX_SIDE, report)));
    let puzzle = puzzle::read(&stage, report);
    let restriction = puzzle::read_restriction(&stage, report);
    let is_hidden = stage.optional("hidden", |it| it.flag(report));
    let allows_sampled = stage.optional("allow_sampled", |item| item.flag(report));
    let revisits = stage.optional("revisits", |id| read_id(id, report));
    let line_of =
        |key| Some(text[..stage.get(key).ok()??.span.range().start].matches('\n').count() + 1);

    let pins = pins::read(&stage, report);
    let behaviour = read_behaviour(&stage, text, pins.as_ref().map_err(|&why| why), report);
    let pins = pins?;
    let panel = stage.optional("panel", |table| panel::read(table, text, &pins, report));
    let world = stage.optional("world", |table| world::read(table, text, &pins, report));
    let weights = stage.get("weights").and_then(|table| weights::read(table, &pins, report));
    let memories = stage.get("memories").and_then(|table| memories::read(table, &pins, report));
    let known = memories.as_deref().map_err(|&why| why);
    let scripts = runs::read(stage.get("runs")?, &pins, known, report)?;
    let steady = stage.each("steady", report, |name, report| read_steady(name, &pins, report));
    let (mut logic, schematic, mut behaviour) = behaviour?;
    logic.steady = steady?.into_iter().flatten().collect();
    let outputs = &pins.ports()[pins.fields().len()..];
    let rule = |&it: &usize| format!("`{}` changes at most once in a step", outputs[it].name);
    behaviour.extend(logic.steady.iter().map(rule));
    let runs = runs::play(scripts, &logic, &pins, known?, report)?;

    let (world, restriction) = (world?, restriction?);
    if let Some(item) =
        stage.get("karnaugh")?.filter(|_| restriction == Some(Restriction::Karnaugh))
    {
        let is_single = pins.ports().iter().all(|port| port.width.lanes() == 1);
        if !is_single
            || outputs.len() != 1
            || !(2..=6).contains(&logic.input_lanes())
            || logic.has_state()
            || world.is_some()
        {
            return Err(item.wrong(
                "a stage with 2 to 6 bits of input, one bit of output, and no memory",
                report,
            ));
        }
    }
    // A world is shown on the panel, so it needs one.
    let bare = || (Panel { rows: Vec::new(), status: Vec::new(), secret: None }, Vec::new());
    let (panel, looks) = panel?.or(world.as_ref().map(|_| bare())).unzip();
    Ok(Stage {
        id: id?,
        groups: pins.groups(),
        title: title?.map(one_line),
        task: one_line(task?.unwrap_or(DEFAULT_TASK)),
        lesson: tidy_lines(lesson?.unwrap_or_default()).join("\n"),
        ports: pins.ports(),
        limit: limit?.unwrap_or(LARGEST),
        par: par?,
        best_known: best_known?,
        behaviour,
        logic,
        schematic,
        weights: weights?,
        memories: memories?,
        runs,
        puzzle: puzzle?,
        restriction,
        board_lines: ["starter", "reference"].map(|key| line_of(key).unwrap_or(0)),
        is_hidden: is_hidden? == Some(true),
        allows_sampled: allows_sampled? == Some(true),
        revisits: revisits?,
        panel,
        looks: looks.unwrap_or_default(),
        world,
        reads_plus_as_or: false,
        adds_in_identity: false,
    })
}

/// Reads a text that is one expression, as a stage that asks for its value.
fn read_formula(file: FileId, text: &str, report: &mut ErrorReport) -> OrReported<Stage> {
    let source = Embedded::verbatim(file, text, 0);
    let Equation { design, pins, reads_plus_as_or, adds_in_identity } =
        Equation::read(&source, report)?;
    Ok(Stage {
        id: None,
        groups: Vec::new(),
        title: None,
        task: DEFAULT_TASK.to_owned(),
        lesson: String::new(),
        ports: pins.ports(),
        limit: LARGEST,
        par: None,
        best_known: None,
        behaviour: tidy_lines(text),
        schematic: design.schematic(&pins),
        logic: Logic::compile(design, None, report)?,
        weights: vec![Vec::new(); pins.fields().len()],
        memories: Vec::new(),
        runs: Vec::new(),
        puzzle: Default::default(),
        restriction: None,
        board_lines: [0; 2],
        is_hidden: false,
        allows_sampled: false,
        revisits: None,
        panel: None,
        looks: Vec::new(),
        world: None,
        reads_plus_as_or,
        adds_in_identity,
    })
}

/// Reads the name of an output that must not glitch, and gives the places of its pins among the outputs.
fn read_steady(item: Item, pins: &Pins, report: &mut ErrorReport) -> OrReported<Range<usize>> {
    Ok(pins.require(Direction::Output, item.string(report)?, item.span, report)?.ports.clone())
}

/// Reads a size such as `"16x16"`.
fn read_limit(item: Item, report: &mut ErrorReport) -> OrReported<Size> {
    let expected = format!("a size such as \"16x16\", with sides from 1 to {MAX_SIDE}");
    item.string(report)?.parse().map_err(|_| item.wrong(&expected, report))
}

/// Reads `behaviour`, `vectors` or `steps`. Returns it in three forms: to run, to build, and to show.
fn read_behaviour(
    stage: &Record,
    text: &str,
    pins: OrReported<&Pins>,
    report: &mut ErrorReport,
) -> OrReported<(Logic, Schematic, Vec<String>)> {
    let example = r#""out = not a""#;
    let reset = stage.get("reset")?;
    if let Some(item) = reset
        && (stage.get("world")?.is_some() || stage.get("steps")?.is_some())
    {
        return reset::reject_reset(item, report);
    }
    if stage.get("world")?.is_some() {
        for other in ["behaviour", "vectors", "steps"] {
            stage.either(["world", other], example, report)?;
        }
        return world::open_behaviour(pins?, report);
    }
    if stage.get("steps")?.is_some() {
        stage.either(["steps", "vectors"], example, report)?;
        return sequence::read(
            stage.either(["steps", "behaviour"], example, report)?,
            pins?,
            report,
        );
    }
    let item = stage.either(["behaviour", "vectors"], example, report)?;
    let (design, mut lines) = if item.key == "vectors" {
        vectors::read(item, pins?, report)?
    } else {
        let source = item.source(text, report)?;
        (relayc_formula::behaviour(&source, pins, report)?, tidy_lines(source.text()))
    };
    let schematic = design.schematic(pins?);
    let reset = reset.map(|item| reset::read_reset(item, pins?, &design, report)).transpose()?;
    let (reset, reset_description) = reset.unzip();
    let logic = Logic::compile(design, reset, report)?;

    let inputs = pins?.ports().into_iter().zip(logic.inputs());
    lines.extend(inputs.filter_map(|(clock, &field)| {
        let edges = runs::edges_in_words(&logic, field)?;
        Some(format!(
            "# {} is 0 in the first step, and nothing else changes as it {edges}.",
            clock.name
        ))
    }));
    lines.extend(reset_description);
    Ok((logic, schematic, lines))
}
