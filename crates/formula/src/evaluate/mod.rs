//! Turns an expression into gates (bit-blasting), and checks the widths and ranges of its values.

mod functions;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use relayc_diagnostic::words::{counted, grouped, quoted};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_logic::{Aig, Lit};

use crate::ast::{Arithmetic, Comparison, Expr, Kind, Logical};
use crate::codes;
use crate::design::PreviousStep;
use crate::number::Number;
use crate::report::{ErrorReport, OrReported, all};
use crate::schematic::Adder;
use crate::token::truth_value;

/// The most elements in an array, and the most rounds of a loop.
pub(crate) const MAX_LENGTH: usize = 256;
/// The most bits in an intermediate value: enough for the product of any two that can be stored.
const MAX_BITS: usize = 64;
/// The most nodes in the graph of one text.
const MAX_GATES: usize = 100_000;
/// The most work to spend on one text. [`MAX_GATES`] is not enough, since gates that fold away, and
/// formulas that need none, take time too.
const MAX_EFFORT: usize = 5_000_000;

/// The help for a sum that may have been meant as OR.
const PLUS_ADDS: &str =
    "`+` adds here. For OR, write `or`. `(…)[0]` is the sum's lowest bit, which is XOR";

/// The value of an expression.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// One number.
    Number(Number),
    /// An array of numbers, which is never empty.
    Array(Rc<[Number]>),
}

impl Value {
    /// The elements of an array, or a number as the only one.
    pub(crate) fn numbers(&self) -> &[Number] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Array(elements) => elements,
        }
    }
}

/// Whether a formula may ask about the previous step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PastAccess {
    /// It may not, since it is no `allow` rule.
    Forbidden,
    /// It may.
    Allowed,
    /// It may not, since it is the operand of a function that does so already.
    InUse,
}

/// Builds the gates of expressions, all in one graph.
pub(crate) struct Evaluator<'s, 'r> {
    /// The gates so far.
    pub graph: Aig,
    /// The copies of gates that read the previous step.
    pub past: PreviousStep,
    /// The additions and subtractions so far.
    pub adders: Vec<Adder>,
    /// The value of each name, or the mistake that left it with none.
    pub scope: HashMap<&'s str, OrReported<Value>>,
    /// The name and value of the index, while an array's element is being defined.
    pub index: Option<(&'s str, usize)>,
    /// Whether the present expression may ask about the previous step.
    pub past_access: PastAccess,
    /// Where mistakes go.
    pub report: &'r mut ErrorReport,
    /// The work done so far besides making gates, which counts toward [`MAX_EFFORT`].
    visited: usize,
    /// An error once the gates or the work have passed their limit.
    within_limits: OrReported<()>,
}

impl<'r> Evaluator<'_, 'r> {
    /// Makes an evaluator with no gates, and no names in scope.
    pub(crate) fn new(report: &'r mut ErrorReport) -> Self {
        Self {
            graph: Aig::default(),
            past: PreviousStep::default(),
            adders: Vec::new(),
            scope: HashMap::new(),
            index: None,
            past_access: PastAccess::Forbidden,
            report,
            visited: 0,
            within_limits: Ok(()),
        }
    }

    /// Evaluates an expression. Its names must have been checked, and be in scope.
    pub(crate) fn value(&mut self, expr: &Expr) -> OrReported<Value> {
        self.within_limits?;
        let number = match (expr.kind, &expr.operands[..]) {
            (Kind::Name(name), _) => match self.index {
                Some((index, value)) if index == name => Number::constant(value as i128),
                _ => match truth_value(name).filter(|_| !self.scope.contains_key(name)) {
                    Some(truth) => Number::from_bits(&[Lit::constant(truth)]),
                    None => return self.scope[name].clone(),
                },
            },
            (Kind::Array, elements) => return self.array(elements, expr.span),
            (Kind::Literal(value), _) => Number::constant(value.into()),
            (Kind::Not, [operand]) => self.not(operand)?,
            (Kind::Complement, [operand]) => {
                let number = self.number(operand)?;
                self.complement(&number, operand, "`'`")?
            }
            (Kind::NotCondition, [operand]) => {
                Number::from_bits(&[!self.connective_operand(operand, "~")?])
            }
            (Kind::Negate, [operand]) => {
                Number::constant(0).subtract(&self.number(operand)?, &mut self.graph)
            }
            (Kind::Logical(gate), [left, right]) => self.logical(gate, left, right)?,
            (Kind::Inverted(gate), [left, right]) => {
                let number = self.logical(gate, left, right)?;
                self.complement(&number, expr, "an inverted gate")?
            }
            (Kind::Connective(gate), [left, right]) => self.connective(gate, left, right)?,
            (Kind::Comparison(test), [left, right]) => self.compare(test, left, right)?,
            (Kind::Arithmetic(sum), [left, right]) => self.arithmetic(sum, left, right)?,
            (Kind::If, [condition, then, otherwise]) => self.branch(condition, then, otherwise)?,
            (Kind::Index, [whole, index]) => self.index(whole, index)?,
            (Kind::Slice, [whole, high, low]) => self.slice(whole, high, low)?,
            (Kind::Concat, parts) => self.concat(parts, expr.span)?,
            (Kind::Call(name), operands) => self.call(name, operands, expr.span)?,
            _ => unreachable!("the grammar gives each operator its operands"),
        };
        self.check_limits(number.size(), expr.span)?;
        Ok(Value::Number(number))
    }

    /// Evaluates an expression that must not be an array.
    pub(crate) fn number(&mut self, expr: &Expr) -> OrReported<Number> {
        match self.value(expr)? {
            Value::Number(number) => Ok(number),
            Value::Array(_) => self.report.fail(
                Diagnostic::new(codes::MISPLACED, "an array cannot stand where a number is needed")
                    .label(expr.span, "this is an array")
                    .help("pick one element, by adding an index such as `[0]`"),
            ),
        }
    }

    /// Evaluates two numbers, and reports the mistakes in both.
    pub(crate) fn numbers(&mut self, left: &Expr, right: &Expr) -> OrReported<(Number, Number)> {
        let (left, right) = (self.number(left), self.number(right));
        Ok((left?, right?))
    }

    /// Evaluates an expression that must be 0 or 1.
    pub(crate) fn condition(&mut self, expr: &Expr) -> OrReported<Lit> {
        let number = self.number(expr)?;
        if number.fits(1) {
            return Ok(number.bit(0));
        }
        self.report.fail(not_a_condition(&number, expr))
    }

    /// Evaluates a condition that may be left out, in which case it always holds.
    pub(crate) fn optional_condition(&mut self, expr: Option<&Expr>) -> OrReported<Lit> {
        expr.map_or(Ok(Lit::ONE), |expr| self.condition(expr))
    }

    /// Evaluates the expression that is given to `name`, which must fit in `width` bits.
    pub(crate) fn fitted(&mut self, expr: &Expr, width: usize, name: &str) -> OrReported<Number> {
        let number = self.number(expr)?;
        self.require_fit(&number, expr, width, &quoted(name))?;
        Ok(number.with_width(Some(width)))
    }

    /// Evaluates an expression that must be a constant within `bounds`. `what` names it in
    /// messages.
    pub(crate) fn bounded_constant(
        &mut self,
        expr: &Expr,
        what: &str,
        bounds: RangeInclusive<usize>,
    ) -> OrReported<usize> {
        let number = self.number(expr)?;
        if number.as_constant().is_none() {
            let error = Diagnostic::new(codes::MISPLACED, format!("{what} must be a constant"));
            return self.report.fail(error.label(expr.span, describe_range(&number)));
        }
        self.require_range(&number, expr.span, what, bounds)?;
        Ok(number.min as usize)
    }

    /// Evaluates an expression that must have a width, and returns its bits. `user` names the
    /// operation that needs them, for messages.
    pub(crate) fn bits(&mut self, expr: &Expr, user: &str) -> OrReported<Vec<Lit>> {
        let number = self.number(expr)?;
        self.require_width(&number, expr, user)
    }

    /// Returns a number's bits, or fails if it has no width.
    fn require_width(&mut self, number: &Number, expr: &Expr, user: &str) -> OrReported<Vec<Lit>> {
        number.width.map(|width| number.low_bits(width)).ok_or_else(|| {
            let top = number.size().max(1) - 1;
            let message = format!("{user} needs to know how many bits this has");
            let error = Diagnostic::new(codes::WIDTHS_DISAGREE, message)
                .label(expr.span, "a plain number, with no width")
                .help(format!("give it one with a slice, as in `(…)[{top}:0]`"));
            self.report.add(match expr.kind {
                Kind::Arithmetic(Arithmetic::Add) if number.fits(2) => error.help(PLUS_ADDS),
                _ => error,
            })
        })
    }

    /// Evaluates `[a, b, …]`.
    fn array(&mut self, elements: &[Expr], span: Span) -> OrReported<Value> {
        if elements.len() > MAX_LENGTH {
            let message = format!("an array may have {MAX_LENGTH} elements at most");
            let error = Diagnostic::new(codes::TOO_LARGE, message);
            return self.report.fail(error.label(span, counted(elements.len(), "element")));
        }
        self.visited += elements.len();
        Ok(Value::Array(all(elements.iter().map(|element| self.number(element)))?.into()))
    }

    /// Evaluates `not x`.
    fn not(&mut self, operand: &Expr) -> OrReported<Number> {
        Ok(inverted(self.bits(operand, "`not`")?))
    }

    /// Inverts every bit of a number. A plain 0 or 1 counts as one bit.
    fn complement(&mut self, number: &Number, expr: &Expr, user: &str) -> OrReported<Number> {
        Ok(inverted(match number.width {
            None if number.fits(1) => vec![number.bit(0)],
            _ => self.require_width(number, expr, user)?,
        }))
    }

    /// Evaluates a gate whose operands must both be conditions.
    fn connective(&mut self, gate: Logical, left: &Expr, right: &Expr) -> OrReported<Number> {
        let bitwise = if gate == Logical::And { "&" } else { "|" };
        let [a, b] = [left, right].map(|operand| self.connective_operand(operand, bitwise));
        Ok(Number::from_bits(&[gate_builder(gate)(&mut self.graph, a?, b?)]))
    }

    /// Evaluates the operand of an operator that takes only conditions. `bitwise` is the operator
    /// to suggest for a wider value.
    fn connective_operand(&mut self, operand: &Expr, bitwise: &str) -> OrReported<Lit> {
        let number = self.number(operand)?;
        if number.fits(1) {
            return Ok(number.bit(0));
        }
        let error = not_a_condition(&number, operand);
        self.report.fail(error.help(format!("to work bit by bit, write `{bitwise}`")))
    }

    /// Evaluates a gate bit by bit. Operands that both have a width must have the same one.
    fn logical(&mut self, gate: Logical, left: &Expr, right: &Expr) -> OrReported<Number> {
        let (a, b) = self.numbers(left, right)?;
        if let Some((first, second)) = a.width.zip(b.width).filter(|(a, b)| a != b) {
            let message =
                format!("this combines {} with {}", counted(first, "bit"), counted(second, "bit"));
            let error = Diagnostic::new(codes::WIDTHS_DISAGREE, message)
                .label(left.span, counted(first, "bit"))
                .label(right.span, counted(second, "bit"))
                .help("slice both to one width; or to switch a value on and off, write `if s then x else 0`");
            return self.report.fail(error);
        }
        let width = a.width.or(b.width);
        for (number, expr) in [(&a, left), (&b, right)] {
            match width {
                Some(width) => self.require_fit(number, expr, width, "the other side")?,
                None => self.require_at_least(number, expr.span, "a pattern of bits", 0)?,
            }
        }
        Ok(a.bitwise(&b, |a, b| gate_builder(gate)(&mut self.graph, a, b)).with_width(width))
    }

    /// Evaluates a comparison.
    fn compare(&mut self, test: Comparison, left: &Expr, right: &Expr) -> OrReported<Number> {
        let (a, b) = self.numbers(left, right)?;
        let graph = &mut self.graph;
        Ok(Number::from_bits(&[match test {
            Comparison::Equal => a.equals(&b, graph),
            Comparison::Unequal => !a.equals(&b, graph),
            Comparison::Less => a.less_than(&b, graph),
            Comparison::AtLeast => !a.less_than(&b, graph),
            Comparison::Greater => b.less_than(&a, graph),
            Comparison::AtMost => !b.less_than(&a, graph),
        }]))
    }

    /// Evaluates an arithmetic operator, if its operands are in the ranges that it needs.
    fn arithmetic(&mut self, sum: Arithmetic, left: &Expr, right: &Expr) -> OrReported<Number> {
        let (a, b) = self.numbers(left, right)?;
        match sum {
            Arithmetic::Divide | Arithmetic::Remainder => {
                self.require_at_least(&a, left.span, "a number to divide", 0)?;
                self.require_at_least(&b, right.span, "a divisor", 1)?;
            }
            Arithmetic::ShiftLeft | Arithmetic::ShiftRight => {
                self.require_range(&b, right.span, "a shift", 0..=MAX_BITS)?;
            }
            Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply => {}
        }
        let graph = &mut self.graph;
        let result = match sum {
            Arithmetic::Add => a.add(&b, graph),
            Arithmetic::Subtract => a.subtract(&b, graph),
            Arithmetic::Multiply => a.multiply(&b, graph),
            Arithmetic::Divide => a.divide(&b, graph).0,
            Arithmetic::Remainder => a.divide(&b, graph).1,
            Arithmetic::ShiftLeft => a.shift_left(&b, graph),
            Arithmetic::ShiftRight => a.shift_right(&b, graph),
        };
        if matches!(sum, Arithmetic::Add | Arithmetic::Subtract) && result.as_constant().is_none() {
            self.adders.push(a.adder(&b, matches!(sum, Arithmetic::Subtract), &result));
        }
        Ok(result)
    }

    /// Evaluates an `if`. A constant condition drops the other branch unread, so that one formula
    /// can serve a whole array: `if k == 0 then d else r[k - 1]`.
    fn branch(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> OrReported<Number> {
        let condition = self.condition(condition);
        if let Ok(Some(known)) = condition.map(Lit::as_constant) {
            return self.number(if known { then } else { otherwise });
        }
        let (then, otherwise) = self.numbers(then, otherwise)?;
        Ok(Number::select(condition?, &then, &otherwise, &mut self.graph))
    }

    /// Evaluates `whole[index]`, where the index need not be a constant.
    fn index(&mut self, whole: &Expr, index: &Expr) -> OrReported<Number> {
        let (whole, position) = (self.value(whole), self.number(index));
        let options = match whole? {
            Value::Array(elements) => elements,
            Value::Number(number) => {
                let bits = number.low_bits(number.width.unwrap_or(MAX_BITS));
                bits.chunks(1).map(Number::from_bits).collect()
            }
        };
        self.visited += options.len();
        let position = position?;
        self.require_range(&position, index.span, "this index", 0..=options.len() - 1)?;
        Ok(Number::multiplex(&options, &position, &mut self.graph))
    }

    /// Evaluates `whole[high:low]`.
    fn slice(&mut self, whole: &Expr, high: &Expr, low: &Expr) -> OrReported<Number> {
        let number = self.number(whole)?;
        let top = number.width.unwrap_or(MAX_BITS) - 1;
        let bounds =
            [high, low].map(|bound| self.bounded_constant(bound, "the end of this slice", 0..=top));
        let (last, first) = (bounds[0]?, bounds[1]?);
        if last < first {
            let error = Diagnostic::new(codes::OUT_OF_RANGE, "a slice names its high bit first")
                .label(high.span.to(low.span), "the wrong way round")
                .help(format!("write `[{first}:{last}]`"));
            return self.report.fail(error);
        }
        Ok(Number::from_bits(&number.low_bits(last + 1)[first..]))
    }

    /// Evaluates `{high, …, low}`.
    fn concat(&mut self, parts: &[Expr], span: Span) -> OrReported<Number> {
        let bits = all(parts.iter().rev().map(|part| self.bits(part, "`{…}`")))?.concat();
        self.check_limits(bits.len(), span)?;
        Ok(Number::from_bits(&bits))
    }

    /// Fails unless every value of a number fits in `width` bits. `place` names where it goes.
    fn require_fit(
        &mut self,
        number: &Number,
        expr: &Expr,
        width: usize,
        place: &str,
    ) -> OrReported<()> {
        if number.fits(width) {
            return Ok(());
        }
        let message = format!("this does not fit in the {} of {place}", counted(width, "bit"));
        let slice = if width == 1 { "0".to_owned() } else { format!("{}:0", width - 1) };
        let error =
            Diagnostic::new(codes::DOES_NOT_FIT, message).label(expr.span, describe_range(number));
        self.report.fail(match expr.kind {
            Kind::Arithmetic(Arithmetic::Add) if width == 1 => error.help(PLUS_ADDS),
            _ => error.help(format!(
                "nothing wraps around by itself. To drop the high bits, write `(…)[{slice}]`"
            )),
        })
    }

    /// Fails unless every value of a number is within `bounds`.
    fn require_range(
        &mut self,
        number: &Number,
        span: Span,
        what: &str,
        bounds: RangeInclusive<usize>,
    ) -> OrReported<()> {
        let (least, most) = (*bounds.start() as i128, *bounds.end() as i128);
        if least <= number.min && number.max <= most {
            return Ok(());
        }
        self.out_of_range(number, span, format!("{what} must be from {least} to {most}"))
    }

    /// Fails if a number can be less than `least`.
    fn require_at_least(
        &mut self,
        number: &Number,
        span: Span,
        what: &str,
        least: i128,
    ) -> OrReported<()> {
        if least <= number.min {
            return Ok(());
        }
        self.out_of_range(number, span, format!("{what} must be at least {least}"))
    }

    /// Reports a number that can leave its bounds.
    fn out_of_range(&mut self, number: &Number, span: Span, message: String) -> OrReported<()> {
        let error =
            Diagnostic::new(codes::OUT_OF_RANGE, message).label(span, describe_range(number));
        self.report.fail(match number.as_constant() {
            Some(_) => error,
            None => error.help("narrow it with a slice, `min` or `max`"),
        })
    }

    /// Counts the work of a value of so many bits. Fails if it is too wide, or if the gates or the
    /// work have passed their limit, which is reported only once.
    pub(crate) fn check_limits(&mut self, bits: usize, span: Span) -> OrReported<()> {
        self.visited += 1 + bits;
        if bits > MAX_BITS {
            let error =
                Diagnostic::new(codes::TOO_LARGE, format!("this needs more than {MAX_BITS} bits"))
                    .label(span, "too wide")
                    .help("slice its parts down to the bits that matter");
            return self.report.fail(error);
        }
        let excess = if self.graph.node_count() > MAX_GATES {
            format!("need more than {} gates", grouped(MAX_GATES))
        } else if self.graph.requests() + self.visited > MAX_EFFORT {
            "take too long to work out".to_owned()
        } else {
            return Ok(());
        };
        if self.within_limits.is_ok() {
            let error = Diagnostic::new(codes::TOO_LARGE, format!("the formulas {excess}"));
            self.within_limits = self.report.fail(error.label(span, "the limit is reached here"));
        }
        self.within_limits
    }
}

/// The function that adds a gate to a graph.
fn gate_builder(gate: Logical) -> fn(&mut Aig, Lit, Lit) -> Lit {
    match gate {
        Logical::And => Aig::and,
        Logical::Or => Aig::or,
        Logical::Xor => Aig::xor,
    }
}

/// The number whose bits are the opposites of these.
fn inverted(bits: Vec<Lit>) -> Number {
    Number::from_bits(&bits.into_iter().map(|bit| !bit).collect::<Vec<_>>())
}

/// The error for a value that has to be 0 or 1, and may not be.
fn not_a_condition(number: &Number, expr: &Expr) -> Diagnostic {
    let help = match expr.kind {
        Kind::Arithmetic(Arithmetic::Add) => PLUS_ADDS,
        _ => "compare it, as in `x != 0`, or pick one bit, as in `x[0]`",
    };
    Diagnostic::new(codes::DOES_NOT_FIT, "a condition must be 0 or 1")
        .label(expr.span, describe_range(number))
        .help(help)
}

/// Says which values a number can take, for a label.
fn describe_range(number: &Number) -> String {
    match number.as_constant() {
        Some(value) => format!("this is {value}"),
        None => format!("this can be from {} to {}", number.min, number.max),
    }
}
