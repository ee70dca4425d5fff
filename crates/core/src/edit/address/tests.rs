//! Names of every form, on small boards.

use relayc_board::Cell;

use super::*;
use crate::samples;

fn end(text: &str) -> Result<Endpoint, AddressError> {
    let (sources, compiled) = samples::compile(samples::INVERTER);
    parse_endpoint(text, &compiled.unit, &sources)
}

#[test]
fn both_forms_name_the_same_terminal() {
    let coil = Ok(Endpoint::Cell(Cell::new(1, 0), Some("coil".into())));
    assert_eq!(end("1,0.coil"), coil);
    assert_eq!(end("6:9.coil"), coil);
    assert_eq!(end("(a)"), Ok(Endpoint::Pin(0)));
}

#[test]
fn a_name_for_no_place_says_why() {
    assert_eq!(end("1;0"), Err(AddressError::Malformed("1;0".into())));
    assert_eq!(end("1:1"), Err(AddressError::OffGrid(1, 1)));
    assert!(end("outt").unwrap_err().to_string().ends_with("Did you mean `out`?"));
}

fn typed(text: &str) -> Result<Vec<String>, String> {
    let (sources, compiled) = samples::compile(samples::LANES);
    let ends = parse_ends(text, &compiled.unit, &sources).map_err(|why| why.to_string())?;
    Ok(ends.into_iter().filter_map(|end| end.typed).collect())
}

#[test]
fn ranges_count_boxes_and_lanes_in_either_direction() {
    assert_eq!(typed("N.a").unwrap(), ["N.0.a", "N.1.a"]);
    assert_eq!(typed("N.1-0.OUT").unwrap(), ["N.1.out", "N.0.out"]);
    assert_eq!(typed("d.2..3").unwrap(), ["d.2", "d.3"]);
    assert_eq!(typed("d[7]").unwrap(), ["d.7"]);
    assert_eq!(typed("0,0.1-2").unwrap(), ["0,0.1", "0,0.2"]);
    assert_eq!(typed("low").unwrap(), ["low"]);
}

#[test]
fn an_error_quotes_what_was_typed() {
    for (text, said) in [
        ("N.2.a", "`N.2.a` counts too far: the last is 1"),
        ("d.0-8", "`d.0-8` counts too far: the last is 7"),
        ("N.0", "`N.0` names no pin of its part, which has `a` and `out`"),
        ("low.1", "`low` is not a bus"),
        ("e.1", "no split is joined to `e`"),
        ("lwo", "Did you mean `low`?"),
    ] {
        assert!(typed(text).unwrap_err().contains(said), "{:?}", typed(text));
    }
}

#[test]
fn a_net_is_the_same_by_any_of_its_names() {
    let (sources, compiled) = samples::compile(samples::LANES);
    let map = compiled.net_map().unwrap();
    let net = |text| parse_net(text, &compiled.unit, &sources).unwrap();
    for other in ["low", "0,0.0", "N.0.a", "N.0.1,0.coil", "1,0"] {
        assert_eq!(net(other), net("d.0"), "{other}");
    }
    assert_eq!(net("d").len(), 8);
    assert_eq!(net("N.out"), [net("N.0.out"), net("N.1.out")].concat());
    assert_eq!(NetNames::of(&compiled.unit, &map).name(&net("d.0")).as_deref(), Some("low"));
}
