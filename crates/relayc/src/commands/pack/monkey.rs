//! The command `relayc pack monkey`: measure each puzzle's odds against luck, and look for jumps in them.

use relayc_core::{Compiler, Error, Jump};
use relayc_diagnostic::words::grouped;
use relayc_puzzle::RandomPlayReport;
use relayc_stage::puzzle::{Puzzle, Task};

use crate::exit::{Exit, Result};
use crate::show;
use crate::show::style::{FAINT, STRONG, WARNING, paint, sanitize};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  relayc pack monkey learn")]
pub(crate) struct Args {
    /// A folder, or a built-in pack
    pack: String,
    /// The most boards to grade for a puzzle. If there are no more, all are graded
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    tries: u32,
    /// Another seed draws other boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Exit with 1 for a jump too
    #[arg(long)]
    strict: bool,
}

/// Grades random answers to a pack's puzzles, and prints how many pass.
pub(super) fn run(compiler: &mut Compiler<'_>, args: &Args) -> Result {
    let listing = compiler.list_pack(&args.pack).map_err(Error::from)?;
    let (pack, entries) = (listing.pack.clone(), super::entries(listing));
    let width = show::stages::id_width(&pack);
    let heading =
        format!("{:width$}{:>10}{:>10}   {:<19}difficulty", "", "tried", "solutions", "odds");
    show::out(&format!("{}\n", paint(STRONG, heading)))?;
    let (mut entries, mut exit, mut measured) = (entries.into_iter(), Exit::Success, Vec::new());
    for group in &pack.manifest.groups {
        if pack.manifest.groups.len() > 1 {
            show::out(&format!("{}\n", paint(STRONG, sanitize(&group.title))))?;
        }
        let act = Vec::from_iter(entries.by_ref().take(group.stages.len()));
        let stages =
            Vec::from_iter(act.iter().filter_map(|(_, named)| named.as_ref().ok().cloned()));
        let mut reports = compiler.monkey_all(&stages, args.tries as usize, args.seed).into_iter();
        for (id, named) in act {
            let line = named.and_then(|named| {
                let report = reports.next().expect("each stage has a report");
                measured.push(report.as_ref().ok().and_then(|it| Some(it.as_ref()?.odds())));
                let unmeasured = || paint(FAINT, "   it is drawn freely, so luck has no measure");
                Ok(report?.map_or_else(unmeasured, |it| figures(&it, named.stage().puzzle())))
            });
            exit = if line.is_ok() { exit } else { Exit::Failure };
            show::out(&line.map_or_else(
                |why| super::flaw(compiler, &format!("{id:<width$}"), &why),
                |it| format!("{id:<width$}{it}\n"),
            ))?;
        }
    }
    show::out("\nEach block of the bar doubles the odds against luck.\n")?;
    for Jump { between: [earlier, later], ratio, .. } in pack.jumps(&measured) {
        let (times, way) = if ratio > 1.0 { (ratio, "harder") } else { (ratio.recip(), "easier") };
        show::out(&format!(
            "{}: {} is {times:.1} times {way} than {}\n",
            paint(WARNING, "jump"),
            later.id,
            earlier.id
        ))?;
        exit = if args.strict { Exit::Failure } else { exit };
    }
    Ok(exit)
}

/// The odds of a lucky pass, in words.
pub(super) fn odds(report: &RandomPlayReport) -> String {
    let one_in = format!("1 in {}", grouped(report.odds().round()));
    match (report.passed, report.is_complete) {
        (0, true) => "none".to_owned(),
        (0, false) => format!("below {one_in}"),
        (_, true) => one_in,
        (_, false) => format!("about {one_in}"),
    }
}

fn figures(report: &RandomPlayReport, puzzle: &Puzzle) -> String {
    let &RandomPlayReport { tried, passed, is_complete, ref spare } = report;
    let (against, odds) = (report.odds(), odds(report));
    let tried = format!("{}{}", if is_complete { "all " } else { "" }, grouped(tried));
    let bar = "█".repeat(against.log2().round() as usize);
    let mut line = format!("{tried:>10}{:>10}   {odds:<19}{bar}", grouped(passed));
    if let Task::Fill(palette) = &puzzle.task {
        let notes = spare.iter().map(|&(stock, most)| match most {
            0 => format!(" `{}` is never needed.", palette[stock].name),
            _ => format!(" {most} of `{}` would do.", palette[stock].name),
        });
        line.extend(notes);
    }
    line.trim_end().to_owned()
}
