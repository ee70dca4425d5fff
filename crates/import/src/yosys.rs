//! What Yosys is asked to do with Verilog, and what its complaints mean. Running it is the caller's job.

use std::collections::HashMap;

use relayc_diagnostic::{Diagnostic, FileId, lines};

use crate::circuit::Circuit;
use crate::names::indexed;
use crate::unreadable;

/// The passes from the top module to BLIF. Registers keep the encoding and the initial values that they
/// were written with, and become what `.latch` can say, unless they have an asynchronous reset.
const PASSES: &str = "proc; flatten; tribuf; opt_clean; check -assert; opt -noff; wreduce; alumacc; \
    opt_share; opt -noff; memory_collect; memory_map; opt_clean; techmap; opt -noff -fast; \
    dfflegalize -cell $_DFF_?_ 01 -cell $_DFF_???_ r -cell $_DLATCH_?_ 01 \
    -cell $_DFFSR_???_ 01 -cell $_ALDFF_??_ 01; techmap; opt_clean -purge; write_blif";

/// The script that takes Verilog that has been read to BLIF on stdout. `None` if `top`, the module to
/// take, is no plain name. Without one, Yosys takes the module that uses the others.
pub fn script(top: Option<&str>) -> Option<String> {
    let top = match top {
        None => "-auto-top".to_owned(),
        Some(name) => relayc_board::Port::is_name(name).then(|| format!("-top {name}"))?,
    };
    Some(format!("hierarchy -check {top}; {PASSES}"))
}

/// The name of the module in the BLIF that Yosys wrote.
pub(crate) fn module(blif: &str) -> Option<&str> {
    blif.lines().find_map(|line| line.strip_prefix(".model "))
}

/// Numbers the bits of each port from 0, and notes any `x`. Yosys lists the lowest bit first, but names it
/// as it was declared: `a[3]` for `[0:3]`.
pub(crate) fn adjusted(mut circuit: Circuit, verilog: &str) -> Circuit {
    let mut counts = HashMap::<String, usize>::new();
    for name in circuit.inputs.iter_mut().chain(circuit.outputs.iter_mut().map(|it| &mut it.name)) {
        let Some((port, _)) = indexed(name) else { continue };
        let count = counts.entry(port.to_owned()).or_default();
        *name = format!("{port}[{}]", std::mem::replace(count, *count + 1));
    }
    let is_unknown = |literal: &str| {
        let mut word = literal.chars().take_while(|&it| it.is_ascii_alphanumeric() || it == '_');
        word.any(|it| it.eq_ignore_ascii_case(&'x'))
    };
    if verilog.split('\'').skip(1).any(is_unknown) {
        let note = "Where an `x` is assigned, the stage asks for the value that Yosys chose.";
        circuit.notes.push(note.to_owned());
    }
    circuit
}

/// The error for what Yosys printed as it failed, having read `text` from stdin.
pub fn complaint(file: FileId, text: &str, printed: &str) -> Diagnostic {
    let error = printed.lines().find(|line| line.contains("ERROR: ")).unwrap_or(printed.trim());
    // `check` gives each problem as a warning, and then only counts them.
    let warning = printed.lines().filter_map(|line| line.strip_prefix("Warning: ")).next_back();
    let (place, message) = error.split_once("ERROR: ").unwrap_or(("", error));
    let message = warning.filter(|_| message.contains("check -assert")).unwrap_or(message);
    let number = place
        .strip_prefix("<stdin>:")
        .and_then(|it| it.split([':', '.']).next()?.parse::<usize>().ok());
    let line = number.and_then(|number| lines(text).nth(number.checked_sub(1)?));
    let span = line.map(|(start, line)| file.span(start..start + line.trim_end().len()));
    let said = message.replace('\\', "");
    let error = unreadable(format!("Yosys says: {}", said.trim_end_matches([':', '.'])), span);
    match said.contains("system task") {
        true => error.help("move the testbench to another file"),
        false => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_modules_name_never_becomes_a_command() {
        assert!(script(Some("counter")).unwrap().starts_with("hierarchy -check -top counter;"));
        assert_eq!(script(Some("a; !ls")), None);
    }

    #[test]
    fn a_complaint_is_shown_at_its_line() {
        let error = complaint(FileId::default(), "one\ntwo\n", "<stdin>:2: ERROR: syntax error\n");
        assert_eq!(
            (&*error.message, error.span().unwrap().range()),
            ("Yosys says: syntax error", 4..7)
        );
        let printed =
            "Warning: Wire a.\\z has no driver.\nERROR: Found 1 problems in 'check -assert'.";
        assert_eq!(
            complaint(FileId::default(), "", printed).message,
            "Yosys says: Wire a.z has no driver"
        );
    }
}
