//! The lines outside the picture.

mod parser;
mod token;

use std::fmt;
use std::path::Path;

pub use parser::parse_orientation;
pub(crate) use parser::{Located, parse};
use relayc_board::{Orientation, Port};

/// One line of code outside the picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// `format N`: the version of the format.
    Format(u64),
    /// `stage …`: the stage that the board is graded against.
    Stage(Reference),
    /// `input …` or `output …`: a pin of a board that has no stage.
    Port(Port),
    /// `part LABEL = …`: what the boxes with one label hold.
    Part {
        /// The label in the boxes.
        label: String,
        /// Where the part's board comes from.
        source: Reference,
        /// How the part is mirrored and turned.
        orientation: Orientation,
    },
    /// A key and its value: what a command has recorded about this board. A
    /// [`net` statement](Self::net) is held as one too.
    Meta(String, String),
    /// `board`, which opens the picture.
    Board,
    /// `end`, which closes the picture.
    End,
}

/// What comes before the name in the key of a `net` statement. No other key has a space.
const NET_KEY: &str = "net ";

impl Statement {
    /// `net NAME = PLACE`: a name for the net at a terminal or a cell.
    pub fn net(name: &str, place: &str) -> Self {
        Self::Meta(format!("{NET_KEY}{name}"), place.to_owned())
    }

    /// The name and the place, if this is a `net` statement.
    pub fn as_net(&self) -> Option<(&str, &str)> {
        let Self::Meta(key, place) = self else { return None };
        Some((key.strip_prefix(NET_KEY)?, place))
    }
}

/// How a board names its stage or a part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A built-in stage, or a part in the library.
    Name(String),
    /// A file, relative to the one that names it.
    Path(String),
}

impl Reference {
    /// A reference to a file, or `None` if the path cannot be written between quotes.
    pub fn to_file(path: &Path) -> Option<Self> {
        let path = path.to_str().filter(|path| !path.contains(['"', '\n', '\r']))?;
        Some(Self::Path(path.replace(std::path::MAIN_SEPARATOR, "/")))
    }
}

/// The word that opens a statement. See [`Statement`] for what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Format,
    Stage,
    Input,
    Output,
    Part,
    Net,
    Meta,
    Board,
    End,
}

impl Keyword {
    /// Every keyword.
    const ALL: [Self; 9] = [
        Self::Format,
        Self::Stage,
        Self::Input,
        Self::Output,
        Self::Part,
        Self::Net,
        Self::Meta,
        Self::Board,
        Self::End,
    ];

    /// The keyword in lower case.
    pub(crate) fn spelling(self) -> &'static str {
        ["format", "stage", "input", "output", "part", "net", "meta", "board", "end"][self as usize]
    }

    /// Every keyword, in lower case.
    pub(crate) fn spellings() -> impl Iterator<Item = &'static str> {
        Self::ALL.into_iter().map(Self::spelling)
    }

    /// The keyword that a word spells, in any letter case.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|keyword| word.eq_ignore_ascii_case(keyword.spelling()))
    }

    /// The keyword that a line opens with.
    pub(crate) fn opening(code: &str) -> Option<Self> {
        Self::from_word(first_word(code))
    }

    /// The keyword that a line opens with, or seems meant to.
    pub(crate) fn intended(code: &str) -> Option<Self> {
        relayc_diagnostic::words::nearest(first_word(code), Self::spellings())
            .and_then(Self::from_word)
    }
}

/// The letters and digits that a line starts with, after its indent.
fn first_word(code: &str) -> &str {
    code.trim_start().split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}

/// Whether a word can be a part's label. A label starts with a capital letter, which sets it apart
/// from the reminders in its box.
pub fn is_label(word: &str) -> bool {
    Port::is_name(word) && word.starts_with(|first: char| first.is_ascii_uppercase())
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(version) => write!(f, "format {version}"),
            Self::Stage(Reference::Name(id)) => write!(f, "stage {}", id.to_lowercase()),
            Self::Stage(path) => write!(f, "stage {path}"),
            Self::Port(port) => write!(f, "{} {port}", port.direction),
            Self::Part { label, source, orientation } => {
                write!(f, "part {label} = {source}{orientation}")
            }
            Self::Meta(key, value) => match self.as_net() {
                Some((name, place)) => write!(f, "net {name} = {place}"),
                None => write!(f, "meta {key} {}", serde_json::Value::from(&**value)),
            },
            Self::Board => f.write_str("board"),
            Self::End => f.write_str("end"),
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Path(path) => write!(f, "\"{path}\""),
        }
    }
}
