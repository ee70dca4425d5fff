//! A small world that a board drives: it sets the board's inputs, and moves by the board's outputs.

use relayc_board::{Signal, Size};

use crate::panel::{Colour, PinFormula};

/// The numbers that a world keeps, in the order in which its file declares them.
pub type State = Vec<u32>;

/// A world's rules, its goal and its picture.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) state: Vec<Signal>,
    pub(crate) starts: Vec<State>,
    /// Each input of the board, with its value. A clock has none.
    pub(crate) senses: Vec<(Signal, Option<PinFormula>)>,
    /// The board's outputs, which the moves and the crashes may read after the state.
    pub(crate) outputs: Vec<Signal>,
    /// The next value of each number, unless it never changes.
    pub(crate) moves: Vec<Option<PinFormula>>,
    pub(crate) crashes: Vec<(PinFormula, String)>,
    pub(crate) goal: PinFormula,
    pub(crate) turns: usize,
    pub(crate) ground: Vec<String>,
    pub(crate) sprites: Vec<SpriteRule>,
}

/// How one thing is drawn, by formulas over the state.
#[derive(Clone, Debug)]
pub(crate) struct SpriteRule {
    pub mark: char,
    pub colour: Colour,
    /// Its column, its row, and whether it is shown.
    pub formulas: [PinFormula; 3],
}

/// One thing in a world's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprite {
    /// The character that stands for it.
    pub mark: char,
    /// Its colour.
    pub colour: Colour,
    /// Its column and its row, from the north-west, unless it is out of sight.
    pub at: Option<[u32; 2]>,
}

impl World {
    /// The states from which a board must reach the goal.
    pub fn starts(&self) -> &[State] {
        &self.starts
    }

    /// The most turns that it may take.
    pub fn turns(&self) -> usize {
        self.turns
    }

    /// The steps that a board is given in one turn. With a clock there are three, since it rises and falls.
    pub fn steps(&self, state: &State) -> Vec<Vec<u8>> {
        let lanes = self.lanes(state, &[]);
        let step = |&clock: &u32| {
            let senses = self.senses.iter();
            senses
                .flat_map(|(input, value)| {
                    input.spread(value.as_ref().map_or(clock, |it| it.read(&lanes)))
                })
                .collect()
        };
        let has_clock = self.senses.iter().any(|(_, value)| value.is_none());
        (if has_clock { &[0, 1, 0][..] } else { &[0] }).iter().map(step).collect()
    }

    /// The state after a turn in which the board's output pins had these values, or else what went wrong.
    pub fn after(&self, state: &State, outputs: &[u8]) -> Result<State, &str> {
        let lanes = self.lanes(state, outputs);
        if let Some((_, text)) = self.crashes.iter().find(|(when, _)| when.holds(&lanes)) {
            return Err(text);
        }
        let moved = |(next, &now): (&Option<PinFormula>, _)| {
            next.as_ref().map_or(now, |it| it.read(&lanes))
        };
        Ok(self.moves.iter().zip(state).map(moved).collect())
    }

    /// Whether a state meets the goal.
    pub fn is_goal(&self, state: &State) -> bool {
        self.goal.holds(&self.lanes(state, &[]))
    }

    /// A state in words, such as `floor=2 door=0`.
    pub fn describe(&self, state: &State) -> String {
        Vec::from_iter(
            self.state.iter().zip(state).map(|(it, value)| format!("{}={value}", it.name)),
        )
        .join(" ")
    }

    /// The rows of what never moves. A `#` is a filled square, and a `.` an empty one.
    pub fn ground(&self) -> &[String] {
        &self.ground
    }

    /// The columns and rows of its picture.
    pub fn size(&self) -> Size {
        let width = self.ground.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        Size::new(width as u32, self.ground.len() as u32)
    }

    /// The things that stand on the ground in some state, always in the same order.
    pub fn sprites(&self, state: &State) -> Vec<Sprite> {
        let (lanes, size) = (self.lanes(state, &[]), self.size());
        let sprite = |&SpriteRule { mark, colour, ref formulas }: &SpriteRule| {
            let [x, y, is_shown] = formulas.each_ref().map(|it| it.read(&lanes));
            Sprite {
                mark,
                colour,
                at: (is_shown != 0 && x < size.width && y < size.height).then_some([x, y]),
            }
        };
        self.sprites.iter().map(sprite).collect()
    }

    /// The bits of a state and then of any output pins, as formulas read them.
    fn lanes(&self, state: &State, outputs: &[u8]) -> Vec<bool> {
        let kept = self.state.iter().zip(state).flat_map(|(it, &value)| it.spread(value));
        let ports = self.state.iter().chain(&self.outputs).flat_map(Signal::ports);
        let pins = ports.zip(kept.chain(outputs.iter().copied()));
        pins.flat_map(|(port, value)| {
            (0..port.width.lanes()).map(move |lane| value >> lane & 1 == 1)
        })
        .collect()
    }
}
