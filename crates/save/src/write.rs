//! From boards to the game's JSON.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use relayc_board::{Board, Direction, Piece, Placed, RelayKind, Side, Width};

use crate::{Save, json, pins};

impl Save {
    /// The save as the game's JSON, on one line. The game has no unplaced pins: a draft's are put
    /// where they touch nothing, and a component's are left out, since on any face one might touch
    /// a board that holds it.
    pub fn to_json(&self) -> String {
        let components = self.components.iter().map(|component| {
            let design = self.design(&component.design.board, &component.design.parts);
            json::Component {
                id: component.id.clone(),
                name: component.name.clone(),
                stage_id: component.stage.clone().unwrap_or_default(),
                width: design.width,
                height: design.height,
                pins: design.pins.clone(),
                design,
                created_at: component.created.clone(),
            }
        });
        let save = json::Save {
            version: json::VERSION,
            components: components.collect(),
            drafts: self
                .drafts
                .iter()
                .map(|(stage, it)| {
                    (stage.clone(), self.design(&pins::all_placed(&it.board), &it.parts))
                })
                .collect(),
            best: self.best.iter().map(|(stage, &area)| (stage.clone(), area as u32)).collect(),
            achievements: self.achievements.clone(),
        };
        serde_json::to_string(&save).expect("a save has only strings for keys") + "\n"
    }

    /// Converts a board. `parts` gives the index of the component for each label on it.
    fn design(&self, board: &Board, parts: &BTreeMap<String, usize>) -> json::Design {
        let (mut cells, mut placements) = (IndexMap::new(), Vec::new());
        let mut pieces: Vec<&Placed> = board.pieces().iter().collect();
        pieces.sort_by_key(|placed| placed.at);
        for Placed { at, piece } in pieces {
            let id = match *piece {
                Piece::Wire { width, sides } => {
                    let [n, e, s, w] = Side::ALL.map(|side| sides.contains(side));
                    cells.insert(
                        at.to_string(),
                        json::Cell::Wire { n, e, s, w, bus: width == Width::Bus },
                    );
                    continue;
                }
                Piece::Crossing { across, down } => {
                    let (bus_across, bus_down) = (across == Width::Bus, down == Width::Bus);
                    cells.insert(at.to_string(), json::Cell::Cross { bus_down, bus_across });
                    continue;
                }
                // The game has none, and one conducts nothing.
                Piece::Slot(_) => continue,
                Piece::One => json::ONE,
                Piece::Relay { kind: RelayKind::DefaultOn, .. } => json::RELAY_ON,
                Piece::Relay { kind: RelayKind::DefaultOff, .. } => json::RELAY_OFF,
                Piece::Split { .. } => json::SPLIT,
                Piece::Part(ref part) => &self.components[parts[&part.label]].id,
            };
            placements.push(json::Placement {
                component_id: id.to_owned(),
                x: at.x,
                y: at.y,
                rotation: piece.orientation().quarters(),
                mirror: piece.orientation().is_mirrored(),
            });
        }
        let pins = board.pins().iter().filter_map(|pin| {
            use json::Side::{E, N, S, W};
            let is_input = pin.port.direction == Direction::Input;
            Some(json::Pin {
                name: pin.port.name.clone(),
                dir: if is_input { json::Direction::In } else { json::Direction::Out },
                side: [N, E, S, W][pin.face?.side as usize],
                index: pin.face?.index(),
                width: (pin.port.width == Width::Bus).then(|| Width::Bus.lanes()),
            })
        });
        let size = board.size();
        json::Design {
            width: size.width,
            height: size.height,
            cells,
            placements,
            pins: pins.collect(),
        }
    }
}
