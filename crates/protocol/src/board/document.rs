//! A board's editing session, kept in step with its file. Every change is written at once.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use relayc_core::session::{Reload, Session};
use relayc_core::{Change, Compiled, Compiler, Error, Sources};

use crate::Store;
use crate::failure::Result;
use crate::store::{board_path, compile_as};

/// An open board's text, and what that compiles to.
pub(super) struct Document {
    pub(super) path: String,
    pub(super) session: Session,
    pub(super) compiled: Compiled,
    /// The texts that `compiled` was read from.
    pub(super) sources: Sources,
    /// What the user should be told with the next answer.
    pub(super) notice: Option<String>,
}

impl Document {
    pub(super) fn open(store: &dyn Store, path: &str) -> Result<Self> {
        let (compiled, sources) = read(store, path)?;
        let session = Session::open(&compiled.unit, &sources);
        Ok(Self { path: path.to_owned(), session, compiled, sources, notice: None })
    }

    /// A short name for the present text, by which the page says what it has typed over.
    pub(super) fn version(&self) -> String {
        format!(
            "{:x}",
            BuildHasherDefault::<DefaultHasher>::default().hash_one(self.session.text())
        )
    }

    /// Reads the files again, and returns whether any that the board needs has changed.
    pub(super) fn reload(&mut self, store: &dyn Store) -> Result<bool> {
        let (compiled, sources) = read(store, &self.path)?;
        if let Reload::Conflict(own) = self.session.reload(&compiled.unit, &sources) {
            self.keep(store, own);
        }
        let texts = |sources: &Sources| Vec::from_iter(sources.iter().map(|it| it.text.clone()));
        let old = (texts(&self.sources), self.compiled.diagnostics.len());
        match self.session.is_unsaved() {
            true => self.compile(&mut store.compiler())?,
            false => (self.compiled, self.sources) = (compiled, sources),
        }
        Ok(old != (texts(&self.sources), self.compiled.diagnostics.len()))
    }

    /// Whether the board's own file is not as it was last seen.
    pub(super) fn is_stale(&self, store: &dyn Store) -> bool {
        let file = self.session.file();
        !store.read(file.path()).is_ok_and(|bytes| bytes == file.bytes())
    }

    /// Compiles the session's text.
    pub(super) fn compile(&mut self, compiler: &mut Compiler<'_>) -> Result {
        self.compiled = compile_as(compiler, &self.path, self.session.text())?;
        self.sources = compiler.sources().clone();
        Ok(())
    }

    /// Writes the session's text. If the file was saved meanwhile, that wins, and the text is kept.
    pub(super) fn write(&mut self, store: &dyn Store) -> Result {
        let original = self.session.file().clone();
        let rewrite = Change::Rewrite { bytes: original.encode(self.session.text()), original };
        match store
            .carry_out(|_| Ok(((), Vec::from_iter(self.session.is_unsaved().then_some(rewrite)))))
        {
            Ok(()) => self.session.mark_saved(),
            Err(_) if self.is_stale(store) => _ = self.reload(store)?,
            Err(why) => self.notice = Some(format!("The change is not in the file: {why}")),
        }
        Ok(())
    }

    /// Keeps a text that was typed over an older version: beside the file, and one undo away.
    pub(super) fn set_aside(&mut self, store: &dyn Store, typed: String) {
        let present = self.session.text().to_owned();
        self.session.set_text(typed.clone());
        self.session.set_text(present);
        self.keep(store, typed);
    }

    fn keep(&mut self, store: &dyn Store, text: String) {
        let path =
            store.unused(&format!("{}.unsaved", &self.path[..self.path.len() - ".rg".len()]));
        let place = store
            .create([(path.clone(), text)])
            .map(|()| format!(" is in {}, and", store.name(&path)));
        self.notice = Some(format!(
            "The file was changed elsewhere at the same time. Your version{} can be brought back with Undo.",
            place.unwrap_or_default()
        ));
    }
}

/// Compiles a board from its file.
fn read(store: &dyn Store, name: &str) -> Result<(Compiled, Sources)> {
    let (path, mut compiler) = (board_path(name)?, store.compiler());
    Ok((compiler.compile(path).map_err(Error::io("read", path))?, compiler.sources().clone()))
}
