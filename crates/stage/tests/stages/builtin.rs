use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use relayc_board::Width;
use relayc_stage::{Goal, Model, Stage, Vector, builtin};

use crate::models::Reference;
use crate::parse;

/// Inputs, outputs, limit and par are fixed, since saved games depend on them.
const SIGNATURES: &str = "\
not: a out 16x16 2
nand: a b out 16x16 6
and: a b out 16x16 3
or: a b out 16x16 6
xor: a b out 16x16 12
selector: s a b out 16x16 12
switch: s in a b 16x16
half-adder: a b s c 16x16 30
full-adder: a b ci s co 24x24
sr-latch: s r q 16x16 12
d-latch: d st q 16x16 12
dff: d clk q 24x24 60
register-bit: d st clk q 32x24 154
neg8: a[8] n 16x16 16
zero8: a[8] z 24x24
selector8: s a[8] b[8] out[8] 32x32
add8: a[8] b[8] ci s[8] co 48x48
inc8: a[8] out[8] 48x48
sub8: a[8] b[8] out[8] 48x48
register8: d[8] st clk q[8] 64x64 2304
counter8: in[8] st clk out[8] 64x64
logic8: x[8] y[8] op1 op0 out[8] 64x64
arith8: x[8] y[8] op1 op0 out[8] 64x64
alu8: x[8] y[8] u op1 op0 zx sw out[8] 64x64
cond8: x[8] lt eq gt out 32x32
ram4: in[8] a1 a0 st clk out[8] 96x96
control8: i[8] ldi wa wd w jmp halt 32x32
cpu8: i[8] m[8] clk pc[8] addr[8] w data[8] 128x128
";

#[test]
fn the_stages_have_their_pins_limits_and_pars() {
    let signatures = builtin::pack().ids().map(|id| {
        let stage = builtin::stage(&id.to_uppercase()).unwrap();
        assert_eq!(stage.id(), Some(id));
        assert!(
            stage.title().is_some() && stage.task().ends_with('.') && !stage.lesson().is_empty()
        );
        let ports: Vec<String> = stage.ports().iter().map(ToString::to_string).collect();
        let par = stage.par().map(|par| format!(" {par}")).unwrap_or_default();
        format!("{id}: {} {}x{}{par}\n", ports.join(" "), stage.limit().width, stage.limit().height)
    });
    assert_eq!(signatures.collect::<String>(), SIGNATURES);
    assert!(builtin::stage("pack").is_none());
}

#[test]
fn achievements_name_stages_of_the_pack() {
    let pack = builtin::pack();
    for achievement in &pack.achievements {
        if let Goal::SolveAll(ids) | Goal::SolveAny(ids) = &achievement.goal {
            assert!(ids.iter().all(|id| builtin::stage(id).is_some()), "{achievement:?}");
        }
    }
    let has_bus =
        |id: &&str| builtin::stage(id).unwrap().ports().iter().any(|it| it.width == Width::Bus);
    let first_bus = pack.achievements.iter().find(|it| it.key == "first_bus").unwrap();
    assert_eq!(
        first_bus.goal,
        Goal::SolveAny(pack.ids().filter(has_bus).map(Into::into).collect())
    );
}

#[track_caller]
fn assert_agrees(stage: &Stage, steps: impl IntoIterator<Item = Vector>) {
    let (id, logic) = (stage.id().unwrap(), stage.logic());
    let (mut model, mut reference) = (Model::new(logic), Reference::default());
    for step in steps {
        let inputs = logic.unpack(step);
        assert_eq!(model.try_step(step), reference.step(id, &inputs), "{id} on {inputs:?}");
    }
}

#[test]
fn stages_without_state_agree_with_their_models_on_every_vector() {
    let stages = builtin::pack().ids().filter_map(builtin::stage);
    for stage in stages.filter(|stage| !stage.logic().has_state()) {
        assert_agrees(&stage, (0..1 << stage.logic().input_lanes()).map(Vector));
    }
}

#[test]
fn stages_with_state_agree_with_their_models_on_what_is_allowed_and_expected() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let stages = builtin::pack().ids().filter_map(builtin::stage);
    for stage in stages.filter(|stage| stage.logic().has_state()) {
        let lanes = stage.logic().input_lanes();
        for _ in 0..100 {
            let mut bits = 0;
            let steps = (0..1000).map(|_| {
                // The last lane is the clock, which mostly has to move alone.
                bits ^=
                    if random.next_u32() % 3 < 2 { 1 << (lanes - 1) } else { random.next_u64() };
                Vector(bits & ((1 << lanes) - 1))
            });
            assert_agrees(&stage, steps);
        }
    }
}

#[test]
fn the_cpu_programs_compute_what_they_claim_and_halt() {
    let cpu = builtin::stage("cpu8").unwrap();
    let results = [(2, 23 * 6), (0, 12), (1, 4 ^ 2 ^ 7 ^ 6 ^ 3), (255, 0x76)];
    assert_eq!(cpu.runs().len(), results.len());
    for (run, (address, expected)) in cpu.runs().iter().zip(results) {
        let (mut reference, mut written, mut instruction) = (Reference::default(), None, 0);
        for &step in &run.steps {
            let inputs = cpu.logic().unpack(step);
            let outputs = reference.step("cpu8", &inputs).unwrap();
            if inputs[2] == 1 && outputs[1] == Some(address) {
                written = outputs[3].or(written);
            }
            instruction = inputs[0];
        }
        assert_eq!((written, instruction), (Some(expected), 0xf0), "{:?}", run.name);
    }
}

#[test]
fn line_endings_make_no_difference() {
    // The wiring holds places in the text, which do differ.
    let shown = |stage: &relayc_stage::Stage| {
        let wiring = format!("{:?}", stage.schematic().wiring);
        format!("{stage:?}").replace(&wiring, "")
    };
    for id in builtin::pack().ids() {
        let windows = parse(&relayc_stages::stage(id).unwrap().replace('\n', "\r\n")).unwrap();
        assert_eq!(shown(&windows), shown(&builtin::stage(id).unwrap()));
    }
}

#[test]
fn the_behaviour_shown_includes_the_rule_for_clocks() {
    let lines = [
        "register q = d on rising clk",
        "# clk is 0 in the first step, and nothing else changes as it rises.",
    ];
    assert_eq!(builtin::stage("dff").unwrap().behaviour(), lines);
}
