//! Boards with state: right ones in many styles are proved, and rare faults are found.

use relayc_board::RelayKind::{DefaultOff, DefaultOn};
use relayc_grade::{
    Algorithm, Effort, Equivalence, Method, Never, Rng, Unproved, Verdict, compare,
    grade_with_algorithm,
};
use relayc_sim::NetId;

use crate::testbench::faults::{counter, delayed, inputs_are, short, spoil, unprovable};
use crate::testbench::{Circuit, circuit, stage};
use crate::{expect_unproved, fails, parse, passes};

/// A net that is 1 for one random value of all the data inputs and of every output bus.
fn rare_event(circuit: &mut Circuit, id: &str, rng: &mut Rng) -> NetId {
    let stage = stage(id);
    let inputs = &stage.ports()[..stage.logic().inputs().len()];
    let data = inputs.iter().filter(|port| port.name != "clk");
    let values: Vec<_> =
        data.map(|it| (&*it.name, u32::from(rng.byte() & it.width.max_value()))).collect();
    let mut event = inputs_are(circuit, &values);
    for bus in circuit.outputs.clone().iter().filter(|bus| bus.len() == 8) {
        let agrees = circuit.equals(bus, rng.byte().into());
        event = circuit.and(agrees, event);
    }
    event
}

fn plant(circuit: &mut Circuit, id: &str, kind: usize, rng: &mut Rng) {
    let (clock, event) = (circuit.pin("clk"), rare_event(circuit, id, rng));
    match kind {
        0 | 1 => spoil(circuit, event),
        2 => {
            let copy = delayed(circuit, clock, 1);
            short(circuit, event, copy);
        }
        3 => {
            let ring = circuit.net();
            circuit.relay(DefaultOn, ring, event, ring);
        }
        // One master latch takes the wrong value.
        4..=7 => {
            let loads = |&at: &usize| {
                let it = circuit.relays[at];
                it.kind == DefaultOn && it.coil == clock && it.input != it.output
            };
            let at = rng.pick(&(0..circuit.relays.len()).filter(loads).collect::<Vec<_>>());
            circuit.relays[at].input = circuit.xor(event, circuit.relays[at].input);
        }
        // One rare step arms it, and another sets it off.
        8 => {
            let armed = circuit.nets(1);
            circuit.register(&armed, &[circuit.one], event, clock);
            let second = rare_event(circuit, id, rng);
            let both = circuit.and(armed[0], second);
            spoil(circuit, both);
        }
        _ => {
            let count = counter(circuit, 11, circuit.nothing);
            let is_time = circuit.equals(&count, 600 + rng.below(600));
            spoil(circuit, is_time);
        }
    }
}

fn none_of_fifty_rare_faults_passes(id: &str) {
    let mut rng = Rng::new(1);
    for number in 0..50 {
        let mut wrong = circuit(id);
        plant(&mut wrong, id, number % 10, &mut rng);
        fails(&wrong, &stage(id));
    }
}

#[test]
fn no_rare_fault_passes_in_a_register() {
    none_of_fifty_rare_faults_passes("register8");
}

#[test]
fn no_rare_fault_passes_in_a_counter() {
    none_of_fifty_rare_faults_passes("counter8");
}

#[test]
fn no_rare_fault_passes_in_a_ram() {
    none_of_fifty_rare_faults_passes("ram4");
}

#[test]
fn no_rare_fault_passes_in_a_cpu() {
    none_of_fifty_rare_faults_passes("cpu8");
}

/// A register of eight bits in one of several styles.
fn styled_register(style: &str) -> Circuit {
    let mut c = Circuit::new(&stage("register8"));
    let (data, store, clock, stored) = (c.bus("d"), c.pin("st"), c.pin("clk"), c.nets(8));
    c.outputs = vec![stored.clone()];
    match style {
        "pulsed" => {
            let late = delayed(&mut c, clock, 1);
            let rise = c.select(late, clock, c.nothing);
            let load = c.and(store, rise);
            (0..8).for_each(|lane| c.select_into(load, stored[lane], data[lane], stored[lane]));
        }
        // Its storage starts at 0 like any other, so a flag covers the time before the first load.
        "inverted" => {
            let (inverse, is_loaded) =
                (data.iter().map(|&it| c.not(it)).collect::<Vec<_>>(), c.nets(1));
            c.register(&stored, &inverse, store, clock);
            c.register(&is_loaded, &[c.one], store, clock);
            c.outputs[0] = stored.iter().map(|&it| c.select(it, is_loaded[0], c.nothing)).collect();
        }
        "duplicated" => {
            let copy = c.nets(8);
            c.register(&stored, &data, store, clock);
            c.register(&copy, &data, store, clock);
            c.outputs[0] = stored.iter().zip(copy).map(|(&a, b)| c.and(a, b)).collect();
        }
        _ => {
            let (held, gated) = (c.net(), c.net());
            c.select_into(clock, store, held, held);
            c.relay(DefaultOff, clock, held, gated);
            for (&slave, lane) in stored.iter().zip(data) {
                let (late, master) = (delayed(&mut c, lane, 1), c.net());
                c.select_into(gated, late, master, master);
                c.select_into(gated, slave, master, slave);
            }
        }
    }
    c
}

#[test]
fn a_register_is_proved_in_any_style_and_equals_every_other() {
    let (stage, plain) = (stage("register8"), circuit("register8").netlist());
    for style in ["pulsed", "inverted", "duplicated", "gated"] {
        let register = styled_register(style);
        assert_eq!(passes(&register, &stage).method(), Method::Induction, "{style}");
        let found = compare([&plain, &register.netlist()], Some(&stage), Effort::Full, &Never);
        assert_eq!(found, Ok(Equivalence::Proved), "{style}");
    }
}

#[test]
fn two_boards_that_differ_rarely_are_told_apart() {
    let (stage, right, mut wrong) = (stage("cpu8"), circuit("cpu8"), circuit("cpu8"));
    plant(&mut wrong, "cpu8", 4, &mut Rng::new(2));
    let found = compare([&right.netlist(), &wrong.netlist()], Some(&stage), Effort::Full, &Never);
    assert!(matches!(found, Ok(Equivalence::Differs(_))), "{found:?}");
}

#[test]
fn a_board_may_rely_on_a_rule_and_on_a_state_that_is_never_reached() {
    let stage = parse(
        "inputs = ['d[8]', 'e[8]', 'clk']\noutputs = ['q[8]', 'nine']\nbehaviour = '''
        register q = d on rising clk
        register n[4] = if n == 9 then 0 else (n + 1)[3:0] on rising clk
        nine = n == 9
        allow d < 128'''",
    );
    let mut c = Circuit::new(&stage);
    let (low, is_nine) = (c.nets(7), c.net());
    c.register(&low, &c.bus("d")[..7], c.one, c.pin("clk"));
    let count = counter(&mut c, 4, is_nine);
    c.relay(DefaultOff, count[0], count[3], is_nine);
    c.outputs = vec![[&low[..], &[c.nothing]].concat(), vec![is_nine]];
    assert_eq!(passes(&c, &stage).method(), Method::Invariant);
    let verdict = grade_with_algorithm(&c.netlist(), &stage, Algorithm::ImplicationInduction);
    assert!(matches!(verdict, Ok(Verdict::Pass(_))), "{verdict:?}");
}

#[test]
fn hidden_counter_that_never_reaches_a_value_is_proved_by_pdr() {
    let mut register = circuit("register8");
    let restart = register.net();
    let count = counter(&mut register, 8, restart);
    let [is_last, never] = [199, 250].map(|value| register.equals(&count, value));
    register.relay(DefaultOff, is_last, register.one, restart);
    spoil(&mut register, never);
    assert_eq!(passes(&register, &stage("register8")).method(), Method::Invariant);
}

#[test]
fn a_sample_says_why_there_is_no_proof_and_what_was_not_explained() {
    let mut register = circuit("register8");
    let hidden = unprovable(&mut register);
    let coverage = expect_unproved(&register, &stage("register8"));
    assert_eq!(coverage.unproved(), Some(Unproved::NotInductive));
    assert!(hidden[..4].iter().all(|net| coverage.unexplained().contains(net)));
    assert!(circuit("register8").outputs[0].iter().all(|it| !coverage.unexplained().contains(it)));
    assert!(!coverage.is_weak());
}

#[test]
fn a_sample_says_what_it_never_tried() {
    let stage = parse(
        "inputs = ['a[8]', 'b[8]', 'c[8]', 'clk']\noutputs = ['o', 'top']\nbehaviour = '''
        register n[20] = (n + 1)[19:0] on rising clk
        o = a[0]
        top = 0 when n[19]
        allow {b, c} == a * a'''",
    );
    let mut c = Circuit::new(&stage);
    c.outputs = vec![vec![c.bus("a")[0]], vec![c.nothing]];
    unprovable(&mut c);
    let coverage = expect_unproved(&c, &stage);
    let gaps = coverage.gaps().unwrap();
    assert_eq!(gaps.unchanged_storage, Vec::from_iter(13..20));
    assert!(gaps.has_few_steps && coverage.is_weak());
}

#[test]
fn a_steady_output_may_not_glitch() {
    // Few inputs are for the search of every state, and many for the two proofs by gates.
    for (more, state) in
        [("", ""), (", 'x[8]'", ""), (", 'x[8]', 'clk'", "register r = s on rising clk")]
    {
        let stage = parse(&format!(
            "inputs = ['s', 'a', 'b'{more}]\noutputs = ['out']\nsteady = ['out']
            behaviour = '''out = if s then b else a\n{state}'''"
        ));
        let mut c = Circuit::new(&stage);
        let (s, a, b) = (c.pin("s"), c.pin("a"), c.pin("b"));
        c.outputs = vec![vec![c.select(s, a, b)]];
        assert!(passes(&c, &stage).is_proved());

        let (late, out) = (delayed(&mut c, s, 1), c.net());
        let [a, b] = [a, b].map(|it| c.and(it, c.one));
        c.relay(DefaultOn, s, a, out);
        c.relay(DefaultOff, late, b, out);
        c.outputs = vec![vec![out]];
        let relayc_grade::Verdict::Fail(found) = crate::verdict(&c, &stage, Effort::Full) else {
            panic!("the hazard passed");
        };
        assert!(
            matches!(found.problem, relayc_grade::Problem::Glitch(glitch) if glitch.changes.len() > 1)
        );
    }
}
