//! What can be wrong with a board's files, or with what it does.

use relayc_diagnostic::Code;

relayc_diagnostic::codes! {
    NOT_TEXT = "E0001",
    FILE_TOO_LARGE = "E0002",
    UNREADABLE_FILE = "E0003",
    UNKNOWN_STAGE = "E0004",
    UNKNOWN_PART = "E0005",
    PART_CONTAINS_ITSELF = "E0006",
    PARTS_TOO_DEEP = "E0007",
    SNAPSHOT_CHANGED = "E0008",
    WRONG_KIND = "E0009",

    SHORT = "E0401",
    OSCILLATION = "E0402",
    TOO_SLOW = "E0403",
    OVER_BUDGET = "E0404",
    WRONG_OUTPUT = "E0405",
    OVER_SIZE = "E0406",
    GLITCH = "E0407",
    NO_PROOF = "E0408",
    INTERNAL = "E0409",
    MISSED_GOAL = "E0410",

    MALFORMED_STEP = "E0601",
    LOOKS_BINARY = "W0601",

    DAMAGED_SAVE = "E0701",

    STARTER_CHANGED = "E0901",
    OFF_PALETTE = "E0902",
    TOO_MANY_CHANGES = "E0903",
    UNSOUND_PUZZLE = "E0904",
    NOT_A_GROUP = "E0905",
    WRONG_COVER = "E0906",

    IDLE_PIN = "W0001",
    IDLE_RELAY = "W0002",
    WEAK_PASS = "W0004",
    UNPROVED_PASS = "W0005",
    LOOSE_PIN = "W0006",
    UNUSABLE_NAME = "W0007",
}

/// The codes of every crate, in order.
pub fn every() -> Vec<Code> {
    let mut codes = [
        ALL,
        relayc_syntax::codes::ALL,
        relayc_stage::codes::ALL,
        relayc_asm::codes::ALL,
        relayc_import::codes::ALL,
    ]
    .concat();
    codes.sort_by_key(|code| code.id());
    codes
}
