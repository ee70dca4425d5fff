//! Redundancy removal: takes out relays by trial, where the grader proves that the result passes.

use relayc_grade::{Cancel, Coverage, Verdict, prove, prove_briefly, unless_cancelled};
use relayc_sim::Relay;
use relayc_stage::Stage;

use super::{Circuit, OPEN, diode};

/// The largest circuit that is simplified. Each relay is tried several ways, and each trial is a
/// grading.
const MAX_SIMPLIFIED_RELAYS: usize = 64;

/// Simplification ends after so many trials with neither a proof nor a counterexample, since each
/// takes its whole budget.
const MAX_UNPROVED_TRIALS: usize = 24;

impl Circuit {
    /// Returns the coverage of a proof that the circuit passes `stage`, if one is found.
    pub(crate) fn find_proof(&self, stage: &Stage, cancel: &dyn Cancel) -> Option<Coverage> {
        match unless_cancelled(prove(&self.to_netlist(), stage, cancel))? {
            Verdict::Pass(coverage) => Some(coverage),
            Verdict::Unproved(_) | Verdict::Fail(_) => None,
        }
    }

    /// Whether the circuit has few enough relays to be simplified.
    pub(crate) fn is_within_simplify_limit(&self) -> bool {
        self.relays.len() <= MAX_SIMPLIFIED_RELAYS
    }

    /// Removes relays one at a time, for as long as the circuit is proved to pass a stage. A large
    /// circuit, or one that is not proved to begin with, is left as it is.
    pub fn simplify(&mut self, stage: &Stage, cancel: &dyn Cancel) {
        if self.is_within_simplify_limit() && self.find_proof(stage, cancel).is_some() {
            self.remove_redundant_relays(stage, cancel);
        }
    }

    /// Does what [`Self::simplify`] does, for a circuit that is already proved to pass `stage`.
    /// Returns the coverage of the new circuit's proof, or `None` if nothing changed.
    pub(crate) fn remove_redundant_relays(
        &mut self,
        stage: &Stage,
        cancel: &dyn Cancel,
    ) -> Option<Coverage> {
        if !self.is_within_simplify_limit() {
            return None;
        }
        let (mut index, mut untried, mut last_coverage) = (0, self.relays.len(), None);
        let mut unproved_count = 0;
        while untried > 0 && unproved_count < MAX_UNPROVED_TRIALS {
            index = (index + 1) % self.relays.len();
            untried -= 1;
            for candidate in self.simpler(index) {
                match unless_cancelled(prove_briefly(&candidate.to_netlist(), stage, cancel)) {
                    Some(Verdict::Pass(coverage)) => {
                        (*self, last_coverage) = (candidate, Some(coverage));
                        untried = self.relays.len();
                        break;
                    }
                    Some(Verdict::Fail(_)) => {}
                    Some(Verdict::Unproved(_)) | None => unproved_count += 1,
                }
            }
        }
        last_coverage
    }

    /// The circuits to try in place of this one, with one relay gone, bridged, or made a diode.
    fn simpler(&self, index: usize) -> impl Iterator<Item = Self> + use<> {
        let relay @ Relay { coil, input, output, cell, .. } = self.relays[index];
        let mut without = self.clone();
        without.relays.remove(index);
        let bridged = [input, coil].into_iter().filter(|&from| from != OPEN).map(|from| {
            let mut bridged = without.clone();
            bridged.join([(from, output)]);
            bridged
        });
        let mut options: Vec<Self> = bridged.collect();
        if relay != diode(input, output, cell) {
            options.push(self.clone());
            options.last_mut().expect("just added").relays[index] = diode(input, output, cell);
        }
        std::iter::once(without).chain(options).map(|mut circuit| {
            circuit.sweep();
            circuit
        })
    }
}
