//! Looks for relays that give a function from nets that are there, with at most one net more.

use relayc_grade::Rng;

use super::network::{Net, ONE, RELAY, Term};
use super::signatures::{Signature, Signatures, mask};

/// The patterns in which a net must be 1, and those in which it must be 0.
#[derive(Clone)]
pub(super) struct Function {
    pub on: Signature,
    pub off: Signature,
}

impl Function {
    pub(super) fn inverse(self) -> Self {
        Self { on: self.off, off: self.on }
    }

    /// The same, wanted only where a signature has one value.
    fn within(&self, signature: &[u64], is_inverted: bool) -> Self {
        let keep = |set: &Signature| {
            set.iter().zip(signature).map(|(a, b)| a & (b ^ mask(is_inverted))).collect()
        };
        Self { on: keep(&self.on), off: keep(&self.off) }
    }

    /// Its XOR with a signature.
    fn xor(&self, signature: &[u64]) -> Self {
        let mix = |a: &Signature, b: &Signature| {
            a.iter().zip(b).zip(signature).map(|((a, b), by)| a & !by | b & by).collect()
        };
        Self { on: mix(&self.on, &self.off), off: mix(&self.off, &self.on) }
    }
}

/// A net that new relays may read.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    pub net: Net,
    /// The cost of the relays that would go if nothing read it.
    pub price: u32,
    pub is_strong: bool,
}

impl Divisor {
    /// Whether a relay may pass it on to a net.
    fn may_feed(self, must_be_weak: bool) -> bool {
        !(must_be_weak && self.is_strong)
    }
}

/// A search among some divisors.
pub(super) struct Coverer<'a> {
    pub signatures: &'a Signatures,
    pub divisors: &'a [Divisor],
    pub rng: &'a mut Rng,
    /// How many relays have been tried against the patterns.
    pub work: u64,
}

/// The relays chosen so far for one net, each with whether it can pass a strong 0.
type Chosen = Vec<(Term, bool)>;

impl Coverer<'_> {
    /// The cheapest divisor that has a function already.
    pub(super) fn equal(&mut self, function: &Function, must_be_weak: bool) -> Option<Net> {
        let fits = |it: &&Divisor| {
            let value = self.signatures.of(it.net);
            it.may_feed(must_be_weak)
                && !meets(&function.off, value, false)
                && !meets(&function.on, value, true)
        };
        self.divisors.iter().filter(fits).min_by_key(|it| it.price).map(|it| it.net)
    }

    /// Covers a function greedily with relays that cost no more than `budget`.
    pub(super) fn cover(
        &mut self,
        function: &Function,
        must_be_weak: bool,
        budget: u32,
    ) -> Option<Vec<Term>> {
        let (mut left, mut chosen) = (function.clone(), Chosen::new());
        while left.on.iter().any(|&word| word != 0) {
            if (chosen.len() as u32 + 1) * RELAY > budget {
                return None;
            }
            self.extend(&mut left, &mut chosen, must_be_weak)?;
        }
        Some(chosen.into_iter().map(|it| it.0).collect())
    }

    /// Gives a function by way of a new net, `inner`. Returns the relays of both.
    pub(super) fn decompose(
        &mut self,
        function: &Function,
        inner: Net,
        must_be_weak: bool,
        budget: u32,
    ) -> Option<[Vec<Term>; 2]> {
        let (outer, wanted) = match self.rng.below(4) {
            0 => self.exclusive_or(function, inner, must_be_weak)?,
            1 => self.last_relay(function, Chosen::new(), inner, must_be_weak)?,
            _ => {
                let (mut left, mut chosen) = (function.clone(), Chosen::new());
                self.extend(&mut left, &mut chosen, must_be_weak)?;
                self.last_relay(&left, chosen, inner, must_be_weak)?
            }
        };
        let opposes =
            |term: &Term| must_be_weak || outer.iter().any(|&other| term.may_oppose(other));
        let is_weak = outer.iter().any(|term| term.input == inner && opposes(term));
        let terms =
            self.cover(&wanted, is_weak, budget.checked_sub(outer.len() as u32 * RELAY)?)?;
        Some([outer, terms])
    }

    /// Two crossed `!` between `inner` and a divisor, and what `inner` then has to be.
    fn exclusive_or(
        &mut self,
        function: &Function,
        inner: Net,
        must_be_weak: bool,
    ) -> Option<(Vec<Term>, Function)> {
        // The nearest divisors come first, and are the likeliest.
        let reach = self.rng.index(self.divisors.len()) + 1;
        let Divisor { net, is_strong, .. } = self.rng.pick(&self.divisors[..reach]);
        let crossed =
            [(inner, net), (net, inner)].map(|(input, coil)| Term { input, coil, is_unless: true });
        (net != ONE && !(must_be_weak && is_strong))
            .then(|| (crossed.into(), function.xor(self.signatures.of(net))))
    }

    /// Adds one relay, between `inner` and a divisor, for all that is left of a function. Returns the
    /// relays, and what `inner` then has to be.
    fn last_relay(
        &mut self,
        left: &Function,
        chosen: Chosen,
        inner: Net,
        must_be_weak: bool,
    ) -> Option<(Vec<Term>, Function)> {
        let mut options = Vec::new();
        for divisor in self.divisors.iter().filter(|it| it.net != ONE) {
            for is_unless in [false, true] {
                if meets(&left.on, self.signatures.of(divisor.net), !is_unless) {
                    continue;
                }
                options.push((Term { input: inner, coil: divisor.net, is_unless }, false));
                if !is_unless && divisor.may_feed(must_be_weak) {
                    let fed = [false, true].map(|is_unless| Term {
                        input: divisor.net,
                        coil: inner,
                        is_unless,
                    });
                    options.extend(fed.map(|term| (term, divisor.is_strong)));
                }
            }
        }
        options.push((Term { input: ONE, coil: inner, is_unless: true }, false));
        options.retain(|&option| can_join(option, &chosen));
        let (term, _) = *options.get(self.rng.index(options.len().max(1)))?;
        let wanted = match (term.input == inner, term.is_unless) {
            (true, _) => left.within(self.signatures.of(term.coil), term.is_unless),
            (false, false) => left.within(self.signatures.of(term.input), false),
            (false, true) => left.within(self.signatures.of(term.input), false).inverse(),
        };
        Some((chosen.into_iter().map(|it| it.0).chain([term]).collect(), wanted))
    }

    /// Adds a relay that covers a random pattern of those that are left, and as many others as it can.
    fn extend(
        &mut self,
        left: &mut Function,
        chosen: &mut Chosen,
        must_be_weak: bool,
    ) -> Option<()> {
        let (signatures, words) = (self.signatures, left.on.len());
        let start = self.rng.index(words);
        let word = (start..words).chain(0..start).find(|&word| left.on[word] != 0)?;
        let turn = self.rng.below(64);
        let bit = (left.on[word].rotate_right(turn).trailing_zeros() + turn) % 64;
        let is_one = |net: Net| signatures.of(net)[word] >> bit & 1 == 1;

        // Nearly every relay is ruled out by one word that is rich in patterns.
        let sieve = (0..words).max_by_key(|&word| left.off[word].count_ones()).unwrap_or(0);
        let closing =
            |it: &Divisor| (signatures.of(it.net)[sieve] ^ mask(!is_one(it.net))) & left.off[sieve];
        let coils = Vec::from_iter(self.divisors.iter().map(closing));
        let total: u32 = left.on.iter().map(|word| word.count_ones()).sum();
        let mut best = None;
        for (input, &passes) in self.divisors.iter().zip(&coils) {
            if !is_one(input.net) || !input.may_feed(must_be_weak) {
                continue;
            }
            self.work += coils.len() as u64;
            for (coil, _) in self.divisors.iter().zip(&coils).filter(|it| it.1 & passes == 0) {
                let term = Term { input: input.net, coil: coil.net, is_unless: !is_one(coil.net) };
                if coil.net == ONE
                    || coil.net == input.net
                    || !can_join((term, input.is_strong), chosen)
                {
                    continue;
                }
                self.work += words as u64 / 4;
                if signatures.passed(term).zip(&left.off).any(|(passed, off)| passed & off != 0) {
                    continue;
                }
                self.work += words as u64;
                let covered: u32 =
                    signatures.passed(term).zip(&left.on).map(|(a, b)| (a & b).count_ones()).sum();
                // What is left over will take at least one more relay.
                let more = if covered == total { 0 } else { 2 * RELAY - RELAY * covered / total };
                let cost = term.cost() + input.price.max(coil.price) + more + self.rng.below(RELAY);
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, (term, input.is_strong)));
                }
            }
        }
        let (_, relay) = best?;
        left.on.iter_mut().zip(signatures.passed(relay.0)).for_each(|(on, passed)| *on &= !passed);
        chosen.push(relay);
        Some(())
    }
}

/// Whether a relay can drive the same net as some others, with no short.
fn can_join((term, is_strong): (Term, bool), chosen: &Chosen) -> bool {
    !chosen.iter().any(|&(other, is_other_strong)| {
        is_strong && term.may_oppose(other) || is_other_strong && other.may_oppose(term)
    })
}

/// Whether a set of patterns has one in which a signature is 1, or if `is_inverted`, 0.
fn meets(set: &[u64], signature: &[u64], is_inverted: bool) -> bool {
    set.iter().zip(signature).any(|(set, value)| set & (value ^ mask(is_inverted)) != 0)
}
