//! Reads the PLA format of Espresso.

use relayc_diagnostic::words::{counted, quoted};
use relayc_diagnostic::{Diagnostic, FileId, Span, lines};
use relayc_logic::{Budget, Lit, Never, Satisfiability};

use crate::circuit::{Circuit, Output, check_pins};
use crate::{inexpressible, unreadable};

/// The solver's work for telling whether any output is given as both 1 and 0.
const OVERLAP_WORK: u64 = 20_000_000;

/// A file's keywords and rows.
#[derive(Default)]
struct Pla<'a> {
    /// `.i` and `.o`.
    counts: [Option<usize>; 2],
    /// `.ilb` and `.ob`.
    names: [Option<(Vec<&'a str>, Span)>; 2],
    /// `.type`, whose letters are the sets that rows give: `f` for 1, `r` for 0 and `d` for any.
    sets: Option<String>,
    /// `.p`.
    promised: Option<(usize, Span)>,
    rows: Vec<(Vec<char>, Span)>,
}

/// Reads a file.
pub(crate) fn read(file: FileId, text: &str) -> Result<Circuit, Diagnostic> {
    let pla = parse(file, text)?;
    let [Some(inputs), Some(outputs)] = pla.counts else {
        return Err(unreadable(
            "a PLA needs `.i` and `.o`, to count its inputs and outputs",
            file.span(0..0),
        ));
    };
    let sets = pla.sets.as_deref().unwrap_or("fd");
    let mut circuit = Circuit::default();
    let literals =
        Vec::from_iter(pla.names_of(0, inputs)?.into_iter().map(|name| circuit.add_input(name)));
    // For each output, where it is 1, where it is 0, and where it may be anything.
    let mut sums = vec![[Lit::ZERO; 3]; outputs];
    for (row, span) in &pla.rows {
        if row.len() != inputs + outputs {
            let message = format!(
                "this row has {}, and needs {inputs} and then {outputs}",
                counted(row.len(), "symbol")
            );
            return Err(unreadable(message, *span));
        }
        let wrong = |symbol: char| {
            unreadable(format!("{} has no meaning here", quoted(&symbol.to_string())), *span)
        };
        let cube = row[..inputs].iter().map(|&symbol| match symbol {
            '0' | '1' => Ok(Some(symbol == '1')),
            '-' | '2' | 'x' | 'X' => Ok(None),
            _ => Err(wrong(symbol)),
        });
        let product = circuit.product(&literals, &cube.collect::<Result<Vec<_>, _>>()?);
        for (sums, &symbol) in sums.iter_mut().zip(&row[inputs..]) {
            let (set, letter) = match symbol {
                '1' | '4' => (0, 'f'),
                '0' => (1, 'r'),
                '-' | '2' | 'x' | 'X' => (2, 'd'),
                '~' | '3' => continue,
                _ => return Err(wrong(symbol)),
            };
            if sets.contains(letter) {
                sums[set] = circuit.or(sums[set], product);
            }
        }
        circuit.check_size(Some(*span))?;
    }
    let mut budget = Budget { work: OVERLAP_WORK, cancel: &Never };
    for (index, (name, [ones, zeros, free])) in
        pla.names_of(1, outputs)?.into_iter().zip(sums).enumerate()
    {
        let both = circuit.graph.and(ones, zeros);
        if circuit.graph.satisfy(both, &mut budget) != Satisfiability::Impossible {
            let name = if name.is_empty() { (index + 1).to_string() } else { quoted(&name) };
            return Err(inexpressible(
                format!("some rows may give output {name} as both 1 and 0"),
                None,
            ));
        }
        let given = if sets.contains('r') { circuit.graph.or(ones, zeros) } else { Lit::ONE };
        let matters = circuit.graph.and(given, !free);
        circuit.outputs.push(Output { name, value: ones, matters });
    }
    if let Some((promised, _)) = pla.promised.filter(|it| it.0 != pla.rows.len()) {
        circuit.notes.push(format!(
            "`.p` counts {}, but the file has {}.",
            counted(promised, "row"),
            pla.rows.len()
        ));
    }
    Ok(circuit)
}

fn parse(file: FileId, text: &str) -> Result<Pla<'_>, Diagnostic> {
    let mut pla = Pla::default();
    for (start, line) in lines(text) {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let (words, span) =
            (Vec::from_iter(code.split_whitespace()), file.span(start..start + code.len()));
        let Some((first, rest)) = words.split_first() else { continue };
        let number = || {
            let number = if let [word] = rest { word.parse::<usize>().ok() } else { None };
            number.ok_or_else(|| unreadable(format!("{} needs a number", quoted(first)), span))
        };
        match &*first.to_ascii_lowercase() {
            key @ (".i" | ".o") => {
                pla.counts[usize::from(key == ".o")] = Some(number()?);
                check_pins(pla.counts.map(Option::unwrap_or_default), Some(span))?;
            }
            key @ (".ilb" | ".ob") => {
                pla.names[usize::from(key == ".ob")] = Some((rest.to_vec(), span))
            }
            ".p" => pla.promised = Some((number()?, span)),
            ".type" => match rest.concat().to_ascii_lowercase() {
                sets if matches!(&*sets, "f" | "fd" | "fr" | "fdr") => pla.sets = Some(sets),
                other => {
                    return Err(inexpressible(
                        format!("the type {} is not f, fd, fr or fdr", quoted(&other)),
                        span,
                    ));
                }
            },
            ".e" | ".end" => break,
            key @ (".mv" | ".label" | ".symbolic" | ".symbolic-output" | ".kiss" | ".pair"
            | ".phase") => {
                return Err(inexpressible(
                    format!("`{key}` is not supported: a stage has plain bits"),
                    span,
                ));
            }
            key if key.starts_with('.') => {
                return Err(unreadable(
                    format!("{} is not a keyword of a PLA", quoted(first)),
                    span,
                ));
            }
            _ => pla.add_symbols(
                code.chars().filter(|&it| !it.is_whitespace() && it != '|').collect(),
                span,
            ),
        }
    }
    Ok(pla)
}

impl Pla<'_> {
    /// Adds a line to the row above, if that is short by at least as much, or else starts a row.
    fn add_symbols(&mut self, symbols: Vec<char>, span: Span) {
        let length: usize = self.counts.iter().flatten().sum();
        match self.rows.last_mut().filter(|(row, _)| row.len() + symbols.len() <= length) {
            Some((row, _)) => row.extend(symbols),
            None => self.rows.push((symbols, span)),
        }
    }

    /// The names of the inputs, for side 0, or of the outputs. They are empty if the file has none.
    fn names_of(&self, side: usize, count: usize) -> Result<Vec<String>, Diagnostic> {
        match &self.names[side] {
            None => Ok(vec![String::new(); count]),
            Some((names, _)) if names.len() == count => {
                Ok(names.iter().map(|&it| it.to_owned()).collect())
            }
            Some((names, span)) => Err(unreadable(
                format!("this has {}, and needs {count}", counted(names.len(), "name")),
                *span,
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{import, pins, refusal, table};

    #[test]
    fn the_type_says_what_each_symbol_means() {
        for (kind, expected) in [
            ("", "0 0 1 x"),
            (".type f", "0 0 1 1"),
            (".type fr", "x 0 1 1"),
            (".type fdr", "x 0 1 x"),
        ] {
            let stage =
                import().pla(&format!(".i 2\n.o 1\n{kind}\n1- 1\n01 0\n11 -\n00 ~\n.e\n")).unwrap();
            assert_eq!(
                (pins(&stage), table(&stage)),
                ("i0 i1 -> o0".into(), expected.into()),
                "{kind}"
            );
        }
    }

    #[test]
    fn blanks_bars_and_line_ends_inside_a_row_mean_nothing() {
        let read = |rows: &str| {
            import().pla(&format!(".i 3\n.o 2\n.ilb a b c\n.ob y z\n{rows}")).unwrap().text
        };
        assert_eq!(read("1 0 - | 1 0\r\n 0|11\n  01 # two\n"), read("10- 10\n011 01"));
    }

    #[test]
    fn outputs_are_one_number_only_if_they_matter_together() {
        let read = |rows: &str| {
            pins(&import().pla(&format!(".i 1\n.o 2\n.ob y[1] y[0]\n{rows}")).unwrap())
        };
        assert_eq!([read("1 10\n0 --"), read("1 10\n0 -1")], ["i0 -> y[2]", "i0 -> y_1 y_0"]);
    }

    #[test]
    fn what_is_wrong_is_named() {
        for (text, why) in [
            ("1 1\n11 1", "has 2 symbols"),
            ("1? 1", "`?`"),
            (".mv 3 1 2", "`.mv`"),
            (".ilb a", "needs 2"),
            (".type fr\n1- 1\n-1 0", "both 1 and 0"),
            (".i 99999999999", "bits of input"),
        ] {
            let found = refusal(import().pla(&format!(".i 2\n.o 1\n{text}\n")));
            assert!(found.contains(why), "{text}: {found}");
        }
    }
}
