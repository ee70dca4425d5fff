//! Selects the circuit of a schematic by grading it against a stage.
//!
//! The initial circuit has pulsed storage. If that fails and timing may be the cause, balanced
//! storage replaces it. A circuit that does not fail is swept, and a proved one is simplified.

use relayc_grade::{
    Cancel, Coverage, GradeError, GradeOptions, Method, Problem, Verdict, try_grade,
};
use relayc_sim::Netlist;
use relayc_stage::Stage;
use relayc_stage::schematic::{Schematic, Storage};

use super::storage::StorageStyle;
use super::{SynthesisError, build_circuit, validate_inputs};
use crate::circuit::Circuit;

/// A schematic with its parts, and the stage against which its circuit is graded.
#[derive(Clone, Copy)]
pub struct CircuitSelector<'a> {
    /// The gates, storage and named relays.
    pub schematic: &'a Schematic,
    /// The parts that `schematic` was read with.
    pub parts: &'a [Netlist],
    /// The stage to grade against.
    pub stage: &'a Stage,
}

impl CircuitSelector<'_> {
    /// Builds the circuit that [`Self::select_circuit`] starts from, without grading it.
    pub fn build_initial_circuit(&self) -> Result<Circuit, SynthesisError> {
        validate_inputs(self.schematic, self.parts, Some(self.stage))?;
        Ok(build_circuit(self.schematic, self.parts, StorageStyle::Pulsed)?)
    }

    /// Grades the initial `circuit`, and replaces it with the selected one. The verdict, or the
    /// error, applies to `circuit` as it is on return.
    pub fn select_circuit(
        &self,
        circuit: &mut Circuit,
        options: &GradeOptions,
    ) -> Result<Verdict, GradeError> {
        let mut verdict = try_grade(&circuit.to_netlist(), self.stage, options)?;
        if let Verdict::Fail(counterexample) = &verdict
            && self.can_balancing_fix(&counterexample.problem)
            && let Ok(balanced) = build_circuit(self.schematic, self.parts, StorageStyle::Balanced)
        {
            *circuit = balanced;
            verdict = try_grade(&circuit.to_netlist(), self.stage, options)?;
        }
        Ok(match verdict {
            Verdict::Pass(coverage) => {
                Verdict::Pass(self.reduce_circuit(circuit, coverage, options.cancel))
            }
            Verdict::Unproved(coverage) => {
                circuit.sweep();
                Verdict::Unproved(coverage)
            }
            Verdict::Fail(_) => verdict,
        })
    }

    /// Whether [`Self::select_circuit`] can do more to `initial` than sweep it. If not, `initial`
    /// has the outputs of the selected circuit on every tick, and is that circuit if it fails.
    pub fn depends_on_verdict(&self, initial: &Circuit) -> bool {
        let has_timing_rules =
            self.stage.world().is_some() || !self.stage.logic().steady_outputs().is_empty();
        let may_balance =
            !self.schematic.storage.is_empty() && (has_timing_rules || !self.is_synchronous());
        let may_simplify = || {
            let mut swept = initial.clone();
            swept.sweep();
            !self.has_named_relays() && swept.is_within_simplify_limit()
        };
        may_balance || may_simplify()
    }

    /// Sweeps a `circuit` that passed with `coverage`, and simplifies it if that was a fast proof.
    /// Returns the coverage of the result.
    pub(super) fn reduce_circuit(
        &self,
        circuit: &mut Circuit,
        coverage: Coverage,
        cancel: &dyn Cancel,
    ) -> Coverage {
        let graded_relays = circuit.relays.clone();
        circuit.sweep();
        // Simplification repeats the proof hundreds of times.
        let is_fast_proof = coverage.is_proved()
            && matches!(
                coverage.method(),
                Method::EveryState(_)
                    | Method::Combinational
                    | Method::Induction
                    | Method::Sequence
                    | Method::World
            );
        if is_fast_proof
            && !self.has_named_relays()
            && let Some(simplified_coverage) = circuit.remove_redundant_relays(self.stage, cancel)
        {
            return simplified_coverage;
        }
        // A sweep preserves every output, but can reduce the state count that `coverage` reports.
        let is_state_count_stale =
            matches!(coverage.method(), Method::EveryState(_)) && circuit.relays != graded_relays;
        is_state_count_stale
            .then(|| circuit.find_proof(self.stage, cancel))
            .flatten()
            .unwrap_or(coverage)
    }

    /// Whether the schematic asks for relays or parts by name. Those are never simplified.
    pub(super) fn has_named_relays(&self) -> bool {
        let wiring = &self.schematic.wiring;
        !wiring.relays.is_empty() || !wiring.parts.is_empty()
    }

    /// Whether balanced storage might pass where pulsed storage has `problem`.
    fn can_balancing_fix(&self, problem: &Problem) -> bool {
        let is_timing_rule = matches!(problem, Problem::Glitch(_) | Problem::MissedGoal(_));
        !self.schematic.storage.is_empty() && (is_timing_rule || !self.is_synchronous())
    }

    /// Whether the schematic has only formulas and registers, each loading on an edge with which the
    /// stage lets no other input change. Then every storage style settles to the same values.
    fn is_synchronous(&self) -> bool {
        let Schematic { storage, wiring, .. } = self.schematic;
        let loads_with_stage = |(index, bit): (usize, &Storage)| match *bit {
            Storage::Register { clock, .. } => {
                self.stage.logic().loads_on(clock, wiring.edge(index))
            }
            Storage::Latch { .. } => false,
        };
        !self.has_named_relays()
            && wiring.joins.is_empty()
            && storage.iter().enumerate().all(loads_with_stage)
    }
}
