//! The copy of a pack that players get: all that its puzzles need, and no references.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{MANIFEST, NamedStage, Pack, with_keys};
use crate::pack::puzzle::Role;
use crate::{Compiler, Error, FileError};

impl Compiler<'_> {
    /// The files of a pack's handout, each with its path within the pack's folder.
    pub fn handout(&mut self, pack: &Pack) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let folder = pack.stages[0].path.with_file_name("");
        let mut paths = BTreeSet::from([folder.join(MANIFEST)]);
        for named in &pack.stages {
            paths.extend(self.players_files(named)?);
        }
        let mut files = Vec::new();
        for path in paths {
            let shown = self.relative(&path);
            let Ok(within) = path.strip_prefix(&folder) else {
                if crate::files::built_in::text(&path).is_some() {
                    continue;
                }
                return Err(Error::Refused(format!(
                    "a puzzle needs {}, which is outside the pack's folder",
                    shown.display()
                )));
            };
            let mut bytes = self.bytes(&path).map_err(FileError::of("read", &shown))?;
            if crate::has_extension(&path, "toml") {
                bytes = with_keys(&bytes, &["reference"], "")
                    .ok_or_else(|| {
                        Error::Refused(format!(
                            "cannot take the reference out of {}",
                            shown.display()
                        ))
                    })?
                    .into();
            }
            files.push((within.to_owned(), bytes));
        }
        Ok(files)
    }

    /// The files that someone needs to play a stage: its own, its starter's, and those that the starter names.
    pub(crate) fn players_files(&mut self, named: &NamedStage) -> Result<Vec<PathBuf>, Error> {
        let stage = named.stage();
        let starter = self.load_starter(&stage, &named.path).map_err(|flaw| named.broken(flaw))?;
        let is_inline = Role::Starter.written(&stage).is_some_and(|it| it.contains('\n'));
        let mut units = starter.as_deref().map_or(Vec::new(), |unit| unit.with_parts());
        units.pop_if(|_| is_inline);
        let paths =
            units.into_iter().flat_map(|unit| [Some(unit.path.clone()), unit.stage_path.clone()]);
        Ok(paths.flatten().chain([named.path.clone()]).collect())
    }
}
