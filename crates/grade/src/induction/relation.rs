//! The cases of the induction, joined into one transition relation between settled states.
//!
//! Its latches are the stored bits that the facts leave free, and that can bear on a failure. So a
//! whole step is one pass over some gates, however many ticks it takes on the relays.

use indexmap::IndexSet;
use relayc_logic::{Aig, Cone, Lit, Node, Step, TransitionSystem, Variable};
use relayc_stage::Vector;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::case::{Case, Unrolled};
use super::conditions::{make_case_conditions, make_phase_conditions};
use super::invariant::{Invariant, Signal};
use crate::grader::Grader;
use crate::parallel;
use crate::symbolic::{Context, OutOfWork, Symbolic};

/// The work that unrolling all the cases may take.
const BUDGET: u64 = 100_000_000;

/// A miter as a transition system. It is exact in every state that is reached without a failure.
pub(crate) struct Relation<'a> {
    symbolic: &'a Symbolic<'a>,
    pub system: TransitionSystem,
    /// What each latch holds. It is 0 in a phase in which the facts determine that signal.
    pub latches: Vec<Signal>,
    /// For each phase, the literal that is 1 in its states.
    pub phase_conditions: Vec<Lit>,
    /// The same for each phase and each value of one of the stage's small registers.
    pub case_conditions: Vec<Lit>,
}

/// The gates of one case, with its variables renamed to those of the relation.
struct CaseGates {
    case: Case,
    /// The roots of a [`Step`], and then the literals of the constraints.
    cone: Cone,
    variables: FxHashMap<Variable, Variable>,
    constraint_lengths: Vec<usize>,
}

type Latches = IndexSet<Signal, FxBuildHasher>;

impl<'a> Relation<'a> {
    /// Builds the relation. The facts of `invariant` must be inductive over steps that do not fail.
    pub(super) fn new(
        grader: &Grader,
        symbolic: &'a Symbolic<'a>,
        invariant: &Invariant,
    ) -> Result<Self, OutOfWork> {
        let clock_lanes = Vec::from_iter(symbolic.phases[0].clocks.iter().map(|&(lane, _)| lane));
        let mut latches = Latches::from_iter([Signal::Model(0)]);
        latches.extend(clock_lanes.iter().map(|lane| Signal::Model(1 + lane)));
        let control_count = latches.len();
        latches.extend(
            (0..symbolic.phases.len()).flat_map(|phase| invariant.list_free_signals(phase)),
        );

        let cases = Case::all(invariant);
        let share = grader.budget(BUDGET) / cases.len() as u64;
        let cases = parallel::map(cases, |case| {
            let cx = Context::new(share, grader.cancel);
            CaseGates::new(cx, case, (symbolic, invariant), &latches, control_count)
        });

        // A case is selected by: whether a step was taken, the old levels of the clocks, the new ones.
        let mut aig = Aig::default();
        let controls = (0..control_count as u32).map(Variable::StoredBefore);
        let selectors =
            controls.chain(clock_lanes.iter().map(|&lane| Variable::Input(lane as u32)));
        let selectors: Vec<Lit> = selectors.map(|variable| aig.variable(variable)).collect();
        let mut steps: Vec<Option<Step>> = vec![None; 1 << selectors.len()];
        let mut invariants = Vec::new();
        for gates in cases {
            let gates = gates?;
            let source = gates.case.from.map_or(0, |phase| 1 | phase << 1);
            let (step, constraints) = gates.copy_to(&mut aig, source);
            steps[source | gates.case.to << control_count] =
                (step.is_enabled != Lit::ZERO).then_some(step);
            if gates.case.to == 0 {
                let levels = selectors[..control_count].iter().enumerate();
                let guard =
                    levels.map(|(bit, selector)| selector.inverted_if(source >> bit & 1 == 1));
                invariants.extend(
                    constraints.into_iter().map(|clause| guard.clone().chain(clause).collect()),
                );
            }
        }

        let mut select = |default: Option<Lit>, get: &dyn Fn(&Step) -> Lit| {
            let options = steps.iter().map(|step| step.as_ref().map(get).or(default));
            select_option(&mut aig, &selectors, options.collect())
        };
        let step = Step {
            is_enabled: select(Some(Lit::ZERO), &|step| step.is_enabled),
            is_bad: select(Some(Lit::ZERO), &|step| step.is_bad),
            next_state: (0..latches.len())
                .map(|latch| select(None, &|step| step.next_state[latch]))
                .collect(),
        };
        let input_count = symbolic.miter.logic.input_lanes();
        let (mut system, retained) =
            TransitionSystem { aig, input_count, step, invariants }.reduce_to_cone_of_influence();
        let latches: Vec<Signal> = retained.into_iter().map(|index| latches[index]).collect();
        let phase_conditions = make_phase_conditions(&mut system.aig, &latches, symbolic);
        let case_conditions = grader.stage.map_or_else(Vec::new, |stage| {
            make_case_conditions(&mut system.aig, &latches, &phase_conditions, stage)
        });
        Ok(Self { symbolic, system, latches, phase_conditions, case_conditions })
    }

    /// Turns inputs of the relation into steps. The relation ignores the other inputs in a step with
    /// a loading edge, since they cannot change there.
    pub(crate) fn decode_steps(&self, mut steps: Vec<Vector>) -> Vec<Vector> {
        let clocks = &self.symbolic.phases[0].clocks;
        let clock_mask: u64 = clocks.iter().map(|&(lane, _)| 1 << lane).sum();
        for index in 1..steps.len() {
            let (previous, next) = (steps[index - 1], steps[index]);
            let get_edge = |lane| (previous.lane(lane) != next.lane(lane)).then(|| next.lane(lane));
            if self.symbolic.has_loading_edge(get_edge) {
                steps[index] = Vector(previous.0 & !clock_mask | next.0 & clock_mask);
            }
        }
        steps
    }
}

impl CaseGates {
    /// Unrolls `case`. The first `control_count` of `latches` are kept up in every phase.
    fn new(
        mut cx: Context,
        case: Case,
        (symbolic, invariant): (&Symbolic, &Invariant),
        latches: &Latches,
        control_count: usize,
    ) -> Result<Self, OutOfWork> {
        let Unrolled { before, constraints, inputs, step } =
            case.unroll(&mut cx, symbolic, invariant)?;
        let get_index =
            |signal: &Signal| latches.get_index_of(signal).expect("free signals are latches");
        let free_signals =
            case.from.into_iter().flat_map(|phase| invariant.list_free_signals(phase));
        let stored = free_signals
            .map(|signal| (signal.get(&before), Variable::StoredBefore(get_index(&signal) as u32)));
        let lanes = inputs.iter().copied().zip((0..).map(Variable::Input));
        // An input that cannot change has the literal of a latch, whose entry then replaces its own.
        let variables =
            lanes.chain(stored).filter_map(|(literal, new)| match cx.aig.node(literal) {
                Node::Variable(old) => Some((old, new)),
                _ => None,
            });
        let variables = variables.collect();

        let mut next_state = vec![Lit::ZERO; latches.len()];
        let controls = latches.iter().copied().take(control_count);
        for signal in controls.chain(invariant.list_free_signals(case.to)) {
            next_state[get_index(&signal)] = signal.get(&step.after);
        }
        let goes_wrong = cx.aig.any(step.bad);
        let counts = cx.aig.or(goes_wrong, !step.ended);
        let [is_enabled, is_bad] = [counts, goes_wrong].map(|lit| cx.aig.and(step.allowed, lit));
        let roots = [is_enabled, is_bad].into_iter().chain(next_state).chain(constraints.concat());
        let constraint_lengths = constraints.iter().map(Vec::len).collect();
        Ok(Self { case, cone: Cone::new(&cx.aig, roots), variables, constraint_lengths })
    }

    /// Copies the step and the constraints into `aig`. `source` numbers the phase that it starts in.
    fn copy_to(&self, aig: &mut Aig, source: usize) -> (Step, Vec<Vec<Lit>>) {
        let rename = |variable: Variable| match (self.variables.get(&variable), variable) {
            (Some(&renamed), _) => renamed,
            (None, Variable::Net(number)) => Variable::Net(number << 4 | source as u32),
            (None, _) => unreachable!("a case has only fresh variables"),
        };
        let mut roots = self.cone.copy_with_renaming(aig, rename);
        let lengths = self.constraint_lengths.iter().rev();
        let constraints = lengths.map(|length| roots.split_off(roots.len() - length)).collect();
        (Step::from_roots(&roots), constraints)
    }
}

/// A multiplexer tree that picks the option whose index has the bits of `selectors`, the first as
/// the lowest. `None` is a don't-care.
fn select_option(aig: &mut Aig, selectors: &[Lit], mut options: Vec<Option<Lit>>) -> Lit {
    for &selector in selectors.iter().rev() {
        let high = options.split_off(options.len() / 2);
        for (low, high) in options.iter_mut().zip(high) {
            *low =
                low.zip(high).map(|(low, high)| aig.select(selector, high, low)).or(*low).or(high);
        }
    }
    options[0].unwrap_or(Lit::ZERO)
}
