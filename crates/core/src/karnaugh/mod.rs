//! The answer to a Karnaugh puzzle: a file with a `group` line for each group, and no picture.
//!
//! It stands for a sum of products with a row of relays for each group, and is graded as that is, once
//! its groups are a smallest cover.

mod edit;
mod grid;

use relayc_board::{Cell, Direction, RelayKind};
use relayc_diagnostic::words::{counted, quoted};
use relayc_diagnostic::{Diagnostic, FileId, Span, lines};
use relayc_puzzle::CoverFault;
pub use relayc_puzzle::{Group, Map};
use relayc_sim::{Constant, Netlist, Relay};
use relayc_stage::Stage;

pub use self::grid::{Grid, GridCell};
use crate::codes;

/// The word that opens a group's line.
const KEYWORD: &str = "group";

/// The letter of each group. No smallest cover of six inputs has more.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";

/// The groups that a file gives for a map.
#[derive(Clone, Debug)]
pub struct Cover {
    map: Map,
    groups: Vec<Group>,
    /// Where the code of each group's line is.
    spans: Vec<Span>,
}

impl Cover {
    /// Reads a file's groups, and gives the errors of the lines that are none.
    pub(crate) fn read(stage: &Stage, file: FileId, text: &str) -> (Option<Self>, Vec<Diagnostic>) {
        let Some(map) = Map::of(stage) else { return (None, Vec::new()) };
        let preamble = relayc_syntax::parse_preamble(file, text);
        let (mut cover, mut errors) = (Self::empty(map), preamble.diagnostics);
        let body = lines(text).filter(|&(start, _)| errors.is_empty() && start >= preamble.end);
        let codes = body.map(|(start, line)| {
            let code = line.split("//").next().unwrap_or_default();
            (start + code.len() - code.trim_start().len(), code.trim())
        });
        for (index, (start, code)) in
            Vec::from_iter(codes.filter(|it| !it.1.is_empty()).take(LETTERS.len() + 1))
                .into_iter()
                .enumerate()
        {
            let span = file.span(start..start + code.len());
            let wrong =
                |message: String| Diagnostic::new(codes::NOT_A_GROUP, message).label(span, "here");
            let word = code.split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
            let example = format!(
                "write a line such as `{KEYWORD} {} and not {}`",
                cover.map.inputs[0], cover.map.inputs[1]
            );
            if !word.eq_ignore_ascii_case(KEYWORD) {
                errors.push(
                    wrong(format!("the answer to this stage has only `{KEYWORD}` lines"))
                        .help(example),
                );
                break;
            } else if index == LETTERS.len() {
                errors.push(wrong(format!("a file has {index} groups at most")));
                break;
            }
            let condition =
                match stage.condition(file, &text[..start + code.len()], start + word.len()) {
                    Ok(condition) => condition,
                    Err(found) => {
                        errors.extend(found);
                        continue;
                    }
                };
            let (count, bits) = (cover.map.rows.len(), (0..cover.map.inputs.len()).rev());
            let rows = Vec::from_iter((0..count).filter(|row| {
                condition.holds(&Vec::from_iter(bits.clone().map(|bit| row >> bit & 1 == 1)))
            }));
            match Group::around(&rows, count)
                .filter(|it| count >> it.mask.count_ones() == rows.len())
            {
                Some(group) => {
                    cover.groups.push(group);
                    cover.spans.push(span);
                }
                None => errors.push(
                    wrong(format!(
                        "{} is not one block of the map",
                        quoted(code[word.len()..].trim())
                    ))
                    .help(example),
                ),
            }
        }
        (Some(cover), errors)
    }

    /// A map with no groups yet.
    pub(crate) fn empty(map: Map) -> Self {
        Self { map, groups: Vec::new(), spans: Vec::new() }
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The letter and the formula of each group, in the file's order.
    pub fn terms(&self) -> Vec<(char, String)> {
        LETTERS.chars().zip(self.groups.iter().map(|group| group.term(&self.map.inputs))).collect()
    }

    /// The index of a group that the others make needless, once the map is covered.
    pub fn needless(&self) -> Option<usize> {
        match self.map.fault(&self.groups)? {
            CoverFault::Needless(index) => Some(index),
            _ => None,
        }
    }

    /// The sum of products: each group is a chain of relays from a 1 to the output.
    pub(crate) fn netlist(&self, stage: &Stage) -> Netlist {
        let mut netlist = Netlist::default();
        let nets = Vec::from_iter(stage.ports().iter().map(|_| netlist.add_net()));
        stage
            .ports()
            .iter()
            .zip(&nets)
            .for_each(|(port, &net)| netlist.add_port(port.clone(), vec![net]));
        let inputs = stage.ports().iter().filter(|port| port.direction == Direction::Input).count();
        let (one, out, cell) = (netlist.add_net(), nets[inputs], Cell::default());
        netlist.add_constant(Constant { net: one, cell });
        for &Group { mask, values } in &self.groups {
            let mut input = one;
            for bit in (0..inputs).filter(|bit| mask >> bit & 1 == 1) {
                let output = if mask >> bit == 1 { out } else { netlist.add_net() };
                let kind = if values >> bit & 1 == 1 {
                    RelayKind::DefaultOff
                } else {
                    RelayKind::DefaultOn
                };
                netlist.add_relay(Relay {
                    kind,
                    coil: nets[inputs - 1 - bit],
                    input,
                    output,
                    cell,
                });
                input = output;
            }
            if mask == 0 {
                netlist.add_constant(Constant { net: out, cell });
            }
        }
        netlist.with_groups(stage.groups())
    }

    /// The error for groups that are not a smallest cover. `whole` is where to show one that no line causes.
    pub(crate) fn fault(&self, whole: Span) -> Option<Diagnostic> {
        let error = |message: String, span, label: &str| {
            Diagnostic::new(codes::WRONG_COVER, message).label(span, label)
        };
        let letter = |index: usize| &LETTERS[index..=index];
        let (covers, count) = ("the groups cover the map, but", self.groups.len());
        Some(match self.map.fault(&self.groups)? {
            CoverFault::HoldsZero(index, row) => error(
                format!("group {} takes in the 0 at {}", letter(index), self.map.place(row)),
                self.spans[index],
                "too large",
            ),
            CoverFault::Uncovered(rows) => {
                let more = match rows.len() - 1 {
                    0 => String::new(),
                    1 => ", nor is one more".to_owned(),
                    more => format!(", nor are {more} more"),
                };
                error(
                    format!("the 1 at {} is in no group{more}", self.map.place(rows[0])),
                    whole,
                    "on this stage's map",
                )
            }
            CoverFault::Needless(index) => error(
                format!("{covers} {} is not needed", letter(index)),
                self.spans[index],
                "the others hold all of its 1s",
            ),
            CoverFault::TooSmall(index) => error(
                format!("{covers} {} could be twice as large", letter(index)),
                self.spans[index],
                "it could do without one input",
            )
            .help("groups may overlap, wrap round the edges, and take in a `-`"),
            CoverFault::TooMany(fewest) => error(
                format!("{covers} {fewest} would do in place of {count}"),
                whole,
                "on this stage's map",
            )
            .help("start with the 1s that only one largest group can hold"),
            _ => error(
                format!("{covers} another {} can be larger", counted(count, "group")),
                whole,
                "on this stage's map",
            ),
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Checked, Compiler, Effort, MemoryFiles};

    fn check(text: &str) -> Checked {
        let stage = "inputs = ['a', 'b', 'c']\noutputs = ['y']\nbehaviour = 'y = a and b or not c'\nkarnaugh = true";
        let files = MemoryFiles::from_iter([("s.toml", stage), ("b.rg", text)]);
        Compiler::new(&files, "/").compile("b.rg".as_ref()).unwrap().check(Effort::Full)
    }

    fn verdict(lines: &str) -> String {
        let checked = check(&format!("stage \"s.toml\"\n{lines}"));
        checked
            .compiled
            .diagnostics
            .first()
            .map_or_else(|| checked.coverage().unwrap().word().to_owned(), |it| it.message.clone())
    }

    #[test]
    fn groups_are_formulas_in_any_notation_and_each_slip_is_named() {
        for (lines, expected) in [
            ("group a and b\ngroup not c", "proved"),
            ("\r\n  GROUP c' // the edges\r\ngroup b·a\r\n", "proved"),
            ("", "the 1 at a=0 b=0 c=0 is in no group, nor are 4 more"),
            ("group a", "group A takes in the 0 at a=1 b=0 c=1"),
            ("group ¬c\ngroup a & b & c", "B could be twice as large"),
            ("group a or b", "not one block"),
            ("group y", "no `y`"),
            ("board\nend", "only `group` lines"),
            (&"group a\n".repeat(33), "32 groups at most"),
        ] {
            assert!(verdict(lines).contains(expected), "{lines}: {}", verdict(lines));
        }
    }

    #[test]
    fn an_edit_adds_the_block_around_some_cells_or_takes_out_a_line() {
        let text = "stage \"s.toml\"\r\ngroup not c // mine";
        let unit = check(text).compiled.unit;
        let added = unit.cover().unwrap().with_group(text, &[6, 7]).unwrap();
        assert_eq!(added, format!("{text}\r\ngroup a and b\r\n"));
        let removed =
            check(&added).compiled.unit.cover().unwrap().without_group(&added, 1).unwrap();
        assert_eq!(removed, format!("{text}\r\n"));
    }
}
