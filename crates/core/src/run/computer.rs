//! A program, running on a board. This chooses each step and follows the stage alongside; whoever
//! holds it takes the steps on an engine, at their own pace.

use std::convert::Infallible;
use std::fmt;

use relayc_stage::{Model, Stage, Testbench, Vector};

/// The memories and the clock around a CPU board, with the stage's model to check it against.
#[derive(Clone, Debug)]
pub struct Computer<'a> {
    stage: &'a Stage,
    testbench: Testbench<'a>,
    /// The index of the program's memory among the stage's memories.
    program: usize,
    /// The index of the writable memory.
    data: usize,
    model: Model<'a, bool>,
    /// The board's outputs after the last step.
    outputs: Vec<u8>,
    step: Vector,
    cycles: u64,
    /// The address of the cycle's instruction.
    executing: u8,
    departure: Option<Departure>,
}

/// The first output that was not as the stage asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departure {
    /// The clock cycle, counted from 1.
    pub cycle: u64,
    /// The address of that cycle's instruction.
    pub pc: u8,
    /// The instruction.
    pub instruction: u8,
    /// Whether the clock had risen in that cycle.
    pub is_after_clock: bool,
    /// The name of the output.
    pub output: String,
    /// The value that the stage asks for.
    pub expected: u8,
    /// The value that the board gave.
    pub actual: u8,
}

/// Why a program cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ComputerError {
    /// The stage lacks a single clock, a memory for the program, or one to write to.
    #[error("the stage is not that of a computer")]
    NotAComputer,
    /// The program does not fit in its memory.
    #[error("a program has at most {} bytes", relayc_asm::MAX_BYTES)]
    ProgramTooLong,
}

impl<'a> Computer<'a> {
    /// Loads a program as [`Self::try_new`] does, but gives no reason for a failure.
    pub fn new(stage: &'a Stage, bytes: &[u8]) -> Option<Self> {
        Self::try_new(stage, bytes).ok()
    }

    /// Loads a program into the memories of a stage, at power-on.
    pub fn try_new(stage: &'a Stage, bytes: &[u8]) -> Result<Self, ComputerError> {
        if bytes.len() > relayc_asm::MAX_BYTES {
            return Err(ComputerError::ProgramTooLong);
        }
        let memory = |is_writable| {
            let mut memories = stage.memories().iter();
            memories.position(|it| it.is_full_size() && it.is_writable() == is_writable)
        };
        let (program, data) = memory(false).zip(memory(true)).ok_or(ComputerError::NotAComputer)?;
        let mut testbench = Testbench::try_new(stage.logic(), stage.memories())
            .map_err(|_| ComputerError::NotAComputer)?;
        testbench.try_load(program, bytes).map_err(|_| ComputerError::ProgramTooLong)?;
        let at_rest = Model::outputs_at_rest(stage.logic());
        Ok(Self {
            stage,
            testbench,
            program,
            data,
            model: Model::new(stage.logic()),
            outputs: at_rest.into_iter().map(Option::unwrap_or_default).collect(),
            step: Vector::default(),
            cycles: 0,
            executing: 0,
            departure: None,
        })
    }

    /// The inputs of the next step, unless the next instruction is halt.
    pub fn next_step(&mut self) -> Option<Vec<u8>> {
        if self.is_halted() {
            return None;
        }
        if self.is_between_cycles() {
            (self.cycles, self.executing) = (self.cycles + 1, self.pc());
        }
        let Ok(step) = self.testbench.next_step(|index| Ok::<_, Infallible>(self.outputs[index]));
        self.step = step;
        Some(self.stage.logic().unpack(step))
    }

    /// Takes the board's outputs, once that step has settled. Any that are missing count as 0.
    pub fn observe(&mut self, mut outputs: Vec<u8>) {
        outputs.resize(self.outputs.len(), 0);
        self.outputs = outputs;
        if self.departure.is_some() {
            return;
        }
        let expected = self.model.try_step(self.step).into_iter().flatten();
        let mut pairs = expected.zip(&self.outputs).enumerate();
        let wrong = pairs.find_map(|(index, (expected, &actual))| {
            Some((index, expected.filter(|&it| it != actual)?, actual))
        });
        let logic = self.stage.logic();
        self.departure = wrong.map(|(index, expected, actual)| Departure {
            cycle: self.cycles,
            pc: self.executing,
            instruction: self.program()[usize::from(self.executing)],
            is_after_clock: self.is_between_cycles() || self.step.get(logic.clocks()[0]) == 1,
            output: self.stage.ports()[logic.inputs().len() + index].name.clone(),
            expected,
            actual,
        });
    }

    /// Whether the next step begins a new clock cycle.
    pub fn is_between_cycles(&self) -> bool {
        self.testbench.is_between_cycles()
    }

    /// Whether the program has reached a halt instruction.
    pub fn is_halted(&self) -> bool {
        self.is_between_cycles() && relayc_asm::is_halt(self.program()[usize::from(self.pc())])
    }

    /// How many clock cycles have been begun.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// The program counter, as the board gives it.
    pub fn pc(&self) -> u8 {
        self.address_in(self.program)
    }

    /// The cell of [`Self::memory`] that the board points at.
    pub fn address(&self) -> u8 {
        self.address_in(self.data)
    }

    /// All 256 bytes of the program's memory.
    pub fn program(&self) -> &[u8] {
        self.testbench.contents(self.program)
    }

    /// All 256 bytes of the writable memory.
    pub fn memory(&self) -> &[u8] {
        self.testbench.contents(self.data)
    }

    /// The first wrong output, if there has been one.
    pub fn departure(&self) -> Option<&Departure> {
        self.departure.as_ref()
    }

    /// The address that the board gives to one of the stage's memories.
    fn address_in(&self, memory: usize) -> u8 {
        self.outputs[self.stage.memories()[memory].address()]
    }
}

impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cycle, pc, output, expected, actual, .. } = self;
        let when = if self.is_after_clock { "after" } else { "before" };
        write!(
            f,
            "the board departs from the stage in cycle {cycle}, on `{}` at address {pc}: \
             {when} the clock rises, `{output}` is {actual}, expected {expected}",
            relayc_asm::describe(self.instruction),
        )
    }
}
