//! From another tool's names for single bits to a stage's pins.

use std::collections::HashSet;

use indexmap::IndexMap;
use relayc_board::{Direction, Port, Signal};
use relayc_diagnostic::words::quoted;
use relayc_formula::is_reserved;

/// The most bytes that are kept of a name, which leaves room for suffixes.
const LONGEST_STEM: usize = Port::LONGEST_NAME - 12;
/// The most changes of name that a note spells out.
const MOST_SHOWN: usize = 12;

/// A pin of the stage, and the file's bits that it has.
pub(crate) struct Pin {
    pub signal: Signal,
    /// Indexes into the file's bits of that direction, the lowest bit first.
    pub bits: Vec<usize>,
}

/// The names that a stage has taken.
#[derive(Default)]
pub(crate) struct Names {
    taken: HashSet<String>,
    /// Each name that had to change, and what it became.
    changed: Vec<(String, String)>,
}

impl Names {
    /// Makes the pins of one direction, in the file's order. `a[0]` to `a[3]` become one number if
    /// `may_join` allows it. An empty name is an unnamed bit.
    pub(crate) fn pins(
        &mut self,
        names: &[String],
        direction: Direction,
        may_join: impl Fn(&[usize]) -> bool,
    ) -> Vec<Pin> {
        let mut families = IndexMap::<&str, Vec<(usize, usize)>>::new();
        for (bit, name) in names.iter().enumerate() {
            indexed(name)
                .into_iter()
                .for_each(|(stem, index)| families.entry(stem).or_default().push((index, bit)));
        }
        let mut numbers = IndexMap::new();
        for (stem, mut members) in families {
            members.sort_unstable();
            let bits = Vec::from_iter(members.iter().map(|member| member.1));
            let is_whole = members.iter().map(|member| member.0).eq(0..members.len());
            if is_whole && bits.len() <= Signal::MAX_BITS && may_join(&bits) {
                numbers.insert(stem, Some(bits));
            }
        }
        let mut pins = Vec::new();
        for (bit, name) in names.iter().enumerate() {
            let number =
                indexed(name).and_then(|(stem, _)| Some((stem, numbers.get_mut(stem)?.take())));
            let (name, bits) = match number {
                Some((_, None)) => continue,
                Some((stem, Some(bits))) => (stem, bits),
                None => (&**name, vec![bit]),
            };
            let unnamed = format!("{}{bit}", if direction == Direction::Input { 'i' } else { 'o' });
            let signal =
                self.claim(Signal::new(stem(name).unwrap_or(unnamed), direction, bits.len()));
            if signal.name != name && !name.is_empty() {
                self.changed.push((name.to_owned(), signal.name.clone()));
            }
            pins.push(Pin { signal, bits });
        }
        pins
    }

    /// Takes a free name for a term or a register, as like `wanted` as can be.
    pub(crate) fn term(&mut self, wanted: &str, otherwise: &str) -> String {
        let name = stem(wanted).unwrap_or_else(|| otherwise.to_owned());
        self.claim(Signal::new(name, Direction::Output, 1)).name
    }

    /// The note on names that had to change, if any did.
    pub(crate) fn note(&self) -> Option<String> {
        let changes =
            self.changed.iter().map(|(old, new)| format!("{} is now `{new}`", quoted(old)));
        let shown = Vec::from_iter(changes.take(MOST_SHOWN)).join(", ");
        let more = if self.changed.len() > MOST_SHOWN { ", and so on" } else { "" };
        (!shown.is_empty()).then(|| format!("Some names cannot be those of pins: {shown}{more}."))
    }

    /// Numbers a signal's name until it and its ports are free, and takes them.
    fn claim(&mut self, wanted: Signal) -> Signal {
        let all = |signal: &Signal| {
            Vec::from_iter(
                signal.ports().into_iter().map(|port| port.name).chain([signal.name.clone()]),
            )
        };
        // Past a few tries, a number that is sure to be new saves counting up for every namesake.
        let numbers = (2..10).chain(self.taken.len().max(10)..);
        let numbered = numbers
            .map(|it| Signal::new(format!("{}_{it}", wanted.name), wanted.direction, wanted.bits));
        let mut options = std::iter::once(wanted.clone()).chain(numbered);
        let free = options.find(|it| all(it).iter().all(|name| !self.taken.contains(name)));
        let free = free.expect("numbers do not run out");
        self.taken.extend(all(&free));
        free
    }
}

/// Splits `a[3]` into `a` and 3.
pub(crate) fn indexed(name: &str) -> Option<(&str, usize)> {
    let (stem, index) = name.strip_suffix(']')?.rsplit_once('[')?;
    Some((stem.trim_end(), index.parse().ok()?))
}

/// The letters and digits of a name, as a name that formulas take. `None` if it has none.
fn stem(name: &str) -> Option<String> {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let mut stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    stem.truncate(LONGEST_STEM);
    if stem.as_bytes().first()?.is_ascii_digit() {
        stem.insert(0, 'n');
    }
    if is_reserved(&stem) || ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(&stem)) {
        stem.push('_');
    }
    Some(stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pins(names: &[&str]) -> String {
        let names = Vec::from_iter(names.iter().map(|&name| name.to_owned()));
        let pins = Names::default().pins(&names, Direction::Input, |_| true);
        Vec::from_iter(pins.iter().map(|pin| pin.signal.to_string())).join(" ")
    }

    #[test]
    fn bits_that_count_from_0_are_one_number_at_the_place_of_the_first() {
        assert_eq!(pins(&["a[1]", "s", "a[0]", "b[0]"]), "a[2] s b");
        assert_eq!(pins(&["a[1]", "a[2]", "b[0]", "b[0]"]), "a_1 a_2 b_0 b_0_2");
    }

    #[test]
    fn every_name_becomes_a_free_one_that_formulas_take() {
        assert_eq!(
            pins(&["1GAT(0)", "OR", "true", "", "¬", "x y", "x.y"]),
            "n1GAT_0 OR_ true_ i3 i4 x_y x_y_2"
        );
        assert_eq!(pins(&["a0", "a[0]", "a[1]"]), "a0 a_2[2]");
        assert!(Port::is_name(&pins(&["long".repeat(40).as_str()])));
    }
}
