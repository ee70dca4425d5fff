//! The keys that work a stage's panel.

use ratatui::crossterm::event::KeyCode;
use relayc_core::player::{Choice, Control};
use relayc_stage::Stage;
use relayc_stage::panel::{Look, Widget, WidgetKind};

use crate::Player;

/// The letters that no command has.
const FREE_KEYS: &str = "adgimnouy";

/// The key that runs the board in its world.
pub(crate) const WORLD_KEY: char = 'g';

/// A widget, with its look and its key.
pub(crate) type Keyed<'a> = (&'a Widget, Look, Option<char>);

/// Gives each widget its key. A button gets a letter from its label if one is free.
pub(crate) fn keyed(stage: &Stage) -> Vec<Vec<Keyed<'_>>> {
    let mut free = FREE_KEYS.to_owned();
    free.retain(|it| it != WORLD_KEY || stage.world().is_none());
    let mut key = |widget: &Widget| {
        let letters = matches!(widget.kind, WidgetKind::Button { .. })
            .then(|| widget.label.to_lowercase())?;
        let at = letters.chars().chain(FREE_KEYS.chars()).find_map(|letter| free.find(letter))?;
        Some(free.remove(at))
    };
    stage
        .widgets()
        .into_iter()
        .map(|row| row.into_iter().map(|(it, look)| (it, look, key(it))).collect())
        .collect()
}

impl Player<'_> {
    /// Handles a key if it is one of the panel's, and returns whether it was.
    pub(crate) fn panel_key(&mut self, code: KeyCode) -> bool {
        let model = &mut self.model;
        let Some(stage) = model.panel().and(model.compiled().unit.stage.as_deref()) else {
            return false;
        };
        let (is_alone, is_chosen) = (!model.shows_board(), *model.choice() != Choice::None);
        match code {
            KeyCode::Char('b') => model.settings_mut().is_board_toggled ^= true,
            KeyCode::Char(WORLD_KEY) if stage.world().is_some() => self.operate(Control::World),
            KeyCode::Char('v') => self.operate(Control::Cover),
            KeyCode::Char(digit @ '0'..='9') if model.has_chooser() => model.type_digit(digit),
            KeyCode::Left | KeyCode::Up if is_alone => model.move_choice(false),
            KeyCode::Right | KeyCode::Down if is_alone => model.move_choice(true),
            KeyCode::Backspace | KeyCode::Esc if is_chosen => model.clear_choice(),
            KeyCode::Enter if is_chosen => self.attempt(|model| model.confirm_choice()),
            KeyCode::Char(key) => {
                let button = keyed(stage).concat().into_iter().find(|&(.., own)| own == Some(key));
                let Some(&WidgetKind::Button { input, pulses }) = button.map(|it| &it.0.kind)
                else {
                    return false;
                };
                self.operate(Control::Button { input, pulses });
            }
            _ => return false,
        }
        true
    }

    /// Works a control. A button that toggles also becomes the chosen input.
    pub(crate) fn operate(&mut self, control: Control) {
        match control {
            Control::Button { input, pulses: false } => self.press(input),
            _ => self.attempt(|model| model.operate(control)),
        }
    }
}
