//! What a board does in one step on the plain engine, and how two boards compare in it.

use relayc_sim::{Engine, Fault, Motion};

use crate::Glitch;

/// Takes a step, and returns a glitch for each of the `steady` outputs that changes more than once.
pub(crate) fn run_step(
    board: &mut Engine,
    inputs: &[u8],
    steady: &[usize],
) -> Result<Vec<Glitch>, Fault> {
    if steady.is_empty() {
        return board.step(inputs).map(|_| Vec::new());
    }
    let outputs = board.outputs();
    let watch = |&output: &usize| Glitch { output, before: outputs[output], changes: Vec::new() };
    let mut glitches: Vec<Glitch> = steady.iter().map(watch).collect();
    board.begin_step(inputs);
    while board.tick()? == Motion::Moving {
        let outputs = board.outputs();
        for Glitch { output, before, changes } in &mut glitches {
            if outputs[*output] != changes.last().map_or(*before, |&(_, value)| value) {
                changes.push((board.ticks(), outputs[*output]));
            }
        }
    }
    glitches.retain(|glitch| glitch.changes.len() > 1);
    Ok(glitches)
}

/// What a board does in a step that has no fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    /// The value of each output once the step has settled.
    pub outputs: Vec<u8>,
    /// The steady outputs that changed more than once.
    pub glitches: Vec<Glitch>,
}

/// How two boards compare in one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepComparison {
    /// They have the same outputs, and the same steady outputs glitch.
    Equal,
    /// Both short, or both fail to settle, so later steps have no meaning.
    SameFault,
    /// They respond differently.
    Different([Result<Response, Fault>; 2]),
}

/// Takes a step on two boards that have the same pins. `steady` indexes their outputs.
pub fn compare_step(boards: [&mut Engine; 2], inputs: &[u8], steady: &[usize]) -> StepComparison {
    let responses = boards.map(|board| {
        run_step(board, inputs, steady)
            .map(|glitches| Response { outputs: board.outputs(), glitches })
    });
    let is_short = |fault: &Fault| matches!(fault, Fault::Short { .. });
    let list_glitching = |response: &Response| -> Vec<usize> {
        response.glitches.iter().map(|glitch| glitch.output).collect()
    };
    match &responses {
        [Ok(old), Ok(new)]
            if old.outputs == new.outputs && list_glitching(old) == list_glitching(new) =>
        {
            StepComparison::Equal
        }
        [Err(old), Err(new)] if is_short(old) == is_short(new) => StepComparison::SameFault,
        _ => StepComparison::Different(responses),
    }
}

/// Whether outputs are those that a stage expects. `None` is expected where any value will do.
pub fn is_as_expected(expected: &[Option<u8>], actual: &[u8]) -> bool {
    expected.iter().zip(actual).all(|(want, &got)| want.is_none_or(|it| it == got))
}
