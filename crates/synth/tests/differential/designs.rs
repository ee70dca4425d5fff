//! Writes `.net` text for a stage's formulas, with the state stored in other encodings.
//!
//! Most of these designs are right. The oracle decides which.

use relayc_diagnostic::FileId;
use relayc_generator::{Behaviour, Register, Statement, Variable};
use relayc_grade::{Never, Rng};
use relayc_sim::Netlist;
use relayc_stage::Stage;
use relayc_synth::synthesise;

#[derive(Clone, Copy)]
enum Encoding {
    Binary,
    Inverted,
    /// Starts with every bit set, so it is right only after a reset.
    Uninitialised,
    OneHot,
    Gray,
    /// Stores the operands of the next value, and computes that after the edge.
    Retimed,
}

const ENCODINGS: [Encoding; 5] =
    [Encoding::Binary, Encoding::Inverted, Encoding::OneHot, Encoding::Gray, Encoding::Retimed];

/// Returns a netlist for `behaviour`. Unless `is_reencoded`, it has the formulas as they are.
pub(crate) fn generate_design(rng: &mut Rng, behaviour: &Behaviour, is_reencoded: bool) -> String {
    let mut lines = Vec::new();
    let first_register = behaviour.iter_registers().next();
    let mut hidden_counter = first_register.filter(|_| is_reencoded && rng.chance(80));
    let is_uninitialised = behaviour.reset.is_some() && rng.chance(160);
    for statement in &behaviour.statements {
        match statement {
            Statement::Allow(_) => {}
            Statement::Register(register) if is_reencoded && register.target.length.is_none() => {
                let encoding =
                    if is_uninitialised { Encoding::Uninitialised } else { rng.pick(&ENCODINGS) };
                lines.extend(encode_register(
                    register,
                    encoding,
                    behaviour.outputs.contains(&register.target),
                ));
            }
            Statement::Output { targets, value, care_condition } => {
                let mask = (1 << targets.iter().map(|target| target.width).sum::<u32>()) - 1;
                let mut text = value.to_string();
                if let Some(condition) = care_condition.as_ref().filter(|_| is_reencoded) {
                    text = format!("(if {condition} then {text} else {})", rng.below(mask + 1));
                }
                if let Some(register) = hidden_counter.take() {
                    // The counter wraps after `top`, so the output is wrong only if `trigger <= top`.
                    let width = 2 + rng.below(3);
                    let top = (1 << width) - 2;
                    let trigger = top + rng.below(2);
                    lines.push(format!(
                        "register hidden[{width}] = if hidden == {top} then 0 else (hidden + 1)[{}:0] {}",
                        width - 1,
                        register.edge
                    ));
                    text = format!("if hidden == {trigger} then {mask} xor {text} else {text}");
                }
                let names = Vec::from_iter(targets.iter().map(|target| &*target.name));
                lines.push(format!("{{{}}} = {text}", names.join(", ")));
            }
            _ => lines.push(statement.to_string()),
        }
    }
    // In a netlist, `->` is a relay.
    lines.join("\n").replace(" -> ", " → ") + "\n"
}

fn encode_register(register: &Register, encoding: Encoding, is_output: bool) -> Vec<String> {
    let (Variable { name, width, .. }, trigger) = (&register.target, register.format_trigger());
    let (next, code) = (format!("{name}_next"), format!("{name}_code"));
    let mut lines = vec![format!("let {next}[{width}] = {}", register.next)];
    let (code_width, encoded, decoded) = match encoding {
        Encoding::Binary => (*width, next, code.clone()),
        Encoding::Uninitialised => (*width, format!("not {next}"), format!("not {code}")),
        Encoding::Inverted => {
            lines.push(format!("register {name}_loaded = 1 {trigger}"));
            (*width, format!("not {next}"), format!("if {name}_loaded then not {code} else 0"))
        }
        Encoding::OneHot => {
            let format_bit = |bit: u32| {
                let values = (0..1 << width).filter(|value| value >> bit & 1 == 1);
                Vec::from_iter(values.map(|value| format!("{code}[{value}]"))).join(" or ")
            };
            let bits = Vec::from_iter((0..*width).rev().map(format_bit));
            (1 << width, format!("1 << {next}"), format!("{{{}}}", bits.join(", ")))
        }
        Encoding::Gray => {
            let terms = (0..*width).map(|shift| format!("({code} >> {shift})[{}:0]", width - 1));
            (*width, format!("{next} xor ({next} >> 1)"), Vec::from_iter(terms).join(" xor "))
        }
        Encoding::Retimed => {
            lines.clear();
            let value = register.next.format_with(&mut |operand| {
                let mut copy = operand.clone();
                copy.name = format!("{name}_{}", operand.name);
                let index = if operand.length.is_some() { "[k]" } else { "" };
                let line = format!("register {copy} = {}{index} {trigger}", operand.name);
                if !lines.contains(&line) {
                    lines.push(line);
                }
                copy.name
            });
            (1, "1".to_owned(), format!("if {code} then {value} else 0"))
        }
    };
    lines.push(format!("register {code}[{code_width}] = {encoded} {trigger}"));
    lines.push(if is_output {
        format!("{name} = {decoded}")
    } else {
        format!("let {name}[{width}] = {decoded}")
    });
    lines
}

/// Compiles `text` with the pins of `stage`, without grading it.
pub(crate) fn compile_design(text: &str, stage: &Stage) -> Netlist {
    let file = FileId::default();
    let ports = Vec::from_iter(stage.ports().iter().map(|port| (port.clone(), file.span(0..0))));
    let schematic = relayc_netlist::read(file, text, &ports, stage.groups(), &[])
        .unwrap_or_else(|errors| panic!("a generated netlist was rejected:\n{text}\n{errors:?}"));
    synthesise(&schematic, &[], None, &Never).unwrap().0.to_netlist()
}
