//! Choosing what a player should do next in a pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use relayc_diagnostic::words::counted;
use relayc_stage::builtin;

use crate::{Compiler, Error, NamedStage, Pack, Progress, Unit, WorkspaceRoot};

/// The next thing worth doing in a pack.
#[derive(Clone, Debug)]
pub enum NextGoal<'a> {
    /// Clear this stage, which is the first in an open act that has not been cleared.
    Clear(&'a NamedStage),
    /// Earn another star on this stage, by reaching this cost (such as "4 relays").
    EarnStar(&'a NamedStage, String),
    /// Bring this stage's area down to its par.
    ReachPar(&'a NamedStage),
}

/// Chooses the next goal in a pack, or `None` if every star and every par has been reached.
pub fn next_goal<'a>(pack: &'a Pack, progress: &Progress) -> Option<NextGoal<'a>> {
    let stars = pack.stars(progress);
    if let Some(named) = pack
        .stages
        .iter()
        .find(|named| !progress.best.contains_key(&named.id) && named.is_open_with(stars))
    {
        return Some(NextGoal::Clear(named));
    }
    pack.stages.iter().find_map(|named| {
        let (stage, best) = (named.stage(), progress.best.get(&named.id)?);
        let star = stage.puzzle().stars.and_then(|it| Some(it.measure.show(it.next(best.cost())?)));
        let par = stage.par().filter(|&par| best.area > par.into());
        star.map(|cost| NextGoal::EarnStar(named, cost)).or(par.map(|_| NextGoal::ReachPar(named)))
    })
}

/// The name of the puzzle that follows a board's own in its pack, if that is a built-in puzzle. Where
/// stars open the next act, it is the name of the pack.
pub fn next_puzzle(unit: &Unit) -> Option<&'static str> {
    let name = unit.stage.as_ref()?.kind().and(unit.built_in_stage())?;
    let pair = builtin::entries().windows(2).find(|pair| pair[0].name == name)?;
    let is_gated = pair[1].act().stars > 0 && !Arc::ptr_eq(pair[0].act(), pair[1].act());
    (pair[0].pack == pair[1].pack).then_some(if is_gated { pair[1].pack } else { &*pair[1].name })
}

/// The name of the stage that follows a board's own in its pack, whether that is built in or not. There
/// is none where stars open the next act.
pub fn following_stage(compiler: &mut Compiler<'_>, unit: &Unit) -> Option<String> {
    let folder = compiler.relative(unit.stage_path()?.parent()?);
    let own = compiler
        .try_pack(&folder.join("pack.toml").to_string_lossy())
        .ok()
        .filter(|_| unit.built_in_stage().is_none());
    own.into_iter().chain(Pack::all_built_in()).find_map(|pack| {
        let pair = pack.stages.windows(2).find(|pair| pair[0].is_stage_of(unit))?;
        (pair[0].shares_act_with(&pair[1]) || pair[1].is_open_with(0)).then(|| pair[1].name.clone())
    })
}

/// Whether a name that could be a stage's or a pack's is taken for a pack's. A built-in stage
/// comes first.
pub fn means_pack(compiler: &Compiler<'_>, name: &str) -> bool {
    builtin::entry(name).is_none() && compiler.has_pack(name)
}

/// Chooses the stage to start, and the name for its board's file.
///
/// `name` is that of a stage, or of a pack, which stands for the first of its stages that has no
/// file in the compiler's folder.
pub fn stage_to_start(
    compiler: &mut Compiler<'_>,
    name: &str,
) -> Result<(NamedStage, PathBuf), Error> {
    let file = |prefix: &str, named: &NamedStage| PathBuf::from(format!("{prefix}{}.rg", named.id));
    if !means_pack(compiler, name) {
        let named = compiler.named_stage(name)?;
        return Ok((named.clone(), file("", &named)));
    }
    // Two packs may have a stage of one id, so the second to come has its name in front.
    let prefix = format!("{}-", Path::new(name).file_name().unwrap_or_default().display());
    let (pack, mut begun) = (compiler.pack(name)?, Vec::new());
    for named in &pack.stages {
        let [plain, prefixed] = ["", &prefix].map(|prefix| file(prefix, named));
        let is_anothers =
            compiler.load(&plain).is_ok_and(|it| it.stage.is_some() && !named.is_stage_of(&it));
        let own = if is_anothers { prefixed } else { plain };
        if compiler.find(&own).is_err() {
            require_open(compiler, &pack, named, &begun)?;
            return Ok((named.clone(), own));
        }
        begun.push((named, own));
    }
    Err(Error::Usage(format!("every stage of {name} has a file here. Name one to start it again")))
}

/// Refuses to suggest a stage whose act needs more stars than the player has: in the boards that have been
/// begun here, or else in the workspace.
fn require_open(
    compiler: &mut Compiler<'_>,
    pack: &Pack,
    next: &NamedStage,
    begun: &[(&NamedStage, PathBuf)],
) -> Result<(), Error> {
    let Some(act) = next.act().filter(|act| act.stars > 0) else { return Ok(()) };
    let boards =
        begun.iter().filter_map(|(named, file)| Some((*named, compiler.compile(file).ok()?)));
    let earned = relayc_grade::parallel::map(boards.collect(), |(named, board)| {
        let checked = board.check(crate::Effort::Full);
        let passes = checked.passes() && named.is_stage_of(&checked.compiled.unit);
        let stars = passes.then(|| named.stars_for(checked.cost().unwrap_or(0)));
        (named, stars, checked.is_unproved())
    });
    let mut stars = earned.iter().filter_map(|it| it.1).sum();
    if let Some(workspace) =
        WorkspaceRoot::find(compiler.files(), compiler.folder())?.filter(|_| stars < act.stars)
    {
        stars = pack.stars(&Progress::survey_pack(&workspace, compiler, pack)?).max(stars);
    }
    if stars >= act.stars {
        return Ok(());
    }
    let unsolved = earned.iter().find(|(_, stars, _)| stars.is_none());
    let unsolved = unsolved.map(|(named, _, is_unproved)| {
        format!(" {} {}.", named.id, if *is_unproved { "is unproved" } else { "does not pass yet" })
    });
    Err(Error::Refused(format!(
        "“{}” opens at {}, and you have {stars}.{} To go on anyway, name its first stage: {}",
        act.title,
        counted(act.stars, "star"),
        unsolved.unwrap_or_default(),
        next.name
    )))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MemoryFiles;

    #[test]
    fn a_pack_starts_at_its_first_stage_with_no_file() {
        let start = |files: &MemoryFiles, name| {
            stage_to_start(&mut Compiler::new(files, "/"), name).unwrap()
        };
        let mut files = MemoryFiles::new();
        let pack = Compiler::new(&files, "/").pack("learn").unwrap();
        let (first, file) = start(&files, "learn");
        assert_eq!(first.id, pack.stages[0].id);
        files.insert(Path::new("/").join(file), "");
        assert_eq!(start(&files, "learn").0.id, pack.stages[1].id);
        assert_eq!(start(&files, "xor").1, Path::new("xor.rg"));
    }

    #[test]
    fn the_first_goal_is_the_first_stage() {
        let pack = Pack::of_game();
        let goal = next_goal(&pack, &Progress::default());
        assert!(matches!(goal, Some(NextGoal::Clear(named)) if named.id == pack.stages[0].id));
    }
}
