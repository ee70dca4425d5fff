//! The colours of the output, and the removal of control characters from a user's text.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub(crate) const ERROR: Style = AnsiColor::Red.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const UNPROVED: Style = AnsiColor::Magenta.on_default().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const ADVICE: Style = AnsiColor::Cyan.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

/// Wraps a text in the escape codes of a style.
pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Replaces each character that a terminal would obey, rather than show, with one that it shows.
pub(crate) fn sanitize(text: &str) -> String {
    text.chars().map(sanitize_char).collect()
}

/// Replaces one character, if a terminal would obey it.
pub(crate) fn sanitize_char(character: char) -> char {
    match character {
        '\t' => '→',
        _ if relayc_core::is_unprintable(character) => '�',
        _ => character,
    }
}

/// Sanitizes and wraps prose, keeping its line breaks and leaving indented lines whole.
pub(crate) fn prose(text: &str, width: usize) -> String {
    let line = |(_, line): (usize, &str)| match line.starts_with(' ') {
        true => sanitize(line) + "\n",
        false => textwrap::fill(&sanitize(line), width) + "\n",
    };
    relayc_diagnostic::lines(text.trim_end()).map(line).collect()
}
