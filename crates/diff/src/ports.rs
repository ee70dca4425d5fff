//! Matches the pins of two boards, which may declare the same ones in different orders.

use relayc_board::Port;
use relayc_sim::{Constant, NetId, Netlist, PortNets, Relay};
use relayc_stage::Vector;

/// Finds where each of the old board's ports is among the new one's. Gives `None` if they have
/// different ports.
pub(crate) fn matching_ports([old, new]: [&Netlist; 2]) -> Option<Vec<usize>> {
    let find = |port: &Port| new.ports().iter().position(|other| other.port == *port);
    let order = old.ports().iter().map(|nets| find(&nets.port));
    (old.ports().len() == new.ports().len()).then(|| order.collect())?
}

/// Copies a netlist, with its ports in another order.
pub(crate) fn reordered(netlist: &Netlist, order: &[usize]) -> Netlist {
    let mut copy = Netlist::default();
    (0..netlist.net_count()).for_each(|_| _ = copy.add_net());
    netlist.relays().iter().for_each(|&relay| _ = copy.add_relay(relay));
    netlist.constants().iter().for_each(|&one| copy.add_constant(one));
    for nets in order.iter().map(|&index| &netlist.ports()[index]) {
        copy.add_port(nets.port.clone(), nets.nets.clone());
    }
    copy
}

/// A netlist with no more input lanes than the prover takes, and for each of the old inputs, which
/// of those that are left it follows. Any past the limit are tied to earlier ones.
pub(crate) fn with_inputs_tied(netlist: &Netlist) -> (Netlist, Vec<usize>) {
    let inputs: Vec<&PortNets> = netlist.inputs().collect();
    let mut lanes = 0;
    let fits = |pin: &&&PortNets| {
        lanes += pin.nets.len();
        lanes <= Vector::LANES
    };
    let kept = inputs.iter().take_while(fits).count();
    let sources: Vec<usize> = (0..inputs.len()).map(|input| input % kept).collect();

    let mut copy = Netlist::default();
    let mut nets: Vec<NetId> = netlist.net_ids().map(|_| copy.add_net()).collect();
    for (pin, &source) in inputs.iter().zip(&sources).skip(kept) {
        pin.nets.iter().zip(&inputs[source].nets).for_each(|(own, &tied)| nets[own.index()] = tied);
    }
    for relay in netlist.relays() {
        let [coil, input, output] = relay.nets().map(|net| nets[net.index()]);
        copy.add_relay(Relay { coil, input, output, ..*relay });
    }
    for &one in netlist.constants() {
        copy.add_constant(Constant { net: nets[one.net.index()], ..one });
    }
    for pin in inputs[..kept].iter().copied().chain(netlist.outputs()) {
        copy.add_port(pin.port.clone(), pin.nets.iter().map(|net| nets[net.index()]).collect());
    }
    (copy, sources)
}
