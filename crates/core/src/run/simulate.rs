//! Running a board: through a list of steps, or as the CPU of a program.

use relayc_sim::{Engine, Fault, Motion};

use crate::report::{CycleReport, ProgramReport};
use crate::{Compiled, Computer, Error, Steps, explain_fault};

/// Runs steps, and shows `on_tick` the engine, the inputs and the result of every tick.
///
/// Returns the fault that ended the run, if one did. An error from `on_tick` ends it too. The
/// engine and the steps must have been made from the same netlist.
pub fn run_steps<E>(
    engine: &mut Engine,
    steps: &Steps,
    mut on_tick: impl FnMut(&Engine, &[u8], &Result<Motion, Fault>) -> Result<(), E>,
) -> Result<Option<Fault>, E> {
    // The loop's error is this function's result.
    let ran = steps.try_for_each(|inputs| {
        engine.begin_step(inputs);
        loop {
            let motion = engine.tick();
            on_tick(engine, inputs, &motion).map_err(Err)?;
            if motion.map_err(|fault| Ok(Some(fault)))? == Motion::Settled {
                return Ok(());
            }
        }
    });
    ran.err().unwrap_or(Ok(None))
}

/// Why a board cannot run a program. Each variant has the board's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The board does not compile.
    #[error("cannot run {0}: it has errors")]
    HasErrors(String),
    /// The board's stage is not that of a CPU.
    #[error("{0} is not a CPU: it needs a stage that holds a program and a memory")]
    NotACpu(String),
}

/// Loads a program into the memories that a CPU's stage puts around it.
pub fn load_program<'a>(cpu: &'a Compiled, program: &[u8]) -> Result<Computer<'a>, LoadError> {
    let computer = cpu.unit.stage.as_ref().and_then(|stage| Computer::new(stage, program));
    computer.ok_or_else(|| LoadError::NotACpu(cpu.name.clone()))
}

/// A program that is running on the relays of a CPU.
pub struct ProgramRun<'a> {
    cpu: &'a Compiled,
    computer: Computer<'a>,
    engine: Engine<'a>,
    fault: Option<Fault>,
}

impl<'a> ProgramRun<'a> {
    /// Loads a program and powers the CPU on.
    pub fn new(cpu: &'a Compiled, program: &[u8]) -> Result<Self, LoadError> {
        let netlist = cpu.netlist.as_ref().ok_or_else(|| LoadError::HasErrors(cpu.name.clone()))?;
        let computer = load_program(cpu, program)?;
        Ok(Self { cpu, computer, engine: Engine::new(netlist), fault: None })
    }

    /// Runs one cycle. Returns `None` once the program has halted, the board has a fault, or
    /// `max_cycles` have been run in all.
    pub fn next_cycle(&mut self, max_cycles: u64) -> Option<CycleReport> {
        let computer = &mut self.computer;
        if computer.cycles() >= max_cycles || computer.is_halted() || self.fault.is_some() {
            return None;
        }
        let (pc, address) = (computer.pc(), computer.address());
        let before = computer.memory()[usize::from(address)];
        while let Some(inputs) = computer.next_step() {
            if let Err(fault) = self.engine.step(&inputs) {
                self.fault = Some(fault);
                return None;
            }
            computer.observe(self.engine.outputs());
            if computer.is_between_cycles() {
                break;
            }
        }
        let byte = computer.program()[usize::from(pc)];
        let after = computer.memory()[usize::from(address)];
        let instruction = relayc_asm::describe(byte);
        Some(CycleReport {
            cycle: computer.cycles(),
            pc,
            byte,
            instruction,
            address,
            before,
            after,
        })
    }

    /// The program counter and the memory as they stand.
    pub fn report(&self) -> ProgramReport<'_> {
        ProgramReport::new(&self.computer)
    }

    /// The fault that stopped the board, if one has.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Fails if the board has had a fault, or has given an output that its stage would not.
    pub fn check(&self) -> Result<(), Error> {
        let fault = self.fault().map(|it| explain_fault(&self.cpu.unit, self.engine.netlist(), it));
        let problem = match (self.computer.departure(), &fault) {
            (None, None) => return Ok(()),
            (Some(mismatch), _) => mismatch.to_string(),
            (None, Some(_)) => format!("the board goes wrong in cycle {}", self.computer.cycles()),
        };
        Err(Error::Diagnosed(problem, fault.into_iter().collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples;

    #[test]
    fn each_step_settles_and_an_error_ends_the_run() {
        let (mut sources, compiled) = samples::compile(samples::INVERTER);
        let netlist = compiled.netlist.as_ref().unwrap();
        let (mut steps, file) = (Steps::new(netlist), sources.add("steps", "a=1\na=0\n"));
        assert!(steps.read(&sources, file).is_empty());
        let mut rows = Vec::new();
        let ran = run_steps(&mut Engine::new(netlist), &steps, |engine, inputs, motion| {
            rows.extend((*motion == Ok(Motion::Settled)).then(|| (inputs[0], engine.outputs()[0])));
            Ok::<_, ()>(())
        });
        assert_eq!((ran, rows), (Ok(None), vec![(1, 0), (0, 1)]));
        assert_eq!(run_steps(&mut Engine::new(netlist), &steps, |_, _, _| Err(7)), Err(7));
    }

    #[test]
    fn only_a_sound_cpu_takes_a_program() {
        let refusal = |text| ProgramRun::new(&samples::compile(text).1, &[0]).err();
        assert_eq!(refusal(samples::INVERTER), Some(LoadError::NotACpu("b.rg".into())));
        assert_eq!(refusal("board\n%"), Some(LoadError::HasErrors("b.rg".into())));
    }
}
