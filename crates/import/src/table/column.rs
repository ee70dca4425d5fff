//! Reads one column of a table as numbers, whose base and width depend on the whole column.

use relayc_board::Signal;
use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::{counted, parse_number, quoted};
use relayc_stage::value;

use super::Dialect;
use super::grid::Row;
use crate::{inexpressible, unreadable};

/// The width of a word in nand2tetris.
const HACK_WORD: usize = 16;

/// A value's bits, the lowest first, with `None` for a don't-care.
pub(super) type Bits = Vec<Option<bool>>;

/// The values of one column.
pub(super) struct Column {
    pub width: usize,
    /// A value for each row.
    pub values: Vec<Bits>,
    /// Whether numbers of several digits were taken as binary.
    pub is_binary: bool,
}

/// Whether a cell says that any value will do. An empty one does not.
pub(super) fn is_dont_care(cell: &str) -> bool {
    let words = ["x", "-", "–", "—", "×", "?", "any", "dc", "don't care"];
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
        || !cell.is_empty() && cell.bytes().all(|it| it == b'*')
}

/// Reads the cells under a name. `width` is given if the name declares it. An empty cell is a don't-care.
pub(super) fn read(
    rows: &[Row],
    index: usize,
    name: &str,
    width: Option<usize>,
    dialect: Dialect,
) -> Result<Column, Diagnostic> {
    // A spreadsheet keeps the zeros in front of a number if an apostrophe comes first.
    let cell = |row: &Row| match row.cell(index).trim_start_matches('\'') {
        text if text.is_empty() || is_dont_care(text) => None,
        text if text.eq_ignore_ascii_case("true") => Some("1".to_owned()),
        text if text.eq_ignore_ascii_case("false") => Some("0".to_owned()),
        text => Some(text.to_ascii_lowercase()),
    };
    let cells = Vec::from_iter(rows.iter().map(cell));
    let given = || cells.iter().flatten();
    let longest = given().map(String::len).max().unwrap_or(1);
    let is_even = given().all(|cell| cell.len() == longest);
    let numbers = Vec::from_iter(given().filter_map(|cell| number(cell)));
    let is_binary = match is_even {
        // Only with every digit written can an `x` stand for one, and `0x1` is hexadecimal.
        true => {
            given().all(|cell| cell.bytes().all(|it| b"01x".contains(&it)))
                && !given().all(|cell| cell.starts_with("0x"))
        }
        // A spreadsheet drops the zeros in front. nand2tetris never does.
        false => {
            dialect == Dialect::Spreadsheet
                && given().all(|cell| cell.bytes().all(|it| b"01".contains(&it)))
        }
    };
    let needed = || (1..64).find(|&bits| fits(&numbers, bits)).unwrap_or(64);
    let width = width.unwrap_or_else(|| match dialect {
        _ if is_binary => longest,
        Dialect::Nand2tetris if numbers.iter().any(|&it| it < 0) => needed().max(HACK_WORD),
        _ => needed(),
    });
    if !(1..=Signal::MAX_BITS).contains(&width) {
        let message = format!(
            "{} has {}, and a pin has from 1 to {}",
            quoted(name),
            counted(width, "bit"),
            Signal::MAX_BITS
        );
        return Err(inexpressible(message, rows[0].span));
    }
    let values = cells.iter().zip(rows).map(|(cell, row)| {
        let Some(cell) = cell else { return Ok(vec![None; width]) };
        let bits = if is_binary { digits(cell, width) } else { number(cell).and_then(|it| value::bits_of(it, width)).map(|it| (0..width).map(|bit| Some(it >> bit & 1 == 1)).collect()) };
        bits.ok_or_else(|| {
            let why = if is_binary || number(cell).is_some() { format!("does not fit in {}", counted(width, "bit")) } else { "is not a number".to_owned() };
            unreadable(format!("under {}, {} {why}", quoted(name), quoted(row.cell(index))), row.span)
                .help("a cell is a number such as 10, 0xA or 1010, or x for any. To leave a column out, name the others with `--inputs` and `--outputs`")
        })
    });
    Ok(Column {
        width,
        values: values.collect::<Result<_, _>>()?,
        is_binary: is_binary && longest > 1,
    })
}

/// Whether some numbers can be told apart in so many bits: all as they are, or all in two's complement.
fn fits(numbers: &[i64], bits: usize) -> bool {
    let half = 1 << (bits - 1);
    numbers.iter().all(|it| (0..=half - 1 + half).contains(it))
        || bits > 1 && numbers.iter().all(|it| (-half..half).contains(it))
}

fn number(cell: &str) -> Option<i64> {
    let (sign, digits) = cell.strip_prefix('-').map_or((1, cell), |digits| (-1, digits));
    Some(sign * i64::from(parse_number(digits)?))
}

/// Reads binary digits, to which zeros are added in front.
fn digits(cell: &str, width: usize) -> Option<Bits> {
    let bits = cell.bytes().rev().map(|digit| (digit != b'x').then_some(digit == b'1'));
    (cell.len() <= width).then(|| bits.chain(std::iter::repeat(Some(false))).take(width).collect())
}
