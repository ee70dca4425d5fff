//! What `check` and `watch` say of a graded board.

use std::cmp::Ordering;

use relayc_board::Board;
use relayc_core::next_stage::next_puzzle;
use relayc_core::{Checked, Outcome};
use relayc_diagnostic::words::counted;
use relayc_diagnostic::{Diagnostic, MAX_SHOWN};
use relayc_grade::{Comparison, Line, Source, tabulate};

use super::style::{ERROR, GOOD, STRONG, UNPROVED, paint, sanitize};
use super::table::Columns;

/// The verdict and the board's measures, and on further lines what was covered.
pub(crate) fn summary(checked: &Checked) -> String {
    let compiled = &checked.compiled;
    let word = word(&checked.outcome);
    let mut text =
        format!("{word} {}: {}\n", paint(STRONG, sanitize(&compiled.name)), measures(checked));
    match &checked.outcome {
        Outcome::Pass(Some(coverage)) => {
            text += &format!("     {}: {coverage}\n", coverage.word());
        }
        Outcome::Pass(None) => text += "     it compiles, and has no stage to be graded against\n",
        Outcome::Unproved(_) => {
            return text + "     no failure was found, but without a proof this is not a pass\n";
        }
        Outcome::Fail | Outcome::Error => return text,
    }
    text.extend(stars(checked));
    text.extend(best_known(checked));
    let board = compiled
        .unit
        .board()
        .map(|board| &**board)
        .filter(|_| compiled.setup.as_ref().is_none_or(|it| it.is_free_form()));
    let has_border = |board: &&Board| board.used().is_some_and(|at| at.size != board.size());
    if let Some(trimmed) = board.filter(has_border).and_then(|board| board.trimmed().ok()) {
        let (size, area) = (trimmed.size(), trimmed.size().area());
        text += &format!(
            "     without its empty border it would be {size}, area {area}: `relayc edit FILE trim`\n"
        );
    }
    if checked.earns_progress() {
        let next = next_puzzle(&compiled.unit);
        text.extend(next.map(|name| format!("     next: `relayc new {name}`\n")));
    } else {
        text += "     this pass is not recorded as progress, since it has no proof\n";
    }
    text
}

/// The line that sets a passing board beside the smallest that is known.
fn best_known(Checked { compiled, .. }: &Checked) -> Option<String> {
    let best = compiled.unit.stage.as_ref()?.best_known()?;
    let words = match compiled.unit.board()?.size().area().cmp(&best.into()) {
        Ordering::Less => paint(GOOD, format!("smaller than the best known area, {best}")),
        Ordering::Equal => paint(GOOD, "as small as the best known board"),
        Ordering::Greater => format!("the best known area is {best}"),
    };
    Some(format!("     {words}\n"))
}

fn stars(checked: &Checked) -> Option<String> {
    let (stars, cost) = (checked.compiled.unit.stage.as_ref()?.puzzle().stars?, checked.cost()?);
    let next = stars.next(cost).map(|cost| format!(": {} earns another", stars.measure.show(cost)));
    let earned = super::progress::stars(stars.earned(cost));
    Some(format!("     {earned} for {}{}\n", stars.measure.show(cost), next.unwrap_or_default()))
}

/// The coloured word for an outcome.
pub(crate) fn word(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Pass(_) => paint(GOOD, "pass"),
        Outcome::Unproved(_) => paint(UNPROVED, "unproved"),
        Outcome::Fail => paint(ERROR, "fail"),
        Outcome::Error => paint(ERROR, "error"),
    }
}

/// Formats the stage, size, par and relay count, or else the number of errors.
fn measures(Checked { compiled, outcome, .. }: &Checked) -> String {
    let Some(netlist) = &compiled.netlist else {
        return match compiled.diagnostics.iter().filter(|found| Diagnostic::is_error(found)).count()
        {
            count if count > MAX_SHOWN => format!("more than {MAX_SHOWN} errors"),
            count => counted(count, "error"),
        };
    };
    let stage = compiled.unit.stage_name().map(|stage| format!("stage {}", sanitize(&stage)));
    let relays = counted(netlist.relays().len(), "relay");
    let Some(board) = compiled.unit.board() else {
        let relays = compiled.unit.cover().map_or(relays, |it| counted(it.terms().len(), "group"));
        return Vec::from_iter(stage.into_iter().chain([relays])).join(", ");
    };
    let area = board.size().area();
    let par = compiled.unit.stage.as_ref().and_then(|stage| stage.par()).map(|par| {
        match (outcome, area.cmp(&par.into())) {
            (Outcome::Pass(_), Ordering::Less) => paint(GOOD, format!("under par {par}")),
            (Outcome::Pass(_), Ordering::Equal) => paint(GOOD, format!("on par {par}")),
            _ => format!("par {par}"),
        }
    });
    let size = format!("{}, {}", board.size(), paint(STRONG, format!("area {area}")));
    [stage, Some(size), par, Some(relays)].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Formats the table of a small stage: its truth table after a pass, or the rows that a failing
/// board gets wrong. For the groups of a map, it is the map.
pub(crate) fn table(Checked { compiled, outcome, .. }: &Checked) -> Option<String> {
    if let Some(cover) = compiled.unit.cover() {
        let terms = cover.terms().into_iter().map(|(letter, term)| format!("  {letter}: {term}\n"));
        return Some(format!("{}{}", cover.grid(), String::from_iter(terms)));
    }
    let stage = compiled.unit.stage.as_ref()?;
    let table = Columns::of_small_stage(stage)?;
    match outcome {
        Outcome::Pass(_) => Some(table),
        // A board over its size may be far too large to run again for each row.
        Outcome::Fail
            if compiled.unit.board().is_none_or(|it| it.size().fits_in(stage.limit())) =>
        {
            let board = Source::Board(compiled.netlist.as_ref()?);
            let Comparison { ports, lines } = tabulate(board, Some(Source::Stage(stage))).ok()?;
            (!lines.iter().all(Line::agrees))
                .then(|| Columns::new(&ports, stage.groups()).lines(&lines, "expected"))
        }
        Outcome::Unproved(_) | Outcome::Fail | Outcome::Error => None,
    }
}
