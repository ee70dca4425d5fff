//! A stage's front panel: the controls and displays that a player uses, whatever board is behind
//! it.

use relayc_logic::{Aig, Cone, Lit, Variable};

#[expect(deprecated)]
pub use crate::compat::Gauge;

/// The widgets and status lines of a stage.
#[derive(Clone, Debug)]
pub struct Panel {
    /// The widgets, row by row.
    pub rows: Vec<Vec<Widget>>,
    /// The status lines, each after its condition. The first whose condition holds is shown.
    pub status: Vec<(PinFormula, Vec<Phrase>)>,
    /// The index of an input that onlookers must not learn.
    pub secret: Option<usize>,
}

/// A control or a display on a panel.
#[derive(Clone, Debug)]
pub struct Widget {
    /// The text that names it.
    pub label: String,
    /// What it does.
    pub kind: WidgetKind,
}

/// The kinds of widget, each with the input that it sets or the formula that it shows.
#[derive(Clone, Debug)]
pub enum WidgetKind {
    /// A button for an input of one bit.
    Button {
        /// The index of its input.
        input: usize,
        /// Whether it holds the input at 1 for one pulse of the clock. If not, it toggles it.
        pulses: bool,
    },
    /// A choice of one value, which is then confirmed with a pulse of the clock.
    Choice {
        /// The index of its input, or of the first pin of a group.
        input: usize,
        /// The values, each with the condition for showing it as on offer.
        values: Vec<(u8, PinFormula)>,
        /// Whether what is typed is hidden.
        is_masked: PinFormula,
    },
    /// A lamp, which is lit while its condition holds.
    Lamp(PinFormula),
    /// A display of a number.
    Number {
        /// The number.
        value: PinFormula,
        /// Whether it is shown only on request.
        is_covered: bool,
    },
}

/// How a widget is drawn, where its kind leaves a choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// As its kind usually is.
    #[default]
    Plain,
    /// A lamp of this colour.
    Lamp(Colour),
    /// A number whose seven bits light the segments of a digit, from `a`, the highest, to `g`.
    Digit,
    /// A button that is a switch.
    Switch,
    /// A button that stands for a sensor.
    Sensor,
}

/// The colour of a lamp, or of a thing in a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is its name")]
pub enum Colour {
    Red,
    Amber,
    Yellow,
    Green,
    Blue,
    White,
}

impl Colour {
    /// Every colour.
    pub const ALL: [Self; 6] =
        [Self::Red, Self::Amber, Self::Yellow, Self::Green, Self::Blue, Self::White];

    /// Its name in a stage file.
    pub fn name(self) -> &'static str {
        ["red", "amber", "yellow", "green", "blue", "white"][self as usize]
    }
}

/// A part of a status line.
#[derive(Clone, Debug)]
pub enum Phrase {
    /// Text that is shown as it is.
    Words(String),
    /// A number that is worked out from the pins.
    Value(PinFormula),
}

/// A compiled formula over a board's pins.
#[derive(Clone, Debug)]
pub struct PinFormula(pub(crate) Cone);

impl PinFormula {
    /// The most bits in a formula's value.
    pub(crate) const BITS: usize = 32;

    /// Makes a condition that always holds, or never.
    pub(crate) fn constant(value: bool) -> Self {
        Self(Cone::new(&Aig::default(), [Lit::constant(value)]))
    }

    /// Evaluates the formula. `lanes` are those of the inputs and then the outputs, each low bit
    /// first.
    pub fn read(&self, lanes: &[bool]) -> u32 {
        let lane = |variable| matches!(variable, Variable::Input(lane) if lanes[lane as usize]);
        self.0.run(&mut Vec::new(), lane).zip(0..).map(|(bit, at)| u32::from(bit) << at).sum()
    }

    /// Whether the formula's value is other than 0.
    pub fn holds(&self, lanes: &[bool]) -> bool {
        self.read(lanes) != 0
    }
}

impl Panel {
    /// Lists every widget, row by row.
    pub fn widgets(&self) -> impl Iterator<Item = &Widget> {
        self.rows.iter().flatten()
    }

    /// Writes out the first status line whose condition holds. `lanes` are as for
    /// [`PinFormula::read`].
    pub fn status_line(&self, lanes: &[bool]) -> Option<String> {
        let (_, phrases) = self.status.iter().find(|(when, _)| when.holds(lanes))?;
        let say = |phrase: &Phrase| match phrase {
            Phrase::Words(words) => words.clone(),
            Phrase::Value(formula) => formula.read(lanes).to_string(),
        };
        Some(phrases.iter().map(say).collect())
    }
}
