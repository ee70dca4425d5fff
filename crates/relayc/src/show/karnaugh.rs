//! Karnaugh maps: truth tables folded so that neighbouring cells differ in one input.

use relayc_board::{Direction, Port, Width};
use relayc_grade::{Answer, Comparison, Line};
use relayc_puzzle::{MOST_MAPPED_INPUTS, cover_within_budget, gray_codes};

use super::style::{ERROR, FAINT, STRONG, paint};

/// One bit of one output.
#[derive(Clone, Copy)]
struct Lane {
    output: usize,
    bit: usize,
}

/// A map for each bit of each output, unless the inputs are too many. Its cover is of what is
/// wanted, if there is a second source. `other` introduces that.
pub(crate) fn maps(Comparison { ports, lines }: &Comparison, other: &str) -> Option<String> {
    let (inputs, outputs): (Vec<&Port>, _) =
        ports.iter().partition(|it| it.direction == Direction::Input);
    let bits: usize = inputs.iter().map(|port| port.width.lanes()).sum();
    let mut rows: Vec<Option<&Line>> =
        vec![None; 1 << Some(bits).filter(|&it| it <= MOST_MAPPED_INPUTS)?];
    for line in lines {
        rows[line.inputs.iter().fold(0, |row, &bit| row << 1 | usize::from(bit))] = Some(line);
    }
    let names: Vec<&str> = inputs.iter().map(|port| &*port.name).collect();
    let mut maps = Vec::new();
    for (output, port) in outputs.iter().enumerate() {
        for bit in 0..port.width.lanes() {
            let name = if port.width == Width::Bus {
                format!("{}[{bit}]", port.name)
            } else {
                port.name.clone()
            };
            maps.push(map(&name, &names, &rows, Lane { output, bit }, other));
        }
    }
    Some(maps.join("\n"))
}

fn map(name: &str, inputs: &[&str], rows: &[Option<&Line>], lane: Lane, other: &str) -> String {
    let aim = |line: &Line| lane.of(line.wanted.as_ref().unwrap_or(&line.given));
    let (cover, is_smallest) =
        cover_within_budget(&rows.iter().map(|&line| aim(line?)).collect::<Vec<_>>());
    let groups = || ('A'..='Z').chain('a'..='z').chain('0'..).zip(cover.iter().copied());
    let letters =
        |row| groups().filter(move |(_, it)| it.holds(row)).map(|it| it.0).collect::<String>();
    let width = 4 + (0..rows.len()).map(|row| letters(row).len()).max().unwrap_or(0);
    let is_wrong = |line: &Line| {
        let differs =
            lane.of(&line.given).zip(aim(line)).is_some_and(|(given, wanted)| given != wanted);
        differs || line.given.is_err()
    };
    let cell = |row: usize| {
        let value = match rows[row].map(|line| (&line.given, lane.of(&line.given))) {
            Some((Err(_), _)) => '!',
            Some((_, Some(bit))) => char::from(b'0' + u8::from(bit)),
            _ => '-',
        };
        let value = match rows[row].is_some_and(is_wrong) {
            true => paint(ERROR, format!("{value}✗")),
            false => format!("{value} "),
        };
        format!(" {value}{:<1$}", letters(row), width - 3)
    };

    let (down, across) = inputs.split_at(inputs.len() / 2);
    let margin = down.join(" ").len().max(2) + 2;
    let (bar, bits) = (paint(FAINT, "│"), |code: usize, count: usize| {
        format!("{code:0count$b}")[..count].to_owned()
    });
    let heads: String = gray_codes(across.len())
        .map(|code| format!(" {:<1$}", bits(code, across.len()), width - 1))
        .collect();
    let mut lines = vec![
        paint(STRONG, name),
        format!("{:margin$} {bar} {}", "", paint(STRONG, across.join(" "))),
        format!("{} {bar}{heads}", paint(STRONG, format!("{:>margin$}", down.join(" ")))),
    ];
    for high in gray_codes(down.len()) {
        let cells: String =
            gray_codes(across.len()).map(|low| cell(high << across.len() | low)).collect();
        lines.push(format!("{:>margin$} {bar}{cells}", bits(high, down.len())));
    }
    lines.push(String::new());
    if rows.iter().flatten().any(|line| is_wrong(line)) {
        lines.push(format!("  {} is not as {other}, and ! is a fault.", paint(ERROR, "✗")));
    }
    let terms: Vec<String> = cover.iter().map(|&group| group.term(inputs)).collect();
    lines.extend(groups().zip(&terms).map(|((letter, _), term)| format!("  {letter}: {term}")));
    let bracketed = |term: &String| match terms.len() > 1 && term.contains(" and ") {
        true => format!("({term})"),
        false => term.clone(),
    };
    let sum = Some(terms.iter().map(bracketed).collect::<Vec<_>>().join(" or "))
        .filter(|it| !it.is_empty());
    lines.push(format!(
        "  {}: {} = {}",
        if is_smallest { "A smallest cover" } else { "The smallest cover that was found" },
        paint(STRONG, name),
        sum.as_deref().unwrap_or("0")
    ));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

impl Lane {
    fn of(self, answer: &Answer) -> Option<bool> {
        Some(answer.as_ref().ok()?[self.output]? >> self.bit & 1 == 1)
    }
}
