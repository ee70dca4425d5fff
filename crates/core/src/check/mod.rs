//! Grades a compiled board against its stage.

pub(crate) mod compare;
pub(crate) mod findings;
pub mod table;
mod table_data;

use relayc_grade::{
    Algorithm, Coverage, Effort, GradeError, GradeOptions, InputTrace, Never, Unproved, Verdict,
    try_grade,
};
use relayc_stage::puzzle::Measure;

use crate::{Compiled, codes};

/// Whether a board passed.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// It passes. There is no coverage for a board with no stage, which only has to compile.
    Pass(Option<Coverage>),
    /// The grader found neither a proof nor a counterexample. This is not a pass.
    Unproved(Coverage),
    /// It behaves wrongly, is larger than its stage allows, or breaks the rules of its puzzle.
    Fail,
    /// It does not compile.
    Error,
}

/// A compiled board with its verdict.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The board. Its diagnostics open with the reason for a failure.
    pub compiled: Compiled,
    /// The verdict.
    pub outcome: Outcome,
    /// The steps of the counterexample from power-on, each with a value for every input. The last
    /// goes wrong. It is empty if there is no counterexample.
    pub failing_steps: InputTrace,
}

/// Holds a compiled board to its stage's puzzle rules, size limit and behaviour, in that order,
/// and stops at the first that it fails.
///
/// `options` sets the effort, and how the grading is cancelled and reports progress. A netlist from
/// [`Compiler::compile_for_check`](crate::Compiler::compile_for_check) gets its final relays here.
pub fn try_check(compiled: Compiled, options: &GradeOptions) -> Result<Checked, GradeError> {
    let mut checked =
        Checked { compiled, outcome: Outcome::Fail, failing_steps: InputTrace::default() };
    let breaches = findings::breaches(&checked.compiled);
    let keeps_puzzle_rules = breaches.is_empty();
    checked.compiled.diagnostics.splice(0..0, breaches);
    let Compiled { unit, netlist, .. } = &checked.compiled;
    match (netlist, &unit.stage, findings::over_size(unit)) {
        (None, ..) => checked.outcome = Outcome::Error,
        _ if !keeps_puzzle_rules => {}
        (_, None, _) => checked.outcome = Outcome::Pass(None),
        (.., Some(too_large)) => checked.compiled.diagnostics.insert(0, too_large),
        (Some(_), Some(_), None) => checked.grade_behaviour(options)?,
    }
    Ok(checked)
}

impl Compiled {
    /// Grades the board to the end, as [`try_check`] does.
    ///
    /// # Panics
    /// If its `netlist` was replaced by one with other pins.
    pub fn check(self, effort: Effort) -> Checked {
        self.check_with_progress(effort, &|_| {})
    }

    /// Does what [`Self::check`] does, and calls `on_progress` as each algorithm starts.
    pub fn check_with_progress(
        self,
        effort: Effort,
        on_progress: &(dyn Fn(Algorithm) + Sync),
    ) -> Checked {
        try_check(self, &GradeOptions { on_progress, ..GradeOptions::new(effort, &Never) })
            .expect("the compiler gives a board its stage's pins")
    }
}

impl Checked {
    /// Whether the outcome is a pass.
    pub fn passes(&self) -> bool {
        matches!(self.outcome, Outcome::Pass(_))
    }

    /// Whether it passes in a way that counts for bests, stars and achievements: by a proof, or by
    /// a full sample on a stage with `allow_sampled = true`.
    pub fn earns_progress(&self) -> bool {
        let stage = self.compiled.unit.stage.as_ref();
        match self.coverage().and_then(Coverage::unproved) {
            None => self.passes(),
            Some(Unproved::NotTried) => false,
            Some(_) => stage.is_some_and(|stage| stage.allows_sampled()),
        }
    }

    /// Whether the grader found neither a proof nor a counterexample, and no sample was allowed.
    pub fn is_unproved(&self) -> bool {
        matches!(self.outcome, Outcome::Unproved(_))
    }

    /// Turns a sampled pass into [`Outcome::Unproved`], even if its stage allows a sample.
    #[must_use]
    pub fn requiring_proof(mut self) -> Self {
        if let Some(coverage) = self.coverage().filter(|coverage| !coverage.is_proved()) {
            self.set_outcome(Outcome::Unproved(coverage.clone()));
        }
        self
    }

    /// Turns [`Outcome::Unproved`] into a sampled pass, which [earns no progress](Self::earns_progress).
    #[must_use]
    pub fn allowing_sampled(mut self) -> Self {
        if let Outcome::Unproved(coverage) = &self.outcome {
            self.set_outcome(Outcome::Pass(Some(coverage.clone())));
        }
        self
    }

    /// Grades a board that has a netlist and a stage, and records the outcome and its diagnostics.
    fn grade_behaviour(&mut self, options: &GradeOptions) -> Result<(), GradeError> {
        let selection_verdict = self.compiled.select_circuit(options);
        let compiled = &self.compiled;
        let (Some(netlist), Some(stage)) = (&compiled.netlist, &compiled.unit.stage) else {
            unreachable!("only a board with a netlist and a stage is graded")
        };
        match selection_verdict.unwrap_or_else(|| try_grade(netlist, stage, options)) {
            Ok(Verdict::Pass(coverage)) => self.set_outcome(Outcome::Pass(Some(coverage))),
            Ok(Verdict::Unproved(coverage)) => self.set_outcome(Outcome::Unproved(coverage)),
            Ok(Verdict::Fail(counterexample)) => {
                let error = findings::counterexample(compiled, netlist, &counterexample);
                self.compiled.diagnostics.insert(0, error);
                (self.outcome, self.failing_steps) = (Outcome::Fail, counterexample.steps);
            }
            Err(GradeError::DoesNotReplay(steps)) => {
                let error = findings::internal_error(compiled, netlist, &steps);
                self.compiled.diagnostics.insert(0, error);
                self.outcome = Outcome::Error;
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Sets a passing or unproved `outcome`, and replaces the diagnostics about the lack of a proof.
    fn set_outcome(&mut self, outcome: Outcome) {
        let proof_codes = [codes::NO_PROOF, codes::UNPROVED_PASS, codes::WEAK_PASS];
        let proof_diagnostics = match &outcome {
            Outcome::Pass(Some(coverage)) => findings::explain_sampled(&self.compiled, coverage),
            Outcome::Unproved(coverage) => {
                Vec::from_iter(findings::explain_unproved(&self.compiled, coverage))
            }
            Outcome::Pass(None) | Outcome::Fail | Outcome::Error => Vec::new(),
        };
        self.compiled.diagnostics.retain(|diagnostic| !proof_codes.contains(&diagnostic.code));
        self.compiled.diagnostics.splice(0..0, proof_diagnostics);
        self.outcome = outcome;
    }

    /// How much of the stage's behaviour a pass covers. [`Coverage::method`] is the kind of proof.
    pub fn coverage(&self) -> Option<&Coverage> {
        match &self.outcome {
            Outcome::Pass(coverage) => coverage.as_ref(),
            Outcome::Unproved(_) | Outcome::Fail | Outcome::Error => None,
        }
    }

    /// The area or the count of relays, whichever its stage ranks boards by. `None` unless it passes.
    pub fn cost(&self) -> Option<u64> {
        let Compiled { unit, netlist, .. } = self.passes().then_some(&self.compiled)?;
        Some(match unit.stage.as_ref()?.puzzle().measure() {
            Measure::Area => unit.board()?.size().area(),
            Measure::Relays => netlist.as_ref()?.relays().len() as u64,
        })
    }
}
