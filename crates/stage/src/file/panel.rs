//! Reads the table `panel`: the buttons, lamps and status lines that `play` shows for a stage.

use relayc_board::Direction;
use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::listed;
use relayc_formula::report::{ErrorReport, OrReported, all};
use relayc_formula::{Embedded, Expression, Pins};

use super::item::{Item, Record};
use super::weights;
use crate::codes;
use crate::panel::{Colour, Look, Panel, Phrase, PinFormula, Widget, WidgetKind};

/// The most rows, widgets in a row, or status lines.
const MAX_ELEMENTS: usize = 32;

/// The keys of each kind of widget. The first gives its label, and the second its input or value.
const KINDS: [&[&str]; 7] = [
    &["button", "input", "pulse"],
    &["choice", "input", "values", "offered", "masked"],
    &["switch", "input"],
    &["sensor", "input"],
    &["lamp", "value", "colour"],
    &["digit", "segments"],
    &["number", "value", "covered"],
];

/// The state of reading one panel.
struct Reader<'a> {
    /// The text of the whole file.
    text: &'a str,
    /// The stage's pins.
    pins: &'a Pins,
    /// Whether a `choice` has been read, since there may be only one.
    has_choice: bool,
    /// The look of each widget so far.
    looks: Vec<Look>,
}

/// Reads a panel, and the look of each widget in turn. `text` is the whole file.
pub(super) fn read(
    item: Item,
    text: &str,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<(Panel, Vec<Look>)> {
    let mut reader = Reader { text, pins, has_choice: false, looks: Vec::new() };
    let panel = item.record(&["rows", "status", "secret"], report)?;
    let secret = panel.optional("secret", |name| reader.input(name, report).map(|it| it.0));
    let status = panel.optional("status", |lines| {
        all(short_list(lines, report)?.into_iter().map(|line| reader.status(line, report)))
    });
    let rows = panel.require("rows", r#"[[{ lamp = "Light", value = "out" }]]"#, report)?;
    let rows = all(short_list(rows, report)?.into_iter().map(|row| {
        all(short_list(row, report)?.into_iter().map(|widget| reader.widget(widget, report)))
    }));
    Ok((Panel { rows: rows?, status: status?.unwrap_or_default(), secret: secret? }, reader.looks))
}

/// Reads the name of a colour.
pub(super) fn read_colour(item: Item, report: &mut ErrorReport) -> OrReported<Colour> {
    let name = item.string(report)?;
    let colour = Colour::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
    colour.ok_or_else(|| {
        item.wrong(&format!("one of {}", listed(Colour::ALL.map(Colour::name))), report)
    })
}

/// Reads a list of at most [`MAX_ELEMENTS`] elements.
pub(super) fn short_list<'a>(
    item: Item<'a>,
    report: &mut ErrorReport,
) -> OrReported<Vec<Item<'a>>> {
    let list = Some(item.list(report)?).filter(|list| list.len() <= MAX_ELEMENTS);
    list.ok_or_else(|| item.wrong(&format!("a list of {MAX_ELEMENTS} at most"), report))
}

impl Reader<'_> {
    /// Reads a widget, whose kind is told by the key that holds its label.
    fn widget(&mut self, item: Item, report: &mut ErrorReport) -> OrReported<Widget> {
        let entries = item.entries(report)?;
        let keys = KINDS.into_iter().find(|keys| entries.iter().any(|it| it.key == keys[0]));
        let keys = keys.ok_or_else(|| {
            item.wrong(&format!("one of {}", listed(KINDS.map(|it| it[0]))), report)
        })?;
        let widget = item.record(keys, report)?;
        let label = widget.text(keys[0], "", report)?;
        let mut flag = |key| Ok(widget.optional(key, |it| it.flag(report))? == Some(true));
        let (pulses, is_covered) = (flag("pulse")?, flag("covered")?);
        let subject = widget.require(keys[1], "\"a\"", report)?;
        let kind = match keys[0] {
            "button" | "switch" | "sensor" => match self.input(subject, report)? {
                (input, 1) => WidgetKind::Button { input, pulses },
                _ => return Err(subject.wrong("an input of one bit", report)),
            },
            "choice" if std::mem::replace(&mut self.has_choice, true) => {
                let error =
                    Diagnostic::new(codes::DEFINED_TWICE, "a panel has one `choice` at most");
                return report.fail(error.label(item.span, "the second"));
            }
            "choice" => self.choice(&widget, subject, report)?,
            "lamp" => {
                WidgetKind::Lamp(self.formula(&subject.source(self.text, report)?, 1, report)?)
            }
            _ => {
                let bits = if keys[0] == "digit" { 7 } else { PinFormula::BITS };
                let value = self.formula(&subject.source(self.text, report)?, bits, report)?;
                WidgetKind::Number { value, is_covered }
            }
        };
        let colour = widget.optional("colour", |it| read_colour(it, report))?;
        self.looks.push(match keys[0] {
            "digit" => Look::Digit,
            "switch" => Look::Switch,
            "sensor" => Look::Sensor,
            _ => colour.map_or(Look::Plain, Look::Lamp),
        });
        Ok(Widget { label, kind })
    }

    /// Reads a `choice`, and compiles its `offered` condition once for each value.
    fn choice(
        &self,
        widget: &Record,
        input: Item,
        report: &mut ErrorReport,
    ) -> OrReported<WidgetKind> {
        let (input, most) = self.input(input, report)?;
        let range = widget.require("values", "\"1-12\"", report)?;
        let values =
            weights::parse_values(range.string(report)?, u8::try_from(most).unwrap_or(u8::MAX))
                .ok_or_else(|| {
                    range.wrong("a range of the input's values, as in \"1-12\"", report)
                })?;
        let is_masked = self.condition(widget, "masked", false, report);
        let source = widget.optional("offered", |it| it.source(self.text, report))?;
        let offered = source.as_ref().map(|it| Expression::parse(it, report)).transpose()?;
        // The first mistake ends it, since each value would only repeat that.
        let values = values.map(|value| match &offered {
            Some(offered) => {
                Ok((value, PinFormula(offered.compile(self.pins, 1, Some(value), report)?)))
            }
            None => Ok((value, PinFormula::constant(true))),
        });
        Ok(WidgetKind::Choice {
            input,
            values: values.collect::<OrReported<_>>()?,
            is_masked: is_masked?,
        })
    }

    /// Reads a status line, and the condition for showing it. In its text, a formula in braces
    /// stands for its value.
    fn status(
        &self,
        item: Item,
        report: &mut ErrorReport,
    ) -> OrReported<(PinFormula, Vec<Phrase>)> {
        let line = item.record(&["when", "text"], report)?;
        let when = self.condition(&line, "when", true, report);
        let text = line.require("text", "\"The count is {count}.\"", report)?;
        let (source, mut phrases, mut at) = (text.source(self.text, report)?, Vec::new(), 0);
        while let Some(open) = source.text()[at..].find('{').map(|open| at + open) {
            let close = source.text()[open..].find('}').map(|close| open + close);
            let close = close.filter(|&close| close > open + 1 && phrases.len() < MAX_ELEMENTS);
            let close = close.ok_or_else(|| {
                text.wrong("a formula and a `}` after each `{`, 16 at most", report)
            })?;
            let value = self.formula(&source.slice(open + 1..close), PinFormula::BITS, report)?;
            phrases
                .extend([Phrase::Words(source.text()[at..open].to_owned()), Phrase::Value(value)]);
            at = close + 1;
        }
        phrases.push(Phrase::Words(source.text()[at..].to_owned()));
        Ok((when?, phrases))
    }

    /// Compiles the condition under a key, or else gives the constant `default`.
    fn condition(
        &self,
        record: &Record,
        key: &str,
        default: bool,
        report: &mut ErrorReport,
    ) -> OrReported<PinFormula> {
        let formula =
            record.optional(key, |it| self.formula(&it.source(self.text, report)?, 1, report))?;
        Ok(formula.unwrap_or_else(|| PinFormula::constant(default)))
    }

    /// Compiles a formula over the pins, whose value must fit in `bits` bits.
    fn formula(
        &self,
        source: &Embedded,
        bits: usize,
        report: &mut ErrorReport,
    ) -> OrReported<PinFormula> {
        Expression::parse(source, report)?.compile(self.pins, bits, None, report).map(PinFormula)
    }

    /// Finds the input that an item names, and gives the index of its first pin and its greatest value.
    fn input(&self, name: Item, report: &mut ErrorReport) -> OrReported<(usize, u32)> {
        let pin = self.pins.require(Direction::Input, name.string(report)?, name.span, report)?;
        Ok((pin.ports.start, pin.signal.max_value()))
    }
}
