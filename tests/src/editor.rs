//! An editor's end of a running `relayc lsp`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use crate::{GIVE_UP, Sandbox};

pub struct Editor<'a> {
    sandbox: &'a Sandbox,
    child: Child,
    messages: Receiver<Value>,
    /// Of the last request or text.
    serial: i32,
}

impl<'a> Editor<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Self {
        let mut command = sandbox.command(&["lsp"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, messages) = mpsc::channel();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let mut received = std::iter::from_fn(move || receive(&mut output));
        std::thread::spawn(move || received.try_for_each(|it| sender.send(it)));
        let mut editor = Self { sandbox, child, messages, serial: 0 };
        let capabilities = json!({ "textDocument": { "inlayHint": {} } });
        editor.request("initialize", json!({ "capabilities": capabilities }));
        editor.send(json!({ "method": "initialized", "params": {} }));
        editor
    }

    /// The URI of a file, with nothing escaped. A name that is a URI already stays as it is.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.to_owned();
        }
        format!("file://{}/{name}", self.sandbox.path("").canonicalize().unwrap().display())
    }

    /// Gives a file a text that is not saved, and returns the first diagnostics for it.
    pub fn write(&mut self, name: &str, text: &str) -> Vec<Value> {
        self.serial += 1;
        let (uri, version) = (self.uri(name), self.serial);
        let params = json!({
            "textDocument": { "uri": uri, "version": version },
            "contentChanges": [{ "text": text }],
        });
        self.send(json!({ "method": "textDocument/didChange", "params": params }));
        let published = self.wait(|it| it["params"]["version"] == version);
        published["params"]["diagnostics"].as_array().unwrap().clone()
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({ "uri": self.uri(name), "languageId": "relayc", "version": 0, "text": text });
        self.send(
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        );
    }

    /// Waits until a file has a diagnostic with this code.
    pub fn diagnostic(&self, name: &str, code: &str) -> Value {
        let find = |message: &Value| {
            let all = message["params"]["diagnostics"].as_array()?;
            let found = all.iter().find(|it| it["code"] == code).cloned();
            found.filter(|_| message["params"]["uri"] == self.uri(name))
        };
        find(&self.wait(|it| find(it).is_some())).unwrap()
    }

    /// Asks `textDocument/FEATURE` about a place, as the protocol counts it.
    pub fn ask(&mut self, feature: &str, name: &str, line: u32, character: u32) -> Value {
        let position = json!({ "line": line, "character": character });
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "diagnostics": [], "triggerKind": 1 },
            "options": { "tabSize": 4, "insertSpaces": true },
        });
        self.request(&format!("textDocument/{feature}"), params)["result"].take()
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.serial += 1;
        self.send(json!({ "id": self.serial, "method": method, "params": params }));
        self.wait(|it| it["id"] == self.serial && it["method"].is_null())
    }

    /// Returns the exit code.
    pub fn exit(mut self) -> i32 {
        self.send(json!({ "method": "exit" }));
        self.child.wait().unwrap().code().unwrap()
    }

    /// Sends a message.
    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_bytes(message.to_string().as_bytes());
    }

    /// Sends anything at all, under a sound header.
    pub fn send_bytes(&mut self, content: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", content.len());
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(&[header.as_bytes(), content].concat()).unwrap();
    }

    /// Waits for a certain message, and passes over those before it.
    pub fn wait(&self, is_it: impl Fn(&Value) -> bool) -> Value {
        let mut received = std::iter::from_fn(|| self.messages.recv_timeout(GIVE_UP).ok());
        received.find(is_it).expect("the server answers")
    }
}

/// The server's next message, unless it has ended.
fn receive(output: &mut impl BufRead) -> Option<Value> {
    let mut header = output.lines().map_while(Result::ok);
    let length = header.next()?.strip_prefix("Content-Length: ")?.parse().ok()?;
    header.find(String::is_empty)?;
    let message: Value = serde_json::from_reader(output.take(length)).ok()?;
    Some(message).filter(|message| message["jsonrpc"] == "2.0")
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
