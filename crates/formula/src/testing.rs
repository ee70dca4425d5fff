//! What the unit tests share: compiling a text, and evaluating its gates.

use relayc_board::{Direction, Port, Width};
use relayc_diagnostic::{Diagnostic, FileId, Span};
use relayc_logic::{Cone, Variable, Vector};

use crate::report::ErrorReport;
use crate::{Embedded, GateDesign, Pins, behaviour};

/// Declares pins from lists such as `a[8] s`.
pub(crate) fn ports(inputs: &str, outputs: &str) -> Vec<(Port, Span)> {
    let port = |pin: &str, direction| match pin.strip_suffix("[8]") {
        Some(name) => Port::new(name, direction, Width::Bus),
        None => Port::new(pin, direction, Width::Single),
    };
    let inputs = inputs.split(' ').map(|pin| port(pin, Direction::Input));
    let outputs = outputs.split(' ').map(|pin| port(pin, Direction::Output));
    inputs.chain(outputs).map(|port| (port, FileId::default().span(0..0))).collect()
}

/// Takes a text as a whole file of formulas.
pub(crate) fn source(text: &str) -> Embedded {
    Embedded::verbatim(FileId::default(), text, 0)
}

/// Compiles a stage's behaviour over these pins.
pub(crate) fn compile(
    inputs: &str,
    outputs: &str,
    text: &str,
) -> Result<GateDesign, Vec<Diagnostic>> {
    let (pins, mut report) =
        (Pins::from_ports(&ports(inputs, outputs), &[]), ErrorReport::default());
    let design = behaviour(&source(text), Ok(&pins), &mut report);
    report.finish(design)
}

/// Makes the function from the inputs' values to the outputs', for a design with no storage.
pub(crate) fn function(design: &GateDesign) -> impl Fn(&[u8]) -> Vec<u8> {
    let cone = Cone::new(&design.graph, design.outputs.iter().flat_map(|it| it.lanes.clone()));
    move |values| {
        let inputs = design.inputs.iter().zip(values);
        let vector = inputs.fold(Vector(0), |vector, (&input, &value)| vector.with(input, value));
        let lane = |variable| matches!(variable, Variable::Input(at) if vector.lane(at as usize));
        let mut scratch = Vec::new();
        let mut bits = cone.run(&mut scratch, lane);
        let byte = |lanes| (0..lanes).map(|at| u8::from(bits.next().unwrap()) << at).sum();
        design.outputs.iter().map(|output| output.lanes.len()).map(byte).collect()
    }
}

/// The first output's column of the truth table, for a design whose inputs have one bit each.
/// The first input is the lowest bit of the row's number.
pub(crate) fn column(design: &GateDesign) -> Vec<u8> {
    let (function, count) = (function(design), design.inputs.len());
    let values = |vector: u8| (0..count).map(|at| vector >> at & 1).collect::<Vec<_>>();
    (0..1 << count).map(|vector| function(&values(vector))[0]).collect()
}

/// The [`column`] of a behaviour that gives `out`.
pub(crate) fn column_of(inputs: &str, behaviour: &str) -> Vec<u8> {
    column(&compile(inputs, "out", behaviour).expect(behaviour))
}

/// Shows each error as its code and the text that it points at.
pub(crate) fn located(text: &str, errors: Option<Vec<Diagnostic>>) -> Vec<String> {
    let show = |it: &Diagnostic| format!("{} {}", it.code, &text[it.span().unwrap().range()]);
    errors.iter().flatten().map(show).collect()
}

/// The errors in a behaviour over `a[8]`, `b[8]`, `s`, `clk` and `out[8]`, as [`located`] shows them.
pub(crate) fn formula_errors(behaviour: &str) -> Vec<String> {
    located(behaviour, compile("a[8] b[8] s clk", "out[8]", behaviour).err())
}
