//! `relayc asm` and `relayc run`

use relayc_tests::{Sandbox, repository};
use serde_json::{Value, json};

use crate::sandbox;

fn with_examples() -> Sandbox {
    let sandbox = sandbox();
    sandbox.copy(&repository("examples"), ".");
    sandbox
}

/// The last line of `run --json`.
fn ending(sandbox: &Sandbox, program: &str) -> Value {
    sandbox.pipe(program, &["run", "cpu8.rg", "-", "--json"]).exits(0).json().pop().unwrap()
}

#[test]
fn the_three_programs_give_right_results() {
    let sandbox = with_examples();
    let memory = |name: &str| {
        let ending = ending(&sandbox, &sandbox.read(&format!("programs/{name}.asm")));
        assert_eq!(ending["halted"], true);
        serde_json::from_value::<Vec<u8>>(ending["memory"].clone()).unwrap()
    };
    assert_eq!(memory("multiply")[2], 13 * 11);
    assert_eq!(memory("fibonacci")[..14], [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233]);
    assert_eq!(memory("sort")[..8], [0, 7, 7, 13, 42, 64, 99, 127]);
}

#[test]
fn each_formula_does_on_the_relays_what_it_says() {
    let (sandbox, a, d, m) = (with_examples(), 200_u8, 77_u8, 156_u8);
    for (formula, value) in [
        ("D + A", d.wrapping_add(a)),
        ("D - A", d.wrapping_sub(a)),
        ("A - D", a - d),
        ("M + A", a.wrapping_add(m)),
        ("A - M", a - m),
        ("D and A", d & a),
        ("A or M", a | m),
        ("D xor A", d ^ a),
        ("not D", !d),
        ("A + 1", a + 1),
        ("D - 1", d - 1),
        ("-M", m.wrapping_neg()),
        ("M", m),
        ("A", a),
        ("-1", 255),
    ] {
        let set_up = format!("A = {m}\nD = A\nA = {a}\nM = D\nA = {d}\nD = A\nA = {a}");
        let program = format!("{set_up}\nD = {formula}\nA = 0\nM = D\nhalt");
        assert_eq!(ending(&sandbox, &program)["memory"][0], value, "{formula}");
    }
}

#[test]
fn a_label_past_127_is_reached() {
    let program = format!("jump far\n{}far: D = 1\nA = 9\nM = D\nhalt", "halt\n".repeat(140));
    let ending = ending(&with_examples(), &program);
    assert_eq!([&ending["pc"], &ending["cycles"], &ending["memory"][9]], [146, 6, 1]);
}

#[test]
fn a_program_that_never_halts_stops_at_the_limit() {
    let args = ["run", "cpu8.rg", "-", "--json", "--trace", "--cycles", "5"];
    let lines = with_examples().pipe("top: jump top", &args).exits(0).json();
    let counters: Vec<&Value> = lines.iter().map(|line| &line["pc"]).collect();
    assert_eq!(counters, [0, 1, 0, 1, 0, 1]);
    assert_eq!((&lines[5]["cycles"], &lines[5]["halted"]), (&json!(5), &json!(false)));
}

#[test]
fn the_first_departure_from_the_stage_is_named() {
    let sandbox = with_examples();
    let stage = std::fs::read_to_string(repository("stages/core/cpu8.toml")).unwrap();
    let head = stage.split("\n[[runs]]").next().unwrap();
    assert!(head.contains("pc + 1"));
    sandbox.write("other.toml", head.replace("pc + 1", "pc + 1 + (pc == 2)"));
    sandbox.write("b.rg", sandbox.read("cpu8.rg").replace("stage cpu8", "stage \"./other.toml\""));
    let ran = sandbox.pipe("nop\nnop\nnop\nnop\nhalt", &["run", "b.rg", "-"]).exits(1);
    ran.says("in cycle 3, on `nop` at address 2").says("is 3, expected 4");
    sandbox.pipe("halt", &["run", "xor.rg", "-"]).exits(2).says("is not a CPU");
}

#[test]
fn every_byte_survives_disassembly() {
    let (sandbox, bytes) = (sandbox(), json!(Vec::from_iter(0..=255)));
    let text = sandbox.pipe(&bytes.to_string(), &["asm", "-d", "-"]).exits(0).stdout;
    assert_eq!(sandbox.pipe(&text, &["asm", "--json", "-"]).exits(0).json_document(), bytes);
    let listing = sandbox.pipe(&text, &["asm", "-"]).exits(0).stdout;
    assert_eq!(sandbox.pipe(&listing, &["asm", "-d", "-"]).exits(0).stdout, text);
}

#[test]
fn a_program_reads_alike_however_it_was_saved() {
    let bytes = |text: &str| sandbox().pipe(text, &["asm", "--json", "-"]).exits(0).stdout;
    let odd = "\u{feff}top:\r\n\r\n\td = d + a ; é\r\n  JUMP top IF d != 0 # again\r\n.BYTE 0x10";
    assert_eq!(bytes(odd), bytes("top: D = D + A\njump top if D != 0\n.byte 16\n"));
}

/// The bytes of a program that assembles with no warning.
fn assembled(text: &str) -> Value {
    sandbox().pipe(text, &["asm", "--json", "-"]).exits(0).never_says("warning").json_document()
}

#[test]
fn the_spellings_of_other_assemblers_are_read() {
    assert_eq!(assembled("A = $1f\nA = 1Fh\nA = %101\nA = 'K'"), json!([31, 31, 5, 75]));
    assert_eq!(assembled(".byte 0FFh, '#', ';', ' ', ''' ; text"), json!([255, 35, 59, 32, 39]));
    assert_eq!(
        assembled("D = D & A\nD=A|M\nA = D ^ A\nD=!D\nA = ~A\njump if D!=0"),
        assembled("D = D and A\nD = A or M\nA = D xor A\nD = not D\nA = not A\njump if D != 0")
    );
    sandbox().pipe("A = #5", &["asm", "-"]).exits(1).says("`#` starts a comment");
}

#[test]
fn a_value_may_be_a_sum() {
    assert_eq!(assembled("const base = 16\nA = base + 1"), json!([17]));
    let program = "const less = -1\nconst none = less + 1\nA = 'A' + 1\nA = 2 + last\n\
        first: .byte none, last - first, last-1\nlast:";
    assert_eq!(assembled(program), json!([66, 7, 0, 3, 4]));
    for (program, why) in [
        ("const top = 255\nA = top + 1", "256 does not fit"),
        ("A = bsae + 1\nconst base = 1", "no label `bsae`"),
        ("here: const next = here + 1", "no constant `here`"),
    ] {
        sandbox().pipe(program, &["asm", "-"]).exits(1).says(why);
    }
}

#[test]
fn a_load_whose_own_size_makes_it_small_keeps_its_room() {
    assert_eq!(assembled("A = next - 2\nnext: halt"), assembled("A = 0\nnop\nhalt"));
}

#[test]
fn code_after_a_comment_mark_gets_a_warning_and_stays_a_comment() {
    for (code, comment, lost) in [
        ("D=D-1", ";JGT", "jump"),
        ("D = M", "; jmp // go", "jump"),
        ("A = 1", "; D = A", "instruction"),
        ("top: nop", "; jump top if D > 0", "instruction"),
        ("jump", " #5", "number"),
    ] {
        let ran = sandbox().pipe(&format!("{code}{comment}"), &["asm", "--json", "-"]).exits(0);
        let ran = ran.says("warning[W0801]").says(&format!("so the {lost} is lost"));
        assert_eq!(ran.json_document(), assembled(code));
    }
    with_examples().pipe("D=D-1;JGT\nhalt", &["run", "cpu8.rg", "-"]).exits(0).says("W0801");
    sandbox().pipe("D;JGT", &["asm", "-"]).exits(1).says("`jump if D > 0`");
    assembled("; D = A\ntop: ; halt\njump top ; jump back\nD = D + A ; D = 7\nnop #1\nnop // halt");
}
