//! A compiled behaviour: gates around registers and latches, before they are turned into one step
//! function.
//!
//! Outputs and storage read only [`Variable::Input`] and [`Variable::Stored`]. A latch reads no
//! latch that comes after it, nor itself.

use relayc_board::Port;
use relayc_diagnostic::Span;
use relayc_logic::{Aig, Field, Lit, Substitution, Variable, Vector};

use crate::pins::Pins;
use crate::schematic::{Edge, Schematic, Storage, Wiring};

/// A behaviour as gates around storage, with the rules for which steps are allowed.
#[derive(Debug)]
pub struct GateDesign {
    /// The gates, into which every [`Lit`] here points.
    pub graph: Aig,
    /// Where each input sits in a [`Vector`].
    pub inputs: Vec<Field>,
    /// The outputs, in the order of their pins.
    pub outputs: Vec<Output>,
    /// The register or latch behind each [`Variable::Stored`], by its index.
    pub storage: Vec<Storage>,
    /// The `allow` rules. A step is allowed when all of them hold, every clock is 0 in the first
    /// step, and no register loads together with another change.
    pub rules: Vec<Rule>,
    /// The only vectors that the rules allow, where the stage lists them.
    pub listed: Option<Vec<Vector>>,
    /// A netlist's relays and parts, and the names and places of the bits.
    pub wiring: Wiring,
}

/// An output pin, and the gates that give its value.
#[derive(Debug)]
pub struct Output {
    /// The pin.
    pub port: Port,
    /// The value of each lane, low bit first.
    pub lanes: Vec<Lit>,
    /// Whether the output is checked. Where this is 0, it may be anything.
    pub matters: Lit,
    /// Where the output is defined.
    pub span: Span,
}

/// A condition that every step must meet.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// Whether the step meets it.
    pub holds: Lit,
    /// Where it is written.
    pub span: Span,
}

/// Rewrites gates to read the previous step's variables, and caches the copies.
#[derive(Debug, Default)]
pub struct PreviousStep(Substitution);

impl PreviousStep {
    /// Returns the value that `bit` had in the previous step.
    ///
    /// # Panics
    /// If `bit` reads anything but the present inputs and stored bits.
    pub fn of(&mut self, graph: &mut Aig, bit: Lit) -> Lit {
        self.0.substitute(graph, bit, |graph, variable| match variable {
            Variable::Input(lane) => graph.variable(Variable::InputBefore(lane)),
            Variable::Stored(index) => graph.variable(Variable::StoredBefore(index)),
            _ => unreachable!("a formula looks back one step at most"),
        })
    }
}

impl GateDesign {
    /// Each input that clocks a register, with each edge on which one loads.
    pub fn edges(&self) -> Vec<(Field, Edge)> {
        let is_used = |&(input, edge): &(Field, Edge)| {
            self.storage.iter().enumerate().any(|(index, bit)| {
                matches!(*bit, Storage::Register { clock, .. } if clock == input)
                    && self.wiring.edge(index) == edge
            })
        };
        let all = self.inputs.iter().flat_map(|&it| [(it, Edge::Rising), (it, Edge::Falling)]);
        all.filter(is_used).collect()
    }

    /// Copies out the part that can be built, which is everything but the rules.
    pub fn schematic(&self, pins: &Pins) -> Schematic {
        let (mut graph, mut wiring) = (self.graph.clone(), self.wiring.clone());
        let inputs = pins.ports().into_iter().zip(pins.fields());
        let inputs = inputs.map(|(port, &field)| (port, graph.input(field)));
        let outputs = self.outputs.iter().map(|it| (it.port.clone(), it.lanes.clone()));
        let ports: Vec<(Port, Vec<Lit>)> = inputs.chain(outputs).collect();
        ports.iter().for_each(|(port, lanes)| wiring.name(&port.name, None, lanes));
        Schematic { graph, ports, storage: self.storage.clone(), wiring }
    }
}
