//! A short cycle of steps, such as one clock pulse, as one pass over the gates of a relation.

use relayc_logic::{Aig, Cone, Lit, Step, TransitionSystem, Variable};
use relayc_stage::{Logic, Vector};

use crate::induction::{Relation, Signal};

/// The most clocks that get a pattern of their own.
const MAX_SINGLE_CLOCKS: usize = 4;

/// The inputs that a run gives while it repeats a pattern. All clocks are 0 in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct HeldInputs {
    /// The inputs before and after each cycle.
    pub resting: Vector,
    /// The inputs that an alternating pattern gives in the first half of a cycle.
    pub alternate: Vector,
}

/// One step of a pattern.
#[derive(Clone, Copy)]
struct PatternStep {
    is_alternate: bool,
    /// The lane of the clock that is high, if one is.
    high_clock: Option<usize>,
}

/// A cycle of steps that starts and ends with the resting inputs.
#[derive(Clone)]
pub(super) struct Pattern(Vec<PatternStep>);

impl Pattern {
    /// The patterns for a stage, the likeliest first: a pulse of every clock, pulses with alternating
    /// inputs, and a pulse of one clock alone.
    pub(super) fn list_for(logic: &Logic) -> Vec<Self> {
        let clocks: Vec<usize> = logic.clocks().iter().map(|clock| clock.lanes().start).collect();
        let pulse = |is_alternate: bool, clocks: &[usize]| -> Vec<PatternStep> {
            let levels = clocks.iter().flat_map(|&lane| [Some(lane), None]);
            levels.map(|high_clock| PatternStep { is_alternate, high_clock }).collect()
        };
        let mut patterns = Vec::new();
        if !clocks.is_empty() {
            patterns.push(Self(pulse(false, &clocks)));
        }
        if logic.input_lanes() > clocks.len() {
            let halves = [true, false].map(|is_alternate| {
                [vec![PatternStep { is_alternate, high_clock: None }], pulse(is_alternate, &clocks)]
            });
            patterns.push(Self(halves.as_flattened().concat()));
        }
        if clocks.len() > 1 {
            let singles = clocks.iter().take(MAX_SINGLE_CLOCKS);
            patterns.extend(singles.map(|&lane| Self(pulse(false, &[lane]))));
        }
        patterns
    }

    /// Whether it reads [`HeldInputs::alternate`].
    pub(super) fn is_alternating(&self) -> bool {
        self.0.iter().any(|step| step.is_alternate)
    }

    /// The number of steps in one cycle.
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The steps of one cycle.
    pub(super) fn list_steps(&self, held: HeldInputs) -> impl Iterator<Item = Vector> + Clone {
        self.0.iter().map(move |step| {
            let data = if step.is_alternate { held.alternate } else { held.resting };
            Vector(data.0 | step.high_clock.map_or(0, |lane| 1 << lane))
        })
    }

    /// The gates of one cycle, with the roots of a [`Step`]. They read the latches, the resting inputs
    /// as [`Variable::Input`], and the alternate ones as the lanes after those.
    ///
    /// The clocks are constants, so only the cases of the relation that the cycle takes are left.
    pub(super) fn compile(&self, relation: &Relation, logic: &Logic) -> Cone {
        let (mut aig, lane_count) = (Aig::default(), logic.input_lanes());
        let [resting, alternate] = [0, lane_count].map(|first| {
            let lanes =
                (first..first + lane_count).map(|lane| aig.variable(Variable::Input(lane as u32)));
            let mut lanes: Vec<Lit> = lanes.collect();
            logic.clocks().iter().for_each(|clock| lanes[clock.lanes().start] = Lit::ZERO);
            lanes
        });
        let latches = (0..).zip(&relation.latches).map(|(index, signal)| match *signal {
            Signal::Model(0) => Lit::ONE,
            Signal::Model(bit) if bit <= lane_count => resting[bit - 1],
            _ => aig.variable(Variable::StoredBefore(index)),
        });
        let mut cycle =
            Step { next_state: latches.collect(), is_enabled: Lit::ONE, is_bad: Lit::ZERO };
        let gates = relation.system.step.extract_cone(&relation.system.aig);
        for step in &self.0 {
            let mut inputs = if step.is_alternate { alternate.clone() } else { resting.clone() };
            step.high_clock.into_iter().for_each(|lane| inputs[lane] = Lit::ONE);
            let read =
                |variable| TransitionSystem::read_variable(variable, &cycle.next_state, &inputs);
            let next = Step::from_roots(&gates.copy_to(&mut aig, read));
            let fails_here = aig.and(cycle.is_enabled, next.is_bad);
            cycle = Step {
                is_bad: aig.or(cycle.is_bad, fails_here),
                is_enabled: aig.and(cycle.is_enabled, next.is_enabled),
                next_state: next.next_state,
            };
        }
        cycle.extract_cone(&aig)
    }
}
