//! Two pictures with their rows aligned, and a `*` at the shoulder of each cell that changed.

use std::collections::BTreeMap;
use std::ops::Range;

use relayc_board::Cell;
use relayc_diff::Changes;
use relayc_syntax::Picture;

use super::style::{ERROR, FAINT, GOOD, paint};

/// The most lines of a picture that is shown whole. A taller one is cut down to those near a
/// change.
const SMALL: usize = 40;
/// The lines, and twice as many columns, that are kept around a change.
const CONTEXT: usize = 4;
const GUTTER: &str = "  │";

/// Each line's number and text, and which of its characters stand for a change.
type Lines = BTreeMap<i32, (Vec<u8>, Vec<usize>)>;

/// Draws two pictures next to each other, within `width` columns.
pub(super) fn side_by_side(pictures: [&Picture; 2], changes: &Changes, width: usize) -> String {
    let sides = [0, 1].map(|side| marked(pictures[side], changes.cells[side].iter().copied()));
    let mut rows = paired_lines(&sides, changes);
    let line = |side: usize, row: &[Option<i32>; 2]| sides[side].get(&row[side]?);
    let is_changed: Vec<bool> = rows
        .iter()
        .map(|row| (0..2).any(|side| line(side, row).is_some_and(|it| !it.1.is_empty())))
        .collect();
    if rows.len() > SMALL && is_changed.contains(&true) {
        for (index, row) in rows.iter_mut().enumerate() {
            let near = index.saturating_sub(CONTEXT)..(index + CONTEXT + 1).min(is_changed.len());
            if !is_changed[near].contains(&true) {
                *row = [None, None];
            }
        }
        rows.dedup();
    }

    let windows = windows(&sides, width);
    let text = |side: usize, row: &[Option<i32>; 2]| match row {
        [None, None] => (paint(FAINT, "  ⋮"), 3),
        _ => line(side, row).map_or((String::new(), 0), |line| cropped(line, &windows[side], side)),
    };
    let left = windows[0].len() + 2;
    let lines: Vec<String> = if left + GUTTER.len() + windows[1].len() <= width {
        let joined = |row| {
            let ((old, length), (new, _)) = (text(0, row), text(1, row));
            format!(
                "{old}{}{} {new}",
                " ".repeat(left.saturating_sub(length)),
                paint(FAINT, GUTTER)
            )
        };
        rows.iter().map(joined).collect()
    } else {
        let side = |(side, title)| {
            [paint(FAINT, title)].into_iter().chain(rows.iter().map(move |row| text(side, row).0))
        };
        [(0, "old:"), (1, "new:")].into_iter().flat_map(side).collect()
    };
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn marked(picture: &Picture, cells: impl Iterator<Item = Cell>) -> Lines {
    let mut lines: Lines =
        picture.lines().map(|(row, line)| (row, (line.into(), Vec::new()))).collect();
    for (row, column) in cells.map(|cell| picture.place(cell)) {
        lines.entry(row).or_default().1.push(column);
        let (above, marks) = lines.entry(row - 1).or_default();
        above.resize(above.len().max(column + 3), b' ');
        // The first choice is taken where a box ends.
        if let Some(free) = (column + 1..column + 3).find(|&at| above[at] == b' ') {
            above[free] = b'*';
            marks.push(free);
        }
    }
    lines
}

/// The number of each picture's line in each row of the output. A row of cells brings the line
/// below it, and the pins above and below are aligned with the grid's edges.
fn paired_lines(sides: &[Lines; 2], changes: &Changes) -> Vec<[Option<i32>; 2]> {
    let top = sides.iter().filter_map(|lines| lines.keys().next()).min().map_or(0, |&row| row);
    let mut rows: Vec<_> = (top..0).map(|row| [Some(row); 2]).collect();
    for pair in &changes.rows {
        rows.extend([0, 1].map(|below| pair.map(|row| Some(2 * row? as i32 + below))));
    }
    let ends = [0, 1]
        .map(|side| 2 * changes.rows.iter().filter(|pair| pair[side].is_some()).count() as i32);
    rows.extend((0..).map(|below| ends.map(|end| Some(end + below))).take_while(|row| {
        (0..2).any(|side| row[side].is_some_and(|row| sides[side].contains_key(&row)))
    }));
    let is_blank = |row: &[Option<i32>; 2]| {
        (0..2).all(|side| row[side].is_none_or(|it| !sides[side].contains_key(&it)))
    };
    rows.pop_if(|row| is_blank(row));
    rows
}

/// The columns of each picture to show: all if they fit side by side, or else those that changed.
fn windows(sides: &[Lines; 2], width: usize) -> [Range<usize>; 2] {
    let whole = sides
        .each_ref()
        .map(|lines| 0..lines.values().map(|(text, _)| text.len()).max().unwrap_or(0));
    let marks = sides.iter().flat_map(Lines::values).flat_map(|(_, marks)| marks);
    match marks.clone().min().zip(marks.max()) {
        Some((first, last)) if whole[0].end + whole[1].end + 2 + GUTTER.len() > width => {
            let spare = (width / 2).saturating_sub(last - first + GUTTER.len() + 2);
            let reach = (spare / 2).max(2 * CONTEXT);
            whole.map(|all| first.saturating_sub(reach).min(all.end)..(last + reach).min(all.end))
        }
        _ => whole,
    }
}

/// Cuts a line to a window, and returns it styled, with its length in columns.
fn cropped(
    (text, marks): &(Vec<u8>, Vec<usize>),
    window: &Range<usize>,
    side: usize,
) -> (String, usize) {
    let text = text.trim_ascii_end();
    let shown = window.start.min(text.len())..window.end.min(text.len());
    let mut is_marked = vec![false; text.len()];
    marks.iter().filter(|&&at| at < text.len()).for_each(|&at| is_marked[at] = true);
    let characters = shown.clone().map(|at| match (char::from(text[at]), is_marked[at]) {
        (character, true) => paint([ERROR, GOOD][side], character),
        (character, false) => character.to_string(),
    });
    let (before, after) = (window.start > 0 && !shown.is_empty(), text.len() > window.end);
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    let line = format!("{}{}{}", dots(before), characters.collect::<String>(), dots(after));
    (line, shown.len() + usize::from(before) + usize::from(after))
}
