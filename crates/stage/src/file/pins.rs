//! Reads the keys `inputs` and `outputs`.

use std::collections::HashMap;

use relayc_board::{Direction, Port, Signal};
use relayc_diagnostic::words::{counted, quoted};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_formula::report::{ErrorReport, OrReported, all};
use relayc_formula::{Pin, Pins, is_reserved};

use super::item::{Item, Record};
use crate::{Vector, codes};

/// The most bits in all of a stage's outputs.
const MAX_OUTPUT_LANES: usize = 256;

/// Reads both lists, and refuses a name that is used twice.
pub(super) fn read(stage: &Record, report: &mut ErrorReport) -> OrReported<Pins> {
    let mut list = |key, example, direction, most_lanes| {
        read_list(stage.require(key, example, report)?, direction, most_lanes, report)
    };
    let inputs = list("inputs", r#"["a", "b[8]"]"#, Direction::Input, Vector::LANES);
    let outputs = list("outputs", r#"["out"]"#, Direction::Output, MAX_OUTPUT_LANES);
    let mut pins = inputs?;
    pins.extend(outputs?);

    require_distinct(&pins, report)?;
    Ok(Pins::new(pins))
}

/// Refuses a name that is used twice, by two signals or by their ports.
pub(super) fn require_distinct(
    pins: &[(Signal, Span)],
    report: &mut ErrorReport,
) -> OrReported<()> {
    let mut declared = HashMap::new();
    all(pins.iter().map(|(signal, span)| {
        let ports = signal.ports().into_iter().map(|port| port.name).filter(|_| signal.is_group());
        let mut names = std::iter::once(signal.name.clone()).chain(ports);
        let twice = names.find_map(|name| Some((declared.insert(name.clone(), *span)?, name)));
        let Some((earlier, name)) = twice else { return Ok(()) };
        let error = Diagnostic::new(codes::DEFINED_TWICE, format!("two pins are called `{name}`"));
        report.fail(error.label(*span, "the second").label(earlier, "the first"))
    }))?;
    Ok(())
}

/// Reads the pins of one direction, which may have `most_lanes` bits in all.
pub(super) fn read_list(
    item: Item,
    direction: Direction,
    most_lanes: usize,
    report: &mut ErrorReport,
) -> OrReported<Vec<(Signal, Span)>> {
    let pins = all(item.list(report)?.into_iter().map(|pin| read_pin(pin, direction, report)))?;
    let lanes: usize = pins.iter().map(|pin| pin.0.bits).sum();
    let (code, message) = if lanes > most_lanes {
        (codes::TOO_LARGE, format!("a stage may have {most_lanes} {direction} bits at most"))
    } else if lanes == 0 && direction == Direction::Output {
        (codes::CHECKS_NOTHING, "the stage has no outputs, so any board would pass".to_owned())
    } else {
        return Ok(pins);
    };
    report.fail(Diagnostic::new(code, message).label(item.key_span, counted(lanes, "bit")))
}

/// Reads a pin such as `"a"` or `"a[4]"`.
fn read_pin(
    item: Item,
    direction: Direction,
    report: &mut ErrorReport,
) -> OrReported<(Signal, Span)> {
    let text = item.string(report)?;
    let (name, bits) =
        text.strip_suffix(']').and_then(|it| it.split_once('[')).unwrap_or((text, "1"));
    let bits = bits.parse().ok().filter(|bits| (1..=Signal::MAX_BITS).contains(bits));
    let help = match bits.map(|bits| Signal::new(name, direction, bits)) {
        _ if is_reserved(name) => "formulas use this word, so choose another name",
        Some(signal) if Port::is_name(name) && Port::is_name(&signal.ports()[0].name) => {
            return Ok((signal, item.span));
        }
        Some(_) if !name.contains('[') => {
            "a name is up to 64 ASCII letters, digits and `_`, and does not start with a digit"
        }
        _ => "a pin is one bit, like `a`, or has a width of up to 32, like `a[4]`",
    };
    let error = Diagnostic::new(codes::BAD_PIN, format!("{} cannot be a pin", quoted(text)));
    report.fail(error.label(item.span, "declared here").help(help))
}

/// The place of a pin among the ports of its direction. `user`, which names it at `span`, takes no group.
pub(super) fn single_port(
    pin: &Pin,
    span: Span,
    user: &str,
    report: &mut ErrorReport,
) -> OrReported<usize> {
    if !pin.signal.is_group() {
        return Ok(pin.ports.start);
    }
    let error =
        Diagnostic::new(codes::BAD_VALUE, format!("{user} needs a pin of one bit or of eight"));
    report.fail(error.label(span, format!("this has {}", counted(pin.signal.bits, "bit"))))
}
