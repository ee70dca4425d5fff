//! The progress of a slow grading, on stderr: one line that is redrawn in a terminal, or else a line
//! for each algorithm.

use std::io::{self, IsTerminal};

use relayc_core::{Algorithm, Checked, Compiled, Effort};
use relayc_workspace::{GradingProgress, observe_grading};
use textwrap::core::display_width;

use super::style::{FAINT, paint, sanitize};

/// Formats the line that says how the grading of `subject` is going.
pub(crate) fn format_progress(subject: &str, progress: GradingProgress) -> String {
    format!("grading {}: {progress}", sanitize(subject))
}

/// A display of a grading's progress. A failure to write is ignored, so that the grading goes on.
#[derive(Default)]
pub(crate) struct GradingMeter {
    /// Whether lines are also written when stderr is not a terminal.
    writes_to_pipe: bool,
    /// The width of the line that is on the terminal.
    line_width: usize,
    last_progress: Option<GradingProgress>,
}

impl GradingMeter {
    /// Makes a meter. Unless `writes_to_pipe` is set, it writes only to a terminal.
    pub(crate) fn new(writes_to_pipe: bool) -> Self {
        Self { writes_to_pipe, ..Self::default() }
    }

    /// Grades `compiled` with `effort`, and shows the progress.
    pub(crate) fn check_board(&mut self, compiled: Compiled, effort: Effort) -> Checked {
        let name = compiled.name.clone();
        self.run_grading(&name, |on_progress| compiled.check_with_progress(effort, on_progress))
    }

    /// Runs `grade`, and shows the algorithms that it reports as the progress of `subject`.
    pub(crate) fn run_grading<T>(
        &mut self,
        subject: &str,
        grade: impl FnOnce(&(dyn Fn(Algorithm) + Sync)) -> T,
    ) -> T {
        let result = observe_grading(|progress| self.show_progress(subject, progress), grade);
        self.clear_line();
        result
    }

    /// Shows the `progress` of `subject`. A pipe gets a line only when the algorithm changes, and
    /// at most one a second.
    pub(crate) fn show_progress(&mut self, subject: &str, progress: GradingProgress) {
        let mut line = format_progress(subject, progress);
        if io::stderr().is_terminal() {
            // A carriage return cannot go back over a line that has wrapped.
            let column_count = terminal_size::terminal_size_of(io::stderr())
                .map_or(usize::MAX, |(width, _)| width.0.into());
            if display_width(&line) >= column_count {
                line = progress.to_string().chars().take(column_count.saturating_sub(1)).collect();
            }
            let padding = " ".repeat(self.line_width.saturating_sub(display_width(&line)));
            let _ = super::err(&format!("\r{}{padding}", paint(FAINT, &line)));
            self.line_width = display_width(&line);
        } else if self.writes_to_pipe
            && self.last_progress.is_none_or(|last| {
                last.algorithm != progress.algorithm
                    && last.elapsed_seconds < progress.elapsed_seconds
            })
        {
            let _ = super::err(&format!("{line}\n"));
            self.last_progress = Some(progress);
        }
    }

    /// Takes the line off the terminal, and resets the meter for the next grading.
    pub(crate) fn clear_line(&mut self) {
        if self.line_width > 0 {
            let _ = super::err(&format!("\r{}\r", " ".repeat(self.line_width)));
        }
        *self = Self::new(self.writes_to_pipe);
    }
}
