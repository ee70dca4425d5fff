//! Reads the table `weights`: how often random steps give an input each value.

use std::ops::RangeInclusive;

use relayc_board::Direction;
use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::{parse_number, quoted};
use relayc_formula::report::{ErrorReport, OrReported, all};
use relayc_formula::{Pin, Pins};

use super::item::Item;
use crate::{Weight, codes};

/// The largest weight.
const MAX_SHARE: u32 = 1_000_000;
/// The most weights for one input.
const MAX_WEIGHTS: usize = 256;

/// Reads a list of weights for each input, which is empty for one that the table leaves out.
pub(super) fn read(
    table: Option<Item>,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<Vec<Vec<Weight>>> {
    let mut weights = vec![Vec::new(); pins.fields().len()];
    let entries = table.map_or(Ok(Vec::new()), |table| table.entries(report))?;
    all(entries.into_iter().map(|entry| {
        let pin = pins.require(Direction::Input, entry.key, entry.key_span, report)?;
        let index = super::pins::single_port(pin, entry.key_span, "a weight", report)?;
        let shares = entry.entries(report)?;
        if !(1..=MAX_WEIGHTS).contains(&shares.len()) {
            let expected = format!("from 1 to {MAX_WEIGHTS} weights, as in `{{ 0 = 9, 1 = 1 }}`");
            return Err(entry.wrong(&expected, report));
        }
        weights[index] = all(shares.into_iter().map(|share| read_weight(share, pin, report)))?;
        Ok(())
    }))?;
    Ok(weights)
}

/// Reads one entry, such as `0-3 = 9`.
fn read_weight(item: Item, pin: &Pin, report: &mut ErrorReport) -> OrReported<Weight> {
    let most = pin.signal.max_value() as u8;
    let values = parse_values(item.key, most).ok_or_else(|| {
        let message = format!("{} is not a value of `{}`", quoted(item.key), pin.signal.name);
        let error = Diagnostic::new(codes::BAD_VALUE, message)
            .label(item.key_span, "weighted here")
            .help(format!("write one value, a range such as `0-{most}`, or `any`"));
        report.add(error)
    });
    let share = item.integer(1..=MAX_SHARE, report);
    Ok(Weight { values: values?, share: share? })
}

/// Parses one value, a range such as `1-12`, or `any`. No value may be above `most`.
pub(super) fn parse_values(text: &str, most: u8) -> Option<RangeInclusive<u8>> {
    if text.eq_ignore_ascii_case("any") {
        return Some(0..=most);
    }
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let [low, high] = [low, high].map(|end| u8::try_from(parse_number(end.trim())?).ok());
    Some(low?..=high?).filter(|values| !values.is_empty() && *values.end() <= most)
}
