//! Runs the `git` program, and spells paths as it does.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Runs git, and gives its output, or its complaint as the error. Paths are never patterns.
pub(super) fn git(
    folder: &Path,
    args: impl IntoIterator<Item: AsRef<OsStr>>,
    input: &[u8],
) -> io::Result<Vec<u8>> {
    let mut command = Command::new("git");
    command.arg("--literal-pathspecs").args(args).current_dir(folder);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    child.stdin.take().expect("it is piped").write_all(input)?;
    let output = child.wait_with_output()?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned())),
    }
}

/// An argument that ends in a relative path. Git wants `/` between its names on every system.
pub(super) fn path_argument(start: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(start);
    argument.push(path.iter().collect::<Vec<_>>().join(OsStr::new("/")));
    argument
}

/// A path that git printed: any bytes on Unix, and UTF-8 elsewhere.
pub(super) fn printed_path(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn git_is_given_slashes_whatever_the_system_joins_names_with() {
        let path = Path::new("parts").join("old").join("xor.rg");
        assert_eq!(path_argument("HEAD:", &path), "HEAD:parts/old/xor.rg");
        let expected = if cfg!(windows) { "a/b.rg" } else { r"a\b.rg" };
        assert_eq!(path_argument("", Path::new(r"a\b.rg")), expected);
    }
}
