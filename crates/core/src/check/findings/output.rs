//! A wrong output, shown at the pins.

use relayc_board::{Direction, Signal, Width};
use relayc_diagnostic::Diagnostic;
use relayc_grade::Glitch;
use relayc_sim::{Netlist, PortNets};

use super::Annotate;
use crate::codes;

/// The error for outputs that are not as expected after a step with these `inputs`.
pub(super) fn wrong_output(
    source: &impl Annotate,
    netlist: &Netlist,
    inputs: &[u8],
    expected: &[Option<u8>],
    (actual, undriven): (&[u8], &[bool]),
) -> Diagnostic {
    let pins = |direction| {
        netlist.ports().iter().enumerate().filter(move |(_, pin)| pin.port.direction == direction)
    };
    let outputs = pins(Direction::Output).zip(actual).zip(expected).zip(undriven);
    let wrong: Vec<(usize, &PortNets, u8, u8, bool)> = outputs
        .filter_map(|((((index, pin), &actual), &expected), &is_undriven)| {
            Some((index, pin, actual, expected?, is_undriven))
        })
        .filter(|(_, _, actual, expected, _)| actual != expected)
        .collect();

    let signals = netlist.signals(Direction::Output);
    let pairs = Vec::from_iter(actual.iter().copied().zip(expected));
    let faults = Signal::share(&signals, &pairs).filter_map(|(signal, own)| {
        let actual = Signal::number(own.iter().map(|it| it.0));
        let expected =
            Signal::number(own.iter().map(|&(actual, expected)| expected.unwrap_or(actual)));
        (actual != expected).then(|| format!("`{}` is {actual}, expected {expected}", signal.name))
    });
    let message = format!("wrong output: {}", faults.collect::<Vec<_>>().join("; "));
    let mut error = Diagnostic::new(codes::WRONG_OUTPUT, message);
    let mut lanes = Vec::new();
    for (index, pin, actual, expected, is_undriven) in wrong {
        let differing =
            pin.nets.iter().enumerate().filter(|(lane, _)| (actual ^ expected) >> lane & 1 == 1);
        lanes.extend(differing.map(|(_, &net)| net));
        let why = if is_undriven { ": nothing drives it" } else { "" };
        error = source.mark_pin(error, index, &format!("expected {expected}, got {actual}{why}"));
        if pin.port.width == Width::Bus {
            let name = &pin.port.name;
            error =
                error.fact(format!("in bits, `{name}` is {actual:08b}, expected {expected:08b}"));
        }
    }
    let error = source.mark_causes(error, netlist, &lanes);
    pins(Direction::Input).zip(inputs).fold(error, |error, ((index, _), value)| {
        source.mark_pin(error, index, &format!("is {value}"))
    })
}

/// The error for a steady output that changed more than once in a step.
pub(super) fn glitch(source: &impl Annotate, netlist: &Netlist, glitch: &Glitch) -> Diagnostic {
    /// The most changes that are spelt out.
    const SHOWN: usize = 8;

    let mut outputs =
        netlist.ports().iter().enumerate().filter(|it| it.1.port.direction == Direction::Output);
    let (index, pin) = outputs.nth(glitch.output).expect("the glitch is of this netlist");
    let (name, count) = (&pin.port.name, glitch.changes.len());
    let changes =
        glitch.changes.iter().take(SHOWN).map(|(tick, value)| format!(", {value} on tick {tick}"));
    let more = if count > SHOWN { ", and so on" } else { "" };
    let error = Diagnostic::new(
        codes::GLITCH,
        format!("glitch: `{name}` changes {count} times in one step"),
    );
    source
        .mark_pin(error, index, "must be steady")
        .fact(format!("`{name}` is {} before the step{}{more}", glitch.before, String::from_iter(changes)))
        .help("a signal reaches it by two paths of different lengths. Delay the shorter with a `!` that has no coil, or add a path that holds it meanwhile")
}
