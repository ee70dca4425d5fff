//! Brings the browser game's saves into a workspace, and writes them from boards.

mod caveats;
mod export;
mod import;

pub use caveats::caveats;
pub use export::{export_files, export_workspace};
pub use import::{Imported, ImportedPart, import, read_save, salvage_save};
