//! A stage's behaviour, compiled to gates that say whether a step is allowed and what it must give.
//! Compiling also checks that the stage asks for something.

mod gates;

use relayc_board::Width;
use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::quoted;
use relayc_formula::report::{ErrorReport, OrReported, all};
use relayc_formula::{GateDesign, Output};
use relayc_logic::{
    Aig, Budget, Cone, Field, Lit, Never, Satisfiability, Substitution, Variable, Vector,
};

pub use self::gates::StepGates;
use crate::codes;
use crate::reset::Reset;
use crate::schematic::Edge;
use crate::transition::Transition;

/// The SAT solver's budget for all the searches that tell whether one stage checks anything.
const SEARCH_BUDGET: u64 = 10_000_000;

/// What an output lane has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expected<T> {
    /// The lane's value.
    pub value: T,
    /// Whether the lane is checked. Where this is 0, it may be anything.
    pub matters: T,
}

impl<T: Copy> Expected<T> {
    /// Pairs up the results of a step, which are two for each output lane.
    pub(crate) fn each_in(results: &[T]) -> impl Iterator<Item = Self> {
        results.as_chunks::<2>().0.iter().map(|lane| Self { value: lane[0], matters: lane[1] })
    }
}

/// What a stage allows and expects, compiled for a [`Model`](crate::Model) to run.
#[derive(Clone, Debug)]
pub struct Logic {
    inputs: Vec<Field>,
    pub(crate) outputs: Vec<Width>,
    pub(crate) steady: Vec<usize>,
    clocks: Vec<Field>,
    edges: Vec<(Field, Edge)>,
    pub(crate) sequence: Option<Vec<Vector>>,
    pub(crate) stored_bits: usize,
    has_reset: bool,
    first_step: Vector,
    listed: Option<Vec<Vector>>,
    pub(crate) allowed: Cone,
    pub(crate) step: Cone,
}

impl Logic {
    /// Compiles a design, and refuses one that allows no first step or never checks an output.
    pub(crate) fn compile(
        mut design: GateDesign,
        reset: Option<Reset>,
        report: &mut ErrorReport,
    ) -> OrReported<Self> {
        let mut step = Transition::of(&mut design);
        if let Some(reset) = reset {
            reset.mask_outputs(&mut design, &mut step);
        }
        Ok(Self { has_reset: reset.is_some(), ..Self::of_transition(design, step, report)? })
    }

    /// Does what [`Self::compile`] does, with a transition whose gates are in the design's graph.
    pub(crate) fn of_transition(
        mut design: GateDesign,
        step: Transition,
        report: &mut ErrorReport,
    ) -> OrReported<Self> {
        let mut budget: Budget = Budget { work: SEARCH_BUDGET, cancel: &Never };
        let first_step = match design.listed.as_deref() {
            Some([first, ..]) => *first,
            _ => find_first_step(&mut design, step.allowed, &mut budget, report)?,
        };
        all(design.outputs.iter().zip(step.matters).map(|(output, matters)| {
            let checked = design.graph.and(step.allowed, matters);
            let never = matters != Lit::ONE
                && design.graph.satisfy(checked, &mut budget) == Satisfiability::Impossible;
            if never { report.fail(never_checked(output)) } else { Ok(()) }
        }))?;

        let edges = design.edges();
        let mut clocks = Vec::from_iter(edges.iter().map(|&(clock, _)| clock));
        clocks.dedup();
        let results = step.stored.iter().chain(step.lanes.as_flattened()).copied();
        Ok(Self {
            outputs: design.outputs.iter().map(|output| output.port.width).collect(),
            steady: Vec::new(),
            clocks,
            edges,
            sequence: None,
            stored_bits: step.stored.len(),
            has_reset: false,
            first_step,
            allowed: Cone::new(&design.graph, [step.allowed]).precompile(),
            step: Cone::new(&design.graph, results).precompile(),
            inputs: design.inputs,
            listed: design.listed,
        })
    }

    /// Where each input sits in a [`Vector`].
    pub fn inputs(&self) -> &[Field] {
        &self.inputs
    }

    /// The number of bits in all the inputs.
    pub fn input_lanes(&self) -> usize {
        self.inputs.last().map_or(0, |input| input.lanes().end)
    }

    /// Packs a value for each input into a vector.
    pub fn pack(&self, values: &[u8]) -> Vector {
        self.inputs
            .iter()
            .zip(values)
            .fold(Vector(0), |vector, (&input, &it)| vector.with(input, it))
    }

    /// Unpacks a vector into a value for each input.
    pub fn unpack(&self, vector: Vector) -> Vec<u8> {
        self.inputs.iter().map(|&input| vector.get(input)).collect()
    }

    /// Gathers what is expected of each output lane into a value for each output: `None` where any
    /// value will do.
    pub fn gather_outputs(
        &self,
        mut lanes: impl Iterator<Item = Expected<bool>>,
    ) -> Vec<Option<u8>> {
        let outputs = self.outputs.iter().map(|width| {
            let bits = lanes.by_ref().take(width.lanes()).enumerate();
            let bits =
                bits.map(|(index, lane)| lane.matters.then_some(u8::from(lane.value) << index));
            // Not `sum`, which would stop early and leave lanes for the next output.
            bits.reduce(|low, high| Some(low? | high?)).flatten()
        });
        outputs.collect()
    }

    /// The inputs that clock a register. Each is 0 in the first step.
    pub fn clocks(&self) -> &[Field] {
        &self.clocks
    }

    /// Whether a register loads on this edge of a clock. Nothing else may change in such a step.
    pub fn loads_on(&self, clock: Field, edge: Edge) -> bool {
        self.edges.contains(&(clock, edge))
    }

    /// The only steps that are allowed, in their order, if the stage is given as a table of them.
    pub fn sequence(&self) -> Option<&[Vector]> {
        self.sequence.as_deref()
    }

    /// Whether earlier steps have any bearing on what is expected, or on what is allowed.
    pub fn has_state(&self) -> bool {
        let is_present = |variable| matches!(variable, Variable::Input(_));
        !self.allowed.variables().chain(self.step.variables()).all(is_present)
    }

    /// A step that is allowed at power-on.
    pub fn first_step(&self) -> Vector {
        self.first_step
    }

    /// Every vector that is allowed, if the stage is given as a list of them.
    pub fn listed_vectors(&self) -> Option<&[Vector]> {
        self.listed.as_deref()
    }

    /// The number of gates that a [`Model`](crate::Model) evaluates to allow a step and take it.
    pub fn gate_count(&self) -> usize {
        self.allowed.gate_count() + self.step.gate_count()
    }

    /// Copies the behaviour into another graph, as gates over these input lanes. Returns whether
    /// they are allowed, and what each output lane has to be.
    ///
    /// # Panics
    /// If it [has state](Self::has_state).
    pub fn copy_to(&self, graph: &mut Aig, inputs: &[Lit]) -> (Lit, Vec<Expected<Lit>>) {
        let input = |variable| match variable {
            Variable::Input(lane) => inputs[lane as usize],
            _ => panic!("a stage with state is no function of its inputs"),
        };
        let results = self.step.copy_to(graph, input);
        let lanes = Expected::each_in(&results[self.stored_bits..]);
        (self.allowed.copy_to(graph, input)[0], lanes.collect())
    }
}

/// Searches, with the SAT solver, for a step that is allowed at power-on.
fn find_first_step(
    design: &mut GateDesign,
    allowed: Lit,
    budget: &mut Budget,
    report: &mut ErrorReport,
) -> OrReported<Vector> {
    let at_power_on = |graph: &mut Aig, variable| match variable {
        Variable::Input(_) => graph.variable(variable),
        _ => Lit::ZERO,
    };
    let goal = Substitution::default().substitute(&mut design.graph, allowed, at_power_on);
    let message = match design.graph.satisfy(goal, budget) {
        Satisfiability::Found(ones) => return Ok(Vector::of_ones(&ones, Variable::Input)),
        Satisfiability::Impossible => "the stage allows no first step, so any board would pass",
        Satisfiability::GaveUp => {
            "the `allow` rules are too tangled to find a first step that meets them"
        }
    };
    let error = Diagnostic::new(codes::CHECKS_NOTHING, message);
    let error = design.rules.iter().fold(error, |error, rule| error.label(rule.span, "must hold"));
    report.fail(error.help("loosen a rule. Before the first step, everything counts as 0"))
}

/// The error for an output that is a don't-care in every allowed step.
fn never_checked(output: &Output) -> Diagnostic {
    let name = quoted(&output.port.name);
    Diagnostic::new(codes::CHECKS_NOTHING, format!("no allowed step checks output {name}"))
        .label(output.span, "this may always be anything")
        .help(format!("say what {name} must be in at least one case, or remove the pin"))
}

/// The value of each variable in a step, given its inputs and the state before it.
pub(crate) fn reader<T: Copy>(inputs: &[T], state: &[T]) -> impl Fn(Variable) -> T {
    #[inline(always)]
    move |variable| match variable {
        Variable::Input(lane) => inputs[lane as usize],
        Variable::Started => state[0],
        Variable::InputBefore(lane) => state[1 + lane as usize],
        Variable::StoredBefore(index) => state[1 + inputs.len() + index as usize],
        Variable::Net(_) => unreachable!("only a netlist has nets"),
        Variable::Stored(_) => unreachable!("a transition works out its stored bits"),
    }
}
