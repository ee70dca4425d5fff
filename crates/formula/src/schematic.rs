//! What is to be built: gates around registers and latches, and any relays and parts that a
//! netlist asks for by name.
//!
//! Gates read only [`Variable::Input`], [`Variable::Stored`] and [`Variable::Net`]. No latch
//! reads itself, unless through a net.
//!
//! [`Variable::Input`]: relayc_logic::Variable::Input
//! [`Variable::Stored`]: relayc_logic::Variable::Stored
//! [`Variable::Net`]: relayc_logic::Variable::Net

use std::collections::{HashMap, HashSet};

use relayc_board::{Port, RelayKind};
use relayc_diagnostic::Span;
use relayc_logic::{Aig, Field, Lit};

use crate::number::full_add;

/// A circuit to build, before any of it is laid out.
#[derive(Clone, Debug)]
pub struct Schematic {
    /// The gates, into which every [`Lit`] here points.
    pub graph: Aig,
    /// The inputs and then the outputs, each with its lanes.
    pub ports: Vec<(Port, Vec<Lit>)>,
    /// The register or latch behind each [stored bit](relayc_logic::Variable::Stored), by its index.
    pub storage: Vec<Storage>,
    /// The relays and parts that are asked for, and the names of the bits.
    pub wiring: Wiring,
}

/// One bit of memory.
#[derive(Clone, Copy, Debug)]
pub enum Storage {
    /// An edge-triggered flip-flop. On its [edge](Wiring::edge) of `clock`, it takes what `next`
    /// was just before, if `enable` was 1.
    Register {
        /// The input that clocks it.
        clock: Field,
        /// Whether an edge has any effect.
        enable: Lit,
        /// The value that it takes.
        next: Lit,
    },
    /// A transparent latch, which follows `value` while `gate` is 1.
    Latch {
        /// Whether it is open.
        gate: Lit,
        /// The value that it follows.
        value: Lit,
    },
}

/// The change of a clock on which a register loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// From 0 to 1.
    Rising,
    /// From 1 to 0.
    Falling,
}

/// The relays, parts and splits that a netlist asks for, and the names and source locations of
/// bits.
#[derive(Clone, Debug, Default)]
pub struct Wiring {
    /// The relays, with loops and buses unrolled.
    pub relays: Vec<Relay>,
    /// The instances of parts.
    pub parts: Vec<Instance>,
    /// The lanes of each split that was asked for.
    pub splits: Vec<Vec<Lit>>,
    /// The pairs of nets that plain wire joins.
    pub joins: Vec<[Lit; 2]>,
    /// The place and title of each `section` line. A section runs to the next.
    pub sections: Vec<(Span, String)>,
    /// The name of each bit that has one, such as `sum[3]`.
    pub names: HashMap<Lit, String>,
    /// The place of each statement, after the first node that it added to the graph.
    pub(crate) origins: Vec<(usize, Span)>,
    /// The stored bits that load on a falling edge. [`Storage`] is released, and so cannot say it.
    pub(crate) falling: HashSet<usize>,
    /// Each addition and subtraction, so that synthesis can make one adder do for several.
    #[doc(hidden)]
    pub adders: Vec<Adder>,
}

/// A ripple-carry adder among the gates. Its operands and its sum are equally long.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Adder {
    /// The bits of each operand, the lowest first.
    pub operands: [Vec<Lit>; 2],
    /// The carry into the lowest bit.
    pub carry: Lit,
    /// The bits of the result.
    pub sum: Vec<Lit>,
}

impl Adder {
    /// Makes the gates of an adder.
    pub fn new(graph: &mut Aig, operands: [Vec<Lit>; 2], carry: Lit) -> Self {
        let mut onward = carry;
        let pairs = operands[0].iter().zip(&operands[1]);
        let sum = pairs.map(|(&a, &b)| full_add(graph, a, b, &mut onward)).collect();
        Self { operands, carry, sum }
    }
}

/// A relay that a netlist asks for.
#[derive(Clone, Copy, Debug)]
pub struct Relay {
    /// Whether it conducts when its coil is 1, or unless it is.
    pub kind: RelayKind,
    /// What its coil is joined to. For a diode, that is [`Lit::ZERO`].
    pub coil: Lit,
    /// What its `in` is joined to.
    pub input: Lit,
    /// What its `out` drives, which is a net or an input.
    pub output: Lit,
    /// The statement that asks for it.
    pub origin: StatementSite,
}

/// One use of a part, with its pins connected.
#[derive(Clone, Debug)]
pub struct Instance {
    /// The part, as an index into those that the netlist was given.
    pub part: usize,
    /// What each lane of each pin is joined to. An output that is left out has `None`.
    pub pins: Vec<Option<Vec<Lit>>>,
    /// The statement that asks for it.
    pub origin: StatementSite,
}

/// The statement of a netlist that a piece comes from, in one round of its loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatementSite {
    /// Where the statement is.
    pub span: Span,
    /// How many of [`Wiring::splits`] come before it. Its relays meet a bus at the last of those
    /// that is of that bus.
    pub splits_before: usize,
}

/// The interface of a part that a netlist may use.
#[derive(Clone, Debug)]
pub struct PartPorts {
    /// The label that its `part` line gives it.
    pub label: String,
    /// Its pins, in its own order.
    pub ports: Vec<Port>,
}

impl Wiring {
    /// The edge on which the register behind a stored bit loads.
    pub fn edge(&self, stored: usize) -> Edge {
        if self.falling.contains(&stored) { Edge::Falling } else { Edge::Rising }
    }

    /// The statement that first asked for a gate, a register or a latch.
    pub fn origin(&self, bit: Lit) -> Option<Span> {
        let later = self.origins.partition_point(|&(first, _)| first <= bit.node());
        Some(self.origins[later.checked_sub(1)?].1)
    }

    /// Names the bits of a value, or of one element of an array. A bit keeps the first name that it
    /// is given.
    pub(crate) fn name(&mut self, name: &str, element: Option<usize>, bits: &[Lit]) {
        for (lane, &bit) in bits.iter().enumerate() {
            self.names.entry(bit).or_insert_with(|| {
                let indexes = element.into_iter().chain((bits.len() > 1).then_some(lane));
                indexes.fold(name.to_owned(), |name, index| format!("{name}[{index}]"))
            });
        }
    }
}
