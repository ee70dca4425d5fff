//! Numbers of any width, and the pins that carry them.

use std::fmt;

use crate::{BUS_LANES, Direction, Port, Width};

/// A named number that a board takes in or gives out. One bit is a single pin, and eight are a bus.
/// Any other width is a *group* of single pins, the highest bit first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Signal {
    /// The name by which formulas, steps and tables know it.
    pub name: String,
    /// Whether it is an input or an output.
    pub direction: Direction,
    /// Its width, from 1 to [`Self::MAX_BITS`].
    pub bits: usize,
}

impl Signal {
    /// The widest that a signal may be.
    pub const MAX_BITS: usize = 32;

    /// A signal. Neither its name nor its width is checked.
    pub fn new(name: impl Into<String>, direction: Direction, bits: usize) -> Self {
        Self { name: name.into(), direction, bits }
    }

    /// The signals on some ports: each of `groups` whose pins are there in order, and every other
    /// port by itself.
    pub fn on<'a>(ports: impl IntoIterator<Item = &'a Port>, groups: &[Self]) -> Vec<Self> {
        let ports = Vec::from_iter(ports.into_iter().cloned());
        let groups = Vec::from_iter(groups.iter().map(|group| (group, group.ports())));
        let (mut signals, mut rest) = (Vec::new(), &ports[..]);
        while let Some(port) = rest.first() {
            let group = groups.iter().find(|(_, own)| rest.starts_with(own));
            let signal = group.map_or_else(|| port.into(), |(group, _)| Self::clone(group));
            rest = &rest[signal.port_count()..];
            signals.push(signal);
        }
        signals
    }

    /// Whether it is several pins.
    pub fn is_group(&self) -> bool {
        Width::from_lanes(self.bits).is_none()
    }

    /// How many pins it is.
    pub fn port_count(&self) -> usize {
        if self.is_group() { self.bits } else { 1 }
    }

    /// Its pins. Those of `a[3]` are `a2`, `a1` and `a0`, and those of `a1[2]` are `a1_1` and `a1_0`.
    pub fn ports(&self) -> Vec<Port> {
        if let Some(width) = Width::from_lanes(self.bits) {
            return vec![Port::new(&*self.name, self.direction, width)];
        }
        let gap = if self.name.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
        let pin =
            |bit| Port::new(format!("{}{gap}{bit}", self.name), self.direction, Width::Single);
        (0..self.bits).rev().map(pin).collect()
    }

    /// How a formula names one bit: `a`, or `a[3]` if there are several.
    pub fn bit_name(&self, bit: usize) -> String {
        if self.bits == 1 { self.name.clone() } else { format!("{}[{bit}]", self.name) }
    }

    /// The value with every bit at 1.
    pub fn max_value(&self) -> u32 {
        u32::MAX >> (Self::MAX_BITS - self.bits)
    }

    /// What a number puts on each of its pins.
    pub fn spread(&self, number: u32) -> impl Iterator<Item = u8> + use<> {
        let mask = if self.bits == BUS_LANES { u8::MAX } else { 1 };
        (0..self.port_count()).rev().map(move |bit| (number >> bit) as u8 & mask)
    }

    /// The number on one signal's pins, given the value of each.
    pub fn number(values: impl IntoIterator<Item = u8>) -> u32 {
        values.into_iter().fold(0, |high, value| high << 1 | u32::from(value))
    }

    /// Pairs some signals with their shares of a list that has an item for each of their pins.
    pub fn share<'s, T>(
        signals: impl IntoIterator<Item = &'s Self>,
        mut items: &[T],
    ) -> impl Iterator<Item = (&'s Self, &[T])> {
        signals
            .into_iter()
            .map_while(move |signal| Some((signal, items.split_off(..signal.port_count())?)))
    }
}

impl From<&Port> for Signal {
    fn from(port: &Port) -> Self {
        Self::new(&*port.name, port.direction, port.width.lanes())
    }
}

/// Writes a signal as it is declared: `a`, or `a[4]`.
impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bits {
            1 => f.write_str(&self.name),
            bits => write!(f, "{}[{bits}]", self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(name: &str, bits: usize) -> Signal {
        Signal::new(name, Direction::Input, bits)
    }

    #[test]
    fn a_group_is_single_pins_with_the_highest_first() {
        let pins = |signal: Signal| Vec::from_iter(signal.ports().iter().map(Port::to_string));
        assert_eq!(pins(input("a", 3)), ["a2", "a1", "a0"]);
        assert_eq!(pins(input("a1", 2)), ["a1_1", "a1_0"]);
        assert_eq!(pins(input("a", 8)), ["a[8]"]);
        assert_eq!(Vec::from_iter(input("a", 3).spread(6)), [1, 1, 0]);
    }

    #[test]
    fn every_width_carries_its_numbers_whole() {
        for signal in (1..=Signal::MAX_BITS).map(|bits| input("a", bits)) {
            for number in [0, 1, signal.max_value() / 3, signal.max_value()] {
                assert_eq!(Signal::number(signal.spread(number)), number, "{signal}");
            }
        }
    }

    #[test]
    fn a_group_is_found_only_where_all_its_pins_are() {
        let signals = [input("s", 1), input("a", 2), input("b", 8)];
        let ports = Vec::from_iter(signals.iter().flat_map(Signal::ports));
        assert_eq!(Signal::on(&ports, &signals), signals);
        assert_eq!(Signal::on(&ports[..2], &signals), [input("s", 1), input("a1", 1)]);
    }
}
