//! Turns the picture's lines into glyphs, and reports the characters that mean nothing.

use std::ops::Range;

use logos::Logos;
use relayc_board::{MAX_SIDE, Port, RelayKind, Side, Width};
use relayc_diagnostic::words::{grouped, quoted};
use relayc_diagnostic::{Diagnostic, Span};

use super::canvas::{Canvas, Glyph, Position, Row};
use super::lines::{EXTENT, PictureLines};
use crate::outline::Line;
use crate::report::PassReport;
use crate::{codes, paste};

/// The most pins in a picture: one for each outer face of the largest board.
const MAX_PINS: usize = 4 * MAX_SIDE as usize;

/// A token of one line of a picture.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip " +")]
enum Token {
    /// Characters that all stand for the same glyph.
    #[token(".", |_| Glyph::Dot)]
    #[token("+", |_| Glyph::Joint(Width::Single))]
    #[token("#", |_| Glyph::Joint(Width::Bus))]
    #[token("x", |_| Glyph::Crossing, priority = 9)]
    #[token("1", |_| Glyph::One, priority = 9)]
    #[token("?", |_| Glyph::Slot)]
    #[regex("-+", |_| Glyph::Across(Width::Single))]
    #[regex("=+", |_| Glyph::Across(Width::Bus))]
    #[token("|", |_| Glyph::Down(Width::Single))]
    #[token("H", |_| Glyph::Down(Width::Bus), priority = 9)]
    Plain(Glyph),
    /// A relay's mark with its arrow.
    #[regex("[&!][<>^v]|<[&!]")]
    Relay,
    /// One line of a box, with its brackets.
    #[regex(r"\[[^\[\]]*\]")]
    BoxLine,
    /// A name in round brackets.
    #[regex(r"\([A-Za-z0-9_]+\)", priority = 9)]
    Pin,

    // The rest are slips, told apart so that each gets its own advice.
    /// A relay whose arrow is missing, wrong, or on the wrong side.
    #[regex("[&!]V?|[>^v][&!]")]
    BadRelay,
    /// Something like a pin, with a bad name or a bracket missing.
    #[regex(r"\([^() ]*\)|\( *[A-Za-z0-9_]+ *\)|\([A-Za-z0-9_]*|[A-Za-z0-9_]*\)")]
    BadPin,
    /// A square bracket with no partner.
    #[regex(r"\[|\]")]
    LoneBracket,
    /// Words that are outside any brackets.
    #[regex("[A-Za-z0-9_]+( [A-Za-z0-9_]+)*", priority = 1)]
    Words,
}

/// A pin's name in its brackets.
pub(super) struct PinName {
    /// The name, without the brackets.
    pub(super) name: String,
    /// The position of the opening bracket.
    pub(super) at: Position,
}

/// A picture, once its characters have been classified.
pub(super) struct Lexed {
    /// Its glyphs.
    pub(super) canvas: Canvas,
    /// The pins' names, in reading order.
    pub(super) names: Vec<PinName>,
    /// Text that could not be read, in which a pin's name may be hiding.
    pub(super) unread: String,
}

/// Lexes a picture's lines. Returns `None` if it is too large, or has more errors than are shown.
pub(super) fn lex(
    lines: &PictureLines<'_>,
    opening: Span,
    report: &mut PassReport,
) -> Option<Lexed> {
    let canvas = Canvas { file: opening.file, rows: Vec::new() };
    let mut lexed = Lexed { canvas, names: Vec::new(), unread: String::new() };
    let indent = lines.indent();
    for &(row, line) in lines.drawn() {
        let line = Line { start: line.start + indent, code: &line.code[indent..], ..line };
        if row >= EXTENT || line.code.len() > EXTENT {
            report.add(too_large(&line, format!("{0} lines of {0} columns", grouped(EXTENT))));
            return None;
        }
        // A blank line has no text to point at, so it points at the start of the next.
        lexed.canvas.rows.resize(row, Row { start: line.start, ..Row::default() });
        lexed.line(&line, report);
        if lexed.names.len() > MAX_PINS {
            report.add(too_large(&line, format!("{} pins", grouped(MAX_PINS))));
            return None;
        }
        if report.is_full() {
            return None;
        }
    }
    Some(lexed)
}

impl Lexed {
    /// Lexes one line, and adds it to the canvas as a row.
    fn line(&mut self, line: &Line<'_>, report: &mut PassReport) {
        // After a tab or a wide character there is no telling which column the user sees.
        let foreign = line.code.char_indices().find(|&(_, c)| !matches!(c, ' '..='~'));
        let length = foreign.map_or(line.code.len(), |(at, _)| at);
        let mut glyphs = vec![Glyph::Blank; length];
        // One wrong key can spoil the tokens on both sides of it.
        let mut quiet_before = 0;
        for (token, at) in Token::lexer(line.code).spanned() {
            if at.end > length {
                glyphs.truncate(at.start);
                break;
            }
            let text = &line.code[at.clone()];
            let glyphs = &mut glyphs[at.clone()];
            match token {
                Ok(Token::Plain(glyph)) => glyphs.fill(glyph),
                Ok(Token::Relay) => glyphs.copy_from_slice(&relay(text)),
                Ok(Token::BoxLine) => {
                    glyphs.fill(Glyph::BoxInside);
                    (glyphs[0], glyphs[text.len() - 1]) = (Glyph::BoxOpen, Glyph::BoxClose);
                }
                Ok(Token::Pin) if Port::is_name(&text[1..text.len() - 1]) => {
                    glyphs.fill(Glyph::PinName);
                    let at = Position { row: self.canvas.height(), column: at.start as i32 };
                    self.names.push(PinName { name: text[1..text.len() - 1].to_owned(), at });
                }
                _ => {
                    glyphs.fill(Glyph::Poisoned);
                    let is_mark = token == Ok(Token::BadRelay);
                    if let Some(mark) = text.find(['&', '!']).filter(|_| is_mark) {
                        glyphs[mark] = Glyph::PoisonedMark;
                    }
                    if at.start >= quiet_before {
                        report.add(typo(token.ok(), text, line.span(at.clone())));
                    }
                    quiet_before = at.end + 2;
                    self.unread.extend([text, " "]);
                    if token == Ok(Token::LoneBracket) {
                        return self.cut_at_bracket(line, at);
                    }
                }
            }
        }
        if let Some((at, character)) = foreign {
            report.add(foreign_character(character, line.span(at..at + character.len_utf8())));
            self.unread.extend([&line.code[glyphs.len()..], " "]);
        }
        let is_cut_short = foreign.is_some();
        self.canvas.rows.push(Row { start: line.start, length, glyphs, is_cut_short });
    }

    /// Stops reading a line at an unmatched bracket. With a bracket missing there is no telling
    /// what on this line is inside the box.
    fn cut_at_bracket(&mut self, line: &Line<'_>, bracket: Range<usize>) {
        self.unread.extend([&line.code[bracket.end..], " "]);
        self.canvas.rows.push(Row { start: line.start, is_cut_short: true, ..Row::default() });
    }
}

/// The glyphs for the two characters of a relay.
fn relay(text: &str) -> [Glyph; 2] {
    let kind = if text.contains('!') { RelayKind::DefaultOn } else { RelayKind::DefaultOff };
    let relay = |out| Glyph::Relay(kind, out);
    match text.as_bytes() {
        [b'<', _] => [Glyph::Arrow(Side::West), relay(Side::West)],
        [_, b'<'] => [relay(Side::West), Glyph::Arrow(Side::East)],
        [_, b'>'] => [relay(Side::East), Glyph::Arrow(Side::East)],
        [_, b'^'] => [relay(Side::North), Glyph::Arrow(Side::East)],
        _ => [relay(Side::South), Glyph::Arrow(Side::East)],
    }
}

/// The error for text that is no valid token, with advice for its kind of slip.
fn typo(token: Option<Token>, text: &str, span: Span) -> Diagnostic {
    let shown = quoted(text);
    match token {
        Some(Token::BadRelay) => {
            let kind = if text.contains('!') { '!' } else { '&' };
            let problem = match text.len() {
                1 => "has no arrow",
                _ if text.ends_with('V') => "needs a small `v`",
                _ => "has its arrow on the wrong side",
            };
            let error = Diagnostic::new(codes::RELAY_ARROW, format!("relay {shown} {problem}"));
            let error =
                if text.ends_with('V') { error.mend(span, format!("{kind}v")) } else { error };
            error.label(span, format!("this {problem}")).help(format!(
                "write `{kind}>`, `<{kind}`, `{kind}^` or `{kind}v`. \
                     The arrow points from `in` to `out`"
            ))
        }
        Some(Token::Pin | Token::BadPin) => {
            Diagnostic::new(codes::MALFORMED_PIN, format!("{shown} is not a pin"))
                .label(span, "expected a name in round brackets")
                .help("write the bare name, with no blanks and no `[8]`, as in `(a)` or `(out)`")
        }
        Some(Token::LoneBracket) => {
            let other = if text == "[" { ']' } else { '[' };
            Diagnostic::new(codes::BOX_SHAPE, format!("this {shown} has no `{other}` on its line"))
                .label(span, "unmatched")
                .help("a box has `[` and `]` on every one of its lines")
        }
        _ => {
            let message = format!("{shown} means nothing in a picture");
            let error = Diagnostic::new(codes::UNKNOWN_CHARACTER, message);
            advise(error.label(span, "not a mark or a link"), text, span)
        }
    }
}

/// Adds what someone who typed this most likely wanted.
fn advise(error: Diagnostic, text: &str, span: Span) -> Diagnostic {
    let plain = text.parse().ok().and_then(paste::lookalike).and_then(|(_, plain)| plain);
    let (meant, advice) = match plain.unwrap_or(text) {
        "X" | "*" | "×" => ("x", "a crossing is a small `x`"),
        "h" | "H" => ("H", "a bus running down is a capital `H`"),
        "I" | "l" | ":" | "|" | "¦" | "｜" => ("|", "a link running down is `|`"),
        "_" | "~" | "-" => ("-", "a link running across is `---`"),
        "=" => ("=", "a bus running across is `===`"),
        "/" | "\\" | "o" | "O" | "+" => ("+", "a wire bends or branches at `+`"),
        "…" | "·" | "•" => (".", "an empty cell is `.`"),
        _ if text.trim().is_empty() => (" ", "it looks like a space, but is not one. Type a space"),
        _ => return error.help(general_advice(text)),
    };
    error.help(advice).mend(span, meant)
}

/// The help for unknown text that resembles no one mark.
fn general_advice(text: &str) -> &'static str {
    match text {
        "<" | ">" | "^" | "v" | "V" => "an arrow belongs to a relay, as in `&>` or `<!`",
        "0" => "there is no constant 0. A coil or an output that nothing drives reads as 0",
        _ if text.starts_with(char::is_alphanumeric) => {
            "a pin's name goes in round brackets, a part's label in a box, and a comment after `//`"
        }
        _ => "the marks are `.` `+` `#` `x` `1` `?` `&` and `!`, and the links `-` `|` `=` and `H`",
    }
}

/// The error for a tab, a control character, or one outside ASCII.
fn foreign_character(character: char, span: Span) -> Diagnostic {
    if character == '\t' {
        return Diagnostic::new(codes::TAB, "a tab in the picture")
            .label(span, "a tab has no fixed width")
            .help("use spaces. In Vim: `:set expandtab`, then `:retab`");
    }
    let (code, what) = match character.is_ascii() {
        true => (codes::UNKNOWN_CHARACTER, "a control character"),
        false => (codes::NOT_ASCII, "a non-ASCII character"),
    };
    let number = format!("U+{:04X}", u32::from(character));
    let error = Diagnostic::new(code, format!("{what} in the picture: `{character}` ({number})"));
    advise(error.label(span, number), character.encode_utf8(&mut [0; 4]), span)
}

/// The error for a picture that passes a limit on this line.
fn too_large(line: &Line<'_>, limit: String) -> Diagnostic {
    Diagnostic::new(codes::PICTURE_TOO_LARGE, format!("a picture has at most {limit}"))
        .label(line.code_span(), "the limit is passed on this line")
        .fact(format!("a board is at most {MAX_SIDE}×{MAX_SIDE} cells"))
}
