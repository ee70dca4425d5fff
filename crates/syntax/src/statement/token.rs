//! The words of a statement.

use logos::Logos;

/// A token of a statement.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"\s+")]
pub(super) enum Token<'a> {
    /// A keyword, a name or a number. Anything else lands here too, so that an error can quote it.
    #[regex(r#"[^\s="\[\]]+"#)]
    Word(&'a str),
    /// A string, with its quotes. A path is taken as it stands, so that one from Windows can be
    /// pasted. The value of `meta` is a JSON string.
    #[regex(r#""([^"\\]|\\.)*""#)]
    Quoted(&'a str),
    /// A string with no closing quote.
    #[regex(r#""([^"\\]|\\.)*\\?"#)]
    UnclosedQuote,
    /// `=`.
    #[token("=")]
    Equals,
    /// `[`.
    #[token("[")]
    Open,
    /// `]`.
    #[token("]")]
    Close,
}
