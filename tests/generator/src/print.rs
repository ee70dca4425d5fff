//! Prints syntax trees as formulas and as TOML.

use std::fmt::{self, Display, Formatter};

use relayc_grade::Rng;

use crate::expression::{Values, get_mask};
use crate::specification::{BUS_WIDTH, pack_lanes, unpack_lanes};
use crate::{
    ClockEdge, Definition, Expression, Pattern, Register, Row, Specification, Statement, Variable,
    World,
};

/// Prints a declaration, such as `tap[k < 2][3]`.
impl Display for Variable {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)?;
        if let Some(length) = self.length {
            write!(formatter, "[k < {length}]")?;
        }
        if self.width > 1 { write!(formatter, "[{}]", self.width) } else { Ok(()) }
    }
}

impl Display for ClockEdge {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let direction = if self.is_rising { "rising" } else { "falling" };
        write!(formatter, "on {direction} {}", self.clock.name)
    }
}

fn format_when(condition: Option<&Expression>) -> String {
    condition.map_or(String::new(), |condition| format!(" when {condition}"))
}

impl Register {
    /// Returns the clauses that say when it loads, such as `on rising clk when en`.
    pub fn format_trigger(&self) -> String {
        format!("{}{}", self.edge, format_when(self.enable.as_ref()))
    }
}

impl Display for Statement {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Const { name, value } => write!(formatter, "const {name} = {value}"),
            Self::Let { target, value } => write!(formatter, "let {target} = {value}"),
            Self::Latch { target, value, gate } => {
                write!(formatter, "latch {target} = {value} while {gate}")
            }
            Self::Register(register @ Register { target, next, .. }) => {
                write!(formatter, "register {target} = {next}\n    {}", register.format_trigger())
            }
            Self::Output { targets, value, care_condition } => {
                let names = join(targets.iter().map(|target| target.name.clone()));
                let names = if targets.len() > 1 { format!("{{{names}}}") } else { names };
                write!(formatter, "{names} = {value}{}", format_when(care_condition.as_ref()))
            }
            Self::Allow(rule) => write!(formatter, "allow {rule}"),
        }
    }
}

pub(crate) fn join(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

fn format_pins(pins: &[Variable]) -> String {
    format!("[{}]", join(pins.iter().map(|pin| format!("\"{pin}\""))))
}

/// Prints `pin = value` for each of `pins`. A pin that is wholly a don't-care is left out if `is_optional`.
pub(crate) fn format_cells(
    rng: &mut Rng,
    pins: &[Variable],
    pattern: Pattern,
    is_optional: bool,
) -> Vec<String> {
    let [values, care_masks] = [pattern.value, pattern.care_mask]
        .map(|lanes| unpack_lanes(pins, lanes, Values::default()));
    let format_cell = |pin: &Variable| {
        let (value, care_mask) = (values[pin.slot], care_masks[pin.slot]);
        let text = if care_mask == 0 {
            (!is_optional).then(|| format!("\"{}\"", rng.pick(&["x", "-", "any"])))?
        } else if u32::from(care_mask) != get_mask(pin.width) {
            let format_bit = |bit: u32| match (care_mask >> bit & 1, value >> bit & 1) {
                (0, _) => 'x',
                (_, 0) => '0',
                _ => '1',
            };
            format!("\"{}\"", String::from_iter((0..pin.width).rev().map(format_bit)))
        } else if pin.width == BUS_WIDTH && rng.chance(128) {
            value.cast_signed().to_string()
        } else {
            value.to_string()
        };
        Some(format!("{} = {text}", pin.name))
    };
    pins.iter().filter_map(format_cell).collect()
}

/// Prints the inputs of a step that differ from `previous_inputs`.
pub(crate) fn format_changes(
    rng: &mut Rng,
    pins: &[Variable],
    previous_inputs: u32,
    inputs: u32,
) -> Vec<String> {
    let changes = unpack_lanes(pins, previous_inputs ^ inputs, Values::default());
    let care_masks = changes.map(|change| if change == 0 { 0 } else { u8::MAX });
    let care_mask = pack_lanes(pins, &care_masks);
    format_cells(rng, pins, Pattern { value: inputs, care_mask }, true)
}

impl Specification {
    /// Prints one top-level key to a line or more. `rng` chooses among equivalent spellings.
    pub(crate) fn format_toml(&self, rng: &mut Rng) -> String {
        let behaviour = &self.behaviour;
        let mut lines = vec![
            format!("inputs = {}", format_pins(&behaviour.inputs)),
            format!("outputs = {}", format_pins(&behaviour.outputs)),
        ];
        if !self.steady_outputs.is_empty() {
            let names = Vec::from_iter(self.steady_outputs.iter().map(|output| &output.name));
            lines.push(format!("steady = {names:?}"));
        }
        if let Some(reset) = &behaviour.reset {
            let prefix = if reset.is_active_low { "not " } else { "" };
            lines.push(format!("reset = \"{prefix}{}\"", reset.input.name));
        }
        if self.allows_sampled {
            lines.push("allow_sampled = true".to_owned());
        }
        lines.push(match &self.definition {
            Definition::Formulas => {
                let mut statements =
                    Vec::from_iter(behaviour.statements.iter().map(Statement::to_string));
                rng.shuffle(&mut statements);
                format!("behaviour = \"\"\"\n{}\n\"\"\"", statements.join("\n"))
            }
            Definition::Vectors(rows) => format!("vectors = [\n{}]", self.format_rows(rng, rows)),
            Definition::Steps(rows) => format!("steps = [\n{}]", self.format_rows(rng, rows)),
            Definition::World(world) => format_world(world),
        });
        lines.join("\n") + "\n"
    }

    fn format_rows(&self, rng: &mut Rng, rows: &[Row]) -> String {
        let (inputs, outputs) = (&self.behaviour.inputs, &self.behaviour.outputs);
        let (mut text, mut previous_inputs) = (String::new(), 0);
        for row in rows {
            let mut cells = match self.definition {
                Definition::Steps(_) => {
                    format_changes(rng, inputs, previous_inputs, row.inputs.value)
                }
                _ => format_cells(rng, inputs, row.inputs, false),
            };
            let omits_dont_cares = rng.chance(128);
            cells.extend(format_cells(rng, outputs, row.outputs, omits_dont_cares));
            text += &format!("  {{ {} }},\n", join(cells));
            previous_inputs = row.inputs.value;
        }
        text
    }
}

fn format_world(world: &World) -> String {
    let format_table = |entries: &[(Variable, Expression)]| {
        join(entries.iter().map(|(target, value)| format!("{} = \"{value}\"", target.name)))
    };
    let format_start = |start: &Values| {
        let nonzero_numbers = world.state.iter().filter(|number| start[number.slot] != 0);
        let cells =
            nonzero_numbers.map(|number| format!("{} = {}", number.name, start[number.slot]));
        format!("{{ {} }}", join(cells))
    };
    let format_crash = |crash| format!("{{ when = \"{crash}\", text = \"It crashes.\" }}");
    [
        format!("state = {}", format_pins(&world.state)),
        format!("starts = [{}]", join(world.starts.iter().map(format_start))),
        format!("senses = {{ {} }}", format_table(&world.senses)),
        format!("moves = {{ {} }}", format_table(&world.moves)),
        format!("crashes = [{}]", join(world.crashes.iter().map(format_crash))),
        format!("goal = \"{}\"", world.goal),
        format!("turns = {}", world.turn_limit),
        "ground = [\"...#\"]".to_owned(),
        format!("sprites = [{{ mark = \"C\", x = \"{}\", y = \"0\" }}]", world.state[0].name),
    ]
    .map(|line| format!("world.{line}"))
    .join("\n")
}
