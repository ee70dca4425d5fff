//! Makes combinational relays fewer, by simulated annealing over resubstitution with don't-cares.
//!
//! A move takes one net, finds by simulation the patterns in which it bears on an output, and covers
//! those with other relays. Unless the patterns are all that there are, a move may be wrong. So each
//! batch of moves is proved against the last network that was, and a counterexample becomes a pattern.

mod anneal;
mod bdd;
mod cover;
mod extract;
mod network;
mod search;
mod signatures;

use relayc_grade::{Cancel, Rng};

use self::anneal::{Care, anneal};
pub(crate) use self::extract::resubstitute;
use self::network::{Network, RELAY};

/// The work that one unit of effort spends on each relay, and the most that it spends in all.
const WORK_PER_RELAY: u64 = 4_000_000;
const MOST_WORK: u64 = 400_000_000;
/// How many times the cost of the cheapest start another may have, and still be tried.
const WORST_START: u32 = 3;

/// How hard to look for fewer relays.
#[derive(Clone, Copy)]
pub struct Optimisation<'a> {
    /// How much work to do. One unit is about half a second for a large circuit, and 0 is none.
    pub effort: u32,
    /// Another seed makes other choices.
    pub seed: u64,
    /// Ends the search early, with the best so far.
    pub stop: &'a dyn Cancel,
}

/// Gives the cheapest network that it finds with the same outputs, wherever those matter. The network
/// and its decision diagrams are each annealed a little, and the best of them gets the rest of the work.
fn optimise(
    network: Network,
    care: &Care,
    Optimisation { effort, seed, stop }: Optimisation,
) -> Network {
    let mut starts = bdd::diagrams(&network);
    starts.insert(0, network);
    let least = starts.iter().map(Network::cost).min().unwrap_or(0);
    starts.retain(|it| it.cost() <= WORST_START * least);

    // A handful of relays has few ways to be arranged.
    let relays = u64::from(least / RELAY);
    let work = u64::from(effort) * (WORK_PER_RELAY * relays * relays.min(24) / 24).min(MOST_WORK);
    let (trial, mut rng) = (work / 7, Rng::new(seed));
    let rest = work - trial * starts.len() as u64;
    let tried = starts.into_iter().map(|start| anneal(start, care, trial, rng.fork(), stop));
    let best = tried.min_by_key(Network::cost).expect("the cheapest start is kept");
    anneal(best, care, rest, rng, stop)
}
