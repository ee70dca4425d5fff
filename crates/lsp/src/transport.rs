//! The base protocol: JSON-RPC messages, each after a header that gives its length.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::uri::Uri;

/// The longest message, in bytes. A header that claims more is taken to be damaged.
const MAX_LENGTH: u64 = 1 << 30;

/// What came from the editor.
pub(crate) enum Received {
    Message(Message),
    Unreadable(Unreadable),
    /// The editor has hung up.
    End,
}

/// A message that could not be read.
pub(crate) struct Unreadable {
    pub why: String,
    code: ErrorCode,
    envelope: Envelope,
}

/// What a message is about. This can be read even when a string elsewhere in it is not Unicode.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    id: Value,
    method: Value,
    params: Option<Subject>,
    error: Option<IgnoredAny>,
}

/// The part of a message's parameters that names a document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Subject {
    #[serde(default)]
    text_document: Value,
}

impl Unreadable {
    /// Its method and its document, if it is a notification about one.
    pub(crate) fn notification(&self) -> Option<(&str, Uri)> {
        let Envelope { id, method, params, .. } = &self.envelope;
        let uri = Uri::deserialize(&params.as_ref()?.text_document["uri"]).ok()?;
        method.as_str().filter(|_| id.is_null()).zip(Some(uri))
    }

    /// The error to send back, with a null id if its own is unknown. Notifications and errors get
    /// none.
    pub(crate) fn response(&self) -> Option<Value> {
        let Envelope { id, method, error, .. } = &self.envelope;
        let is_notification = id.is_null() && method.is_string();
        let id = Some(id).filter(|id| id.is_number() || id.is_string());
        (!is_notification && error.is_none()).then(
            || json!({ "id": id, "error": { "code": self.code as i32, "message": self.why } }),
        )
    }
}

/// Reads the next message. Fails only if the stream itself does.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Received> {
    let Some(length) = read_header(input)? else { return Ok(Received::End) };
    let mut content = Vec::new();
    if input.take(length).read_to_end(&mut content)? < length as usize {
        return Ok(Received::End);
    }
    let (code, why) = match serde_json::from_slice(&content).map(serde_json::from_value) {
        Ok(Ok(message)) => return Ok(Received::Message(message)),
        Ok(Err(_)) => (ErrorCode::InvalidRequest, "this is not a JSON-RPC message".to_owned()),
        Err(error) => (ErrorCode::ParseError, error.to_string()),
    };
    let envelope = serde_json::from_slice(&content).unwrap_or_default();
    Ok(Received::Unreadable(Unreadable { why, code, envelope }))
}

/// Reads to the end of the next header that gives a length, and returns that.
fn read_header(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    for line in input.split(b'\n') {
        let line = String::from_utf8_lossy(&line?).to_ascii_lowercase();
        // After a damaged header, the rest of that message is on the same line as the next.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok().filter(|&length| length <= MAX_LENGTH);
        } else if length.is_some() && line.trim().is_empty() {
            return Ok(length);
        }
    }
    Ok(None)
}

/// Sends a message, which is a JSON object.
pub(crate) fn write(output: &mut impl Write, mut message: Value) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let content = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{content}", content.len())?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_message_after_a_damaged_header_is_read() {
        for damaged in [
            &b"Content-Length: many\r\n\r\n{}"[..],
            b"Content-Length: 99999999999999\r\n\r\n{}",
            b"Content-Type: text\r\n\r\n{}",
            b"\xff\r\n\r\n",
        ] {
            let stream = [damaged, b"content-length:14\r\nA: b\r\n\r\n{\"method\":\"m\"}"].concat();
            let input = &mut &stream[..];
            let Ok(Received::Message(Message::Notification(found))) = read(input) else {
                panic!("{damaged:?}");
            };
            assert_eq!(found.method, "m");
            assert!(matches!(read(input), Ok(Received::End)));
        }
    }
}
