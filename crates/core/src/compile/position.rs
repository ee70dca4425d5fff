//! Where a diagnostic points: in bytes, in lines and columns, and on the board.

use std::ops::Range;

use relayc_board::Cell;
use relayc_diagnostic::{Location, Sources, Span};

use crate::Unit;

/// The place of a [`Span`], such as that of one of a diagnostic's labels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The name of the file, which may be a part's or a stage's.
    pub file: String,
    /// The bytes in that file's decoded text.
    pub bytes: Range<usize>,
    /// The line and column of the first character.
    pub start: Location,
    /// The line and column just after the last character.
    pub end: Location,
    /// The cell of that file's board, if the span is a cell's mark. For the label of a part, it is
    /// the part's north-west cell.
    pub cell: Option<Cell>,
}

impl Unit {
    /// Tells where a span is. `sources` are those of the compiler that loaded this unit.
    pub fn position(&self, span: Span, sources: &Sources) -> Position {
        let (source, bytes) = (&sources[span.file], span.range());
        let (start, end) = (source.location(bytes.start), source.location(bytes.end));
        let owner = self.with_parts().into_iter().find(|unit| unit.file == span.file);
        let cell = owner.and_then(|unit| {
            let relayc_syntax::Drawing { board, map } = unit.drawing.as_ref()?;
            let near = map.cell_at(source, start).filter(|it| it.x < board.size().width)?;
            let cell = board.piece_at(near).map_or(near, |placed| placed.at);
            [near, cell].into_iter().rfind(|&it| map.piece(board, it) == span)
        });
        Position { file: source.name.clone(), bytes, start, end, cell }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cell, Compiler, Effort, MemoryFiles, codes};

    #[test]
    fn a_relay_has_a_cell_and_a_pin_has_none() {
        let text = "stage not\nboard\n         (a)\n          |\n  (out)--<&\nend\n";
        let files = MemoryFiles::from_iter([("a.rg", text)]);
        let mut compiler = Compiler::new(&files, "/");
        let compiled = compiler.compile("a.rg".as_ref()).unwrap().check(Effort::Full).compiled;
        let position = |code| {
            let found = compiled.diagnostics.iter().find(|it| it.code == code).unwrap();
            compiled.unit.position(found.span().unwrap(), compiler.sources())
        };
        let (relay, pin) = (position(codes::IDLE_RELAY), position(codes::WRONG_OUTPUT));
        assert_eq!((relay.cell, relay.start.line), (Some(Cell::new(0, 0)), 5));
        assert!(text[relay.bytes].contains('&') && text[pin.bytes].contains("out"));
        assert_eq!(pin.cell, None);
    }
}
