//! The editing session's commands, as code actions on the picture.

use std::collections::BTreeMap;
use std::sync::Arc;

use ls_types::{CodeActionKind, Range, TextEdit};
use relayc_board::{Axis, Board, Cell, Face, Orientation, Rect, Side};
use relayc_core::WorkspaceRoot;
use relayc_core::address::{self, Endpoint, NamedEndpoint};
use relayc_core::session::{self, Block, Command, Fit, PaletteItem, Point, Wires};
use serde_json::{Value, json};

use super::nets::Target;
use crate::analysis::Analysis;

/// The most parts that are offered for one place.
const PARTS_OFFERED: usize = 12;

/// A command, with the title of its code action.
type Offer = (String, Command);

/// Lists the code actions for a cursor or a selection in the picture.
///
/// An editor that `resolves` asks for an action's edit when it is chosen. For any other, each is
/// worked out now, and those that are refused or would change nothing are left out.
pub(super) fn actions(analysis: &Analysis, asked: Range, resolves: bool) -> Vec<Value> {
    let action = |(title, command): Offer| {
        let mut action = json!({ "title": title, "kind": CodeActionKind::REFACTOR_REWRITE });
        match resolves {
            true => {
                action["data"] =
                    json!({ "textDocument": { "uri": analysis.buffer.uri }, "range": asked })
            }
            // It tries every line, which is too slow for each move of the cursor.
            false if matches!(command, Command::Squeeze) && is_large(analysis) => return None,
            false => action["edit"] = edit(analysis, &command).ok()?,
        }
        Some(action)
    };
    offers(analysis, asked).unwrap_or_default().into_iter().filter_map(action).collect()
}

/// Gives a code action its edit, or says why it cannot be carried out.
pub(super) fn resolve(analysis: Option<&Analysis>, mut action: Value) -> Result<Value, String> {
    let Ok(asked) = serde_json::from_value(action["data"]["range"].clone()) else {
        return Ok(action);
    };
    let offer = analysis.and_then(|analysis| {
        Some((analysis, offers(analysis, asked)?.into_iter().find(|it| action["title"] == it.0)?.1))
    });
    let (analysis, command) = offer.ok_or("the board has changed since this was offered")?;
    action["edit"] = edit(analysis, &command)?;
    Ok(action)
}

fn is_large(analysis: &Analysis) -> bool {
    analysis.unit().board().is_some_and(|board| board.size().area() > 400)
}

/// The workspace edit that carries out a command.
fn edit(analysis: &Analysis, command: &Command) -> Result<Value, String> {
    let edited = session::apply(&mut analysis.compiler(), &analysis.compiled, command);
    let text = edited.map_err(|why| why.to_string())?.text;
    if relayc_core::format(analysis.unit(), &analysis.sources).is_ok_and(|it| it.text == text) {
        return Err("that would change nothing".to_owned());
    }
    let edit = TextEdit::new(analysis.positions().whole(), text);
    Ok(json!({ "changes": BTreeMap::from([(&analysis.buffer.uri, [edit])]) }))
}

/// What can be done at a cursor, or between the two ends of a selection.
fn offers(analysis: &Analysis, asked: Range) -> Option<Vec<Offer>> {
    let board = analysis.unit().board().filter(|_| !analysis.unit().is_snapshot())?;
    let (start, end) = (analysis.offset(asked.start), analysis.offset(asked.end));
    let last = analysis.source().text.floor_char_boundary(end.saturating_sub(1)).max(start);
    let [first, last] = [start, last].map(|offset| Target::at(analysis, offset).map(|it| it.0));
    let ends = [first?, last?].map(|target| end_at(board, target));
    let cells = [first?, last?].map(|target| cell_of(board, target));
    let block = session::enclosing(board, Rect::around(cells.into_iter().flatten())?);
    let mut offers = Vec::new();
    if ends[0] == ends[1] {
        offers.extend(for_end(board, &ends[0]));
        offers.extend(
            for_cell(analysis, board, block)
                .into_iter()
                .filter(|_| !matches!(first, Some(Target::Pin(_)))),
        );
    } else {
        offers.extend(for_two_ends(board, address::matched(board, ends)));
    }
    if !matches!(first?, Target::Pin(_)) && block.cells().any(|cell| board.piece_at(cell).is_some())
    {
        offers.extend(for_block(analysis, block));
    }
    for axis in [Axis::Row, Axis::Column] {
        let line = axis.line(cells[0]?);
        offers.push((
            format!("Insert a {axis} before {axis} {line}"),
            Command::Insert(axis, line, Wires::Follow),
        ));
        offers.push((format!("Delete {axis} {line}"), Command::Delete(axis, line, Wires::Follow)));
    }
    offers.push(("Trim the board".to_owned(), Command::Trim));
    offers.push(("Route every wire again".to_owned(), Command::Reroute));
    offers.push(("Squeeze out every row and column that can go".to_owned(), Command::Squeeze));
    Some(offers)
}

/// The cell of a target, or the one that a pin is beside.
fn cell_of(board: &Board, target: Target) -> Option<Cell> {
    match target {
        Target::Pin(pin) => Some(board.pins()[pin].face?.cell),
        Target::Link(Face { cell, .. }) | Target::Cell(cell) => Some(cell),
    }
}

/// The end that a target stands for.
fn end_at(board: &Board, target: Target) -> NamedEndpoint {
    match target {
        Target::Pin(pin) => address::pin_end(board, pin),
        Target::Link(face) => address::end_near(board, face.cell, Some(face.side)),
        Target::Cell(cell) => address::end_near(board, cell, None),
    }
}

fn name(end: &NamedEndpoint) -> &str {
    end.typed.as_deref().unwrap_or_default()
}

/// The offers that join two ends, and the lanes or boxes that follow them.
fn for_two_ends(board: &Board, ends: [NamedEndpoint; 2]) -> Vec<Offer> {
    let title = format!("Connect {} to {}", name(&ends[0]), name(&ends[1]));
    let [from, to] = ends.clone().map(|end| address::series_from(board, end));
    let pairs = address::pair_up(from, to);
    let series = (pairs.len() > 1).then(|| {
        (format!("{title}, and the next {} likewise", pairs.len() - 1), Command::Connect(pairs))
    });
    let moved = match (&ends[0].endpoint, &ends[1].endpoint) {
        (&Endpoint::Pin(pin), &Endpoint::Cell(cell, _))
        | (&Endpoint::Cell(cell, _), &Endpoint::Pin(pin)) => {
            let faces = Side::ALL.map(|side| cell.face(side)).into_iter();
            let title = |face: Face| {
                format!("Move pin {} to the {} of {cell}", board.pins()[pin].port.name, face.side)
            };
            let outer = faces.filter(|&face| board.size().facing(face).is_none());
            outer.map(|face| (title(face), Command::MovePin(pin, face))).collect()
        }
        _ => Vec::new(),
    };
    [(title, Command::Connect(vec![ends]))].into_iter().chain(series).chain(moved).collect()
}

/// The offers that take wire away from an end.
fn for_end(board: &Board, end: &NamedEndpoint) -> Vec<Offer> {
    if matches!(end.endpoint, Endpoint::Cell(cell, _) if board.piece_at(cell).is_none()) {
        return Vec::new();
    }
    vec![
        (format!("Disconnect {}", name(end)), Command::Disconnect(vec![end.clone()])),
        (format!("Erase the net at {}", name(end)), Command::EraseNets(vec![end.clone()])),
    ]
}

/// The offers that put a piece on a cell, or swap the part there for another for its stage.
fn for_cell(analysis: &Analysis, board: &Arc<Board>, block: Rect) -> Vec<Offer> {
    let (placed, compiler) = (board.piece_at(block.at), &mut analysis.compiler());
    let workspace = WorkspaceRoot::find(compiler.files(), &analysis.unit().path.with_file_name(""));
    let mut items =
        session::palette(compiler, workspace.ok().flatten().as_ref(), &analysis.compiled);
    if let Some(part) = placed.and_then(|it| it.part()) {
        let stage = analysis.unit().parts[&part.label].recorded_stage();
        let is_other =
            |item: &PaletteItem| item.block.board().parts().any(|it| it.board != part.board);
        let others = items.into_iter().filter(|item| Some(&*item.about) == stage && is_other(item));
        let replace = |PaletteItem { name, block: piece, .. }| {
            (
                format!("Replace with {name}"),
                Command::Replace { cells: vec![block.at], piece, may_turn: true },
            )
        };
        return others.take(PARTS_OFFERED).map(replace).collect();
    }
    items.retain(|item| {
        item.is_smallest
            || item.about.is_empty()
            || item.block.board().parts().next().is_none()
            || analysis.compiled.setup.is_some()
    });
    let is_free = placed.is_none_or(|it| it.piece.is_wire() || it.piece.is_slot());
    let place = |item: PaletteItem| {
        let command = Command::Place {
            block: item.block,
            corners: vec![block.at.into()],
            fit: Fit::OverWires,
        };
        (format!("Place {} at {}", item.name, block.at), command)
    };
    items.into_iter().filter(|_| is_free).take(5 + PARTS_OFFERED).map(place).collect()
}

/// The offers that move, turn, repeat or erase a block.
fn for_block(analysis: &Analysis, block: Rect) -> Vec<Offer> {
    let what = analysis
        .unit()
        .board()
        .filter(|it| it.piece_at(block.at).is_some_and(|it| it.rect() == block));
    let what = what.map_or("the block".to_owned(), |it| {
        it.instance_name(block.at).unwrap_or(block.at.to_string())
    });
    let wires = if analysis.compiled.setup.is_some() { Wires::Stay } else { Wires::Follow };
    let (corner, moved) = (Point::from(block.at), |by, to| Command::Move { block, by, to, wires });
    let mut offers = Vec::from(Side::ALL.map(|side| {
        (format!("Move {what} {side}"), moved(Orientation::default(), corner.toward(side, 1)))
    }));
    offers.push((format!("Turn {what} clockwise"), moved(Orientation::new(false, 1), corner)));
    offers.push((format!("Mirror {what}"), moved(Orientation::new(true, 0), corner)));
    for (side, copy) in [Side::East, Side::South]
        .into_iter()
        .filter_map(|it| Some((it, Block::copy(analysis.unit(), block)?)))
    {
        let corners = copy.repeated(corner, 2, side, 0).split_off(1);
        offers.push((
            format!("Repeat {what} to the {side}"),
            Command::Place { block: copy, corners, fit: Fit::OverWires },
        ));
    }
    offers.push((format!("Erase {what}"), Command::Erase(vec![block])));
    offers
}
