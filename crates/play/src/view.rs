//! The picture of the board in view, and how it is zoomed and scrolled on the screen.

use ratatui::layout::{Offset, Position, Rect, Size};
use relayc_board::{Cell, Side};
use relayc_core::player::{Navigator, Probe};
use relayc_core::session::Point;
use relayc_sim::NetMap;
use relayc_syntax::LabelTooLong;

use crate::picture::Mark;
use crate::{LitPicture, Zoom};

/// The columns and rows kept clear around the pointer, when the picture scrolls to follow it.
const MARGIN: Offset = Offset { x: 8, y: 3 };

/// The zoom and the scroll position, which are carried over to the next save.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Viewport {
    zoom: Zoom,
    /// The character in the corner of the screen, counted from cell 0,0, so that the cells stay put
    /// when the pins around them change. With none, it is the picture's corner.
    scroll: Option<Offset>,
    /// Where on the screen it was last drawn.
    area: Rect,
    /// Whether the next frame must scroll to the pointer.
    must_follow: bool,
    /// The size of the picture that was last drawn.
    size: Size,
}

/// A navigator, with the picture of the board that it has in view.
pub(crate) struct View {
    pub navigator: Navigator,
    pub picture: LitPicture,
    pub viewport: Viewport,
}

impl View {
    /// Lays out the picture of the board that a navigator has in view.
    pub(crate) fn new(navigator: Navigator, viewport: Viewport) -> Result<Self, LabelTooLong> {
        let picture = LitPicture::new(navigator.map().clone(), viewport.zoom)?;
        Ok(Self { navigator, picture, viewport })
    }

    pub(crate) fn zoom(&self) -> Zoom {
        self.viewport.zoom
    }

    /// The nets of the board in view.
    pub(crate) fn map(&self) -> &NetMap {
        self.navigator.map()
    }

    /// Points at a cell, and scrolls to it.
    pub(crate) fn point_at(&mut self, cell: Cell) {
        self.navigator.point_at(cell);
        self.follow_cursor();
    }

    /// Moves the pointer, and scrolls to it.
    pub(crate) fn move_pointer(&mut self, side: Side, cells: usize) {
        self.navigator.move_pointer(side, cells);
        self.follow_cursor();
    }

    /// Has the next frame scroll to the pointer, or to the editor's cursor.
    pub(crate) fn follow_cursor(&mut self) {
        self.viewport.must_follow = true;
    }

    /// Scrolls the picture.
    pub(crate) fn pan(&mut self, columns: i16, rows: i16) {
        let Offset { x, y } = self.scroll();
        self.viewport.scroll = Some(Offset::new(x + i32::from(columns), y + i32::from(rows)));
    }

    /// Scrolls by as many cells as the board's own have moved, so that they seem to stay.
    pub(crate) fn shift(&mut self, cells: Point) {
        let Offset { x, y } = self.zoom().offset(cells);
        self.pan(x as i16, y as i16);
    }

    /// Leaves room to draw north and west of a picture that has not been scrolled.
    pub(crate) fn make_margin(&mut self) {
        if self.scroll() == self.corner() {
            self.pan(-4, -1);
        }
    }

    /// The picture's first character, counted from cell 0,0.
    fn corner(&self) -> Offset {
        let Position { x, y } = self.picture.position(Cell::default());
        Offset::new(-i32::from(x), -i32::from(y))
    }

    fn scroll(&self) -> Offset {
        self.viewport.scroll.unwrap_or_else(|| self.corner())
    }

    /// Switches between the full and the compact picture.
    pub(crate) fn toggle_zoom(&mut self) {
        let zoom = if self.viewport.zoom == Zoom::Full { Zoom::Compact } else { Zoom::Full };
        self.show(self.navigator.clone(), Viewport { zoom, ..self.viewport });
    }

    /// Opens the part that is pointed at, and returns whether there was one.
    pub(crate) fn enter(&mut self) -> bool {
        let Some(inside) = self.navigator.entered() else { return false };
        self.show(inside, Viewport { scroll: None, ..self.viewport });
        true
    }

    /// Goes back out to the enclosing board.
    pub(crate) fn leave(&mut self) {
        if let Some(parent) = self.navigator.parent() {
            self.show(parent, self.viewport);
        }
    }

    /// Takes an area of the screen, and scrolls as far as the picture and the pointer ask. With an
    /// editor's cursor, there may be room on every side of the picture.
    pub(crate) fn fit(&mut self, area: Rect, cursor: Option<Point>) {
        let is_moved = std::mem::take(&mut self.viewport.must_follow);
        let pointer = cursor.or(self.navigator.pointed_cell().map(Point::from));
        let pointer = pointer.filter(|_| is_moved).map(|it| self.zoom().offset(it));
        let (size, before) = (self.picture.size(), self.viewport.size);
        let has_shrunk = size.width < before.width || size.height < before.height;
        self.viewport.size = size;
        let axis = |of: fn(Offset) -> i32, room: u16, length: u16| {
            let (scroll, first, room, length) =
                (of(self.scroll()), of(self.corner()), i32::from(room), i32::from(length));
            let margin = of(MARGIN).min((room - 1) / 2);
            let scroll = match cursor {
                Some(_) if has_shrunk => scroll.min(first.max(first + length - room)),
                Some(_) => scroll.min(first + length - margin).max(first + margin - room),
                None => scroll,
            };
            let follow = |at: Offset| scroll.min(of(at) - margin).max(of(at) + margin + 1 - room);
            let scroll = pointer.map_or(scroll, follow);
            if cursor.is_some() { scroll } else { scroll.min(first + length - room).max(first) }
        };
        let scroll = Offset::new(
            axis(|it| it.x, area.width, size.width),
            axis(|it| it.y, area.height, size.height),
        );
        (self.viewport.scroll, self.viewport.area) = (Some(scroll), area);
    }

    /// Whether a place on the screen is in the picture's area.
    pub(crate) fn contains(&self, at: Position) -> bool {
        self.viewport.area.contains(at)
    }

    /// How far a place on the screen is from cell 0,0.
    pub(crate) fn offset(&self, at: Position) -> Offset {
        let (area, scroll) = (self.viewport.area, self.scroll());
        Offset::new(
            i32::from(at.x) - i32::from(area.x) + scroll.x,
            i32::from(at.y) - i32::from(area.y) + scroll.y,
        )
    }

    /// The place on the screen that is so far from cell 0,0, if that is in view.
    pub(crate) fn on_screen(&self, offset: Offset) -> Option<Position> {
        let zero = self.offset(Position::ORIGIN);
        let at = Position::new(
            (offset.x - zero.x).try_into().ok()?,
            (offset.y - zero.y).try_into().ok()?,
        );
        self.contains(at).then_some(at)
    }

    /// The place in the picture that is drawn at a place on the screen.
    pub(crate) fn unscrolled(&self, at: Position) -> Option<Position> {
        let (offset, corner) = (self.contains(at).then(|| self.offset(at))?, self.corner());
        Some(Position::new(
            (offset.x - corner.x).try_into().ok()?,
            (offset.y - corner.y).try_into().ok()?,
        ))
    }

    /// The point that is nearest a place on the screen, and the side of it that the place is on.
    /// All of a pin's name stands for the point just outside its face.
    pub(crate) fn point_at_screen(&self, at: Position) -> (Point, Option<Side>) {
        let mark = self.unscrolled(at).map(|place| self.picture.mark(place));
        if let Some(Mark::Pin(pin, _)) = mark
            && let Some(face) = self.map().board().pins()[pin].face
        {
            return (Point::from(face.cell).toward(face.side, 1), None);
        }
        let (offset, pitch) = (self.offset(at), self.zoom().offset(Point::new(1, 1)));
        let nearest = |at: i32, pitch: i32| (at + (pitch - 1) / 2).div_euclid(pitch);
        let mut point = Point::new(nearest(offset.x, pitch.x), nearest(offset.y, pitch.y));
        // The line between two rows goes with the box that it touches.
        let is_box = |point: Point| {
            let cell = point.on(self.map().board().size());
            cell.and_then(|it| self.map().board().piece_at(it))
                .is_some_and(|it| !it.piece.is_wire())
        };
        if offset.y != point.y * pitch.y && !is_box(point) && is_box(point.toward(Side::South, 1)) {
            point.y += 1;
        }
        let centre = self.zoom().offset(point);
        let side = match (offset.x - centre.x, offset.y - centre.y) {
            (_, 1..) => Some(Side::South),
            (_, ..=-1) => Some(Side::North),
            (..=-1, _) => Some(Side::West),
            (1.., _) => Some(Side::East),
            _ => None,
        };
        (point, side)
    }

    /// What is drawn at a place on the screen.
    pub(crate) fn probe_at(&self, at: Position) -> Option<Probe> {
        match self.picture.mark(self.unscrolled(at)?) {
            Mark::Blank => None,
            Mark::Link(face) => Some(Probe::Face(face)),
            Mark::Pin(pin, _) => Some(Probe::Pin(self.map().board().pins()[pin].port.name.clone())),
            Mark::Piece(cell) | Mark::Arrow(cell) | Mark::Boxed(cell, _) => {
                Some(Probe::at(self.map(), cell))
            }
        }
    }

    /// Changes to another view, unless its picture cannot be drawn.
    fn show(&mut self, navigator: Navigator, viewport: Viewport) {
        if let Ok(view) = Self::new(navigator, viewport) {
            *self = view;
            self.follow_cursor();
        }
    }
}
