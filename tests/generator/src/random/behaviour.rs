//! Draws pins and statements, few enough that every state can be enumerated.

use relayc_grade::Rng;

use super::expression::{
    ADD, BOTH, EITHER, EQUAL, MASK, SUBTRACT, Scope, choose, negate_condition,
};
use crate::expression::UnaryOperator;
use crate::specification::BUS_WIDTH;
use crate::{Behaviour, ClockEdge, Expression, Register, Reset, Statement, Variable};

/// Which constructs a behaviour may have.
#[derive(Clone, Copy)]
pub(super) struct Features {
    has_storage: bool,
    /// Several clocks, `allow` and `reset`.
    has_constraints: bool,
}

impl Features {
    pub(super) const STATELESS: Self = Self { has_storage: false, has_constraints: false };
    /// At most one clock, `clk`, and no other limit on steps.
    pub(super) const CONTROLLER: Self = Self { has_storage: true, has_constraints: false };
    pub(super) const ALL: Self = Self { has_storage: true, has_constraints: true };
}

struct Builder<'a> {
    rng: &'a mut Rng,
    scope: &'a mut Scope,
    behaviour: Behaviour,
    /// The `allow` rules, which are evaluated last.
    rules: Vec<Expression>,
}

pub(super) fn generate_behaviour(
    rng: &mut Rng,
    scope: &mut Scope,
    features: Features,
) -> Behaviour {
    let clock_count = match (features.has_storage, features.has_constraints) {
        (false, _) => 0,
        (true, false) => rng.pick(&[0, 1, 1]),
        (true, true) => rng.pick(&[0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4]),
    };
    let mut builder = Builder { rng, scope, behaviour: Behaviour::default(), rules: Vec::new() };
    let clocks = builder.add_inputs(clock_count, features);
    if builder.rng.chance(64) {
        let value = builder.rng.below(4);
        builder.behaviour.statements.push(Statement::Const { name: "N".to_owned(), value });
        builder.scope.constants.push(Expression::Constant(value.into(), "N".to_owned()));
    }
    let registers = builder.declare_registers(&clocks);
    if builder.rng.chance(80) {
        builder.add_term();
    }
    if features.has_storage && builder.rng.chance(if clocks.is_empty() { 110 } else { 40 }) {
        builder.add_latch("l", &clocks);
        if builder.rng.chance(50) {
            builder.add_latch("m", &clocks);
        }
    }
    for (target, edge) in registers {
        builder.add_register(target, edge);
    }
    builder.add_outputs();

    let Builder { rng, scope, mut behaviour, mut rules } = builder;
    if features.has_constraints {
        rules.extend((0..rng.pick(&[0, 0, 0, 1, 1, 2])).map(|_| scope.generate_rule(rng)));
        behaviour.statements.extend(rules.into_iter().map(Statement::Allow));
    }
    behaviour
}

impl Builder<'_> {
    fn add_input(&mut self, name: &str, width: u32, is_readable: bool) -> Variable {
        let input = self.scope.allocate(name, width, None);
        self.scope.variables.extend(is_readable.then(|| input.clone()));
        let index = self.rng.index(self.behaviour.inputs.len() + 1);
        self.behaviour.inputs.insert(index, input.clone());
        input
    }

    /// Returns the clocks.
    fn add_inputs(&mut self, clock_count: usize, features: Features) -> Vec<Variable> {
        let has_reset = features.has_constraints && clock_count > 0 && self.rng.chance(64);
        let widths: &[u32] = match clock_count + usize::from(has_reset) {
            0 | 1 if self.rng.chance(20) => &[BUS_WIDTH],
            0 => {
                self.rng.pick(&[&[1, 1][..], &[1, 1, 1], &[1, 1, 1], &[2, 1], &[2, 2], &[3, 2, 1]])
            }
            1 => self.rng.pick(&[&[1][..], &[1], &[1, 1], &[1, 1], &[2], &[2, 1]]),
            2 => self.rng.pick(&[&[1][..], &[1], &[1, 1]]),
            _ => &[1],
        };
        for (name, &width) in ["a", "in1", "c"].into_iter().zip(widths) {
            let input = self.add_input(name, width, true);
            if width == BUS_WIDTH {
                // Holding the middle lanes at 0 keeps the state space small.
                let constant_lanes = if clock_count > 0 { 0b0111_1100 } else { 0b0001_1000 };
                let masked = Expression::from_arithmetic(
                    MASK,
                    [Expression::Variable(input), Expression::from_number(constant_lanes)],
                );
                self.rules
                    .push(Expression::from_arithmetic(EQUAL, [masked, Expression::from_number(0)]));
            }
        }
        if has_reset {
            let is_active_low = self.rng.chance(100);
            let input = self.add_input(if is_active_low { "rst_n" } else { "rst" }, 1, false);
            self.behaviour.reset = Some(Reset { input, is_active_low });
        }
        let add_clock = |name: &&str| {
            let is_read_as_data = self.rng.chance(64);
            self.add_input(name, 1, is_read_as_data)
        };
        ["clk", "clk_b", "clk_c", "clk_d"][..clock_count].iter().map(add_clock).collect()
    }

    /// Declares at least one register on each of `clocks`, so that any formula can read them.
    fn declare_registers(&mut self, clocks: &[Variable]) -> Vec<(Variable, ClockEdge)> {
        let mut register_clocks = clocks.to_vec();
        if (1..=2).contains(&clocks.len()) && self.rng.chance(100) {
            register_clocks.push(choose(self.rng, clocks));
        }
        let shapes: &[(u32, Option<usize>)] = match register_clocks.len() {
            1 => &[(1, None), (1, None), (2, None), (2, None), (3, None), (1, Some(2))],
            2 => &[(1, None), (1, None), (1, None), (2, None)],
            _ => &[(1, None)],
        };
        let declare = |(index, clock)| {
            let (width, length) = self.rng.pick(shapes);
            let target = self.scope.allocate(&format!("r{index}"), width, length);
            self.scope.variables.push(target.clone());
            (target, ClockEdge { clock, is_rising: self.rng.chance(140) })
        };
        register_clocks.into_iter().enumerate().map(declare).collect()
    }

    fn add_term(&mut self) {
        let (width, length) = self.rng.pick(&[(1, None), (1, None), (2, None), (2, Some(2))]);
        let mut value = self.scope.generate_bits(self.rng, width, 1);
        if length.is_some() {
            value = Expression::from_arithmetic(ADD, [value, Expression::LoopIndex])
                .into_slice(0, width);
        }
        let target = self.scope.allocate("t", width, length);
        self.scope.variables.push(target.clone());
        self.behaviour.statements.push(Statement::Let { target, value });
    }

    fn add_latch(&mut self, name: &str, clocks: &[Variable]) {
        let (width, depth) = (self.rng.pick(&[1, 1, 1, 2]), self.rng.below(2));
        let value = self.scope.generate_bits(self.rng, width, depth);
        let gate = match self.rng.below(4) {
            0 if !clocks.is_empty() => Expression::Variable(choose(self.rng, clocks)),
            1 if !clocks.is_empty() => {
                negate_condition(Expression::Variable(choose(self.rng, clocks)))
            }
            choice => self.scope.generate_bits(self.rng, 1, choice % 2),
        };
        if self.rng.chance(128) {
            let hold_violation = [
                Expression::from_unary(UnaryOperator::Falls, "falls($1)", gate.clone()),
                Expression::from_unary(UnaryOperator::Changes, "changes($1)", value.clone()),
            ];
            self.rules.push(negate_condition(Expression::from_arithmetic(BOTH, hold_violation)));
        }
        let target = self.scope.allocate(name, width, None);
        self.scope.variables.push(target.clone());
        self.behaviour.statements.push(Statement::Latch { target, value, gate });
    }

    fn add_register(&mut self, target: Variable, edge: ClockEdge) {
        let mut next = self.scope.generate_bits(self.rng, target.width, 1);
        if target.length.is_some() {
            let is_first = Expression::from_arithmetic(
                EQUAL,
                [Expression::LoopIndex, Expression::from_number(0)],
            );
            let index = Expression::from_arithmetic(
                SUBTRACT,
                [Expression::LoopIndex, Expression::from_number(1)],
            );
            next = Expression::Choice(Box::new([
                is_first,
                next,
                Expression::Element(target.clone(), Box::new(index)),
            ]));
        } else if self.rng.chance(if target.width > 1 { 128 } else { 32 }) {
            let addends = [Expression::Variable(target.clone()), Expression::from_number(1)];
            next = Expression::from_arithmetic(ADD, addends).into_slice(0, target.width);
        }
        let mut enable = self.rng.chance(90).then(|| self.scope.generate_bits(self.rng, 1, 0));
        if let Some(reset) = self.behaviour.reset.as_ref().filter(|_| self.rng.chance(230)) {
            let level = Expression::Variable(reset.input.clone());
            let is_asserted = if reset.is_active_low { negate_condition(level) } else { level };
            enable = enable
                .map(|enable| Expression::from_arithmetic(EITHER, [is_asserted.clone(), enable]));
            next = Expression::Choice(Box::new([
                is_asserted,
                Expression::from_number(self.rng.below(2)),
                next,
            ]));
        }
        self.behaviour.statements.push(Statement::Register(Register {
            target,
            next,
            edge,
            enable,
        }));
    }

    fn add_outputs(&mut self) {
        let mut stored_variables = Vec::new();
        for statement in &self.behaviour.statements {
            if let Statement::Register(Register { target, .. }) | Statement::Latch { target, .. } =
                statement
            {
                stored_variables.push(target.clone());
            }
        }
        // A register or latch that is named after an output is that output.
        let is_output = |variable: &&Variable| variable.length.is_none() && self.rng.chance(130);
        self.behaviour.outputs.extend(stored_variables.iter().filter(is_output).cloned());
        // Listing them twice makes it likelier that the other outputs depend on them.
        self.scope.variables.extend(stored_variables);
        let statement_count =
            self.rng.pick(&[0, 1, 1, 2]).max(usize::from(self.behaviour.outputs.is_empty()));
        for names in &[["x", "x_low"], ["y", "y_low"]][..statement_count] {
            let widths = match self.rng.below(16) {
                0 => &[BUS_WIDTH][..],
                1 | 2 => &[2],
                3 => &[1, 1],
                4 => &[1, 2],
                _ => &[1],
            };
            let allocate = |(name, &width): (&&str, &u32)| self.scope.allocate(name, width, None);
            let targets = Vec::from_iter(names.iter().zip(widths).map(allocate));
            let width: u32 = widths.iter().sum();
            let depth = if width == 1 { 1 + self.rng.below(2) } else { 1 };
            let value = self.scope.generate_bits(self.rng, width, depth);
            let care_condition =
                self.rng.chance(50).then(|| self.scope.generate_bits(self.rng, 1, 1));
            self.behaviour.outputs.extend(targets.iter().cloned());
            self.behaviour.statements.push(Statement::Output { targets, value, care_condition });
        }
        self.rng.shuffle(&mut self.behaviour.outputs);
    }
}
