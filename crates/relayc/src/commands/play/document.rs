//! The board that `play` has open: its editing session, and its file.

use std::path::{Path, PathBuf};

use relayc_core::session::{self, Command, Edited, PaletteItem, Reload, Session};
use relayc_core::simulate::load_program;
use relayc_core::{Compiled, Compiler, Error, Original, WorkspaceRoot};
use relayc_diagnostic::Sources;
use relayc_grade::Effort;
use relayc_workspace::{Disk, OnDisk};

use super::Args;
use crate::commands::edit::Action;
use crate::commands::{self, output, register};
use crate::exit::{CliError, Result};
use crate::show::diagnostic;

/// How many edits one compiler is used for. It keeps every text that it has read.
const EDITS_PER_COMPILER: usize = 100;

/// A version of the board that can be played.
pub(super) struct Version {
    /// The board, with a netlist even if it is unfinished.
    pub(super) playable: Compiled,
    /// The board as the grader is to see it.
    pub(super) compiled: Compiled,
    pub(super) program: Option<Vec<u8>>,
}

impl Version {
    /// Checks that a board can be played, and assembles its program if it has one.
    pub(super) fn new(
        compiled: Compiled,
        args: &Args,
        compiler: &mut Compiler<'_>,
    ) -> Result<Box<Self>> {
        let playable = compiled.despite_errors();
        commands::netlist_of(&playable, "play")?;
        if playable.unit.board().is_none() {
            return Err(CliError::file(
                "play",
                &args.file,
                "it is a netlist. `relayc build` makes a board of it",
            ));
        }
        let program = args.program.as_ref().map(|path| commands::asm::assemble(compiler, path));
        let program = program.transpose()?.map(|program| program.bytes);
        program
            .iter()
            .try_for_each(|it| load_program(&playable, it).map_err(CliError::new).map(drop))?;
        Ok(Box::new(Self { playable, compiled, program }))
    }
}

/// One line that says why a version cannot be played.
pub(super) fn in_brief(error: &CliError, sources: &Sources) -> String {
    match error {
        CliError::Workspace(Error::Diagnosed(_, found)) if !found.is_empty() => {
            diagnostic::short(&found[0], sources)
        }
        _ => error.to_string(),
    }
}

/// An open board.
pub(super) struct Document<'a> {
    pub(super) session: Session,
    args: &'a Args,
    folder: PathBuf,
    /// The compiler for edits, which has the parts loaded already, and how many edits it has seen.
    loaded: Option<(Compiler<'static>, usize)>,
    /// The last text that was put in a file of its own, and that file.
    kept: Option<(String, PathBuf)>,
}

impl<'a> Document<'a> {
    pub(super) fn new(args: &'a Args, folder: PathBuf, session: Session) -> Self {
        Self { session, args, folder, loaded: None, kept: None }
    }

    /// A new compiler that reads the session's text for the board's file.
    fn compiler(&self) -> Compiler<'static> {
        let mut compiler = Compiler::new(&Disk, &self.folder);
        compiler.supply(&self.args.file, self.session.text());
        compiler
    }

    /// Compiles the session's text.
    pub(super) fn present(&self) -> Result<Box<Version>> {
        let compiler = &mut self.compiler();
        let version = commands::compile(compiler, &self.args.file)
            .and_then(|it| Version::new(it, self.args, compiler));
        version.map_err(|why| CliError::new(in_brief(&why, compiler.sources())))
    }

    /// Carries out a command on the present version.
    pub(super) fn apply(
        &mut self,
        old: &Compiled,
        command: &Command,
    ) -> Result<(Edited, Box<Version>)> {
        self.loaded.take_if(|(_, edits)| *edits == EDITS_PER_COMPILER);
        let (compiler, edits) =
            self.loaded.get_or_insert_with(|| (Compiler::new(&Disk, &self.folder), 0));
        *edits += 1;
        let edited = session::apply(compiler, old, command).map_err(CliError::new)?;
        let version = Version::new(edited.compiled.clone(), self.args, compiler)?;
        self.session.set_text(edited.text.clone());
        Ok((edited, version))
    }

    /// Looks up the places and the parts that an action names.
    pub(super) fn resolve(&self, action: &Action) -> Result<Option<Command>> {
        let compiler = &mut self.compiler();
        let compiled = commands::compile(compiler, &self.args.file)?;
        action.to_command(compiler, &compiled.unit)
    }

    pub(super) fn palette(&self, board: &Compiled) -> Vec<PaletteItem> {
        let find = |folder: &Path| WorkspaceRoot::find(&Disk, folder).ok().flatten();
        let workspace = find(&board.unit.path.with_file_name("")).or_else(|| find(&self.folder));
        session::palette(&mut self.compiler(), workspace.as_ref(), board)
    }

    /// Takes in a save. Returns what to tell the user, if their own changes had to make way.
    pub(super) fn reload(&mut self, file: &Compiled, sources: &Sources) -> Option<String> {
        self.loaded = None;
        let Reload::Conflict(own) = self.session.reload(&file.unit, sources) else { return None };
        let kept = self.keep(own).map(|path| format!(" They are in {}.", path.display()));
        Some(format!(
            "The file was saved over your unwritten changes.{} Ctrl+Z brings them back.",
            kept.unwrap_or_default()
        ))
    }

    /// Whether a save is the latest. An earlier one may still be reported after a write.
    pub(super) fn is_latest(save: &Compiled) -> bool {
        let seen = save.unit.original();
        Original::read(seen.path()).is_ok_and(|now| now == *seen)
    }

    /// Writes the session's text to the file, or if that fails to another beside it.
    pub(super) fn write(&mut self) -> Result<()> {
        let Err(why) = self.session.file().rewrite(self.session.text()) else {
            self.session.mark_saved();
            return Ok(());
        };
        let kept = self
            .keep(self.session.text().to_owned())
            .map(|it| format!(". Your changes are in {}", it.display()));
        Err(CliError::file("write", &self.args.file, format!("{why}{}", kept.unwrap_or_default())))
    }

    /// Writes the board, and stores it in the library. Returns its name there.
    pub(super) fn register(&mut self, name: Option<&str>) -> Result<String> {
        if self.session.is_unsaved() {
            self.write()?;
        }
        let check_board =
            |compiled: Compiled| self.args.sampling.apply_to(compiled.check(Effort::Full));
        let mut compiler = Compiler::new(&Disk, &self.folder);
        Ok(register::register(&mut compiler, &self.args.file, name, check_board)?.0)
    }

    /// Puts a text in a new file beside the board's, unless it is in one already.
    pub(super) fn keep(&mut self, text: String) -> Option<PathBuf> {
        if self.kept.as_ref().is_none_or(|(kept, _)| *kept != text) {
            self.kept =
                output::keep_beside(&self.args.file, "unsaved", &text).map(|path| (text, path));
        }
        self.kept.as_ref().map(|(_, path)| path.clone())
    }
}
