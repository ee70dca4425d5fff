//! The stages of a pack, and all that one of them asks.

use relayc_board::{Direction, Signal};
use relayc_core::{Act, NamedStage, Pack, shell_word};
use relayc_diagnostic::words::counted;
use relayc_stage::Stage;

use super::style::{FAINT, STRONG, paint, prose, sanitize};
use super::table::Columns;

/// What `allow_sampled = true` means for a player.
const SAMPLED_RULE: &str = "A board with no proof passes if no failure is found in a sample.";

/// The columns that a pack's ids take.
pub(crate) fn id_width(pack: &Pack) -> usize {
    pack.manifest.ids().map(|id| id.len() + 1).max().unwrap_or(0).max(13)
}

/// A stage's par, or else what kind of puzzle it is.
pub(crate) fn aim(stage: &Stage) -> String {
    let par = stage.par().map(|par| format!("par {par}"));
    par.or(stage.kind().map(str::to_owned)).unwrap_or_default()
}

/// The column of best known areas, which is empty if no stage of the pack has one.
pub(crate) fn best_known(pack: &Pack, stage: &Stage) -> String {
    let is_wanted = pack.stages.iter().any(|named| named.stage().best_known().is_some());
    let known = stage.best_known().map(|area| format!("best known {area}")).unwrap_or_default();
    if is_wanted { format!(" {known:<16}") } else { String::new() }
}

/// An act's title, over its story.
pub(crate) fn opening(act: &Act) -> String {
    let story =
        Some(&act.story).filter(|it| !it.is_empty()).map(|it| prose(it, super::width().min(80)));
    format!("{}\n{}", paint(STRONG, sanitize(&act.title)), story.unwrap_or_default())
}

pub(crate) fn list(pack: &Pack) -> String {
    let width = id_width(pack);
    let line = |named: &NamedStage| {
        let stage = named.stage();
        format!(
            "  {:<width$}{} {}\n",
            named.id,
            paint(FAINT, format!("{:<8}{}", aim(&stage), best_known(pack, &stage))),
            pins(&stage)
        )
    };
    let text =
        String::from_iter(pack.acts().map(|(act, stages)| {
            opening(act) + &String::from_iter(stages.iter().map(line)) + "\n"
        }));
    let first = &pack.stages[0];
    let any = format!("{}ID", first.name.strip_suffix(&first.id).unwrap_or_default());
    let any = sanitize(&shell_word(&any));
    text + &format!(
        "`relayc stages {any}` shows a lesson, and `relayc new {any}` starts a board.\n"
    )
}

pub(crate) fn other_packs() -> String {
    let line = |pack: Pack| {
        let count = counted(pack.stages.len(), "stage");
        format!("  relayc stages {:<8}{}, in {count}\n", pack.name, pack.manifest.title)
    };
    format!("\n{}\n", paint(STRONG, "Other packs"))
        + &Pack::all_built_in().skip(1).map(line).collect::<String>()
}

pub(crate) fn describe(named: &NamedStage) -> String {
    let (stage, width) = (named.stage(), super::width().min(80));
    let par = stage.par().map(|par| format!(", par {par}")).unwrap_or_default();
    let title = paint(STRONG, sanitize(stage.title().unwrap_or(&named.name)));
    let known = stage.best_known().map(|area| format!(", best known {area}")).unwrap_or_default();
    let heading = format!("{title}: {}, at most {}{par}{known}\n", pins(&stage), stage.limit());
    let formulas = stage.behaviour().into_iter().filter(|_| !stage.is_hidden());
    let behaviour = formulas.map(|line| format!("  {}\n", sanitize(&line))).collect();
    let sections = [
        heading,
        prose(stage.task(), width),
        behaviour,
        Columns::of_small_stage(&stage).unwrap_or_default(),
        prose(stage.lesson(), width),
        prose(&stage.rules().join(" "), width),
        prose(if stage.allows_sampled() { SAMPLED_RULE } else { "" }, width),
    ];
    sections.into_iter().filter(|it| !it.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

/// A stage's inputs and outputs, on one line.
pub(crate) fn pins(stage: &Stage) -> String {
    let [inputs, outputs] = [Direction::Input, Direction::Output].map(|direction| {
        Vec::from_iter(stage.signals(direction).iter().map(Signal::to_string)).join(" ")
    });
    format!("{inputs} → {outputs}")
}
