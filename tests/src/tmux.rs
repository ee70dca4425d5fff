//! A shell in a terminal of its own, on a tmux server that ends with it.

use std::time::Instant;

use crate::{GIVE_UP, Ran, Sandbox};

pub struct Tmux<'a>(&'a Sandbox);

impl<'a> Tmux<'a> {
    /// 80×24, with a command typed in. `None` if tmux is not installed.
    pub fn new(sandbox: &'a Sandbox, command: &str) -> Option<Self> {
        let tmux = sandbox.has("tmux").then_some(Self(sandbox))?;
        let shell = format!("env PS1='$ ' PATH='{}' sh", sandbox.search_path());
        tmux.send(&["-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "24", &shell]);
        tmux.shows("$").keys(&[command, "Enter"]);
        Some(tmux)
    }

    pub fn send(&self, args: &[&str]) -> String {
        let mut command = self.0.program("tmux");
        command.env_remove("TMUX").args(["-u", "-S", ".tmux"]).args(args);
        Ran::from(command, "").exits(0).stdout
    }

    /// Each is a key as tmux names it, or else text.
    pub fn keys(&self, keys: &[&str]) -> &Self {
        self.send(&[&["send-keys", "--"], keys].concat());
        self
    }

    /// Presses the left button on the first character of some text.
    pub fn click(&self, text: &str) -> &Self {
        let (column, row) = self.find(text);
        self.send(&["send-keys", "-l", &format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")]);
        self
    }

    /// Drags with the left button from the first character of some text, by columns and rows.
    pub fn drag(&self, text: &str, right: isize, down: isize) -> &Self {
        let (x, y) = self.find(text);
        let (to_x, to_y) = (x.strict_add_signed(right), y.strict_add_signed(down));
        let events = format!("\x1b[<0;{x};{y}M\x1b[<32;{to_x};{to_y}M\x1b[<0;{to_x};{to_y}m");
        self.send(&["send-keys", "-l", &events]);
        self
    }

    /// Waits for some text, and gives the column and the row of its first character, from 1.
    fn find(&self, text: &str) -> (usize, usize) {
        let screen = self.shows(text).screen();
        let found =
            (1..).zip(screen.lines()).find_map(|(row, it)| Some((row, it.split_once(text)?)));
        let (row, (before, _)) = found.unwrap();
        (before.chars().count() + 1, row)
    }

    pub fn screen(&self) -> String {
        self.send(&["capture-pane", "-p"])
    }

    /// Waits for some text.
    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        self.until(text, |screen| screen.contains(text))
    }

    #[track_caller]
    pub fn until(&self, what: &str, is_so: impl Fn(&str) -> bool) -> &Self {
        let start = Instant::now();
        while !is_so(&self.screen()) {
            assert!(start.elapsed() < GIVE_UP, "no {what:?} in:\n{}", self.screen());
            std::thread::sleep(GIVE_UP / 3000);
        }
        self
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        let _ = self.0.program("tmux").args(["-S", ".tmux", "kill-server"]).output();
    }
}
