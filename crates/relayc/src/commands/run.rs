//! The command `relayc run`: run a program on the relays of a CPU.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use relayc_core::report::{CycleReport, ProgramReport};
use relayc_core::simulate::ProgramRun;
use relayc_diagnostic::words::counted;

use crate::exit::{CliError, Exit, Result};
use crate::show::json;
use crate::show::style::{FAINT, GOOD, WARNING, paint};

const BYTES_IN_A_ROW: usize = 16;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 1 if the board departs from its stage, shorts or does not settle.\n\n\
    Examples:\n  relayc run cpu8.rg sort.asm\n  relayc run cpu8.rg multiply.asm --trace"
)]
pub(crate) struct Args {
    /// The CPU
    board: PathBuf,
    /// Assembly, or `-` for stdin
    program: PathBuf,
    /// Stop after this many cycles, if it has not halted
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    cycles: u64,
    /// Print a line for each cycle
    #[arg(long)]
    trace: bool,
    /// Print lines of JSON. The last has the memory
    #[arg(long)]
    json: bool,
}

/// Runs `relayc run`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| {
        let compiled = super::compile(compiler, &args.board)?;
        super::netlist_of(&compiled, "run")?;
        let program = super::asm::read(compiler, &args.program)?;
        let mut run = ProgramRun::new(&compiled, &program).map_err(CliError::new)?;
        let mut out = BufWriter::new(anstream::stdout().lock());
        while let Some(cycle) = run.next_cycle(args.cycles) {
            if args.trace {
                let line = if args.json { json::line(&cycle) } else { trace(&cycle) };
                out.write_all(line.as_bytes())?;
            }
        }
        let report = run.report();
        let text =
            if args.json { json::line(&report) } else { ending(&report, run.fault().is_some()) };
        out.write_all(text.as_bytes()).and_then(|()| out.flush())?;
        run.check()?;
        Ok(Exit::Success)
    })
}

/// Formats one cycle as a line of the trace.
fn trace(
    CycleReport { cycle, pc, instruction, address, before, after, .. }: &CycleReport,
) -> String {
    let stored = if after == before { String::new() } else { format!(" → {after}") };
    format!(
        "{} {pc:>3}: {instruction:<14}  A={address:<3} M={before}{stored}\n",
        paint(FAINT, format!("{cycle:>6}"))
    )
}

/// How it ended, and the rows of memory that are not all 0.
fn ending(report: &ProgramReport, has_fault: bool) -> String {
    let (pc, cycles) = (report.pc, counted(report.cycles, "cycle"));
    let mut text = match (report.halted, has_fault) {
        (_, true) => format!("{} at address {pc} after {cycles}\n", paint(WARNING, "stopped")),
        (true, _) => format!("{} at address {pc} after {cycles}\n", paint(GOOD, "halted")),
        (false, _) => format!(
            "{} at address {pc} after {cycles}. `--cycles` allows more\n",
            paint(WARNING, "not halted")
        ),
    };
    for (row, bytes) in report.memory.chunks(BYTES_IN_A_ROW).enumerate() {
        if row == 0 || bytes.iter().any(|&byte| byte != 0) {
            let bytes: String = bytes.iter().map(|byte| format!(" {byte:>3}")).collect();
            text += &format!("{}{bytes}\n", paint(FAINT, format!("{:>5}:", row * BYTES_IN_A_ROW)));
        }
    }
    text
}
