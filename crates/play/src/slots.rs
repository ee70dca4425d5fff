//! The keys that try a palette's pieces in the slots of a fill-in.

use relayc_board::Cell;

use crate::{Flow, Player};

impl Player<'_> {
    /// The corner of the slot that is pointed at, whether or not it is filled.
    pub(crate) fn pointed_slot(&self) -> Option<Cell> {
        self.view.navigator.pointed_slot(self.model.compiled())
    }

    /// Whether the board is a fill-in with any slots.
    pub(crate) fn has_slots(&self) -> bool {
        self.model.compiled().setup.as_ref().is_some_and(|setup| setup.slots().next().is_some())
    }

    /// Points at the slot after this one, or else at the first, and returns it.
    pub(crate) fn next_slot(&mut self) -> Option<Cell> {
        match self.view.navigator.next_slot(self.model.compiled()) {
            Ok(slot) => self.view.point_at(slot),
            Err(why) => self.notice = Some(why.to_string()),
        }
        self.pointed_slot()
    }

    /// Asks for the next piece in the slot that is pointed at, or else in the first.
    pub(crate) fn cycle_slot(&mut self) -> Flow {
        self.pointed_slot().or_else(|| self.next_slot()).map_or(Flow::Redraw, Flow::Cycle)
    }
}
