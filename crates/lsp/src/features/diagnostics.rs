//! Errors and warnings. One that lies in a part or a stage file is shown on the line that names it.

use ls_types::{DiagnosticSeverity, Range};
use relayc_diagnostic::{Diagnostic, FileId, Label, MAX_SHOWN, Span};
use serde_json::{Value, json};

use crate::analysis::Analysis;

/// Lists a board's diagnostics in the protocol's form.
pub(crate) fn diagnostics(analysis: &Analysis) -> Vec<Value> {
    analysis.compiled.diagnostics.iter().take(MAX_SHOWN).map(|it| convert(analysis, it)).collect()
}

/// Converts one diagnostic to the protocol's form.
pub(super) fn convert(analysis: &Analysis, found: &Diagnostic) -> Value {
    let own = analysis.unit().file;
    let (span, mut message) = match found.span().unwrap_or(own.span(0..0)) {
        span if span.file == own => (span, found.message.clone()),
        span => {
            let (name, at) = (&analysis.sources[span.file].name, analysis.sources.location(span));
            let name = name.rsplit(std::path::MAIN_SEPARATOR).next().unwrap_or(name);
            (naming(analysis, span.file), format!("in {name}:{}: {}", at.line, found.message))
        }
    };
    for note in &found.notes {
        message += &format!("\n{}{}", note.kind.prefix(), note.text);
    }
    let related = |Label { span, message }: &Label| {
        let location = analysis.location(*span).filter(|_| !message.is_empty())?;
        Some(json!({ "location": location, "message": message }))
    };
    let severity =
        if found.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING };
    json!({
        "range": analysis.range(span),
        "severity": severity,
        "code": found.code.id(),
        "source": "relayc",
        "message": message,
        "relatedInformation": found.labels.iter().filter_map(related).collect::<Value>(),
    })
}

/// The one error of a document whose text did not reach the server.
pub(crate) fn unreceived(why: &str) -> Value {
    json!({
        "range": Range::default(),
        "severity": DiagnosticSeverity::ERROR,
        "source": "relayc",
        "message": format!("cannot read the text that the editor sent: {why}"),
    })
}

/// Where the board names the part or the stage that leads to another file.
fn naming(analysis: &Analysis, file: FileId) -> Span {
    let unit = analysis.unit();
    let is_there = |found: &Diagnostic| found.span().is_some_and(|span| span.file == file);
    let part = unit.header.parts.iter().find(|line| {
        unit.parts.get(&line.label.value).is_some_and(|part| part.errors().any(is_there))
    });
    let reference = part.map(|line| &line.source).or(unit.header.stage.as_ref());
    reference.map_or(unit.file.span(0..0), |it| it.span)
}
