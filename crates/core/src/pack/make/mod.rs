//! Turns a board that passes into a puzzle, whose odds against luck are near to those that are wanted.
//!
//! Each kind lists the changes that it could make to the board. Sets of those are ranked by a quick
//! estimate of their odds, and the best few are measured by random play.

mod changes;

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use relayc_board::{Board, Cell};
use relayc_grade::{Effort, Rng};
use relayc_puzzle::{RandomPlayReport, Setup, monkey};
use relayc_stage::puzzle::{Restriction, Task};
use relayc_syntax::{Script, Statement};

use self::changes::{Change, Maker};
use crate::{Compiled, Compiler, Error, FileError};

/// The keys of a stage file that a new puzzle replaces. Its layout is given, so it has no marks for stars.
const REPLACED: [&str; 8] =
    ["starter", "reference", "palette", "changes", "wiring", "pieces", "karnaugh", "stars"];

/// How many sets of changes are estimated, and how many of them are measured at most.
const ESTIMATED: usize = 200;
const MEASURED: usize = 4;

/// By how many times the odds may miss, and still end the search.
const CLOSE_ENOUGH: f64 = 1.3;

/// The most cells of a board that is made into a puzzle, since each of its pieces is tried in several ways.
const LARGEST: u64 = 4096;

/// The kinds of puzzle that can be made of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Some relays or parts become slots.
    FillIn,
    /// Some cells get a fault.
    Repair,
    /// Some terminals lose their wires.
    Wiring,
}

/// What puzzle to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// Its kind.
    pub kind: PuzzleKind,
    /// The odds against a lucky pass to aim for.
    pub odds: f64,
    /// A cell of each piece to change. If there are any, `odds` has no effect.
    pub cells: Vec<Cell>,
    /// The most boards that a measurement grades.
    pub tries: usize,
    /// The seed of every random choice.
    pub seed: u64,
}

impl Recipe {
    /// The recipe for a puzzle of some kind and odds.
    pub fn new(kind: PuzzleKind, odds: f64) -> Self {
        Self { kind, odds, cells: Vec::new(), tries: 5000, seed: 1 }
    }
}

/// A new puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PuzzleMade {
    /// Its stage file, with both of its boards inside.
    pub text: String,
    /// How many slots, faults or missing wires it has.
    pub changes: usize,
    /// What playing it at random showed.
    pub luck: RandomPlayReport,
}

impl Compiler<'_> {
    /// Makes a puzzle of a board and its stage. `file` is where that is to be written.
    pub fn make_puzzle(
        &mut self,
        compiled: Compiled,
        recipe: &Recipe,
        file: &Path,
    ) -> Result<PuzzleMade, Error> {
        let checked = Compiled { setup: None, ..compiled }.check(Effort::Full);
        let Compiled { name, unit, diagnostics, .. } = &checked.compiled;
        let refused = |why: &str| format!("cannot make a puzzle of {name}: {why}");
        let (true, Some(board), Some(stage), Some(path)) =
            (checked.passes(), unit.board(), &unit.stage, &unit.stage_path)
        else {
            return Err(Error::Diagnosed(
                refused("it must be a board that passes a stage"),
                diagnostics.clone(),
            ));
        };
        if board.size().area() > LARGEST {
            return Err(Error::Refused(refused(&format!("it has more than {LARGEST} cells"))));
        }
        let maker = Maker { board, stage, parts: unit.declared_parts(), kind: recipe.kind };
        let found = search(&maker, recipe).map_err(|why| Error::Refused(refused(&why)))?;

        let mut script = Script::new([]);
        let mut own = unit.script.clone();
        self.rebase(unit, &mut own, file)?;
        script.declare(
            own.statements_mut()
                .filter(|it| matches!(it, Statement::Part { .. }))
                .map(|it| it.clone()),
        );
        let mut keys = match &found.task {
            Task::Fill(palette) => {
                let entries = palette.iter().map(|it| format!("\"{}\" = {}", it.name, it.count));
                format!("palette = {{ {} }}\n", Vec::from_iter(entries).join(", "))
            }
            Task::Repair(changes) => format!("changes = {changes}\n"),
            Task::Draw => "wiring = true\n".to_owned(),
        };
        for (key, board) in [("starter", &*found.starter), ("reference", board)] {
            let text = relayc_syntax::print(&script, board)
                .map_err(|why| Error::Refused(why.to_string()))?;
            keys += &format!("{key} = \'\'\'\n{}\'\'\'\n", text.trim_start());
        }
        let bytes = self.bytes(path).map_err(FileError::of("read", path))?;
        let text = super::with_keys(&bytes, &REPLACED, &keys).ok_or_else(|| {
            Error::Refused(refused(
                "write its stage's `palette`, `pieces` or `stars` on one line, or remove it",
            ))
        })?;

        // A compiler keeps what it has read, and `file` may be the board's own stage.
        let mut reader = Compiler::new(self.files(), self.folder());
        reader.supply(file, text.clone());
        let audit = reader
            .stage_in_file(file, name.clone())
            .map_err(Error::from)
            .and_then(|it| reader.audit(&it));
        audit.map_err(|why| Error::Refused(refused(&why.to_string())))?;
        Ok(PuzzleMade { text, changes: found.changes, luck: found.luck })
    }
}

/// A starter and its task, which have been measured.
struct Found {
    starter: Arc<Board>,
    task: Task,
    changes: usize,
    luck: RandomPlayReport,
}

/// Finds the starter whose odds are nearest to those of a recipe, or else says why there is none.
fn search(maker: &Maker, recipe: &Recipe) -> Result<Found, String> {
    let (mut all, mut rng) = (maker.changes(), Rng::new(recipe.seed));
    let miss = |odds: f64| (odds / recipe.odds).ln().abs();
    let mut sets = IndexMap::<Vec<usize>, f64>::new();
    if let Some(cell) =
        recipe.cells.iter().find(|&&cell| all.iter().all(|it| !it.is_at(maker.board, cell)))
    {
        return Err(format!("nothing at {cell} can be changed for that kind"));
    } else if !recipe.cells.is_empty() {
        all.retain(|it| recipe.cells.iter().any(|&cell| it.is_at(maker.board, cell)));
        sets.insert((0..all.len()).collect(), 0.0);
    }
    for _ in (0..ESTIMATED).filter(|_| recipe.cells.is_empty()) {
        let (mut order, mut odds) = (Vec::from_iter(0..all.len()), 1.0);
        rng.shuffle(&mut order);
        order.sort_by_key(|&index| all[index].interest);
        for count in 1..=order.len() {
            odds *= all[order[count - 1]].odds;
            let mut set = order[..count].to_vec();
            set.sort_unstable();
            if odds >= recipe.odds
                || count == order.len()
                || odds * all[order[count]].odds >= recipe.odds
            {
                sets.insert(set, miss(odds));
            }
            if odds >= recipe.odds {
                break;
            }
        }
    }
    sets.sort_by(|_, one, _, other| one.total_cmp(other));
    let mut best: Option<Found> = None;
    let starters = sets.keys().filter_map(|set| {
        let changes = Vec::from_iter(set.iter().map(|&index| &all[index]));
        maker.starter(&changes).map(|starter| (Arc::new(starter), changes))
    });
    for (starter, changes) in starters.take(MEASURED) {
        for task in maker.tasks(&starter, &changes) {
            let Some(found) = measure(maker, &starter, task, &changes, recipe) else { continue };
            // With no pass among the tries, the odds may be all that was wanted.
            let distance = if found.luck.passed == 0 && found.luck.odds() <= recipe.odds {
                0.0
            } else {
                miss(found.luck.odds())
            };
            best = best.filter(|it| miss(it.luck.odds()) <= distance).or(Some(found));
            if distance <= CLOSE_ENOUGH.ln() || !recipe.cells.is_empty() {
                return best.ok_or_else(String::new);
            }
        }
    }
    best.ok_or_else(|| maker.why_none().to_owned())
}

fn measure(
    maker: &Maker,
    starter: &Arc<Board>,
    task: Task,
    changes: &[&Change],
    recipe: &Recipe,
) -> Option<Found> {
    let restriction = (task == Task::Draw).then_some(&Restriction::Wiring);
    let setup = Setup::restricted(Arc::clone(starter), &task, restriction, &maker.parts).ok()?;
    // The default seed of `pack monkey`, so that it shows the same odds.
    let luck = setup
        .breaches(maker.board)
        .is_empty()
        .then(|| monkey(&setup, maker.stage, recipe.tries, 1))?;
    let changes = if let Task::Repair(count) = task { count as usize } else { changes.len() };
    Some(Found { starter: Arc::clone(starter), task, changes, luck })
}
