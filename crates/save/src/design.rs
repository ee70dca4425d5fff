//! From one of the game's designs to a board.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use relayc_board::{
    Board, Cell, Direction, Fingerprints, Labels, MAX_SIDE, Orientation, Part, Piece, Pin, Port,
    RelayKind, Side, Size, Width,
};
use relayc_diagnostic::words::quoted;
use relayc_stage::Stage;

use crate::{Component, Damage, Design, json};

/// Whether an id is that of one of the game's own pieces.
pub(crate) fn is_built_in(id: &str) -> bool {
    built_in(id, Orientation::default()).is_some()
}

/// The game's own piece with this id, if there is one.
fn built_in(id: &str, orientation: Orientation) -> Option<Piece> {
    match id {
        json::RELAY_ON => Some(Piece::Relay { kind: RelayKind::DefaultOn, orientation }),
        json::RELAY_OFF => Some(Piece::Relay { kind: RelayKind::DefaultOff, orientation }),
        json::ONE => Some(Piece::One),
        json::SPLIT => Some(Piece::Split { orientation }),
        _ => None,
    }
}

/// A design, with what a picture could not hold of it.
pub(crate) struct ImportedDesign {
    /// The board, and the components of its parts.
    pub(crate) design: Design,
    /// The loss to report, if some parts gave way to others with the same layout.
    pub(crate) swapped: Option<Damage>,
    /// The cell of each part that is missing, and the reason.
    pub(crate) left_out: Vec<(Cell, &'static str)>,
}

/// Why a part may have no box.
const NO_LABEL: &str =
    "a picture has labels for only 26 kinds and orientations of part one cell wide";

/// Converts a design. `indexes` says where each id is among the `components`, unless it was
/// left out of them.
pub(crate) fn read(
    given: &json::Design,
    stage: Option<&Stage>,
    path: &str,
    indexes: &HashMap<&str, Option<usize>>,
    components: &[Component],
) -> Result<ImportedDesign, Damage> {
    let exact = place(given, stage, path, indexes, components)?;
    if exact.left_out.iter().all(|&(_, why)| why != NO_LABEL) {
        return Ok(exact);
    }
    // Components with one layout can share their labels, and the circuit stays the same.
    let (mut fingerprints, mut firsts) = (Fingerprints::default(), HashMap::new());
    let mut first_alike = |index: usize| {
        *firsts.entry(fingerprints.of(&components[index].design.board)).or_insert(index)
    };
    let placed = given.placements.iter().filter_map(|it| indexes.get_key_value(&*it.component_id));
    let shared: HashMap<_, _> =
        placed.map(|(&id, index)| (id, index.map(&mut first_alike))).collect();
    if shared.iter().all(|(id, index)| indexes[id] == *index) {
        return Ok(exact);
    }
    let problem = format!("parts with the same layout are placed as one part, as {NO_LABEL}");
    let swapped = Some(Damage::new(path, problem));
    Ok(ImportedDesign { swapped, ..place(given, stage, path, &shared, components)? })
}

/// Builds the board from those of its pieces that can be drawn.
fn place(
    given: &json::Design,
    stage: Option<&Stage>,
    path: &str,
    indexes: &HashMap<&str, Option<usize>>,
    components: &[Component],
) -> Result<ImportedDesign, Damage> {
    let size = Size::new(given.width, given.height);
    if size.area() == 0 || !size.fits_in(Size::new(MAX_SIDE, MAX_SIDE)) {
        return Err(Damage::new(path, format!("it is {size}, and a side is 1 to {MAX_SIDE}")));
    }
    let mut board = Board::new(size);
    for (key, cell) in &given.cells {
        let damage = |problem: String| Damage::new(format!("{path}.cells[{key:?}]"), problem);
        let at = key.parse().map_err(damage)?;
        board.place(at, wiring(cell)).map_err(|error| damage(error.to_string()))?;
    }

    let (mut labels, mut parts, mut pieces) = (Labels::default(), BTreeMap::new(), HashMap::new());
    let mut left_out = Vec::new();
    for (index, placement) in given.placements.iter().enumerate() {
        let damage = |problem: String| Damage::new(format!("{path}.placements[{index}]"), problem);
        let (id, rotation) = (&*placement.component_id, placement.rotation);
        if rotation > 3 {
            return Err(damage(format!("a rotation is 0 to 3, not {rotation}")));
        }
        let orientation = Orientation::new(placement.mirror, rotation);
        let at = Cell::new(placement.x, placement.y);
        let piece = match (built_in(id, orientation), indexes.get(id)) {
            (Some(piece), _) => piece,
            (None, None) => return Err(damage(format!("there is no component {}", quoted(id)))),
            (None, Some(None)) => {
                left_out.push((at, "its component is left out"));
                continue;
            }
            (None, Some(&Some(index))) => match pieces.get(&(index, orientation)) {
                Some(piece) => Piece::clone(piece),
                None => {
                    let Component { design, stage, name, .. } = &components[index];
                    let width = orientation.size(design.board.size()).width;
                    let Some(label) = labels.fresh(stage.as_ref().unwrap_or(name), width) else {
                        left_out.push((at, NO_LABEL));
                        continue;
                    };
                    parts.insert(label.clone(), index);
                    let part = Part { label, board: Arc::clone(&design.board), orientation };
                    pieces
                        .entry((index, orientation))
                        .or_insert(Piece::Part(Arc::new(part)))
                        .clone()
                }
            },
        };
        board.place(at, piece).map_err(|error| damage(error.to_string()))?;
    }

    for pin in pins(&given.pins, size, stage, &format!("{path}.pins"))? {
        let damage = |error| {
            Damage::new(format!("{path}.pins"), format!("pin `{}`: {error}", pin.port.name))
        };
        board.add_pin(pin.port.clone(), pin.face).map_err(damage)?;
    }
    Ok(ImportedDesign { design: Design { board: Arc::new(board), parts }, swapped: None, left_out })
}

/// Checks the size and the pins that a component repeats from its design.
pub(crate) fn check_outline(
    given: &json::Component,
    board: &Board,
    path: &str,
) -> Result<(), Damage> {
    let size = Size::new(given.width, given.height);
    if size != board.size() {
        return Err(Damage::new(path, format!("it is {size}, but its design is {}", board.size())));
    }
    let path = format!("{path}.pins");
    let repeated = pins(&given.pins, size, None, &path)?;
    let mut placed = board.pins().iter().filter(|pin| pin.face.is_some());
    if repeated.len() != placed.clone().count() || !placed.all(|pin| repeated.contains(pin)) {
        return Err(Damage::new(path, "these are not the pins of its design"));
    }
    Ok(())
}

/// Converts a wire or a crossing.
fn wiring(cell: &json::Cell) -> Piece {
    let width = |is_bus| if is_bus { Width::Bus } else { Width::Single };
    match *cell {
        json::Cell::Wire { n, e, s, w, bus } => {
            let sides = Side::ALL.into_iter().filter(|&side| [n, e, s, w][side as usize]);
            Piece::Wire { width: width(bus), sides: sides.collect() }
        }
        json::Cell::Cross { bus_down, bus_across } => {
            Piece::Crossing { across: width(bus_across), down: width(bus_down) }
        }
    }
}

/// Reads the pins. With a stage they come in its order, and any that is missing is unplaced.
fn pins(
    given: &[json::Pin],
    size: Size,
    stage: Option<&Stage>,
    path: &str,
) -> Result<Vec<Pin>, Damage> {
    let mut names = HashSet::new();
    let read = |(index, pin): (usize, &json::Pin)| {
        let damage = |problem: &str| {
            Damage::new(format!("{path}[{index}]"), format!("pin {} {problem}", quoted(&pin.name)))
        };
        let width = Width::from_lanes(pin.width.unwrap_or(1));
        let width = width.ok_or_else(|| damage("has a width that is not 1 or 8"))?;
        let is_input = pin.dir == json::Direction::In;
        let direction = if is_input { Direction::Input } else { Direction::Output };
        let port = Port::new(&pin.name, direction, width);
        let face = size.border_face(Side::ALL[pin.side as usize], pin.index);
        match stage {
            _ if !Port::is_name(&pin.name) => Err(damage("has a name that no pin can have")),
            _ if !names.insert(pin.name.clone()) => Err(damage("is there twice")),
            _ if !size.contains(face.cell) => Err(damage("is beyond the end of its side")),
            Some(stage) if !stage.ports().contains(&port) => {
                Err(damage("is not as its stage has it"))
            }
            _ => Ok(Pin { port, face: Some(face) }),
        }
    };
    let pins = given.iter().enumerate().map(read).collect::<Result<Vec<Pin>, Damage>>()?;
    let Some(stage) = stage else { return Ok(pins) };
    let face = |port: &Port| pins.iter().find(|pin| pin.port == *port)?.face;
    Ok(stage.ports().iter().map(|port| Pin { port: port.clone(), face: face(port) }).collect())
}
