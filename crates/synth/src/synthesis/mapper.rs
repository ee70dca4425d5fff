//! Technology mapping: covers the gates of an and-inverter graph with relays.
//!
//! A relay is an AND with either sense of its coil, two on one coil are a selector, and weak nets
//! (1 or Z, never 0) join into an OR. An inverter costs a relay and a `1`, so most of the choosing
//! is over which polarity of each gate to build. Area flow is estimated from the inputs up, and
//! then each gate's match is chosen from the outputs down.

use relayc_board::RelayKind::{self, DefaultOff, DefaultOn};
use relayc_sim::{NetId, Relay};
use relayc_stage::schematic::{Aig, Lit, Node, Wiring};
use rustc_hash::FxHashMap;

use crate::circuit::{Circuit, ONE, OPEN, Origin};

/// The cost of a relay, which is the scale of every cost here.
const RELAY: u32 = 100;
/// The cost of a `1`, which relays can often share.
const SUPPLY: u32 = 30;

/// The most area flow of a signal. An XOR reads each operand twice, so along a chain the flow doubles.
const MOST_FLOW: u32 = 1 << 28;

/// A net that is 1 just when a bit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Signal {
    /// The literal that it carries.
    pub bit: Lit,
    /// Whether it has to be Z, and never 0, for the rest of the time.
    pub is_weak: bool,
}

impl Signal {
    /// The signal of a bit, at any strength.
    pub(super) fn any(bit: Lit) -> Self {
        Self { bit, is_weak: false }
    }

    /// The four signals of a node: either polarity, weak or not.
    fn of_node(node: usize) -> [Self; 4] {
        let bit = Lit::of_node(node);
        [(bit, false), (bit, true), (!bit, false), (!bit, true)]
            .map(|(bit, is_weak)| Self { bit, is_weak })
    }

    /// Its place among [`Self::of_node`].
    fn slot(self) -> usize {
        2 * usize::from(self.bit.is_inverted()) + usize::from(self.is_weak)
    }

    /// Whether it can stand in for a signal that is wanted.
    fn serves(self, wanted: Self) -> bool {
        self.bit == wanted.bit && self.is_weak >= wanted.is_weak
    }
}

/// One relay of a gate's match. The relays of a match share their output.
#[derive(Clone, Copy, Debug)]
struct Term {
    input: Signal,
    kind: RelayKind,
    coil: Lit,
}

/// The technology mapper. It collects the signals that are demanded, and then builds them.
pub(super) struct Mapper<'a> {
    graph: &'a Aig,
    wiring: &'a Wiring,
    /// The net of each signal that has been demanded.
    nets: FxHashMap<Signal, NetId>,
    /// The area flow of each signal of each node: its cost, shared among the node's readers.
    costs: Vec<[u32; 4]>,
    /// The fanout of each node.
    readers: Vec<u32>,
}

impl<'a> Mapper<'a> {
    /// Makes a mapper of which nothing is demanded yet.
    pub(super) fn new(graph: &'a Aig, wiring: &'a Wiring) -> Self {
        let readers = vec![0; graph.node_count()];
        Self { graph, wiring, nets: FxHashMap::default(), costs: Vec::new(), readers }
    }

    /// Asks for a signal to be built, and returns the net that it will be on.
    pub(super) fn demand(&mut self, circuit: &mut Circuit, signal: Signal) -> NetId {
        match signal.bit.as_constant() {
            Some(is_one) => [OPEN, ONE][usize::from(is_one)],
            None => {
                let add = || circuit.add_net(self.wiring.names.get(&signal.bit).cloned());
                *self.nets.entry(signal).or_insert_with(add)
            }
        }
    }

    /// Adds the relays for all that was demanded, and returns the pairs of nets to be joined. Each
    /// variable's own net is that of [`Signal::any`], and is left for others to drive.
    pub(super) fn finish(
        mut self,
        circuit: &mut Circuit,
        origin: impl Fn(Lit) -> Origin,
    ) -> Vec<(NetId, NetId)> {
        self.count_readers();
        (0..self.graph.node_count()).for_each(|node| self.estimate(node));
        let mut joins = Vec::new();
        for node in (1..self.graph.node_count()).rev() {
            let mut wanted = Signal::of_node(node).to_vec();
            wanted.retain(|signal| self.nets.contains_key(signal));
            if wanted.is_empty() {
                continue;
            }
            let cell = circuit.add_source(origin(Lit::of_node(node)), None);
            let (_, built, terms) = self.cheapest(node, &wanted);
            let output = self.demand(circuit, built);
            for Term { input, kind, coil } in terms {
                let [input, coil] = [input, Signal::any(coil)].map(|it| self.demand(circuit, it));
                circuit.relays.push(Relay { kind, coil, input, output, cell });
            }
            for (index, &signal) in wanted.iter().enumerate() {
                let net = self.nets[&signal];
                let mut others = [&built].into_iter().chain(&wanted[index + 1..]);
                match others.find(|other| other.serves(signal)) {
                    Some(other) => joins.push((net, self.nets[other])),
                    None => circuit.relays.push(Relay {
                        kind: if signal.bit == built.bit { DefaultOff } else { DefaultOn },
                        coil: output,
                        input: ONE,
                        output: net,
                        cell,
                    }),
                }
            }
        }
        joins
    }

    /// Counts the fanout of each node that a demanded signal depends on.
    fn count_readers(&mut self) {
        self.nets.keys().for_each(|signal| self.readers[signal.bit.node()] += 1);
        for node in (0..self.graph.node_count()).rev() {
            if self.readers[node] > 0 {
                let gate = self.graph.node(Lit::of_node(node));
                gate.operands().iter().for_each(|bit| self.readers[bit.node()] += 1);
            }
        }
    }

    /// Records the area flow of a node, once that of every earlier node is known.
    fn estimate(&mut self, node: usize) {
        let costs = match self.readers[node] {
            readers if readers == 0 || node == 0 => [SUPPLY; 4],
            readers => Signal::of_node(node)
                .map(|it| MOST_FLOW.min(self.cheapest(node, &[it]).0 / readers)),
        };
        self.costs.push(costs);
    }

    /// Chooses which signal of a node to build from its operands, and gives the cost and the
    /// relays. The rest that are wanted come from that one, through a buffer or an inverter.
    fn cheapest(&self, node: usize, wanted: &[Signal]) -> (u32, Signal, Vec<Term>) {
        let options = Signal::of_node(node).into_iter().flat_map(|built| {
            let mut lacking: Vec<Lit> =
                wanted.iter().filter(|&&it| !built.serves(it)).map(|it| it.bit).collect();
            lacking.dedup();
            let derived = lacking.len() as u32 * (RELAY + SUPPLY);
            self.matches(built).into_iter().map(move |terms| {
                (terms.iter().map(|term| self.cost(term)).sum::<u32>() + derived, built, terms)
            })
        });
        options.min_by_key(|option| option.0).expect("every node has a recipe")
    }

    /// The cost of a relay and of the signals that it reads.
    fn cost(&self, term: &Term) -> u32 {
        let of = |signal: Signal| self.costs[signal.bit.node()][signal.slot()];
        let is_only_reader = self.readers[term.coil.node()] == 1;
        match (term.input.bit, term.kind) {
            // Such a buffer is dropped in the end.
            (Lit::ONE, DefaultOff) if is_only_reader => {
                of(Signal { bit: term.coil, is_weak: true })
            }
            _ => RELAY + of(term.input) + of(Signal::any(term.coil)),
        }
    }

    /// Every set of relays that gives a signal straight from its node's operands.
    fn matches(&self, Signal { bit, is_weak }: Signal) -> Vec<Vec<Term>> {
        let pass = |input, kind, coil| Term { input: Signal { bit: input, is_weak }, kind, coil };
        let when =
            |input, coil: Lit| [pass(input, DefaultOff, coil), pass(input, DefaultOn, !coil)];
        let flipped = |operand: Lit| operand.inverted_if(bit.is_inverted());
        match self.graph.node(bit) {
            Node::Zero | Node::Variable(_) if bit.is_inverted() || is_weak => Vec::new(),
            Node::Zero | Node::Variable(_) => vec![Vec::new()],
            Node::And([a, b]) if bit.is_inverted() => {
                let pairs = when(Lit::ONE, !a).map(|x| when(Lit::ONE, !b).map(|y| vec![x, y]));
                pairs.concat()
            }
            Node::And([a, b]) => {
                [when(a, b), when(b, a)].concat().iter().map(|&it| vec![it]).collect()
            }
            // Two relays that read the same nets on the same tick cannot short.
            Node::Xor([a, b]) => [(a, flipped(b)), (!a, !flipped(b))]
                .map(|(a, b)| vec![pass(a, DefaultOn, b), pass(b, DefaultOn, a)])
                .to_vec(),
            Node::Select([by, then, otherwise]) => [(by, then, otherwise), (!by, otherwise, then)]
                .map(|(by, a, b)| {
                    vec![pass(flipped(a), DefaultOff, by), pass(flipped(b), DefaultOn, by)]
                })
                .to_vec(),
        }
    }
}
