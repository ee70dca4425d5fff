//! The causes of errors that no reader can see for itself: a file of another kind, and pasted text.
//!
//! Every reader's errors pass through [`diagnose`]. Only errors do, so it cannot change the meaning
//! of a file that has none.

mod kind;
mod pasted;

use relayc_diagnostic::{Diagnostic, FileId, Sources};

pub(crate) use self::kind::{InputKind, require_signs, wrong_kind};

/// Rewrites the errors that a parser `found` in a file in terms of a plainer cause, if they have one.
///
/// The parser reads the `expected` kind, and `reread` gives what it finds in another text.
pub(crate) fn diagnose(
    expected: InputKind,
    sources: &Sources,
    file: FileId,
    found: Vec<Diagnostic>,
    reread: impl FnOnce(&str) -> Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    if !found.iter().any(Diagnostic::is_error) {
        return found;
    }
    // A formula is no file, so no other command could read it.
    match wrong_kind(expected, sources, file).filter(|_| expected != InputKind::Formula) {
        Some(error) => vec![error],
        None => pasted::blame(expected, &sources[file], file, found, reread),
    }
}

/// Runs a reader that needs only the text, and diagnoses its errors.
pub(crate) fn read_as<T>(
    expected: InputKind,
    sources: &Sources,
    file: FileId,
    read: impl Fn(FileId, &str) -> Result<T, Vec<Diagnostic>>,
) -> Result<T, Vec<Diagnostic>> {
    let reread = |text: &str| read(file, text).err().unwrap_or_default();
    read(file, &sources[file].text)
        .map_err(|found| diagnose(expected, sources, file, found, reread))
}
