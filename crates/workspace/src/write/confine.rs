//! Keeps a write inside a folder, whatever symbolic links a cloned repository holds.

use std::fs;
use std::io;
use std::path::Path;

/// Fails if a symbolic link takes `path` out of `root/within`, into git's own folder, or nowhere.
///
/// `path` starts with `root`, and need not exist.
pub(crate) fn confine(root: &Path, within: &str, path: &Path) -> io::Result<()> {
    let below_root = path.ancestors().take_while(|at| *at != root);
    let Some(link) = below_root.clone().find(|at| at.is_symlink()) else { return Ok(()) };
    let root = fs::canonicalize(root)?;
    let deepest = below_root.into_iter().find(|at| at.symlink_metadata().is_ok());
    let is_inside = deepest.and_then(|at| fs::canonicalize(at).ok()).is_some_and(|target| {
        let mut inner = target.strip_prefix(&root).into_iter().flatten();
        target.starts_with(root.join(within)) && inner.all(|it| !it.eq_ignore_ascii_case(".git"))
    });
    if is_inside {
        return Ok(());
    }
    let name = link.file_name().unwrap_or_default().display();
    let home = if within.is_empty() { "the workspace's own files" } else { within };
    Err(io::Error::other(format!(
        "`{name}` is a symbolic link that leads away from {home}. Remove the link"
    )))
}
