//! The library of parts, and the browser game's saves.

use relayc_core::library::{self, Standing};
use relayc_core::{Effort, Error, Sources, game};
use relayc_diagnostic::words::counted;
use serde_json::{Value, json};

use crate::Store;
use crate::board::Drawing;
use crate::failure::{Failure, Result};
use crate::store::{board_path, parts_of};

/// The largest area of a part whose inside is drawn in the list.
const LARGEST_DRAWN: u64 = 1200;

/// Lists the library by stage and area.
pub(crate) fn parts(store: &dyn Store) -> Result<Vec<Value>> {
    let mut entries = library::entries(&store.workspace(), &mut store.compiler())?;
    let area = |entry: &library::Entry| entry.unit.board().map(|board| board.size().area());
    let passes = |entry: &library::Entry| matches!(entry.unit.standing(), Standing::Passed(_));
    entries.sort_by_key(|it| (it.unit.recorded_stage().map(str::to_owned), area(it)));
    let groups = entries.chunk_by(|a, b| a.unit.recorded_stage() == b.unit.recorded_stage());
    let described = groups.flat_map(|group| {
        let least = group.iter().find(|it| passes(it) && it.unit.recorded_stage().is_some()).map(area);
        group.iter().map(move |entry| {
            let flaw = match entry.unit.standing() {
                Standing::Passed(_) => None,
                Standing::Flagged(why) => Some(why),
                Standing::Changed => Some("it has been changed since it was registered"),
                Standing::NotASnapshot => Some("it was never registered"),
            };
            let board = entry.unit.board();
            json!({
                "name": entry.name,
                "path": store.name(&entry.unit.path),
                "stage": entry.unit.recorded_stage(),
                "size": board.map(|board| board.size().to_string()),
                "area": area(entry),
                "isSmallest": passes(entry) && least == Some(area(entry)),
                "isSampled": entry.unit.is_stored_as_sampled(),
                "isUnproved": entry.unit.is_stored_as_unproved(),
                "flaw": flaw,
                "drawing": board.filter(|it| it.size().area() <= LARGEST_DRAWN).map(Drawing::of_board),
            })
        })
    });
    Ok(described.collect())
}

/// Stores a board that passes, and gives its name in the library.
pub(crate) fn register(store: &dyn Store, path: &str, name: Option<&str>) -> Result<String> {
    let path = board_path(path)?;
    store.require_workspace()?;
    store.carry_out(|compiler| {
        let checked = compiler.compile(path).map_err(Error::io("read", path))?.check(Effort::Full);
        let (registered, changes) =
            parts_of(library::register(&store.workspace(), compiler, &checked, name)?);
        Ok(match registered.twin.filter(|_| name.is_none()) {
            Some(twin) => (twin, Vec::new()),
            None => (registered.name, changes),
        })
    })
}

/// Renames a part, and lists the boards that use it.
pub(crate) fn rename(store: &dyn Store, name: &str, to: &str) -> Result<Vec<String>> {
    store.carry_out(|compiler| {
        Ok(parts_of(library::rename(&store.workspace(), compiler, name, to)?))
    })
}

pub(crate) fn remove(store: &dyn Store, name: &str) -> Result {
    store.carry_out(|compiler| Ok(parts_of(library::remove(&store.workspace(), compiler, name)?)))
}

/// Brings in a save of the browser game, and gives sentences on what came of it.
pub(crate) fn import(store: &dyn Store, text: &str) -> Result<Vec<String>> {
    let read = game::salvage_save(&mut Sources::default(), "the save", text.as_bytes());
    let (save, losses) =
        read.map_err(|damage| Failure::new(format!("nothing was imported: {}", damage.message)))?;
    store.require_workspace()?;
    let imported = store
        .carry_out(|compiler| Ok(parts_of(game::import(&store.workspace(), compiler, &save)?)))?;
    let (parts, drafts) =
        (counted(imported.parts.len(), "part"), counted(imported.drafts.len(), "draft"));
    let known =
        (imported.known > 0).then(|| format!("Skipped {} that you have already.", imported.known));
    let flaws = imported
        .parts
        .iter()
        .filter_map(|it| Some(format!("{} is flagged: {}", it.name, it.flaw.as_ref()?)));
    Ok([format!("Imported {parts} and {drafts}.")]
        .into_iter()
        .chain(known)
        .chain(flaws)
        .chain(losses)
        .collect())
}

/// Makes a save of the whole folder, with what the game will not do with it.
pub(crate) fn export(store: &dyn Store) -> Result<Value> {
    let save = game::export_workspace(&store.workspace(), &mut store.compiler())?;
    Ok(json!({ "text": save.to_json(), "warnings": game::caveats(&save) }))
}
