//! What can be wrong with a program.

relayc_diagnostic::codes! {
    MALFORMED_LINE = "E0801",
    NO_SUCH_INSTRUCTION = "E0802",
    UNKNOWN_NAME = "E0803",
    DEFINED_TWICE = "E0804",
    NOT_A_BYTE = "E0805",
    TOO_LONG = "E0806",

    CODE_IN_COMMENT = "W0801",
}
