//! Follows one run on the plain engine, which has the last word on whether a board is wrong.

use relayc_logic::Cancel;
use relayc_sim::{Engine, Fault, Level, NetId};
use relayc_stage::{Expected, Logic, Model, Vector};

use crate::miter::Miter;
use crate::response::{Response, StepComparison, compare_step, run_step};
use crate::{Glitch, Problem, parallel};

/// The work of a step on the plain engine beyond its relays and gates.
const STEP_WORK: u64 = 64;

/// The work of the stage's model in one batch of steps. It runs a batch ahead of the boards.
const BATCH_WORK: u64 = 2_000_000;

/// Allowed steps from power-on, of which the last goes wrong.
pub(crate) struct Failure {
    pub steps: Vec<Vector>,
    pub problem: Problem,
    /// The work that replaying the steps took.
    pub work: u64,
}

/// What came of replaying some steps.
#[derive(Default)]
pub(crate) struct Replay {
    /// How many steps were taken and found right.
    pub passed: usize,
    pub checked_outputs: bool,
    pub failure: Option<Failure>,
    pub work: u64,
    /// Whether steps were left out because the budget ended or the grading was cancelled.
    pub is_cut_short: bool,
}

/// What the stage expects in the allowed steps at the start of a batch.
struct Expectations {
    step_count: usize,
    /// Each output lane of each of those steps.
    lanes: Vec<Expected<bool>>,
}

/// Replays steps from power-on, on the plain engine and the stage's model together.
pub(crate) struct Replayer<'a> {
    logic: &'a Logic,
    at_power_on: Vec<Engine<'a>>,
    /// The net of each output lane of the first board.
    output_nets: Vec<NetId>,
    size: u64,
}

impl<'a> Replayer<'a> {
    pub(crate) fn new(miter: Miter<'a>) -> Self {
        let size = miter.boards.iter().map(|it| (it.net_count() + it.relays().len()) as u64).sum();
        let at_power_on = miter.boards.iter().map(|board| Engine::new(board)).collect();
        let output_nets = miter.boards[0].outputs().flat_map(|pin| pin.nets.clone()).collect();
        Self { logic: miter.logic, at_power_on, output_nets, size }
    }

    /// Replays steps until one goes wrong or is not allowed, or the work passes `budget`.
    pub(crate) fn replay(&self, steps: &[Vector], budget: u64, cancel: &dyn Cancel) -> Replay {
        let (mut boards, mut model) = (self.at_power_on.clone(), Model::new(self.logic));
        let mut replay = Replay { work: self.size + steps.len() as u64, ..Replay::default() };
        let batch_length = (BATCH_WORK / self.get_step_work()).max(1) as usize;
        let mut batches = steps.chunks(batch_length);
        let mut next = batches.next().map(|batch| self.run_model(&mut model, batch));
        while let Some(expectations) = next.take() {
            let mut run_boards =
                || self.run_boards(&mut boards, steps, &expectations, &mut replay, budget, cancel);
            match batches.next().filter(|_| expectations.step_count == batch_length) {
                Some(batch) => {
                    let (goes_on, ahead) =
                        parallel::join(run_boards, || self.run_model(&mut model, batch));
                    next = goes_on.then_some(ahead);
                }
                None => _ = run_boards(),
            }
        }
        replay
    }

    fn get_step_work(&self) -> u64 {
        STEP_WORK + self.logic.gate_count() as u64
    }

    /// Takes the steps of `batch` on `model`, up to the first that is not allowed.
    fn run_model(&self, model: &mut Model<bool>, batch: &[Vector]) -> Expectations {
        let (mut expectations, mut inputs) =
            (Expectations { step_count: 0, lanes: Vec::new() }, Vec::new());
        for step in batch {
            inputs.clear();
            inputs.extend((0..self.logic.input_lanes()).map(|lane| step.lane(lane)));
            if !model.allows(&inputs) {
                break;
            }
            expectations.lanes.extend(model.step(&inputs));
            expectations.step_count += 1;
        }
        expectations
    }

    /// Continues `replay` with the `steps` that `expectations` covers. Returns whether it can go on.
    fn run_boards(
        &self,
        boards: &mut [Engine],
        steps: &[Vector],
        expectations: &Expectations,
        replay: &mut Replay,
        budget: u64,
        cancel: &dyn Cancel,
    ) -> bool {
        let get_work = |boards: &[Engine]| boards.iter().map(Engine::work).sum::<u64>();
        let lane_count = expectations.lanes.len() / expectations.step_count.max(1);
        let mut inputs = Vec::new();
        for index in 0..expectations.step_count {
            if replay.work > budget || cancel.is_cancelled() {
                replay.is_cut_short = true;
                return false;
            }
            let expected = &expectations.lanes[index * lane_count..][..lane_count];
            replay.checked_outputs |= expected.iter().any(|lane| lane.matters);
            inputs.clear();
            inputs.extend(self.logic.inputs().iter().map(|&input| steps[replay.passed].get(input)));
            let previous_work = get_work(boards);
            let problem = match boards {
                [old, new] => {
                    match compare_step([old, new], &inputs, self.logic.steady_outputs()) {
                        StepComparison::Equal => None,
                        StepComparison::SameFault => return false,
                        StepComparison::Different([old, new]) => {
                            Some(describe_difference(old, new))
                        }
                    }
                }
                _ => self.check_step(&mut boards[0], &inputs, expected),
            };
            replay.work += self.get_step_work() + get_work(boards) - previous_work;
            if let Some(problem) = problem {
                let steps = steps[..=replay.passed].to_vec();
                replay.failure = Some(Failure { steps, problem, work: replay.work });
                return false;
            }
            replay.passed += 1;
        }
        true
    }

    /// Takes a step, and returns what is wrong with it. `lanes` is what the stage asks of each output lane.
    fn check_step(
        &self,
        board: &mut Engine,
        inputs: &[u8],
        lanes: &[Expected<bool>],
    ) -> Option<Problem> {
        let glitches = match run_step(board, inputs, self.logic.steady_outputs()) {
            Ok(glitches) => glitches,
            Err(fault) => return Some(Problem::Fault(fault)),
        };
        let is_right = |(lane, &net): (&Expected<bool>, &NetId)| {
            !lane.matters || lane.value == (board.level(net) == Level::One)
        };
        if lanes.iter().zip(&self.output_nets).all(is_right) {
            let is_checked =
                |glitch: &Glitch| lanes[self.logic.output_lanes(glitch.output).start].matters;
            return glitches.into_iter().find(is_checked).map(Problem::Glitch);
        }
        let is_undriven = |&net| board.level(net) == Level::Undriven;
        let undriven =
            board.netlist().outputs().map(|pin| pin.nets.iter().all(is_undriven)).collect();
        let expected = self.logic.gather_outputs(lanes.iter().copied());
        Some(Problem::WrongOutput { expected, actual: board.outputs(), undriven })
    }
}

/// Expresses a difference between two boards as a problem, with the `old` one as the reference.
fn describe_difference(old: Result<Response, Fault>, new: Result<Response, Fault>) -> Problem {
    match (old, new) {
        (_, Err(fault)) | (Err(fault), _) => Problem::Fault(fault),
        (Ok(old), Ok(new)) => Problem::WrongOutput {
            expected: old.outputs.into_iter().map(Some).collect(),
            undriven: vec![false; new.outputs.len()],
            actual: new.outputs,
        },
    }
}
