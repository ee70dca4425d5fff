//! The labels of a picture, which stand beside its rows and below it, so that its wires stay whole.

use std::ops::Range;

use super::style::sanitize;

/// The most characters of the marked text that a note repeats.
const LONGEST_QUOTE: usize = 16;

/// A label on one line of a picture. Columns are characters, from 0.
pub(super) struct Note<'a> {
    pub(super) columns: Range<usize>,
    pub(super) message: &'a str,
}

/// Words each note on a line, from left to right. One starts with the text that it marks, and its
/// column too if the line has that text twice.
pub(super) fn notes(line: &str, mut notes: Vec<Note<'_>>) -> Vec<String> {
    notes.sort_by_key(|note| note.columns.start);
    let word = |Note { columns, message }: Note| {
        let marked: String = line.chars().skip(columns.start).take(columns.len()).collect();
        let subject = match marked.trim() {
            text if text.is_empty() || columns.len() > LONGEST_QUOTE => {
                format!("column {}", columns.start + 1)
            }
            text if line.matches(text).count() > 1 => {
                format!("{text} at column {}", columns.start + 1)
            }
            text => text.to_owned(),
        };
        sanitize(&format!("{subject}: {message}"))
    };
    notes.into_iter().map(word).collect()
}

/// A row with an arrowhead in each of some columns, unless there are none.
pub(super) fn pointers(columns: &[usize]) -> Option<String> {
    let last = *columns.iter().max()?;
    Some((0..=last).map(|column| if columns.contains(&column) { '▲' } else { ' ' }).collect())
}
