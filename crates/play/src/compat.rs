//! Released names that have since changed.

use std::time::Duration;

use crate::Player;

impl Player<'_> {
    #[doc(hidden)]
    #[deprecated = "renamed to `tick_interval`"]
    pub fn tempo(&self) -> Option<Duration> {
        self.tick_interval()
    }

    #[doc(hidden)]
    #[deprecated = "renamed to `advance`"]
    pub fn beat(&mut self) {
        self.advance();
    }
}
