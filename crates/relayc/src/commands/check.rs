//! The command `relayc check`: compile boards, and grade them.

use std::path::{Path, PathBuf};

use relayc_core::report::GradingReport;
use relayc_core::{Checked, Compiler, Role};
use relayc_diagnostic::{MAX_SHOWN, Sources};
use relayc_grade::Effort;
use relayc_workspace::library::Standing;
use relayc_workspace::{Announcer, Disk, Workspace};

use super::sampling::SamplingArgs;
use crate::exit::{CliError, Exit, Result};
use crate::show::grading_meter::GradingMeter;
use crate::show::style::{WARNING, paint, sanitize};
use crate::show::{self, diagnostic, json, progress, verdict};

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 if all pass, 1 if one fails, is unproved or does not compile, and 2 \
    if one cannot be read.\n\n\
    Examples:\n  relayc check xor.rg\n  relayc check xor.rg or.rg --json"
)]
pub(crate) struct Args {
    /// The boards, or netlists ending in .net [default: all in the workspace, whose drafts and flagged parts may fail]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Grade against this stage, whatever the files name
    #[arg(long, requires = "files")]
    stage: Option<String>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The same as `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Run only 1,000 seeded steps, for a sampled pass
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    sampling: SamplingArgs,
    /// Accept no sampled pass, even on a stage that allows one
    #[arg(long, conflicts_with_all = ["quick", "allow_sampled"])]
    require_proof: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Errors on the picture, and the verdict
    #[default]
    Full,
    /// Only `file:line:column: message` for each error and warning
    Short,
    /// One line of JSON for each file
    Json,
}

/// Runs `relayc check`.
pub(crate) fn run(args: &Args) -> Result {
    let format = if args.json { Format::Json } else { args.format };
    let effort = if args.quick { Effort::Quick } else { Effort::Full };
    let folder = super::current_folder()?;
    let (mut compiler, mut announcer) = (Compiler::new(&Disk, &folder), Announcer::default());
    let stage = args.stage.as_ref().map(|name| Ok(compiler.named_stage(name)?)).transpose();
    let stage = super::print_diagnostics(stage, compiler.sources())?;
    let whole = args.files.is_empty().then(super::workspace).transpose()?;
    let _lock = whole.as_ref().map(Workspace::lock_for_reading);
    let files = match &whole {
        Some(workspace) => workspace.boards()?.iter().map(|path| compiler.relative(path)).collect(),
        None => args.files.clone(),
    };

    let (mut exit, mut totals) = (Exit::Success, Totals::default());
    let mut meter = GradingMeter::new(format == Format::Full);
    for path in &files {
        let compiled = match &stage {
            Some(stage) => compiler.compile_against(path, stage),
            None => compiler.compile_for_check(path),
        };
        let checked = match compiled {
            Ok(compiled) if args.require_proof => {
                meter.check_board(compiled, effort).requiring_proof()
            }
            Ok(compiled) => args.sampling.apply_to(meter.check_board(compiled, effort)),
            Err(error) => {
                if format == Format::Json {
                    show::data(&json::line(&GradingReport::unreadable(path, &error)))?;
                }
                exit = CliError::file("read", path, error).report();
                continue;
            }
        };
        let exemption =
            whole.as_ref().and_then(|workspace| find_exemption(workspace, &checked, args));
        let sources = compiler.sources();
        match (format, exemption) {
            (Format::Json, _) => show::data(&json::line(&GradingReport::new(&checked, sources)))?,
            (Format::Short, _) => show::data(&short(&checked, sources))?,
            (Format::Full, Some(exemption)) => show::out(&listed(exemption, path, &checked))?,
            (Format::Full, None) => show::out(&report(&checked, sources, args.files.len() == 1))?,
        }
        totals.add_board(&checked, exemption);
        if exemption.is_none() && !checked.passes() {
            exit = exit.max(Exit::Failure);
        }
        if let Some(news) = (whole.is_none() && stage.is_none() && !args.quick)
            .then(|| announcer.news(&checked, &folder))
            .flatten()
        {
            (if format == Format::Full { show::out } else { show::err })(&progress::news(&news))?;
        }
    }
    if args.files.len() != 1 && format == Format::Full {
        show::out(&totals.format_summary(files.len()))?;
    }
    Ok(exit)
}

/// Why a board of the workspace that does not pass leaves the exit code alone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exemption {
    Draft,
    /// A part that did not pass when it was stored.
    Flagged,
    /// A part that was stored with a sampled pass, and is still neither proved nor refuted.
    Sampled,
}

/// The counts for the last line of the report.
#[derive(Default)]
struct Totals {
    pass_count: usize,
    /// The passes that have no proof.
    sampled_pass_count: usize,
    unproved_count: usize,
    drafted_or_flagged_count: usize,
    sampled_part_count: usize,
}

impl Totals {
    fn add_board(&mut self, checked: &Checked, exemption: Option<Exemption>) {
        match exemption {
            Some(Exemption::Draft | Exemption::Flagged) => self.drafted_or_flagged_count += 1,
            Some(Exemption::Sampled) => self.sampled_part_count += 1,
            None => {
                let is_sampled = checked.coverage().is_some_and(|coverage| !coverage.is_proved());
                self.pass_count += usize::from(checked.passes());
                self.sampled_pass_count += usize::from(is_sampled);
                self.unproved_count += usize::from(checked.is_unproved());
            }
        }
    }

    /// Formats "N of M boards pass", where `file_count` includes the exempt boards.
    fn format_summary(&self, file_count: usize) -> String {
        let format_count =
            |count: usize, label: &str| (count > 0).then(|| format!("{count} {label}"));
        let board_count = file_count - self.drafted_or_flagged_count - self.sampled_part_count;
        let mut summary = format!("\n{} of {board_count} boards pass", self.pass_count);
        summary.extend(
            format_count(self.sampled_pass_count, "sampled").map(|text| format!(" ({text})")),
        );
        let unproved_label = if self.unproved_count == 1 { "is unproved" } else { "are unproved" };
        summary.extend(
            format_count(self.unproved_count, unproved_label).map(|text| format!(", and {text}")),
        );
        let exempt_counts = [
            format_count(self.drafted_or_flagged_count, "drafted or flagged"),
            format_count(self.sampled_part_count, "stored as sampled"),
        ];
        let exempt_counts = Vec::from_iter(exempt_counts.into_iter().flatten());
        if !exempt_counts.is_empty() {
            summary += &format!(", leaving aside {}", exempt_counts.join(" and "));
        }
        summary + "\n"
    }
}

/// Returns the reason why `checked` need not pass, if it does not and there is one.
fn find_exemption(workspace: &Workspace, checked: &Checked, args: &Args) -> Option<Exemption> {
    let unit = (!checked.passes()).then_some(&checked.compiled.unit)?;
    let is_still_sampled = unit.is_stored_as_sampled() && checked.is_unproved();
    match (workspace.role(&unit.path, unit.is_snapshot()), unit.standing()) {
        (Role::Draft, _) => Some(Exemption::Draft),
        (Role::Part, Standing::Flagged(_)) => Some(Exemption::Flagged),
        (Role::Part, _) if is_still_sampled && !args.require_proof => Some(Exemption::Sampled),
        _ => None,
    }
}

/// Formats the one line for a board that does not pass and has an `exemption`.
fn listed(exemption: Exemption, path: &Path, checked: &Checked) -> String {
    let label = match exemption {
        Exemption::Draft => "draft",
        Exemption::Flagged => "flagged",
        Exemption::Sampled => "sampled",
    };
    let why = checked.compiled.diagnostics.first().map_or("", |first| &first.message);
    format!("{} {}\n", paint(WARNING, label), sanitize(&format!("{}: {why}", path.display())))
}

/// Formats the diagnostics one to a line.
fn short(checked: &Checked, sources: &Sources) -> String {
    let shown = checked.compiled.diagnostics.iter().take(MAX_SHOWN);
    shown.map(|found| diagnostic::short(found, sources) + "\n").collect()
}

/// Formats the full report. The verdict comes last, where it is still on the screen after many
/// errors.
fn report(checked: &Checked, sources: &Sources, with_table: bool) -> String {
    let diagnostics = diagnostic::all(&checked.compiled.diagnostics, sources, show::width());
    let table = with_table.then(|| verdict::table(checked)).flatten().map(|table| table + "\n");
    format!("{diagnostics}{}{}", table.unwrap_or_default(), verdict::summary(checked))
}
