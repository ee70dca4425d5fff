//! Renaming and removing a part, both of which must find the boards that use it.

use std::path::PathBuf;
use std::sync::Arc;

use relayc_diagnostic::Span;
use relayc_syntax::Reference;

use super::{Entry, require_name};
use crate::{Change, Compiler, Planned, StoreError, Unit, WorkspaceRoot};

/// A board that uses a part, and where it names it.
struct User {
    name: String,
    unit: Arc<Unit>,
    references: Vec<(Span, Reference)>,
}

/// Plans to rename a part. The outcome lists the boards that are updated.
///
/// If only some of the changes are made, planning again gives the rest.
pub fn rename(
    workspace: &WorkspaceRoot,
    compiler: &mut Compiler<'_>,
    old: &str,
    new: &str,
) -> Result<Planned<Vec<String>>, StoreError> {
    require_name(new)?;
    let part = super::entry(workspace, compiler, old)?;
    let [from, to] = [old, new].map(|name| workspace.part_path(name).expect("both are names"));
    let bytes = part.unit.original().bytes();
    let mut others = workspace.part_names(compiler.files()).into_iter();
    let taken = others.find(|other| other.to_lowercase() == new.to_lowercase());
    // The copy that an earlier try left is no obstacle.
    let is_resumed = taken.as_deref() == Some(new)
        && old != new
        && compiler.files().read(&to).is_ok_and(|it| it == bytes);
    if let Some(taken) = taken.filter(|_| !is_resumed) {
        return Err(StoreError::NameTaken(taken));
    }
    let users = users(workspace, compiler, &part)?;
    if let Some(lossy) = users.iter().map(|user| &user.unit).find(|it| it.is_lossy) {
        let name = &compiler.sources()[lossy.file].name;
        return Err(StoreError::Lossy(name.clone()));
    }

    let mut changes = Vec::new();
    if !is_resumed {
        changes.push(Change::Create { path: to.clone(), bytes: bytes.into() });
    }
    for user in &users {
        let mut text = compiler.sources()[user.unit.file].text.to_string();
        for (span, reference) in user.references.iter().rev() {
            let renamed = match reference {
                Reference::Name(_) => Reference::Name(new.to_owned()),
                Reference::Path(_) => path_to(&user.unit, to.clone())?,
            };
            text.replace_range(span.range(), &renamed.to_string());
        }
        let original = user.unit.original();
        changes.push(Change::Rewrite { original: original.clone(), bytes: original.encode(&text) });
    }
    changes.push(Change::Remove { path: from });
    Ok(Planned { outcome: users.into_iter().map(|user| user.name).collect(), changes })
}

/// How a board names a part's file by its path.
fn path_to(user: &Unit, part: PathBuf) -> Result<Reference, StoreError> {
    let relative = pathdiff::diff_paths(&part, user.path.with_file_name("")).unwrap_or(part);
    Reference::to_file(&relative).ok_or(StoreError::UnquotablePath(relative))
}

/// Plans to remove a part that no board uses.
pub fn remove(
    workspace: &WorkspaceRoot,
    compiler: &mut Compiler<'_>,
    name: &str,
) -> Result<Planned<()>, StoreError> {
    let part = super::entry(workspace, compiler, name)?;
    let users: Vec<String> =
        users(workspace, compiler, &part)?.into_iter().map(|user| user.name).collect();
    if !users.is_empty() {
        return Err(StoreError::InUse { name: name.to_owned(), users });
    }
    let path = workspace.part_path(name).expect("it was found");
    Ok(Planned { outcome: (), changes: vec![Change::Remove { path }] })
}

/// Finds the workspace's boards that use a part, and fails if errors could hide a use.
fn users(
    workspace: &WorkspaceRoot,
    compiler: &mut Compiler<'_>,
    part: &Entry,
) -> Result<Vec<User>, StoreError> {
    let mut users: Vec<User> = Vec::new();
    for path in workspace.boards(compiler.files())? {
        let unit = super::load(compiler, &path)?;
        let name = compiler.relative(&path).to_string_lossy().into_owned();
        let uses = unit.header.parts.iter().filter(|line| match &line.source.value {
            Reference::Name(name) => *name == part.name,
            Reference::Path(_) => {
                unit.parts.get(&line.label.value).is_some_and(|it| it.path == part.unit.path)
            }
        });
        let references: Vec<_> =
            uses.map(|line| (line.source.span, line.source.value.clone())).collect();
        // A `part` line that could not be read may be a use too.
        let words =
            compiler.sources()[unit.file].text.split(|c: char| c.is_whitespace() || c == '=');
        let is_in_doubt = unit.board().is_none() && unit.header.is_incomplete();
        if is_in_doubt && words.filter(|word| *word == part.name).count() > references.len() {
            return Err(StoreError::UnclearUse { board: name, part: part.name.clone() });
        }
        if !references.is_empty() && users.iter().all(|user| user.unit.path != unit.path) {
            users.push(User { name, unit, references });
        }
    }
    Ok(users)
}
