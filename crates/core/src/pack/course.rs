//! A pack as a course: acts, which stars open. Only what is suggested is gated, never what may be started.

use std::sync::Arc;

use relayc_stage::Act;
use relayc_stage::puzzle::Stars;

use super::{NamedStage, Pack};
use crate::Progress;

impl NamedStage {
    /// The act that it is in, if it is built in or was loaded with its pack.
    pub fn act(&self) -> Option<&Act> {
        self.act.as_deref()
    }

    /// Whether both are in one act.
    pub fn shares_act_with(&self, other: &Self) -> bool {
        self.act
            .as_ref()
            .zip(other.act.as_ref())
            .is_some_and(|(own, other)| Arc::ptr_eq(own, other))
    }

    /// The stars that a pass at some cost earns. A stage that sets no marks for them gives one.
    pub fn stars_for(&self, cost: u64) -> usize {
        self.stage().puzzle().stars.map_or(1, |stars| stars.earned(cost))
    }

    /// Whether a player with so many stars has opened its act.
    pub fn is_open_with(&self, stars: usize) -> bool {
        self.act().is_none_or(|act| act.stars <= stars)
    }
}

impl Pack {
    /// The stages of each act that has any, in order.
    pub fn acts(&self) -> impl Iterator<Item = (&Act, &[NamedStage])> {
        self.stages
            .chunk_by(NamedStage::shares_act_with)
            .filter_map(|stages| Some((stages[0].act()?, stages)))
    }

    /// The act of which a stage is the first, if there is one.
    pub fn act_opened_by(&self, named: &NamedStage) -> Option<&Act> {
        self.acts().find(|(_, stages)| stages[0].id == named.id).map(|(act, _)| act)
    }

    /// The stages whose stars count in it: all if an act needs stars, and else those that set marks for them.
    fn starred(&self) -> impl Iterator<Item = &NamedStage> {
        let is_gated = self.stages.iter().any(|named| !named.is_open_with(0));
        self.stages.iter().filter(move |named| is_gated || named.stage().puzzle().stars.is_some())
    }

    /// The stars that a player has earned in it.
    pub fn stars(&self, progress: &Progress) -> usize {
        self.starred()
            .filter_map(|named| Some(named.stars_for(progress.best.get(&named.id)?.cost())))
            .sum()
    }

    /// All the stars that there are to earn.
    pub fn most_stars(&self) -> usize {
        self.starred().map(|named| named.stage().puzzle().stars.map_or(1, |_| Stars::MOST)).sum()
    }
}
