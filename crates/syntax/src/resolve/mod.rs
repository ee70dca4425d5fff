//! The second pass: from a sketch to a board.

mod links;
mod parts;
mod pieces;
mod pins;
mod slots;

use std::collections::HashMap;
use std::sync::Arc;

use relayc_board::{Board, Grid, Port};
use relayc_diagnostic::Diagnostic;

use crate::picture::{Mark, Sketch};
use crate::report::PassReport;
use crate::{Header, Parsed, SourceMap};

/// What a file's statements name. Anything that could not be loaded is left out, and whoever
/// tried to load it reports why.
#[derive(Clone, Debug, Default)]
pub struct Context<'a> {
    /// The pins of the stage, if the file names one that could be loaded.
    pub stage_ports: Option<&'a [Port]>,
    /// The board of each part, by label.
    pub parts: HashMap<&'a str, Arc<Board>>,
}

/// The result of [`Parsed::resolve`].
#[derive(Clone, Debug)]
pub struct Resolved {
    /// The board, unless an error left some of it unknown. A width mismatch, an unplaced pin or an
    /// empty slot is an error that still gives a board.
    pub drawing: Option<Drawing>,
    /// The diagnostics of this pass, without those of [`Parsed`].
    pub diagnostics: Vec<Diagnostic>,
}

/// A board, and where it is drawn.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The board.
    pub board: Arc<Board>,
    /// Where its cells and pins are in the text.
    pub map: SourceMap,
}

impl Parsed {
    /// Makes the board, given the stage and the parts that the statements name.
    pub fn resolve(&self, context: &Context<'_>) -> Resolved {
        let Some(sketch) = &self.sketch else {
            return Resolved { drawing: None, diagnostics: Vec::new() };
        };
        let mut resolver = Resolver {
            sketch,
            header: &self.header,
            board: Board::new(sketch.frame.size),
            in_doubt: Grid::from_fn(sketch.frame.size, |cell| sketch.marks[cell] == Mark::InDoubt),
            report: PassReport::default(),
        };
        let own_ports: Vec<_> = self.header.ports.iter().map(|port| port.value.clone()).collect();
        let ports =
            if self.header.stage.is_some() { context.stage_ports } else { Some(&*own_ports) };
        let pins = resolver.add_pins(ports.unwrap_or_default(), ports.is_some());
        let mut labels = resolver.place_parts(context);
        labels.extend(resolver.place_slots());
        let loose = resolver.place_pieces();
        let loose_faces = resolver.board.place_loose(loose);
        resolver.check_links(&pins, &loose_faces);

        let is_whole = self.diagnostics.is_empty()
            && !resolver.report.is_unreadable()
            && ports.is_some()
            && self.header.parts.iter().all(|line| context.parts.contains_key(&*line.label.value));
        let map = SourceMap { frame: sketch.frame.clone(), picture: sketch.span, pins, labels };
        Resolved {
            drawing: is_whole.then(|| Drawing { board: Arc::new(resolver.board), map }),
            diagnostics: resolver.report.finish(Some(sketch.span)),
        }
    }
}

/// The state of the second pass, which places a sketch's pieces on a board.
struct Resolver<'a> {
    /// What the picture shows.
    sketch: &'a Sketch,
    /// What the statements declare.
    header: &'a Header,
    /// The pieces and pins placed so far.
    board: Board,
    /// The cells whose terminals are unknown.
    in_doubt: Grid<bool>,
    /// The diagnostics of this pass.
    report: PassReport,
}
