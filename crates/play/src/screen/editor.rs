//! What the editor draws over the board: open terminals, errors, the selection, a ghost of what is
//! in hand, and the cursor.

use std::collections::HashSet;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Position, Rect};
use ratatui::style::{Color, Style};
use relayc_board::{Axis, Board, Cell, Face, Piece, Side, Size, Width};
use relayc_core::session::{Block, Point};
use relayc_sim::{Engine, Level, NetMap, lower_despite_mismatches};

use crate::editor::{Gesture, Tool};
use crate::picture::{Mark, stroke_symbol};
use crate::view::View;
use crate::{LitPicture, Player, Zoom};

const GHOST: Style = Style::new().fg(Color::Green).bold().not_dim();
const SELECTED: Style = Style::new().bg(Color::Blue).underlined();
const DOOMED: Style = Style::new().bg(Color::Magenta).crossed_out();
const AT_FAULT: Style = Style::new().bg(Color::Red).fg(Color::White).not_dim();

/// The screen, addressed by the board's cells.
struct Canvas<'a> {
    view: &'a View,
    buffer: &'a mut Buffer,
}

impl Player<'_> {
    /// Draws all that the editor adds to the board, which has been drawn in this area.
    pub(super) fn draw_editor(&self, area: Rect, buffer: &mut Buffer) {
        self.mark_error(area, buffer);
        let (editor, board, mut canvas) =
            (&self.editor, self.board(), Canvas { view: &self.view, buffer });
        canvas.open_terminals(board, Point::default(), Style::new().dim());
        for &(axis, line) in editor.squeezable.iter().flatten() {
            canvas.shade(axis.cell(line, 0).into(), axis.resized(board.size(), 1), DOOMED);
            let before = if axis == Axis::Row { Offset::new(-1, 0) } else { Offset::new(0, -1) };
            canvas.put(
                axis.cell(line, 0).into(),
                before,
                if axis == Axis::Row { '»' } else { '▾' },
                GHOST,
            );
        }
        if let Some(cells) = editor.selection {
            canvas.shade(cells.at.into(), cells.size, SELECTED);
        }
        match (&editor.gesture, &editor.tool) {
            (Some(Gesture::Stroke(path)), tool) => {
                canvas.stroke(path, if let Tool::Bus = tool { Width::Bus } else { Width::Single });
            }
            (&Some(Gesture::Span(corner)), tool) => {
                let style = if let Tool::Erase = tool { DOOMED } else { SELECTED };
                self.span(corner)
                    .into_iter()
                    .for_each(|it| canvas.shade(it.at.into(), it.size, style));
            }
            (&Some(Gesture::Link(_, from)), _) => {
                canvas.shade(from, Size::new(1, 1), GHOST.reversed())
            }
            (&Some(Gesture::Carry { block, by, grip, .. }), _) => {
                canvas.shade(block.at.into(), block.size, Style::new().dim());
                if let Some(copy) = Block::copy(&self.model.compiled().unit, block) {
                    canvas.ghost(copy.oriented(by).board(), editor.cursor + grip);
                }
            }
            (&Some(Gesture::Pin(pin)), _) => {
                for (x, letter) in (-1..).zip(format!("({})", board.pins()[pin].port.name).chars())
                {
                    canvas.put(editor.cursor, Offset::new(x, 0), letter, GHOST);
                }
            }
            (None, Tool::Place(block, _)) => canvas.ghost(block.board(), editor.cursor),
            (None, _) => {}
        }
        canvas.shade(editor.cursor, Size::new(1, 1), Style::new().reversed());
    }

    /// Marks the cells and links that the board's first error points at.
    fn mark_error(&self, area: Rect, buffer: &mut Buffer) {
        let compiled = self.model.verdict().map_or(self.model.compiled(), |it| &it.compiled);
        let error =
            compiled.diagnostics.first().filter(|it| it.is_error() && !compiled.unit.is_unfilled());
        let Some((error, drawing)) = error.zip(compiled.unit.drawing.as_ref()) else { return };
        let spans: HashSet<_> = error.labels.iter().map(|label| label.span).collect();
        for (at, place) in area.positions().filter_map(|at| Some((at, self.view.unscrolled(at)?))) {
            let span = match self.view.picture.mark(place) {
                Mark::Piece(cell) | Mark::Arrow(cell) | Mark::Boxed(cell, '[' | ']') => {
                    drawing.map.piece(&drawing.board, cell)
                }
                Mark::Link(face) => drawing.map.link(face),
                _ => continue,
            };
            if spans.contains(&span) {
                buffer[at].set_style(AT_FAULT);
            }
        }
    }
}

impl Canvas<'_> {
    /// The place on the screen that is a few characters from a point, if that is in view.
    fn place(&self, point: Point, further: Offset) -> Option<Position> {
        let Offset { x, y } = self.view.zoom().offset(point);
        self.view.on_screen(Offset::new(x + further.x, y + further.y))
    }

    fn put(&mut self, point: Point, further: Offset, symbol: char, style: Style) {
        if let Some(at) = self.place(point, further) {
            self.buffer[at].set_char(symbol).set_style(style);
        }
    }

    /// How far the last character of a block is from the first.
    fn extent(&self, size: Size) -> Offset {
        self.view.zoom().offset(Cell::new(size.width - 1, size.height - 1).into())
    }

    /// Adds a style to the characters of a block.
    fn shade(&mut self, corner: Point, size: Size, style: Style) {
        let last = self.extent(size);
        for (x, y) in (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| (x, y))) {
            self.place(corner, Offset::new(x, y)).map(|at| self.buffer[at].set_style(style));
        }
    }

    /// Marks each terminal of a box that meets nothing, so that it can be aimed at.
    fn open_terminals(&mut self, board: &Board, corner: Point, style: Style) {
        let boxes = board
            .pieces()
            .iter()
            .filter(|it| matches!(it.piece, Piece::Part(_) | Piece::Split { .. }));
        let open = boxes.flat_map(|it| it.terminals()).filter(|it| !board.is_linked(it.0));
        for (Face { cell, side }, terminal) in open.filter(|_| self.view.zoom() == Zoom::Full) {
            let step = Point::default().toward(side, 1);
            let (point, further) = (corner + cell.into(), Offset::new(2 * step.x, step.y));
            if self.place(point, further).is_some_and(|at| self.buffer[at].symbol() == " ") {
                self.put(
                    point,
                    further,
                    if terminal.width == Width::Bus { '□' } else { '○' },
                    style,
                );
            }
        }
    }

    /// Draws a wire that is not on the board yet.
    fn stroke(&mut self, path: &[Point], width: Width) {
        let pitch = self.view.zoom().offset(Point::new(1, 1));
        let symbol =
            |sides: &[Side]| stroke_symbol(sides.iter().copied().collect(), width, Level::One);
        for (index, &point) in path.iter().enumerate() {
            let neighbours = [index.checked_sub(1), Some(index + 1)].map(|it| path.get(it?));
            let leads_on = |&side: &Side| neighbours.contains(&Some(&point.toward(side, 1)));
            let sides: Vec<Side> = Side::ALL.into_iter().filter(leads_on).collect();
            self.put(point, Offset::default(), symbol(&sides), GHOST);
            for side in sides {
                for step in 1..if side.is_across() { pitch.x } else { pitch.y } {
                    let Point { x, y } = Point::default().toward(side, step);
                    self.put(point, Offset::new(x, y), symbol(&[side, side.opposite()]), GHOST);
                }
            }
        }
    }

    /// Draws a block that is not on the board yet. One that is too narrow for its label is shaded.
    fn ghost(&mut self, block: &Board, corner: Point) {
        let map = NetMap::despite_mismatches(&Arc::new(block.clone()));
        match LitPicture::new(map, self.view.zoom()) {
            Ok(picture) => {
                let (netlist, origin) =
                    (lower_despite_mismatches(block), picture.position(Cell::default()));
                let engine = Engine::new(&netlist);
                for place in Rect::from(picture.size()).positions() {
                    let further = Offset::new(
                        i32::from(place.x) - i32::from(origin.x),
                        i32::from(place.y) - i32::from(origin.y),
                    );
                    match picture.mark(place) {
                        Mark::Blank => {}
                        mark => {
                            self.put(corner, further, picture.glyph(mark, &engine).symbol, GHOST)
                        }
                    }
                }
            }
            Err(_) => self.shade(corner, block.size(), GHOST.reversed()),
        }
        self.open_terminals(block, corner, GHOST);
    }
}
