//! Reads the key `reset`.

use relayc_board::Direction;
use relayc_diagnostic::Diagnostic;
use relayc_formula::report::{ErrorReport, OrReported};
use relayc_formula::{GateDesign, Pins};

use super::item::Item;
use crate::codes;
use crate::reset::Reset;

/// Reads an input's name, after `not` if it is active low. Returns the reset, and a line that
/// describes it among the stage's behaviour.
pub(super) fn read_reset(
    item: Item,
    pins: &Pins,
    design: &GateDesign,
    report: &mut ErrorReport,
) -> OrReported<(Reset, String)> {
    let (name, is_active_low) = match Vec::from_iter(item.string(report)?.split_whitespace())[..] {
        [keyword, name] if keyword.eq_ignore_ascii_case("not") => (name, true),
        [name] => name.strip_prefix(['!', '~', '¬']).map_or((name, false), |name| (name, true)),
        _ => return Err(item.wrong(r#"an input's name, such as "rst" or "not rst_n""#, report)),
    };
    let pin = pins.require(Direction::Input, name, item.span, report)?;
    if pin.signal.bits != 1 {
        return Err(item.wrong("an input of one bit", report));
    }
    let (input, edges) = (pins.fields_of(pin)[0], design.edges());
    if edges.is_empty() {
        return reject_reset(item, report);
    }
    if edges.iter().any(|&(clock, _)| clock == input) {
        return Err(item.wrong("an input that is not a clock", report));
    }
    let level = u8::from(!is_active_low);
    let which =
        if edges.len() == 1 { "a clock edge" } else { "each edge that a register loads on" };
    let description = format!("# Outputs count only once {name} has been {level} across {which}.");
    Ok((Reset { input, is_active_low }, description))
}

/// Reports `reset` on a stage that has no clock edge.
pub(super) fn reject_reset<T>(item: Item, report: &mut ErrorReport) -> OrReported<T> {
    let error = Diagnostic::new(codes::BAD_VALUE, "`reset` needs a `behaviour` with a register")
        .label(item.span, "this stage has no clock edge to hold the input across")
        .help("take out `reset`, or make an output a don't-care with `when`");
    report.fail(error)
}
