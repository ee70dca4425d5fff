//! Gates, registers and latches, with the names that their file gives them.

use relayc_diagnostic::words::grouped;
use relayc_diagnostic::{Diagnostic, Span};
use relayc_logic::{Aig, Lit, Node, Variable};
use relayc_stage::schematic::Edge;

use crate::inexpressible;

/// The most gates that a file may come to.
pub(crate) const MAX_GATES: usize = 100_000;
/// The most bits of input and of output, which are a stage's limits.
const MAX_PINS: [usize; 2] = [64, 256];

/// A circuit whose gates read `Variable::Input` and `Variable::Stored`, by their places here.
#[derive(Default)]
pub(crate) struct Circuit {
    pub graph: Aig,
    /// The name of each input bit, which may be empty.
    pub inputs: Vec<String>,
    pub outputs: Vec<Output>,
    pub storage: Vec<Stored>,
    /// What the user should be told.
    pub notes: Vec<String>,
}

/// One bit of output.
pub(crate) struct Output {
    pub name: String,
    pub value: Lit,
    /// Where this is 0, it may be anything.
    pub matters: Lit,
}

/// One stored bit, which starts at 0.
#[derive(Clone)]
pub(crate) struct Stored {
    pub name: String,
    /// The input that clocks it, and the edge. A latch has none.
    pub clock: Option<(usize, Edge)>,
    /// A register's enable, or a latch's gate.
    pub condition: Lit,
    pub value: Lit,
}

impl Circuit {
    /// Adds an input, and returns its variable.
    pub(crate) fn add_input(&mut self, name: String) -> Lit {
        self.inputs.push(name);
        self.graph.variable(Variable::Input(self.inputs.len() as u32 - 1))
    }

    /// Adds a stored bit that never changes, for the caller to fill in. Returns its index and variable.
    pub(crate) fn add_stored(&mut self, name: String) -> (usize, Lit) {
        self.storage.push(Stored { name, clock: None, condition: Lit::ZERO, value: Lit::ZERO });
        let index = self.storage.len() - 1;
        (index, self.graph.variable(Variable::Stored(index as u32)))
    }

    /// The OR of two literals. Where that is a multiplexer or an XOR, it is made as one, which reads
    /// better and takes fewer relays.
    pub(crate) fn or(&mut self, a: Lit, b: Lit) -> Lit {
        let factors = |lit: Lit| match self.graph.node(lit) {
            Node::And([x, y]) if !lit.is_inverted() => vec![[x, y], [y, x]],
            _ => Vec::new(),
        };
        let (first, second) = (factors(a), factors(b));
        let mut pairs = first.iter().flat_map(|&one| second.iter().map(move |&other| (one, other)));
        match pairs.find(|(one, other)| one[0] == !other[0]) {
            Some(([by, then], [_, otherwise])) if then == !otherwise => {
                self.graph.xor(by, otherwise)
            }
            Some(([by, then], [_, otherwise])) => self.graph.select(by, then, otherwise),
            None => self.graph.or(a, b),
        }
    }

    /// The product of a cube, which gives each of some literals as 1, 0 or `None` for either.
    pub(crate) fn product(&mut self, literals: &[Lit], cube: &[Option<bool>]) -> Lit {
        let given =
            literals.iter().zip(cube).filter_map(|(lit, value)| Some(lit.inverted_if(!(*value)?)));
        given.fold(Lit::ONE, |all, lit| !self.or(!all, !lit))
    }

    /// Fails if there are too many gates.
    pub(crate) fn check_size(&self, span: Option<Span>) -> Result<(), Diagnostic> {
        if self.graph.node_count() > MAX_GATES { Err(too_many_gates(span)) } else { Ok(()) }
    }
}

/// The error for a circuit of more than [`MAX_GATES`].
pub(crate) fn too_many_gates(span: Option<Span>) -> Diagnostic {
    inexpressible(format!("the circuit has more than {} gates", grouped(MAX_GATES)), span)
}

/// Fails if a stage cannot have so many bits of input and of output.
pub(crate) fn check_pins(counts: [usize; 2], span: Option<Span>) -> Result<(), Diagnostic> {
    let mut sides = counts.into_iter().zip(MAX_PINS).zip(["input", "output"]);
    let Some(((count, most), side)) = sides.find(|((count, most), _)| count > most) else {
        return Ok(());
    };
    let message =
        format!("it has {} bits of {side}, and a stage has {most} at most", grouped(count));
    Err(inexpressible(message, span))
}
