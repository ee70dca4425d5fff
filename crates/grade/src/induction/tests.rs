//! Holds the induction and the bounded search to the search of every state, on small random boards.

use relayc_board::Cell;
use relayc_board::RelayKind::{self, DefaultOff, DefaultOn};
use relayc_diagnostic::FileId;
use relayc_logic::Never;
use relayc_sim::{Constant, Netlist, Relay};
use relayc_stage::Stage;

use super::*;
use crate::grader::Goal;
use crate::miter::Miter;
use crate::{Rng, reachability, states};

/// A relay's kind, and the nets at its coil, `in` and `out`.
type Wiring = (RelayKind, [usize; 3]);

/// The nets of every design: a `1`, the inputs, the output, and some to spare.
const ONE: usize = 0;
const D: usize = 1;
const E: usize = 2;
const CLK: usize = 3;
const Q: usize = 4;
const NETS: usize = 10;

/// Each behaviour, with relays that do it.
fn designs() -> Vec<(&'static str, Vec<Wiring>)> {
    let select =
        |by, at_0, at_1, out| [(DefaultOn, [by, at_0, out]), (DefaultOff, [by, at_1, out])];
    let pulse = [(DefaultOn, [9, CLK, 5]), (DefaultOn, [5, CLK, 6]), (DefaultOff, [E, 6, 7])];
    let register = "register q = d on rising clk when e";
    let two_latches = [select(E, Q, D, 5), select(CLK, 5, 6, 6), select(CLK, Q, 6, Q)].concat();
    vec![
        (register, [&pulse[..], &select(7, Q, D, Q)].concat()),
        (register, two_latches.clone()),
        ("register r = d on rising clk when e\nq = r when d", two_latches),
        ("latch q = d while e\nallow not (changes(d) and falls(e))", select(E, Q, D, Q).to_vec()),
        ("q = d and e\nallow not (changes(d) and changes(e))", vec![(DefaultOff, [E, D, Q])]),
        ("q = d when e and clk", vec![(DefaultOn, [9, D, Q])]),
    ]
}

/// A design with a few relays added, dropped or rewired.
fn mutant(stage: &Stage, design: &[Wiring], rng: &mut Rng) -> Netlist {
    let mut relays = design.to_vec();
    for _ in 0..rng.below(5) {
        let at = rng.index(relays.len());
        match rng.below(8) {
            0 => relays[at].1[rng.index(3)] = rng.index(NETS),
            kind => {
                let output = if kind == 1 { rng.index(NETS) } else { NETS - 1 - rng.index(3) };
                let nets = [rng.index(NETS), rng.index(NETS), output];
                relays.push((rng.pick(&[DefaultOn, DefaultOff]), nets));
            }
        }
    }
    let (mut netlist, cell) = (Netlist::default(), Cell::default());
    let nets = [(); NETS].map(|()| netlist.add_net());
    netlist.add_constant(Constant { net: nets[ONE], cell });
    for (port, net) in stage.ports().iter().zip([D, E, CLK, Q]) {
        netlist.add_port(port.clone(), vec![nets[net]]);
    }
    for (kind, terminals) in relays {
        let [coil, input, output] = terminals.map(|it| nets[it]);
        netlist.add_relay(Relay { kind, coil, input, output, cell });
    }
    netlist
}

/// Runs the three methods. Returns whether the miter is right, and whether induction showed that.
fn hold_together(miter: Miter, strength: Strength) -> (bool, bool) {
    let grader = Grader::new(
        miter,
        None,
        Goal::Verdict,
        &crate::GradeOptions::new(crate::Effort::Full, &Never),
    );
    let shortest = match states::search(&grader, usize::MAX) {
        Ok(states::Outcome::Proved(_)) => None,
        Ok(_) | Err(Finding::TooLongToReplay) => panic!("the board is too large"),
        Err(Finding::Failure(failure)) => Some(failure.steps.len()),
        Err(Finding::Spurious(steps)) => panic!("{steps:?} do not replay on {:?}", miter.boards),
    };
    // No simulation comes first, since on so small a board it would find every fault.
    let symbolic = Symbolic::new(miter);
    let mut induction = Induction::new(&grader, &symbolic, strength);
    let attempt = induction.prove();
    assert_ne!(attempt, Attempt::OutOfWork);
    assert!(attempt != Attempt::Proved || shortest.is_none(), "{:?}", miter.boards);
    if shortest.is_some() {
        let mut induction = Induction::new(&grader, &symbolic, Strength::Equivalences);
        let attempt = induction.prove();
        let result =
            reachability::check_short_runs(&grader, &induction.build_relation(attempt).unwrap());
        let Err(Finding::Failure(failure)) = result else { panic!("{:?}", miter.boards) };
        assert_eq!(Some(failure.steps.len()), shortest, "{:?}", miter.boards);
    }
    (shortest.is_none(), attempt == Attempt::Proved)
}

fn try_mutants(seed: u64, boards: usize, steady: &str) {
    let (mut rng, mut counts) = (Rng::new(seed), [[0; 2]; 2]);
    for (behaviour, design) in designs() {
        let text = format!(
            "inputs = ['d', 'e', 'clk']\noutputs = ['q']\n{steady}\nbehaviour = '''{behaviour}'''"
        );
        let stage = Stage::parse(FileId::default(), &text).unwrap();
        for _ in 0..250 {
            let netlists: Vec<Netlist> =
                (0..boards).map(|_| mutant(&stage, &design, &mut rng)).collect();
            let miter =
                Miter { logic: stage.logic(), boards: &netlists.iter().collect::<Vec<_>>() };
            let strength = rng.pick(&[Strength::Equivalences, Strength::Implications]);
            let (is_right, is_proved) = hold_together(miter, strength);
            counts[usize::from(is_right)][usize::from(is_proved)] += 1;
        }
    }
    let [[wrong, _], [unproved, proved]] = counts;
    assert!(wrong > 100 && proved > 100, "the boards are too alike: {counts:?}");
    assert!(unproved * 20 < proved, "too many right boards are not proved: {counts:?}");
}

#[test]
fn a_board_is_proved_only_if_every_state_is_right() {
    try_mutants(1, 1, "");
}

#[test]
fn a_steady_output_is_proved_only_if_it_never_glitches() {
    try_mutants(2, 1, "steady = ['q']");
}

#[test]
fn two_boards_are_proved_equivalent_only_if_no_state_tells_them_apart() {
    try_mutants(3, 2, "");
}
