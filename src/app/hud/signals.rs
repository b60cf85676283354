//! The button that opens the signals, at the left edge, and their menu beside it.

use super::{Choice, Hud, PLATE};
use crate::app::battle::SIGNALS;
use crate::app::controls::TouchButton;
use crate::app::input::{Action, Device};
use crate::app::ui::{Align, CREAM, GOLD, INK, MIST, Ui, square};
use glam::{Vec2, vec2};
use macroquad::math::Rect;

/// A signal's button, and the room between two.
const CELL: Vec2 = vec2(114.0, 38.0);
const GAP: f32 = 4.0;
/// From the bottom of the screen up to the middle of the menu, which is above a thumb's stick.
const HEIGHT: f32 = 208.0;

impl Hud<'_> {
    pub(super) fn signal_menu(&self, ui: &mut Ui) -> Option<Choice> {
        if !self.battle.offers(Action::Signal) {
            return None;
        }
        let cards = ui.sketch.marks.iter().filter(|mark| mark.area.x < 20.0).map(|mark| mark.area.bottom());
        let below_cards = cards.fold(0.0, f32::max) + 1.5 * (CELL.y + GAP) + GAP;
        let (centre, is_open) =
            (vec2(38.0, below_cards.max(ui.size.y - HEIGHT)), self.signals.opened_by.is_some());
        let (face, ink) = if is_open { (GOLD, INK) } else { (INK.with_alpha(0.65), CREAM) };
        let label = self.control(self.devices.last_used, Action::Signal, ["Down", "Signal"]);
        let radius = if self.devices.last_used == Device::Touch { TouchButton::RADIUS } else { 24.0 };
        ui.sketch.disc(centre, radius, face);
        ui.sketch.icon("icon_radar", centre - vec2(0.0, 8.0), 20.0, ink);
        ui.sketch.fitted(&label, centre + vec2(0.0, 11.0), 13.0, 2.0 * radius - 4.0, ink, Align::Centre);
        let toggled = ui.hotspot(square(centre, 2.0 * radius + 8.0), "Signals").then_some(Choice::Signals);
        self.signals
            .opened_by
            .and_then(|device| self.signal_buttons(device, centre + vec2(36.0, 0.0), ui))
            .or(toggled)
    }

    /// Two columns of three, to the right of `start`. The last place says how to mark.
    fn signal_buttons(&self, device: Device, start: Vec2, ui: &mut Ui) -> Option<Choice> {
        let cell = |index: usize| {
            let corner = start + vec2((index / 3) as f32, (index % 3) as f32 - 1.5) * (CELL + GAP);
            Rect::new(corner.x, corner.y, CELL.x, CELL.y)
        };
        let mut chosen = None;
        for (index, (signal, words)) in SIGNALS.into_iter().enumerate() {
            let (area, is_focused) =
                (cell(index), matches!(device, Device::Gamepad(_)) && index == self.signals.focus);
            let (face, ink, accent) = if is_focused { (GOLD, INK, INK) } else { (INK, CREAM, GOLD) };
            let control = match device {
                Device::Keyboard => (index + 1).to_string(),
                _ if is_focused => "A".into(),
                _ => String::new(),
            };
            ui.sketch.rounded(area, 10.0, face);
            ui.sketch.text(&control, vec2(area.x + 12.0, area.center().y), 13.0, accent, Align::Centre);
            if device == Device::Touch {
                ui.sketch.text(words, area.center(), 15.0, ink, Align::Centre);
            } else {
                ui.sketch.text(words, vec2(area.x + 24.0, area.center().y), 15.0, ink, Align::Left);
            }
            chosen = chosen.or(ui.hotspot(area, words).then_some(Choice::Signal(signal)));
        }
        if self.battle.offers(Action::Mark) {
            let area = cell(SIGNALS.len());
            let how = self.control(device, Action::Mark, ["Right", "Tap the map"]);
            ui.sketch.rounded(area, 10.0, PLATE);
            ui.sketch.fitted(&how, area.center() - vec2(0.0, 8.0), 13.0, CELL.x - 8.0, GOLD, Align::Centre);
            ui.sketch.text("to mark a place", area.center() + vec2(0.0, 8.0), 13.0, MIST, Align::Centre);
        }
        chosen
    }

    fn control(&self, device: Device, action: Action, [on_a_pad, by_touch]: [&str; 2]) -> String {
        match device {
            Device::Keyboard | Device::Arrows => self.devices.labels.of(self.settings.keys.key(action)),
            Device::Gamepad(_) => on_a_pad.into(),
            Device::Touch => by_touch.into(),
        }
    }
}
