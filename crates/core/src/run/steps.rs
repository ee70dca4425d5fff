//! Steps as text, such as `a=1 b=0x2f` or `repeat 200: clk=1; clk=0`.

use std::collections::HashMap;
use std::ops::Range;

use relayc_board::{Direction, Signal};
use relayc_diagnostic::words::{grouped, listed, parse_number, quoted};
use relayc_diagnostic::{Diagnostic, FileId, MAX_SHOWN, Sources, Span, lines};
use relayc_sim::Netlist;
use relayc_stage::value;

use crate::codes;
use crate::compile::diagnose::{InputKind, diagnose};

/// The most times that one line can be repeated.
const MAX_REPEAT_COUNT: u32 = 100_000_000;

/// One entry in a run of steps.
#[derive(Clone, Copy, Debug)]
enum Entry {
    /// An input takes a value.
    Set(u32, u8),
    /// The step is taken.
    Step,
    /// So many of the entries before this one are gone through again, so many times.
    Again { entries: u32, times: u32 },
}

/// A run of steps for one board.
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    netlist: &'a Netlist,
    /// Each input pin and each group of them, with the index of its first pin.
    inputs: HashMap<String, (u32, Signal)>,
    changes: Vec<Entry>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Steps<'a> {
    /// Makes an empty run for a board's inputs.
    pub fn new(netlist: &'a Netlist) -> Self {
        let pins = Vec::from_iter((0..).zip(netlist.inputs().map(|it| Signal::from(&it.port))));
        let signals = netlist.signals(Direction::Input);
        let whole = Signal::share(&signals, &pins).map(|(signal, own)| (own[0].0, signal.clone()));
        let inputs = whole.chain(pins.iter().cloned()).map(|input| (input.1.name.clone(), input));
        Self { netlist, inputs: inputs.collect(), changes: Vec::new(), warnings: Vec::new() }
    }

    /// Whether there are no steps.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Adds a step in which no input changes.
    pub fn push_unchanged(&mut self) {
        self.changes.push(Entry::Step);
    }

    /// Adds a step for each line that is not blank or a comment. Returns the errors.
    pub fn read(&mut self, sources: &Sources, file: FileId) -> Vec<Diagnostic> {
        let found = self.read_text(file, &sources[file].text);
        let reread = |text: &str| Self::new(self.netlist).read_text(file, text);
        diagnose(InputKind::Steps, sources, file, found, reread)
    }

    /// Adds the steps in a text, and returns the errors as the parser finds them.
    fn read_text(&mut self, file: FileId, text: &str) -> Vec<Diagnostic> {
        let steps = lines(text).filter_map(|(start, line)| {
            let code = line.split_once("//").map_or(line, |(code, _)| code);
            (!code.trim().is_empty()).then_some((start, code))
        });
        let errors = steps.filter_map(|(start, code)| self.read_line(file, start, code).err());
        errors.take(MAX_SHOWN + 1).collect()
    }

    /// The warnings about the steps that have been read.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// For each `repeat` line, the indexes in the whole run of the steps that it takes.
    pub fn list_repeat_ranges(&self) -> Vec<Range<u64>> {
        let (mut ranges, mut step_count) = (Vec::new(), 0);
        for (index, entry) in self.changes.iter().enumerate() {
            match *entry {
                Entry::Set(..) => {}
                Entry::Step => step_count += 1,
                Entry::Again { entries, times } => {
                    let body = &self.changes[index - entries as usize..index];
                    let period =
                        body.iter().filter(|entry| matches!(entry, Entry::Step)).count() as u64;
                    let start = step_count - period;
                    step_count += period * u64::from(times);
                    ranges.push(start..step_count);
                }
            }
        }
        ranges
    }

    /// Calls `run` with every input's value at each step, until it returns an error.
    pub fn try_for_each<E>(&self, mut run: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut values = vec![0; self.netlist.inputs().count()];
        for (at, entry) in self.changes.iter().enumerate() {
            let (entries, times) = match *entry {
                Entry::Again { entries, times } => {
                    (&self.changes[at - entries as usize..at], times)
                }
                _ => (std::slice::from_ref(entry), 1),
            };
            for entry in (0..times).flat_map(|_| entries) {
                match *entry {
                    Entry::Set(input, value) => values[input as usize] = value,
                    _ => run(&values)?,
                }
            }
        }
        Ok(())
    }

    /// Adds the step on a line, or the steps that it repeats. It starts at byte `start` of its file.
    fn read_line(&mut self, file: FileId, start: usize, code: &str) -> Result<(), Diagnostic> {
        let is_repeat =
            |head: &str| tokens(head).next().is_some_and(|it| it.1.eq_ignore_ascii_case("repeat"));
        let Some((head, body)) = code.split_once(':').filter(|(head, _)| is_repeat(head)) else {
            return self.read_step(file, start, code);
        };
        let count =
            head.trim_start_matches(|it: char| !it.is_ascii_alphabetic())["repeat".len()..].trim();
        let times = parse_number(count)
            .filter(|it| (1..=MAX_REPEAT_COUNT).contains(it))
            .ok_or_else(|| {
                let message =
                    format!("`repeat` takes a count from 1 to {}", grouped(MAX_REPEAT_COUNT));
                error(message, file.span(start..start + head.len()))
                    .help("write, for example, \"repeat 200: clk=1; clk=0\"")
            })?;
        let (first, mut at) = (self.changes.len(), start + head.len() + 1);
        for step in body.trim_end().trim_end_matches(';').split(';') {
            self.read_step(file, at, step)?;
            at += step.len() + 1;
        }
        let entries = (self.changes.len() - first) as u32;
        self.changes.push(Entry::Again { entries, times: times - 1 });
        Ok(())
    }

    /// Adds one step, which starts at byte `start` of its file.
    fn read_step(&mut self, file: FileId, start: usize, code: &str) -> Result<(), Diagnostic> {
        let mut tokens = tokens(code)
            .map(|(at, token)| (token, file.span(start + at..start + at + token.len())));
        let mut named = Vec::new();
        while let Some((name, name_span)) = tokens.next() {
            let (false, Some(("=", _)), Some((value, value_span))) =
                (name == "=", tokens.next(), tokens.next())
            else {
                return Err(error(format!("{} is not a setting", quoted(name)), name_span)
                    .help("a step is one or more `name=value`, such as \"a=1 b=0x2f\""));
            };
            let (first, input) =
                self.inputs.get(name).ok_or_else(|| self.unknown_input(name, name_span))?;
            let pins = *first..*first + input.port_count() as u32;
            if named.iter().any(|pin| pins.contains(pin)) {
                return Err(error(format!("`{name}` is set twice in one step"), name_span));
            }
            named.extend(pins.clone());
            if !value::is_dont_care(value) {
                let number = read_value(input, value, value_span, &mut self.warnings)?;
                self.changes
                    .extend(pins.zip(input.spread(number)).map(|(pin, it)| Entry::Set(pin, it)));
            }
        }
        self.changes.push(Entry::Step);
        Ok(())
    }

    /// The error for a setting of something that is not an input.
    fn unknown_input(&self, name: &str, span: Span) -> Diagnostic {
        let [inputs, outputs] =
            [Direction::Input, Direction::Output].map(|it| self.netlist.signals(it));
        let names = || inputs.iter().map(|input| &*input.name);
        let pins = self.netlist.outputs().map(|it| &it.port.name);
        match outputs.iter().map(|it| &it.name).chain(pins).any(|output| output == name) {
            true => error(format!("`{name}` is an output"), span),
            false => {
                error(format!("there is no input {}", quoted(name)), span).suggest(name, names())
            }
        }
        .fact(format!("the inputs are: {}", listed(names())))
    }
}

/// What a number puts on an input. One that looks binary is still decimal, with a warning.
fn read_value(
    input: &Signal,
    text: &str,
    span: Span,
    warnings: &mut Vec<Diagnostic>,
) -> Result<u32, Diagnostic> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let number = parse_number(digits).map(|number| sign * i64::from(number));
    let binary = format!("0b{text}");
    let meant = parse_number(&binary).filter(|&it| it <= input.max_value());
    let help =
        meant.map(|meant| format!("for binary, write {}, which is {meant}", quoted(&binary)));

    let Some(bits) = number.and_then(|number| value::bits_of(number, input.bits)) else {
        let (least, most) = value::range_of(input.bits).into_inner();
        let message = format!("`{}` takes {least} to {most}, not {}", input.name, quoted(text));
        let spellings = "a value is decimal, or hexadecimal after `0x`, or binary after `0b`";
        return Err(error(message, span).help(help.as_deref().unwrap_or(spellings)));
    };
    if let Some(help) = help.filter(|_| text.starts_with('0') && meant != Some(bits))
        && warnings.len() <= MAX_SHOWN
    {
        let message = format!("{} is read as decimal, so it is {bits}", quoted(text));
        let warning = Diagnostic::new(codes::LOOKS_BINARY, message);
        warnings.push(warning.label(span, "looks like binary").help(help));
    }
    Ok(bits)
}

/// Each word and `=` of a step, with its offset. Commas and any kind of space separate them.
fn tokens(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_gap = |it: char| it.is_whitespace() || it == ',';
    let mut rest = code;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let at = code.len() - rest.len();
        let length = rest.find(|it| is_gap(it) || it == '=').map_or(rest.len(), |end| end.max(1));
        let token;
        (token, rest) = rest.split_at(length);
        (!token.is_empty()).then_some((at, token))
    })
}

/// The error for a malformed step.
fn error(message: String, span: Span) -> Diagnostic {
    Diagnostic::new(codes::MALFORMED_STEP, message).label(span, "here")
}
