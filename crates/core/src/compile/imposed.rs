//! Compiles a file against a stage of the caller's choice, as a teacher does.

use std::io;
use std::path::Path;
use std::sync::Arc;

use relayc_syntax::{Header, Reference, Spanned};

use crate::files::built_in;
use crate::{Compiled, Compiler, NamedStage, Unit};

impl Compiler<'_> {
    /// Does what [`Self::compile_for_check`] does, as if the file's `stage` line named `stage`.
    pub fn compile_against(&mut self, path: &Path, stage: &NamedStage) -> io::Result<Compiled> {
        let located = self.find(path)?;
        self.units.remove(&located);
        self.imposed = Some((located.clone(), stage.clone()));
        let compiled = self.compile_for_check(path);
        self.imposed = None;
        self.units.remove(&located);
        compiled
    }

    /// Gives a unit the stage that is imposed on it, and returns whether there is one.
    pub(super) fn impose(&self, unit: &mut Unit, header: &mut Header) -> bool {
        let Some((_, named)) = self.imposed.as_ref().filter(|(path, _)| *path == unit.path) else {
            return false;
        };
        let name = named.name.clone();
        let value = if named.is_built_in() { Reference::Name(name) } else { Reference::Path(name) };
        let span = header.stage.as_ref().map_or(unit.file.span(0..0), |line| line.span);
        (header.stage, header.ports) = (Some(Spanned { value, span }), Vec::new());
        (unit.stage, unit.stage_path) = (Some(named.stage()), Some(named.path.clone()));
        true
    }

    /// The part that the imposed stage's starter has under a label. A board that has been handed in may
    /// name it by a path that led there only on its owner's machine.
    pub(super) fn starters_part(&mut self, label: &str) -> Option<Arc<Unit>> {
        let named = self.imposed.as_ref()?.1.clone();
        self.load_starter(&named.stage(), &named.path).ok()??.parts.get(label).cloned()
    }

    /// Keeps a board that is being marked from using a built-in puzzle's reference as its part.
    pub(super) fn refuse_built_in_answer(&self, part: &Path) -> io::Result<()> {
        let is_answer = built_in::name(part).is_some_and(|name| built_in::part(&name).is_none());
        if self.imposed.is_some() && is_answer {
            return Err(io::Error::other("it is one of a built-in pack's own boards"));
        }
        Ok(())
    }
}
