//! The grader, on netlists that are right, and on ones that are wrong in ways easy to miss.

mod combinational;
mod limits;
mod own_stages;
mod right;
mod stateful;
mod tables;
mod testbench;
mod wrong;

use std::sync::atomic::AtomicBool;

use relayc_diagnostic::FileId;
use relayc_grade::{Counterexample, Coverage, Effort, Problem, Verdict, grade};
use relayc_sim::Engine;
use relayc_stage::{Model, Stage, Vector};

use crate::testbench::Circuit;

fn parse(text: &str) -> Stage {
    Stage::parse(FileId::default(), text).unwrap()
}

fn verdict(circuit: &Circuit, stage: &Stage, effort: Effort) -> Verdict {
    grade(&circuit.netlist(), stage, effort, &AtomicBool::new(false)).unwrap()
}

#[track_caller]
fn passes(circuit: &Circuit, stage: &Stage) -> Coverage {
    match verdict(circuit, stage, Effort::Full) {
        Verdict::Pass(coverage) => coverage,
        other => panic!("{:?}: {other:?}", stage.id()),
    }
}

#[track_caller]
fn expect_unproved(circuit: &Circuit, stage: &Stage) -> Coverage {
    match verdict(circuit, stage, Effort::Full) {
        Verdict::Unproved(coverage) => coverage,
        other => panic!("{:?}: {other:?}", stage.id()),
    }
}

/// Also checks that the steps are allowed, and that the last and no other goes wrong as claimed.
#[track_caller]
fn fails(circuit: &Circuit, stage: &Stage) -> Counterexample {
    let Verdict::Fail(counterexample) = verdict(circuit, stage, Effort::Full) else {
        panic!("a wrong netlist passed {:?}", stage.id());
    };
    let netlist = circuit.netlist();
    let (mut board, mut model) = (Engine::new(&netlist), Model::new(stage.logic()));
    let problems = counterexample.steps.iter().map(|step| {
        let fields = stage.logic().inputs().iter().zip(step);
        let vector = fields.fold(Vector::default(), |all, (&field, &value)| all.with(field, value));
        problem(&mut board, step, model.try_step(vector).expect("the step is allowed"))
    });
    let mut problems: Vec<Option<Problem>> = problems.collect();
    assert_eq!(problems.pop().flatten().as_ref(), Some(&counterexample.problem));
    assert!(problems.iter().all(Option::is_none));
    counterexample
}

fn problem(board: &mut Engine, step: &[u8], expected: Vec<Option<u8>>) -> Option<Problem> {
    if let Err(fault) = board.step(step) {
        return Some(Problem::Fault(fault));
    }
    let actual = board.outputs();
    let wrong = expected.iter().zip(&actual).any(|(want, got)| want.is_some_and(|it| it != *got));
    let is_undriven = |&net| board.level(net) == relayc_sim::Level::Undriven;
    let undriven = board.netlist().outputs().map(|pin| pin.nets.iter().all(is_undriven)).collect();
    wrong.then_some(Problem::WrongOutput { expected, actual, undriven })
}
