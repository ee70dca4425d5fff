//! The abstract syntax tree of statements and expressions. No tree is higher than [`MAX_HEIGHT`]
//! once parsed, so passes may recurse.

use relayc_board::RelayKind;
use relayc_diagnostic::Span;

use crate::report::Reported;
use crate::schematic::Edge;
use crate::token::Token;

/// The most levels that an expression's tree may have.
pub(crate) const MAX_HEIGHT: usize = 200;

/// An identifier, with its place in the file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    /// The identifier as it is written.
    pub text: &'a str,
    /// Where it is.
    pub span: Span,
}

/// One statement, of any dialect.
#[derive(Debug)]
pub(crate) enum Statement<'a> {
    /// Gives a name its meaning.
    Define(Box<Definition<'a>>),
    /// `allow rule`. An expression that stands alone is kept as one of these too.
    Allow(Expr<'a>),
    /// A statement that only a netlist has, and its place.
    Structural(Box<Structural<'a>>, Span),
    /// A statement that did not parse, with the names that it may have been meant to define.
    Broken(Vec<&'a str>, Reported),
}

/// A structural statement of a netlist: one that places pieces, or groups those that do.
#[derive(Debug)]
pub(crate) enum Structural<'a> {
    /// `input -> output when coil`, or `unless coil`. With no coil, it is a diode.
    Relay { input: Expr<'a>, output: Expr<'a>, coil: Option<(RelayKind, Expr<'a>)> },
    /// `LABEL(pin = value, …)`, an instance of a part.
    Part { label: Name<'a>, pins: Vec<(Name<'a>, Expr<'a>)> },
    /// `for index < count`, which opens a loop.
    For { index: Name<'a>, count: Expr<'a> },
    /// `end`, which closes a loop.
    End,
    /// `section TITLE`, which names the statements that follow.
    Section(String),
    /// `split x, y`, which gives each bus a new split.
    Split(Vec<Expr<'a>>),
    /// `join x, y`, which makes nets one with plain wire.
    Join(Vec<Expr<'a>>),
}

/// A statement that defines a name, such as `let name[k < 4][8] = value`.
#[derive(Debug)]
pub(crate) struct Definition<'a> {
    /// The name that is defined.
    pub name: Name<'a>,
    /// The name of the index and the length, if it is an array: `[k < 4]`.
    pub array: Option<(Name<'a>, Expr<'a>)>,
    /// The number of bits, if that is given: `[8]`.
    pub width: Option<Expr<'a>>,
    /// The expression after the `=`.
    pub value: Expr<'a>,
    /// What kind of thing the name is.
    pub role: Role<'a>,
}

/// The kinds of thing that a [`Definition`] defines.
#[derive(Debug)]
pub(crate) enum Role<'a> {
    /// `const`: a value that is the same in every step.
    Constant,
    /// `let`: a name for an expression.
    Term,
    /// `net`: wire for relays to drive. The definition's `value` is not used.
    Net,
    /// An output pin, which is checked only while `matters`, its `when` condition, holds. In
    /// `{co, s} = …` each output has a definition, and `among` lists them all.
    Output { matters: Option<Expr<'a>>, among: Vec<Name<'a>> },
    /// `register`: storage that takes its value on an edge of `clock`, if `enable` holds.
    Register { edge: Edge, clock: Name<'a>, enable: Option<Expr<'a>> },
    /// `latch`: storage that follows its value while `gate` holds.
    Latch { gate: Expr<'a> },
}

/// A node of an expression's tree.
#[derive(Clone, Debug)]
pub(crate) struct Expr<'a> {
    /// The operation, or the kind of leaf.
    pub kind: Kind<'a>,
    /// The operands, in the order in which they are written.
    pub operands: Vec<Expr<'a>>,
    /// The place of the whole expression.
    pub span: Span,
    /// The number of levels in this tree, which is 1 for a leaf.
    pub height: usize,
    /// The token between its two operands, unless brackets enclose the expression.
    pub(crate) operator: Option<Token<'a>>,
}

/// What an [`Expr`] computes from its operands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind<'a> {
    /// A number.
    Literal(u32),
    /// The value of a name.
    Name(&'a str),
    /// `not x` or `~x`, which inverts every bit.
    Not,
    /// `x'`: a `not` that takes a plain 0 or 1 as one bit.
    Complement,
    /// `!c`: a `not` for conditions only.
    NotCondition,
    /// `-x`.
    Negate,
    /// A gate, applied bit by bit.
    Logical(Logical),
    /// A gate with its result inverted: `nand`, `nor`, `xnor` and `↔`.
    Inverted(Logical),
    /// `&&`, `||` and `·`: a gate for conditions only.
    Connective(Logical),
    /// A comparison of two numbers, which gives one bit.
    Comparison(Comparison),
    /// An exact operation on two numbers.
    Arithmetic(Arithmetic),
    /// `if condition then a else b`, with its operands in that order.
    If,
    /// `x[i]`: an element of an array, or a bit of a number.
    Index,
    /// `x[high:low]`: a range of a number's bits.
    Slice,
    /// `{high, low}`: the bits of the operands, side by side.
    Concat,
    /// `[a, b, c]`.
    Array,
    /// A call of a built-in function.
    Call(Name<'a>),
}

/// A gate with two inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Logical {
    /// 1 when both inputs are.
    And,
    /// 1 when either input is.
    Or,
    /// 1 when the inputs differ.
    Xor,
}

/// A comparison operator.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Comparison {
    /// `==`.
    Equal,
    /// `!=`.
    Unequal,
    /// `<`.
    Less,
    /// `<=`.
    AtMost,
    /// `>`.
    Greater,
    /// `>=`.
    AtLeast,
}

/// An arithmetic operator.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arithmetic {
    /// `+`.
    Add,
    /// `-`.
    Subtract,
    /// `*`.
    Multiply,
    /// `/`, which rounds down.
    Divide,
    /// `%`.
    Remainder,
    /// `<<`.
    ShiftLeft,
    /// `>>`.
    ShiftRight,
}

impl<'a> Expr<'a> {
    /// Makes a node, and works out its height.
    pub(crate) fn new(kind: Kind<'a>, operands: impl Into<Vec<Self>>, span: Span) -> Self {
        let operands = operands.into();
        let height = 1 + operands.iter().map(|operand| operand.height).max().unwrap_or(0);
        Self { kind, operands, span, height, operator: None }
    }

    /// Appends every name that this reads.
    pub(crate) fn names(&self, found: &mut Vec<Name<'a>>) {
        if let Kind::Name(text) = self.kind {
            found.push(Name { text, span: self.span });
        }
        self.operands.iter().for_each(|operand| operand.names(found));
    }
}

impl<'a> Statement<'a> {
    /// Lists the expressions that the statement is made of.
    pub(crate) fn formulas(&self) -> Vec<&Expr<'a>> {
        match self {
            Self::Define(definition) => definition.shape().chain(definition.body()).collect(),
            Self::Allow(rule) => vec![rule],
            Self::Structural(structural, _) => match &**structural {
                Structural::Relay { input, output, coil } => {
                    [input, output].into_iter().chain(coil.iter().map(|(_, coil)| coil)).collect()
                }
                Structural::Part { pins, .. } => pins.iter().map(|(_, value)| value).collect(),
                Structural::For { count, .. } => vec![count],
                Structural::Split(buses) | Structural::Join(buses) => buses.iter().collect(),
                Structural::End | Structural::Section(_) => Vec::new(),
            },
            Self::Broken(..) => Vec::new(),
        }
    }

    /// Makes the statement for `name = value`, which defines an output. With no name, the
    /// expression is kept as a rule.
    pub(crate) fn equation(name: Option<Name<'a>>, value: Expr<'a>) -> Self {
        let Some(name) = name else { return Self::Allow(value) };
        let role = Role::Output { matters: None, among: Vec::new() };
        Self::Define(Box::new(Definition { name, array: None, width: None, value, role }))
    }

    /// Makes the statement that declares one net.
    pub(crate) fn net(
        name: Name<'a>,
        array: Option<(Name<'a>, Expr<'a>)>,
        width: Option<Expr<'a>>,
    ) -> Self {
        let value = Expr::new(Kind::Literal(0), [], name.span);
        Self::Define(Box::new(Definition { name, array, width, value, role: Role::Net }))
    }
}

impl<'a> Definition<'a> {
    /// The formulas that give its length and width.
    pub(crate) fn shape(&self) -> impl Iterator<Item = &Expr<'a>> {
        self.array.iter().map(|(_, length)| length).chain(&self.width)
    }

    /// The formulas that give its value, in which an array's index may be read.
    pub(crate) fn body(&self) -> impl Iterator<Item = &Expr<'a>> {
        let condition = match &self.role {
            Role::Constant | Role::Term | Role::Net => None,
            Role::Output { matters, .. } => matters.as_ref(),
            Role::Register { enable, .. } => enable.as_ref(),
            Role::Latch { gate } => Some(gate),
        };
        std::iter::once(&self.value).chain(condition)
    }
}
