//! Typed access to TOML values, with a diagnostic at the right place for each that is wrong.

use std::ops::RangeInclusive;

use relayc_board::Width;
use relayc_diagnostic::words::{grouped, listed, nearest, quoted};
use relayc_diagnostic::{Diagnostic, FileId, MAX_SHOWN, Span};
use relayc_formula::Embedded;
use relayc_formula::report::{ErrorReport, OrReported, Reported, all};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::text::one_line;
use crate::{codes, value};

/// A TOML value, with its key and its place in the file.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    /// Its own key, or that of the list that it is in.
    pub key: &'a str,
    /// Where the key is.
    pub key_span: Span,
    /// Where the value is.
    pub span: Span,
    /// The value.
    value: &'a DeValue<'a>,
}

impl<'a> Item<'a> {
    /// Makes the item for a whole file, whose place is its very start.
    pub(super) fn root(file: FileId, value: &'a DeValue<'a>) -> Self {
        Self { key: "", key_span: file.span(0..0), span: file.span(0..0), value }
    }

    /// Reads a string.
    pub(super) fn string(self, report: &mut ErrorReport) -> OrReported<&'a str> {
        self.value.as_str().ok_or_else(|| self.wrong("text in quotes", report))
    }

    /// Reads a whole number within `bounds`.
    pub(super) fn integer(
        self,
        bounds: RangeInclusive<u32>,
        report: &mut ErrorReport,
    ) -> OrReported<u32> {
        let value = self.as_integer().and_then(|it| u32::try_from(it).ok());
        value.filter(|value| bounds.contains(value)).ok_or_else(|| {
            let (least, most) = (grouped(bounds.start()), grouped(bounds.end()));
            self.wrong(&format!("a whole number from {least} to {most}"), report)
        })
    }

    /// Reads a value for a pin of this width.
    pub(super) fn byte(self, width: Width, report: &mut ErrorReport) -> OrReported<u8> {
        let byte = self.as_bits(width.lanes()).map(|bits| bits as u8);
        byte.ok_or_else(|| self.wrong(&numbers_for(width.lanes()), report))
    }

    /// Its value as so many bits, if it is a number that fits.
    pub(super) fn as_bits(self, bits: usize) -> Option<u32> {
        value::bits_of(self.as_integer()?, bits)
    }

    /// Its text, if it is a string.
    pub(super) fn as_str(self) -> Option<&'a str> {
        self.value.as_str()
    }

    /// Its value, if it is an integer.
    fn as_integer(self) -> Option<i64> {
        let integer = self.value.as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    /// Reads `true` or `false`.
    pub(super) fn flag(self, report: &mut ErrorReport) -> OrReported<bool> {
        self.value.as_bool().ok_or_else(|| self.wrong("`true` or `false`", report))
    }

    /// Whether it is a table.
    pub(super) fn is_table(self) -> bool {
        self.value.is_table()
    }

    /// Reads a string that holds formulas. `text` is the whole file.
    pub(super) fn source(self, text: &str, report: &mut ErrorReport) -> OrReported<Embedded> {
        Ok(Embedded::new(self.string(report)?, &text[self.span.range()], self.span))
    }

    /// Reads the elements of a list.
    pub(super) fn list(self, report: &mut ErrorReport) -> OrReported<Vec<Self>> {
        let list = self.value.as_array().ok_or_else(|| self.wrong("a list in `[ ]`", report))?;
        Ok(list.iter().map(|element| self.child(element)).collect())
    }

    /// Reads a table whose keys are the user's own, in the order of the file.
    pub(super) fn entries(self, report: &mut ErrorReport) -> OrReported<Vec<Self>> {
        let table: &DeTable = self.value.as_table().ok_or_else(|| self.wrong("a table", report))?;
        let entries = table.iter().map(|(key, value)| {
            let key_span = self.span.file.span(key.span());
            Self { key: key.get_ref(), key_span, ..self.child(value) }
        });
        let mut entries: Vec<Self> = entries.collect();
        entries.sort_by_key(|entry| entry.key_span);
        Ok(entries)
    }

    /// Reads a table that may have only these keys. Any other is reported, and left out.
    pub(super) fn record(
        self,
        keys: &[&'a str],
        report: &mut ErrorReport,
    ) -> OrReported<Record<'a>> {
        let (entries, unknown): (Vec<Self>, Vec<Self>) =
            self.entries(report)?.into_iter().partition(|entry| keys.contains(&entry.key));
        let mut misspelt = Vec::new();
        for Self { key, key_span, .. } in unknown.into_iter().take(MAX_SHOWN + 1) {
            let meant = nearest(key, keys.iter().copied());
            let error = Diagnostic::new(codes::UNKNOWN_KEY, format!("unknown key {}", quoted(key)))
                .label(key_span, "has no meaning here");
            let reported = report.add(match meant {
                Some(meant) => error.help(format!("did you mean `{meant}`?")),
                None => error.help(format!("the keys here are {}", listed(keys.iter().copied()))),
            });
            misspelt.extend(meant.map(|meant| (meant, reported)));
        }
        Ok(Record { span: self.span, entries, misspelt })
    }

    /// Reports that its key needs another value. `expected` says what kind.
    pub(super) fn wrong(self, expected: &str, report: &mut ErrorReport) -> Reported {
        let message = format!("{} needs {expected}", quoted(self.key));
        report.add(Diagnostic::new(codes::BAD_VALUE, message).label(self.span, "not this"))
    }

    /// Makes the item for a value inside this one, under the same key.
    fn child(self, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { span: self.span.file.span(value.span()), value: value.get_ref(), ..self }
    }
}

/// The numbers that so many bits take, in words.
pub(super) fn numbers_for(bits: usize) -> String {
    let range = value::range_of(bits);
    format!("a whole number from {} to {}", range.start(), range.end())
}

/// A TOML table with a fixed set of keys.
pub(super) struct Record<'a> {
    /// Where the table is.
    span: Span,
    /// The entries whose keys are known.
    entries: Vec<Item<'a>>,
    /// The keys that unknown ones were probably meant to be.
    misspelt: Vec<(&'a str, Reported)>,
}

impl<'a> Record<'a> {
    /// Looks up a key that may be left out. Fails if the key is there but misspelt, so that nothing
    /// complains of its absence.
    pub(super) fn get(&self, key: &str) -> OrReported<Option<Item<'a>>> {
        let entry = self.entries.iter().find(|entry| entry.key == key).copied();
        match self.misspelt.iter().find(|(meant, _)| *meant == key) {
            Some(&(_, reported)) if entry.is_none() => Err(reported),
            _ => Ok(entry),
        }
    }

    /// Reads a key with `read`, if it is there.
    pub(super) fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Item<'a>) -> OrReported<T>,
    ) -> OrReported<Option<T>> {
        self.get(key)?.map(read).transpose()
    }

    /// Looks up a key that must be there. `example` is a value to suggest if it is not.
    pub(super) fn require(
        &self,
        key: &str,
        example: &str,
        report: &mut ErrorReport,
    ) -> OrReported<Item<'a>> {
        self.get(key)?.ok_or_else(|| {
            let error = Diagnostic::new(codes::MISSING_KEY, format!("{} is missing", quoted(key)))
                .label(self.span, "needed in what starts here")
                .help(format!("add it, as in `{key} = {example}`"));
            report.add(error)
        })
    }

    /// Reads a string that must be there, and puts it on one line.
    pub(super) fn text(
        &self,
        key: &str,
        example: &str,
        report: &mut ErrorReport,
    ) -> OrReported<String> {
        self.require(key, example, report)?.string(report).map(one_line)
    }

    /// Reads every element of a list that may be left out.
    pub(super) fn each<T>(
        &self,
        key: &str,
        report: &mut ErrorReport,
        mut read: impl FnMut(Item<'a>, &mut ErrorReport) -> OrReported<T>,
    ) -> OrReported<Vec<T>> {
        let items = self.optional(key, |list| list.list(report))?.unwrap_or_default();
        all(items.into_iter().map(|item| read(item, report)))
    }

    /// Looks up the one of two keys that is there, and fails if both are. If neither is, the first
    /// is reported as missing.
    pub(super) fn either(
        &self,
        [first, second]: [&str; 2],
        example: &str,
        report: &mut ErrorReport,
    ) -> OrReported<Item<'a>> {
        match (self.get(first)?, self.get(second)?) {
            (Some(one), Some(other)) => report.fail(
                Diagnostic::new(
                    codes::DEFINED_TWICE,
                    format!("give `{first}` or `{second}`, not both"),
                )
                .label(other.key_span, "either this")
                .label(one.key_span, "or this"),
            ),
            (_, Some(other)) => Ok(other),
            _ => self.require(first, example, report),
        }
    }
}
