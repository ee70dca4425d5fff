//! Draws a whole stage.

mod behaviour;
mod expression;
mod metadata;
mod sampling_keys;
mod tables;
mod world;

use relayc_diagnostic::{Diagnostic, FileId};
use relayc_grade::Rng;
use relayc_stage::{Stage, codes};

use self::behaviour::{Features, generate_behaviour};
use self::expression::Scope;
use crate::{Definition, Specification};

/// A stage file that relayc accepts.
pub struct GeneratedStage {
    pub specification: Specification,
    /// The whole file.
    pub text: String,
    /// The file without the keys that bear on neither behaviour nor sampling.
    pub text_without_metadata: String,
    /// The result of parsing `text`.
    pub stage: Stage,
}

pub fn parse_stage(text: &str) -> Result<Stage, Vec<Diagnostic>> {
    Stage::parse(FileId::default(), text)
}

/// Draws stages until one allows a step and checks something.
///
/// # Panics
/// If relayc rejects a stage for any other reason.
pub fn generate_stage(rng: &mut Rng) -> GeneratedStage {
    loop {
        let Some(specification) = generate_specification(rng) else { continue };
        let text_without_metadata = specification.format_toml(rng)
            + &sampling_keys::generate_sampling_keys(rng, &specification);
        let text = metadata::generate_metadata(rng, &specification) + &text_without_metadata;
        match parse_stage(&text) {
            Ok(stage) => {
                return GeneratedStage { specification, text, text_without_metadata, stage };
            }
            Err(errors) => assert!(
                errors.iter().all(|error| error.code == codes::CHECKS_NOTHING),
                "a generated stage was rejected:\n{text}\n{errors:?}"
            ),
        }
    }
}

/// Returns `None` if the formulas that were drawn allow no first step.
fn generate_specification(rng: &mut Rng) -> Option<Specification> {
    let mut scope = Scope::default();
    let (behaviour, definition) = match rng.below(16) {
        0 | 1 => {
            let behaviour = generate_behaviour(rng, &mut scope, Features::STATELESS);
            let rows = tables::generate_vectors(rng, &behaviour);
            (behaviour, Definition::Vectors(rows))
        }
        2 | 3 => {
            let behaviour = generate_behaviour(rng, &mut scope, Features::CONTROLLER);
            let step_count = 1 + rng.index(20);
            let rows = tables::generate_steps(rng, &behaviour, step_count);
            (behaviour, Definition::Steps(rows))
        }
        4 | 5 => {
            let behaviour = generate_behaviour(rng, &mut scope, Features::CONTROLLER);
            let world = world::generate_world(rng, &mut scope, &behaviour);
            (behaviour, Definition::World(world))
        }
        _ => (generate_behaviour(rng, &mut scope, Features::ALL), Definition::Formulas),
    };
    let initial_state = behaviour.get_initial_state();
    (0..1 << behaviour.count_input_lanes())
        .find_map(|inputs| behaviour.take_step(&initial_state, inputs))?;
    let has_steady = rng.chance(if matches!(definition, Definition::Formulas) { 80 } else { 150 });
    let steady_outputs =
        behaviour.outputs.iter().filter(|_| has_steady && rng.chance(200)).cloned().collect();
    Some(Specification { behaviour, definition, steady_outputs, allows_sampled: rng.chance(32) })
}
