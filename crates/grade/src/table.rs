//! Truth tables of stages and boards, alone or side by side.

use relayc_board::{Direction, Port};
use relayc_sim::{Engine, Fault, Netlist};
use relayc_stage::{Model, Stage};

use crate::alphabet::Alphabet;

/// The most rows of a table that is shown unasked.
const FEW_ROWS: u64 = 16;
/// The most input bits that a table may have.
pub const MOST_TABLED_BITS: usize = 16;
/// The work that one table may take, in relays and gates worked out.
const BUDGET: u64 = 1_000_000_000;

/// The truth table of a stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// A row for each allowed vector, counting up, with the first input changing slowest.
    pub rows: Vec<Row>,
}

/// One row of a stage's truth table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The value of each input.
    pub inputs: Vec<u8>,
    /// The value of each output, or `None` where any will do.
    pub outputs: Vec<Option<u8>>,
}

/// What can be tabulated. A board is run from power-on for each row.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// What a stage asks for.
    Stage(&'a Stage),
    /// What a board does.
    Board(&'a Netlist),
}

/// The outputs, with `None` where any value will do.
pub type Answer = Result<Vec<Option<u8>>, Fault>;

/// The truth tables of one or two sources, side by side.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The inputs of either source, and then the outputs of the first.
    pub ports: Vec<Port>,
    /// A line for each vector that both sources allow, in the order of a [`Table`].
    pub lines: Vec<Line>,
}

/// One line of a [`Comparison`].
#[derive(Clone, Debug)]
pub struct Line {
    /// The value of each input.
    pub inputs: Vec<u8>,
    /// The answer of the first source.
    pub given: Answer,
    /// The answer of the second source, if there is one.
    pub wanted: Option<Answer>,
}

/// Why there is no truth table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Untabulable {
    /// A stage has registers or latches.
    #[error("the stage remembers earlier steps, so it has no truth table")]
    HasState,
    /// A stage with a world is compared with something other than a board that has its pins.
    #[error("a stage with a world has no rows to compare, and only grades a board with its pins")]
    HasWorld,
    /// There are this many input bits, which is too many.
    #[error("it has {0} bits of input, and a table has {MOST_TABLED_BITS} at most")]
    TooWide(usize),
    /// Running the board for every row would take too long.
    #[error("it takes too much work to run for every row")]
    TooMuchWork,
    /// The input of this name has another width in each source.
    #[error("`{0}` is a bus in one and a single lane in the other")]
    Widths(String),
    /// The sources' outputs cannot be paired.
    #[error("their outputs do not pair up: each needs just one, or both the same names")]
    Outputs,
}

/// The truth table of a small stage. `None` if it has state, a world, or more than 16 vectors.
pub fn truth_table(stage: &Stage) -> Option<Table> {
    let has_table = stage.world().is_none() && Alphabet::of(stage.logic()).len() <= FEW_ROWS;
    let source = has_table.then_some(Source::Stage(stage))?;
    let lines = tabulate(source, None).ok()?.lines.into_iter();
    let rows = lines.map(|line| Some(Row { inputs: line.inputs, outputs: line.given.ok()? }));
    Some(Table { rows: rows.collect::<Option<_>>()? })
}

/// Tabulates one source, or two side by side.
///
/// Inputs are paired by name. So are outputs, unless each source has just one. A stage with a world
/// specifies no row, so a board beside one is tabulated alone.
pub fn tabulate(given: Source, wanted: Option<Source>) -> Result<Comparison, Untabulable> {
    if let Some(other) = wanted
        && (given.has_world() || other.has_world())
    {
        return match (given, other) {
            (Source::Stage(stage), Source::Board(netlist))
            | (Source::Board(netlist), Source::Stage(stage))
                if crate::require_ports(netlist, stage).is_ok() =>
            {
                if stage.logic().has_state() {
                    return Err(Untabulable::HasState);
                }
                tabulate(Source::Board(netlist), None)
            }
            _ => Err(Untabulable::HasWorld),
        };
    }
    let sources: Vec<Source> = [given].into_iter().chain(wanted).collect();
    let mut inputs: Vec<Port> = Vec::new();
    for port in sources.iter().flat_map(|source| source.ports(Direction::Input)) {
        match inputs.iter().find(|other| other.name == port.name) {
            Some(other) if other.width != port.width => return Err(Untabulable::Widths(port.name)),
            Some(_) => {}
            None => inputs.push(port),
        }
    }
    let outputs = given.ports(Direction::Output);
    let columns = sources.iter().map(|&source| Column::new(source, &inputs, &outputs));
    let columns = columns.collect::<Result<Vec<_>, _>>()?;

    let (mut lines, mut work) = (Vec::new(), 0);
    for inputs in vectors(&columns, &inputs)? {
        let answers = columns.iter().map(|column| column.answer(&inputs, &mut work));
        if let Some(answers) = answers.collect::<Option<Vec<_>>>() {
            let mut answers = answers.into_iter();
            lines.extend(answers.next().map(|given| Line {
                inputs,
                given,
                wanted: answers.next(),
            }));
        }
        if work > BUDGET {
            return Err(Untabulable::TooMuchWork);
        }
    }
    lines.sort_by(|a, b| a.inputs.cmp(&b.inputs));
    Ok(Comparison { ports: [inputs, outputs].concat(), lines })
}

impl Line {
    /// Whether there is no fault, and nothing is given that is not wanted.
    pub fn agrees(&self) -> bool {
        let agree = |pair| !matches!(pair, (&Some(given), &Some(wanted)) if given != wanted);
        match (&self.given, &self.wanted) {
            (Ok(given), Some(Ok(wanted))) => given.iter().zip(wanted).all(agree),
            (Ok(_), None) => true,
            (Err(_), _) | (_, Some(Err(_))) => false,
        }
    }
}

impl Source<'_> {
    fn has_world(self) -> bool {
        matches!(self, Self::Stage(stage) if stage.world().is_some())
    }

    fn ports(self, direction: Direction) -> Vec<Port> {
        let mut ports = match self {
            Self::Stage(stage) => stage.ports().to_vec(),
            Self::Board(netlist) => netlist.ports().iter().map(|it| it.port.clone()).collect(),
        };
        ports.retain(|port| port.direction == direction);
        ports
    }
}

/// A source, and where its pins are in the table.
struct Column<'a> {
    source: Source<'a>,
    /// For each of its own inputs, the table's.
    inputs: Vec<usize>,
    /// For each of the table's outputs, its own.
    outputs: Vec<usize>,
}

impl<'a> Column<'a> {
    fn new(source: Source<'a>, inputs: &[Port], outputs: &[Port]) -> Result<Self, Untabulable> {
        if matches!(source, Source::Stage(stage) if stage.logic().has_state()) {
            return Err(Untabulable::HasState);
        }
        let places = |ports: &[Port], among: &[Port]| -> Vec<usize> {
            ports.iter().filter_map(|port| among.iter().position(|it| it == port)).collect()
        };
        let own = source.ports(Direction::Output);
        let paired = match (&own[..], outputs) {
            ([own], [other]) if own.width == other.width => vec![0],
            _ => places(outputs, &own),
        };
        if paired.len() != own.len().max(outputs.len()) {
            return Err(Untabulable::Outputs);
        }
        Ok(Self {
            source,
            inputs: places(&source.ports(Direction::Input), inputs),
            outputs: paired,
        })
    }

    /// The source's answer for a row, or `None` if it does not allow that vector.
    fn answer(&self, vector: &[u8], work: &mut u64) -> Option<Answer> {
        let inputs: Vec<u8> = self.inputs.iter().map(|&at| vector[at]).collect();
        let own = match self.source {
            Source::Stage(stage) => {
                *work += stage.logic().gate_count() as u64;
                Ok(Model::new(stage.logic()).try_step(stage.logic().pack(&inputs))?)
            }
            Source::Board(netlist) => {
                let mut engine = Engine::new(netlist);
                let ending = engine.step(&inputs);
                *work += engine.work() + 8 * (netlist.net_count() + netlist.relays().len()) as u64;
                ending.map(|_| engine.outputs().into_iter().map(Some).collect())
            }
        };
        Some(own.map(|own: Vec<Option<u8>>| self.outputs.iter().map(|&at| own[at]).collect()))
    }
}

/// The rows' vectors: those that a stage lists, if it has the table's inputs, or else all.
fn vectors(columns: &[Column], inputs: &[Port]) -> Result<Vec<Vec<u8>>, Untabulable> {
    let listed = columns.iter().find_map(|column| match column.source {
        Source::Stage(stage) if column.inputs.iter().copied().eq(0..inputs.len()) => {
            let listed = stage.logic().listed_vectors()?.iter();
            Some(listed.map(|&vector| stage.logic().unpack(vector)).collect())
        }
        _ => None,
    });
    let bits: usize = inputs.iter().map(|port| port.width.lanes()).sum();
    let vector = |number: u32| {
        let take = |rest: &mut u32, port: &Port| {
            let value = *rest as u8 & port.width.max_value();
            *rest >>= port.width.lanes();
            Some(value)
        };
        inputs.iter().scan(number, take).collect()
    };
    let every = || (bits <= MOST_TABLED_BITS).then(|| (0..1 << bits).map(vector).collect());
    listed.or_else(every).ok_or(Untabulable::TooWide(bits))
}
