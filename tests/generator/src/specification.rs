//! The syntax tree of the keys that decide whether a board is right.

use crate::expression::{Values, get_mask};
use crate::{Behaviour, Expression, Variable};

/// The width of a pin that is a bus. Any other width is a group of single pins.
pub(crate) const BUS_WIDTH: u32 = 8;

#[derive(Clone, Debug)]
pub struct Specification {
    /// The pins, and formulas that solve the stage. Only [`Definition::Formulas`] prints those.
    pub behaviour: Behaviour,
    pub definition: Definition,
    pub steady_outputs: Vec<Variable>,
    pub allows_sampled: bool,
}

/// Which of the keys `behaviour`, `vectors`, `steps` and `world` a stage has.
#[derive(Clone, Debug)]
pub enum Definition {
    Formulas,
    Vectors(Vec<Row>),
    Steps(Vec<Row>),
    World(World),
}

/// Values for the lanes of all inputs, or of all outputs, in the order of a netlist's ports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub value: u32,
    /// The lanes that are not don't-cares.
    pub care_mask: u32,
}

impl Pattern {
    pub fn matches(self, lanes: u32) -> bool {
        (self.value ^ lanes) & self.care_mask == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub inputs: Pattern,
    pub outputs: Pattern,
}

#[derive(Clone, Debug)]
pub struct World {
    pub(crate) state: Vec<Variable>,
    pub(crate) starts: Vec<Values>,
    /// Each input but `clk`, with its formula.
    pub(crate) senses: Vec<(Variable, Expression)>,
    pub(crate) moves: Vec<(Variable, Expression)>,
    pub(crate) crashes: Vec<Expression>,
    pub(crate) goal: Expression,
    pub(crate) turn_limit: usize,
}

impl Specification {
    /// Returns the index among the output ports, and the lane mask, of each port that must not glitch.
    pub fn list_steady_ports(&self) -> Vec<(usize, u32)> {
        let (mut ports, mut offset) = (Vec::new(), 0);
        for output in &self.behaviour.outputs {
            let port_width = if output.width == BUS_WIDTH { BUS_WIDTH } else { 1 };
            for _ in 0..output.width / port_width {
                ports.push(
                    self.steady_outputs.contains(output).then_some(get_mask(port_width) << offset),
                );
                offset += port_width;
            }
        }
        ports.into_iter().enumerate().filter_map(|(index, mask)| Some((index, mask?))).collect()
    }
}

/// Converts between a pin's value and its lanes. A group lists its highest bit first, and a bus its lowest.
fn reorder_bits(pin: &Variable, bits: u8) -> u8 {
    if pin.width == BUS_WIDTH { bits } else { bits.reverse_bits() >> (u8::BITS - pin.width) }
}

/// Returns the lanes of `pins`, in the order of a netlist's ports.
pub(crate) fn pack_lanes(pins: &[Variable], values: &Values) -> u32 {
    let append = |lanes: u32, pin: &Variable| {
        lanes << pin.width | u32::from(reorder_bits(pin, values[pin.slot]))
    };
    pins.iter().rev().fold(0, append)
}

/// Returns `values` with `pins` set from `lanes`.
pub(crate) fn unpack_lanes(pins: &[Variable], mut lanes: u32, mut values: Values) -> Values {
    for pin in pins {
        values[pin.slot] = reorder_bits(pin, (lanes & get_mask(pin.width)) as u8);
        lanes >>= pin.width;
    }
    values
}
