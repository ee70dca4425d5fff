//! The syntax tree of an expression, with its value and its text.

/// The value of every variable, indexed by [`Variable::slot`].
pub(crate) type Values = [u8; 32];

/// Returns a mask of the lowest `width` bits.
pub(crate) fn get_mask(width: u32) -> u32 {
    (1 << width) - 1
}

/// A pin, term, register, latch or number of a world, of at most 8 bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub width: u32,
    /// The element count, if it is an array.
    pub length: Option<usize>,
    /// The index of its value, or of its first element, in [`Values`].
    pub(crate) slot: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum UnaryOperator {
    Not { width: u32 },
    Negate,
    Signed { width: u32 },
    Ones,
    Slice { high: u32, low: u32 },
    Before,
    Changes,
    Rises,
    Falls,
}

#[derive(Clone, Copy, Debug)]
pub enum BinaryOperator {
    /// Bit `2 * left + right` of `truth_table` is the result in each of `width` lanes.
    Bitwise {
        truth_table: u8,
        width: u32,
    },
    Concatenate {
        right_width: u32,
    },
    Arithmetic(fn(i64, i64) -> i64),
}

/// An expression. Each `&str` is a template of its text, with `$1` and `$2` for the operands.
#[derive(Clone, Debug)]
pub enum Expression {
    /// A literal or a named constant, with its text.
    Constant(i64, String),
    Variable(Variable),
    /// An array and an index.
    Element(Variable, Box<Self>),
    /// An array literal and an index.
    Lookup(Vec<Self>, Box<Self>),
    /// `k`, in the definition of an array.
    LoopIndex,
    First,
    /// A condition, and the values for 1 and for 0.
    Choice(Box<[Self; 3]>),
    Unary(UnaryOperator, &'static str, Box<Self>),
    Binary(BinaryOperator, &'static str, Box<[Self; 2]>),
}

/// What an expression can read.
#[derive(Clone, Copy)]
pub(crate) struct Environment<'a> {
    pub current: &'a Values,
    pub previous: &'a Values,
    pub is_first_step: bool,
    pub loop_index: usize,
}

impl<'a> Environment<'a> {
    /// An environment for expressions that read no previous step.
    pub(crate) fn new(values: &'a Values) -> Self {
        Self { current: values, previous: values, is_first_step: false, loop_index: 0 }
    }
}

impl Expression {
    pub(crate) fn from_number(value: u32) -> Self {
        Self::Constant(value.into(), value.to_string())
    }

    pub(crate) fn from_unary(
        operator: UnaryOperator,
        template: &'static str,
        operand: Self,
    ) -> Self {
        Self::Unary(operator, template, Box::new(operand))
    }

    pub(crate) fn from_arithmetic(
        (template, function): (&'static str, fn(i64, i64) -> i64),
        operands: [Self; 2],
    ) -> Self {
        Self::Binary(BinaryOperator::Arithmetic(function), template, Box::new(operands))
    }

    /// Selects `width` bits, from bit `low` up.
    pub(crate) fn into_slice(self, low: u32, width: u32) -> Self {
        Self::from_unary(UnaryOperator::Slice { high: low + width - 1, low }, "$1", self)
    }

    pub(crate) fn is_true(&self, environment: Environment) -> bool {
        self.evaluate(environment) == 1
    }

    pub(crate) fn evaluate(&self, environment: Environment) -> i64 {
        let evaluate = |operand: &Self| operand.evaluate(environment);
        match self {
            Self::Constant(value, _) => *value,
            Self::Variable(variable) => environment.current[variable.slot].into(),
            Self::Element(array, index) => {
                environment.current[array.slot + evaluate(index) as usize].into()
            }
            Self::Lookup(elements, index) => evaluate(&elements[evaluate(index) as usize]),
            Self::LoopIndex => environment.loop_index as i64,
            Self::First => environment.is_first_step.into(),
            Self::Choice(operands) => {
                evaluate(&operands[if operands[0].is_true(environment) { 1 } else { 2 }])
            }
            Self::Unary(operator, _, operand) => {
                let value = evaluate(operand);
                let evaluate_previous = || {
                    operand.evaluate(Environment { current: environment.previous, ..environment })
                };
                match *operator {
                    UnaryOperator::Not { width } => !value & i64::from(get_mask(width)),
                    UnaryOperator::Negate => -value,
                    UnaryOperator::Signed { width } => value - (value >> (width - 1) << width),
                    UnaryOperator::Ones => value.count_ones().into(),
                    UnaryOperator::Slice { high, low } => {
                        value >> low & i64::from(get_mask(high - low + 1))
                    }
                    UnaryOperator::Before => evaluate_previous(),
                    UnaryOperator::Changes => (value != evaluate_previous()).into(),
                    UnaryOperator::Rises => (value > evaluate_previous()).into(),
                    UnaryOperator::Falls => (value < evaluate_previous()).into(),
                }
            }
            Self::Binary(operator, _, operands) => {
                let [left, right] = operands.each_ref().map(evaluate);
                match *operator {
                    BinaryOperator::Bitwise { truth_table, width } => (0..width)
                        .map(|lane| {
                            let row = 2 * (left >> lane & 1) + (right >> lane & 1);
                            i64::from(truth_table >> row & 1) << lane
                        })
                        .sum(),
                    BinaryOperator::Concatenate { right_width } => left << right_width | right,
                    BinaryOperator::Arithmetic(function) => function(left, right),
                }
            }
        }
    }

    /// Returns the text, fully bracketed, with each variable named by `get_name`.
    pub fn format_with(&self, get_name: &mut dyn FnMut(&Variable) -> String) -> String {
        match self {
            Self::Constant(_, text) => text.clone(),
            Self::Variable(variable) => get_name(variable),
            Self::Element(array, index) => {
                format!("{}[{}]", get_name(array), index.format_with(get_name))
            }
            Self::Lookup(elements, index) => {
                let texts = Vec::from_iter(elements.iter().map(|item| item.format_with(get_name)));
                format!("[{}][{}]", texts.join(", "), index.format_with(get_name))
            }
            Self::LoopIndex => "k".to_owned(),
            Self::First => "first()".to_owned(),
            Self::Choice(operands) => {
                let [condition, if_true, if_false] =
                    operands.each_ref().map(|operand| operand.format_with(get_name));
                format!("(if {condition} then {if_true} else {if_false})")
            }
            Self::Unary(operator, template, operand) => {
                let text = template.replace("$1", &operand.format_with(get_name));
                match operator {
                    UnaryOperator::Slice { high, low } if high == low => format!("{text}[{low}]"),
                    UnaryOperator::Slice { high, low } => format!("{text}[{high}:{low}]"),
                    _ => text,
                }
            }
            Self::Binary(_, template, operands) => {
                let [left, right] =
                    operands.each_ref().map(|operand| operand.format_with(get_name));
                template.replace("$1", &left).replace("$2", &right)
            }
        }
    }
}

impl std::fmt::Display for Expression {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.format_with(&mut |variable| variable.name.clone()))
    }
}
