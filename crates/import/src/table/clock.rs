//! Turns the `time` column of nand2tetris into a clock.
//!
//! There, a row at `3+` follows a *tick*, which samples the inputs, and a row at `4` follows a *tock*,
//! which shows what was sampled. So the tock is the rising edge, taken with the inputs of the tick.

use super::Step;

/// Adds a last input to some steps, and the steps that let it rise alone. `is_tick` has a flag for each.
pub(super) fn with_clock(steps: Vec<Step>, is_tick: impl Iterator<Item = bool>) -> Vec<Step> {
    let (mut clocked, mut level) = (Vec::<Step>::new(), false);
    let mut sampled: Option<Step> = None;
    let at = |mut step: Step, level| {
        step.inputs.push(Some(level));
        step
    };
    for (step, is_tick) in steps.into_iter().zip(is_tick) {
        if is_tick {
            level = false;
            sampled.get_or_insert_with(|| Step {
                outputs: vec![None; step.outputs.len()],
                ..step.clone()
            });
        } else if let Some(tick) = sampled.take() {
            level = true;
            let before = at(tick.clone(), false);
            if clocked.last().is_some_and(|last| last.inputs != before.inputs) {
                clocked.push(before);
            }
            if tick.inputs != step.inputs {
                clocked.push(at(tick, true));
            }
        }
        clocked.push(at(step, level));
    }
    clocked
}
