//! Draws a board as an SVG picture.
//!
//! It is drawn on a card of its own, so it is legible on any page. The card is dark where the
//! viewer prefers that. Levels differ in the weight and dash of their lines, as well as in colour.

use std::collections::BTreeMap;

use relayc_board::{Cell, Face, Piece, Placed, RelayKind, Role, Side, Width};
use relayc_sim::{Engine, Level, NetMap, Strand};
use svg::Document;
use svg::node::element::{Group, Path, Rectangle, Style, Text, Title};

/// The side of a cell, in pixels. Everything else is in proportion to it.
const CELL: i32 = 40;
/// The distance from a cell's centre to its edge.
const HALF: i32 = CELL / 2;
/// The length of the line from the border of the board toward a pin's name.
const LEAD: i32 = 14;
/// The width to allow for each character of a name.
const CHARACTER_WIDTH: i32 = 9;
/// The longest side of a picture. A larger one is scaled down to this.
const MAX_PIXELS: i32 = 1600;

/// The style canvas, for light and dark pages.
const STYLE: &str = "\
.card{fill:#fff;stroke:#d0d7de}.grid{fill:#f6f8fa;stroke:#d0d7de}\
path{fill:none;stroke:#24292f;stroke-width:2;stroke-linecap:round;stroke-linejoin:round}\
text{font:14px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;fill:#24292f;text-anchor:middle}\
.small{font-size:10px}.start{text-anchor:start}.end{text-anchor:end}\
.body{fill:#fff}.closed{fill:#ffd8a8}\
.one{stroke:#e8590c;stroke-width:4}.zero{stroke:#1c7ed6}\
.undriven{stroke:#868e96;stroke-width:1.5;stroke-dasharray:1 4}\
.short{stroke:#d6006f;stroke-width:6;stroke-dasharray:2 8}\
.bus{stroke-width:7}.bus.undriven{stroke-dasharray:none;stroke:#adb5bd}.joint{stroke-width:8}\
.joint.undriven{stroke-width:5}.bus.joint{stroke-width:13}\
@media(prefers-color-scheme:dark){.card{fill:#0d1117;stroke:#30363d}.grid{fill:#161b22;stroke:#30363d}\
path{stroke:#e6edf3}text{fill:#e6edf3}.body{fill:#0d1117}.closed{fill:#7a3000}\
.one{stroke:#ff922b}.zero{stroke:#4dabf7}.bus.undriven{stroke:#495057}.short{stroke:#ff5fa2}}";

/// A position in pixels, from the top left corner of the grid.
type Point = (i32, i32);

/// Draws a board as an SVG document. With an engine, each wire shows its present level. `title` is
/// for screen readers.
pub fn svg(title: &str, map: &NetMap, engine: Option<&Engine>) -> String {
    let mut canvas = Canvas { map, engine, paths: BTreeMap::new(), texts: Group::new() };
    let board = map.board();
    board.pieces().iter().for_each(|placed| canvas.piece(placed));
    let mut margins = [HALF; 4];
    for (index, pin) in board.pins().iter().enumerate() {
        let Some(face) = pin.face else { continue };
        let reach = canvas.pin(index, face);
        margins[face.side as usize] = margins[face.side as usize].max(reach + HALF / 2);
    }

    let [north, east, south, west] = margins;
    let (across, down) = (board.size().width as i32 * CELL, board.size().height as i32 * CELL);
    let (width, height) = (west + across + east, north + down + south);
    let shown = |length: i32| (length * MAX_PIXELS / width.max(height).max(MAX_PIXELS)).max(1);
    let rectangle = |class: &str, (x, y): Point, (width, height): Point| {
        let rectangle = Rectangle::new().set("class", class).set("x", x).set("y", y);
        rectangle.set("width", width).set("height", height).set("rx", 6)
    };
    let title: String = title.chars().filter(|&it| !it.is_control() && it < '\u{fffe}').collect();
    let document = Document::new()
        .set("viewBox", (-west, -north, width, height))
        .set("width", shown(width))
        .set("height", shown(height))
        .add(Title::new(title))
        .add(Style::new(STYLE))
        .add(rectangle("card", (1 - west, 1 - north), (width - 2, height - 2)))
        .add(rectangle("grid", (0, 0), (across, down)));
    let paths = canvas.paths.into_iter();
    let paths = paths.map(|((_, class), data)| Path::new().set("class", class).set("d", data));
    paths.fold(document, Document::add).add(canvas.texts).to_string() + "\n"
}

/// The layers of the picture, from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    /// Wires and the leads of pins.
    Wires,
    /// The outlines of relays and other pieces, which hide the wires' ends.
    Bodies,
}

/// A picture that is being drawn.
struct Canvas<'a> {
    /// The board, and the net at each place on it.
    map: &'a NetMap,
    /// The source of the levels to show, if any are.
    engine: Option<&'a Engine<'a>>,
    /// The path data for each layer and CSS class. Having one path for each keeps a large board's
    /// file small.
    paths: BTreeMap<(Layer, String), String>,
    /// The labels, which go on top.
    texts: Group,
}

impl Canvas<'_> {
    /// Draws a piece, and its half of each link to a neighbour.
    fn piece(&mut self, placed: &Placed) {
        let at = centre(placed.at);
        let links = placed.terminals().filter(|&(face, _)| self.map.board().is_linked(face));
        let links: Vec<(Face, Role)> = links.map(|(face, it)| (face, it.role)).collect();
        for &(face, role) in &links {
            // One strand of a crossing stops short of the other.
            let gap = if role == Role::Across { 8 } else { 0 };
            let [from, to] = [gap, HALF].map(|by| moved(centre(face.cell), face.side, by));
            self.line(self.class(self.map.strands_at(face)), from, to);
        }
        match &placed.piece {
            Piece::Wire { .. } if links.len() > 2 => {
                let class = self.class(self.map.strands_at(links[0].0));
                self.line(format!("{class} joint"), at, at);
            }
            Piece::Wire { .. } | Piece::Crossing { .. } => {}
            Piece::One | Piece::Slot(_) => {
                self.outline("body", placed, 10);
                self.text("", at, if placed.piece.is_slot() { "?" } else { "1" });
            }
            Piece::Relay { kind, orientation } => {
                let [coil, out] = [Side::North, Side::East].map(|side| orientation.side(side));
                self.relay(placed.at, *kind, coil, out);
            }
            Piece::Split { .. } => {
                self.outline("body", placed, 10);
                for (face, terminal) in placed.terminals() {
                    if let Role::Lane(lane) = terminal.role {
                        self.text("small", centre(face.cell), &lane.to_string());
                    }
                }
            }
            Piece::Part(part) => self.part(placed, part),
        }
    }

    /// Draws a relay as a body that points from `in` to `out`, filled while it is closed.
    fn relay(&mut self, cell: Cell, kind: RelayKind, coil: Side, out: Side) {
        let level = |lane: Strand| Some(lane.level(self.engine?));
        let coil_level = self.map.strands_at(cell.face(coil)).next().and_then(level);
        let is_closed = coil_level.and_then(|level| level.closes(kind)) == Some(true);
        let corners = [(-12, -10), (5, -10), (15, 0), (5, 10), (-12, 10)];
        let corners =
            corners.map(|(along, aside)| moved(moved(centre(cell), out, along), coil, aside));
        self.polygon(if is_closed { "closed" } else { "body" }, &corners);
        self.text("", moved(centre(cell), out, -1), &kind.mark().to_string());
    }

    /// Draws a part as a box with its label, and with its pins' names if there is room.
    fn part(&mut self, placed: &Placed, part: &relayc_board::Part) {
        self.outline("body", placed, 4);
        let (first, last) = (centre(placed.at), centre(placed.rect().last()));
        self.text("", (first.0.midpoint(last.0), first.1.midpoint(last.1)), &part.label);
        let size = placed.rect().size;
        for (face, terminal) in placed.terminals().filter(|_| size.width.min(size.height) > 1) {
            let Role::Pin(pin) = terminal.role else { continue };
            let name: String = part.board.pins()[pin as usize].port.name.chars().take(5).collect();
            let (class, by) = match face.side {
                Side::West => ("small start", 13),
                Side::East => ("small end", 13),
                Side::North | Side::South => ("small", 10),
            };
            self.text(class, moved(centre(face.cell), face.side, by), &name);
        }
    }

    /// Draws a pin's lead, name and value. Returns how far they reach from the board.
    fn pin(&mut self, index: usize, face: Face) -> i32 {
        let (board, lanes) = (self.map.board(), self.map.pin_strands(index));
        let (port, edge) = (&board.pins()[index].port, moved(centre(face.cell), face.side, HALF));
        self.line(self.class(lanes.clone()), edge, moved(edge, face.side, LEAD));
        let value = self.engine.and_then(|it| Level::number(lanes.map(|lane| lane.level(it))));
        let name = value.map_or(port.name.clone(), |value| format!("{}={value}", port.name));
        let (length, at) = (CHARACTER_WIDTH * name.len() as i32, moved(edge, face.side, LEAD + 8));
        let class = if matches!(face.side, Side::West | Side::South) { "end" } else { "start" };
        if face.side.is_across() {
            self.text(class, at, &name);
        } else if length <= CELL + 5 {
            self.text("", moved(at, face.side, 4), &name);
            return LEAD + HALF;
        } else {
            // Upright, so that it cannot run into its neighbours.
            let turn = format!("rotate(-90 {} {})", at.0, at.1);
            svg::Node::append(&mut self.texts, text(class, at, &name).set("transform", turn));
        }
        LEAD + 8 + length
    }

    /// The CSS classes for a wire with these lanes, which tell its width and its level.
    fn class(&self, lanes: impl Iterator<Item = Strand> + Clone) -> String {
        let is_bus = Width::from_lanes(lanes.clone().count()) == Some(Width::Bus);
        let level = self.engine.map(|it| Level::of_bus(lanes.map(|lane| lane.level(it))));
        let level = level.map(|level| match level {
            Level::One => "one",
            Level::Zero => "zero",
            Level::Short => "short",
            _ => "undriven",
        });
        [is_bus.then_some("bus"), level].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Draws a straight piece of wire.
    fn line(&mut self, class: String, from: Point, to: Point) {
        let data = self.paths.entry((Layer::Wires, class)).or_default();
        *data += &format!("M{} {}l{} {}", from.0, from.1, to.0 - from.0, to.1 - from.1);
    }

    /// Draws a rectangle around a piece, `inset` pixels inside its cells.
    fn outline(&mut self, class: &str, placed: &Placed, inset: i32) {
        let (first, last, by) = (centre(placed.at), centre(placed.rect().last()), HALF - inset);
        let (west, north, east, south) = (first.0 - by, first.1 - by, last.0 + by, last.1 + by);
        self.polygon(class, &[(west, north), (east, north), (east, south), (west, south)]);
    }

    /// Draws a closed shape above the wires.
    fn polygon(&mut self, class: &str, corners: &[Point]) {
        let corners: Vec<String> = corners.iter().map(|(x, y)| format!("{x} {y}")).collect();
        let data = self.paths.entry((Layer::Bodies, class.to_owned())).or_default();
        *data += &format!("M{}z", corners.join("L"));
    }

    /// Draws a label.
    fn text(&mut self, class: &str, at: Point, words: &str) {
        svg::Node::append(&mut self.texts, text(class, at, words));
    }
}

/// Makes a text element whose middle line passes through a point.
fn text(class: &str, (x, y): Point, words: &str) -> Text {
    let drop = if class.contains("small") { 3 } else { 5 };
    let text = Text::new(words).set("x", x).set("y", y + drop);
    if class.is_empty() { text } else { text.set("class", class) }
}

/// The centre of a cell.
fn centre(cell: Cell) -> Point {
    (cell.x as i32 * CELL + HALF, cell.y as i32 * CELL + HALF)
}

/// The point that is `by` pixels from another, toward one side.
fn moved((x, y): Point, side: Side, by: i32) -> Point {
    match side {
        Side::North => (x, y - by),
        Side::East => (x + by, y),
        Side::South => (x, y + by),
        Side::West => (x - by, y),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::inverter;

    #[test]
    fn levels_and_closed_relays_are_shown_only_with_an_engine() {
        let (map, netlist) = inverter();
        let shown = |engine: Option<&Engine>| {
            let picture = svg("not", &map, engine);
            ["class=\"closed\"", "class=\"zero\"", "a=0", "q=1"].map(|it| picture.contains(it))
        };
        assert_eq!(shown(None), [false; 4]);
        let mut engine = Engine::new(&netlist);
        engine.step(&[0]).unwrap();
        assert_eq!(shown(Some(&engine)), [true; 4]);
        engine.step(&[1]).unwrap();
        assert_eq!(shown(Some(&engine)), [false; 4]);
    }

    #[test]
    fn a_title_stays_text() {
        let picture = svg("<b>&\u{1}\u{ffff}", &inverter().0, None);
        assert!(picture.contains("<title>&lt;b&gt;&amp;</title>"), "{picture}");
    }
}
