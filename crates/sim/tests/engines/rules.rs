use relayc_sim::{Driver, Engine, Fault, Level, WideEngine, Word};

use crate::{OFF, ON, Sketch};

#[test]
fn a_closed_relay_passes_what_it_is_fed_and_an_open_one_nothing() {
    let relays = vec![(ON, 0, 1, 3), (OFF, 0, 1, 4), (ON, 0, 2, 5)];
    let (netlist, nets) =
        Sketch { nets: 6, inputs: vec![0, 1], relays, ..Sketch::default() }.netlist();
    let mut engine = Engine::new(&netlist);
    let mut levels = |inputs: [u8; 2]| {
        engine.step(&inputs).unwrap();
        [3, 4, 5].map(|net| engine.level(nets[net]))
    };
    assert_eq!(levels([0, 0]), [Level::Zero, Level::Undriven, Level::Undriven]);
    assert_eq!(levels([0, 1]), [Level::One, Level::Undriven, Level::Undriven]);
    assert_eq!(levels([1, 0]), [Level::Undriven, Level::Zero, Level::Undriven]);
}

#[test]
fn each_relay_takes_a_tick_and_the_quiet_tick_counts() {
    let relays = vec![(ON, 4, 0, 1), (ON, 4, 1, 2), (OFF, 2, 0, 3)];
    let (netlist, _) = Sketch { nets: 5, inputs: vec![0], relays, ..Sketch::default() }.netlist();
    let mut engine = Engine::new(&netlist);
    assert_eq!(engine.step(&[1]), Ok(5));
    assert_eq!(engine.step(&[1]), Ok(1));
}

#[test]
fn joined_inputs_short_as_soon_as_they_differ() {
    let (netlist, nets) = Sketch { nets: 1, inputs: vec![0, 0], ..Sketch::default() }.netlist();
    let mut engine = Engine::new(&netlist);
    assert!(engine.step(&[1, 1]).is_ok() && engine.step(&[0, 0]).is_ok());
    let [zero, one] = [0, 1].map(|port| Driver::Input { port, lane: 0 });
    assert_eq!(engine.step(&[0, 1]), Err(Fault::Short { tick: 1, net: nets[0], one, zero }));
}

#[test]
fn a_short_counts_even_if_it_would_clear() {
    // A selector between a 1 and a 0, of which one half hears the news a tick late.
    let relays = vec![(ON, 5, 0, 3), (OFF, 0, 2, 4), (ON, 3, 1, 4)];
    let (netlist, _) = Sketch { nets: 6, inputs: vec![0, 1], constants: vec![2], relays }.netlist();
    let mut engine = Engine::new(&netlist);
    assert!(engine.step(&[0, 0]).is_ok());
    assert!(matches!(engine.step(&[1, 0]), Err(Fault::Short { tick: 2, .. })));
}

#[test]
fn an_oscillation_blames_the_loop_and_not_what_follows_it() {
    let relays = vec![(OFF, 2, 0, 3), (ON, 2, 0, 1), (OFF, 1, 0, 2)];
    let (netlist, _) =
        Sketch { nets: 4, constants: vec![0], relays, ..Sketch::default() }.netlist();
    let Err(Fault::Oscillation { period: 4, ring, .. }) = Engine::new(&netlist).step(&[]) else {
        panic!("a ring of two has a period of four");
    };
    let mut ring: Vec<usize> = ring.iter().map(|relay| relay.index()).collect();
    ring.sort_unstable();
    assert_eq!(ring, [1, 2]);
}

#[test]
fn a_step_that_repeats_no_state_in_time_is_too_slow() {
    let mut rings = Sketch { nets: 1, constants: vec![0], ..Sketch::default() };
    for length in [3, 5, 7] {
        let first = rings.nets;
        rings.nets += length;
        rings.relays.push((ON, rings.nets - 1, 0, first));
        rings.relays.extend((first + 1..rings.nets).map(|net| (OFF, net - 1, 0, net)));
    }
    let (netlist, _) = rings.netlist();
    assert!(matches!(Engine::new(&netlist).step(&[]), Err(Fault::TooSlow { tick: 62, .. })));
    assert_eq!(WideEngine::new(&netlist).step(&[]), Word::ONES);
}

#[test]
fn an_oscillation_is_not_blamed_on_what_set_it_off() {
    let mut relays = vec![(OFF, 0, 0, 1), (OFF, 1, 0, 2)];
    relays.extend([(ON, 5, 2, 3), (OFF, 3, 0, 4), (OFF, 4, 0, 5)]);
    let (netlist, _) =
        Sketch { nets: 6, constants: vec![0], relays, ..Sketch::default() }.netlist();
    let Err(Fault::Oscillation { ring, .. }) = Engine::new(&netlist).step(&[]) else {
        panic!("it settled");
    };
    assert_eq!(ring.iter().map(|relay| 1 << relay.index()).sum::<u32>(), 0b11100);
}

#[test]
fn a_step_over_budget_with_no_loop_blames_the_last_relays_to_switch() {
    // A wave runs down a line and makes net 1 flicker, which thousands of relays read.
    let mut relays = vec![(OFF, 0, 0, 3)];
    relays.extend((3..2003).map(|net| (OFF, net, 0, net + 1)));
    relays.extend((3..2003).step_by(2).map(|net| (ON, net + 1, net, 1)));
    relays.extend([(OFF, 1, 0, 2); 9000]);
    let (netlist, _) =
        Sketch { nets: 2004, constants: vec![0], relays, ..Sketch::default() }.netlist();
    let Err(Fault::OverBudget { restless, .. }) = Engine::new(&netlist).step(&[]) else {
        panic!("it settled");
    };
    assert!((9000..9004).contains(&restless.len()), "{}", restless.len());
}

#[test]
fn work_counts_what_each_engine_looks_at() {
    let relays = vec![(ON, 3, 0, 1), (ON, 3, 1, 2)];
    let (netlist, _) = Sketch { nets: 4, inputs: vec![0], relays, ..Sketch::default() }.netlist();
    let (mut plain, mut wide) = (Engine::new(&netlist), WideEngine::new(&netlist));
    plain.step(&[1]).unwrap();
    wide.step(&[Word::ONES]);
    // The wide engine counts a pin as a relay.
    assert_eq!([plain.work(), wide.work()], [2, 3]);
}
