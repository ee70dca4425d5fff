//! The comment by which a board records that a tool laid it out.

use std::path::Path;

use relayc_syntax::{Item, Script, Statement};

use crate::Unit;
use crate::files::built_in;
use crate::files::printable::clean_comments;

/// What `build` and `shrink` write before their command.
pub(super) const LAID_OUT: &str = "Laid out by: ";
/// What `solve` writes before its command.
pub(super) const FOUND: &str = "Found by: ";

impl Unit {
    /// Whether `build`, `shrink` or `solve` laid out the board, or any part within it that is not built in.
    pub fn is_by_tool(&self) -> bool {
        self.is_by_tool_besides(|_| false)
    }

    /// The same, but the parts at paths that were given to the player do not count either.
    pub(crate) fn is_by_tool_besides(&self, is_given: impl Fn(&Path) -> bool) -> bool {
        let is_own = |unit: &&Self| {
            built_in::name(&unit.path).is_none()
                && (unit.path == self.path || !is_given(&unit.path))
        };
        self.with_parts().into_iter().filter(is_own).any(Self::names_tool)
    }

    /// Whether its own comments record a tool.
    fn names_tool(&self) -> bool {
        let comments = self.script.items.iter().filter_map(|item| match item {
            Item::Prose(prose) => Some(prose.lines()),
            Item::Statement(..) => None,
        });
        comments.flatten().map(|line| line.trim_start().trim_start_matches('/').trim_start()).any(
            |line| {
                [LAID_OUT, FOUND].iter().any(|start| {
                    line.strip_prefix(start).is_some_and(|it| it.starts_with("relayc "))
                })
            },
        )
    }
}

/// Adds the record of a shrinking above a script's first statement, unless it names a tool already.
pub(super) fn record_shrink(script: &mut Script, unit: &Unit, command: &str) {
    if !unit.names_tool() {
        let mut record = Script {
            items: vec![Item::comment(&format!("{LAID_OUT}{command}"))],
            remarks: Vec::new(),
        };
        clean_comments(&mut record);
        let is_first = |item: &Item| matches!(item, Item::Statement(it, _) if !matches!(it, Statement::Format(_)));
        let at = script.items.iter().position(is_first).unwrap_or(0);
        script.items.splice(at..at, record.items);
    }
}
