//! The command `relayc sim`: run some steps, and show the outputs.

use std::collections::VecDeque;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use relayc_board::{Direction, Port, Width};
use relayc_core::address::{NetNames, parse_net};
use relayc_core::player::reading;
use relayc_core::report::{StepReport, output_values};
use relayc_core::simulate::run_steps;
use relayc_core::{Compiler, Steps, explain_fault};
use relayc_diagnostic::words::counted;
use relayc_export::Vcd;
use relayc_play::{LitPicture, Zoom};
use relayc_sim::{Engine, Fault, Level, Motion, NetMap, Strand};
use relayc_workspace::{Disk, NewFile};

use super::steps::StepArgs;
use crate::exit::{CliError, Exit, Result};
use crate::show::style::{FAINT, paint, sanitize};
use crate::show::table::Columns;
use crate::show::{self, diagnostic, json, lit};

/// The most steps of one `repeat` that the table shows in full.
const MAX_UNELIDED_STEPS: u64 = 1000;
/// The number of steps that the table shows at each end of a longer `repeat`.
const CONTEXT_STEPS: u64 = 6;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  relayc sim xor.rg a=1\n  relayc sim xor.rg \"a=1 b=0\" \"b=1\"\n  \
    relayc sim dff.rg d=1 clk=1 --ticks --vcd dff.vcd\n  relayc sim add8.rg \"a=15 b=1\" --probe FA.co"
)]
pub(crate) struct Args {
    /// The board, or a netlist ending in .net. It needs no stage
    file: PathBuf,
    #[command(flatten)]
    steps: StepArgs,
    /// Print one line of JSON for each step
    #[arg(long)]
    json: bool,
    /// Show this net too, such as carry, FA.3.co or 4,2.coil. It may be given again
    #[arg(long, value_name = "NET")]
    probe: Vec<String>,
    /// Show every tick, and not only the end of each step
    #[arg(long)]
    ticks: bool,
    /// Draw the board with its wires lit
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Start with every net unknown, to see which steps bring a memory to a known value
    #[arg(long)]
    unknown: bool,
    /// Write the waveforms of every pin and relay, for a viewer such as GTKWave
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
    /// Overwrite that file
    #[arg(long, requires = "vcd")]
    force: bool,
}

/// The printer of a run, which also writes its waveforms.
struct Recorder<'a, W> {
    args: &'a Args,
    out: W,
    columns: Columns,
    /// The lanes of each net that is probed.
    probes: Vec<Vec<Strand>>,
    picture: Option<LitPicture>,
    waves: Option<(Vcd<&'a mut NewFile>, &'a Path)>,
    /// The number of steps that have ended.
    step_count: u64,
    /// The indexes of the coming steps that the table leaves out, in order.
    elided_ranges: VecDeque<Range<u64>>,
}

/// Runs `relayc sim`.
pub(crate) fn run(args: &Args) -> Result {
    let mut compiler = Compiler::new(&Disk, super::current_folder()?);
    let compiled = compiler
        .compile_board_or_netlist(&args.file)
        .map_err(|why| CliError::file("read", &args.file, why))?;
    let report =
        |found: &[_]| show::err(&diagnostic::all(found, compiler.sources(), show::width()));
    report(&compiled.diagnostics)?;
    let Some(netlist) = &compiled.netlist else { return Ok(Exit::Failure) };
    let Some(steps) = args.steps.read(netlist)? else { return Ok(Exit::Error) };

    let probes = args.probe.iter().map(|name| parse_net(name, &compiled.unit, compiler.sources()));
    let probes = probes.collect::<std::result::Result<Vec<_>, _>>()?;
    let column = |(name, lanes): (&String, &Vec<Strand>)| {
        Port::new(
            sanitize(name),
            Direction::Output,
            if lanes.len() > 1 { Width::Bus } else { Width::Single },
        )
    };
    let probed: Vec<Port> = args.probe.iter().zip(&probes).map(column).collect();
    if args.show && compiled.unit.board().is_none() {
        return Err(CliError::new("a netlist has no picture to show. `relayc build` makes one"));
    }
    let mut engine = if args.unknown { Engine::unknown(netlist) } else { Engine::new(netlist) };
    let mut file = args.vcd.as_deref().map(|path| create(path, args.force)).transpose()?;
    let map = (args.show || file.is_some()).then(|| compiled.net_map()).flatten();
    let names = |map: Option<&NetMap>| {
        let names = map.map_or_else(
            || NetNames::of_netlist(&compiled.unit),
            |it| NetNames::of(&compiled.unit, it),
        );
        names.iter().map(|(name, lanes)| (name.to_owned(), lanes.to_vec())).collect()
    };
    let waves = file.as_mut().map(|(file, path)| {
        Vcd::with_names(file, map.as_ref(), &engine, &names)
            .map(|vcd| (vcd, *path))
            .map_err(cannot_write(path))
    });
    let picture = map.filter(|_| args.show).map(|map| LitPicture::new(map, Zoom::Full));
    let mut recorder = Recorder {
        args,
        out: BufWriter::new(anstream::stdout().lock()),
        columns: Columns::new(
            netlist.ports().iter().map(|nets| &nets.port).chain(&probed),
            netlist.groups(),
        ),
        probes,
        picture: picture.transpose().map_err(|why| CliError::file("draw", &args.file, why))?,
        waves: waves.transpose()?,
        step_count: 0,
        elided_ranges: if args.json || args.ticks {
            VecDeque::new()
        } else {
            list_elided_ranges(&steps)
        },
    };
    recorder.begin()?;
    let fault = run_steps(&mut engine, &steps, |engine, inputs, motion| {
        recorder.tick(engine, inputs, motion)
    })?;
    recorder.finish(&engine)?;
    file.map_or(Ok(()), |(file, path)| file.finish().map_err(cannot_write(path)))?;
    if let Some(fault) = fault {
        report(&[explain_fault(&compiled.unit, netlist, &fault)])?;
        return Ok(Exit::Failure);
    }
    Ok(Exit::Success)
}

/// Lists the indexes of the steps in the middle of each long `repeat`.
fn list_elided_ranges(steps: &Steps) -> VecDeque<Range<u64>> {
    let ranges = steps.list_repeat_ranges().into_iter();
    ranges
        .filter(|range| range.end - range.start > MAX_UNELIDED_STEPS)
        .map(|range| range.start + CONTEXT_STEPS..range.end - CONTEXT_STEPS)
        .collect()
}

/// Creates the file for the waveforms.
fn create(path: &Path, may_replace: bool) -> Result<(NewFile, &Path)> {
    if path == super::STREAM {
        return Err(CliError::new("`--vcd` needs a file, as stdout has the steps"));
    }
    let file = NewFile::create(path, super::output::claim(path, may_replace)?);
    Ok((file.map_err(cannot_write(path))?, path))
}

fn cannot_write(path: &Path) -> impl FnOnce(std::io::Error) -> CliError {
    move |error| CliError::file("write", path, error)
}

impl<W: Write> Recorder<'_, W> {
    /// Prints the table's heading, if there is to be just one.
    fn begin(&mut self) -> Result<()> {
        if !self.args.json && !self.args.show {
            writeln!(self.out, "{}", self.heading())?;
        }
        Ok(())
    }

    /// Records one tick, and prints it if it ends a step or every tick is wanted.
    fn tick(
        &mut self,
        engine: &Engine,
        inputs: &[u8],
        motion: &std::result::Result<Motion, Fault>,
    ) -> Result<()> {
        if let Some((vcd, path)) = &mut self.waves {
            vcd.record(engine).map_err(cannot_write(path))?;
        }
        let is_hidden = match motion {
            Ok(Motion::Moving) => !self.args.ticks,
            _ => self.elide_step(motion.is_err())?,
        };
        if is_hidden { Ok(()) } else { self.print_row(engine, inputs, motion) }
    }

    /// Counts a step that has ended, and returns whether the table leaves it out. A step that
    /// `has_fault` is always shown, as is the number of steps left out just before a row.
    fn elide_step(&mut self, has_fault: bool) -> Result<bool> {
        let index = self.step_count;
        self.step_count += 1;
        let Some(range) = self.elided_ranges.front().filter(|range| range.start <= index) else {
            return Ok(false);
        };
        if index < range.end && !has_fault {
            return Ok(true);
        }
        if index > range.start {
            let note = format!("… {} left out", counted(index - range.start, "step"));
            writeln!(self.out, "  {}", paint(FAINT, note))?;
        }
        self.elided_ranges.pop_front();
        Ok(false)
    }

    /// Prints the state after a tick, as a row of the table or a line of JSON.
    fn print_row(
        &mut self,
        engine: &Engine,
        inputs: &[u8],
        motion: &std::result::Result<Motion, Fault>,
    ) -> Result<()> {
        let levels = |lanes: &[Strand]| Vec::from_iter(lanes.iter().map(|lane| lane.level(engine)));
        if self.args.json {
            let line = StepReport::new(engine, motion, self.args.ticks).map(|mut report| {
                let names = self.args.probe.iter().map(String::as_str);
                report
                    .probes
                    .extend(names.zip(self.probes.iter().map(|it| Level::number(levels(it)))));
                json::line(&report)
            });
            return Ok(self.out.write_all(line.unwrap_or_default().as_bytes())?);
        }
        let values: Vec<String> = output_values(engine)
            .map(|(_, value)| value.map_or("?".to_owned(), |it| it.to_string()))
            .chain(self.probes.iter().map(|lanes| match levels(lanes)[..] {
                [only] => only.letter().to_string(),
                ref all => reading(all.iter().copied()),
            }))
            .collect();
        let mut row = match motion {
            Ok(_) => self.columns.row(inputs, &values),
            Err(fault) => self.columns.faulty_row(inputs, fault),
        };
        if self.args.ticks {
            let state = if *motion == Ok(Motion::Settled) { "   settled" } else { "" };
            row = format!("{:>6}{row}{state}", engine.ticks());
        }
        match &self.picture {
            Some(picture) => writeln!(
                self.out,
                "{}\n{row}\n\n{}",
                self.heading(),
                lit::picture(picture, engine)
            )?,
            None => writeln!(self.out, "{row}")?,
        }
        Ok(())
    }

    /// Prints any legend, and flushes the output and the waveforms.
    fn finish(mut self, engine: &Engine) -> Result<()> {
        if self.args.show {
            writeln!(self.out, "{}", LitPicture::LEGEND)?;
        }
        self.out.flush()?;
        self.waves.map_or(Ok(()), |(vcd, path)| vcd.finish(engine).map_err(cannot_write(path)))
    }

    fn heading(&self) -> String {
        format!("{}{}", if self.args.ticks { "  tick" } else { "" }, self.columns.heading())
    }
}
