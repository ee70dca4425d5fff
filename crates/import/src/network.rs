//! Nets and what drives them, in any order, as BLIF and AIGER give them.

use std::collections::HashMap;

use relayc_diagnostic::words::{counted, quoted};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_logic::{Lit, Node, Variable};
use relayc_stage::schematic::Edge;

use crate::circuit::{Circuit, MAX_GATES, Output, Stored, check_pins, too_many_gates};
use crate::{inexpressible, unreadable};

/// An index into a network's nets.
pub(crate) type NetId = usize;

/// A net, or its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wire {
    pub net: NetId,
    pub is_inverted: bool,
}

impl From<NetId> for Wire {
    fn from(net: NetId) -> Self {
        Self { net, is_inverted: false }
    }
}

/// A function as a sum of products.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cover {
    pub inputs: Vec<NetId>,
    /// Each gives every input as 1, 0 or `None` for either.
    pub cubes: Vec<Vec<Option<bool>>>,
    /// Whether the cubes are where the function is 0.
    pub is_inverted: bool,
}

/// When a stored bit takes its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Control {
    /// As a wire rises.
    Edge(Wire),
    /// On each beat of a clock that the file does not name.
    Implicit,
    /// While a wire is 1.
    Level(Wire),
}

/// A flip-flop or a latch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub data: Wire,
    pub control: Control,
    /// What it starts at, if the file says.
    pub initial: Option<bool>,
    /// A wire that holds it at its initial value whatever the clock does.
    pub reset: Option<Wire>,
}

/// What gives a net its value.
#[derive(Clone, Debug)]
pub(crate) enum Driver {
    Input,
    Cover(Cover),
    Memory(Memory),
}

struct Net {
    name: String,
    driver: Option<Driver>,
    /// Where it is driven, or else first used.
    span: Option<Span>,
}

/// A circuit whose nets may be undriven, or in loops.
#[derive(Default)]
pub(crate) struct Network {
    nets: Vec<Net>,
    inputs: Vec<NetId>,
    /// Each output's name and value, and any net that is 1 where it may be anything.
    pub outputs: Vec<(String, Wire, Option<NetId>)>,
}

impl Network {
    /// Adds a net that nothing drives yet.
    pub(crate) fn add_net(&mut self, name: &str, span: Option<Span>) -> Result<NetId, Diagnostic> {
        self.nets.push(Net { name: name.to_owned(), driver: None, span });
        if self.nets.len() > 2 * MAX_GATES {
            Err(too_many_gates(span))
        } else {
            Ok(self.nets.len() - 1)
        }
    }

    pub(crate) fn name(&self, net: NetId) -> &str {
        &self.nets[net].name
    }

    pub(crate) fn rename(&mut self, net: NetId, name: &str) {
        name.clone_into(&mut self.nets[net].name);
    }

    pub(crate) fn is_driven(&self, net: NetId) -> bool {
        self.nets[net].driver.is_some()
    }

    /// Gives a net its driver, of which it may have one.
    pub(crate) fn drive(
        &mut self,
        id: NetId,
        driver: Driver,
        span: Option<Span>,
    ) -> Result<(), Diagnostic> {
        self.inputs.extend(matches!(driver, Driver::Input).then_some(id));
        let net = &mut self.nets[id];
        if net.driver.replace(driver).is_some() {
            return Err(unreadable(format!("{} is driven twice", described(&net.name)), span));
        }
        net.span = span;
        Ok(())
    }

    /// Makes the gates that the outputs depend on.
    pub(crate) fn into_circuit(self) -> Result<Circuit, Diagnostic> {
        check_pins([self.inputs.len(), self.outputs.len()], None)?;
        let mut builder = Builder {
            network: &self,
            circuit: Circuit::default(),
            values: vec![None; self.nets.len()],
            is_open: vec![false; self.nets.len()],
            pending: Vec::new(),
            resets: HashMap::new(),
            implicit: Vec::new(),
        };
        for &net in &self.inputs {
            builder.values[net] = Some(builder.circuit.add_input(self.nets[net].name.clone()));
        }
        for (name, wire, dont_care) in &self.outputs {
            let value = builder.wire(*wire)?;
            let matters = !dont_care.map_or(Ok(Lit::ZERO), |net| builder.wire(net.into()))?;
            builder.circuit.outputs.push(Output { name: name.clone(), value, matters });
        }
        builder.finish()
    }
}

/// A net's name for a message.
fn described(name: &str) -> String {
    if name.is_empty() { "a net".to_owned() } else { quoted(name) }
}

/// A circuit that is being made from a network.
struct Builder<'a> {
    network: &'a Network,
    circuit: Circuit,
    /// The gate of each net that has been reached.
    values: Vec<Option<Lit>>,
    /// Whether each net is on the path of the search.
    is_open: Vec<bool>,
    /// The memories that have been read, each with its net and its stored bit.
    pending: Vec<(Memory, NetId, (usize, Lit))>,
    /// For each clock and asynchronous reset, the two stored bits that [`Self::is_loaded`] compares.
    resets: HashMap<(Control, Wire), [(usize, Lit); 2]>,
    /// The stored bits whose clock the file does not name.
    implicit: Vec<usize>,
}

impl Builder<'_> {
    /// Makes the gates of a wire, depth first. It keeps a stack of its own, since chains can be long.
    fn wire(&mut self, wire: Wire) -> Result<Lit, Diagnostic> {
        let mut stack = vec![wire.net];
        while let Some(&id) = stack.last() {
            let Net { name, driver, span } = &self.network.nets[id];
            self.values[id] = match driver {
                _ if self.values[id].is_some() => self.values[id],
                None | Some(Driver::Input) => {
                    return Err(unreadable(format!("nothing drives {}", described(name)), *span));
                }
                Some(Driver::Memory(memory)) => Some(self.read_memory(*memory, id)),
                Some(Driver::Cover(cover)) if self.is_open[id] => Some(self.sum(cover)),
                Some(Driver::Cover(cover)) => {
                    self.is_open[id] = true;
                    let unknown = cover.inputs.iter().filter(|&&it| self.values[it].is_none());
                    if unknown.clone().any(|&it| self.is_open[it]) {
                        let message =
                            format!("{} is in a loop with no register or latch", described(name));
                        return Err(inexpressible(message, *span));
                    }
                    stack.extend(unknown.rev());
                    continue;
                }
            };
            self.circuit.check_size(*span)?;
            stack.pop();
        }
        Ok(self.values[wire.net].expect("the search has reached it").inverted_if(wire.is_inverted))
    }

    /// Makes a cover, once its inputs are made.
    fn sum(&mut self, cover: &Cover) -> Lit {
        let inputs = Vec::from_iter(cover.inputs.iter().filter_map(|&net| self.values[net]));
        let sum = cover.cubes.iter().fold(Lit::ZERO, |sum, cube| {
            let product = self.circuit.product(&inputs, cube);
            self.circuit.or(sum, product)
        });
        sum.inverted_if(cover.is_inverted)
    }

    /// The value of a memory. A stage's bits start at 0, so one that starts at 1 is stored inverted.
    fn read_memory(&mut self, memory: Memory, net: NetId) -> Lit {
        let stored = self.circuit.add_stored(self.network.nets[net].name.clone());
        self.pending.push((memory, net, stored));
        let is_loaded =
            memory.reset.map_or(Lit::ONE, |reset| self.is_loaded(memory.control, reset));
        self.circuit.graph.and(stored.1, is_loaded).inverted_if(memory.initial == Some(true))
    }

    /// The bit that is 1 if a clock has come since an asynchronous reset. The clock makes a register
    /// differ from a latch, and the reset makes the latch follow the register.
    fn is_loaded(&mut self, control: Control, reset: Wire) -> Lit {
        let pair = || ["clocked", "cleared"].map(|name| self.circuit.add_stored(name.to_owned()));
        let [clocked, cleared] = *self.resets.entry((control, reset)).or_insert_with(pair);
        self.circuit.graph.xor(clocked.1, cleared.1)
    }

    /// Connects each memory that is read, which may read more.
    fn finish(mut self) -> Result<Circuit, Diagnostic> {
        let mut unset = 0;
        while let Some((memory, net, (index, own))) = self.pending.pop() {
            unset += usize::from(memory.initial.is_none());
            let value = self.wire(memory.data)?.inverted_if(memory.initial == Some(true));
            let (clock, (condition, value)) = match memory.control {
                Control::Level(gate) => (None, (self.wire(gate)?, value)),
                Control::Edge(clock) => {
                    (Some(self.clock(clock, net)?), self.with_enable(own, value))
                }
                Control::Implicit => {
                    self.implicit.push(index);
                    (None, self.with_enable(own, value))
                }
            };
            self.connect(index, clock, condition, value);
            if let Some(reset) = memory.reset {
                let (is_reset, [clocked, cleared]) =
                    (self.wire(reset)?, self.resets[&(memory.control, reset)]);
                self.connect(clocked.0, clock, !is_reset, !cleared.1);
                self.connect(cleared.0, None, is_reset, clocked.1);
            }
        }
        self.clock_the_rest();
        if unset > 0 {
            let note = format!(
                "The file does not say how {} start, so they start at 0.",
                counted(unset, "stored bit")
            );
            self.circuit.notes.push(if unset == 1 {
                note.replace("start, so they start", "starts, so it starts")
            } else {
                note
            });
        }
        if !self.resets.is_empty() {
            self.circuit.notes.push(
                "A register with an asynchronous reset starts as if it had been reset.".to_owned(),
            );
        }
        Ok(self.circuit)
    }

    fn connect(&mut self, index: usize, clock: Option<(usize, Edge)>, condition: Lit, value: Lit) {
        let stored = &mut self.circuit.storage[index];
        *stored = Stored { name: std::mem::take(&mut stored.name), clock, condition, value };
    }

    /// Splits a register's next value into an enable and what is loaded, where it may keep its own.
    fn with_enable(&self, own: Lit, next: Lit) -> (Lit, Lit) {
        let Node::Select([by, then, otherwise]) = self.circuit.graph.node(next) else {
            return (Lit::ONE, next);
        };
        match [then, otherwise].map(|it| it.inverted_if(next.is_inverted())) {
            [value, kept] if kept == own => (by, value),
            [kept, value] if kept == own => (!by, value),
            _ => (Lit::ONE, next),
        }
    }

    /// The input and the edge that a wire's rise comes to. `register` is the net that it clocks.
    fn clock(&mut self, wire: Wire, register: NetId) -> Result<(usize, Edge), Diagnostic> {
        let lit = self.wire(wire)?;
        if let Node::Variable(Variable::Input(input)) = self.circuit.graph.node(lit) {
            return Ok((
                input as usize,
                if lit.is_inverted() { Edge::Falling } else { Edge::Rising },
            ));
        }
        let (Net { name, span, .. }, clock) =
            (&self.network.nets[register], &self.network.nets[wire.net].name);
        let message = format!(
            "{} is clocked by {}, which is not an input",
            described(name),
            described(clock)
        );
        Err(inexpressible(message, *span)
            .help("clock every register from an input, and use an enable to skip beats"))
    }

    /// Gives a clock to the registers for which the file names none: an input of that name, or a new one.
    fn clock_the_rest(&mut self) {
        if self.implicit.is_empty() {
            return;
        }
        let is_clock =
            |name: &String| ["clk", "clock"].iter().any(|it| it.eq_ignore_ascii_case(name));
        let Circuit { graph, inputs, outputs, storage, .. } = &self.circuit;
        let roots = outputs
            .iter()
            .map(|it| it.value)
            .chain(storage.iter().flat_map(|it| [it.condition, it.value]));
        let read = Vec::from_iter(relayc_logic::Cone::new(graph, roots).variables());
        let idle = (0..inputs.len())
            .find(|&it| is_clock(&inputs[it]) && !read.contains(&Variable::Input(it as u32)));
        let clock = idle.unwrap_or_else(|| {
            self.circuit.add_input("clk".to_owned());
            self.circuit.inputs.len() - 1
        });
        let input = if idle.is_some() {
            quoted(&self.circuit.inputs[clock])
        } else {
            "a new input, `clk`,".to_owned()
        };
        self.circuit
            .notes
            .push(format!("The file names no clock, so registers load as {input} rises."));
        self.implicit
            .iter()
            .for_each(|&index| self.circuit.storage[index].clock = Some((clock, Edge::Rising)));
    }
}
