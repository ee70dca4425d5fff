//! The actions of `relayc edit`, which `play` also takes at its `:` prompt.

use relayc_board::{Axis, Orientation, Side, Size};

use crate::commands::part::PlacementArgs;

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Place a piece or a part with its north-west corner on a cell
    Place {
        /// A mark such as '&>', '!v', 1 or x; split; a part in the library; a label from a `part` line; or a board's file
        piece: String,
        /// Where its corner goes
        #[arg(value_name = "CELL")]
        at: String,
        #[command(flatten)]
        placement: PlacementArgs,
        #[command(flatten)]
        copies: Copies,
        /// Take any wires that are in the way round it
        #[arg(long)]
        follow: bool,
    },
    /// Join ends with wire, by the router
    #[command(override_usage = "relayc edit <FILE> connect <FROM> <TO> [<FROM> <TO>]...")]
    Connect {
        /// Pairs of ends, such as `a 2,1.coil`, `a.0-7 FA.a` or `FA.0-6.co FA.1-7.ci`
        #[arg(required = true, num_args = 2.., value_name = "END")]
        ends: Vec<String>,
    },
    /// Take away the wire from each end as far as the nearest junction
    Disconnect {
        /// A pin, a terminal, or a cell of wire
        #[arg(required = true, value_name = "END")]
        ends: Vec<String>,
    },
    /// Draw wire through some cells, across and then down between each two
    Draw {
        /// Cells. The first and the last may be pins
        #[arg(required = true, value_name = "CELL")]
        path: Vec<String>,
        /// Draw a bus, even if it starts and ends on nothing
        #[arg(long)]
        bus: bool,
    },
    /// Erase a cell, a box, a block between two corners, or all of a net's wire
    #[command(override_usage = "relayc edit <FILE> erase <CORNER> [OPPOSITE]\n       \
        relayc edit <FILE> erase --net <END>...")]
    Erase {
        /// A cell or some boxes; or two opposite corners
        #[arg(required = true, value_name = "PLACE")]
        places: Vec<String>,
        /// Erase all the wire that is joined to each place
        #[arg(long)]
        net: bool,
    },
    /// Swap a piece or some boxes for another piece, and move their wires to it
    Replace {
        /// A cell, a box such as FA.3, or a label for all its boxes
        place: String,
        /// As for `place`. With no TURN, a part or a split is turned to suit the wires
        piece: String,
        #[command(flatten)]
        placement: PlacementArgs,
    },
    /// Move a pin to another face of the border, with its wire
    Pin {
        /// The pin's name
        name: String,
        /// The side of the board
        #[arg(value_parser = side())]
        side: Side,
        /// The column or the row, from 0, or any cell in it
        at: String,
    },
    /// Move a block, so that its north-west cell lands on another
    #[command(override_usage = "relayc edit <FILE> move <CORNER> [OPPOSITE] <TO> [--follow]")]
    Move {
        /// A cell or some boxes, or two opposite corners; and where the block goes
        #[arg(required = true, num_args = 2..=3, value_name = "CELL")]
        cells: Vec<String>,
        #[command(flatten)]
        turn: TurnArgs,
        /// Route its wires again, so that the circuit stays the same
        #[arg(long)]
        follow: bool,
    },
    /// Turn a block a quarter clockwise, or as the flags say. Its wires follow
    Turn {
        /// A cell or some boxes; or two opposite corners
        #[arg(required = true, num_args = 1..=2, value_name = "CELL")]
        cells: Vec<String>,
        #[command(flatten)]
        turn: TurnArgs,
        /// Leave the wires where they are
        #[arg(long)]
        stay: bool,
    },
    /// Copy a block, so that its north-west cell lands on another
    #[command(override_usage = "relayc edit <FILE> copy <CORNER> [OPPOSITE] <TO> [OPTIONS]")]
    Copy {
        /// A cell or some boxes, or two opposite corners; and where the copy goes
        #[arg(required = true, num_args = 2..=3, value_name = "CELL")]
        cells: Vec<String>,
        #[command(flatten)]
        turn: TurnArgs,
        #[command(flatten)]
        copies: Copies,
    },
    /// Name a net, or give boxes another label
    Name {
        /// An end on the net, or some boxes
        place: String,
        /// The name or the label
        name: String,
    },
    /// Insert a row above a cell or a column left of it, and stretch the wires through
    Insert(Line),
    /// Delete a row or a column that wires only run through
    Delete(Line),
    /// Give the board another size, by moving its east and south borders
    Resize {
        /// Such as 12x10
        size: Size,
    },
    /// Take away the empty rows and columns around the board
    Trim,
    /// Route every wire again, as short as it can be, while the pieces stay
    Reroute,
    /// Delete every row and column that the wires can do without
    Squeeze {
        /// Only list those that could each go
        #[arg(long)]
        list: bool,
    },
    /// Turn the board clockwise
    Rotate {
        /// How far
        #[arg(default_value = "90", value_parser = quarters())]
        degrees: u8,
    },
    /// Mirror the board east–west
    Mirror,
    /// Take back the last edit of this file
    Undo,
}

#[derive(clap::Args)]
pub(crate) struct Line {
    /// Which way it runs
    #[arg(value_parser = one_of(&[("row", Axis::Row), ("column", Axis::Column)]), ignore_case = true)]
    pub(super) axis: Axis,
    /// Its number from 0, or any cell in it
    #[arg(value_name = "AT")]
    pub(super) at: String,
    /// Route again any wires that are in the way
    #[arg(long)]
    pub(super) follow: bool,
}

#[derive(clap::Args)]
pub(crate) struct TurnArgs {
    /// Mirror it east–west
    #[arg(long)]
    mirror: bool,
    /// Then turn it clockwise
    #[arg(long, value_name = "DEGREES", value_parser = quarters())]
    rotate: Option<u8>,
}

impl TurnArgs {
    /// The orientation, if either flag is given.
    pub(super) fn orientation(&self) -> Option<Orientation> {
        (self.mirror || self.rotate.is_some())
            .then(|| Orientation::new(self.mirror, self.rotate.unwrap_or(0)))
    }
}

#[derive(clap::Args)]
pub(crate) struct Copies {
    /// How many, in a line
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) count: u32,
    /// Which way the line runs
    #[arg(long, value_name = "SIDE", default_value = "south", value_parser = side())]
    pub(super) toward: Side,
    /// The empty cells between each two [default: 2 between parts, or else 0]
    #[arg(long, value_name = "N")]
    pub(super) gap: Option<u32>,
}

/// The parser of a side's name.
fn side() -> impl clap::builder::TypedValueParser<Value = Side> {
    one_of(&[
        ("north", Side::North),
        ("east", Side::East),
        ("south", Side::South),
        ("west", Side::West),
    ])
}

/// The parser of an angle, which gives quarter turns.
fn quarters() -> impl clap::builder::TypedValueParser<Value = u8> {
    one_of(&[("90", 1), ("180", 2), ("270", 3)])
}

/// A parser that takes one of some words, and lists them in the help.
fn one_of<T: Copy + Send + Sync>(
    words: &'static [(&'static str, T)],
) -> impl clap::builder::TypedValueParser<Value = T> {
    let parser = clap::builder::PossibleValuesParser::new(words.iter().map(|it| it.0));
    clap::builder::TypedValueParser::map(parser, |word| {
        words.iter().find(|it| it.0.eq_ignore_ascii_case(&word)).expect("clap has checked it").1
    })
}
