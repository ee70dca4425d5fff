//! Name resolution: checks every name, and sorts the definitions topologically, so that each
//! follows what it reads.

use std::collections::HashMap;

use indexmap::IndexMap;
use relayc_board::Direction;
use relayc_diagnostic::words::{listed, nearest, quoted};
use relayc_diagnostic::{Diagnostic, Span};

use crate::ast::{Definition, Expr, Name, Role, Statement, Structural};
use crate::codes;
use crate::pins::Pins;
use crate::report::{ErrorReport, Reported};
use crate::token::truth_value;

/// The result of name resolution. Every name that a formula reads is then an input, an index,
/// defined, a truth value, or poisoned.
pub(crate) struct Resolved<'s, 'a> {
    /// The definitions, in the order in which to evaluate them. A register comes after what its
    /// length and width read, but may come before what its value and its enable read.
    pub definitions: Vec<&'s Definition<'a>>,
    /// The names that have no value, because of a mistake that has been reported.
    pub poisoned: HashMap<&'s str, Reported>,
}

/// Checks the names in some statements, and sorts their definitions.
pub(crate) fn resolve<'s, 'a>(
    statements: &'s [Statement<'a>],
    pins: &'s Pins,
    report: &mut ErrorReport,
) -> Resolved<'s, 'a> {
    let mut table =
        SymbolTable { pins, defined: IndexMap::new(), poisoned: HashMap::new(), report };
    for statement in statements {
        match statement {
            Statement::Define(definition) => table.declare(definition),
            Statement::Broken(meant, why) => {
                table.poisoned.extend(meant.iter().map(|&it| (it, *why)))
            }
            Statement::Allow(_) | Statement::Structural(..) => {}
        }
    }
    table.require_outputs();

    let dependencies: Vec<Vec<usize>> =
        table.defined.clone().values().map(|it| table.dependencies(it)).collect();
    let mut indexes = Vec::new();
    for statement in statements.iter().filter(|it| !matches!(it, Statement::Define(_))) {
        table.check_reads(statement.formulas(), &indexes);
        match statement {
            Statement::Structural(structural, _) => match **structural {
                Structural::For { index, .. } => table.declare_index(index, &mut indexes),
                Structural::End => drop(indexes.pop()),
                _ => {}
            },
            _ => continue,
        }
    }
    let definitions = table.topological_sort(&dependencies);
    Resolved { definitions, poisoned: table.poisoned }
}

/// The symbol table, while it is being filled and checked.
struct SymbolTable<'s, 'a, 'r> {
    /// The inputs and outputs.
    pins: &'s Pins,
    /// The definition of each name, in the order of the text.
    defined: IndexMap<&'s str, &'s Definition<'a>>,
    /// The names that a reported mistake is about, which cause no further errors.
    poisoned: HashMap<&'s str, Reported>,
    /// Where mistakes go.
    report: &'r mut ErrorReport,
}

impl<'s, 'a> SymbolTable<'s, 'a, '_> {
    /// Adds a definition to the table. Reports a name that is taken, or an output that is not
    /// defined as one.
    fn declare(&mut self, definition: &'s Definition<'a>) {
        let Name { text, span } = definition.name;
        if let Some(earlier) = self.declared_at(text) {
            let reported = self.report.add(defined_twice(definition.name, earlier));
            return self.poison_outputs_beside(definition, reported);
        }
        self.defined.insert(text, definition);
        let is_output = self.pins.find(Direction::Output, text).is_some();
        match definition.role {
            Role::Output { .. } if !is_output => {
                let error = Diagnostic::new(
                    codes::UNKNOWN_NAME,
                    format!("{} is not an output", quoted(text)),
                )
                .label(span, "not in `outputs`");
                let meant = nearest(text, self.pins.names(Direction::Output));
                let reported = self.report.add(match meant {
                    Some(meant) => error.help(format!("did you mean `{meant}`?")),
                    None => error.help("to name a term of your own, start with `let`"),
                });
                self.poisoned.extend(meant.map(|meant| (meant, reported)));
                self.poison_outputs_beside(definition, reported);
            }
            Role::Constant | Role::Term if is_output => {
                let error =
                    Diagnostic::new(codes::MISPLACED, format!("{} is an output", quoted(text)))
                        .label(span, "defined as a term")
                        .help(format!("give an output its value with a plain `{text} = …`"));
                self.report.add(error);
            }
            _ => {}
        }
    }

    /// Poisons the outputs of a `{…} = …` in which one name is wrong, since its width is unknown.
    fn poison_outputs_beside(&mut self, definition: &Definition<'a>, reported: Reported) {
        if let Role::Output { among, .. } = &definition.role {
            let outputs =
                among.iter().filter(|it| self.pins.find(Direction::Input, it.text).is_none());
            self.poisoned.extend(outputs.map(|name| (name.text, reported)));
        }
    }

    /// Adds the index of an array or a loop to those around it, and reports it if it hides a name.
    fn declare_index(&mut self, index: Name<'a>, outer: &mut Vec<Name<'a>>) {
        let same = outer.iter().find(|other| other.text == index.text).map(|other| other.span);
        if let Some(earlier) = same.or(self.declared_at(index.text)) {
            self.report.add(defined_twice(index, earlier));
        }
        outer.push(index);
    }

    /// Where a name is declared, as an input or by a definition.
    fn declared_at(&self, name: &str) -> Option<Span> {
        let input = self.pins.find(Direction::Input, name).map(|pin| pin.span);
        input.or_else(|| Some(self.defined.get(name)?.name.span))
    }

    /// Reports each output that has no definition.
    fn require_outputs(&mut self) {
        for pin in self.pins.of(Direction::Output) {
            let name = pin.signal.name.as_str();
            if !self.defined.contains_key(name) && !self.poisoned.contains_key(name) {
                let error = Diagnostic::new(
                    codes::UNDEFINED_OUTPUT,
                    format!("no formula gives output `{name}`"),
                )
                .label(pin.span, "declared here")
                .help(format!("add a line `{name} = …` to `behaviour`"));
                self.poisoned.insert(name, self.report.add(error));
            }
        }
    }

    /// Lists, by position in `defined`, the definitions that have to be evaluated before this one.
    fn dependencies(&mut self, definition: &'s Definition<'a>) -> Vec<usize> {
        let mut indexes = Vec::new();
        if let Some((index, _)) = definition.array {
            self.declare_index(index, &mut indexes);
        }
        let mut dependencies = self.check_reads(definition.shape(), &[]);
        let body = self.check_reads(definition.body(), &indexes);
        if !matches!(definition.role, Role::Register { .. }) {
            dependencies.extend(body);
        }
        dependencies
    }

    /// Lists, by position in `defined`, the definitions that some formulas read, and reports
    /// unknown names. `indexes` are the index variables of the arrays or loops around them.
    fn check_reads(
        &mut self,
        formulas: impl IntoIterator<Item = &'s Expr<'a>>,
        indexes: &[Name],
    ) -> Vec<usize> {
        let mut read = Vec::new();
        formulas.into_iter().for_each(|formula| formula.names(&mut read));
        read.retain(|name| indexes.iter().all(|index| index.text != name.text));
        for &Name { text, span } in &read {
            let is_known = self.declared_at(text).is_some() || truth_value(text).is_some();
            if !is_known && !self.poisoned.contains_key(text) {
                let known = self.pins.names(Direction::Input).chain(self.defined.keys().copied());
                let error = Diagnostic::new(
                    codes::UNKNOWN_NAME,
                    format!("nothing is called {}", quoted(text)),
                )
                .label(span, "not a pin, and not defined");
                let error = match self.pins.bit_called(text) {
                    _ if self.report.is_full() => error,
                    Some(bit) => error.help(format!("a formula calls this pin `{bit}`")),
                    None => error.suggest(text, known),
                };
                self.poisoned.insert(text, self.report.add(error));
            }
        }
        read.iter().filter_map(|name| self.defined.get_index_of(name.text)).collect()
    }

    /// Sorts the definitions by depth-first search, and reports cycles. It keeps a stack of its
    /// own, since a chain of terms can be thousands long.
    fn topological_sort(&mut self, dependencies: &[Vec<usize>]) -> Vec<&'s Definition<'a>> {
        let mut sorted = Vec::new();
        let mut visited = vec![false; dependencies.len()];
        // The stack: each open definition, with the dependencies that it has yet to visit.
        let mut path = IndexMap::new();
        for root in 0..dependencies.len() {
            let mut next = Some(root);
            while next.is_some() || !path.is_empty() {
                match next {
                    None => sorted.extend(path.pop().map(|(done, _)| self.defined[done])),
                    Some(index) if !visited[index] => {
                        visited[index] = true;
                        path.insert(index, dependencies[index].iter().copied());
                    }
                    Some(index) => {
                        if let Some(start) = path.get_index_of(&index) {
                            self.report_cycle(path[start..].keys().copied());
                        }
                    }
                }
                next = path.last_mut().and_then(|(_, waiting)| waiting.next());
            }
        }
        sorted
    }

    /// Reports that the first of these definitions reads itself through the others.
    fn report_cycle(&mut self, mut cycle: impl Iterator<Item = usize>) {
        let Some(Name { text, span }) = cycle.next().map(|first| self.defined[first].name) else {
            return;
        };
        if self.poisoned.contains_key(text) {
            return;
        }
        let through: Vec<&str> = cycle.map(|index| self.defined[index].name.text).collect();
        let label = match through[..] {
            [] => "reads itself".to_owned(),
            _ => format!("reads itself through {}", listed(through)),
        };
        let error = Diagnostic::new(codes::CIRCULAR, format!("{} depends on itself", quoted(text)))
            .label(span, label)
            .help("only a `register` can read its own value; a `latch` holds without doing so");
        self.poisoned.insert(text, self.report.add(error));
    }
}

/// The error for a name that already has a meaning.
fn defined_twice(name: Name, earlier: Span) -> Diagnostic {
    Diagnostic::new(codes::DEFINED_TWICE, format!("{} already has a meaning", quoted(name.text)))
        .label(name.span, "defined again here")
        .label(earlier, "its first meaning")
}

#[cfg(test)]
mod tests {
    use crate::testing::{column_of, compile, function};

    #[test]
    fn statements_come_in_any_order_and_go_on_over_indented_lines() {
        let behaviour = "
    out = total[WIDTH - 1:0]   # a comment

    let total = let
        + table[
            1
    ]
    let let = on
    const table[k < 4] = 10 * k
    const WIDTH = 8";
        assert_eq!(function(&compile("on[8]", "out[8]", behaviour).unwrap())(&[250]), [4]);
    }

    #[test]
    fn a_declared_name_wins_over_a_word_of_the_language() {
        for (inputs, behaviour, plain) in [
            ("true false", "out = true and not false", "a and not b"),
            ("a b", "let true = b\nout = a and true or false", "a and b"),
            ("a b", "let t[true < 2] = true == 0\nout = t[a] and true", "not a"),
            ("nand nor", "out = nand and nor", "a and b"),
            ("nand nor", "out = nand nand nor", "not (a and b)"),
        ] {
            let wanted = column_of("a b", &format!("out = {plain}"));
            assert_eq!(column_of(inputs, behaviour), wanted, "{behaviour}");
        }
    }
}
