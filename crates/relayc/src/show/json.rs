//! JSON output. The data is defined in `relayc_core::report`.

use serde::Serialize;

/// Formats a value as one line of JSON.
pub(crate) fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only strings for keys") + "\n"
}
