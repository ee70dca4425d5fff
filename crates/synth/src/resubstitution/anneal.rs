//! Runs moves in batches, and proves each batch.

use std::ops::RangeInclusive;

use relayc_grade::{Cancel, Rng};
use relayc_logic::{Aig, Budget, Lit, Satisfiability, Variable};

use super::network::{Network, RELAY};
use super::search::Search;
use super::signatures::Signatures;

/// The most work for one proof, in the solver's units, and how many of the search's each counts as.
const PROOF_WORK: u64 = 20_000_000;
const PROOF_WEIGHT: u64 = 12;
/// The fewest and the most moves between two proofs. A counterexample makes the batches shorter.
const BATCH: RangeInclusive<u32> = 16..=2048;
/// How often the search is warmed up.
const ROUNDS: u64 = 2;
/// The chance in 256 that a move may take one more relay, as a round starts.
const HEAT: u64 = 16;
/// How many patterns near a counterexample are learnt with it.
const NEIGHBOURS: usize = 3;

/// Where the outputs of a network matter, as gates over its sources.
pub(super) struct Care {
    pub graph: Aig,
    /// The constant 1, and then an input variable for each other source.
    pub sources: Vec<Lit>,
    pub matters: Vec<Lit>,
}

/// Gives the cheapest network that it proves equal to one, within some work.
pub(super) fn anneal(
    start: Network,
    care: &Care,
    work: u64,
    mut rng: Rng,
    stop: &dyn Cancel,
) -> Network {
    let mut signatures = Signatures::new(start.sources - 1, start.outputs.len(), &mut rng);
    signatures.restrict(&care.graph, &care.sources, &care.matters, None);
    let mut search = Search::new(start.clone(), signatures, rng);
    let (mut proved, mut best, mut least) = (start.clone(), start, search.survey.cost);
    let mut batch = *BATCH.start();
    while search.work < work && least > 0 && !stop.is_cancelled() {
        let left = 256 - search.work * ROUNDS * 256 / work % 256;
        let heat = 1 + (HEAT * left * left / (256 * 256)) as u32;
        walk(&mut search, batch, heat, least, |search| search.work >= work || stop.is_cancelled());
        match difference(&proved, &mut search, care, stop) {
            Satisfiability::Impossible => {
                proved = search.network.clone();
                if search.survey.cost < least {
                    (best, least) = (proved.clone(), search.survey.cost);
                }
                batch = (batch + batch / 2).min(*BATCH.end());
            }
            answer => {
                if let Satisfiability::Found(ones) = answer {
                    learn(&mut search, care, &ones);
                }
                search.restart(proved.clone());
                batch = (batch - batch / 4).max(*BATCH.start());
            }
        }
    }
    best
}

/// Makes some moves. If it passes through a network that costs less than `record`, it ends on the
/// cheapest such.
fn walk(
    search: &mut Search,
    moves: u32,
    heat: u32,
    mut record: u32,
    is_over: impl Fn(&Search) -> bool,
) {
    let mut cheapest = None;
    for _ in 0..moves {
        if search.survey.order.is_empty() || is_over(search) {
            break;
        }
        let uphill = (0..3).take_while(|_| search.rng.chance(heat)).count() as u32;
        // A `1` more or less is no reason to refuse a move.
        let slack = uphill * RELAY + search.rng.below(3);
        search.step(slack);
        if search.survey.cost < record {
            (record, cheapest) = (search.survey.cost, Some(search.network.clone()));
        }
    }
    if let Some(network) = cheapest.filter(|_| record < search.survey.cost) {
        search.restart(network);
    }
}

/// Looks for inputs on which the search's network differs from another, where that matters.
fn difference(
    other: &Network,
    search: &mut Search,
    care: &Care,
    cancel: &dyn Cancel,
) -> Satisfiability {
    if search.signatures.is_exhaustive() {
        return Satisfiability::Impossible;
    }
    let mut graph = care.graph.clone();
    let [old, new] = [other, &search.network].map(|it| it.gates(&mut graph, &care.sources));
    let mut miter = Lit::ZERO;
    for ((old, new), &matters) in old.into_iter().zip(new).zip(&care.matters) {
        let differs = graph.xor(old, new);
        let is_wrong = graph.and(differs, matters);
        miter = graph.or(miter, is_wrong);
    }
    let mut budget = Budget { work: PROOF_WORK, cancel };
    let answer = graph.satisfy(miter, &mut budget);
    search.work += (PROOF_WORK - budget.work) * PROOF_WEIGHT + 200 * graph.node_count() as u64;
    answer
}

/// Adds a counterexample to the patterns, and a few that differ from it in one input.
fn learn(search: &mut Search, care: &Care, ones: &[Variable]) {
    let mut found = vec![false; care.sources.len() - 1];
    for variable in ones {
        if let Variable::Input(lane) = *variable {
            found[lane as usize] = true;
        }
    }
    for copy in 0..=NEIGHBOURS {
        let mut inputs = found.clone();
        inputs[search.rng.index(found.len())] ^= copy > 0;
        let pattern = search.signatures.learn(&inputs);
        search.signatures.restrict(&care.graph, &care.sources, &care.matters, Some(pattern));
    }
}
