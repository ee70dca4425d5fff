//! Parses the text of a BLIF file into its models.

use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, FileId, Span, lines};

use crate::{inexpressible, unreadable};

/// The commands that give only timing, area or attributes.
const IGNORED: [&str; 21] = [
    ".area",
    ".attr",
    ".clock_event",
    ".cname",
    ".cycle",
    ".default_input_arrival",
    ".default_input_drive",
    ".default_max_input_load",
    ".default_output_load",
    ".default_output_required",
    ".delay",
    ".input_arrival",
    ".input_drive",
    ".max_input_load",
    ".output_load",
    ".output_required",
    ".param",
    ".wire",
    ".wire_load_slope",
    ".latch_order",
    ".and_gate_delay",
];

/// One model, as it is written.
#[derive(Default)]
pub(super) struct Model<'a> {
    pub name: &'a str,
    /// The inputs, and any clocks, each with its line.
    pub inputs: Vec<(&'a str, Span)>,
    pub outputs: Vec<(&'a str, Span)>,
    pub commands: Vec<(Command<'a>, Span)>,
    /// The commands after `.exdc`, which give the outputs' don't-cares.
    pub dont_cares: Option<Vec<(Command<'a>, Span)>>,
}

/// A command that drives nets.
pub(super) enum Command<'a> {
    /// `.names`: its inputs and then its output, its cubes, and the value that they give.
    Names { nets: Vec<&'a str>, cubes: Vec<Vec<Option<bool>>>, value: bool },
    /// `.latch`, with its type and its control if it has them.
    Latch { data: &'a str, output: &'a str, control: Option<[&'a str; 2]>, initial: Option<bool> },
    /// `.subckt`: a model, and the net on each of its pins.
    Instance { model: &'a str, pins: Vec<(&'a str, &'a str)> },
}

/// Parses a file, which has at least one model.
pub(super) fn parse(file: FileId, text: &str) -> Result<Vec<Model<'_>>, Diagnostic> {
    let (mut models, mut is_open) = (Vec::<Model>::new(), false);
    for (words, span) in logical_lines(file, text) {
        let (first, rest) = (words[0].to_ascii_lowercase(), &words[1..]);
        if first == ".model" || models.is_empty() {
            is_open = true;
            models.push(Model::default());
        }
        let model = models.last_mut().filter(|_| is_open);
        let model = model
            .ok_or_else(|| unreadable("this comes after `.end`, and starts no `.model`", span))?;
        let pins = rest.iter().map(|&name| (name, span));
        let has_dont_cares = model.dont_cares.is_some();
        let commands = model.dont_cares.as_mut().unwrap_or(&mut model.commands);
        match &*first {
            ".model" => model.name = rest.first().unwrap_or(&""),
            ".inputs" | ".outputs" if has_dont_cares => {}
            ".inputs" | ".clock" => model.inputs.extend(pins),
            ".outputs" => model.outputs.extend(pins),
            ".exdc" => _ = model.dont_cares.get_or_insert_default(),
            ".end" => is_open = false,
            known if IGNORED.contains(&known) => {}
            name if name.starts_with('.') => commands.push((command(name, rest, span)?, span)),
            _ => add_cube(commands.last_mut().map(|it| &mut it.0), &words, span)?,
        }
    }
    if models.is_empty() {
        Err(unreadable("the file has no model", file.span(0..0)))
    } else {
        Ok(models)
    }
}

/// The words of each line that has any, less comments, and with lines that end in `\` joined.
fn logical_lines(file: FileId, text: &str) -> Vec<(Vec<&str>, Span)> {
    let (mut joined, mut goes_on) = (Vec::<(Vec<&str>, Span)>::new(), false);
    for (start, line) in lines(text) {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let words = code.trim_end_matches('\\').split_whitespace();
        match joined.last_mut().filter(|_| goes_on) {
            Some((earlier, _)) => earlier.extend(words),
            None => joined.push((words.collect(), file.span(start..start + code.len()))),
        }
        goes_on = code.ends_with('\\');
    }
    joined.retain(|(words, _)| !words.is_empty());
    joined
}

fn command<'a>(name: &str, words: &[&'a str], span: Span) -> Result<Command<'a>, Diagnostic> {
    let initial = |word: Option<&&str>| match word.copied() {
        Some("0") => Ok(Some(false)),
        Some("1") => Ok(Some(true)),
        None | Some("2" | "3") => Ok(None),
        Some(other) => {
            Err(unreadable(format!("a latch starts at 0, 1, 2 or 3, not {}", quoted(other)), span))
        }
    };
    Ok(match (name, words) {
        (".names", [_, ..]) => {
            Command::Names { nets: words.to_vec(), cubes: Vec::new(), value: true }
        }
        (".conn", [_, _]) => {
            Command::Names { nets: words.to_vec(), cubes: vec![vec![Some(true)]], value: true }
        }
        (".latch", &[data, output] | &[data, output, _]) => {
            Command::Latch { data, output, control: None, initial: initial(words.get(2))? }
        }
        (".latch", &[data, output, kind, control] | &[data, output, kind, control, _]) => {
            let control = (control != "NIL").then_some([kind, control]);
            Command::Latch { data, output, control, initial: initial(words.get(4))? }
        }
        (".subckt", [model, pins @ ..]) => {
            let pins = pins.iter().map(|pin| pin.split_once('=')).collect::<Option<_>>();
            Command::Instance {
                model,
                pins: pins.ok_or_else(|| unreadable("each pin needs `name=net`", span))?,
            }
        }
        (".names" | ".conn" | ".latch" | ".subckt", _) => {
            return Err(unreadable(format!("`{name}` has the wrong number of words"), span));
        }
        (".gate" | ".mlatch", _) => {
            let message = format!("`{name}` uses a library of cells, which the file does not have");
            return Err(
                inexpressible(message, span).help("in ABC, run `unmap` before `write_blif`")
            );
        }
        (".blackbox" | ".search" | ".start_kiss", _) => {
            return Err(inexpressible(
                format!("`{name}` is not supported: a stage needs all of its gates in this file"),
                span,
            ));
        }
        _ => return Err(unreadable(format!("{} is not a command of BLIF", quoted(name)), span)),
    })
}

/// Adds a row to the `.names` that it is under.
fn add_cube(command: Option<&mut Command>, words: &[&str], span: Span) -> Result<(), Diagnostic> {
    let Some(Command::Names { nets, cubes, value }) = command else {
        return Err(unreadable("this is no command, and is not under a `.names`", span));
    };
    let literal = |it| match it {
        '0' | '1' => Some(Some(it == '1')),
        '-' => Some(None),
        _ => None,
    };
    let row = words.concat().chars().map(literal).collect::<Option<Vec<_>>>();
    let mut cube = row.filter(|row| row.len() == nets.len()).unwrap_or_default();
    let Some(Some(given)) = cube.pop() else {
        let message = format!(
            "this row needs a 0, 1 or - for each of {} inputs, and then a 0 or 1",
            nets.len() - 1
        );
        return Err(unreadable(message, span));
    };
    if std::mem::replace(value, given) != given && !cubes.is_empty() {
        return Err(unreadable("the rows of one `.names` must all end in 1, or all in 0", span));
    }
    cubes.push(cube);
    Ok(())
}
