//! Finds the errors that come of pasting, by reading the text again as it would have been typed.
//!
//! A curly quote is at home in a comment or a title, and some readers take any kind of space. The
//! second reading tells those from the artifacts that do harm, with no knowledge of any grammar.

use std::collections::HashSet;

use relayc_diagnostic::{Diagnostic, FileId, Source, Span, lines};
use relayc_syntax::paste::{Artifact, artifacts, retype};

use super::InputKind;
use crate::shell_word;

/// Has each error that an artifact caused name it, and drops those that only followed from one.
pub(super) fn blame(
    kind: InputKind,
    source: &Source,
    file: FileId,
    found: Vec<Diagnostic>,
    reread: impl FnOnce(&str) -> Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let all: Vec<Artifact> = artifacts(&source.text).collect();
    if all.is_empty() {
        return found;
    }
    let likeness = |it: &Diagnostic| (it.code.id(), retype(&it.message, artifacts(&it.message)));
    let again = reread(&retype(&source.text, without_quotations(&all, &source.text)));
    let left: HashSet<_> = again.iter().filter(|it| it.is_error()).map(likeness).collect();
    let place = |it: &Diagnostic| it.span().filter(|span| span.file == file && it.is_error());
    let is_cured = |it: &Diagnostic| !left.contains(&likeness(it));

    let mut culprits: Vec<Option<&Artifact>> =
        (found.iter()).map(|error| culprit(&all, source, place(error)?, is_cured(error))).collect();
    if culprits.iter().all(Option::is_none) {
        // A string that a curly quote fails to close is missed only at the end of the file.
        let first = found.iter().enumerate().find_map(|(index, it)| Some((index, place(it)?)));
        let Some((index, span)) = first.filter(|_| left.is_empty()) else { return found };
        culprits[index] = all.iter().rfind(|it| it.bytes.start <= span.range().end).or(all.first());
    }

    // A fence or an invisible character can hide a declaration, which makes nonsense of the rest.
    let is_garbled = culprits.iter().flatten().any(|it| it.plain == Some(""));
    let mut named = HashSet::new();
    let judged = found.into_iter().zip(culprits).filter_map(|(error, culprit)| match culprit {
        Some(it) => named.insert(it.bytes.start).then(|| name(kind, source, file, it, error)),
        None => (place(&error).is_none() || !(is_garbled || is_cured(&error))).then_some(error),
    });
    judged.collect()
}

/// The artifacts but for the curly quotes in a string, which their plain forms would end.
fn without_quotations(all: &[Artifact], text: &str) -> impl Iterator<Item = Artifact> {
    let strings = |quote: &str| -> Vec<usize> {
        let ends = lines(text).flat_map(|(start, line)| {
            let paired = line.matches(quote).count() / 2 * 2;
            line.match_indices(quote).take(paired).map(move |(at, _)| start + at)
        });
        ends.collect()
    };
    let quotes = ["\"", "'"].map(|quote| (quote, strings(quote)));
    let is_quoted = move |it: &Artifact| {
        let ends = quotes.iter().find(|(quote, _)| it.plain == Some(quote));
        ends.is_some_and(|(_, ends)| ends.partition_point(|&at| at < it.bytes.start) % 2 == 1)
    };
    all.iter().filter(move |it| !is_quoted(it)).cloned()
}

/// The artifact that an error starts at, or for one that retyping cures, the likeliest on its line.
fn culprit<'a>(
    all: &'a [Artifact],
    source: &Source,
    span: Span,
    is_cured: bool,
) -> Option<&'a Artifact> {
    let at = span.range();
    let line = source.line_range(source.location(at.start).line)?;
    let rest = &all[all.partition_point(|it| it.bytes.end <= line.start)..];
    let on_line = &rest[..rest.partition_point(|it| it.bytes.start < line.end)];
    let (before, after) = on_line.split_at(on_line.partition_point(|it| it.bytes.end <= at.start));
    match after.first() {
        Some(it) if it.bytes.start <= at.start => Some(it),
        _ if !is_cured => None,
        Some(it) if it.bytes.start < at.end => Some(it),
        next => before.last().or(next),
    }
}

/// The error in terms of its artifact. It keeps its code, on which scripts match.
fn name(
    kind: InputKind,
    source: &Source,
    file: FileId,
    artifact: &Artifact,
    error: Diagnostic,
) -> Diagnostic {
    let (span, written) = (file.span(artifact.bytes.clone()), &source.text[artifact.bytes.clone()]);
    let what = match written.chars().next().filter(|first| !first.is_ascii()) {
        Some(character) => format!("{} (U+{:04X})", artifact.name, u32::from(character)),
        None => artifact.name.to_owned(),
    };
    let named = Diagnostic::new(error.code, format!("{what} cannot stand here"));
    let named = Diagnostic { scenes: error.scenes, ..named }
        .label(span, artifact.name)
        .fact("text that is pasted from a web page, a chat or a word processor often has these");
    let Some(plain) = artifact.plain else {
        return match kind {
            InputKind::Board => {
                named.help("type `+` or `#` where wires join, and `x` where they cross")
            }
            _ => named.help("delete it"),
        };
    };
    let named = named.mend(span, plain).help(match plain {
        "" => "delete it".to_owned(),
        " " => "type a plain space in its place".to_owned(),
        _ => format!("type `{plain}` in its place"),
    });
    match kind {
        InputKind::Board => named
            .help(format!("`relayc fmt --snap {}` repairs pasted text", shell_word(&source.name))),
        _ => named,
    }
}
