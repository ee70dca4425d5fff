//! Finds each `+` that can stand for OR, as it does in Boolean algebra.
//!
//! This works on tokens, since the two meanings bind differently: `¬a + b` is `(¬a) or b`.

use relayc_diagnostic::words::parse_number;

use crate::token::{Lexeme, Token};

/// A whole statement, or what stands in one pair of brackets.
struct Group {
    /// The index of the group around it. The statement is its own.
    outer: usize,
    /// Whether it works with numbers, so that every `+` inside it adds.
    is_numeric: bool,
}

/// Turns each `+` outside the numeric groups into a [`Token::BooleanPlus`].
pub(crate) fn read_as_or(statement: &mut [Lexeme]) {
    let mut groups = vec![Group { outer: 0, is_numeric: false }];
    let (mut current, mut pluses) = (0, Vec::new());
    let token_at = |at: usize| statement.get(at).map(|lexeme| lexeme.token);
    for (at, &Lexeme { token, .. }) in statement.iter().enumerate() {
        if token.opens() {
            let is_numeric = token != Token::Symbol("(");
            groups.push(Group { outer: current, is_numeric });
            current = groups.len() - 1;
        } else if token.closes() {
            groups[current].is_numeric |= token_at(at + 1) == Some(Token::Symbol("["));
            current = groups[current].outer;
        } else if token == Token::Symbol("+") {
            pluses.push((at, current));
        } else {
            groups[current].is_numeric |= is_numeric(token);
        }
    }
    for index in 1..groups.len() {
        groups[index].is_numeric |= groups[groups[index].outer].is_numeric;
    }
    for (at, _) in pluses.into_iter().filter(|&(_, group)| !groups[group].is_numeric) {
        statement[at].token = Token::BooleanPlus;
    }
}

/// Whether a statement adds where it looks like a law of Boolean algebra, as `A + A == A` does:
/// it has a `+` that adds, and nothing but `==` or `!=` suggests numbers.
pub(crate) fn adds_in_identity(statement: &[Lexeme]) -> bool {
    let tokens = || statement.iter().map(|lexeme| lexeme.token);
    let is_equality = |token| matches!(token, Token::Symbol("==" | "!="));
    tokens().any(|token| token == Token::Symbol("+"))
        && tokens().any(is_equality)
        && tokens().all(|token| is_equality(token) || !is_numeric(token))
}

/// Whether a token has no place in Boolean algebra. `*` has one, as AND.
fn is_numeric(token: Token) -> bool {
    match token {
        Token::Number(text) => !matches!(parse_number(text), Some(0 | 1)),
        Token::Symbol(text) => {
            ["-", "/", "%", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", ","].contains(&text)
        }
        _ => false,
    }
}
