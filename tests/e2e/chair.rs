//! The referee of the electric chair, against the rules as they are written here.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicBool;

use relayc_diagnostic::FileId;
use relayc_grade::{Effort, Problem, Rng, Verdict, grade};
use relayc_sim::{Engine, Netlist};
use relayc_stage::{Stage, builtin};
use relayc_tests::repository;
use relayc_workspace::{Compiler, Disk};

use crate::sandbox;

const A: usize = 0;
const B: usize = 1;

#[derive(Clone, Default)]
struct Game {
    round_limit: Option<u8>,
    taken: BTreeSet<u8>,
    scores: [u8; 2],
    shocks: [u8; 2],
    trapper: usize,
    rounds_done: u8,
    trap: Option<u8>,
    last_trap: u8,
    was_shocked: bool,
    was_refused: bool,
    /// Why it ended, and who won.
    ending: Option<(&'static str, Option<usize>)>,
}

impl Game {
    fn chairs(&self) -> Vec<u8> {
        (1..=12).filter(|chair| !self.taken.contains(chair)).collect()
    }

    fn pick(&mut self, chair: u8) {
        self.was_refused = self.ending.is_none() && !self.chairs().contains(&chair);
        match self.trap {
            _ if self.ending.is_some() || self.was_refused => {}
            None => self.trap = Some(chair),
            Some(trap) => self.sit(chair, trap),
        }
    }

    fn sit(&mut self, chair: u8, trap: u8) {
        let sitter = 1 - self.trapper;
        (self.trap, self.last_trap, self.was_shocked) = (None, trap, chair == trap);
        if self.was_shocked {
            self.shocks[sitter] += 1;
            self.scores[sitter] = 0;
        } else {
            self.scores[sitter] += chair;
            self.taken.insert(chair);
        }
        self.rounds_done += u8::from(self.trapper == B);
        self.trapper = sitter;
        let leader = match self.scores[A].cmp(&self.scores[B]) {
            Ordering::Greater => Some(A),
            Ordering::Less => Some(B),
            Ordering::Equal => None,
        };
        self.ending = match () {
            () if self.shocks[sitter] == 3 => Some(("shocks", Some(1 - sitter))),
            () if self.scores[sitter] >= 40 => Some(("points", Some(sitter))),
            () if self.chairs().len() == 1 => Some(("one chair", leader)),
            () if self.round_limit == Some(self.rounds_done) => Some(("rounds", leader)),
            () => None,
        };
    }

    fn outputs(&self) -> BTreeMap<&str, u8> {
        let [low, high] =
            self.chairs().iter().map(|chair| 1 << (chair - 1)).sum::<u16>().to_le_bytes();
        let winner = self.ending.and_then(|(_, winner)| winner);
        let mover = if self.trap.is_some() { 1 - self.trapper } else { self.trapper };
        BTreeMap::from([
            ("score_a", self.scores[A]),
            ("score_b", self.scores[B]),
            ("shocks_a", self.shocks[A]),
            ("shocks_b", self.shocks[B]),
            ("over", self.ending.is_some().into()),
            ("a_wins", (winner == Some(A)).into()),
            ("b_wins", (winner == Some(B)).into()),
            ("chairs_low", low),
            ("chairs_high", high),
            ("round", self.rounds_done + 1),
            ("b_traps", (self.trapper == B).into()),
            ("sitting", self.trap.is_some().into()),
            ("b_moves", (mover == B).into()),
            ("refused", self.was_refused.into()),
            ("shocked", self.was_shocked.into()),
            ("last_trap", self.last_trap),
        ])
    }
}

/// Plays games one after another, with a restart between, and gives the endings that were reached.
fn endings(
    netlist: &Netlist,
    round_limit: Option<u8>,
    games: usize,
) -> BTreeSet<(&'static str, Option<usize>)> {
    let (mut engine, mut rng, mut endings) = (Engine::new(netlist), Rng::new(1), BTreeSet::new());
    let mut pulse = |pick: u8, restart: u8, game: &Game| {
        for clock in [0, 1] {
            engine.step(&[pick, restart, clock]).unwrap();
        }
        let names = netlist.outputs().map(|output| &*output.port.name);
        assert_eq!(BTreeMap::from_iter(names.zip(engine.outputs())), game.outputs());
    };
    let mut finished = 0;
    while finished < games {
        let mut game = Game { round_limit, ..Game::default() };
        let (bad_luck, mut picks_after_the_end) = (rng.pick(&[0, 40, 160]), 2);
        while picks_after_the_end > 0 && !rng.chance(1) {
            let pick = match game.trap {
                _ if rng.chance(8) => rng.byte(),
                _ if rng.chance(16) => rng.below(16) as u8,
                Some(trap) if rng.chance(bad_luck) => trap,
                _ => rng.pick(&game.chairs()),
            };
            picks_after_the_end -= usize::from(game.ending.is_some());
            game.pick(pick);
            pulse(pick, 0, &game);
        }
        finished += usize::from(game.ending.is_some());
        endings.extend(game.ending);
        pulse(rng.below(16) as u8, 1, &Game::default());
    }
    endings
}

/// Relays for the stage's formulas, with one thing in them replaced.
fn variant(old: &str, new: &str) -> Netlist {
    let text = builtin::file("chair/chair.toml").unwrap();
    assert!(text.contains(old), "{old}");
    let stage = Stage::parse(FileId::default(), &text.replace(old, new)).unwrap();
    let built = relayc_layout::synthesise(stage.schematic(), &[], None, &AtomicBool::new(false));
    built.unwrap().0.to_netlist()
}

#[test]
fn the_referee_agrees_with_the_rules_over_ten_thousand_games() {
    let compiled =
        Compiler::new(&Disk, repository("examples/chair")).compile("referee.rg".as_ref());
    let endings = endings(&compiled.unwrap().netlist.unwrap(), None, 10_000);
    let decided = ["shocks", "points", "one chair"]
        .into_iter()
        .flat_map(|why| [(why, Some(A)), (why, Some(B))]);
    assert_eq!(endings, decided.chain([("one chair", None)]).collect());
}

#[test]
fn the_referee_passes_its_stage_and_was_built_from_it() {
    let path = repository("examples/chair/referee.rg");
    sandbox().run(&["check", path.to_str().unwrap()]).exits(0).says("proved").never_says("warning");
    assert!(std::fs::read_to_string(path).unwrap().contains("Laid out by: relayc build chair"));
}

#[test]
fn a_constant_sets_a_limit_on_rounds() {
    let endings = endings(&variant("ROUND_LIMIT = 0", "ROUND_LIMIT = 3"), Some(3), 500);
    assert!([Some(A), Some(B), None].iter().all(|&winner| endings.contains(&("rounds", winner))));
}

#[test]
fn grading_catches_a_referee_that_is_wrong_only_at_an_ending() {
    let stage = builtin::stage("chair").unwrap();
    let over = stage.ports().iter().position(|port| port.name == "over").unwrap() - 3;
    for (old, new) in [
        ("points_a >= GOAL", "points_a > GOAL"),
        ("points_b >= GOAL", "points_b >= GOAL and points_b < 48"),
        ("removed == 11", "removed == 12"),
        ("removed == 11", "removed == 11 and turns != 15"),
        ("points_a > points_b", "points_a > points_b or removed == 11 and points_a == points_b"),
        ("points_b > points_a", "points_b > points_a + 1"),
        ("a_wins = b_is_out", "a_wins = b_is_out and points_a != 0"),
        ("is_valid and not over", "is_valid and not (a_is_out or is_counted)"),
    ] {
        let verdict = grade(&variant(old, new), &stage, Effort::Full, &AtomicBool::new(false));
        let Some(Verdict::Fail(found)) = verdict else { panic!("`{new}` passes") };
        let is_at_the_end = matches!(&found.problem, Problem::WrongOutput { expected, .. } if expected[over] == Some(1));
        assert!(is_at_the_end, "`{new}`: {found:?}");
    }
}

#[cfg(unix)]
#[test]
fn two_people_can_play_and_the_screen_is_the_same_whichever_chair_is_trapped() {
    let sandbox = sandbox();
    sandbox.copy(&repository("examples/chair"), ".");
    let Some(tmux) = relayc_tests::Tmux::new(&sandbox, "relayc play referee.rg") else { return };
    tmux.shows("pass referee.rg");
    let screens = ["3", "12"].map(|trap| {
        let typed = tmux.keys(&["n"]).shows("A, trap a chair").keys(&[trap]).shows("••").screen();
        [typed, tmux.keys(&["Enter", "v"]).shows("B, take a seat").shows("Last trap 0").screen()]
    });
    assert_eq!(screens[0], screens[1]);

    tmux.keys(&["13", "Enter"])
        .shows("● Refused")
        .keys(&["4", "BSpace", "Left", "Left"])
        .shows("[11]");
    tmux.keys(&["Enter"]).shows("score 11").shows("Round 1-B").shows("v shows it");
    tmux.keys(&["v"]).shows("Last trap 12");
    for turn in [["5", "5"], ["1", "12"], ["5", "5"], ["1", "10"], ["5", "5"]] {
        tmux.keys(&[turn[0], "Enter", turn[1], "Enter"]);
    }
    tmux.shows("B wins: A has had three shocks.").keys(&["b"]).shows("settled");
}

#[test]
fn the_board_that_the_page_plays_on_is_the_example() {
    let read = |name| std::fs::read_to_string(relayc_tests::repository(name)).unwrap();
    assert_eq!(read("stages/chair/referee.rg"), read("examples/chair/referee.rg"));
}
