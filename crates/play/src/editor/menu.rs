//! The palette: a list of pieces and parts, narrowed by typing.

use ratatui::crossterm::event::KeyCode;
use relayc_board::{Cell, Placed};
use relayc_core::session::{Command, PaletteItem};

use super::Request;
use crate::Player;

/// The palette while it is open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Menu {
    pub items: Vec<PaletteItem>,
    pub filter: String,
    /// The index of the chosen item among those that are shown.
    pub chosen: usize,
    /// A cell of each piece that the choice is to replace. With none, it is taken in hand.
    pub replaced: Vec<Cell>,
    /// The stage of the part that is to be replaced. Other parts for it come first.
    pub stage: Option<String>,
}

impl Menu {
    /// The items that match what has been typed. Those whose names start with it come first.
    pub(crate) fn shown(&self) -> Vec<&PaletteItem> {
        let filter = self.filter.to_lowercase();
        let matches = |item: &&PaletteItem| {
            [&item.name, &item.about].iter().any(|it| it.to_lowercase().contains(&filter))
        };
        let mut shown: Vec<_> = self.items.iter().filter(matches).collect();
        shown.sort_by_key(|item| {
            ![&item.name, &item.about].iter().any(|it| it.to_lowercase().starts_with(&filter))
        });
        shown.sort_by_key(|item| self.stage.as_ref() != Some(&item.about));
        shown
    }
}

impl Player<'_> {
    pub(super) fn open_menu(&mut self, menu: Menu) {
        (self.editor.menu, self.editor.gesture) = (Some(menu), None);
        self.request = Some(Request::Palette);
    }

    /// Opens the palette, to replace the piece at the cursor, and any like it in the selection.
    pub(super) fn swap(&mut self) {
        let (board, unit) = (self.board(), &self.model.compiled().unit);
        let placed = self
            .cursor_cell()
            .and_then(|cell| board.piece_at(cell))
            .filter(|it| !it.piece.is_wire());
        let Some((placed, block)) = placed.zip(self.target()) else {
            return self.say("there is no piece here to swap");
        };
        let inner = |piece: &Placed| piece.part().map(|part| part.board.clone());
        let is_alike = |other: &&Placed| {
            *other == placed
                || block.inner(other.at).is_some()
                    && inner(placed).is_some()
                    && inner(other) == inner(placed)
        };
        let replaced = board.pieces().iter().filter(is_alike).map(|it| it.at).collect();
        let stage = placed.part().and_then(|part| unit.parts[&part.label].recorded_stage());
        self.open_menu(Menu { replaced, stage: stage.map(str::to_owned), ..Menu::default() });
    }

    /// Handles a key in the palette, which stays open unless the key closes it.
    pub(super) fn menu_key(&mut self, mut menu: Menu, code: KeyCode) {
        let count = menu.shown().len().max(1);
        match code {
            KeyCode::Esc => return,
            KeyCode::Enter => {
                let Some(PaletteItem { block, name, .. }) =
                    menu.shown().get(menu.chosen).map(|&it| it.clone())
                else {
                    return;
                };
                if menu.replaced.is_empty() {
                    return self.hold(block, &name);
                }
                return self.apply(Command::Replace {
                    cells: menu.replaced,
                    piece: block,
                    may_turn: true,
                });
            }
            KeyCode::Down | KeyCode::Tab => menu.chosen = (menu.chosen + 1) % count,
            KeyCode::Up | KeyCode::BackTab => menu.chosen = (menu.chosen + count - 1) % count,
            KeyCode::Backspace => (_, menu.chosen) = (menu.filter.pop(), 0),
            KeyCode::Char(typed) if !typed.is_control() && menu.filter.len() < 64 => {
                menu.filter.push(typed);
                menu.chosen = 0;
            }
            _ => {}
        }
        self.editor.menu = Some(menu);
    }
}
