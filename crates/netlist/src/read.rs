//! Reads a netlist's text.

use relayc_board::{Port, Signal};
use relayc_diagnostic::{Diagnostic, FileId, Span};
use relayc_formula::schematic::{PartPorts, Schematic};
use relayc_syntax::parse_preamble;

/// Reads a whole netlist, or else reports the mistakes in its header or, failing those, its body.
///
/// `ports`, their `groups` and `parts` are what the header's lines refer to, which the caller has looked up.
pub fn read(
    file: FileId,
    text: &str,
    ports: &[(Port, Span)],
    groups: &[Signal],
    parts: &[PartPorts],
) -> Result<Schematic, Vec<Diagnostic>> {
    let preamble = parse_preamble(file, text);
    if !preamble.diagnostics.is_empty() {
        return Err(preamble.diagnostics);
    }
    Schematic::parse_with_groups(file, text, preamble.end, (ports, groups), parts)
}

#[cfg(test)]
mod tests {
    use relayc_board::RelayKind;

    use super::*;

    /// Reads a netlist whose header declares its own pins.
    fn read_alone(text: &str) -> Result<Schematic, Vec<Diagnostic>> {
        let declared = parse_preamble(FileId::default(), text).header.ports;
        let ports = Vec::from_iter(declared.into_iter().map(|port| (port.value, port.span)));
        read(FileId::default(), text, &ports, &[], &[])
    }

    /// The text that each error points at.
    fn culprits(text: &str) -> Vec<&str> {
        let errors = read_alone(text).unwrap_err();
        errors.iter().map(|error| &text[error.span().unwrap().range()]).collect()
    }

    #[test]
    fn the_body_starts_after_the_header_and_inputs_come_first() {
        let text = "// Not.\r\noutput q\r\ninput a\r\n\r\n1 -> q unless a\r\n";
        let schematic = read_alone(text).unwrap();
        let [(a, coil), (q, output)] = &schematic.ports[..] else { panic!("{schematic:?}") };
        assert_eq!([&a.name, &q.name], ["a", "q"]);
        let [relay] = schematic.wiring.relays[..] else { panic!("{schematic:?}") };
        assert_eq!(
            (relay.kind, relay.coil, relay.output),
            (RelayKind::DefaultOn, coil[0], output[0])
        );
        assert_eq!(&text[relay.origin.span.range()], "1 -> q unless a");
    }

    #[test]
    fn the_bodys_mistakes_are_reported_once_the_header_has_none() {
        assert_eq!(culprits("output q\noutput q\nnope -> q\n"), ["q"]);
        assert_eq!(culprits("output q\nnope -> q\n"), ["nope"]);
    }
}
