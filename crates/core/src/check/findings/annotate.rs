//! Points a diagnostic about a netlist at the text that the netlist came from.

use relayc_board::Cell;
use relayc_diagnostic::Diagnostic;
use relayc_sim::{Driver, NetId, Netlist};

use super::{loose, wire};
use crate::make::Statements;
use crate::{Stage, Unit};

/// The source of a netlist, which can label the place of each relay and pin.
pub(crate) trait Annotate {
    /// The stage that it is graded against.
    fn stage(&self) -> Option<&Stage>;

    /// Marks the relay or the constant that has this cell in the netlist.
    fn mark_cell(&self, found: Diagnostic, cell: Cell, label: &str) -> Diagnostic;

    /// Marks the pin that has this index in the netlist.
    fn mark_pin(&self, found: Diagnostic, pin: usize, label: &str) -> Diagnostic;

    /// Marks the whole source, for a finding that has no place of its own.
    fn mark_whole(&self, found: Diagnostic) -> Diagnostic;

    /// Shows the net on which two drivers meet.
    fn mark_net(
        &self,
        found: Diagnostic,
        netlist: &Netlist,
        net: NetId,
        drivers: [Driver; 2],
    ) -> Diagnostic;

    /// Marks what may have given some output lanes their wrong values.
    fn mark_causes(&self, found: Diagnostic, netlist: &Netlist, lanes: &[NetId]) -> Diagnostic;
}

impl Annotate for Unit {
    fn stage(&self) -> Option<&Stage> {
        self.stage.as_deref()
    }

    /// If the cell lies in a part, marks the part's box and the cell in its own file.
    fn mark_cell(&self, found: Diagnostic, cell: Cell, label: &str) -> Diagnostic {
        if let Some(statements) = Statements::of(self) {
            return statements.mark_cell(found, cell, label);
        }
        let mark = |found: Diagnostic, unit: &Self, cell, label: String| match &unit.drawing {
            Some(drawing) => found
                .label(drawing.map.piece(&drawing.board, cell), label)
                .scene(drawing.map.picture()),
            None => found,
        };
        let (parts, inner, inner_cell) = self.innermost(cell);
        if parts.is_empty() {
            return mark(found, self, cell, label.to_owned());
        }
        let outer = mark(found, self, cell, format!("{label}, inside {}", parts[0]));
        mark(outer, inner, inner_cell, format!("{label}, in {}", parts.join(" › ")))
    }

    fn mark_pin(&self, found: Diagnostic, pin: usize, label: &str) -> Diagnostic {
        let map = self.drawing.as_ref().map(|drawing| &drawing.map);
        match map.and_then(|map| Some((map.pin(pin)?, map.picture()))) {
            Some((span, picture)) => found.label(span, label).scene(picture),
            None => found,
        }
    }

    fn mark_whole(&self, found: Diagnostic) -> Diagnostic {
        match &self.drawing {
            Some(drawing) => found.label(drawing.map.picture(), ""),
            None => Statements::of(self).into_iter().fold(found, |found, it| it.mark_whole(found)),
        }
    }

    fn mark_net(
        &self,
        found: Diagnostic,
        netlist: &Netlist,
        net: NetId,
        drivers: [Driver; 2],
    ) -> Diagnostic {
        match Statements::of(self) {
            Some(statements) => statements.mark_net(found, netlist, net, drivers),
            None => wire::mark(found, self, netlist, net, drivers),
        }
    }

    fn mark_causes(&self, found: Diagnostic, netlist: &Netlist, lanes: &[NetId]) -> Diagnostic {
        match Statements::of(self) {
            Some(statements) => statements.mark_causes(found, netlist, lanes),
            None => loose::mark(found, self, netlist, lanes),
        }
    }
}
