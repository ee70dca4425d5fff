//! The syntax tree of a stage's formulas.

use crate::{Expression, Variable};

/// Pins and the statements that relate them.
#[derive(Clone, Debug, Default)]
pub struct Behaviour {
    pub inputs: Vec<Variable>,
    pub outputs: Vec<Variable>,
    /// In evaluation order: each reads only earlier ones, or, if it is a register, the previous step.
    pub statements: Vec<Statement>,
    pub reset: Option<Reset>,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Const {
        name: String,
        value: u32,
    },
    Let {
        target: Variable,
        value: Expression,
    },
    Latch {
        target: Variable,
        value: Expression,
        gate: Expression,
    },
    Register(Register),
    /// The last of `targets` gets the lowest bits. They are don't-cares while `care_condition` is 0.
    Output {
        targets: Vec<Variable>,
        value: Expression,
        care_condition: Option<Expression>,
    },
    Allow(Expression),
}

#[derive(Clone, Debug)]
pub struct Register {
    pub target: Variable,
    pub next: Expression,
    pub edge: ClockEdge,
    pub enable: Option<Expression>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClockEdge {
    pub clock: Variable,
    pub is_rising: bool,
}

/// The key `reset`.
#[derive(Clone, Debug)]
pub struct Reset {
    pub input: Variable,
    pub is_active_low: bool,
}

impl Behaviour {
    pub fn iter_registers(&self) -> impl Iterator<Item = &Register> {
        self.statements.iter().filter_map(|statement| match statement {
            Statement::Register(register) => Some(register),
            _ => None,
        })
    }

    pub fn has_latch(&self) -> bool {
        self.statements.iter().any(|statement| matches!(statement, Statement::Latch { .. }))
    }

    pub(crate) fn is_clock(&self, input: &Variable) -> bool {
        self.iter_registers().any(|register| register.edge.clock == *input)
    }

    pub fn count_input_lanes(&self) -> u32 {
        self.inputs.iter().map(|input| input.width).sum()
    }
}
