//! Tells the kinds of input apart by their text, since a file may have any name.

use std::io;

use relayc_diagnostic::{Diagnostic, FileId, Sources, lines};

use crate::{codes, has_extension, shell_word};

/// A kind of text that relayc reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputKind {
    Board,
    Netlist,
    Stage,
    Pack,
    Save,
    Steps,
    Program,
    /// A program as a list of numbers.
    Bytes,
    Formula,
}

impl InputKind {
    /// The kinds that come in files, the ones with the surest signs first.
    const FILES: [Self; 8] = [
        Self::Save,
        Self::Pack,
        Self::Stage,
        Self::Board,
        Self::Netlist,
        Self::Steps,
        Self::Program,
        Self::Bytes,
    ];

    /// What to call it, its usual extension, and the command that reads it, up to the file's name.
    fn facts(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Board => ("a board", "rg", "check"),
            Self::Netlist => ("a netlist", "net", "build"),
            Self::Stage => ("a stage file", "toml", "stages"),
            Self::Pack => ("a pack's manifest", "toml", "stages"),
            Self::Save => ("a save of the browser game", "json", "import"),
            Self::Steps => ("a list of steps", "steps", "sim BOARD --steps"),
            Self::Program => ("a program in assembly", "asm", "asm"),
            Self::Bytes => ("a list of bytes", "json", "asm -d"),
            Self::Formula => ("a formula", "", "table"),
        }
    }

    /// Whether a text has the signs of this kind. It may still have errors.
    fn fits(self, text: &str) -> bool {
        match self {
            Self::Board => code(text).any(|line| line.eq_ignore_ascii_case("board")),
            Self::Netlist => {
                let is_declaration = |line| opens_with(line, &["stage", "input", "output"]);
                code(text).any(is_declaration)
                    && code(text).any(is_wiring)
                    && !Self::Board.fits(text)
            }
            Self::Stage => code(text)
                .filter_map(setting)
                .any(|(key, value)| matches!(key, "inputs" | "outputs") && value.starts_with('[')),
            Self::Pack => code(text).any(|line| line == "[[groups]]"),
            Self::Save => {
                text.trim_start().starts_with('{')
                    && ["\"components\"", "\"drafts\""].iter().any(|key| text.contains(key))
            }
            Self::Steps => most(text, is_step),
            Self::Program => most(text, is_assembly),
            Self::Bytes => most(text, |line| {
                (line.starts_with('[') || line.starts_with("0x"))
                    && relayc_asm::read_bytes(FileId::default(), line).is_ok()
            }),
            Self::Formula => false,
        }
    }
}

/// Fails if a file with errors has no sign of its kind. A stranger's pack or board may name any
/// file on the machine, and its errors would show that file's lines.
pub(crate) fn require_signs(
    expected: InputKind,
    sources: &Sources,
    file: FileId,
) -> io::Result<()> {
    match expected.fits(&sources[file].text) {
        true => Ok(()),
        false => Err(io::Error::other(format!("it is not {}", expected.facts().0))),
    }
}

/// The error for a file that has no sign of the expected kind, and has those of another.
pub(crate) fn wrong_kind(
    expected: InputKind,
    sources: &Sources,
    file: FileId,
) -> Option<Diagnostic> {
    let (name, text) = (&sources[file].name, &sources[file].text);
    if expected.fits(text) {
        return None;
    }
    let is_named = |kind: InputKind| has_extension(name, kind.facts().1);
    // `a=1` is both a step and an instruction, so a line or two of such kinds prove nothing.
    let is_sure = |kind| match kind {
        InputKind::Steps | InputKind::Program | InputKind::Bytes => {
            is_named(kind) || !is_named(expected) && code(text).nth(2).is_some()
        }
        _ => true,
    };
    let fitting = InputKind::FILES.into_iter().filter(|&kind| is_sure(kind) && kind.fits(text));
    let kind = fitting.min_by_key(|&kind| !is_named(kind))?;
    let (noun, _, command) = kind.facts();
    let message = format!("this is {noun}, not {}", expected.facts().0);
    let word = if name == "-" { name.clone() } else { shell_word(name) };
    let error = Diagnostic::new(codes::WRONG_KIND, message).label(file.span(0..0), "");
    Some(error.help(format!("`relayc {command} {word}` reads it")))
}

/// The lines that are not blank, without their comments.
fn code(text: &str) -> impl Iterator<Item = &str> {
    let code = lines(text).map(|(_, line)| {
        let line = line.split_once("//").map_or(line, |(code, _)| code);
        line.split_once(['#', ';']).map_or(line, |(code, _)| code).trim()
    });
    code.filter(|line| !line.is_empty())
}

/// Whether more than half of the first lines pass a test.
fn most(text: &str, test: impl Fn(&str) -> bool) -> bool {
    const SAMPLE: usize = 100;
    let sample = || code(text).take(SAMPLE);
    2 * sample().filter(|line| test(line)).count() > sample().count()
}

/// Whether a line's first word is one of these, in any letter case.
fn opens_with(line: &str, words: &[&str]) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    words.iter().any(|word| first.eq_ignore_ascii_case(word))
}

/// The two sides of a line's first `=`.
fn setting(line: &str) -> Option<(&str, &str)> {
    line.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
}

/// Whether it is a relay, a definition or a part of a netlist, and no line of a picture.
fn is_wiring(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '{')
        && !opens_with(line, &["part", "meta"])
        && (line.contains("->") || setting(line).is_some_and(|(_, it)| !it.starts_with('=')))
}

/// Whether a line is made of settings such as `a=1`.
fn is_step(line: &str) -> bool {
    let is_number = |value: &str| value.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    words.all(|word| setting(word).is_some_and(|(name, it)| !name.is_empty() && is_number(it)))
}

/// Whether a line looks like a label or an instruction.
fn is_assembly(line: &str) -> bool {
    let sets_register =
        |(name, value): (&str, &str)| opens_with(name, &["A", "D", "M"]) && !value.contains('=');
    line.split_whitespace().next().is_some_and(|first| first.ends_with(':') && !first.contains('"'))
        || opens_with(line, &["jump", "halt", "nop", "const", ".byte"])
        || setting(line).is_some_and(sets_register)
}
