//! Released names that have since changed.

#[doc(hidden)]
#[deprecated = "renamed to `RandomPlayReport`"]
pub type Survey = crate::RandomPlayReport;
