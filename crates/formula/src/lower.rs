//! Lowers parsed statements to a [`GateDesign`]: gates, storage, outputs and rules.

use std::collections::HashMap;

use relayc_board::Direction;
use relayc_diagnostic::words::{counted, grouped, quoted};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_logic::{Field, Lit, Variable};

use crate::ast::{Definition, Expr, Name, Role, Statement};
use crate::codes;
use crate::design::{GateDesign, Output, Rule};
use crate::evaluate::{Evaluator, MAX_LENGTH, PastAccess, Value};
use crate::number::Number;
use crate::pins::{Pin, Pins};
use crate::report::{ErrorReport, OrReported, all};
use crate::resolve::resolve;
use crate::schematic::{Edge, PartPorts, Storage, Wiring};
use crate::wiring;

/// The most bits that a definition may declare.
const MAX_WIDTH: usize = 32;
/// The most bits in all the registers and latches of one text.
const MAX_STORED_BITS: usize = 4096;

/// Checks the names in some statements, and builds their gates in order of dependency.
pub(crate) fn lower(
    statements: &[Statement],
    pins: &Pins,
    parts: &[PartPorts],
    report: &mut ErrorReport,
) -> OrReported<GateDesign> {
    wiring::check_nesting(statements, report)?;
    let resolved = resolve(statements, pins, report);
    let mut evaluator = Evaluator::new(report);
    evaluator.scope.extend(resolved.poisoned.iter().map(|(&name, &why)| (name, Err(why))));
    for pin in pins.of(Direction::Input) {
        let bits = pins.bits(pin, &mut evaluator.graph);
        evaluator.scope.insert(&pin.signal.name, Ok(Value::Number(Number::from_bits(&bits))));
    }

    let mut lowering = Lowering {
        evaluator,
        pins,
        storage: Vec::new(),
        registers: Vec::new(),
        matters: HashMap::new(),
        joint: HashMap::new(),
        nets: 0,
        wiring: Wiring::default(),
    };
    let mut defined = Ok(());
    for &definition in &resolved.definitions {
        let first_gate = lowering.evaluator.graph.node_count();
        lowering.wiring.origins.push((first_gate, definition.name.span));
        let value = lowering.define(definition);
        value.iter().for_each(|value| lowering.name(definition.name.text, value));
        defined = defined.and(value.as_ref().map(drop).map_err(|&why| why));
        lowering.evaluator.scope.insert(definition.name.text, value);
    }
    let registers = std::mem::take(&mut lowering.registers);
    let connected = all(registers.into_iter().map(|register| lowering.connect(register)));
    let outputs = lowering.outputs(&resolved.definitions);
    let wired = wiring::lower(statements, parts, &mut lowering.evaluator, &mut lowering.wiring);
    let rules = lowering.rules(statements);
    defined.and(connected).and(wired)?;
    resolved.poisoned.into_values().try_for_each(Err)?;

    Ok(GateDesign {
        inputs: pins.fields().to_vec(),
        outputs: outputs?,
        rules: rules?,
        storage: lowering.storage.into_iter().flatten().collect(),
        graph: lowering.evaluator.graph,
        listed: None,
        wiring: Wiring { adders: lowering.evaluator.adders, ..lowering.wiring },
    })
}

/// A design that is being built.
struct Lowering<'s, 'a, 'r> {
    /// The gates, and the values of the names so far.
    evaluator: Evaluator<'s, 'r>,
    /// The inputs and outputs.
    pins: &'s Pins,
    /// Every stored bit. A register's bits are `None` until it is connected.
    storage: Vec<Option<Storage>>,
    /// The registers that wait to be connected.
    registers: Vec<PendingRegister<'s, 'a>>,
    /// The `when` condition of each output that has one.
    matters: HashMap<&'s str, Lit>,
    /// The value and the condition of each `{…} = …`, by the place of its value.
    joint: HashMap<Span, OrReported<(Number, Lit)>>,
    /// The number of net variables so far.
    nets: u32,
    /// The relays and parts, and the names and places of the bits.
    wiring: Wiring,
}

/// The dimensions of a defined name.
#[derive(Clone, Copy)]
struct Shape {
    /// The number of elements, if it is an array.
    length: Option<usize>,
    /// The bits in each element, or `None` to leave that to its value.
    width: Option<usize>,
}

/// A register that can be read, but whose own formulas wait until every name has a value.
struct PendingRegister<'s, 'a> {
    /// Its statement.
    definition: &'s Definition<'a>,
    /// The input that clocks it.
    clock: Name<'a>,
    /// The edge on which it loads.
    edge: Edge,
    /// Its `when` condition.
    enable: Option<&'s Expr<'a>>,
    /// Its dimensions.
    shape: Shape,
    /// The index of its first stored bit.
    first_bit: usize,
}

impl<'s, 'a> Lowering<'s, 'a, '_> {
    /// Works out the value of a defined name.
    fn define(&mut self, definition: &'s Definition<'a>) -> OrReported<Value> {
        let shape = self.shape(definition)?;
        match &definition.role {
            Role::Term => self.term(definition, shape),
            Role::Net => self.net(definition, shape),
            Role::Constant => self.constant(definition, shape),
            Role::Output { matters, among } if !among.is_empty() => {
                self.joint_output(definition, matters.as_ref(), among)
            }
            Role::Output { matters, .. } => {
                let matters = self.evaluator.optional_condition(matters.as_ref());
                let value = self.term(definition, shape);
                self.matters.insert(definition.name.text, matters?);
                value
            }
            Role::Register { edge, clock, enable } => {
                let (first_bit, value) = self.allocate(definition, shape)?;
                let (clock, enable) = (*clock, enable.as_ref());
                self.registers.push(PendingRegister {
                    definition,
                    clock,
                    edge: *edge,
                    enable,
                    shape,
                    first_bit,
                });
                Ok(value)
            }
            Role::Latch { gate } => {
                let (first_bit, value) = self.allocate(definition, shape)?;
                let bits = self.stored_bits(definition, shape, Some(gate))?;
                self.store(first_bit, bits, |gate, value| Storage::Latch { gate, value });
                Ok(value)
            }
        }
    }

    /// Works out one output of a `{…} = …`. The first to be asked for evaluates the statement.
    fn joint_output(
        &mut self,
        definition: &'s Definition<'a>,
        matters: Option<&Expr>,
        among: &[Name],
    ) -> OrReported<Value> {
        let own = definition.name.text;
        if let Some(&Err(why)) = self.evaluator.scope.get(own) {
            return Err(why);
        }
        let bits =
            |name: &Name| self.pins.find(Direction::Output, name.text).map(|it| it.signal.bits);
        let total = among.iter().filter_map(bits).sum();
        let below: usize =
            among.iter().rev().take_while(|it| it.text != own).filter_map(bits).sum();
        let width = bits(&definition.name).unwrap_or(0);
        let whole = self.joint.entry(definition.value.span).or_insert_with(|| {
            let names = Vec::from_iter(among.iter().map(|name| name.text)).join(", ");
            let matters = self.evaluator.optional_condition(matters);
            Ok((
                self.evaluator.fitted(&definition.value, total, &format!("{{{names}}}"))?,
                matters?,
            ))
        });
        let (number, matters) = whole.clone()?;
        self.matters.insert(own, matters);
        Ok(Value::Number(Number::from_bits(&number.low_bits(below + width)[below..])))
    }

    /// Works out a definition's dimensions. An output takes its pin's width. Other storage, or a
    /// net, is one bit wide unless it says otherwise.
    fn shape(&mut self, definition: &Definition) -> OrReported<Shape> {
        let length = definition.array.as_ref().map(|(_, length)| length);
        let length = length
            .map(|it| self.evaluator.bounded_constant(it, "an array's length", 1..=MAX_LENGTH));
        let width = definition.width.as_ref();
        let width = width.map(|it| self.evaluator.bounded_constant(it, "a width", 1..=MAX_WIDTH));
        let (length, width) = (length.transpose()?, width.transpose()?);

        let has_bits =
            matches!(definition.role, Role::Register { .. } | Role::Latch { .. } | Role::Net);
        let Some(pin) = self.pins.find(Direction::Output, definition.name.text) else {
            return Ok(Shape { length, width: width.or(has_bits.then_some(1)) });
        };
        let lanes = pin.signal.bits;
        if length.is_some() || width.is_some_and(|width| width != lanes) {
            let message = format!("`{}` has a different shape from its pin", pin.signal.name);
            let error = Diagnostic::new(codes::WIDTHS_DISAGREE, message)
                .label(definition.name.span, "defined here")
                .label(pin.span, format!("the pin is {}", counted(lanes, "bit")))
                .help("store it under another name, and give the output a formula");
            return self.evaluator.report.fail(error);
        }
        Ok(Shape { length, width: Some(lanes) })
    }

    /// Evaluates the expression of a `let`, a `const` or an output, in its shape.
    fn term(&mut self, definition: &'s Definition<'a>, shape: Shape) -> OrReported<Value> {
        if let Shape { length: None, width: None } = shape {
            return self.evaluator.value(&definition.value);
        }
        let elements = self.each_element(definition, shape, |evaluator| match shape.width {
            Some(width) => evaluator.fitted(&definition.value, width, definition.name.text),
            None => evaluator.number(&definition.value),
        })?;
        Ok(shape.assemble(elements))
    }

    /// Evaluates a `const`, and fails if its value can change.
    fn constant(&mut self, definition: &'s Definition<'a>, shape: Shape) -> OrReported<Value> {
        let value = self.term(definition, shape)?;
        if value.numbers().iter().all(|number| number.as_constant().is_some()) {
            return Ok(value);
        }
        let message = format!("{} is not a constant", quoted(definition.name.text));
        let error = Diagnostic::new(codes::MISPLACED, message)
            .label(definition.value.span, "this can change from step to step")
            .help("write `let` instead of `const`");
        self.evaluator.report.fail(error)
    }

    /// Makes a variable for each bit of a net.
    fn net(&mut self, definition: &Definition, shape: Shape) -> OrReported<Value> {
        let (first, width) = (self.nets, shape.width.unwrap_or(1));
        self.evaluator.check_limits(0, definition.name.span)?;
        self.nets += (width * shape.length.unwrap_or(1)) as u32;
        let variable = |index| self.evaluator.graph.variable(Variable::Net(index));
        let bits: Vec<Lit> = (first..self.nets).map(variable).collect();
        Ok(shape.assemble(bits.chunks(width).map(Number::from_bits).collect()))
    }

    /// Names each bit that has no name yet, for messages about its net.
    fn name(&mut self, name: &str, value: &Value) {
        for (element, number) in value.numbers().iter().enumerate() {
            let element = matches!(value, Value::Array(_)).then_some(element);
            self.wiring.name(name, element, &number.low_bits(number.width.unwrap_or(0)));
        }
    }

    /// Makes the variables for a register or latch. Returns the first one's index, and its value.
    fn allocate(&mut self, definition: &Definition, shape: Shape) -> OrReported<(usize, Value)> {
        let (first, width) = (self.storage.len(), shape.width.unwrap_or(1));
        let end = first + width * shape.length.unwrap_or(1);
        if end > MAX_STORED_BITS {
            let message = format!("the stage stores more than {} bits", grouped(MAX_STORED_BITS));
            let error = Diagnostic::new(codes::TOO_LARGE, message);
            return self.evaluator.report.fail(error.label(definition.name.span, "counting this"));
        }
        self.storage.resize(end, None);
        let variable = |index| self.evaluator.graph.variable(Variable::Stored(index as u32));
        let bits: Vec<Lit> = (first..end).map(variable).collect();
        Ok((first, shape.assemble(bits.chunks(width).map(Number::from_bits).collect())))
    }

    /// Evaluates a register's clock, enable and next value, and fills in its stored bits.
    fn connect(&mut self, register: PendingRegister<'s, 'a>) -> OrReported<()> {
        let first_gate = self.evaluator.graph.node_count();
        self.wiring.origins.push((first_gate, register.definition.name.span));
        let clock = self.clock(register.clock);
        let bits = self.stored_bits(register.definition, register.shape, register.enable)?;
        let clock = clock?;
        if register.edge == Edge::Falling {
            self.wiring.falling.extend(register.first_bit..register.first_bit + bits.len());
        }
        self.store(register.first_bit, bits, |enable, next| Storage::Register {
            clock,
            enable,
            next,
        });
        Ok(())
    }

    /// Looks up a clock, which must be an input of one bit.
    fn clock(&mut self, name: Name) -> OrReported<Field> {
        let code = match self.pins.find(Direction::Input, name.text) {
            Some(pin) if pin.signal.bits == 1 => return Ok(self.pins.fields_of(pin)[0]),
            None if !self.evaluator.scope.contains_key(name.text) => codes::UNKNOWN_NAME,
            _ => codes::MISPLACED,
        };
        let message =
            format!("{} is not an input of one bit, so it cannot be a clock", quoted(name.text));
        let error = Diagnostic::new(code, message).label(name.span, "used as a clock");
        let others = self.pins.names(Direction::Input).filter(|&input| input != name.text);
        self.evaluator.report.fail(error.suggest(name.text, others))
    }

    /// Evaluates, for each bit of a register or latch, when it takes a value and which.
    fn stored_bits(
        &mut self,
        definition: &'s Definition<'a>,
        shape: Shape,
        condition: Option<&Expr>,
    ) -> OrReported<Vec<(Lit, Lit)>> {
        let width = shape.width.unwrap_or(1);
        let elements = self.each_element(definition, shape, |evaluator| {
            let value = evaluator.fitted(&definition.value, width, definition.name.text);
            let condition = evaluator.optional_condition(condition)?;
            Ok(value?.low_bits(width).into_iter().map(move |bit| (condition, bit)))
        })?;
        Ok(elements.into_iter().flatten().collect())
    }

    /// Fills in the stored bits from `first` on. `kind` makes each from its condition and value.
    fn store(&mut self, first: usize, bits: Vec<(Lit, Lit)>, kind: impl Fn(Lit, Lit) -> Storage) {
        for (slot, (condition, value)) in self.storage[first..].iter_mut().zip(bits) {
            *slot = Some(kind(condition, value));
        }
    }

    /// Lowers a body once, or for an array once with each value of its index. It stops at the
    /// first mistake, which every other element would only repeat.
    fn each_element<T>(
        &mut self,
        definition: &'s Definition<'a>,
        shape: Shape,
        mut body: impl FnMut(&mut Evaluator<'s, '_>) -> OrReported<T>,
    ) -> OrReported<Vec<T>> {
        let index_name = definition.array.as_ref().map(|(index, _)| index.text);
        let elements = (0..shape.length.unwrap_or(1)).map(|index| {
            self.evaluator.index = index_name.map(|name| (name, index));
            body(&mut self.evaluator)
        });
        let elements = elements.collect();
        self.evaluator.index = None;
        elements
    }

    /// Collects the value of each output pin.
    fn outputs(&self, definitions: &[&Definition]) -> OrReported<Vec<Output>> {
        let spans: HashMap<&str, Span> =
            definitions.iter().map(|it| (it.name.text, it.name.span)).collect();
        let outputs = all(self.pins.of(Direction::Output).map(|Pin { signal, .. }| {
            let name = signal.name.as_str();
            let bits = self.evaluator.scope[name].clone()?.numbers()[0].low_bits(signal.bits);
            let (matters, span) =
                (self.matters.get(name).copied().unwrap_or(Lit::ONE), spans[name]);
            let ports =
                signal.ports().into_iter().zip(bits.rchunks(signal.bits / signal.port_count()));
            Ok(Vec::from_iter(ports.map(|(port, lanes)| Output {
                port,
                lanes: lanes.to_vec(),
                matters,
                span,
            })))
        }));
        Ok(outputs?.into_iter().flatten().collect())
    }

    /// Evaluates the `allow` rules. Fails if any statement did not parse.
    fn rules(&mut self, statements: &[Statement]) -> OrReported<Vec<Rule>> {
        self.evaluator.past_access = PastAccess::Allowed;
        all(statements.iter().filter_map(|statement| match statement {
            Statement::Allow(rule) => {
                Some(self.evaluator.condition(rule).map(|holds| Rule { holds, span: rule.span }))
            }
            Statement::Broken(_, why) => Some(Err(*why)),
            Statement::Define(_) | Statement::Structural(..) => None,
        }))
    }
}

impl Shape {
    /// Makes a value of this shape from its elements.
    fn assemble(self, mut elements: Vec<Number>) -> Value {
        match self.length {
            Some(_) => Value::Array(elements.into()),
            None => Value::Number(elements.swap_remove(0)),
        }
    }
}
