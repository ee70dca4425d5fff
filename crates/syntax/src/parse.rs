//! The first pass: sorts a file's lines into statements and picture, and reads both.

use relayc_diagnostic::words::grouped;
use relayc_diagnostic::{Diagnostic, FileId, Span};

use crate::header::{HeaderReader, declared_twice};
use crate::outline::{Line, outline};
use crate::picture::{self, PictureLines, Sketch};
use crate::report::PassReport;
use crate::statement::{self, Keyword};
use crate::{Header, Item, Script, Statement, codes, paste};

/// The newest version of the format that this crate reads.
pub const FORMAT: u64 = 1;

/// The most statements in one file.
const MAX_STATEMENTS: usize = 10_000;

/// A file as far as it can be read without its stage and parts.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    /// The statements and comments, as they were written.
    pub script: Script,
    /// What the statements declare.
    pub header: Header,
    /// The errors found so far. Any of them means that there will be no board.
    pub diagnostics: Vec<Diagnostic>,
    /// What the picture shows, if its grid could be found.
    pub(crate) sketch: Option<Sketch>,
}

/// Reads the text of a `.rg` file. It never fails: errors are in [`Parsed::diagnostics`].
pub fn parse(file: FileId, text: &str) -> Parsed {
    match sort_lines(file, text) {
        Ok(reader) => reader.finish(file, text),
        Err(diagnostics) => Parsed { diagnostics, header: Header::unread(), ..Parsed::default() },
    }
}

/// The text with what pasting left in it retyped, and each mark that is one column off pulled back
/// onto the grid. Whether that mends the picture is for [`parse`] to say.
pub fn snap(text: &str) -> Option<String> {
    let text = &paste::retype_board(text);
    let reader = sort_lines(FileId::default(), text).ok()?;
    picture::snap(&reader.picture, reader.opening?, text)
}

/// Reads the statements and gathers the picture's lines. Fails if it is no use going on.
fn sort_lines(file: FileId, text: &str) -> Result<LineReader<'_>, Vec<Diagnostic>> {
    if let Some(refusal) = merge_conflict(file, text).or_else(|| newer_format(file, text)) {
        return Err(vec![refusal]);
    }
    let is_there = |keyword| outline(file, text).any(|l| Keyword::opening(l.code) == Some(keyword));
    let mut reader = LineReader {
        has_board_line: is_there(Keyword::Board),
        has_end_line: is_there(Keyword::End),
        ..LineReader::default()
    };
    for line in outline(file, text) {
        reader.read(line);
        if reader.report.is_full() || reader.statements > MAX_STATEMENTS {
            return Err(reader.report.finish(None));
        }
    }
    Ok(reader)
}

/// The error for git's conflict markers, if there are any. Both sides of a conflict are in the
/// file, so any other error would mislead.
pub(crate) fn merge_conflict(file: FileId, text: &str) -> Option<Diagnostic> {
    let is_marker =
        |line: &Line<'_>| ["<<<<<<<", ">>>>>>>"].iter().any(|m| line.code.starts_with(m));
    let mut markers = outline(file, text).filter(is_marker);
    let error =
        Diagnostic::new(codes::MERGE_CONFLICT, "this file has an unresolved merge conflict")
            .label(markers.next()?.code_span(), "git left this marker")
            .help("keep one side and delete the markers, or run `git checkout --ours` on the file");
    Some(markers.take(1).fold(error, |error, end| error.label(end.code_span(), "and this")))
}

/// The error for a `format` line that is too new, if there is one. A newer format may have anything
/// in it, so nothing else is worth saying.
pub(crate) fn newer_format(file: FileId, text: &str) -> Option<Diagnostic> {
    let first = outline(file, text).find(|line| !line.code.is_empty())?;
    match statement::parse(&first).ok()?.statement {
        Statement::Format(version) if version > FORMAT => Some(
            Diagnostic::new(
                codes::NEWER_FORMAT,
                format!("this board is in format {version}: upgrade relayc to read it"),
            )
            .label(first.code_span(), format!("this relayc reads format {FORMAT}")),
        ),
        _ => None,
    }
}

/// The part of the file that a line belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    /// Above or below the picture.
    #[default]
    Statements,
    /// Between `board` and `end`.
    Picture,
    /// A second picture, or lines of one that strayed outside. They have had their error.
    Skipped,
}

/// The state of the line-by-line pass over a file.
#[derive(Default)]
struct LineReader<'a> {
    /// Whether some line of the file opens with `board`. If none does, a misspelling may stand for
    /// it.
    has_board_line: bool,
    /// Whether some line opens with `end`, likewise.
    has_end_line: bool,
    /// The part of the file that the next line is in.
    section: Section,
    /// The line that opened the picture.
    opening: Option<Span>,
    /// The number of statements so far.
    statements: usize,
    /// The picture's lines so far.
    picture: PictureLines<'a>,
    /// The statements and comments so far.
    script: Script,
    /// What they declare.
    header: HeaderReader,
    /// The errors so far.
    report: PassReport,
}

impl<'a> LineReader<'a> {
    /// Takes the next line, as a part of the picture, a comment or a statement.
    fn read(&mut self, line: Line<'a>) {
        match self.section {
            Section::Picture if !self.ends_picture(&line) => self.picture.push(line),
            Section::Skipped if Keyword::opening(line.code).is_none() => {}
            _ if line.code.is_empty() => {
                self.script.push_comment_line(line.comment.map_or("", |(_, comment)| comment));
            }
            _ if !self.has_board_line && self.opening.is_none() && line.looks_drawn() => {
                self.report.add(
                    Diagnostic::new(codes::NO_PICTURE, "the picture has no `board` line")
                        .label(line.code_span(), "write `board` on a line above this"),
                );
                (self.section, self.opening) = (Section::Picture, Some(line.code_span()));
                self.picture.push(line);
            }
            _ => self.statement(&line),
        }
    }

    /// Whether a line is the picture's `end`.
    fn ends_picture(&self, line: &Line<'_>) -> bool {
        let read = if self.has_end_line { Keyword::opening } else { Keyword::intended };
        read(line.code) == Some(Keyword::End)
    }

    /// Parses a statement and records it, or its error.
    fn statement(&mut self, line: &Line<'_>) {
        self.statements += 1;
        if self.statements > MAX_STATEMENTS {
            let message = format!("a file has at most {} statements", grouped(MAX_STATEMENTS));
            let error = Diagnostic::new(codes::TOO_MANY_STATEMENTS, message);
            return self.report.add(error.label(line.code_span(), "this is one too many"));
        }
        let intended = Keyword::intended(line.code);
        match statement::parse(line) {
            Ok(located) => {
                self.header.add(&located, self.statements == 1, &mut self.report);
                let comment = line.comment.map(|(_, comment)| comment.to_owned());
                self.script.items.push(Item::Statement(located.statement, comment));
            }
            Err(error) => {
                self.header.add_broken(intended);
                self.report.add(error);
            }
        }
        self.section = self.section_after(line, intended);
    }

    /// Works out which part of the file follows a statement. Reports a second picture, or a stray
    /// `end`.
    fn section_after(&mut self, line: &Line<'_>, intended: Option<Keyword>) -> Section {
        let here = line.code_span();
        let is_exact = Keyword::opening(line.code).is_some();
        match (intended, self.opening) {
            (Some(Keyword::Board), None) if is_exact || !self.has_board_line => {
                self.opening = Some(here);
                Section::Picture
            }
            (Some(Keyword::Board), Some(first)) if is_exact => {
                self.report.add(declared_twice("the picture", here, first));
                Section::Skipped
            }
            (Some(Keyword::End), _) if is_exact && self.section == Section::Statements => {
                let error = Diagnostic::new(codes::MISPLACED_STATEMENT, "this `end` ends nothing");
                self.report.add(error.label(here, "no picture is open here"));
                Section::Statements
            }
            (None, _) if line.looks_drawn() => Section::Skipped,
            _ => Section::Statements,
        }
    }

    /// Reads the picture that was gathered, and reports a missing picture or `end`.
    fn finish(mut self, file: FileId, text: &str) -> Parsed {
        let header = self.header.finish(&mut self.report);
        let Some(opening) = self.opening else {
            self.report.add(
                Diagnostic::new(codes::NO_PICTURE, "this file has no picture")
                    .label(file.span(0..0), "")
                    .help("draw one between `board` and `end`. `relayc new STAGE` makes a start"),
            );
            return Parsed { header, diagnostics: self.report.finish(None), ..Parsed::default() };
        };
        if self.section == Section::Picture {
            self.report.add(
                Diagnostic::new(codes::NO_PICTURE, "the picture has no `end` line")
                    .label(opening, "the picture starts here")
                    .help("write `end` on a line below the picture"),
            );
        }
        let scene = self.picture.span();
        let sketch = picture::read(&self.picture, opening, text, &mut self.report);
        if let Some(sketch) = &sketch {
            self.script.remarks = self.picture.into_comments(sketch.frame.origin);
        }
        Parsed { script: self.script, header, diagnostics: self.report.finish(scene), sketch }
    }
}
