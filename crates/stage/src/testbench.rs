//! The testbench that stands around a board while it runs by itself: a clock, and the stage's
//! memories.

use crate::{Field, Logic, Vector};

/// A memory that the stage holds outside the board. An output addresses it, and it feeds an input.
#[derive(Clone, Debug)]
pub struct Memory {
    /// Its key in the table `memories`.
    pub(crate) name: String,
    /// The index of the output that picks a cell.
    pub(crate) address: usize,
    /// The input that is given the cell's value.
    pub(crate) feeds: Field,
    /// How it is written, unless it is read-only.
    pub(crate) write: Option<WritePort>,
    /// What it holds where nothing is loaded: a value for each address.
    pub(crate) blank: Vec<u8>,
}

/// The write port of a memory, which stores a value as the clock rises.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WritePort {
    /// The index of the output that gives the value.
    pub data: usize,
    /// The index of the output that must be 1 for it to be stored.
    pub enable: usize,
}

impl Memory {
    /// The index, among the stage's outputs, of the one that picks a cell.
    pub fn address(&self) -> usize {
        self.address
    }

    /// Whether the board can write to it.
    pub fn is_writable(&self) -> bool {
        self.write.is_some()
    }

    /// Whether it has 256 cells of 8 bits.
    pub fn is_full_size(&self) -> bool {
        self.blank.len() == 256 && self.feeds.width().max_value() == u8::MAX
    }
}

/// Why a [`Testbench`] has no clock to pulse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum ClockError {
    /// The stage has no registers, or they have several clocks.
    NoSingleClock,
    /// The clock is an input that a memory feeds.
    FedByMemory,
}

impl ClockError {
    /// The reason, in words.
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::NoSingleClock => "`cycles` needs a stage whose registers all share one clock",
            Self::FedByMemory => "a memory feeds the clock, so this run cannot pulse it",
        }
    }
}

/// Why bytes cannot be loaded into a memory of a [`Testbench`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The stage has no memory with this index.
    #[error("the stage has no memory {0}")]
    NoSuchMemory(usize),
    /// There are more bytes than the memory has cells.
    #[error("the memory has only {cells} cells")]
    TooLong {
        /// The number of cells.
        cells: usize,
    },
}

/// Which of a cycle's steps comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// Give each memory's input the cell that is addressed.
    Feed,
    /// Raise the clock, and write to the memories.
    Rise,
    /// Lower the clock.
    Fall,
}

/// Drives a board by itself: pulses its clock, and serves it the stage's memories.
#[derive(Clone, Debug)]
pub struct Testbench<'a> {
    /// The stage's memories.
    memories: &'a [Memory],
    /// What each memory holds.
    contents: Vec<Vec<u8>>,
    /// The input that it pulses.
    clock: Field,
    /// The inputs as the memories last fed them.
    fed: Vector,
    /// The step that comes next.
    phase: Phase,
}

impl<'a> Testbench<'a> {
    /// The number of steps in a clock cycle: feed the inputs, raise the clock, lower it.
    pub const STEPS_IN_A_CYCLE: u32 = 3;

    /// Makes a testbench for a stage's behaviour and memories, which start out blank.
    pub fn try_new(logic: &Logic, memories: &'a [Memory]) -> Result<Self, ClockError> {
        let clock = match logic.clocks() {
            &[clock] if memories.iter().all(|memory| memory.feeds != clock) => clock,
            [_] => return Err(ClockError::FedByMemory),
            _ => return Err(ClockError::NoSingleClock),
        };
        let contents = memories.iter().map(|memory| memory.blank.clone()).collect();
        Ok(Self { memories, contents, clock, fed: Vector::default(), phase: Phase::Feed })
    }

    /// Sets the first cells of the memory with this index. On an error nothing changes.
    pub fn try_load(&mut self, memory: usize, bytes: &[u8]) -> Result<(), LoadError> {
        let contents = self.contents.get_mut(memory).ok_or(LoadError::NoSuchMemory(memory))?;
        let too_long = LoadError::TooLong { cells: contents.len() };
        contents.get_mut(..bytes.len()).ok_or(too_long)?.copy_from_slice(bytes);
        Ok(())
    }

    /// What a memory holds, by its index among the stage's.
    ///
    /// # Panics
    /// If there is no such memory.
    pub fn contents(&self, memory: usize) -> &[u8] {
        &self.contents[memory]
    }

    /// Whether the next step begins a cycle.
    pub fn is_between_cycles(&self) -> bool {
        self.phase == Phase::Feed
    }

    /// Returns the inputs of the next step. `output` gives an output, by its index, as the last
    /// step left it.
    pub fn next_step<E>(&mut self, output: impl Fn(usize) -> Result<u8, E>) -> Result<Vector, E> {
        for (memory, contents) in self.memories.iter().zip(&mut self.contents) {
            let address = || output(memory.address).map(usize::from);
            match (self.phase, memory.write) {
                (Phase::Feed, _) => self.fed = self.fed.with(memory.feeds, contents[address()?]),
                (Phase::Rise, Some(write)) if output(write.enable)? == 1 => {
                    contents[address()?] = output(write.data)?;
                }
                _ => {}
            }
        }
        let step = self.fed.with(self.clock, u8::from(self.phase == Phase::Rise));
        self.phase = match self.phase {
            Phase::Feed => Phase::Rise,
            Phase::Rise => Phase::Fall,
            Phase::Fall => Phase::Feed,
        };
        Ok(step)
    }
}

#[cfg(test)]
mod tests {
    use relayc_diagnostic::FileId;

    use super::*;
    use crate::Stage;

    /// A stage with this behaviour, and a memory of two cells that feeds this input.
    fn stage(behaviour: &str, feeds: &str) -> Stage {
        let text = format!(
            "inputs = ['d', 'clk']\noutputs = ['q']\nbehaviour = '{behaviour}'\n\
         memories.m = {{ address = 'q', feeds = '{feeds}' }}"
        );
        Stage::parse(FileId::default(), &text).unwrap()
    }

    const FLIP_FLOP: &str = "register q = d on rising clk";

    #[test]
    fn it_needs_one_clock_that_no_memory_feeds() {
        let error = |stage: Stage| Testbench::try_new(stage.logic(), stage.memories()).err();
        assert_eq!(error(stage(FLIP_FLOP, "d")), None);
        assert_eq!(error(stage(FLIP_FLOP, "clk")), Some(ClockError::FedByMemory));
        assert_eq!(error(stage("q = d", "d")), Some(ClockError::NoSingleClock));
    }

    #[test]
    fn a_load_that_does_not_fit_is_refused_and_changes_nothing() {
        let stage = stage(FLIP_FLOP, "d");
        let mut testbench = Testbench::try_new(stage.logic(), stage.memories()).unwrap();
        assert_eq!(testbench.try_load(0, &[1]), Ok(()));
        assert_eq!(testbench.try_load(0, &[0, 1, 1]), Err(LoadError::TooLong { cells: 2 }));
        assert_eq!(testbench.try_load(1, &[]), Err(LoadError::NoSuchMemory(1)));
        assert_eq!(testbench.contents(0), [1, 0]);
    }

    #[test]
    fn a_cycle_feeds_the_addressed_cell_and_then_pulses_the_clock() {
        let stage = stage(FLIP_FLOP, "d");
        let mut testbench = Testbench::try_new(stage.logic(), stage.memories()).unwrap();
        testbench.try_load(0, &[0, 1]).unwrap();
        let steps =
            [1, 0, 0, 0].map(|address| testbench.next_step(|_| Ok::<_, ()>(address)).unwrap());
        assert_eq!(steps.map(|step| stage.logic().unpack(step)), [[1, 0], [1, 1], [1, 0], [0, 0]]);
    }

    #[test]
    #[expect(deprecated)]
    fn the_released_names_mean_the_same() {
        let (sound, unclocked) = (stage(FLIP_FLOP, "d"), stage("q = d", "d"));
        let mut testbench = crate::Clockwork::new(sound.logic(), sound.memories()).unwrap();
        testbench.load(0, &[1, 1]);
        assert_eq!(testbench.contents(0), [1, 1]);
        let why = crate::Clockwork::new(unclocked.logic(), &[]).unwrap_err();
        assert_eq!(why, "`cycles` needs a stage whose registers all share one clock");
    }
}
