//! One move of the search: gives a net other relays, and keeps them if they cost little enough.

use relayc_grade::Rng;

use super::cover::{Coverer, Divisor, Function};
use super::network::{Net, Network, ONE, RELAY, Survey, Term};
use super::signatures::Signatures;

/// The most nets that a move may read.
const MAX_DIVISORS: usize = 32;
/// The most relays that a move gives to one net.
const MAX_TERMS: u32 = 8;
/// How often a move tries each kind of cover.
const ATTEMPTS: usize = 2;
/// The work that every move takes, and that for each net in a pass over them all.
const MOVE_WORK: usize = 3000;
const NET_WORK: usize = 35;

/// A network that is being changed, with its simulation.
pub(super) struct Search {
    pub network: Network,
    pub survey: Survey,
    pub signatures: Signatures,
    pub rng: Rng,
    /// The work done so far, in steps of about equal time.
    pub work: u64,
    /// The survey of a change that is on trial.
    trial: Survey,
    /// The nets that such a change has given new relays, with their old ones.
    undo: Vec<(Net, Vec<Term>)>,
}

impl Search {
    pub(super) fn new(network: Network, signatures: Signatures, rng: Rng) -> Self {
        let (survey, trial, undo) = Default::default();
        let mut search =
            Self { network: network.clone(), survey, signatures, rng, work: 0, trial, undo };
        search.restart(network);
        search
    }

    /// Goes on from another network with the same sources.
    pub(super) fn restart(&mut self, network: Network) {
        self.network = network;
        self.network.survey(&mut self.survey);
        self.signatures.update(&self.network, &self.survey, |_| true);
    }

    /// Picks a net, and makes the cheapest of a few changes to it that raise the cost by no more than
    /// `slack`.
    pub(super) fn step(&mut self, slack: u32) {
        let (root, inner) = (self.rng.pick(&self.survey.order), self.unused_net());
        let mut best = None;
        for change in self.changes(root, inner, slack) {
            let outputs = self.network.outputs.clone();
            self.apply(root, inner, change.clone());
            // Noise lets changes of about the same cost take turns.
            let score = self.trial.cost + self.rng.below(2 * RELAY);
            let is_allowed = self.trial.cost <= self.survey.cost + slack && self.trial.is_safe();
            if is_allowed && best.as_ref().is_none_or(|(least, _)| score < *least) {
                best = Some((score, change));
            }
            self.network.outputs = outputs;
            self.undo.drain(..).rev().for_each(|(net, terms)| self.network.drivers[net] = terms);
        }
        let Some((_, change)) = best else { return };
        self.apply(root, inner, change);
        std::mem::swap(&mut self.survey, &mut self.trial);
        self.signatures
            .update(&self.network, &self.survey, |net| self.undo.iter().any(|it| it.0 == net));
        self.undo.clear();
    }

    /// Finds some other ways to give a net's function, which may use `inner` as a new net.
    fn changes(&mut self, root: Net, inner: Net, slack: u32) -> Vec<Change> {
        let (care, depends) = self.signatures.observability(&self.network, &self.survey, root);
        let simulated = depends.iter().filter(|&&it| it).count() * care.len();
        self.work += (MOVE_WORK + NET_WORK * self.survey.order.len() + 2 * simulated) as u64;
        let value = self.signatures.of(root);
        let part = |invert: u64| {
            care.iter().zip(value).map(|(care, value)| care & (value ^ invert)).collect()
        };
        let function = Function { on: part(0), off: part(u64::MAX) };
        let (prices, freed) = self.prices(root);
        let divisors = self.divisors(root, &depends, &prices);
        let (must_be_weak, budget) =
            (self.survey.must_be_weak[root], (freed + slack).min(MAX_TERMS * RELAY));

        let mut coverer = Coverer {
            signatures: &self.signatures,
            divisors: &divisors,
            rng: &mut self.rng,
            work: 0,
        };
        if let Some(other) = coverer.equal(&function, must_be_weak) {
            return vec![Change::Merge(other)];
        }
        let (inverse, present) = (function.clone().inverse(), &self.network.drivers[root]);
        let is_new = |terms: &Vec<Term>| {
            terms.len() != present.len() || terms.iter().any(|it| !present.contains(it))
        };
        let mut changes = Vec::from_iter(
            coverer.equal(&inverse, false).map(|other| Change::Invert(other, Vec::new())),
        );
        for _ in 0..ATTEMPTS {
            let direct = coverer.cover(&function, must_be_weak, budget).filter(is_new);
            changes.extend(direct.map(|terms| Change::Drive(terms, Vec::new())));
            changes.extend(
                coverer.cover(&inverse, false, budget).map(|terms| Change::Invert(inner, terms)),
            );
            let nested = coverer.decompose(&function, inner, must_be_weak, budget);
            changes.extend(nested.map(|[outer, terms]| Change::Drive(outer, terms)));
        }
        self.work += coverer.work;
        changes
    }

    /// Makes a change, and surveys the result as the trial.
    fn apply(&mut self, root: Net, inner: Net, change: Change) {
        match change {
            Change::Drive(outer, terms) => {
                self.drive(root, outer);
                self.drive(inner, terms);
            }
            Change::Merge(other) => {
                let renamed = |net| if net == root { other } else { net };
                self.rewrite_readers(root, |it, _| Term {
                    input: renamed(it.input),
                    coil: renamed(it.coil),
                    ..it
                });
                self.network.outputs.iter_mut().for_each(|net| *net = renamed(*net));
            }
            Change::Invert(inverse, terms) => {
                // A coil takes the inverse for nothing, and so may the `in` of a `&`, by changing places.
                self.rewrite_readers(root, |it, may_swap| match it {
                    Term { coil, is_unless, .. } if coil == root => {
                        Term { coil: inverse, is_unless: !is_unless, ..it }
                    }
                    Term { coil, is_unless: false, .. } if may_swap => {
                        Term { input: coil, coil: inverse, is_unless: true }
                    }
                    _ => it,
                });
                self.drive(root, vec![Term { input: ONE, coil: inverse, is_unless: true }]);
                self.drive(inner, terms);
            }
        }
        self.network.survey(&mut self.trial);
        self.work += (NET_WORK * self.survey.order.len()) as u64;
    }

    fn drive(&mut self, net: Net, terms: Vec<Term>) {
        self.undo.push((net, std::mem::replace(&mut self.network.drivers[net], terms)));
    }

    /// Rewrites each relay that reads a net. `rewrite` is told whether the relay's coil could safely
    /// be its `in`.
    fn rewrite_readers(&mut self, root: Net, rewrite: impl Fn(Term, bool) -> Term) {
        for index in 0..self.survey.order.len() {
            let net = self.survey.order[index];
            let (terms, survey) = (&self.network.drivers[net], &self.survey);
            let reads = |term: &Term| term.reads().contains(&root);
            if terms.iter().any(reads) {
                let is_alone = terms.len() == 1 && !survey.must_be_weak[net];
                let new = |term: &Term| {
                    if reads(term) {
                        rewrite(*term, is_alone || !survey.is_strong[term.coil])
                    } else {
                        *term
                    }
                };
                self.drive(net, terms.iter().map(new).collect());
            }
        }
    }

    /// The cost of keeping each net that only `root` needs, and that of all that would go with it.
    fn prices(&self, root: Net) -> (Vec<u32>, u32) {
        let (drivers, mut readers) = (&self.network.drivers, self.survey.readers.clone());
        let (mut cone, mut visited) = (vec![root], 0);
        while let Some(&net) = cone.get(visited) {
            visited += 1;
            for read in drivers[net].iter().flat_map(|term| term.reads()) {
                readers[read] -= 1;
                cone.extend((readers[read] == 0).then_some(read));
            }
        }
        let (mut prices, mut freed) = (vec![0; drivers.len()], 0);
        for &net in cone.iter().rev() {
            let own: u32 = drivers[net].iter().map(|term| term.cost()).sum();
            let below = drivers[net].iter().flat_map(|term| term.reads()).map(|read| prices[read]);
            prices[net] = own + below.max().unwrap_or(0);
            freed += own;
        }
        (prices, freed)
    }

    /// The nets that `root` may read, with first those that it reads already, and then those that
    /// depend on much the same sources.
    fn divisors(&mut self, root: Net, depends: &[bool], prices: &[u32]) -> Vec<Divisor> {
        let Network { sources, drivers, .. } = &self.network;
        let mut supports =
            Vec::from_iter((0..drivers.len()).map(|net| u128::from(net != ONE) << (net % 128)));
        for &net in &self.survey.order {
            supports[net] =
                drivers[net].iter().fold(0, |all, it| all | supports[it.input] | supports[it.coil]);
        }
        let mut depths = vec![u32::MAX; drivers.len()];
        let mut layer = vec![root];
        for depth in 0..3 {
            layer =
                layer.iter().flat_map(|&net| &drivers[net]).flat_map(|term| term.reads()).collect();
            layer.retain(|&net| {
                let is_new = depths[net] > depth;
                depths[net] = depths[net].min(depth);
                is_new
            });
        }
        depths[ONE] = 0;

        let noise = self.rng.below(u32::MAX) | 1;
        let distance = |net: Net| {
            let (extra, lacking) =
                (supports[net] & !supports[root], supports[root] & !supports[net]);
            let is_sibling = !drivers[net].is_empty()
                && drivers[net].iter().all(|it| depths[it.input].max(depths[it.coil]) < 3);
            let apart = if is_sibling {
                3
            } else {
                4 + 2 * extra.count_ones() + lacking.count_ones().min(8)
            };
            (depths[net].min(apart) + ((net as u32).wrapping_mul(noise) >> 30), net)
        };
        let nets =
            (0..*sources).chain(self.survey.order.iter().copied()).filter(|&net| !depends[net]);
        let mut nets = Vec::from_iter(nets.map(distance));
        if nets.len() > MAX_DIVISORS {
            nets.select_nth_unstable(MAX_DIVISORS);
            nets.truncate(MAX_DIVISORS);
        }
        nets.sort_unstable();
        let divisor = |(_, net): (u32, Net)| Divisor {
            net,
            price: prices[net],
            is_strong: self.survey.is_strong[net],
        };
        nets.into_iter().map(divisor).collect()
    }

    /// A net that nothing reads.
    fn unused_net(&mut self) -> Net {
        let mut nets = self.network.sources..self.survey.readers.len();
        nets.find(|&net| self.survey.readers[net] == 0).unwrap_or_else(|| {
            self.network.drivers.resize(self.survey.readers.len() + 1, Vec::new());
            self.survey.readers.len()
        })
    }
}

/// A new way to give a net's function.
#[derive(Clone)]
enum Change {
    /// Other relays for it, and those of a new net that they may read.
    Drive(Vec<Term>, Vec<Term>),
    /// Its readers take another net.
    Merge(Net),
    /// Its readers take a net that is its inverse, where they can. If that is new, these are its relays.
    Invert(Net, Vec<Term>),
}
