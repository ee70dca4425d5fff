//! Shorts, and steps that do not settle.

use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::{counted, grouped};
use relayc_sim::{Driver, Fault, Netlist, RelayId, STEP_BUDGET};

use super::Annotate;
use crate::{Unit, codes};

/// The most relays of one loop that are marked.
const MARKED: usize = 6;

/// Makes the error for a short or a step that does not settle, with labels on the board.
///
/// `netlist` is the unit's own, and `fault` comes from running it.
pub fn explain_fault(unit: &Unit, netlist: &Netlist, fault: &Fault) -> Diagnostic {
    explain(unit, netlist, fault)
}

/// Makes the error for a fault, with labels on whatever text the netlist came from.
pub(super) fn explain(source: &impl Annotate, netlist: &Netlist, fault: &Fault) -> Diagnostic {
    let mark = |error, relays: &[RelayId]| mark_loop(error, source, netlist, relays);
    match fault {
        &Fault::Short { tick, net, one, zero } => {
            source.mark_net(short(source, netlist, tick, one, zero), netlist, net, [one, zero])
        }
        Fault::Oscillation { tick, period, ring } => {
            let message = format!(
                "oscillation: a loop of {} repeats every {period} ticks, and never settles",
                counted(ring.len(), "relay"),
            );
            mark(Diagnostic::new(codes::OSCILLATION, message), ring)
                .fact(format!("tick {tick} is the same as tick {}", tick - period))
                .help("a relay undoes the signal that switched it, or a pulse goes round and round")
        }
        Fault::TooSlow { tick, restless } => {
            let message = format!("too slow: the board is still changing after {tick} ticks");
            mark(Diagnostic::new(codes::TOO_SLOW, message), restless)
                .fact("a step may take 2 ticks for each relay, and 32 more")
                .help("look for loops that never settle, but are slow to repeat")
        }
        Fault::OverBudget { tick, restless } => {
            let message = format!("gave up on a step that is still changing after {tick} ticks");
            mark(Diagnostic::new(codes::OVER_BUDGET, message), restless)
                .fact(format!("one step may work out a relay {} times", grouped(STEP_BUDGET)))
                .help("look for loops that never settle")
        }
    }
}

/// The error for a short circuit, with labels on its two drivers.
fn short(
    source: &impl Annotate,
    netlist: &Netlist,
    tick: u32,
    one: Driver,
    zero: Driver,
) -> Diagnostic {
    let name = |driver| netlist.name_driver(driver).0;
    let mark = |error: Diagnostic, driver, label: &str| match driver {
        Driver::Input { port, .. } => source.mark_pin(error, port, label),
        Driver::Constant(index) => source.mark_cell(error, netlist.constants()[index].cell, label),
        Driver::Relay(id) => source.mark_cell(error, netlist[id].cell, label),
    };
    let message =
        format!("short circuit on tick {tick}: {} drives 1, {} drives 0", name(one), name(zero));
    let error = mark(Diagnostic::new(codes::SHORT, message), one, "drives 1");
    mark(error, zero, "drives 0").help(match zero {
        Driver::Relay(_) => {
            "a closed relay passes the strong 0 of an input pin. Feed it from `1` and put the \
             input on a coil, or keep the two from being closed together, even for one tick"
        }
        _ => {
            "an input pin always drives its wire, with a strong 0 when it is off. Let it switch \
             a relay fed by `1`, and join that relay's `out`"
        }
    })
}

/// Labels the first few relays that keep switching.
fn mark_loop(
    error: Diagnostic,
    source: &impl Annotate,
    netlist: &Netlist,
    relays: &[RelayId],
) -> Diagnostic {
    let error = (1..).zip(relays).take(MARKED).fold(error, |error, (place, &id)| {
        let label = match relays.len() {
            1 => "keeps switching".to_owned(),
            count => format!("keeps switching ({place} of {count})"),
        };
        source.mark_cell(error, netlist[id].cell, &label)
    });
    if error.span().is_some() { error } else { source.mark_whole(error) }
}
