//! Probes, which point at a net and describe what is on it.

use relayc_board::{Cell, Face, Role, Side};
use relayc_sim::{Engine, Level, NetMap, Strand};

/// A place on the board that is in view.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Probe {
    /// One side of a cell.
    Face(Face),
    /// A pin. It is held by name, so that it survives an edit of the board.
    Pin(String),
}

impl Probe {
    /// Points at the most telling terminal of a cell, which is its output if it has one.
    pub fn at(map: &NetMap, cell: Cell) -> Self {
        if !map.board().size().contains(cell) {
            return Self::Face(cell.face(Side::North));
        }
        let rank = |face: &Face| match map.board().end_at(*face).map(|end| end.terminal.role) {
            Some(Role::Out) => 0,
            Some(_) => 1,
            None => 2,
        };
        let best = Side::ALL.into_iter().map(|side| cell.face(side)).min_by_key(rank);
        Self::Face(best.expect("a cell has sides"))
    }

    /// The cell's next terminal, clockwise.
    pub(super) fn next_terminal(&self, map: &NetMap) -> Self {
        let &Self::Face(Face { cell, side }) = self else { return self.clone() };
        let mut others = (1..4).map(|quarters| cell.face(side.turned(quarters)));
        others.find(|&face| map.board().end_at(face).is_some()).map_or(self.clone(), Self::Face)
    }

    /// The side of a cell that is pointed at, or `None` if the board has no such place.
    pub fn face(&self, map: &NetMap) -> Option<Face> {
        match self {
            Self::Face(face) => map.board().size().contains(face.cell).then_some(*face),
            Self::Pin(_) => map.board().pins()[self.pin(map)?].face,
        }
    }

    /// The lanes that are pointed at: one for a wire, and eight for a bus.
    pub fn strands(&self, map: &NetMap) -> Vec<Strand> {
        match self.pin(map) {
            Some(pin) => map.pin_strands(pin).collect(),
            None => self.face(map).into_iter().flat_map(|face| map.strands_at(face)).collect(),
        }
    }

    /// A name for the place that is short enough for the waveform strip.
    pub fn label(&self, map: &NetMap) -> String {
        let own = match self {
            Self::Pin(name) => name.clone(),
            Self::Face(face) => {
                let role = self.face(map).and_then(|face| map.board().end_at(face));
                let role = match role.map(|end| end.terminal.role) {
                    Some(Role::Coil) => " coil",
                    Some(Role::In) => " in",
                    Some(Role::Out) => " out",
                    _ => "",
                };
                format!("{}{role}", face.cell)
            }
        };
        map.instance_names().chain([&*own]).collect::<Vec<_>>().join("›")
    }

    /// Describes the place, its value and its drivers. The engine must run the map's netlist.
    pub fn describe(&self, map: &NetMap, engine: &Engine) -> String {
        let (board, lanes) = (map.board(), self.strands(map));
        let Some(face) = self.face(map) else { return String::new() };
        let what = match (self, board.end_at(face), board.piece_at(face.cell)) {
            (Self::Pin(name), ..) => format!("pin `{name}`"),
            (_, Some(end), _) => format!("{}: {}", face.cell, board.name(end)),
            (_, None, Some(placed)) => return format!("{}: {}", face.cell, placed.piece.name()),
            (_, None, None) => return format!("{}: empty", face.cell),
        };
        let levels = lanes.iter().map(|lane| lane.level(engine));
        let [only] = lanes[..] else {
            let bits: String = levels.clone().rev().map(Level::letter).collect();
            return format!("{what} is {} ({bits})", reading(levels));
        };
        let drivers = only.net().into_iter().flat_map(|net| engine.drivers(net));
        let mut drivers: Vec<_> = drivers.collect();
        drivers.sort_by_key(|&(_, gives)| gives == Level::Undriven);
        let drivers = drivers.iter().take(8).map(|&(driver, gives)| {
            format!("{} gives {gives}", map.name_driver(engine.netlist(), driver))
        });
        let mut drivers: Vec<String> = drivers.collect();
        drivers.dedup();
        let drivers = Some(drivers.join(", ")).filter(|it| !it.is_empty());
        format!(
            "{what} is {}: {}",
            only.level(engine),
            drivers.as_deref().unwrap_or("nothing drives it")
        )
    }

    /// The index of the pin that is pointed at.
    fn pin(&self, map: &NetMap) -> Option<usize> {
        let Self::Pin(name) = self else { return None };
        map.board().pins().iter().position(|pin| pin.port.name == *name)
    }
}

/// Formats the number that an output pin would read from some lanes, or `?` if it is unknown.
pub fn reading(lanes: impl IntoIterator<Item = Level>) -> String {
    Level::number(lanes).map_or("?".to_owned(), |value| value.to_string())
}
