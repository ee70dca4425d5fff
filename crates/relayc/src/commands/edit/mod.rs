//! The command `relayc edit`: change a board's file by one action.

mod action;
mod command;

use std::path::PathBuf;

use relayc_board::{Axis, Board};
use relayc_core::session::{self, Command, Fit, Wires};
use relayc_core::{Compiled, Compiler, EditError, Error, Original, printable};
use relayc_grade::Effort;
use relayc_workspace::{OnDisk, RewriteLock, UndoError, UndoLog};

pub(crate) use self::action::Action;
use crate::exit::{CliError, Exit, Result};
use crate::show::grading_meter::GradingMeter;
use crate::show::{self, changes};

#[derive(clap::Args)]
#[command(after_help = "\
A place is one of:
  2,1 or 9:14   a cell, as x,y from 0 or as your editor's line:column
  2,1.coil      a terminal: coil, in or out of a relay; bus or 0 to 7 of a split
  a, carry      a pin, or a net that you have named
  FA.3, FA      a box, counted from 0 in reading order, or all with that label
  FA.3.co, FA.a a pin of one box, or of each
  a.0-7         lanes of a bus, on the split that is joined to it

Examples:
  relayc edit xor.rg trim
  relayc edit add8.rg place full-adder.rg 4,1 --count 8 --label FA
  relayc edit add8.rg connect a.0-7 FA.a FA.0-6.co FA.1-7.ci
  relayc edit add8.rg move FA.7 4,30 --follow
  relayc edit add8.rg undo")]
pub(crate) struct Args {
    /// The board, which is rewritten in the standard layout
    file: PathBuf,
    /// Print the result, and leave the file as it is
    #[arg(long, global = true)]
    dry_run: bool,
    #[command(subcommand)]
    action: Action,
}

/// Runs `relayc edit`.
pub(crate) fn run(args: &Args) -> Result {
    if let Action::Undo = args.action {
        return undo(args);
    }
    super::with_compiler(|compiler| {
        // Whatever is wrong with the board is told before any error with the lock.
        let lock = (!args.dry_run).then(|| RewriteLock::acquire(&args.file));
        let old = super::compile_picture(compiler, &args.file, "edit")?;
        let board = old.unit.board().expect("it has a picture");
        let Some(command) = args.action.to_command(compiler, &old.unit)? else {
            return super::done(&(squeezable(board) + "\n"));
        };
        let edited = apply(compiler, &old, &command).map_err(|why| why.in_file(&args.file))?;
        let Some(lock) = lock else {
            show::data(&printable(&edited.text))?;
            return Ok(Exit::Success);
        };
        let (original, lock) =
            (old.unit.original(), lock.map_err(|it| CliError::file("write", &args.file, it))?);
        let bytes = original.encode(&edited.text);
        if bytes != original.bytes() {
            lock.replace(original, &bytes)
                .map_err(|why| CliError::file("write", &args.file, why))?;
            if let Err(why) =
                UndoLog::of(original.path()).and_then(|it| it.record(original.bytes(), &bytes))
            {
                show::warn(&format!("this edit cannot be undone: {why}"))?;
            }
        }
        drop(lock);
        let note = advice(&command, board, &edited.compiled);
        let boards = [old, edited.compiled]
            .map(|compiled| GradingMeter::default().check_board(compiled, Effort::Full));
        let summary = match (builds(&command), is_plain(&command)) {
            (true, _) => changes::progress,
            (false, true) => changes::summary,
            (false, false) => changes::outcome,
        };
        super::done(&(summary(boards.each_ref()) + note))
    })
}

/// Carries out a command. One that only moves things about may break a puzzle's rules, with a
/// warning, since authors' scripts rely on that.
fn apply(
    compiler: &mut Compiler<'_>,
    old: &Compiled,
    command: &Command,
) -> std::result::Result<session::Edited, EditError> {
    match session::apply(compiler, old, command) {
        Err(why @ EditError::Forbidden(_)) if is_plain(command) => {
            // With stderr gone there is no one to warn.
            _ = show::warn(&format!("{why}. `relayc edit FILE undo` takes this back"));
            session::apply(compiler, &Compiled { setup: None, ..old.clone() }, command)
        }
        result => result,
    }
}

/// Whether a command lays no wire by the router, so that what it changed can be told cell by cell.
fn is_plain(command: &Command) -> bool {
    matches!(
        command,
        Command::Trim
            | Command::Orient(_)
            | Command::Insert(.., Wires::Stay)
            | Command::Delete(.., Wires::Stay)
            | Command::Move { wires: Wires::Stay, .. }
            | Command::Place { fit: Fit::Strict, .. }
    )
}

/// Whether a command is meant to change the circuit, so that it is no news that it has.
fn builds(command: &Command) -> bool {
    match command {
        Command::Place { fit, corners, .. } => *fit != Fit::Strict || corners.len() > 1,
        Command::Draw { .. } | Command::Connect(_) | Command::Disconnect(_) => true,
        other => matches!(other, Command::Erase(_) | Command::EraseNets(_)),
    }
}

/// A line for someone who may have wanted something else.
fn advice(command: &Command, old: &Board, new: &Compiled) -> &'static str {
    let fits =
        |board: &Board| new.unit.stage.as_ref().is_none_or(|it| board.size().fits_in(it.limit()));
    match *command {
        _ if fits(old) && new.unit.board().is_some_and(|it| !fits(it)) => {
            "It has outgrown its stage. `undo` takes this back, and `squeeze` may bring it down.\n"
        }
        Command::Move { block, by, wires: Wires::Stay, .. }
            if by == Default::default() && session::is_attached(old, block) =>
        {
            "Its wires stayed behind. With --follow they come along.\n"
        }
        _ => "",
    }
}

/// Says which rows and columns could be deleted.
fn squeezable(board: &Board) -> String {
    let lines: Vec<(Axis, u32)> = session::squeezable(board).collect();
    let lists = lines.chunk_by(|a, b| a.0 == b.0).map(|lines| {
        let numbers: Vec<String> = lines.iter().map(|it| it.1.to_string()).collect();
        format!("{}{} {}", lines[0].0, if lines.len() > 1 { "s" } else { "" }, numbers.join(" "))
    });
    match Vec::from_iter(lists) {
        lists if lists.is_empty() => {
            "No row or column can go while the pieces stay as they are.".to_owned()
        }
        lists => format!("Each of these could go: {}.", lists.join("; ")),
    }
}

/// Takes back the file's last edit.
fn undo(Args { file, dry_run, .. }: &Args) -> Result {
    if *dry_run {
        return Err(CliError::new("`undo` has no dry run"));
    }
    let lock = RewriteLock::acquire(file).map_err(|why| CliError::file("read", file, why))?;
    let board = Original::read(file).map_err(|why| CliError::file("read", file, why))?;
    UndoLog::of(board.path())?.undo(&lock, &board).map_err(|why| match why {
        UndoError::Nothing | UndoError::ChangedSince => {
            Error::Refused(format!("cannot undo in {}: {why}", file.display())).into()
        }
        why => CliError::file("undo in", file, why),
    })?;
    super::done("Undid the last edit.\n")
}
