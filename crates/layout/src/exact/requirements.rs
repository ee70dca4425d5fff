//! Finds what every board for a stage must have, by random simulation of the stage. Each
//! requirement is shown by a run; one that the seeded runs miss only makes a search longer.

use relayc_board::{Direction, Width};
use relayc_grade::Rng;
use relayc_stage::{Logic, Model, Stage};

/// How many random runs are tried.
const RUNS: usize = 4000;
/// The most steps in a run.
const LONGEST_RUN: u32 = 6;

/// The connections that every passing board has, which prune the search.
pub(super) struct Requirements {
    /// For each port, whether its pin has to reach something.
    pub linked: Vec<bool>,
    /// For each port, the ports that it has to affect, a bit for each.
    pub affects: Vec<u64>,
    /// Whether the lanes of some bus have to be taken apart.
    pub has_split: bool,
}

impl Requirements {
    /// Finds a stage's requirements, by changing one input at a time in random runs.
    pub(super) fn of(stage: &Stage) -> Self {
        let (logic, mut rng) = (stage.logic(), Rng::new(0));
        let (inputs, outputs): (Vec<_>, Vec<_>) =
            stage.ports().iter().partition(|it| it.direction == Direction::Input);
        let count = stage.ports().len();
        let mut requirements =
            Self { linked: vec![false; count], affects: vec![0; count], has_split: false };
        // With no split, a bus output is always 0, or always what one bus input is.
        let mut may_copy = vec![vec![true; inputs.len()]; outputs.len()];
        for _ in 0..RUNS {
            let steps = random_run(logic, &mut rng);
            let Some((expected, last)) = final_outputs(logic, &steps).zip(steps.last()) else {
                continue;
            };
            for (output, value) in
                expected.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)))
            {
                requirements.linked[inputs.len() + output] |= value != 0;
                may_copy[output]
                    .iter_mut()
                    .zip(last)
                    .for_each(|(may, &input)| *may &= input == value);
            }
            for (input, port) in inputs.iter().enumerate() {
                let mut altered = steps.clone();
                altered.iter_mut().for_each(|step| step[input] = value(port.width, &mut rng));
                let Some(other) = final_outputs(logic, &altered) else { continue };
                for (at, ((a, b), output)) in
                    (inputs.len() as u32..).zip(expected.iter().zip(other).zip(&outputs))
                {
                    let differs = a.zip(b).is_some_and(|(a, b)| a != b);
                    requirements.linked[input] |= differs;
                    requirements.affects[input] |= u64::from(differs).unbounded_shl(at);
                    requirements.has_split |= differs && port.width != output.width;
                }
            }
        }
        for (output, port) in outputs.iter().enumerate().filter(|it| it.1.width == Width::Bus) {
            let may_copy = inputs
                .iter()
                .zip(&may_copy[output])
                .any(|(it, &may)| may && it.width == port.width);
            requirements.has_split |= requirements.linked[inputs.len() + output] && !may_copy;
        }
        requirements
    }
}

/// Draws a value for an input, with a bias to all 0s and all 1s.
fn value(width: Width, rng: &mut Rng) -> u8 {
    let options = [0, u8::MAX, rng.byte(), rng.byte()];
    rng.pick(&options) & width.max_value()
}

/// Draws a run that the stage allows. It may have no steps.
fn random_run(logic: &Logic, rng: &mut Rng) -> Vec<Vec<u8>> {
    let (mut model, mut steps) = (Model::new(logic), Vec::<Vec<u8>>::new());
    for _ in 0..=rng.below(LONGEST_RUN) {
        let old = |input: usize| steps.last().map(|step| step[input]);
        let fields = logic.inputs().iter().enumerate();
        let step = fields.map(|(at, it)| {
            old(at).filter(|_| rng.chance(128)).unwrap_or_else(|| value(it.width(), rng))
        });
        let step: Vec<u8> = step.collect();
        steps.extend(model.try_step(logic.pack(&step)).map(|_| step));
    }
    steps
}

/// The outputs that the stage asks for after a run. Gives `None` if a step is not allowed.
fn final_outputs(logic: &Logic, steps: &[Vec<u8>]) -> Option<Vec<Option<u8>>> {
    let mut model = Model::new(logic);
    steps.iter().try_fold(Vec::new(), |_, step| model.try_step(logic.pack(step)))
}
