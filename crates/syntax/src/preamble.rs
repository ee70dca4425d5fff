//! The top of a netlist, which names its stage, pins and parts just as a board does.

use relayc_diagnostic::{Diagnostic, FileId};

use crate::Header;
use crate::header::HeaderReader;
use crate::outline::{Line, outline};
use crate::parse::{merge_conflict, newer_format};
use crate::report::PassReport;
use crate::statement::{self, Keyword};

/// The opening comment and the declarations of a netlist.
#[derive(Clone, Debug, Default)]
pub struct Preamble {
    /// The comment that opens the file, without its marks.
    pub description: String,
    /// What the statements declare.
    pub header: Header,
    /// The offset of the first line after the preamble.
    pub end: usize,
    /// The errors in the preamble.
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads a netlist up to its first line that is not a declaration or a comment.
pub fn parse_preamble(file: FileId, text: &str) -> Preamble {
    if let Some(refusal) = merge_conflict(file, text).or_else(|| newer_format(file, text)) {
        return Preamble { diagnostics: vec![refusal], ..Preamble::default() };
    }
    let (mut header, mut report) = (HeaderReader::default(), PassReport::default());
    let (mut description, mut statements, mut end) = (String::new(), 0, text.len());
    for line in outline(file, text) {
        let remark = line.code.trim_start().strip_prefix('#');
        if line.code.is_empty() || remark.is_some() {
            let comment = remark.or(line.comment.map(|(_, comment)| &comment[2..]));
            if let Some(comment) = comment.filter(|_| statements == 0) {
                description.extend([comment.strip_prefix(' ').unwrap_or(comment), "\n"]);
            }
        } else if is_declaration(&line) && !report.is_full() {
            match statement::parse(&line) {
                Ok(located) => header.add(&located, statements == 0, &mut report),
                Err(error) => report.add(error),
            }
            statements += 1;
        } else {
            end = line.start;
            break;
        }
    }
    let header = header.finish(&mut report);
    Preamble { description, header, end, diagnostics: report.finish(None) }
}

/// Whether a line belongs to the preamble. A pin may be called `input`, so the keyword alone does
/// not tell.
fn is_declaration(line: &Line<'_>) -> bool {
    let operand = line.code.split_whitespace().nth(1).unwrap_or_default();
    let declares = matches!(
        Keyword::opening(line.code),
        Some(Keyword::Format | Keyword::Stage | Keyword::Input | Keyword::Output | Keyword::Part)
    );
    declares && !operand.starts_with(['=', '-'])
}
