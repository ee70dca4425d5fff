//! The tokens of the formula language.

use std::fmt;
use std::ops::Range;

use logos::Logos;

/// A token of any dialect.
///
/// Words such as `register` and `nand` are plain names here. The parser knows them by their place,
/// which leaves them free for pins.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t]+")]
pub(crate) enum Token<'a> {
    /// An identifier, or a keyword that is not reserved.
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name(&'a str),
    /// A number. It is anything that starts with a digit, so that `2x` is one bad number.
    #[regex("[0-9][A-Za-z0-9_]*")]
    Number(&'a str),
    /// An operator, a bracket or a separator.
    #[regex(r"[-+*/%<>=,:()\[\]{}!~&|^']|<<|>>|<=|>=|==|!=|->|→|<->|↔|&&|\|\||·")]
    #[token("⋅", |_| "·")]
    #[token("′", |_| "'")]
    Symbol(&'a str),
    /// A reserved word, or the sign for one, spelled as in [`RESERVED`].
    #[token("¬", |_| "not")]
    #[token("∧", |_| "and")]
    #[token("∨", |_| "or")]
    #[token("⊕", |_| "xor")]
    Reserved(&'a str),
    /// A `+` that stands for OR.
    BooleanPlus,
    /// Text that is no part of the language.
    Stray(&'a str),
}

/// The words that cannot be names.
const RESERVED: [&str; 7] = ["and", "or", "xor", "not", "if", "then", "else"];

/// The reserved word that a name spells, in any letter case.
pub(crate) fn reserved(name: &str) -> Option<&'static str> {
    RESERVED.into_iter().find(|word| word.eq_ignore_ascii_case(name))
}

/// Whether a word is reserved in formulas, and so cannot name a pin.
pub fn is_reserved(name: &str) -> bool {
    reserved(name).is_some()
}

/// The value of `true` or `false`, which holds only where nothing else has that name.
pub(crate) fn truth_value(name: &str) -> Option<bool> {
    name.to_ascii_lowercase().parse().ok()
}

impl Token<'_> {
    /// Whether it is an opening bracket.
    pub(crate) fn opens(self) -> bool {
        matches!(self, Self::Symbol("(" | "[" | "{"))
    }

    /// Whether it is a closing bracket.
    pub(crate) fn closes(self) -> bool {
        matches!(self, Self::Symbol(")" | "]" | "}"))
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Name(text)
            | Self::Number(text)
            | Self::Symbol(text)
            | Self::Reserved(text)
            | Self::Stray(text) => text,
            Self::BooleanPlus => "+",
        })
    }
}

/// A token, with its place in the text.
#[derive(Clone, Debug)]
pub(crate) struct Lexeme<'a> {
    /// The token.
    pub token: Token<'a>,
    /// Its offsets in the text of the formulas, which are not those in the file.
    pub bytes: Range<usize>,
    /// Whether it is the first on its line.
    pub starts_line: bool,
}
