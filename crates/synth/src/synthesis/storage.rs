//! The relays of registers and latches.

use relayc_board::Cell;
use relayc_board::RelayKind::{DefaultOff, DefaultOn};
use relayc_sim::{NetId, Relay};
use relayc_stage::schematic::{Aig, Edge, Lit, Node, Schematic, Storage, Substitution, Variable};
use rustc_hash::FxHashMap;

use super::{Builder, origin};
use crate::circuit::diode;

/// The fewest bits of a register for which a pulse for each source pays.
const FEWEST_STEERED: usize = 5;

/// How registers and latches are built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StorageStyle {
    /// A register is a latch that a one-tick pulse opens, and a latch is taken as it comes.
    Pulsed,
    /// The same, but a register that picks one of two values has a pulse for each, and no selector.
    Steered,
    /// A register is two latches, and all that a latch reads arrives on one tick.
    Balanced,
}

/// One bit of a register or a latch.
#[derive(Clone, Copy)]
pub(super) struct StorageCell {
    /// The stored bit.
    pub own: Lit,
    /// The clock of a register, and the edge on which it loads. A latch has none.
    pub clock: Option<(Lit, Edge)>,
    /// The enable of a register, or the gate of a latch.
    gate: Lit,
    /// What is loaded.
    value: Lit,
    /// The two values that it picks from, each with the enable of its own pulse, if it is steered.
    sources: Option<[(Lit, Lit); 2]>,
}

impl Builder<'_> {
    /// Adds the relays of a latch or a register.
    pub(super) fn store(&mut self, store: &StorageCell, style: StorageStyle) {
        let source = self.circuit.add_source(origin(self.schematic, store.own), None);
        let own = self.net(store.own);
        if let (Some((clock, edge)), Some(sources)) = (store.clock, store.sources) {
            let edge = (self.net(clock), edge);
            for (input, enable, kind) in sources
                .map(|(value, enable)| (value, enable, DefaultOff))
                .into_iter()
                .chain([(store.own, store.gate, DefaultOn)])
            {
                let (input, coil) = (self.net(input), self.load_pulse(edge, enable, source));
                self.circuit.relays.push(Relay { kind, coil, input, output: own, cell: source });
            }
            return;
        }
        let value = self.net(store.value);
        match (store.clock.map(|(clock, edge)| (self.net(clock), edge)), style) {
            (None, _) => {
                let gate = self.net(store.gate);
                self.select(gate, [value, own], own, source);
            }
            (Some(clock), StorageStyle::Pulsed | StorageStyle::Steered) => {
                let load = self.load_pulse(clock, store.gate, source);
                self.select(load, [value, own], own, source);
            }
            (Some((clock, edge)), StorageStyle::Balanced) => {
                let master = self.circuit.add_net(None);
                for (mut inputs, output) in [([master, value], master), ([master, own], own)] {
                    if edge == Edge::Falling {
                        inputs.reverse();
                    }
                    self.select(clock, inputs, output, source);
                }
            }
        }
    }

    /// Adds a selector, which passes its first input while the coil is 1, and else its second.
    fn select(&mut self, coil: NetId, inputs: [NetId; 2], output: NetId, source: Cell) {
        let pair = [DefaultOff, DefaultOn].into_iter().zip(inputs);
        self.circuit.relays.extend(pair.map(|(kind, input)| Relay {
            kind,
            coil,
            input,
            output,
            cell: source,
        }));
    }

    /// Gives the net that is 1 for a tick when a clock has an edge and an enable is 1. Every register
    /// of that edge loads on the same tick, so none sees another's new value.
    fn load_pulse(&mut self, edge: (NetId, Edge), enable: Lit, source: Cell) -> NetId {
        let (coil, circuit) = (self.net(enable), &mut self.circuit);
        let tick = *self.pulses.entry((edge, None)).or_insert_with(|| {
            let [late, output] = [(); 2].map(|()| circuit.add_net(None));
            let (clock, [coil, input]) = match edge {
                (clock, Edge::Rising) => (clock, [late, clock]),
                (clock, Edge::Falling) => (clock, [clock, late]),
            };
            let pulse = Relay { kind: DefaultOn, coil, input, output, cell: source };
            circuit.relays.extend([diode(clock, late, source), pulse]);
            output
        });
        *self.pulses.entry((edge, Some(enable))).or_insert_with(|| {
            let output = circuit.add_net(None);
            circuit.relays.push(Relay {
                kind: DefaultOff,
                coil,
                input: tick,
                output,
                cell: source,
            });
            output
        })
    }
}

/// Lists the schematic's latches and registers, and adds the gates that a style needs for them.
pub(super) fn stores(
    schematic: &Schematic,
    graph: &mut Aig,
    style: StorageStyle,
) -> Vec<StorageCell> {
    // A register takes what there was just before its edge, when the clock had its other level.
    let mut before_edge = FxHashMap::<(Lit, Edge), Substitution>::default();
    let store = |(index, &storage): (u32, &Storage)| {
        let own = graph.variable(Variable::Stored(index));
        let (clock, enable, next) = match storage {
            Storage::Latch { gate, value } => {
                return StorageCell { own, clock: None, gate, value, sources: None };
            }
            Storage::Register { clock, enable, next } => (graph.input(clock)[0], enable, next),
        };
        let edge = schematic.wiring.edge(index as usize);
        let (translation, level) =
            (before_edge.entry((clock, edge)).or_default(), edge == Edge::Falling);
        let [gate, next] = [enable, next].map(|bit| {
            translation.substitute(graph, bit, |graph, variable| {
                Some(graph.variable(variable))
                    .filter(|&it| it != clock)
                    .unwrap_or(Lit::constant(level))
            })
        });
        let value =
            if style == StorageStyle::Balanced { graph.select(gate, next, own) } else { next };
        StorageCell { own, clock: Some((clock, edge)), gate, value, sources: None }
    };
    let mut stores = Vec::from_iter((0..).zip(&schematic.storage).map(store));
    if style == StorageStyle::Steered {
        steer(&mut stores, graph);
    }
    stores
}

/// Gives two pulses to the register bits that pick their values by one condition, if they are many.
fn steer(stores: &mut [StorageCell], graph: &mut Aig) {
    let key = |graph: &Aig, it: &StorageCell| match graph.node(it.value) {
        Node::Select([by, then, otherwise]) if !it.value.is_inverted() => {
            Some(((it.clock?, it.gate, by), [then, otherwise]))
        }
        _ => None,
    };
    let mut counts = FxHashMap::<_, usize>::default();
    stores
        .iter()
        .filter_map(|it| key(graph, it))
        .for_each(|(key, _)| *counts.entry(key).or_default() += 1);
    for store in stores {
        if let Some(((_, gate, by), [then, otherwise])) =
            key(graph, store).filter(|it| counts[&it.0] >= FEWEST_STEERED)
        {
            store.sources = Some([(then, graph.and(gate, by)), (otherwise, graph.and(gate, !by))]);
        }
    }
}
