//! Reads the table `memories`: bytes that the stage holds, and feeds to inputs during a scripted
//! run.

use relayc_board::{Direction, Width};
use relayc_diagnostic::Diagnostic;
use relayc_formula::Pins;
use relayc_formula::report::{ErrorReport, OrReported, all};

use super::item::{Item, Record};
use crate::codes;
use crate::testbench::{Memory, WritePort};

/// Reads every memory, and refuses two that feed the same input.
pub(super) fn read(
    table: Option<Item>,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<Vec<Memory>> {
    let entries = table.map_or(Ok(Vec::new()), |table| table.entries(report))?;
    let memories = all(entries.iter().map(|&entry| read_memory(entry, pins, report)))?;
    for (index, memory) in memories.iter().enumerate() {
        if let Some(earlier) = memories[..index].iter().position(|it| it.feeds == memory.feeds) {
            let error = Diagnostic::new(codes::DEFINED_TWICE, "two memories feed the same input")
                .label(entries[index].key_span, "the second")
                .label(entries[earlier].key_span, "the first");
            return report.fail(error);
        }
    }
    Ok(memories)
}

/// Reads one memory, which has a cell for each value of its address.
fn read_memory(item: Item, pins: &Pins, report: &mut ErrorReport) -> OrReported<Memory> {
    let memory = item.record(&["address", "feeds", "write", "fill"], report)?;
    let address = pin(&memory, "address", Direction::Output, None, pins, report);
    let feeds = pin(&memory, "feeds", Direction::Input, None, pins, report);
    let width = feeds.ok().map(|(_, width)| width);
    let fill = memory.optional("fill", |fill| fill.byte(width.unwrap_or(Width::Bus), report));
    let write = memory.optional("write", |write| {
        let write = write.record(&["data", "enable"], report)?;
        let data = pin(&write, "data", Direction::Output, width, pins, report);
        let enable = pin(&write, "enable", Direction::Output, Some(Width::Single), pins, report);
        Ok(WritePort { data: data?.0, enable: enable?.0 })
    });
    let (address, address_width) = address?;
    Ok(Memory {
        name: item.key.to_owned(),
        address,
        feeds: pins.fields()[feeds?.0],
        write: write?,
        blank: vec![fill?.unwrap_or(0); 1 << address_width.lanes()],
    })
}

/// Finds the pin that a key names, and gives its index and width. It must have `width`, if that is given.
fn pin(
    record: &Record,
    key: &str,
    direction: Direction,
    width: Option<Width>,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<(usize, Width)> {
    let example = format!("\"{}\"", pins.names(direction).next().unwrap_or("name"));
    let item = record.require(key, &example, report)?;
    let pin = pins.require(direction, item.string(report)?, item.span, report)?;
    let index = super::pins::single_port(pin, item.span, "a memory", report)?;
    let own = pin.signal.ports()[0].width;
    match width.filter(|&width| width != own) {
        Some(Width::Single) => Err(item.wrong("a pin of one bit", report)),
        Some(Width::Bus) => Err(item.wrong("a bus", report)),
        None => Ok((index, own)),
    }
}
