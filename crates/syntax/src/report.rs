//! Collects the diagnostics of one pass over one file.

use relayc_diagnostic::{Diagnostic, MAX_SHOWN, Span};

/// The diagnostics of one pass, and whether a board can still be made.
#[derive(Debug, Default)]
pub(crate) struct PassReport {
    /// The errors and warnings so far.
    diagnostics: Vec<Diagnostic>,
    /// Whether an error has left part of the board unknown.
    is_unreadable: bool,
}

impl PassReport {
    /// Adds an error that leaves part of the board unknown.
    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        self.mark_unreadable();
        self.add_recoverable(diagnostic);
    }

    /// Notes that part of the board is unknown, without adding an error.
    pub(crate) fn mark_unreadable(&mut self) {
        self.is_unreadable = true;
    }

    /// Adds a diagnostic about a board that can still be read whole.
    pub(crate) fn add_recoverable(&mut self, diagnostic: Diagnostic) {
        if !self.is_full() {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Whether it holds more than will be shown, so that looking for more is wasted work.
    pub(crate) fn is_full(&self) -> bool {
        self.diagnostics.len() > MAX_SHOWN
    }

    /// Whether an error has left part of the board unknown.
    pub(crate) fn is_unreadable(&self) -> bool {
        self.is_unreadable
    }

    /// Returns the diagnostics, each with the picture as the source to show around it.
    pub(crate) fn finish(self, picture: Option<Span>) -> Vec<Diagnostic> {
        let staged = |diagnostic| picture.into_iter().fold(diagnostic, Diagnostic::scene);
        self.diagnostics.into_iter().map(staged).collect()
    }
}
