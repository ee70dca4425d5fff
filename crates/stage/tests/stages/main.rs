//! Stage files, through the crate's public face.

mod builtin;
mod errors;
mod models;
mod reset;
mod storage;
mod vectors;

use proptest::test_runner::{Config, RngSeed};
use relayc_diagnostic::{Diagnostic, FileId};
use relayc_stage::{Model, Stage, Vector};

fn parse(text: &str) -> Result<Stage, Vec<Diagnostic>> {
    Stage::parse(FileId::default(), text)
}

/// A stage file. Pins are separated by spaces.
fn file(inputs: &str, outputs: &str, behaviour: &str) -> String {
    let [inputs, outputs] = [inputs, outputs].map(|pins| pins.split(' ').collect::<Vec<_>>());
    format!("inputs = {inputs:?}\noutputs = {outputs:?}\nbehaviour = '''\n{behaviour}\n'''\n")
}

fn vector(stage: &Stage, values: &[u8]) -> Vector {
    let fields = stage.logic().inputs().iter().zip(values);
    fields.fold(Vector::default(), |vector, (&field, &value)| vector.with(field, value))
}

/// The first output after each step, or `None` if the step is not allowed.
fn play<const N: usize>(stage: &Stage, steps: &[[u8; N]]) -> Vec<Option<u8>> {
    let mut model = Model::new(stage.logic());
    steps.iter().map(|step| model.try_step(vector(stage, step))?[0]).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
