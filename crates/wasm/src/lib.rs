//! The page's protocol as a WebAssembly module, for a worker of the static site.
//!
//! The worker copies a message into the buffer that `reserve` gives, calls `call`, and reads the
//! answer at `answer`. A grading calls the import `post_progress`. Functions over bytes need no
//! generated bindings, so `cargo` is the whole build. The page keeps the files, and each message
//! brings those that have changed.

mod archive;

use std::cell::RefCell;
use std::collections::BTreeMap;

use relayc_protocol::{MemoryStore, Service, text_of};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

thread_local! {
    /// The message that is coming in, or the answer that is going out.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static HOST: (MemoryStore, Service) =
        (MemoryStore::default(), Service::with_progress_listener(report_progress));
}

/// Passes the `description` of a grading's progress to the worker's script.
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
fn report_progress(description: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Copies `length` bytes of UTF-8 from `start`, through a bounds-checked view of the memory.
        safe fn post_progress(start: *const u8, length: usize);
    }
    post_progress(description.as_ptr(), description.len());
}

/// A native build has no script to report to.
#[cfg(not(target_arch = "wasm32"))]
fn report_progress(_: &str) {}

/// What a worker is sent.
#[derive(Deserialize)]
struct Message<'a> {
    /// The new text of each file that has changed, or `None` if it is gone.
    files: BTreeMap<String, Option<String>>,
    /// A request of the protocol.
    #[serde(borrow)]
    envelope: Option<&'a RawValue>,
    /// The bytes of a zip archive to read. With neither this nor a request, one is made.
    archive: Option<Vec<u8>>,
}

/// Makes room for a message of this many bytes, and returns where it goes.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// Answers the message in the buffer, and returns the length of the answer.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn call() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = HOST.with(|(store, service)| respond(store, service, buffer)).into_bytes();
        buffer.len()
    })
}

/// Returns where the last answer is.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

/// Gives `{"reply": …, "files": …}`: the protocol's answer, and the files that it has changed.
fn respond(store: &MemoryStore, service: &Service, message: &[u8]) -> String {
    let reply = match serde_json::from_slice::<Message>(message) {
        Ok(Message { files, envelope, archive }) => {
            for (path, text) in files {
                match text {
                    Some(text) => store.files.borrow_mut().insert(path, text),
                    None => drop(store.files.borrow_mut().remove(path)),
                }
            }
            match (envelope, archive) {
                (Some(envelope), _) => service.answer(store, envelope.get().as_bytes()),
                (None, Some(bytes)) => reply(archive::unpack(&bytes).map(|it| json!(it))),
                (None, None) => reply(archive::pack(&store.files.borrow()).map(|it| json!(it))),
            }
        }
        Err(why) => reply(Err(why.into())),
    };
    let changed = store.changed.take().into_iter().map(|path| {
        let text = store.files.borrow().get(&path).and_then(text_of);
        (path.to_string_lossy().trim_start_matches('/').to_owned(), text)
    });
    format!("{{\"reply\":{reply},\"files\":{}}}", Value::from_iter(changed))
}

/// Words a result as the protocol does.
fn reply(result: std::io::Result<Value>) -> String {
    result
        .map_or_else(|why| json!({ "error": why.to_string() }), |it| json!({ "ok": it }))
        .to_string()
}
