//! What single commands do to the text.

use relayc_board::{Cell, Side};

use super::*;
use crate::Effort;

const EMPTY: &str = "stage and\nboard\n  (a)   .   .   .   (out)\n\n  (b)   .   .   .\nend\n";

fn place(editor: &mut Editor, block: Block, corners: &[(i32, i32)]) -> Result<(), EditError> {
    let corners = corners.iter().map(|&(x, y)| Point::new(x, y)).collect();
    editor.apply(&Command::Place { block, corners, fit: Fit::OverPieces })
}

fn draw(editor: &mut Editor, path: &[(i32, i32)]) -> Result<(), EditError> {
    let path = path.iter().map(|&(x, y)| Point::new(x, y)).collect();
    editor.apply(&Command::Draw { path, width: None })
}

fn turn(editor: &mut Editor, name: &str) {
    let (block, by) = (editor.block(name), Orientation::new(false, 1));
    editor.apply(&Command::Move { block, by, to: block.at.into(), wires: Wires::Follow }).unwrap();
}

fn passes(editor: &Editor) -> bool {
    editor.compiled.clone().check(Effort::Full).passes()
}

fn statements(editor: &Editor, keyword: &str) -> Vec<String> {
    editor.session.text().lines().filter(|it| it.starts_with(keyword)).map(str::to_owned).collect()
}

#[test]
fn a_stage_is_solved_by_drawing() {
    let files = files();
    let editor = &mut Editor::new(&files, EMPTY);
    place(editor, Block::named("&>").unwrap(), &[(1, 0)]).unwrap();
    draw(editor, &[(-1, 0), (1, 0)]).unwrap();
    draw(editor, &[(0, 1), (1, 0)]).unwrap();
    draw(editor, &[(1, 0), (3, 0)]).unwrap();
    assert!(passes(editor), "{}", editor.session.text());
    assert_eq!(editor.board().size().area(), 6);
}

#[test]
fn a_wire_drawn_over_another_crosses_it_and_the_board_grows_to_hold_it() {
    let files = files();
    let editor = &mut Editor::new(&files, EMPTY);
    draw(editor, &[(0, 0), (2, 0)]).unwrap();
    draw(editor, &[(1, -1), (1, 1)]).unwrap();
    assert!(editor.session.text().contains("(a)---+---x---+---(out)"), "{}", editor.session.text());
    assert_eq!(editor.board().size().height, 3);
}

#[test]
fn a_turned_box_gets_a_label_of_its_own_and_gives_it_back() {
    let files = files();
    let editor = &mut Editor::new(&files, "board\n  .\nend\n");
    let and = editor.part(AND);
    place(editor, and.clone(), &[(0, 0), (3, 0)]).unwrap();
    turn(editor, "AND.1");
    assert_eq!(
        statements(editor, "part"),
        [r#"part AND = "and.rg""#, r#"part AND_2 = "and.rg" rotate 90"#]
    );
    assert_eq!(editor.ends("AND.a").len(), 2);
    turn(editor, "AND.0");
    assert_eq!(statements(editor, "part"), [r#"part AND = "and.rg" rotate 90"#]);
    editor.apply(&Command::Erase(vec![editor.block("AND")])).unwrap();
    assert!(statements(editor, "part").is_empty());
}

#[test]
fn a_name_stays_with_its_net_and_a_label_with_its_stage() {
    let files = files();
    let editor = &mut Editor::new(&files, EMPTY);
    let and = editor.part(AND);
    place(editor, and, &[(1, 1)]).unwrap();
    for pin in ["a", "b", "out"] {
        editor.connect(pin, &format!("AND.{pin}")).unwrap();
    }
    let name = |editor: &Editor, end, name: &str| {
        Command::NameNet(editor.ends(end).remove(0), name.into())
    };
    editor.apply(&name(editor, "AND.out", "both")).unwrap();
    assert!(matches!(editor.apply(&name(editor, "AND.a", "b")), Err(EditError::NameTaken(_))));
    let (cells, piece) = (vec![editor.block("AND").at], editor.part("small.rg"));
    editor.apply(&Command::Replace { cells, piece, may_turn: false }).unwrap();
    assert_eq!(statements(editor, "part"), [r#"part AND = "small.rg""#]);
    editor.apply(&Command::Label(vec![editor.block("AND").at], "GATE".into())).unwrap();
    editor.apply(&Command::MovePin(0, Cell::new(1, 0).face(Side::North))).unwrap();
    editor.apply(&Command::Squeeze).unwrap();
    assert_eq!(statements(editor, "net"), ["net both = GATE.out"]);
    assert!(passes(editor) && editor.board().size().area() == 2, "{}", editor.session.text());
}

#[test]
fn a_series_of_pins_is_joined_in_one_action() {
    let files = files();
    let editor = &mut Editor::new(&files, "input d[8]\nboard\n  (d)   .\nend\n");
    place(editor, Block::named("split").unwrap(), &[(0, 0)]).unwrap();
    let not = editor.part(NOT);
    let corners = not.repeated(Point::new(9, 1), 8, Side::South, 1);
    editor.apply(&Command::Place { block: not, corners, fit: Fit::Strict }).unwrap();
    let [lanes, pins] = ["d.0", "NOT.0.a"]
        .map(|it| crate::address::series_from(editor.board(), editor.ends(it).remove(0)));
    editor.apply(&Command::Connect(crate::address::pair_up(lanes, pins))).unwrap();
    let netlist = editor.compiled.netlist.as_ref().unwrap();
    assert_eq!(Vec::from_iter(netlist.relays().iter().map(|it| it.coil)), netlist.ports()[0].nets);
    let refusal = editor.connect("d", "NOT.3.out").unwrap_err().to_string();
    assert!(refusal.starts_with("`d` is a bus, and `NOT.3.out` a single lane"), "{refusal}");
}

#[test]
fn a_fill_in_allows_only_its_slots_and_its_palette() {
    let starter = "stage \"./p.toml\"\nboard\n       (a)\n        |\n    1---?---(q)\nend\n";
    let stage = "task = \"Invert.\"\ninputs = [\"a\"]\noutputs = [\"q\"]\nbehaviour = \"q = !a\"\nstarter = \"s.rg\"\npalette = { \"!\" = 1 }\n";
    let files = MemoryFiles::from_iter([("p.toml", stage), ("s.rg", starter)]);
    let editor = &mut Editor::new(&files, starter);
    let why = |result: Result<(), EditError>| result.unwrap_err().to_string();
    assert!(why(place(editor, Block::named("&>").unwrap(), &[(1, 0)])).contains("from `!`"));
    assert!(why(draw(editor, &[(0, 0), (0, 1)])).contains("keeps its size"));
    assert!(
        why(editor.apply(&Command::Erase(vec![editor.block("0,0")]))).contains("only the slots")
    );
    place(editor, Block::named("!>").unwrap().oriented(Orientation::new(true, 2)), &[(1, 0)])
        .unwrap();
    assert!(passes(editor));
    editor.apply(&Command::Erase(vec![editor.block("1,0")])).unwrap();
    assert!(editor.compiled.unit.is_unfilled());
    editor.apply(&Command::CycleSlot(Cell::new(1, 0))).unwrap();
    assert!(passes(editor));
}
