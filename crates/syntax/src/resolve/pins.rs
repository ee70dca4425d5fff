//! Matches the pins that are drawn with those that are declared.

use std::collections::{HashMap, HashSet};

use relayc_board::Port;
use relayc_diagnostic::words::{listed, nearest};
use relayc_diagnostic::{Diagnostic, MAX_SHOWN, Span};

use super::Resolver;
use crate::codes;
use crate::picture::DrawnPin;

impl Resolver<'_> {
    /// Adds a pin for each port, and returns where each is drawn.
    pub(super) fn add_pins(&mut self, ports: &[Port], are_all_known: bool) -> Vec<Option<Span>> {
        let index_of: HashMap<&str, usize> =
            ports.iter().map(|port| &*port.name).zip(0..).collect();
        let mut drawn: Vec<Option<&DrawnPin>> = vec![None; ports.len()];
        let mut unknown = Vec::new();
        for pin in &self.sketch.pins {
            match index_of.get(&*pin.name).map(|&index| &mut drawn[index]) {
                None => unknown.push(pin),
                Some(Some(first)) => self.report.add(drawn_twice(pin, first)),
                Some(slot) => *slot = Some(pin),
            }
        }
        for (port, pin) in ports.iter().zip(&drawn) {
            let face = pin.and_then(|pin| pin.face);
            self.board.add_pin(port.clone(), face).expect("a sketch has pins on distinct faces");
        }

        let unplaced = ports.iter().zip(&drawn).filter(|(_, pin)| pin.is_none());
        let mut unplaced: Vec<&Port> = unplaced.map(|(port, _)| port).collect();
        if are_all_known && !self.header.pins_in_doubt {
            self.report_unknown(&unknown, ports, &mut unplaced);
        }
        self.report_unplaced(unplaced);
        drawn.into_iter().map(|pin| Some(pin?.span)).collect()
    }

    /// Reports the pins that are drawn but not declared. A misspelt pin is one typo, so the pin
    /// that it was meant for is taken off `unplaced`.
    fn report_unknown(&mut self, unknown: &[&DrawnPin], ports: &[Port], unplaced: &mut Vec<&Port>) {
        for pin in unknown {
            let name = &pin.name;
            let error = Diagnostic::new(codes::UNKNOWN_PIN, format!("there is no pin `{name}`"))
                .label(pin.span, "not declared");
            if self.report.is_full() {
                return self.report.add(error);
            }
            let meant = match (unknown, &unplaced[..]) {
                ([_], [only]) => Some(&*only.name),
                _ => nearest(name, unplaced.iter().map(|port| &*port.name)),
            };
            let names = listed(ports.iter().map(|port| &*port.name));
            self.report.add(match (meant, &self.header.stage) {
                (Some(meant), _) => error
                    .help(format!("did you mean `{meant}`?"))
                    .mend(pin.span, format!("({meant})")),
                (None, Some(_)) => error.fact(format!("the pins of this stage are {names}")),
                (None, None) => error.help(format!(
                    "declare it with `input {name}` or `output {name}`, or name a `stage`"
                )),
            });
            let meant = meant.map(str::to_owned);
            unplaced.retain(|port| Some(&port.name) != meant.as_ref());
        }
    }

    /// Reports the pins that are declared but not drawn. Says nothing of a pin that may be in the
    /// text that could not be read.
    fn report_unplaced(&mut self, mut unplaced: Vec<&Port>) {
        let unread = &self.sketch.unread;
        let garbled = unread.split(' ').filter(|word| word.contains(['(', ')'])).count();
        if unplaced.len() <= garbled {
            return;
        }
        let words = unread.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let words: HashSet<&str> = words.collect();
        unplaced.retain(|port| !words.contains(&*port.name));
        for port in unplaced.into_iter().take(MAX_SHOWN + 1) {
            self.report.add_recoverable(self.unplaced(port));
        }
    }

    /// The error for a pin that is declared but not drawn.
    fn unplaced(&self, port: &Port) -> Diagnostic {
        let Port { name, direction, .. } = port;
        let declared = self.header.ports.iter().find(|declared| declared.value.name == *name);
        let (span, label) = match (declared, &self.header.stage) {
            (Some(declared), _) => (declared.span, "declared here".to_owned()),
            (None, Some(stage)) => (stage.span, format!("this stage has the {direction} `{port}`")),
            (None, None) => unreachable!("a port comes from a statement or from the stage"),
        };
        Diagnostic::new(codes::UNPLACED_PIN, format!("{direction} `{name}` is not in the picture"))
            .label(span, label)
            .help(format!("write `({name})` outside the grid, with a lead to a border cell"))
    }
}

/// The error for a pin that is in the picture twice.
fn drawn_twice(pin: &DrawnPin, first: &DrawnPin) -> Diagnostic {
    Diagnostic::new(codes::PIN_DRAWN_TWICE, format!("pin `{}` is drawn twice", pin.name))
        .label(pin.span, "again here")
        .label(first.span, "first here")
        .help("a pin enters the board once. Branch its wire at a `+` to use it in two places")
}
