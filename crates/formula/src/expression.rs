//! An expression over a stage's pins that stands by itself, as those of a panel do.

use relayc_board::Direction;
use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::{listed, quoted};
use relayc_logic::{Cone, Lit, Variable};

use crate::ast::{Expr, Name};
use crate::codes;
use crate::dialect::Dialect;
use crate::embedded::Embedded;
use crate::evaluate::{Evaluator, Value};
use crate::number::Number;
use crate::parser::parse_one;
use crate::pins::Pins;
use crate::report::{ErrorReport, OrReported};
use crate::token::truth_value;

/// The name by which a panel's `offered` condition reads the value that it is asked about.
const VALUE: &str = "value";

/// A parsed expression that is part of no statement.
pub struct Expression<'a>(Expr<'a>);

impl<'a> Expression<'a> {
    /// Parses a text that is one expression.
    pub fn parse(source: &'a Embedded, report: &mut ErrorReport) -> OrReported<Self> {
        parse_one(source, Dialect::Expression, report).map(|(_, expr)| Self(expr))
    }

    /// Makes gates for its value, which must fit in `bits` bits. It may read the pins, and the name
    /// `value` if one is given. The cone's inputs are the lanes of the inputs and then of the
    /// outputs.
    pub fn compile(
        &self,
        pins: &Pins,
        bits: usize,
        value: Option<u8>,
        report: &mut ErrorReport,
    ) -> OrReported<Cone> {
        let (mut evaluator, mut lanes) = (Evaluator::new(report), 0..);
        evaluator.index = value.map(|value| (VALUE, value.into()));
        let signals =
            || pins.of(Direction::Input).chain(pins.of(Direction::Output)).map(|it| &it.signal);
        for signal in signals() {
            let own = lanes.by_ref().take(signal.bits);
            let mut own: Vec<Lit> =
                own.map(|it| evaluator.graph.variable(Variable::Input(it))).collect();
            if signal.is_group() {
                own.reverse();
            }
            evaluator.scope.insert(&signal.name, Ok(Value::Number(Number::from_bits(&own))));
        }
        let is_known = |name| {
            evaluator.scope.contains_key(name)
                || truth_value(name).is_some()
                || value.is_some() && name == VALUE
        };
        if let Some(Name { text, span }) = self.names().into_iter().find(|it| !is_known(it.text)) {
            let message = format!("there is no {} for this formula to read", quoted(text));
            let error = Diagnostic::new(codes::UNKNOWN_NAME, message)
                .label(span, "unknown here")
                .suggest(text, signals().map(|signal| &*signal.name))
                .fact(format!("it can read {}", listed(signals().map(|it| &*it.name))));
            return evaluator.report.fail(error);
        }
        let lanes = match bits {
            1 => vec![evaluator.condition(&self.0)?],
            _ => evaluator.fitted(&self.0, bits, "a number")?.low_bits(bits),
        };
        Ok(Cone::new(&evaluator.graph, lanes))
    }

    /// Lists every name that it reads.
    fn names(&self) -> Vec<Name<'a>> {
        let mut names = Vec::new();
        self.0.names(&mut names);
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{located, ports, source};

    fn compile(text: &str, value: Option<u8>) -> Result<Cone, Vec<Diagnostic>> {
        let (pins, mut report) = (Pins::from_ports(&ports("a", "q"), &[]), ErrorReport::default());
        let cone = Expression::parse(&source(text), &mut report)
            .and_then(|expression| expression.compile(&pins, 3, value, &mut report));
        report.finish(cone)
    }

    #[test]
    fn it_reads_the_inputs_then_the_outputs_and_a_given_value() {
        let cone = compile("a + 2 * q + value", Some(4)).unwrap();
        let only_q = |variable| variable == Variable::Input(1);
        assert_eq!(Vec::from_iter(cone.run(&mut Vec::new(), only_q)), [false, true, true]);
        assert_eq!(located("value", compile("value", None).err()), ["E0508 value"]);
    }
}
