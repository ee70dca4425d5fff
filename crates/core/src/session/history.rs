//! A board's text while it is being edited: its history, and how it stands to the file.

use std::collections::VecDeque;

use relayc_diagnostic::Sources;

use super::{Command, Edited};
use crate::{Compiled, Compiler, EditError, Original, Unit};

/// The most bytes of earlier texts that are kept. The oldest are forgotten first.
const HISTORY_BYTES: usize = 64 << 20;

/// One board's text, with the texts before and after it, and the file as it was last seen.
#[derive(Clone, Debug)]
pub struct Session {
    text: String,
    undone: Vec<String>,
    earlier: VecDeque<String>,
    file: Original,
    /// The text that the file holds.
    saved: String,
}

/// What became of a session's text when its file was read again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reload {
    /// The file has nothing new, so the text stays.
    Kept,
    /// The file's new text took its place.
    Replaced,
    /// Both had changed. The file's text took the place of this one, which undo brings back.
    Conflict(String),
}

impl Session {
    /// Starts on a board's file. `sources` are those of the unit's compiler.
    pub fn open(unit: &Unit, sources: &Sources) -> Self {
        let (text, file) = (sources[unit.file].text.to_string(), unit.original().clone());
        Self { saved: text.clone(), text, undone: Vec::new(), earlier: VecDeque::new(), file }
    }

    /// The present text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file as it was last seen, through which it can be rewritten.
    pub fn file(&self) -> &Original {
        &self.file
    }

    /// Whether the text has changes that the file does not.
    pub fn is_unsaved(&self) -> bool {
        self.text != self.saved
    }

    /// Carries out a command, as [`apply`](super::apply) does. `old` is the present text, compiled.
    pub fn apply(
        &mut self,
        compiler: &mut Compiler<'_>,
        old: &Compiled,
        command: &Command,
    ) -> Result<Edited, EditError> {
        super::apply(compiler, old, command).inspect(|edited| self.set_text(edited.text.clone()))
    }

    /// Takes another text, as one step that can be undone.
    pub fn set_text(&mut self, text: String) {
        if text != self.text {
            self.earlier.push_back(std::mem::replace(&mut self.text, text));
            self.undone.clear();
            while self.earlier.iter().map(String::len).sum::<usize>() > HISTORY_BYTES {
                self.earlier.pop_front();
            }
        }
    }

    /// Whether there is a step to go back.
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether there is a step to take again.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Goes back one step, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(text) = self.earlier.pop_back() else { return false };
        self.undone.push(std::mem::replace(&mut self.text, text));
        true
    }

    /// Takes again the step that was last undone, and returns whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(text) = self.undone.pop() else { return false };
        self.earlier.push_back(std::mem::replace(&mut self.text, text));
        true
    }

    /// Records that the text has been written to the file, in the file's own encoding.
    pub fn mark_saved(&mut self) {
        self.file = Original::new(self.file.path(), &self.file.encode(&self.text));
        self.saved.clone_from(&self.text);
    }

    /// Takes in the file as it is now. `sources` are those of the unit's compiler.
    pub fn reload(&mut self, unit: &Unit, sources: &Sources) -> Reload {
        let (text, was_unsaved) = (sources[unit.file].text.to_string(), self.is_unsaved());
        self.file = unit.original().clone();
        if std::mem::replace(&mut self.saved, text.clone()) == text || self.text == text {
            return Reload::Kept;
        }
        let own = self.text.clone();
        self.set_text(text);
        if was_unsaved { Reload::Conflict(own) } else { Reload::Replaced }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::compile;

    fn reload(session: &mut Session, text: &str) -> Reload {
        let (sources, compiled) = compile(text);
        session.reload(&compiled.unit, &sources)
    }

    #[test]
    fn a_change_on_both_sides_loses_neither() {
        let (sources, compiled) = compile("first");
        let mut session = Session::open(&compiled.unit, &sources);
        assert_eq!(reload(&mut session, "second"), Reload::Replaced);
        session.set_text("mine".to_owned());
        assert_eq!(reload(&mut session, "second"), Reload::Kept);
        assert_eq!(reload(&mut session, "theirs"), Reload::Conflict("mine".to_owned()));
        assert!(!session.is_unsaved() && session.text() == "theirs");
        assert!(session.undo() && session.is_unsaved() && session.text() == "mine");
        session.mark_saved();
        assert_eq!(session.file().bytes(), b"mine");
        assert!(session.redo() && !session.redo());
    }
}
