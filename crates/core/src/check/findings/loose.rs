//! Loose ends: the pins of parts that meet nothing, and the undriven ends that feed a wrong output.

use std::collections::HashSet;

use relayc_board::{Board, Direction, Face, Piece, Placed, RelayKind, Role, Side};
use relayc_diagnostic::words::listed;
use relayc_diagnostic::{Diagnostic, MAX_SHOWN, Span};
use relayc_sim::{NetId, NetMap, Netlist};
use relayc_syntax::Drawing;

use crate::{Unit, codes};

/// The most loose ends that are marked for one wrong output.
const MARKED: usize = 6;

/// A warning for each of a board's boxes that has a pin with no link.
pub(crate) fn loose_pins(unit: &Unit) -> Vec<Diagnostic> {
    let Some(drawing @ Drawing { board, .. }) = &unit.drawing else { return Vec::new() };
    let warnings = in_reading_order(board).into_iter().filter_map(|placed| {
        let pins = placed.part()?.board.pins();
        let open = placed.terminals().filter(|&(face, _)| !board.is_linked(face));
        let open = open.filter_map(|(face, terminal)| match terminal.role {
            Role::Pin(pin) => Some((face, &pins[pin as usize].port)),
            _ => None,
        });
        let open = Some(Vec::from_iter(open)).filter(|it| !it.is_empty())?;
        let (names, instance) =
            (listed(open.iter().map(|it| &*it.1.name)), board.instance_name(placed.at)?);
        let message = match open.len() {
            1 => format!("pin {names} of `{instance}` is connected to nothing"),
            _ => format!("pins {names} of `{instance}` are connected to nothing"),
        };
        let warning = open.iter().fold(
            Diagnostic::new(codes::LOOSE_PIN, message),
            |warning, &(face, port)| {
                warning.label(
                    drawing.map.cell(face.cell),
                    format!("{} `{}`, on the {}", port.direction, port.name, face.side),
                )
            },
        );
        let help = "connect it. If it is not needed, a wire of one cell says so";
        Some(warning.scene(drawing.map.picture()).help(help))
    });
    warnings.take(MAX_SHOWN + 1).collect()
}

/// Marks the ends on a unit's own board that some nets depend on, and that nothing drives. If there
/// are none, it marks the boxes that drive those nets.
pub(super) fn mark(
    found: Diagnostic,
    unit: &Unit,
    netlist: &Netlist,
    nets: &[NetId],
) -> Diagnostic {
    let Some(drawing @ Drawing { board, .. }) = &unit.drawing else { return found };
    let (undriven, map) = (undriven_sources(netlist, nets), NetMap::despite_mismatches(board));
    let is_undriven = |face| {
        map.strands_at(face).any(|lane| lane.net().is_some_and(|net| undriven.contains(&net)))
    };
    let ends = in_reading_order(board).into_iter().flat_map(|placed| {
        let faces = placed.terminals().filter(|&(face, it)| is_loose(board, placed, face, it.role));
        faces.map(|it| it.0).filter(|&face| is_undriven(face)).map(move |face| match placed.piece {
            Piece::Wire { .. } => {
                (drawing.map.piece(board, face.cell), "this wire stops here".to_owned())
            }
            _ => (
                drawing.map.cell(face.cell),
                format!("nothing drives `{}`", board.terminal_address(face)),
            ),
        })
    });
    let mut marks: Vec<_> = ends.take(MARKED).collect();
    if marks.is_empty() {
        marks.extend(driving_boxes(drawing, netlist, nets).take(MARKED));
    }
    marks
        .into_iter()
        .fold(found, |found, (span, label)| found.label(span, label).scene(drawing.map.picture()))
}

/// The label of each box that drives one of some output lanes, with the words to mark it.
fn driving_boxes(
    drawing: &Drawing,
    netlist: &Netlist,
    lanes: &[NetId],
) -> impl Iterator<Item = (Span, String)> {
    let Drawing { board, map } = drawing;
    let named = netlist
        .outputs()
        .flat_map(|pin| pin.nets.iter().enumerate().map(move |(lane, net)| (pin, lane, net)));
    named.filter(|it| lanes.contains(it.2)).filter_map(|(pin, lane, &net)| {
        let mut drivers = netlist.relays().iter().filter(|relay| relay.output == net);
        let (cell, name) = drivers.find_map(|it| Some((it.cell, board.instance_name(it.cell)?)))?;
        Some((
            map.piece(board, cell),
            format!("`{}` comes from `{name}`", pin.port.lane_name(lane)),
        ))
    })
}

/// Whether a terminal is one at which a signal could have come in, and none does.
fn is_loose(board: &Board, placed: &Placed, face: Face, role: Role) -> bool {
    let links =
        |faces: &mut dyn Iterator<Item = Face>| faces.filter(|&it| board.is_linked(it)).count();
    match (&placed.piece, role) {
        (Piece::Wire { .. }, _) => {
            links(&mut Side::ALL.into_iter().map(|it| face.cell.face(it))) < 2
        }
        _ if board.is_linked(face) => false,
        // A `!` with no coil is a diode.
        (Piece::Relay { kind: RelayKind::DefaultOn, .. }, Role::Coil) => false,
        (Piece::Part(part), Role::Pin(pin)) => {
            part.board.pins()[pin as usize].port.direction == Direction::Input
        }
        (Piece::Split { .. }, Role::Lane(_)) => {
            placed.terminals().any(|(bus, it)| it.role == Role::Bus && board.is_linked(bus))
        }
        _ => true,
    }
}

/// The nets with no driver in the fan-in of some nets.
fn undriven_sources(netlist: &Netlist, nets: &[NetId]) -> HashSet<NetId> {
    let mut fanin = vec![Vec::new(); netlist.net_count()];
    netlist.relays().iter().for_each(|it| fanin[it.output.index()].extend([it.coil, it.input]));
    let (mut cone, mut pending) = (HashSet::new(), nets.to_vec());
    while let Some(net) = pending.pop() {
        cone.insert(net);
        pending.append(&mut fanin[net.index()]);
    }
    netlist.drivers().for_each(|(_, net)| _ = cone.remove(&net));
    cone
}

fn in_reading_order(board: &Board) -> Vec<&Placed> {
    let mut pieces = Vec::from_iter(board.pieces());
    pieces.sort_by_key(|placed| placed.at);
    pieces
}
