//! Counts outcomes and collects disagreements.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

/// How many disagreements, and how many notes, are printed in full.
const MAX_PRINTED_COUNT: usize = 3;

#[derive(Default)]
pub(crate) struct Report {
    /// For each subject and outcome, its count and the time spent. No assertion reads the time.
    totals: BTreeMap<(String, String), (u64, Duration)>,
    /// Each has a summary line, and then its case.
    disagreements: Vec<String>,
    /// Observations that do not fail the test.
    notes: Vec<String>,
}

/// Returns the result of `job`, and how long it took.
pub(crate) fn measure_time<T>(job: impl FnOnce() -> T) -> (T, Duration) {
    let start_time = Instant::now();
    (job(), start_time.elapsed())
}

impl Report {
    pub(crate) fn record_outcome(&mut self, subject: &str, outcome: &str, duration: Duration) {
        let total = self.totals.entry((subject.to_owned(), outcome.to_owned())).or_default();
        *total = (total.0 + 1, total.1 + duration);
    }

    pub(crate) fn add_disagreement(&mut self, subject: &str, error: &str, case: &dyn fmt::Display) {
        self.disagreements.push(format!("{subject}: {error}; {case}"));
    }

    pub(crate) fn add_note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub(crate) fn get_count(&self, subject: &str, outcome: &str) -> u64 {
        self.totals.get(&(subject.to_owned(), outcome.to_owned())).map_or(0, |total| total.0)
    }

    pub(crate) fn count_disagreements(&self) -> usize {
        self.disagreements.len()
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        for (key, (count, duration)) in other.totals {
            let total = self.totals.entry(key).or_default();
            *total = (total.0 + count, total.1 + duration);
        }
        self.disagreements.extend(other.disagreements);
        self.notes.extend(other.notes);
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, entries) in [("note", &self.notes), ("DISAGREEMENT", &self.disagreements)] {
            let mut entries = Vec::from_iter(entries);
            entries.sort_by_key(|entry| entry.len());
            for (index, entry) in entries.into_iter().enumerate() {
                let summary = entry.lines().next().filter(|_| index >= MAX_PRINTED_COUNT);
                writeln!(formatter, "{label}: {}", summary.unwrap_or(entry))?;
            }
        }
        for ((subject, outcome), (count, duration)) in &self.totals {
            writeln!(
                formatter,
                "{subject:<36}{outcome:<20}{count:>8}{:>9.2} s",
                duration.as_secs_f64()
            )?;
        }
        Ok(())
    }
}
