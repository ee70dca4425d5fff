//! Brings in a save from the browser game.

use std::path::Path;

use relayc_core::Error;
use relayc_diagnostic::Sources;
use relayc_diagnostic::words::counted;
use relayc_workspace::game::{self, Imported};

use crate::commands;
use crate::exit::Result;
use crate::show::style::{UNPROVED, WARNING, paint, sanitize};
use crate::show::{self, diagnostic};

/// Imports a save into the workspace.
pub(super) fn run(file: &Path) -> Result {
    let (workspace, mut sources) = (commands::workspace()?, Sources::default());
    let (save, losses) =
        match game::salvage_save(&mut sources, &file.to_string_lossy(), &commands::read(file)?) {
            Ok(read) => read,
            Err(damage) => {
                show::err(&diagnostic::all(&[damage], &sources, show::width()))?;
                return Err(Error::Refused("nothing was imported".to_owned()).into());
            }
        };
    let _lock = workspace.lock()?;
    commands::with_compiler(|compiler| {
        let imported = game::import(&workspace, compiler, &save)?;
        losses.iter().try_for_each(|loss| show::warn(loss))?;
        commands::done(&report(&imported))
    })
}

fn report(Imported { parts, drafts, known, is_progress_new }: &Imported) -> String {
    let mut text = String::new();
    for part in parts {
        text += &format!("part  {}  “{}”\n", part.name, sanitize(&part.display_name));
        if let Some(flaw) = &part.flaw {
            let label = match part.is_unproved {
                true => paint(UNPROVED, "unproved"),
                false => paint(WARNING, "flagged"),
            };
            text += &format!("      {label}: {}\n", sanitize(flaw));
        }
    }
    text.extend(drafts.iter().map(|path| format!("draft {}\n", sanitize(&path.to_string_lossy()))));
    let progress = if *is_progress_new { ", with bests and achievements" } else { "" };
    let known = if *known > 0 {
        format!(" Skipped {known} that the workspace has already.")
    } else {
        String::new()
    };
    let (parts, drafts) = (counted(parts.len(), "part"), counted(drafts.len(), "draft"));
    text + &format!("Imported {parts} and {drafts}{progress}.{known}\n")
}
