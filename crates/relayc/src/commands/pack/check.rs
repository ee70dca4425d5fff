//! The command `relayc pack check`: audit each puzzle, and look for twins.

use relayc_core::{Audit, Compiler, Error, Pack};
use relayc_diagnostic::words::counted;
use relayc_stage::puzzle::Puzzle;

use crate::exit::{Exit, Result};
use crate::show;
use crate::show::style::{FAINT, GOOD, STRONG, WARNING, paint, sanitize};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  relayc pack check my-pack")]
pub(crate) struct Args {
    /// Folders, or built-in packs [default: all the built-in ones]
    #[arg(value_name = "PACK")]
    packs: Vec<String>,
    /// Exit with 1 for twins too
    #[arg(long)]
    strict: bool,
}

/// Audits each puzzle of the packs, and prints what was found.
pub(super) fn run(compiler: &mut Compiler<'_>, args: &Args) -> Result {
    let names = if args.packs.is_empty() {
        Pack::all_built_in().map(|it| it.name).collect()
    } else {
        args.packs.clone()
    };
    let listings = names.iter().map(|name| compiler.list_pack(name).map_err(Error::from));
    let (mut sound, mut count, mut twins) = (0, 0, 0);
    for listing in listings.collect::<std::result::Result<Vec<_>, _>>()? {
        let (pack, entries) = (listing.pack.clone(), super::entries(listing));
        show::out(&format!("{}\n", paint(STRONG, sanitize(&pack.manifest.title))))?;
        let width = show::stages::id_width(&pack);
        for (id, named) in entries {
            let (id, found) = (
                format!("{id:<width$}"),
                named.and_then(|it| Ok(findings(&compiler.audit(&it)?, it.stage().puzzle()))),
            );
            (sound, count) = (sound + usize::from(found.is_ok()), count + 1);
            show::out(&match found {
                Ok(found) => format!("  {} {id}{found}\n", paint(GOOD, "✓")),
                Err(why) => format!("  {}", super::flaw(compiler, &id, &why)),
            })?;
        }
        for [earlier, later] in pack.twins() {
            twins += 1;
            let (word, earlier, later) = (paint(WARNING, "twins"), &earlier.id, &later.id);
            show::out(&format!(
                "  {word}: {later} is of the same kind as {earlier}, and asks for the same under other names\n"
            ))?;
        }
    }
    let repeats = if twins > 0 {
        format!(", with {} of twins", counted(twins, "pair"))
    } else {
        String::new()
    };
    show::out(&format!("\n{sound} of {} sound{repeats}\n", counted(count, "stage")))?;
    Ok(if sound < count || args.strict && twins > 0 { Exit::Failure } else { Exit::Success })
}

fn findings(Audit { reference, starter }: &Audit, puzzle: &Puzzle) -> String {
    let Some(reference) = reference else { return "relays made from its formulas pass".to_owned() };
    let stars = puzzle.stars.zip(reference.cost());
    let stars =
        stars.map(|(stars, cost)| format!(" with three stars, at {}", stars.measure.show(cost)));
    let fault = starter.as_ref().and_then(|starter| starter.compiled.diagnostics.first());
    let fault = fault.map(|it| {
        format!("; the starter fails {}", paint(FAINT, format!("({})", it.code.title())))
    });
    let is_sampled = reference.coverage().is_some_and(|coverage| !coverage.is_proved());
    let coverage = if is_sampled { " on a sample" } else { "" };
    format!(
        "the reference passes{coverage}{}{}",
        stars.unwrap_or_default(),
        fault.unwrap_or_default()
    )
}
