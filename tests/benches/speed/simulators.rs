//! relayc beside Verilator and Icarus Verilog. They run the module that `export verilog` writes,
//! which is compiled before the clock starts, and they look for a short on every tick.

use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use relayc_grade::{Effort, Verdict};
use relayc_sim::{Netlist, WideEngine, Word};
use relayc_stage::{Model, Stage, Vector};
use relayc_tests::{Ran, Sandbox, repository};
use relayc_workspace::{Compiler, Disk};
use serde_json::{Value, json};

use crate::measure::{median, sandbox};

const LANES: usize = 21;
const VECTORS: usize = 1 << LANES;
/// Each of the wide engine's runs counts through this many vectors, in Verilator's order.
const STRETCH: usize = VECTORS / Word::RUNS;
/// Icarus would take minutes, so it is given one vector in so many: the first of each stretch.
const ICARUS_SHARE: usize = 128;
const CYCLES: u32 = 500_000;
const ICARUS_CYCLES: u32 = 2_000;

pub(crate) fn run() {
    let sandbox = sandbox();
    if !["verilator", "iverilog", "g++", "make"].iter().all(|program| sandbox.has(program)) {
        return;
    }
    sandbox.copy(&repository("examples"), ".");
    sandbox.copy(&repository("tests/benches/speed/harness"), ".");
    sweep(&sandbox);
    program(&sandbox);
}

fn sweep(sandbox: &Sandbox) {
    let compiled = Compiler::new(&Disk, sandbox.path("")).compile("alu8.rg".as_ref()).unwrap();
    let (netlist, stage) =
        (compiled.netlist.as_ref().unwrap(), compiled.unit.stage.as_ref().unwrap());
    let expected = answers(stage);

    let mut verilated = verilate(sandbox, "alu8");
    let verilator = median(3, |_| assert!(verilated.output().unwrap().stdout == expected));
    println!("alu8, {VECTORS} vectors\n  Verilator: {verilator:.2?}");
    let beside = |name: &str, time: Duration| {
        println!(
            "  {name}: {time:.2?}, {:.3} times Verilator's speed",
            verilator.div_duration_f64(time)
        );
    };

    let mut icarus =
        under_icarus(sandbox, "alu8", &[("STRETCH", STRETCH), ("TAKEN", STRETCH / ICARUS_SHARE)]);
    let share = expected.chunks(STRETCH).flat_map(|it| &it[..STRETCH / ICARUS_SHARE]);
    let share: Vec<u8> = share.copied().collect();
    beside(
        "Icarus, scaled up",
        median(1, |_| assert!(numbers(&mut icarus) == share)) * ICARUS_SHARE as u32,
    );

    // A pass says that its answers are the stage's, as Verilator's were.
    for threads in ["1", "0"] {
        let time = median(21, |_| {
            let mut check = sandbox.command(&["check", "alu8.rg"]);
            check.env("RAYON_NUM_THREADS", threads);
            Ran::from(check, "").exits(0).says("all 2,097,152 input vectors");
        });
        beside(if threads == "1" { "`check`, on one core" } else { "`check`" }, time);
    }
    let grading = median(21, |_| {
        let verdict = relayc_grade::grade(netlist, stage, Effort::Full, &AtomicBool::new(false));
        assert!(
            matches!(verdict, Some(Verdict::Pass(it)) if it.is_proved() && it.steps() == VECTORS as u64)
        );
    });
    beside("its sweep and proof alone", grading);

    let mut outputs = Vec::new();
    beside(
        "the wide engine, tick by tick, on one core",
        median(5, |_| outputs = tick_by_tick(netlist)),
    );
    let byte = |vector: usize| {
        let lanes = outputs[vector % STRETCH].iter();
        lanes.rfold(0, |byte, lane| byte << 1 | u8::from(lane.get(vector / STRETCH)))
    };
    assert!((0..VECTORS).map(byte).eq(expected));
}

/// The stage's output, by vector.
fn answers(stage: &Stage) -> Vec<u8> {
    let mut model = Model::new(stage.logic());
    (0..VECTORS as u64).map(|vector| model.try_step(Vector(vector)).unwrap()[0].unwrap()).collect()
}

/// The output lanes, after each step.
fn tick_by_tick(netlist: &Netlist) -> Vec<Vec<Word>> {
    let (mut engine, low_lanes) = (WideEngine::new(netlist), STRETCH.ilog2() as usize);
    let step = |count: usize| {
        let inputs: [Word; LANES] = std::array::from_fn(|lane| match lane.checked_sub(low_lanes) {
            Some(bit) => Word::counting(0, bit),
            None => Word::splat(count >> lane & 1 == 1),
        });
        assert!(!engine.step(&inputs).any());
        engine.outputs().collect()
    };
    (0..STRETCH).map(step).collect()
}

/// A program that sorts for ever.
fn program(sandbox: &Sandbox) {
    sandbox.write("p.asm", sandbox.read("programs/sort.asm").replace("halt", "jump 0"));
    let bytes = sandbox.run(&["asm", "--json", "p.asm"]).exits(0).json_document();
    let bytes = bytes.as_array().unwrap().iter().map(|byte| byte.as_u64().unwrap());
    let bytes = bytes.chain(std::iter::repeat(0)).take(256);
    sandbox.write("p.hex", bytes.map(|byte| format!("{byte:x}\n")).collect::<String>());

    let own = |cycles: u32| {
        let args = ["run", "--json", "cpu8.rg", "p.asm", "--cycles", &cycles.to_string()];
        let ending = sandbox.run(&args).exits(0).json_document();
        json!([ending["pc"], ending["memory"]])
    };
    let theirs = |command: &mut Command| -> Value {
        let numbers = numbers(command);
        json!([numbers[0], numbers[1..]])
    };
    let mut verilated = verilate(sandbox, "cpu8");
    verilated.arg(CYCLES.to_string());
    let mut icarus = under_icarus(sandbox, "cpu8", &[("CYCLES", ICARUS_CYCLES as usize)]);

    let (ending, early) = (own(CYCLES), own(ICARUS_CYCLES));
    let rate = |cycles: u32, time: Duration| f64::from(cycles) / time.as_secs_f64();
    let verilator = rate(CYCLES, median(5, |_| assert_eq!(theirs(&mut verilated), ending)));
    let icarus = rate(ICARUS_CYCLES, median(1, |_| assert_eq!(theirs(&mut icarus), early)));
    let relayc = rate(CYCLES, median(5, |_| assert_eq!(own(CYCLES), ending)));
    println!("cpu8, sorting\n  Verilator: {verilator:.0} cycles a second");
    for (name, rate) in [("Icarus", icarus), ("`run`", relayc)] {
        println!("  {name}: {rate:.0}, {:.3} times Verilator's speed", rate / verilator);
    }
}

/// Compiles a board with its harness, and gives the program.
fn verilate(sandbox: &Sandbox, board: &str) -> Command {
    let (module, harness) = (format!("board_{board}.v"), format!("{board}.cpp"));
    sandbox.run(&["export", "verilog", &format!("{board}.rg"), "-o", &module]).exits(0);
    let mut verilator = sandbox.program("verilator");
    verilator
        .args("--cc --exe --build -j 0 -O3 --x-assign fast --x-initial fast --noassert".split(' '));
    verilator.args(["-CFLAGS", "-march=native", "-MAKEFLAGS", "OPT_FAST=-O3 OPT_GLOBAL=-O3"]);
    verilator.args(["--Mdir", board, "--prefix", "Board", &module, &harness]);
    Ran::from(verilator, "").exits(0);
    sandbox.program(sandbox.path(&format!("{board}/Board")))
}

/// After [`verilate`], which writes the module.
fn under_icarus(sandbox: &Sandbox, board: &str, macros: &[(&str, usize)]) -> Command {
    let compiled = format!("{board}.vvp");
    let mut iverilog = sandbox.program("iverilog");
    iverilog.args(macros.iter().map(|(name, value)| format!("-D{name}={value}")));
    iverilog.args(["-o", &compiled, &format!("{board}.v"), &format!("board_{board}.v")]);
    Ran::from(iverilog, "").exits(0);
    let mut vvp = sandbox.program("vvp");
    vvp.arg(compiled);
    vvp
}

fn numbers(command: &mut Command) -> Vec<u8> {
    let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
    text.split_whitespace().map(|number| number.parse().expect(&text)).collect()
}
