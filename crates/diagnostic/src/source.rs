//! The texts that diagnostics point into.

use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

/// A file in a [`Sources`]. The default is the first one added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    /// The span of some bytes of this file. Files are refused long before their offsets outgrow 32
    /// bits.
    pub fn span(self, bytes: Range<usize>) -> Span {
        Span { file: self, start: bytes.start as u32, end: bytes.end as u32 }
    }
}

/// A range of bytes in one file, on character boundaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file that the bytes are in.
    pub file: FileId,
    /// The offset of the first byte.
    start: u32,
    /// The offset after the last byte.
    end: u32,
}

impl Span {
    /// The byte offsets, for slicing the file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The smallest span that covers both.
    #[must_use]
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
    }

    /// Whether `other` lies wholly within this span, in the same file.
    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

/// A place as editors count it: lines and characters, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
}

/// Splits a text into lines, each with its offset. A line ends at LF, CRLF or a lone CR, which is
/// left out.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (next, &text[next..]);
        let length = rest.bytes().position(|b| matches!(b, b'\n' | b'\r')).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        next = (start + length + ending).min(text.len());
        (!rest.is_empty()).then(|| (start, &rest[..length]))
    })
}

/// A file's name and text, with an index of its lines that is built on first use.
#[derive(Clone, Debug)]
pub struct Source {
    /// The path as the user would type it.
    pub name: String,
    /// The whole text.
    pub text: Arc<str>,
    /// The offset of each line, once that has been asked for.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// The offset of each line, which is worked out on the first call.
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| lines(&self.text).map(|(at, _)| at as u32).collect())
    }

    /// The text of a line, counted from 1; empty past the end.
    pub fn line(&self, number: usize) -> &str {
        self.line_range(number).map_or("", |bytes| &self.text[bytes])
    }

    /// The bytes of a line, without its ending.
    pub fn line_range(&self, number: usize) -> Option<Range<usize>> {
        let start = *self.line_starts().get(number.checked_sub(1)?)? as usize;
        lines(&self.text[start..]).next().map(|(_, line)| start..start + line.len())
    }

    /// The line and column of a byte offset. An offset in a line ending counts as the end of that
    /// line.
    pub fn location(&self, offset: usize) -> Location {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start as usize <= offset).max(1);
        let within = offset - starts.get(line - 1).map_or(0, |&start| start as usize);
        let before = self.line(line).char_indices().take_while(|&(at, _)| at < within).count();
        Location { line, column: before + 1 }
    }
}

/// All the files that have been read, indexed by [`FileId`].
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    /// Adds a file and returns its id.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Arc<str>>) -> FileId {
        self.0.push(Source { name: name.into(), text: text.into(), line_starts: OnceLock::new() });
        FileId(self.0.len() as u32 - 1)
    }

    /// The files, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.0.iter()
    }

    /// The line and column at which a span starts.
    pub fn location(&self, span: Span) -> Location {
        self[span.file].location(span.range().start)
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_ending_ends_a_line() {
        let found: Vec<_> = lines("a\r\n\nb\rc").collect();
        assert_eq!(found, [(0, "a"), (3, ""), (4, "b"), (6, "c")]);
    }

    #[test]
    fn columns_count_characters_not_bytes() {
        let mut sources = Sources::default();
        let file = sources.add("f", "x\r\nébc\n");
        assert_eq!(sources[file].location(5), Location { line: 2, column: 2 });
        assert_eq!(sources[file].location(8), Location { line: 2, column: 4 });
    }

    #[test]
    fn an_empty_file_has_a_first_line() {
        let mut sources = Sources::default();
        let file = sources.add("f", "");
        assert_eq!(sources[file].location(0), Location { line: 1, column: 1 });
    }
}
