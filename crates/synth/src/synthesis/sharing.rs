//! Resource sharing: where a selector picks between sums, one adder does for them all.
//!
//! Each lane of an adder passes the carry on or gives one of its own. So a choice of adders is one adder
//! that chooses what its lanes do. That choice depends on a lane's own two bits and on control lines that
//! all lanes share, which makes it a table of four lines that are worked out once.

use relayc_stage::schematic::{Adder, Aig, Lit, Node, Schematic, Storage};
use rustc_hash::FxHashMap;

use super::cofactor::as_table;

/// The fewest bits for which an adder is shared.
const NARROWEST: usize = 4;
/// The most gates and adders of a schematic that is searched.
const MOST_GATES: usize = 20_000;
const MOST_ADDERS: usize = 256;

/// A number whose bits are gates of the schematic.
struct Word {
    bits: Vec<Lit>,
    source: Source,
}

/// How a word comes about.
enum Source {
    /// From the adder with this index.
    Sum(usize),
    /// By a condition, as one of two earlier words.
    Choice(Lit, [usize; 2]),
    /// In any other way, which counts as a sum with no carries.
    Plain,
}

/// Gives a schematic that does the same with fewer adders, if it finds any to share.
pub(super) fn share_adders(schematic: &Schematic) -> Option<Schematic> {
    let (mut graph, adders) = (schematic.graph.clone(), &schematic.wiring.adders);
    if graph.node_count() > MOST_GATES || !(2..=MOST_ADDERS).contains(&adders.len()) {
        return None;
    }
    let count = graph.node_count();
    let words = find_words(&mut graph, adders);
    let mut planned = FxHashMap::default();
    for (index, word) in words.iter().enumerate() {
        let Source::Choice(by, _) = word.source else { continue };
        let is_own = |bit: &Lit| matches!(graph.node(*bit), Node::Select([it, ..]) if it == by);
        planned.extend(
            word.bits
                .iter()
                .enumerate()
                .filter(|it| is_own(it.1))
                .map(|(lane, bit)| (bit.node(), (index, lane))),
        );
    }
    if planned.is_empty() {
        return None;
    }
    let mut rewriter =
        Rewriter { graph, adders, words: &words, images: Vec::new(), sums: FxHashMap::default() };
    for node in 0..count {
        let image = match planned.get(&node) {
            Some(&(word, lane)) => rewriter.sum(word)[lane],
            None => rewriter.copy(Lit::of_node(node)),
        };
        rewriter.images.push(image);
    }
    let mut shared = schematic.clone();
    let stored = shared.storage.iter_mut().flat_map(|bit| match bit {
        Storage::Register { enable, next, .. } => [enable, next],
        Storage::Latch { gate, value } => [gate, value],
    });
    shared
        .ports
        .iter_mut()
        .flat_map(|port| &mut port.1)
        .chain(stored)
        .for_each(|bit| *bit = rewriter.image(*bit));
    Some(Schematic { graph: rewriter.graph, ..shared })
}

/// Lists the sums, the choices between them, and the choices between those and anything else.
fn find_words(graph: &mut Aig, adders: &[Adder]) -> Vec<Word> {
    let selectors =
        (0..graph.node_count()).filter_map(|node| match graph.node(Lit::of_node(node)) {
            Node::Select(operands) => Some(operands),
            _ => None,
        });
    let selectors = Vec::from_iter(selectors);
    let rivals = selectors.iter().flat_map(|&[by, a, b]| [((by, 0, a), b), ((by, 1, b), a)]);
    let rivals = FxHashMap::from_iter(rivals);
    let sums = adders.iter().enumerate().filter(|(_, adder)| adder.sum.len() >= NARROWEST);
    let mut words = Vec::from_iter(
        sums.map(|(index, it)| Word { bits: it.sum.clone(), source: Source::Sum(index) }),
    );
    // Low bits are alike in many sums, so a word is known by a higher one.
    let mut known = FxHashMap::from_iter(
        words.iter().enumerate().map(|(index, it)| (it.bits[NARROWEST - 1], index)),
    );
    for [by, then, otherwise] in selectors {
        let pair = match [then, otherwise].map(|bit| known.get(&bit).copied()) {
            [Some(a), Some(b)] => [a, b],
            [Some(word), None] | [None, Some(word)]
                if matches!(words[word].source, Source::Choice(..)) =>
            {
                let side = usize::from(!known.contains_key(&then));
                let bits = Vec::from_iter(
                    words[word].bits.iter().map_while(|&bit| rivals.get(&(by, side, bit)).copied()),
                );
                if bits.len() < NARROWEST {
                    continue;
                }
                words.push(Word { bits, source: Source::Plain });
                if side == 0 { [word, words.len() - 1] } else { [words.len() - 1, word] }
            }
            _ => continue,
        };
        let lanes = words[pair[0]].bits.iter().zip(&words[pair[1]].bits);
        let bits = Vec::from_iter(lanes.map(|(&a, &b)| graph.select(by, a, b)));
        known.insert(bits[NARROWEST - 1], words.len());
        words.push(Word { bits, source: Source::Choice(by, pair) });
        if words.len() > 2 * MOST_ADDERS {
            break;
        }
    }
    words
}

/// An adder, as what each lane does with the carry.
#[derive(Clone)]
struct Lanes {
    /// Whether each lane passes the carry on.
    passes: Vec<Lit>,
    /// The carry that each gives where it does not.
    gives: Vec<Lit>,
    carry_in: Lit,
}

/// Makes the gates again, in order, with the shared adders among them.
struct Rewriter<'a> {
    graph: Aig,
    adders: &'a [Adder],
    words: &'a [Word],
    /// What each node so far has become.
    images: Vec<Lit>,
    /// The lanes and the result of each word's adder.
    sums: FxHashMap<usize, (Lanes, Vec<Lit>)>,
}

impl Rewriter<'_> {
    /// What a literal has become. One that has not been reached still has its old gates.
    fn image(&self, bit: Lit) -> Lit {
        self.images.get(bit.node()).map_or(bit, |image| image.inverted_if(bit.is_inverted()))
    }

    fn copy(&mut self, bit: Lit) -> Lit {
        let node = self.graph.node(bit);
        let operands = Vec::from_iter(node.operands().iter().map(|&it| self.image(it)));
        super::cofactor::remake(&mut self.graph, bit, &operands)
    }

    fn sum(&mut self, word: usize) -> &[Lit] {
        if !self.sums.contains_key(&word) {
            let lanes = self.lanes(word);
            let (passes, gives) =
                (as_table(&mut self.graph, &lanes.passes), as_table(&mut self.graph, &lanes.gives));
            let (graph, mut carry) = (&mut self.graph, lanes.carry_in);
            let sum = passes.into_iter().zip(gives).map(|(passes, gives)| {
                let sum = graph.xor(passes, carry);
                carry = graph.select(passes, carry, gives);
                sum
            });
            let sum = sum.collect();
            self.sums.insert(word, (lanes, sum));
        }
        &self.sums[&word].1
    }

    fn lanes(&mut self, word: usize) -> Lanes {
        if let Some((lanes, _)) = self.sums.get(&word) {
            return lanes.clone();
        }
        let images = |bits: &[Lit]| Vec::from_iter(bits.iter().map(|&bit| self.image(bit)));
        match &self.words[word] {
            Word { bits, source: Source::Plain } => Lanes {
                passes: images(bits),
                gives: vec![Lit::ZERO; bits.len()],
                carry_in: Lit::ZERO,
            },
            &Word { source: Source::Sum(adder), .. } => {
                let Adder { operands, carry, .. } = &self.adders[adder];
                let [gives, other] = operands.each_ref().map(|bits| images(bits));
                let passes = gives.iter().zip(other).map(|(&a, b)| self.graph.xor(a, b)).collect();
                Lanes { passes, gives, carry_in: *carry }
            }
            &Word { source: Source::Choice(by, pair), .. } => {
                let [a, b] = pair.map(|side| {
                    self.sum(side);
                    self.lanes(side)
                });
                let by = self.image(by);
                let mut choose = |a: &[Lit], b: &[Lit]| {
                    Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| self.graph.select(by, a, b)))
                };
                let carry_in = choose(&[a.carry_in], &[b.carry_in])[0];
                Lanes {
                    passes: choose(&a.passes, &b.passes),
                    gives: choose(&a.gives, &b.gives),
                    carry_in,
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use relayc_diagnostic::FileId;
    use relayc_logic::{Budget, Never, Satisfiability};
    use relayc_stage::Stage;

    use super::*;

    #[test]
    fn a_shared_adder_gives_every_sum_as_it_was() {
        for (formula, is_shared) in [
            ("(if s then a + b else a - b)[5:0]", true),
            ("if t then [a and b, not a][s] else [a + b, a + 1, b - a, a - 1][{s, u}][5:0]", true),
            ("((if s then a + b else b - 3) + (if t then a + 5 else a - b))[5:0]", true),
            ("if s then (a + 1)[5:0] else b", false),
        ] {
            let text = format!(
                "inputs = ['a[6]', 'b[6]', 's', 't', 'u']\noutputs = ['y[6]']\nbehaviour = 'y = {formula}'"
            );
            let stage = Stage::parse(FileId::default(), &text).unwrap();
            let shared = share_adders(stage.schematic());
            assert_eq!(shared.is_some(), is_shared, "{formula}");
            let Some(Schematic { mut graph, ports, .. }) = shared else { continue };
            for (old, new) in stage.schematic().ports.iter().zip(ports) {
                let differ = graph.xor(old.1[0], new.1[0]);
                let answer = graph.satisfy(differ, &mut Budget { work: u64::MAX, cancel: &Never });
                assert_eq!(answer, Satisfiability::Impossible, "{formula}");
            }
        }
    }
}
