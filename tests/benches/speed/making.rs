//! The tools that lay boards out.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use relayc_tests::random::Random;
use relayc_tests::repository;

use crate::measure::{median, peak_so_far, sandbox};

pub(crate) fn run() {
    route(128);
    first_board("the CPU", &repository("examples/cpu8.net"));
    large_boards();
    for stage in ["not", "nand", "and", "or", "xor", "selector", "switch", "half-adder"] {
        solve(stage);
    }
}

/// The whole process, from corner to corner of a square board that is strewn with relays.
fn route(side: usize) {
    let (sandbox, mut random) = (sandbox(), Random::new(1));
    let mut cell = |x: usize, y: usize| {
        let is_relay = x % 2 == 1 && y % 2 == 1 && x < side - 1 && random.below(2) == 0;
        if is_relay { "!>  " } else { ".   " }
    };
    let rows = (0..side).map(|y| (0..side).map(|x| cell(x, y)).collect::<String>() + "\n\n");
    sandbox.write("b.rg", format!("board\n{}end\n", rows.collect::<String>()));
    let far = format!("{0},{0}", side - 1);
    let route = median(11, |_| drop(sandbox.run(&["route", "b.rg", "0,0", &far]).exits(0)));
    let format = median(11, |_| drop(sandbox.run(&["fmt", "--check", "b.rg"])));
    println!(
        "route across {side}×{side}: {route:.1?}, {:.1} times `fmt`",
        route.div_duration_f64(format)
    );
}

/// Multipliers of about 1,000 and 5,000 relays, and how soon a search on each ends once its time is up.
fn large_boards() {
    for bits in [13, 28] {
        let sandbox = sandbox();
        let pins = format!(
            "inputs = ['a[{bits}]', 'b[{bits}]']\noutputs = ['high[{bits}]', 'low[{bits}]']"
        );
        sandbox.write("s.toml", format!("{pins}\nbehaviour = '{{high, low}} = a * b'"));
        sandbox.run(&["build", "s.toml", "--netlist", "--effort", "1", "-o", "s.net"]).exits(0);
        first_board(
            &format!("{} relays", sandbox.check("s.net")["relays"]),
            &sandbox.path("s.net"),
        );
        for search in [["build", "s.net", "--time", "20"], ["shrink", "s.rg", "--time", "2"]] {
            let time =
                median(1, |_| drop(sandbox.run(&[&search[..], &["-o", "s.rg"]].concat()).exits(0)));
            println!("  {}: {time:.1?}, area {}", search.join(" "), sandbox.check("s.rg")["area"]);
        }
    }
}

/// Until `build` reports a board.
fn first_board(name: &str, source: &Path) {
    let (sandbox, start) = (sandbox(), Instant::now());
    let mut command = sandbox.command(&["build", source.to_str().unwrap()]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let first = progress.find(|line| line.contains("best")).expect("it finds a board");
    let size = &first[first.find("best").unwrap()..];
    println!(
        "first board of {name}: {:.1} s, {size}, peak memory {}",
        start.elapsed().as_secs_f64(),
        peak_so_far(child.id())
    );
    child.kill().and_then(|()| child.wait()).unwrap();
}

fn solve(stage: &str) {
    let time = median(3, |_| drop(sandbox().run(&["solve", stage]).exits(0).says("is minimal")));
    println!("solve {stage}: {time:.1?}");
}
