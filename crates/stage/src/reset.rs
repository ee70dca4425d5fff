//! The key `reset` as gates: outputs are don't-cares until the board has been reset.

use relayc_formula::{GateDesign, PreviousStep};
use relayc_logic::{Field, Variable};

use crate::transition::{Transition, has_edge};

/// The input that resets a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reset {
    /// The input, which has one bit and is not a clock.
    pub input: Field,
    /// Whether the reset is asserted while `input` is 0.
    pub is_active_low: bool,
}

impl Reset {
    /// Adds stored bits to `transition` that record the reset, and masks every output until it is
    /// complete: the input has stayed asserted across each clock edge on which a register loads.
    pub(crate) fn mask_outputs(self, design: &mut GateDesign, transition: &mut Transition) {
        let (edges, graph, mut previous) =
            (design.edges(), &mut design.graph, PreviousStep::default());
        let is_asserted = graph.input(self.input)[0].inverted_if(self.is_active_low);
        let has_several_edges = edges.len() > 1;
        let mut is_complete = is_asserted;
        for edge in edges {
            let mut has_occurred = has_edge(graph, edge, &mut previous);
            if has_several_edges {
                let had_occurred =
                    graph.variable(Variable::StoredBefore(transition.stored.len() as u32));
                let has_ever_occurred = graph.or(had_occurred, has_occurred);
                has_occurred = graph.and(is_asserted, has_ever_occurred);
                transition.stored.push(has_occurred);
            }
            is_complete = graph.and(is_complete, has_occurred);
        }
        let was_reset = graph.variable(Variable::StoredBefore(transition.stored.len() as u32));
        let is_reset = graph.or(was_reset, is_complete);
        transition.stored.push(is_reset);
        let care_conditions = transition.lanes.iter_mut().map(|[_, care_condition]| care_condition);
        for care_condition in care_conditions.chain(&mut transition.matters) {
            *care_condition = graph.and(*care_condition, is_reset);
        }
    }
}
