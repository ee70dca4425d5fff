//! Facts about settled states, for each level of the clocks.
//!
//! Before any state is seen, every fact is believed. Each state that is seen takes away the facts
//! that it breaks, so what is left is always the strongest guess that fits.

use indexmap::IndexMap;
use relayc_logic::Lit;
use relayc_sim::{NetId, Word};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::lockstep::Lockstep;
use crate::symbolic::{State, Symbolic};

/// The most signals among which implications are guessed, since each pair gives four.
const MOST_PAIRED: usize = 160;

/// Which kinds of fact are guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// That two signals are equal or opposite, or that one is constant.
    Equivalences,
    /// Also that one signal implies another, as in a counter that never passes 9.
    Implications,
}

/// One bit of a settled state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Signal {
    Zero,
    /// A bit of the model's state: an input lane, or a stored bit of the stage.
    Model(usize),
    /// Whether a net that stores something is driven 1, or else whether it is driven 0.
    Rail {
        board: usize,
        net: NetId,
        is_one: bool,
    },
}

/// A signal or its inverse. The signal is an index into those of its phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub signal: usize,
    pub is_inverted: bool,
}

/// What is believed of the states in one phase.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts {
    /// Whether any state has been seen. If not, the belief is that none can be reached.
    pub is_reached: bool,
    /// Sets of terms that are always equal. The earliest signal of each comes first.
    pub classes: Vec<Vec<Term>>,
    /// Pairs of terms of which at least one is always 1.
    pub clauses: Vec<[Term; 2]>,
    /// The states that were seen one at a time, with a value for each signal.
    witnesses: Vec<Vec<bool>>,
}

/// The facts of every phase.
#[derive(Clone)]
pub(crate) struct Invariant<'a> {
    symbolic: &'a Symbolic<'a>,
    pub strength: Strength,
    /// For each phase: zero, then the model's bits, then the rails that store something.
    pub signals: Vec<Vec<Signal>>,
    pub facts: Vec<Facts>,
}

impl<'a> Invariant<'a> {
    pub(crate) fn new(symbolic: &'a Symbolic<'a>, strength: Strength) -> Self {
        let signals = symbolic.phases.iter().map(|phase| {
            let model = (0..symbolic.miter.logic.state_len()).map(Signal::Model);
            let rails = phase.feedback.iter().enumerate().flat_map(|(board, feedback)| {
                let rails = feedback.storage().flat_map(|net| [(net, true), (net, false)]);
                rails
                    .filter(|&(net, is_one)| {
                        feedback.constants[net.index()][usize::from(!is_one)].is_none()
                    })
                    .map(move |(net, is_one)| Signal::Rail { board, net, is_one })
            });
            [Signal::Zero].into_iter().chain(model).chain(rails).collect()
        });
        let facts = vec![Facts::default(); symbolic.phases.len()];
        Self { symbolic, strength, signals: signals.collect(), facts }
    }

    /// Drops the facts that some runs break. Returns whether there were any.
    pub(super) fn observe(&mut self, lockstep: &Lockstep, live: Word) -> bool {
        let (parts, model): (Vec<&[Word]>, _) = (lockstep.state().collect(), lockstep.model());
        let mut is_weakened = false;
        for (index, phase) in self.symbolic.phases.iter().enumerate() {
            let level =
                |&(lane, is_high): &(usize, bool)| model.inputs()[lane] ^ Word::splat(!is_high);
            let runs = phase.clocks.iter().map(level).fold(live, |all, it| all & it);
            let values = self.signals[index].iter().map(|signal| match *signal {
                Signal::Zero => Word::ZERO,
                Signal::Model(bit) => model.state()[bit],
                Signal::Rail { board, net, is_one } => {
                    parts[board][2 * net.index() + usize::from(!is_one)]
                }
            });
            is_weakened |= self.facts[index].fit(&values.collect::<Vec<_>>(), runs, self.strength);
        }
        is_weakened
    }

    /// Drops from a copy of a phase's facts those that one state breaks.
    pub(super) fn admit(&self, facts: &mut Facts, state: Vec<bool>) {
        let values: Vec<Word> = state.iter().map(|&it| Word::splat(it)).collect();
        facts.fit(&values, Word::ONES, self.strength);
        facts.witnesses.push(state);
    }

    /// Drops all that was dropped from such a copy. Returns whether anything was.
    pub(super) fn weaken(&mut self, phase: usize, copy: &Facts) -> bool {
        for state in &copy.witnesses {
            let values: Vec<Word> = state.iter().map(|&it| Word::splat(it)).collect();
            self.facts[phase].fit(&values, Word::ONES, self.strength);
        }
        !copy.witnesses.is_empty()
    }

    /// The literal of each of a phase's signals, in a state.
    pub(crate) fn literals(&self, phase: usize, state: &State) -> Vec<Lit> {
        self.signals[phase].iter().map(|signal| signal.get(state)).collect()
    }

    /// The signals of `phase` that equal neither a constant nor an earlier signal.
    pub(super) fn list_free_signals(&self, phase: usize) -> Vec<Signal> {
        let (signals, facts) = (&self.signals[phase], &self.facts[phase]);
        let mut is_free = vec![facts.is_reached; signals.len()];
        is_free[0] = false;
        facts
            .classes
            .iter()
            .flat_map(|class| &class[1..])
            .for_each(|term| is_free[term.signal] = false);
        signals
            .iter()
            .zip(is_free)
            .filter(|&(_, is_free)| is_free)
            .map(|(&signal, _)| signal)
            .collect()
    }

    /// The invariant with only the facts that define each phase, which need no proof.
    pub(super) fn without_guesses(symbolic: &'a Symbolic<'a>) -> Self {
        let mut invariant = Self::new(symbolic, Strength::Equivalences);
        for (facts, phase) in invariant.facts.iter_mut().zip(&symbolic.phases) {
            // Signal 0 is zero, 1 is whether a step was taken, and the input lanes follow.
            let clocks = phase.clocks.iter().map(|&(lane, level)| (2 + lane, level));
            let constants = [(0, false), (1, true)].into_iter().chain(clocks);
            let class = constants.map(|(signal, is_inverted)| Term { signal, is_inverted });
            *facts = Facts { is_reached: true, classes: vec![class.collect()], ..Facts::default() };
        }
        invariant
    }

    /// The nets of the first board whose value equals neither a constant nor a bit of the model.
    pub(super) fn unexplained(&self) -> Vec<NetId> {
        let mut nets = Vec::new();
        for (signals, facts) in self.signals.iter().zip(&self.facts).filter(|it| it.1.is_reached) {
            let is_known =
                |class: &&Vec<Term>| !matches!(signals[class[0].signal], Signal::Rail { .. });
            let explained: FxHashSet<usize> =
                facts.classes.iter().filter(is_known).flatten().map(|it| it.signal).collect();
            nets.extend(signals.iter().enumerate().filter_map(|(index, signal)| match *signal {
                Signal::Rail { board: 0, net, is_one: true } if !explained.contains(&index) => {
                    Some(net)
                }
                _ => None,
            }));
        }
        nets.sort_unstable();
        nets.dedup();
        nets
    }
}

impl Signal {
    /// Its literal in `state`.
    pub(crate) fn get(self, state: &State) -> Lit {
        match self {
            Self::Zero => Lit::ZERO,
            Self::Model(bit) => state.model[bit],
            Self::Rail { board, net, is_one: true } => state.boards[board][net.index()].one,
            Self::Rail { board, net, is_one: false } => state.boards[board][net.index()].zero,
        }
    }

    /// Gives it a literal in a state.
    pub(crate) fn set(self, state: &mut State, literal: Lit) {
        match self {
            Self::Zero => {}
            Self::Model(bit) => state.model[bit] = literal,
            Self::Rail { board, net, is_one: true } => {
                state.boards[board][net.index()].one = literal
            }
            Self::Rail { board, net, is_one: false } => {
                state.boards[board][net.index()].zero = literal
            }
        }
    }
}

impl Term {
    /// Its literal, given that of each signal.
    pub(crate) fn of(self, literals: &[Lit]) -> Lit {
        literals[self.signal].inverted_if(self.is_inverted)
    }
}

impl Facts {
    /// The number of terms and clauses, which measures the work of fitting them to a state.
    pub(super) fn get_size(&self) -> usize {
        self.classes.iter().map(Vec::len).sum::<usize>() + self.clauses.len()
    }

    /// Keeps the facts that hold in some runs, by partition refinement. Returns whether any went.
    fn fit(&mut self, values: &[Word], runs: Word, strength: Strength) -> bool {
        let Some(first) = runs.runs().next() else { return false };
        let is_first = !std::mem::replace(&mut self.is_reached, true);
        if is_first {
            let term = |signal: usize| Term { signal, is_inverted: values[signal].get(first) };
            self.classes = vec![(0..values.len()).map(term).collect()];
            if strength == Strength::Implications {
                self.clauses = every_clause(values.len().min(MOST_PAIRED));
            }
        }
        let value = |term: Term| (values[term.signal] ^ Word::splat(term.is_inverted)) & runs;
        let is_broken =
            |class: &mut Vec<Term>| class.iter().any(|&it| value(it) != value(class[0]));
        let broken: Vec<Vec<Term>> = self.classes.extract_if(.., is_broken).collect();
        for class in &broken {
            let mut parts = IndexMap::<Word, Vec<Term>, FxBuildHasher>::default();
            class.iter().for_each(|&term| parts.entry(value(term)).or_default().push(term));
            self.classes.extend(parts.into_values().filter(|part| part.len() > 1));
        }
        let clauses = self.clauses.len();
        self.clauses.retain(|&[a, b]| value(a) | value(b) == runs);
        is_first || !broken.is_empty() || self.clauses.len() < clauses
    }
}

/// Every clause of two terms over the first signals, but for the constant.
fn every_clause(signals: usize) -> Vec<[Term; 2]> {
    let terms = |signal| [false, true].map(|is_inverted| Term { signal, is_inverted });
    let pairs = (1..signals).flat_map(|high| (1..high).map(move |low| (low, high)));
    pairs
        .flat_map(|(low, high)| terms(low).map(|a| terms(high).map(|b| [a, b])))
        .flatten()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_facts_that_fit_every_state_are_kept() {
        let mut facts = Facts::default();
        let mut see = |bits: [u8; 5]| {
            facts.fit(&bits.map(|it| Word::splat(it == 1)), Word::ONES, Strength::Implications)
        };
        // Signal 2 is the inverse of 1, 3 is always 1, and 4 is 1 only when 1 is.
        assert!(see([0, 0, 1, 1, 0]) && see([0, 1, 0, 1, 0]) && see([0, 1, 0, 1, 1]));
        assert!(!see([0, 1, 0, 1, 0]));
        let term = |signal, is_inverted| Term { signal, is_inverted };
        facts.classes.sort_by_key(|class| class[0].signal);
        assert_eq!(
            facts.classes,
            [[term(0, false), term(3, true)], [term(1, false), term(2, true)]]
        );
        assert!(facts.clauses.contains(&[term(1, false), term(4, true)]));
        assert!(!facts.clauses.contains(&[term(1, true), term(4, false)]));
    }
}
