//! Cuts a text into statements, and each statement into tokens.

use logos::Logos;
use relayc_diagnostic::lines;

use crate::dialect::{Dialect, Plus};
use crate::plus;
use crate::token::{Lexeme, Token, reserved};

/// Splits a text into statements, each a list of tokens that is not empty.
///
/// A line continues the statement above it if it is indented further, or starts with a closing
/// bracket. So a bracket left open spoils only its own statement. Nothing continues a `for` or a
/// `section`, so the lines under them can be indented.
pub(crate) fn statements(text: &str, dialect: Dialect) -> Vec<Vec<Lexeme<'_>>> {
    let mut statements: Vec<Vec<Lexeme>> = Vec::new();
    let mut margin = 0;
    let is_one_statement = matches!(dialect, Dialect::Expression | Dialect::Equation(_));
    for (start, line) in lines(text) {
        let mut code = line.split('#').next().unwrap_or_default();
        if dialect == Dialect::Netlist {
            code = code.split("//").next().unwrap_or_default();
        }
        let lexemes = lex(code, start);
        let Some(first) = lexemes.first() else { continue };
        let indent = first.bytes.start - start;
        let is_open = |above: &&mut Vec<Lexeme>| dialect != Dialect::Netlist || !is_heading(above);
        match statements.last_mut().filter(is_open) {
            Some(statement) if indent > margin || first.token.closes() || is_one_statement => {
                statement.extend(lexemes)
            }
            _ => {
                margin = indent;
                statements.push(lexemes);
            }
        }
    }
    if let (Dialect::Equation(_), [statement]) = (dialect, &mut statements[..]) {
        // The grammar sees `F(A, B) =` as `F =`.
        let length = parameter_list(statement).len();
        statement.drain(1..1 + length);
    }
    for statement in statements.iter_mut().filter(|_| dialect == Dialect::Netlist) {
        // In `XOR(a = …` the word is the label of a part, and no operator.
        if let [first, open, _, equals, ..] = &mut statement[..]
            && matches!(
                [first.token, open.token, equals.token],
                [Token::Reserved(_), Token::Symbol("("), Token::Symbol("=")]
            )
        {
            first.token = Token::Name(&text[first.bytes.clone()]);
        }
    }
    if dialect == Dialect::Equation(Plus::Or) {
        statements.iter_mut().for_each(|statement| plus::read_as_or(statement));
    }
    statements
}

/// The `(A, B)` of a statement that opens with `F(A, B) =`. It is empty for any other.
pub(crate) fn parameter_list<'l, 'a>(statement: &'l [Lexeme<'a>]) -> &'l [Lexeme<'a>] {
    let equals = statement.iter().position(|lexeme| lexeme.token == Token::Symbol("="));
    let head = &statement[..equals.unwrap_or(0)];
    let fits = |(at, lexeme): (usize, &Lexeme)| match at {
        _ if at % 2 == 0 => matches!(lexeme.token, Token::Name(_)),
        1 => lexeme.token == Token::Symbol("("),
        _ => lexeme.token == Token::Symbol(if at + 1 == head.len() { ")" } else { "," }),
    };
    let is_list =
        head.len() >= 4 && head.len().is_multiple_of(2) && head.iter().enumerate().all(fits);
    if is_list { &head[1..] } else { &[] }
}

/// Whether a statement is a `for` or a `section`.
pub(crate) fn is_heading(statement: &[Lexeme]) -> bool {
    matches!(statement, [Lexeme { token: Token::Name(word), .. }, Lexeme { token: Token::Name(_), .. }, ..]
        if ["for", "section"].iter().any(|heading| heading.eq_ignore_ascii_case(word)))
}

/// Splits one line into tokens. `start` is its offset in the text.
fn lex(line: &str, start: usize) -> Vec<Lexeme<'_>> {
    let tokens = Token::lexer(line).spanned().enumerate();
    let lexemes = tokens.map(|(index, (token, bytes))| {
        let token = match token {
            Ok(Token::Name(name)) => reserved(name).map_or(Token::Name(name), Token::Reserved),
            Ok(token) => token,
            Err(()) => Token::Stray(&line[bytes.clone()]),
        };
        Lexeme { token, bytes: start + bytes.start..start + bytes.end, starts_line: index == 0 }
    });
    lexemes.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each statement, with a space between its tokens.
    fn split(text: &str, dialect: Dialect) -> Vec<String> {
        let spell = |statement: Vec<Lexeme>| {
            Vec::from_iter(statement.iter().map(|lexeme| lexeme.token.to_string())).join(" ")
        };
        statements(text, dialect).into_iter().map(spell).collect()
    }

    #[test]
    fn an_indent_or_a_closing_bracket_continues_a_statement() {
        let text = "x = (a # note\r\n\r\n  AND ¬b\r\n)\r\ny = (b\r\nz = 1";
        assert_eq!(split(text, Dialect::Stage), ["x = ( a and not b )", "y = ( b", "z = 1"]);
    }

    #[test]
    fn the_lines_under_a_netlists_heading_are_statements_of_their_own() {
        let text = "for k < 2\n  a -> b // note\nend";
        assert_eq!(split(text, Dialect::Netlist), ["for k < 2", "a -> b", "end"]);
    }
}
