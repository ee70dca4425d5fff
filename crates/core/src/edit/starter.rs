//! The file that a stage starts from: the task, a legend, and a puzzle's board or an empty grid.

use std::path::Path;

use indexmap::IndexMap;
use relayc_board::{Board, Direction, Face, Part, Port, Side, Signal, Size, Width};
use relayc_stage::Stage;
use relayc_stage::puzzle::Task;
use relayc_syntax::{Item, Reference, Script, Statement};

use crate::files::printable::clean_comments;
use crate::karnaugh::{Cover, Map};
use crate::{Compiler, Error, NamedStage};

/// The width of a comment, after its `// `.
const WIDTH: usize = 77;

/// The key to the picture, which follows the words "Type over the dots".
const LEGEND: &str = "\
in overwrite mode, so that nothing shifts (Insert; in Vim
`:set ve=all`, then R). `relayc watch` on this file grades it at every save.

  +  wire    x  crossing    1  constant 1    --- and |  link cells and pins
  &> <& &^ &v  relay: passes along its arrow while its coil is 1
  !> <! !^ !v  relay: passes while its coil is not 1
  A relay's coil is a link to either flank, at right angles to the arrow.";

/// The rest of the key, for a stage with a bus.
const BUS_LEGEND: &str = "\
  #  bus wire    === and H  bus links    [0   1   2   3   4   5   6   7]  split
  A split's bus meets lane 0, on the flank opposite the lanes.";

/// Why an empty board of some size cannot be made for a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StarterError {
    /// The size is over the stage's limit, which is this.
    #[error("this stage allows boards up to {0}")]
    TooLarge(Size),
    /// A board of this size has too short a border for this many pins.
    #[error("a {0} board has no room around it for {1} pins")]
    TooSmall(Size, usize),
}

/// Prints an empty board for a stage, under its task. `reference` is how it will name the stage.
pub fn starter(
    stage: &Stage,
    reference: Reference,
    size: Option<Size>,
) -> Result<String, StarterError> {
    if stage.is_karnaugh() {
        let text = Item::comment(&crate::printable(&format!(
            "{}\n\n{}",
            about(stage).join("\n\n"),
            map_legend(stage)
        )));
        let Item::Prose(comment) = text else { unreachable!("a comment is prose") };
        return Ok(format!("{comment}{}\n\n", Statement::Stage(reference)));
    }
    let ports = stage.ports();
    let size = size.unwrap_or_else(|| roomy_size(stage));
    if !size.fits_in(stage.limit()) {
        return Err(StarterError::TooLarge(stage.limit()));
    }
    let board = empty_board(ports, size).ok_or(StarterError::TooSmall(size, ports.len()))?;
    let mut script = Script::new([heading(stage, &[]), Statement::Stage(reference).into()]);
    clean_comments(&mut script);
    Ok(relayc_syntax::print(&script, &board).expect("an empty board has no labels"))
}

impl Compiler<'_> {
    /// The text of a new board in `file`. `size` is for a stage that has no board of its own.
    pub fn start(
        &mut self,
        named: &NamedStage,
        file: &Path,
        size: Option<Size>,
    ) -> Result<String, Error> {
        let stage = named.stage();
        self.load_setup(&stage, &named.path).map_err(|flaw| named.broken(flaw))?;
        let given = self.load_starter(&stage, &named.path).map_err(|flaw| named.broken(flaw))?;
        let reference = self.reference_to(named, file)?;
        let Some((unit, board)) = given.as_ref().and_then(|unit| Some((unit, unit.board()?)))
        else {
            return starter(&stage, reference, size).map_err(|why| Error::Usage(why.to_string()));
        };
        if size.is_some() {
            return Err(Error::Usage(format!(
                "{} comes with its board, so it takes no size",
                named.name
            )));
        }
        let mut script = unit.script.clone();
        script.remove(|it| {
            matches!(it, Statement::Format(_) | Statement::Stage(_) | Statement::Port(_))
        });
        self.rebase(unit, &mut script, file)?;
        let heading = heading(&stage, &unit.declared_parts());
        script.items.splice(0..0, [heading, Statement::Stage(reference).into()]);
        clean_comments(&mut script);
        relayc_syntax::print(&script, board).map_err(|why| Error::Refused(why.to_string()))
    }
}

/// Wraps a paragraph to the width of a comment.
fn fill(text: &str) -> String {
    textwrap::fill(text.trim(), WIDTH)
}

/// The paragraphs on the task, the pins, and any lesson and rules.
fn about(stage: &Stage) -> Vec<String> {
    let task = match stage.title() {
        Some(title) => format!("{title}: {}", stage.task()),
        None => stage.task().to_owned(),
    };
    let pins = |direction| {
        Vec::from_iter(stage.signals(direction).iter().map(Signal::to_string)).join(" ")
    };
    let par = stage.par().map(|par| format!(" Par is an area of {par}.")).unwrap_or_default();
    let (inputs, outputs) = (pins(Direction::Input), pins(Direction::Output));
    let mut paragraphs = vec![format!("{}\nIn: {inputs}. Out: {outputs}.{par}", fill(&task))];
    paragraphs.extend(stage.groups().first().map(|group| {
        let pins = group.ports();
        let (high, low) = (&pins[0].name, &pins[pins.len() - 1].name);
        fill(&format!(
            "{group} is one number on the pins {high} to {low}, of which {low} is the lowest bit."
        ))
    }));
    if stage.kind().is_some() {
        paragraphs.extend([stage.lesson().to_owned(), fill(&stage.rules().join(" "))]);
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

/// A Karnaugh puzzle's map, and how to answer it.
fn map_legend(stage: &Stage) -> String {
    let Some(map) = Map::of(stage) else { return String::new() };
    let how = format!(
        "Write a line for each group at the end of this file, such as `group {} and not {}`. \
        `relayc watch` on this file shows them on the map at every save.",
        map.inputs[0], map.inputs[1]
    );
    format!("{}\n{}", Cover::empty(map).grid(), fill(&how))
}

/// The opening comment of a board: what it is about, its parts, and the legend.
fn heading(stage: &Stage, parts: &[Part]) -> Item {
    let mut paragraphs = about(stage);
    // Parts with their pins in the same places, such as the gates, are told of once.
    let mut alike = IndexMap::<String, Vec<&str>>::new();
    // Where the palette's parts only fill slots, their pins are no concern of the player's.
    let palette = if let Task::Fill(palette) = &stage.puzzle().task { &palette[..] } else { &[] };
    for part in parts.iter().filter(|part| palette.iter().all(|it| it.name != part.label)) {
        alike.entry(Vec::from_iter(part.pin_places()).join("; ")).or_default().push(&part.label);
    }
    paragraphs.extend(alike.into_iter().map(|(places, labels)| match labels[..] {
        [label] => fill(&format!("Part {label} has {places}.")),
        _ => fill(&format!("Parts {} have {places}.", labels.join(", "))),
    }));
    let target = match stage.puzzle().task {
        Task::Draw => "the dots",
        Task::Fill(_) => "each `?`",
        Task::Repair(_) => "the fault",
    };
    let mut legend = format!("Type over {target} {LEGEND}");
    if has_bus(stage) {
        legend.extend(["\n  ", BUS_LEGEND]);
    }
    paragraphs.push(legend);
    Item::comment(paragraphs.join("\n\n").trim())
}

/// Whether any of a stage's pins is a bus.
fn has_bus(stage: &Stage) -> bool {
    stage.ports().iter().any(|port| port.width == Width::Bus)
}

/// A size that is enough for a first try, and can be trimmed later.
fn roomy_size(stage: &Stage) -> Size {
    let count = |direction| stage.ports().iter().filter(|port| port.direction == direction).count();
    let rows = count(Direction::Input).max(count(Direction::Output)) as u32;
    let (width, height) =
        if has_bus(stage) { (12, rows.max(10)) } else { (rows + 2, rows.max(2) + 1) };
    Size::new(width.min(stage.limit().width), height.min(stage.limit().height))
}

/// Makes a board with only pins, or `None` if they do not fit.
///
/// Inputs are spread down the west and outputs down the east. The rest go above and below.
fn empty_board(ports: &[Port], size: Size) -> Option<Board> {
    let mut board = Board::new(size);
    let mut faces: Vec<Option<Face>> = vec![None; ports.len()];
    for (direction, side) in [(Direction::Input, Side::West), (Direction::Output, Side::East)] {
        let own = (0..ports.len()).filter(|&index| ports[index].direction == direction);
        let count = (own.clone().count() as u32).min(size.height);
        for (place, index) in (0..count).zip(own) {
            let row = match count {
                1 => size.height / 2,
                _ => place * (size.height - 1) / (count - 1),
            };
            faces[index] = Some(size.border_face(side, row));
        }
    }
    let all = Side::ALL.into_iter().flat_map(|side| size.border(side));
    let mut spare = all.filter(|&face| !faces.contains(&Some(face)));
    for (port, face) in ports.iter().zip(&faces) {
        board.add_pin(port.clone(), Some(face.or_else(|| spare.next())?)).ok()?;
    }
    Some(board)
}
