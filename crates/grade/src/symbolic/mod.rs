//! A miter as gates, so that one question to a SAT solver covers every value of the inputs.
//!
//! `unroll` turns a board's ticks into gates, and `feedback` finds the nets that can hold a value.
//! [`Symbolic`] puts those beside the stage's own gates, for a whole step.

mod context;
mod feedback;
mod oscillation;
mod resting;
mod suspects;
mod unroll;

use std::ops::Range;

use relayc_logic::Lit;
use relayc_stage::Expected;
use relayc_stage::schematic::Edge;

pub(crate) use self::context::{Context, OutOfWork};
pub(crate) use self::feedback::Feedback;
pub(crate) use self::unroll::{Rails, Start, Unroller};
use crate::miter::Miter;

/// The most clocks whose levels are taken case by case. Any others are left to the solver.
const MOST_SPLIT_CLOCKS: usize = 2;

/// A miter, ready to be unrolled.
pub(crate) struct Symbolic<'a> {
    pub miter: Miter<'a>,
    pub boards: Vec<Unroller<'a>>,
    /// One for each way in which the split clocks can stand, counting up in binary.
    pub phases: Vec<Phase>,
    steady: Vec<Range<usize>>,
}

/// A level for each split clock. With those constant, most of a clocked board has no loop.
pub(crate) struct Phase {
    /// The input lane of each split clock, and its level.
    pub clocks: Vec<(usize, bool)>,
    /// The loops that are left in each board.
    pub feedback: Vec<Feedback>,
}

/// All that the boards and the stage's model remember, once a step has settled.
#[derive(Clone)]
pub(crate) struct State {
    /// The rails of each net of each board.
    pub boards: Vec<Vec<Rails>>,
    /// Laid out as [`Model::state`](relayc_stage::Model::state) is.
    pub model: Vec<Lit>,
}

/// A step, as gates.
pub(crate) struct Transition {
    pub after: State,
    /// Whether the stage allows the step. The other gates mean nothing unless it does.
    pub allowed: Lit,
    /// Each way in which the step can go wrong. It does if any is 1.
    pub bad: Vec<Lit>,
    /// Whether two boards have had the same fault, after which nothing counts.
    pub ended: Lit,
    /// Whether any output is checked.
    pub checks: Lit,
}

impl<'a> Symbolic<'a> {
    pub(crate) fn new(miter: Miter<'a>) -> Self {
        let boards: Vec<Unroller> = miter.boards.iter().map(|it| Unroller::new(it)).collect();
        let split = miter.logic.clocks().iter().take(MOST_SPLIT_CLOCKS);
        let phase = |number: usize| {
            let level = |bit: usize| number >> bit & 1 == 1;
            let clocks: Vec<(usize, bool)> =
                (0..).zip(split.clone()).map(|(bit, it)| (it.lanes().start, level(bit))).collect();
            let feedback = boards.iter().map(|board| Feedback::new(board, &clocks)).collect();
            Phase { clocks, feedback }
        };
        let phases = (0..1 << split.len()).map(phase).collect();
        Self { miter, boards, phases, steady: miter.steady_lanes() }
    }

    pub(crate) fn power_on(&self) -> State {
        let model = vec![Lit::ZERO; self.miter.logic.state_len()];
        State { boards: self.boards.iter().map(Unroller::at_power_on).collect(), model }
    }

    /// The input lanes of a model's state.
    pub(crate) fn inputs_of<'m>(&self, model: &'m [Lit]) -> &'m [Lit] {
        &model[1..=self.miter.logic.input_lanes()]
    }

    /// Whether a split clock has an edge on which a register loads. `get_edge` gives the new level of
    /// an input lane, if it changes.
    pub(crate) fn has_loading_edge(&self, get_edge: impl Fn(usize) -> Option<bool>) -> bool {
        let logic = self.miter.logic;
        logic.clocks().iter().take(MOST_SPLIT_CLOCKS).any(|&clock| {
            let edge = get_edge(clock.lanes().start)
                .map(|level| if level { Edge::Rising } else { Edge::Falling });
            edge.is_some_and(|edge| logic.loads_on(clock, edge))
        })
    }

    /// Any inputs that could follow a state and lead to a phase.
    pub(crate) fn next_inputs(&self, cx: &mut Context, before: &State, to: &Phase) -> Vec<Lit> {
        let mut inputs = self.inputs_of(&before.model).to_vec();
        // An edge on which a register loads comes alone. Sharing the other inputs' literals shows at
        // once what cannot change. Any other edge may come with changes to every input.
        let get_edge = |lane: usize| {
            let &(_, level) = to.clocks.iter().find(|clock| clock.0 == lane)?;
            (inputs[lane] == Lit::constant(!level)).then_some(level)
        };
        if !self.has_loading_edge(get_edge) {
            inputs.fill_with(|| cx.fresh());
        }
        to.clocks.iter().for_each(|&(lane, level)| inputs[lane] = Lit::constant(level));
        inputs
    }

    /// Takes a step, and assumes from now on that the stage allows it. `before` is power-on, or
    /// is assumed to be settled.
    pub(crate) fn step(
        &self,
        cx: &mut Context,
        before: &State,
        inputs: &[Lit],
        to: &Phase,
    ) -> Result<Transition, OutOfWork> {
        let model = cx.make_step_gates(self.miter.logic, &before.model, inputs)?;
        cx.assume(model.allowed);
        let start = if before.model[0] == Lit::ZERO { Start::PowerOn } else { Start::Settled };
        let mut steps = Vec::new();
        for ((board, nets), feedback) in self.boards.iter().zip(&before.boards).zip(&to.feedback) {
            steps.push(board.step(cx, (start, nets), inputs, Some(feedback), &self.steady)?);
        }
        let aig = &mut cx.aig;
        let (mut bad, ended) = match &steps[..] {
            [old, new] => {
                let unsettled = aig.xor(old.unsettled, new.unsettled);
                let mut bad =
                    vec![aig.xor(old.shorts, new.shorts), aig.and(unsettled, !old.shorts)];
                let ended = aig.or(old.shorts, old.unsettled);
                for (&old, &new) in old.glitches.iter().zip(&new.glitches) {
                    let differs = aig.xor(old, new);
                    bad.push(aig.and(differs, !ended));
                }
                (bad, ended)
            }
            steps => (steps[0].goes_wrong(aig, &self.steady, &model.outputs), Lit::ZERO),
        };
        let boards = steps.into_iter().map(|step| step.nets).collect();
        let after = State { boards, model: model.state };
        for wrong in self.wrong_lanes(cx, &after, &model.outputs) {
            bad.push(cx.aig.and(wrong, !ended));
        }
        bad.retain(|&it| it != Lit::ZERO);
        let checks = cx.aig.any(model.outputs.iter().map(|it| it.matters));
        Ok(Transition { after, allowed: model.allowed, bad, ended, checks })
    }

    /// For each output lane, whether it is wrong in a settled state.
    pub(crate) fn wrong_lanes(
        &self,
        cx: &mut Context,
        state: &State,
        expected: &[Expected<Lit>],
    ) -> Vec<Lit> {
        let outputs = |board: usize| self.boards[board].outputs(&state.boards[board]);
        let wanted: Vec<Expected<Lit>> = match self.miter.graded() {
            Some(_) => expected.to_vec(),
            None => outputs(1).map(|value| Expected { value, matters: Lit::ONE }).collect(),
        };
        let wrong = wanted.into_iter().zip(outputs(0)).map(|(want, got)| {
            let differs = cx.aig.xor(want.value, got);
            cx.aig.and(differs, want.matters)
        });
        wrong.collect()
    }
}
