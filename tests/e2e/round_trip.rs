//! Properties of the printer and the reader together, on seeded random boards.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use relayc_board::{Board, Contact};
use relayc_sim::{NetId, Netlist, lower};
use relayc_tests::random::{Project, Random};
use relayc_workspace::{Compiled, Compiler, Files};

struct Memory<'a>(&'a [(String, String)]);

impl Files for Memory<'_> {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|(name, _)| path.ends_with(name));
        Ok(file.ok_or(io::ErrorKind::NotFound)?.1.clone().into_bytes())
    }
}

/// The board, and its text as `fmt` would leave it.
fn compile(files: &[(String, String)]) -> (Compiled, Option<String>) {
    let memory = Memory(files);
    let mut compiler = Compiler::new(&memory, "/");
    let compiled = compiler.compile(Path::new("board.rg")).unwrap();
    for label in compiled.diagnostics.iter().flat_map(|found| &found.labels) {
        let text = &compiler.sources()[label.span.file].text;
        assert!(text.get(label.span.range()).is_some(), "{label:?} is outside\n{text}");
    }
    let formatted = relayc_workspace::format(&compiled.unit, compiler.sources());
    (compiled, formatted.ok().map(|formatted| formatted.text))
}

fn with_board(project: &Project, text: &str) -> Vec<(String, String)> {
    let parts = project.files[..project.files.len() - 1].iter().cloned();
    parts.chain([("board.rg".to_owned(), text.to_owned())]).collect()
}

/// Everything about a netlist but whether coils that nothing else reaches are joined to each
/// other, which a picture does not record.
pub(crate) fn circuit(netlist: &Netlist) -> String {
    let mut numbers = HashMap::<NetId, usize>::new();
    let mut number = |net: NetId| {
        let next = numbers.len();
        *numbers.entry(net).or_insert(next)
    };
    let ports = netlist.ports().iter();
    let ports: Vec<_> = ports
        .map(|at| (&at.port, Vec::from_iter(at.nets.iter().map(|&net| number(net)))))
        .collect();
    let ones: Vec<_> = netlist.constants().iter().map(|one| (one.cell, number(one.net))).collect();
    let relays = netlist.relays().iter();
    let paths: Vec<_> =
        relays.clone().map(|at| (at.cell, at.kind, number(at.input), number(at.output))).collect();
    let coils: Vec<_> = relays.map(|relay| numbers.get(&relay.coil)).collect();
    format!("{ports:?} {ones:?} {paths:?} {coils:?}")
}

fn project(seed: u64, allows_mismatches: bool) -> Project {
    let mut random = Random::new(seed);
    random.allows_mismatches = allows_mismatches;
    let (size, parts) = (random.size(12), random.below(4));
    random.project(size, parts)
}

#[test]
fn a_printed_board_reads_back_as_the_same_circuit() {
    for seed in 0..3000 {
        let project = project(seed, false);
        let text = &project.files.last().unwrap().1;
        let (compiled, formatted) = compile(&project.files);
        let Some(netlist) = &compiled.netlist else { panic!("{text}{:?}", messages(&compiled)) };
        let board = compiled.unit.board().unwrap();
        assert_eq!((board.size(), board.pins()), (project.board.size(), project.board.pins()));
        assert_eq!(circuit(netlist), circuit(&lower(&project.board).unwrap()), "{text}");
        assert_eq!(formatted.as_ref(), Some(text), "seed {seed}");
    }
}

#[test]
fn a_board_with_mismatches_still_formats_and_keeps_them() {
    let mismatches = |board: &Board| {
        let mismatched = board.contacts().filter(Contact::is_mismatch);
        mismatched.map(|contact| contact.0.face).collect::<Vec<_>>()
    };
    for seed in 0..2000 {
        let project = project(seed, true);
        let text = &project.files.last().unwrap().1;
        let (first, formatted) = compile(&project.files);
        let Some(formatted) = formatted else { panic!("{text}{:?}", messages(&first)) };
        let (second, again) = compile(&with_board(&project, &formatted));
        assert_eq!(again.as_ref(), Some(&formatted), "{text}");
        assert_eq!(
            mismatches(first.unit.board().unwrap()),
            mismatches(second.unit.board().unwrap())
        );
    }
}

#[test]
fn a_damaged_picture_gives_an_error_or_formats_to_the_same_circuit() {
    let slips: Vec<char> = " \n\t.+#x1&!<>^v-=|H[]()Aa0?/é".chars().collect();
    let (mut refused, mut read) = (0, 0);
    for seed in 0..6000 {
        let (project, mut random) = (project(seed / 4, false), Random::new(seed));
        let mut text: Vec<char> = project.files.last().unwrap().1.chars().collect();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len());
            match random.below(3) {
                0 => text[at] = random.pick(&slips),
                1 => text.insert(at, random.pick(&slips)),
                _ => drop(text.remove(at)),
            }
        }
        let text = String::from_iter(text);
        let (compiled, formatted) = compile(&with_board(&project, &text));
        let has_error = compiled.diagnostics.iter().any(|found| found.is_error());
        assert_eq!(compiled.netlist.is_none(), has_error, "{text}");
        let (Some(netlist), Some(formatted)) = (&compiled.netlist, formatted) else {
            refused += 1;
            continue;
        };
        let (again, twice) = compile(&with_board(&project, &formatted));
        assert_eq!(circuit(&again.netlist.unwrap()), circuit(netlist), "{text}");
        assert_eq!(twice, Some(formatted), "{text}");
        read += 1;
    }
    assert!(refused > 1000 && read > 100, "{refused} were refused, and {read} read");
}

/// "Nothing drawn is ever ignored."
#[test]
fn one_more_stroke_is_an_error_or_shows_in_the_formatted_board() {
    for seed in 0..3000 {
        let (project, mut random) = (project(seed, false), Random::new(seed));
        let original = &project.files.last().unwrap().1;
        let picture = original.find("board\n").unwrap();
        let blanks = original.match_indices(' ').map(|(at, _)| at).filter(|&at| at > picture);
        let at = random.pick(&blanks.collect::<Vec<_>>());
        let stroke = random.pick(&["-", "|", "="]);
        let text = format!("{}{stroke}{}", &original[..at], &original[at + 1..]);
        assert_ne!(compile(&with_board(&project, &text)).1.as_ref(), Some(original), "{text}");
    }
}

fn messages(compiled: &Compiled) -> Vec<&str> {
    compiled.diagnostics.iter().map(|found| &*found.message).collect()
}
