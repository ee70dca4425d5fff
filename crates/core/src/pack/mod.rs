//! Packs and stages as a command names them, whether they are built in or are the user's own.

mod audit;
mod course;
pub(crate) mod error;
mod handout;
mod listing;
mod make;
mod puzzle;
mod template;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use relayc_stage::builtin::{self, Entry};
use relayc_stage::puzzle::Puzzle;
use relayc_stage::{Act, Pack as Manifest, Stage};
use relayc_syntax::Reference;

pub use self::audit::Audit;
pub use self::listing::{Jump, Listing};
pub use self::make::{PuzzleKind, PuzzleMade, Recipe};
pub use self::template::new_pack;
use crate::files::built_in;
use crate::{
    Compiler, Error, FileError, Files, LookupError, Progress, Unit, WorkspaceRoot, has_extension,
    library,
};

/// The file that makes a folder a pack.
const MANIFEST: &str = "pack.toml";

/// A set of stages that are played in order.
#[derive(Clone, Debug)]
pub struct Pack {
    /// The pack's name, as a command takes it.
    pub name: String,
    /// The contents of its `pack.toml`.
    pub manifest: Manifest,
    /// Its stages, in the order of play.
    pub stages: Vec<NamedStage>,
}

/// A stage, with the name and the file that it was found under.
#[derive(Clone, Debug)]
pub struct NamedStage {
    /// Its file's name, without `.toml`.
    pub id: String,
    /// The stage's name, as a command takes it.
    pub name: String,
    pub(crate) path: PathBuf,
    origin: Origin,
    /// The act that it is in, if it is built in or was loaded with its pack.
    act: Option<Arc<Act>>,
}

/// Where a stage comes from. A built-in one is parsed only when it is needed.
#[derive(Clone, Debug)]
enum Origin {
    BuiltIn(&'static Entry),
    File(Arc<Stage>),
}

impl Pack {
    /// Every built-in pack, starting with the browser game's.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        builtin::packs().iter().map(|(name, manifest)| {
            let entries = builtin::entries().iter().filter(|entry| entry.pack == *name);
            let stages = entries.map(NamedStage::built_in).collect();
            Self { name: (*name).to_owned(), manifest: manifest.clone(), stages }
        })
    }

    /// The pack of the browser game's stages.
    pub fn of_game() -> Self {
        Self::all_built_in().next().expect("the game's pack is built in")
    }

    /// Whether this is the browser game's pack.
    pub fn is_of_game(&self) -> bool {
        self.stages
            .first()
            .is_some_and(|first| first.is_built_in() && builtin::is_in_game(&first.name))
    }

    /// The starters and references that are not built in, which are no player's work.
    pub fn authors_boards(&self, files: &dyn Files) -> HashSet<PathBuf> {
        let of_stage = |named: &NamedStage| {
            let Puzzle { starter, reference, .. } = named.stage().puzzle().clone();
            let folder = named.path.with_file_name("");
            starter
                .into_iter()
                .chain(reference)
                .filter(|written| !written.contains('\n'))
                .filter_map(move |it| files.locate(&folder.join(it)).ok())
        };
        self.stages.iter().filter(|named| !named.is_built_in()).flat_map(of_stage).collect()
    }

    /// Whether any board in a workspace is for one of its stages, or a save brought in progress.
    pub fn is_begun(
        &self,
        workspace: &WorkspaceRoot,
        compiler: &mut Compiler<'_>,
    ) -> Result<bool, Error> {
        for path in workspace.boards(compiler.files())? {
            let unit = library::load(compiler, &path)?;
            if self.stages.iter().any(|named| named.is_stage_of(&unit)) {
                return Ok(true);
            }
        }
        Ok(self.is_of_game()
            && Progress::imported(workspace, compiler.files())? != Progress::default())
    }

    /// The pack's stage that has an id.
    pub fn stage(&self, id: &str) -> Option<&NamedStage> {
        self.stages.iter().find(|stage| stage.id == id)
    }
}

impl NamedStage {
    /// Names a built-in stage.
    fn built_in(entry: &'static Entry) -> Self {
        let (id, name, path) =
            (entry.id.to_owned(), entry.name.clone(), built_in::path(&entry.path()));
        Self { id, name, path, origin: Origin::BuiltIn(entry), act: Some(Arc::clone(entry.act())) }
    }

    /// The stage itself.
    pub fn stage(&self) -> Arc<Stage> {
        match &self.origin {
            Origin::BuiltIn(entry) => entry.stage(),
            Origin::File(stage) => Arc::clone(stage),
        }
    }

    /// Whether a board names this stage.
    pub fn is_stage_of(&self, unit: &Unit) -> bool {
        unit.stage_path.as_ref() == Some(&self.path)
    }

    /// Whether it comes with relayc.
    pub fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn(_))
    }
}

/// Whether a name is that of a built-in pack, or of a folder with a manifest.
pub(crate) fn is_pack(name: &str, is_file: &dyn Fn(&Path) -> bool) -> bool {
    builtin::packs().iter().any(|(it, _)| it.eq_ignore_ascii_case(name))
        || is_file(&manifest_of(name))
}

/// Whether a name is that of a built-in stage, or looks like that of a stage file.
pub(crate) fn means_stage(name: &str, is_file: &dyn Fn(&Path) -> bool) -> bool {
    builtin::entry(name).is_some()
        || has_extension(name, "toml")
        || is_file(Path::new(&format!("{name}.toml")))
}

/// The path of a pack's manifest, from that of its folder or of the manifest itself.
fn manifest_of(name: &str) -> PathBuf {
    let path = Path::new(name);
    if path.ends_with(MANIFEST) { path.to_owned() } else { path.join(MANIFEST) }
}

impl Compiler<'_> {
    /// Whether [`Self::pack`] would find something by this name.
    pub fn has_pack(&self, name: &str) -> bool {
        is_pack(name, &|path| self.is_file(path))
    }

    /// Whether a name that might be a formula or another file should go to [`Self::named_stage`].
    pub fn means_stage(&self, name: &str) -> bool {
        means_stage(name, &|path| self.is_file(path))
    }

    /// Loads a built-in pack by its name, or else a pack from a folder.
    pub fn pack(&mut self, name: &str) -> Result<Pack, Error> {
        Ok(self.try_pack(name)?)
    }

    /// Loads what [`Self::pack`] does, with an error that names the cause.
    pub fn try_pack(&mut self, name: &str) -> Result<Pack, LookupError> {
        let Listing { pack, broken } = self.list_pack(name)?;
        let mut errors = Vec::new();
        for (_, error) in broken {
            match error {
                LookupError::InvalidStage { diagnostics, .. } => errors.extend(diagnostics),
                other => return Err(other),
            }
        }
        match errors.is_empty() {
            true => Ok(pack),
            false => Err(LookupError::InvalidPack { name: pack.name, diagnostics: errors }),
        }
    }

    /// Loads a built-in stage by its name, or else a stage file, whose `.toml` may be left off.
    pub fn named_stage(&mut self, name: &str) -> Result<NamedStage, Error> {
        Ok(self.try_stage(name)?)
    }

    /// Loads what [`Self::named_stage`] does, with an error that names the cause.
    pub fn try_stage(&mut self, name: &str) -> Result<NamedStage, LookupError> {
        if let Some(entry) = builtin::entry(name) {
            return Ok(NamedStage::built_in(entry));
        }
        let (path, longer) = (Path::new(name), PathBuf::from(format!("{name}.toml")));
        if !self.is_file(path) && self.is_file(&longer) {
            return self.stage_in_file(&longer, name.to_owned());
        }
        if (path.extension().is_none() || has_extension(path, "rg")) && !self.is_file(path) {
            let nearest = builtin::nearest(name.trim_end_matches(".rg")).map(str::to_owned);
            return Err(LookupError::UnknownStage { name: name.to_owned(), nearest });
        }
        self.stage_in_file(path, name.to_owned())
    }

    /// How the board in `file`, which need not exist yet, names a stage.
    pub fn reference_to(&self, stage: &NamedStage, file: &Path) -> Result<Reference, Error> {
        self.reference(&stage.path, file)
    }

    /// Loads a stage file, and gives it a name.
    fn stage_in_file(&mut self, file: &Path, name: String) -> Result<NamedStage, LookupError> {
        let stage = self.stage_file(file).map_err(FileError::of("read", file))?;
        let stage = stage.map_err(|diagnostics| LookupError::InvalidStage {
            file: file.display().to_string(),
            diagnostics,
        })?;
        let path = self.find(file).map_err(FileError::of("read", file))?;
        let id = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(NamedStage { id, name, path, origin: Origin::File(stage), act: None })
    }
}

/// Does what [`relayc_stage::with_keys`] does, to the bytes of a stage file.
fn with_keys(bytes: &[u8], removed: &[&str], added: &str) -> Option<String> {
    let mut sources = Default::default();
    let file = crate::decode(&mut sources, "", bytes).ok()?.file;
    relayc_stage::with_keys(&sources[file].text, removed, added)
}
