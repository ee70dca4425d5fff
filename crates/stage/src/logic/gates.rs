//! A stage's step as gates, for a prover.

use relayc_board::Port;
use relayc_logic::{Aig, Cone, Field, Lit, Variable, Vector};

use super::{Expected, Logic, reader};

/// One step of a stage, as gates over the state before it and its inputs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StepGates {
    /// Whether the stage allows the step.
    pub allowed: Lit,
    /// The state after it, laid out as [`Model::state`](crate::Model::state) is.
    pub state: Vec<Lit>,
    /// What each output lane has to be.
    pub outputs: Vec<Expected<Lit>>,
}

impl Logic {
    /// The behaviour that allows every step of some inputs, and asks for nothing. `None` if they
    /// have more lanes than a [`Vector`].
    pub fn unconstrained(inputs: &[Port]) -> Option<Self> {
        let logic = Self {
            inputs: Field::of_each(inputs),
            outputs: Vec::new(),
            steady: Vec::new(),
            clocks: Vec::new(),
            edges: Vec::new(),
            sequence: None,
            stored_bits: 0,
            has_reset: false,
            first_step: Vector::default(),
            listed: None,
            allowed: Cone::new(&Aig::default(), [Lit::ONE]),
            step: Cone::new(&Aig::default(), []),
        };
        (logic.input_lanes() <= Vector::LANES).then_some(logic)
    }

    /// How many bits a [`Model::state`](crate::Model::state) has.
    pub fn state_len(&self) -> usize {
        1 + self.input_lanes() + self.stored_bits
    }

    /// The index of the bit of the state that is 1 once the board has been reset, if the stage has a reset.
    pub fn get_reset_bit(&self) -> Option<usize> {
        self.has_reset.then(|| self.state_len() - 1)
    }

    /// The outputs that may change only once in a step, by their places among the outputs.
    pub fn steady_outputs(&self) -> &[usize] {
        &self.steady
    }

    /// Where an output lies among all the output lanes.
    pub fn output_lanes(&self, output: usize) -> std::ops::Range<usize> {
        let lanes = |count| self.outputs.iter().take(count).map(|width| width.lanes()).sum();
        lanes(output)..lanes(output + 1)
    }

    /// Whether a register or a latch has any bearing on which steps are allowed.
    pub fn rules_read_storage(&self) -> bool {
        self.allowed.variables().any(|it| matches!(it, Variable::StoredBefore(_)))
    }

    /// Makes the gates of one step in a graph.
    ///
    /// # Panics
    /// Unless there are [`Self::state_len`] bits of state, and one literal for each input lane.
    pub fn step_gates(&self, aig: &mut Aig, state: &[Lit], inputs: &[Lit]) -> StepGates {
        let results = self.step.copy_to(aig, reader(inputs, state));
        let (stored, lanes) = results.split_at(self.stored_bits);
        StepGates {
            allowed: self.allowed.copy_to(aig, reader(inputs, state))[0],
            state: [&[Lit::ONE], inputs, stored].concat(),
            outputs: Expected::each_in(lanes).collect(),
        }
    }
}
