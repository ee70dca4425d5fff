//! The grammar of one statement, as in `grammar/formula.ebnf`.
//!
//! Only brackets recurse. Runs of operators, and chains of `else if`, are folded in loops, so
//! capping the brackets caps the parser's stack.

use chumsky::input::ValueInput;
use chumsky::prelude::*;
use relayc_board::RelayKind;
use relayc_diagnostic::FileId;
use relayc_diagnostic::words::parse_number;

use crate::ast::{
    Arithmetic, Comparison, Definition, Expr, Kind, Logical, Name, Role, Statement, Structural,
};
use crate::dialect::Dialect;
use crate::schematic::Edge;
use crate::token::Token;

/// The words that open a statement.
pub(crate) fn openers(dialect: Dialect) -> &'static [&'static str] {
    match dialect {
        Dialect::Stage => &["let", "const", "register", "latch", "allow"],
        Dialect::Expression | Dialect::Equation(_) => &[],
        Dialect::Netlist => {
            &["let", "const", "register", "latch", "net", "for", "section", "split", "join"]
        }
    }
}

/// chumsky's settings: errors that list what was expected.
type Extra<'a> = extra::Err<Rich<'a, Token<'a>>>;

/// The parser's input: tokens with their spans.
pub(crate) trait Tokens<'a>: ValueInput<'a, Token = Token<'a>, Span = SimpleSpan> {}

impl<'a, I: ValueInput<'a, Token = Token<'a>, Span = SimpleSpan>> Tokens<'a> for I {}

/// The parser for one production of the grammar, which gives a `T`.
pub(crate) type Production<'a, I, T> = Boxed<'a, 'a, I, T, Extra<'a>>;

/// An operator as it is written, and what it means.
type Operator<'a> = (Token<'a>, Kind<'a>);

/// Parses one statement of a dialect. One that defines several names gives a result for each.
pub(crate) fn statement<'a, I: Tokens<'a>>(
    file: FileId,
    dialect: Dialect,
) -> Production<'a, I, Vec<Statement<'a>>> {
    let expr = expression(file, dialect);
    if dialect == Dialect::Expression {
        return expr.map(|it| vec![Statement::Allow(it)]).boxed();
    }
    if let Dialect::Equation(_) = dialect {
        let equation = name(file).then_ignore(symbol("=")).labelled("a value").or_not().then(expr);
        return equation.map(|(name, value)| vec![Statement::equation(name, value)]).boxed();
    }
    let when = word("when").ignore_then(expr.clone()).or_not();
    let array = name(file).then_ignore(symbol("<")).then(expr.clone());
    let shaped = name(file)
        .then(array.delimited_by(symbol("["), symbol("]")).or_not())
        .then(expr.clone().delimited_by(symbol("["), symbol("]")).or_not())
        .boxed();
    let binding = shaped.clone().then_ignore(symbol("=")).then(expr.clone()).boxed();

    let several = name(file).separated_by(symbol(",")).at_least(1).collect();
    let names = name(file).map(|it| vec![it]).or(several.delimited_by(symbol("{"), symbol("}")));
    let outputs = names.then_ignore(symbol("=")).then(expr.clone()).then(when.clone());
    let outputs = outputs.map(|((names, value), matters): ((Vec<Name>, Expr), Option<Expr>)| {
        let among = if names.len() > 1 { names.clone() } else { Vec::new() };
        let output = |name| {
            let role = Role::Output { matters: matters.clone(), among: among.clone() };
            let value = value.clone();
            Statement::Define(Box::new(Definition { name, array: None, width: None, value, role }))
        };
        names.into_iter().map(output).collect()
    });
    let edge = word("rising").to(Edge::Rising).or(word("falling").to(Edge::Falling));
    let edge = word("on").ignore_then(edge).then(name(file)).then(when);
    let edge = edge.map(|((edge, clock), enable)| Role::Register { edge, clock, enable });
    let gate = word("while").ignore_then(expr.clone()).map(|gate| Role::Latch { gate });
    let declaration = choice((
        word("let").ignore_then(binding.clone()).map(|binding| (binding, Role::Term)),
        word("const").ignore_then(binding.clone()).map(|binding| (binding, Role::Constant)),
        word("register").ignore_then(binding.clone()).then(edge),
        word("latch").ignore_then(binding).then(gate),
    ))
    .map(|((((name, array), width), value), role)| Definition {
        name,
        array,
        width,
        value,
        role,
    });

    let definition = outputs.or(declaration.map(|it| vec![Statement::Define(Box::new(it))]));
    if dialect == Dialect::Stage {
        let rule = word("allow").ignore_then(expr).map(Statement::Allow);
        return definition.or(rule.map(|it| vec![it])).boxed();
    }
    let net = shaped.map(|((name, array), width)| Statement::net(name, array, width));
    let nets = word("net").ignore_then(net.separated_by(symbol(",")).at_least(1).collect());
    let structural = structural(file, expr).map_with(move |structural, read| {
        Statement::Structural(Box::new(structural), file.span(SimpleSpan::into_range(read.span())))
    });
    nets.then_ignore(end()).or(definition).or(structural.map(|it| vec![it])).boxed()
}

/// Parses a statement that only a netlist has, other than `net`.
fn structural<'a, I: Tokens<'a>>(
    file: FileId,
    expr: Production<'a, I, Expr<'a>>,
) -> Production<'a, I, Structural<'a>> {
    let kind = word("when").to(RelayKind::DefaultOff).or(word("unless").to(RelayKind::DefaultOn));
    let relay = expr.clone().then_ignore(symbol("->")).then(expr.clone());
    let relay = relay.then(kind.then(expr.clone()).or_not());
    let pin = name(file).then_ignore(symbol("=")).then(expr.clone());
    let pins = pin.separated_by(symbol(",")).allow_trailing().collect();
    let part = name(file).then(pins.delimited_by(symbol("("), symbol(")")));
    let split =
        word("split").ignore_then(expr.clone().separated_by(symbol(",")).at_least(1).collect());
    let join =
        word("join").ignore_then(expr.clone().separated_by(symbol(",")).at_least(2).collect());
    let repeat = word("for").ignore_then(name(file)).then_ignore(symbol("<")).then(expr);
    let title = any().map_with(|token: Token, extra| (token, extra.span())).repeated().collect();
    let section = word("section").ignore_then(name(file).rewind()).ignore_then(title);
    choice((
        repeat.map(|(index, count)| Structural::For { index, count }),
        section.map(|tokens| Structural::Section(join_tokens(tokens))),
        relay.map(|((input, output), coil)| Structural::Relay { input, output, coil }),
        part.map(|(label, pins)| Structural::Part { label, pins }),
        split.map(Structural::Split),
        join.map(Structural::Join),
        word("end").map(|()| Structural::End),
    ))
    .boxed()
}

/// Joins tokens into a title, with a space wherever the text had a gap.
fn join_tokens(tokens: Vec<(Token, SimpleSpan)>) -> String {
    let gap =
        |at: usize| if at > 0 && tokens[at - 1].1.end < tokens[at].1.start { " " } else { "" };
    (0..tokens.len()).map(|at| format!("{}{}", gap(at), tokens[at].0)).collect()
}

/// Parses an expression, with a production for each level of precedence.
fn expression<'a, I: Tokens<'a>>(file: FileId, dialect: Dialect) -> Production<'a, I, Expr<'a>> {
    use Arithmetic::{Add, Divide, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract};
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};

    let arithmetic = |symbols: &[(&'static str, Arithmetic)]| {
        operator(symbols.iter().map(|&(text, it)| (Token::Symbol(text), Kind::Arithmetic(it))))
    };
    let comparisons = [
        ("==", Equal),
        ("!=", Unequal),
        ("<", Less),
        ("<=", AtMost),
        (">", Greater),
        (">=", AtLeast),
    ];
    let compare =
        operator(comparisons.map(|(text, it)| (Token::Symbol(text), Kind::Comparison(it))));

    recursive(|expr| {
        let signs = [
            (Token::Symbol("-"), Kind::Negate),
            (Token::Symbol("~"), Kind::Not),
            (Token::Symbol("!"), Kind::NotCondition),
        ];
        let signed = prefix(file, operator(signs), postfix(file, expr.boxed()));
        let product =
            chain(signed, arithmetic(&[("*", Multiply), ("/", Divide), ("%", Remainder)]));
        let sum = chain(product, arithmetic(&[("+", Add), ("-", Subtract)]));
        let shift = chain(sum, arithmetic(&[("<<", ShiftLeft), (">>", ShiftRight)]));
        // `a < b < c` does not mean what it seems to, so comparisons do not chain.
        let comparison = shift.clone().foldl(compare.then(shift).repeated().at_most(1), binary);
        let or = logic(file, comparison.boxed(), dialect);

        let keyword = |text| just(Token::Reserved(text));
        let branch = keyword("if")
            .to_span()
            .then(or.clone().then_ignore(keyword("then")))
            .then(or.clone().then_ignore(keyword("else")));
        let choice = branch.repeated().foldr(or, move |((start, condition), then), otherwise| {
            let span = file.span(SimpleSpan::into_range(start)).to(otherwise.span);
            Expr::new(Kind::If, [condition, then, otherwise], span)
        });
        choice.labelled("a value")
    })
    .boxed()
}

/// Parses the logical operators, which are listed from the tightest to the loosest.
fn logic<'a, I: Tokens<'a>>(
    file: FileId,
    comparison: Production<'a, I, Expr<'a>>,
    dialect: Dialect,
) -> Production<'a, I, Expr<'a>> {
    use Kind::{Connective, Inverted, Logical as Bitwise};
    use Logical::{And, Or, Xor};
    use Token::{BooleanPlus, Name, Reserved, Symbol};

    let levels: [&[(Token, Kind)]; 5] = [
        &[
            (Reserved("and"), Bitwise(And)),
            (Symbol("&"), Bitwise(And)),
            (Symbol("·"), Connective(And)),
            (Name("nand"), Inverted(And)),
        ],
        &[
            (Reserved("xor"), Bitwise(Xor)),
            (Symbol("^"), Bitwise(Xor)),
            (Name("xnor"), Inverted(Xor)),
        ],
        &[
            (Reserved("or"), Bitwise(Or)),
            (Symbol("|"), Bitwise(Or)),
            (BooleanPlus, Connective(Or)),
            (Name("nor"), Inverted(Or)),
        ],
        &[(Symbol("&&"), Connective(And))],
        &[(Symbol("||"), Connective(Or))],
    ];
    let negation = prefix(file, operator([(Reserved("not"), Kind::Not)]), comparison);
    let either = levels
        .into_iter()
        .fold(negation, |operand, level| chain(operand, operator(level.iter().copied())));
    let equivalent = operator(["↔", "<->"].map(|text| (Symbol(text), Inverted(Xor))));
    chain(implication(either, dialect), equivalent)
}

/// Parses `a → b` as `not a or b`, grouping from the right. In a netlist `->` is a relay, so there
/// the arrow must be `→`.
fn implication<'a, I: Tokens<'a>>(
    operand: Production<'a, I, Expr<'a>>,
    dialect: Dialect,
) -> Production<'a, I, Expr<'a>> {
    let arrows = ["→", "->"].into_iter().take(if dialect == Dialect::Netlist { 1 } else { 2 });
    let arrow = operator(arrows.map(|text| (Token::Symbol(text), Kind::Logical(Logical::Or))));
    let imply = |then: Expr<'a>, given: Expr<'a>| {
        let span = given.span;
        let whole = span.to(then.span);
        Expr::new(Kind::Logical(Logical::Or), [Expr::new(Kind::Not, [given], span), then], whole)
    };
    let operands = operand.separated_by(arrow).at_least(1).collect::<Vec<_>>();
    operands
        .map(move |all| all.into_iter().rev().reduce(imply).expect("there is an operand"))
        .boxed()
}

/// Parses an atom, with any indexes, slices and primes after it.
fn postfix<'a, I: Tokens<'a>>(
    file: FileId,
    expr: Production<'a, I, Expr<'a>>,
) -> Production<'a, I, Expr<'a>> {
    let span = move |span: SimpleSpan| file.span(span.into_range());
    let list = |open, at_least, close| {
        let items = expr.clone().separated_by(symbol(",")).allow_trailing().at_least(at_least);
        items.collect::<Vec<_>>().delimited_by(symbol(open), symbol(close))
    };
    let literal = select! { Token::Number(text) => parse_number(text) };
    let atom = choice((
        literal.map(|value| (Kind::Literal(value.expect("numbers are checked first")), Vec::new())),
        name(file).then(list("(", 0, ")")).map(|(name, operands)| (Kind::Call(name), operands)),
        name(file).map(|name| (Kind::Name(name.text), Vec::new())),
        list("{", 1, "}").map(|parts| (Kind::Concat, parts)),
        list("[", 1, "]").map(|elements| (Kind::Array, elements)),
        expr.clone().delimited_by(symbol("("), symbol(")")).map(|it| (it.kind, it.operands)),
    ))
    .map_with(move |(kind, operands), read| Expr::new(kind, operands, span(read.span())));

    let bounds = expr.clone().then(symbol(":").ignore_then(expr).or_not());
    let bounds = bounds.delimited_by(symbol("["), symbol("]"));
    let suffix = bounds.map(Some).or(symbol("'").labelled("an operator").map(|()| None));
    atom.foldl_with(suffix.repeated(), move |whole, suffix, read| match suffix {
        Some((index, None)) => Expr::new(Kind::Index, [whole, index], span(read.span())),
        Some((high, Some(low))) => Expr::new(Kind::Slice, [whole, high, low], span(read.span())),
        None => Expr::new(Kind::Complement, [whole], span(read.span())),
    })
    .boxed()
}

/// Parses an operand with any number of prefix operators before it.
fn prefix<'a, I: Tokens<'a>>(
    file: FileId,
    operator: Production<'a, I, Operator<'a>>,
    operand: Production<'a, I, Expr<'a>>,
) -> Production<'a, I, Expr<'a>> {
    let apply = move |(kind, start): (Kind<'a>, SimpleSpan), operand: Expr<'a>| {
        let span = file.span(start.into_range()).to(operand.span);
        Expr::new(kind, [operand], span)
    };
    let operator = operator.map_with(|(_, kind), read| (kind, read.span())).labelled("a value");
    operator.repeated().foldr(operand, apply).labelled("a value").boxed()
}

/// Parses operands with operators between them, grouping from the left.
fn chain<'a, I: Tokens<'a>>(
    operand: Production<'a, I, Expr<'a>>,
    operator: Production<'a, I, Operator<'a>>,
) -> Production<'a, I, Expr<'a>> {
    operand.clone().foldl(operator.then(operand).repeated(), binary).boxed()
}

/// Makes the node for an operator between two operands.
fn binary<'a>(left: Expr<'a>, ((token, kind), right): (Operator<'a>, Expr<'a>)) -> Expr<'a> {
    let span = left.span.to(right.span);
    Expr { operator: Some(token), ..Expr::new(kind, [left, right], span) }
}

/// Parses any one of these operators. A word may be in any letter case.
fn operator<'a, I: Tokens<'a>>(
    meanings: impl IntoIterator<Item = Operator<'a>>,
) -> Production<'a, I, Operator<'a>> {
    let option = |meaning: Operator<'a>| match meaning.0 {
        Token::Name(text) => word(text).to(meaning).boxed(),
        token => just(token).to(meaning).boxed(),
    };
    let options: Vec<Production<'a, I, Operator<'a>>> = meanings.into_iter().map(option).collect();
    choice(options).labelled("an operator").boxed()
}

/// Parses an identifier.
fn name<'a, I: Tokens<'a>>(file: FileId) -> Production<'a, I, Name<'a>> {
    let text = select! { Token::Name(text) => text };
    text.map_with(move |text, read| Name {
        text,
        span: file.span(SimpleSpan::into_range(read.span())),
    })
    .labelled("a name")
    .boxed()
}

/// Parses a keyword that is not reserved, in any letter case.
fn word<'a, I: Tokens<'a>>(word: &'a str) -> Production<'a, I, ()> {
    let found = select! { Token::Name(text) if text.eq_ignore_ascii_case(word) => () };
    found.labelled(format!("`{word}`")).boxed()
}

/// Parses one symbol.
fn symbol<'a, I: Tokens<'a>>(text: &'static str) -> Production<'a, I, ()> {
    just(Token::Symbol(text)).ignored().boxed()
}

#[cfg(test)]
mod tests {
    use crate::testing::column_of;

    #[test]
    fn each_spelling_means_and_binds_as_where_it_comes_from() {
        for (spelled, plain) in [
            ("a'·b ∨ a⋅c′", "((not a) and b) or (a and (not c))"),
            ("(a or b)'' xor 0'", "not (a or b)"),
            ("¬a·b", "(not a) and b"),
            ("a nand b or c", "(not (a and b)) or c"),
            ("a NOR b and c", "not (a or (b and c))"),
            ("a xnor b and c", "a == (b and c)"),
            ("a → b ↔ c", "(a → b) == c"),
            ("a<->b or c", "a == (b or c)"),
            ("a ↔ b ↔ c", "a xor b xor c"),
            ("a and true or FALSE", "a"),
            ("not true", "0"),
            ("a | b ^ c & a", "a or (b xor (c and a))"),
            ("a | b && c", "(a or b) and c"),
            ("a ^ b && c", "(a xor b) and c"),
            ("a || b && !c", "a or (b and (not c))"),
            ("!a < b", "(not a) < b"),
            ("~a > b", "(not a) > b"),
            ("a!=!b", "a == b"),
            ("a & b == c", "a and (b == c)"),
        ] {
            let [found, wanted] =
                [spelled, plain].map(|it| column_of("a b c", &format!("out = {it}")));
            assert_eq!(found, wanted, "{spelled}");
        }
    }
}
