//! The part of one file that a diagnostic shows.
//!
//! ariadne draws the labels under a line of statements. In a picture that would part the rows, so
//! there they go in the margin. Which lines and columns appear is chosen here, since ariadne leaves
//! out every line with no label, and never crops.

use std::collections::BTreeSet;
use std::ops::Range;

use anstyle::Style;
use ariadne::{Config, Report, ReportKind};
use relayc_diagnostic::{FileId, Label, Source, Sources, Span};

use super::margin::{self, Note};
use super::style::{paint, sanitize, sanitize_char};

/// The most lines of a scene that is shown whole.
const SMALL_SCENE: usize = 13;
/// The lines shown above and below a label in a larger scene.
const CONTEXT: usize = 3;
/// The greatest distance between labels at which all the lines between them are shown.
const LONGEST_STRETCH: usize = 40;
/// The columns kept free for labels' messages when lines are cropped.
const MESSAGE_ROOM: usize = 24;

/// The lines of one file that are shown, with their labels.
pub(super) struct Excerpt<'a> {
    file: FileId,
    source: &'a Source,
    marks: Vec<Mark<'a>>,
    lines: BTreeSet<usize>,
}

/// A label, cut to its first line. Columns are characters, from 0.
struct Mark<'a> {
    line: usize,
    columns: Range<usize>,
    message: &'a str,
    is_in_picture: bool,
    /// Whether it only picks out a stretch of wire, which is then drawn heavier.
    is_wire: bool,
}

impl<'a> Excerpt<'a> {
    /// Chooses the lines to show. At least one of the labels must be in this file.
    pub(super) fn new(
        sources: &'a Sources,
        file: FileId,
        labels: &'a [Label],
        scenes: &[Span],
    ) -> Self {
        let source = &sources[file];
        let labels = labels.iter().filter(|label| label.span.file == file);
        let marks: Vec<_> = labels.clone().map(|label| Mark::new(source, label, scenes)).collect();
        let mut lines: BTreeSet<usize> = marks.iter().map(|mark| mark.line).collect();
        for scene in scenes {
            let inside = labels.clone().zip(&marks).filter(|(label, _)| scene.contains(label.span));
            let marked: BTreeSet<usize> = inside.map(|(_, mark)| mark.line).collect();
            if marked.is_empty() {
                continue;
            }
            let [first, last] =
                [scene.range().start, scene.range().end].map(|at| source.location(at).line);
            let context = if last - first < SMALL_SCENE { SMALL_SCENE } else { CONTEXT };
            for &line in &marked {
                lines.extend(line.saturating_sub(context).max(first)..=(line + context).min(last));
                let next = marked.range(line + 1..=line + LONGEST_STRETCH).next();
                lines.extend(next.into_iter().flat_map(|&next| line..next));
            }
        }
        if source.text.is_empty() {
            lines.clear();
        }
        Self { file, source, marks, lines }
    }

    pub(super) fn file(&self) -> FileId {
        self.file
    }

    /// The number of digits in the last line's number.
    pub(super) fn digits(&self) -> usize {
        self.lines.last().map_or(1, |last| last.to_string().len())
    }

    /// `file:line:column` of the first label.
    pub(super) fn place(&self) -> String {
        let Mark { line, columns, .. } = &self.marks[0];
        format!("{}:{line}:{}", sanitize(&self.source.name), columns.start + 1)
    }

    /// Each row's line number, if it is a line of the file, and its text, unless it stands for
    /// lines that are left out.
    pub(super) fn rows(&self, room: usize, style: Style) -> Vec<(Option<usize>, Option<String>)> {
        let windows = self.windows(room);
        let (lines, mut rows) = (Vec::from_iter(self.lines.iter().copied()), Vec::new());
        for block in lines.chunk_by(|a, b| a + 1 == *b) {
            if !rows.is_empty() {
                rows.push((None, None));
            }
            rows.extend(
                self.block(block, &windows, room, style)
                    .into_iter()
                    .map(|(line, text)| (line, Some(text))),
            );
        }
        rows
    }

    /// The rows for some lines that follow one another, with the labels on them.
    fn block(
        &self,
        lines: &[usize],
        windows: &[Range<usize>],
        room: usize,
        style: Style,
    ) -> Vec<(Option<usize>, String)> {
        let texts: Vec<Vec<char>> =
            lines.iter().map(|&line| crop(self.source.line(line), windows)).collect();
        let widest = texts.iter().map(Vec::len).max().unwrap_or(0);
        let (mut rows, mut pointers, mut footnotes) = (Vec::new(), Vec::new(), Vec::new());
        for (&number, text) in lines.iter().zip(&texts) {
            let own: Vec<&Mark> = self.marks.iter().filter(|mark| mark.line == number).collect();
            let marks: Vec<Mark> = own.iter().flat_map(|mark| mark.cropped(windows)).collect();
            let painted = text.iter().enumerate().map(|(column, &character)| {
                match marks.iter().find(|mark| mark.columns.contains(&column)) {
                    Some(mark) if mark.is_wire => paint(style, heavier(character)),
                    Some(_) => paint(style, character),
                    None => character.to_string(),
                }
            });
            let mut row: String = painted.collect();
            let is_noted = |mark: &&Mark| mark.is_in_picture && !mark.message.is_empty();
            let notes = own
                .into_iter()
                .filter(is_noted)
                .map(|it| Note { columns: it.columns.clone(), message: it.message });
            let notes = margin::notes(self.source.line(number), notes.collect());
            if !notes.is_empty() {
                pointers.extend(
                    marks
                        .iter()
                        .filter(is_noted)
                        .map(|mark| mark.columns.start.midpoint(mark.columns.end - 1)),
                );
                let beside =
                    Some(notes.join(" · ")).filter(|it| widest + 4 + it.chars().count() <= room);
                footnotes.extend(
                    notes
                        .iter()
                        .filter(|_| beside.is_none())
                        .map(|it| format!("line {number}, {it}")),
                );
                row += &" ".repeat(widest + 2 - text.len());
                row += &paint(style, format!("◀ {}", beside.unwrap_or_default()).trim_end());
            }
            rows.push((Some(number), row));
            rows.extend(arrows(text, &marks).into_iter().map(|row| (None, paint(style, row))));
        }
        let below = margin::pointers(&pointers).into_iter().chain(footnotes);
        rows.extend(below.map(|row| (None, paint(style, row))));
        rows
    }

    /// The stretches of columns to show, in order.
    fn windows(&self, room: usize) -> Vec<Range<usize>> {
        let is_wide = |&line: &usize| self.source.line(line).chars().nth(room).is_some();
        if !self.lines.iter().any(is_wide) {
            return std::iter::once(0..room + 1).collect();
        }
        let starts: BTreeSet<usize> =
            self.marks.iter().filter(|mark| !mark.is_wire).map(|mark| mark.columns.start).collect();
        let around = |reach: usize| {
            let mut windows: Vec<Range<usize>> = Vec::new();
            for &start in &starts {
                let window = start.saturating_sub(reach)..start + reach + 1;
                match windows.last_mut() {
                    Some(last) if last.end + 1 >= window.start => last.end = window.end,
                    _ => windows.push(window),
                }
            }
            windows
        };
        let fits = |windows: &Vec<Range<usize>>| {
            windows.iter().map(|window| window.len() + 1).sum::<usize>() + MESSAGE_ROOM < room
        };
        (4..room).rev().map(around).find(fits).unwrap_or_else(|| around(4))
    }
}

impl<'a> Mark<'a> {
    fn new(source: &Source, label: &'a Label, scenes: &[Span]) -> Self {
        let range = label.span.range();
        let at = source.location(range.start);
        let is_in_picture = scenes.iter().any(|scene| scene.contains(label.span));
        let is_wire = is_in_picture
            && label.message.is_empty()
            && source.text[range.clone()].chars().all(|it| "-|=H+#x".contains(it));
        let length = source.text[range].chars().take_while(|c| !matches!(c, '\n' | '\r')).count();
        let columns = at.column - 1..at.column - 1 + length.max(1);
        Self { line: at.line, columns, message: &label.message, is_in_picture, is_wire }
    }

    /// Where it is in a line that [`crop`] has cut. Only wire is shown in more than one window.
    fn cropped(&self, windows: &[Range<usize>]) -> Vec<Self> {
        let (mut shown, mut pieces) = (0, Vec::new());
        for window in windows {
            shown += usize::from(window.start > 0);
            let (start, end) =
                (self.columns.start.max(window.start), self.columns.end.min(window.end));
            if start < end && (self.is_wire || pieces.is_empty()) {
                pieces.push(Self {
                    columns: shown + start - window.start..shown + end - window.start,
                    ..*self
                });
            }
            shown += window.len();
        }
        pieces
    }
}

/// A stroke of wire as it is drawn where a diagnostic picks it out, so that no colour is needed.
fn heavier(stroke: char) -> char {
    match stroke {
        '-' => '━',
        '|' => '┃',
        '=' => '═',
        'H' => '║',
        other => other,
    }
}

/// The characters in the windows, with `…` wherever some are left out.
fn crop(line: &str, windows: &[Range<usize>]) -> Vec<char> {
    let (mut characters, mut column, mut shown) = (line.chars().peekable(), 0, Vec::new());
    for window in windows {
        if window.start > 0 {
            shown.extend(characters.nth(window.start - column - 1).map(|_| '…'));
        }
        shown.extend(characters.by_ref().take(window.len()).map(sanitize_char));
        column = window.end;
    }
    shown.extend(characters.next().map(|_| '…'));
    shown
}

/// The rows that go under a line: its marks underlined, and an arrow to each one's message.
fn arrows(line: &[char], marks: &[Mark<'_>]) -> Vec<String> {
    let marks = marks.iter().filter(|mark| !mark.message.is_empty() && !mark.is_in_picture);
    let Some(end) = marks.clone().map(|mark| mark.columns.end).max() else { return Vec::new() };
    let line: String = line.iter().chain(std::iter::repeat(&' ')).take(end).collect();
    // The rightmost goes first, so that no arrow crosses another.
    let labels = marks.map(|mark| {
        ariadne::Label::new(mark.columns.clone())
            .with_message(sanitize(mark.message))
            .with_order(-(mark.columns.start as i32))
    });
    let mut drawn = Vec::new();
    Report::build(ReportKind::Error, 0..0)
        .with_config(Config::new().with_color(false))
        .with_labels(labels)
        .finish()
        .write(ariadne::Source::from(line), &mut drawn)
        .expect("writing to memory does not fail");
    let drawn = String::from_utf8_lossy(&drawn);
    let under_line = drawn.lines().skip_while(|row| !row.starts_with(" 1 │")).skip(1);
    let rows = under_line.filter_map(|row| row.strip_prefix("   │ ")).map(str::trim_end);
    rows.filter(|row| !row.chars().all(|c| matches!(c, ' ' | '│'))).map(str::to_owned).collect()
}
