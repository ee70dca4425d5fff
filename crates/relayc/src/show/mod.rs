//! Turns data into text. Styled text is written through `anstream`, which drops the styles for
//! pipes and `NO_COLOR`.

pub(crate) mod changes;
pub(crate) mod diagnostic;
mod excerpt;
pub(crate) mod grading_meter;
pub(crate) mod help;
pub(crate) mod json;
pub(crate) mod karnaugh;
pub(crate) mod lit;
mod margin;
pub(crate) mod marks;
pub(crate) mod meter;
pub(crate) mod parts;
pub(crate) mod progress;
mod side_by_side;
pub(crate) mod stages;
pub(crate) mod style;
pub(crate) mod table;
pub(crate) mod verdict;

use std::io::{self, IsTerminal, Write};

/// The columns of the terminal, or a fixed number for a pipe, so that its output never varies.
pub(crate) fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(100, |(width, _)| width.0.max(40).into())
}

/// Writes styled text to stdout.
pub(crate) fn out(text: &str) -> io::Result<()> {
    flushed(anstream::stdout().lock(), text)
}

/// Writes styled text to stderr.
pub(crate) fn err(text: &str) -> io::Result<()> {
    flushed(anstream::stderr().lock(), text)
}

/// Prints a file's text or JSON: exactly as it is to a pipe, and made printable to a terminal.
pub(crate) fn data(text: &str) -> io::Result<()> {
    match io::stdout().is_terminal() {
        true => flushed(io::stdout().lock(), &relayc_core::printable(text)),
        false => flushed(io::stdout().lock(), text),
    }
}

fn flushed(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}

/// Prints a sentence as a warning.
pub(crate) fn warn(sentence: &str) -> io::Result<()> {
    err(&format!("{}: {}\n", style::paint(style::WARNING, "warning"), style::sanitize(sentence)))
}
