//! The command `relayc build`: lay out a netlist, or a stage's own formulas.

use std::path::Path;

use relayc_core::{describe_unproved, has_extension, make};
use relayc_diagnostic::words::counted;
use relayc_stage::builtin;

use super::search::{Search, Subject, graded};
use crate::exit::{CliError, Result};
use crate::show::style::{UNPROVED, paint};

#[derive(clap::Args)]
#[command(after_help = "Ctrl-C ends the search with the best board so far.\n\n\
    Examples:\n  relayc build full-adder\n  relayc build alu8.net --time 60 -o alu8.rg\n  \
    relayc build alu8 --netlist -o alu8.net")]
pub(crate) struct Args {
    /// A netlist, a built-in stage, or a stage file ending in .toml
    #[arg(value_name = "FILE|STAGE")]
    source: String,
    /// Place a netlist's parts as boxes, and not relay by relay
    #[arg(long)]
    keep_parts: bool,
    /// Write a stage's relays as a netlist, and lay nothing out
    #[arg(long, conflicts_with = "keep_parts")]
    netlist: bool,
    #[command(flatten)]
    search: Search,
}

/// Runs `relayc build`.
pub(crate) fn run(args: &Args) -> Result {
    let (name, path) = (&args.source, Path::new(&args.source));
    let subject = Subject::Source(name);
    let verb = if args.keep_parts { "build --keep-parts" } else { "build" };
    let parts = if args.keep_parts { make::Parts::Kept } else { make::Parts::Flattened };
    if has_extension(path, "rg") {
        return Err(CliError::file(
            "build",
            path,
            "it is a board. `relayc shrink` lays one out anew",
        ));
    }
    super::with_compiler(|compiler| {
        let is_stage = match path.is_file() {
            true => builtin::entry(name).is_some() || has_extension(path, "toml"),
            false => path.extension().is_none() || compiler.means_stage(name),
        };
        if !is_stage && args.netlist {
            return Err(CliError::file(
                "build",
                path,
                "`--netlist` takes a stage, and this is none",
            ));
        }
        if !is_stage {
            return args.search.run(verb, subject, |request| {
                Ok(graded(make::build_netlist_with(compiler, path, parts, request)?, None))
            });
        }
        let named = compiler.named_stage(name)?;
        if args.netlist {
            return args.search.run("build --netlist", subject, |request| {
                let reference = compiler.reference_to(&named, request.file)?;
                let derived = make::derive_netlist(&named.stage(), reference, request)?;
                let (relays, coverage) = (counted(derived.relays, "relay"), derived.coverage);
                let verdict = match coverage.unproved().filter(|_| !named.stage().allows_sampled())
                {
                    Some(reason) => {
                        format!("{}: {}", paint(UNPROVED, "unproved"), describe_unproved(reason))
                    }
                    None => format!("{}: {coverage}", coverage.word()),
                };
                Ok((derived.text, format!("{relays}, {verdict}\n")))
            });
        }
        args.search.run(verb, subject, |request| {
            let reference = compiler.reference_to(&named, request.file)?;
            Ok(graded(make::build_stage(compiler, &named.stage(), reference, request)?, None))
        })
    })
}
