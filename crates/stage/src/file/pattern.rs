//! A value in a row of a table, in which any bit may be a don't-care.

use std::fmt;

use relayc_board::Signal;
use relayc_formula::report::{ErrorReport, OrReported};
use relayc_logic::{Field, Vector};

use super::item::Item;
use crate::value;

/// The bits of a signal that a row gives, and those that it leaves free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    /// The bits that are given, and 0 for the others.
    pub value: u32,
    /// A mask with 1 in each bit that is a don't-care.
    pub free: u32,
    bits: usize,
}

impl Pattern {
    /// The pattern that every value of a signal fits.
    pub(super) fn any(signal: &Signal) -> Self {
        Self { value: 0, free: signal.max_value(), bits: signal.bits }
    }

    /// Reads a number, a don't-care, or a string with a character for each bit, such as `"1x0"`.
    pub(super) fn read(item: Item, signal: &Signal, report: &mut ErrorReport) -> OrReported<Self> {
        let bits = signal.bits;
        let pattern = match item.as_str() {
            Some(text) if value::is_dont_care(text) => Some(Self::any(signal)),
            Some(text) => Self::of_digits(text).filter(|it| it.bits == bits && bits > 1),
            None => item.as_bits(bits).map(|value| Self { value, free: 0, bits }),
        };
        pattern.ok_or_else(|| {
            let numbers = super::item::numbers_for(bits);
            item.wrong(&format!("{numbers}, or \"x\" for any"), report)
        })
    }

    /// Reads what an output must be, as a value or a don't-care for each of its pins.
    pub(super) fn read_output(
        item: Option<Item>,
        signal: &Signal,
        report: &mut ErrorReport,
    ) -> OrReported<Self> {
        let Some(item) = item else { return Ok(Self::any(signal)) };
        match Self::read(item, signal, report)? {
            Self { free, .. } if !signal.is_group() && ![0, signal.max_value()].contains(&free) => {
                Err(item.wrong("all of its bits or none, since it is one pin", report))
            }
            pattern => Ok(pattern),
        }
    }

    fn of_digits(text: &str) -> Option<Self> {
        text.chars().try_fold(Self { value: 0, free: 0, bits: 0 }, |high, digit| {
            let is_free = matches!(digit, 'x' | 'X' | '-');
            let bit = if is_free { 0 } else { digit.to_digit(2)? };
            let (value, free) = (high.value << 1 | bit, high.free << 1 | u32::from(is_free));
            Some(Self { value, free, bits: high.bits + 1 })
        })
    }

    /// The value of each of an output's pins, or `None` where any will do.
    pub(super) fn by_pin(self, signal: &Signal) -> impl Iterator<Item = Option<u8>> + use<> {
        let pins = signal.spread(self.value).zip(signal.spread(self.free));
        pins.map(|(value, free)| (free == 0).then_some(value))
    }

    /// Puts the bits that it gives on an input, whose pins are at `fields`. The others stay.
    pub(super) fn set(self, signal: &Signal, fields: &[Field], vector: Vector) -> Vector {
        let kept = Signal::number(fields.iter().map(|&field| vector.get(field))) & self.free;
        set(signal, fields, kept | self.value, vector)
    }
}

/// Puts a number on an input, whose pins are at `fields`.
pub(super) fn set(signal: &Signal, fields: &[Field], number: u32, vector: Vector) -> Vector {
    let pins = fields.iter().zip(signal.spread(number));
    pins.fold(vector, |vector, (&field, value)| vector.with(field, value))
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.free.count_ones() as usize {
            0 => write!(f, "{}", self.value),
            free if free == self.bits => f.write_str("any"),
            _ => (0..self.bits).rev().try_for_each(|bit| match self.free >> bit & 1 {
                1 => f.write_str("x"),
                _ => write!(f, "{}", self.value >> bit & 1),
            }),
        }
    }
}
