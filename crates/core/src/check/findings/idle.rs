//! Warnings of pins and relays that take no part in what a board does.

use relayc_board::{Direction, Port};
use relayc_diagnostic::{Diagnostic, MAX_SHOWN};
use relayc_sim::{Idle, IdleRelay, Netlist, Relay};

use super::Annotate;
use crate::{Unit, codes};

/// A warning for each of a board's pins and relays that can have no effect.
///
/// A relay inside a part is left out: using only some of a part is no mistake.
pub(crate) fn idle(unit: &Unit, netlist: &Netlist) -> impl Iterator<Item = Diagnostic> {
    let warning = move |idle| match idle {
        Idle::Port(index) => Some(pin(unit, index, &netlist.ports()[index].port)),
        Idle::Relay(id, why) => {
            let is_own = unit.board()?.part_under(netlist[id].cell).is_none();
            is_own.then(|| relay(unit, &netlist[id], why))
        }
    };
    netlist.idle().into_iter().filter_map(warning).take(MAX_SHOWN + 1)
}

/// The warning for a pin that reaches nothing.
fn pin(unit: &Unit, index: usize, port: &Port) -> Diagnostic {
    let message = format!("{} `{}` reaches nothing", port.direction, port.name);
    let label = match port.direction {
        Direction::Input => "no relay or output reads this",
        Direction::Output => "nothing drives this, so it reads as 0",
    };
    let warning = unit.mark_pin(Diagnostic::new(codes::IDLE_PIN, message), index, label);
    match unit.board().and_then(|board| board.end_at(board.pins()[index].face?)) {
        None => warning.help("draw a lead from its name to a wire or a relay on the border"),
        Some(_) => warning,
    }
}

/// The warning for a relay that can have no effect.
fn relay(unit: &Unit, relay: &Relay, why: IdleRelay) -> Diagnostic {
    let (problem, label, help) = match why {
        IdleRelay::NeverEnergised => (
            "has nothing to drive its coil, so it never closes",
            "always open",
            "link a signal to either flank, at right angles to the arrow",
        ),
        IdleRelay::AlwaysEnergised => (
            "has a `1` on its coil, so it is always open",
            "always open",
            "the coil is the flank. To pass the `1`, link it to `in`, behind the arrow",
        ),
        IdleRelay::Unfed => (
            "has nothing to drive its `in`, so it passes nothing",
            "not fed",
            "`in` is behind the arrow. Link a `1` or a signal there, or turn the arrow round",
        ),
        IdleRelay::Unread => (
            "has nothing to read its `out`",
            "leads nowhere",
            "`out` is where the arrow points. Link it to an output or to another relay",
        ),
    };
    let message = format!("this `{}` {problem}", relay.kind.mark());
    unit.mark_cell(Diagnostic::new(codes::IDLE_RELAY, message), relay.cell, label).help(help)
}
