//! Reads AIGER, as text or in binary.

use std::collections::HashMap;

use flussab_aiger::aig::{Aig, SymbolTarget};
use flussab_aiger::{InnerParseError, ParseError, ascii, binary};
use relayc_diagnostic::Diagnostic;

use crate::circuit::{MAX_GATES, check_pins, too_many_gates};
use crate::network::{Control, Cover, Driver, Memory, NetId, Network, Wire};
use crate::{inexpressible, unreadable};

/// Reads a file's inputs, latches, outputs, gates and names.
pub(crate) fn read(bytes: &[u8]) -> Result<Network, Diagnostic> {
    let aig = parse(bytes)?;
    let (mut network, mut nets) = (Network::default(), HashMap::<u32, NetId>::new());
    let mut wire = |network: &mut Network, literal: u32| -> Result<Wire, Diagnostic> {
        let known = nets.get(&(literal / 2)).copied();
        let net = known.map_or_else(|| network.add_net("", None), Ok)?;
        nets.insert(literal / 2, net);
        Ok(Wire { net, is_inverted: literal % 2 == 1 })
    };
    let mut drivers = vec![(0, Driver::Cover(Cover::default()))];
    drivers.extend(aig.inputs.iter().map(|&input| (input, Driver::Input)));
    for latch in &aig.latches {
        let (data, initial) = (wire(&mut network, latch.next_state)?, latch.initialization);
        drivers.push((
            latch.state,
            Driver::Memory(Memory { data, control: Control::Implicit, initial, reset: None }),
        ));
    }
    for gate in &aig.and_gates {
        let operands = [wire(&mut network, gate.inputs[0])?, wire(&mut network, gate.inputs[1])?];
        let (inputs, cube) = operands.into_iter().map(|it| (it.net, Some(!it.is_inverted))).unzip();
        drivers.push((
            gate.output,
            Driver::Cover(Cover { inputs, cubes: vec![cube], is_inverted: false }),
        ));
    }
    for (literal, driver) in drivers {
        let net = wire(&mut network, literal)?.net;
        network.drive(net, driver, None)?;
    }
    for &output in &aig.outputs {
        let value = wire(&mut network, output)?;
        network.outputs.push((String::new(), value, None));
    }
    for symbol in &aig.symbols {
        let literal = match symbol.target {
            SymbolTarget::Input(index) => aig.inputs.get(index).copied(),
            SymbolTarget::Latch(index) => aig.latches.get(index).map(|latch| latch.state),
            SymbolTarget::Output(index) if index < aig.outputs.len() => {
                network.outputs[index].0 = symbol.name.to_string();
                continue;
            }
            _ => None,
        };
        let Some(literal) = literal else { continue };
        let net = wire(&mut network, literal)?.net;
        network.rename(net, &symbol.name);
    }
    Ok(network)
}

/// Parses either form. The parser sets aside what the header asks for, so that is checked first.
fn parse(bytes: &[u8]) -> Result<Aig<u32>, Diagnostic> {
    let malformed = |error: ParseError| {
        let why = match *error {
            InnerParseError::SyntaxError(error) => error.msg,
            InnerParseError::IoError(error) => error.to_string(),
        };
        unreadable(format!("this is not valid AIGER: {why}"), None)
    };
    // The two parsers' headers have the same fields, and no type in common.
    macro_rules! check_header {
        ($header:expr) => {{
            let it = $header;
            let properties = [
                it.bad_state_property_count,
                it.invariant_constraint_count,
                it.justice_property_count,
                it.fairness_constraint_count,
            ];
            let gates = it.latch_count.max(it.and_gate_count);
            check_counts([it.input_count, it.output_count], gates, properties)
        }};
    }
    if bytes.starts_with(b"aig") {
        let parser =
            binary::Parser::<u32>::from_read(bytes, Default::default()).map_err(malformed)?;
        check_header!(parser.header())?;
        return Ok(parser.parse().map_err(malformed)?.into());
    }
    // The format has one kind of line end, and editors have several.
    let text = String::from_utf8_lossy(bytes);
    let lines =
        text.trim_start_matches('\u{feff}').trim().lines().flat_map(|line| [line.trim_end(), "\n"]);
    let text = String::from_iter(lines);
    let parser =
        ascii::Parser::<u32>::from_read(text.as_bytes(), Default::default()).map_err(malformed)?;
    check_header!(parser.header())?;
    parser.parse().map_err(malformed)
}

/// Refuses a circuit that is too large, or that is a question for a model checker.
fn check_counts(pins: [usize; 2], gates: usize, properties: [usize; 4]) -> Result<(), Diagnostic> {
    let names = [
        "bad-state properties",
        "invariant constraints",
        "justice properties",
        "fairness constraints",
    ];
    if let Some((name, _)) = names.into_iter().zip(properties).find(|&(_, count)| count > 0) {
        return Err(inexpressible(format!("it has {name}, and a stage has only outputs"), None));
    }
    if gates > MAX_GATES { Err(too_many_gates(None)) } else { check_pins(pins, None) }
}

#[cfg(test)]
mod tests {
    use crate::testing::{import, outputs, pins, refusal};

    #[test]
    fn unnamed_pins_are_single_bits_and_a_latch_gets_a_clock() {
        let toggle = import()
            .aiger(b"aag 5 1 1 1 3\r\n2\r\n4 11 1\r\n4\r\n6 2 5\r\n8 3 4\r\n10 7 9")
            .unwrap();
        assert_eq!(pins(&toggle), "i0 clk -> o0");
        assert_eq!(
            outputs(&toggle, &[&[1, 0], &[1, 1], &[0, 0], &[0, 1], &[1, 0], &[1, 1]]),
            "1 0 0 0 0 1"
        );
    }

    #[test]
    fn binary_and_text_give_the_same_stage() {
        let names = "i0 a[0]\ni1 a[1]\no0 both\n";
        let text =
            import().aiger(format!("aag 3 2 0 1 1\n2\n4\n6\n6 4 2\n{names}").as_bytes()).unwrap();
        let binary =
            import().aiger(format!("aig 3 2 0 1 1\n6\n\x02\x02{names}").as_bytes()).unwrap();
        assert_eq!((pins(&text), &text.text), ("a[2] -> both".to_owned(), &binary.text));
    }

    #[test]
    fn what_cannot_be_a_stage_is_refused_by_name() {
        for (text, why) in [
            ("aag 2 1 0 0 0 1\n2\n2\n", "bad-state"),
            ("aag 2 0 0 1 2\n2\n2 4 4\n4 2 2\n", "loop"),
            ("aag 2 1 0 1 0\n2\n4\n", "nothing drives"),
            ("aig 2000000000 2000000000 0 0 0\n", "bits of input"),
            ("aag 2000000000 0 0 0 2000000000\n", "gates"),
            ("aag 1 1 0 0 0\n2\n", "no outputs"),
        ] {
            assert!(refusal(import().aiger(text.as_bytes())).contains(why), "{text}");
        }
    }
}
