//! The command `relayc route`: lay a wire between two places on a board.

use std::path::PathBuf;

use relayc_core::address::{NamedEndpoint, parse_endpoint};
use relayc_core::make::{self, Others, Routed};
use relayc_diagnostic::words::counted;

use super::search::{Search, Subject};
use crate::exit::{CliError, Result};
use crate::show::style::sanitize;

#[derive(clap::Args)]
#[command(after_help = "\
An end is one of:
  a            a pin
  2,1 or 9:14  a cell, as x,y from 0 or as the editor's line:column
  2,1.coil     a terminal: coil, in or out of a relay; bus or 0 to 7 of a split;
               a pin of a part; or north, east, south or west of any cell
  FA.3.co      a pin of a box, by its label and its number in reading order

Examples:
  relayc route xor.rg a 1,0
  relayc route xor.rg a 1,0.coil -o xor.rg")]
pub(crate) struct Args {
    /// The board, which may be unfinished
    file: PathBuf,
    /// One end
    from: String,
    /// The other
    to: String,
    /// Move other wires, if there is no way without
    #[arg(long)]
    rip_up: bool,
    #[command(flatten)]
    search: Search,
}

/// Runs `relayc route`.
pub(crate) fn run(args: &Args) -> Result {
    let others = if args.rip_up { Others::MayMove } else { Others::Fixed };
    super::with_compiler(|compiler| {
        let old = super::compile_picture(compiler, &args.file, "route on")?;
        let end = |text: &String| {
            let endpoint = parse_endpoint(text, &old.unit, compiler.sources())?;
            Ok::<_, CliError>(NamedEndpoint { endpoint, typed: Some(text.clone()) })
        };
        let ends = [end(&args.from)?, end(&args.to)?];
        let unit = old.unit.clone();
        args.search.run("route", Subject::Board(&args.file, &unit), |request| {
            let (text, routed) = make::route_named(compiler, &old, &ends, others, request)?;
            Ok((text, summary(args, &routed)))
        })
    })
}

fn summary(args: &Args, routed: &Routed) -> String {
    let ends = sanitize(&format!("{} and {}", args.from, args.to));
    match *routed {
        Routed { cells: None, .. } => format!("{ends} are joined already\n"),
        Routed { cells: Some(cells), moved: 0, .. } => {
            format!("joined {ends} through {}\n", counted(cells, "cell"))
        }
        Routed { cells: Some(cells), moved, .. } => {
            format!(
                "joined {ends} through {}, and moved {}\n",
                counted(cells, "cell"),
                counted(moved, "other wire")
            )
        }
    }
}
