//! Formatting, and quick fixes.

use std::collections::BTreeMap;

use ls_types::{CodeActionKind, Range, TextEdit};
use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, MAX_SHOWN};
use relayc_syntax::codes::OFF_GRID;
use serde_json::{Value, json};

use super::diagnostics::convert;
use crate::analysis::Analysis;

/// Gives the edits that format a board. One that cannot be read is left alone, and its errors say
/// why.
pub(super) fn format(analysis: &Analysis) -> Option<Vec<TextEdit>> {
    let formatted = relayc_core::format(analysis.unit(), &analysis.sources).ok()?;
    let edit = TextEdit::new(analysis.positions().whole(), formatted.text);
    Some(formatted.is_changed.then_some(edit).into_iter().collect())
}

/// Lists the code actions for the errors on the lines that are asked about.
pub(super) fn quick_fixes(analysis: &Analysis, asked: Range) -> Vec<Value> {
    let action = |found: &Diagnostic| {
        let Range { start, end } =
            analysis.range(found.span().filter(|span| span.file == analysis.unit().file)?);
        let is_asked = start.line <= asked.end.line && asked.start.line <= end.line;
        let (title, edit) = quick_fix(analysis, is_asked.then_some(found)?)?;
        Some(json!({
            "title": title,
            "kind": CodeActionKind::QUICKFIX,
            "diagnostics": [convert(analysis, found)],
            "edit": { "changes": BTreeMap::from([(&analysis.buffer.uri, [edit])]) },
            "isPreferred": true,
        }))
    };
    analysis.compiled.diagnostics.iter().take(MAX_SHOWN).filter_map(action).collect()
}

/// The title and the edit that fix one error, if there is such a fix.
fn quick_fix(analysis: &Analysis, found: &Diagnostic) -> Option<(String, TextEdit)> {
    let (file, source) = (analysis.unit().file, analysis.source());
    if found.code == OFF_GRID {
        let is_mended = |text: &String| {
            relayc_syntax::parse(file, text).diagnostics.iter().all(|it| it.code != OFF_GRID)
        };
        let snapped = relayc_syntax::snap(&source.text).filter(is_mended)?;
        return Some((
            "Pull the marks back onto the grid".to_owned(),
            TextEdit::new(analysis.positions().whole(), snapped),
        ));
    }
    let mend = found.mend.as_ref()?;
    let title =
        format!("Replace {} with {}", quoted(&source.text[mend.span.range()]), quoted(&mend.text));
    Some((title, TextEdit::new(analysis.range(mend.span), mend.text.clone())))
}
