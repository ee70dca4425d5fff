//! The wire between the two drivers of a short, and the junctions on it.

use std::collections::{HashMap, VecDeque};

use relayc_board::{Board, Cell, Face, Piece, Role, Side};
use relayc_diagnostic::Diagnostic;
use relayc_sim::{Driver, NetId, NetMap, Netlist, Strand};
use relayc_syntax::Drawing;

use crate::Unit;
use crate::address::NetNames;

/// The most junctions that are labelled. Those of four wires come first.
const MARKED: usize = 6;

/// Marks the shortest way between two drivers of a net, as far as it runs on the unit's own board.
pub(super) fn mark(
    found: Diagnostic,
    unit: &Unit,
    netlist: &Netlist,
    net: NetId,
    drivers: [Driver; 2],
) -> Diagnostic {
    let Some(Drawing { board, map: text }) = &unit.drawing else { return found };
    let map = NetMap::despite_mismatches(board);
    let found = match NetNames::of(unit, &map).name(&[Strand::Net(net)]) {
        Some(name) => found.fact(format!("the net is `{name}`")),
        None => found,
    };
    let is_on_net = |face: &Face| map.strands_at(*face).any(|lane| lane == Strand::Net(net));
    let [from, to] = drivers
        .map(|it| Vec::from_iter(faces_of(board, netlist, it).into_iter().filter(is_on_net)));
    let way = shortest_way(board, &from, &to, is_on_net);
    let mut cells: Vec<Cell> = way.iter().map(|face| face.cell).collect();
    cells.dedup();
    cells.retain(|&cell| board.piece_at(cell).is_some_and(|it| it.piece.is_wire()));
    let mut junctions: Vec<(Cell, usize)> =
        cells.iter().filter_map(|&cell| Some((cell, branches(board, cell)?))).collect();
    junctions.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let found = junctions.iter().take(MARKED).fold(found, |found, &(cell, count)| {
        let label =
            if count == 4 { "joins four wires. An `x` would cross them" } else { "a junction" };
        found.label(text.piece(board, cell), label)
    });
    let links = way.iter().filter(|&&face| board.is_linked(face)).map(|&face| text.link(face));
    let mut spans: Vec<_> =
        links.chain(cells.iter().map(|&cell| text.piece(board, cell))).collect();
    spans.sort();
    let runs = spans.chunk_by(|a, b| b.range().start <= a.range().end);
    runs.map(|run| run[0].to(run[run.len() - 1])).fold(found, |found, span| found.label(span, ""))
}

/// The faces by which a driver may reach the board's wires: those of its piece, or the one that
/// its pin meets.
fn faces_of(board: &Board, netlist: &Netlist, driver: Driver) -> Vec<Face> {
    match (driver, netlist.name_driver(driver).1.and_then(|cell| board.piece_at(cell))) {
        (Driver::Input { port, .. }, _) => board.pins()[port].face.into_iter().collect(),
        (_, placed) => {
            let terminals = placed.into_iter().flat_map(|it| it.terminals());
            terminals
                .filter(|it| !matches!(it.1.role, Role::Coil | Role::In))
                .map(|it| it.0)
                .collect()
        }
    }
}

/// Searches breadth first along a net, and returns the faces that the way passes.
fn shortest_way(
    board: &Board,
    from: &[Face],
    to: &[Face],
    is_on_net: impl Fn(&Face) -> bool,
) -> Vec<Face> {
    // Two drivers in one part are joined there.
    if from.len() > 1 && from == to {
        return Vec::new();
    }
    let mut before: HashMap<Face, Option<Face>> = from.iter().map(|&face| (face, None)).collect();
    let mut pending: VecDeque<Face> = from.iter().copied().collect();
    while let Some(face) = pending.pop_front() {
        if to.contains(&face) {
            return std::iter::successors(Some(face), |face| before[face]).collect();
        }
        let placed =
            board.piece_at(face.cell).filter(|it| !matches!(it.piece, Piece::Relay { .. }));
        let is_crossing = placed.is_some_and(|it| matches!(it.piece, Piece::Crossing { .. }));
        let within = placed.into_iter().flat_map(|it| it.terminals()).map(|it| it.0);
        let within = within.filter(|other| !is_crossing || other.side == face.side.opposite());
        for next in within.chain(board.size().facing(face)).filter(&is_on_net) {
            before.entry(next).or_insert_with(|| {
                pending.push_back(next);
                Some(face)
            });
        }
    }
    Vec::new()
}

/// How many wires meet in a cell, if that is more than two.
fn branches(board: &Board, cell: Cell) -> Option<usize> {
    let is_wire = matches!(board.piece_at(cell)?.piece, Piece::Wire { .. });
    let count = Side::ALL.iter().filter(|&&side| board.is_linked(cell.face(side))).count();
    (is_wire && count > 2).then_some(count)
}
