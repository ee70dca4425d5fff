//! The server's main loop: it reads the editor's messages, tracks open documents and publishes
//! diagnostics.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;

use ls_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Notification as _,
    PublishDiagnostics,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use relayc_workspace::GradingProgress;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::analysis::{Analysis, Grading, GradingEvent};
use crate::buffers::{Buffer, Buffers};
use crate::features::{self, Answer};
use crate::transport::{self, Received, Unreadable};
use crate::uri::Uri;

/// The extensions of files that may be open, and be read by a board, but are not boards.
const NOT_BOARDS: [&str; 3] = ["toml", "net", "asm"];

/// How a session with the editor ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor said `shutdown` first.
    Orderly,
    /// The editor left without saying `shutdown`.
    Abrupt,
}

/// Something that the main loop waits for.
enum Event {
    Received(io::Result<Received>),
    Grading(GradingJob, GradingEvent),
}

/// The identity of one grading, for the editor's progress display.
#[derive(Clone)]
struct GradingJob {
    /// The token of its `$/progress` notifications.
    token: String,
    title: String,
}

/// An open board.
struct Document {
    buffer: Buffer,
    version: Option<i64>,
    analysis: Option<Analysis>,
}

/// The state of a session with one editor.
struct Server<W> {
    output: W,
    events: Sender<Event>,
    /// What the editor said that it can do.
    client: Option<Value>,
    ending: Ending,
    buffers: Buffers,
    documents: BTreeMap<Uri, Document>,
    /// The board that was changed last, which is the first to be looked at.
    typed_in: Option<Uri>,
    /// Requests for a verdict that is not in yet.
    waiting: Vec<Request>,
    requests_sent: i32,
    grading_count: u64,
    /// The tokens of the gradings whose progress the editor is showing.
    active_tokens: BTreeSet<String>,
}

/// Talks with an editor until it says `exit`, or hangs up.
pub fn serve(mut input: impl BufRead + Send + 'static, output: impl Write) -> io::Result<Ending> {
    let (sender, events) = mpsc::channel();
    let received = sender.clone();
    thread::spawn(move || {
        let mut is_open = true;
        while is_open {
            let message = transport::read(&mut input);
            is_open = !matches!(message, Ok(Received::End) | Err(_));
            is_open &= received.send(Event::Received(message)).is_ok();
        }
    });
    let mut server = Server {
        output,
        events: sender,
        client: None,
        ending: Ending::Abrupt,
        buffers: Buffers::default(),
        documents: BTreeMap::new(),
        typed_in: None,
        waiting: Vec::new(),
        requests_sent: 0,
        grading_count: 0,
        active_tokens: BTreeSet::new(),
    };
    loop {
        // Keys that come faster than the compiler are taken together.
        for event in events.recv().into_iter().chain(events.try_iter()) {
            match event {
                Event::Grading(job, GradingEvent::Progressed(progress)) => {
                    server.report_progress(&job, progress)?
                }
                Event::Grading(job, GradingEvent::Ended(grading)) => {
                    server.end_progress(&job)?;
                    grading.map_or(Ok(()), |grading| server.accept(&grading))?
                }
                Event::Received(message) => match message? {
                    Received::Message(Message::Request(request)) => server.request(request)?,
                    Received::Message(Message::Response(_)) => {}
                    Received::Message(Message::Notification(it)) if it.method != "exit" => {
                        server.notification(it)?
                    }
                    Received::Unreadable(unreadable) => server.refuse(&unreadable)?,
                    _ => return Ok(server.ending),
                },
            }
        }
        server.refresh()?;
    }
}

impl<W: Write> Server<W> {
    /// Handles a request from the editor.
    fn request(&mut self, request: Request) -> io::Result<()> {
        let answer = match (&*request.method, &self.client, self.ending) {
            (_, _, Ending::Orderly) => {
                Answer::Refused(ErrorCode::InvalidRequest, "it has shut down".into())
            }
            ("initialize", None, _) => {
                self.client = Some(request.params["capabilities"].clone());
                let has_hints = self.client_has("/textDocument/inlayHint");
                let info = json!({ "name": "relayc", "version": env!("CARGO_PKG_VERSION") });
                Answer::Ready(
                    json!({ "capabilities": features::capabilities(has_hints), "serverInfo": info }),
                )
            }
            (_, None, _) => {
                Answer::Refused(ErrorCode::ServerNotInitialized, "`initialize` comes first".into())
            }
            ("shutdown", ..) => {
                self.ending = Ending::Orderly;
                Answer::Ready(Value::Null)
            }
            _ => {
                self.refresh()?;
                return self.answer(request);
            }
        };
        self.reply(request, answer)
    }

    fn answer(&mut self, request: Request) -> io::Result<()> {
        let uri = document_of(&request.params).or_else(|| document_of(&request.params["data"]));
        let lazy = "/textDocument/codeAction/resolveSupport/properties";
        let lazy = self.client.as_ref().and_then(|client| client.pointer(lazy)?.as_array());
        let resolves = lazy.is_some_and(|properties| properties.contains(&json!("edit")));
        let analysis = uri.and_then(|uri| self.documents.get(&uri)?.analysis.as_ref());
        let answer = features::answer(&request, analysis, resolves);
        self.reply(request, answer)
    }

    fn reply(&mut self, request: Request, answer: Answer) -> io::Result<()> {
        match answer {
            Answer::Ready(result) => self.send(Response::new_ok(request.id, result)),
            Answer::Refused(code, why) => {
                self.send(Response::new_err(request.id, code as i32, why))
            }
            Answer::Later => {
                self.waiting.push(request);
                Ok(())
            }
        }
    }

    /// Handles a notification. Whatever it says, the boards are looked at again afterwards.
    fn notification(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match (&*method, document_of(&params)) {
            ("initialized", _)
                if self.client_has("/workspace/didChangeWatchedFiles/dynamicRegistration") =>
            {
                let watched = json!({
                    "id": "files",
                    "method": "workspace/didChangeWatchedFiles",
                    "registerOptions": { "watchers": [{ "globPattern": "**/*.{rg,toml}" }] },
                });
                self.ask("client/registerCapability", json!({ "registrations": [watched] }))?;
            }
            (DidChangeTextDocument::METHOD, _) if params["contentChanges"] == json!([]) => {}
            (DidOpenTextDocument::METHOD | DidChangeTextDocument::METHOD, Some(uri)) => {
                match whole_text(&params) {
                    Some(text) => self.write(uri, params["textDocument"]["version"].as_i64(), text),
                    None => self.close(&uri, vec![features::unreceived("it is not whole")])?,
                }
            }
            (DidCloseTextDocument::METHOD, Some(uri)) => self.close(&uri, Vec::new())?,
            _ => {}
        }
        Ok(())
    }

    /// Deals with a message that could not be read. If it had a document's new text, the old one is
    /// forgotten, since an edit worked out from that would undo what was typed.
    fn refuse(&mut self, unreadable: &Unreadable) -> io::Result<()> {
        if let Some((DidOpenTextDocument::METHOD | DidChangeTextDocument::METHOD, uri)) =
            unreadable.notification()
        {
            self.close(&uri, vec![features::unreceived(&unreadable.why)])?;
        }
        unreadable.response().map_or(Ok(()), |it| transport::write(&mut self.output, it))
    }

    /// Stores a document's new text.
    fn write(&mut self, uri: Uri, version: Option<i64>, text: &str) {
        let name = Buffers::name(&uri.path());
        let buffer = Buffer { uri: uri.clone(), name, text: text.into() };
        self.buffers.set(&buffer);
        self.documents.insert(uri.clone(), Document { buffer, version, analysis: None });
        self.typed_in = Some(uri);
    }

    /// Forgets a document, and leaves it with these diagnostics.
    fn close(&mut self, uri: &Uri, diagnostics: Vec<Value>) -> io::Result<()> {
        self.documents.remove(uri);
        self.buffers.close(uri);
        self.publish(uri, diagnostics, None)
    }

    /// Compiles each open board whose text, parts or stage have changed.
    fn refresh(&mut self) -> io::Result<()> {
        let uris: Vec<Uri> =
            self.typed_in.take().into_iter().chain(self.documents.keys().cloned()).collect();
        let mut has_part_changed = false;
        for uri in uris {
            let Some(document) = self.documents.get_mut(&uri) else { continue };
            let is_board =
                !document.buffer.name.extension().is_some_and(|it| {
                    NOT_BOARDS.iter().any(|other| it.eq_ignore_ascii_case(other))
                });
            if !is_board || document.analysis.as_ref().is_some_and(|it| !it.is_stale()) {
                continue;
            }
            has_part_changed |= document.analysis.take().is_some();
            document.analysis = Analysis::new(document.buffer.clone(), self.buffers.clone()).ok();
            self.report(&uri)?;
            let events = self.events.clone();
            if let Some(analysis) = &self.documents[&uri].analysis {
                self.grading_count += 1;
                let file_name = analysis.buffer.name.file_name().unwrap_or_default().display();
                let job = GradingJob {
                    token: format!("relayc/grading/{}", self.grading_count),
                    title: format!("Grading {file_name}"),
                };
                analysis.grade(move |event| drop(events.send(Event::Grading(job.clone(), event))));
            }
        }
        for feature in ["inlayHint", "codeLens"].into_iter().filter(|_| has_part_changed) {
            if self.client_has(&format!("/workspace/{feature}/refreshSupport")) {
                self.ask(&format!("workspace/{feature}/refresh"), Value::Null)?;
            }
        }
        std::mem::take(&mut self.waiting).into_iter().try_for_each(|request| self.answer(request))
    }

    /// Gives a finished grading to the board that it belongs to.
    fn accept(&mut self, grading: &Grading) -> io::Result<()> {
        let mut analyses = self.documents.values_mut().filter_map(|it| it.analysis.as_mut());
        let graded = analyses.find_map(|it| it.accept(grading).then(|| it.buffer.uri.clone()));
        graded.map_or(Ok(()), |uri| self.report(&uri))
    }

    /// Shows the `progress` of `job`, if the editor supports work done progress.
    fn report_progress(&mut self, job: &GradingJob, progress: GradingProgress) -> io::Result<()> {
        if !self.client_has("/window/workDoneProgress") {
            return Ok(());
        }
        let message = progress.to_string();
        if !self.active_tokens.insert(job.token.clone()) {
            return self.send_progress(job, json!({ "kind": "report", "message": message }));
        }
        self.ask("window/workDoneProgress/create", json!({ "token": job.token }))?;
        self.send_progress(job, json!({ "kind": "begin", "title": job.title, "message": message }))
    }

    /// Removes the progress display of `job`, if it has one.
    fn end_progress(&mut self, job: &GradingJob) -> io::Result<()> {
        match self.active_tokens.remove(&job.token) {
            true => self.send_progress(job, json!({ "kind": "end" })),
            false => Ok(()),
        }
    }

    fn send_progress(&mut self, job: &GradingJob, value: Value) -> io::Result<()> {
        let params = json!({ "token": job.token, "value": value });
        self.send(Notification::new("$/progress".to_owned(), params))
    }

    /// Publishes a board's diagnostics.
    fn report(&mut self, uri: &Uri) -> io::Result<()> {
        let Document { version, analysis, .. } = &self.documents[uri];
        let diagnostics = analysis.iter().flat_map(features::diagnostics).collect();
        self.publish(uri, diagnostics, *version)
    }

    fn publish(
        &mut self,
        uri: &Uri,
        diagnostics: Vec<Value>,
        version: Option<i64>,
    ) -> io::Result<()> {
        let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
        if let Some(version) = version {
            params["version"] = version.into();
        }
        self.send(Notification::new(PublishDiagnostics::METHOD.to_owned(), params))
    }

    /// Whether the editor declared a capability.
    fn client_has(&self, capability: &str) -> bool {
        let found = self.client.as_ref().and_then(|client| client.pointer(capability));
        found.is_some_and(|it| it.is_object() || *it == true)
    }

    /// Sends a request to the editor.
    fn ask(&mut self, method: &str, params: Value) -> io::Result<()> {
        self.requests_sent += 1;
        self.send(Request::new(self.requests_sent.into(), method.to_owned(), params))
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        transport::write(&mut self.output, json!(message.into()))
    }
}

/// The document that a message's parameters name.
fn document_of(params: &Value) -> Option<Uri> {
    Uri::deserialize(&params["textDocument"]["uri"]).ok()
}

/// The text in a `didOpen` or a `didChange`. The server asks for whole texts, not for ranges.
fn whole_text(params: &Value) -> Option<&str> {
    let change = params["contentChanges"].as_array().and_then(|changes| changes.last());
    let holder = change.unwrap_or(&params["textDocument"]);
    holder["text"].as_str().filter(|_| holder["range"].is_null())
}
