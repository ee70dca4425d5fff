//! The functions that a formula can call.

use relayc_diagnostic::words::{counted, listed, quoted};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_logic::{Lit, Variable};

use super::{Evaluator, PastAccess};
use crate::ast::{Expr, Name};
use crate::codes;
use crate::number::Number;
use crate::report::OrReported;

/// A built-in function.
#[derive(Clone, Copy)]
enum Function {
    /// Reads a value's bits as two's complement.
    Signed,
    /// Counts the bits that are 1.
    Ones,
    /// The lesser of two numbers.
    Min,
    /// The greater of two numbers.
    Max,
    /// Whether this is the first step since power-on.
    First,
    /// A value as it was in the previous step.
    Before,
    /// Whether a value differs from what it was in the previous step.
    Changes,
    /// Whether a condition went from 0 to 1.
    Rises,
    /// Whether a condition went from 1 to 0.
    Falls,
}

/// The built-in functions, each with its name and the number of values that it takes.
const FUNCTIONS: [(&str, usize, Function); 9] = [
    ("signed", 1, Function::Signed),
    ("ones", 1, Function::Ones),
    ("min", 2, Function::Min),
    ("max", 2, Function::Max),
    ("first", 0, Function::First),
    ("before", 1, Function::Before),
    ("changes", 1, Function::Changes),
    ("rises", 1, Function::Rises),
    ("falls", 1, Function::Falls),
];

impl Evaluator<'_, '_> {
    /// Evaluates a call of a built-in function.
    pub(crate) fn call(&mut self, name: Name, operands: &[Expr], span: Span) -> OrReported<Number> {
        let function = self.function(name, operands.len(), span)?;
        let bit = |bit: Lit| Number::from_bits(&[bit]);
        match function {
            Function::Signed => {
                let bits = self.bits(&operands[0], "`signed`")?;
                Ok(Number::from_bits(&bits).signed(bits.len()))
            }
            Function::Ones => {
                let bits = self.bits(&operands[0], "`ones`")?;
                let add = |count: Number, &one| count.add(&bit(one), &mut self.graph);
                Ok(bits.iter().fold(Number::constant(0), add))
            }
            Function::Min | Function::Max => {
                let (a, b) = self.numbers(&operands[0], &operands[1])?;
                let is_max = matches!(function, Function::Max);
                let pick = if is_max { i128::max } else { i128::min };
                let takes_a = a.less_than(&b, &mut self.graph).inverted_if(is_max);
                let picked = Number::select(takes_a, &a, &b, &mut self.graph);
                Ok(picked.within(pick(a.min, b.min), pick(a.max, b.max)))
            }
            Function::First => {
                self.with_past_access(name, |this| Ok(bit(!this.graph.variable(Variable::Started))))
            }
            Function::Before | Function::Changes => {
                let now = self.with_past_access(name, |this| this.number(&operands[0]))?;
                let before = now.map_bits(|bit| self.past.of(&mut self.graph, bit));
                Ok(match function {
                    Function::Changes => bit(!now.equals(&before, &mut self.graph)),
                    _ => before,
                })
            }
            Function::Rises | Function::Falls => {
                let level = self.with_past_access(name, |this| this.condition(&operands[0]))?;
                let now = level.inverted_if(matches!(function, Function::Falls));
                let before = self.past.of(&mut self.graph, now);
                Ok(bit(self.graph.and(now, !before)))
            }
        }
    }

    /// Looks a function up by name, and checks the number of values that it is given.
    fn function(&mut self, name: Name, given: usize, span: Span) -> OrReported<Function> {
        let found = FUNCTIONS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name.text));
        let Some(&(known, takes, function)) = found else {
            let names = FUNCTIONS.map(|(name, ..)| name);
            let message = format!("there is no function {}", quoted(name.text));
            let error = Diagnostic::new(codes::UNKNOWN_NAME, message)
                .label(name.span, "called here")
                .fact(format!("the functions are {}", listed(names)));
            return self.report.fail(error.suggest(name.text, names));
        };
        if given != takes {
            let message = format!("`{known}` takes {}", counted(takes, "value"));
            let error = Diagnostic::new(codes::MISPLACED, message);
            return self.report.fail(error.label(span, format!("given {given}")));
        }
        Ok(function)
    }

    /// Evaluates the operand of a function that asks about the previous step, or fails if no such
    /// function may be called here.
    fn with_past_access<T>(
        &mut self,
        name: Name,
        operand: impl FnOnce(&mut Self) -> OrReported<T>,
    ) -> OrReported<T> {
        let complaint = match self.past_access {
            PastAccess::Forbidden => "can be used only in an `allow` rule",
            PastAccess::InUse => "cannot be used inside another look at the step before",
            PastAccess::Allowed => {
                self.past_access = PastAccess::InUse;
                let result = operand(self);
                self.past_access = PastAccess::Allowed;
                return result;
            }
        };
        let error = Diagnostic::new(codes::MISPLACED, format!("{} {complaint}", quoted(name.text)))
            .label(name.span, "looks at the step before")
            .help("to remember a value, keep it in a `register` or a `latch`");
        self.report.fail(error)
    }
}
