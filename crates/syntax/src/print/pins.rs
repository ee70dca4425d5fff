//! Draws the names of the pins. Above and below, those with no room stand in a staircase.

use relayc_board::{Board, Contact, Face, Side, Width};

use super::grid::{link_width, stroke};
use super::page::Page;
use crate::picture::{COLUMNS_APART, LINES_APART, Position};

/// A pin's name that is waiting to be drawn.
struct Name {
    /// The name in its brackets.
    text: String,
    /// The position of the border cell that it belongs to.
    cell: Position,
    /// The width of its lead, if it is linked.
    lead: Option<Width>,
}

/// Draws the name of every placed pin, beside its face.
pub(super) fn draw(page: &mut Page, board: &Board) {
    let lead =
        |face: Face| Some(link_width(board, Contact(board.end_at(face)?, board.end_facing(face)?)));
    for side in Side::ALL {
        let names = board.pins().iter().filter_map(|pin| {
            let face = pin.face.filter(|face| face.side == side)?;
            let text = format!("({})", pin.port.name);
            Some(Name { text, cell: Page::position(face.cell), lead: lead(face) })
        });
        let mut names: Vec<Name> = names.collect();
        names.sort_by_key(|name| name.cell);
        if side.is_across() {
            for Name { text, cell, .. } in names {
                let further = if side == Side::West { text.len() as i32 - 1 } else { 0 };
                page.write(cell.moved(side, COLUMNS_APART + further), &text);
            }
        } else {
            staircase(page, names, side);
        }
    }
}

/// Draws the names above or below the grid. Fills one line after another with the names that fit
/// between the leads still passing through. The last name with a lead always fits on a line of its
/// own, so this ends.
fn staircase(page: &mut Page, mut waiting: Vec<Name>, side: Side) {
    let mut distance = LINES_APART;
    while !waiting.is_empty() {
        let mut free_from = -page.margin();
        let mut later = Vec::new();
        let mut names = waiting.into_iter();
        while let Some(name) = names.next() {
            let next_lead = names.as_slice().iter().find(|next| next.lead.is_some());
            // The next name needs the column before its lead for its bracket.
            let free_to = next_lead.map_or(i32::MAX / 2, |next| next.cell.column - 2);
            let at = name.cell.moved(side, distance);
            if let Some(column) = name.start_within(free_from, free_to) {
                page.write(Position { column, ..at }, &name.text);
                free_from = column + name.text.len() as i32;
                continue;
            }
            if let Some(width) = name.lead {
                page.write(at, stroke(side, width));
                free_from = at.column + 1;
            }
            later.push(name);
        }
        waiting = later;
        distance += 1;
    }
}

impl Name {
    /// The column at which the name starts, between `first` and `last`. It is as near the centre as
    /// there is room for. With no lead, only the centre says where the pin is.
    fn start_within(&self, first: i32, last: i32) -> Option<i32> {
        let (column, length) = (self.cell.column, self.text.len() as i32);
        let centred = column - (length - 1) / 2;
        let (least, most) = match self.lead {
            Some(_) => (column + 2 - length, column - 1),
            None => (centred, centred),
        };
        let (least, most) = (least.max(first), most.min(last + 1 - length));
        (least <= most).then(|| centred.clamp(least, most))
    }
}
