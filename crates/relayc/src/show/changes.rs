//! What `diff` and `edit` say of two versions of a board.

use relayc_core::{
    Checked, Effort, Likeness, describe_steps, has_extension, likeness_with, replay_command,
};
use relayc_diagnostic::words::counted;
use relayc_diagnostic::{Sources, lines};
use relayc_diff::{Behaviour, Changes, Difference};
use relayc_grade::Response;
use relayc_sim::Netlist;
use relayc_syntax::{Item, Picture};
use similar::{ChangeTag, TextDiff};

use super::side_by_side::side_by_side;
use super::style::{ERROR, FAINT, GOOD, paint, sanitize};
use super::{diagnostic, verdict};

/// One of the two versions that are compared.
pub(crate) struct Version {
    pub(crate) checked: Checked,
    pub(crate) sources: Sources,
}

impl Version {
    fn text(&self) -> String {
        let text = &self.sources[self.checked.compiled.unit.file].text;
        lines(text).flat_map(|(_, line)| [line, "\n"]).collect()
    }

    /// All that it says besides its board, so that no change goes unshown.
    fn words(&self) -> String {
        let script = &self.checked.compiled.unit.script;
        let items = script.items.iter().map(|item| match item {
            Item::Prose(prose) => prose.clone(),
            Item::Statement(statement, comment) => {
                format!("{statement}  {}", comment.as_deref().unwrap_or_default())
            }
        });
        let all: Vec<String> =
            items.chain(script.remarks.iter().map(|it| it.text.clone())).collect();
        let lines =
            all.iter().flat_map(|text| text.lines()).map(str::trim).filter(|line| !line.is_empty());
        lines.flat_map(|line| [line, "\n"]).collect()
    }
}

/// Formats the whole comparison. A side is `None` if the file was added or deleted.
pub(crate) fn whole(versions: [Option<&Version>; 2]) -> String {
    let boards = versions.map(|version| version?.checked.compiled.unit.board());
    let (Some((old, new)), [Some(before), Some(after)]) = (versions[0].zip(versions[1]), boards)
    else {
        return as_text(versions);
    };
    let changes = Changes::new([before, after]);
    let pictures = Picture::new(before).ok().zip(Picture::new(after).ok());
    let pictures = pictures.filter(|_| !changes.phrases.is_empty());
    let pictures =
        pictures.map(|(old, new)| side_by_side([&old, &new], &changes, super::width()) + "\n");
    let words = line_diff(&old.words(), &new.words(), 0);
    format!(
        "{words}{}{}",
        pictures.unwrap_or_default(),
        summarise([&old.checked, &new.checked], &layout_phrases(&changes), Effort::Full)
    )
}

/// Compares two versions as plain text, for a file that came or went, or a version that is no
/// board.
fn as_text(versions: [Option<&Version>; 2]) -> String {
    let [old, new] = versions.map(|version| version.map(Version::text).unwrap_or_default());
    let mut text = line_diff(&old, &new, 3);
    for (side, version) in versions.into_iter().enumerate() {
        let Some(Version { checked, sources }) = version else { continue };
        let role =
            if versions[1 - side].is_some() { ["old", "new"] } else { ["deleted", "added"] }[side];
        let compiled = &checked.compiled;
        text += &match (compiled.unit.board(), compiled.diagnostics.first()) {
            _ if !has_extension(&compiled.unit.path, "rg") => String::new(),
            (Some(board), _) => {
                format!(
                    "{role}: {}, area {}; {}\n",
                    board.size(),
                    board.size().area(),
                    verdict::word(&checked.outcome)
                )
            }
            (None, first) => format!(
                "{role}: {}",
                first.map(|it| diagnostic::brief(it, sources)).unwrap_or_default()
            ),
        };
    }
    text
}

fn line_diff(old: &str, new: &str, context: usize) -> String {
    // Lines are matched in time that grows with their number times the changes.
    const MAX_LINES: usize = 20_000;
    if old != new && old.lines().count() + new.lines().count() > MAX_LINES {
        return "The texts differ, and are too long to compare line by line.\n".to_owned();
    }
    let diff = TextDiff::from_lines(old, new);
    let groups = diff.grouped_ops(context).into_iter().map(|group| {
        let changes = group.iter().flat_map(|op| diff.iter_changes(op)).map(|change| {
            let line = sanitize(change.value().trim_end());
            let line = match change.tag() {
                ChangeTag::Delete => paint(ERROR, format!("-{line}")),
                ChangeTag::Insert => paint(GOOD, format!("+{line}")),
                ChangeTag::Equal => format!(" {line}"),
            };
            line.trim_end().to_owned() + "\n"
        });
        changes.collect::<String>()
    });
    groups.collect::<Vec<_>>().join(&if context > 0 {
        paint(FAINT, "…") + "\n"
    } else {
        String::new()
    })
}

/// Sums up a change, as in "4×3 → 3×3, area 12 → 9; column 2 removed; same circuit". Both versions
/// must have a board.
pub(crate) fn summary(boards: [&Checked; 2]) -> String {
    summarise(
        boards,
        &layout_phrases(&Changes::new(
            boards.map(|it| it.compiled.unit.board().expect("it has a board")),
        )),
        Effort::Quick,
    )
}

/// Sums up a change as [`summary`] does, without what moved where.
pub(crate) fn outcome(boards @ [old, new]: [&Checked; 2]) -> String {
    let is_same = old.compiled.unit.original() == new.compiled.unit.original();
    summarise(boards, &Vec::from_iter(is_same.then(|| "nothing changed".to_owned())), Effort::Quick)
}

/// What moved where, in a few phrases.
fn layout_phrases(changes: &Changes) -> Vec<String> {
    if changes.phrases.is_empty() {
        vec!["same layout".to_owned()]
    } else {
        changes.phrases.clone()
    }
}

/// Sums up a step in building a board: its size, and its verdict with the first thing that is
/// wrong. Both versions must have a board.
pub(crate) fn progress(boards @ [old, new]: [&Checked; 2]) -> String {
    let is_same = old.compiled.unit.original() == new.compiled.unit.original();
    let error = new.compiled.diagnostics.first().filter(|it| it.is_error());
    let error = error.map(|it| format!(": {}", sanitize(&it.message))).unwrap_or_default();
    let same = if is_same { "; nothing changed" } else { "" };
    format!("{}{same}; {}{error}\n", sizes(boards), verdict::word(&new.outcome))
}

/// The size and the area, and what they were if they have changed.
fn sizes(boards: [&Checked; 2]) -> String {
    let [before, after] = boards.map(|it| it.compiled.unit.board().expect("it has a board").size());
    match before == after {
        true => format!("{after}, area {}", after.area()),
        false => format!("{before} → {after}, area {} → {}", before.area(), after.area()),
    }
}

fn summarise(boards @ [old, new]: [&Checked; 2], layout: &[String], effort: Effort) -> String {
    let mut phrases = vec![sizes(boards)];
    phrases.extend_from_slice(layout);
    let likeness = likeness_with(boards, effort);
    phrases.extend(likeness.as_ref().map(|likeness| match likeness {
        Likeness::SameCircuit => "same circuit".to_owned(),
        Likeness::BothPass => "another circuit, which passes too".to_owned(),
        Likeness::Searched(Behaviour::Same) => {
            "another circuit, with the same behaviour, proved".to_owned()
        }
        Likeness::Searched(Behaviour::Alike(steps)) => {
            format!("another circuit, with no difference found in {}", counted(steps, "step"))
        }
        Likeness::Searched(Behaviour::Differs(_)) => paint(ERROR, "behaviour changed"),
        Likeness::Searched(Behaviour::Incomparable) => {
            "other pins, so behaviour is not compared".to_owned()
        }
    }));
    let [was, is] = boards.map(|it| verdict::word(&it.outcome));
    if was != is {
        phrases.push(format!("verdict {was} → {is}"));
    } else if new.is_unproved() {
        phrases.push(format!("still {is}"));
    }
    let mut text = phrases.join("; ") + "\n";
    if let (Some(Likeness::Searched(Behaviour::Differs(found))), Some(netlist)) =
        (&likeness, &old.compiled.netlist)
    {
        text += &describe_difference(found, netlist, &new.compiled.name);
    }
    text
}

fn describe_difference(
    Difference { steps, results }: &Difference,
    netlist: &Netlist,
    file: &str,
) -> String {
    let [was, is] = [0, 1].map(|side| match (&results[side], &results[1 - side]) {
        (Err(fault), _) => fault.name().to_owned(),
        (Ok(response), other) => {
            let describe_output = |response: &Response, index: usize| {
                let has_glitch = response.glitches.iter().any(|glitch| glitch.output == index);
                format!(
                    "{}{}",
                    response.outputs[index],
                    if has_glitch { " with a glitch" } else { "" }
                )
            };
            let differing = netlist.outputs().enumerate().filter_map(|(index, pin)| {
                let value = describe_output(response, index);
                let is_equal =
                    other.as_ref().is_ok_and(|other| describe_output(other, index) == value);
                (!is_equal).then(|| format!("{}={value}", pin.port.name))
            });
            let settings: Vec<String> = differing.collect();
            if settings.is_empty() { "no fault".to_owned() } else { settings.join(" ") }
        }
    });
    let (when, replay) =
        (describe_steps(netlist, steps), sanitize(&replay_command(file, netlist, steps)));
    let has_glitch = results.iter().flatten().any(|response| !response.glitches.is_empty());
    let flags = if has_glitch { " --ticks" } else { "" };
    format!("{when}: {was} → {is}\nreplay: {replay}{flags}\n")
}
