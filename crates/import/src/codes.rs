//! What can be wrong with a table or a circuit that is imported.

relayc_diagnostic::codes! {
    UNREADABLE = "E0702",
    INEXPRESSIBLE = "E0703",
}
