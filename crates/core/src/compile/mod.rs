//! Loads a board with its stage and its parts, and lowers it.

pub(crate) mod diagnose;
mod imposed;
pub(crate) mod position;
pub(crate) mod reference;
pub(crate) mod unit;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use relayc_asm::Program;
use relayc_board::{Fingerprint, Fingerprints, MAX_DEPTH};
use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, FileId, Sources, Span};
use relayc_puzzle::Setup;
use relayc_sim::{NetMap, Netlist};
use relayc_stage::{Stage, builtin};
use relayc_syntax::{Context, Header, Preamble, Reference, Spanned};

use crate::check::findings;
use crate::compile::diagnose::{InputKind, diagnose, read_as, require_signs, wrong_kind};
use crate::files::built_in;
use crate::karnaugh::Cover;
use crate::library::snapshot;
use crate::{Files, NamedStage, Unit, WorkspaceRoot, codes, decode};

/// A value that was read from a file, or that file's errors.
pub(crate) type Loaded<T> = Result<Arc<T>, Vec<Diagnostic>>;

/// The loader of boards, stages, packs and programs.
///
/// It reads each file once, however many boards use it. Make a new one to see changes.
pub struct Compiler<'a> {
    files: &'a dyn Files,
    /// Where relative paths start.
    folder: PathBuf,
    sources: Sources,
    /// Files that stand in for those on the disk.
    supplied: HashMap<PathBuf, Vec<u8>>,
    /// The boards that have been loaded, by canonical path.
    units: HashMap<PathBuf, Arc<Unit>>,
    /// The workspace that each folder is in, or why its manifest could not be read.
    workspaces: HashMap<PathBuf, Result<Option<WorkspaceRoot>, String>>,
    fingerprints: Fingerprints,
    stages: HashMap<PathBuf, Loaded<Stage>>,
    /// The files being loaded, outermost first, each with its `part` line that is being followed.
    open: Vec<(PathBuf, Span)>,
    /// The file that is being compiled against a stage that it need not name, and that stage.
    imposed: Option<(PathBuf, NamedStage)>,
}

/// A board that has been loaded and, unless it has errors, lowered to a netlist.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The path as it was given.
    pub name: String,
    /// The board's file, with its stage and parts.
    pub unit: Arc<Unit>,
    /// The board's relays and nets. There is one exactly when there is no error.
    pub netlist: Option<Netlist>,
    /// The errors of the board, its stage file and its parts, and then the board's own warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// What the board is held to, if its stage is a fill-in or a repair.
    pub setup: Option<Arc<Setup>>,
}

impl Compiled {
    /// Works out which net each wire on the board belongs to.
    ///
    /// There is a map whenever the picture could be read.
    pub fn net_map(&self) -> Option<NetMap> {
        self.unit.board().map(NetMap::despite_mismatches)
    }

    /// A copy that has a netlist whenever the picture could be read, so that an unfinished board
    /// can be run. An empty slot and a link between different widths conduct nothing.
    #[must_use]
    pub fn despite_errors(&self) -> Self {
        let lowered = || Some(relayc_sim::lower_despite_mismatches(self.unit.board()?));
        Self { netlist: self.netlist.clone().or_else(lowered), ..self.clone() }
    }
}

impl<'a> Compiler<'a> {
    /// Makes a compiler whose relative paths start from `folder`, which itself starts at the root.
    pub fn new(files: &'a dyn Files, folder: impl Into<PathBuf>) -> Self {
        Self {
            files,
            folder: folder.into(),
            sources: Sources::default(),
            supplied: HashMap::new(),
            units: HashMap::new(),
            workspaces: HashMap::new(),
            fingerprints: Fingerprints::default(),
            stages: HashMap::new(),
            open: Vec::new(),
            imposed: None,
        }
    }

    /// The files that it reads from.
    pub fn files(&self) -> &'a dyn Files {
        self.files
    }

    /// Whether a path leads to a file, or to bytes that were supplied.
    pub(crate) fn is_file(&self, path: &Path) -> bool {
        let path = self.folder.join(path);
        self.supplied.contains_key(&path) || self.files.is_file(&path)
    }

    /// The texts that its diagnostics point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Has these bytes stand for a file from now on, whether or not there is one.
    pub fn supply(&mut self, path: &Path, bytes: impl Into<Vec<u8>>) {
        let path = self.folder.join(path);
        let path = self.locate(&path).unwrap_or(path);
        self.units.remove(&path);
        self.supplied.insert(path, bytes.into());
    }

    /// Does what [`Self::supply`] does, unless a text stands for that file already.
    pub(crate) fn supply_once(&mut self, path: &Path, text: impl FnOnce() -> String) {
        self.supplied.entry(self.folder.join(path)).or_insert_with(|| text().into_bytes());
    }

    /// The folder from which relative paths start.
    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// A path as the user would type it, from the folder that they are in.
    pub fn relative(&self, path: &Path) -> PathBuf {
        pathdiff::diff_paths(path, &self.folder).unwrap_or_else(|| path.to_owned())
    }

    /// Hashes a board's layout and its built-in stage. `None` if there is no board.
    pub fn fingerprint(&mut self, unit: &Unit) -> Option<Fingerprint> {
        Some(self.fingerprints.of(unit.board()?).with(unit.built_in_stage().unwrap_or_default()))
    }

    /// Reads a board without lowering it. Fails only if its own file cannot be read.
    pub fn load(&mut self, path: &Path) -> io::Result<Arc<Unit>> {
        let unit = self.unit(self.find(path)?, &path.to_string_lossy())?;
        if unit.errors().any(|found| found.code == codes::PARTS_TOO_DEEP) {
            // A part that is too deep in this board may be fine in the next.
            self.units.clear();
        }
        Ok(unit)
    }

    /// Loads a board and lowers it to a netlist.
    ///
    /// It fails only if the board's own file cannot be read. Other errors are diagnostics.
    pub fn compile(&mut self, path: &Path) -> io::Result<Compiled> {
        let (name, unit) = (path.to_string_lossy().into_owned(), self.load(path)?);
        let own_warnings = unit.diagnostics.iter().filter(|found| !found.is_error());
        let mut diagnostics: Vec<Diagnostic> = unit.errors().chain(own_warnings).cloned().collect();
        let setup = self.setup(&unit).unwrap_or_else(|errors| {
            diagnostics.extend(errors);
            None
        });
        if setup.as_ref().is_some_and(|setup| !setup.palette().is_empty()) {
            // A palette may offer a part that is not needed.
            diagnostics.retain(|found| found.code != relayc_syntax::codes::UNUSED_PART);
        }
        let board = unit.board().filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
        let netlist =
            board.and_then(|board| Some(relayc_sim::lower(board).ok()?.with_groups(unit.groups())));
        diagnostics.extend(netlist.iter().flat_map(|netlist| findings::idle(&unit, netlist)));

        diagnostics.extend(netlist.iter().flat_map(|_| findings::loose_pins(&unit)));
        diagnostics.extend(crate::address::unresolved_names(&unit));
        let cover = unit.cover().zip(unit.stage.as_deref()).filter(|_| diagnostics.is_empty());
        let netlist = netlist.or_else(|| cover.map(|(cover, stage)| cover.netlist(stage)));
        let is_elsewhere = |found: &Diagnostic| found.span().map(|at| at.file) != Some(unit.file);
        diagnostics.sort_by_key(|found| (!found.is_error(), is_elsewhere(found), found.span()));
        diagnostics.dedup();
        Ok(Compiled { name, unit, netlist, diagnostics, setup })
    }

    /// A part that comes with a built-in pack, by a name such as `learn/parts/half-adder`.
    pub fn built_in_part(&mut self, name: &str) -> Option<Arc<Unit>> {
        self.load(&built_in::part(name)?).ok()
    }

    /// Loads a stage file by itself. The inner error holds its diagnostics.
    pub fn stage_file(&mut self, path: &Path) -> io::Result<Loaded<Stage>> {
        let located = self.find(path)?;
        self.stage_at(located, &path.to_string_lossy())
    }

    /// Assembles a program.
    pub fn program(&mut self, path: &Path) -> io::Result<Result<Vec<u8>, Vec<Diagnostic>>> {
        Ok(self.assemble(path)?.map(|program| program.bytes))
    }

    /// Assembles a program, and keeps its warnings.
    pub fn assemble(&mut self, path: &Path) -> io::Result<Result<Program, Vec<Diagnostic>>> {
        let name = path.to_string_lossy();
        self.parse(InputKind::Program, &self.find(path)?, &name, Program::assemble)
    }

    /// Reads a program that is a list of numbers.
    pub fn byte_list(&mut self, path: &Path) -> io::Result<Result<Vec<u8>, Vec<Diagnostic>>> {
        self.parse(InputKind::Bytes, &self.find(path)?, &path.to_string_lossy(), |file, text| {
            relayc_asm::read_bytes(file, text).map_err(|error| vec![error])
        })
    }

    /// Reads a file that is not a board.
    pub(crate) fn parse<T>(
        &mut self,
        kind: InputKind,
        located: &Path,
        name: &str,
        parse: impl Fn(FileId, &str) -> Result<T, Vec<Diagnostic>>,
    ) -> io::Result<Result<T, Vec<Diagnostic>>> {
        let bytes = self.bytes(located)?;
        Ok(decode(&mut self.sources, name, &bytes)
            .map_err(|refusal| vec![refusal])
            .and_then(|text| read_as(kind, &self.sources, text.file, parse)))
    }

    /// Reads a formula as a stage that asks for its value.
    pub fn formula(&mut self, text: &str) -> Result<Stage, Vec<Diagnostic>> {
        let file = self.sources.add("formula", text);
        read_as(InputKind::Formula, &self.sources, file, Stage::of_formula)
            .map_err(|found| self.file_for_formula(text).map_or(found, |error| vec![error]))
    }

    /// The error for the name of a file that was given in place of a formula.
    fn file_for_formula(&mut self, name: &str) -> Option<Diagnostic> {
        let bytes = self.bytes(&self.find(Path::new(name)).ok()?).ok()?;
        let text = decode(&mut self.sources, name, &bytes).ok()?;
        wrong_kind(InputKind::Formula, &self.sources, text.file)
    }

    /// Reads the statements at the top of a netlist's file.
    ///
    /// The unit has no board, but holds the stage and the parts that they name.
    pub(crate) fn preamble(
        &mut self,
        path: &Path,
    ) -> io::Result<Result<(Unit, Preamble), Diagnostic>> {
        let located = self.find(path)?;
        let bytes = self.bytes(&located)?;
        Ok(decode(&mut self.sources, &path.to_string_lossy(), &bytes).map(|text| {
            let mut preamble =
                relayc_syntax::parse_preamble(text.file, &self.sources[text.file].text);
            let mut unit = Unit { file: text.file, ..at(&located) };
            self.load_named(&mut unit, &mut preamble.header);
            unit.diagnostics.extend(preamble.diagnostics.iter().cloned());
            (Unit { header: preamble.header.clone(), ..unit }, preamble)
        }))
    }

    /// The canonical path of a file, which need not exist yet.
    pub(crate) fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let path = self.folder.join(path);
        self.locate(&path).or_else(|_| self.files.locate_new(&path))
    }

    /// The canonical path of a file that exists.
    pub(crate) fn find(&self, path: &Path) -> io::Result<PathBuf> {
        self.locate(&self.folder.join(path))
    }

    /// Looks for a full path among the supplied files, the built-in ones, and then the rest.
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        let supplied = self.supplied.contains_key(path).then(|| Ok(path.to_owned()));
        supplied.or_else(|| built_in::locate(path)).unwrap_or_else(|| self.files.locate(path))
    }

    /// Reads a located file, from wherever [`Self::locate`] found it.
    pub(crate) fn bytes(&self, located: &Path) -> io::Result<Vec<u8>> {
        let known = self.supplied.get(located).cloned();
        let known = known.or_else(|| built_in::text(located).map(Vec::from));
        known.map_or_else(|| self.files.read(located), Ok)
    }

    /// Loads the board at a canonical path, or takes it from the cache. Diagnostics call it `name`.
    fn unit(&mut self, path: PathBuf, name: &str) -> io::Result<Arc<Unit>> {
        if let Some(unit) = self.units.get(&path) {
            return Ok(Arc::clone(unit));
        }
        let bytes = self.bytes(&path)?;
        let unit = match decode(&mut self.sources, name, &bytes) {
            Ok(text) => self.read(Unit { file: text.file, is_lossy: text.is_lossy, ..at(&path) }),
            Err(refusal) => {
                let file = refusal.span().map(|span| span.file).unwrap_or_default();
                Unit { file, diagnostics: vec![refusal], ..at(&path) }
            }
        };
        let unit = Unit { original: crate::Original::new(&path, &bytes), ..unit };
        Ok(Arc::clone(self.units.entry(path).or_insert(Arc::new(unit))))
    }

    /// Parses a unit's text, loads what it names, and resolves its picture to a board.
    fn read(&mut self, mut unit: Unit) -> Unit {
        let text = &self.sources[unit.file].text;
        unit.is_crlf = text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
        let mut parsed = relayc_syntax::parse(unit.file, text);
        self.load_named(&mut unit, &mut parsed.header);
        if let Some(stage) = unit.stage.clone().filter(|stage| stage.is_karnaugh()) {
            let (cover, errors) = Cover::read(&stage, unit.file, &self.sources[unit.file].text);
            unit.diagnostics.extend(errors);
            return Unit { header: parsed.header, cover, ..unit };
        }
        let boards = unit.parts.iter();
        let resolved = parsed.resolve(&Context {
            stage_ports: unit.stage.as_ref().map(|stage| stage.ports()),
            parts: boards
                .filter_map(|(label, part)| Some((&**label, part.board()?.clone())))
                .collect(),
        });
        // Only the first pass is run again, as the rest would load other files.
        let named = std::mem::take(&mut unit.diagnostics);
        let found = [&named[..], &parsed.diagnostics, &resolved.diagnostics].concat();
        unit.diagnostics = diagnose(InputKind::Board, &self.sources, unit.file, found, |text| {
            [named, relayc_syntax::parse(unit.file, text).diagnostics, resolved.diagnostics]
                .concat()
        });
        unit = Unit {
            script: parsed.script,
            header: parsed.header,
            drawing: resolved.drawing,
            ..unit
        };
        if unit.is_snapshot() {
            let fingerprint = self.fingerprint(&unit);
            unit.diagnostics
                .extend(fingerprint.and_then(|found| snapshot::tampering(&unit, found)));
        }
        unit
    }

    /// Gives a unit the stage and the parts that its header names.
    fn load_named(&mut self, unit: &mut Unit, header: &mut Header) {
        let is_imposed = self.impose(unit, header);
        if let Some(reference) = header.stage.as_ref().filter(|_| !is_imposed) {
            match self.stage(unit, reference) {
                Ok((stage, path)) => (unit.stage, unit.stage_path) = (Some(stage), Some(path)),
                Err(errors) => unit.diagnostics.extend(errors),
            }
        }
        for line in &header.parts {
            self.open.push((unit.path.clone(), line.source.span));
            let part = self.part(unit, &line.source);
            match if is_imposed {
                part.or_else(|error| self.starters_part(&line.label.value).ok_or(error))
            } else {
                part
            } {
                Ok(part) => {
                    unit.depth = unit.depth.max(part.depth + 1);
                    unit.parts.insert(line.label.value.clone(), part);
                }
                Err(error) => unit.diagnostics.push(error),
            }
            self.open.pop();
        }
    }

    /// Loads the stage that a board names, and gives the path of its file too.
    fn stage(
        &mut self,
        user: &Unit,
        reference: &Spanned<Reference>,
    ) -> Result<(Arc<Stage>, PathBuf), Vec<Diagnostic>> {
        match &reference.value {
            Reference::Name(id) => builtin::entry(id)
                .map(|entry| (entry.stage(), built_in::path(&entry.path())))
                .ok_or_else(|| vec![unknown_stage(id, reference.span)]),
            Reference::Path(written) => {
                let cannot_read =
                    |error| vec![unreadable("stage file", written, reference.span, &error)];
                let (path, name) = self.follow(user, written).map_err(cannot_read)?;
                let stage = self.stage_at(path.clone(), &name).map_err(cannot_read)?;
                if let Some(at) = stage.as_ref().err().and_then(|found| found.first()?.span()) {
                    require_signs(InputKind::Stage, &self.sources, at.file).map_err(cannot_read)?;
                }
                Ok((stage?, path))
            }
        }
    }

    /// Parses the stage file at a canonical path, or takes it from the cache.
    fn stage_at(&mut self, path: PathBuf, name: &str) -> io::Result<Loaded<Stage>> {
        if !self.stages.contains_key(&path) {
            let stage = self.parse(InputKind::Stage, &path, name, Stage::parse)?;
            self.stages.insert(path.clone(), stage.map(Arc::new));
        }
        Ok(self.stages[&path].clone())
    }

    /// Loads the part that a `part` line names, refusing cycles and deep nesting.
    fn part(&mut self, user: &Unit, source: &Spanned<Reference>) -> Result<Arc<Unit>, Diagnostic> {
        let (Reference::Path(written) | Reference::Name(written)) = &source.value;
        let cannot_read = |error| unreadable("part", written, source.span, &error);
        let (found, is_from_library) = match (&source.value, built_in::part(written)) {
            (Reference::Path(_), _) => (self.follow(user, written).map_err(cannot_read), false),
            (Reference::Name(_), Some(path)) => {
                (self.follow(user, path).map_err(cannot_read), false)
            }
            (Reference::Name(_), None) => (self.look_up(user, written, source.span), true),
        };
        let (path, name) = found?;
        self.refuse_built_in_answer(&path).map_err(cannot_read)?;
        if let Some(start) = self.open.iter().position(|(open, _)| *open == path) {
            return Err(contains_itself(&name, &self.open[start..]));
        }
        if self.open.len() + self.units.get(&path).map_or(0, |known| known.depth) > MAX_DEPTH {
            let message = format!("parts are nested more than {MAX_DEPTH} deep");
            return Err(Diagnostic::new(codes::PARTS_TOO_DEEP, message)
                .label(self.open[0].1, "through this part")
                .label(source.span, "the limit is passed here"));
        }
        let part = self.unit(path, &name).and_then(|it| self.named(it)).map_err(cannot_read)?;
        if is_from_library && part.board().is_some() && !part.is_snapshot() {
            return Err(snapshot::not_a_snapshot(&name, source.span));
        }
        Ok(part)
    }

    /// Admits a board that another file names, unless it turns out to be no board at all.
    pub(crate) fn named(&self, unit: Arc<Unit>) -> io::Result<Arc<Unit>> {
        // A file that was refused whole has no text to show, and its error says more.
        if unit.board().is_none() && !self.sources[unit.file].text.is_empty() {
            require_signs(InputKind::Board, &self.sources, unit.file)?;
        }
        Ok(unit)
    }

    /// A part in the library of the workspace that a board is in, or else that the user is in.
    fn look_up(
        &mut self,
        user: &Unit,
        name: &str,
        span: Span,
    ) -> Result<(PathBuf, String), Diagnostic> {
        let folder = user.path.with_file_name("");
        let find =
            |folder: &Path| WorkspaceRoot::find(self.files, folder).map_err(|it| it.to_string());
        let found = self.workspaces.entry(folder).or_insert_with_key(|folder| {
            find(folder).transpose().or_else(|| find(&self.folder).transpose()).transpose()
        });
        let error = Diagnostic::new(
            codes::UNKNOWN_PART,
            format!("there is no library part {}", quoted(name)),
        );
        let live = format!("a board in another file goes in double quotes: `\"./{name}.rg\"`");
        let workspace = match found.clone() {
            Ok(Some(workspace)) => workspace,
            Ok(None) => {
                let error = error.label(span, "there is no workspace here, and so no library");
                return Err(error.help("`relayc init` makes one").help(live));
            }
            Err(problem) => {
                return Err(error.label(span, "the workspace is unreadable").fact(problem));
            }
        };
        let path = workspace.part_path(name).and_then(|path| self.follow(user, path).ok());
        path.ok_or_else(|| {
            let known = workspace.part_names(self.files);
            error
                .label(span, "`relayc parts` lists those that there are")
                .suggest(name, known.iter().map(String::as_str))
                .help(live)
        })
    }

    /// The file that a board names, and what to call it: relative if the board's own name is.
    fn follow(&self, user: &Unit, written: impl AsRef<Path>) -> io::Result<(PathBuf, String)> {
        let path = self.locate(&user.path.with_file_name("").join(written))?;
        let is_relative = !Path::new(&self.sources[user.file].name).has_root();
        let name = if is_relative { self.relative(&path) } else { path.clone() };
        Ok((path, name.to_string_lossy().into_owned()))
    }
}

/// An empty unit for the file at a path.
fn at(path: &Path) -> Unit {
    Unit { path: path.to_owned(), ..Unit::default() }
}

/// The error for a `stage` line that names no built-in stage.
fn unknown_stage(id: &str, span: Span) -> Diagnostic {
    Diagnostic::new(codes::UNKNOWN_STAGE, format!("there is no stage {}", quoted(id)))
        .label(span, "not a built-in stage")
        .suggest_name(id, builtin::nearest(id))
        .help("`relayc stages` lists them. A stage file of your own goes in double quotes")
}

/// The error for a file that a board names, but that cannot be read.
pub(crate) fn unreadable(what: &str, written: &str, span: Span, error: &io::Error) -> Diagnostic {
    let message = format!("cannot read {what} {}: {error}", quoted(written));
    Diagnostic::new(codes::UNREADABLE_FILE, message)
        .label(span, "named here")
        .fact("a path starts from the folder of the file that it is written in")
}

/// The error for a cycle of parts, with a label on each `part` line in it.
fn contains_itself(name: &str, cycle: &[(PathBuf, Span)]) -> Diagnostic {
    let error = Diagnostic::new(codes::PART_CONTAINS_ITSELF, format!("`{name}` contains itself"));
    let labels = std::iter::once("this leads back to its own file")
        .chain(std::iter::repeat("by way of this"));
    cycle.iter().zip(labels).fold(error, |error, ((_, span), label)| error.label(*span, label))
}
