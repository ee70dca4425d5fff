//! The boards in `examples/from-parts`, and the searches that keep parts whole.

use relayc_board::Piece;
use relayc_diff::is_same_circuit;
use relayc_sim::lower;
use relayc_tests::{Sandbox, files_in, repository};

use crate::sandbox;

fn examples() -> Sandbox {
    let sandbox = sandbox();
    sandbox.copy(&repository("examples/from-parts"), ".");
    sandbox
}

#[test]
fn each_board_is_made_of_earlier_ones_and_is_proved() {
    let (sandbox, page) =
        (examples(), std::fs::read_to_string(repository("docs/reference/examples.md")).unwrap());
    let netlists = files_in("examples/from-parts", "net");
    let stages =
        Vec::from_iter(netlists.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()));
    assert!(
        ["full-adder", "add8", "register8", "counter8", "alu8", "cpu8"]
            .iter()
            .all(|it| stages.contains(it))
    );
    for stage in stages {
        let (line, board) =
            (sandbox.check(&format!("{stage}.rg")), sandbox.board(&format!("{stage}.rg")));
        assert_eq!((&line["stage"], &line["coverage"]), (&stage.into(), &"proved".into()));
        assert_eq!(line["diagnostics"], serde_json::json!([]), "{stage}");
        let loose = board.pieces().iter().filter(|it| matches!(it.piece, Piece::Relay { .. }));
        assert!(loose.count() <= 8 && board.parts().count() > 1, "{stage}");
        assert!(page.contains(&format!("from-parts/{stage}.rg) | {} |", board.size())), "{stage}");
    }
    let cpu = sandbox.board("cpu8.rg");
    assert!(
        ["ALU", "CONTROL", "COUNTER", "REGISTER_A", "REGISTER_D"]
            .iter()
            .all(|it| cpu.instances(it).len() == 1)
    );
}

#[test]
fn the_command_in_a_board_makes_it_again() {
    let sandbox = examples();
    let board = sandbox.read("half-adder.rg");
    let command = board.lines().find_map(|line| line.strip_prefix("// Laid out by: relayc "));
    assert_eq!(sandbox.run(&Vec::from_iter(command.unwrap().split(' '))).exits(0).stdout, board);
}

#[test]
fn a_box_may_have_a_constant_bus_and_pins_that_are_left_open() {
    let sandbox = examples();
    let netlist = "stage inc8\npart ADD = \"./add8.rg\"\nADD(a = a, b = 1, ci = 0, s = out)\n";
    sandbox
        .write("n.net", netlist)
        .run(&["build", "n.net", "--keep-parts", "--effort", "1", "-o", "b.rg"])
        .exits(0);
    assert_eq!((sandbox.codes("b.rg").len(), sandbox.board("b.rg").parts().count()), (0, 1));
}

#[test]
fn shrinking_keeps_the_boxes_the_circuit_and_the_names() {
    let sandbox = examples();
    for words in ["name SEL.s differ", "resize 20x12", "move SEL 16,9 --follow"] {
        sandbox
            .run(&[&["edit", "full-adder.rg"][..], &Vec::from_iter(words.split(' '))].concat())
            .exits(0);
    }
    for flags in [&[][..], &["--keep-pins"]] {
        let shrink =
            ["shrink", "full-adder.rg", "--keep-parts", "--effort", "1", "-o", "b.rg", "--force"];
        sandbox.run(&[&shrink, flags].concat()).exits(0);
        let [old, new] = ["full-adder.rg", "b.rg"].map(|name| sandbox.board(name));
        assert!(new.size().area() < 80 && new.parts().count() == 3, "{}", sandbox.read("b.rg"));
        assert!(is_same_circuit([&lower(&old).unwrap(), &lower(&new).unwrap()]));
        let ran = sandbox.run(&["sim", "b.rg", "a=1 ci=1", "--json", "--probe", "differ"]);
        assert_eq!(ran.exits(0).json()[0]["probes"]["differ"], 1);
    }
}
