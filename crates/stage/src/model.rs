//! The reference model of a stage, which follows its behaviour step by step as a perfect board
//! would.

use relayc_logic::Bits;

use crate::Vector;
use crate::logic::{Expected, Logic, reader};

/// A running copy of a stage's behaviour. It follows one run if `T` is `bool`, or else a word of
/// runs. Inputs are given as lanes, in the order of a [`Vector`]'s bits.
#[derive(Clone, Debug)]
pub struct Model<'a, T> {
    /// The behaviour.
    logic: &'a Logic,
    /// The state: whether a step was taken, then its inputs, then the stored bits.
    state: Vec<T>,
    /// What the last step gave: the stored bits, then two values for each output lane.
    results: Vec<T>,
    /// Working space for evaluating gates.
    scratch: Vec<T>,
}

impl<'a, T: Bits> Model<'a, T> {
    /// Makes a model at power-on.
    pub fn new(logic: &'a Logic) -> Self {
        let state = vec![T::splat(false); 1 + logic.input_lanes() + logic.stored_bits];
        Self { logic, state, results: Vec::new(), scratch: Vec::new() }
    }

    /// All that the runs remember. At power-on it is all zeros.
    pub fn state(&self) -> &[T] {
        &self.state
    }

    /// Gives access to the state, to put each run at power-on or where some step ended.
    pub fn state_mut(&mut self) -> &mut [T] {
        &mut self.state
    }

    /// The runs that have taken a step since power-on.
    pub fn started(&self) -> T {
        self.state[0]
    }

    /// The inputs of the last step.
    pub fn inputs(&self) -> &[T] {
        &self.state[1..=self.logic.input_lanes()]
    }

    /// The runs in which the stage allows these inputs as the next step.
    pub fn allows(&mut self, inputs: &[T]) -> T {
        let mut roots = self.logic.allowed.run(&mut self.scratch, reader(inputs, &self.state));
        roots.next().expect("the program has one root")
    }

    /// Takes a step, allowed or not, and gives each output lane, low bit first.
    ///
    /// # Panics
    /// Unless there is one value for each input lane.
    pub fn step(&mut self, inputs: &[T]) -> impl Iterator<Item = Expected<T>> {
        self.results.clear();
        self.results.extend(self.logic.step.run(&mut self.scratch, reader(inputs, &self.state)));
        let (stored, lanes) = self.results.split_at(self.logic.stored_bits);
        self.state[0] = T::splat(true);
        self.state[1..=inputs.len()].copy_from_slice(inputs);
        self.state[1 + inputs.len()..].copy_from_slice(stored);
        Expected::each_in(lanes)
    }
}

impl Model<'_, bool> {
    /// Takes a step if the stage allows it, and gives each output: `None` where any value will do.
    pub fn try_step(&mut self, vector: Vector) -> Option<Vec<Option<u8>>> {
        let inputs = self.lanes(vector);
        self.allows(&inputs).then(|| self.outputs_after(&inputs))
    }

    /// The outputs while every input and stored bit is 0.
    pub fn outputs_at_rest(logic: &Logic) -> Vec<Option<u8>> {
        Model::new(logic).outputs_after(&vec![false; logic.input_lanes()])
    }

    /// Spreads a vector into a value for each input lane.
    fn lanes(&self, vector: Vector) -> Vec<bool> {
        (0..self.logic.input_lanes()).map(|lane| vector.lane(lane)).collect()
    }

    /// Takes a step, allowed or not, and gathers the lanes of each output.
    fn outputs_after(&mut self, inputs: &[bool]) -> Vec<Option<u8>> {
        self.logic.gather_outputs(self.step(inputs))
    }
}
