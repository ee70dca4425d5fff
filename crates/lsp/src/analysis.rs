//! All that is known of one version of an open board.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, thread};

use ls_types::{Position, Range};
use relayc_core::{Checked, Compiled, Compiler, Outcome, Unit};
use relayc_diagnostic::{Source, Sources, Span};
use relayc_grade::{Effort, GradeOptions};
use relayc_sim::NetMap;
use relayc_workspace::{GradingProgress, Recording, observe_grading};
use serde_json::{Value, json};

use crate::buffers::{Buffer, Buffers};
use crate::positions::Positions;
use crate::uri::Uri;

/// One version of an open board, compiled and perhaps graded.
pub(crate) struct Analysis {
    pub buffer: Buffer,
    pub sources: Sources,
    /// Once it is graded, this has the grader's findings too.
    pub compiled: Compiled,
    pub outcome: Option<Outcome>,
    buffers: Buffers,
    recording: Recording<Buffers>,
    map: OnceCell<Option<NetMap>>,
    cancel: Arc<AtomicBool>,
}

/// The result of a grading that ran beside the server.
pub(crate) struct Grading(Box<Checked>);

/// A message from the thread of one grading.
pub(crate) enum GradingEvent {
    Progressed(GradingProgress),
    /// The last message, which has no result if the grading was cancelled.
    Ended(Option<Grading>),
}

impl Analysis {
    /// Compiles a buffer, reading its parts and stage through the other buffers.
    pub(crate) fn new(buffer: Buffer, buffers: Buffers) -> io::Result<Self> {
        let path = &buffer.name;
        let recording = Recording::of(buffers.clone());
        let mut compiler = Compiler::new(&recording, path.with_file_name(""));
        // Another document may be of the same file, and have other text.
        compiler.supply(path, &*buffer.text);
        let (compiled, sources) = (compiler.compile(path)?, compiler.sources().clone());
        let needs_grading = compiled.netlist.is_some() && compiled.unit.stage.is_some();
        let (compiled, outcome) = if needs_grading {
            (compiled, None)
        } else {
            let checked = compiled.check(Effort::Full);
            (checked.compiled, Some(checked.outcome))
        };
        let (map, cancel) = (OnceCell::new(), Arc::default());
        Ok(Self { buffer, sources, compiled, outcome, buffers, recording, map, cancel })
    }

    /// Starts the grading, if it needs one. That stops when this is dropped.
    pub(crate) fn grade(&self, deliver: impl Fn(GradingEvent) + Send + Sync + 'static) {
        if self.outcome.is_some() {
            return;
        }
        let (compiled, cancel) = (self.compiled.clone(), Arc::clone(&self.cancel));
        thread::spawn(move || {
            let result = observe_grading(
                |progress| deliver(GradingEvent::Progressed(progress)),
                |on_progress| {
                    let options = GradeOptions::new(Effort::Full, &*cancel);
                    relayc_core::try_check(compiled, &GradeOptions { on_progress, ..options })
                },
            );
            deliver(GradingEvent::Ended(result.ok().map(|checked| Grading(Box::new(checked)))));
        });
    }

    /// Takes in a grading if it is of this version, and returns whether it was.
    pub(crate) fn accept(&mut self, Grading(checked): &Grading) -> bool {
        let is_own = Arc::ptr_eq(&checked.compiled.unit, &self.compiled.unit);
        if is_own {
            (self.compiled, self.outcome) =
                (checked.compiled.clone(), Some(checked.outcome.clone()));
        }
        is_own
    }

    /// Whether any file that was read has changed since.
    pub(crate) fn is_stale(&self) -> bool {
        self.recording.is_stale()
    }

    /// A new compiler over the same files, in which the board can be given another text.
    pub(crate) fn compiler(&self) -> Compiler<'_> {
        Compiler::new(&self.buffers, self.buffer.name.with_file_name(""))
    }

    pub(crate) fn unit(&self) -> &Unit {
        &self.compiled.unit
    }

    pub(crate) fn source(&self) -> &Source {
        &self.sources[self.unit().file]
    }

    /// The board's nets, unless it has errors that leave them unknown.
    pub(crate) fn map(&self) -> Option<&NetMap> {
        self.map.get_or_init(|| self.compiled.net_map()).as_ref()
    }

    /// The positions in the board's own text.
    pub(crate) fn positions(&self) -> Positions<'_> {
        Positions::new(self.source(), Some(&self.buffer.text))
    }

    /// Where a span of the board's own text is.
    pub(crate) fn range(&self, span: Span) -> Range {
        self.positions().range(span)
    }

    /// The protocol's `Location` of a span in any source, unless that is built in.
    pub(crate) fn location(&self, span: Span) -> Option<Value> {
        let source = &self.sources[span.file];
        let buffer = match span.file == self.unit().file {
            true => Some(self.buffer.clone()),
            false => self.buffers.get(&Buffers::name(Path::new(&source.name))),
        };
        let range = Positions::new(source, buffer.as_ref().map(|it| &*it.text)).range(span);
        let uri = buffer.map(|it| it.uri).or_else(|| Uri::of(Path::new(&source.name)))?;
        Some(json!({ "uri": uri, "range": range }))
    }

    /// The URI of a file, as the editor spells it if it has the file open.
    pub(crate) fn uri_of(&self, name: &Path) -> Option<Uri> {
        self.buffers.get(name).map(|buffer| buffer.uri).or_else(|| Uri::of(name))
    }

    pub(crate) fn is_on_line_of(&self, offset: usize, span: Span) -> bool {
        self.sources.location(span).line == self.source().location(offset).line
    }

    /// Converts a position in the board's text to a byte offset.
    pub(crate) fn offset(&self, at: Position) -> usize {
        self.positions().offset(at)
    }
}

impl Drop for Analysis {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
