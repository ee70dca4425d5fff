//! Every vector, through the gates that compare a settled board with its stage.

use relayc_logic::ExhaustiveSim;
use relayc_sim::Word;
use relayc_stage::schematic::{Aig, Lit};

use super::Inconclusive;
use crate::grader::Grader;
use crate::schedule::in_order;

/// The work that trying every vector may take, in gates worked out for a word of vectors.
const BUDGET: u64 = 300_000_000;
const MAX_LANES: usize = 24;
const WORDS_IN_A_JOB: u64 = 128;

/// Tries every vector, and gives how many are allowed, or `None` if they are too many to try.
pub(super) fn try_all(
    grader: &Grader,
    graph: &Aig,
    allowed: Lit,
    wrong: Lit,
) -> Result<Option<u64>, Inconclusive> {
    let logic = grader.miter.logic;
    if let Some(listed) = logic.listed_vectors() {
        let culprit = graph.first_to_satisfy(wrong, listed);
        return culprit
            .map_or(Ok(Some(listed.len() as u64)), |it| Err(Inconclusive::Suspect(vec![it])));
    }
    if logic.input_lanes() > MAX_LANES {
        return Ok(None);
    }
    let sim = ExhaustiveSim::new(graph, [allowed, wrong], logic.input_lanes());
    let vectors = 1_u64 << logic.input_lanes();
    let words = vectors.div_ceil(Word::RUNS as u64);
    if words * sim.gate_count() as u64 > BUDGET {
        return Ok(None);
    }
    // There may be fewer vectors than a word has runs.
    let live = Word::from_fn(|run| (run as u64) < vectors);
    let job = |scratch: &mut Vec<Word>, index: usize| {
        let start = index as u64 * WORDS_IN_A_JOB;
        let roots = (start..).zip(sim.run(start..words.min(start + WORDS_IN_A_JOB), scratch));
        let allowed = roots.map(|(word, [allowed, wrong])| match wrong.runs().next() {
            Some(run) => Err(Inconclusive::Suspect(vec![sim.vector(word, run)])),
            None => Ok(u64::from((allowed & live).count())),
        });
        (allowed.sum::<Result<u64, _>>(), 0)
    };
    let jobs = words.div_ceil(WORDS_IN_A_JOB) as usize;
    Ok(Some(in_order(&Vec::new(), grader.cancel, jobs, BUDGET, job)?.0.into_iter().sum()))
}
