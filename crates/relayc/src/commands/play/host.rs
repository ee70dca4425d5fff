//! Runs a player on the terminal, carries out what it asks, and gives it each new version.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

use relayc_board::{Axis, Board};
use relayc_core::session::{self, Command, Session};
use relayc_core::simulate::load_program;
use relayc_core::{Checked, Compiled, Unit, try_check};
use relayc_diagnostic::Sources;
use relayc_grade::{Effort, GradeOptions};
use relayc_play::{Flow, Player, Request, Settings};
use relayc_workspace::{GradingProgress, observe_grading};

use super::Args;
use super::document::{Document, Version, in_brief};
use super::prompt::Line;
use crate::commands;
use crate::commands::edit::Action;
use crate::commands::sampling::SamplingArgs;
use crate::exit::{CliError, Exit, Result};
use crate::show::{self, style::sanitize};
use crate::terminal::{Input, Terminal};
use crate::watch::{self, Update};

/// The event loop, which connects a player to the terminal, the clock and the document.
struct Host<'a> {
    document: Document<'a>,
    terminal: Terminal,
    sampling: SamplingArgs,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    /// Stops the work that other threads are doing for the present version.
    cancel: Arc<AtomicBool>,
    /// Whether the session's text is not the version that is shown, since it has errors.
    is_broken: bool,
    /// Whether the user has agreed to lose what is not in the file.
    may_discard: bool,
}

/// Something that another thread tells the event loop.
enum Message {
    Input(Input),
    Saved(Box<Save>),
    /// The progress of the grading of this version.
    Progressed(Arc<Unit>, GradingProgress),
    Graded(Box<Checked>),
    Squeezable(Arc<Board>, Vec<(Axis, u32)>),
    Stopped(CliError),
}

/// What was read after a save of the board, or of a file that it needs.
struct Save {
    /// The board's file, unless it could not be read.
    file: Option<Compiled>,
    version: Result<Box<Version>>,
    sources: Sources,
}

/// What the event loop does after a message.
enum Next {
    Stay,
    Redraw,
    Show(Box<Version>),
    Quit,
}

/// Plays each version of the board in turn, until the user quits.
pub(super) fn run(args: &Args) -> Result {
    let (sender, messages) = mpsc::channel();
    let (folder, followed, saves) = (commands::current_folder()?, args.clone(), sender.clone());
    let watched = folder.clone();
    thread::spawn(move || follow(&watched, &followed, &saves));
    let Save { version, sources, .. } = match messages.recv().expect("this holds a sender") {
        Message::Saved(save) => *save,
        Message::Stopped(error) => return Err(error),
        _ => unreachable!("a save comes first"),
    };
    let version = commands::print_diagnostics(version, &sources)?;
    super::require_terminal()?;
    let inputs = sender.clone();
    let mut host = Host {
        document: Document::new(args, folder, Session::open(&version.compiled.unit, &sources)),
        terminal: Terminal::take(move |input| drop(inputs.send(Message::Input(input))))?,
        sampling: args.sampling,
        sender,
        messages,
        cancel: Arc::default(),
        is_broken: false,
        may_discard: false,
    };
    let ended = host.play_versions(version, args);
    let Host { mut document, terminal, may_discard, .. } = host;
    drop(terminal);
    if document.session.is_unsaved() && !may_discard {
        let text = document.session.text().to_owned();
        match document.keep(text.clone()) {
            Some(path) => {
                show::err(&sanitize(&format!("Your unwritten changes are in {}.", path.display())))
                    .and_then(|()| show::err("\n"))?
            }
            None => show::data(&relayc_core::printable(&text))?,
        }
    }
    ended
}

impl Host<'_> {
    /// Makes a player for each version, and hands the user's choices from one to the next.
    fn play_versions(&mut self, mut version: Box<Version>, args: &Args) -> Result {
        let mut settings = None;
        loop {
            let Version { playable, compiled, program } = &*version;
            let computer =
                program.as_ref().map(|bytes| load_program(playable, bytes).map_err(CliError::new));
            let is_first = settings.is_none();
            let mut player = Player::new(
                playable,
                computer.transpose()?,
                settings.unwrap_or_else(Settings::default),
            )
            .map_err(|why| CliError::file("play", &args.file, why))?;
            if is_first && args.edit {
                player.start_editing();
            }
            let Some(next) = self.play(&mut player, compiled)? else { return Ok(Exit::Success) };
            (settings, self.is_broken) = (Some(player.into_settings()), false);
            std::mem::take(&mut self.cancel).store(true, Ordering::Relaxed);
            version = next;
        }
    }

    /// Runs the event loop until the user quits, or there is another version, which it returns.
    fn play(&mut self, player: &mut Player, board: &Compiled) -> Result<Option<Box<Version>>> {
        let (mut is_stale, mut last_advance, mut ungraded) = (true, Instant::now(), Some(board));
        loop {
            player.set_unwritten(self.document.session.is_unsaved());
            let interval = player.tick_interval();
            // All that is waiting is taken before a frame is drawn, and grading comes after that.
            let mut next = self.messages.try_recv().map_err(|_| RecvTimeoutError::Timeout);
            if next.is_err() {
                if std::mem::take(&mut is_stale) {
                    self.terminal.draw(|buffer| player.draw(buffer))?;
                }
                ungraded.take().into_iter().for_each(|board| self.grade(board.clone()));
                next = match interval {
                    Some(interval) => {
                        self.messages.recv_timeout(interval.saturating_sub(last_advance.elapsed()))
                    }
                    None => self.messages.recv().map_err(Into::into),
                };
            }
            if interval.is_none() || next.is_err() {
                last_advance = Instant::now();
            }
            let next = match next {
                Ok(Message::Stopped(error)) => return Err(error),
                Ok(message) => self.receive(message, player, board).unwrap_or_else(|why| {
                    player.show_notice(sanitize(&why.to_string()));
                    Next::Redraw
                }),
                Err(RecvTimeoutError::Disconnected) => Next::Quit,
                Err(RecvTimeoutError::Timeout) => {
                    player.advance();
                    Next::Redraw
                }
            };
            match next {
                Next::Stay => {}
                Next::Redraw => is_stale = true,
                Next::Show(version) => return Ok(Some(version)),
                Next::Quit => return Ok(None),
            }
        }
    }

    /// Handles one message. An error is for the user to read, and ends nothing.
    fn receive(&mut self, message: Message, player: &mut Player, board: &Compiled) -> Result<Next> {
        match message {
            Message::Input(Input::Event(event)) => {
                return match (player.handle(&event), player.take_request()) {
                    (Flow::Quit, request) => {
                        self.may_discard = matches!(request, Some(Request::Discard));
                        Ok(Next::Quit)
                    }
                    (Flow::Cycle(slot), _) => self.apply(&Command::CycleSlot(slot), player, board),
                    (Flow::Write, _) => self.write(player),
                    (_, Some(request)) => self.answer(request, player, board),
                    (Flow::Redraw, None) => Ok(Next::Redraw),
                    (Flow::Idle, None) => Ok(Next::Stay),
                };
            }
            Message::Input(Input::End) | Message::Stopped(_) => return Ok(Next::Quit),
            Message::Saved(save) => return Ok(self.reload(*save, player)),
            Message::Progressed(unit, progress) if Arc::ptr_eq(&unit, &board.unit) => {
                player.show_grading_progress(progress.to_string())
            }
            Message::Graded(checked) => player.show_verdict(self.sampling.apply_to(*checked)),
            Message::Squeezable(of, lines)
                if board.unit.board().is_some_and(|it| Arc::ptr_eq(it, &of)) =>
            {
                player.show_squeezable(lines)
            }
            Message::Progressed(..) | Message::Squeezable(..) => {}
        }
        Ok(Next::Redraw)
    }

    /// Does what the editor has asked.
    fn answer(&mut self, request: Request, player: &mut Player, board: &Compiled) -> Result<Next> {
        match request {
            Request::Apply(command) => return self.apply(&command, player, board),
            Request::Undo if self.document.session.undo() => return Ok(self.present(player)),
            Request::Undo => return Err(CliError::new("there is nothing to undo")),
            Request::Redo if self.document.session.redo() => return Ok(self.present(player)),
            Request::Redo => return Err(CliError::new("there is nothing to redo")),
            Request::Palette => player.show_palette(self.document.palette(board)),
            Request::Squeezable => self.find_squeezable(board),
            Request::Register => self.register(None, player)?,
            Request::Run(line) => match Line::read(&line)? {
                Some(Line::Edit(Action::Undo)) => return self.answer(Request::Undo, player, board),
                Some(Line::Edit(action)) => match self.document.resolve(&action)? {
                    Some(command) => return self.apply(&command, player, board),
                    None => self.find_squeezable(board),
                },
                Some(Line::Redo) => return self.answer(Request::Redo, player, board),
                Some(Line::Write) => return self.write(player),
                Some(Line::Register { name }) => self.register(name.as_deref(), player)?,
                None => {}
            },
            _ => {}
        }
        Ok(Next::Redraw)
    }

    fn apply(&mut self, command: &Command, player: &mut Player, board: &Compiled) -> Result<Next> {
        if self.is_broken {
            return Err(CliError::new(
                "the file has errors. Mend it in your editor, or go back with Ctrl+Z",
            ));
        }
        let before = self.document.session.text().to_owned();
        let (edited, version) = self.document.apply(board, command)?;
        if edited.text == before {
            player.show_notice("that changed nothing".to_owned());
        }
        player.follow(&edited);
        Ok(Next::Show(version))
    }

    fn write(&mut self, player: &mut Player) -> Result<Next> {
        if !self.document.session.is_unsaved() {
            return Err(CliError::new("there is nothing to write"));
        }
        self.document.write()?;
        player.show_notice("written".to_owned());
        Ok(Next::Redraw)
    }

    fn register(&mut self, name: Option<&str>, player: &mut Player) -> Result<()> {
        let name = self.document.register(name)?;
        player.show_notice(format!(
            "registered as {name}, which other boards now have in their palettes"
        ));
        Ok(())
    }

    /// Shows the session's text, or else says why it cannot be shown.
    fn present(&mut self, player: &mut Player) -> Next {
        self.document
            .present()
            .map_or_else(|why| self.show_problem(why.to_string(), player), Next::Show)
    }

    fn show_problem(&mut self, problem: String, player: &mut Player) -> Next {
        self.is_broken = true;
        player.show_problem(problem);
        Next::Redraw
    }

    /// Takes in a save.
    fn reload(&mut self, Save { file, version, sources }: Save, player: &mut Player) -> Next {
        if let Some(file) = &file {
            if !Document::is_latest(file) {
                return Next::Stay;
            }
            self.document
                .reload(file, &sources)
                .into_iter()
                .for_each(|it| player.show_notice(sanitize(&it)));
        }
        match version {
            _ if self.document.session.is_unsaved() => self.present(player),
            Ok(version) => Next::Show(version),
            Err(why) => self.show_problem(in_brief(&why, &sources), player),
        }
    }

    /// Has another thread grade the present version.
    fn grade(&self, board: Compiled) {
        let (sender, cancel) = (self.sender.clone(), Arc::clone(&self.cancel));
        thread::spawn(move || {
            let unit = Arc::clone(&board.unit);
            let checked = observe_grading(
                |progress| drop(sender.send(Message::Progressed(Arc::clone(&unit), progress))),
                |on_progress| {
                    let options = GradeOptions::new(Effort::Full, &*cancel);
                    try_check(board, &GradeOptions { on_progress, ..options })
                },
            );
            drop(checked.map(|checked| sender.send(Message::Graded(Box::new(checked)))));
        });
    }

    /// Has another thread try each row and column of the present version.
    fn find_squeezable(&self, board: &Compiled) {
        let (sender, board) = (self.sender.clone(), board.unit.board().cloned());
        thread::spawn(move || {
            let lines = |board: Arc<Board>| {
                Message::Squeezable(board.clone(), session::squeezable(&board).collect())
            };
            drop(board.map(|board| sender.send(lines(board))));
        });
    }
}

/// Watches the board's files, and sends each save to the event loop.
fn follow(folder: &Path, args: &Args, sender: &Sender<Message>) {
    let stopped = watch::follow(folder, &args.file, args.following, None, |update, compiler| {
        let (file, version) = match update {
            Update::Compiled(file) => {
                (Some(file.clone()), Version::new(file.clone(), args, compiler))
            }
            Update::Unreadable(error) => (None, Err(CliError::file("read", &args.file, error))),
            Update::Graded(_) => return Ok(()),
        };
        let save = Save { file, version, sources: compiler.sources().clone() };
        sender.send(Message::Saved(Box::new(save))).map_err(CliError::new)
    });
    drop(stopped.map_err(|error| sender.send(Message::Stopped(error))));
}
