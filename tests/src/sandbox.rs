//! An empty folder in which to run relayc.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use relayc_board::Board;
use relayc_workspace::{Compiler, Disk};
use serde_json::Value;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

pub struct Sandbox {
    binary: PathBuf,
    folder: TempDir,
    #[cfg(unix)]
    tools: TempDir,
}

#[derive(Debug)]
pub struct Ran {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new(binary: &str) -> Self {
        Self {
            binary: binary.into(),
            folder: TempDir::new().unwrap(),
            #[cfg(unix)]
            tools: TempDir::new().unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a folder's contents to a folder in here.
    pub fn copy(&self, from: &Path, to: &str) -> &Self {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let name = format!("{to}/{}", entry.file_name().to_str().unwrap());
            match entry.path() {
                path if path.is_dir() => self.copy(&path, &name),
                path => self.write(&name, fs::read(path).unwrap()),
            };
        }
        self
    }

    /// The text of every file outside hidden folders, by its name.
    pub fn contents(&self) -> BTreeMap<String, String> {
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let entries = WalkDir::new(self.folder.path()).into_iter().filter_entry(is_shown);
        let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
        let name = |entry: DirEntry| {
            entry.path().strip_prefix(self.folder.path()).unwrap().to_str().unwrap().to_owned()
        };
        files.map(name).map(|name| (name.clone(), self.read(&name))).collect()
    }

    /// Whether a program is installed. If not, it says that the test is skipped.
    pub fn has(&self, program: &str) -> bool {
        let is_there = self.program(program).arg("--version").output().is_ok();
        if !is_there {
            // Written past the test harness, which hides what a passing test prints.
            let line = format!("skipped: this test needs `{program}`\n");
            std::io::stderr().write_all(line.as_bytes()).unwrap();
        }
        is_there
    }

    /// Any program, cut off from the user's own settings.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder.path()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"GIT_") {
                command.env_remove(name);
            }
        }
        command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", self.path(".git-config"));
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(&self.binary);
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.pipe("", args)
    }

    pub fn pipe(&self, stdin: &str, args: &[&str]) -> Ran {
        Ran::from(self.command(args), stdin)
    }

    /// Runs a line in a shell that has `relayc` on its path. Both streams go to `stdout`.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        let mut command = self.program("sh");
        command.env("PATH", self.search_path()).args(["-c", &format!("exec 2>&1; {line}")]);
        let ran = Ran::from(command, "");
        Ran { stdout: remove_progress_lines(&ran.stdout), ..ran }
    }

    /// A `PATH` that has `relayc` on it.
    #[cfg(unix)]
    pub(crate) fn search_path(&self) -> String {
        let link = self.tools.path().join("relayc");
        if !link.exists() {
            std::os::unix::fs::symlink(&self.binary, link).unwrap();
        }
        format!("{}:{}", self.tools.path().display(), std::env::var("PATH").unwrap())
    }

    /// The one line of `check --json`.
    pub fn check(&self, name: &str) -> Value {
        let lines = self.run(&["check", "--json", name]).json();
        assert_eq!(lines.len(), 1, "{lines:?}");
        lines.into_iter().next().unwrap()
    }

    pub fn board(&self, name: &str) -> Arc<Board> {
        let compiled = Compiler::new(&Disk, self.path("")).compile(name.as_ref()).unwrap();
        compiled.unit.board().expect("it has a picture").clone()
    }

    /// The codes that `check` reports.
    pub fn codes(&self, name: &str) -> Vec<String> {
        let line = self.check(name);
        let found = line["diagnostics"].as_array().unwrap().iter();
        found.map(|found| found["code"].as_str().unwrap().to_owned()).collect()
    }
}

/// Removes the progress lines of slow gradings from `output`, since they depend on the machine's speed.
fn remove_progress_lines(output: &str) -> String {
    let is_progress = |line: &str| line.starts_with("grading ") && line.ends_with(" s\n");
    output.split_inclusive('\n').filter(|line| !is_progress(line)).collect()
}

impl Ran {
    pub fn from(mut command: Command, stdin: &str) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A command that has no use for its input may be gone already.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { exit: output.status.code().unwrap(), stdout, stderr: remove_progress_lines(&stderr) }
    }

    #[track_caller]
    pub fn exits(self, exit: i32) -> Self {
        assert_eq!(self.exit, exit, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that one of the streams has this text in it.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(text), "no {text:?} in:\n{all}");
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(!all.contains(text), "{text:?} in:\n{all}");
        self
    }

    pub fn json_document(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
