//! Parses a program a line at a time, so that a broken line cannot upset the next.

use chumsky::error::RichPattern;
use chumsky::input::MappedInput;
use chumsky::prelude::*;
use logos::Logos;
use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, FileId, Span};

use crate::codes;
use crate::instruction::{COMPARISONS, Register};
use crate::lexical::literal;

/// The most bytes in a line, without its comment.
const LONGEST_LINE: usize = 4096;
/// The words that can open a statement, besides the registers.
const OPENERS: [&str; 5] = ["jump", "halt", "nop", "const", ".byte"];
/// The ALU's binary operators.
const OPERATORS: [&str; 5] = ["+", "-", "and", "or", "xor"];

/// A token of one line of assembly.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"\s+")]
enum Token<'a> {
    /// A name, a register or a keyword.
    #[regex(r"\.?[A-Za-z_][A-Za-z0-9_]*")]
    Word(&'a str),
    /// Anything that starts as a number does, so that `2x` is one bad number.
    #[regex("[0-9$%][A-Za-z0-9_]*|'[^']*'|'''")]
    Number(&'a str),
    /// An operator or a separator. `&`, `|`, `^`, `!` and `~` are given as their words.
    #[regex("[-+=:,<>]|<=|>=|==|!=")]
    #[token("&", |_| "and")]
    #[token("|", |_| "or")]
    #[token("^", |_| "xor")]
    #[regex("[!~]", |_| "not")]
    Sign(&'a str),
    /// A character that is no part of the language.
    Stray,
}

/// The parser's input: tokens with their spans.
type Tokens<'a> = MappedInput<'a, Token<'a>, SimpleSpan, &'a [(Token<'a>, SimpleSpan)]>;
/// chumsky's settings: errors that list what was expected.
type Extra<'a> = extra::Err<Rich<'a, Token<'a>>>;

/// A value with its place in its line. [`Line::span`] gives the place in the file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spanned<T>(pub T, pub SimpleSpan);

/// A sum of numbers and names, each with its sign: 1 or -1.
#[derive(Clone, Debug)]
pub(crate) struct Value(pub Vec<(i64, Term)>);

/// One of the things that a [`Value`] adds up.
#[derive(Clone, Debug)]
pub(crate) enum Term {
    /// A number.
    Number(i64),
    /// A label or a constant.
    Name(String),
}

/// The right-hand side of an assignment.
#[derive(Clone, Debug)]
pub(crate) enum Formula {
    /// A value that is known when the program is assembled.
    Value(Spanned<Value>),
    /// A formula for the ALU, in each order of its operands that means the same, with single
    /// spaces.
    Calculation(Vec<String>),
}

/// An instruction or a directive.
#[derive(Clone, Debug)]
pub(crate) enum Statement {
    /// `register = formula`.
    Assign(Register, Formula),
    /// `jump`. A target is loaded into A first. A test is a register, and an index into
    /// [`COMPARISONS`].
    Jump { target: Option<Spanned<Value>>, test: Option<(Register, usize)> },
    /// `halt`.
    Halt,
    /// `nop`.
    Nop,
    /// `.byte a, b, …`.
    Bytes(Vec<Spanned<Value>>),
    /// `const name = value`.
    Const(Spanned<String>, Spanned<Value>),
}

/// A parsed line: its labels, and its statement if it has one.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// Where its text starts in the file.
    origin: (FileId, usize),
    /// The labels that it defines.
    pub labels: Vec<Spanned<String>>,
    /// What follows them.
    pub statement: Option<Spanned<Statement>>,
}

impl Line {
    /// Converts a place in this line to one in the file.
    pub(crate) fn span(&self, at: SimpleSpan) -> Span {
        let (file, start) = self.origin;
        file.span(start + at.start..start + at.end)
    }
}

/// Parses the code of one line, which is at offset `start` in its file.
pub(crate) fn parse(file: FileId, start: usize, code: &str) -> Result<Line, Diagnostic> {
    let empty = Line { origin: (file, start), labels: Vec::new(), statement: None };
    let whole = SimpleSpan::from(code.len() - code.trim_start().len()..code.len());
    if code.len() > LONGEST_LINE {
        let message = format!("a line is at most {LONGEST_LINE} bytes long");
        let error = Diagnostic::new(codes::MALFORMED_LINE, message);
        return Err(error.label(empty.span(whole), "this one is longer"));
    }
    let tokens = Token::lexer(code).spanned();
    let tokens: Vec<_> = tokens.map(|(it, at)| (it.unwrap_or(Token::Stray), at.into())).collect();
    let label = at(name()).then_ignore(word(":"));
    let line = label.repeated().collect().then(at(statement()).or_not());
    let end = SimpleSpan::from(code.len()..code.len());
    match line.parse(tokens.split_token_span(end)).into_result() {
        Ok((labels, statement)) => Ok(Line { labels, statement, ..empty }),
        Err(errors) => Err(malformed(&empty, code, &tokens, whole, &errors[0])),
    }
}

/// Parses an instruction or a directive.
fn statement<'a>() -> Boxed<'a, 'a, Tokens<'a>, Statement, Extra<'a>> {
    let operand = || register().map(|it| it.to_string()).or(number().map(|it| it.to_string()));
    let binary = operand().then(one_of_words("an operator", &OPERATORS)).then(operand());
    // A sum of numbers is a value, and no work for the ALU.
    let is_sum = number().then(word("+").or(word("-"))).then(number());
    let binary = binary.and_is(is_sum.not()).map(|((x, operator), y)| {
        let orders = [(&x, &y), (&y, &x)].into_iter();
        let orders = orders.take(if OPERATORS[operator] == "-" { 1 } else { 2 });
        orders.map(|(x, y)| format!("{x} {} {y}", OPERATORS[operator])).collect()
    });
    let unary = choice((
        word("not").ignore_then(operand()).map(|x| format!("not {x}")),
        word("-").ignore_then(register()).map(|x| format!("-{x}")),
        register().map(|x| x.to_string()),
    ));
    let calculation = binary.or(unary.map(|only| vec![only])).map(Formula::Calculation);
    let formula = calculation.or(value().map(Formula::Value));
    let tested = one_of_words("`D` or `M`", &["D", "M"]).map(|it| [Register::D, Register::M][it]);
    let comparison = one_of_words("a comparison", &COMPARISONS).then_ignore(word("0"));
    let test = word("if").ignore_then(tested).then(comparison);
    choice((
        register().then_ignore(word("=")).then(formula).map(|(to, it)| Statement::Assign(to, it)),
        word("jump")
            .ignore_then(value().or_not().then(test.or_not()))
            .map(|(target, test)| Statement::Jump { target, test }),
        word("halt").to(Statement::Halt),
        word("nop").to(Statement::Nop),
        word(".byte")
            .ignore_then(value().separated_by(word(",")).at_least(1).collect())
            .map(Statement::Bytes),
        word("const")
            .ignore_then(at(name()).then_ignore(word("=")).then(value()))
            .map(|(name, value)| Statement::Const(name, value)),
    ))
    .boxed()
}

/// Parses a sum of numbers and names.
fn value<'a>() -> Boxed<'a, 'a, Tokens<'a>, Spanned<Value>, Extra<'a>> {
    let term = || integer().map(Term::Number).or(name().map(Term::Name));
    let sign = word("+").to(1).or(word("-").to(-1));
    let first = term().map(|first| vec![(1, first)]);
    let terms = first.foldl(sign.then(term()).repeated(), |mut terms, next| {
        terms.push(next);
        terms
    });
    at(terms.map(Value)).boxed()
}

/// A token's text, which is empty for a stray character.
fn text(token: Token<'_>) -> &str {
    match token {
        Token::Word(text) | Token::Number(text) | Token::Sign(text) => text,
        Token::Stray => "",
    }
}

/// Parses a token that `read` accepts. `what` is what an error says was expected.
fn token<'a, T>(
    what: String,
    read: impl Fn(Token<'a>) -> Option<T> + Clone,
) -> impl Parser<'a, Tokens<'a>, T, Extra<'a>> + Clone {
    chumsky::primitive::select(move |token, _| read(token)).labelled(what)
}

/// Parses one word or sign, in any letter case.
fn word<'a>(word: &'static str) -> impl Parser<'a, Tokens<'a>, (), Extra<'a>> + Clone {
    token(format!("`{word}`"), move |it| text(it).eq_ignore_ascii_case(word).then_some(()))
}

/// Parses any of some words, and gives its index.
fn one_of_words<'a>(
    what: &str,
    words: &'static [&str],
) -> impl Parser<'a, Tokens<'a>, usize, Extra<'a>> + Clone + use<'a> {
    token(what.to_owned(), |it| words.iter().position(|word| text(it).eq_ignore_ascii_case(word)))
}

/// Parses `A`, `D` or `M`.
fn register<'a>() -> impl Parser<'a, Tokens<'a>, Register, Extra<'a>> + Clone {
    let registers = [Register::A, Register::D, Register::M];
    one_of_words("a register", &["A", "D", "M"]).map(move |index| registers[index])
}

/// Parses a number with no sign.
fn number<'a>() -> impl Parser<'a, Tokens<'a>, u32, Extra<'a>> + Clone {
    token("a number".to_owned(), |it| match it {
        Token::Number(digits) => literal(digits),
        _ => None,
    })
}

/// Parses a number that may be negative.
fn integer<'a>() -> impl Parser<'a, Tokens<'a>, i64, Extra<'a>> + Clone {
    let negative = word("-").ignore_then(number()).map(|it| -i64::from(it));
    negative.or(number().map(i64::from)).labelled("a number".to_owned())
}

/// Parses the name of a label or a constant.
fn name<'a>() -> impl Parser<'a, Tokens<'a>, String, Extra<'a>> + Clone {
    token("a name".to_owned(), |it| match it {
        Token::Word(word) if !word.starts_with('.') && !is_reserved(word) => Some(word.to_owned()),
        _ => None,
    })
}

/// Whether a word belongs to the language, and so cannot be a name.
fn is_reserved(word: &str) -> bool {
    let mut reserved = OPENERS.iter().chain(&OPERATORS).chain(&["A", "D", "M", "if", "not"]);
    reserved.any(|it| it.eq_ignore_ascii_case(word))
}

/// Pairs a parser's result with its place.
fn at<'a, T>(
    parser: impl Parser<'a, Tokens<'a>, T, Extra<'a>> + Clone,
) -> impl Parser<'a, Tokens<'a>, Spanned<T>, Extra<'a>> + Clone {
    parser.map_with(|value, extra| Spanned(value, extra.span()))
}

/// The error for a line that does not parse. A reserved label or an unknown instruction is named as
/// such.
fn malformed(
    line: &Line,
    code: &str,
    tokens: &[(Token<'_>, SimpleSpan)],
    whole: SimpleSpan,
    error: &Rich<'_, Token<'_>>,
) -> Diagnostic {
    let report = |at, message: String, label: &str| {
        Diagnostic::new(codes::MALFORMED_LINE, message).label(line.span(at), label)
    };
    let mut rest = tokens;
    while let [(Token::Word(label), at), (Token::Sign(":"), _), after @ ..] = rest {
        if is_reserved(label) {
            return report(*at, format!("{} cannot be a label", quoted(label)), "a reserved word");
        }
        rest = after;
    }
    if let Some(&(first, at)) = rest.first().filter(|(first, _)| !is_reserved(text(*first))) {
        let message = format!("unknown instruction {}", quoted(&code[at.into_range()]));
        return report(at, message, "not an instruction").suggest(text(first), OPENERS).fact(
            "a line sets A, D or M, as in `D = D + A`, or is `jump`, `halt`, `nop`, `const` or \
             `.byte`. A label ends in `:`",
        );
    }
    let wanted = error.expected().map(|pattern| match pattern {
        RichPattern::Label(label) => label,
        _ => "the end of the line",
    });
    let wanted = format!("expected {}", wanted.collect::<Vec<_>>().join(" or "));
    match error.found() {
        None => report(whole, format!("{wanted} after this"), "this is unfinished"),
        Some(_) => {
            let found = quoted(&code[error.span().into_range()]);
            report(*error.span(), format!("{wanted}, not {found}"), "not expected here")
        }
    }
}
