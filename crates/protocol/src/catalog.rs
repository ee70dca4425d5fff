//! The stages with a player's progress in them, and the boards that are in the folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use relayc_core::next_stage::{NextGoal, next_goal};
use relayc_core::{Compiler, NamedStage, Pack, Progress, Role, Unit, has_extension};
use relayc_stage::builtin;
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::{Store, text_of};

/// Lists every pack, and every board outside the library.
pub(crate) fn survey(store: &dyn Store) -> Result<Value> {
    let (compiler, workspace) = (&mut store.compiler(), store.workspace());
    let (packs, broken) = packs(store, compiler);
    let own = own_boards(store, compiler, &packs)?;
    let mut described = Vec::new();
    for pack in &packs {
        described.push(describe(pack, &Progress::survey_pack(&workspace, compiler, pack)?, &own));
    }
    let authors: Vec<PathBuf> = packs.iter().flat_map(|it| it.authors_boards(store)).collect();
    let files =
        store.files().into_iter().filter(|it| has_extension(it, "rg") && !authors.contains(it));
    let boards = files.filter_map(|path| {
        let unit = compiler.load(&path).ok().filter(|unit| !unit.is_snapshot())?;
        let size = unit.board().map(|board| board.size().to_string());
        Some(json!({ "path": store.name(&path), "stage": unit.stage_name(), "size": size }))
    });
    Ok(json!({ "packs": described, "boards": Vec::from_iter(boards), "problems": broken }))
}

/// The built-in packs with the lessons first, and then the folder's own; and why any other is broken.
fn packs(store: &dyn Store, compiler: &mut Compiler<'_>) -> (Vec<Pack>, Vec<String>) {
    let (mut packs, mut broken) = (Vec::from_iter(Pack::all_built_in()), Vec::new());
    packs.sort_by_key(|pack| pack.stages[0].stage().kind().is_none());
    for manifest in store.files().iter().filter(|path| path.ends_with("pack.toml")) {
        match compiler.try_pack(&store.name(manifest)) {
            Ok(pack) => packs.push(pack),
            Err(why) => broken.push(why.to_string()),
        }
    }
    (packs, broken)
}

/// The player's own boards, by name: those that are neither in the library nor a pack's.
fn own_boards(
    store: &dyn Store,
    compiler: &mut Compiler<'_>,
    packs: &[Pack],
) -> Result<Vec<(String, Arc<Unit>)>> {
    let (workspace, authors) =
        (store.workspace(), Vec::from_iter(packs.iter().flat_map(|it| it.authors_boards(store))));
    let boards = workspace.boards(store)?.into_iter().filter_map(|path| {
        let unit = compiler
            .load(&path)
            .ok()
            .filter(|it| !it.is_snapshot() && !authors.contains(&it.path))?;
        Some((workspace.role(&path, false) == Role::Draft, store.name(&path), unit))
    });
    let mut boards = Vec::from_iter(boards);
    // `xor.rg` comes before `xor.unsaved.rg`.
    boards.sort_by_key(|(is_draft, name, _)| (*is_draft, name.len()));
    Ok(boards.into_iter().map(|(_, name, unit)| (name, unit)).collect())
}

fn board_for<'a>(named: &NamedStage, boards: &'a [(String, Arc<Unit>)]) -> Option<&'a str> {
    boards.iter().find(|(_, unit)| named.is_stage_of(unit)).map(|(name, _)| &**name)
}

fn describe(pack: &Pack, progress: &Progress, boards: &[(String, Arc<Unit>)]) -> Value {
    let earned = pack.stars(progress);
    let entry = |named: &NamedStage| {
        let (stage, id) = (named.stage(), &named.id);
        let (best, stars) = (progress.best.get(id), stage.puzzle().stars);
        let cost = |best: &relayc_core::Best| {
            (!stage.is_karnaugh()).then(|| stage.puzzle().measure().show(best.cost()))
        };
        json!({
            "name": named.name,
            "title": stage.title().unwrap_or(id),
            "kind": stage.kind(),
            "par": stage.par(),
            "bestKnown": stage.best_known(),
            "isCleared": best.is_some(),
            "isBegun": board_for(named, boards).is_some(),
            "stars": stars.map(|stars| best.map_or(0, |it| stars.earned(it.cost()))),
            "bestByHand": progress.best_by_hand(id).and_then(cost),
            "bestByTool": progress.best_by_tool(id).and_then(cost),
            "bestUnproved": progress.best_unproved(id).and_then(cost),
            "isGame": game_board(named).is_some(),
        })
    };
    let groups = pack.acts().map(|(act, stages)| {
        let needs = (act.stars > earned).then_some(act.stars);
        json!({ "title": act.title, "story": act.story, "opensAt": needs, "stages": Vec::from_iter(stages.iter().map(entry)) })
    });
    let achievements = pack.manifest.achievements.iter().map(|it| {
        json!({ "title": it.title, "goal": it.goal.to_string(), "isEarned": progress.has_in(pack, it) })
    });
    let next = next_goal(pack, progress).map(|goal| {
        let (named, aim) = match goal {
            NextGoal::Clear(named) => (named, None),
            NextGoal::EarnStar(named, cost) => (named, Some(format!("Bring it down to {cost}, for another star."))),
            NextGoal::ReachPar(named) => (named, Some("Bring it down to its par.".to_owned())),
        };
        let (stage, opened) = (named.stage(), pack.act_opened_by(named));
        json!({ "name": named.name, "title": stage.title().unwrap_or(&named.id), "story": opened.map(|act| &act.story), "isNew": aim.is_none(), "aim": aim.unwrap_or(stage.task().to_owned()) })
    });
    json!({
        "name": pack.name,
        "title": pack.manifest.title,
        "stars": (pack.most_stars() > 0).then_some(earned),
        "groups": Vec::from_iter(groups),
        "achievements": Vec::from_iter(achievements),
        "next": next,
    })
}

/// The text of the board that comes with a built-in stage whose panel is a game for two.
fn game_board(named: &NamedStage) -> Option<&'static str> {
    let (entry, stage) =
        (builtin::entry(&named.name).filter(|_| named.is_built_in())?, named.stage());
    let reference = stage
        .puzzle()
        .reference
        .as_ref()
        .filter(|_| stage.panel().is_some_and(|it| it.secret.is_some()))?;
    builtin::file(&format!("{}/{reference}", entry.pack))
}

/// Gives the name of the player's board for a stage, which is made if there is none.
pub(crate) fn start(store: &dyn Store, stage: &str, is_solved: bool) -> Result<String> {
    let compiler = &mut store.compiler();
    let named = compiler.named_stage(stage)?;
    if is_solved {
        // It is a workspace of its own, so that it counts for no one's progress.
        let text =
            game_board(&named).ok_or_else(|| Failure::new("that stage comes with no board"))?;
        return crate::sharing::receive_one(store, "games", &format!("{}.rg", named.id), text);
    }
    let (packs, _) = packs(store, compiler);
    if let Some(name) = board_for(&named, &own_boards(store, compiler, &packs)?) {
        return Ok(name.to_owned());
    }
    let is_taken = store.has(Path::new(&format!("{}.rg", named.id)));
    let path = store.unused(&if is_taken {
        named.name.trim_start_matches("./").replace(['/', '\\', '.'], "-")
    } else {
        named.id.clone()
    });
    let text = compiler.start(&named, &path, None)?;
    store.create([(path.clone(), text)])?;
    Ok(store.name(&path))
}

/// Lists the folder's programs, with their texts.
pub(crate) fn programs(store: &dyn Store) -> Result<Vec<Value>> {
    let programs =
        store.files().into_iter().filter(|path| has_extension(path, "asm")).filter_map(|path| {
            Some(json!({ "path": store.name(&path), "text": text_of(&store.read(&path).ok()?)? }))
        });
    Ok(programs.collect())
}
