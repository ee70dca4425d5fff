//! Points what the grader finds in a netlist's circuit at the statements that it came from.

use relayc_board::Cell;
use relayc_diagnostic::Diagnostic;
use relayc_layout::{Circuit, Origin};
use relayc_sim::{Driver, NetId, Netlist};

use crate::check::findings::Annotate;
use crate::{Stage, Unit};

/// The most statements that are marked for one wrong output.
const MARKED: usize = 4;

/// A netlist's text, as the place of what the grader finds in its circuit.
pub(crate) struct Statements<'a> {
    pub(super) unit: &'a Unit,
    /// The stage that it is graded against, which the unit of a stage's own formulas lacks.
    pub(super) stage: Option<&'a Stage>,
    pub(super) circuit: &'a Circuit,
}

impl<'a> Statements<'a> {
    /// The statements of a unit that is a netlist.
    pub(crate) fn of(unit: &'a Unit) -> Option<Self> {
        Some(Self { unit, stage: unit.stage.as_deref(), circuit: unit.circuit.as_ref()? })
    }

    /// Whether there is a text to point at. A stage's own formulas have none.
    fn has_text(&self) -> bool {
        self.unit.header.stage.is_some() || !self.unit.header.ports.is_empty()
    }
}

impl Annotate for Statements<'_> {
    fn stage(&self) -> Option<&Stage> {
        self.stage
    }

    fn mark_cell(&self, found: Diagnostic, cell: Cell, label: &str) -> Diagnostic {
        match self.circuit.origin(cell) {
            Origin::Text(it) if self.has_text() => found.label(it.span, label),
            _ => found,
        }
    }

    /// The pins are the stage's, and have no place here.
    fn mark_pin(&self, found: Diagnostic, _: usize, _: &str) -> Diagnostic {
        found
    }

    fn mark_whole(&self, found: Diagnostic) -> Diagnostic {
        match &self.unit.header.stage {
            Some(stage) => found.label(stage.span, "graded against this"),
            None => found,
        }
    }

    fn mark_net(&self, found: Diagnostic, _: &Netlist, net: NetId, _: [Driver; 2]) -> Diagnostic {
        match self.circuit.net_name(net) {
            Some(_) => found.fact(format!("the net is `{}`", self.circuit.net_label(net))),
            None => found,
        }
    }

    /// Marks the statements that drive the lanes.
    fn mark_causes(&self, found: Diagnostic, netlist: &Netlist, lanes: &[NetId]) -> Diagnostic {
        let drivers = netlist.relays().iter().filter(|relay| lanes.contains(&relay.output));
        drivers.fold(found, |found, relay| {
            let is_marked = |span| found.labels.iter().any(|label| label.span == span);
            match self.circuit.origin(relay.cell) {
                Origin::Text(it) if is_marked(it.span) || found.labels.len() >= MARKED => found,
                _ => self.mark_cell(
                    found,
                    relay.cell,
                    &format!("drives `{}`", self.circuit.net_label(relay.output)),
                ),
            }
        })
    }
}
