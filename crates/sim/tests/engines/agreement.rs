use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use relayc_sim::{Engine, Fault, Level, NetId, WideEngine, Word};

use crate::{OFF, ON, Sketch};

const INPUTS: usize = 3;
const STEPS: usize = 3;

/// The runs of one word take every sequence of three steps between them.
fn inputs(run: usize, step: usize) -> [u8; INPUTS] {
    std::array::from_fn(|pin| (run >> (step * INPUTS + pin) & 1) as u8)
}

fn wide_inputs(step: usize) -> [Word; INPUTS] {
    std::array::from_fn(|pin| Word::from_fn(|run| inputs(run, step)[pin] == 1))
}

/// Relays seldom drive the pins' nets, or nearly every netlist would short at once.
fn sketches() -> impl Strategy<Value = Sketch> {
    (INPUTS + 2..14).prop_flat_map(|nets| {
        let output = prop_oneof![30 => INPUTS + 1..nets, 1 => 0..nets];
        let relay = (prop_oneof![Just(ON), Just(OFF)], 0..nets, 0..nets, output);
        let last_input = prop_oneof![9 => Just(2), 1 => 0..nets];
        (vec(relay, 0..14), last_input).prop_map(move |(relays, last_input)| Sketch {
            nets,
            inputs: vec![0, 1, last_input],
            constants: vec![INPUTS],
            relays,
        })
    })
}

fn wide_level(engine: &WideEngine, net: NetId, run: usize) -> Level {
    match [0, 1].map(|rail| engine.state()[2 * net.index() + rail].get(run)) {
        [false, false] => Level::Undriven,
        [true, false] => Level::One,
        [false, true] => Level::Zero,
        [true, true] => panic!("a sound run has no short"),
    }
}

/// The rules word for word: every net from every driver, on every tick. Gives the ticks taken,
/// or else the tick on which the step went wrong and how.
fn naive_step(sketch: &Sketch, levels: &mut Vec<Level>, inputs: &[u8]) -> Result<u32, (u32, char)> {
    let (limit, mut seen) = (2 * sketch.relays.len() as u32 + 32, Vec::new());
    for tick in 1..=limit {
        let pins = sketch.inputs.iter().zip(inputs);
        let pins = pins.map(|(&net, &bit)| (net, [Level::Zero, Level::One][usize::from(bit)]));
        let constants = sketch.constants.iter().map(|&net| (net, Level::One));
        let closed =
            sketch.relays.iter().filter(|it| (levels[it.1] == Level::One) == (it.0 == OFF));
        let mut next = vec![Level::Undriven; sketch.nets];
        for (net, level) in pins.chain(constants).chain(closed.map(|it| (it.3, levels[it.2]))) {
            match (next[net], level) {
                (Level::Undriven, _) => next[net] = level,
                (Level::Zero, Level::One) | (Level::One, Level::Zero) => return Err((tick, 's')),
                _ => {}
            }
        }
        if next == *levels {
            return Ok(tick);
        }
        if seen.contains(&next) {
            return Err((tick, 'o'));
        }
        seen.push(next.clone());
        *levels = next;
    }
    Err((limit, 't'))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_plain_engine_follows_the_rules(sketch in sketches(), run in 0..1_usize << 30) {
        let (netlist, nets) = sketch.netlist();
        let (mut engine, mut levels) = (Engine::new(&netlist), vec![Level::Undriven; sketch.nets]);
        for inputs in (0..10).map(|step| inputs(run, step)) {
            let outcome = engine.step(&inputs).map_err(|fault| match fault {
                Fault::Short { tick, .. } => (tick, 's'),
                Fault::Oscillation { tick, .. } => (tick, 'o'),
                Fault::TooSlow { tick, .. } | Fault::OverBudget { tick, .. } => (tick, 't'),
            });
            prop_assert_eq!(outcome, naive_step(&sketch, &mut levels, &inputs));
            if outcome.is_err() {
                break;
            }
            prop_assert!(nets.iter().map(|&net| engine.level(net)).eq(levels.iter().copied()));
        }
    }

    #[test]
    fn a_level_that_is_certain_from_unknown_holds_after_any_past(sketch in sketches(), run in 0..1_usize << 30) {
        let (netlist, nets) = sketch.netlist();
        let (mut real, mut unknown) = (Engine::new(&netlist), Engine::unknown(&netlist));
        for step in 0..10 {
            let is_past = step < 5;
            if real.step(&inputs(run, step)).is_err() || !is_past && unknown.step(&inputs(run, step)).is_err() {
                break;
            }
            let agrees = |&net| unknown.level(net).reading().is_none_or(|it| real.level(net).reading() == Some(it));
            prop_assert!(nets.iter().all(agrees));
        }
    }

    #[test]
    fn the_wide_engine_agrees_with_the_plain_one_in_every_run(sketch in sketches()) {
        let (netlist, nets) = sketch.netlist();
        let mut wide = WideEngine::new(&netlist);
        let mut plain = vec![Some(Engine::new(&netlist)); Word::RUNS];
        for step in 0..STEPS {
            let faulty = wide.step(&wide_inputs(step));
            for (run, engine) in plain.iter_mut().enumerate() {
                engine.take_if(|engine| engine.step(&inputs(run, step)).is_err());
                prop_assert_eq!(faulty.get(run), engine.is_none());
                let Some(engine) = engine else { continue };
                prop_assert!(nets.iter().all(|&net| wide_level(&wide, net, run) == engine.level(net)));
                prop_assert!(wide.outputs().map(|lane| u8::from(lane.get(run))).eq(engine.outputs()));
            }
        }
    }

    #[test]
    fn a_used_wide_engine_goes_on_from_a_state_that_is_put_into_it(sketch in sketches()) {
        let (netlist, _) = sketch.netlist();
        let (mut straight, mut used) = (WideEngine::new(&netlist), WideEngine::new(&netlist));
        let mut sound = Word::ONES;
        for step in 0..STEPS {
            used.step(&wide_inputs(STEPS - 1 - step));
            used.state_mut().copy_from_slice(straight.state());
            let faulty = straight.step(&wide_inputs(step));
            prop_assert_eq!(used.step(&wide_inputs(step)) & sound, faulty & sound);
            sound = !faulty;
            let mut rails = used.state().iter().zip(straight.state());
            prop_assert!(rails.all(|(&a, &b)| a & sound == b & sound));
        }
    }
}
