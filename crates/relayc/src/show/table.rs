//! Tables of inputs and outputs. A row is made alone, so that a long run is never held whole.

use relayc_board::{Direction, Port, Signal};
use relayc_diagnostic::words::{listed, quoted};
use relayc_grade::Line;
use relayc_sim::Fault;
use relayc_stage::Stage;

use super::style::{ERROR, FAINT, STRONG, WARNING, paint};

/// The columns of a table: the inputs, and then the outputs.
pub(crate) struct Columns {
    inputs: Vec<Signal>,
    outputs: Vec<Signal>,
}

impl Columns {
    /// Makes a column for each of `groups`, and for each port that is in none.
    pub(crate) fn new<'a>(ports: impl IntoIterator<Item = &'a Port>, groups: &[Signal]) -> Self {
        let signals = Signal::on(ports, groups).into_iter();
        let (inputs, outputs) = signals.partition(|it| it.direction == Direction::Input);
        Self { inputs, outputs }
    }

    pub(crate) fn heading(&self) -> String {
        let names = |signals: &[Signal]| {
            paint(STRONG, String::from_iter(signals.iter().map(|it| cell(it, &it.name))))
        };
        join(&names(&self.inputs), &names(&self.outputs))
    }

    /// Formats a row, given the value of each pin.
    pub(crate) fn row(&self, inputs: &[u8], outputs: &[String]) -> String {
        self.row_saying(inputs, &cells(&self.outputs, outputs))
    }

    /// Formats a row with a fault in place of the outputs.
    pub(crate) fn faulty_row(&self, inputs: &[u8], fault: &Fault) -> String {
        self.row_saying(inputs, &paint(ERROR, format!(" {}", fault.name())))
    }

    fn row_saying(&self, inputs: &[u8], outputs: &str) -> String {
        join(&cells(&self.inputs, &Vec::from_iter(inputs.iter().map(u8::to_string))), outputs)
    }

    /// Formats a stage's truth table, if that is short.
    pub(crate) fn of_small_stage(stage: &Stage) -> Option<String> {
        let (table, columns) =
            (relayc_grade::truth_table(stage)?, Columns::new(stage.ports(), stage.groups()));
        let rows =
            table.rows.iter().map(|row| columns.row(&row.inputs, &values(&row.outputs)) + "\n");
        Some(format!("{}\n{}", columns.heading(), rows.collect::<String>()))
    }

    /// Formats a whole table. `other` introduces what the second source has, in the lines where
    /// that differs.
    pub(crate) fn lines<'l>(
        &self,
        lines: impl IntoIterator<Item = &'l Line>,
        other: &str,
    ) -> String {
        let mut text = self.heading() + "\n";
        for line in lines {
            text += &match &line.given {
                Ok(outputs) => self.row(&line.inputs, &values(outputs)),
                Err(fault) => self.faulty_row(&line.inputs, fault),
            };
            if let Some(wanted) = line.wanted.as_ref().filter(|_| !line.agrees()) {
                let wanted = wanted.as_ref().map_or_else(
                    |it| it.name().to_owned(),
                    |it| Vec::from_iter(numbers(&self.outputs, &values(it))).join(" "),
                );
                text += &paint(ERROR, format!("  ✗ {other} {wanted}"));
            }
            text.push('\n');
        }
        text
    }
}

/// Lines that name the inputs that only one side of a comparison has, and the likely slip.
pub(crate) fn differing_inputs(first: &[&str], second: &[&str]) -> Vec<String> {
    let [only_first, only_second] = [(first, second), (second, first)].map(|(own, other)| {
        own.iter().copied().filter(|name| !other.contains(name)).collect::<Vec<_>>()
    });
    let sides = [("first", &only_first), ("second", &only_second)].into_iter();
    let sides: Vec<String> = sides
        .filter(|(_, names)| !names.is_empty())
        .map(|(side, names)| format!("only the {side} has {}", listed(names.iter().copied())))
        .collect();
    if sides.is_empty() {
        return Vec::new();
    }
    let heading = format!("{}: {}.", paint(WARNING, "Their inputs differ"), sides.join("; "));
    let case = only_first.iter().find_map(|name| {
        let twin = only_second.iter().find(|other| other.eq_ignore_ascii_case(name))?;
        Some(format!("Letter case counts: {} is not {}.", quoted(name), quoted(twin)))
    });
    let is_input = |letter: &&str| first.contains(letter) || second.contains(letter);
    let product = only_first.iter().chain(&only_second).find_map(|name| {
        let letters: Vec<&str> = name.split_inclusive(|_| true).collect();
        (letters.len() > 1 && letters.iter().all(is_input)).then(|| {
            let product = quoted(&letters.join(" and "));
            format!("{} is one name. For a product, write {product}.", quoted(name))
        })
    });
    [heading].into_iter().chain(case).chain(product).collect()
}

/// Formats output values, with `-` for one that may be anything.
fn values(outputs: &[Option<u8>]) -> Vec<String> {
    outputs.iter().map(|value| value.map_or("-".to_owned(), |value| value.to_string())).collect()
}

/// The value of each signal, given that of each pin. A group whose pins are not all 0 or 1 is shown
/// pin by pin.
fn numbers(signals: &[Signal], pins: &[String]) -> impl Iterator<Item = String> {
    Signal::share(signals, pins).map(|(_, own)| match u32::from_str_radix(&own.concat(), 2) {
        Ok(number) if own.len() > 1 => number.to_string(),
        Err(_) if own.iter().all(|pin| *pin == own[0]) => own[0].clone(),
        _ => own.concat(),
    })
}

fn cells(signals: &[Signal], pins: &[String]) -> String {
    signals.iter().zip(numbers(signals, pins)).map(|(signal, value)| cell(signal, &value)).collect()
}

fn cell(signal: &Signal, text: &str) -> String {
    let width = signal.name.len().max(1 + signal.max_value().ilog10() as usize);
    format!(" {text:>width$}")
}

fn join(inputs: &str, outputs: &str) -> String {
    format!(" {inputs} {}{outputs}", paint(FAINT, "│"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differing_inputs_are_named_with_the_likely_slip() {
        assert!(differing_inputs(&["a", "b"], &["b", "a"]).is_empty());
        assert_eq!(differing_inputs(&["a"], &["A"])[1], "Letter case counts: `a` is not `A`.");
        let product = "`ab` is one name. For a product, write `a and b`.";
        assert_eq!(differing_inputs(&["ab"], &["a", "b"])[1], product);
    }
}
