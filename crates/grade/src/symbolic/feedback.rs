//! Finds the nets that can hold a value while the clocks stand still.
//!
//! A relay that a clock holds open joins nothing. So with the clocks fixed, a register is a small
//! loop, and the logic between registers is in no loop at all.

use relayc_board::RelayKind;
use relayc_logic::{Aig, Lit, Variable};
use relayc_sim::{ByNet, NetId};

use super::unroll::{Rails, Source, Unroller};

/// The feedback loops of a settled board, for given levels of some inputs.
pub(crate) struct Feedback {
    /// Each net's rails, where they are the same in every settled state.
    pub constants: Vec<[Option<bool>; 2]>,
    /// Every net. One that is in no loop comes after all that it reads.
    pub order: Vec<NetId>,
    /// For each net that is in a loop, the number of its strongly connected component.
    pub component: Vec<Option<u32>>,
}

impl Feedback {
    /// `fixed` gives some input lanes a level.
    pub(super) fn new(board: &Unroller, fixed: &[(usize, bool)]) -> Self {
        let constants = propagate_constants(board, fixed);
        let rails = |net: NetId| constants[net.index()];
        let reads = board.netlist.net_ids().filter(|&net| rails(net).contains(&None));
        let reads = reads.flat_map(|net| board.sources[net].iter().map(move |it| (net, it)));
        let reads = reads.flat_map(|(net, source)| match *source {
            Source::Relay(relay) => {
                let is_open = rails(relay.coil)[0] == Some(relay.kind == RelayKind::DefaultOn);
                let is_idle = is_open || rails(relay.input) == [Some(false); 2];
                let coil = rails(relay.coil)[0].is_none().then_some(relay.coil);
                [coil, Some(relay.input)].map(|read| Some((net, read.filter(|_| !is_idle)?)))
            }
            Source::Pin(_) | Source::One => [None; 2],
        });
        let reads = ByNet::new(constants.len(), reads.flatten());
        let (order, component) = components(board.netlist.net_ids(), &reads, constants.len());
        Self { constants, order, component }
    }

    /// The nets that are in a loop.
    pub(crate) fn storage(&self) -> impl Iterator<Item = NetId> {
        self.order.iter().copied().filter(|net| self.component[net.index()].is_some())
    }
}

/// Starts with every rail unknown, and fixes each that folds to a constant.
fn propagate_constants(board: &Unroller, fixed: &[(usize, bool)]) -> Vec<[Option<bool>; 2]> {
    let (mut aig, mut count) = (Aig::default(), 0);
    let mut unknown = || {
        count += 1;
        aig.variable(Variable::Net(count))
    };
    let lanes = board.netlist.inputs().flat_map(|pin| &pin.nets);
    let mut inputs: Vec<Lit> = lanes.map(|_| unknown()).collect();
    fixed.iter().for_each(|&(lane, level)| inputs[lane] = Lit::constant(level));
    let rails =
        |is_strong| Rails { one: unknown(), zero: if is_strong { unknown() } else { Lit::ZERO } };
    let mut nets: Vec<Rails> = board.netlist.strong_nets().into_iter().map(rails).collect();

    // In rounds, so that a net with many drivers is not worked out again for each of them.
    let mut stale: Vec<NetId> = board.netlist.net_ids().collect();
    let mut left = super::unroll::MOST_UNROLLED;
    while !stale.is_empty() && left > 0 {
        for net in std::mem::take(&mut stale) {
            left = left.saturating_sub(board.sources[net].len());
            let (old, new) = (nets[net.index()], board.drive(&mut aig, net, &inputs, &nets));
            let known = |old, new: Lit| if new.as_constant().is_some() { new } else { old };
            nets[net.index()] =
                Rails { one: known(old.one, new.one), zero: known(old.zero, new.zero) };
            if nets[net.index()] != old {
                stale.extend(&board.fanout[net]);
            }
        }
        stale.sort_unstable();
        stale.dedup();
    }
    nets.iter().map(|it| [it.one.as_constant(), it.zero.as_constant()]).collect()
}

/// Tarjan's strongly connected components, with an explicit stack. Gives the nets in the order in
/// which their components end, and the component of each net that is on a cycle.
fn components(
    nets: impl Iterator<Item = NetId>,
    reads: &ByNet<NetId>,
    count: usize,
) -> (Vec<NetId>, Vec<Option<u32>>) {
    const UNSEEN: u32 = 0;
    const DONE: u32 = u32::MAX;
    let (mut order, mut component) = (Vec::with_capacity(count), vec![None; count]);
    // For each net: the earliest net on `open` that it can reach, as a height from 1.
    let (mut low, mut open) = (vec![UNSEEN; count], Vec::new());
    for root in nets {
        // Each net that is being visited, with its height and how many of its reads are done.
        let mut path: Vec<(NetId, u32, usize)> = Vec::new();
        let mut entering = (low[root.index()] == UNSEEN).then_some(root);
        loop {
            if let Some(net) = entering.take() {
                open.push(net);
                low[net.index()] = open.len() as u32;
                path.push((net, open.len() as u32, 0));
            }
            let Some((net, height, done)) = path.last_mut() else { break };
            match reads[*net].get(*done) {
                Some(&read) if low[read.index()] == UNSEEN => entering = Some(read),
                Some(&read) => {
                    low[net.index()] = low[net.index()].min(low[read.index()]);
                    *done += 1;
                }
                None => {
                    if low[net.index()] == *height {
                        let members = open.split_off(*height as usize - 1);
                        let is_loop = members.len() > 1 || reads[*net].contains(net);
                        let number = is_loop.then_some(order.len() as u32);
                        for member in &members {
                            (low[member.index()], component[member.index()]) = (DONE, number);
                        }
                        order.extend(members);
                    }
                    path.pop();
                }
            }
        }
    }
    (order, component)
}

#[cfg(test)]
mod tests {
    use relayc_board::RelayKind::{DefaultOff, DefaultOn};
    use relayc_board::{Cell, Direction, Port, Width};
    use relayc_sim::{Netlist, Relay};

    use super::*;

    #[test]
    fn each_level_of_the_clock_leaves_one_latch_of_a_register_holding() {
        let mut netlist = Netlist::default();
        let [clock, data, next, master, slave] = [(); 5].map(|()| netlist.add_net());
        for (name, net) in [("clk", clock), ("d", data)] {
            netlist.add_port(Port::new(name, Direction::Input, Width::Single), vec![net]);
        }
        for (kind, coil, input, output) in [
            (DefaultOn, slave, data, next),
            (DefaultOn, clock, next, master),
            (DefaultOff, clock, master, master),
            (DefaultOff, clock, master, slave),
            (DefaultOn, clock, slave, slave),
        ] {
            netlist.add_relay(Relay { kind, coil, input, output, cell: Cell::default() });
        }
        let board = Unroller::new(&netlist);
        let storage = |fixed| Feedback::new(&board, fixed).storage().collect::<Vec<_>>();
        assert_eq!(storage(&[(0, false)]), [slave]);
        assert_eq!(storage(&[(0, true)]), [master]);
        assert_eq!(storage(&[]).len(), 3);
    }
}
