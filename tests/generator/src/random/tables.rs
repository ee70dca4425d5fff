//! Draws `vectors` and `steps` that some formulas satisfy.

use relayc_grade::Rng;

use crate::expression::{Values, get_mask};
use crate::specification::{BUS_WIDTH, pack_lanes, unpack_lanes};
use crate::{Behaviour, Pattern, Row};

/// Draws rows with don't-cares for `behaviour`, which has no state. They may overlap.
pub(super) fn generate_vectors(rng: &mut Rng, behaviour: &Behaviour) -> Vec<Row> {
    let (lane_count, state) = (behaviour.count_input_lanes(), behaviour.get_initial_state());
    let mut rows: Vec<Row> = Vec::new();
    for _ in 0..2 + rng.below(10) {
        let care_mask = (0..lane_count).map(|lane| u32::from(rng.chance(205)) << lane).sum();
        let inputs = Pattern { value: rng.below(1 << lane_count) & care_mask, care_mask };
        if rows.iter().any(|row| row.inputs == inputs) {
            continue;
        }
        let outputs = (0..1 << lane_count)
            .filter(|&vector| inputs.matches(vector))
            .filter_map(|vector| Some(behaviour.take_step(&state, vector)?.1))
            .reduce(|common, outputs| Pattern {
                care_mask: common.care_mask & outputs.care_mask & !(common.value ^ outputs.value),
                ..common
            });
        rows.extend(
            outputs.map(|outputs| Row { inputs, outputs: add_dont_cares(rng, behaviour, outputs) }),
        );
    }
    rows
}

/// Draws up to `step_count` steps that `behaviour` allows, from power-on.
pub(super) fn generate_steps(rng: &mut Rng, behaviour: &Behaviour, step_count: usize) -> Vec<Row> {
    let (lane_count, mut state) = (behaviour.count_input_lanes(), behaviour.get_initial_state());
    let (mut rows, mut previous_inputs) = (Vec::new(), 0);
    for _ in 0..step_count * 8 {
        let changes =
            if rng.chance(160) { 1 << rng.below(lane_count) } else { rng.below(1 << lane_count) };
        let value = previous_inputs ^ changes;
        if let Some((next_state, outputs)) = behaviour.take_step(&state, value) {
            let inputs = Pattern { value, care_mask: get_mask(lane_count) };
            rows.push(Row { inputs, outputs: add_dont_cares(rng, behaviour, outputs) });
            (state, previous_inputs) = (next_state, value);
        }
    }
    rows.truncate(step_count);
    rows
}

/// Makes a few more output lanes don't-cares. A bus is a don't-care in all its lanes or in none.
fn add_dont_cares(rng: &mut Rng, behaviour: &Behaviour, outputs: Pattern) -> Pattern {
    let mut care_masks = unpack_lanes(&behaviour.outputs, outputs.care_mask, Values::default());
    for output in &behaviour.outputs {
        let care_mask = &mut care_masks[output.slot];
        if rng.chance(50) {
            *care_mask &= rng.byte();
        }
        if output.width == BUS_WIDTH && *care_mask != u8::MAX {
            *care_mask = 0;
        }
    }
    Pattern { care_mask: pack_lanes(&behaviour.outputs, &care_masks), ..outputs }
}
