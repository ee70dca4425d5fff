//! A board against its stage as one synchronous circuit, for another model checker to judge.
//!
//! One cycle of the circuit is one tick. It shares with the prover only the gates of a tick and
//! those of the stage, so the two can be held to each other.

use relayc_logic::{Aig, Lit, Sequential, Variable};
use relayc_sim::Netlist;
use relayc_stage::Stage;

use crate::GradeError;
use crate::symbolic::{Rails, Unroller};

/// The circuit whose one output becomes 1 when a board has gone wrong.
///
/// It has an input for each input lane. Whenever the board has settled, and the stage allows those
/// inputs, they begin the next step. The budget of work for a step is not modelled.
///
/// A stage with a world gives [`GradeError::WorldNotExportable`].
pub fn tick_circuit(netlist: &Netlist, stage: &Stage) -> Result<Sequential, GradeError> {
    crate::require_ports(netlist, stage)?;
    if stage.world().is_some() {
        return Err(GradeError::WorldNotExportable);
    }
    let (logic, board) = (stage.logic(), Unroller::new(netlist));
    let mut circuit = Builder::default();
    let lanes =
        netlist.inputs().flat_map(|pin| (0..pin.nets.len()).map(|it| pin.port.lane_name(it)));
    let inputs: Vec<(Lit, String)> = (0..)
        .zip(lanes)
        .map(|(lane, name)| (circuit.aig.variable(Variable::Input(lane)), name))
        .collect();
    let offered: Vec<Lit> = inputs.iter().map(|it| it.0).collect();
    let is_moving = circuit.latch();

    let model: Vec<Lit> = (0..logic.state_len()).map(|_| circuit.latch()).collect();
    let step = logic.step_gates(&mut circuit.aig, &model, &offered);
    let begins = circuit.aig.and(!is_moving, step.allowed);
    let is_ticking = circuit.aig.or(is_moving, begins);
    let next: Vec<Lit> =
        model.iter().zip(step.state).map(|(&old, new)| circuit.load(old, begins, new)).collect();
    let applied = &next[1..=offered.len()];
    let expected = if logic.sequence().is_some() {
        // Each row of `steps` expects outputs of its own, so they are stored until the board settles.
        let mut outputs = step.outputs;
        for bit in outputs.iter_mut().flat_map(|lane| [&mut lane.value, &mut lane.matters]) {
            let latch = circuit.latch();
            *bit = circuit.load(latch, begins, *bit);
        }
        outputs
    } else {
        // Formulas expect the same outputs when a step's inputs are repeated, which needs no latches.
        logic.step_gates(&mut circuit.aig, &next, applied).outputs
    };

    let rails = |is_strong| Rails {
        one: circuit.latch(),
        zero: if is_strong { circuit.latch() } else { Lit::ZERO },
    };
    let nets: Vec<Rails> = netlist.strong_nets().into_iter().map(rails).collect();
    let (mut after, mut changes, mut bad) = (Vec::new(), Vec::new(), Vec::new());
    for (net, old) in netlist.net_ids().zip(&nets) {
        let new = board.drive(&mut circuit.aig, net, applied, &nets);
        let [one, zero] = [(old.one, new.one), (old.zero, new.zero)].map(|(old, new)| {
            let new = if old == Lit::ZERO { old } else { circuit.load(old, is_ticking, new) };
            changes.push(circuit.aig.xor(old, new));
            new
        });
        bad.push(circuit.aig.and(one, zero));
        after.push(Rails { one, zero });
    }
    let has_changed = circuit.aig.any(changes);
    circuit.drive(is_moving, has_changed);
    let is_last = circuit.count_ticks(has_changed, netlist.tick_limit() - 1);
    bad.push(circuit.aig.and(is_last, has_changed));

    let settles = circuit.aig.and(is_ticking, !has_changed);
    let [old, new] = [&nets, &after].map(|it| board.outputs(it).collect::<Vec<_>>());
    for (want, &got) in expected.iter().zip(&new) {
        let differs = circuit.aig.xor(want.value, got);
        bad.push(circuit.aig.all([settles, want.matters, differs]));
    }
    for lanes in logic.steady_outputs().iter().map(|&it| logic.output_lanes(it)) {
        let differ: Vec<Lit> = lanes.clone().map(|it| circuit.aig.xor(old[it], new[it])).collect();
        let (changes, seen) = (circuit.aig.any(differ), circuit.latch());
        bad.push(circuit.aig.all([changes, seen, expected[lanes.start].matters]));
        let so_far = circuit.aig.or(seen, changes);
        let kept = circuit.aig.and(so_far, has_changed);
        circuit.drive(seen, kept);
    }
    let outputs = vec![(circuit.aig.any(bad), "wrong".to_owned())];
    Ok(Sequential { aig: circuit.aig, inputs, latches: circuit.latches, outputs })
}

/// A graph with latches, each of which starts at 0.
#[derive(Default)]
struct Builder {
    aig: Aig,
    latches: Vec<(Lit, Lit)>,
}

impl Builder {
    /// A new latch, which holds its value until it is driven.
    fn latch(&mut self) -> Lit {
        let own = self.aig.variable(Variable::StoredBefore(self.latches.len() as u32));
        self.latches.push((own, own));
        own
    }

    fn drive(&mut self, latch: Lit, next: Lit) {
        let index = self.latches.partition_point(|it| it.0 < latch);
        self.latches[index].1 = next;
    }

    /// Has a latch take a value while `enable` is 1, and gives its next value.
    fn load(&mut self, latch: Lit, enable: Lit, value: Lit) -> Lit {
        let next = self.aig.select(enable, value, latch);
        self.drive(latch, next);
        next
    }

    /// Counts the cycles in a row in which `goes_on` was 1, and tells when there have been `count`.
    fn count_ticks(&mut self, goes_on: Lit, count: u32) -> Lit {
        let (mut carry, mut is_count) = (Lit::ONE, Lit::ONE);
        for place in 0..=count.ilog2() {
            let bit = self.latch();
            let sum = self.aig.xor(bit, carry);
            let next = self.aig.and(sum, goes_on);
            self.drive(bit, next);
            carry = self.aig.and(bit, carry);
            is_count = self.aig.and(is_count, bit.inverted_if(count >> place & 1 == 0));
        }
        is_count
    }
}
