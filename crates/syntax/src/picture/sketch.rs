//! What a picture shows. Everything in a sketch is on the grid, every stroke is a whole link or
//! lead, and no two pins share a face; whatever was not is in doubt, and has had its error.
//! Whether a link meets a terminal is not known yet.

use relayc_board::{Face, Grid, Rect, RelayKind, Side, Width};
use relayc_diagnostic::Span;

use super::Frame;

/// What a picture shows, before its marks are turned into pieces.
#[derive(Clone, Debug)]
pub(crate) struct Sketch {
    /// The grid, and where it is in the text.
    pub(crate) frame: Frame,
    /// What is drawn in each cell.
    pub(crate) marks: Grid<Mark>,
    /// The links of each cell, by side. A pin's lead is a link too.
    pub(super) links: Grid<[Link; 4]>,
    /// The boxes of parts, splits and slots.
    pub(crate) boxes: Vec<DrawnBox>,
    /// The pins that are drawn, in reading order.
    pub(crate) pins: Vec<DrawnPin>,
    /// Text that could not be read, in which a pin's name may be hiding.
    pub(crate) unread: String,
    /// The span of the whole picture.
    pub(crate) span: Span,
}

impl Sketch {
    /// What is drawn in the gap outside a face.
    pub(crate) fn link(&self, face: Face) -> Link {
        self.links[face.cell][face.side as usize]
    }
}

/// What is drawn in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// `.`, or nothing.
    Empty,
    /// `+`, `#`, or a cell in a straight run.
    Wire(Width),
    /// `x`.
    Crossing,
    /// `1`.
    One,
    /// `?`.
    Slot,
    /// A relay, with the side that its arrow points to.
    Relay { kind: RelayKind, out: Side },
    /// A cell inside a box.
    Boxed,
    /// Something that has had an error.
    InDoubt,
}

/// What is drawn in the gap between two cells, or between a cell and a pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// Nothing.
    None,
    /// A whole link, in the strokes of this width.
    Drawn(Width),
    /// Something that has had an error.
    InDoubt,
}

impl Link {
    /// The width of the link, if one is drawn.
    pub(crate) fn width(self) -> Option<Width> {
        match self {
            Self::Drawn(width) => Some(width),
            Self::None | Self::InDoubt => None,
        }
    }
}

/// A box in the picture.
#[derive(Clone, Debug)]
pub(crate) struct DrawnBox {
    /// The cells that it covers.
    pub(crate) rect: Rect,
    /// What it holds.
    pub(crate) kind: BoxKind,
    /// The label of a part, the `?` of a slot, or the first line of a split.
    pub(crate) span: Span,
}

/// What a box stands for.
#[derive(Clone, Debug)]
pub(crate) enum BoxKind {
    /// The part with this label.
    Part(String),
    /// An empty slot.
    Slot,
    /// A split, with the end that has lane 0.
    Split { lane_zero: Side },
}

/// A pin in the picture.
#[derive(Clone, Debug)]
pub(crate) struct DrawnPin {
    /// Its name, which may not be a declared one.
    pub(crate) name: String,
    /// The span of the name with its brackets.
    pub(crate) span: Span,
    /// The face that the pin is on, or `None` if it is in doubt.
    pub(crate) face: Option<Face>,
    /// The width that its lead is drawn in, if it has one.
    pub(crate) lead: Option<Width>,
}
