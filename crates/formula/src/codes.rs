//! What can be wrong with a formula.

relayc_diagnostic::codes! {
    FORMULA_SYNTAX = "E0507",
    UNKNOWN_NAME = "E0508",
    DEFINED_TWICE = "E0509",
    UNDEFINED_OUTPUT = "E0510",
    CIRCULAR = "E0511",
    DOES_NOT_FIT = "E0512",
    WIDTHS_DISAGREE = "E0513",
    OUT_OF_RANGE = "E0514",
    MISPLACED = "E0515",
    TOO_LARGE = "E0516",
}
