//! Writes a netlist as a Verilog-2005 module that follows the rules tick for tick. Nets have a
//! dual-rail encoding: one register is set while a net is driven to 1, and another while it is
//! driven to 0.

use relayc_board::{Direction, Port, RelayKind, Width};
use relayc_sim::{NetId, Netlist};

/// The comment that opens every module.
const LEGEND: &str = "\
// Written by relayc. Each rising edge of `tick` is one tick, or power-on while `reset` is 1.
// A step sets the inputs, and ticks until `settled` is 1. `shorted` holds for the present tick.
// Net N is 1 while nN_1 is set, 0 while nN_0 is, and undriven otherwise. A net that no 0 can
// reach has no nN_0.
";

/// The most terms of an OR on one line.
const TERMS_PER_LINE: usize = 4;

/// One of a net's two registers, and the terms that set it on the next tick.
struct Rail {
    /// The register's name.
    name: String,
    /// The expressions whose OR is its next value.
    terms: Vec<String>,
}

/// Writes a netlist as a Verilog module. Its name is `board_` and then `name`, with `_` for all but
/// its ASCII letters and digits.
pub fn verilog(name: &str, netlist: &Netlist) -> String {
    let name: String =
        name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
    let pins = netlist.ports().iter().map(|it| {
        let lanes = if it.port.width == Width::Bus { "[7:0] " } else { "" };
        format!("    {} wire {lanes}{},\n", it.port.direction, pin(&it.port))
    });
    let mut text = format!(
        "{LEGEND}module board_{name} (\n    input wire tick,\n    input wire reset,\n{}    \
         output wire shorted,\n    output wire settled\n);\n",
        pins.collect::<String>()
    );

    let strong = netlist.strong_nets();
    let rails = rails(netlist, &strong);
    text.extend(rails.iter().map(|rail| format!("    reg {} = 1'b0;\n", rail.name)));
    text.push('\n');
    for Rail { name, terms } in &rails {
        text += &format!("    wire next_{name} = {};\n", any(terms));
    }
    text += "\n    always @(posedge tick) begin\n";
    text.extend(rails.iter().map(|it| format!("        {0} <= ~reset & next_{0};\n", it.name)));
    text += "    end\n\n";
    for output in netlist.outputs() {
        let lanes: Vec<String> = output.nets.iter().rev().map(|&net| rail(net, true)).collect();
        text += &format!("    assign {} = {{{}}};\n", pin(&output.port), lanes.join(", "));
    }
    let shorts = netlist.net_ids().filter(|net| strong[net.index()]);
    let shorts: Vec<_> =
        shorts.map(|net| format!("{} & {}", rail(net, true), rail(net, false))).collect();
    let changes: Vec<_> = rails.iter().map(|it| format!("({0} ^ next_{0})", it.name)).collect();
    text + &format!(
        "    assign shorted = {};\n    assign settled = ~({});\nendmodule\n",
        any(&shorts),
        any(&changes)
    )
}

/// Lists the registers of every net. `strong` tells which nets a 0 can reach, and so need two.
fn rails(netlist: &Netlist, strong: &[bool]) -> Vec<Rail> {
    let mut terms = vec![[Vec::new(), Vec::new()]; netlist.net_count()];
    let mut drive = |net: NetId, value: bool, term: String| {
        terms[net.index()][usize::from(value)].push(term);
    };
    for input in netlist.inputs() {
        for (lane, &net) in input.nets.iter().enumerate() {
            let lane = prefix(&input.port).to_owned() + &input.port.lane_name(lane);
            drive(net, false, format!("~{lane}"));
            drive(net, true, lane);
        }
    }
    netlist.constants().iter().for_each(|one| drive(one.net, true, "1'b1".to_owned()));
    for relay in netlist.relays() {
        let not = if relay.kind == RelayKind::DefaultOn { "~" } else { "" };
        for value in [true, false].into_iter().filter(|&it| it || strong[relay.input.index()]) {
            let term = format!("{not}{} & {}", rail(relay.coil, true), rail(relay.input, value));
            drive(relay.output, value, term);
        }
    }
    let nets = netlist.net_ids().zip(terms).flat_map(|(net, [zero, one])| {
        let zero = strong[net.index()].then(|| Rail { name: rail(net, false), terms: zero });
        [Rail { name: rail(net, true), terms: one }].into_iter().chain(zero)
    });
    nets.collect()
}

/// The name of the register that is set while a net is driven to `value`.
fn rail(net: NetId, value: bool) -> String {
    format!("n{}_{}", net.index(), u8::from(value))
}

/// The name of a pin in the module.
fn pin(port: &Port) -> String {
    prefix(port).to_owned() + &port.name
}

/// The prefix that keeps a pin's name clear of Verilog's keywords, and of the module's own names.
fn prefix(port: &Port) -> &'static str {
    if port.direction == Direction::Input { "in_" } else { "out_" }
}

/// Writes the OR of some terms.
fn any(terms: &[String]) -> String {
    let rows: Vec<String> = terms.chunks(TERMS_PER_LINE).map(|row| row.join(" | ")).collect();
    match &rows[..] {
        [] => "1'b0".to_owned(),
        [only] => only.clone(),
        // A list, since a long chain of operators runs simulators out of stack.
        _ => format!("|{{\n        {}\n    }}", rows.join(",\n        ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::inverter;

    #[test]
    fn only_a_net_that_a_zero_can_reach_has_two_rails() {
        let netlist = inverter().1;
        let [a, one, q] = netlist.relays()[0].nets().map(NetId::index);
        let text = verilog("not", &netlist);
        for line in [
            format!("wire next_n{a}_0 = ~in_a;"),
            format!("wire next_n{q}_1 = ~n{a}_1 & n{one}_1;"),
            format!("assign out_q = {{n{q}_1}};"),
            format!("assign shorted = n{a}_1 & n{a}_0;"),
        ] {
            assert!(text.contains(&line), "{line}\n{text}");
        }
        assert!(!text.contains(&format!("n{q}_0")));
    }

    #[test]
    fn any_name_gives_an_identifier() {
        assert!(verilog("1 é;\n", &inverter().1).contains("\nmodule board_1____ (\n"));
    }

    #[test]
    fn a_long_or_is_a_reduction_over_short_rows() {
        let terms = ["a", "b", "c", "d", "e"].map(String::from);
        assert_eq!(any(&[]), "1'b0");
        assert_eq!(any(&terms[..2]), "a | b");
        assert_eq!(any(&terms), "|{\n        a | b | c | d,\n        e\n    }");
    }
}
