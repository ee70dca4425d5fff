//! Halves of UTF-16 pairs, which a JavaScript string can hold and UTF-8 cannot.

use std::ops::Range;

use crate::Damage;

/// The length of an escape such as `\ud83d`.
const ESCAPE: usize = 6;
/// The high surrogates, each the first half of a pair.
const HIGH: Range<u16> = 0xd800..0xdc00;
/// The low surrogates, each the second half.
const LOW: Range<u16> = 0xdc00..0xe000;

/// Replaces each escape of a lone surrogate by that of U+FFFD, and lists a loss for each. No offset
/// in the JSON changes.
pub(crate) fn replace_lone(json: &str) -> (String, Vec<Damage>) {
    let is_in = |range: Range<u16>, at: usize| {
        let digits = json.get(at..at + ESCAPE).and_then(|it| it.strip_prefix("\\u"));
        digits.is_some_and(|it| u16::from_str_radix(it, 16).is_ok_and(|it| range.contains(&it)))
    };
    let (mut text, mut lone, mut next) = (json.to_owned(), Vec::new(), 0);
    for (at, _) in json.match_indices('\\') {
        if at < next {
            continue;
        }
        next = at + 2;
        if is_in(HIGH, at) && is_in(LOW, at + ESCAPE) {
            next = at + 2 * ESCAPE;
        } else if is_in(HIGH, at) || is_in(LOW, at) {
            text.replace_range(at..at + ESCAPE, "\\ufffd");
            lone.push(at);
        }
    }
    let loss = |at: usize| {
        let before = json[..at].chars().rev().take(20).take_while(|&it| it != '"');
        let start = at - before.map(char::len_utf8).sum::<usize>();
        let (shown, escape) = (&json[start..at + ESCAPE], &json[at..at + ESCAPE]);
        Damage::new("", format!("in `{shown}`, `{escape}` is half of a character, and became �"))
    };
    (text, lone.into_iter().map(loss).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_halves_that_stand_alone_are_replaced() {
        for (given, expected, losses) in [
            (r#""a\ud83d""#, r#""a\ufffd""#, 1),
            (r#""\uDE00\uD83D""#, r#""\ufffd\ufffd""#, 2),
            (r#""\ud83d\ud83d\ude00""#, r#""\ufffd\ud83d\ude00""#, 1),
            (r#""\\ud83d \u00e9 \é \u1é"#, r#""\\ud83d \u00e9 \é \u1é"#, 0),
        ] {
            let (text, found) = replace_lone(given);
            assert_eq!((&*text, found.len()), (expected, losses));
        }
    }
}
