//! A near-canonical form of a tiling's circuit, to recognise one that has been seen before.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::nets::{Link, MAX_LINKS, Terminals};
use super::tiling::{TileRelay, Tiling};

/// A circuit spelt out in full, so that equal keys mean equal circuits. The converse nearly holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(Box<[u8]>);

/// How many nets leave a tiling, and whether they can be told apart.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Openings {
    /// Each is a certain net outside.
    Distinct(usize),
    /// They are pins, which will be tried in every order.
    Alike(usize),
}

/// The number, in a key, of the net of a `1`. Other nets count from 0.
const ONE: u8 = MAX_LINKS as u8;
/// The number, in a key, of no net.
const NONE: u8 = ONE + 1;

impl Tiling {
    /// Makes the key of this tiling's circuit.
    pub(crate) fn key(&self, openings: Openings) -> Key {
        let (Openings::Distinct(count) | Openings::Alike(count)) = openings;
        let (mut numbers, mut next) = ([NONE; MAX_LINKS], 0);
        let mut number = |net: Option<Link>| match net {
            None => NONE,
            Some(net) if self.nets.meets(net).any(Terminals::ONE) => ONE,
            Some(net) => {
                if numbers[usize::from(net)] == NONE {
                    (numbers[usize::from(net)], next) = (next, next + 1);
                }
                numbers[usize::from(net)]
            }
        };
        let relays = self.relays_by_role(openings);
        let mut key = Vec::with_capacity(4 * relays.len() + count + 1);
        for (kind, nets) in relays {
            key.push(kind as u8);
            key.extend(nets.map(&mut number));
        }
        let first = key.len();
        key.extend((0..count as Link).map(|link| number(Some(self.nets.root(link)))));
        if matches!(openings, Openings::Alike(_)) {
            key[first..].sort_unstable();
        }
        key.push(count as u8);
        Key(key.into())
    }

    /// Sorts the relays by how they are wired, not where they lie, with two rounds of colour
    /// refinement.
    fn relays_by_role(&self, openings: Openings) -> Vec<TileRelay> {
        let (Openings::Distinct(count) | Openings::Alike(count)) = openings;
        let mut colours = [0_u64; MAX_LINKS];
        for link in 0..count as Link {
            let own = if matches!(openings, Openings::Distinct(_)) { 1 << link } else { 1 };
            colours[usize::from(self.nets.root(link))] += own;
        }
        let role = |&(kind, nets): &TileRelay, colours: &[u64; MAX_LINKS]| {
            let is_signal = |&net: &Link| !self.nets.meets(net).any(Terminals::ONE);
            let colour =
                |net: Option<Link>| net.filter(is_signal).map(|it| colours[usize::from(it)]);
            FxBuildHasher.hash_one((kind as u8, nets.map(colour)))
        };
        let mut relays: Vec<TileRelay> = self.relays().collect();
        for _ in 0..2 {
            let old = colours;
            for relay in &relays {
                let role = role(relay, &old);
                for (net, turn) in relay.1.into_iter().zip([7, 23, 41]) {
                    let Some(net) = net.map(usize::from) else { continue };
                    colours[net] = colours[net].wrapping_add(role.rotate_left(turn));
                }
            }
        }
        relays.sort_by_cached_key(|relay| role(relay, &colours));
        relays
    }
}
