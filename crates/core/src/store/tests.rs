//! The library, progress and saves at work together, with no disk.

use super::{game, library};
use crate::{Compiler, Effort, MemoryFiles, Progress, StoreError, WorkspaceRoot};

const NOT: &str = "stage not\nboard\n         (a)\n          |\n  (out)--<!---1\nend\n";

fn root() -> WorkspaceRoot {
    WorkspaceRoot::at("/".as_ref())
}

/// A workspace whose library has the part `inverter`.
fn with_a_part() -> MemoryFiles {
    let mut files = MemoryFiles::from_iter([("relayc.toml", "format = 1"), ("not.rg", NOT)]);
    let mut compiler = Compiler::new(&files, "/");
    let checked = compiler.compile("not.rg".as_ref()).unwrap().check(Effort::Full);
    let planned = library::register(&root(), &mut compiler, &checked, Some("inverter")).unwrap();
    files.apply(&planned.changes).unwrap();
    files
}

#[test]
fn a_part_that_is_used_is_renamed_in_its_user_and_not_removed() {
    let mut files = with_a_part();
    files.insert("user.rg", NOT.replace("board", "part N = inverter\nboard"));
    let refusal = library::remove(&root(), &mut Compiler::new(&files, "/"), "inverter");
    assert!(matches!(refusal, Err(StoreError::InUse { users, .. }) if users == ["user.rg"]));

    let planned = library::rename(&root(), &mut Compiler::new(&files, "/"), "inverter", "inv");
    for change in planned.unwrap().changes {
        files.apply(&[change]).unwrap();
        assert!(Compiler::new(&files, "/").compile("user.rg".as_ref()).unwrap().netlist.is_some());
    }
    assert_eq!(root().part_names(&files), ["inv"]);
}

#[test]
fn a_save_carries_parts_and_progress_to_another_workspace_once() {
    let save = game::export_workspace(&root(), &mut Compiler::new(&with_a_part(), "/")).unwrap();
    let mut files = MemoryFiles::from_iter([("relayc.toml", "format = 1")]);
    let planned = game::import(&root(), &mut Compiler::new(&files, "/"), &save).unwrap();
    files.apply(&planned.changes).unwrap();

    let mut compiler = Compiler::new(&files, "/");
    assert_eq!(root().part_names(&files), ["inverter"]);
    assert_eq!(Progress::survey(&root(), &mut compiler).unwrap().best["not"].area, 2);
    assert_eq!(game::import(&root(), &mut compiler, &save).unwrap().changes, []);
}

#[test]
fn hidden_folders_and_other_workspaces_have_none_of_our_boards() {
    let names = ["b.rg", "a/z.RG", "a.rg", ".git/c.rg", "other/relayc.toml", "other/d.rg", "e.txt"];
    let files: MemoryFiles = names.map(|name| (name, "")).into_iter().collect();
    assert_eq!(
        root().boards(&files).unwrap(),
        ["/a/z.RG", "/a.rg", "/b.rg"].map(std::path::Path::new)
    );
}
