//! Reads a netlist's file, and writes one.

use std::io;
use std::path::Path;
use std::sync::Arc;

use relayc_board::Port;
use relayc_diagnostic::{Diagnostic, Span};
use relayc_grade::{Effort, GradeError, GradeOptions, Verdict};
use relayc_netlist::{PartPorts, Schematic, parse_preamble};
use relayc_sim::Netlist;
use relayc_stage::Stage;
use relayc_syntax::Reference;
use relayc_synth::CircuitSelector;

use super::MakeError;
use crate::compile::diagnose::{InputKind, diagnose, read_as};
use crate::{Compiled, Compiler, FileError, Never, Unit, has_extension};

/// A `.net` file, with the stage and the parts that it names.
pub(super) struct NetlistFile {
    /// Its header, stage and parts. It has no board.
    pub unit: Unit,
    /// Its opening comment.
    pub description: String,
    pub schematic: Schematic,
    /// The netlists of its parts, in the order of their `part` lines.
    pub parts: Vec<Netlist>,
}

/// The schematic and the parts of a netlist whose circuit has yet to be selected by a grading.
#[derive(Debug)]
pub(crate) struct PendingSynthesis {
    schematic: Schematic,
    parts: Vec<Netlist>,
}

impl PendingSynthesis {
    fn to_selector<'a>(&'a self, stage: &'a Stage) -> CircuitSelector<'a> {
        CircuitSelector { schematic: &self.schematic, parts: &self.parts, stage }
    }
}

impl NetlistFile {
    /// Returns the unit with its initial circuit, or else with the reason why there is none.
    fn into_initial_unit(self) -> (Unit, Vec<Diagnostic>) {
        let Self { mut unit, schematic, parts, .. } = self;
        let circuit = match unit.stage.clone() {
            Some(stage) => {
                let pending = Arc::new(PendingSynthesis { schematic, parts });
                unit.pending_synthesis.insert(pending).to_selector(&stage).build_initial_circuit()
            }
            None => relayc_synth::synthesise(&schematic, &parts, None, &Never)
                .map(|(circuit, _)| circuit),
        };
        match circuit {
            Ok(circuit) => (Unit { circuit: Some(circuit), ..unit }, Vec::new()),
            Err(why) => {
                let error = Diagnostic::new(relayc_stage::codes::TOO_LARGE, why.to_string());
                let error = error.label(unit.file.span(0..0), "in this netlist");
                (unit, vec![error])
            }
        }
    }

    /// Loads a netlist's file, and fails if it or anything that it names has errors.
    pub(super) fn read(compiler: &mut Compiler<'_>, path: &Path) -> Result<Self, MakeError> {
        let refused = |mut errors: Vec<Diagnostic>| {
            errors.dedup();
            MakeError::InvalidInput {
                verb: "build",
                name: path.display().to_string(),
                diagnostics: errors,
            }
        };
        let read = compiler.preamble(path).map_err(FileError::of("read", path))?;
        let (unit, preamble) = read.map_err(|refusal| refused(vec![refusal]))?;
        let lowered = unit
            .header
            .parts
            .iter()
            .map(|line| relayc_sim::lower(unit.parts.get(&line.label.value)?.board()?).ok());
        let parts =
            lowered.collect::<Option<Vec<Netlist>>>().filter(|_| unit.errors().next().is_none());
        let parts = parts.ok_or_else(|| {
            let found = unit.errors().cloned().collect();
            refused(diagnose(InputKind::Netlist, compiler.sources(), unit.file, found, |text| {
                let named = unit.errors().filter(|it| !preamble.diagnostics.contains(it));
                named.cloned().chain(parse_preamble(unit.file, text).diagnostics).collect()
            }))
        })?;

        let known = unit.header.parts.iter().zip(&parts).map(|(line, netlist)| PartPorts {
            label: line.label.value.clone(),
            ports: netlist.ports().iter().map(|it| it.port.clone()).collect(),
        });
        let known: Vec<PartPorts> = known.collect();
        let schematic = read_as(InputKind::Netlist, compiler.sources(), unit.file, |file, text| {
            relayc_netlist::read(file, text, &ports(&unit), unit.groups(), &known)
        });
        Ok(Self {
            schematic: schematic.map_err(refused)?,
            unit,
            description: preamble.description,
            parts,
        })
    }
}

impl Compiler<'_> {
    /// Compiles a board as [`Self::compile`] does, or a netlist if the name ends in `.net`.
    ///
    /// A netlist gives a unit with no board, and relays that behave as those of a full
    /// [`try_check`](crate::try_check) do, so that its counterexamples replay. It is graded only if
    /// the choice of relays depends on the verdict.
    pub fn compile_board_or_netlist(&mut self, path: &Path) -> io::Result<Compiled> {
        let mut compiled = self.compile_for_check(path)?;
        let Unit { pending_synthesis, stage, circuit, .. } = &*compiled.unit;
        if let (Some(pending), Some(stage), Some(circuit)) = (pending_synthesis, stage, circuit)
            && pending.to_selector(stage).depends_on_verdict(circuit)
        {
            // Only the selected circuit is needed, and not its verdict.
            compiled.select_circuit(&GradeOptions::new(Effort::Full, &Never));
        }
        Ok(compiled)
    }

    /// Does what [`Self::compile_board_or_netlist`] does, but never grades. A netlist gives its
    /// initial relays, which [`try_check`](crate::try_check) replaces with the selected ones.
    pub fn compile_for_check(&mut self, path: &Path) -> io::Result<Compiled> {
        if !has_extension(path, "net") {
            return self.compile(path);
        }
        let (unit, diagnostics) = match NetlistFile::read(self, path) {
            Ok(file) => file.into_initial_unit(),
            Err(MakeError::InvalidInput { diagnostics, .. }) => (Unit::default(), diagnostics),
            Err(MakeError::File(error)) => return Err(error.source),
            Err(other) => return Err(io::Error::other(other.to_string())),
        };
        let (name, netlist) = (path.to_string_lossy().into_owned(), lower_circuit(&unit));
        Ok(Compiled { name, unit: Arc::new(unit), netlist, diagnostics, setup: None })
    }
}

impl Compiled {
    /// Grades a netlist's initial circuit, and replaces it with the selected one, to which the
    /// verdict applies. Returns `None` if no selection is pending, as for a board.
    pub(crate) fn select_circuit(
        &mut self,
        options: &GradeOptions,
    ) -> Option<Result<Verdict, GradeError>> {
        let (pending, stage) = (self.unit.pending_synthesis.clone()?, self.unit.stage.clone()?);
        let unit = Arc::make_mut(&mut self.unit);
        let verdict = pending.to_selector(&stage).select_circuit(unit.circuit.as_mut()?, options);
        unit.pending_synthesis = None;
        self.netlist = lower_circuit(unit);
        // A cancelled simplification leaves a circuit that another grading would not select.
        Some(if options.cancel.is_cancelled() { Err(GradeError::Cancelled) } else { verdict })
    }
}

/// Returns the relays and nets of `unit`'s circuit, if it has one.
fn lower_circuit(unit: &Unit) -> Option<Netlist> {
    Some(unit.circuit.as_ref()?.to_netlist().with_groups(unit.groups()))
}

/// Prints a board as a netlist's file. `stage` is how that will name the board's stage.
///
/// The error is a sentence on why the netlist language cannot hold the board.
pub fn netlist_of(
    unit: &Unit,
    netlist: &Netlist,
    stage: Option<Reference>,
) -> Result<String, String> {
    relayc_netlist::write(netlist, stage, unit.file, &ports(unit)).map_err(|why| why.to_string())
}

/// Lists the pins of a netlist, each with the statement that declares it.
fn ports(unit: &Unit) -> Vec<(Port, Span)> {
    match unit.stage.as_ref().zip(unit.header.stage.as_ref()) {
        Some((stage, line)) => stage.ports().iter().map(|port| (port.clone(), line.span)).collect(),
        None => unit.header.ports.iter().map(|port| (port.value.clone(), port.span)).collect(),
    }
}
