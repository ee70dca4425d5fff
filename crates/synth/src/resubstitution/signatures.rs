//! The value of every net under each of some input patterns, 64 to a word.

use relayc_grade::Rng;
use relayc_logic::{Aig, Lit};

use super::network::{Net, Network, ONE, Survey, Term};

/// The most inputs for which the patterns are all that there are.
const MAX_EXHAUSTIVE: usize = 11;
/// How many words of patterns there are otherwise.
const WORDS: usize = 16;

/// One bit for each pattern.
pub(super) type Signature = Vec<u64>;

/// A simulation of a network.
pub(super) struct Signatures {
    words: usize,
    /// The signatures of the nets, end to end.
    values: Vec<u64>,
    /// The same, as they would be if one net were inverted.
    flipped: Vec<u64>,
    /// The patterns in which each output matters.
    matters: Vec<Signature>,
    is_exhaustive: bool,
    /// How many patterns have been replaced by counterexamples.
    learnt: usize,
}

impl Signatures {
    /// Draws patterns for some inputs. Each word has its own share of 1s, so that long ANDs and ORs
    /// get to change.
    pub(super) fn new(inputs: usize, outputs: usize, rng: &mut Rng) -> Self {
        let is_exhaustive = inputs <= MAX_EXHAUSTIVE;
        let words = if is_exhaustive { 1 << inputs.saturating_sub(6) } else { WORDS };
        let mut values = vec![u64::MAX; words];
        for (input, word) in (0..inputs).flat_map(|it| (0..words).map(move |word| (it, word))) {
            let mut bit = |place: usize| match is_exhaustive {
                true => (64 * word + place) >> input & 1 == 1,
                false => rng.chance([128, 32, 128, 224][word % 4]),
            };
            values.push((0..64).fold(0, |all, place| all | u64::from(bit(place)) << place));
        }
        let matters = vec![vec![u64::MAX; words]; outputs];
        Self { words, values, flipped: Vec::new(), matters, is_exhaustive, learnt: 0 }
    }

    /// Whether they have every pattern that there is.
    pub(super) fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    pub(super) fn of(&self, net: Net) -> &[u64] {
        &self.values[net * self.words..][..self.words]
    }

    /// The words of the patterns in which a relay passes a 1.
    pub(super) fn passed(&self, term: Term) -> impl Iterator<Item = u64> {
        let invert = mask(term.is_unless);
        self.of(term.input).iter().zip(self.of(term.coil)).map(move |(a, b)| a & (b ^ invert))
    }

    /// Notes where each output matters, by gates over the sources, whose literals ascend. With `only`, in just one pattern.
    pub(super) fn restrict(
        &mut self,
        graph: &Aig,
        sources: &[Lit],
        matters: &[Lit],
        only: Option<usize>,
    ) {
        if matters.iter().all(|&it| it == Lit::ONE) {
            return;
        }
        for pattern in only.map_or(0..64 * self.words, |it| it..it + 1) {
            let (word, bit) = (pattern / 64, 1 << (pattern % 64));
            let source = |lit| sources.binary_search(&lit).ok();
            let nodes =
                graph.evaluate(|lit| source(lit).is_some_and(|net| self.of(net)[word] & bit != 0));
            for (signature, lit) in self.matters.iter_mut().zip(matters) {
                set(&mut signature[word], bit, nodes[lit.node()] != lit.is_inverted());
            }
        }
    }

    /// Puts the values of the inputs in place of one pattern, and returns which. The nets are then
    /// out of date.
    pub(super) fn learn(&mut self, inputs: &[bool]) -> usize {
        // The first words stay random, and are the quickest to rule a relay out.
        let pattern = 64 * self.words - 1 - self.learnt % (64 * (self.words - 4));
        self.learnt += 1;
        for (net, &value) in (ONE + 1..).zip(inputs) {
            set(&mut self.values[net * self.words + pattern / 64], 1 << (pattern % 64), value);
        }
        pattern
    }

    /// Works out some nets again, and those that read any net that changes.
    pub(super) fn update(
        &mut self,
        network: &Network,
        survey: &Survey,
        is_stale: impl Fn(Net) -> bool,
    ) {
        let words = self.words;
        self.values.resize(self.values.len().max(network.drivers.len() * words), 0);
        let (mut has_changed, mut value) = (vec![false; network.drivers.len()], vec![0; words]);
        for &net in &survey.order {
            let terms = &network.drivers[net];
            if is_stale(net) || terms.iter().any(|it| has_changed[it.input] || has_changed[it.coil])
            {
                evaluate(terms, |net| self.of(net), &mut value);
                has_changed[net] = value != self.of(net);
                self.values[net * words..][..words].copy_from_slice(&value);
            }
        }
    }

    /// The patterns in which inverting a net would change an output that matters, and whether each
    /// net depends on it.
    pub(super) fn observability(
        &mut self,
        network: &Network,
        survey: &Survey,
        root: Net,
    ) -> (Signature, Vec<bool>) {
        let words = self.words;
        self.flipped.resize(self.values.len(), 0);
        let (mut depends, mut differs) =
            (vec![false; network.drivers.len()], vec![false; network.drivers.len()]);
        let mut value = Vec::from_iter(self.of(root).iter().map(|it| !it));
        for &net in survey.order.iter().skip_while(|&&it| it != root) {
            let terms = &network.drivers[net];
            let reads =
                |marked: &[bool]| terms.iter().any(|it| marked[it.input] || marked[it.coil]);
            depends[net] = net == root || reads(&depends);
            if reads(&differs) {
                let of = |net: Net| {
                    if differs[net] { &self.flipped[net * words..][..words] } else { self.of(net) }
                };
                evaluate(terms, of, &mut value);
            } else if net != root {
                continue;
            }
            differs[net] = value != self.of(net);
            self.flipped[net * words..][..words].copy_from_slice(&value);
        }
        let mut care = vec![0; words];
        for (&net, matters) in network.outputs.iter().zip(&self.matters).filter(|it| differs[*it.0])
        {
            let changes = self.of(net).iter().zip(&self.flipped[net * words..]).map(|(a, b)| a ^ b);
            care.iter_mut()
                .zip(changes.zip(matters))
                .for_each(|(care, (change, matters))| *care |= change & matters);
        }
        (care, depends)
    }
}

/// A word of all 1s or all 0s.
pub(super) fn mask(is_set: bool) -> u64 {
    u64::from(is_set).wrapping_neg()
}

fn set(word: &mut u64, bit: u64, value: bool) {
    *word = *word & !bit | mask(value) & bit;
}

/// Works out the OR of some relays.
fn evaluate<'a>(terms: &[Term], of: impl Fn(Net) -> &'a [u64], value: &mut [u64]) {
    value.fill(0);
    for term in terms {
        let (reads, invert) = (of(term.input).iter().zip(of(term.coil)), mask(term.is_unless));
        value.iter_mut().zip(reads).for_each(|(value, (a, b))| *value |= a & (b ^ invert));
    }
}
