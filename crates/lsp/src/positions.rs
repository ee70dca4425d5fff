//! Conversion between byte offsets and the protocol's positions, whose columns count UTF-16 units.

use ls_types::{Position, Range};
use relayc_diagnostic::{Source, Span, lines};

/// The positions in one source, as the editor counts them.
#[derive(Clone, Copy)]
pub(crate) struct Positions<'a> {
    source: &'a Source,
    /// Whether the editor's text opens with a byte-order mark. A source never does.
    has_bom: bool,
}

impl<'a> Positions<'a> {
    /// Makes the converter for a source. `buffer` is the editor's text of it, if it has one.
    pub(crate) fn new(source: &'a Source, buffer: Option<&str>) -> Self {
        Self { source, has_bom: buffer.is_some_and(|text| text.starts_with('\u{feff}')) }
    }

    /// Converts a byte offset to a position.
    pub(crate) fn position(self, offset: usize) -> Position {
        let at = self.source.location(offset);
        let before = self.source.line(at.line).chars().take(at.column - 1);
        let (line, units) = (at.line as u32 - 1, before.map(char::len_utf16).sum::<usize>());
        Position::new(line, self.first_column(line) + units as u32)
    }

    /// Converts a span to a range.
    pub(crate) fn range(self, span: Span) -> Range {
        Range::new(self.position(span.range().start), self.position(span.range().end))
    }

    /// Converts a position to a byte offset. One past the end of a line, or of the text, gives that
    /// end.
    pub(crate) fn offset(self, at: Position) -> usize {
        let text = &self.source.text;
        let Some(line) = self.source.line_range(at.line as usize + 1) else { return text.len() };
        let mut units = self.first_column(at.line) as usize;
        let found = text[line.clone()].char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > at.character as usize
        });
        found.map_or(line.end, |(within, _)| line.start + within)
    }

    /// The range of the whole source, which leaves out a byte-order mark.
    pub(crate) fn whole(self) -> Range {
        let text = &self.source.text;
        let end = match text.ends_with(['\n', '\r']) {
            true => Position::new(lines(text).count() as u32, 0),
            false => self.position(text.len()),
        };
        Range::new(self.position(0), end)
    }

    /// The column at which the source's text of a line begins.
    fn first_column(self, line: u32) -> u32 {
        (self.has_bom && line == 0).into()
    }
}

#[cfg(test)]
mod tests {
    use relayc_diagnostic::Sources;

    use super::*;

    #[test]
    fn columns_count_utf16_units_and_a_byte_order_mark() {
        let mut sources = Sources::default();
        let file = sources.add("a.rg", "é𝄞x\nab\n");
        let plain = Positions::new(&sources[file], None);
        for (offset, line, column) in [(0, 0, 0), (2, 0, 1), (6, 0, 3), (9, 1, 1)] {
            assert_eq!(plain.position(offset), Position::new(line, column));
            assert_eq!(plain.offset(Position::new(line, column)), offset);
        }
        assert_eq!(plain.offset(Position::new(0, 99)), 7);
        let marked = Positions::new(&sources[file], Some("\u{feff}é𝄞x\nab\n"));
        assert_eq!(marked.position(2), Position::new(0, 2));
        assert_eq!(marked.position(9), Position::new(1, 1));
    }
}
