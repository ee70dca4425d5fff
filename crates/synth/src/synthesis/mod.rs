//! Turns a schematic into a circuit. Relays are copied as they were asked for, parts are flattened,
//! and formulas, registers and latches are mapped to relays.

mod balance;
mod cofactor;
mod mapper;
mod selection;
mod sharing;
mod storage;

use relayc_board::Direction;
use relayc_grade::{Cancel, Coverage, Effort, GradeOptions, Verdict, unless_cancelled};
use relayc_sim::{NetId, Netlist, PortNets, Relay};
use relayc_stage::Stage;
use relayc_stage::schematic::{Aig, Edge, Instance, Lit, Node, Schematic, StatementSite, Storage};
use rustc_hash::FxHashMap;

use self::mapper::{Mapper, Signal};
pub use self::selection::CircuitSelector;
use self::sharing::share_adders;
use self::storage::{StorageCell, StorageStyle, stores};
use crate::circuit::{Circuit, ONE, OPEN, Origin};
use crate::resubstitution::{Optimisation, resubstitute};

/// The most relays that are laid out.
pub const MAX_RELAYS: usize = 10_000;

/// The error for a circuit of more than [`MAX_RELAYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it takes more than the 10,000 relays that can be laid out")]
pub struct TooManyRelays;

/// Why a schematic gives no circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SynthesisError {
    /// The circuit would be too large.
    #[error(transparent)]
    TooManyRelays(#[from] TooManyRelays),
    /// The schematic uses a part that is not among those given.
    #[error("it uses a part that was not given")]
    MissingPart,
    /// The schematic and the stage have different pins.
    #[error("its pins are not those of the stage")]
    PortsDiffer,
}

/// Turns a schematic into a circuit of relays. `parts` are those that the schematic was read with.
/// With a stage, the circuit comes with its verdict, unless the grading was cancelled.
pub fn synthesise(
    schematic: &Schematic,
    parts: &[Netlist],
    stage: Option<&Stage>,
    cancel: &dyn Cancel,
) -> Result<(Circuit, Option<Verdict>), SynthesisError> {
    synthesise_with(
        schematic,
        parts,
        stage,
        Optimisation { effort: 0, seed: 0, stop: cancel },
        cancel,
    )
}

/// Does what [`synthesise`] does, and searches for fewer relays where a stage is built from formulas
/// alone. What the search finds is used only if it is proved.
pub fn synthesise_with(
    schematic: &Schematic,
    parts: &[Netlist],
    stage: Option<&Stage>,
    how: Optimisation,
    cancel: &dyn Cancel,
) -> Result<(Circuit, Option<Verdict>), SynthesisError> {
    let Some(stage) = stage else {
        validate_inputs(schematic, parts, None)?;
        let has_latch = schematic.storage.iter().any(|bit| matches!(bit, Storage::Latch { .. }));
        let style = if has_latch { StorageStyle::Balanced } else { StorageStyle::Pulsed };
        return Ok((build_circuit(schematic, parts, style)?, None));
    };
    validate_inputs(schematic, parts, Some(stage))?;
    let (selector, wiring) = (CircuitSelector { schematic, parts, stage }, &schematic.wiring);
    let may_search = how.effort > 0
        && !selector.has_named_relays()
        && wiring.joins.is_empty()
        && wiring.splits.is_empty();
    if may_search && let Some((mut circuit, coverage)) = search(schematic, stage, how, cancel) {
        let coverage = selector.reduce_circuit(&mut circuit, coverage, cancel);
        return Ok((circuit, Some(Verdict::Pass(coverage))));
    }
    let mut circuit = selector.build_initial_circuit()?;
    let verdict = selector.select_circuit(&mut circuit, &GradeOptions::new(Effort::Full, cancel));
    Ok((circuit, unless_cancelled(verdict)))
}

/// Checks that `parts` has every part of `schematic` within [`MAX_RELAYS`], and that `stage` has
/// the schematic's ports.
fn validate_inputs(
    schematic: &Schematic,
    parts: &[Netlist],
    stage: Option<&Stage>,
) -> Result<(), SynthesisError> {
    let wiring = &schematic.wiring;
    if wiring.parts.iter().any(|it| it.part >= parts.len()) {
        return Err(SynthesisError::MissingPart);
    }
    let ports = |way| schematic.ports.iter().map(|it| &it.0).filter(move |it| it.direction == way);
    if stage
        .is_some_and(|it| ports(Direction::Input).chain(ports(Direction::Output)).ne(it.ports()))
    {
        return Err(SynthesisError::PortsDiffer);
    }
    let in_parts = wiring.parts.iter().map(|it| parts[it.part].relays().len());
    if in_parts.sum::<usize>() > MAX_RELAYS { Err(TooManyRelays.into()) } else { Ok(()) }
}

/// Maps `schematic` to relays with its storage in `style`.
fn build_circuit(
    schematic: &Schematic,
    parts: &[Netlist],
    style: StorageStyle,
) -> Result<Circuit, TooManyRelays> {
    let circuit = Builder::build(schematic, parts, style).circuit;
    if circuit.relay_count() > MAX_RELAYS { Err(TooManyRelays) } else { Ok(circuit) }
}

/// Searches for fewer relays than a schematic of formulas alone maps to. `None` unless they are proved.
fn search(
    schematic: &Schematic,
    stage: &Stage,
    how: Optimisation,
    cancel: &dyn Cancel,
) -> Option<(Circuit, Coverage)> {
    let mapped = Builder::build(schematic, &[], StorageStyle::Pulsed).circuit;
    let starts = share_adders(schematic).into_iter().chain([schematic.clone()]);
    let starts = starts.map(|it| Builder::build(&it, &[], StorageStyle::Steered));
    let start = starts.min_by_key(|it| it.circuit.relay_count())?;
    let fewer = resubstitute(&start.circuit, start.fixed_relays, stage, how);
    // Mapped relays repeat from lane to lane, and so lay out better than as many that do not.
    if fewer.relay_count() >= mapped.relay_count().min(MAX_RELAYS + 1) {
        return None;
    }
    let coverage = fewer.find_proof(stage, cancel)?;
    Some((fewer, coverage))
}

/// A circuit as the mapper leaves it.
struct Mapped {
    circuit: Circuit,
    /// How many of its relays, from the first, are not those of gates.
    fixed_relays: usize,
}

/// A circuit that is being made from a schematic.
struct Builder<'a> {
    schematic: &'a Schematic,
    graph: &'a Aig,
    mapper: Mapper<'a>,
    circuit: Circuit,
    /// The pairs of nets that are to become one.
    joins: Vec<(NetId, NetId)>,
    /// The net that is 1 for a tick at each edge, for a clock and an enable, or a clock alone.
    pulses: FxHashMap<((NetId, Edge), Option<Lit>), NetId>,
}

impl Builder<'_> {
    /// Makes the whole circuit, with its storage in one style.
    fn build(schematic: &Schematic, parts: &[Netlist], style: StorageStyle) -> Mapped {
        let mut graph = schematic.graph.clone();
        let stores = stores(schematic, &mut graph, style);
        let mut builder = Builder {
            schematic,
            graph: &graph,
            mapper: Mapper::new(&graph, &schematic.wiring),
            circuit: Circuit::default(),
            joins: Vec::new(),
            pulses: FxHashMap::default(),
        };
        for (port, lanes) in &schematic.ports {
            let nets = lanes.iter().map(|&bit| builder.net(bit)).collect();
            builder.circuit.ports.push(PortNets { port: port.clone(), nets });
        }
        for lanes in &schematic.wiring.splits {
            let nets = lanes.iter().map(|&bit| builder.net(bit)).collect();
            builder.circuit.splits.push(nets);
        }
        for &[a, b] in &schematic.wiring.joins {
            let pair = (builder.net(a), builder.net(b));
            builder.joins.push(pair);
        }
        schematic.wiring.relays.iter().for_each(|relay| builder.relay(relay));
        for (index, instance) in schematic.wiring.parts.iter().enumerate() {
            builder.part(index, instance, &parts[instance.part]);
        }
        stores.iter().for_each(|store| builder.store(store, style));
        let fixed_relays = builder.circuit.relays.len();
        Mapped { circuit: builder.finish(&stores, style), fixed_relays }
    }

    /// Maps the gates, joins the nets, drops needless buffers and balances delays.
    fn finish(mut self, stores: &[StorageCell], style: StorageStyle) -> Circuit {
        let owns: Vec<NetId> = stores.iter().map(|store| self.net(store.own)).collect();
        let Self { schematic, mapper, mut circuit, joins, .. } = self;
        let named: Vec<NetId> = circuit.relays.iter().flat_map(Relay::nets).collect();
        let aliases = mapper.finish(&mut circuit, |bit| origin(schematic, bit));
        let new = circuit.join(aliases.into_iter().chain(joins));
        // Only gates are rewritten: what was asked for by name keeps its delays.
        let is_named = circuit.count(named.iter().map(|net| new[net.index()]));
        let newer = circuit.drop_buffers(|net| is_named[net.index()] == 0);
        let owns: Vec<NetId> = owns.iter().map(|net| newer[new[net.index()].index()]).collect();
        if style == StorageStyle::Balanced {
            let of_kind = |is_clocked: bool| -> Vec<NetId> {
                let all = stores.iter().zip(&owns);
                all.filter(|(it, _)| it.clock.is_some() == is_clocked).map(|it| *it.1).collect()
            };
            balance::balance(&mut circuit, &of_kind(false), &of_kind(true));
        }
        inherit_origins(&mut circuit);
        circuit
    }

    /// Gives the net of a bit, at any strength.
    fn net(&mut self, bit: Lit) -> NetId {
        self.mapper.demand(&mut self.circuit, Signal::any(bit))
    }

    /// Gives the net of a bit that goes to a relay's `in` or a part's pin. A pin or a net is passed
    /// as it is. The value of a formula is weak, so that it can be joined.
    fn feed(&mut self, bit: Lit) -> NetId {
        let is_plain = matches!(self.graph.node(bit), Node::Variable(_)) && !bit.is_inverted();
        self.mapper.demand(&mut self.circuit, Signal { bit, is_weak: !is_plain })
    }

    /// Adds a relay that the netlist asked for by name.
    fn relay(&mut self, relay: &relayc_stage::schematic::Relay) {
        let (input, coil, output) =
            (self.feed(relay.input), self.net(relay.coil), self.net(relay.output));
        let cell = self.circuit.add_source(Origin::Text(relay.origin), None);
        self.circuit.relays.push(Relay { kind: relay.kind, coil, input, output, cell });
    }

    /// Adds a copy of a part's relays, and joins its pins to the nets outside.
    fn part(&mut self, index: usize, instance: &Instance, netlist: &Netlist) {
        let inner = Circuit::of_netlist(netlist);
        let mut nets = vec![OPEN, ONE];
        nets.resize_with(inner.net_count(), || self.circuit.add_inner_net(index));
        let cell = self.circuit.add_source(Origin::Text(instance.origin), Some(index));
        self.circuit.relays.extend(inner.relays.iter().map(|relay| {
            let [coil, input, output] = relay.nets().map(|net| nets[net.index()]);
            Relay { kind: relay.kind, coil, input, output, cell }
        }));
        let outer = |pin: &PortNets| PortNets {
            nets: pin.nets.iter().map(|net| nets[net.index()]).collect(),
            port: pin.port.clone(),
        };
        self.circuit.part_pins.push(inner.ports.iter().map(outer).collect());
        for (PortNets { nets: lanes, .. }, bits) in inner.ports.iter().zip(&instance.pins) {
            for (lane, &bit) in lanes.iter().zip(bits.iter().flatten()) {
                if bit != Lit::ZERO {
                    let outer = self.feed(bit);
                    self.joins.push((nets[lane.index()], outer));
                }
            }
        }
    }
}

/// The statement that made a bit.
fn origin(schematic: &Schematic, bit: Lit) -> Origin {
    let span = schematic.wiring.origin(bit);
    span.map_or(Origin::Unknown, |span| Origin::Text(StatementSite { span, splits_before: 0 }))
}

/// Gives each relay that no statement asked for, such as the inverter of a pin, the origin of a
/// relay that reads it.
fn inherit_origins(circuit: &mut Circuit) {
    let is_known: Vec<bool> = circuit.origins().map(|it| it != Origin::Unknown).collect();
    let known = circuit.relays.iter().zip(circuit.origins()).filter(|it| it.1 != Origin::Unknown);
    let readers: FxHashMap<NetId, Origin> =
        known.flat_map(|(it, origin)| [(it.coil, origin), (it.input, origin)]).collect();
    for index in (0..is_known.len()).filter(|&index| !is_known[index]) {
        let origin = readers.get(&circuit.relays[index].output).copied().unwrap_or_default();
        circuit.relays[index].cell = circuit.add_source(origin, None);
    }
}

#[cfg(test)]
mod tests {
    use relayc_diagnostic::Sources;
    use relayc_grade::Never;

    use super::*;

    /// A built-in stage.
    fn stage(id: &str) -> Stage {
        let text = relayc_stages::stage(id).unwrap();
        Stage::parse(Sources::default().add(id, text), text).unwrap()
    }

    #[test]
    fn gates_latches_and_registers_pass_their_stages() {
        for id in ["not", "xor", "selector", "full-adder", "d-latch", "dff", "register-bit"] {
            let stage = stage(id);
            let (circuit, _) = synthesise(stage.schematic(), &[], Some(&stage), &Never).unwrap();
            assert!(relayc_grade::passes(&circuit.to_netlist(), &stage), "{id}");
        }
    }

    /// The relays that a search leaves of a stage, which must be proved.
    fn optimised(stage: &Stage, effort: u32) -> usize {
        let how = Optimisation { effort, seed: 1, stop: &Never };
        let (circuit, _) =
            synthesise_with(stage.schematic(), &[], Some(stage), how, &Never).unwrap();
        assert!(relayc_grade::is_proved(&circuit.to_netlist(), stage, &Never));
        circuit.relay_count()
    }

    fn parse(text: &str) -> Stage {
        Stage::parse(Sources::default().add("test", text), text).unwrap()
    }

    #[test]
    fn the_search_matches_netlists_that_were_written_relay_by_relay() {
        for (id, relays) in [("add8", 48), ("inc8", 21), ("cond8", 11), ("control8", 10)] {
            assert!(optimised(&stage(id), 2) <= relays, "{id}");
        }
    }

    #[test]
    fn parity_takes_six_relays_as_a_table_and_as_a_sum() {
        let pins = "inputs = ['a', 'b', 'c', 'd']\noutputs = ['out']\n";
        let row = |n: u32| {
            format!(
                "{{ a = {}, b = {}, c = {}, d = {}, out = {} }},",
                n & 1,
                n >> 1 & 1,
                n >> 2 & 1,
                n >> 3,
                n.count_ones() % 2
            )
        };
        let table = format!("vectors = [{}]", String::from_iter((0..16).map(row)));
        for behaviour in [&*table, "behaviour = 'out = (a + b + c + d) % 2'"] {
            assert_eq!(optimised(&parse(&format!("{pins}{behaviour}")), 10), 6);
        }
    }

    #[test]
    fn dont_cares_are_used() {
        let pins = "inputs = ['a[8]']\noutputs = ['out']\n";
        for rest in
            ["out = a == 200 when a == 200 or a < 128", "out = a == 200\nallow a == 200 or a < 128"]
        {
            assert_eq!(optimised(&parse(&format!("{pins}behaviour = '''{rest}'''")), 10), 0);
        }
    }

    #[test]
    fn a_case_that_random_patterns_miss_is_kept_while_the_rest_shrinks() {
        let stage = parse(
            "inputs = ['a[8]', 'b[8]', 'c[8]', 'd[8]']\noutputs = ['out[8]']\n\
             behaviour = 'out = if {a, b, c, d} == 0x5ac396e1 then 0 else (a + b)[7:0]'",
        );
        assert!(optimised(&stage, 1) < optimised(&stage, 0));
    }

    #[test]
    fn the_wrong_stage_is_an_error() {
        let result = synthesise(stage("not").schematic(), &[], Some(&stage("xor")), &Never);
        assert_eq!(result.unwrap_err(), SynthesisError::PortsDiffer);
    }
}
