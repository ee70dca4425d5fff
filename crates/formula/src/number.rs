//! Exact integer arithmetic in gates, with interval analysis to size each result.
//!
//! Nothing here wraps around. Each number knows the range that it can take, and has as many bits
//! as that range needs, in two's complement if the range goes below zero.

use relayc_logic::{Aig, Lit};

use crate::schematic::Adder;

/// An integer whose bits are gates.
#[derive(Clone, Debug)]
pub(crate) struct Number {
    /// The bits that its range needs, low bit first.
    bits: Vec<Lit>,
    /// A lower bound on its value.
    pub min: i128,
    /// An upper bound on its value.
    pub max: i128,
    /// The width that the language gives it. Pins, stored values and slices have one. Literals and
    /// sums do not.
    pub width: Option<usize>,
}

/// The bits needed for every number of a range.
fn size_of_range(min: i128, max: i128) -> usize {
    let magnitude = |end: i128| (i128::BITS - end.max(!end).leading_zeros()) as usize;
    magnitude(min).max(magnitude(max)) + usize::from(min < 0)
}

impl Number {
    /// Makes a number in a range that the caller vouches for, and folds it if it is constant. `bit`
    /// is asked for each bit that the range needs, from the lowest.
    fn new(min: i128, max: i128, bit: impl FnMut(usize) -> Lit) -> Self {
        let bits: Vec<Lit> = (0..size_of_range(min, max)).map(bit).collect();
        let number = Self { bits, min, max, width: None };
        let sign = number.sign().as_constant().map(|negative| -i128::from(negative));
        let known = number.bits.iter().rfold(sign, |value, bit| {
            Some(value?.wrapping_shl(1) | i128::from(bit.as_constant()?))
        });
        known.or((min == max).then_some(min)).map_or(number, Self::constant)
    }

    /// Makes a constant, which has no width.
    pub(crate) fn constant(value: i128) -> Self {
        let bits = (0..size_of_range(value, value)).map(|at| Lit::constant(value >> at & 1 == 1));
        Self { bits: bits.collect(), min: value, max: value, width: None }
    }

    /// Makes an unsigned number from at most 64 bits, low bit first. Their count is its width.
    pub(crate) fn from_bits(bits: &[Lit]) -> Self {
        Self::new(0, (1 << bits.len()) - 1, |at| bits[at]).with_width(Some(bits.len()))
    }

    /// The same number, with another width or none.
    pub(crate) fn with_width(self, width: Option<usize>) -> Self {
        Self { width, ..self }
    }

    /// Its value, if its range holds only one.
    pub(crate) fn as_constant(&self) -> Option<i128> {
        (self.min == self.max).then_some(self.min)
    }

    /// The number of bits that its range needs.
    pub(crate) fn size(&self) -> usize {
        self.bits.len()
    }

    /// Whether every value in its range is an unsigned number of `width` bits.
    pub(crate) fn fits(&self, width: usize) -> bool {
        self.min >= 0 && self.size() <= width
    }

    /// The bit at a position, with sign extension past the top.
    pub(crate) fn bit(&self, at: usize) -> Lit {
        self.bits.get(at).copied().unwrap_or_else(|| self.sign())
    }

    /// The lowest `count` bits, with sign extension.
    pub(crate) fn low_bits(&self, count: usize) -> Vec<Lit> {
        (0..count).map(|at| self.bit(at)).collect()
    }

    /// The bit that is 1 when it is negative.
    fn sign(&self) -> Lit {
        self.bits.last().copied().filter(|_| self.min < 0).unwrap_or(Lit::ZERO)
    }

    /// The same number, where the caller knows a better range for it.
    pub(crate) fn within(&self, min: i128, max: i128) -> Self {
        Self::new(min, max, |at| self.bit(at))
    }

    /// A number of the same range and width, made of other bits.
    pub(crate) fn map_bits(&self, bit: impl FnMut(Lit) -> Lit) -> Self {
        Self { bits: self.bits.iter().copied().map(bit).collect(), ..*self }
    }

    /// Reads the top of `width` bits as a sign.
    pub(crate) fn signed(&self, width: usize) -> Self {
        let half = 1 << (width - 1);
        Self::new(-half, half - 1, |at| self.bit(at))
    }

    /// Adds, with a ripple-carry adder.
    pub(crate) fn add(&self, other: &Self, graph: &mut Aig) -> Self {
        let mut carry = Lit::ZERO;
        Self::new(self.min + other.min, self.max + other.max, |at| {
            full_add(graph, self.bit(at), other.bit(at), &mut carry)
        })
    }

    /// Subtracts, by adding the other's complement and a carry.
    pub(crate) fn subtract(&self, other: &Self, graph: &mut Aig) -> Self {
        let mut carry = Lit::ONE;
        Self::new(self.min - other.max, self.max - other.min, |at| {
            full_add(graph, self.bit(at), !other.bit(at), &mut carry)
        })
    }

    /// The adder that [`Self::add`] or [`Self::subtract`] has made for a result.
    pub(crate) fn adder(&self, other: &Self, is_difference: bool, result: &Self) -> Adder {
        let (size, carry) = (result.size(), Lit::constant(is_difference));
        let second = (0..size).map(|at| other.bit(at).inverted_if(is_difference)).collect();
        Adder { operands: [self.low_bits(size), second], carry, sum: result.bits.clone() }
    }

    /// Multiplies, by shifting and adding.
    pub(crate) fn multiply(&self, other: &Self, graph: &mut Aig) -> Self {
        let (min, max) = self.extremes(other, i128::saturating_mul);
        let mut product = vec![Lit::ZERO; size_of_range(min, max)];
        for shift in 0..product.len() {
            let mut carry = Lit::ZERO;
            for (at, sum) in product[shift..].iter_mut().enumerate() {
                let partial = graph.and(self.bit(at), other.bit(shift));
                *sum = full_add(graph, *sum, partial, &mut carry);
            }
        }
        Self::new(min, max, |at| product[at])
    }

    /// Returns the quotient and the remainder, by restoring division. This must not be negative,
    /// and the divisor must be positive.
    pub(crate) fn divide(&self, divisor: &Self, graph: &mut Aig) -> (Self, Self) {
        let mut quotient = vec![Lit::ZERO; self.size()];
        let mut rest = Self::constant(0);
        for at in (0..self.size()).rev() {
            let doubled =
                |place: usize| place.checked_sub(1).map_or(self.bit(at), |it| rest.bit(it));
            let brought_down = Self::new(0, 2 * rest.max + 1, doubled);
            let reduced = brought_down.subtract(divisor, graph);
            quotient[at] = !reduced.sign();
            rest = Self::select(quotient[at], &reduced, &brought_down, graph)
                .within(0, brought_down.max.min(divisor.max - 1));
        }
        let quotient = Self::new(self.min / divisor.max, self.max / divisor.min, |at| quotient[at]);
        (quotient, rest.within(0, rest.max.min(self.max)))
    }

    /// Multiplies by 2 to the power of `places`, which is from 0 to 64.
    pub(crate) fn shift_left(&self, places: &Self, graph: &mut Aig) -> Self {
        let (min, max) = self.extremes(places, |value, places| value.saturating_mul(1 << places));
        let bits = self.low_bits(size_of_range(min, max));
        let bits = barrel_shift(bits, places, graph, |bits, at, by| {
            at.checked_sub(by).map_or(Lit::ZERO, |from| bits[from])
        });
        Self::new(min, max, |at| bits[at])
    }

    /// Divides by 2 to the power of `places`, which is from 0 to 64, and rounds down.
    pub(crate) fn shift_right(&self, places: &Self, graph: &mut Aig) -> Self {
        let (min, max) = self.extremes(places, |value, places| value >> places);
        let bits = barrel_shift(self.bits.clone(), places, graph, |bits, at, by| {
            bits.get(at + by).copied().unwrap_or(self.sign())
        });
        Self::new(min, max, |at| bits[at])
    }

    /// Applies a gate to each pair of bits. Neither number may be negative.
    pub(crate) fn bitwise(&self, other: &Self, mut gate: impl FnMut(Lit, Lit) -> Lit) -> Self {
        let size = self.size().max(other.size());
        let mut bits: Vec<Lit> = (0..size).map(|at| gate(self.bit(at), other.bit(at))).collect();
        while bits.pop_if(|top| *top == Lit::ZERO).is_some() {}
        Self::from_bits(&bits).with_width(None)
    }

    /// The bit that is 1 when this is less than the other.
    pub(crate) fn less_than(&self, other: &Self, graph: &mut Aig) -> Lit {
        self.subtract(other, graph).sign()
    }

    /// The bit that is 1 when the two are equal.
    pub(crate) fn equals(&self, other: &Self, graph: &mut Aig) -> Lit {
        let places = 0..=self.size().max(other.size());
        let same: Vec<Lit> = places.map(|at| !graph.xor(self.bit(at), other.bit(at))).collect();
        graph.all(same)
    }

    /// Picks one of two numbers by a condition. The result has a width if one side does and the
    /// other fits in it.
    pub(crate) fn select(condition: Lit, then: &Self, otherwise: &Self, graph: &mut Aig) -> Self {
        let (min, max) = (then.min.min(otherwise.min), then.max.max(otherwise.max));
        let either =
            Self::new(min, max, |at| graph.select(condition, then.bit(at), otherwise.bit(at)));
        let width = then.width.max(otherwise.width);
        either.with_width(width.filter(|&width| then.fits(width) && otherwise.fits(width)))
    }

    /// Picks the option at `index`, with a tree of multiplexers. The index's range must lie within
    /// the options.
    pub(crate) fn multiplex(options: &[Self], index: &Self, graph: &mut Aig) -> Self {
        index.multiplex_subtree(index.size(), 0, options, graph).expect("a range is not empty")
    }

    /// Builds the subtree for the options from `first` whose indexes differ only in their lowest
    /// `bits` bits. Returns `None` if this index can reach none of them.
    fn multiplex_subtree(
        &self,
        bits: usize,
        first: usize,
        options: &[Self],
        graph: &mut Aig,
    ) -> Option<Self> {
        if first as i128 > self.max || (first + (1 << bits)) as i128 <= self.min {
            return None;
        }
        let Some(top) = bits.checked_sub(1) else { return Some(options[first].clone()) };
        let low = self.multiplex_subtree(top, first, options, graph);
        match (low, self.multiplex_subtree(top, first + (1 << top), options, graph)) {
            (Some(low), Some(high)) => Some(Self::select(self.bit(top), &high, &low, graph)),
            (low, high) => low.or(high),
        }
    }

    /// The range of an operation that is at its least and greatest at the ends of its operands'.
    fn extremes(&self, other: &Self, operation: impl Fn(i128, i128) -> i128) -> (i128, i128) {
        let corners = [self.min, self.max].map(|a| [other.min, other.max].map(|b| operation(a, b)));
        let widen = |(min, max): (i128, i128), &it: &i128| (min.min(it), max.max(it));
        corners.as_flattened().iter().fold((i128::MAX, i128::MIN), widen)
    }
}

/// Builds a full adder. Returns the sum, and replaces `carry` by the carry out.
pub(crate) fn full_add(graph: &mut Aig, a: Lit, b: Lit, carry: &mut Lit) -> Lit {
    let differ = graph.xor(a, b);
    let sum = graph.xor(differ, *carry);
    *carry = graph.select(differ, *carry, a);
    sum
}

/// Builds a barrel shifter, with a stage for each bit of `places`. `moved(bits, at, by)` gives the
/// bit that a shift by `by` brings to position `at`.
fn barrel_shift(
    bits: Vec<Lit>,
    places: &Number,
    graph: &mut Aig,
    moved: impl Fn(&[Lit], usize, usize) -> Lit,
) -> Vec<Lit> {
    (0..places.size()).fold(bits, |bits, power| {
        let shift = |at| graph.select(places.bit(power), moved(&bits, at, 1 << power), bits[at]);
        (0..bits.len()).map(shift).collect()
    })
}
