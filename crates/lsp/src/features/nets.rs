//! What is under the cursor in the picture, and all that is joined to it.

use std::collections::HashSet;

use ls_types::{DocumentHighlight, Position};
use relayc_board::{Cell, Face, Owner, Piece, Role, Side};
use relayc_diagnostic::Span;
use relayc_sim::{NetMap, Strand};

use crate::analysis::Analysis;

/// Something in the picture that the cursor can be on.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Pin(usize),
    Link(Face),
    Cell(Cell),
}

impl Target {
    /// Finds what is at a byte offset, with its span.
    pub(super) fn at(analysis: &Analysis, offset: usize) -> Option<(Self, Span)> {
        let drawing = analysis.unit().drawing.as_ref()?;
        let (board, map, source) = (&drawing.board, &drawing.map, analysis.source());
        let pins = (0..board.pins().len()).filter_map(|pin| Some((Self::Pin(pin), map.pin(pin)?)));
        // A link between two lines of cells may be taken for either cell's.
        let cell =
            map.cell_at(source, source.location(offset)).filter(|&it| board.size().contains(it));
        let faces = cell.into_iter().flat_map(|cell| Side::ALL.map(|side| cell.face(side)));
        let faces = faces.chain(board.pins().iter().filter_map(|pin| pin.face));
        let links =
            faces.filter(|&it| board.is_linked(it)).map(|it| (Self::Link(it), map.link(it)));
        let cell = cell.map(|cell| (Self::Cell(cell), map.piece(board, cell)));
        let is_in_box = |(target, _): &(Self, Span)| matches!(*target, Self::Cell(cell) if board.piece_at(cell).is_some_and(|it| it.rect().size.area() > 1));
        let mut all = pins.chain(links).chain(cell);
        all.find(|(_, span)| span.range().contains(&offset)).or(cell.filter(is_in_box))
    }

    /// The lanes that this stands for: for a relay, the net that it drives; for a split, that
    /// cell's lane.
    pub(super) fn strands(self, map: &NetMap) -> Vec<Strand> {
        match self {
            Self::Pin(pin) => map.pin_strands(pin).collect(),
            Self::Link(face) => map.strands_at(face).collect(),
            Self::Cell(cell) => {
                let ends =
                    Side::ALL.into_iter().filter_map(|side| map.board().end_at(cell.face(side)));
                let own = ends
                    .filter(|end| !matches!(end.terminal.role, Role::Coil | Role::In | Role::Bus));
                own.flat_map(|end| map.strands(end)).collect()
            }
        }
    }
}

/// Lists the places in the picture that are on the net under the cursor.
pub(super) fn highlight(analysis: &Analysis, at: Position) -> Option<Vec<DocumentHighlight>> {
    let (target, _) = Target::at(analysis, analysis.offset(at))?;
    let (nets, text) = (analysis.map()?, &analysis.unit().drawing.as_ref()?.map);
    let (board, wanted): (_, HashSet<Strand>) =
        (nets.board(), target.strands(nets).into_iter().collect());

    let pins =
        (0..board.pins().len()).filter(|&pin| nets.pin_strands(pin).any(|it| wanted.contains(&it)));
    let mut spans: Vec<Span> = pins.filter_map(|pin| text.pin(pin)).collect();
    for contact in board.contacts().filter(|it| nets.strands(it.0).any(|it| wanted.contains(&it))) {
        spans.push(text.link(contact.0.face));
        for end in [contact.0, contact.1] {
            if let Owner::Piece(id) = end.owner
                && matches!(
                    board[id].piece,
                    Piece::Wire { .. } | Piece::Crossing { .. } | Piece::One
                )
            {
                spans.push(text.piece(board, end.face.cell));
            }
        }
    }
    spans.sort();
    let runs = spans.chunk_by(|a, b| b.range().start <= a.range().end);
    let runs = runs.filter_map(|run| run.iter().copied().reduce(Span::to));
    Some(runs.map(|run| DocumentHighlight { range: analysis.range(run), kind: None }).collect())
}
