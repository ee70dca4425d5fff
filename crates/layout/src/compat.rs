//! Released names that have since changed.

#[doc(hidden)]
#[deprecated = "renamed to `PlacedBoard`"]
pub type Design = crate::PlacedBoard;
