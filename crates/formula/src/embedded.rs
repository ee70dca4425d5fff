//! Formula text that lies within a file, as a TOML string or a netlist's body does, and the map
//! from its offsets to the file's.

use std::ops::Range;

use relayc_diagnostic::{FileId, Span};

/// A text of formulas, with a source map that leads past quotes and escapes to its file.
#[derive(Debug)]
pub struct Embedded {
    /// The text, with its escapes decoded.
    text: String,
    /// The file that it lies in.
    file: FileId,
    /// The source map: for each byte of the text, the bytes of the file that its character came
    /// from. It is `None` if the text stands in the file as it is.
    origins: Option<Vec<Range<usize>>>,
    /// The offset in the file at which the text begins.
    start: usize,
}

impl Embedded {
    /// Maps a TOML string. `text` is its value, and `written` is the valid TOML at `span`, quotes
    /// included.
    pub fn new(text: &str, written: &str, span: Span) -> Self {
        let escapes = written.starts_with('"');
        let mut rest = match written.strip_prefix(if escapes { "\"\"\"" } else { "'''" }) {
            Some(rest) => rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).unwrap_or(rest),
            None => &written[1..],
        };
        let offset = |rest: &str| span.range().end - rest.len();
        let (start, mut origins) = (offset(rest), Vec::with_capacity(text.len()));
        for character in text.chars() {
            while escapes && is_line_continuation(rest) {
                rest = rest[1..].trim_start_matches(BLANKS);
            }
            let length = match rest.as_bytes() {
                [b'\\', b'x', ..] if escapes => 4,
                [b'\\', b'u', ..] if escapes => 6,
                [b'\\', b'U', ..] if escapes => 10,
                [b'\\', ..] if escapes => 2,
                [b'\r', b'\n', ..] if character == '\n' => 2,
                _ => character.len_utf8(),
            };
            let from = offset(rest);
            rest = rest.get(length..).unwrap_or_default();
            origins.extend(std::iter::repeat_n(from..offset(rest), character.len_utf8()));
        }
        Self { text: text.to_owned(), file: span.file, origins: Some(origins), start }
    }

    /// Takes the rest of a file as it stands, from the offset `start`. `text` is the whole file.
    pub fn verbatim(file: FileId, text: &str, start: usize) -> Self {
        Self { text: text[start..].to_owned(), file, origins: None, start }
    }

    /// Takes a range of the text, and keeps its map to the file.
    pub fn slice(&self, bytes: Range<usize>) -> Self {
        let origins = self.origins.as_ref().map(|origins| origins[bytes.clone()].to_vec());
        let start = self.span(bytes.clone()).range().start;
        Self { text: self.text[bytes].to_owned(), file: self.file, origins, start }
    }

    /// The text, without quotes or escapes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where some bytes of the text are in the file. An empty range keeps its place in a
    /// [verbatim](Self::verbatim) text, but gives the text's start in a TOML string.
    pub fn span(&self, bytes: Range<usize>) -> Span {
        let Some(origins) = &self.origins else {
            return self.file.span(self.start + bytes.start..self.start + bytes.end);
        };
        let origins = &origins[bytes];
        let ends = origins.first().zip(origins.last());
        self.file.span(ends.map_or(self.start..self.start, |(first, last)| first.start..last.end))
    }
}

/// The white space that a backslash at the end of a line drops, in TOML.
const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

/// Whether the rest of a TOML string opens with a backslash that ends its line.
fn is_line_continuation(written: &str) -> bool {
    written.strip_prefix('\\').is_some_and(|rest| rest.starts_with(BLANKS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_leads_past_quotes_and_escapes_to_the_file() {
        let file = r#"x = "a\tb\u00e9c""#;
        let embedded = Embedded::new("a\tbéc", &file[4..], FileId::default().span(4..file.len()));
        let written = |embedded: &Embedded, bytes| &file[embedded.span(bytes).range()];
        assert_eq!(written(&embedded, 0..3), r"a\tb");
        assert_eq!(written(&embedded, 3..5), r"\u00e9");
        assert_eq!(written(&embedded.slice(2..6), 3..4), "c");
    }
}
