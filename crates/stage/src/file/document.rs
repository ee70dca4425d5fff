//! What stage files and pack manifests share: their TOML, their `format` and their ids.

use relayc_diagnostic::{Diagnostic, FileId};
use relayc_formula::report::{ErrorReport, OrReported};
use toml::de::{DeTable, DeValue};

use super::item::Item;
use super::text::one_line;
use crate::codes;

/// The newest `format` that this version reads.
const FORMAT: u32 = 1;
/// The size of the largest file that is read.
const MAX_BYTES: usize = 1 << 20;

/// Parses a file as TOML. Only the first slip in the TOML itself is reported, since the rest tend
/// to be its echoes.
pub(super) fn parse_toml<'a>(
    file: FileId,
    text: &'a str,
    report: &mut ErrorReport,
) -> OrReported<DeValue<'a>> {
    if text.len() > MAX_BYTES {
        let error = Diagnostic::new(codes::TOO_LARGE, "a stage file may be 1 MiB at most");
        return report.fail(error.label(file.span(0..0), "this file is larger"));
    }
    DeTable::parse(text).map(|table| DeValue::Table(table.into_inner())).map_err(|error| {
        let bytes = error.span().unwrap_or_default();
        let bytes = text.floor_char_boundary(bytes.start)..text.ceil_char_boundary(bytes.end);
        let message = format!("this is not valid TOML: {}", one_line(error.message()));
        let has_leading_zero = matches!(text.as_bytes()[bytes.start..], [b'0', b'0'..=b'9', ..]);
        let error = Diagnostic::new(codes::NOT_TOML, message).label(file.span(bytes), "here");
        report.add(match has_leading_zero {
            true => error.help("a number is decimal, with no zero in front. Binary is `0b0101`"),
            false => error,
        })
    })
}

/// Refuses a file whose `format` is too new. This comes before all else, since a newer file would
/// be full of what only look like mistakes.
pub(super) fn check_format(root: Item, report: &mut ErrorReport) -> OrReported<()> {
    let Some(item) = root.entries(report)?.into_iter().find(|entry| entry.key == "format") else {
        return Ok(());
    };
    match item.integer(1..=u32::MAX, report)? {
        ..=FORMAT => Ok(()),
        newer => report.fail(
            Diagnostic::new(
                codes::NEWER_FORMAT,
                format!("this stage is in format {newer}, which needs a newer relayc"),
            )
            .label(item.span, format!("this relayc reads format {FORMAT}"))
            .help("upgrade relayc"),
        ),
    }
}

/// Reads a stage's id, and returns it in lower case.
pub(super) fn read_id(item: Item, report: &mut ErrorReport) -> OrReported<String> {
    let id = item.string(report)?;
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    if (1..=64).contains(&id.len()) && id.bytes().all(is_plain) {
        return Ok(id.to_ascii_lowercase());
    }
    Err(item.wrong("up to 64 ASCII letters, digits, `-` and `_`", report))
}
