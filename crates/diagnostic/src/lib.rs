//! Source files, spans and diagnostics. A diagnostic is data until a front end renders it.

#![warn(missing_docs)]

mod code;
mod diagnostic;
mod source;
pub mod words;

pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Label, MAX_SHOWN, Mend, Note, NoteKind};
pub use source::{FileId, Location, Source, Sources, Span, lines};
