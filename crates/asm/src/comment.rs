//! Comments that other assemblers read as code: `D;JGT`, `A = 1; D = A` and `A = #5`.

use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, FileId, Span};

use crate::codes;
use crate::lexical::{CodeLine, code_lines, literal};
use crate::parser::{self, Line, Spanned, Statement};

/// The jumps of Hack, the assembly of Nand to Tetris, each with its spelling here.
const HACK_JUMPS: [(&str, &str); 7] = [
    ("JMP", "jump"),
    ("JEQ", "jump if D == 0"),
    ("JNE", "jump if D != 0"),
    ("JGT", "jump if D > 0"),
    ("JGE", "jump if D >= 0"),
    ("JLT", "jump if D < 0"),
    ("JLE", "jump if D <= 0"),
];

/// A comment that may have been meant as code.
pub(crate) struct SuspectComment<'a> {
    /// The comment, with the mark that starts it, and without any comment of its own.
    text: &'a str,
    /// Where that text is.
    span: Span,
    /// What it would mean as code.
    pub reading: Reading,
}

/// What a comment would be, if it were code.
pub(crate) enum Reading {
    /// A jump of Hack, as it is spelt here.
    Jump(&'static str),
    /// A second instruction, after `;`.
    Instruction(Line),
    /// A number after `#`.
    Immediate,
}

impl<'a> SuspectComment<'a> {
    /// Finds the comment of a line, if it reads as code.
    pub(crate) fn find(file: FileId, line: &CodeLine<'a>) -> Option<Self> {
        let (start, comment) = line.comment?;
        let (mark, rest) = comment.split_at(1);
        let code = code_lines(rest).next()?.code;
        let jump = HACK_JUMPS.iter().find(|(it, _)| it.eq_ignore_ascii_case(code.trim_start()));
        let reading = match (mark, jump) {
            (";", Some((_, spelling))) => Reading::Jump(spelling),
            (";", None) => Reading::Instruction(parser::parse(file, start + 1, code).ok()?),
            ("#", _) => {
                code.split([' ', ',']).next().and_then(literal).map(|_| Reading::Immediate)?
            }
            _ => return None,
        };
        let text = &comment[..=code.len()];
        Some(Self { text, span: file.span(start..start + text.len()), reading })
    }

    /// Whether it could be more of this line. After a whole instruction, `#1` is a plain comment.
    pub(crate) fn could_follow(&self, line: &Line) -> bool {
        match (&self.reading, &line.statement) {
            (Reading::Immediate, Some(Spanned(statement, _))) => {
                matches!(statement, Statement::Jump { target: None, test: None })
            }
            (_, statement) => statement.is_some(),
        }
    }

    /// The warning for a line that assembles without it.
    pub(crate) fn warning(&self) -> Diagnostic {
        let lost = match self.reading {
            Reading::Jump(_) => "jump",
            Reading::Instruction(_) => "instruction",
            Reading::Immediate => "number",
        };
        let message = format!("{} is a comment here, so the {lost} is lost", quoted(self.text));
        self.explain(Diagnostic::new(codes::CODE_IN_COMMENT, message))
    }

    /// Names the comment as the cause, in the error of a line that does not assemble without it.
    pub(crate) fn blame(&self, mut error: Diagnostic) -> Diagnostic {
        error.message += &format!(": `{}` starts a comment", &self.text[..1]);
        self.explain(error)
    }

    /// Adds a label on the comment, and help on how to write it as code.
    fn explain(&self, found: Diagnostic) -> Diagnostic {
        found.label(self.span, "a comment").help(match self.reading {
            Reading::Jump(spelling) => format!("write `{spelling}` on a line of its own"),
            Reading::Instruction(_) => {
                "give it a line of its own, or start the comment with `//` if it is one".to_owned()
            }
            Reading::Immediate => "write the number with no `#`".to_owned(),
        })
    }
}
