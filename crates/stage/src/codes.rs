//! What can be wrong with a stage file, or with the formulas in it.

pub use relayc_formula::codes::{
    CIRCULAR, DEFINED_TWICE, DOES_NOT_FIT, FORMULA_SYNTAX, MISPLACED, OUT_OF_RANGE, TOO_LARGE,
    UNDEFINED_OUTPUT, UNKNOWN_NAME, WIDTHS_DISAGREE,
};

pub use self::own::{
    BAD_PIN, BAD_VALUE, CHECKS_NOTHING, IMPOSSIBLE_RUN, MISSING_KEY, NEWER_FORMAT, NOT_TOML,
    UNKNOWN_KEY,
};

/// The codes that this crate declares for itself.
#[allow(dead_code, unreachable_pub, reason = "its `ALL` lacks the codes of formulas")]
mod own {
    relayc_diagnostic::codes! {
        NOT_TOML = "E0501",
        NEWER_FORMAT = "E0502",
        UNKNOWN_KEY = "E0503",
        MISSING_KEY = "E0504",
        BAD_VALUE = "E0505",
        BAD_PIN = "E0506",
        CHECKS_NOTHING = "E0517",
        IMPOSSIBLE_RUN = "E0518",
    }
}

/// Every code that this crate reports.
pub const ALL: &[relayc_diagnostic::Code] = &[
    NOT_TOML,
    NEWER_FORMAT,
    UNKNOWN_KEY,
    MISSING_KEY,
    BAD_VALUE,
    BAD_PIN,
    FORMULA_SYNTAX,
    UNKNOWN_NAME,
    DEFINED_TWICE,
    UNDEFINED_OUTPUT,
    CIRCULAR,
    DOES_NOT_FIT,
    WIDTHS_DISAGREE,
    OUT_OF_RANGE,
    MISPLACED,
    TOO_LARGE,
    CHECKS_NOTHING,
    IMPOSSIBLE_RUN,
];
