//! Collects mistakes, so that reading can go on after each.

use relayc_diagnostic::{Diagnostic, MAX_SHOWN};

/// Proof that a mistake is already in the [`ErrorReport`]. Whatever depends on the faulty thing
/// passes this on in silence, so one slip gives one error.
#[derive(Clone, Copy, Debug)]
pub struct Reported(());

/// A result whose error has been reported already.
pub type OrReported<T> = Result<T, Reported>;

/// The mistakes found so far in one file.
#[derive(Debug, Default)]
pub struct ErrorReport(Vec<Diagnostic>);

impl ErrorReport {
    /// Records a mistake, unless the report is full.
    pub fn add(&mut self, diagnostic: Diagnostic) -> Reported {
        if !self.is_full() {
            self.0.push(diagnostic);
        }
        Reported(())
    }

    /// Records a mistake, and fails with it.
    pub fn fail<T>(&mut self, diagnostic: Diagnostic) -> OrReported<T> {
        Err(self.add(diagnostic))
    }

    /// Whether there are already more mistakes than anyone will be shown.
    pub fn is_full(&self) -> bool {
        self.0.len() > MAX_SHOWN
    }

    /// Returns the result if nothing was reported, or else every mistake, in the order of the file.
    pub fn finish<T>(mut self, result: OrReported<T>) -> Result<T, Vec<Diagnostic>> {
        self.0.sort_by_key(Diagnostic::span);
        result.ok().filter(|_| self.0.is_empty()).ok_or(self.0)
    }
}

/// Collects results, but goes on after a failure, so that every item gets to report.
pub fn all<T>(items: impl IntoIterator<Item = OrReported<T>>) -> OrReported<Vec<T>> {
    items.into_iter().collect::<Vec<_>>().into_iter().collect()
}
