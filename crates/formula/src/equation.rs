//! A formula on the command line, which declares nothing: each name in it is an input of one bit.

use relayc_board::{Direction, Port, Width};
use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, Span};
use relayc_logic::Vector;

use crate::ast::{Expr, Kind, Name, Statement};
use crate::codes;
use crate::design::GateDesign;
use crate::dialect::{Dialect, Plus};
use crate::embedded::Embedded;
use crate::lower::lower;
use crate::parser::parse_one;
use crate::pins::Pins;
use crate::report::{ErrorReport, OrReported};
use crate::token::{Token, truth_value};
use crate::{lexer, plus};

/// A compiled formula with one output. Its inputs are sorted by name, unless `F(B, A) =` lists
/// them.
pub struct Equation {
    /// The gates.
    pub design: GateDesign,
    /// The inputs, and the one output.
    pub pins: Pins,
    /// Whether a `+` was read as OR.
    pub reads_plus_as_or: bool,
    /// Whether a `+` adds in what looks like a law of Boolean algebra.
    pub adds_in_identity: bool,
}

impl Equation {
    /// Compiles a formula. `+` adds, unless the formula is refused that way and has a `+` that can
    /// be OR.
    pub fn read(source: &Embedded, report: &mut ErrorReport) -> OrReported<Self> {
        Self::read_with(Plus::Sum, source, &mut ErrorReport::default()).or_else(|_| {
            let plus = if has_boolean_plus(source) { Plus::Or } else { Plus::Sum };
            Self::read_with(plus, source, report)
        })
    }

    /// Compiles a formula with one meaning for `+`.
    fn read_with(plus: Plus, source: &Embedded, report: &mut ErrorReport) -> OrReported<Self> {
        let (given_name, value) = parse_one(source, Dialect::Equation(plus), report)?;
        check_products(&value, report)?;
        let mut names = parameters(source, report)?;
        if names.is_empty() {
            value.names(&mut names);
            names.retain(|name| truth_value(name.text).is_none());
            names.sort_by_key(|name| name.text);
            names.dedup_by_key(|name| name.text);
        }
        if let Some(extra) = names.get(Vector::LANES) {
            let message = format!("a formula may have {} names at most", Vector::LANES);
            return report.fail(
                Diagnostic::new(codes::TOO_LARGE, message).label(extra.span, "one too many"),
            );
        }
        let mut output = given_name.map_or("out", |name| name.text).to_owned();
        while truth_value(&output).is_some() || names.iter().any(|name| name.text == output) {
            output.push('_');
        }
        let port =
            |name: &str, direction, span: Span| (Port::new(name, direction, Width::Single), span);
        let inputs = names.iter().map(|name| port(name.text, Direction::Input, name.span));
        let pins: Vec<_> = inputs.chain([port(&output, Direction::Output, value.span)]).collect();
        let pins = Pins::from_ports(&pins, &[]);

        let name = Name { text: &output, span: value.span };
        let design = lower(&[Statement::equation(Some(name), value)], &pins, &[], report)?;
        let statements = lexer::statements(source.text(), Dialect::Equation(plus));
        let adds_in_identity = statements.iter().any(|it| plus::adds_in_identity(it));
        Ok(Self { design, pins, reads_plus_as_or: plus == Plus::Or, adds_in_identity })
    }
}

/// The inputs that a leading `F(A, B) =` lists, in its order.
fn parameters<'a>(source: &'a Embedded, report: &mut ErrorReport) -> OrReported<Vec<Name<'a>>> {
    let mut names: Vec<Name> = Vec::new();
    let statement = lexer::statements(source.text(), Dialect::Expression).concat();
    for lexeme in lexer::parameter_list(&statement) {
        let Token::Name(text) = lexeme.token else { continue };
        let span = source.span(lexeme.bytes.clone());
        if names.iter().any(|name| name.text == text) {
            let message = format!("{} is listed twice", quoted(text));
            let error = Diagnostic::new(codes::DEFINED_TWICE, message);
            return report.fail(error.label(span, "again here"));
        }
        names.push(Name { text, span });
    }
    Ok(names)
}

/// Refuses `A(B + C)`, which parses as a call. No function's name is as short as that.
fn check_products(expr: &Expr, report: &mut ErrorReport) -> OrReported<()> {
    if let (Kind::Call(Name { text, span }), [_]) = (expr.kind, &expr.operands[..])
        && text.len() <= 2
    {
        let error = Diagnostic::new(codes::UNKNOWN_NAME, format!("there is no function `{text}`"))
            .label(span, "a bracket after a name makes a call")
            .help(format!("for a product, write `{text}·(…)` or `{text} and (…)`"));
        return report.fail(error);
    }
    expr.operands.iter().try_for_each(|operand| check_products(operand, report))
}

/// Whether [`Plus::Or`] makes any difference to a text.
fn has_boolean_plus(source: &Embedded) -> bool {
    let statements = lexer::statements(source.text(), Dialect::Equation(Plus::Or));
    statements.iter().flatten().any(|lexeme| lexeme.token == Token::BooleanPlus)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{column, column_of, located, source};

    fn read(text: &str) -> Result<Equation, Vec<Diagnostic>> {
        let mut report = ErrorReport::default();
        let equation = Equation::read(&source(text), &mut report);
        report.finish(equation)
    }

    #[test]
    fn a_lone_formulas_plus_is_or_only_where_a_sum_is_refused() {
        for (formula, plain, is_or) in [
            ("a + b + c", "a or b or c", true),
            ("a·b + c", "a and b or c", true),
            ("a and b + c", "a and b or c", true),
            ("¬a + b·¬c", "not a or b and not c", true),
            ("(a + b)'·c + 0", "not (a or b) and c", true),
            ("(a + b) * (b + c)", "b or a and c", true),
            ("(a + b == 1) + c", "a xor b or c", true),
            ("(a + b)[0] + c", "a xor b or c", true),
            ("a + b + c >= 2", "a and b or c and (a or b)", false),
            ("(a + b + c) and 1", "a xor b xor c", false),
        ] {
            let equation = read(formula).expect(formula);
            assert_eq!(
                column(&equation.design),
                column_of("a b c", &format!("out = {plain}")),
                "{formula}"
            );
            assert_eq!(equation.reads_plus_as_or, is_or, "{formula}");
        }
        for formula in ["a + b - c", "2 * a + b", "a + b >= 1 and b + c", "a +"] {
            assert!(read(formula).is_err(), "{formula}");
        }
    }

    #[test]
    fn the_inputs_are_sorted_unless_they_are_listed() {
        let pins =
            |text| Vec::from_iter(read(text).unwrap().pins.ports().into_iter().map(|it| it.name));
        assert_eq!(pins("b and a or true"), ["a", "b", "out"]);
        assert_eq!(pins("F(B, A, C) = A and B"), ["B", "A", "C", "F"]);
        assert_eq!(pins("a = not a"), ["a", "a_"]);
    }

    #[test]
    fn a_list_of_inputs_has_each_name_once() {
        for (text, expected) in [("F(A, A) = A", "E0509 A"), ("F(A, B) = A or C", "E0508 C")] {
            assert_eq!(located(text, read(text).err()), [expected]);
        }
    }
}
