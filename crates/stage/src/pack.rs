//! A pack's manifest: the order of its stages, their groups, and what can be achieved in it.

use std::fmt;

/// A pack of stages, as its manifest describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    /// The pack's title.
    pub title: String,
    /// Its stages in groups, in the order of play.
    pub groups: Vec<Group>,
    /// What a player can earn in it.
    pub achievements: Vec<Achievement>,
}

/// Some stages of a pack, under one heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The heading.
    pub title: String,
    /// The ids of its stages, in the order of play.
    pub stages: Vec<String>,
}

/// What opens one of a pack's groups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Act {
    /// The group's heading.
    pub title: String,
    /// A few lines to read first. It may be empty.
    pub story: String,
    /// The stars in the whole pack that a player needs before it is suggested.
    pub stars: usize,
}

/// An award for progress in a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Achievement {
    /// Its name in a save file.
    pub key: String,
    /// The name that a player sees.
    pub title: String,
    /// What earns it.
    pub goal: Goal,
}

/// What earns an achievement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Solve every one of these stages.
    SolveAll(Vec<String>),
    /// Solve any one of these stages.
    SolveAny(Vec<String>),
    /// Solve some stage in no more than its par.
    ReachPar,
    /// Solve some stage in less than its par.
    BeatPar,
    /// Solve every stage of the pack.
    SolvePack,
}

/// Writes what must be done, such as "reach a par".
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SolveAll(ids) => write!(f, "clear {}", ids.join(", ")),
            Self::SolveAny(ids) => {
                write!(f, "clear one of {}, …", ids[..ids.len().min(3)].join(", "))
            }
            Self::ReachPar => f.write_str("reach a par"),
            Self::BeatPar => f.write_str("beat a par"),
            Self::SolvePack => f.write_str("clear them all"),
        }
    }
}

impl Pack {
    /// Lists the id of every stage, in the order of play.
    pub fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.groups.iter().flat_map(|group| &group.stages).map(String::as_str)
    }
}
