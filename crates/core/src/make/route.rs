//! From a board's file to the same with one more wire.

use relayc_diagnostic::Diagnostic;
use relayc_layout::{Endpoint, NamedEndpoint, Others, Routed};

use super::{MakeError, Request};
use crate::{Compiled, Compiler};

/// Adds a wire between two ends, and gives the new text, which has no more errors than the old.
pub fn route(
    compiler: &mut Compiler<'_>,
    old: &Compiled,
    ends: [Endpoint; 2],
    others: Others,
    request: &Request,
) -> Result<(String, Routed), MakeError> {
    route_named(compiler, old, &ends.map(NamedEndpoint::from), others, request)
}

/// Does what [`route`] does, and in an error calls each end what the user did.
pub fn route_named(
    compiler: &mut Compiler<'_>,
    old: &Compiled,
    ends: &[NamedEndpoint; 2],
    others: Others,
    request: &Request,
) -> Result<(String, Routed), MakeError> {
    let name = old.name.clone();
    if old.unit.is_snapshot() {
        return Err(MakeError::Snapshot(name));
    }
    let Some(board) = old.unit.board() else {
        let diagnostics = old.diagnostics.clone();
        return Err(MakeError::InvalidInput { verb: "route on", name, diagnostics });
    };
    let routed = relayc_layout::route_named(board, ends, others, &request.search)
        .map_err(|cause| MakeError::Unrouted { name: name.clone(), cause })?;
    let text = request.reprint(compiler, &old.unit, old.unit.script.clone(), &routed.board)?;
    let new = request.compile(compiler, &text)?;
    let errors =
        |of: &Compiled| of.diagnostics.iter().filter(|it| Diagnostic::is_error(it)).count();
    if errors(&new) > errors(old) || new.unit.board().is_none() {
        return Err(MakeError::WireAddsErrors { name, diagnostics: new.diagnostics });
    }
    Ok((text, routed))
}
