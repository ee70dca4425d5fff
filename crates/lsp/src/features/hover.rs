//! Hover text for a cell, a link, a pin, a part or the stage.

use std::collections::HashSet;

use ls_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};
use relayc_board::{Board, Cell, Direction, Piece, RelayKind, Role, Side};
use relayc_diagnostic::Span;
use relayc_sim::{NetMap, Strand};

use super::nets::Target;
use super::verdict;
use crate::analysis::Analysis;

/// The most drivers of a net to name, and the most readers.
const MAX_NAMED: usize = 6;

/// Describes what is at a position.
pub(super) fn hover(analysis: &Analysis, at: Position) -> Option<Hover> {
    let offset = analysis.offset(at);
    let (lines, span) = statement(analysis, offset).or_else(|| picture(analysis, offset))?;
    let contents = MarkupContent { kind: MarkupKind::PlainText, value: lines.join("\n") };
    Some(Hover { contents: HoverContents::Markup(contents), range: Some(analysis.range(span)) })
}

/// Describes the statement at a byte offset.
fn statement(analysis: &Analysis, offset: usize) -> Option<(Vec<String>, Span)> {
    let unit = analysis.unit();
    let is_here = |span| analysis.is_on_line_of(offset, span);
    if let Some((line, stage)) =
        unit.header.stage.as_ref().filter(|it| is_here(it.span)).zip(unit.stage.as_ref())
    {
        let lines =
            verdict::summary(analysis).into_iter().chain([stage.task().to_owned(), String::new()]);
        return Some((lines.chain(stage.behaviour()).collect(), line.span));
    }
    let line = unit.header.parts.iter().find(|line| is_here(line.label.span))?;
    let part = unit.declared_parts().into_iter().find(|part| part.label == line.label.value)?;
    Some((part_lines(&part), line.label.span.to(line.source.span)))
}

/// Describes the place in the picture at a byte offset.
fn picture(analysis: &Analysis, offset: usize) -> Option<(Vec<String>, Span)> {
    let ((target, span), board) = (Target::at(analysis, offset)?, analysis.unit().board()?);
    let net = |target: Target| {
        analysis.map().map_or("unknown, until the errors are mended".to_owned(), |map| {
            describe(map, &target.strands(map))
        })
    };
    let lines = match target {
        Target::Pin(pin) => {
            let port = &board.pins()[pin].port;
            vec![format!("{} `{port}`", port.direction), net(target)]
        }
        Target::Link(face) => vec![format!("the link {} of {}", face.side, face.cell), net(target)],
        Target::Cell(cell) => cell_lines(board, cell, net),
    };
    Some((lines, span))
}

fn cell_lines(board: &Board, cell: Cell, net: impl Fn(Target) -> String) -> Vec<String> {
    let Some(piece) = board.piece_at(cell).map(|placed| &placed.piece) else {
        return vec![format!("{cell}: empty")];
    };
    let title = format!("{cell}: {}", piece.name());
    let terminal =
        |name: &str, side: Side| format!("{name} ({side}): {}", net(Target::Link(cell.face(side))));
    match piece {
        Piece::Slot(_) => vec![title],
        Piece::Relay { kind, orientation } => vec![
            format!(
                "{title}, closed while its coil is {}",
                if *kind == RelayKind::DefaultOn { "not 1" } else { "1" }
            ),
            terminal("coil", orientation.side(Side::North)),
            terminal("in", orientation.side(Side::West)),
            terminal("out", orientation.side(Side::East)),
        ],
        Piece::Crossing { .. } => {
            vec![title, terminal("across", Side::East), terminal("down", Side::South)]
        }
        Piece::Part(part) => part_lines(part),
        Piece::Wire { .. } | Piece::One | Piece::Split { .. } => {
            vec![title, net(Target::Cell(cell))]
        }
    }
}

fn part_lines(part: &relayc_board::Part) -> Vec<String> {
    let title = format!(
        "part `{}`, {} as it is placed",
        part.label,
        part.orientation.size(part.board.size())
    );
    [title].into_iter().chain(part.pin_places()).collect()
}

/// What drives some lanes on this board, and what reads them.
fn describe(map: &NetMap, lanes: &[Strand]) -> String {
    let (board, lanes): (_, HashSet<Strand>) = (map.board(), lanes.iter().copied().collect());
    let (mut drivers, mut readers) = (Vec::new(), Vec::new());
    for (index, pin) in board.pins().iter().enumerate() {
        let shared: Vec<usize> = (0..)
            .zip(map.pin_strands(index))
            .filter(|(_, it)| lanes.contains(it))
            .map(|(lane, _)| lane)
            .collect();
        let name = match shared[..] {
            [] => continue,
            [lane] if pin.port.width.lanes() > 1 => {
                format!("lane {lane} of {} `{}`", pin.port.direction, pin.port.name)
            }
            _ => format!("{} `{}`", pin.port.direction, pin.port.name),
        };
        (if pin.port.direction == Direction::Input { &mut drivers } else { &mut readers })
            .push(name);
    }
    let ends =
        board.pieces().iter().flat_map(|placed| placed.terminals().map(move |it| (placed, it)));
    for (placed, (face, terminal)) in
        ends.filter(|(_, (face, _))| map.strands_at(*face).any(|it| lanes.contains(&it)))
    {
        let drives = match (&placed.piece, terminal.role) {
            (Piece::Part(part), Role::Pin(pin)) => {
                part.board.pins()[pin as usize].port.direction == Direction::Output
            }
            (_, Role::One | Role::Out) => true,
            (_, Role::Coil | Role::In) => false,
            _ => continue,
        };
        let name = board.end_at(face).map(|end| format!("{} at {}", board.name(end), face.cell));
        (if drives { &mut drivers } else { &mut readers }).extend(name);
    }
    let list = |mut names: Vec<String>| {
        names.dedup();
        let more = names.len().saturating_sub(MAX_NAMED);
        names.truncate(MAX_NAMED);
        names.extend((more > 0).then(|| format!("{more} more")));
        if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
    };
    format!("driven by {}; read by {}", list(drivers), list(readers))
}
