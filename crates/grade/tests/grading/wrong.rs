use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use relayc_board::RelayKind;
use relayc_grade::{Effort, Problem, Verdict};
use relayc_sim::{Engine, Fault, Idle, NetId};
use relayc_stage::{Logic, Model, Vector};

use crate::testbench::faults::{delayed, inputs_are, short, spoil};
use crate::testbench::{Circuit, circuit, stage};
use crate::{fails, problem, verdict};

fn swap_kind(circuit: &mut Circuit, index: usize) {
    let kind = &mut circuit.relays[index].kind;
    *kind =
        if *kind == RelayKind::DefaultOn { RelayKind::DefaultOff } else { RelayKind::DefaultOn };
}

#[test]
fn one_wrong_vector_in_two_million_is_found() {
    let mut alu = circuit("alu8").looped();
    let vector = [("x", 0xb7), ("y", 0x4d), ("u", 1), ("op1", 0), ("op0", 1), ("zx", 0), ("sw", 1)];
    let when = inputs_are(&mut alu, &vector);
    spoil(&mut alu, when);
    let found = fails(&alu, &stage("alu8"));
    assert_eq!(found.steps.to_vec(), [vector.map(|(_, value)| value as u8)]);
    assert_eq!(
        found.problem,
        Problem::WrongOutput {
            expected: vec![Some(0xff)],
            actual: vec![0xfe],
            undriven: vec![false]
        }
    );
}

#[test]
fn a_short_that_lasts_one_tick_after_one_vector_is_found() {
    let mut adder = circuit("add8").looped();
    let when = inputs_are(&mut adder, &[("a", 0x93), ("b", 0x2e), ("ci", 1)]);
    let (carry_in, late) = (adder.pin("ci"), delayed(&mut adder, when, 1));
    short(&mut adder, late, carry_in);
    let found = fails(&adder, &stage("add8"));
    assert_eq!(found.steps.to_vec(), [[0x93, 0x2e, 1], [0, 0, 0]]);
    assert!(matches!(found.problem, Problem::Fault(Fault::Short { .. })));
}

#[test]
fn a_short_on_one_vector_and_only_from_power_on_is_found() {
    let mut subtractor = circuit("sub8").looped();
    let (one, lane) = (subtractor.one, subtractor.bus("a")[0]);
    let when = inputs_are(&mut subtractor, &[("a", 0x6a), ("b", 0xd3)]);
    let warmed_up = delayed(&mut subtractor, one, 40);
    let when = subtractor.select(warmed_up, when, subtractor.nothing);
    short(&mut subtractor, when, lane);
    assert_eq!(fails(&subtractor, &stage("sub8")).steps.to_vec(), [[0x6a, 0xd3]]);
}

#[test]
fn an_oscillation_on_one_vector_is_found() {
    let mut selector = circuit("selector8");
    let when = inputs_are(&mut selector, &[("s", 1), ("a", 0x19), ("b", 0xc4)]);
    let (steady, ring) = (delayed(&mut selector, when, 1), selector.net());
    selector.relay(RelayKind::DefaultOn, ring, steady, ring);
    let found = fails(&selector, &stage("selector8"));
    assert_eq!(found.steps.to_vec(), [[1, 0x19, 0xc4]]);
    assert!(matches!(found.problem, Problem::Fault(Fault::Oscillation { .. })));
}

#[test]
fn a_gated_clock_is_found_out() {
    for id in ["register-bit", "register8"] {
        let mut gated = Circuit::new(&stage(id));
        let (d, clock) = (gated.bus("d"), gated.and(gated.pin("st"), gated.pin("clk")));
        let q = gated.nets(d.len());
        gated.register(&q, &d, gated.one, clock);
        gated.outputs = vec![q];
        assert!(fails(&gated, &stage(id)).steps.len() <= 3);
    }
}

#[test]
fn a_counter_that_tires_after_many_counts_in_a_row_is_found() {
    let mut counter = circuit("counter8");
    let streak = counter.nets(8);
    let longer = counter.increment(&streak);
    let next = counter.select_bus(counter.pin("st"), &longer, &[counter.nothing; 8]);
    counter.register(&streak, &next, counter.one, counter.pin("clk"));
    let when = counter.equals(&streak, 200);
    spoil(&mut counter, when);
    assert_eq!(fails(&counter, &stage("counter8")).steps.len(), 2 * 200);
}

#[test]
fn a_memory_that_goes_wrong_after_one_write_is_found() {
    let mut ram = circuit("ram4");
    let (jinxed, when) = (ram.nets(1), inputs_are(&mut ram, &[("in", 0x3b), ("a1", 1), ("st", 1)]));
    ram.register(&jinxed, &[ram.one], when, ram.pin("clk"));
    let when = ram.select(ram.pin("a1"), jinxed[0], ram.nothing);
    spoil(&mut ram, when);
    let found = fails(&ram, &stage("ram4"));
    assert_eq!(found.steps.to_vec(), [[0x3b, 1, 0, 1, 0], [0x3b, 1, 0, 1, 1], [0, 0, 0, 0, 0]]);
}

#[test]
fn a_cpu_that_is_wrong_in_one_corner_is_found_in_few_steps() {
    let mut cpu = circuit("cpu8");
    let (a, d) = (cpu.outputs[1].clone(), cpu.outputs[3].clone());
    let state = cpu.equals(&[a, d].concat(), 0x80ff);
    let jump = cpu.equals(&cpu.bus("i")[5..], 0b110);
    let when = cpu.and(state, jump);
    spoil(&mut cpu, when);
    let found = fails(&cpu, &stage("cpu8"));
    assert!(found.steps.len() <= 7, "{found:?}");
}

#[test]
fn swapping_the_kind_of_a_relay_is_found() {
    for id in ["add8", "register8", "counter8", "alu8", "ram4", "cpu8"] {
        // The carry out of a counter goes nowhere, so its relay may be of either kind.
        let idle = circuit(id).netlist().idle();
        let is_idle = |index| {
            idle.iter().any(|it| matches!(it, Idle::Relay(relay, _) if relay.index() == index))
        };
        for index in (0..circuit(id).relays.len()).step_by(11).filter(|&index| !is_idle(index)) {
            let mut mutant = circuit(id);
            swap_kind(&mut mutant, index);
            let found = fails(&mutant, &stage(id));
            assert!(found.steps.len() <= 8, "{id}, relay {index}: {found:?}");
        }
    }
}

#[test]
fn a_quick_grading_finds_a_plain_mistake() {
    let mut cpu = circuit("cpu8");
    cpu.outputs[1].swap(3, 4);
    assert!(matches!(verdict(&cpu, &stage("cpu8"), Effort::Quick), Verdict::Fail(_)));
}

/// The fewest steps that go wrong, by trying every sequence of up to `depth` on the plain engine.
fn fewest_steps(board: &Engine, model: &Model<bool>, logic: &Logic, depth: usize) -> Option<usize> {
    let vectors = (0..1 << logic.input_lanes()).map(Vector).filter(|_| depth > 0);
    let lengths = vectors.filter_map(|vector| {
        let (mut board, mut model) = (board.clone(), model.clone());
        match problem(&mut board, &logic.unpack(vector), model.try_step(vector)?) {
            Some(_) => Some(1),
            None => Some(1 + fewest_steps(&board, &model, logic, depth - 1)?),
        }
    });
    lengths.min()
}

#[test]
fn proofs_agree_with_brute_force_on_rewired_netlists() {
    const DEPTH: usize = 5;
    let mut random = SplitMix64::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut seen = [0; DEPTH + 1];
    for id in ["xor", "sr-latch", "d-latch", "dff"].repeat(100) {
        let (mut mutant, stage) = (circuit(id), stage(id));
        let nets: Vec<NetId> = mutant.relays.iter().flat_map(|it| [it.coil, it.output]).collect();
        let [coil, input, output] = [(); 3].map(|()| nets[below(nets.len())]);
        mutant.relay([RelayKind::DefaultOn, RelayKind::DefaultOff][below(2)], coil, input, output);

        let (netlist, logic) = (mutant.netlist(), stage.logic());
        let expected = fewest_steps(&Engine::new(&netlist), &Model::new(logic), logic, DEPTH);
        let found = match verdict(&mutant, &stage, Effort::Full) {
            Verdict::Pass(_) => None,
            Verdict::Unproved(coverage) => panic!("{id} is unproved: {coverage}"),
            Verdict::Fail(_) => Some(fails(&mutant, &stage).steps.len()),
        };
        assert_eq!(found.filter(|&steps| steps <= DEPTH), expected, "{id}: {netlist:?}");
        seen[expected.unwrap_or(0)] += 1;
    }
    assert!(seen[..4].iter().all(|&count| count > 0), "the mutants are too alike: {seen:?}");
}

#[test]
fn the_search_of_every_state_finds_a_sequence_too_long_for_chance() {
    const CODE: u32 = 0b0001_0110_1001_1101_0111_1001_0101_1011;
    let mut lock = circuit("dff");
    let (d, clock) = (lock.pin("d"), lock.pin("clk"));
    let opened = (0..32).fold(lock.one, |so_far, place| {
        let (is_right, further) = (lock.equals(&[d], CODE >> place & 1), lock.net());
        let next = lock.and(so_far, is_right);
        lock.register(&[further], &[next], lock.one, clock);
        further
    });
    spoil(&mut lock, opened);
    assert_eq!(fails(&lock, &stage("dff")).steps.len(), 2 * 32);
}

#[test]
fn no_few_steps_in_a_row_can_be_left_out_of_a_sampled_counterexample() {
    let stage = stage("register8");
    for count in [3, 5, 9, 14, 23] {
        let mut register = circuit("register8");
        let loads = register.nets(5);
        let more = register.increment(&loads);
        let is_load =
            register.equals(&[register.pin("st"), register.bus("d")[3], register.bus("d")[5]], 7);
        register.register(&loads, &more, is_load, register.pin("clk"));
        let when = register.equals(&loads, count);
        spoil(&mut register, when);

        let (steps, netlist) = (fails(&register, &stage).steps.to_vec(), register.netlist());
        let goes_wrong = |steps: &[Vec<u8>]| {
            let (mut board, mut model) = (Engine::new(&netlist), Model::new(stage.logic()));
            let problems = steps.iter().map_while(|step| {
                Some(problem(&mut board, step, model.try_step(stage.logic().pack(step))?))
            });
            problems.flatten().next().is_some()
        };
        for length in 1..=4 {
            for start in 0..steps.len() - length {
                let shorter = [&steps[..start], &steps[start + length..]].concat();
                assert!(!goes_wrong(&shorter), "{length} from {start} of {steps:?}");
            }
        }
    }
}
