//! The verdict and the area, beside the `stage` line.

use ls_types::{CodeLens, Command, InlayHint, Position, Range};
use relayc_core::Outcome;
use relayc_diagnostic::words::counted;

use crate::analysis::Analysis;

/// Gives the verdict as an inlay hint.
pub(super) fn hints(analysis: &Analysis, asked: Range) -> Option<Vec<InlayHint>> {
    let position = place(analysis);
    let is_asked = (asked.start.line..=asked.end.line).contains(&position.line);
    let hint = InlayHint {
        position,
        label: summary(analysis)?.into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    };
    Some(is_asked.then_some(hint).into_iter().collect())
}

/// Gives the verdict as a code lens.
pub(super) fn lenses(analysis: &Analysis) -> Option<Vec<CodeLens>> {
    let (at, command) = (place(analysis), Command::new(summary(analysis)?, String::new(), None));
    Some(vec![CodeLens { range: Range::new(at, at), command: Some(command), data: None }])
}

/// Formats the verdict, unless the board does not compile or is still being graded.
pub(super) fn summary(analysis: &Analysis) -> Option<String> {
    let verdict = match analysis.outcome.as_ref()? {
        Outcome::Pass(Some(coverage)) => format!("pass, {}", coverage.word()),
        Outcome::Pass(None) => "compiles".to_owned(),
        Outcome::Unproved(_) => "unproved".to_owned(),
        Outcome::Fail => "fail".to_owned(),
        Outcome::Error => return None,
    };
    let (unit, netlist) = (analysis.unit(), analysis.compiled.netlist.as_ref()?);
    let (size, relays) = (unit.board()?.size(), counted(netlist.relays().len(), "relay"));
    let par = unit.stage.as_ref().and_then(|it| it.par()).map(|par| format!(", par {par}"));
    Some(format!("{verdict}: {size}, area {}{}, {relays}", size.area(), par.unwrap_or_default()))
}

/// The position of the verdict: the end of the `stage` line, or else of the first.
fn place(analysis: &Analysis) -> Position {
    let stage = analysis.unit().header.stage.as_ref();
    let line = stage.map_or(1, |stage| analysis.sources.location(stage.span).line);
    let source = analysis.source();
    analysis.positions().position(source.line_range(line).map_or(0, |line| line.end))
}
