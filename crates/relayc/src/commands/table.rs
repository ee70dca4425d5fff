//! The command `relayc table`: print or compare truth tables and Karnaugh maps.

use relayc_board::Signal;
use relayc_core::Compiler;
use relayc_core::table::{Agreement, Subject, SubjectError, TableData};
use relayc_diagnostic::words::{counted, grouped};
use relayc_grade::{Comparison, Line};
use relayc_puzzle::MOST_MAPPED_INPUTS;

use crate::exit::{CliError, Exit, Result};
use crate::show::grading_meter::GradingMeter;
use crate::show::style::{ERROR, GOOD, WARNING, paint, sanitize};
use crate::show::table::{Columns, differing_inputs};
use crate::show::{self, diagnostic, json, karnaugh};

/// Past this many rows, a comparison of two named subjects shows only those that differ, and no
/// more than this. A lone subject's table is shown whole, even beside its own stage.
const MAX_ROWS: usize = 64;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 1 if the two differ, a board is wrong, or agreement is unproved.\n\n\
    Examples:\n  relayc table \"a ∧ ¬b\"\n  relayc table \"Y = A·B' + C\"\n  relayc table full-adder --karnaugh\n  \
    relayc table \"not (a or b)\" \"not a and not b\""
)]
pub(crate) struct Args {
    /// A formula, a stage or a board
    subject: String,
    /// Another, to compare it with [default: a board's own stage]
    other: Option<String>,
    /// Draw the Karnaugh map, with a smallest cover
    #[arg(short, long)]
    karnaugh: bool,
    /// Write the table as CSV, which `relayc import` reads
    #[arg(long, conflicts_with_all = ["karnaugh", "json"])]
    csv: bool,
    /// Write the table as JSON
    #[arg(long, conflicts_with = "karnaugh")]
    json: bool,
}

/// Runs `relayc table`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| {
        let subject = read(compiler, &args.subject)?;
        let other = args.other.as_ref().map(|it| read(compiler, it)).transpose()?;
        let other = other.or_else(|| subject.own_stage());
        let (is_data, preface) = (args.csv || args.json, preface(&subject, other.as_ref()));
        if is_data {
            show::err(&preface)?
        } else {
            show::out(&preface)?
        }
        let table = subject
            .tabulate(other.as_ref())
            .map_err(|why| CliError::new(format!("cannot make the table: {why}")))?;
        let groups = [subject.groups(), other.as_ref().map_or(&[], Subject::groups)].concat();
        if !is_data {
            show::out(&draw(&table, &groups, args)?)?;
        }
        let agreement = other.as_ref().map(|other| {
            GradingMeter::default().run_grading(&args.subject, |on_progress| {
                subject.check_agreement(other, &table, on_progress)
            })
        });
        let agreement = agreement.transpose().map_err(CliError::new)?;
        if is_data {
            let data =
                agreement.iter().fold(TableData::new(&table, &groups), TableData::with_agreement);
            show::data(&if args.csv { data.to_csv() } else { json::line(&data) })?;
        }
        if let Some(agreement) = &agreement {
            let conclusion = format_conclusion(&table, agreement);
            if !is_data {
                show::out(&format!("\n{conclusion}\n"))?;
            } else if args.csv && !agreement.is_success() {
                show::err(&format!("{conclusion}\n"))?;
            }
        }
        let is_success = agreement
            .as_ref()
            .map_or_else(|| table.lines.iter().all(Line::agrees), Agreement::is_success);
        Ok(if is_success { Exit::Success } else { Exit::Failure })
    })
}

/// What to know before reading the table: how the subjects' inputs differ, what `+` means, and
/// that a name such as `AB` is not a product.
fn preface(subject: &Subject, other: Option<&Subject>) -> String {
    let mut lines =
        other.map_or_else(Vec::new, |other| differing_inputs(&subject.inputs(), &other.inputs()));
    let place = match (subject.reads_plus_as_or(), other.map(Subject::reads_plus_as_or)) {
        (true, None | Some(true)) => Some(""),
        (true, Some(false)) => Some(" in the first"),
        (false, Some(true)) => Some(" in the second"),
        (false, None | Some(false)) => None,
    };
    lines.extend(place.map(|place| format!("`+` between bits is read as OR{place}.")));
    let formulas = [Some(subject), other].into_iter().flatten().filter_map(|it| match it {
        Subject::Formula(stage) => Some((stage, it.inputs())),
        _ => None,
    });
    let (stages, inputs): (Vec<_>, Vec<_>) = formulas.unzip();
    if stages.iter().any(|stage| stage.adds_in_identity()) {
        lines.push("`+` is read as addition here, so 1 + 1 is 2.".to_owned());
        lines.push("To test a law, give its sides as two formulas, or write `or`.".to_owned());
    }
    // `differing_inputs` may have given this hint already.
    if let Some(name) = inputs.concat().into_iter().find(|name| resembles_product(name))
        && !lines.iter().any(|line| line.contains("is one name"))
    {
        let factors: Vec<String> = name.chars().map(String::from).collect();
        let [dotted, spelled] = ["·", " and "].map(|operator| factors.join(operator));
        lines
            .push(format!("`{name}` is one name. For a product, write `{dotted}` or `{spelled}`."));
    }
    if lines.is_empty() { String::new() } else { lines.join("\n") + "\n\n" }
}

/// Whether a name looks like a textbook's product: a few capitals, or a run of the alphabet.
fn resembles_product(name: &str) -> bool {
    let is_run = name.as_bytes().windows(2).all(|pair| pair[0] + 1 == pair[1]);
    (2..=4).contains(&name.len()) && (is_run || name.bytes().all(|it| it.is_ascii_uppercase()))
}

fn draw(table: &Comparison, groups: &[Signal], args: &Args) -> Result<String> {
    let is_lone_subject = args.other.is_none();
    if args.karnaugh {
        let too_many = format!("a Karnaugh map has {MOST_MAPPED_INPUTS} bits of input at most");
        let other = if is_lone_subject { "the stage asks" } else { "the second gives" };
        return karnaugh::maps(table, other).ok_or_else(|| CliError::new(too_many));
    }
    let (columns, other) = (
        Columns::new(&table.ports, groups),
        if is_lone_subject { "expected" } else { "the second gives" },
    );
    Ok(match is_lone_subject || table.lines.len() <= MAX_ROWS {
        true => columns.lines(&table.lines, other),
        false => columns.lines(table.lines.iter().filter(|it| !it.agrees()).take(MAX_ROWS), other),
    })
}

/// Says in a sentence how far two subjects agree.
fn format_conclusion(table: &Comparison, agreement: &Agreement) -> String {
    let (rows, agree) = (counted(table.lines.len(), "row"), paint(GOOD, "They agree"));
    let not_equivalent = paint(ERROR, "They are not equivalent");
    match agreement {
        Agreement::Equivalent => paint(GOOD, "They are equivalent."),
        Agreement::WhereSpecified => format!("{agree} wherever both say what an output is."),
        Agreement::Proved => {
            format!("{agree} in all {rows}, each from power-on and after any allowed steps.")
        }
        Agreement::ReachesGoal => format!(
            "{}. The stage has a world in place of rows.",
            paint(GOOD, "The board reaches the goal from every start")
        ),
        Agreement::Sampled => format!(
            "{}: no row differs, nor did a sample of longer runs. The stage needs no proof.",
            paint(WARNING, "Sampled")
        ),
        Agreement::RowsOnly => format!(
            "{}: none differs from power-on. Longer runs were not tried, since the inputs differ.",
            paint(WARNING, "Rows only")
        ),
        Agreement::Unproved => format!(
            "{}: no row differs from power-on, but the grader found no proof.",
            paint(WARNING, "Unproved")
        ),
        Agreement::RowsDiffer(row_count) => {
            format!("{not_equivalent}: they differ in {} of {rows}.", grouped(row_count))
        }
        Agreement::Counterexample(description) => {
            format!("{not_equivalent}, though no row shows it:\n  {}", sanitize(description))
        }
    }
}

/// Reads a subject, and prints the errors of a formula that has any.
fn read(compiler: &mut Compiler<'_>, text: &str) -> Result<Subject> {
    let error = match Subject::read(compiler, text) {
        Ok(subject) => return Ok(subject),
        Err(SubjectError::Load(error)) => return Err(error.into()),
        Err(error) => error,
    };
    if let SubjectError::Formula(found) = &error {
        show::err(&diagnostic::all(found, compiler.sources(), show::width()))?;
    }
    Err(CliError::new(error))
}
