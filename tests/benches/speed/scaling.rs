//! What ten times the cells, parts or steps costs. Each figure is of a whole process.

use std::fs;

use relayc_board::Size;
use relayc_tests::random::Random;
use relayc_tests::{Sandbox, boards, example};

use crate::measure::{Cost, sandbox};

const IMPORT: &str = "import save.json";

pub(crate) fn run() {
    if !sandbox().has("time") {
        return;
    }
    let on_boards = [
        "check board.rg",
        "fmt --check board.rg",
        "diff board.rg other.rg",
        "export svg board.rg",
        "export verilog board.rg",
    ];
    compare("162×162 and 512×512 cells", [162, 512].map(random_board), &on_boards);
    // A larger board would be past the limit on a netlist's length.
    compare("32×32 and 101×101 cells", [32, 101].map(random_board), &["export netlist board.rg"]);
    // The game has no larger board.
    compare("40×40 and 128×128 cells", [40, 128].map(draft), &["export game b.rg", IMPORT]);
    let on_libraries = [IMPORT, "check", "fmt --check *", "status", "export game"];
    compare("500 and 5,000 parts", [500, 5000].map(library), &on_libraries);
    let sim = ["sim add8.rg --steps steps"];
    compare("100,000 and 1,000,000 steps", [100_000, 1_000_000].map(steps), &sim);
}

fn compare(heading: &str, sandboxes: [Sandbox; 2], commands: &[&str]) {
    println!("{heading}");
    for line in commands {
        let [small, large] = Cost::medians(|| sandboxes.each_ref().map(|it| cost(it, line)));
        let (time, memory) =
            (large.time.div_duration_f64(small.time), large.peak_mib / small.peak_mib);
        println!("  {line:<26}{small}   {large}   time ×{time:<5.1} memory ×{memory:.1}");
    }
}

/// `*` stands for every board. An import goes into an empty workspace, and leaves it filled.
fn cost(sandbox: &Sandbox, line: &str) -> Cost {
    if line == IMPORT {
        let save = sandbox.read("save.json");
        fs::remove_dir_all(sandbox.path("")).unwrap();
        sandbox.write("save.json", save).run(&["init"]).exits(0);
    }
    let boards = sandbox.contents().into_keys().filter(|name| name.ends_with(".rg"));
    let line = line.replace('*', &Vec::from_iter(boards).join(" "));
    Cost::of(sandbox, &Vec::from_iter(line.split(' ')))
}

/// A random `board.rg`, of which about one piece in ten is a part, and an edited `other.rg`.
pub(crate) fn random_board(side: u32) -> Sandbox {
    let sandbox = sandbox();
    for (name, text) in Random::new(1).project(Size::new(side, side), 3).files {
        sandbox.write(&name, text);
    }
    sandbox.write("other.rg", sandbox.read("board.rg").replace("!>--", "&>--"));
    sandbox
}

/// `b.rg`, full of relays, and its save.
fn draft(side: u32) -> Sandbox {
    let sandbox = sandbox();
    let row = format!("{}!>\n\n", "!>--".repeat(side as usize - 1));
    sandbox.write("b.rg", format!("stage cpu8\nboard\n{}end\n", row.repeat(side as usize)));
    sandbox.write("save.json", sandbox.run(&["export", "game", "b.rg"]).exits(0).stdout);
    sandbox
}

/// A save of distinct parts that each hold another.
fn library(count: u32) -> Sandbox {
    let sandbox = sandbox();
    sandbox.run(&["init"]).exits(0);
    sandbox.write("not.rg", example("not")).run(&["register", "not.rg"]).exits(0);
    sandbox.write("nand.rg", boards::nand_with("not-2x1"));
    let mut save = sandbox.run(&["export", "game", "nand.rg"]).exits(0).json_document();
    let nands = (1..count).map(|index| {
        let mut nand = save["components"][1].clone();
        nand["id"] = index.to_string().into();
        for (key, length) in [("width", 2 + index % 15), ("height", 2 + index / 15 % 15)] {
            nand[key] = length.into();
            nand["design"][key] = length.into();
        }
        nand
    });
    save["components"] = [save["components"][0].clone()].into_iter().chain(nands).collect();
    sandbox.write("save.json", save.to_string());
    sandbox
}

fn steps(count: usize) -> Sandbox {
    let (sandbox, mut random) = (sandbox(), Random::new(1));
    let lines = (0..count).map(|_| format!("{}={}\n", random.pick(&["a", "b"]), random.below(256)));
    sandbox.write("steps", lines.collect::<String>()).write("add8.rg", example("add8"));
    sandbox
}
