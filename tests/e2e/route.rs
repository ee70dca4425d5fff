//! `relayc route`

use std::sync::atomic::AtomicBool;

use relayc_board::{Board, Piece, Size, Width};
use relayc_layout::{Budget, Endpoint, Job, Others, route};
use relayc_sim::{NetId, lower};
use relayc_tests::random::Random;

use crate::build::passing_area;
use crate::sandbox;

/// The net of every terminal and lane, with the end that names it if it is the board's own.
fn terminals(board: &Board) -> Vec<(NetId, Option<Endpoint>)> {
    let netlist = lower(board).unwrap();
    let mut relays = netlist.relays().to_vec();
    relays.sort_by_key(|relay| relay.cell);
    let relays = relays.into_iter().flat_map(|relay| {
        let is_own = matches!(board.piece_at(relay.cell).unwrap().piece, Piece::Relay { .. });
        let end = move |name: &str| is_own.then(|| Endpoint::Cell(relay.cell, Some(name.into())));
        [(relay.coil, end("coil")), (relay.input, end("in")), (relay.output, end("out"))]
    });
    let pins = netlist.ports().iter().enumerate().flat_map(|(index, pin)| {
        let end = (pin.port.width == Width::Single).then_some(Endpoint::Pin(index));
        pin.nets.iter().map(move |&net| (net, end.clone()))
    });
    let mut constants = netlist.constants().to_vec();
    constants.sort_by_key(|constant| constant.cell);
    relays.chain(pins).chain(constants.iter().map(|it| (it.net, None))).collect()
}

/// For each terminal, the first that is on its net.
fn groups(nets: &[NetId]) -> Vec<usize> {
    nets.iter().map(|net| nets.iter().position(|other| other == net).unwrap()).collect()
}

/// With room for wires, which then get in each other's way.
fn thinned(full: &Board, random: &mut Random) -> Board {
    let mut board = Board::new(full.size());
    for placed in full.pieces() {
        if !matches!(placed.piece, Piece::Wire { .. }) && random.below(3) == 0 {
            board.place(placed.at, placed.piece.clone()).unwrap();
        }
    }
    for pin in full.pins() {
        board.add_pin(pin.port.clone(), pin.face.filter(|_| random.below(2) == 0)).unwrap();
    }
    board
}

#[test]
fn it_joins_just_the_two_nets_that_are_named() {
    let cancel = AtomicBool::new(false);
    let job = Job { seed: 1, budget: Budget::Effort(1), cancel: &cancel, report: &|_| {} };
    let (mut joined, mut ripped) = (0, 0);
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let mut board = (*random.project(Size::new(9, 9), seed as usize % 2).board).clone();
        if seed % 3 > 0 {
            board = thinned(&board, &mut random);
        }
        for others in [Others::Fixed, Others::MayMove].repeat(16) {
            let before = terminals(&board);
            let named: Vec<_> =
                before.iter().filter_map(|it| Some((it.0, it.1.clone()?))).collect();
            if named.is_empty() {
                break;
            }
            let [(a, from), (b, to)] = [(); 2].map(|()| random.pick(&named));
            let ends = [from, to];
            let Ok(routed) = route(&board, ends.clone(), others, &job) else { continue };
            let wanted = before.iter().map(|it| if it.0 == a { b } else { it.0 });
            let after = terminals(&routed.board).into_iter().map(|it| it.0);
            let [wanted, after] = [Vec::from_iter(wanted), Vec::from_iter(after)];
            assert_eq!(groups(&after), groups(&wanted), "seed {seed}: {ends:?}");
            assert!(others == Others::MayMove || routed.moved == 0);
            (joined, ripped) = (joined + usize::from(a != b), ripped + routed.moved.min(1));
            board = routed.board;
        }
    }
    assert!(joined > 500 && ripped > 50, "{joined} joined, {ripped} with other wires moved");
}

#[test]
fn a_starter_can_be_wired_up_a_command_at_a_time() {
    let sandbox = sandbox();
    let (empty, relay) = ("  .   .   .   .   .\n\n", "  .   .   !>  .   .\n\n");
    let picture = [empty, relay, empty, empty, relay].concat();
    sandbox.write("xor.rg", format!("// Mine.\nstage xor\n\nboard\n{picture}end\n"));
    for [from, to] in [
        ["2,1.out", "2,4.out"],
        ["2,1.in", "2,4.coil"],
        ["2,4.in", "2,1.coil"],
        ["a", "2,1.in"],
        ["2,4.in", "b"],
        ["out", "2,1.out"],
    ] {
        let ran = sandbox.run(&["route", "xor.rg", from, to, "--rip-up", "-o", "xor.rg"]);
        ran.exits(0).says("joined");
    }
    assert_eq!(passing_area(&sandbox, "xor.rg"), 25);
    assert!(sandbox.read("xor.rg").starts_with("// Mine.\n"));
}

const CROSSED: &str = "\
input a[8]
output b[8]
input c
output d

board
           (c)
            |
  (a)===#   +   .
            |
        .   +   #===(b)
            |
           (d)
end
";

#[test]
fn a_bus_crosses_a_wire_by_the_shortest_way() {
    let sandbox = sandbox();
    let ran = sandbox.write("x.rg", CROSSED).run(&["route", "x.rg", "a", "b", "-o", "x.rg"]);
    ran.exits(0).says("through 2 cells");
    let ran = sandbox.run(&["sim", "x.rg", "a=0x5a c=1", "--json"]).exits(0);
    assert_eq!(ran.json(), [serde_json::json!({"outputs": {"b": 0x5a, "d": 1}})]);
    sandbox.run(&["route", "x.rg", "b", "a"]).exits(0).says("joined already");
}

#[test]
fn wires_move_only_when_asked() {
    let board = "input a\noutput b\ninput c\noutput d\n\nboard\n\
        \x20      (c)\n        |\n        +---+   .\n            |\n\
        \x20 (a)---+   +---+\n                |\n        .   .   +---(d)\nend\n";
    let sandbox = sandbox();
    sandbox.write("w.rg", board);
    sandbox.run(&["route", "w.rg", "a", "2,0"]).exits(1).says("`--rip-up` lets them move");
    let ran = sandbox.run(&["route", "w.rg", "a", "2,0", "--rip-up", "-o", "w.rg"]);
    ran.exits(0).says("moved 1 other wire");
    sandbox.run(&["route", "w.rg", "2,0", "b", "-o", "w.rg"]).exits(0);
    let ran = sandbox.run(&["sim", "w.rg", "a=1", "a=0 c=1", "--json"]).exits(0);
    let outputs = |b, d| serde_json::json!({"outputs": {"b": b, "d": d}});
    assert_eq!(ran.json(), [outputs(1, 0), outputs(0, 1)]);
}

#[test]
fn an_end_that_is_not_understood_or_not_reached_is_named() {
    let sandbox = sandbox();
    sandbox.write("x.rg", CROSSED).write("not.rg", relayc_tests::example("not"));
    for (args, exit, why) in [
        (["x.rg", "a", "c"], 1, "`a` is a bus, and `c` a single lane"),
        (["x.rg", "a", "9,9"], 2, "outside"),
        (["not.rg", "ot", "a"], 2, "Did you mean `out`?"),
        (["not.rg", "0,0", "a"], 2, "Name one, as in `0,0.coil`"),
        (["not.rg", "0,0.top", "a"], 2, "has no terminal `top`"),
        (["not.rg", "a", "out"], 1, "shut in"),
    ] {
        let ran = sandbox.run(&[&["route"], &args[..]].concat()).exits(exit).says(why);
        assert_eq!(ran.stdout, "");
    }
}
