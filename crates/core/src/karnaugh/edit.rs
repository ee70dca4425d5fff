//! Adds and removes the lines of groups, for a front end in which a player points at cells.

use super::{Cover, Group, KEYWORD};

impl Cover {
    /// Its text, with a line for the smallest group that holds some rows. `None` if there are none.
    pub fn with_group(&self, text: &str, rows: &[usize]) -> Option<String> {
        let group = Group::around(rows, self.map.rows.len())?;
        let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let gap = if text.ends_with('\n') { "" } else { end };
        Some(format!("{text}{gap}{KEYWORD} {}{end}", group.term(&self.map.inputs)))
    }

    /// Its text, without the line of the group with this index. A comment there stays.
    pub fn without_group(&self, text: &str, index: usize) -> Option<String> {
        let code = self.spans.get(index)?.range();
        let (before, after) =
            (text.get(..code.start)?, text.get(code.end..)?.trim_start_matches([' ', '\t']));
        let after = after.strip_prefix("\r\n").or(after.strip_prefix('\n')).unwrap_or(after);
        Some(format!("{}{after}", before.trim_end_matches([' ', '\t'])))
    }
}
