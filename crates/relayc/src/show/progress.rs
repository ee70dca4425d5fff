//! The text that reports best results and achievements.

use std::cmp::Ordering;

use relayc_core::next_stage::{NextGoal, next_goal};
use relayc_core::{Best, NamedStage, News, Pack, Progress, shell_word};
use relayc_diagnostic::words::counted;
use relayc_stage::Achievement;
use relayc_stage::puzzle::{Stars, Task};

use super::stages;
use super::style::{ADVICE, FAINT, GOOD, STRONG, UNPROVED, paint, sanitize};

/// Formats a new best and its achievements, to go under a verdict.
pub(crate) fn news(News { stage, area, beaten, achievements }: &News) -> String {
    let before =
        beaten.map_or("the first to clear it".to_owned(), |best| format!("down from {best}"));
    let mut text = format!("     {} for {stage}: area {area}, {before}\n", paint(GOOD, "new best"));
    for achievement in achievements {
        text += &format!("     {}: {}\n", paint(GOOD, "achievement"), describe(achievement));
    }
    text
}

/// Formats the progress through one pack.
pub(crate) fn status(pack: &Pack, progress: &Progress) -> String {
    let best = |named: &NamedStage| progress.best.get(&named.id);
    let unproved = |named: &NamedStage| progress.best_unproved(&named.id);
    let width = stages::id_width(pack);
    let earned = pack.stars(progress);
    let mut text = String::new();
    for (act, stages) in pack.acts() {
        let title = paint(STRONG, sanitize(&act.title));
        // An act that needs stars takes one line before it is open or begun, and again when it is done.
        if act.stars > earned
            && stages.iter().all(|named| best(named).or(unproved(named)).is_none())
        {
            text += &format!(
                "{title} {}\n",
                paint(FAINT, format!("opens at {}", counted(act.stars, "star")))
            );
        } else if act.stars > 0
            && stages.iter().all(|named| best(named).is_some_and(|it| has_every_star(named, it)))
        {
            text += &format!("{title} {}\n", paint(GOOD, "is done"));
        } else {
            text += &format!("{title}\n");
            text.extend(stages.iter().map(|named| stage_lines(pack, named, width, progress)));
        }
    }
    if !pack.manifest.achievements.is_empty() {
        text += &format!("\n{}\n", paint(STRONG, "Achievements"));
    }
    for achievement in &pack.manifest.achievements {
        text +=
            &format!("  {} {}\n", tick(progress.has_in(pack, achievement)), describe(achievement));
    }

    let cleared = pack.stages.iter().filter_map(best).count();
    let stars = if pack.most_stars() > 0 {
        format!(", and {earned} of {} stars", pack.most_stars())
    } else {
        String::new()
    };
    let (count, next) = (pack.stages.len(), sanitize(&next(pack, progress)));
    text + &format!(
        "\n{cleared} of {count} stages cleared{stars}.\n{} {next}\n",
        paint(ADVICE, "Next:")
    )
}

/// Whether a best leaves no star to earn.
fn has_every_star(named: &NamedStage, best: &Best) -> bool {
    named.stage().puzzle().stars.is_none_or(|stars| stars.next(best.cost()).is_none())
}

/// Draws the stars earned, as in "★★☆".
pub(crate) fn stars(earned: usize) -> String {
    paint(GOOD, "★".repeat(earned)) + &paint(FAINT, "☆".repeat(Stars::MOST - earned))
}

/// Says what to do next in a pack.
fn next(pack: &Pack, progress: &Progress) -> String {
    match next_goal(pack, progress) {
        Some(NextGoal::Clear(named))
            if let Some(Best { board: Some(path), .. }) = progress.best_unproved(&named.id) =>
        {
            let path = path.to_string_lossy();
            format!("{} is unproved. `relayc check {}` says why.", named.id, shell_word(&path))
        }
        Some(NextGoal::Clear(named)) => {
            let (id, name) = (&named.id, shell_word(&named.name));
            format!(
                "{id}. `relayc stages {name}` has the lesson, and `relayc new {name}` starts it."
            )
        }
        Some(NextGoal::EarnStar(named, cost)) => {
            format!("bring {} down to {cost}, for another star.", named.id)
        }
        Some(NextGoal::ReachPar(named)) => format!("bring {} down to its par.", named.id),
        None => "make any of them smaller.".to_owned(),
    }
}

fn tick(is_done: bool) -> String {
    if is_done { paint(GOOD, "✓") } else { paint(FAINT, "·") }
}

/// Formats a stage with a line each for the best by hand, the best by a tool, and an unproved board
/// that would beat both.
fn stage_lines(pack: &Pack, named: &NamedStage, width: usize, progress: &Progress) -> String {
    let (stage, id) = (named.stage(), &named.id);
    let bests = [(progress.best_by_hand(id), ""), (progress.best_by_tool(id), ", by a tool")];
    let results = bests.into_iter().filter_map(|(best, how): (Option<&Best>, _)| {
        let best = best?;
        let standing = match stage.par().map(|par| best.area.cmp(&par.into())) {
            Some(Ordering::Less) => "under par",
            Some(Ordering::Equal) => "on par",
            _ => "",
        };
        let score = match (stage.puzzle().stars, &stage.puzzle().task) {
            (Some(it), _) => {
                format!("{} {:<16}", stars(it.earned(best.cost())), it.measure.show(best.cost()))
            }
            (None, Task::Draw) if stage.restriction().is_none() => {
                format!("best {:<5} {}", best.area, paint(GOOD, format!("{standing:<9}")))
            }
            (None, _) => " ".repeat(20),
        };
        let source =
            best.board.as_ref().map_or("in the browser game".into(), |it| it.to_string_lossy());
        Some(format!("{score} {}", paint(FAINT, sanitize(&source) + how)))
    });
    let unproved = progress.best_unproved(id).and_then(|best| best.board.as_ref()).map(|path| {
        let word = paint(UNPROVED, format!("{:<20}", "unproved"));
        format!("{word} {}", paint(FAINT, sanitize(&path.to_string_lossy())))
    });
    let sign = match progress.best.contains_key(id) {
        false if unproved.is_some() => paint(UNPROVED, "?"),
        is_cleared => tick(is_cleared),
    };
    let mut results = results.chain(unproved);
    let aims = format!("{:<9}{}", stages::aim(&stage), stages::best_known(pack, &stage));
    let line = format!("  {sign} {id:<width$}{aims} {}", results.next().unwrap_or_default());
    let indent = " ".repeat(5 + width + aims.len());
    let further_lines = String::from_iter(results.map(|result| format!("{indent}{result}\n")));
    format!("{}\n{further_lines}", line.trim_end())
}

fn describe(Achievement { title, goal, .. }: &Achievement) -> String {
    format!("{} {}", sanitize(title), paint(FAINT, format!("({goal})")))
}
