//! Runs Yosys, which turns Verilog into BLIF.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::read_limited;

/// How long Yosys may take. Verilog can loop for ever.
const PATIENCE: Duration = Duration::from_secs(60);

/// Why Yosys gave no circuit.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum YosysError {
    /// It is not on the path.
    #[error(
        "reading Verilog needs Yosys, and there is no `yosys` on the path. It is the package `yosys` in Debian, Ubuntu and Homebrew"
    )]
    Missing,
    /// It could not be run.
    #[error("cannot run Yosys: {0}")]
    Io(#[from] io::Error),
    /// It was still running after a minute.
    #[error("Yosys was stopped after {} seconds", PATIENCE.as_secs())]
    TooSlow,
    /// It refused the Verilog, and printed this.
    #[error("{0}")]
    Refused(String),
}

/// Runs a script on some Verilog, and returns what that writes. Files are included from `folder`.
///
/// The text goes through stdin, since Yosys reads a file's name as a pattern.
pub fn run(folder: &Path, verilog: &str, script: &str) -> Result<Vec<u8>, YosysError> {
    let mut command = Command::new("yosys");
    command.args(["-q", "-f", "verilog -sv", "-p", script, "-"]).current_dir(folder);
    let spawned =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => YosysError::Missing,
        _ => error.into(),
    })?;
    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
        unreachable!("all are piped")
    };
    thread::scope(|scope| {
        // If it stops reading, its exit says why.
        scope.spawn(move || _ = stdin.write_all(verilog.as_bytes()));
        let pipes: [Box<dyn Read + Send>; 2] = [Box::new(stdout), Box::new(stderr)];
        let readers = pipes.map(|pipe| scope.spawn(|| read_limited(pipe)));
        let start = Instant::now();
        while child.try_wait()?.is_none() {
            if start.elapsed() > PATIENCE {
                child.kill().and_then(|()| child.wait())?;
                return Err(YosysError::TooSlow);
            }
            thread::sleep(Duration::from_millis(5));
        }
        let [output, printed] = readers.map(|it| it.join().expect("reading does not panic"));
        match (child.wait()?.success(), output?) {
            (_, output) if output.len() > crate::MAX_FILE_SIZE => {
                Err(io::Error::other("the circuit is too large").into())
            }
            (true, output) => Ok(output),
            (false, _) => Err(YosysError::Refused(String::from_utf8_lossy(&printed?).into_owned())),
        }
    })
}
