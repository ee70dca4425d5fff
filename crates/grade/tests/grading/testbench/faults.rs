//! Ways to make a right netlist wrong, on cue.

use relayc_board::RelayKind;
use relayc_sim::NetId;

use super::Circuit;

/// Turns the low bit of the first output over while `when` is 1.
pub(crate) fn spoil(circuit: &mut Circuit, when: NetId) {
    circuit.outputs[0][0] = circuit.xor(when, circuit.outputs[0][0]);
}

pub(crate) fn inputs_are(circuit: &mut Circuit, values: &[(&str, u32)]) -> NetId {
    values.iter().fold(circuit.one, |so_far, &(name, value)| {
        let agrees = circuit.equals(&circuit.bus(name), value);
        circuit.and(agrees, so_far)
    })
}

pub(crate) fn delayed(circuit: &mut Circuit, net: NetId, ticks: usize) -> NetId {
    (0..ticks).fold(net, |net, _| circuit.and(circuit.one, net))
}

/// Joins a 1 to an input lane while `when` is 1, which is a short if that lane is 0.
pub(crate) fn short(circuit: &mut Circuit, when: NetId, lane: NetId) {
    circuit.relay(RelayKind::DefaultOff, when, circuit.one, lane);
}

/// A register that counts rising clocks, and goes back to 0 while `restart` is 1.
pub(crate) fn counter(circuit: &mut Circuit, bits: usize, restart: NetId) -> Vec<NetId> {
    let count = circuit.nets(bits);
    let more = circuit.increment(&count);
    let next = circuit.select_bus(restart, &more, &vec![circuit.nothing; bits]);
    circuit.register(&count, &next, circuit.one, circuit.pin("clk"));
    count
}

/// Leaves a clocked netlist right, but only because a hidden counter is always a multiple of 3. No
/// small set of clauses says that, and the counter is too long to follow. Returns the counter.
pub(crate) fn unprovable(circuit: &mut Circuit) -> Vec<NetId> {
    const LAST: u32 = 3 * 5_000_011;
    let count = circuit.nets(24);
    let more = (0..3).fold(count.clone(), |sum, _| circuit.increment(&sum));
    let [is_last, never] = [LAST, LAST - 1].map(|value| circuit.equals(&count, value));
    let next = circuit.select_bus(is_last, &more, &vec![circuit.nothing; count.len()]);
    circuit.register(&count, &next, circuit.one, circuit.pin("clk"));
    spoil(circuit, never);
    count
}
