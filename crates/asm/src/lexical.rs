//! The parts of a line that come before its grammar: where the comment starts, and numbers.

use relayc_diagnostic::words::parse_number;

/// A line that is not blank, cut at its comment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CodeLine<'a> {
    /// The offset of the line in its file.
    pub start: usize,
    /// The text before the comment, without trailing blanks.
    pub code: &'a str,
    /// The comment's offset in the file, and its text with the mark that starts it.
    pub comment: Option<(usize, &'a str)>,
}

/// Lists the lines of a text that have more than a comment.
pub(crate) fn code_lines(text: &str) -> impl Iterator<Item = CodeLine<'_>> {
    relayc_diagnostic::lines(text).filter_map(|(start, line)| {
        let at = comment_start(line);
        let code = line[..at.unwrap_or(line.len())].trim_end();
        let comment = at.map(|at| (start + at, line[at..].trim_end()));
        (!code.is_empty()).then_some(CodeLine { start, code, comment })
    })
}

/// The first `//`, `#` or `;` that is not a character in quotes.
fn comment_start(line: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match line.as_bytes()[at..] {
            [] => return None,
            [b'#' | b';', ..] | [b'/', b'/', ..] => return Some(at),
            [b'\'', _, b'\'', ..] => 3,
            _ => 1,
        };
    }
}

/// The value of `75`, `0x4b`, `$4b`, `4Bh`, `0b1001011`, `%1001011` or `'K'`.
pub(crate) fn literal(text: &str) -> Option<u32> {
    match text.as_bytes() {
        [b'\'', character @ b' '..=b'~', b'\''] => Some(u32::from(*character)),
        [b'$', ..] => parse_number(&format!("0x{}", &text[1..])),
        [b'%', ..] => parse_number(&format!("0b{}", &text[1..])),
        [b'0'..=b'9', .., b'h' | b'H'] => parse_number(&format!("0x{}", &text[..text.len() - 1])),
        _ => parse_number(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suffix_wins_over_what_looks_like_a_prefix() {
        assert_eq!(["0b1h", "0b1", "0x1h"].map(literal), [Some(0xb1), Some(1), None]);
    }

    #[test]
    fn a_mark_without_its_digits_is_no_number() {
        assert_eq!(["$", "%", "%2", "FFh", "''", "'é'"].map(literal), [None; 6]);
    }

    #[test]
    fn a_number_has_many_spellings() {
        for text in ["75", "0x4b", "$4b", "4Bh", "0b1001011", "%1001011", "'K'"] {
            assert_eq!(literal(text), Some(75), "{text}");
        }
        assert_eq!(literal("2x"), None);
    }

    #[test]
    fn a_quoted_mark_starts_no_comment() {
        let code: Vec<_> = code_lines("; a\nA = ';' # b\n").map(|line| line.code).collect();
        assert_eq!(code, ["A = ';'"]);
    }
}
