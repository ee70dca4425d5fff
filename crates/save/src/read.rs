//! From the game's JSON to boards, refusing whatever the game could not have written.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use relayc_board::{MAX_DEPTH, MAX_SIDE};
use relayc_diagnostic::Location;
use relayc_diagnostic::words::{grouped, quoted};
use relayc_stage::{Stage, builtin};
use serde::de::DeserializeOwned;

use crate::design::ImportedDesign;
use crate::{Component, Design, Save, design, json, surrogates};

/// The most cells in all the boards of a save. An empty board is a few bytes of JSON, but takes
/// memory for every cell.
const MAX_CELLS: u64 = 4_000_000;

/// Why a save is refused, or what had to be changed or left out in reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// The place in the JSON, such as `components[2].design.pins[0]`. It is empty for the save as a
    /// whole.
    pub path: String,
    /// What is wrong there.
    pub problem: String,
    /// The place in the text, for an error of JSON syntax or type. The column is in bytes.
    pub location: Option<Location>,
}

impl Damage {
    /// Describes a problem at a path in the JSON.
    pub(crate) fn new(path: impl Display, problem: impl Display) -> Self {
        Self { path: path.to_string(), problem: problem.to_string(), location: None }
    }
}

impl Save {
    /// Reads a save that can be kept exactly, and refuses any other.
    pub fn from_json(text: &str) -> Result<Self, Damage> {
        let (save, losses) = Self::salvage(text)?;
        losses.into_iter().next().map_or(Ok(save), Err)
    }

    /// Reads all that can be kept of a save, and lists what could not.
    pub fn salvage(text: &str) -> Result<(Self, Vec<Damage>), Damage> {
        let (text, losses) = &surrogates::replace_lone(text);
        let json::Version { version } = parse(text)?;
        if version != json::VERSION {
            let problem = format!("this relayc reads version {}, not {version}", json::VERSION);
            return Err(Damage::new("version", problem));
        }
        let given: json::Save = parse(text)?;
        let designs = given.components.iter().map(|it| &it.design).chain(given.drafts.values());
        let areas = designs
            .map(|it| u64::from(it.width.min(MAX_SIDE)) * u64::from(it.height.min(MAX_SIDE)));
        if areas.sum::<u64>() > MAX_CELLS {
            return Err(Damage::new(
                "",
                format!("its boards have over {} cells", grouped(MAX_CELLS)),
            ));
        }

        let mut reader =
            Reader { given: &given.components, losses: losses.clone(), ..Reader::default() };
        for (index, json::Component { id, .. }) in given.components.iter().enumerate() {
            if design::is_built_in(id) || reader.places.insert(id, index).is_some() {
                let problem = format!("the id {} is taken", quoted(id));
                return Err(Damage::new(format!("components[{index}].id"), problem));
            }
        }
        (0..given.components.len()).try_for_each(|index| reader.component(index))?;
        let drafts = given.drafts.iter().map(|(id, it)| Ok((id.clone(), reader.draft(id, it)?)));
        let drafts = drafts.collect::<Result<_, Damage>>()?;
        if let Some((id, _)) = given.best.iter().find(|&(_, &area)| area == 0) {
            return Err(Damage::new(format!("best.{id}"), "no board has an area of 0"));
        }
        let best = given.best.iter().map(|(id, &area)| (id.clone(), area.into())).collect();
        let (components, achievements) = (reader.components, given.achievements.clone());
        Ok((Self { components, drafts, best, achievements }, reader.losses))
    }
}

/// Deserialises JSON, with the path and the place of any error.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Damage> {
    let damage = |path: String, error: &serde_json::Error| {
        let location = Some(Location { line: error.line(), column: error.column() });
        Damage { location, ..Damage::new(path.trim_end_matches(['.', '?']), error) }
    };
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json)
        .map_err(|error| damage(error.path().to_string(), error.inner()))?;
    json.end().map_err(|error| damage(String::new(), &error))?;
    Ok(value)
}

/// Converts a save's components, each after those that it holds, and then its drafts.
#[derive(Default)]
struct Reader<'a> {
    /// The components as the JSON has them.
    given: &'a [json::Component],
    /// The index in `given` of each id.
    places: HashMap<&'a str, usize>,
    /// The index in `components` of each id. One that is left out has no place there.
    read: HashMap<&'a str, Option<usize>>,
    /// The components that have been converted.
    components: Vec<Component>,
    /// How deep the parts of each of `components` are nested.
    depths: Vec<usize>,
    /// The components being read, outermost first.
    open: Vec<usize>,
    /// What has had to be changed or left out.
    losses: Vec<Damage>,
}

impl Reader<'_> {
    /// Finds the game's stage with this id. Any other id is noted as a loss, and its board is kept
    /// with no stage.
    fn stage(&mut self, id: &str, path: &str) -> Option<Arc<Stage>> {
        let stage = builtin::stage(id).filter(|_| builtin::is_in_game(id));
        if stage.is_none() {
            let problem = format!("there is no stage {}, so this board has none", quoted(id));
            self.losses.push(Damage::new(path, problem));
        }
        stage
    }

    /// Reads a draft. It need not work, so it is kept even without some of its parts.
    fn draft(&mut self, id: &str, given: &json::Design) -> Result<Design, Damage> {
        let path = format!("drafts.{id}");
        let stage = self.stage(id, &path);
        let read = design::read(given, stage.as_deref(), &path, &self.read, &self.components)?;
        self.losses.extend(read.swapped);
        self.losses.extend(read.left_out.into_iter().map(|(cell, why)| {
            Damage::new(&path, format!("the part at {cell} is left out, as {why}"))
        }));
        Ok(read.design)
    }

    /// Converts a component, after those that it holds. Refuses one that contains itself, or is
    /// nested too deep.
    fn component(&mut self, index: usize) -> Result<(), Damage> {
        let (given, path) = (&self.given[index], format!("components[{index}]"));
        if self.read.contains_key(&*given.id) {
            return Ok(());
        }
        let too_deep = || Damage::new(&path, format!("its parts are nested over {MAX_DEPTH} deep"));
        if self.open.contains(&index) {
            return Err(Damage::new(path, "it contains itself"));
        } else if self.open.len() > MAX_DEPTH {
            return Err(too_deep());
        }
        self.open.push(index);
        for placement in &given.design.placements {
            if let Some(&inner) = self.places.get(&*placement.component_id) {
                self.component(inner)?;
            }
        }
        self.open.pop();

        let id = Some(&given.stage_id).filter(|id| !id.is_empty());
        let stage = id.and_then(|id| self.stage(id, &format!("{path}.stageId")));
        let inner = format!("{path}.design");
        let ImportedDesign { design, swapped, left_out } =
            design::read(&given.design, stage.as_deref(), &inner, &self.read, &self.components)?;
        design::check_outline(given, &design.board, &path)?;
        if let Some((cell, why)) = left_out.first() {
            // Without that part it would be another circuit under the same name.
            let name = quoted(&given.name);
            let problem = format!("{name} is left out: it needs the part at {cell}, and {why}");
            self.losses.push(Damage::new(path, problem));
            self.read.insert(&given.id, None);
            return Ok(());
        }
        self.losses.extend(swapped);
        let depth = design.parts.values().map(|&part| self.depths[part] + 1).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        self.read.insert(&given.id, Some(self.components.len()));
        self.depths.push(depth);
        self.components.push(Component {
            id: given.id.clone(),
            name: given.name.clone(),
            stage: stage.and(id.cloned()),
            created: given.created_at.clone(),
            design,
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A save whose components have these ids, and each hold one piece with the id beside it.
    fn save_of(components: &[(&str, &str)]) -> String {
        let component = |&(id, held): &(&str, &str)| {
            let placement = serde_json::json!({
                "componentId": held, "x": 0, "y": 0, "rotation": 0, "mirror": false
            });
            serde_json::json!({
                "id": id, "name": id, "stageId": "", "width": 1, "height": 1, "pins": [],
                "createdAt": "2024-01-01T00:00:00.000Z",
                "design": {
                    "width": 1, "height": 1, "cells": {}, "placements": [placement], "pins": []
                }
            })
        };
        let components: Vec<_> = components.iter().map(component).collect();
        serde_json::json!({ "version": 1, "components": components }).to_string()
    }

    #[test]
    fn components_come_after_their_parts_and_survive_a_round_trip() {
        let save = Save::from_json(&save_of(&[("outer", "inner"), ("inner", "one")])).unwrap();
        let ids: Vec<_> = save.components.iter().map(|it| &*it.id).collect();
        assert_eq!(ids, ["inner", "outer"]);
        let again = Save::from_json(&save.to_json()).unwrap();
        assert_eq!(again.components[1].design.board, save.components[1].design.board);
    }

    #[test]
    fn a_damaged_save_is_refused_with_the_place_of_the_fault() {
        let path = |text: &str| Save::from_json(text).unwrap_err().path;
        assert_eq!(path(r#"{"version": 2, "components": 7}"#), "version");
        assert_eq!(path(r#"{"version": 1, "best": {"not": 0}}"#), "best.not");
        assert_eq!(path(&save_of(&[("a", "one"), ("a", "one")])), "components[1].id");
        assert!(path(&save_of(&[("a", "b"), ("b", "a")])).starts_with("components["));
    }
}
