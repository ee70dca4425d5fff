//! Chooses the instructions for each line, and gives the labels their addresses.

use std::collections::HashMap;

use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, FileId, MAX_SHOWN, Span};

use crate::comment::{Reading, SuspectComment};
use crate::instruction::{self, HALT, MAX_LOAD, NOP, Register, STORE, calculation};
use crate::lexical::code_lines;
use crate::parser::{self, Formula, Line, Spanned, Statement, Term, Value};
use crate::{MAX_BYTES, codes};

/// An instruction or a byte of data whose value is not yet known. Loading a large constant takes
/// two bytes.
enum Slot {
    /// An instruction that is known already.
    Fixed(u8),
    /// A byte of data, from `.byte`.
    Byte(Value),
    /// Puts a value in A.
    Load(Value),
    /// Puts a value in D, as the ALU can for only a few.
    SetD(Value),
}

/// What a name in the symbol table stands for.
enum Symbol {
    /// The address of the slot with this index.
    Label(usize),
    /// The value of a `const`.
    Const(i64),
}

/// The state of assembly: the instructions so far, and the symbol table.
#[derive(Default)]
struct Assembler {
    /// The instructions and data so far, each with the text that an error in it points at.
    slots: Vec<(Slot, Span)>,
    /// The symbol table, with the place where each name is defined.
    names: HashMap<String, (Symbol, Span)>,
    /// The mistakes so far.
    errors: Vec<Diagnostic>,
    /// Whether a line that could not be read may have defined a name.
    names_in_doubt: bool,
}

/// A program that assembles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The machine code.
    pub bytes: Vec<u8>,
    /// The comments that may have been meant as code.
    pub warnings: Vec<Diagnostic>,
}

/// Assembles a program into its bytes, or else gives every independent mistake in it.
pub fn assemble(file: FileId, text: &str) -> Result<Vec<u8>, Vec<Diagnostic>> {
    Program::assemble(file, text).map(|program| program.bytes)
}

impl Program {
    /// Assembles a program as [`assemble`] does, and keeps the warnings too.
    pub fn assemble(file: FileId, text: &str) -> Result<Self, Vec<Diagnostic>> {
        let (mut assembler, mut suspects) = (Assembler::default(), Vec::new());
        for source in code_lines(text) {
            let suspect = || SuspectComment::find(file, &source);
            match parser::parse(file, source.start, source.code) {
                Ok(line) => {
                    assembler.add(&line);
                    if suspects.len() <= MAX_BYTES {
                        suspects.extend(suspect().filter(|it| it.could_follow(&line)));
                    }
                }
                Err(error) => {
                    assembler.names_in_doubt = true;
                    assembler.errors.push(match suspect() {
                        Some(suspect) => suspect.blame(error),
                        None => error,
                    });
                }
            }
            if assembler.errors.len() > MAX_SHOWN || assembler.slots.len() > MAX_BYTES {
                assembler.names_in_doubt = true;
                break;
            }
        }
        let addresses = assembler.addresses();
        suspects.retain(|suspect| match &suspect.reading {
            Reading::Instruction(line) => assembler.would_take(line, &addresses),
            Reading::Jump(_) | Reading::Immediate => true,
        });
        let warnings = suspects.iter().map(SuspectComment::warning).collect();
        Ok(Self { bytes: assembler.finish(&addresses)?, warnings })
    }
}

impl Assembler {
    /// Whether a line would give bytes, unlike comments such as `jump back` and `D = 7`.
    fn would_take(&self, line: &Line, addresses: &[usize]) -> bool {
        let mut trial = Self::default();
        trial.add(line);
        !trial.slots.is_empty()
            && trial.slots.iter().all(|(slot, span)| self.encode(slot, *span, addresses).is_ok())
    }

    /// Defines a line's labels, and adds the slots of its statement.
    fn add(&mut self, line: &Line) {
        for Spanned(label, at) in &line.labels {
            self.define(label, Symbol::Label(self.slots.len()), line.span(*at));
        }
        let Some(Spanned(statement, at)) = line.statement.clone() else { return };
        let whole = line.span(at);
        let fixed = |byte| (Slot::Fixed(byte), whole);
        let with = |slot: fn(Value) -> Slot, Spanned(value, at)| (slot(value), line.span(at));
        match statement {
            Statement::Halt => self.slots.push(fixed(HALT)),
            Statement::Nop => self.slots.push(fixed(NOP)),
            Statement::Bytes(values) => {
                self.slots.extend(values.into_iter().map(|value| with(Slot::Byte, value)));
            }
            Statement::Const(Spanned(name, name_at), Spanned(value, at)) => {
                let value = self.constant(&value, line.span(at));
                let value = value.map_err(|error| self.errors.extend(error));
                self.define(&name, Symbol::Const(value.unwrap_or(0)), line.span(name_at));
            }
            Statement::Jump { target: Some(_), test: Some((Register::M, _)) } => {
                self.errors.push(impossible("a jump to a label cannot test M", whole).help(
                    "M is the byte at A, and A holds the target. Fetch it with `D = M`, and test D",
                ));
            }
            Statement::Jump { target, test } => {
                self.slots.extend(target.map(|target| with(Slot::Load, target)));
                self.slots.push(fixed(instruction::jump(test)));
            }
            Statement::Assign(Register::A, Formula::Value(value)) => {
                self.slots.push(with(Slot::Load, value));
            }
            Statement::Assign(Register::D, Formula::Value(value)) => {
                self.slots.push(with(Slot::SetD, value));
            }
            Statement::Assign(Register::M, Formula::Value(_)) => {
                self.errors.push(not_stored(whole))
            }
            Statement::Assign(into, Formula::Calculation(ways)) => match assign(into, &ways, whole)
            {
                Ok(bytes) => self.slots.extend(bytes.into_iter().map(fixed)),
                Err(error) => self.errors.push(error),
            },
        }
    }

    /// Evaluates a `const`. No label can have a part in it, as none has its address yet. The error
    /// is `None` if an earlier one may be the cause.
    fn constant(&self, value: &Value, span: Span) -> Result<i64, Option<Diagnostic>> {
        let number = self.value(value, &[]).map_err(|name| {
            let message = format!("there is no constant {} above this line", quoted(name));
            let error = Diagnostic::new(codes::UNKNOWN_NAME, message)
                .label(span, "only numbers and earlier constants can stand here");
            (!self.names_in_doubt).then_some(error)
        })?;
        byte(number, span).map(|_| number).map_err(Some)
    }

    /// Adds a name to the symbol table, or reports that it is there already.
    fn define(&mut self, name: &str, meaning: Symbol, span: Span) {
        match self.names.get(name) {
            Some(&(_, first)) => self.errors.push(
                Diagnostic::new(codes::DEFINED_TWICE, format!("{} is defined twice", quoted(name)))
                    .label(span, "again here")
                    .label(first, "first here"),
            ),
            None => drop(self.names.insert(name.to_owned(), (meaning, span))),
        }
    }

    /// Encodes every slot at its address, or else returns the errors in the order of the file.
    fn finish(mut self, addresses: &[usize]) -> Result<Vec<u8>, Vec<Diagnostic>> {
        if let Some(after) = addresses.iter().position(|&end| end > MAX_BYTES) {
            self.errors.push(too_long(self.slots[after - 1].1));
            self.slots.clear();
        }
        let mut bytes = Vec::new();
        for ((slot, span), &end) in self.slots.iter().zip(&addresses[1..]) {
            match self.encode(slot, *span, addresses) {
                Ok(encoded) => {
                    bytes.extend(encoded);
                    bytes.resize(end, NOP);
                }
                Err(error) => self.errors.extend(error),
            }
        }
        self.errors.sort_by_key(Diagnostic::span);
        if self.errors.is_empty() { Ok(bytes) } else { Err(self.errors) }
    }

    /// Finds the address of each slot, and then of the end, by branch relaxation. A load grows when
    /// its value passes [`MAX_LOAD`], which moves labels on. It keeps the room even if that makes
    /// its value small, so this ends.
    fn addresses(&self) -> Vec<usize> {
        let mut addresses: Vec<usize> = (0..=self.slots.len()).collect();
        loop {
            let is_long = |value: &Value| {
                self.value(value, &addresses).is_ok_and(|it| !(0..=MAX_LOAD.into()).contains(&it))
            };
            let ends =
                self.slots.iter().zip(addresses.windows(2)).scan(0, |end, ((slot, _), at)| {
                    let size = 1 + usize::from(matches!(slot, Slot::Load(value) if is_long(value)));
                    *end += size.max(at[1] - at[0]);
                    Some(*end)
                });
            let moved: Vec<usize> = std::iter::once(0).chain(ends).collect();
            if moved == addresses {
                return moved;
            }
            addresses = moved;
        }
    }

    /// Evaluates a sum. Fails with the first name that has no value.
    fn value<'a>(&self, value: &'a Value, addresses: &[usize]) -> Result<i64, &'a str> {
        let named = |name: &str| match self.names.get(name)?.0 {
            Symbol::Label(slot) => addresses.get(slot).map(|&address| address as i64),
            Symbol::Const(number) => Some(number),
        };
        let terms = value.0.iter().map(|(sign, term)| match term {
            Term::Number(number) => Ok(sign * number),
            Term::Name(name) => named(name).map(|number| sign * number).ok_or(name.as_str()),
        });
        terms.sum()
    }

    /// Encodes one slot. The error is `None` if an earlier one may be the cause.
    fn encode(
        &self,
        slot: &Slot,
        span: Span,
        addresses: &[usize],
    ) -> Result<Vec<u8>, Option<Diagnostic>> {
        let byte = |value: &Value| match self.value(value, addresses) {
            Ok(number) => byte(number, span).map_err(Some),
            Err(name) => Err((!self.names_in_doubt).then(|| self.unknown(name, span))),
        };
        Ok(match slot {
            Slot::Fixed(byte) => vec![*byte],
            Slot::Byte(value) => vec![byte(value)?],
            Slot::Load(value) => match byte(value)? {
                small @ ..=MAX_LOAD => vec![small],
                large => vec![!large, known_calculation(Register::A, "not A")],
            },
            Slot::SetD(value) => {
                let constant = calculation(Register::D, &byte(value)?.cast_signed().to_string());
                let error = || {
                    impossible("the only constants that D can take are 0, 1 and -1", span)
                        .help("load it into A, and follow that with `D = A`")
                };
                vec![constant.ok_or_else(error)?]
            }
        })
    }

    /// The error for a name that is never defined.
    fn unknown(&self, name: &str, span: Span) -> Diagnostic {
        let mut known: Vec<&str> = self.names.keys().map(String::as_str).collect();
        known.sort_unstable();
        Diagnostic::new(codes::UNKNOWN_NAME, format!("there is no label {}", quoted(name)))
            .label(span, "not defined")
            .suggest(name, known)
            .fact(format!("`{name}:` marks a place, and `const {name} = 1` names a number"))
    }
}

/// Encodes a calculation. `ways` are the spellings of one formula.
fn assign(into: Register, ways: &[String], span: Span) -> Result<Vec<u8>, Diagnostic> {
    match (into, &*ways[0]) {
        (Register::M, "D") => Ok(vec![STORE]),
        (Register::M, _) => Err(not_stored(span)),
        // The ALU has no plain copy.
        (Register::A, "D") => Ok(vec![0, known_calculation(into, "D + A")]),
        (Register::D, "A") => {
            Ok(vec![known_calculation(into, "0"), known_calculation(into, "D + A")])
        }
        (_, formula) => match ways.iter().find_map(|way| calculation(into, way)) {
            Some(byte) => Ok(vec![byte]),
            None => {
                let problem = format!("the CPU cannot work out `{formula}`");
                let error = impossible(&problem, span).fact(
                    "`+`, `-`, `and`, `or` and `xor` take A with D, or A with M. `+ 1`, `- 1` and \
                     `not` take A or D",
                );
                Err(match formula.contains('M') {
                    true => error.help("fetch the byte first, with `A = M` or `D = M`"),
                    false => error.help("put a constant in A first, as in `A = 2` and `D = D + A`"),
                })
            }
        },
    }
}

/// Encodes a formula that the ALU is known to have.
fn known_calculation(into: Register, formula: &str) -> u8 {
    calculation(into, formula).expect("the ALU has this function")
}

/// Converts a number to a byte, in two's complement if it is negative.
pub(crate) fn byte(number: i64, span: Span) -> Result<u8, Diagnostic> {
    u8::try_from(number).or_else(|_| i8::try_from(number).map(i8::cast_unsigned)).map_err(|_| {
        Diagnostic::new(codes::NOT_A_BYTE, format!("{number} does not fit in a byte"))
            .label(span, "not from -128 to 255")
    })
}

/// The error for the first thing that does not fit in a program.
pub(crate) fn too_long(span: Span) -> Diagnostic {
    Diagnostic::new(codes::TOO_LONG, format!("a program is at most {MAX_BYTES} bytes long"))
        .label(span, "there is no room for this")
}

/// The error for a statement that parses, but that the CPU cannot do.
fn impossible(problem: &str, span: Span) -> Diagnostic {
    Diagnostic::new(codes::NO_SUCH_INSTRUCTION, problem).label(span, "no instruction does this")
}

/// The error for storing anything but D in memory.
fn not_stored(span: Span) -> Diagnostic {
    impossible("only D can be stored in memory", span).help("put the value in D, then `M = D`")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(text: &str) -> Vec<u8> {
        assemble(FileId::default(), text).unwrap()
    }

    #[test]
    fn labels_resolve_forwards_and_backwards() {
        assert_eq!(bytes("top:\nA = last\nA = top\nlast:\nhalt\n"), [2, 0, 0xf0]);
    }

    #[test]
    fn a_large_constant_takes_two_bytes_and_moves_later_labels() {
        let program = bytes("A = last\nA = 200\nlast:\nhalt\n");
        assert_eq!((program[0], program.len()), (3, 4));
    }

    #[test]
    fn each_broken_line_gets_one_error() {
        let errors = assemble(FileId::default(), "D = = 1\nhalt\nD = = 2\n").unwrap_err();
        assert_eq!(errors.len(), 2);
    }
}
