//! Pulls marks that are one column off back onto the grid, by changing the text between them.

use relayc_board::Side;
use relayc_diagnostic::Span;

use super::canvas::{Canvas, Glyph, Position};
use super::lattice::{self, cell_column};
use super::{PictureLines, lex};
use crate::report::PassReport;

/// Moves each mark that is one column off onto the grid, and returns the new text. Returns `None`
/// if a mark is halfway, or moving one would mean choosing what to stretch.
pub(crate) fn snap(lines: &PictureLines<'_>, opening: Span, text: &str) -> Option<String> {
    let canvas = lex::lex(lines, opening, &mut PassReport::default())?.canvas;
    let lattice = lattice::vote(&canvas);
    let (mut snapped, mut copied) = (String::new(), 0);
    for row in 0..canvas.height() {
        // How far the line has been pulled left so far, and where its last mark ends.
        let (mut pulled, mut after) = (0, 0);
        for (position, glyph) in canvas.row(row) {
            let Some(column) = cell_column(position, glyph) else { continue };
            let offset = Some(lattice.offset(column)).filter(|&offset| offset != 2)?;
            let mark = canvas.span_at(position).range();
            let start = canvas.rows[row as usize].start;
            if offset != pulled {
                let between = start + after..mark.start;
                let is_first = after == 0;
                let resized = resize(
                    &text[between.clone()],
                    pulled - offset,
                    is_first,
                    is_inside(&canvas, position),
                )?;
                snapped.extend([&text[copied..between.start], &resized]);
                (copied, pulled) = (between.end, offset);
            }
            after = mark.end - start;
        }
    }
    Some(snapped + &text[copied..])
}

/// Whether the character before a position belongs to a box that is still open.
fn is_inside(canvas: &Canvas, position: Position) -> bool {
    matches!(canvas.get(position.moved(Side::West, 1)), Glyph::BoxInside | Glyph::BoxOpen)
}

/// Makes the text before a mark longer or shorter by some columns. Returns `None` if it is not
/// plain what to add or drop.
fn resize(between: &str, by: i32, is_first: bool, is_inside_box: bool) -> Option<String> {
    let is_even = between.bytes().all(|byte| Some(byte) == between.bytes().next());
    // Before the first mark there may be a pin, and in a box there are words.
    let filler = match between.chars().next_back() {
        Some(last @ ('-' | '='))
            if is_even || is_first && between.ends_with(&last.to_string().repeat(2)) =>
        {
            last
        }
        _ if is_even || is_first || is_inside_box => ' ',
        _ => return None,
    };
    let mut resized = between.to_owned();
    for _ in 0..by.abs() {
        // Next to a pin's lead a blank would break it, so it goes at the start of the line.
        let at = resized.rfind(filler).or((by > 0 && (is_first || is_inside_box)).then_some(0))?;
        if by > 0 { resized.insert(at, filler) } else { _ = resized.remove(at) }
    }
    Some(resized)
}
