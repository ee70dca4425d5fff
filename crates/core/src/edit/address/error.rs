//! Why a name stands for no place on a board.

use relayc_diagnostic::words::{counted, listed, nearest, quoted};
use relayc_layout::Unrouted;

use super::ParseCellError;

/// Why a name stands for no place on a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AddressError {
    /// This text begins with a digit, but is not a cell.
    #[error("{}: {}", quoted(.0), ParseCellError)]
    Malformed(String),
    /// This line and column are outside the picture's grid.
    #[error("{0}:{1} is not on the grid")]
    OffGrid(usize, usize),
    /// The board has no pin of that name.
    #[error("the board has no pin {}. {}", quoted(.name), pin_advice(.name, .pins))]
    UnknownPin {
        /// The name that was given.
        name: String,
        /// The names of the board's pins.
        pins: Vec<String>,
    },
    /// No box, pin or net has that name.
    #[error("nothing on the board is called {}. {}", quoted(.name), name_advice(.name, .known))]
    UnknownName {
        /// The name that was given.
        name: String,
        /// The labels and names that would have done.
        known: Vec<String>,
    },
    /// No net of a netlist has that name.
    #[error("the netlist has no net {}. It has {}", quoted(.name), listed(.known.iter().map(String::as_str)))]
    UnknownNet {
        /// The name that was given.
        name: String,
        /// The names that would have done.
        known: Vec<String>,
    },
    /// Something other than lanes follows a pin or a net.
    #[error("{}: only lanes can follow a pin or a net, as in `a.3` or `a.0-7`", quoted(.0))]
    NoLanes(String),
    /// Something other than numbers follows a label, where boxes are wanted.
    #[error("{}: a cell or some boxes are needed here, as in `2,1`, `FA.3` or `FA.0-6`", quoted(.0))]
    NoBoxes(String),
    /// A number is past the last box or lane.
    #[error("{} counts too far: the last is {}", quoted(.0), .1)]
    OutOfRange(String, usize),
    /// A box has no pin of that name, or none was named.
    #[error("{} names no pin of its part, which has {}", quoted(.0), listed(.1.iter().map(String::as_str)))]
    NoSuchTerminal(String, Vec<String>),
    /// Lanes were asked of this end, and no split is joined to it.
    #[error(
        "no split is joined to `{0}`, so it has no lanes. Place a split, and connect `{0}` to its `bus`"
    )]
    NoSplit(String),
    /// Lanes were asked of this end, which is not a bus.
    #[error("{} is not a bus, so it has no lanes", quoted(.0))]
    NotABus(String),
    /// This text names so many places, where one is needed.
    #[error("{} names {}, and one is needed here", quoted(.0), counted(.1, "place"))]
    Several(String, usize),
    /// These two texts name different numbers of ends.
    #[error("{} names {} and {} names {}. They must be as many, or one of them a single end", quoted(&.0[0]), counted(.1[0], "end"), quoted(&.0[1]), .1[1])]
    Unpaired([String; 2], [usize; 2]),
    /// There is no wire or terminal at this place.
    #[error("there is no wire or terminal at {}", quoted(.0))]
    NoNet(String),
    /// The cell is off the board, or its piece has no such terminal.
    #[error(transparent)]
    Terminal(#[from] Unrouted),
}

/// Suggests the pin that was meant, or else lists them all.
fn pin_advice(name: &str, pins: &[String]) -> String {
    let names = || pins.iter().map(String::as_str);
    match nearest(name, names()) {
        Some(near) => format!("Did you mean `{near}`?"),
        None => format!("Its pins are {}, and a cell is x,y or line:column", listed(names())),
    }
}

/// Suggests the name that was meant, or else lists them all.
fn name_advice(name: &str, known: &[String]) -> String {
    let names = || known.iter().map(String::as_str);
    match nearest(name, names()) {
        Some(near) => format!("Did you mean `{near}`?"),
        None if known.is_empty() => "A cell is x,y or line:column".to_owned(),
        None => format!("It has {}, and a cell is x,y or line:column", listed(names())),
    }
}
