//! Released names that have since changed.

use std::ops::Range;

use crate::{ExhaustiveSim, Word};

impl<const ROOTS: usize> ExhaustiveSim<ROOTS> {
    #[doc(hidden)]
    #[deprecated = "renamed to `run`"]
    pub fn turn(
        &self,
        words: Range<u64>,
        scratch: &mut Vec<Word>,
    ) -> impl Iterator<Item = [Word; ROOTS]> {
        self.run(words, scratch)
    }
}
