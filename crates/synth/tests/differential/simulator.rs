//! A naive simulator that evaluates every relay on every tick. It shares no code with relayc's engines.

use relayc_board::RelayKind;
use relayc_sim::Netlist;

/// A net's level is the union of these two bits: neither is Z, and both is a short.
const DRIVEN_LOW: u8 = 1;
const DRIVEN_HIGH: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepFault {
    Short,
    Oscillation,
    TooSlow,
}

/// What a board does in a step that settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Response {
    /// The output lanes.
    pub outputs: u32,
    /// The lanes of each steady port that changed more than once.
    pub glitch_mask: u32,
}

pub(crate) struct Simulator<'a> {
    netlist: &'a Netlist,
    input_nets: Vec<usize>,
    output_nets: Vec<usize>,
    steady_masks: Vec<u32>,
    /// The level of each net, which is the board's whole state.
    pub levels: Vec<u8>,
    /// The levels before each tick of the current step, one after another.
    history: Vec<u8>,
}

impl<'a> Simulator<'a> {
    /// A board at power-on. `steady_ports` has the index and the lane mask of each steady output.
    pub(crate) fn new(netlist: &'a Netlist, steady_ports: &[(usize, u32)]) -> Self {
        Self {
            netlist,
            input_nets: netlist.inputs().flat_map(|pin| &pin.nets).map(|net| net.index()).collect(),
            output_nets: netlist
                .outputs()
                .flat_map(|pin| &pin.nets)
                .map(|net| net.index())
                .collect(),
            steady_masks: steady_ports.iter().map(|&(_, mask)| mask).collect(),
            levels: vec![0; netlist.net_count()],
            history: Vec::new(),
        }
    }

    fn read_outputs(&self) -> u32 {
        let append =
            |lanes: u32, &net: &usize| lanes << 1 | u32::from(self.levels[net] == DRIVEN_HIGH);
        self.output_nets.iter().rev().fold(0, append)
    }

    /// Sets the input lanes, and ticks until no net changes.
    pub(crate) fn take_step(&mut self, inputs: u32) -> Result<Response, StepFault> {
        let mut response = Response { outputs: self.read_outputs(), glitch_mask: 0 };
        let mut changed_mask = 0;
        self.history.clear();
        for _ in 0..2 * self.netlist.relays().len() + 32 {
            if !self.run_tick(inputs) {
                return Ok(response);
            }
            if self.levels.contains(&(DRIVEN_LOW | DRIVEN_HIGH)) {
                return Err(StepFault::Short);
            }
            let outputs = self.read_outputs();
            for &mask in &self.steady_masks {
                if (outputs ^ response.outputs) & mask != 0 {
                    response.glitch_mask |= changed_mask & mask;
                    changed_mask |= mask;
                }
            }
            response.outputs = outputs;
        }
        let has_repeated =
            self.history.chunks(self.levels.len()).any(|levels| levels == self.levels);
        Err(if has_repeated { StepFault::Oscillation } else { StepFault::TooSlow })
    }

    /// Returns whether any net changed.
    fn run_tick(&mut self, inputs: u32) -> bool {
        let offset = self.history.len();
        self.history.extend_from_slice(&self.levels);
        let (previous, levels) = (&self.history[offset..], &mut self.levels[..]);
        levels.fill(0);
        for (lane, &net) in self.input_nets.iter().enumerate() {
            levels[net] |= if inputs >> lane & 1 == 1 { DRIVEN_HIGH } else { DRIVEN_LOW };
        }
        for constant in self.netlist.constants() {
            levels[constant.net.index()] |= DRIVEN_HIGH;
        }
        for relay in self.netlist.relays() {
            let is_closed = (previous[relay.coil.index()] == DRIVEN_HIGH)
                != (relay.kind == RelayKind::DefaultOn);
            levels[relay.output.index()] |= u8::from(is_closed) * previous[relay.input.index()];
        }
        previous != levels
    }
}
