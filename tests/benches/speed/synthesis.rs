//! The relays that `build --netlist` derives, against the examples' and against ABC's.

use std::time::Instant;

use relayc_diagnostic::Sources;
use relayc_logic::Sequential;
use relayc_stage::Stage;
use relayc_tests::{Sandbox, repository};

use crate::measure::sandbox;

/// A name, inputs, outputs and statements on each line.
const CIRCUITS: &str = include_str!("circuits.txt");

/// The functions that a few relays give whatever drives them, with how many they take.
const CELLS: [(u32, &str); 13] = [
    (0, "CONST0"),
    (0, "CONST1"),
    (1, "a"),
    (1, "!a"),
    (1, "a*b"),
    (1, "a*!b"),
    (2, "a+b"),
    (2, "a+!b"),
    (2, "!(a*b)"),
    (2, "a*!b+!a*b"),
    (2, "s*a+!s*b"),
    (3, "a+b+c"),
    (3, "!(a*b*c)"),
];

pub(crate) fn run() {
    let sandbox = sandbox();
    let mut netlists =
        Vec::from_iter(repository("examples").read_dir().unwrap().map(|it| it.unwrap().path()));
    netlists.retain(|it| it.extension().is_some_and(|it| it == "net"));
    netlists.sort();
    for path in netlists {
        let (stage, written) =
            (path.file_stem().unwrap().to_str().unwrap(), sandbox.check(path.to_str().unwrap()));
        let (relays, seconds) = derive(&sandbox, stage);
        println!(
            "{stage}: {relays} relays in {seconds:.1} s, against the example's {}",
            written["relays"]
        );
    }
    if sandbox.has("berkeley-abc") {
        against_abc(&sandbox);
    }
}

/// How many relays a stage is given, and the seconds that takes. They must be proved.
fn derive(sandbox: &Sandbox, stage: &str) -> (usize, f64) {
    let start = Instant::now();
    let ran = sandbox.run(&["build", stage, "--netlist"]).exits(0).says(", proved");
    (ran.stdout.matches(" -> ").count(), start.elapsed().as_secs_f64())
}

fn against_abc(sandbox: &Sandbox) {
    let gate = |(index, (area, function)): (usize, &(u32, &str))| {
        let pins = if *area == 0 { "" } else { "PIN * UNKNOWN 1 999 1 0 1 0" };
        format!("GATE g{index} {area} Y={function}; {pins}\n")
    };
    sandbox.write("cells.genlib", String::from_iter(CELLS.iter().enumerate().map(gate)));
    let (mut logarithms, mut slowest) = (Vec::new(), 0f64);
    for line in CIRCUITS.lines() {
        let [name, inputs, outputs, statements] = Vec::from_iter(line.split(" | "))[..] else {
            panic!("{line}")
        };
        let [inputs, outputs] = [inputs, outputs].map(|pins| Vec::from_iter(pins.split(' ')));
        let text = format!(
            "inputs = {inputs:?}\noutputs = {outputs:?}\nbehaviour = {:?}\n",
            statements.replace("; ", "\n")
        );
        let (relays, seconds) = derive(sandbox.write("c.toml", &text), "c.toml");
        let theirs =
            abc(sandbox, &Stage::parse(Sources::default().add(name, &*text), &text).unwrap());
        println!("{name}: {relays} relays in {seconds:.1} s, against ABC's {theirs}");
        logarithms.push((relays as f64 / theirs).ln());
        slowest = slowest.max(seconds);
    }
    let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
    println!(
        "{} circuits: {mean:.2} of ABC's relays, and {slowest:.1} s at most",
        logarithms.len()
    );
}

/// The least area to which ABC's mappers bring the same gates that relayc starts from.
fn abc(sandbox: &Sandbox, stage: &Stage) -> f64 {
    let (schematic, inputs) = (stage.schematic(), stage.logic().input_lanes());
    let lanes = schematic.ports.iter().flat_map(|it| &it.1).enumerate();
    let mut lanes = Vec::from_iter(lanes.map(|(index, &lit)| (lit, format!("p{index}"))));
    let outputs = lanes.split_off(inputs);
    let circuit =
        Sequential { aig: schematic.graph.clone(), inputs: lanes, latches: Vec::new(), outputs };
    sandbox.write("c.aig", circuit.to_aiger());
    let area = |mapper: &str| -> u32 {
        let script = format!("read_library cells.genlib; read c.aig; dch; {mapper}; print_stats");
        let report = sandbox.shell(&format!("berkeley-abc -c '{script}'")).stdout;
        let area =
            report.split("area =").nth(1).and_then(|it| it.split('.').next()?.trim().parse().ok());
        area.unwrap_or_else(|| panic!("{report}"))
    };
    ["amap", "amap -m", "map -a"].map(area).into_iter().min().unwrap().into()
}
