//! Draws the links, and the pieces over them.

use relayc_board::{Board, Contact, End, Grid, Owner, Part, Piece, Placed, Role, Side, Width};

use super::LabelTooLong;
use super::page::Page;
use crate::picture::Position;
use crate::statement::is_label;

/// How a cell's side is connected.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joined {
    /// Not at all.
    No,
    /// To a neighbour of the same width, so that it could be part of a straight run.
    Plainly,
    /// To a pin, or to a neighbour of the other width.
    Otherwise,
}

/// Draws all of a board but the names of its pins.
pub(super) fn draw(page: &mut Page, board: &Board) -> Result<(), LabelTooLong> {
    let mut joined = Grid::from_fn(board.size(), |_| [Joined::No; 4]);
    for contact @ Contact(near, far) in board.contacts() {
        let is_plain = far.owner != Owner::Board && !contact.is_mismatch();
        for face in [near.face, far.face] {
            joined[face.cell][face.side as usize] =
                if is_plain { Joined::Plainly } else { Joined::Otherwise };
        }
        let (side, at) = (near.face.side, Page::position(near.face.cell));
        let start = at.moved(side, if side == Side::West { 3 } else { 1 });
        let length = if side.is_across() { 3 } else { 1 };
        page.write(start, &stroke(side, link_width(board, contact)).repeat(length));
    }
    for cell in board.size().cells().filter(|&cell| board.piece_at(cell).is_none()) {
        page.write(Page::position(cell), ".");
    }
    for placed in board.pieces() {
        let at = Page::position(placed.at);
        match &placed.piece {
            Piece::Wire { width, .. } => page.write(at, wire(*width, joined[placed.at])),
            Piece::Crossing { .. } => page.write(at, "x"),
            Piece::One => page.write(at, "1"),
            Piece::Relay { kind, orientation } => match (kind.mark(), orientation.side(Side::East))
            {
                (mark, Side::North) => page.write(at, &format!("{mark}^")),
                (mark, Side::East) => page.write(at, &format!("{mark}>")),
                (mark, Side::South) => page.write(at, &format!("{mark}v")),
                (mark, Side::West) => page.write(at.moved(Side::West, 1), &format!("<{mark}")),
            },
            Piece::Split { .. } => split(page, placed),
            Piece::Slot(slot) if slot.size.area() == 1 => page.write(at, "?"),
            Piece::Slot(_) => {
                let (first, last) = outline(page, placed);
                page.write(centre(first, last), "?");
            }
            Piece::Part(inner) => part(page, placed, inner)?,
        }
    }
    Ok(())
}

/// The character for a link of this width that runs toward a side.
pub(crate) fn stroke(towards: Side, width: Width) -> &'static str {
    match (towards.is_across(), width) {
        (true, Width::Single) => "-",
        (true, Width::Bus) => "=",
        (false, Width::Single) => "|",
        (false, Width::Bus) => "H",
    }
}

/// The width to draw a link with. A mismatched link is drawn for the end that the reader can only
/// tell by that link: a split with no other lane linked, a slot, or a crossing, which looks to its
/// west or north first. Failing those, a lead has its pin's width, and any other link is a bus.
pub(super) fn link_width(board: &Board, contact: Contact) -> Width {
    let is_linked = |face| board.end_facing(face).is_some();
    let need = |end: &End| match (end.owner, end.terminal.role, end.face.side) {
        (Owner::Piece(id), Role::Bus | Role::Lane(0), _)
            if !board[id].terminals().any(|(at, _)| at.cell != end.face.cell && is_linked(at)) =>
        {
            5
        }
        (_, Role::Socket(_), _) | (_, Role::Across | Role::Down, Side::West | Side::North) => 4,
        (_, Role::Across | Role::Down, side) if !is_linked(end.face.cell.face(side.opposite())) => {
            3
        }
        (Owner::Board, ..) => 2,
        _ => u8::from(end.terminal.width == Width::Bus),
    };
    match contact.is_mismatch() {
        true => std::cmp::max_by_key(contact.0, contact.1, need).terminal.width,
        false => contact.0.terminal.width,
    }
}

/// The character for a wire's cell: a plain stroke in a straight run, and otherwise a joint.
fn wire(width: Width, joined: [Joined; 4]) -> &'static str {
    use Joined::{No, Plainly};
    match (joined, width) {
        ([Plainly, No, Plainly, No], _) => stroke(Side::South, width),
        ([No, Plainly, No, Plainly], _) => stroke(Side::East, width),
        (_, Width::Single) => "+",
        (_, Width::Bus) => "#",
    }
}

/// Draws an empty box, and returns its first and last cells.
fn outline(page: &mut Page, placed: &Placed) -> (Position, Position) {
    let (first, last) = (Page::position(placed.at), Page::position(placed.rect().last()));
    let line = format!("[{}]", " ".repeat((last.column - first.column + 1) as usize));
    for row in first.row..=last.row {
        page.write(Position { row, column: first.column - 1 }, &line);
    }
    (first, last)
}

/// The position halfway between two others.
fn centre(first: Position, last: Position) -> Position {
    Position { row: first.row.midpoint(last.row), column: first.column.midpoint(last.column) }
}

/// Draws a split as a box with its lane numbers.
fn split(page: &mut Page, placed: &Placed) {
    outline(page, placed);
    for (face, terminal) in placed.terminals() {
        if let Role::Lane(lane) = terminal.role {
            page.write(Page::position(face.cell), &lane.to_string());
        }
    }
}

/// Draws a part as a box with its label, and with the names of those pins that there is room for.
fn part(page: &mut Page, placed: &Placed, part: &Part) -> Result<(), LabelTooLong> {
    let (first, last) = outline(page, placed);
    let mut write_around = |centre: Position, word: &str, others: &[Position]| {
        let length = word.len() as i32;
        let column = (centre.column - (length - 1) / 2).min(last.column + 1 - length);
        let start = Position { column: column.max(first.column), ..centre };
        let is_free = |step| matches!(page.char_at(start.moved(Side::East, step)), ' ' | '[' | ']');
        let is_beside = |other: &Position| {
            other.row == start.row && (-1..=length).contains(&(other.column - start.column))
        };
        let fits = length <= last.column - first.column + 1
            && (-1..=length).all(is_free)
            && !others.iter().any(is_beside);
        if fits {
            page.write(start, word);
        }
        fits
    };
    if !write_around(centre(first, last), &part.label, &[]) {
        return Err(LabelTooLong(part.label.clone()));
    }
    for (face, terminal) in placed.terminals() {
        if let Role::Pin(pin) = terminal.role {
            let name = &part.board.pins()[pin as usize].port.name;
            if !is_label(name) {
                // A name beside another pin's cell would be taken for that pin's.
                let others = placed.terminals().filter(|it| it.0 != face);
                write_around(
                    Page::position(face.cell),
                    name,
                    &Vec::from_iter(others.map(|it| Page::position(it.0.cell))),
                );
            }
        }
    }
    Ok(())
}
