//! Where the nets and relays of a circuit came from: names, lanes, statements and part instances.

use relayc_board::{Cell, Width};
use relayc_sim::{NetId, Relay, RelayId};
use relayc_stage::schematic::StatementSite;

use super::Circuit;

/// What asked for a relay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Nothing that can be pointed at.
    #[default]
    Unknown,
    /// A statement of a netlist.
    Text(StatementSite),
    /// A relay on a board.
    Cell(Cell),
}

/// The name of a net, with its lane set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NetName<'a> {
    /// The name of the pin, net or bus, such as `sum` for `sum[3]`.
    pub name: &'a str,
    /// The last subscript: its lane in a bus, or its place in an array of single nets.
    pub lane: Option<usize>,
}

/// What is known of where a net came from.
#[derive(Clone, Debug, Default)]
pub(super) struct NetSource {
    /// As a netlist writes it, with any subscripts.
    name: Option<String>,
    /// The part instance that it lies wholly inside.
    instance: Option<usize>,
}

impl NetSource {
    /// Takes in the source of a net that is joined to this one. The first name stays.
    pub(super) fn merge(&mut self, other: Self) {
        self.name = self.name.take().or(other.name);
        self.instance = self.instance.filter(|_| self.instance == other.instance);
    }
}

/// What is known of where a relay came from.
#[derive(Clone, Copy, Debug)]
pub(super) struct RelaySource {
    origin: Origin,
    instance: Option<usize>,
}

impl Circuit {
    /// What asked for the relay that has this cell in [`Self::to_netlist`].
    pub fn origin(&self, cell: Cell) -> Origin {
        let relay = self.relays.get(cell.x as usize).filter(|_| cell.y == 0);
        relay.map_or(Origin::Unknown, |relay| self.origin_of(relay))
    }

    /// What asked for each relay, in order.
    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.relays.iter().map(|relay| self.origin_of(relay))
    }

    /// The part instance that a relay came from, as an index into the schematic's `wiring.parts`.
    pub fn relay_instance(&self, relay: RelayId) -> Option<usize> {
        self.relay_sources[self.relays.get(relay.index())?.cell.x as usize].instance
    }

    /// The part instance that a net lies wholly inside, numbered as by [`Self::relay_instance`].
    pub fn net_instance(&self, net: NetId) -> Option<usize> {
        self.net_sources.get(net.index())?.instance
    }

    /// The name and lane of a net: those of its first pin, or else those that the netlist gave it.
    /// A net that synthesis made up, or that lies inside a part, has none.
    pub fn net_name(&self, net: NetId) -> Option<NetName<'_>> {
        if let Some((port, lane)) = self.pin_of(net) {
            let lane = (port.width == Width::Bus).then_some(lane);
            return Some(NetName { name: &port.name, lane });
        }
        let whole = self.net_sources.get(net.index())?.name.as_deref()?;
        Some(match whole.strip_suffix(']').and_then(|it| it.rsplit_once('[')) {
            Some((name, lane)) => NetName { name, lane: lane.parse().ok() },
            None => NetName { name: whole, lane: None },
        })
    }

    /// What a message calls a net: its own name, or that of a pin, or else a number.
    pub fn net_label(&self, net: NetId) -> String {
        let own = self.net_sources.get(net.index()).and_then(|it| it.name.clone());
        let of_pin = || self.pin_of(net).map(|(port, lane)| port.lane_name(lane));
        own.or_else(of_pin).unwrap_or_else(|| format!("net {}", net.index()))
    }

    /// The first pin that a net is on, with the lane.
    fn pin_of(&self, net: NetId) -> Option<(&relayc_board::Port, usize)> {
        let lane = |nets: &[NetId]| nets.iter().position(|&it| it == net);
        self.ports.iter().find_map(|it| Some((&it.port, lane(&it.nets)?)))
    }

    /// What asked for one of this circuit's own relays.
    pub(crate) fn origin_of(&self, relay: &Relay) -> Origin {
        self.relay_sources[relay.cell.x as usize].origin
    }

    /// Records where some relays come from, and returns the key that they carry as their `cell`.
    pub(crate) fn add_source(&mut self, origin: Origin, instance: Option<usize>) -> Cell {
        self.relay_sources.push(RelaySource { origin, instance });
        Cell::new(self.relay_sources.len() as u32 - 1, 0)
    }

    /// Adds a net outside every part.
    pub(crate) fn add_net(&mut self, name: Option<String>) -> NetId {
        self.net_sources.push(NetSource { name, instance: None });
        NetId::new(self.net_count() as u32 - 1)
    }

    /// Adds a net inside a part instance.
    pub(crate) fn add_inner_net(&mut self, instance: usize) -> NetId {
        self.net_sources.push(NetSource { name: None, instance: Some(instance) });
        NetId::new(self.net_count() as u32 - 1)
    }
}

#[cfg(test)]
mod tests {
    use relayc_board::{Direction, Port, RelayKind};
    use relayc_diagnostic::Sources;
    use relayc_grade::Never;
    use relayc_sim::Netlist;
    use relayc_stage::schematic::{PartPorts, Schematic};

    use super::*;
    use crate::{SynthesisError, synthesise};

    /// A part that is two diodes in a row.
    fn delay() -> Netlist {
        let mut netlist = Netlist::default();
        let [coil, a, inner, y] = [(); 4].map(|()| netlist.add_net());
        for (input, output) in [(a, inner), (inner, y)] {
            netlist.add_relay(Relay {
                kind: RelayKind::DefaultOn,
                coil,
                input,
                output,
                cell: Cell::default(),
            });
        }
        netlist.add_port(Port::new("a", Direction::Input, Width::Single), vec![a]);
        netlist.add_port(Port::new("y", Direction::Output, Width::Single), vec![y]);
        netlist
    }

    /// Two delays in a row, from a lane of one bus, through a lane of another, to an output.
    fn schematic() -> Schematic {
        let text = "net mid[8]\nD(a = x[3], y = mid[5])\nD(a = mid[5], y = out)\n";
        let file = Sources::default().add("test.net", text);
        let ports = [
            Port::new("x", Direction::Input, Width::Bus),
            Port::new("out", Direction::Output, Width::Single),
        ];
        let part = PartPorts {
            label: "D".into(),
            ports: delay().ports().iter().map(|it| it.port.clone()).collect(),
        };
        Schematic::parse(file, text, 0, &ports.map(|it| (it, file.span(0..0))), &[part]).unwrap()
    }

    #[test]
    fn names_lanes_and_instances_last_through_synthesis() {
        let schematic = schematic();
        let (circuit, _) = synthesise(&schematic, &[delay()], None, &Never).unwrap();
        let netlist = circuit.to_netlist();
        let describe =
            |net| (circuit.net_name(net).map(|it| (it.name, it.lane)), circuit.net_instance(net));
        let relays =
            netlist.relay_ids().map(|id| (circuit.relay_instance(id), describe(netlist[id].input)));
        assert_eq!(
            relays.collect::<Vec<_>>(),
            [
                (Some(0), (Some(("x", Some(3))), None)),
                (Some(0), (None, Some(0))),
                (Some(1), (Some(("mid", Some(5))), None)),
                (Some(1), (None, Some(1))),
            ]
        );
        let last = netlist.relays()[3];
        assert_eq!(describe(last.output), (Some(("out", None)), None));
        assert_eq!(circuit.origin(last.cell), Origin::Text(schematic.wiring.parts[1].origin));
        assert_eq!(describe(NetId::new(9999)), (None, None));
    }

    #[test]
    fn a_missing_part_is_an_error() {
        assert_eq!(
            synthesise(&schematic(), &[], None, &Never).unwrap_err(),
            SynthesisError::MissingPart
        );
    }
}
