//! Takes the gates' relays out of a circuit as a network, and puts a better one in their place.

use indexmap::IndexSet;
use relayc_board::{Direction, RelayKind};
use relayc_logic::{Aig, Lit, Variable};
use relayc_sim::{NetId, Relay};
use relayc_stage::Stage;
use rustc_hash::FxHashSet;

use super::network::{Network, Survey, Term};
use super::{Care, Optimisation, optimise};
use crate::circuit::{Circuit, ONE, OPEN, Origin};

/// Gives a circuit like one of formulas alone, with no more relays for its gates. The first `fixed`,
/// which are those of its registers, stay. Its delays are new, so it has to be graded.
pub(crate) fn resubstitute(
    circuit: &Circuit,
    fixed: usize,
    stage: &Stage,
    how: Optimisation,
) -> Circuit {
    let (storage, gates) = circuit.relays.split_at(fixed);
    let stored: IndexSet<NetId> = storage.iter().map(|relay| relay.output).collect();
    let read: FxHashSet<NetId> = gates.iter().flat_map(|relay| [relay.coil, relay.input]).collect();
    let mut nets: IndexSet<NetId> =
        [ONE].into_iter().chain(circuit.lanes(Direction::Input)).collect();
    nets.extend(stored.iter().filter(|net| read.contains(net)));
    let sources = nets.len();
    let fed = storage.iter().flat_map(|relay| [relay.coil, relay.input]);
    let ends = Vec::from_iter(circuit.lanes(Direction::Output).chain(fed));
    let is_gate = |net: NetId| !stored.contains(&net) && !nets.contains(&net) && net != OPEN;
    let ends = Vec::from_iter(ends.into_iter().enumerate().filter(|it| is_gate(it.1)));

    nets.extend(gates.iter().flat_map(Relay::nets).chain(ends.iter().map(|it| it.1)));
    let index = |net: NetId| nets.get_index_of(&net).expect("every net was listed");
    let mut drivers = vec![Vec::new(); nets.len()];
    for relay in gates {
        let is_unless = relay.kind == RelayKind::DefaultOn;
        drivers[index(relay.output)].push(Term {
            input: index(relay.input),
            coil: index(relay.coil),
            is_unless,
        });
    }
    let network =
        Network { sources, drivers, outputs: ends.iter().map(|it| index(it.1)).collect() };
    let care = care(stage, sources, ends.iter().map(|it| it.0));
    let network = optimise(network, &care, how);

    let (mut new, mut survey) = (circuit.clone(), Survey::default());
    network.survey(&mut survey);
    new.relays.truncate(fixed);
    let mut ids = Vec::from_iter(nets.iter().copied().take(sources));
    ids.resize_with(network.drivers.len(), || new.add_net(None));
    let mut replacements = vec![None; circuit.lanes(Direction::Output).count() + 2 * fixed];
    ends.iter().zip(&network.outputs).for_each(|(end, &net)| replacements[end.0] = Some(ids[net]));
    let outputs = new.ports.iter_mut().filter(|it| it.port.direction == Direction::Output);
    let fed = new.relays.iter_mut().flat_map(|relay| [&mut relay.coil, &mut relay.input]);
    for (end, replacement) in outputs.flat_map(|it| &mut it.nets).chain(fed).zip(replacements) {
        *end = replacement.unwrap_or(*end);
    }
    let cell = new.add_source(Origin::Unknown, None);
    for &net in &survey.order {
        new.relays.extend(network.drivers[net].iter().map(|term| {
            let kind = if term.is_unless { RelayKind::DefaultOn } else { RelayKind::DefaultOff };
            Relay { kind, coil: ids[term.coil], input: ids[term.input], output: ids[net], cell }
        }));
    }
    new
}

/// Where each of some output lanes matters. For a stage with state, that is taken to be everywhere.
fn care(stage: &Stage, sources: usize, lanes: impl Iterator<Item = usize>) -> Care {
    let mut graph = Aig::default();
    let inputs = (0..sources as u32 - 1).map(|lane| graph.variable(Variable::Input(lane)));
    let sources = Vec::from_iter([Lit::ONE].into_iter().chain(inputs));
    let matters = if stage.logic().has_state() || sources.len() > 1 + stage.logic().input_lanes() {
        lanes.map(|_| Lit::ONE).collect()
    } else {
        let (allowed, expected) = stage.logic().copy_to(&mut graph, &sources[1..]);
        lanes.map(|lane| graph.and(allowed, expected[lane].matters)).collect()
    };
    Care { graph, sources, matters }
}
