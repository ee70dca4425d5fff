//! The transition function of a stage: what one step does, as gates over the step before.

use relayc_formula::schematic::{Edge, Storage};
use relayc_formula::{GateDesign, PreviousStep};
use relayc_logic::{Aig, Field, Lit, Substitution, Variable};

/// What one step does, in terms of its inputs and of what was there before it.
pub(crate) struct Transition {
    /// Whether the step is allowed.
    pub allowed: Lit,
    /// Each stored bit after the step.
    pub stored: Vec<Lit>,
    /// The value of each output lane, and whether that matters.
    pub lanes: Vec<[Lit; 2]>,
    /// Whether each output matters.
    pub matters: Vec<Lit>,
}

impl Transition {
    /// Builds a design's transition function, by replacing every [`Variable::Stored`] with the
    /// gates that work it out.
    pub(crate) fn of(design: &mut GateDesign) -> Self {
        let mut past = PreviousStep::default();
        let mut rules: Vec<Lit> = design.rules.iter().map(|rule| rule.holds).collect();
        rules.extend(design.edges().into_iter().map(|edge| clock_rule(design, edge, &mut past)));

        let graph = &mut design.graph;
        let mut stored = Vec::with_capacity(design.storage.len());
        for (index, &bit) in (0..).zip(&design.storage) {
            let (open, value) = match bit {
                Storage::Latch { gate, value } => (gate, value),
                Storage::Register { clock, enable, next } => {
                    let edge = (clock, design.wiring.edge(index as usize));
                    let edge = [has_edge(graph, edge, &mut past), past.of(graph, enable)];
                    (graph.all(edge), past.of(graph, next))
                }
            };
            let held = graph.variable(Variable::StoredBefore(index));
            stored.push(graph.select(open, value, held));
        }

        // Registers read only the past, so they are settled already. Latches settle in order.
        let mut settled = Substitution::default();
        let mut settle = |graph: &mut Aig, stored: &[Lit], bit: Lit| {
            settled.substitute(graph, bit, |graph, variable| match variable {
                Variable::Stored(index) => stored[index as usize],
                _ => graph.variable(variable),
            })
        };
        for index in 0..stored.len() {
            stored[index] = settle(graph, &stored, stored[index]);
        }
        let allowed = graph.all(rules);
        let mut settle = |bit| settle(graph, &stored, bit);
        let lanes = design.outputs.iter();
        let lanes = lanes.flat_map(|output| output.lanes.iter().map(|&bit| [bit, output.matters]));
        Self {
            allowed: settle(allowed),
            lanes: lanes.map(|lane| lane.map(&mut settle)).collect(),
            matters: design.outputs.iter().map(|output| settle(output.matters)).collect(),
            stored,
        }
    }
}

/// Builds the rule that a clock is 0 in the first step, and that an edge comes only alone. Anything
/// else would be a race.
fn clock_rule(
    design: &mut GateDesign,
    edge @ (clock, _): (Field, Edge),
    past: &mut PreviousStep,
) -> Lit {
    let graph = &mut design.graph;
    let mut is_steady = graph.variable(Variable::Started);
    for &other in design.inputs.iter().filter(|&&input| input != clock) {
        for now in graph.input(other) {
            let before = past.of(graph, now);
            let changed = graph.xor(now, before);
            is_steady = graph.and(is_steady, !changed);
        }
    }
    let has_edge = has_edge(graph, edge, past);
    let is_alone = graph.or(!has_edge, is_steady);
    if edge.1 == Edge::Rising {
        return is_alone;
    }
    let (started, level) = (graph.variable(Variable::Started), graph.input(clock)[0]);
    let starts_low = graph.or(started, !level);
    graph.and(is_alone, starts_low)
}

/// Builds the bit that is 1 in a step with one edge of a clock.
pub(crate) fn has_edge(
    graph: &mut Aig,
    (clock, edge): (Field, Edge),
    past: &mut PreviousStep,
) -> Lit {
    let now = graph.input(clock)[0].inverted_if(edge == Edge::Falling);
    let before = past.of(graph, now);
    graph.and(now, !before)
}
