//! Fails when stage files gain a key, a statement, an operator or a function that is never generated.

use std::collections::BTreeSet;

use relayc_grade::Rng;
use relayc_stage::STAGE_KEYS;

use crate::cases::generate_small_stage;
use crate::{DEFAULT_CASE_COUNT, list_seeds};

const GRAMMAR: &str = include_str!("../../../../grammar/formula.ebnf");
const MANUAL: &str = include_str!("../../../../docs/reference/stage-files.md");

/// Returns the stages that the default run grades.
fn list_stages() -> Vec<toml::Table> {
    let seeds = list_seeds(0, DEFAULT_CASE_COUNT);
    seeds.map(|seed| generate_small_stage(&mut Rng::new(seed)).0.text.parse().unwrap()).collect()
}

/// Returns the quoted terminals of the grammar, outside its comments.
fn list_terminals() -> Vec<&'static str> {
    let sections = GRAMMAR
        .split("(*")
        .map(|section| section.split_once("*)").map_or(section, |(_, rules)| rules));
    sections.flat_map(|rules| rules.split('"').skip(1).step_by(2)).collect()
}

/// Returns each name that the manual's tables of functions call.
fn list_functions() -> Vec<&'static str> {
    let tables = MANUAL.split("\n\n").filter(|paragraph| paragraph.starts_with("| Function |"));
    let calls = tables
        .flat_map(str::lines)
        .filter_map(|row| row.split('|').nth(1))
        .flat_map(|cell| cell.split('`'));
    calls.filter_map(|call| Some(call.split_once('(')?.0)).collect()
}

#[test]
fn every_stage_key_is_generated() {
    let stages = list_stages();
    let is_missing = |key: &&str| !stages.iter().any(|stage| stage.contains_key(*key));
    assert_eq!(Vec::from_iter(STAGE_KEYS.into_iter().filter(is_missing)), [""; 0]);
}

#[test]
fn every_keyword_operator_and_function_is_generated() {
    let stages = list_stages();
    let formulas =
        Vec::from_iter(stages.iter().filter_map(|stage| stage.get("behaviour")?.as_str()))
            .join("\n");
    let words =
        BTreeSet::from_iter(formulas.split(|character: char| !character.is_ascii_alphanumeric()));
    let tokens = [list_terminals(), list_functions()].concat();
    assert!(
        ["latch", "<<", "ones", "falls"].iter().all(|token| tokens.contains(token)),
        "{tokens:?}"
    );
    let is_missing =
        |token: &&str| match token.chars().all(|character| character.is_ascii_alphabetic()) {
            true => !words.contains(token),
            false => !formulas.contains(token),
        };
    assert_eq!(Vec::from_iter(tokens.into_iter().filter(is_missing)), [""; 0]);
}
