//! A miter, simulated for a word of runs at once.

use std::ops::{BitOr, Range};

use relayc_sim::{WideEngine, Word};
use relayc_stage::{Expected, Logic, Model};

use crate::miter::Miter;
use crate::rows::Rows;

/// The work of choosing or filing one 64-bit number for each run.
pub(crate) const ROW_WORK: u64 = Word::RUNS as u64;

/// The boards and the stage's model, which take the same steps in each of a word of runs.
#[derive(Clone)]
pub(crate) struct Lockstep<'a> {
    logic: &'a Logic,
    boards: Vec<WideEngine>,
    model: Model<'a, Word>,
    steady: Vec<Range<usize>>,
    inputs: Vec<Word>,
    expected: Vec<Expected<Word>>,
    /// The work done so far, apart from the boards' own.
    work: u64,
}

/// What one step showed.
pub(crate) struct Outcome {
    /// The runs that went wrong, or that the wide engine gave up on.
    pub suspects: Word,
    /// The runs that the wide engine gave up on, which may yet be right.
    pub unfinished: Word,
    /// The runs in which two boards had the same fault.
    pub ended: Word,
    pub checked_outputs: bool,
}

impl<'a> Lockstep<'a> {
    pub(crate) fn new(miter: Miter<'a>) -> Self {
        Self {
            logic: miter.logic,
            boards: miter.boards.iter().map(|board| WideEngine::new(board)).collect(),
            model: Model::new(miter.logic),
            steady: miter.steady_lanes(),
            inputs: vec![Word::ZERO; miter.logic.input_lanes()],
            expected: Vec::new(),
            work: 0,
        }
    }

    pub(crate) fn work(&self) -> u64 {
        self.work + self.boards.iter().map(WideEngine::work).sum::<u64>()
    }

    pub(crate) fn power_on(&mut self) {
        self.state_mut().for_each(|part| part.fill(Word::ZERO));
    }

    /// All that each board remembers, and then all that the model does. At power-on it is zeros.
    pub(crate) fn state(&self) -> impl Iterator<Item = &[Word]> {
        self.boards.iter().map(WideEngine::state).chain([self.model.state()])
    }

    pub(crate) fn state_mut(&mut self) -> impl Iterator<Item = &mut [Word]> {
        self.work += self.boards.iter().map(|board| board.state().len() as u64).sum::<u64>();
        self.boards.iter_mut().map(WideEngine::state_mut).chain([self.model.state_mut()])
    }

    pub(crate) fn model(&self) -> &Model<'a, Word> {
        &self.model
    }

    /// What the stage asked of each output lane in the last step.
    pub(crate) fn expected(&self) -> &[Expected<Word>] {
        &self.expected
    }

    /// Sets a vector for each run's next step, and gives the runs in which the stage allows it.
    pub(crate) fn propose(&mut self, vectors: &Rows) -> Word {
        self.work += ROW_WORK + self.logic.gate_count() as u64;
        vectors.to_lanes(&mut self.inputs);
        self.model.allows(&self.inputs)
    }

    /// Takes the proposed step in the `live` runs. The others are given something harmless, since
    /// a step that is not allowed may well make a right board oscillate, at great cost.
    pub(crate) fn step(&mut self, live: Word) -> Outcome {
        let (started, first_step) = (self.model.started(), self.logic.first_step());
        for (lane, (input, &held)) in self.inputs.iter_mut().zip(self.model.inputs()).enumerate() {
            let idle = started.select(held, Word::splat(first_step.lane(lane)));
            *input = live.select(*input, idle);
        }
        self.expected.clear();
        self.expected.extend(self.model.step(&self.inputs));
        let (wrong, ended, checked) = match &mut self.boards[..] {
            [old, new] => {
                let (wrong, ended) = compare([old, new], &self.inputs, &self.steady);
                (wrong, ended, live)
            }
            boards => {
                let wrong = grade(&mut boards[0], &self.inputs, &self.expected, &self.steady);
                let checked = self.expected.iter().fold(Word::ZERO, |all, it| all | it.matters);
                (wrong, Word::ZERO, checked)
            }
        };
        let unfinished = self.boards.iter().fold(Word::ZERO, |all, it| all | it.unfinished());
        Outcome {
            suspects: (wrong | unfinished) & live,
            unfinished,
            ended: ended & !unfinished,
            checked_outputs: (checked & live).any(),
        }
    }
}

/// Takes a step on a board. Returns the runs with a fault, and for each `steady` range of output
/// lanes the runs in which it changed more than once.
fn run_step(board: &mut WideEngine, inputs: &[Word], steady: &[Range<usize>]) -> (Word, Vec<Word>) {
    if steady.is_empty() {
        return (board.step(inputs), Vec::new());
    }
    let mut previous: Vec<Word> = board.outputs().collect();
    let mut has_changed = vec![Word::ZERO; steady.len()];
    let mut glitches = has_changed.clone();
    let faulty = board.step_watched(inputs, &mut |board| {
        let current: Vec<Word> = board.outputs().collect();
        for (index, lanes) in steady.iter().enumerate() {
            let changes = lanes.clone().map(|lane| current[lane] ^ previous[lane]);
            let changes = changes.fold(Word::ZERO, Word::bitor);
            glitches[index] |= changes & has_changed[index];
            has_changed[index] |= changes;
        }
        previous = current;
    });
    (faulty, glitches)
}

/// Takes a step on a board, and returns the runs with a fault, a wrong output or a glitch.
fn grade(
    board: &mut WideEngine,
    inputs: &[Word],
    expected: &[Expected<Word>],
    steady: &[Range<usize>],
) -> Word {
    let (faulty, glitches) = run_step(board, inputs, steady);
    let glitches = glitches.into_iter().zip(steady);
    let glitches = glitches.map(|(runs, lanes)| runs & expected[lanes.start].matters);
    let lanes = expected.iter().zip(board.outputs());
    let wrong_outputs =
        lanes.map(|(expected, actual)| (expected.value ^ actual) & expected.matters);
    glitches.chain(wrong_outputs).fold(faulty, Word::bitor)
}

/// Takes a step on two boards. Returns the runs in which they differ, and those in which they
/// have the same fault.
fn compare(
    [old, new]: [&mut WideEngine; 2],
    inputs: &[Word],
    steady: &[Range<usize>],
) -> (Word, Word) {
    let (old_faulty, old_glitches) = run_step(old, inputs, steady);
    let (new_faulty, new_glitches) = run_step(new, inputs, steady);
    let pairs = old.outputs().chain(old_glitches).zip(new.outputs().chain(new_glitches));
    let responses = pairs.fold(Word::ZERO, |any, (old, new)| any | old ^ new);
    let faults = (old_faulty ^ new_faulty) | (old.shorted() ^ new.shorted());
    let differ = faults | responses & !old_faulty;
    (differ, old_faulty & !differ)
}
