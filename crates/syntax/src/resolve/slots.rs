//! Places the slots, each with a socket for every link that meets it.

use relayc_board::{Cell, Face, Piece, Rect, Side, Size};
use relayc_diagnostic::{Diagnostic, Span};

use super::Resolver;
use crate::codes;
use crate::picture::{BoxKind, Mark};

impl Resolver<'_> {
    /// Places the slots. Returns where each one's `?` is, by its north-west cell.
    pub(super) fn place_slots(&mut self) -> Vec<(Cell, Span)> {
        let sketch = self.sketch;
        let cells = self.board.size().cells().filter(|&at| sketch.marks[at] == Mark::Slot);
        let cells =
            cells.map(|at| (Rect { at, size: Size::new(1, 1) }, sketch.frame.cell_span(at)));
        let boxes = sketch.boxes.iter().filter(|drawn| matches!(drawn.kind, BoxKind::Slot));
        let slots: Vec<_> = cells.chain(boxes.map(|drawn| (drawn.rect, drawn.span))).collect();
        for &(rect, _) in &slots {
            let socket = |face: Face| {
                Some((rect.inner(face.cell)?.face(face.side), sketch.link(face).width()?))
            };
            let faces = Side::ALL.into_iter().flat_map(|side| rect.border(side));
            self.place(rect.at, Piece::slot(rect.size, faces.filter_map(socket)));
        }
        if !slots.is_empty() {
            let message = match slots.len() {
                1 => "a slot is still empty".to_owned(),
                count => format!("{count} slots are still empty"),
            };
            let error = Diagnostic::new(codes::SLOT, message);
            let error =
                slots.iter().fold(error, |error, &(_, span)| error.label(span, "an empty slot"));
            self.report.add_recoverable(error.help(
                "type a piece over the `?`, such as `&>` over `?-`, so that nothing after it shifts",
            ));
        }
        slots.into_iter().map(|(rect, span)| (rect.at, span)).collect()
    }
}
