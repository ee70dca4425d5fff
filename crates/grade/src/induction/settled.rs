//! An arbitrary settled state that satisfies the facts of one phase.

use relayc_logic::Lit;

use super::invariant::{Invariant, Signal};
use crate::symbolic::{Context, OutOfWork, Rails, State, Symbolic};

/// A state as gates over fresh variables, with the clauses that those variables must satisfy.
pub(super) struct SettledState {
    pub state: State,
    pub constraints: Vec<Vec<Lit>>,
}

impl SettledState {
    /// Any settled state of `phase` that has its facts, and in which nothing has gone wrong.
    pub(super) fn new(
        cx: &mut Context,
        symbolic: &Symbolic,
        invariant: &Invariant,
        phase: usize,
    ) -> Result<Self, OutOfWork> {
        let (signals, facts) = (&invariant.signals[phase], &invariant.facts[phase]);
        // Equal signals share a variable, which lets the board's gates merge with the stage's.
        let make_literal =
            |signal: &Signal| if *signal == Signal::Zero { Lit::ZERO } else { cx.fresh() };
        let mut literals: Vec<Lit> = signals.iter().map(make_literal).collect();
        for class in &facts.classes {
            let value = class[0].of(&literals);
            class
                .iter()
                .for_each(|term| literals[term.signal] = value.inverted_if(term.is_inverted));
        }
        let mut settled = Self { state: symbolic.power_on(), constraints: Vec::new() };
        for clause in &facts.clauses {
            settled.require_any(&clause.map(|term| term.of(&literals)));
        }

        let feedback = &symbolic.phases[phase].feedback;
        for (nets, feedback) in settled.state.boards.iter_mut().zip(feedback) {
            for (rails, constants) in nets.iter_mut().zip(&feedback.constants) {
                let [one, zero] =
                    constants.map(|level| level.map_or_else(|| cx.fresh(), Lit::constant));
                *rails = Rails { one, zero };
            }
        }
        for (signal, &literal) in signals.iter().zip(&literals) {
            signal.set(&mut settled.state, literal);
        }
        settled.settle_boards(cx, symbolic, phase)?;
        settled.settle_model(cx, symbolic)?;
        Ok(settled)
    }

    /// Fixes each net that is in no loop, and constrains each that is in one.
    fn settle_boards(
        &mut self,
        cx: &mut Context,
        symbolic: &Symbolic,
        phase: usize,
    ) -> Result<(), OutOfWork> {
        let inputs = symbolic.inputs_of(&self.state.model).to_vec();
        let boards = symbolic.boards.iter().zip(&symbolic.phases[phase].feedback);
        for (index, (board, feedback)) in boards.enumerate() {
            cx.spend(board.size())?;
            let mut nets = std::mem::take(&mut self.state.boards[index]);
            for &net in &feedback.order {
                let driven = board.drive(&mut cx.aig, net, &inputs, &nets);
                let is_stored = feedback.component[net.index()].is_some();
                let Rails { one, zero } = &mut nets[net.index()];
                for (rail, driven) in [(one, driven.one), (zero, driven.zero)] {
                    if is_stored {
                        self.require_equal(*rail, driven);
                    } else if rail.as_constant().is_none() {
                        *rail = driven;
                    }
                }
            }
            for net in feedback.storage().chain(board.suspects.iter().copied()) {
                self.require_any(&[!nets[net.index()].one, !nets[net.index()].zero]);
            }
            self.state.boards[index] = nets;
        }
        Ok(())
    }

    /// Requires that an allowed step led to the model's state, and that the outputs were right after it.
    fn settle_model(&mut self, cx: &mut Context, symbolic: &Symbolic) -> Result<(), OutOfWork> {
        let model = self.state.model.clone();
        let (logic, inputs) = (symbolic.miter.logic, symbolic.inputs_of(&model));
        // Taking the same step again changes nothing, and gives the outputs that are expected now.
        let again = cx.make_step_gates(logic, &model, inputs)?;
        again.state.iter().zip(&model).for_each(|(&new, &old)| self.require_equal(new, old));
        for is_wrong in symbolic.wrong_lanes(cx, &self.state, &again.outputs) {
            self.require_any(&[!is_wrong]);
        }

        let previous_model: Vec<Lit> = model.iter().map(|_| cx.fresh()).collect();
        let last = cx.make_step_gates(logic, &previous_model, inputs)?;
        self.require_any(&[last.allowed]);
        if logic.rules_read_storage() {
            last.state.iter().zip(&model).for_each(|(&new, &old)| self.require_equal(new, old));
        }
        Ok(())
    }

    fn require_any(&mut self, clause: &[Lit]) {
        if !clause.contains(&Lit::ONE) {
            self.constraints.push(clause.to_vec());
        }
    }

    fn require_equal(&mut self, a: Lit, b: Lit) {
        if a != b {
            self.require_any(&[a, !b]);
            self.require_any(&[!a, b]);
        }
    }
}
