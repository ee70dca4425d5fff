//! Conditions on the latches of a relation, under each of which other signals may be equal.

use indexmap::IndexMap;
use relayc_logic::{Aig, Lit, Variable};
use relayc_stage::Stage;

use super::invariant::Signal;
use crate::symbolic::Symbolic;

/// The most bits of a register whose values are taken case by case.
const MAX_CASE_BITS: usize = 4;
/// The most cases of all registers together.
const MAX_CASE_COUNT: usize = 48;

/// For each phase, the literal that is 1 in its states. Each is 0 at power-on.
pub(super) fn make_phase_conditions(
    aig: &mut Aig,
    latches: &[Signal],
    symbolic: &Symbolic,
) -> Vec<Lit> {
    if !latches.contains(&Signal::Model(0)) {
        return Vec::new();
    }
    let conditions = symbolic.phases.iter().map(|phase| {
        let clocks = phase.clocks.iter().map(|&(lane, level)| (1 + lane, level));
        make_condition(aig, latches, clocks.chain([(0, true)]))
    });
    conditions.collect()
}

/// Splits each of `phase_conditions` by the value of each small register of `stage`, after any reset.
/// Such a register often says how far the board has shifted or rotated its data.
pub(super) fn make_case_conditions(
    aig: &mut Aig,
    latches: &[Signal],
    phase_conditions: &[Lit],
    stage: &Stage,
) -> Vec<Lit> {
    let (schematic, logic) = (stage.schematic(), stage.logic());
    let (mut graph, mut registers) = (schematic.graph.clone(), IndexMap::<&str, Vec<usize>>::new());
    for index in 0..schematic.storage.len() {
        if let Some(name) =
            schematic.wiring.names.get(&graph.variable(Variable::Stored(index as u32)))
        {
            let register = name.rsplit_once('[').map_or(name.as_str(), |(register, _)| register);
            registers.entry(register).or_default().push(1 + logic.input_lanes() + index);
        }
    }
    let is_reset = logic.get_reset_bit().map(|bit| (bit, true));
    let mut cases = Vec::new();
    for mut bits in registers.into_values() {
        bits.retain(|&bit| latches.contains(&Signal::Model(bit)));
        if (1..=MAX_CASE_BITS).contains(&bits.len())
            && cases.len() + (1 << bits.len()) <= MAX_CASE_COUNT
        {
            cases.extend((0..1 << bits.len()).map(|value: usize| {
                let levels =
                    bits.iter().enumerate().map(|(index, &bit)| (bit, value >> index & 1 == 1));
                make_condition(aig, latches, levels.chain(is_reset))
            }));
        }
    }
    let pairs =
        cases.iter().flat_map(|&case| phase_conditions.iter().map(move |&phase| (case, phase)));
    pairs.map(|(case, phase)| aig.and(case, phase)).collect()
}

/// The literal that is 1 when each bit of the model in `levels` has its level. A bit with no latch
/// is left out.
fn make_condition(
    aig: &mut Aig,
    latches: &[Signal],
    levels: impl Iterator<Item = (usize, bool)>,
) -> Lit {
    let literals = levels.filter_map(|(bit, level)| {
        let latch = latches.iter().position(|&signal| signal == Signal::Model(bit))?;
        Some(aig.variable(Variable::StoredBefore(latch as u32)).inverted_if(!level))
    });
    let literals: Vec<Lit> = literals.collect();
    aig.all(literals)
}
