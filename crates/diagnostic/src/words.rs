//! Small helpers for reading what people type, and for writing messages.

use std::fmt::Display;

/// The most characters that are treated as a name that someone typed.
const LONGEST_NAME: usize = 80;

/// The user's text in backticks, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_NAME) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// A list in English, such as "`a`, `b` and `c`". The tail of a long list is only counted.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let mut items: Vec<String> = names.by_ref().take(12).map(quoted).collect();
    match names.count() {
        0 => {}
        more => items.push(format!("{more} more")),
    }
    match items.pop() {
        None => "none".to_owned(),
        Some(only) if items.is_empty() => only,
        Some(last) => format!("{} and {last}", items.join(", ")),
    }
}

/// A count with its noun, such as "1 relay" or "2,048 relays".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// Reads a number in decimal, `0x` hexadecimal or `0b` binary. Any `_` is ignored.
pub fn parse_number(text: &str) -> Option<u32> {
    let text = text.to_ascii_lowercase().replace('_', "");
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (text.as_str(), 10),
    };
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// The known name that `typed` is most likely a typo for, by optimal string alignment distance.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = typed.chars().take(LONGEST_NAME + 1).count();
    if length > LONGEST_NAME {
        return None;
    }
    let typed = typed.to_lowercase();
    // Every one-letter name is one edit from every other, so only its case can be a slip.
    let allowed = (length + 1) / 3;
    known
        .into_iter()
        .filter(|name| name.chars().count().abs_diff(length) <= allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_names_are_found_and_far_ones_are_not() {
        assert_eq!(nearest("stgae", ["part", "stage"]), Some("stage"));
        assert_eq!(nearest("A", ["b", "a"]), Some("a"));
        assert_eq!(nearest("c", ["a", "b"]), None);
        assert_eq!(nearest("carry", ["out"]), None);
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(counted(1, "step"), "1 step");
        assert_eq!(counted(2_097_152, "step"), "2,097,152 steps");
        assert_eq!(grouped(512), "512");
        assert_eq!(listed(["a", "b", "c"]), "`a`, `b` and `c`");
    }

    #[test]
    fn numbers_are_read_in_three_bases_and_without_a_sign() {
        for text in ["255", "0xFF", "0B1111_1111"] {
            assert_eq!(parse_number(text), Some(255), "{text}");
        }
        for text in ["", "+1", "-1", "0x", "0x+1", "0b2", "4294967296", "1é"] {
            assert_eq!(parse_number(text), None, "{text}");
        }
    }

    #[test]
    fn long_text_and_long_lists_are_cut_short() {
        assert_eq!(quoted(&"é".repeat(81)), format!("`{}…`", "é".repeat(80)));
        assert!(listed(["a"; 15]).ends_with("`a` and 3 more"));
    }
}
