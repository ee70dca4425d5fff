//! Grades many wrong circuits quickly, by first replaying the counterexamples to earlier ones.

use relayc_grade::{Cancel, Problem, Verdict, prove, unless_cancelled};
use relayc_sim::{Engine, Fault, Netlist};
use relayc_stage::{Model, Stage};

/// The most counterexamples that are kept.
const CAPACITY: usize = 64;

/// What checking a circuit shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Passes,
    Fails,
    /// It is too slow, so it might pass with spare relays to raise its limit. Or the grading was
    /// cancelled.
    Inconclusive,
}

/// A run that some circuit failed: each step's inputs, and the outputs that the stage asks for.
type Counterexample = Vec<(Vec<u8>, Vec<Option<u8>>)>;

/// A grader with a move-to-front cache of counterexamples.
#[derive(Clone)]
pub(crate) struct CounterexampleCache<'a> {
    stage: &'a Stage,
    cancel: &'a dyn Cancel,
    /// The cached runs. The last to refute a circuit comes first.
    counterexamples: Vec<Counterexample>,
    /// The work done so far, in about the time that laying a tile takes.
    pub work: u64,
}

impl<'a> CounterexampleCache<'a> {
    /// Makes an empty cache for a stage.
    pub(crate) fn new(stage: &'a Stage, cancel: &'a dyn Cancel) -> Self {
        Self { stage, cancel, counterexamples: Vec::new(), work: 0 }
    }

    /// Replays the cached runs on a circuit, and grades it in full only if it survives them.
    pub(crate) fn check(&mut self, netlist: &Netlist) -> Outcome {
        let (at_power_on, size) = (Engine::new(netlist), 20 + netlist.relays().len() as u64);
        for index in 0..self.counterexamples.len() {
            self.work += size * self.counterexamples[index].len() as u64;
            if is_refuted(at_power_on.clone(), &self.counterexamples[index]) {
                self.counterexamples[..=index].rotate_right(1);
                return Outcome::Fails;
            }
        }
        self.work += size * 200;
        match unless_cancelled(prove(netlist, self.stage, self.cancel)) {
            Some(Verdict::Unproved(_)) => Outcome::Inconclusive,
            Some(Verdict::Pass(_)) => Outcome::Passes,
            None
            | Some(Verdict::Fail(relayc_grade::Counterexample {
                problem: Problem::Fault(Fault::TooSlow { .. }),
                ..
            })) => Outcome::Inconclusive,
            // In a world, another board is given other steps.
            Some(Verdict::Fail(_)) if self.stage.world().is_some() => Outcome::Fails,
            Some(Verdict::Fail(found)) => {
                self.counterexamples.truncate(CAPACITY - 1);
                self.counterexamples.insert(0, self.counterexample(found.steps.to_vec()));
                Outcome::Fails
            }
        }
    }

    /// Takes in another cache's counterexamples, while there is room.
    pub(super) fn learn_from(&mut self, other: Self) {
        for counterexample in other.counterexamples {
            if self.counterexamples.len() < CAPACITY
                && !self.counterexamples.contains(&counterexample)
            {
                self.counterexamples.push(counterexample);
            }
        }
    }

    /// Pairs each step of a run with the outputs that the stage expects.
    fn counterexample(&self, steps: Vec<Vec<u8>>) -> Counterexample {
        let (logic, mut model) = (self.stage.logic(), Model::new(self.stage.logic()));
        let step = |inputs: Vec<u8>| Some((model.try_step(logic.pack(&inputs))?, inputs));
        steps.into_iter().map_while(step).map(|(outputs, inputs)| (inputs, outputs)).collect()
    }
}

/// Whether a circuit, from power-on, gives a wrong output or a fault on a run. Being too slow does
/// not count.
fn is_refuted(mut engine: Engine, counterexample: &Counterexample) -> bool {
    for (inputs, expected) in counterexample {
        if let Err(fault) = engine.step(inputs) {
            return !matches!(fault, Fault::TooSlow { .. });
        }
        if !relayc_grade::is_as_expected(expected, &engine.outputs()) {
            return true;
        }
    }
    false
}
