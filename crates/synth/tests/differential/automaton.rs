//! A stage as an explicit table of its reachable states and allowed steps, which all its cases share.

use indexmap::IndexSet;
use relayc_generator::{Pattern, Specification};
use rustc_hash::FxBuildHasher;

/// A stage with more transitions than this takes too long to search.
const MAX_TRANSITION_COUNT: usize = 4_500;

#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub inputs: u32,
    pub expected: Pattern,
    pub next_state: usize,
}

pub(crate) struct Automaton {
    /// The allowed steps from each state. State 0 is power-on.
    pub transitions: Vec<Vec<Transition>>,
    /// The index and the lane mask of each steady output port.
    pub steady_ports: Vec<(usize, u32)>,
}

impl Automaton {
    /// `None` if it would have more than [`MAX_TRANSITION_COUNT`] transitions.
    pub(crate) fn from_specification(specification: &Specification) -> Option<Self> {
        let mut states =
            IndexSet::<_, FxBuildHasher>::from_iter([specification.get_initial_state()]);
        let (mut transitions, mut transition_count) = (Vec::new(), 0);
        while let Some(&state) = states.get_index(transitions.len()) {
            let build_transition = |inputs| {
                let (next_state, expected) = specification.take_step(&state, inputs)?;
                Some(Transition { inputs, expected, next_state: states.insert_full(next_state).0 })
            };
            let vectors = 0..1 << specification.behaviour.count_input_lanes();
            let allowed_steps = Vec::from_iter(vectors.filter_map(build_transition));
            transition_count += allowed_steps.len();
            if transition_count > MAX_TRANSITION_COUNT {
                return None;
            }
            transitions.push(allowed_steps);
        }
        Some(Self { transitions, steady_ports: specification.list_steady_ports() })
    }

    /// Allows every step and expects nothing, as when boards are compared with no stage.
    pub(crate) fn from_lane_count(lane_count: u32) -> Self {
        let build_transition =
            |inputs| Transition { inputs, expected: Pattern::default(), next_state: 0 };
        Self {
            transitions: vec![(0..1 << lane_count).map(build_transition).collect()],
            steady_ports: Vec::new(),
        }
    }

    /// Whether any allowed step has an output that is not a don't-care.
    pub(crate) fn checks_outputs(&self) -> bool {
        self.transitions.iter().flatten().any(|transition| transition.expected.care_mask != 0)
    }
}
