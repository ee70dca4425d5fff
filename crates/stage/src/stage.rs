//! A stage, once its file has been read and found sound.

use std::ops::RangeInclusive;

use relayc_board::{Direction, Port, Signal, Size};
use relayc_diagnostic::{Diagnostic, FileId};
use relayc_formula::report::ErrorReport;
use relayc_formula::{Embedded, Expression, Pins};

use crate::panel::{Look, Panel, PinFormula, Widget};
use crate::puzzle::{Puzzle, Restriction, Task};
use crate::schematic::Schematic;
use crate::world::World;
use crate::{Logic, Memory, Vector};

/// A specification that boards are graded against: its pins, its behaviour and how to test it.
#[derive(Clone, Debug)]
pub struct Stage {
    // Each field is described at the method of the same name.
    pub(crate) id: Option<String>,
    pub(crate) title: Option<String>,
    pub(crate) task: String,
    pub(crate) lesson: String,
    pub(crate) ports: Vec<Port>,
    pub(crate) groups: Vec<Signal>,
    pub(crate) limit: Size,
    pub(crate) par: Option<u32>,
    pub(crate) best_known: Option<u32>,
    pub(crate) behaviour: Vec<String>,
    pub(crate) logic: Logic,
    pub(crate) schematic: Schematic,
    pub(crate) weights: Vec<Vec<Weight>>,
    pub(crate) memories: Vec<Memory>,
    pub(crate) runs: Vec<Run>,
    pub(crate) puzzle: Puzzle,
    pub(crate) restriction: Option<Restriction>,
    pub(crate) board_lines: [usize; 2],
    pub(crate) is_hidden: bool,
    pub(crate) allows_sampled: bool,
    pub(crate) revisits: Option<String>,
    pub(crate) panel: Option<Panel>,
    pub(crate) looks: Vec<Look>,
    pub(crate) world: Option<World>,
    pub(crate) reads_plus_as_or: bool,
    pub(crate) adds_in_identity: bool,
}

/// How often a random step gives an input one of `values`, relative to that input's other weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weight {
    /// The values that share this weight.
    pub values: RangeInclusive<u8>,
    /// The weight, which is at least 1.
    pub share: u32,
}

/// A scripted sequence of allowed steps from power-on, with what the memories feed filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The name that the file gives it.
    pub name: Option<String>,
    /// The inputs of each step.
    pub steps: Vec<Vector>,
}

impl Stage {
    /// Whether [`Self::of_formula`] took a `+` for OR, because the formula is refused as a sum.
    pub fn reads_plus_as_or(&self) -> bool {
        self.reads_plus_as_or
    }

    /// Whether [`Self::of_formula`] took a `+` for addition in what looks like a law of Boolean
    /// algebra, such as `A + A == A`.
    pub fn adds_in_identity(&self) -> bool {
        self.adds_in_identity
    }

    /// What it gives and asks besides its behaviour, such as a starter board or stars.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The controls and displays to play it with, if it has any.
    pub fn panel(&self) -> Option<&Panel> {
        self.panel.as_ref()
    }

    /// The widgets of its panel, row by row, each with how it looks.
    pub fn widgets(&self) -> Vec<Vec<(&Widget, Look)>> {
        let mut looks = self.looks.iter().copied();
        let rows = self.panel.iter().flat_map(|panel| &panel.rows);
        rows.map(|row| row.iter().zip(looks.by_ref()).collect()).collect()
    }

    /// The world that a board drives, if that is what it is graded by.
    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// The rule for its answer, if it has one besides its puzzle's task.
    pub fn restriction(&self) -> Option<&Restriction> {
        self.restriction.as_ref()
    }

    /// Whether its answer is the groups of a Karnaugh map, and no board.
    pub fn is_karnaugh(&self) -> bool {
        self.restriction == Some(Restriction::Karnaugh)
    }

    /// Names the kind of puzzle in one word. A plain stage has none.
    pub fn kind(&self) -> Option<&'static str> {
        let is_gate = |name: &str| name.starts_with(|first: char| first.is_ascii_uppercase());
        match (&self.restriction, &self.puzzle.task) {
            _ if self.puzzle.starter.is_some() && !self.logic.steady.is_empty() => Some("hazard"),
            (Some(Restriction::Wiring), _) => Some("wiring"),
            (Some(Restriction::Karnaugh), _) => Some("map"),
            (Some(Restriction::Pieces(_)), _) => Some("pieces"),
            (None, Task::Fill(palette)) if palette.iter().all(|it| is_gate(&it.name)) => {
                Some("gates")
            }
            (None, _) => self.puzzle.kind(),
        }
    }

    /// Writes a sentence for each thing that it asks beyond its behaviour.
    pub fn rules(&self) -> Vec<String> {
        let outputs = self.ports.iter().filter(|port| port.direction == Direction::Output);
        let steady = outputs.enumerate().filter(|(index, _)| self.logic.steady.contains(index));
        let steady = steady.map(|(_, port)| format!("`{}` must not glitch.", port.name));
        steady
            .chain(self.restriction.iter().map(Restriction::rule))
            .chain(self.puzzle.rules())
            .collect()
    }

    /// The lines of its file on which the keys `starter` and `reference` are, or 0.
    pub fn board_lines(&self) -> [usize; 2] {
        self.board_lines
    }

    /// Whether its formulas are to be kept from the player.
    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// Whether a board passes when the grader finds neither a proof nor a counterexample.
    pub fn allows_sampled(&self) -> bool {
        self.allows_sampled
    }

    /// The id of an earlier stage that it repeats on purpose, in lower case.
    pub fn revisits(&self) -> Option<&str> {
        self.revisits.as_deref()
    }

    /// Whether it has gates from which a board can be derived. A run or a world has none.
    pub fn has_gates(&self) -> bool {
        self.logic.sequence.is_none() && self.world.is_none()
    }

    /// Compiles a condition on its inputs, which is the rest of a file's text from the offset `start`.
    pub fn condition(
        &self,
        file: FileId,
        text: &str,
        start: usize,
    ) -> Result<PinFormula, Vec<Diagnostic>> {
        let inputs = self.signals(Direction::Input).into_iter();
        let (pins, source) = (
            Pins::new(inputs.map(|it| (it, file.span(0..0)))),
            Embedded::verbatim(file, text, start),
        );
        let mut report = ErrorReport::default();
        let cone = Expression::parse(&source, &mut report)
            .and_then(|it| it.compile(&pins, 1, None, &mut report));
        report.finish(cone.map(PinFormula))
    }

    /// The id that its file gives, in lower case.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The title that its file gives.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// What a board has to do, in one sentence on one line.
    pub fn task(&self) -> &str {
        &self.task
    }

    /// The text that teaches the stage, with a blank line between paragraphs. It may be empty.
    pub fn lesson(&self) -> &str {
        &self.lesson
    }

    /// The pins: the inputs, then the outputs.
    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    /// The groups of pins that each stand for one number.
    pub fn groups(&self) -> &[Signal] {
        &self.groups
    }

    /// The inputs or the outputs, as its file declares them.
    pub fn signals(&self, direction: Direction) -> Vec<Signal> {
        Signal::on(self.ports.iter().filter(|port| port.direction == direction), &self.groups)
    }

    /// The size of the largest board that is allowed.
    pub fn limit(&self) -> Size {
        self.limit
    }

    /// The area that a good board comes to, if the stage sets one.
    pub fn par(&self) -> Option<u32> {
        self.par
    }

    /// The area of the smallest board that the stage's author knows of, if the file gives it.
    pub fn best_known(&self) -> Option<u32> {
        self.best_known
    }

    /// The formulas or vectors, and which steps are allowed, as lines to show a user.
    pub fn behaviour(&self) -> Vec<String> {
        self.behaviour.clone()
    }

    /// The behaviour in a form that can be run.
    pub fn logic(&self) -> &Logic {
        &self.logic
    }

    /// The behaviour in a form that can be built.
    pub fn schematic(&self) -> &Schematic {
        &self.schematic
    }

    /// The weights of each input's values in random steps. A list is empty where the stage leaves
    /// the choice to the grader.
    pub fn weights(&self) -> &[Vec<Weight>] {
        &self.weights
    }

    /// The memories that feed its inputs while a [`Testbench`](crate::Testbench) runs.
    pub fn memories(&self) -> &[Memory] {
        &self.memories
    }

    /// The scripted runs that a board must pass.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }
}
