//! Runs the passes in order, for a stage's behaviour and for a netlist's body.

use relayc_board::{Port, Signal};
use relayc_diagnostic::{Diagnostic, FileId, Span};

use crate::design::GateDesign;
use crate::dialect::Dialect;
use crate::embedded::Embedded;
use crate::lower::lower;
use crate::parser::parse;
use crate::pins::Pins;
use crate::report::{ErrorReport, OrReported};
use crate::schematic::{PartPorts, Schematic};
use crate::wiring::with_output_nets;

/// Compiles a stage's behaviour. Its syntax is checked even if its pins could not be read.
pub fn behaviour(
    source: &Embedded,
    pins: OrReported<&Pins>,
    report: &mut ErrorReport,
) -> OrReported<GateDesign> {
    let statements = parse(source, Dialect::Stage, report)?;
    lower(&statements, pins?, &[], report)
}

impl Schematic {
    /// Compiles the body of a netlist, which starts at the offset `start` in its file's text.
    /// `ports` and `parts` are those that its header declares.
    ///
    /// # Panics
    /// If `start` is past the end of the text, or inside a character. `relayc_netlist::read` finds
    /// it for itself.
    pub fn parse(
        file: FileId,
        text: &str,
        start: usize,
        ports: &[(Port, Span)],
        parts: &[PartPorts],
    ) -> Result<Self, Vec<Diagnostic>> {
        Self::parse_with_groups(file, text, start, (ports, &[]), parts)
    }

    /// Does what [`Self::parse`] does, where some of the ports make up groups.
    pub fn parse_with_groups(
        file: FileId,
        text: &str,
        start: usize,
        (ports, groups): (&[(Port, Span)], &[Signal]),
        parts: &[PartPorts],
    ) -> Result<Self, Vec<Diagnostic>> {
        let (source, pins) =
            (Embedded::verbatim(file, text, start), Pins::from_ports(ports, groups));
        let read = |report: &mut ErrorReport| -> OrReported<Self> {
            let statements = parse(&source, Dialect::Netlist, report)?;
            let statements = with_output_nets(statements, &pins);
            Ok(lower(&statements, &pins, parts, report)?.schematic(&pins))
        };
        let mut report = ErrorReport::default();
        let schematic = read(&mut report);
        report.finish(schematic)
    }
}

#[cfg(test)]
mod tests {
    use relayc_diagnostic::MAX_SHOWN;

    use crate::testing::formula_errors;

    #[test]
    fn one_slip_in_a_formula_gives_one_error_at_its_place() {
        for (behaviour, expected) in [
            ("out = a +", "E0507 +"),
            ("let x = (a\nout = x", "E0507 a"),
            ("let x = a\n  out = x", "E0507 out"),
            ("out = 12ab", "E0507 12ab"),
            ("out = 4294967296", "E0507 4294967296"),
            ("out = a\u{a0}", "E0507 \u{a0}"),
            ("uot = a", "E0508 uot"),
            ("out = nope + nope", "E0508 nope"),
            ("out = sined(a)", "E0508 sined"),
            ("register out = a on rising clock", "E0508 clock"),
            ("a = b\nout = a", "E0509 a"),
            ("let t[s < 2] = 0\nout = a", "E0509 s"),
            ("let x = y\nlet y = x\nout = x", "E0511 x"),
            ("latch out = out while s", "E0511 out"),
            ("register r[r] = 0 on rising clk\nout = r", "E0511 r"),
            ("out = a - b", "E0512 a - b"),
            ("out = if a then 1 else 0", "E0512 a"),
            ("out = a and 256", "E0512 256"),
            ("register r = a on rising clk\nout = r", "E0512 a"),
            ("out = not (a + b)", "E0513 (a + b)"),
            ("out = {s, 0}", "E0513 0"),
            ("register out[4] = 0 on rising clk", "E0513 out"),
            ("{out, nope} = a + b", "E0508 nope"),
            ("{out} = a + b", "E0512 a + b"),
            ("{out, out} = a", "E0509 out"),
            ("register out = a on sinking clk", "E0507 sinking"),
            ("out = a[8]", "E0514 8"),
            ("out = a[0:7]", "E0514 0:7"),
            ("out = a / b", "E0514 b"),
            ("out = [1, 2, 3][a[1:0]]", "E0514 a[1:0]"),
            ("let t[k < 9] = a[k]\nout = t[0]", "E0514 k"),
            ("let t[33] = 0\nout = t", "E0514 33"),
            ("out = [a, b]", "E0515 [a, b]"),
            ("out = a[s:0]", "E0515 s"),
            ("const C = a\nout = C", "E0515 a"),
            ("let out = a", "E0515 out"),
            ("out = min(a)", "E0515 min(a)"),
            ("register out = a on rising b", "E0515 b"),
            ("out = a\nallow before(rises(s))", "E0515 rises"),
            ("register r[k < 256][32] = 0 on rising clk\nout = a", "E0516 r"),
        ] {
            assert_eq!(formula_errors(behaviour), [expected], "{behaviour}");
        }
    }

    #[test]
    fn enormous_formulas_are_refused() {
        let products = "let t[k < 256] = ({a, b, a, b} + k)[31:0] * {b, a, b, a}\nout = a";
        let folded =
            format!("let t[k < 256] = {}\nout = a", ["(0xffffffff * 0xffffffff)[0]"; 99].join("+"));
        for behaviour in [
            format!("out = {}a{}", "(".repeat(500), ")".repeat(500)),
            format!("out = {}a", "not ".repeat(2000)),
            format!("out = {}a", "if s then b else ".repeat(400)),
            format!("out = a{}", " or b".repeat(5000)),
            format!("out = a{}", " ".repeat(600_000)),
            "out = ((a << 56) * (b << 56))[7:0]".to_owned(),
            "out = (signed(a) << 56 << 64)[7:0]".to_owned(),
            products.to_owned(),
            folded,
        ] {
            let found = formula_errors(&behaviour);
            assert!(found.len() == 1 && found[0].starts_with("E0516"), "{found:?}");
        }
        assert_eq!(formula_errors(&"?\n".repeat(1000)).len(), MAX_SHOWN + 1);
    }

    #[test]
    fn formulas_at_the_limits_are_accepted() {
        let chain = (0..2500).map(|at| format!("let t{at} = t{} xor s\n", at + 1));
        for behaviour in [
            format!("out = {}a{}", "(".repeat(32), ")".repeat(32)),
            format!("out = a{}", " xor b".repeat(199)),
            format!("out = t0\n{}let t2500 = clk", chain.collect::<String>()),
        ] {
            assert_eq!(formula_errors(&behaviour), [""; 0]);
        }
    }
}
