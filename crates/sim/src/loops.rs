//! Finds the loop to blame when nets keep changing.

use std::collections::VecDeque;

use crate::adjacency::ByNet;
use crate::{NetId, Netlist, RelayId};

/// Finds a short loop of switching relays that nothing else sets in motion, in the signal's order.
/// Loops further on, such as a latch fed by an oscillator, only follow it.
pub(crate) fn driving_loop(
    netlist: &Netlist,
    moving: impl Fn(NetId) -> bool,
    switching: impl Fn(RelayId) -> bool,
) -> Option<Vec<RelayId>> {
    let relays = netlist.relay_ids().filter(|&id| switching(id) && moving(netlist[id].output));
    let edges = relays.flat_map(|id| [(netlist[id].coil, id), (netlist[id].input, id)]);
    let readers = ByNet::new(netlist.net_count(), edges.filter(|&(net, _)| moving(net)));
    let flood = |start: NetId, reached_by: &mut [Option<(NetId, RelayId)>]| {
        let mut queue = VecDeque::from([start]);
        while let Some(net) = queue.pop_front() {
            for &relay in &readers[net] {
                let next = netlist[relay].output;
                if reached_by[next.index()].is_none() {
                    reached_by[next.index()] = Some((net, relay));
                    queue.push_back(next);
                }
            }
        }
    };

    // Whatever reaches the last net to start a flood was not flooded before it, and so is reached
    // by it in turn: that net has no cause outside its own loops.
    let mut reached_by = vec![None; netlist.net_count()];
    let mut source = None;
    for net in netlist.net_ids() {
        if moving(net) && reached_by[net.index()].is_none() {
            flood(net, &mut reached_by);
            source = Some(net);
        }
    }
    let source = source?;

    reached_by.fill(None);
    flood(source, &mut reached_by);
    let (mut ring, mut net) = (Vec::new(), source);
    while ring.is_empty() || net != source {
        let (before, relay) = reached_by[net.index()]?;
        ring.push(relay);
        net = before;
    }
    ring.reverse();
    Some(ring)
}
