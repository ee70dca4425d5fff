//! Released names that have since changed.

#[doc(hidden)]
#[deprecated = "use `relayc_netlist::write_body`, or `write` for the header too"]
pub fn netlist(netlist: &relayc_sim::Netlist) -> Result<String, String> {
    relayc_netlist::write_body(netlist).map_err(|error| error.to_string())
}
