//! relayc as its users meet it: through files and commands.

mod authoring;
mod build;
mod building;
mod chair;
mod check;
mod conformance;
mod course;
mod diff;
mod docs;
mod edit;
mod editor;
mod errors;
mod examples;
mod exports;
mod findings;
mod fmt;
mod from_parts;
mod fuzz;
mod git;
mod groups;
mod import;
mod interruption;
mod library;
mod limits;
mod lsp;
mod marking;
mod mishaps;
mod netlist_grading;
mod netlists;
mod new;
mod open;
mod packs;
mod pasted;
mod play;
mod programs;
mod progress;
mod proofs;
mod puzzles;
mod reading;
mod released;
mod round_trip;
mod route;
mod saves;
mod searches;
mod shrink;
mod sim;
mod solve;
mod table;
mod unproved;
mod watch;
#[cfg(unix)]
mod writing;

use relayc_tests::Sandbox;

/// A sandbox that is a workspace, with these examples in it.
fn workspace(examples: &[&str]) -> Sandbox {
    let sandbox = sandbox();
    sandbox.run(&["init"]).exits(0);
    for name in examples {
        sandbox.write(&format!("{name}.rg"), relayc_tests::example(name));
    }
    sandbox
}

fn sandbox() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_relayc-under-test"))
}
