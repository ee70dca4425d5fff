//! Damage of the kinds that editors, merges and mischief do to a file.

use relayc_grade::Rng;

const ODD_WORDS: [&str; 40] = [
    "0",
    "1",
    "-1",
    "7",
    "8",
    "9",
    "33",
    "64",
    "255",
    "256",
    "512",
    "513",
    "65536",
    "4294967295",
    "4294967296",
    "99999999999999999999",
    "1e999",
    "0x",
    "null",
    "true",
    "[]",
    "{}",
    "\"\"",
    "\"",
    "\\",
    "\\u00e9",
    "\r",
    "\r\n",
    "\t",
    "\0",
    "\u{feff}",
    "é",
    "→",
    "¬",
    "世",
    "😀",
    "e\u{301}",
    "\u{2028}",
    "\u{85}",
    "//",
];
const MOST_BYTES: usize = 200_000;

/// One of some files, with a few things done to it.
pub(super) fn mutate(seed: &[u8], others: &[Vec<u8>], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..rng.pick(&[1, 1, 1, 1, 2, 2, 3, 5, 12]) {
        let other = if rng.chance(128) { seed } else { &others[rng.index(others.len())] };
        let (word, line) = (around(&bytes, rng, is_in_word), around(&bytes, rng, is_in_line));
        let (at, odd) = (rng.index(bytes.len() + 1), rng.pick(&ODD_WORDS).as_bytes().to_vec());
        let (one, few) = (at..bytes.len().min(at + 1), at..bytes.len().min(at + 1 + rng.index(8)));
        let mut borrowed = |is_inside| other[around(other, rng, is_inside)].to_vec();
        let (other_word, other_line) =
            (borrowed(is_in_word), [borrowed(is_in_line), b"\n".into()].concat());
        let from = rng.index(other.len() + 1);
        let stretch = |length: usize| other[from..other.len().min(from + length)].to_vec();
        let (place, new) = match rng.below(16) {
            // These three shift nothing, so a picture often stays readable.
            0 | 1 => (one, stretch(1)),
            2 => (few.clone(), stretch(few.len())),
            3 => (one, vec![rng.byte()]),
            4 => (few, Vec::new()),
            5 => (at..at, stretch(1 + rng.index(12))),
            6 => (at..at, odd),
            7 | 8 => (word, odd),
            9..=11 => (word, other_word),
            12 => (line.start..line.start, other_line),
            13 => (line.start..bytes.len().min(line.end + 1), Vec::new()),
            14 if rng.chance(64) => (at..bytes.len(), Vec::new()),
            14 => (line.start..line.start, other_line.repeat(rng.pick(&[2, 9, 70, 600]))),
            _ => (at..at, bytes[few].repeat(rng.pick(&[2, 9, 70, 600, 5000]))),
        };
        bytes.splice(place, new);
        bytes.truncate(MOST_BYTES);
    }
    bytes
}

/// A stretch of bytes of one sort, somewhere.
fn around(bytes: &[u8], rng: &mut Rng, is_inside: fn(&u8) -> bool) -> std::ops::Range<usize> {
    let at = rng.index(bytes.len() + 1);
    let at = at + bytes[at..].iter().position(is_inside).unwrap_or(0);
    let before = bytes[..at].iter().rev().take_while(|it| is_inside(it)).count();
    at - before..at + bytes[at..].iter().take_while(|it| is_inside(it)).count()
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

fn is_in_line(byte: &u8) -> bool {
    *byte != b'\n'
}
