//! What a grading found, and how much it looked at.

use std::fmt;

use relayc_diagnostic::words::{counted, grouped};
use relayc_logic::{Aig, Lit, Variable};
use relayc_sim::{Fault, NetId};
use relayc_stage::Logic;

use crate::sampling::Tally;
use crate::{Episode, InputTrace, combinational, states};

/// Whether a board does what its stage asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The board is proved right, or passed a sample where that was asked for.
    Pass(Coverage),
    /// The budgets ended with neither a proof nor a counterexample.
    Unproved(Coverage),
    /// These steps go wrong.
    Fail(Counterexample),
}

/// Allowed steps from power-on, of which the last goes wrong on the plain engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The steps, each with a value for every input.
    pub steps: InputTrace,
    /// What goes wrong in the last step.
    pub problem: Problem,
}

/// A steady output that changed more than once in a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glitch {
    /// Its place among the outputs.
    pub output: usize,
    /// Its value before the step.
    pub before: u8,
    /// Each tick on which it changed, with its new value.
    pub changes: Vec<(u32, u8)>,
}

/// What went wrong in a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The board shorted, or did not settle.
    Fault(Fault),
    /// An output was not what the stage asks at the end of the step.
    WrongOutput {
        /// What the stage asks of each output, or `None` where any value will do.
        expected: Vec<Option<u8>>,
        /// The value of each output.
        actual: Vec<u8>,
        /// For each output, whether nothing drives any of its lanes.
        undriven: Vec<bool>,
    },
    /// A steady output changed more than once.
    Glitch(Glitch),
    /// The stage's world crashed, or ran out of turns, in this run.
    MissedGoal(Box<Episode>),
}

/// What a board that did not fail was put through. It displays as a short phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage(pub(crate) Extent);

/// The proof that a board passed by, or else the sample.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    States(states::Proof),
    Combinational(combinational::Proof),
    Induction { checked_outputs: bool },
    Invariant { checked_outputs: bool },
    OneRun { checked_outputs: bool },
    Sequence { steps: usize, checked_outputs: bool },
    World { starts: usize, steps: usize },
    Sample(Box<Sample>),
}

/// What each part of a sample tried, and why it was needed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    /// The sweep, which has a power-on for each vector.
    pub swept: Option<Tally>,
    pub walked: Tally,
    pub scripted: Tally,
    /// The most clock cycles in one of the long runs.
    pub longest_run: u64,
    pub unproved: Unproved,
    pub unexplained: Vec<NetId>,
    pub gaps: Gaps,
}

/// Why a grading has no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unproved {
    /// The grading was a quick one.
    NotTried,
    /// The proof needs more work than its budget allows.
    OutOfWork,
    /// A step goes wrong from some state that was neither reached nor ruled out.
    NotInductive,
    /// The board's steps are too long to turn into gates, or to simulate, within the budget.
    TooLarge,
    /// The search was complete, but no allowed sequence of steps makes the stage check an output.
    NoOutputChecked,
}

/// What a full sample never came to try.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gaps {
    /// The output lanes of which the stage never asked both values, counted across all outputs.
    pub unchanged_outputs: Vec<usize>,
    /// The stored bits of the stage that never changed.
    pub unchanged_storage: Vec<usize>,
    /// Whether the stage refused most of the random steps.
    pub has_few_steps: bool,
}

impl From<Sample> for Extent {
    fn from(sample: Sample) -> Self {
        Self::Sample(Box::new(sample))
    }
}

/// The way in which a pass was established.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Every allowed step was taken from each of this many reachable states.
    EveryState(usize),
    /// The board has no feedback loop, and was compared with the stage for every input vector.
    Combinational,
    /// It was shown by induction that no allowed step leads from a right state to a wrong one.
    Induction,
    /// IC3/PDR found an invariant of the settled states that rules out every wrong step.
    Invariant,
    /// A clock is the only input, and its one run was followed until its state repeated.
    OneRun,
    /// Only some sequences of steps were tried.
    Sampling,
    /// The stage allows just one sequence of steps, and that was taken.
    Sequence,
    /// The board was run in its stage's world, from every start.
    World,
}

impl Coverage {
    /// The way in which the pass was established.
    pub fn method(&self) -> Method {
        match &self.0 {
            Extent::States(proof) => Method::EveryState(proof.states),
            Extent::Combinational(_) => Method::Combinational,
            Extent::Induction { .. } => Method::Induction,
            Extent::Invariant { .. } => Method::Invariant,
            Extent::OneRun { .. } => Method::OneRun,
            Extent::Sequence { .. } => Method::Sequence,
            Extent::World { .. } => Method::World,
            Extent::Sample(_) => Method::Sampling,
        }
    }

    /// Why there is no proof, unless there is one.
    pub fn unproved(&self) -> Option<Unproved> {
        let vacuous = (!self.checked_outputs()).then_some(Unproved::NoOutputChecked);
        self.sample().map(|sample| sample.unproved).or(vacuous)
    }

    /// The nets that store something which the failed proof could not match with the stage.
    pub fn unexplained(&self) -> &[NetId] {
        self.sample().map_or(&[], |sample| &sample.unexplained)
    }

    /// What the sample never came to try, if there is any such thing.
    pub fn gaps(&self) -> Option<&Gaps> {
        self.sample().map(|sample| &sample.gaps).filter(|gaps| **gaps != Gaps::default())
    }

    fn sample(&self) -> Option<&Sample> {
        if let Extent::Sample(sample) = &self.0 { Some(sample) } else { None }
    }

    /// Whether a complete search has shown that no sequence of steps can make the board go wrong.
    pub fn is_proved(&self) -> bool {
        self.unproved().is_none()
    }

    /// The word for it in a report: `proved` or `sampled`.
    pub fn word(&self) -> &'static str {
        if self.is_proved() { "proved" } else { "sampled" }
    }

    /// Whether the pass says little: the stage never asked for an output, the board used up the
    /// budget of work, or the sample has [gaps](Self::gaps).
    pub fn is_weak(&self) -> bool {
        let is_cut_short = self.sample().is_some_and(|it| it.total().cut_short);
        !self.checked_outputs() || is_cut_short || self.gaps().is_some()
    }

    /// How many steps the board was checked in, one by one.
    pub fn steps(&self) -> u64 {
        match &self.0 {
            Extent::States(proof) => proof.steps,
            Extent::Combinational(proof) => proof.vectors.unwrap_or(0),
            Extent::Induction { .. } | Extent::Invariant { .. } | Extent::OneRun { .. } => 0,
            Extent::Sequence { steps, .. } | Extent::World { steps, .. } => *steps as u64,
            Extent::Sample(sample) => sample.total().steps,
        }
    }

    fn checked_outputs(&self) -> bool {
        match &self.0 {
            Extent::States(proof) => proof.checked_outputs,
            Extent::Combinational(proof) => proof.checked_outputs,
            Extent::Induction { checked_outputs }
            | Extent::Invariant { checked_outputs }
            | Extent::OneRun { checked_outputs }
            | Extent::Sequence { checked_outputs, .. } => *checked_outputs,
            Extent::World { .. } => true,
            Extent::Sample(sample) => sample.total().checked_outputs,
        }
    }
}

impl Sample {
    pub(crate) fn new(unproved: Unproved, walked: Tally) -> Self {
        let (scripted, unexplained, gaps) = Default::default();
        Self { swept: None, walked, scripted, longest_run: 0, unproved, unexplained, gaps }
    }

    /// Works out what was never tried. A bit that the stage makes a constant is no gap.
    pub(crate) fn with_gaps(self, logic: &Logic) -> Self {
        let mut aig = Aig::default();
        let mut any = |count: usize, variable: fn(u32) -> Variable| -> Vec<Lit> {
            (0..count as u32).map(|index| aig.variable(variable(index))).collect()
        };
        let (state, inputs) =
            (any(logic.state_len(), Variable::Net), any(logic.input_lanes(), Variable::Input));
        let step = logic.step_gates(&mut aig, &state, &inputs);
        let seen = self.total().values_seen;
        let is_unchanged = |index: usize| seen.get(index) != Some(&[true; 2]);
        let outputs =
            (0..step.outputs.len()).filter(|&it| step.outputs[it].value.as_constant().is_none());
        let stored = 0..state.len() - 1 - inputs.len();
        let gaps = Gaps {
            unchanged_outputs: outputs.filter(|&it| is_unchanged(it)).collect(),
            unchanged_storage: stored.filter(|it| is_unchanged(step.outputs.len() + it)).collect(),
            has_few_steps: self.walked.refusals > self.walked.steps,
        };
        Self { gaps, ..self }
    }

    fn total(&self) -> Tally {
        self.swept.clone().unwrap_or_default() + self.walked.clone() + self.scripted.clone()
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Extent::States(proof) => {
                write!(f, "every allowed step from all {} reachable states", grouped(proof.states))
            }
            Extent::Combinational(proof) => {
                let vectors = proof
                    .vectors
                    .map_or("allowed input vectors".to_owned(), |it| counted(it, "input vector"));
                write!(f, "all {vectors}, each from power-on and after every other")
            }
            Extent::Induction { .. } => {
                f.write_str("every allowed sequence of steps, by induction")
            }
            Extent::Invariant { .. } => {
                f.write_str("every allowed sequence of steps, by an invariant that PDR found")
            }
            Extent::OneRun { .. } => {
                f.write_str("every pulse of the clock, until the state repeats")
            }
            Extent::Sequence { steps, .. } => {
                write!(
                    f,
                    "the {} of its table, which are all that the stage allows",
                    counted(steps, "step")
                )
            }
            Extent::World { starts: 1, .. } => {
                f.write_str("it reaches the goal from the world's one start")
            }
            Extent::World { starts, .. } => {
                write!(f, "it reaches the goal from each of the world's {starts} starts")
            }
            Extent::Sample(sample) => write!(f, "{sample}"),
        }?;
        if !self.checked_outputs() {
            f.write_str("; but the stage never asked for any output")?;
        }
        Ok(())
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(swept) = &self.swept {
            let extent = if swept.cut_short { "only" } else { "all" };
            write!(f, "{extent} {}, and ", counted(swept.power_ons, "input vector"))?;
        }
        let Tally { steps, power_ons, .. } = self.walked;
        write!(f, "{} from {}", counted(steps, "seeded step"), counted(power_ons, "power-on"))?;
        if self.scripted.power_ons > 0 {
            write!(f, ", and {}", counted(self.scripted.power_ons, "scripted run"))?;
        }
        if self.longest_run > 0 {
            write!(f, ", and runs of up to {}", counted(self.longest_run, "clock"))?;
        }
        if self.total().cut_short {
            f.write_str("; the board takes too much work for more")?;
        }
        Ok(())
    }
}
