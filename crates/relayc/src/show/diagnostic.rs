//! A diagnostic as text: its message, the source around its labels, and its notes.

use anstyle::Style;
use relayc_diagnostic::{Diagnostic, MAX_SHOWN, NoteKind, Sources};

use super::excerpt::Excerpt;
use super::style::{ADVICE, ERROR, FAINT, STRONG, WARNING, paint, sanitize};

/// The most labels with words to draw. More would hide the picture.
const MAX_LABELS: usize = 12;

/// Formats the diagnostics in full, up to the limit on how many are shown, each followed by a blank
/// line.
pub(crate) fn all(diagnostics: &[Diagnostic], sources: &Sources, width: usize) -> String {
    let shown = diagnostics.iter().take(MAX_SHOWN);
    let mut text: String = shown.map(|one| full(one, sources, width) + "\n").collect();
    if diagnostics.len() > MAX_SHOWN {
        text += &format!("There is more: only the first {MAX_SHOWN} diagnostics are shown.\n\n");
    }
    text
}

/// Formats a diagnostic on one line.
pub(crate) fn brief(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let place = diagnostic.span().map(|span| {
        let (name, at) = (sanitize(&sources[span.file].name), sources.location(span));
        paint(FAINT, format!(" ({name}:{}:{})", at.line, at.column))
    });
    format!("{}{}\n", heading(diagnostic), place.unwrap_or_default())
}

/// `file:line:column: message`, with no styles and no line ending.
pub(crate) fn short(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let place = diagnostic.span().map(|span| {
        let at = sources.location(span);
        format!("{}:{}:{}: ", sources[span.file].name, at.line, at.column)
    });
    let Diagnostic { code, message, .. } = diagnostic;
    sanitize(&format!("{}{}: {message} [{code}]", place.unwrap_or_default(), code.severity()))
}

/// Formats a diagnostic with its excerpts and notes.
pub(crate) fn full(diagnostic: &Diagnostic, sources: &Sources, width: usize) -> String {
    let (mut labels, mut worded) = (diagnostic.labels.clone(), 0);
    labels.retain(|label| {
        worded += usize::from(!label.message.is_empty());
        worded <= MAX_LABELS || label.message.is_empty()
    });
    let labels = &labels[..];
    let mut excerpts: Vec<Excerpt<'_>> = Vec::new();
    for file in labels.iter().map(|label| label.span.file) {
        if excerpts.iter().all(|excerpt| excerpt.file() != file) {
            excerpts.push(Excerpt::new(sources, file, labels, &diagnostic.scenes));
        }
    }
    let digits = excerpts.iter().map(Excerpt::digits).max().unwrap_or(1);
    let margin = |number: &str, bar: &str| paint(FAINT, format!(" {number:>digits$} {bar}"));
    let room = width.saturating_sub(digits + 4);

    let mut lines = vec![heading(diagnostic)];
    for (index, excerpt) in excerpts.iter().enumerate() {
        let corner = margin("", if index == 0 { "╭─[" } else { "├─[" });
        lines.push(format!("{corner}{}{}", excerpt.place(), paint(FAINT, "]")));
        for (number, text) in excerpt.rows(room, colour(diagnostic)) {
            lines.push(match (number, text) {
                (_, None) => margin("", "┆"),
                (number, Some(text)) => {
                    let number = number.map(|number| number.to_string()).unwrap_or_default();
                    format!("{} {text}", margin(&number, "│"))
                }
            });
        }
    }
    if !diagnostic.notes.is_empty() {
        lines.push(margin("", "│"));
    }
    for note in &diagnostic.notes {
        // A command is left on one line, so that it can be copied.
        let kind = note.kind.prefix();
        let room = if note.kind == NoteKind::Replay {
            usize::MAX
        } else {
            room.saturating_sub(kind.len())
        };
        let text = sanitize(&note.text);
        let options =
            textwrap::Options::new(room).word_splitter(textwrap::WordSplitter::NoHyphenation);
        for (index, line) in textwrap::wrap(&text, options).iter().enumerate() {
            let kind = if index == 0 { paint(ADVICE, kind) } else { " ".repeat(kind.len()) };
            lines.push(format!("{} {kind}{line}", margin("", "│")));
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn heading(diagnostic: &Diagnostic) -> String {
    let code = diagnostic.code;
    let kind = paint(colour(diagnostic), format!("{}[{code}]", code.severity()));
    format!("{kind}: {}", paint(STRONG, sanitize(&diagnostic.message)))
}

fn colour(diagnostic: &Diagnostic) -> Style {
    if diagnostic.is_error() { ERROR } else { WARNING }
}
