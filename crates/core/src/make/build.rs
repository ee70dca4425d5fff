//! From a netlist, or a stage's own formulas, to a board's file.

use std::path::Path;

use relayc_board::{Direction, Part};
use relayc_grade::{Coverage, Verdict};
use relayc_layout::{Budget, PlacedBoard, SearchOptions, Unplaced};
use relayc_sim::Netlist;
use relayc_stage::Stage;
use relayc_stage::schematic::Schematic;
use relayc_syntax::{Item, Reference, Script, Statement};
use relayc_synth::{Circuit, Optimisation};

use super::netlist::NetlistFile;
use super::provenance::LAID_OUT;
use super::section_map::SectionMap;
use super::{Made, MakeError, Parts, Request, Statements};
use crate::check::findings;
use crate::run::spell::steps_left_out;
use crate::{Compiler, Unit, codes, session};

/// The part of a time limit that may go on finding fewer relays, before any are laid out.
const SYNTHESIS_SHARE: f64 = 0.25;
/// The effort of that search when there is a time limit.
const TIMED_EFFORT: u32 = 20;
/// The most effort that it is given, so that a very long build still soon has a board to show.
const MOST_EFFORT: u32 = 100;

/// Makes a board from a netlist's file, by synthesis, placement and routing.
pub fn build_netlist(
    compiler: &mut Compiler<'_>,
    path: &Path,
    request: &Request,
) -> Result<Made, MakeError> {
    build_netlist_with(compiler, path, Parts::Flattened, request)
}

/// Does what [`build_netlist`] does, with the netlist's parts flattened or kept as boxes.
pub fn build_netlist_with(
    compiler: &mut Compiler<'_>,
    path: &Path,
    boxes: Parts,
    request: &Request,
) -> Result<Made, MakeError> {
    let NetlistFile { unit, description, schematic, parts } = NetlistFile::read(compiler, path)?;
    let (name, declared) = (path.to_string_lossy(), unit.declared_parts());
    let instances = schematic.wiring.parts.iter().filter(|_| boxes == Parts::Kept);
    let boxes: Vec<Part> = instances.map(|it| declared[it.part].clone()).collect();
    let mut design = lay_out(
        &name,
        &unit,
        &schematic,
        (&parts, &boxes),
        unit.stage.as_deref(),
        &request.search,
    )?;

    let comment = format!("{}\n\n{LAID_OUT}{}", description.trim_end(), request.record());
    let mut items = vec![Item::comment(comment.trim_start_matches('\n'))];
    let sections = SectionMap::of_sections(&schematic.wiring.sections, &design);
    items.extend(sections.filter(|_| boxes.is_empty()).map(|it| it.comment()));
    match &unit.header.stage {
        Some(stage) => items.push(Statement::Stage(stage.value.clone()).into()),
        None => items.extend(schematic.ports.iter().map(|it| Statement::Port(it.0.clone()).into())),
    }
    let mut script = Script::new(items);
    session::declare_parts(&unit, &mut design.board, &mut script)
        .map_err(|why| MakeError::Unlabelled(name.to_string(), why.to_string()))?;
    compiler.rebase(&unit, &mut script, request.file)?;
    request.verify(compiler, Request::print(script, &design.board))
}

/// Makes a board from a stage's own formulas. `reference` is how the board will name the stage.
pub fn build_stage(
    compiler: &mut Compiler<'_>,
    stage: &Stage,
    reference: Reference,
    request: &Request,
) -> Result<Made, MakeError> {
    let (Reference::Name(name) | Reference::Path(name)) = &reference;
    let design = lay_out(
        name,
        &Unit::default(),
        own_schematic(stage, name)?,
        (&[], &[]),
        Some(stage),
        &request.search,
    )?;
    let comment = Item::comment(&format!("{LAID_OUT}{}", request.record()));
    let script = Script::new([comment, Statement::Stage(reference).into()]);
    request.verify(compiler, Request::print(script, &design.board))
}

/// The gates of a stage, unless it only has a run or a world.
fn own_schematic<'a>(stage: &'a Stage, name: &str) -> Result<&'a Schematic, MakeError> {
    stage
        .has_gates()
        .then(|| stage.schematic())
        .ok_or_else(|| MakeError::OnlySteps(name.to_owned()))
}

/// The relays that a stage's formulas come to, as a netlist's file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Derived {
    /// The file's text.
    pub text: String,
    /// How many relays it has.
    pub relays: usize,
    /// What the grading of those relays covered. It need not be a proof.
    pub coverage: Coverage,
}

/// Derives the relays that [`build_stage`] would lay out, and lays nothing out.
pub fn derive_netlist(
    stage: &Stage,
    reference: Reference,
    request: &Request,
) -> Result<Derived, MakeError> {
    let (Reference::Name(name) | Reference::Path(name)) = reference.clone();
    let unit = Unit::default();
    let (circuit, coverage) = synthesise(
        &name,
        &unit,
        own_schematic(stage, &name)?,
        &[],
        Some(stage),
        (&request.search, 1.0),
    )?;
    let ports =
        Vec::from_iter(stage.ports().iter().map(|port| (port.clone(), unit.file.span(0..0))));
    let body = relayc_netlist::write(
        &circuit.to_netlist().with_groups(stage.groups()),
        Some(reference),
        unit.file,
        &ports,
    )
    .map_err(|why| MakeError::Unwritable(name, why.to_string()))?;
    let text =
        format!("// Derived by: {}\n{body}", request.record().replace(char::is_control, " "));
    Ok(Derived { text, relays: circuit.relay_count(), coverage: coverage.expect("it has a stage") })
}

/// Synthesises a schematic, and places and routes its relays.
///
/// `unit` is the netlist's, or empty for a stage's own schematic. `boxes` are its part
/// instances, if those are kept.
fn lay_out(
    name: &str,
    unit: &Unit,
    schematic: &Schematic,
    (parts, boxes): (&[Netlist], &[Part]),
    stage: Option<&Stage>,
    search: &SearchOptions,
) -> Result<PlacedBoard, MakeError> {
    let (circuit, _) = synthesise(name, unit, schematic, parts, stage, (search, SYNTHESIS_SHARE))?;
    let placed = relayc_layout::build_with_parts(&circuit, boxes, stage, search);
    placed.map_err(|cause| MakeError::Unplaced { name: name.to_owned(), cause })
}

/// Synthesises a schematic, and checks its relays against the stage. Against a clock, the search for
/// fewer relays takes no more than `share` of the time.
fn synthesise(
    name: &str,
    unit: &Unit,
    schematic: &Schematic,
    parts: &[Netlist],
    stage: Option<&Stage>,
    (search, share): (&SearchOptions, f64),
) -> Result<(Circuit, Option<Coverage>), MakeError> {
    super::require_free_layout(stage)?;
    let unplaced = |cause| MakeError::Unplaced { name: name.to_owned(), cause };
    if schematic.ports.iter().all(|(port, _)| port.direction == Direction::Input) {
        return Err(MakeError::NoOutput(name.to_owned()));
    }
    let effort = match search.budget {
        Budget::Effort(effort) => effort.min(MOST_EFFORT),
        _ => TIMED_EFFORT,
    };
    let is_late = || matches!(search.budget, Budget::Clock(gone) if gone() >= share);
    let how = Optimisation {
        effort,
        seed: search.seed,
        stop: &|| is_late() || search.cancel.is_cancelled(),
    };
    let (circuit, verdict) =
        relayc_synth::synthesise_with(schematic, parts, stage, how, search.cancel)
            .map_err(|cause| MakeError::Synthesis { name: name.to_owned(), cause })?;
    match verdict {
        Some(Verdict::Fail(found)) => {
            let source = Statements { unit, stage, circuit: &circuit };
            let netlist = circuit.to_netlist().with_groups(stage.map_or(&[], Stage::groups));
            let mut failure = findings::failure(&source, &netlist, &found);
            if let Some(steps) = steps_left_out(&netlist, &found.steps) {
                failure = failure.fact(format!("as `relayc sim` takes them, the steps are{steps}"));
            }
            if failure.code == codes::GLITCH {
                failure = failure.help("`build` does not aim for steady outputs. Write these relays one by one in a netlist, or draw them");
            }
            Err(MakeError::CircuitFails { name: name.to_owned(), diagnostics: vec![failure] })
        }
        Some(Verdict::Pass(coverage) | Verdict::Unproved(coverage)) => {
            Ok((circuit, Some(coverage)))
        }
        None if stage.is_some() => Err(unplaced(Unplaced::Cancelled)),
        None => Ok((circuit, None)),
    }
}
