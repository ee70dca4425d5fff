//! The rules of time, on the plain engine; and the wide engine, held to the plain one.

mod agreement;
mod rules;

use relayc_board::{Cell, Direction, Port, RelayKind, Width};
use relayc_sim::{Constant, NetId, Netlist, Relay};

const ON: RelayKind = RelayKind::DefaultOn;
const OFF: RelayKind = RelayKind::DefaultOff;

/// A netlist in which nets are plain numbers. A relay is its kind, coil, `in` and `out`.
#[derive(Clone, Debug, Default)]
struct Sketch {
    nets: usize,
    inputs: Vec<usize>,
    constants: Vec<usize>,
    relays: Vec<(RelayKind, usize, usize, usize)>,
}

impl Sketch {
    /// Every net is an output.
    fn netlist(&self) -> (Netlist, Vec<NetId>) {
        let (mut netlist, cell) = (Netlist::default(), Cell::default());
        let nets: Vec<NetId> = (0..self.nets).map(|_| netlist.add_net()).collect();
        let inputs = self.inputs.iter().map(|&net| (Direction::Input, net));
        let outputs = (0..self.nets).map(|net| (Direction::Output, net));
        for (index, (direction, net)) in inputs.chain(outputs).enumerate() {
            let port = Port::new(format!("p{index}"), direction, Width::Single);
            netlist.add_port(port, vec![nets[net]]);
        }
        for &net in &self.constants {
            netlist.add_constant(Constant { net: nets[net], cell });
        }
        for &(kind, coil, input, output) in &self.relays {
            let [coil, input, output] = [coil, input, output].map(|net| nets[net]);
            netlist.add_relay(Relay { kind, coil, input, output, cell });
        }
        (netlist, nets)
    }
}
