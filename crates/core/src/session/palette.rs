//! The pieces that can be put on a board.

use relayc_board::{Cell, Orientation, Piece};
use relayc_syntax::Reference;

use super::Block;
use super::labels::PartSource;
use crate::library::{self, Standing};
use crate::{Compiled, Compiler, Unit, WorkspaceRoot};

/// The pieces that every board may have: the mark of each, and what it is.
const BASIC: [(&str, &str); 5] = [
    ("&", "relay, closed while its coil is 1"),
    ("!", "relay, open while its coil is 1"),
    ("1", "constant 1"),
    ("x", "crossing"),
    ("split", "a bus to its 8 lanes"),
];

/// One thing that can be placed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PaletteItem {
    /// A piece's mark, or a part's name.
    pub name: String,
    /// What it is. For a part, that is the stage that it solves.
    pub about: String,
    /// The piece.
    pub block: Block,
    /// Whether it is a part, and no other for its stage has less area.
    pub is_smallest: bool,
}

/// Lists what can be put on a board: the basic pieces, and then its own parts and those of the
/// library, by stage and area. A fill-in offers only its own palette.
pub fn palette(
    compiler: &mut Compiler<'_>,
    workspace: Option<&WorkspaceRoot>,
    compiled: &Compiled,
) -> Vec<PaletteItem> {
    let unit = &*compiled.unit;
    let basic = |name: &str| {
        let about = BASIC.iter().find(|it| it.0 == name).map_or("wire", |it| it.1).to_owned();
        Some(PaletteItem {
            name: name.to_owned(),
            about,
            block: Block::named(name)?,
            is_smallest: false,
        })
    };
    if super::rules::binding(compiled).is_some_and(|setup| setup.is_wiring()) {
        return Vec::from_iter(basic("x"));
    }
    if let Some(setup) = super::rules::binding(compiled).filter(|it| !it.palette().is_empty()) {
        let declared = |label: &String| {
            let (about, block) = (about(unit.parts.get(label)?), Block::declared(unit, label)?);
            Some(PaletteItem { name: label.clone(), about, block, is_smallest: false })
        };
        let entries = setup.palette().iter();
        return entries
            .filter_map(|entry| declared(&entry.name).or_else(|| basic(&entry.name)))
            .collect();
    }
    let entries =
        workspace.and_then(|it| library::entries(it, compiler).ok()).into_iter().flatten();
    let passed = entries.filter(|entry| matches!(entry.unit.standing(), Standing::Passed(_)));
    let library =
        passed.map(|it| PartSource { reference: Reference::Name(it.name), file: it.unit });
    let sources = PartSource::all(unit).into_values().chain(library);
    let mut parts = Vec::from_iter(sources.filter_map(|it| part(unit, it)));
    let area = |item: &PaletteItem| item.block.board().size().area();
    parts.sort_by_key(|item| (item.about.clone(), area(item), item.name.clone()));
    parts.dedup_by_key(|item| item.name.clone());
    for stage in parts.chunk_by_mut(|a, b| a.about == b.about).filter(|it| !it[0].about.is_empty())
    {
        let least = area(&stage[0]);
        stage.iter_mut().for_each(|item| item.is_smallest = area(item) == least);
    }
    BASIC.iter().filter_map(|it| basic(it.0)).chain(parts).collect()
}

/// Lists the pieces that a fill-in's palette has left for the slot with this corner, each turned to
/// fit.
pub fn fillings(compiled: &Compiled, slot: Cell) -> Vec<Piece> {
    let puzzle = compiled.setup.as_ref().zip(compiled.unit.board());
    puzzle.map(|(setup, board)| setup.choices(board, slot)).unwrap_or_default()
}

/// The item for a part.
fn part(user: &Unit, PartSource { reference, file }: PartSource) -> Option<PaletteItem> {
    let (Reference::Name(name) | Reference::Path(name)) = reference.clone();
    let about = about(&file);
    let block = Block::part(user, file, reference, Orientation::default(), None).ok()?;
    Some(PaletteItem { name, about, block, is_smallest: false })
}

/// The stage that a part solves, or nothing.
fn about(file: &Unit) -> String {
    file.recorded_stage().map(str::to_owned).or(file.stage_name()).unwrap_or_default()
}
