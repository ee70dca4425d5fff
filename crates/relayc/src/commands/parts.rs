//! The command `relayc parts`: list, show, rename or remove library parts.

use std::path::Path;

use relayc_core::part::snippet;
use relayc_workspace::library;

use super::part::{PlacementArgs, find};
use crate::exit::{CliError, Exit, Result};
use crate::show;
use crate::show::style::sanitize;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  relayc parts\n  relayc parts show xor-3x3")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print a part's `part` line and its box, ready to paste
    #[command(after_help = "Example:\n  relayc parts show xor-3x3 mirror rotate 90")]
    Show {
        /// A part in the library, or a board's file
        name: String,
        #[command(flatten)]
        placement: PlacementArgs,
    },
    /// Rename a part, in every board that uses it too
    #[command(after_help = "Example:\n  relayc parts rename xor-3x3 my-xor")]
    Rename {
        /// Its name now
        old: String,
        /// The name to give it
        new: String,
    },
    /// Remove a part that no board uses
    #[command(after_help = "Example:\n  relayc parts remove xor-3x3")]
    Remove {
        /// A part in the library
        name: String,
    },
}

/// Runs `relayc parts`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| match &args.action {
        None => {
            let workspace = super::workspace()?;
            let _lock = workspace.lock_for_reading();
            super::done(&show::parts::list(library::entries(&workspace, compiler)?))
        }
        Some(Action::Show { name, placement }) => {
            let (unit, source) = find(compiler, name, Path::new("board.rg"))?;
            let text = snippet(&unit, source, placement.orientation()?, placement.label.clone());
            show::data(&text.map_err(CliError::new)?)?;
            Ok(Exit::Success)
        }
        Some(Action::Rename { old, new }) => {
            let workspace = super::workspace()?;
            let _lock = workspace.lock()?;
            let users = library::rename(&workspace, compiler, old, new)?;
            let updated: String =
                users.iter().map(|user| format!("Updated {}.\n", sanitize(user))).collect();
            super::done(&format!("{updated}Renamed {old} to {new}.\n"))
        }
        Some(Action::Remove { name }) => {
            let workspace = super::workspace()?;
            let _lock = workspace.lock()?;
            library::remove(&workspace, compiler, name)?;
            super::done(&format!("Removed {name}.\n"))
        }
    })
}
