//! Runs the player of a Karnaugh puzzle. Each change is written at once, and comes back as a save.

use std::sync::mpsc;
use std::thread;

use relayc_core::{Checked, Original};
use relayc_play::{MapFlow, MapPlayer};
use relayc_workspace::OnDisk;

use super::Args;
use crate::commands;
use crate::exit::{CliError, Exit, Result};
use crate::terminal::{Input, Terminal};
use crate::watch::{self, Update};

/// Something that another thread tells the event loop.
enum Message {
    Input(Input),
    /// A version of the file with its text, once it has been graded.
    Graded(Box<Checked>, String),
    Unreadable(String),
    Stopped(CliError),
}

/// Plays each version of the file in turn, until the user quits.
pub(super) fn run(args: &Args) -> Result {
    super::require_terminal()?;
    let (sender, messages) = mpsc::channel();
    let (folder, followed, saves) = (commands::current_folder()?, args.clone(), sender.clone());
    thread::spawn(move || {
        let stopped = watch::follow(
            &folder,
            &followed.file,
            followed.following,
            Some(&|_| {}),
            |update, compiler| {
                let message = match update {
                    Update::Compiled(_) => return Ok(()),
                    Update::Unreadable(error) => Message::Unreadable(error.to_string()),
                    Update::Graded(checked) => {
                        let text = compiler.sources()[checked.compiled.unit.file].text.to_string();
                        Message::Graded(checked, text)
                    }
                };
                saves.send(message).map_err(CliError::new)
            },
        );
        drop(stopped.map_err(|error| saves.send(Message::Stopped(error))));
    });
    let mut terminal = Terminal::take(move |input| drop(sender.send(Message::Input(input))))?;
    let (mut player, mut file) = (MapPlayer::default(), Original::default());
    for message in messages {
        match message {
            Message::Graded(checked, text) => {
                file = checked.compiled.unit.original().clone();
                player.show(args.sampling.apply_to(*checked), text);
            }
            Message::Unreadable(why) => player.show_notice(format!("cannot read the file: {why}")),
            Message::Stopped(error) => return Err(error),
            Message::Input(Input::End) => break,
            Message::Input(Input::Event(event)) => match player.handle(&event) {
                MapFlow::Quit => break,
                MapFlow::Write(text) => {
                    _ = file
                        .rewrite(&text)
                        .map_err(|why| player.show_notice(format!("cannot write the file: {why}")))
                }
                MapFlow::Stay => {}
            },
        }
        terminal.draw(|buffer| player.draw(buffer))?;
    }
    Ok(Exit::Success)
}
