//! Decides which algorithms run on a case.
//!
//! An algorithm that can only find counterexamples uses its whole budget on a right board, so it gets
//! few of those. Which algorithms can prove is found by trying them, so a new one needs no change here.

use relayc_generator::parse_stage;
use relayc_grade::{Algorithm, Never, Rng, Verdict, grade_with_algorithm};
use relayc_synth::synthesise;

/// An algorithm that cannot prove runs on one in this many right boards.
const RIGHT_BOARDS_PER_SEARCH: u32 = 400;
/// It runs on one in this many wrong boards.
const WRONG_BOARDS_PER_SEARCH: u32 = 4;
/// An algorithm that can prove runs on one in this many right boards, and on every wrong board.
const RIGHT_BOARDS_PER_PROOF: u32 = 2;

pub(crate) struct Schedule {
    provers: Vec<Algorithm>,
}

impl Schedule {
    /// Runs each algorithm on an inverter, which any proof covers.
    pub(crate) fn calibrate() -> Self {
        let stage =
            parse_stage("inputs = ['a']\noutputs = ['x']\nbehaviour = 'x = not a'").unwrap();
        let board = synthesise(stage.schematic(), &[], None, &Never).unwrap().0.to_netlist();
        let is_prover = |&algorithm: &Algorithm| {
            matches!(grade_with_algorithm(&board, &stage, algorithm), Ok(Verdict::Pass(_)))
        };
        Self { provers: Algorithm::ALL.iter().copied().filter(is_prover).collect() }
    }

    pub(crate) fn can_prove(&self, algorithm: Algorithm) -> bool {
        self.provers.contains(&algorithm)
    }

    /// Returns each algorithm to run, with the one that its result is counted under. With
    /// `has_fixed_runs`, every algorithm only simulates those runs, and gets no credit for it.
    pub(crate) fn select_algorithms(
        &self,
        seed: u64,
        is_right: bool,
        has_fixed_runs: bool,
    ) -> Vec<[Algorithm; 2]> {
        let period = if is_right { RIGHT_BOARDS_PER_SEARCH } else { WRONG_BOARDS_PER_SEARCH };
        let mut rng = Rng::new(seed);
        let runs_searches = rng.below(period) == 0;
        let runs_provers = !is_right || rng.below(RIGHT_BOARDS_PER_PROOF) == 0;
        let is_selected = |&algorithm: &Algorithm| {
            let is_sampled = if self.can_prove(algorithm) { runs_provers } else { runs_searches };
            is_sampled || algorithm == Algorithm::FixedRuns
        };
        let add_credit =
            |algorithm| [algorithm, if has_fixed_runs { Algorithm::FixedRuns } else { algorithm }];
        Algorithm::ALL.iter().copied().filter(is_selected).map(add_credit).collect()
    }
}
