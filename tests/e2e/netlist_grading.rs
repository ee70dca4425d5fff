//! A netlist is graded once, inside `try_check`, and `sim` gets the circuit that was graded.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use relayc_core::{
    Algorithm, Checked, Compiled, Compiler, Effort, GradeError, GradeOptions, MemoryFiles,
    try_check,
};

/// Wrong in its outputs alone, which no storage style can correct.
const WRONG_REGISTER: &str = "stage register8\nregister r[8] = d on rising clk\nq = r\n";
/// Wrong, with a latch, so that balanced storage is tried as well.
const WRONG_LATCH: &str = "stage dff\nlatch m = d while clk\nq = m\n";
/// Right, with relays that simplification removes.
const REDUNDANT_AND: &str = "stage and\nout = (a xor b xor 1) and (a or b)\n";
/// Right, with a loop that no output reads, whose states a sweep removes.
const UNREAD_LOOP: &str = "stage not\nnet seen\n1 -> out unless a\n\
    1 -> seen when a\n1 -> seen when seen\n";

fn compile_for_check(text: &str) -> Compiled {
    let files = MemoryFiles::from_iter([("n.net", text)]);
    let compiled = Compiler::new(&files, "/").compile_for_check("n.net".as_ref()).unwrap();
    assert!(compiled.netlist.is_some(), "{:?}", compiled.diagnostics);
    compiled
}

/// Grades `compiled`, and returns the result with the algorithms that were reported.
fn record_algorithms(compiled: Compiled, effort: Effort) -> (Checked, Vec<Algorithm>) {
    let algorithms = Mutex::new(Vec::new());
    let checked = compiled
        .check_with_progress(effort, &|algorithm| algorithms.lock().unwrap().push(algorithm));
    (checked, algorithms.into_inner().unwrap())
}

#[test]
fn wrong_synchronous_netlist_is_searched_once() {
    let (checked, algorithms) = record_algorithms(compile_for_check(WRONG_REGISTER), Effort::Full);
    assert!(!checked.failing_steps.is_empty() && !algorithms.is_empty());
    // The selected circuit is graded as a board is, so this is the list of one grading.
    assert_eq!(algorithms, record_algorithms(checked.compiled, Effort::Full).1);
}

#[test]
fn wrong_latch_is_retried_with_balanced_storage() {
    let (checked, algorithms) = record_algorithms(compile_for_check(WRONG_LATCH), Effort::Full);
    assert!(algorithms.len() > record_algorithms(checked.compiled, Effort::Full).1.len());
}

#[test]
fn netlist_grading_obeys_effort_and_cancellation() {
    let checked = compile_for_check(REDUNDANT_AND).check(Effort::Quick);
    assert_eq!(checked.coverage().unwrap().word(), "sampled");
    let cancel = AtomicBool::new(true);
    let result =
        try_check(compile_for_check(REDUNDANT_AND), &GradeOptions::new(Effort::Full, &cancel));
    assert_eq!(result.unwrap_err(), GradeError::Cancelled);
}

#[test]
fn coverage_describes_selected_circuit() {
    let count_relays = |compiled: &Compiled| compiled.netlist.as_ref().unwrap().relays().len();
    for text in [REDUNDANT_AND, UNREAD_LOOP] {
        let initial = compile_for_check(text);
        let checked = initial.clone().check(Effort::Full);
        assert!(count_relays(&checked.compiled) < count_relays(&initial), "{text}");
        let regraded = checked.compiled.clone().check(Effort::Full);
        assert_eq!(checked.coverage().unwrap(), regraded.coverage().unwrap(), "{text}");
    }
}

#[test]
fn simulated_circuit_is_graded_circuit() {
    for text in [WRONG_REGISTER, WRONG_LATCH, REDUNDANT_AND] {
        let files = MemoryFiles::from_iter([("n.net", text)]);
        let simulated = Compiler::new(&files, "/").compile_board_or_netlist("n.net".as_ref());
        let graded = compile_for_check(text).check(Effort::Full).compiled;
        let [simulated, graded] =
            [simulated.unwrap(), graded].map(|compiled| compiled.netlist.unwrap());
        assert_eq!(simulated.relays(), graded.relays(), "{text}");
    }
}
