//! A running `relayc watch --json`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::Value;

use crate::{GIVE_UP, Sandbox};

pub struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    pub fn new(sandbox: &Sandbox, folder: &str, file: &str) -> Self {
        let mut command = sandbox.command(&["watch", "--json", file]);
        command.current_dir(sandbox.path(folder));
        Self::of(command)
    }

    /// Starts any command that prints what `watch --json` does.
    pub fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for the next grading.
    #[track_caller]
    pub fn grading(&self) -> Value {
        serde_json::from_str(&self.lines.recv_timeout(GIVE_UP).expect("a grading")).unwrap()
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
