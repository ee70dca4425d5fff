//! The variants of the formula language, which differ in the statements that they allow.

/// The variant of the language that a text is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// A stage's `behaviour`, which may have `allow` rules.
    Stage,
    /// A netlist's body, which may place relays and parts.
    Netlist,
    /// One expression, however many lines it takes. It is parsed as a rule would be.
    Expression,
    /// One expression, perhaps after `Y =`.
    Equation(Plus),
}

/// What a `+` between bits means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plus {
    /// Addition.
    Sum,
    /// OR, as in Boolean algebra.
    Or,
}
