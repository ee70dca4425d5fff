//! The solved boards in `examples`, and their table in the manual.

use relayc_stage::builtin;
use relayc_tests::{example, files_in, repository};

use crate::sandbox;

/// The cells of each row of the table: stage, area, size, par, bound and relays.
fn table() -> Vec<Vec<String>> {
    let page = std::fs::read_to_string(repository("docs/reference/examples.md")).unwrap();
    let cells = |row: &str| row.split('|').skip(1).map(|it| it.trim().to_owned()).collect();
    page.lines()
        .filter(|line| line.starts_with("| [") && !line.contains("from-parts"))
        .map(cells)
        .collect()
}

#[test]
fn every_stage_has_a_board_that_passes_as_the_manual_says() {
    let table = table();
    assert_eq!((table.len(), files_in("examples", "rg").len()), (28, 28));
    for (row, id) in table.iter().zip(builtin::pack().ids()) {
        let path = repository(&format!("examples/{id}.rg"));
        let line = sandbox().check(path.to_str().unwrap());
        assert_eq!((&line["stage"], &line["verdict"]), (&id.into(), &"pass".into()));
        assert_eq!(line["diagnostics"], serde_json::json!([]), "{id}");
        assert_eq!(line["coverage"], "proved", "{id}");
        assert!(std::fs::read_to_string(path).unwrap().starts_with("// "), "{id}");

        let figure = |key: &str| line[key].as_u64().map(|it| it.to_string()).unwrap_or_default();
        let (link, size) =
            (format!("[{id}](../../examples/{id}.rg)"), figure("width") + "×" + &figure("height"));
        assert_eq!(row[..4], [link, figure("area"), size, figure("par")]);
        assert_eq!(row[5], figure("relays"), "{id}");
        let stage = builtin::stage(id).unwrap();
        assert_eq!(line["area"], stage.best_known().unwrap(), "{id}");
        assert!(stage.puzzle().hints.len() >= 2, "{id}");
    }
}

#[test]
fn each_netlist_is_the_source_of_the_board_beside_it() {
    for path in files_in("examples", "net") {
        let name = path.file_name().unwrap().to_str().unwrap();
        let [netlist, board] = [path.clone(), path.with_extension("rg")]
            .map(|it| std::fs::read_to_string(it).unwrap());
        let comment = &netlist[..netlist.find("\nstage ").unwrap()];
        assert!(board.starts_with(&format!("{comment}\n//\n// Laid out by: relayc build {name} ")));
    }
}

#[test]
fn the_command_in_a_built_board_makes_it_again() {
    let sandbox = sandbox();
    let board = sandbox.copy(&repository("examples"), ".").read("cond8.rg");
    let command = board.lines().find_map(|line| line.strip_prefix("// Laid out by: relayc "));
    assert_eq!(sandbox.run(&Vec::from_iter(command.unwrap().split(' '))).exits(0).stdout, board);
}

#[test]
fn swapping_any_one_relay_of_a_small_board_makes_it_fail() {
    let (sandbox, mut swaps) = (sandbox(), 0);
    for path in files_in("examples", "rg") {
        let text = example(path.file_stem().unwrap().to_str().unwrap());
        let relays: Vec<(usize, &str)> = text.match_indices(['!', '&']).collect();
        for &(at, mark) in relays.iter().filter(|_| relays.len() <= 8) {
            let other = if mark == "!" { "&" } else { "!" };
            sandbox.write("swapped.rg", format!("{}{other}{}", &text[..at], &text[at + 1..]));
            assert_eq!(sandbox.check("swapped.rg")["verdict"], "fail", "{path:?} at byte {at}");
            swaps += 1;
        }
    }
    assert_eq!(swaps, 45);
}
