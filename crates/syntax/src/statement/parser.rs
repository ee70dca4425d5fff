//! Parses one statement. Each line is parsed alone, so a broken one cannot upset the next.

use chumsky::error::RichPattern;
use chumsky::input::MappedInput;
use chumsky::prelude::*;
use logos::Logos;
use relayc_board::{Direction, Orientation, Port, Width};
use relayc_diagnostic::words::{listed, quoted};
use relayc_diagnostic::{Diagnostic, Span};

use super::token::Token;
use super::{Keyword, Reference, Statement, is_label};
use crate::codes;
use crate::outline::Line;

/// The most bytes in a statement, without its comment. No path is longer.
const LONGEST: usize = 4096;

/// The parser's input: tokens with their spans.
type Tokens<'a> = MappedInput<'a, Token<'a>, SimpleSpan, &'a [(Token<'a>, SimpleSpan)]>;
/// chumsky's settings: errors that list what was expected.
type Extra<'a> = extra::Err<Rich<'a, Token<'a>>>;

/// A statement, and where its pieces are.
pub(crate) struct Located {
    /// The statement.
    pub(crate) statement: Statement,
    /// The span of the pin or label that it declares, or else of all of it.
    pub(crate) subject: Span,
    /// The span of the stage or part that it names, or else of all of it.
    pub(crate) reference: Span,
}

/// The places of a statement's pieces within its line, from which a [`Located`] is made.
struct Spans {
    /// The pin or label that it declares, if any.
    subject: Option<SimpleSpan>,
    /// The stage or part that it names, if any.
    reference: Option<SimpleSpan>,
}

/// Parses a line as a statement.
///
/// # Panics
/// If the line has no code.
pub(crate) fn parse(line: &Line<'_>) -> Result<Located, Diagnostic> {
    if line.code.trim_start().len() > LONGEST {
        let message = format!("a statement is at most {LONGEST} bytes long");
        return Err(Diagnostic::new(codes::MALFORMED_STATEMENT, message)
            .label(line.code_span(), "this one is longer"));
    }
    let tokens = lex(line.code);
    let (&(first, first_at), rest) = tokens.split_first().expect("a line of code has a token");
    let keyword = match first {
        Token::Word(word) => Keyword::from_word(word),
        _ => None,
    };
    let keyword = keyword.ok_or_else(|| unknown(line, first_at))?;

    let end = SimpleSpan::from(line.code.len()..line.code.len());
    let parsed = arguments(keyword).parse(rest.split_token_span(end)).into_result();
    let (statement, spans) = parsed.map_err(|errors| malformed(line, keyword, &errors[0]))?;
    let locate = |at: Option<SimpleSpan>| at.map_or(line.code_span(), |at| line.span(at.into()));
    Ok(Located { statement, subject: locate(spans.subject), reference: locate(spans.reference) })
}

/// Reads what may follow a part's name, such as `mirror rotate 90`.
pub fn parse_orientation(text: &str) -> Option<Orientation> {
    let (tokens, end) = (lex(text), SimpleSpan::from(text.len()..text.len()));
    orientation().parse(tokens.split_token_span(end)).into_output()
}

/// Splits a line into tokens. What does not lex becomes a word, for an error to quote.
fn lex(code: &str) -> Vec<(Token<'_>, SimpleSpan)> {
    let tokens = Token::lexer(code).spanned();
    tokens.map(|(token, at)| (token.unwrap_or(Token::Word(&code[at.clone()])), at.into())).collect()
}

/// The parser for what follows a keyword.
fn arguments<'a>(keyword: Keyword) -> Boxed<'a, 'a, Tokens<'a>, (Statement, Spans), Extra<'a>> {
    let whole = |statement| (statement, Spans { subject: None, reference: None });
    let port = |direction| {
        let lanes = word("8", |lanes| Width::from_lanes(lanes.parse().ok()?));
        let width = lanes.delimited_by(sign(Token::Open, "`[`"), sign(Token::Close, "`]`"));
        let name = word("a pin's name", |name| Port::is_name(name).then_some(name));
        spanned(name).then(width.or_not()).map(move |((name, at), width)| {
            let port = Port::new(name, direction, width.unwrap_or(Width::Single));
            (Statement::Port(port), Spans { subject: Some(at), reference: None })
        })
    };
    match keyword {
        Keyword::Format => word("a version, from 1", |text| text.parse().ok().filter(|&n| n > 0))
            .map(move |version| whole(Statement::Format(version)))
            .boxed(),
        Keyword::Stage => spanned(reference("a stage"))
            .map(|(to, at)| (Statement::Stage(to), Spans { subject: None, reference: Some(at) }))
            .boxed(),
        Keyword::Input => port(Direction::Input).boxed(),
        Keyword::Output => port(Direction::Output).boxed(),
        Keyword::Part => {
            let label = word("a label that starts with a capital", |w| is_label(w).then_some(w));
            spanned(label)
                .then_ignore(sign(Token::Equals, "`=`"))
                .then(spanned(reference("a part")))
                .then(orientation())
                .map(|(((label, label_at), (source, source_at)), orientation)| {
                    let spans = Spans { subject: Some(label_at), reference: Some(source_at) };
                    (Statement::Part { label: label.to_owned(), source, orientation }, spans)
                })
                .boxed()
        }
        Keyword::Net => {
            let name = word("a name", |name| Port::is_name(name).then_some(name));
            spanned(name)
                .then_ignore(sign(Token::Equals, "`=`"))
                .then(spanned(word("a terminal or a cell", Some)))
                .map(|((name, name_at), (place, place_at))| {
                    let spans = Spans { subject: Some(name_at), reference: Some(place_at) };
                    (Statement::net(name, place), spans)
                })
                .boxed()
        }
        Keyword::Meta => {
            let key = word("a key", |key| Port::is_name(key).then_some(key.to_lowercase()));
            let value = chumsky::primitive::select(|token, _| match token {
                Token::Quoted(json) => serde_json::from_str::<String>(json).ok(),
                _ => None,
            });
            key.then(value.labelled("text in double quotes"))
                .map(move |(key, value)| whole(Statement::Meta(key, value)))
                .boxed()
        }
        Keyword::Board => empty().map(move |()| whole(Statement::Board)).boxed(),
        Keyword::End => empty().map(move |()| whole(Statement::End)).boxed(),
    }
}

/// Parses `mirror` and then `rotate N`, either of which may be left out.
fn orientation<'a>() -> impl Parser<'a, Tokens<'a>, Orientation, Extra<'a>> + Clone {
    let mirror = word("`mirror`", |word| word.eq_ignore_ascii_case("mirror").then_some(()));
    let rotate = word("`rotate`", |word| word.eq_ignore_ascii_case("rotate").then_some(()));
    let quarters = word("90, 180 or 270", |degrees| {
        (0..).zip(["0", "90", "180", "270"]).find_map(|(n, text)| (text == degrees).then_some(n))
    });
    mirror
        .or_not()
        .then(rotate.ignore_then(quarters).or_not())
        .map(|(mirror, quarters)| Orientation::new(mirror.is_some(), quarters.unwrap_or(0)))
}

/// Parses a name, or a path in quotes. `what` is what an error says was expected.
fn reference<'a>(what: &'static str) -> impl Parser<'a, Tokens<'a>, Reference, Extra<'a>> + Clone {
    // A dot or a backslash means a path that lacks its quotes.
    select! {
        Token::Word(name) if !name.contains(['.', '\\', '\'']) => Reference::Name(name.to_owned()),
        Token::Quoted(path) if path.len() > 2 => Reference::Path(path[1..path.len() - 1].to_owned()),
    }
    .labelled(what)
}

/// Parses a word that `read` accepts.
fn word<'a, T>(
    what: &'static str,
    read: impl Fn(&'a str) -> Option<T> + Clone,
) -> impl Parser<'a, Tokens<'a>, T, Extra<'a>> + Clone {
    chumsky::primitive::select(move |token, _| match token {
        Token::Word(word) => read(word),
        _ => None,
    })
    .labelled(what)
}

/// Parses one sign, such as `=`.
fn sign<'a>(
    token: Token<'a>,
    what: &'static str,
) -> impl Parser<'a, Tokens<'a>, (), Extra<'a>> + Clone {
    just(token).ignored().labelled(what)
}

/// Pairs a parser's result with its span.
fn spanned<'a, T>(
    parser: impl Parser<'a, Tokens<'a>, T, Extra<'a>> + Clone,
) -> impl Parser<'a, Tokens<'a>, (T, SimpleSpan), Extra<'a>> + Clone {
    parser.map_with(|value, extra| (value, extra.span()))
}

/// The error for a line that opens with no keyword.
fn unknown(line: &Line<'_>, at: SimpleSpan) -> Diagnostic {
    let word = &line.code[at.into_range()];
    let error =
        Diagnostic::new(codes::UNKNOWN_STATEMENT, format!("unknown statement {}", quoted(word)))
            .label(line.span(at.into()), "not a statement");
    match Keyword::intended(word) {
        Some(keyword) => error
            .help(format!("did you mean `{}`?", keyword.spelling()))
            .mend(line.span(at.into()), keyword.spelling()),
        None if line.looks_drawn() => error.help("the picture goes between `board` and `end`"),
        None => error
            .fact(format!("the statements are {}", listed(Keyword::spellings())))
            .help("a comment starts with `//`"),
    }
}

/// The error for a statement whose keyword is followed by the wrong things.
fn malformed(line: &Line<'_>, keyword: Keyword, error: &Rich<'_, Token<'_>>) -> Diagnostic {
    let wanted = error.expected().map(|pattern| match pattern {
        RichPattern::Label(label) => label,
        _ => "the end of the line",
    });
    let wanted = format!("expected {}", wanted.collect::<Vec<_>>().join(" or "));
    let at = error.span().into_range();
    let (span, problem) = match error.found() {
        None => (line.code_span(), format!("{wanted} after this")),
        Some(Token::UnclosedQuote) => (line.span(at), "this quote is never closed".to_owned()),
        Some(_) => (line.span(at.clone()), format!("{wanted}, not {}", quoted(&line.code[at]))),
    };
    let message = format!("malformed `{}` statement: {problem}", keyword.spelling());
    Diagnostic::new(codes::MALFORMED_STATEMENT, message).label(span, wanted).help(usage(keyword))
}

/// The help that shows how a statement is written.
fn usage(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Format => "write `format 1`, or leave the line out",
        Keyword::Stage => "write `stage xor`, or a path in double quotes: `stage \"./mine.toml\"`",
        Keyword::Input => "write `input a`, or `input a[8]` for a bus, one pin to a line",
        Keyword::Output => "write `output q`, or `output q[8]` for a bus, one pin to a line",
        Keyword::Part => {
            "write `part A = \"./adder.rg\"`, with a path in double quotes. `mirror` may follow, \
             and after that `rotate 90`"
        }
        Keyword::Net => {
            "write `net carry = FA.3.co` or `net carry = 4,2`, with no space in the place"
        }
        Keyword::Meta => "relayc writes these lines itself, as in `meta name \"Adder\"`",
        Keyword::Board => "`board` stands alone on its line. The picture gives the size",
        Keyword::End => "`end` stands alone on its line",
    }
}
