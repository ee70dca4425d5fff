//! Draws `weights`, `runs` and `memories`, which steer sampling and do not change which boards are right.

use relayc_grade::Rng;

use super::tables::generate_steps;
use crate::print::{format_changes, join};
use crate::specification::BUS_WIDTH;
use crate::{Behaviour, Definition, Specification, Statement, Variable};

pub(super) fn generate_sampling_keys(rng: &mut Rng, specification: &Specification) -> String {
    let (behaviour, mut lines) = (&specification.behaviour, Vec::new());
    for input in behaviour.inputs.iter().filter(|input| is_single_port(input)) {
        if rng.chance(32) {
            let weights = match rng.below(16) {
                0 => "1 = 1",
                1..8 => "0 = 9, 1 = 1, any = 1",
                _ => "0-1 = 3, any = 1",
            };
            lines.push(format!("weights.{} = {{ {weights} }}\n", input.name));
        }
    }
    if matches!(specification.definition, Definition::Formulas) && rng.chance(100) {
        let mut runs = Vec::new();
        let mut previous_inputs = 0;
        let steps = join(generate_steps(rng, behaviour, 8).iter().map(|row| {
            let cells = format_changes(rng, &behaviour.inputs, previous_inputs, row.inputs.value);
            previous_inputs = row.inputs.value;
            format!("{{ {} }}", join(cells))
        }));
        runs.extend(
            (!steps.is_empty()).then(|| format!("{{ name = \"walk\", steps = [{steps}] }}")),
        );
        if let Some(data) = find_cycle_input(behaviour) {
            let name = &data.name;
            runs.push(format!("{{ pulses = [{{ {name} = 1 }}, {{ {name} = 0 }}] }}"));
            if let Some(memory) = generate_memory(rng, behaviour, data) {
                lines.push(format!("memories.tape = {{ {memory} }}\n"));
                runs.push(format!("{{ cycles = {}, load.tape = [1, 0] }}", 1 + rng.below(8)));
            }
        }
        lines.push(format!("runs = [{}]\n", join(runs)));
    }
    lines.concat()
}

fn is_single_port(pin: &Variable) -> bool {
    [1, BUS_WIDTH].contains(&pin.width)
}

/// Returns an input that a run can set in each cycle, if there is one clock and no `allow`.
fn find_cycle_input(behaviour: &Behaviour) -> Option<&Variable> {
    let clock_count = behaviour.inputs.iter().filter(|input| behaviour.is_clock(input)).count();
    let has_rule =
        behaviour.statements.iter().any(|statement| matches!(statement, Statement::Allow(_)));
    let data =
        behaviour.inputs.iter().find(|input| is_single_port(input) && !behaviour.is_clock(input));
    data.filter(|_| clock_count == 1 && !has_rule)
}

/// Returns the keys of a memory that feeds `data`, if some output can always be its address.
fn generate_memory(rng: &mut Rng, behaviour: &Behaviour, data: &Variable) -> Option<String> {
    let has_dont_care = behaviour.reset.is_some()
        || behaviour.statements.iter().any(|statement| {
            matches!(statement, Statement::Output { care_condition: Some(_), .. })
        });
    let address =
        behaviour.outputs.iter().find(|output| is_single_port(output) && !has_dont_care)?;
    let name = &address.name;
    let mut keys =
        format!("address = \"{name}\", feeds = \"{}\", fill = {}", data.name, rng.below(2));
    if address.width == 1 && data.width == 1 && rng.chance(128) {
        keys += &format!(", write = {{ data = \"{name}\", enable = \"{name}\" }}");
    }
    Some(keys)
}
