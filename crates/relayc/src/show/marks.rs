//! A class's marks, as a table for the terminal and as CSV.

use relayc_core::Pack;
use relayc_core::mark::{Mark, Student, Verdict};
use textwrap::core::display_width;

use super::style::{ERROR, FAINT, GOOD, STRONG, UNPROVED, WARNING, paint, sanitize};

/// The columns that one puzzle takes.
const CELL: usize = 4;

/// Students by puzzles, in as many blocks as the width needs, and then a line for each thing to look into.
pub(crate) fn table(pack: &Pack, students: &[Student]) -> String {
    let names = Vec::from_iter(students.iter().map(|it| sanitize(&it.student)));
    let margin = names.iter().map(|it| display_width(it)).max().unwrap_or(0) + 1;
    let per_block = (super::width().saturating_sub(margin + 15) / CELL).max(1);
    let (count, mut text) = (pack.stages.len(), String::new());
    for block in (0..count).step_by(per_block).map(|first| first..count.min(first + per_block)) {
        let numbers = String::from_iter(block.clone().map(|index| format!("{:>CELL$}", index + 1)));
        let totals = if block.end == count { "  passed  stars" } else { "" };
        text += &format!("{}\n", paint(STRONG, format!("{:margin$}{numbers}{totals}", "")));
        for (student, name) in students.iter().zip(&names) {
            text += &format!("{name}{:1$}", "", margin - display_width(name));
            text.extend(student.marks[block.clone()].iter().map(cell));
            text.extend(
                (block.end == count).then(|| format!("{:>8}{:>7}", student.passed, student.stars)),
            );
            text += "\n";
        }
        text += "\n";
    }
    let legend = Vec::from_iter(
        (1..).zip(&pack.stages).map(|(number, named)| format!("{number}={}", named.id)),
    );
    text += &textwrap::fill(&legend.join("  "), super::width());
    text += &format!(
        "\n{}\n",
        paint(
            FAINT,
            "★ pass, with stars  ? unproved  ✗ fails  ! has errors  · missing  * see below"
        )
    );
    for (student, name) in students.iter().zip(&names) {
        let findings = student.marks.iter().flat_map(|mark| {
            mark.error.iter().cloned().chain(note(mark)).map(|it| format!("{}: {it}", mark.puzzle))
        });
        let lines = String::from_iter(
            student
                .error
                .iter()
                .cloned()
                .chain(findings)
                .map(|it| format!("  {}\n", sanitize(&it))),
        );
        text.extend((!lines.is_empty()).then(|| format!("\n{}\n{lines}", paint(STRONG, name))));
    }
    text
}

fn cell(mark: &Mark) -> String {
    let (style, sign) = match mark.verdict {
        Verdict::Pass => (GOOD, format!("{}★", mark.stars)),
        Verdict::Unproved => (UNPROVED, "?".to_owned()),
        Verdict::Fail => (ERROR, "✗".to_owned()),
        Verdict::Error => (ERROR, "!".to_owned()),
        _ => (FAINT, "·".to_owned()),
    };
    match note(mark) {
        Some(_) => paint(WARNING, format!("{:>CELL$}", format!("*{sign}"))),
        None => paint(style, format!("{sign:>CELL$}")),
    }
}

/// What a teacher should know of a board besides its verdict.
fn note(mark: &Mark) -> Option<String> {
    let copied = (!mark.same_as.is_empty())
        .then(|| format!("the same board as {}", mark.same_as.join(", ")));
    let sampled = mark.is_sampled().then(|| "sampled: this pass has no proof".to_owned());
    let by_tool = mark.by_tool.then(|| "laid out by a tool".to_owned());
    let notes = Vec::from_iter([sampled, by_tool, copied].into_iter().flatten());
    (!notes.is_empty()).then(|| notes.join("; "))
}

/// A row for each student and puzzle.
pub(crate) fn csv(students: &[Student]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let heading = ["student", "puzzle", "verdict", "stars", "area", "error", "note", "file"]
        .map(str::to_owned);
    let rows = students.iter().flat_map(|student| {
        student.marks.iter().map(|mark| {
            let error = mark
                .error
                .as_ref()
                .or(student.error.as_ref().filter(|_| mark.verdict == Verdict::Missing));
            let text = |text: Option<&String>| text.map(|it| as_text(it)).unwrap_or_default();
            [
                as_text(&student.student),
                as_text(&mark.puzzle),
                mark.verdict.word().to_owned(),
                mark.stars.to_string(),
                mark.area.map(|it| it.to_string()).unwrap_or_default(),
                text(error),
                text(note(mark).as_ref()),
                text(mark.file.as_ref()),
            ]
        })
    });
    std::iter::once(heading)
        .chain(rows)
        .try_for_each(|row| writer.write_record(row))
        .expect("a vector takes any bytes");
    String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any bytes")).into_owned()
}

/// A cell that a spreadsheet will not take for a formula, a number or a truth value.
fn as_text(text: &str) -> String {
    let is_word = text.starts_with(char::is_alphabetic)
        && !["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(text));
    format!("{}{}", if is_word { "" } else { "'" }, sanitize(text))
}
