//! A file for each thing that the editor can ask.

mod completion;
mod definition;
mod diagnostics;
mod edits;
mod hover;
mod nets;
mod refactors;
mod verdict;

use ls_types::request::{
    CodeActionRequest, CodeActionResolveRequest, CodeLensRequest, Completion,
    DocumentHighlightRequest, Formatting, GotoDefinition, HoverRequest, InlayHintRequest,
    Request as _,
};
use lsp_server::{ErrorCode, Request};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub(crate) use self::diagnostics::{diagnostics, unreceived};
use crate::analysis::Analysis;

/// The outcome of a request.
pub(crate) enum Answer {
    Ready(Value),
    /// Once the board has been graded.
    Later,
    Refused(ErrorCode, String),
}

/// The server's capabilities. The verdict is an inlay hint, or a code lens for an editor that has
/// none.
pub(crate) fn capabilities(has_hints: bool) -> Value {
    let mut capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "hoverProvider": true,
        "documentHighlightProvider": true,
        "definitionProvider": true,
        "completionProvider": { "triggerCharacters": ["(", "[", "\"", "/"] },
        "documentFormattingProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix", "refactor.rewrite"], "resolveProvider": true },
    });
    capabilities[if has_hints { "inlayHintProvider" } else { "codeLensProvider" }] = json!({});
    capabilities
}

/// Dispatches a request to its feature. `analysis` is of the board that it is about, if that is
/// open. `resolves` is whether the editor can ask for a code action's edit later.
pub(crate) fn answer(request: &Request, analysis: Option<&Analysis>, resolves: bool) -> Answer {
    let call = Call { request, analysis };
    match &*request.method {
        InlayHintRequest::METHOD | CodeLensRequest::METHOD
            if analysis.is_some_and(|it| it.outcome.is_none()) =>
        {
            Answer::Later
        }
        InlayHintRequest::METHOD => call.with("range", verdict::hints),
        CodeLensRequest::METHOD => call.to(verdict::lenses),
        HoverRequest::METHOD => call.with("position", hover::hover),
        DocumentHighlightRequest::METHOD => call.with("position", nets::highlight),
        GotoDefinition::METHOD => call.with("position", definition::definition),
        Completion::METHOD => call.with("position", completion::complete),
        Formatting::METHOD => call.to(edits::format),
        CodeActionRequest::METHOD => call.with("range", |analysis, asked| {
            let only = request.params["context"]["only"].as_array();
            let wants = |kind: &str| {
                only.is_none_or(|it| {
                    it.iter().filter_map(Value::as_str).any(|it| kind.starts_with(it))
                })
            };
            let fixes = wants("quickfix").then(|| edits::quick_fixes(analysis, asked));
            let others =
                wants("refactor.rewrite").then(|| refactors::actions(analysis, asked, resolves));
            Vec::from_iter(fixes.into_iter().chain(others).flatten())
        }),
        CodeActionResolveRequest::METHOD => refactors::resolve(analysis, request.params.clone())
            .map_or_else(|why| Answer::Refused(ErrorCode::RequestFailed, why), Answer::Ready),
        other => Answer::Refused(ErrorCode::MethodNotFound, format!("there is no `{other}`")),
    }
}

/// A request, with the board that it is about.
struct Call<'a> {
    request: &'a Request,
    analysis: Option<&'a Analysis>,
}

impl Call<'_> {
    /// Answers with a feature that needs only the board.
    fn to<R: Serialize>(&self, feature: impl FnOnce(&Analysis) -> R) -> Answer {
        match self.request.params["textDocument"]["uri"].is_string() {
            true => Answer::Ready(json!(self.analysis.map(feature))),
            false => Answer::Refused(ErrorCode::InvalidParams, "no document is named".to_owned()),
        }
    }

    /// Answers with a feature that needs one parameter too. The others are not read, so nothing in
    /// them can spoil the request.
    fn with<P: DeserializeOwned, R: Serialize>(
        &self,
        name: &str,
        feature: impl FnOnce(&Analysis, P) -> R,
    ) -> Answer {
        match P::deserialize(&self.request.params[name]) {
            Ok(parameter) => self.to(|analysis| feature(analysis, parameter)),
            Err(error) => Answer::Refused(ErrorCode::InvalidParams, format!("`{name}`: {error}")),
        }
    }
}
