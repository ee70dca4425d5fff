//! From a file's bytes to its text.

use relayc_diagnostic::{Diagnostic, FileId, Sources};

use crate::{MAX_FILE_SIZE, codes};

/// A file that has been decoded and added to the sources.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    /// Its id in the sources.
    pub file: FileId,
    /// Whether some bytes were not UTF-8, so that writing the text back would lose them.
    pub is_lossy: bool,
}

/// Decodes a file and adds it to `sources`. One that is refused is added empty, for its error to
/// point at.
pub fn decode(sources: &mut Sources, name: &str, bytes: &[u8]) -> Result<Text, Diagnostic> {
    let refusal = if bytes.len() > MAX_FILE_SIZE {
        let message = format!("this file is larger than {} MiB", MAX_FILE_SIZE >> 20);
        Diagnostic::new(codes::FILE_TOO_LARGE, message)
    } else {
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
        if !text.contains('\0') {
            return Ok(Text { file: sources.add(name, text), is_lossy });
        }
        Diagnostic::new(codes::NOT_TEXT, "this is not a text file: it has NUL bytes in it")
            .help("if it is the right file, save it as plain text in UTF-8")
    };
    Err(refusal.label(sources.add(name, "").span(0..0), ""))
}
