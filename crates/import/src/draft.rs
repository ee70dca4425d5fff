//! A stage file that is being written, and its final check.

use std::fmt::Write;

use relayc_board::{Direction, Signal};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_stage::Stage;

use crate::{Import, Imported, codes};

/// The parts of a stage file.
pub(crate) struct Draft {
    /// The inputs and the outputs.
    pub signals: Vec<Signal>,
    pub body: Body,
    /// What the user should be told.
    pub notes: Vec<String>,
}

/// What a stage asks.
pub(crate) enum Body {
    /// The lines of `behaviour`.
    Formulas(Vec<String>),
    /// The rows of `vectors`, each with the line that it comes from.
    Vectors(Vec<(String, Span)>),
    /// The rows of `steps`, likewise.
    Steps(Vec<(String, Span)>),
}

impl Draft {
    /// Writes the file, and reads it back. What is wrong with a row is shown at that row's own line.
    pub(crate) fn finish(self, Import { file, title }: Import) -> Result<Imported, Diagnostic> {
        let mut text = String::new();
        for note in &self.notes {
            _ = writeln!(text, "# {}", note.replace(char::is_control, " "));
        }
        _ = writeln!(text, "title = {}", toml::Value::from(title));
        for (key, direction) in [("inputs", Direction::Input), ("outputs", Direction::Output)] {
            let own = self.signals.iter().filter(|signal| signal.direction == direction);
            _ = writeln!(
                text,
                "{key} = {}",
                toml::Value::from(Vec::from_iter(own.map(Signal::to_string)))
            );
        }
        let mut origins = Vec::new();
        match &self.body {
            Body::Formulas(lines) => {
                _ = writeln!(text, "behaviour = \"\"\"\n{}\n\"\"\"", lines.join("\n"))
            }
            Body::Vectors(rows) | Body::Steps(rows) => {
                text += if matches!(self.body, Body::Steps(_)) {
                    "steps = [\n"
                } else {
                    "vectors = [\n"
                };
                for (row, origin) in rows {
                    origins.push((text.len()..text.len() + row.len() + 8, *origin));
                    _ = writeln!(text, "  {{ {row} }},");
                }
                text += "]\n";
            }
        }
        let first = match Stage::parse(file, &text) {
            Ok(stage) => return Ok(Imported { text, stage, notes: self.notes }),
            Err(mut errors) => errors.swap_remove(0),
        };
        if first.code == relayc_formula::codes::CIRCULAR {
            let message = "a latch or an asynchronous reset depends on what it stores";
            let error = Diagnostic::new(codes::INEXPRESSIBLE, message);
            return Err(error.help("use a register, and reset it on the clock's edge"));
        }
        let mut error = Diagnostic::new(codes::INEXPRESSIBLE, first.message);
        for label in first.labels {
            let origin = origins.iter().find(|(row, _)| row.contains(&label.span.range().start));
            error = origin.into_iter().fold(error, |error, it| error.label(it.1, &*label.message));
        }
        if error.labels.len() == 2 {
            error = error.help("if other columns are inputs, name the outputs with `--outputs`. If the rows are steps in order, pass `--steps`");
        }
        Err(self.notes.into_iter().fold(error, Diagnostic::fact))
    }
}
