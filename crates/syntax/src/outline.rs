//! Cuts a file into lines, and lines into code and comment.

use std::ops::Range;

use relayc_diagnostic::{FileId, Span, lines};

/// One line of a file, split into code and comment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// The file that it is in.
    pub(crate) file: FileId,
    /// The offset of the line in its file.
    pub(crate) start: usize,
    /// The text from the start of the line, without the comment or trailing blanks.
    pub(crate) code: &'a str,
    /// The comment's offset in the line, and its text with the `//`.
    pub(crate) comment: Option<(usize, &'a str)>,
}

/// Splits a text into [`Line`]s.
pub(crate) fn outline(file: FileId, text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).map(move |(start, line)| {
        let at = comment_start(line);
        let code = line[..at.unwrap_or(line.len())].trim_end();
        Line { file, start, code, comment: at.map(|at| (at, line[at..].trim_end())) }
    })
}

/// The offset of the first `//` that is outside quotes.
fn comment_start(line: &str) -> Option<usize> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    line.as_bytes().windows(2).position(|pair| {
        is_quoted ^= pair[0] == b'"' && !is_escaped;
        is_escaped = is_quoted && !is_escaped && pair[0] == b'\\';
        !is_quoted && pair == b"//"
    })
}

impl Line<'_> {
    /// The span of some bytes, counted from the start of the line.
    pub(crate) fn span(&self, bytes: Range<usize>) -> Span {
        self.file.span(self.start + bytes.start..self.start + bytes.end)
    }

    /// The number of bytes of white space before the code.
    pub(crate) fn indent(&self) -> usize {
        self.code.len() - self.code.trim_start().len()
    }

    /// The span of the code, without its indent.
    pub(crate) fn code_span(&self) -> Span {
        self.span(self.indent()..self.code.len())
    }

    /// Whether it seems to be a line of a picture. `#` is left out, as people try it for comments.
    pub(crate) fn looks_drawn(&self) -> bool {
        let code = self.code.trim_start();
        code.starts_with(['(', '+', '|', '.', '[', '&', '!', '<', '1', '?'])
            || code.starts_with("#=")
            || code.split([' ', '-', '=']).next().is_some_and(|mark| matches!(mark, "x" | "H"))
    }
}
