//! One case of the induction: any allowed step from one phase of the clocks to another.

use relayc_logic::{Cancel, Lit};
use relayc_stage::Vector;

use super::invariant::{Facts, Invariant};
use super::settled::SettledState;
use crate::symbolic::{Context, OutOfWork, State, Symbolic, Transition};

/// The lengths of the runs from power-on that are searched for the state before a step.
const DEPTHS: [usize; 10] = [1, 2, 3, 4, 6, 9, 13, 20, 32, 48];

/// The steps that begin in one phase, or at power-on, and end in another.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub from: Option<usize>,
    pub to: usize,
}

/// What the solver showed of a case.
pub(super) struct Ending {
    /// The phase in which its steps end.
    pub phase: usize,
    /// The facts that hold after each of its steps that is right.
    pub facts: Facts,
    /// Whether some step may go wrong.
    pub is_wrong: bool,
    pub checks_outputs: bool,
}

/// A case as gates.
pub(super) struct Unrolled {
    pub before: State,
    /// The clauses that make `before` a settled state.
    pub constraints: Vec<Vec<Lit>>,
    pub inputs: Vec<Lit>,
    pub step: Transition,
}

impl Case {
    /// The first step, in which no clock is high, and every step from a phase that is reached.
    pub(super) fn all(invariant: &Invariant) -> Vec<Self> {
        let phases = 0..invariant.facts.len();
        let reached = phases.clone().filter(|&it| invariant.facts[it].is_reached);
        let later =
            reached.flat_map(|from| phases.clone().map(move |to| Self { from: Some(from), to }));
        [Self { from: None, to: 0 }].into_iter().chain(later).collect()
    }

    /// Checks the case, and drops the facts that a right step can break. With `is_known_wrong`, it does
    /// only the latter. Also gives the work that it took.
    pub(super) fn prove(
        self,
        symbolic: &Symbolic,
        invariant: &Invariant,
        is_known_wrong: bool,
        budget: u64,
        cancel: &dyn Cancel,
    ) -> (Result<Ending, OutOfWork>, u64) {
        let mut cx = Context::new(budget, cancel);
        let ending =
            self.unroll(&mut cx, symbolic, invariant).and_then(|Unrolled { step, .. }| {
                // The facts come first: once they are clauses, the outputs usually follow at once.
                let literals = invariant.literals(self.to, &step.after);
                let (mut facts, mut is_wrong) = (invariant.facts[self.to].clone(), is_known_wrong);
                let mut going_on = !step.ended;
                while can_break(&mut cx, &facts, &literals, going_on)? {
                    let solution = cx.solution();
                    if step.bad.iter().any(|&bad| solution.get(bad)) {
                        is_wrong = true;
                        going_on = cx.aig.all(step.bad.iter().map(|&bad| !bad).chain([going_on]));
                    } else {
                        cx.spend(facts.get_size() as u64)?;
                        invariant.admit(
                            &mut facts,
                            literals.iter().map(|&lit| solution.get(lit)).collect(),
                        );
                    }
                }
                for &bad in &step.bad {
                    is_wrong = is_wrong || cx.can_be(&[bad])?;
                }
                let checks_outputs = step.checks == Lit::ONE || cx.can_be(&[step.checks])?;
                Ok(Ending { phase: self.to, facts, is_wrong, checks_outputs })
            });
        (ending, budget - cx.work)
    }

    /// Looks for steps from power-on that end with one of this case which goes wrong or breaks a
    /// fact. Also gives the work that it took.
    ///
    /// Only the stage is unrolled for the earlier steps, and the facts stand in for the board. So
    /// the search goes deep cheaply, but what it finds need not go wrong.
    pub(super) fn reach(
        self,
        symbolic: &Symbolic,
        invariant: &Invariant,
        budget: u64,
        cancel: &dyn Cancel,
    ) -> (Option<Vec<Vector>>, u64) {
        let mut cx = Context::new(budget, cancel);
        let steps = self.unroll(&mut cx, symbolic, invariant).and_then(|case| {
            let literals = invariant.literals(self.to, &case.step.after);
            let facts = &invariant.facts[self.to];
            let mut goals = case.step.bad.clone();
            goals.extend(violations(&mut cx, facts, &literals, !case.step.ended));
            let mut possible = Vec::new();
            for goal in goals {
                possible.extend(cx.can_be(&[goal])?.then_some(goal));
            }
            let goal = cx.aig.any(possible);
            match self.from {
                None => Ok(cx.can_be(&[goal])?.then(|| vec![cx.solution().vector(&case.inputs)])),
                Some(_) if goal == Lit::ZERO => Ok(None),
                Some(_) => steps_to(&mut cx, symbolic, &case, goal),
            }
        });
        (steps.ok().flatten(), budget - cx.work)
    }

    /// Makes the gates of the case, and assumes its constraints from now on.
    pub(super) fn unroll(
        self,
        cx: &mut Context,
        symbolic: &Symbolic,
        invariant: &Invariant,
    ) -> Result<Unrolled, OutOfWork> {
        let SettledState { state: before, constraints } = match self.from {
            None => SettledState { state: symbolic.power_on(), constraints: Vec::new() },
            Some(phase) => SettledState::new(cx, symbolic, invariant, phase)?,
        };
        constraints.iter().for_each(|clause| cx.assume_any(clause));
        let to = &symbolic.phases[self.to];
        let inputs = symbolic.next_inputs(cx, &before, to);
        let step = symbolic.step(cx, &before, &inputs, to)?;
        Ok(Unrolled { before, constraints, inputs, step })
    }
}

/// Whether a step can break one of some facts, while `going_on` is 1.
fn can_break(
    cx: &mut Context,
    facts: &Facts,
    literals: &[Lit],
    going_on: Lit,
) -> Result<bool, OutOfWork> {
    if !facts.is_reached {
        return cx.can_be(&[going_on]);
    }
    for class in &facts.classes {
        for term in &class[1..] {
            if cx.can_differ(class[0].of(literals), term.of(literals), going_on)? {
                return Ok(true);
            }
        }
    }
    let broken = broken_clause(cx, facts, literals);
    cx.can_be(&[going_on, broken])
}

/// A literal for each way in which a step can break some facts, while `going_on` is 1.
fn violations(cx: &mut Context, facts: &Facts, literals: &[Lit], going_on: Lit) -> Vec<Lit> {
    let mut found =
        vec![if facts.is_reached { broken_clause(cx, facts, literals) } else { Lit::ONE }];
    for class in &facts.classes {
        found
            .extend(class[1..].iter().map(|it| cx.aig.xor(class[0].of(literals), it.of(literals))));
    }
    found.into_iter().map(|it| cx.aig.and(it, going_on)).collect()
}

fn broken_clause(cx: &mut Context, facts: &Facts, literals: &[Lit]) -> Lit {
    let broken = facts.clauses.iter().map(|[a, b]| cx.aig.and(!a.of(literals), !b.of(literals)));
    let broken: Vec<Lit> = broken.collect();
    cx.aig.any(broken)
}

/// Bounded model checking of the stage alone: steps that bring it to the state before a case, and
/// then a step of that case in which `goal` is 1.
fn steps_to(
    cx: &mut Context,
    symbolic: &Symbolic,
    case: &Unrolled,
    goal: Lit,
) -> Result<Option<Vec<Vector>>, OutOfWork> {
    let logic = symbolic.miter.logic;
    let (mut model, mut allowed) = (symbolic.power_on().model, Lit::ONE);
    let mut steps: Vec<Vec<Lit>> = Vec::new();
    for depth in DEPTHS {
        while steps.len() < depth {
            let inputs: Vec<Lit> = case.inputs.iter().map(|_| cx.fresh()).collect();
            let step = cx.make_step_gates(logic, &model, &inputs)?;
            (model, allowed) = (step.state, cx.aig.and(allowed, step.allowed));
            steps.push(inputs);
        }
        let differ: Vec<Lit> =
            model.iter().zip(&case.before.model).map(|(&a, &b)| cx.aig.xor(a, b)).collect();
        let arrives = !cx.aig.any(differ);
        // To show that a run is too short can take far longer than to find a longer one.
        if cx.within(cx.work / 4, |cx| cx.can_be(&[goal, allowed, arrives]))? == Some(true) {
            let solution = cx.solution();
            return Ok(Some(
                steps.iter().chain([&case.inputs]).map(|it| solution.vector(it)).collect(),
            ));
        }
    }
    Ok(None)
}
