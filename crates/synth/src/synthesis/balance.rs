//! Delays signals, so that a latch's gate and value change once in a step, and on the same tick.
//!
//! The `1`s are delayed as the inputs are, which keeps inverters quiet at power-on.

use relayc_sim::{NetId, Relay};
use rustc_hash::FxHashMap;

use crate::circuit::{Circuit, OPEN, diode};

/// Adds diodes so that all that each relay before a latch reads arrives on one tick. `clocked` nets
/// change one tick after an input does, whatever drives them.
pub(super) fn balance(circuit: &mut Circuit, latches: &[NetId], clocked: &[NetId]) {
    let mut drivers = vec![Vec::new(); circuit.net_count()];
    for (index, relay) in circuit.relays.iter().enumerate() {
        drivers[relay.output.index()].push(index);
    }
    let mut ticks = vec![0; circuit.net_count()];
    for net in clocked {
        drivers[net.index()].clear();
        ticks[net.index()] = 1;
    }
    let mut delays = Delays::default();
    for net in dependency_order(circuit, &drivers, latches) {
        let is_timed = |read: NetId| read != net && read != OPEN;
        let own = drivers[net.index()].iter().map(|&index| circuit.relays[index]);
        let reads = own.flat_map(|it| [it.coil, it.input]).filter(|&read| is_timed(read));
        let Some(latest) = reads.map(|read| ticks[read.index()]).max() else { continue };
        for &index in &drivers[net.index()] {
            let relay = circuit.relays[index];
            let [coil, input] = [relay.coil, relay.input].map(|read| match is_timed(read) {
                true => delays.of(circuit, read, latest - ticks[read.index()], &relay),
                false => read,
            });
            circuit.relays[index] = Relay { coil, input, ..relay };
        }
        ticks[net.index()] = latest + 1;
    }
}

/// Lists the nets that some depend on, each after those that it reads, as far as loops allow.
fn dependency_order(circuit: &Circuit, drivers: &[Vec<usize>], roots: &[NetId]) -> Vec<NetId> {
    let (mut order, mut seen) = (Vec::new(), vec![false; drivers.len()]);
    let mut pending: Vec<(NetId, bool)> = roots.iter().map(|&net| (net, false)).collect();
    while let Some((net, is_ready)) = pending.pop() {
        if is_ready {
            order.push(net);
        } else if !std::mem::replace(&mut seen[net.index()], true) {
            pending.push((net, true));
            let own = drivers[net.index()].iter().map(|&index| circuit.relays[index]);
            pending.extend(own.flat_map(|it| [(it.coil, false), (it.input, false)]));
        }
    }
    order
}

/// The delay lines built so far: for each net, its copies after 0, 1, 2 or more diodes.
#[derive(Default)]
struct Delays(FxHashMap<NetId, Vec<NetId>>);

impl Delays {
    /// Gives a net's copy that is so many ticks late, and adds the diodes that are missing.
    fn of(&mut self, circuit: &mut Circuit, net: NetId, ticks: usize, reader: &Relay) -> NetId {
        let chain = self.0.entry(net).or_insert_with(|| vec![net]);
        while chain.len() <= ticks {
            let later = circuit.add_net(None);
            circuit.relays.push(diode(chain[chain.len() - 1], later, reader.cell));
            chain.push(later);
        }
        chain[ticks]
    }
}
