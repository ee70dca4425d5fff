//! The inputs and outputs that formulas are written over.

use std::ops::Range;

use relayc_board::{Direction, Port, Signal};
use relayc_diagnostic::words::{listed, quoted};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_logic::{Aig, Field, Lit};

use crate::codes;
use crate::report::{ErrorReport, OrReported};

/// An input or an output as it is declared, which may be a group of the board's pins.
#[derive(Debug)]
pub struct Pin {
    /// Its name, direction and width.
    pub signal: Signal,
    /// The places of its ports among those of its direction.
    pub ports: Range<usize>,
    /// Where it is declared.
    pub span: Span,
}

/// The pins that a text of formulas may use, with no name twice.
#[derive(Debug)]
pub struct Pins {
    /// The inputs and then the outputs.
    pins: Vec<Pin>,
    /// Where each input port sits in a vector of all the inputs.
    fields: Vec<Field>,
}

impl Pins {
    /// Collects pins that were declared, and checked, somewhere else. Inputs and outputs may be
    /// mixed.
    pub fn new(signals: impl IntoIterator<Item = (Signal, Span)>) -> Self {
        let mut counts = [0, 0];
        let mut pins = Vec::from_iter(signals.into_iter().map(|(signal, span)| {
            let count = &mut counts[signal.direction as usize];
            let first = std::mem::replace(count, *count + signal.port_count());
            Pin { signal, ports: first..*count, span }
        }));
        pins.sort_by_key(|pin| pin.signal.direction);
        let ports = pins.iter().flat_map(|pin| pin.signal.ports()).take(counts[0]);
        Self { fields: Field::of_each(&Vec::from_iter(ports)), pins }
    }

    /// Collects the pins of some ports, of which some may make up `groups`.
    pub fn from_ports(ports: &[(Port, Span)], groups: &[Signal]) -> Self {
        let signals = Signal::on(ports.iter().map(|it| &it.0), groups);
        Self::new(Signal::share(&signals, ports).map(|(signal, own)| (signal.clone(), own[0].1)))
    }

    /// Every port, inputs first.
    pub fn ports(&self) -> Vec<Port> {
        self.pins.iter().flat_map(|pin| pin.signal.ports()).collect()
    }

    /// The pins that are groups of ports.
    pub fn groups(&self) -> Vec<Signal> {
        self.pins.iter().map(|pin| pin.signal.clone()).filter(Signal::is_group).collect()
    }

    /// Where each input port sits in a vector of all the inputs.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// Where each port of one input sits in such a vector.
    pub fn fields_of(&self, input: &Pin) -> &[Field] {
        &self.fields[input.ports.clone()]
    }

    /// The variables of an input's bits, the lowest first.
    pub fn bits(&self, input: &Pin, graph: &mut Aig) -> Vec<Lit> {
        self.fields_of(input).iter().rev().flat_map(|&field| graph.input(field)).collect()
    }

    /// The pins of one direction, in order.
    pub fn of(&self, direction: Direction) -> impl Iterator<Item = &Pin> {
        self.pins.iter().filter(move |pin| pin.signal.direction == direction)
    }

    /// The names of the pins of one direction.
    pub fn names(&self, direction: Direction) -> impl Iterator<Item = &str> {
        self.of(direction).map(|pin| pin.signal.name.as_str())
    }

    /// Finds a pin by name.
    pub fn find(&self, direction: Direction, name: &str) -> Option<&Pin> {
        self.of(direction).find(|pin| pin.signal.name == name)
    }

    /// Finds a pin as [`Self::find`] does, or else reports the name at `span` as unknown.
    pub fn require(
        &self,
        direction: Direction,
        name: &str,
        span: Span,
        report: &mut ErrorReport,
    ) -> OrReported<&Pin> {
        self.find(direction, name).ok_or_else(|| {
            let message = format!("the stage has no {direction} {}", quoted(name));
            let error = Diagnostic::new(codes::UNKNOWN_NAME, message)
                .label(span, format!("not an {direction}"))
                .fact(format!("the {direction}s are {}", listed(self.names(direction))));
            report.add(error.suggest(name, self.names(direction)))
        })
    }

    /// How a formula reads the port of a group that has this name: `a[3]` for `a3`.
    pub(crate) fn bit_called(&self, name: &str) -> Option<String> {
        let mut groups = self.pins.iter().map(|pin| &pin.signal).filter(|it| it.is_group());
        groups.find_map(|group| {
            Some(group.bit_name(group.ports().iter().rev().position(|port| port.name == name)?))
        })
    }
}
