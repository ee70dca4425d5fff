//! Relays with no loop, as a Boolean network in which each net is the OR of its relays.

use relayc_logic::{Aig, Lit};

/// The index of a net.
pub(super) type Net = usize;

/// The net of the constant 1. The network's other sources follow it.
pub(super) const ONE: Net = 0;
/// The cost of a relay.
pub(super) const RELAY: u32 = 8;

/// A relay, without the net that it drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub input: Net,
    pub coil: Net,
    /// Whether it is a `!`.
    pub is_unless: bool,
}

impl Term {
    /// The two nets that it reads.
    pub(super) fn reads(self) -> [Net; 2] {
        [self.input, self.coil]
    }

    /// Its cost, which is a little more if it needs a `1` beside it.
    pub(super) fn cost(self) -> u32 {
        RELAY + u32::from(self.input == ONE)
    }

    /// Whether it could pass on a 0 while another passes on a 1. Every net is taken to be free to
    /// have any value, since on the way to settling it may.
    pub(super) fn may_oppose(self, other: Self) -> bool {
        let is_impossible = self.input == other.input
            || self.coil == other.coil && self.is_unless != other.is_unless
            || self.input == other.coil && !other.is_unless
            || other.input == self.coil && self.is_unless;
        !is_impossible
    }
}

/// A network. The sources have no relays, and all but [`ONE`] may be driven with a strong 0.
#[derive(Clone, Debug)]
pub(super) struct Network {
    pub sources: usize,
    /// The relays that drive each net. Those of a net that no output depends on mean nothing.
    pub drivers: Vec<Vec<Term>>,
    pub outputs: Vec<Net>,
}

/// What follows from a network's structure.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// The nets that some output depends on, but for the sources, each after those that it reads.
    pub order: Vec<Net>,
    /// How many relays and outputs read each net.
    pub readers: Vec<u32>,
    /// Whether a strong 0 can reach each net.
    pub is_strong: Vec<bool>,
    /// Whether a strong 0 on each net could make a short further on.
    pub must_be_weak: Vec<bool>,
    pub cost: u32,
}

impl Survey {
    /// Whether no tick of any step can have a short.
    pub(super) fn is_safe(&self) -> bool {
        !self.is_strong.iter().zip(&self.must_be_weak).any(|(&strong, &weak)| strong && weak)
    }
}

impl Network {
    /// The cost of the relays that some output depends on.
    pub(super) fn cost(&self) -> u32 {
        let mut survey = Survey::default();
        self.survey(&mut survey);
        survey.cost
    }

    /// Works out a survey, in the room of an old one.
    pub(super) fn survey(&self, survey: &mut Survey) {
        let Survey { order, readers, is_strong, must_be_weak, cost } = survey;
        let count = self.drivers.len();
        order.clear();
        *readers = vec![0; count];
        (*is_strong, *must_be_weak, *cost) = (vec![false; count], vec![false; count], 0);
        is_strong[ONE + 1..self.sources].fill(true);

        // Each entry is a net, and how many of its relays' terminals have been followed.
        let mut path: Vec<(Net, usize)> = Vec::new();
        for &output in &self.outputs {
            let mut next = Some(output);
            loop {
                if let Some(net) = next {
                    readers[net] += 1;
                    path.extend((readers[net] == 1 && net >= self.sources).then_some((net, 0)));
                }
                let Some((net, followed)) = path.last_mut() else { break };
                let terms = &self.drivers[*net];
                next = terms.get(*followed / 2).map(|term| term.reads()[*followed % 2]);
                *followed += 1;
                if next.is_none() {
                    is_strong[*net] = terms.iter().any(|term| is_strong[term.input]);
                    *cost += terms.iter().map(|term| term.cost()).sum::<u32>();
                    order.push(*net);
                    path.pop();
                }
            }
        }
        for &net in order.iter().rev() {
            let terms = &self.drivers[net];
            for term in terms {
                must_be_weak[term.input] |=
                    must_be_weak[net] || terms.iter().any(|&other| term.may_oppose(other));
            }
        }
    }

    /// Makes its gates in a graph, given those of the sources, and returns the outputs.
    pub(super) fn gates(&self, graph: &mut Aig, sources: &[Lit]) -> Vec<Lit> {
        let (mut survey, mut nets) = (Survey::default(), sources.to_vec());
        self.survey(&mut survey);
        nets.resize(self.drivers.len(), Lit::ZERO);
        for &net in &survey.order {
            let passed =
                |it: &Term| graph.and(nets[it.input], nets[it.coil].inverted_if(it.is_unless));
            let mut terms = Vec::from_iter(self.drivers[net].iter().map(passed));
            terms.sort_unstable();
            nets[net] = graph.any(terms);
        }
        self.outputs.iter().map(|&net| nets[net]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_safe(terms: [(Net, Net, bool); 2]) -> bool {
        let mut drivers = vec![Vec::new(); 4];
        drivers.push(terms.map(|(input, coil, is_unless)| Term { input, coil, is_unless }).into());
        let mut survey = Survey::default();
        Network { sources: 4, drivers, outputs: vec![4] }.survey(&mut survey);
        survey.is_safe()
    }

    #[test]
    fn inputs_may_be_joined_through_a_selector_or_crossed_relays_but_not_as_an_or() {
        assert!(is_safe([(1, 3, false), (2, 3, true)]));
        assert!(is_safe([(1, 2, true), (2, 1, true)]));
        assert!(is_safe([(ONE, 1, false), (ONE, 2, false)]));
        assert!(!is_safe([(1, 3, false), (2, 3, false)]));
        assert!(!is_safe([(ONE, 1, false), (2, 3, false)]));
    }
}
