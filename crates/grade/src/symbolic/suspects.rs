//! Rules out shorts by the shape of a netlist.
//!
//! On the first tick with a short, no net had one the tick before. So it takes two drivers: one that
//! gives 1, and another that gives 0.

use relayc_board::RelayKind;
use relayc_sim::{ByNet, NetId, Netlist};

use super::unroll::Source;

/// Each pair of a net's drivers is looked at, so a net with more is left to the solver.
const MOST_DRIVERS: usize = 16;

/// The nets that could be the first to short.
pub(super) fn suspects(netlist: &Netlist, sources: &ByNet<Source>) -> Vec<NetId> {
    let is_strong = netlist.strong_nets();
    let may_give_zero = |source: &Source| match source {
        Source::Pin(_) => true,
        Source::One => false,
        Source::Relay(relay) => is_strong[relay.input.index()],
    };
    let never_clash = |pair: (&Source, &Source)| match pair {
        // The first is to give 0, and the second 1. Each case needs one net to be both 1 and not.
        (Source::Relay(zero), Source::Relay(one)) => {
            zero.input == one.input
                || zero.coil == one.coil && zero.kind != one.kind
                || zero.input == one.coil && one.kind == RelayKind::DefaultOff
                || one.input == zero.coil && zero.kind == RelayKind::DefaultOn
        }
        _ => false,
    };
    let is_suspect = |net: &NetId| {
        let sources = || sources[*net].iter().enumerate();
        let has_rival =
            |(index, zero)| sources().any(|(at, one)| at != index && !never_clash((zero, one)));
        let mut zeros = sources().filter(|(_, source)| may_give_zero(source));
        zeros.any(|zero| sources().len() > MOST_DRIVERS || has_rival(zero))
    };
    netlist.net_ids().filter(is_suspect).collect()
}

#[cfg(test)]
mod tests {
    use relayc_board::RelayKind::{DefaultOff, DefaultOn};
    use relayc_board::{Cell, Direction, Port, Width};
    use relayc_sim::{Constant, Relay};

    use super::*;

    #[test]
    fn only_a_net_whose_drivers_may_disagree_is_suspected() {
        let (mut netlist, cell) = (Netlist::default(), Cell::default());
        let [a, b, one, weak, shared, selected, clashing] = [(); 7].map(|()| netlist.add_net());
        for (name, net) in [("a", a), ("b", b)] {
            netlist.add_port(Port::new(name, Direction::Input, Width::Single), vec![net]);
        }
        netlist.add_constant(Constant { net: one, cell });
        for (output, pair) in [
            (weak, [(DefaultOff, a, one), (DefaultOff, b, one)]),
            (shared, [(DefaultOff, a, b), (DefaultOff, weak, b)]),
            (selected, [(DefaultOff, weak, a), (DefaultOn, weak, b)]),
            (clashing, [(DefaultOff, weak, a), (DefaultOff, weak, b)]),
        ] {
            for (kind, coil, input) in pair {
                netlist.add_relay(Relay { kind, coil, input, output, cell });
            }
        }
        assert_eq!(crate::symbolic::Unroller::new(&netlist).suspects, [clashing]);
    }
}
