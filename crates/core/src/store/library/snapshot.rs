//! What a snapshot records of itself in its `meta` lines, and the hash that seals it.

use relayc_board::Fingerprint;
use relayc_diagnostic::{Diagnostic, NoteKind, Span};
use relayc_syntax::Statement;

use crate::{Checked, Outcome, Unit, codes};

/// The key of the hash that seals a snapshot.
const HASH: &str = "hash";
/// The key of the verdict that it had when it was stored.
const VERDICT: &str = "verdict";
/// The key of the reason why it did not pass.
const FLAW: &str = "flaw";
/// The key of the name of a stage that is not built in.
pub(crate) const STAGE: &str = "stage";
/// The key of its id in the browser game.
pub(crate) const ID: &str = "id";
/// The key of its name in the browser game.
pub(crate) const NAME: &str = "name";
/// The key of the time at which the browser game made it.
pub(crate) const CREATED: &str = "created";

/// The verdict of a snapshot that had neither a proof nor a counterexample.
const UNPROVED: &str = "unproved";

/// How many characters of a flaw are kept, so that the line is within a statement's limit.
const LONGEST_FLAW: usize = 600;

/// What is known of a file in the library without grading it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing<'a> {
    /// It passed. The word is `proved`, `sampled`, or for a board with no stage `compiles`.
    Passed(&'a str),
    /// It was wrong or unproved when it was stored, for this reason.
    Flagged(&'a str),
    /// It, or a part in it, has been changed or removed since.
    Changed,
    /// It has no hash, so it was never registered.
    NotASnapshot,
}

impl Unit {
    /// The value of one of its `meta` lines.
    pub(crate) fn meta(&self, key: &str) -> Option<&str> {
        self.header.meta.get(key).map(|entry| &*entry.value)
    }

    /// Whether it has the hash that registering gives a board.
    pub fn is_snapshot(&self) -> bool {
        self.meta(HASH).is_some()
    }

    /// The name that it had in the browser game.
    pub fn display_name(&self) -> Option<&str> {
        self.meta(NAME)
    }

    /// The stage that it was graded against, even if the snapshot no longer names that file.
    pub fn recorded_stage(&self) -> Option<&str> {
        self.built_in_stage().or(self.meta(STAGE))
    }

    /// Whether it is an intact snapshot whose pass rested on a sample.
    pub fn is_stored_as_sampled(&self) -> bool {
        self.standing() == Standing::Passed("sampled")
    }

    /// Whether it is an intact snapshot that is flagged only for having no proof.
    pub fn is_stored_as_unproved(&self) -> bool {
        matches!(self.standing(), Standing::Flagged(_)) && self.meta(VERDICT) == Some(UNPROVED)
    }

    /// What its `meta` lines say of it, and whether they still hold.
    pub fn standing(&self) -> Standing<'_> {
        let is_changed = || self.errors().any(|found| found.code == codes::SNAPSHOT_CHANGED);
        match self.meta(VERDICT) {
            _ if self.board().is_none() || is_changed() => Standing::Changed,
            _ if !self.is_snapshot() => Standing::NotASnapshot,
            Some(how @ ("proved" | "sampled" | "compiles")) => Standing::Passed(how),
            _ => Standing::Flagged(self.meta(FLAW).unwrap_or("it does not pass")),
        }
    }
}

/// Whether a `meta` key is one that seals a snapshot, and so is true of its layout alone.
pub(crate) fn is_seal(key: &str) -> bool {
    [HASH, VERDICT, FLAW].contains(&key)
}

/// Hashes a layout with its verdict, since `status` takes the verdict on trust.
fn seal(fingerprint: Fingerprint, verdict: &str) -> String {
    fingerprint.with(verdict).to_string()
}

/// The `meta` lines that make a graded board a snapshot.
pub(super) fn record(fingerprint: Fingerprint, checked: &Checked) -> Vec<Statement> {
    let verdict = match &checked.outcome {
        Outcome::Pass(Some(coverage)) => coverage.word(),
        Outcome::Pass(None) => "compiles",
        Outcome::Unproved(_) => UNPROVED,
        Outcome::Fail => "fail",
        Outcome::Error => "error",
    };
    let flaw = checked.compiled.diagnostics.first().filter(|_| !checked.passes()).map(|error| {
        let when = error
            .notes
            .first()
            .filter(|note| note.kind == NoteKind::Fact && !checked.is_unproved());
        let when = when.map(|note| format!(", {}", note.text)).unwrap_or_default();
        (FLAW, format!("{}{when}", error.message).chars().take(LONGEST_FLAW).collect())
    });
    let entries = [(VERDICT, verdict.to_owned())].into_iter().chain(flaw);
    let entries = entries.chain([(HASH, seal(fingerprint, verdict))]);
    entries.map(|(key, value)| Statement::Meta(key.to_owned(), value)).collect()
}

/// The error for a snapshot that does not match its hash.
///
/// A change to a part inside is that part's error, and not this one's as well.
pub(crate) fn tampering(unit: &Unit, fingerprint: Fingerprint) -> Option<Diagnostic> {
    let recorded = unit.header.meta.get(HASH)?;
    if recorded.value == seal(fingerprint, unit.meta(VERDICT).unwrap_or_default())
        || unit.errors().any(|found| found.code == codes::SNAPSHOT_CHANGED)
    {
        return None;
    }
    Some(
        Diagnostic::new(
            codes::SNAPSHOT_CHANGED,
            "this snapshot was edited after it was registered",
        )
        .label(recorded.span, "the board no longer has this hash")
        .fact("the hash covers the layout, the pins, the stage, the verdict and the parts inside")
        .help("to undo the edit, `git restore` the file")
        .help("to keep it, move the file out of `parts`, delete its `meta` lines, and register it"),
    )
}

/// The error for a file in the library that was never registered.
pub(crate) fn not_a_snapshot(file: &str, span: Span) -> Diagnostic {
    Diagnostic::new(
        codes::SNAPSHOT_CHANGED,
        format!("`{file}` has no hash, so it is not a snapshot"),
    )
    .label(span, "a name means a part that was registered")
    .help("move the file out of `parts` and register it, or name its path in double quotes")
}
