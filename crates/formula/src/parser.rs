//! Parses each statement on its own, and turns the parser's failures into diagnostics.

use chumsky::error::RichPattern;
use chumsky::input::{MappedInput, Stream};
use chumsky::prelude::*;
use relayc_diagnostic::words::{grouped, parse_number, quoted};
use relayc_diagnostic::{Diagnostic, Span};

use crate::ast::{Expr, MAX_HEIGHT, Name, Statement};
use crate::codes;
use crate::dialect::Dialect;
use crate::embedded::Embedded;
use crate::grammar::Production;
use crate::report::{ErrorReport, OrReported};
use crate::token::{Lexeme, Token};
use crate::{ambiguity, grammar, lexer};

/// The most KiB in one text.
const MAX_KIB: usize = 512;
/// The most tokens in one statement.
const MAX_TOKENS: usize = 2048;
/// How deep brackets may nest, which bounds the parser's stack.
const MAX_BRACKETS: usize = 32;

/// A token with its place in the file.
type Spanned<'a> = (Token<'a>, SimpleSpan);
/// The tokens of one statement. Naming the type lets one parser serve every statement.
type TokenStream<'a> = MappedInput<
    'a,
    Token<'a>,
    SimpleSpan,
    Stream<std::vec::IntoIter<Spanned<'a>>>,
    fn(Spanned<'a>) -> Spanned<'a>,
>;

/// Parses a text into statements. One that is wrong is reported, and kept as [`Statement::Broken`],
/// so this fails only if the text is too long.
pub(crate) fn parse<'a>(
    source: &'a Embedded,
    dialect: Dialect,
    report: &mut ErrorReport,
) -> OrReported<Vec<Statement<'a>>> {
    if source.text().len() > MAX_KIB * 1024 {
        let message = format!("the formulas are longer than {MAX_KIB} KiB");
        let error = Diagnostic::new(codes::TOO_LARGE, message);
        return report.fail(error.label(source.span(0..0), "they start here"));
    }
    let grammar = grammar::statement(source.span(0..0).file, dialect);
    let statements = lexer::statements(source.text(), dialect).into_iter().flat_map(|lexemes| {
        parse_statement(&grammar, source, dialect, &lexemes).unwrap_or_else(|error| {
            let lists_nets = dialect == Dialect::Netlist
                && lexemes[0].token.to_string().eq_ignore_ascii_case("net");
            let head = match lexemes[0].token {
                _ if lists_nets => usize::MAX,
                Token::Symbol("{") => lexemes.iter().take_while(|it| !it.token.closes()).count(),
                _ => 2,
            };
            let names = lexemes.iter().take(head).filter_map(|lexeme| match lexeme.token {
                Token::Name(name) => Some(name),
                _ => None,
            });
            // A line that was indented by mistake may hold a definition of its own.
            let swallowed = lexemes.windows(2).filter_map(|pair| match pair[0].token {
                Token::Name(name) if pair[1].token == Token::Symbol("=") => Some(name),
                _ => None,
            });
            vec![Statement::Broken(names.chain(swallowed).collect(), report.add(error))]
        })
    });
    Ok(statements.collect())
}

/// Parses a text that is one expression. Returns the name before its `=` too, if the dialect allows
/// one.
pub(crate) fn parse_one<'a>(
    source: &'a Embedded,
    dialect: Dialect,
    report: &mut ErrorReport,
) -> OrReported<(Option<Name<'a>>, Expr<'a>)> {
    match parse(source, dialect, report)?.pop() {
        Some(Statement::Allow(expr)) => Ok((None, expr)),
        Some(Statement::Define(output)) => Ok((Some(output.name), output.value)),
        Some(Statement::Broken(_, why)) => Err(why),
        Some(Statement::Structural(..)) | None => report.fail(
            Diagnostic::new(codes::FORMULA_SYNTAX, "this formula is empty")
                .label(source.span(0..0), "expected a value"),
        ),
    }
}

/// Parses the tokens of one statement, and checks the trees for height and ambiguity.
fn parse_statement<'a>(
    grammar: &Production<'a, TokenStream<'a>, Vec<Statement<'a>>>,
    source: &Embedded,
    dialect: Dialect,
    lexemes: &[Lexeme<'a>],
) -> Result<Vec<Statement<'a>>, Diagnostic> {
    let spans: Vec<Span> = lexemes.iter().map(|it| source.span(it.bytes.clone())).collect();
    check_tokens(lexemes, &spans)?;

    let simple = |span: &Span| SimpleSpan::from(span.range());
    let tokens = lexemes.iter().map(|lexeme| lexeme.token).zip(spans.iter().map(simple));
    let end = spans[spans.len() - 1].range().end;
    let tokens = Stream::from_iter(tokens.collect::<Vec<_>>());
    let tokens = tokens.map(SimpleSpan::from(end..end), std::convert::identity as _);
    let parsed = grammar.parse(tokens).into_result();
    let parsed = parsed.map_err(|errors| syntax_error(&errors[0], dialect, lexemes, &spans))?;

    if parsed.iter().flat_map(Statement::formulas).any(|expr| expr.height > MAX_HEIGHT) {
        return Err(too_large(spans[0], format!("is more than {MAX_HEIGHT} operations deep")));
    }
    parsed.iter().flat_map(Statement::formulas).try_for_each(ambiguity::check)?;
    Ok(parsed)
}

/// Refuses what the grammar should never see: stray characters, bad numbers, and statements that
/// are too long or too deeply nested.
fn check_tokens(lexemes: &[Lexeme], spans: &[Span]) -> Result<(), Diagnostic> {
    if lexemes.len() > MAX_TOKENS {
        let what = format!("has more than {} words and symbols", grouped(MAX_TOKENS));
        return Err(too_large(spans[0], what));
    }
    let mut depth = 0_usize;
    for (lexeme, &span) in lexemes.iter().zip(spans) {
        match lexeme.token {
            Token::Stray(text) => return Err(stray(text, span)),
            Token::Number(text) if parse_number(text).is_none() => {
                let message = format!("{} is not a number of up to 32 bits", quoted(text));
                return Err(Diagnostic::new(codes::FORMULA_SYNTAX, message)
                    .label(span, "starts with a digit")
                    .help("write a number like `42`, `0x2a` or `0b10_1010`"));
            }
            token if token.opens() && depth == MAX_BRACKETS => {
                return Err(too_large(span, format!("nests more than {MAX_BRACKETS} brackets")));
            }
            token if token.opens() => depth += 1,
            token if token.closes() => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// The error for a statement that is past a limit. `what` says which.
fn too_large(span: Span, what: String) -> Diagnostic {
    Diagnostic::new(codes::TOO_LARGE, format!("this statement {what}"))
        .label(span, "here")
        .help("name some of its parts with `let`")
}

/// The error for a character that is no part of the language.
fn stray(text: &str, span: Span) -> Diagnostic {
    let shown = match text.chars().find(|it| !it.is_ascii_graphic()) {
        Some(odd) => format!("the character U+{:04X}", u32::from(odd)),
        None => quoted(text),
    };
    let error =
        Diagnostic::new(codes::FORMULA_SYNTAX, format!("{shown} has no meaning in a formula"))
            .label(span, "not part of the language");
    match text {
        "." => error.help("for AND, write `and`, `&` or `·`"),
        "⇒" => error.help("for implication, write `->` or `→`"),
        "⇔" => error.help("for equivalence, write `<->` or `↔`"),
        "?" => error.help("write `if condition then a else b`"),
        ";" => error.help("put each statement on a line of its own"),
        _ => error,
    }
}

/// Turns the grammar's failure into a diagnostic, with help for the common slips.
fn syntax_error(
    error: &Rich<Token>,
    dialect: Dialect,
    lexemes: &[Lexeme],
    spans: &[Span],
) -> Diagnostic {
    let mut expected: Vec<String> = error.expected().filter_map(describe).collect();
    // After a value there may always be an index, and after a name a call. Neither is news.
    if expected.iter().any(|it| it == "an operator") {
        expected.retain(|it| it != "`[`" && it != "`(`");
    }
    expected.sort();
    expected.dedup();
    let expected = match expected.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => "something else".to_owned(),
    };

    let found = spans.iter().position(|span| span.range().start == error.span().start);
    let Some(at) = found.filter(|_| error.found().is_some()) else {
        let message = format!("expected {expected}, but the statement ends");
        return Diagnostic::new(codes::FORMULA_SYNTAX, message)
            .label(spans[spans.len() - 1], "nothing follows this")
            .help("to go on in the next line, indent that line further");
    };
    let found = quoted(&lexemes[at].token.to_string());
    let error =
        Diagnostic::new(codes::FORMULA_SYNTAX, format!("expected {expected}, found {found}"))
            .label(spans[at], "unexpected");
    // Whether the unexpected token is one of these two symbols, side by side.
    let is_in = |symbols: [&str; 2]| {
        let mut pairs = lexemes[at.saturating_sub(1)..].windows(2).take(2);
        pairs.any(|pair| [pair[0].token, pair[1].token] == symbols.map(Token::Symbol))
    };
    match (lexemes[0].token, lexemes[at].token) {
        _ if is_in(["=", ">"]) => {
            error.help("for implication, write `->` or `→`. For “at least”, write `>=`")
        }
        _ if is_in(["<=", ">"]) => error.help("for equivalence, write `<->` or `↔`"),
        _ if at > 0 && lexemes[at].starts_line => {
            error.help("this line is indented further than the one above, so it continues it")
        }
        (Token::Name("stage" | "input" | "output" | "part"), _)
            if at == 1 && dialect == Dialect::Netlist =>
        {
            error.help("`stage`, `input`, `output` and `part` lines go above all others")
        }
        (_, Token::Symbol("=")) if at > 1 && matches!(dialect, Dialect::Equation(_)) => {
            error.help("to test a law, give its sides as two formulas: `relayc table \"…\" \"…\"`")
        }
        (_, Token::Symbol("=")) if at > 1 => error.help("to compare, write `==`"),
        (_, Token::Symbol("==" | "!=" | "<" | "<=" | ">" | ">=")) if at > 3 => {
            error.help("comparisons do not chain: join them with `and`")
        }
        (_, Token::Reserved("if" | "not")) if expected == "a value" => {
            error.help("put round brackets around this part")
        }
        (_, Token::Name(_) | Token::Symbol("("))
            if at > 0 && matches!(lexemes[at - 1].token, Token::Symbol("'" | ")")) =>
        {
            error.help("if this is a product, write `and`, `&` or `·` between its factors")
        }
        (Token::Name(first), Token::Name(_)) if at == 1 => {
            error.suggest(first, grammar::openers(dialect).iter().copied())
        }
        (_, Token::Symbol("[")) if at == 1 => {
            error.help("an output is given whole: join its bits, as in `out = {high, low}`")
        }
        _ => error,
    }
}

/// Puts into words something that the grammar expected.
fn describe(pattern: &RichPattern<Token>) -> Option<String> {
    match pattern {
        RichPattern::Token(token) => Some(format!("`{}`", **token)),
        RichPattern::Label(label) => Some(label.to_string()),
        RichPattern::EndOfInput => Some("the end of the statement".to_owned()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::compile;

    /// The message and notes of the only error.
    fn wording(behaviour: &str) -> String {
        let errors = compile("a[8] b[8] s clk", "out[8]", behaviour).unwrap_err();
        assert_eq!(errors.len(), 1, "{errors:?}");
        errors[0].notes.iter().fold(errors[0].message.clone(), |all, note| all + "; " + &note.text)
    }

    #[test]
    fn syntax_errors_say_what_to_do() {
        for (behaviour, expected) in [
            ("out = a . b", "`.` has no meaning in a formula; for AND, write `and`, `&` or `·`"),
            ("out = a b", "expected `when`, an operator or the end of the statement, found `b`"),
            ("out = a + * b", "expected a value, found `*`"),
            (
                "out = a + if s then 1 else 0",
                "expected a value, found `if`; put round brackets around this part",
            ),
            (
                "out = if a = b then 1 else 0",
                "expected `then` or an operator, found `=`; to compare, write `==`",
            ),
            (
                "regster out = a on rising clk",
                "expected `=`, found `out`; did you mean `register`?",
            ),
            ("register out = a on clk", "expected `falling` or `rising`, found `clk`"),
            ("out = A", "nothing is called `A`; did you mean `a`?"),
        ] {
            assert_eq!(wording(behaviour), expected);
        }
        assert!(wording("out = 1 < a < 3").ends_with("join them with `and`"));
    }
}
