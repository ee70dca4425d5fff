//! Writes the relays of a board as a netlist.

use std::collections::HashSet;

use relayc_board::{Direction, Port, RelayKind, Signal};
use relayc_diagnostic::{FileId, Span};
use relayc_formula::schematic::Schematic;
use relayc_sim::{NetId, Netlist, PortNets};
use relayc_syntax::{Reference, Statement};

/// The most names that one `net` line declares.
const NAMES_PER_LINE: usize = 12;

/// Why a board cannot be written as a netlist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// An input shares its net with another source, which the language cannot say.
    #[error("input `{input}` is wired straight to `{other}`")]
    JoinedInput {
        /// The input's lane.
        input: String,
        /// The lane of another input, or `1` for a constant.
        other: String,
    },
    /// The text would not be read back. This holds the reader's first message.
    #[error("{0}")]
    Unreadable(String),
}

/// Writes a whole netlist, whose header names `stage`, or else lists the pins.
///
/// The text is read back as a check, as if it were in `file` and had these `ports`: a board may
/// be past a netlist's limits, or have a pin named like one of its words.
pub fn write(
    netlist: &Netlist,
    stage: Option<Reference>,
    file: FileId,
    ports: &[(Port, Span)],
) -> Result<String, WriteError> {
    // Only a stage can declare a group.
    let netlist =
        &netlist.clone().with_groups(if stage.is_some() { netlist.groups() } else { &[] });
    let header = match stage {
        Some(stage) => vec![Statement::Stage(stage)],
        None => netlist.ports().iter().map(|it| Statement::Port(it.port.clone())).collect(),
    };
    let header: String = header.iter().map(|statement| format!("{statement}\n")).collect();
    let text = format!("{header}\n{}", write_body(netlist)?);
    match Schematic::parse_with_groups(file, &text, header.len(), (ports, netlist.groups()), &[]) {
        Ok(_) => Ok(text),
        Err(errors) => Err(WriteError::Unreadable(
            errors.into_iter().map(|error| error.message).take(1).collect(),
        )),
    }
}

/// Writes the statements that follow a netlist's header.
pub fn write_body(netlist: &Netlist) -> Result<String, WriteError> {
    let mut names: Vec<Option<String>> = vec![None; netlist.net_count()];
    netlist.constants().iter().for_each(|one| names[one.net.index()] = Some("1".to_owned()));
    for (input, nets) in signal_nets(netlist, Direction::Input) {
        for (bit, net) in nets.iter().enumerate() {
            let name = input.bit_name(bit);
            if let Some(other) = names[net.index()].replace(name.clone()) {
                return Err(WriteError::JoinedInput { input: name, other });
            }
        }
    }
    // An output with nets of its own is driven by name. Any other is given by a formula.
    let mut given = Vec::new();
    for (output, nets) in signal_nets(netlist, Direction::Output) {
        let is_own = |(bit, net): (usize, &NetId)| {
            names[net.index()].is_none() && !nets[..bit].contains(net)
        };
        if !nets.iter().enumerate().all(is_own) {
            given.push((output, nets));
            continue;
        }
        for (bit, net) in nets.iter().enumerate() {
            names[net.index()] = Some(output.bit_name(bit));
        }
    }

    let driven: HashSet<NetId> = netlist.drivers().map(|(_, net)| net).collect();
    let is_diode = |kind, coil: NetId| kind == RelayKind::DefaultOn && !driven.contains(&coil);
    let (mut fresh, mut declared) = (fresh_names(netlist), Vec::new());
    let mut name = |net: NetId| {
        let declare =
            || fresh.next().inspect(|name| declared.push(name.clone())).unwrap_or_default();
        names[net.index()].get_or_insert_with(declare).clone()
    };
    let mut body = String::new();
    for relay in netlist.relays() {
        let (input, output) = (name(relay.input), name(relay.output));
        let condition = match relay.kind {
            kind if is_diode(kind, relay.coil) => String::new(),
            RelayKind::DefaultOn => format!(" unless {}", name(relay.coil)),
            RelayKind::DefaultOff => format!(" when {}", name(relay.coil)),
        };
        // Nothing can drive a constant, and all that doing so could add is a short.
        let comment = if output == "1" { "// " } else { "" };
        body += &format!("{comment}{input} -> {output}{condition}\n");
    }
    for (output, nets) in given {
        let lanes = nets.iter().rev().map(|&net| match name(net) {
            one if one == "1" => "1[0]".to_owned(),
            other => other,
        });
        let lanes = lanes.collect::<Vec<_>>().join(", ");
        let value = if output.bits > 1 { format!("{{{lanes}}}") } else { lanes };
        body += &format!("{} = {value}\n", output.name);
    }
    let nets: String =
        declared.chunks(NAMES_PER_LINE).map(|row| format!("net {}\n", row.join(", "))).collect();
    Ok(if nets.is_empty() { body } else { format!("{nets}\n{body}") })
}

/// The inputs or the outputs, each with the nets of its bits, the lowest first.
fn signal_nets(netlist: &Netlist, direction: Direction) -> Vec<(Signal, Vec<NetId>)> {
    let pins = Vec::from_iter(netlist.ports().iter().filter(|it| it.port.direction == direction));
    let signals = netlist.signals(direction);
    let nets = |own: &[&PortNets]| own.iter().rev().flat_map(|pin| &pin.nets).copied().collect();
    Signal::share(&signals, &pins).map(|(signal, own)| (signal.clone(), nets(own))).collect()
}

/// The names `n1`, `n2` and so on, but for those that a pin has.
fn fresh_names(netlist: &Netlist) -> impl Iterator<Item = String> {
    let pins = netlist.ports().iter().map(|it| &*it.port.name);
    let taken: HashSet<&str> = pins.chain(netlist.groups().iter().map(|it| &*it.name)).collect();
    (1..).map(|number| format!("n{number}")).filter(move |name| !taken.contains(&**name))
}

#[cfg(test)]
mod tests {
    use relayc_board::Width;

    use relayc_board::{Cell, Direction};
    use relayc_sim::{Constant, Relay};

    use super::*;

    /// A netlist with `COUNT` nets, whose first is the input `a` and whose second is this output.
    fn netlist<const COUNT: usize>(output: &str) -> (Netlist, [NetId; COUNT]) {
        let mut netlist = Netlist::default();
        let nets = [(); COUNT].map(|()| netlist.add_net());
        netlist.add_port(Port::new("a", Direction::Input, Width::Single), vec![nets[0]]);
        netlist.add_port(Port::new(output, Direction::Output, Width::Single), vec![nets[1]]);
        (netlist, nets)
    }

    fn add_relay(netlist: &mut Netlist, kind: RelayKind, [input, output, coil]: [NetId; 3]) {
        netlist.add_relay(Relay { kind, coil, input, output, cell: Cell::default() });
    }

    fn write_whole(netlist: &Netlist, stage: Option<Reference>) -> Result<String, WriteError> {
        let file = FileId::default();
        let ports =
            Vec::from_iter(netlist.ports().iter().map(|it| (it.port.clone(), file.span(0..0))));
        write(netlist, stage, file, &ports)
    }

    #[test]
    fn each_relay_is_a_line_and_inner_nets_avoid_the_pins_names() {
        let (mut netlist, [a, output, one, inner, open]) = netlist("n1");
        netlist.add_constant(Constant { net: one, cell: Cell::default() });
        add_relay(&mut netlist, RelayKind::DefaultOn, [one, inner, a]);
        add_relay(&mut netlist, RelayKind::DefaultOff, [a, output, inner]);
        add_relay(&mut netlist, RelayKind::DefaultOn, [inner, output, open]);
        let body = "net n2\n\n1 -> n2 unless a\na -> n1 when n2\nn2 -> n1\n";
        assert_eq!(write_whole(&netlist, None), Ok(format!("input a\noutput n1\n\n{body}")));
        let stage = Reference::Name("not".to_owned());
        assert_eq!(write_whole(&netlist, Some(stage)), Ok(format!("stage not\n\n{body}")));
    }

    #[test]
    fn an_output_that_shares_its_net_is_given_by_a_formula() {
        let (mut netlist, [a, _]) = netlist("q");
        netlist.add_port(Port::new("copy", Direction::Output, Width::Single), vec![a]);
        assert_eq!(write_body(&netlist).unwrap(), "copy = a\n");
    }

    #[test]
    fn an_input_that_is_wired_to_a_constant_is_refused() {
        let (mut netlist, [a, _]) = netlist("q");
        netlist.add_constant(Constant { net: a, cell: Cell::default() });
        let error = WriteError::JoinedInput { input: "a".to_owned(), other: "1".to_owned() };
        assert_eq!(write_body(&netlist), Err(error));
    }

    #[test]
    fn a_text_that_would_not_read_back_is_refused() {
        let (mut netlist, [a, output]) = netlist("xor");
        add_relay(&mut netlist, RelayKind::DefaultOff, [a, output, a]);
        assert!(matches!(write_whole(&netlist, None), Err(WriteError::Unreadable(_))));
    }
}
