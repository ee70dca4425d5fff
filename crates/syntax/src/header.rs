//! What a file's statements declare. No name in a [`Header`] is declared twice.

use std::collections::{BTreeMap, HashMap};

use relayc_board::{Orientation, Port};
use relayc_diagnostic::{Diagnostic, Span};

use crate::report::PassReport;
use crate::statement::{Keyword, Located};
use crate::{Reference, Statement, codes};

/// A value with the place where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spanned<T> {
    /// The value.
    pub value: T,
    /// Where it was written.
    pub span: Span,
}

/// A `part` statement, which says what the boxes with one label hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartLine {
    /// The label in the boxes.
    pub label: Spanned<String>,
    /// Where the part's board comes from.
    pub source: Spanned<Reference>,
    /// How the part is mirrored and turned.
    pub orientation: Orientation,
}

/// A `net` statement, which names the net at a place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NetLine {
    /// The net's name.
    pub name: Spanned<String>,
    /// A terminal or a cell of the net, as it is written.
    pub place: Spanned<String>,
}

/// The stage, pins, parts, names and metadata that a file declares.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// The stage that the board is graded against.
    pub stage: Option<Spanned<Reference>>,
    /// The pins of a board that has no stage.
    pub ports: Vec<Spanned<Port>>,
    /// The `part` statements, in order.
    pub parts: Vec<PartLine>,
    /// The `net` statements, in order.
    pub nets: Vec<NetLine>,
    /// The values of the `meta` statements, by key.
    pub meta: BTreeMap<String, Spanned<String>>,
    /// Whether a statement that declares pins was broken.
    pub(crate) pins_in_doubt: bool,
    /// Whether a statement that declares a label was broken.
    pub(crate) labels_in_doubt: bool,
}

impl Header {
    /// Whether the file may have `part` lines that are not here.
    pub fn is_incomplete(&self) -> bool {
        self.labels_in_doubt
    }

    /// The header of a file that was not read to its end, in which everything is in doubt.
    pub(crate) fn unread() -> Self {
        Self { pins_in_doubt: true, labels_in_doubt: true, ..Self::default() }
    }
}

/// Builds a [`Header`] from statements, and reports what is declared twice.
#[derive(Default)]
pub(crate) struct HeaderReader {
    /// What has been declared so far.
    header: Header,
    /// Each thing declared so far, by the words that an error would use for it.
    declared: HashMap<String, Span>,
}

impl HeaderReader {
    /// Records what a statement declares. `is_first` tells whether it is the file's first
    /// statement.
    pub(crate) fn add(&mut self, located: &Located, is_first: bool, report: &mut PassReport) {
        let &Located { ref statement, subject, reference } = located;
        let what = match statement {
            Statement::Format(_) if !is_first => {
                let message = "`format` must be the first statement";
                let error = Diagnostic::new(codes::MISPLACED_STATEMENT, message);
                return report.add(error.label(subject, "move this to the top"));
            }
            Statement::Format(_) | Statement::Board | Statement::End => return,
            Statement::Meta(key, _) if statement.as_net().is_some() => format!("`{key}`"),
            Statement::Meta(key, _) => format!("`meta {key}`"),
            Statement::Stage(_) => "the stage".to_owned(),
            Statement::Port(port) => format!("pin `{}`", port.name),
            Statement::Part { label, .. } => format!("label `{label}`"),
        };
        if let Some(&earlier) = self.declared.get(&what) {
            return report.add(declared_twice(&what, subject, earlier));
        }
        self.declared.insert(what, subject);
        if let Some((name, place)) = statement.as_net() {
            let name = Spanned { value: name.to_owned(), span: subject };
            let place = Spanned { value: place.to_owned(), span: reference };
            return self.header.nets.push(NetLine { name, place });
        }
        match statement.clone() {
            Statement::Stage(value) => self.header.stage = Some(Spanned { value, span: reference }),
            Statement::Meta(key, value) => {
                self.header.meta.insert(key, Spanned { value, span: subject });
            }
            Statement::Port(value) => self.header.ports.push(Spanned { value, span: subject }),
            Statement::Part { label, source, orientation } => self.header.parts.push(PartLine {
                label: Spanned { value: label, span: subject },
                source: Spanned { value: source, span: reference },
                orientation,
            }),
            Statement::Format(_) | Statement::Board | Statement::End => {}
        }
    }

    /// Notes a statement that could not be read, so that what it was `intended` to declare is in
    /// doubt.
    pub(crate) fn add_broken(&mut self, intended: Option<Keyword>) {
        match intended {
            Some(Keyword::Stage | Keyword::Input | Keyword::Output) => {
                self.header.pins_in_doubt = true;
            }
            Some(Keyword::Part) => self.header.labels_in_doubt = true,
            _ => {}
        }
    }

    /// Returns the header, and reports a file that has both a stage and pins of its own.
    pub(crate) fn finish(mut self, report: &mut PassReport) -> Header {
        if let (Some(stage), Some(port)) = (&self.header.stage, self.header.ports.first()) {
            let message = "a board with a stage does not declare its own pins";
            report.add(
                Diagnostic::new(codes::MISPLACED_STATEMENT, message)
                    .label(port.span, "declared here")
                    .label(stage.span, "but the pins come from this stage")
                    .help("remove the `input` and `output` lines, or the `stage` line"),
            );
            self.header.pins_in_doubt = true;
        }
        self.header
    }
}

/// The error for something that is declared twice. `what` names it.
pub(crate) fn declared_twice(what: &str, again: Span, first: Span) -> Diagnostic {
    Diagnostic::new(codes::DECLARED_TWICE, format!("{what} is declared twice"))
        .label(again, "again here")
        .label(first, "first here")
}
