//! Fills the labelled boxes with their parts.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use relayc_board::{Cell, Part, Piece, Size};
use relayc_diagnostic::words::{counted, listed};
use relayc_diagnostic::{Diagnostic, Span};

use super::{Context, Resolver};
use crate::picture::{BoxKind, DrawnBox, Mark};
use crate::{PartLine, codes};

impl Resolver<'_> {
    /// Places the parts. Returns where each part's label is, by its north-west cell.
    pub(super) fn place_parts(&mut self, context: &Context<'_>) -> HashMap<Cell, Span> {
        let declared = self.header.parts.iter().map(|line| {
            let part = context.parts.get(&*line.label.value).map(|board| {
                let (label, board) = (line.label.value.clone(), Arc::clone(board));
                Piece::Part(Arc::new(Part { label, board, orientation: line.orientation }))
            });
            (&*line.label.value, (line, part))
        });
        let declared: HashMap<&str, (&PartLine, Option<Piece>)> = declared.collect();

        let (mut labels, mut used) = (HashMap::new(), HashSet::new());
        for drawn in &self.sketch.boxes {
            let BoxKind::Part(label) = &drawn.kind else { continue };
            let is_first_use = used.insert(&**label);
            match declared.get(&**label) {
                Some((_, Some(part))) if part.size() == drawn.rect.size => {
                    self.place(drawn.rect.at, part.clone());
                    labels.insert(drawn.rect.at, drawn.span);
                    continue;
                }
                Some((line, Some(part))) => self.report.add(wrong_size(drawn, line, part.size())),
                None if is_first_use && !self.header.labels_in_doubt && !self.report.is_full() => {
                    self.report.add(self.unknown_label(label, drawn.span));
                }
                _ => {}
            }
            self.mark_in_doubt(drawn.rect);
        }

        // A box in doubt may be the one that uses a label.
        let mut cells = self.board.size().cells();
        if !cells.any(|cell| self.sketch.marks[cell] == Mark::InDoubt || self.in_doubt[cell]) {
            for line in self.header.parts.iter().filter(|line| !used.contains(&*line.label.value)) {
                let message = format!("part `{}` is never placed", line.label.value);
                let warning = Diagnostic::new(codes::UNUSED_PART, message);
                self.report
                    .add_recoverable(warning.label(line.label.span, "no box has this label"));
            }
        }
        labels
    }

    /// The error for a box whose label no `part` line declares.
    fn unknown_label(&self, label: &str, span: Span) -> Diagnostic {
        let known = || self.header.parts.iter().map(|line| &*line.label.value);
        let message = format!("no `part` line says what `{label}` is");
        let error = Diagnostic::new(codes::UNKNOWN_LABEL, message).label(span, "unknown label");
        match self.header.parts.len() {
            0 => error,
            _ => error.fact(format!("declared: {}", listed(known()))).suggest(label, known()),
        }
        .help(format!("declare it above the picture: `part {label} = \"./file.rg\"`"))
    }
}

/// The error for a box that is not the size of its part.
fn wrong_size(drawn: &DrawnBox, line: &PartLine, part: Size) -> Diagnostic {
    let (label, size) = (&line.label.value, drawn.rect.size);
    let help = if part.transposed() == size {
        match line.orientation.quarters() % 2 {
            1 => "it would fit with no `rotate`, or with `rotate 180`".to_owned(),
            _ => "`rotate 90` or `rotate 270` would fit".to_owned(),
        }
    } else {
        let (inside, lines) = (4 * part.width - 3, 2 * part.height - 1);
        let (inside, lines) = (counted(inside, "column"), counted(lines, "line"));
        format!("its box is {lines} high, with {inside} between the brackets")
    };
    Diagnostic::new(codes::BOX_SIZE, format!("the box is {size} and part `{label}` is {part}"))
        .label(drawn.span, format!("this box is {size}"))
        .label(line.source.span, format!("this is {part} as placed"))
        .help(help)
}
