//! A pin's value as people write it, in steps and in vectors.

use std::ops::RangeInclusive;

use relayc_board::Width;

/// The numbers that can be written for a signal of so many bits. All but a single bit take negative
/// ones too.
pub fn range_of(bits: usize) -> RangeInclusive<i64> {
    let least = if bits > 1 { -(1 << (bits - 1)) } else { 0 };
    least..=(1 << bits) - 1
}

/// Converts a number to so many bits, in two's complement if it is negative. Returns `None` if it is
/// outside [`range_of`] them.
pub fn bits_of(number: i64, bits: usize) -> Option<u32> {
    let range = range_of(bits);
    range.contains(&number).then_some((number & range.end()) as u32)
}

/// [`range_of`] one pin.
pub fn range(width: Width) -> RangeInclusive<i64> {
    range_of(width.lanes())
}

/// [`bits_of`] a number, for one pin.
pub fn bits(number: i64, width: Width) -> Option<u8> {
    bits_of(number, width.lanes()).map(|bits| bits as u8)
}

/// Whether a word says that any value will do.
pub fn is_dont_care(word: &str) -> bool {
    ["x", "-", "any"].iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negative_number_is_cut_to_its_signals_width() {
        assert_eq!(
            [-5, -4, -1, 7, 8].map(|it| bits_of(it, 3)),
            [None, Some(4), Some(7), Some(7), None]
        );
        assert_eq!(bits_of(-1, 32), Some(u32::MAX));
    }

    #[test]
    fn only_a_bus_takes_negative_numbers() {
        let bus = [-129, -128, -2, 255, 256].map(|number| bits(number, Width::Bus));
        assert_eq!(bus, [None, Some(128), Some(254), Some(255), None]);
        let single = [-1, 0, 1, 2].map(|number| bits(number, Width::Single));
        assert_eq!(single, [None, Some(0), Some(1), None]);
    }
}
