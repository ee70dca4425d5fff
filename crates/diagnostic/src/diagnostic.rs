//! Errors and warnings as data: a code, a message, labelled spans and notes.

use crate::{Code, Severity, Span};

/// How many diagnostics a front end shows for one file. A reader may stop once it has more.
pub const MAX_SHOWN: usize = 50;

/// An error or a warning, with the places in the source that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The kind of problem.
    pub code: Code,
    /// The problem, in one line that makes sense without the labels, since JSON carries only this.
    pub message: String,
    /// The places to point at. The first label is the diagnostic's location.
    pub labels: Vec<Label>,
    /// The lines shown below the source.
    pub notes: Vec<Note>,
    /// Stretches of source, such as a picture, that are worth showing around the labels in them.
    pub scenes: Vec<Span>,
    /// The quick fix, where just one change would correct the problem.
    pub mend: Option<Box<Mend>>,
}

/// A quick fix: a replacement for a span of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    /// The text to replace.
    pub span: Span,
    /// What to put there.
    pub text: String,
}

/// A span of the source, with a few words to show beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The text to underline.
    pub span: Span,
    /// The words, which may be empty.
    pub message: String,
}

/// A line of explanation or advice below a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// What the note is for.
    pub kind: NoteKind,
    /// The note, without its [prefix](NoteKind::prefix).
    pub text: String,
}

/// What a [`Note`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    /// More about what happened.
    Fact,
    /// What to do about it.
    Help,
    /// A shell command that shows it again.
    Replay,
}

impl NoteKind {
    /// What stands before a note's text.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Fact => "",
            Self::Help => "help: ",
            Self::Replay => "replay: ",
        }
    }
}

impl Diagnostic {
    /// A diagnostic with no labels or notes.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            code,
            message,
            labels: Vec::new(),
            notes: Vec::new(),
            scenes: Vec::new(),
            mend: None,
        }
    }

    /// Adds a label. The first one gives the diagnostic its location.
    #[must_use]
    pub fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    /// Adds a note that says more about what happened.
    #[must_use]
    pub fn fact(self, text: impl Into<String>) -> Self {
        self.note(NoteKind::Fact, text)
    }

    /// Adds a note that says what to do.
    #[must_use]
    pub fn help(self, text: impl Into<String>) -> Self {
        self.note(NoteKind::Help, text)
    }

    /// Adds a note of any kind.
    #[must_use]
    pub fn note(mut self, kind: NoteKind, text: impl Into<String>) -> Self {
        self.notes.push(Note { kind, text: text.into() });
        self
    }

    /// Adds "did you mean …?" when one of the `known` names is near what was `typed`. That is the
    /// quick fix too, if the first label is on just that name.
    #[must_use]
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        self.suggest_name(typed, crate::words::nearest(typed, known))
    }

    /// Adds "did you mean …?" as [`suggest`](Self::suggest) does, for a name that has been chosen
    /// already.
    #[must_use]
    pub fn suggest_name(self, typed: &str, name: Option<&str>) -> Self {
        match name {
            Some(name) => match self.span().filter(|span| span.range().len() == typed.len()) {
                Some(span) => self.mend(span, name),
                None => self,
            }
            .help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Sets the quick fix, which replaces `span` with `text`.
    #[must_use]
    pub fn mend(self, span: Span, text: impl Into<String>) -> Self {
        Self { mend: Some(Box::new(Mend { span, text: text.into() })), ..self }
    }

    /// Adds a stretch of source to show around the labels that are in it.
    #[must_use]
    pub fn scene(mut self, span: Span) -> Self {
        if !self.scenes.contains(&span) {
            self.scenes.push(span);
        }
        self
    }

    /// The span of the first label, if there is one.
    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }

    /// Whether this is an error and not a warning.
    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FileId;

    const ERROR: Code = Code::new(&("E0001", "# E0001: a title: with a colon\n\nText.\n"));
    const WARNING: Code = Code::new(&("W0001", "# W0001: another\n"));

    #[test]
    fn a_code_gives_the_title_and_the_severity() {
        assert_eq!(ERROR.title(), "a title: with a colon");
        assert!(Diagnostic::new(ERROR, "").is_error());
        assert!(!Diagnostic::new(WARNING, "").is_error());
    }

    #[test]
    fn a_suggestion_is_a_quick_fix_only_if_the_label_is_on_the_name() {
        let suggest = |bytes, typed| {
            let span = FileId::default().span(bytes);
            Diagnostic::new(ERROR, "").label(span, "").suggest(typed, ["stage"])
        };
        let (on_name, on_line) = (suggest(0..5, "stgae"), suggest(0..9, "stgae"));
        assert_eq!(on_name.mend.unwrap().text, "stage");
        assert_eq!((on_line.mend, &*on_line.notes[0].text), (None, "did you mean `stage`?"));
        assert_eq!(suggest(0..5, "board").notes, []);
    }
}
