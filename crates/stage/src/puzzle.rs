//! What makes a stage a puzzle: a board to start from, and what may be done to it.

use std::fmt;

use relayc_diagnostic::Span;

#[expect(deprecated)]
pub use crate::compat::Stock;

/// What a stage gives and asks besides its behaviour. The default is a plain stage.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzle {
    /// The path of the board to start from, relative to the folder of the stage's file. A text of
    /// several lines is the board itself.
    pub starter: Option<String>,
    /// A board that solves it, given in the same way.
    pub reference: Option<String>,
    /// What may be done to the board. There is a starter unless this is [`Task::Draw`].
    pub task: Task,
    /// The costs that earn stars, if it awards any.
    pub stars: Option<Stars>,
    /// The hints, in the order in which they are given.
    pub hints: Vec<String>,
}

/// The kinds of puzzle, by what a player may change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Task {
    /// Any board will do.
    #[default]
    Draw,
    /// Fill the starter's slots from this palette.
    Fill(Vec<PaletteEntry>),
    /// Change at most so many of the starter's cells.
    Repair(u32),
}

/// A rule for the answer to a puzzle whose task is [`Task::Draw`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restriction {
    /// The starter's pieces and pins are fixed, and only wires may change.
    Wiring,
    /// The board has no relays of its own but those listed here, among the starter's parts.
    Pieces(Vec<PaletteEntry>),
    /// The answer is no board, but the groups of a smallest cover of a Karnaugh map.
    Karnaugh,
}

impl Restriction {
    /// Puts it into a sentence for the player.
    pub(crate) fn rule(&self) -> String {
        match self {
            Self::Wiring => {
                "Draw the missing wires. The pieces and the pins stay where they are.".to_owned()
            }
            Self::Pieces(pieces) => {
                let pieces = Vec::from_iter(pieces.iter().map(PaletteEntry::to_string));
                format!("Use only wire and these pieces: up to {}.", pieces.join(", "))
            }
            Self::Karnaugh => {
                "Cover every 1 and no 0, with the fewest groups, each as large as it can be."
                    .to_owned()
            }
        }
    }
}

/// An entry of a palette: a kind of piece, and how many of it may be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaletteEntry {
    /// The piece: one of [`Self::MARKS`], or the label of a part in the starter.
    pub name: String,
    /// How many may be used.
    pub count: u32,
    /// Where the entry is, in the stage's file.
    pub span: Span,
}

impl PaletteEntry {
    /// The marks of the pieces that a palette can hold, besides parts.
    pub const MARKS: [&str; 5] = ["&", "!", "1", "+", "x"];
}

/// The cost by which boards are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    /// The board's width times its height.
    #[default]
    Area,
    /// The number of its relays.
    Relays,
}

/// The costs that earn a second and a third star. Any pass earns the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stars {
    /// What is counted.
    pub measure: Measure,
    /// The highest cost that earns two stars.
    pub for_two: u64,
    /// The highest cost that earns three.
    pub for_three: u64,
}

impl Stars {
    /// The most stars that a board can earn.
    pub const MOST: usize = 3;

    /// Counts the stars that a passing board of this cost earns.
    pub fn earned(self, cost: u64) -> usize {
        1 + usize::from(cost <= self.for_two) + usize::from(cost <= self.for_three)
    }

    /// The cost that would earn one more star, if there is one left.
    pub fn next(self, cost: u64) -> Option<u64> {
        [self.for_two, self.for_three].into_iter().find(|&most| cost > most)
    }
}

impl Measure {
    /// Puts a cost into words, such as "area 9" or "3 relays".
    pub fn show(self, cost: u64) -> String {
        match self {
            Self::Area => format!("area {cost}"),
            Self::Relays => relayc_diagnostic::words::counted(cost, "relay"),
        }
    }
}

impl Puzzle {
    /// Names the kind of puzzle in one word. A plain stage has none.
    pub fn kind(&self) -> Option<&'static str> {
        match self.task {
            Task::Fill(_) => Some("fill-in"),
            Task::Repair(_) => Some("repair"),
            Task::Draw => self.stars.map(|_| "economy"),
        }
    }

    /// What boards are ranked by.
    pub fn measure(&self) -> Measure {
        self.stars.map(|stars| stars.measure).unwrap_or_default()
    }

    /// Writes a sentence for each thing that it asks beyond the stage's behaviour.
    pub fn rules(&self) -> Vec<String> {
        let task = match &self.task {
            Task::Draw => None,
            Task::Fill(palette) => {
                let palette: Vec<String> = palette.iter().map(PaletteEntry::to_string).collect();
                Some(format!(
                    "Fill each `?`, and change nothing else. You have {}.",
                    palette.join(", ")
                ))
            }
            Task::Repair(most) => {
                let cells = relayc_diagnostic::words::counted(most, "cell");
                Some(format!("Mend the board, changing at most {cells}."))
            }
        };
        let stars = self.stars.map(|Stars { measure, for_two, for_three }| {
            let [two, three] = [for_two, for_three].map(|cost| measure.show(cost));
            format!("A pass earns one star, {two} earns two, and {three} three.")
        });
        task.into_iter().chain(stars).collect()
    }
}

impl fmt::Display for PaletteEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of `{}`", self.count, self.name)
    }
}
