//! Reads the table `world`. Its formulas take the world's state for their inputs.

use relayc_board::{Direction, Signal};
use relayc_diagnostic::Diagnostic;
use relayc_formula::report::{ErrorReport, OrReported, all};
use relayc_formula::{Expression, Pins};
use relayc_logic::Lit;

use super::item::{Item, Record, numbers_for};
use super::panel::{read_colour, short_list};
use super::vectors::blank_design;
use crate::panel::{Colour, PinFormula};
use crate::schematic::Schematic;
use crate::transition::Transition;
use crate::world::{SpriteRule, State, World};
use crate::{Logic, Vector, codes};

/// The keys of a world.
const KEYS: [&str; 9] =
    ["state", "starts", "senses", "moves", "crashes", "goal", "turns", "ground", "sprites"];

/// The most turns from one start.
const MAX_TURNS: u32 = 1000;

/// The most characters in a row of the ground.
const MAX_COLUMNS: usize = 32;

/// The input that needs no sense, and is pulsed in each turn.
const CLOCK: &str = "clk";

/// The names that a world's formulas may read.
struct Scopes<'a> {
    /// The text of the whole file.
    text: &'a str,
    state: Pins,
    with_outputs: Pins,
}

/// Reads a world. `text` is the whole file.
pub(super) fn read(
    item: Item,
    text: &str,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<World> {
    let world = item.record(&KEYS, report)?;
    let declared = super::pins::read_list(
        world.require("state", r#"["floor[2]"]"#, report)?,
        Direction::Input,
        Vector::LANES,
        report,
    )?;
    let outputs =
        Vec::from_iter(pins.of(Direction::Output).map(|pin| (pin.signal.clone(), pin.span)));
    let both = [&declared[..], &outputs].concat();
    super::pins::require_distinct(&both, report)?;
    let scopes = Scopes { text, state: Pins::new(declared.clone()), with_outputs: Pins::new(both) };
    let state = Vec::from_iter(declared.into_iter().map(|it| it.0));
    let names = Vec::from_iter(state.iter().map(|it| &*it.name));

    let starts = world.require("starts", "[{ floor = 0 }]", report).and_then(|list| {
        match all(short_list(list, report)?
            .into_iter()
            .map(|it| read_start(&it.record(&names, report)?, &state, report)))?
        {
            starts if starts.is_empty() => Err(list.wrong("at least one start", report)),
            starts => Ok(starts),
        }
    });
    let senses = world.require("senses", r#"{ top = "floor == 3" }"#, report).and_then(|table| {
        let senses = table.record(&Vec::from_iter(pins.names(Direction::Input)), report)?;
        all(pins.of(Direction::Input).map(|pin| {
            let Signal { name, bits, .. } = &pin.signal;
            if name == CLOCK && senses.get(name)?.is_none() {
                return Ok((pin.signal.clone(), None));
            }
            let value = senses.require(name, r#""floor == 3""#, report)?;
            Ok((pin.signal.clone(), Some(scopes.formula(value, &scopes.state, *bits, report)?)))
        }))
    });
    let moves =
        world.require("moves", r#"{ floor = "min(floor + up, 3)" }"#, report).and_then(|table| {
            let moves = table.record(&names, report)?;
            all(state.iter().map(|it| {
                moves.optional(&it.name, |next| {
                    scopes.formula(next, &scopes.with_outputs, it.bits, report)
                })
            }))
        });
    let crashes = each(&world, "crashes", report, |crash, report| {
        let crash = crash.record(&["when", "text"], report)?;
        let when = scopes.formula(
            crash.require("when", r#""up and down""#, report)?,
            &scopes.with_outputs,
            1,
            report,
        );
        Ok((when?, crash.text("text", r#""The motor burns out.""#, report)?))
    });
    let goal = world
        .require("goal", r#""floor == 3""#, report)
        .and_then(|it| Ok((scopes.formula(it, &scopes.state, 1, report)?, it)));
    let turns =
        world.require("turns", "20", report).and_then(|it| it.integer(1..=MAX_TURNS, report));
    let ground = each(&world, "ground", report, |row, report| match row.string(report)? {
        text if text.chars().count() > MAX_COLUMNS => {
            Err(row.wrong(&format!("rows of {MAX_COLUMNS} characters at most"), report))
        }
        text => Ok(text.replace(char::is_control, " ")),
    });
    let sprites = each(&world, "sprites", report, |it, report| scopes.sprite(it, report));

    let (goal, goal_item) = goal?;
    let world = World {
        starts: starts?,
        senses: senses?,
        outputs: outputs.into_iter().map(|it| it.0).collect(),
        moves: moves?,
        crashes: crashes?,
        goal,
        turns: turns? as usize,
        ground: ground?,
        sprites: sprites?,
        state,
    };
    if world.starts.iter().all(|start| world.is_goal(start)) {
        let error = Diagnostic::new(
            codes::CHECKS_NOTHING,
            "every start meets the goal, so any board would pass",
        );
        return report.fail(error.label(goal_item.span, "this holds already"));
    }
    Ok(world)
}

/// The behaviour of a stage with a world, which itself asks nothing: to run, to build, and to show.
pub(super) fn open_behaviour(
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<(Logic, Schematic, Vec<String>)> {
    let design = blank_design(pins);
    let lanes = design.outputs.iter().flat_map(|it| &it.lanes).map(|_| [Lit::ZERO; 2]).collect();
    let transition =
        Transition { allowed: Lit::ONE, stored: Vec::new(), lanes, matters: Vec::new() };
    let (schematic, line) =
        (design.schematic(pins), "# Any board passes that brings its world to the goal.");
    Ok((Logic::of_transition(design, transition, report)?, schematic, vec![line.to_owned()]))
}

/// Reads every element of a short list that may be left out.
fn each<'a, T>(
    world: &Record<'a>,
    key: &str,
    report: &mut ErrorReport,
    read: impl Fn(Item<'a>, &mut ErrorReport) -> OrReported<T>,
) -> OrReported<Vec<T>> {
    world.optional(key, |list| short_list(list, report))?;
    world.each(key, report, read)
}

/// Reads a start, in which a number that is left out is 0.
fn read_start(start: &Record, state: &[Signal], report: &mut ErrorReport) -> OrReported<State> {
    all(state.iter().map(|Signal { name, bits, .. }| {
        let value = start.optional(name, |it| {
            it.as_bits(*bits).ok_or_else(|| it.wrong(&numbers_for(*bits), report))
        });
        Ok(value?.unwrap_or(0))
    }))
}

impl Scopes<'_> {
    /// Compiles a formula whose value must fit in `bits` bits.
    fn formula(
        &self,
        item: Item,
        names: &Pins,
        bits: usize,
        report: &mut ErrorReport,
    ) -> OrReported<PinFormula> {
        let source = item.source(self.text, report)?;
        Expression::parse(&source, report)?.compile(names, bits, None, report).map(PinFormula)
    }

    fn sprite(&self, item: Item, report: &mut ErrorReport) -> OrReported<SpriteRule> {
        let sprite = item.record(&["mark", "colour", "x", "y", "when"], report)?;
        let text = sprite.require("mark", r#""R""#, report)?;
        let mark = text.string(report)?.parse().ok().filter(|it: &char| !it.is_control());
        let mark = mark.ok_or_else(|| text.wrong("one character", report))?;
        let colour =
            sprite.optional("colour", |it| read_colour(it, report))?.unwrap_or(Colour::Blue);
        let [x, y] = ["x", "y"].map(|key| {
            self.formula(
                sprite.require(key, r#""0""#, report)?,
                &self.state,
                PinFormula::BITS,
                report,
            )
        });
        let when = sprite.optional("when", |it| self.formula(it, &self.state, 1, report))?;
        Ok(SpriteRule {
            mark,
            colour,
            formulas: [x?, y?, when.unwrap_or_else(|| PinFormula::constant(true))],
        })
    }
}
