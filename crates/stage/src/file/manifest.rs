//! Reads a pack's manifest, `pack.toml`.

use std::collections::HashMap;

use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, FileId, Span};
use relayc_formula::report::{ErrorReport, OrReported, all};

use super::document::{check_format, parse_toml, read_id};
use super::item::Item;
use super::text::one_line;
use crate::{Achievement, Act, Goal, Group, Pack, codes};

/// The place in the manifest of each stage id so far.
type Listed = HashMap<String, Span>;

impl Pack {
    /// Reads a `pack.toml`, or else reports every independent mistake in it.
    pub fn parse(file: FileId, text: &str) -> Result<Self, Vec<Diagnostic>> {
        Self::parse_with_acts(file, text).map(|(pack, _)| pack)
    }

    /// Does what [`Self::parse`] does, and gives an act for each group too.
    pub fn parse_with_acts(file: FileId, text: &str) -> Result<(Self, Vec<Act>), Vec<Diagnostic>> {
        let mut report = ErrorReport::default();
        let pack = read(file, text, &mut report);
        report.finish(pack)
    }
}

/// Reads the whole manifest.
fn read(file: FileId, text: &str, report: &mut ErrorReport) -> OrReported<(Pack, Vec<Act>)> {
    let document = parse_toml(file, text, report)?;
    let root = Item::root(file, &document);
    check_format(root, report)?;
    let pack = root.record(&["title", "groups", "achievements", "format"], report)?;
    let title = pack.text("title", "\"First steps\"", report);

    let mut listed = Listed::new();
    let groups = pack.require("groups", r#"[{ title = "Gates", stages = ["first"] }]"#, report)?;
    let read = groups.list(report)?.into_iter().map(|it| read_group(it, &mut listed, report));
    let (read, acts) = all(read)?.into_iter().unzip();
    if listed.is_empty() {
        return Err(groups.wrong("at least one stage", report));
    }
    let achievements = pack.each("achievements", report, |it, report| {
        let record = it.record(&["key", "title", "goal"], report)?;
        let key = record.text("key", "\"first\"", report);
        let title = record.text("title", "\"First light\"", report);
        let goal = read_goal(record.require("goal", "\"solve-pack\"", report)?, &listed, report);
        Ok(Achievement { key: key?, title: title?, goal: goal? })
    });
    Ok((Pack { title: title?, groups: read, achievements: achievements? }, acts))
}

/// Reads a group, and adds its stages to `listed`.
fn read_group(
    item: Item,
    listed: &mut Listed,
    report: &mut ErrorReport,
) -> OrReported<(Group, Act)> {
    let group = item.record(&["title", "story", "stars", "stages"], report)?;
    let story = group.optional("story", |it| it.string(report).map(one_line));
    let stars = group.optional("stars", |it| it.integer(0..=1_000_000, report));
    let title = group.text("title", "\"Gates\"", report);
    let ids = group.require("stages", r#"["first", "second"]"#, report)?.list(report)?;
    let stages = all(ids.into_iter().map(|item| {
        // In its own letter case, since it is a file's name.
        let id = read_id(item, report).and(item.string(report))?;
        match listed.insert(id.to_owned(), item.span) {
            None => Ok(id.to_owned()),
            Some(first) => report.fail(
                Diagnostic::new(codes::DEFINED_TWICE, format!("`{id}` is listed twice"))
                    .label(item.span, "the second")
                    .label(first, "the first"),
            ),
        }
    }));
    let act = Act {
        title: title?,
        story: story?.unwrap_or_default(),
        stars: stars?.unwrap_or(0) as usize,
    };
    Ok((Group { title: act.title.clone(), stages: stages? }, act))
}

/// Reads an achievement's goal, which may name only stages that are listed.
fn read_goal(item: Item, listed: &Listed, report: &mut ErrorReport) -> OrReported<Goal> {
    if !item.is_table() {
        return match &*one_line(item.string(report)?) {
            "reach-par" => Ok(Goal::ReachPar),
            "beat-par" => Ok(Goal::BeatPar),
            "solve-pack" => Ok(Goal::SolvePack),
            _ => Err(item.wrong("`reach-par`, `beat-par`, `solve-pack` or a table", report)),
        };
    }
    let keys = ["solve-all", "solve-any"];
    let list = item.record(&keys, report)?.either(keys, r#"["first"]"#, report)?;
    let ids = all(list.list(report)?.into_iter().map(|item| match item.string(report)? {
        id if listed.contains_key(id) => Ok(id.to_owned()),
        id => report.fail(
            Diagnostic::new(codes::UNKNOWN_NAME, format!("the pack has no stage {}", quoted(id)))
                .label(item.span, "not in any group"),
        ),
    }))?;
    Ok(if list.key == keys[0] { Goal::SolveAll(ids) } else { Goal::SolveAny(ids) })
}
