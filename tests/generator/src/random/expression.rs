//! Draws expressions that keep the language's rules on widths and ranges.

use relayc_grade::Rng;

use crate::expression::{BinaryOperator, UnaryOperator, get_mask};
use crate::{Expression, Variable};

type Arithmetic = (&'static str, fn(i64, i64) -> i64);

pub(super) const ADD: Arithmetic = ("($1 + $2)", |left, right| left + right);
pub(super) const SUBTRACT: Arithmetic = ("($1 - $2)", |left, right| left - right);
pub(super) const EQUAL: Arithmetic = ("($1 == $2)", |left, right| (left == right).into());
pub(super) const BOTH: Arithmetic = ("($1 && $2)", |left, right| left & right);
pub(super) const EITHER: Arithmetic = ("($1 || $2)", |left, right| left | right);
pub(super) const MASK: Arithmetic = ("($1 and $2)", |left, right| left & right);

const COMPARISONS: [Arithmetic; 6] = [
    EQUAL,
    ("($1 != $2)", |left, right| (left != right).into()),
    ("($1 < $2)", |left, right| (left < right).into()),
    ("($1 <= $2)", |left, right| (left <= right).into()),
    ("($1 > $2)", |left, right| (left > right).into()),
    ("($1 >= $2)", |left, right| (left >= right).into()),
];

const CONNECTIVES: [Arithmetic; 4] = [BOTH, EITHER, ("($1 · $2)", BOTH.1), ("($1 ⋅ $2)", BOTH.1)];

/// Each truth table, with its spellings.
const BITWISE_OPERATORS: [(u8, &[&str]); 7] = [
    (0b1000, &["($1 and $2)", "($1 ∧ $2)", "($1 & $2)", "($1 AND $2)"]),
    (0b1110, &["($1 or $2)", "($1 ∨ $2)", "($1 | $2)"]),
    (0b0110, &["($1 xor $2)", "($1 ⊕ $2)", "($1 ^ $2)"]),
    (0b0111, &["($1 nand $2)"]),
    (0b0001, &["($1 nor $2)"]),
    (0b1001, &["($1 xnor $2)", "($1 <-> $2)", "($1 ↔ $2)"]),
    (0b1011, &["($1 -> $2)", "($1 → $2)"]),
];

/// The names that an expression may read, and the allocator of their slots.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub variables: Vec<Variable>,
    pub constants: Vec<Expression>,
    slot_count: usize,
}

pub(super) fn negate_condition(condition: Expression) -> Expression {
    Expression::from_unary(UnaryOperator::Not { width: 1 }, "(!$1)", condition)
}

pub(super) fn choose<T: Clone>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.index(options.len())].clone()
}

impl Scope {
    /// Allocates a variable, which is not readable until it is added to `variables`.
    pub(super) fn allocate(&mut self, name: &str, width: u32, length: Option<usize>) -> Variable {
        let slot = self.slot_count;
        self.slot_count += length.unwrap_or(1);
        Variable { name: name.to_owned(), width, length, slot }
    }

    /// Draws an expression of exactly `width` bits, at most `depth` operators deep.
    pub(super) fn generate_bits(&self, rng: &mut Rng, width: u32, depth: u32) -> Expression {
        let Some(depth) = depth.checked_sub(1) else { return self.generate_leaf(rng, width) };
        let generate_pair = |rng: &mut Rng| [(); 2].map(|()| self.generate_bits(rng, width, depth));
        match rng.below(16) {
            0 | 1 => self.generate_leaf(rng, width),
            2 | 3 => {
                let template = rng.pick(&["(not $1)", "(¬$1)", "(~$1)", "($1')", "($1′)"]);
                let operand = self.generate_bits(rng, width, depth);
                Expression::from_unary(UnaryOperator::Not { width }, template, operand)
            }
            4 => {
                let [if_true, if_false] = generate_pair(rng);
                Expression::Choice(Box::new([self.generate_leaf(rng, 1), if_true, if_false]))
            }
            5 => {
                Expression::Lookup(generate_pair(rng).into(), Box::new(self.generate_leaf(rng, 1)))
            }
            6 | 7 => self.generate_arithmetic(rng).into_slice(rng.pick(&[0, 0, 0, 1]), width),
            8 | 9 if width == 1 => {
                let operands = [self.generate_operand(rng), self.generate_number(rng)];
                Expression::from_arithmetic(rng.pick(&COMPARISONS), operands)
            }
            10 if width == 1 => {
                Expression::from_arithmetic(rng.pick(&CONNECTIVES), generate_pair(rng))
            }
            _ => {
                let (truth_table, templates) = rng.pick(&BITWISE_OPERATORS);
                let operator = BinaryOperator::Bitwise { truth_table, width };
                Expression::Binary(operator, rng.pick(templates), Box::new(generate_pair(rng)))
            }
        }
    }

    /// Draws a variable or an element of an array, and returns it with its width.
    pub(super) fn generate_reference(&self, rng: &mut Rng) -> (Expression, u32) {
        let variable = choose(rng, &self.variables);
        let width = variable.width;
        let Some(length) = variable.length else { return (Expression::Variable(variable), width) };
        let index = match rng.chance(128) {
            true => self.generate_leaf(rng, 1),
            false => Expression::from_number(rng.below(length as u32)),
        };
        (Expression::Element(variable, Box::new(index)), width)
    }

    fn generate_leaf(&self, rng: &mut Rng, width: u32) -> Expression {
        if rng.chance(8) {
            let value = rng.below(get_mask(width) + 1);
            return match width {
                1 => Expression::Constant(value.into(), (value == 1).to_string()),
                _ => Expression::from_number(value).into_slice(0, width),
            };
        }
        let (reference, reference_width) = self.generate_reference(rng);
        match reference_width.checked_sub(width) {
            Some(0) => reference,
            Some(excess) => reference.into_slice(rng.pick(&[0, excess]), width),
            None => {
                let operands = [self.generate_leaf(rng, width - reference_width), reference];
                let operator = BinaryOperator::Concatenate { right_width: reference_width };
                Expression::Binary(operator, "{$1, $2}", Box::new(operands))
            }
        }
    }

    /// Draws a small non-negative value that is not a literal.
    fn generate_unsigned(&self, rng: &mut Rng) -> Expression {
        let width = 1 + rng.below(2);
        self.generate_leaf(rng, width)
    }

    fn generate_operand(&self, rng: &mut Rng) -> Expression {
        match rng.below(8) {
            0 => Expression::from_unary(
                UnaryOperator::Signed { width: 2 },
                "signed($1)",
                self.generate_leaf(rng, 2),
            ),
            1 => {
                Expression::from_unary(UnaryOperator::Ones, "ones($1)", self.generate_leaf(rng, 3))
            }
            2 => {
                let function: Arithmetic =
                    rng.pick(&[("min($1, $2)", i64::min as _), ("max($1, $2)", i64::max as _)]);
                Expression::from_arithmetic(
                    function,
                    [self.generate_unsigned(rng), self.generate_number(rng)],
                )
            }
            _ => self.generate_unsigned(rng),
        }
    }

    /// Draws a literal, a named constant or an operand.
    fn generate_number(&self, rng: &mut Rng) -> Expression {
        let value = 1 + rng.below(2);
        match rng.below(8) {
            0..4 if !self.constants.is_empty() => choose(rng, &self.constants),
            0 => Expression::Constant(value.into(), format!("{value:#x}")),
            1 => Expression::Constant(value.into(), format!("0b0_{value:b}")),
            2 => Expression::from_number(value),
            _ => self.generate_operand(rng),
        }
    }

    /// Draws a plain number, which has no width.
    fn generate_arithmetic(&self, rng: &mut Rng) -> Expression {
        const SIGNED_OPERATORS: [Arithmetic; 4] =
            [ADD, ADD, SUBTRACT, ("($1 * $2)", |left, right| left * right)];
        const DIVISIONS: [Arithmetic; 2] =
            [("($1 / $2)", |left, right| left / right), ("($1 % $2)", |left, right| left % right)];
        const SHIFTS: [Arithmetic; 2] = [
            ("($1 << $2)", |left, right| left << right),
            ("($1 >> $2)", |left, right| left >> right),
        ];
        match rng.below(8) {
            0 => Expression::from_unary(UnaryOperator::Negate, "(-$1)", self.generate_operand(rng)),
            1 | 2 => {
                let addends =
                    [self.generate_leaf(rng, 1), Expression::from_number(1 + rng.below(2))];
                let divisor = Expression::from_arithmetic(ADD, addends);
                Expression::from_arithmetic(
                    rng.pick(&DIVISIONS),
                    [self.generate_unsigned(rng), divisor],
                )
            }
            3 | 4 => Expression::from_arithmetic(
                rng.pick(&SHIFTS),
                [self.generate_operand(rng), self.generate_leaf(rng, 1)],
            ),
            _ => Expression::from_arithmetic(
                rng.pick(&SIGNED_OPERATORS),
                [self.generate_operand(rng), self.generate_number(rng)],
            ),
        }
    }

    /// Draws a condition for `allow` that excludes a minority of steps.
    pub(super) fn generate_rule(&self, rng: &mut Rng) -> Expression {
        let events = [(); 2].map(|()| {
            let condition = self.generate_leaf(rng, 1);
            match rng.below(7) {
                0 => Expression::from_unary(UnaryOperator::Before, "before($1)", condition),
                1 => Expression::from_unary(
                    UnaryOperator::Changes,
                    "changes($1)",
                    self.generate_reference(rng).0,
                ),
                2 => Expression::from_unary(UnaryOperator::Rises, "rises($1)", condition),
                3 => Expression::from_unary(UnaryOperator::Falls, "falls($1)", condition),
                4 => Expression::First,
                _ => self.generate_bits(rng, 1, 1),
            }
        });
        negate_condition(Expression::from_arithmetic(BOTH, events))
    }
}
